#include "devices/displays/surface.h"

#include <stdlib.h>

#include "run/checks/pixel_audit.h"

enum {
    NOWHERE = -1,
    POLLS_A_FRAME = 16,
    FRAMES_A_SECOND = 60,
    PAUSE_POLLS = 4,
    TIMEOUT_SECONDS = 3
};

static uint64_t poll_ticks(const struct surface *surface)
{
    return board_ticks(surface->board, 1.0 / (FRAMES_A_SECOND * POLLS_A_FRAME));
}

static void begin_pass(struct surface *surface)
{
    surface->pass++;
    surface->written = 0;
    surface->is_overdrawn = false;
}

static void end_pass(struct surface *surface)
{
    frame_free(surface->whole);
    surface->whole = surface->kind->view(surface);
    if (surface->origin == NOWHERE)
        surface->origin = surface->first;
    surface->has_restarted = surface->is_dirty = false;
    begin_pass(surface);
}

static bool is_full(const struct surface *surface)
{
    return surface->written >= surface->shown_pixels;
}

/* A pass ends when it has written every pixel. It also ends if it returns to its first pixel after
 * a quarter of the screen, since some designs never draw the rest. */
static void begin_pixel(struct surface *surface, int index)
{
    bool repeats = surface->written && index == surface->first && !surface->is_overdrawn;
    if (is_full(surface) || (repeats && 4 * surface->written >= surface->shown_pixels)) {
        end_pass(surface);
    } else if (repeats || (surface->written && index == surface->origin)) {
        surface->has_restarted = true;
        begin_pass(surface);
    }
    if (!surface->written)
        surface->first = index;
    if (surface->passes[index] == surface->pass)
        surface->is_overdrawn = true;
    else
        surface->written++;
    surface->passes[index] = surface->pass;
    surface->previous = index;
}

void surface_write(struct surface *surface, int x, int y, pixel_t color, uint64_t time)
{
    struct frame *memory = surface->memory;
    int index = y * memory->width + x;
    if (!frame_contains(memory, x, y) ||
        (index == surface->previous && memory->pixels[index] == color))
        return;
    if (index != surface->previous)
        begin_pixel(surface, index);
    memory->pixels[index] = color;
    memory->times[index] = surface->written_at = time;
    surface->is_dirty = true;
}

void surface_keep(struct surface *surface, int x, int y, pixel_t color, uint64_t time)
{
    if (frame_contains(surface->memory, x, y)) {
        frame_row(surface->memory, y)[x] = color;
        surface->memory->times[y * surface->memory->width + x] = time;
    }
}

static bool is_mid_pass(const struct surface *surface)
{
    return surface->written && !surface->is_overdrawn && !surface->has_restarted &&
           host_now() - surface->written_at < PAUSE_POLLS * poll_ticks(surface);
}

static void deliver(struct surface *surface)
{
    struct frame *frame = surface->whole ? surface->whole : surface->kind->view(surface);
    if (!frame)
        return;
    if (!surface->whole)
        surface->is_dirty = false;
    surface->whole = NULL;
    surface->has_restarted = false;
    if (surface->is_overdrawn)
        begin_pass(surface);
    frame->time = surface->delivered_at = host_now();
    screen_deliver(surface->source.screen, frame);
}

static void wait_for_poll(void *context)
{
    struct surface *surface = context;
    const struct run *run = surface->board->run;
    surface->poll.is_passive = surface->board->driver && host_now() && !run->awaits_frames;
    host_defer(AFTER_DELAY, surface->polls_at > host_now() ? surface->polls_at - host_now() : 0,
               &surface->poll);
}

/* The option timeout= counts clocks. */
static uint64_t timeout_ticks(const struct surface *surface)
{
    uint64_t ticks = (uint64_t)surface->source.timeout * surface->board->run->results.clock_ticks;
    return ticks ? ticks : board_ticks(surface->board, TIMEOUT_SECONDS);
}

