/* The window. It is a program of its own, so that the plugin links no GUI library and the window
 * answers however slow the simulation is. It shows what it is sent, and passes on keys and clicks.
 */
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

#include "viewer/viewer.h"

enum { MAX_SIDE = 16384, WAIT_MS = 4, MAX_SOUND_BYTES = 1 << 17, ROWS_PER_NOTCH = 3 };

static _Noreturn void fail(const char *reason)
{
    printf(VIEWER_SAYS_ERROR "%s\n", reason);
    exit(EXIT_FAILURE);
}

/* With no display, SDL falls back on a driver that shows nothing. The user may also ask for one. */
static bool has_invisible_driver(void)
{
    const char *driver = SDL_GetCurrentVideoDriver();
    return !getenv("SDL_VIDEODRIVER") &&
           (strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0);
}

static void connect_to_display(void)
{
    /* One copy to the screen for each frame needs no GPU, and without one OpenGL is slow. */
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, getenv("DISPLAY") ? "0" : "1");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");

    if (SDL_Init(SDL_INIT_VIDEO) != 0 || has_invisible_driver())
        fail("there is no display: check DISPLAY, or record a .gif instead");
}

static bool read_fully(void *bytes, size_t count)
{
    for (char *next = bytes; count > 0;) {
        ssize_t got = read(STDIN_FILENO, next, count);
        if (got <= 0)
            return false;
        next += got;
        count -= (size_t)got;
    }
    return true;
}

/* Gives the surface this size. A width of 0 frees it, and leaves NULL. */
static void resize(SDL_Surface **surface, int width, int height)
{
    if (*surface && (*surface)->w == width && (*surface)->h == height)
        return;
    SDL_FreeSurface(*surface);
    *surface =
        width ? SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888) : NULL;
    if (width && !*surface)
        fail(SDL_GetError());
}

static bool receive_pixels(SDL_Surface **surface, int width, int height)
{
    int least_height = width > 0 ? 1 : 0;
    if (width < 0 || width > MAX_SIDE || height < least_height || height > MAX_SIDE)
        return false;
    resize(surface, width, height);
    return !width || read_fully((*surface)->pixels, (size_t)(*surface)->pitch * (size_t)height);
}

/* The window is resized only when what it shows changes its shape, so a user's own size stays. */
static void fit_window(struct viewer *viewer)
{
    static SDL_Point fitted;
    SDL_Rect desktop = {0, 0, 1280, 960};
    SDL_GetDisplayUsableBounds(0, &desktop);
    SDL_Point size = preferred_size(viewer, desktop), at;
    if (!viewer->window) {
        viewer->window =
            SDL_CreateWindow(viewer->status.title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                             size.x, size.y, SDL_WINDOW_RESIZABLE);
    } else if (size.x != fitted.x || size.y != fitted.y) {
        SDL_GetWindowPosition(viewer->window, &at.x, &at.y);
        SDL_SetWindowSize(viewer->window, size.x, size.y);
        int right_edge = desktop.x + desktop.w;
        bool sticks_out = at.x >= desktop.x && at.x < right_edge && at.x + size.x > right_edge;
        if (sticks_out)
            SDL_SetWindowPosition(viewer->window, SDL_max(right_edge - size.x, desktop.x), at.y);
    }
    fitted = size;
    if (!viewer->window)
        fail(SDL_GetError());
    if (strcmp(viewer->status.title, SDL_GetWindowTitle(viewer->window)) != 0)
        SDL_SetWindowTitle(viewer->window, viewer->status.title);
}

/* Reads one message. Returns false at the end of the stream, or if the message is not valid. */
static bool receive(struct viewer *viewer)
{
    static char samples[MAX_SOUND_BYTES];
    struct viewer_header header;
    if (!read_fully(&header, sizeof header) || header.note_bytes < 0 ||
        header.note_bytes > VIEWER_MAX_NOTE_BYTES || header.sound_bytes < 0 ||
        header.sound_bytes > MAX_SOUND_BYTES)
        return false;
    if (header.width &&
        !(receive_pixels(&viewer->picture, header.width, header.height) &&
          receive_pixels(&viewer->overlay, header.has_overlay ? header.width : 0, header.height) &&
          receive_pixels(&viewer->strip, header.strip_width, header.strip_height)))
        return false;
    if (!read_fully(viewer->note, (size_t)header.note_bytes) ||
        !read_fully(samples, (size_t)header.sound_bytes))
        return false;
    viewer->note[header.note_bytes] = '\0';
    header.status.legend[sizeof header.status.legend - 1] = '\0';
    header.status.title[sizeof header.status.title - 1] = '\0';
    if (!header.status.has_list)
        viewer->scroll = 0;
    if (!header.width && viewer->picture) {
        memcpy(header.status.pixel_aspect, viewer->status.pixel_aspect,
               sizeof header.status.pixel_aspect);
        header.status.scale = viewer->status.scale;
    }
    viewer->status = header.status;
    if (header.sound_bytes)
        play_sound(samples, header.sound_bytes, header.channels);
    if (!viewer->picture)
        resize(&viewer->picture, 640, 480);
    fit_window(viewer);
    return true;
}

