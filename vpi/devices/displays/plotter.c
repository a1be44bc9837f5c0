#include "devices/displays/plotter.h"

#include "devices/displays/clocked.h"
#include "picture/color_table.h"

enum { LEAST_WIDTH = 160, LEAST_HEIGHT = 120, GROWTH = 4 };

struct plotter {
    struct surface surface;
    struct clocked pins;
    struct color_format format;
    struct color_table colors;
    int width, height;
    bool has_plotted, has_remarked;
};

static void leave_out(struct plotter *plotter, const char *why)
{
    if (!plotter->has_remarked)
        screen_remark(plotter->surface.source.screen, why);
    plotter->has_remarked = true;
}

static void on_edge(void *owner, const struct logic *pins, uint64_t time)
{
    struct plotter *plotter = owner;
    struct surface *surface = &plotter->surface;
    int64_t x = (int64_t)pins[PLOT_X].bits, y = (int64_t)pins[PLOT_Y].bits;
    if (logic_is(pins[PLOT_ENABLE], 0))
        return;
    if (pins[PLOT_ENABLE].unknown | pins[PLOT_X].unknown | pins[PLOT_Y].unknown) {
        /* Before the first pixel, this is only a design that has yet to be reset. */
        if (plotter->has_plotted)
            leave_out(plotter, "plot, x or y is X: such pixels are left out");
        return;
    }
    if (!frame_contains(surface->memory, x, y)) {
        leave_out(plotter, "a pixel is outside the screen, and is left out; if the screen is "
                           "larger, give +gamevpi.size=");
        return;
    }
    /* The screen doubles until it holds the pixel. A pixel just past the edge is taken for an
     * off-by-one error, and does not enlarge it. */
    while (x > plotter->width || y > plotter->height) {
        plotter->width *= 2;
        plotter->height *= 2;
        surface->shown_pixels = plotter->width * plotter->height;
    }
    plotter->has_plotted = true;
    pixel_t color = pins[PLOT_COLOR].unknown
                        ? color_decode(&plotter->format, pins[PLOT_COLOR])
                        : color_table_look_up(&plotter->colors, (uint32_t)pins[PLOT_COLOR].bits);
    if (x < plotter->width && y < plotter->height)
        surface_write(surface, (int)x, (int)y, color, time);
    else
        surface_keep(surface, (int)x, (int)y, color, time);
}

static struct frame *view(struct surface *surface)
{
    const struct plotter *plotter = (const struct plotter *)surface;
    struct frame *frame = frame_new_timed(plotter->width, plotter->height);
    for (int y = 0; y < frame->height; y++) {
        for (int x = 0; x < frame->width; x++) {
            int from = y * surface->memory->width + x, to = y * frame->width + x;
            frame->pixels[to] = surface->memory->pixels[from] == PIXEL_UNWRITTEN
                                    ? 0
                                    : surface->memory->pixels[from];
            frame->times[to] = surface->memory->times[from];
        }
    }
    return frame;
}

static void explain(const struct surface *surface, struct text *why)
{
    text_add(why, "%d pixels have been plotted, and more keep coming", surface->written);
}

static void free_colors(void *colors)
{
    color_table_free(colors);
}

struct screen *plotter_attach(struct board *board, struct call_site *site, struct pin clock,
                              const struct slice pins[PLOT_PINS], const struct options *options)
{
    static const struct surface_kind kind = {view, explain};
    bool has_size = option_given(options, OPT_SIZE);
    struct plotter *plotter = RUN_NEW(board->run, struct plotter);
    plotter->pins = (struct clocked){
        on_edge, plotter, {pins[0], pins[1], pins[2], pins[3]}, PLOT_PINS, .skips_repeats = true};
    plotter->width = has_size ? option_part(options, OPT_SIZE, 0) : LEAST_WIDTH;
    plotter->height = has_size ? option_part(options, OPT_SIZE, 1) : LEAST_HEIGHT;
    struct error error;
    if (!frame_size_allowed(plotter->width, plotter->height, &error) ||
        !color_format_choose(&plotter->format, pins[PLOT_COLOR].width,
                             option_text(options, OPT_FORMAT), option_palette(options), &error)) {
        site_error(site, "%s", error.message);
        run_abort(site->run);
        return NULL;
    }
    int growth = has_size ? 1 : GROWTH;
    plotter->colors = color_table_new(&plotter->format);
    plotter->surface = (struct surface){
        .kind = &kind,
        .board = board,
        .memory = frame_new_timed(growth * plotter->width, growth * plotter->height),
        .shown_pixels = plotter->width * plotter->height};
    run_on(site->run, EVENT_FREE, free_colors, &plotter->colors);
    struct screen *screen = surface_start(&plotter->surface, site, options);
    if (screen)
        clocked_watch(&plotter->pins, clock);
    return screen;
}
