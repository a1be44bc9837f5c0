/* Draws Breakout from its state. Each thing covers exactly the pixels that the rules give it. */
#include <stdio.h>

#include "base/memory.h"
#include "base/number.h"
#include "designs/breakout.h"
#include "picture/draw.h"

enum {
    NIGHT = 0x10142A,
    PANEL = 0x1C2244,
    EDGE = 0x39427A,
    LABEL = 0x8C96D2,
    WHITE = 0xFFFFFF,
    GOLD = 0xFFD54A,
    PADDLE_COLOR = 0x5AD2FF,
};

static pixel_t lighter(pixel_t color)
{
    return color + ((PIXEL_RGB - color) >> 1 & 0x7F7F7F);
}

static pixel_t darker(pixel_t color)
{
    return color >> 1 & 0x7F7F7F;
}

static void draw_block(struct frame *frame, struct box box, pixel_t color)
{
    draw_rect(frame, box.x, box.y, box.width, box.height, darker(color));
    draw_rect(frame, box.x + 1, box.y, box.width - 3, box.height - 2, lighter(color));
    draw_rect(frame, box.x + 2, box.y + 2, box.width - 4, box.height - 4, color);
}

static void draw_centred(struct frame *frame, int y, const char *text, int scale, pixel_t color)
{
    draw_text(frame, (FIELD_WIDTH - draw_text_width(text, scale)) / 2, y, text, scale, color);
}

/* Each row has the colours of its left half, mirrored. */
static pixel_t brick_color(int brick)
{
    static const pixel_t rows[][BRICK_COLUMNS / 2] = {
        {0xF0506E, 0xF5654F, 0xF98238, 0xFBA02C},
        {0x8A6BF2, 0x5C86F5, 0x36A9E1, 0x2EC4A0},
        {0x3FBF6B, 0x74C94F, 0xA8D13C, 0xD6D232},
        {0xE05AC8, 0xC45FE0, 0xA868EC, 0x9278F2},
    };
    int column = brick % BRICK_COLUMNS;
    return rows[brick / BRICK_COLUMNS % COUNT_OF(rows)][min64(column, BRICK_COLUMNS - 1 - column)];
}

static void draw_bricks(struct frame *frame, struct logic bricks)
{
    for (int brick = 0; brick < MAX_BRICKS; brick++) {
        struct box box = brick_box(brick);
        if (logic_level(bricks, brick) == LEVEL_UNKNOWN)
            draw_rect(frame, box.x, box.y, box.width, box.height, PIXEL_UNKNOWN);
        else if (logic_level(bricks, brick) == LEVEL_HIGH)
            draw_block(frame, box, brick_color(brick));
    }
}

/* The highest possible score is shown beside the score, unless the worth of a brick varies. */
static void draw_score(struct frame *frame, const struct design *design)
{
    struct logic score = design->step.after[SCORE];
    char text[96];
    snprintf(text, sizeof text, design->names[BRICK_POINTS] ? "%s" : "%s/%lld",
             logic_name(score).text,
             (long long)design->step.after[BRICK_POINTS].bits * design->widths[BRICKS]);
    draw_rect(frame, 0, 0, FIELD_WIDTH, 30, PANEL);
    draw_rect(frame, 0, 30, FIELD_WIDTH, 1, EDGE);
    draw_text(frame, 12, 8, "BREAKOUT", 2, LABEL);
    draw_text(frame, min64(492, 552 - draw_text_width(text, 2)), 8, "SCORE", 2, LABEL);
    draw_text(frame, FIELD_WIDTH - 12 - draw_text_width(text, 2), 8, text, 2,
              score.unknown ? PIXEL_UNKNOWN : WHITE);
}

static void draw_ball(struct frame *frame, struct logic x, struct logic y)
{
    if (x.unknown || y.unknown || x.bits >= FIELD_WIDTH || y.bits >= FIELD_HEIGHT) {
        char text[96];
        snprintf(text, sizeof text, "the ball is at (%s,%s)", logic_name(x).text,
                 logic_name(y).text);
        draw_centred(frame, 300, text, 2, x.unknown || y.unknown ? PIXEL_UNKNOWN : GOLD);
        return;
    }
    int left = (int)x.bits, top = (int)y.bits;
    draw_rect(frame, left, top, BALL_SIZE, BALL_SIZE, EDGE);
    draw_rect(frame, left + 1, top, BALL_SIZE - 2, BALL_SIZE, WHITE);
    draw_rect(frame, left, top + 1, BALL_SIZE, BALL_SIZE - 2, WHITE);
}

struct frame *breakout_draw(const struct design *design)
{
    const struct logic *state = design->step.after;
    struct frame *frame = frame_new(FIELD_WIDTH, FIELD_HEIGHT, NIGHT);
    draw_score(frame, design);
    draw_bricks(frame, state[BRICKS]);
    if (state[PADDLE_X].unknown || state[PADDLE_WIDTH].unknown)
        draw_rect(frame, 0, PADDLE_TOP, FIELD_WIDTH, PADDLE_HEIGHT, PIXEL_UNKNOWN);
    else
        draw_block(frame,
                   (struct box){(int)(state[PADDLE_X].bits & 0xFFFF), PADDLE_TOP,
                                (int)(state[PADDLE_WIDTH].bits & 0xFFFF), PADDLE_HEIGHT},
                   PADDLE_COLOR);
    if (logic_is(state[BRICKS], 0)) {
        draw_rect(frame, 140, 190, 360, 100, PANEL);
        draw_outline(frame, 140, 190, 360, 100, GOLD);
        draw_centred(frame, 219, "YOU WIN!", 6, GOLD);
    }
    draw_ball(frame, state[BALL_X], state[BALL_Y]);
    return frame;
}
