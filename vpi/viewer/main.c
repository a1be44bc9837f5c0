/* The window. It is a program of its own, so that the plugin links no GUI library and the window
 * answers however slow the simulation is. It shows what it is sent, and passes on keys. */
#include <SDL.h>
#include <poll.h>
#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

#include "viewer/protocol.h"

enum {
    MAX_SIDE = 16384,
    WAIT_MS = 4,
    MAX_SOUND_BYTES = 1 << 17,
    CUSHION_MS = 50,
    MAX_LAG_MS = 200
};

struct viewer {
    SDL_Window *window;
    SDL_Surface *picture;
    SDL_AudioDeviceID speaker; /* 0 if there is none */
    int channels;
};

static _Noreturn void fail(const char *reason)
{
    printf(VIEWER_SAYS_ERROR "%s\n", reason);
    exit(EXIT_FAILURE);
}

static void connect_to_display(void)
{
    /* One copy to the screen for each frame needs no GPU, and without one OpenGL is slow. */
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, getenv("DISPLAY") ? "0" : "1");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    /* With no display, SDL falls back on drivers that show nothing. */
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        (!getenv("SDL_VIDEODRIVER") && (strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0 ||
                                        strcmp(SDL_GetCurrentVideoDriver(), "dummy") == 0)))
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

/* The picture's size at the largest whole scale that fits, or shrunk if none does. */
static SDL_Rect fitted(const SDL_Surface *picture, int width, int height)
{
    double scale = SDL_min((double)width / picture->w, (double)height / picture->h);
    if (scale > 1)
        scale = (int)scale;
    SDL_Rect place = {0, 0, SDL_max((int)(picture->w * scale), 1),
                      SDL_max((int)(picture->h * scale), 1)};
    place.x = (width - place.w) / 2;
    place.y = (height - place.h) / 2;
    return place;
}

static void paint(const struct viewer *viewer)
{
    SDL_Surface *screen = viewer->window ? SDL_GetWindowSurface(viewer->window) : NULL;
    if (!screen)
        return;
    SDL_Rect place = fitted(viewer->picture, screen->w, screen->h);
    if (place.w < screen->w || place.h < screen->h)
        SDL_FillRect(screen, NULL, 0);
    SDL_BlitScaled(viewer->picture, NULL, screen, &place); /* takes the nearest pixel */
    SDL_UpdateWindowSurface(viewer->window);
}

static void change_size(struct viewer *viewer, const struct viewer_header *header)
{
    SDL_FreeSurface(viewer->picture);
    viewer->picture = SDL_CreateRGBSurfaceWithFormat(0, header->width, header->height, 32,
                                                     SDL_PIXELFORMAT_RGB888);
    if (!viewer->picture)
        fail(SDL_GetError());
    SDL_Rect desktop = {0, 0, 1280, 960};
    SDL_GetDisplayUsableBounds(0, &desktop);
    SDL_Rect size = header->scale ? (SDL_Rect){0, 0, header->width * header->scale,
                                               header->height * header->scale}
                                  : fitted(viewer->picture, desktop.w * 9 / 10, desktop.h * 9 / 10);
    if (viewer->window)
        SDL_SetWindowSize(viewer->window, size.w, size.h);
    else
        viewer->window =
            SDL_CreateWindow(header->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.w,
                             size.h, SDL_WINDOW_RESIZABLE);
    if (!viewer->window)
        fail(SDL_GetError());
}

/* A queue that has run dry gets a cushion of silence, and one that lags drops what comes. */
static bool receive_sound(struct viewer *viewer, const struct viewer_header *header)
{
    static const char silence[CUSHION_MS * VIEWER_SOUND_RATE / 1000 * 4];
    static char samples[MAX_SOUND_BYTES];
    if (header->sound_bytes < 0 || header->sound_bytes > MAX_SOUND_BYTES ||
        !read_fully(samples, (size_t)header->sound_bytes))
        return false;
    if (header->sound_bytes && viewer->channels != header->channels) {
        SDL_AudioSpec wanted = {VIEWER_SOUND_RATE, AUDIO_S16SYS, header->channels > 1 ? 2 : 1,
                                .samples = 512};
        SDL_CloseAudioDevice(viewer->speaker);
        viewer->speaker = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0
                              ? SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0)
                              : 0;
        viewer->channels = header->channels;
        SDL_PauseAudioDevice(viewer->speaker, 0);
    }
    if (!viewer->speaker || !header->sound_bytes)
        return true;
    Uint32 bytes_a_ms = VIEWER_SOUND_RATE / 1000 * (viewer->channels > 1 ? 4 : 2),
           queued = SDL_GetQueuedAudioSize(viewer->speaker);
    if (queued == 0)
        SDL_QueueAudio(viewer->speaker, silence, CUSHION_MS * bytes_a_ms);
    if (queued < MAX_LAG_MS * bytes_a_ms)
        SDL_QueueAudio(viewer->speaker, samples, (Uint32)header->sound_bytes);
    return true;
}

static bool receive_picture(struct viewer *viewer)
{
    struct viewer_header header;
    if (!read_fully(&header, sizeof header) || header.width < 1 || header.width > MAX_SIDE ||
        header.height < 1 || header.height > MAX_SIDE)
        return false;
    header.title[sizeof header.title - 1] = '\0';
    if (!viewer->picture || viewer->picture->w != header.width ||
        viewer->picture->h != header.height)
        change_size(viewer, &header);
    if (strcmp(header.title, SDL_GetWindowTitle(viewer->window)) != 0)
        SDL_SetWindowTitle(viewer->window, header.title);
    return read_fully(viewer->picture->pixels,
                      (size_t)viewer->picture->pitch * (size_t)header.height) &&
           receive_sound(viewer, &header);
}

static void tell_key(const SDL_KeyboardEvent *key)
{
    /* "Left Shift" and "Right Shift" are both Shift, and "Keypad 1" is 1. */
    const char *name = SDL_GetKeyName(key->keysym.sym), *space = strrchr(name, ' ');
    if (!key->repeat)
        printf("%s%s\n", key->state == SDL_PRESSED ? VIEWER_SAYS_DOWN : VIEWER_SAYS_UP,
               space ? space + 1 : name);
}

/* False when the user has closed the window. */
static bool handle_events(const struct viewer *viewer)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT ||
            (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE))
            return false;
        if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP)
            tell_key(&event.key);
        if (event.type == SDL_WINDOWEVENT)
            paint(viewer);
    }
    return true;
}

int main(void)
{
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (isatty(STDIN_FILENO))
        fail("this is the window of gamevpi: start it with $show_frames or +gamevpi.show");
    connect_to_display();
    puts(VIEWER_SAYS_READY);

    struct viewer viewer = {0};
    for (bool running = true; running;) {
        struct pollfd input = {STDIN_FILENO, POLLIN, 0};
        if (!handle_events(&viewer)) {
            puts(VIEWER_SAYS_CLOSED);
            running = false;
        } else if (poll(&input, 1, WAIT_MS) > 0 && (running = receive_picture(&viewer))) {
            paint(&viewer);
        }
    }
    SDL_FreeSurface(viewer.picture);
    SDL_Quit();
    return EXIT_SUCCESS;
}
