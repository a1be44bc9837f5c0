/* The $draw_ tasks: on a canvas, or over a known design's picture. */

#include "run/screens/canvas.h"
#include "tasks/argument.h"

static void make_canvas(struct call *call)
{
    struct screen *screen = canvas_new(call->site, option_text(&call->options, OPT_NAME),
                                       call->numbers[0], call->numbers[1]);
    if (screen)
        screen->source->signals = call_signals(call);
    else
        run_abort(call->run);
}

/* The colour is always the last argument. */
static void draw(const struct call *call, struct figure figure)
{
    struct source *source = call->screen->source;
    figure.color = (pixel_t)call->numbers[call->count - 1];
    figure.is_filled = !option_is(&call->options, OPT_FILL, "no");
    source->kind->draw(source, &figure, call->site);
}

static void clear(struct call *call)
{
    draw(call, (struct figure){FIGURE_RECT, {0, 0, FRAME_MAX_SIDE, FRAME_MAX_SIDE}});
}

static void pixel(struct call *call)
{
    draw(call, (struct figure){FIGURE_RECT, {call->numbers[0], call->numbers[1], 1, 1}});
}

static void rect(struct call *call)
{
    const int64_t *at = call->numbers;
    draw(call, (struct figure){FIGURE_RECT, {at[0], at[1], at[2], at[3]}});
}

static void line(struct call *call)
{
    const int64_t *at = call->numbers;
    draw(call, (struct figure){FIGURE_LINE, {at[0], at[1], at[2], at[3]}});
}

static void circle(struct call *call)
{
    const int64_t *at = call->numbers;
    draw(call, (struct figure){FIGURE_CIRCLE, {at[0], at[1], at[2]}});
}

static void text(struct call *call)
{
    draw(call, (struct figure){FIGURE_TEXT,
                               {call->numbers[0], call->numbers[1]},
                               .text = call->texts[2],
                               .scale = (int)option_number(&call->options, OPT_SCALE, 1)});
}

static void done(struct call *call)
{
    call->screen->source->kind->end_drawing(call->screen->source);
}

const struct task canvas_tasks[] = {
    {
        .name = "$draw_screen",
        .forms = {"w, h"},
        .options = OPTIONS(OPT_NAME),
        .help = "A screen to draw on. What is drawn stays from one frame to the next.",
        .run = make_canvas,
        .screen = SCREEN_MADE,
    },
    {
        .name = "$draw_clear",
        .forms = {"c"},
        .help = "Fills the screen.",
        .run = clear,
        .screen = SCREEN_DRAWN_ON,
    },
    {
        .name = "$draw_pixel",
        .forms = {"x, y, c"},
        .help = "Draws one pixel.",
        .run = pixel,
        .screen = SCREEN_DRAWN_ON,
    },
    {
        .name = "$draw_rect",
        .forms = {"x, y, w, h, c"},
        .options = OPTIONS(OPT_FILL),
        .help = "Draws a rectangle.",
        .run = rect,
        .screen = SCREEN_DRAWN_ON,
    },
    {
        .name = "$draw_line",
        .forms = {"x0, y0, x1, y1, c"},
        .help = "Draws a line.",
        .run = line,
        .screen = SCREEN_DRAWN_ON,
    },
    {
        .name = "$draw_circle",
        .forms = {"x, y, radius, c"},
        .options = OPTIONS(OPT_FILL),
        .help = "Draws a disc.",
        .run = circle,
        .screen = SCREEN_DRAWN_ON,
    },
    {
        .name = "$draw_text",
        .forms = {"x, y, \"text\", c"},
        .options = OPTIONS(OPT_SCALE),
        .help = "Draws ASCII text.",
        .run = text,
        .screen = SCREEN_DRAWN_ON,
    },
    {
        .name = "$draw_done",
        .forms = {""},
        .help = "Ends a frame; over a known design, drops what was drawn before now.",
        .run = done,
        .screen = SCREEN_DRAWN_ON,
    },
    {0},
};