static void poll_surface(void *context)
{
    struct surface *surface = context;
    struct screen *screen = surface->source.screen;
    const struct board *board = surface->board;
    bool is_due = host_now() - surface->delivered_at >= POLLS_A_FRAME * poll_ticks(surface);
    if (surface->kind->catch_up)
        surface->kind->catch_up(surface, false);
    if (is_full(surface))
        end_pass(surface);
    if (surface->whole ? is_due || !screen->frames || !board->driver
                       : is_due && !is_mid_pass(surface))
        deliver(surface);
    if (host_now() - surface->delivered_at > timeout_ticks(surface))
        screen_stall(screen);
    screen_pulse(screen);
    /* A testbench that has nothing left to do must be able to end. */
    surface->polls_at = host_now() + poll_ticks(surface);
    if (board->driver)
        wait_for_poll(surface);
    else
        host_defer(AT_THE_NEXT_STEP, 0, &surface->wake);
}

static void catch_up(struct source *source)
{
    struct surface *surface = (struct surface *)source;
    if (surface->kind->catch_up)
        surface->kind->catch_up(surface, !surface->board->driver);
    if (is_full(surface))
        end_pass(surface);
    if (surface->board->driver || (surface->delivered_at == host_now() && source->screen->frames))
        return;
    if (surface->whole)
        deliver(surface);
    bool is_scanning = is_mid_pass(surface) && surface->first == surface->origin;
    if (!source->screen->frames || (surface->is_dirty && !is_scanning))
        deliver(surface);
}

static struct frame *preview(const struct source *source, const struct palette *palette)
{
    (void)palette;
    struct surface *surface = (struct surface *)source;
    return source->screen->frames ? surface->kind->view(surface) : NULL;
}

/* A surface is never stale. It has this function since only a source that does must give frames. */
static bool is_stale(const struct source *source, struct text *why)
{
    (void)source;
    (void)why;
    return false;
}

static void explain(const struct source *source, struct text *why)
{
    const struct surface *surface = (const struct surface *)source;
    surface->kind->explain(surface, why);
}

static void free_surface(void *context)
{
    struct surface *surface = context;
    frame_free(surface->memory);
    frame_free(surface->whole);
    free(surface->passes);
}

struct screen *surface_start(struct surface *surface, struct call_site *site,
                             const struct options *options)
{
    static const struct source_kind kind = {
        .catch_up = catch_up, .preview = preview, .is_stale = is_stale, .explain = explain};
    struct run *run = site->run;
    surface->source = (struct source){&kind, .timeout = option_number(options, OPT_TIMEOUT, 0)};
    surface->passes = memory_zeroed((size_t)frame_area(surface->memory), sizeof *surface->passes);
    surface->pass = 1;
    surface->previous = surface->origin = NOWHERE;
    surface->allows_unknown = option_is(options, OPT_UNKNOWN, "allow");
    surface->delivered_at = host_now();
    surface->polls_at = host_now() + poll_ticks(surface);
    surface->poll = (struct deferred){poll_surface, surface};
    surface->wake = (struct deferred){wait_for_poll, surface};
    run_on(run, EVENT_FREE, free_surface, surface);
    struct screen *screen = screen_new(site, option_text(options, OPT_NAME), &surface->source);
    if (!screen) {
        run_abort(run);
        return NULL;
    }
    pixel_audit_start(screen, &surface->allows_unknown);
    wait_for_poll(surface);
    return screen;
}

/* A board with no strip gets a placeholder, since a window needs something to show. */
static struct frame *view_board(struct surface *surface)
{
    enum { WIDTH = 640, HEIGHT = 88 };
    struct run *run = surface->board->run;
    struct frame *card =
        run->strip ? run->strip->draw(run, WIDTH, false) : frame_new(WIDTH, HEIGHT, 0);
    card->has_strip = true;
    if (!run->strip)
        draw_text(card, HEIGHT / 2, HEIGHT / 2 - TEXT_HEIGHT, "This design has no picture.", 2,
                  PIXEL_RGB);
    return card;
}

static void explain_board(const struct surface *surface, struct text *why)
{
    (void)surface;
    text_add(why, "a design with no video has a frame every sixtieth of a second");
}

/* Digits that are X fail only a check that covers them. */
struct screen *surface_show_board(struct board *board, struct call_site *site)
{
    static const struct surface_kind kind = {view_board, explain_board};
    struct surface *surface = RUN_NEW(site->run, struct surface);
    *surface = (struct surface){
        .kind = &kind, .board = board, .memory = frame_new_timed(1, 1), .shown_pixels = 1};
    struct screen *screen = surface_start(surface, site, &(struct options){0});
    surface->source.is_board = surface->allows_unknown = true;
    return screen;
}
