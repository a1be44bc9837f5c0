#include "picture/draw.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "picture/font.h"

void draw_rect(struct frame *frame, int64_t x, int64_t y, int64_t width, int64_t height,
               pixel_t color)
{
    int64_t left = max64(x, 0), right = min64(x + width, frame->width);
    int64_t top = max64(y, 0), bottom = min64(y + height, frame->height);
    for (int64_t row = top; row < bottom && left < right; row++) {
        int64_t first = row * frame->width + left, end = row * frame->width + right;
        for (int64_t i = first; i < end; i++)
            frame->pixels[i] = color;
        if (frame->times)
            for (int64_t i = first; i < end; i++)
                frame->times[i] = frame->time;
    }
}

void draw_outline(struct frame *frame, int64_t x, int64_t y, int64_t width, int64_t height,
                  pixel_t color)
{
    if (width <= 0 || height <= 0)
        return;
    draw_rect(frame, x, y, width, 1, color);
    draw_rect(frame, x, y + height - 1, width, 1, color);
    draw_rect(frame, x, y, 1, height, color);
    draw_rect(frame, x + width - 1, y, 1, height, color);
}

/* round(step * rise / run), for 0 <= step <= run and |rise| <= run < 2^32. */
static int64_t rise_after(int64_t step, int64_t rise, int64_t run)
{
    if (run == 0)
        return 0;
    uint64_t size = ((uint64_t)step * (uint64_t)llabs(rise) + (uint64_t)run / 2) / (uint64_t)run;
    return rise < 0 ? -(int64_t)size : (int64_t)size;
}

void draw_line(struct frame *frame, int64_t x0, int64_t y0, int64_t x1, int64_t y1, pixel_t color)
{
    /* Walk the longer axis upwards, so that both directions give the same pixels. */
    int64_t ends[2][2] = {{x0, y0}, {x1, y1}};
    int along = llabs(y1 - y0) > llabs(x1 - x0) ? 1 : 0, across = 1 - along;
    bool is_reversed = ends[1][along] < ends[0][along];
    const int64_t *from = ends[is_reversed ? 1 : 0], *to = ends[is_reversed ? 0 : 1];
    int64_t last = min64(to[along], (along ? frame->height : frame->width) - 1);
    int64_t at[2];
    for (at[along] = max64(from[along], 0); at[along] <= last; at[along]++) {
        at[across] = from[across] + rise_after(at[along] - from[along], to[across] - from[across],
                                               to[along] - from[along]);
        draw_rect(frame, at[0], at[1], 1, 1, color);
    }
}

/* How far the disc reaches sideways `dy` rows from its centre; -1 outside it. */
static int64_t reach(int64_t radius, int64_t dy)
{
    if (llabs(dy) > radius)
        return -1;
    int64_t square = radius * radius - dy * dy, root = (int64_t)sqrt((double)square);
    while (root * root > square)
        root--;
    while ((root + 1) * (root + 1) <= square)
        root++;
    return root;
}

void draw_circle(struct frame *frame, int64_t x, int64_t y, int64_t radius, bool filled,
                 pixel_t color)
{
    for (int64_t row = max64(y - radius, 0); row <= min64(y + radius, frame->height - 1); row++) {
        int64_t outer = reach(radius, row - y);
        int64_t inner = filled ? 0 : min64(reach(radius, llabs(row - y) + 1) + 1, outer);
        draw_rect(frame, x - outer, row, outer - inner + 1, 1, color);
        draw_rect(frame, x + inner, row, outer - inner + 1, 1, color);
    }
}

void draw_text(struct frame *frame, int64_t x, int64_t y, const char *text, int scale,
               pixel_t color)
{
    int64_t left = x, size = scale;
    for (; *text; text++) {
        unsigned char letter = (unsigned char)*text;
        if (letter == '\n') {
            x = left;
            y += (TEXT_HEIGHT + 1) * size;
        } else if ((letter & 0xC0) != 0x80) { /* one box for a whole UTF-8 sequence */
            for (int row = 0; row < FONT_HEIGHT; row++)
                for (int column = 0; column < FONT_WIDTH; column++)
                    if (font_has_dot(letter, column, row))
                        draw_rect(frame, x + column * size, y + row * size, size, size, color);
            x += TEXT_ADVANCE * size;
        }
    }
}

int draw_text_width(const char *text, int scale)
{
    return ((int)strlen(text) * TEXT_ADVANCE - 1) * scale;
}

void draw_figure(struct frame *frame, const struct figure *figure)
{
    const int64_t *at = figure->at;
    if (figure->kind == FIGURE_RECT && figure->is_filled)
        draw_rect(frame, at[0], at[1], at[2], at[3], figure->color);
    else if (figure->kind == FIGURE_RECT)
        draw_outline(frame, at[0], at[1], at[2], at[3], figure->color);
    else if (figure->kind == FIGURE_LINE)
        draw_line(frame, at[0], at[1], at[2], at[3], figure->color);
    else if (figure->kind == FIGURE_CIRCLE)
        draw_circle(frame, at[0], at[1], at[2], figure->is_filled, figure->color);
    else
        draw_text(frame, at[0], at[1], figure->text, figure->scale, figure->color);
}

void draw_marker(struct frame *frame, struct box place)
{
    static const pixel_t rings[] = {0xFFFFFF, 0xFF2020, 0xFF2020, 0xFFFFFF};
    for (int ring = 0; ring < 4; ring++) {
        int gap = 4 + ring;
        draw_outline(frame, place.x - gap, place.y - gap, place.width + 2 * gap,
                     place.height + 2 * gap, rings[ring]);
    }
}
