/* The $draw_ tasks: a canvas, for designs with no video output. */
#include "icarus/task.h"
#include "picture/draw.h"

static void make_canvas(struct call *call)
{
    struct error error;
    struct screen *screen = NULL;
    if (frame_size_allowed(call->numbers[0], call->numbers[1], &error))
        screen = screen_new(call->site, option_text(call->options, OPT_NAME));
    else
        site_error(call->site, "%s", error.message);
    if (!screen) {
        run_abort();
        return;
    }
    screen->canvas = frame_new_timed((int)call->numbers[0], (int)call->numbers[1]);
    screen->signals = call_signals(call);
}

/* What is drawn next is stamped with the present time. */
static struct frame *canvas_of(const struct call *call)
{
    call->screen->canvas->time = sim_now();
    return call->screen->canvas;
}

/* The colour is always the last argument. */
static pixel_t color_of(const struct call *call)
{
    return (pixel_t)call->numbers[call->count - 1];
}

static bool is_filled(const struct call *call)
{
    return !option_is(call->options, OPT_FILL, "no");
}

static void clear(struct call *call)
{
    struct frame *canvas = canvas_of(call);
    draw_rect(canvas, 0, 0, canvas->width, canvas->height, color_of(call));
}

static void pixel(struct call *call)
{
    draw_rect(canvas_of(call), call->numbers[0], call->numbers[1], 1, 1, color_of(call));
}

static void rect(struct call *call)
{
    const int64_t *at = call->numbers;
    (is_filled(call) ? draw_rect : draw_outline)(canvas_of(call), at[0], at[1], at[2], at[3],
                                                 color_of(call));
}

static void line(struct call *call)
{
    const int64_t *at = call->numbers;
    draw_line(canvas_of(call), at[0], at[1], at[2], at[3], color_of(call));
}

static void circle(struct call *call)
{
    const int64_t *at = call->numbers;
    draw_circle(canvas_of(call), at[0], at[1], at[2], is_filled(call), color_of(call));
}

static void text(struct call *call)
{
    draw_text(canvas_of(call), call->numbers[0], call->numbers[1], call->texts[2],
              (int)option_number(call->options, OPT_SCALE, 1), color_of(call));
}

static void done(struct call *call)
{
    screen_deliver(call->screen, frame_copy(canvas_of(call)));
}

const struct task canvas_tasks[] = {
    {
        .name = "$draw_screen",
        .forms = {"w, h"},
        .options = "name",
        .help = "A screen to draw on. What is drawn stays from one frame to the next.",
        .run = make_canvas,
        .screen = SCREEN_MADE,
    },
    {"$draw_clear", {"c"}, NULL, "Fills the canvas.", clear, .screen = SCREEN_CANVAS},
    {"$draw_pixel", {"x, y, c"}, NULL, "Draws one pixel.", pixel, .screen = SCREEN_CANVAS},
    {"$draw_rect", {"x, y, w, h, c"}, "fill", "Draws a rectangle.", rect, .screen = SCREEN_CANVAS},
    {"$draw_line", {"x0, y0, x1, y1, c"}, NULL, "Draws a line.", line, .screen = SCREEN_CANVAS},
    {"$draw_circle", {"x, y, radius, c"}, "fill", "Draws a disc.", circle, .screen = SCREEN_CANVAS},
    {"$draw_text",
     {"x, y, \"text\", c"},
     "scale",
     "Draws ASCII text.",
     text,
     .screen = SCREEN_CANVAS},
    {"$draw_done", {""}, NULL, "Ends a frame.", done, .screen = SCREEN_CANVAS},
    {0},
};