static struct layout layout_of(const struct viewer *viewer)
{
    int width, height;
    SDL_GetWindowSize(viewer->window, &width, &height);
    return lay_out(viewer, width, height);
}

/* Asks for the frame that is at the pointer's place along the track. */
static void scrub(struct viewer *viewer)
{
    SDL_Rect track = layout_of(viewer).track;
    int64_t along = SDL_max(SDL_min(viewer->pointer.x - track.x, track.w - 1), 0);
    int64_t frames = 1 + (along * (viewer->status.furthest - 1) + track.w / 2) / (track.w - 1);
    if (!viewer->is_scrubbing || frames != viewer->scrubbed_to)
        printf(VIEWER_SAYS_SEEK "%lld\n", (long long)frames);
    viewer->is_scrubbing = true;
    viewer->scrubbed_to = frames;
}

static void click(struct viewer *viewer)
{
    struct layout layout = layout_of(viewer);
    SDL_Point at = viewer->pointer;
    if (SDL_PointInRect(&at, &layout.picture)) {
        at = point_in(viewer->picture, layout.picture, at);
        printf(VIEWER_SAYS_PIXEL "%d %d\n", at.x, at.y);
    } else if (SDL_PointInRect(&at, &layout.strip)) {
        at = point_in(viewer->strip, layout.strip, at);
        printf(VIEWER_SAYS_PRESS "%d %d\n", at.x, at.y);
    } else if (SDL_PointInRect(&at, &layout.bar) && viewer->status.is_paused) {
        scrub(viewer);
    } else {
        at = letter_at(viewer, layout, at);
        if (at.y >= 0)
            printf(VIEWER_SAYS_LINE "%d %d\n", at.y, at.x);
    }
}

static void scroll(struct viewer *viewer, int rows)
{
    int count = 0;
    for (struct row row = {viewer->note}; next_row(&row, layout_of(viewer));)
        count++;
    viewer->scroll = SDL_max(SDL_min(viewer->scroll + rows, count - 1), 0);
}

static void handle_mouse(struct viewer *viewer, const SDL_Event *event)
{
    if (event->type == SDL_MOUSEMOTION) {
        viewer->pointer = (SDL_Point){event->motion.x, event->motion.y};
        if (viewer->is_scrubbing)
            scrub(viewer);
    } else if (event->type == SDL_MOUSEWHEEL) {
        scroll(viewer, -ROWS_PER_NOTCH * event->wheel.y);
    } else if (event->button.button == SDL_BUTTON_LEFT && event->type == SDL_MOUSEBUTTONDOWN) {
        viewer->pointer = (SDL_Point){event->button.x, event->button.y};
        click(viewer);
    } else if (event->button.button == SDL_BUTTON_LEFT) {
        viewer->is_scrubbing = false;
        puts(VIEWER_SAYS_RELEASE);
    }
}

static void send_key(const SDL_KeyboardEvent *key)
{
    /* "Left Shift" and "Right Shift" are both Shift, and "Keypad 1" is 1. */
    const char *name = SDL_GetKeyName(key->keysym.sym), *space = strrchr(name, ' ');
    if (!key->repeat || key->keysym.sym == SDLK_F6 || key->keysym.sym == SDLK_F7)
        printf("%s%s\n", key->state == SDL_PRESSED ? VIEWER_SAYS_DOWN : VIEWER_SAYS_UP,
               space ? space + 1 : name);
}

/* False when the user has closed the window. */
static bool handle_events(struct viewer *viewer)
{
    bool needs_paint = false;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT ||
            (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE))
            return false;
        if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP)
            send_key(&event.key);
        bool is_of_mouse = event.type >= SDL_MOUSEMOTION && event.type <= SDL_MOUSEWHEEL;
        if (is_of_mouse)
            handle_mouse(viewer, &event);
        if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_LEAVE)
            viewer->pointer = (SDL_Point){-1, -1};
        needs_paint |= is_of_mouse || event.type == SDL_WINDOWEVENT;
    }
    if (needs_paint)
        paint(viewer);
    return true;
}

int main(void)
{
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (isatty(STDIN_FILENO))
        fail("this is the window of gamevpi: start it with gamevpi --show, $show_frames or "
             "+gamevpi.show");
    connect_to_display();
    puts(VIEWER_SAYS_READY);

    static char note[VIEWER_MAX_NOTE_BYTES + 1];
    struct viewer viewer = {.note = note, .pointer = {-1, -1}};
    for (;;) {
        if (!handle_events(&viewer)) {
            puts(VIEWER_SAYS_CLOSED);
            break;
        }
        struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
        if (poll(&input, 1, WAIT_MS) <= 0)
            continue;
        if (!receive(&viewer))
            break;
        paint(&viewer);
    }
    SDL_FreeSurface(viewer.picture);
    SDL_FreeSurface(viewer.overlay);
    SDL_FreeSurface(viewer.strip);
    SDL_Quit();
    return EXIT_SUCCESS;
}
