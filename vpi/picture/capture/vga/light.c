/* Finds what is lit in the rows of a VGA field. */
#include <stdlib.h>

#include "base/memory.h"
#include "base/number.h"
#include "picture/capture/vga/lines.h"

static struct extent extent_join(struct extent a, struct extent b)
{
    if (!a.size || !b.size)
        return a.size ? a : b;
    int start = (int)min64(a.start, b.start);
    return (struct extent){start, (int)max64(a.start + a.size, b.start + b.size) - start};
}

/* The lit part of a row, within the columns of `within`. */
static struct extent lit_part(const struct rows *rows, int row, struct extent within,
                              bool count_unknown)
{
    struct span line = rows_line(rows, row);
    int64_t end =
        min64(line.start + min64(within.start + within.size, line.length), rows->field->end);
    int64_t left = trace_first_lit(rows->trace, line.start + within.start, end, count_unknown);
    if (left >= end)
        return (struct extent){0};
    int64_t right = trace_last_lit(rows->trace, left, end, count_unknown);
    return (struct extent){(int)(left - line.start), (int)(right - left)};
}

static void add_row(struct light *light, int row, struct extent lit, int period)
{
    struct extent here = {row, 1};
    light->y.all = extent_join(light->y.all, here);
    if (3 * lit.size >= period)
        light->y.body = extent_join(light->y.body, here);
}

/* A reset may have lit any part of a guessed row. The row counts as picture if it goes dark where
 * the others do, and then it only shows how far up the picture reaches. */
static void add_guessed_row(struct light *light, const struct rows *rows, bool count_unknown)
{
    enum { DARK_CLOCKS = 8 };
    struct extent columns = light->x.all, after = {columns.start + columns.size, DARK_CLOCKS};
    struct extent lit = lit_part(rows, rows->first, columns, count_unknown);
    if (lit.size && !lit_part(rows, rows->first, after, count_unknown).size)
        add_row(light, rows->first, lit, rows->field->shape.line_clocks);
}

/* Finds the columns that at least `needed` rows reach, and whether most rows have those edges. */
static void find_body(struct light *light, int64_t *lefts, int64_t *rights, int count, int needed)
{
    if (count < needed)
        return;
    sort_ascending(lefts, count);
    sort_ascending(rights, count);
    int64_t left = lefts[needed - 1], right = rights[count - needed];
    light->x.body = (struct extent){(int)left, (int)max64(right - left, 0)};
    int on_edges = 0;
    for (int i = 0; i < count; i++) {
        if (lefts[i] == left)
            on_edges++;
        if (rights[i] == right)
            on_edges++;
    }
    light->is_solid = 2 * on_edges >= 3 * count;
}

static struct light find_light(const struct rows *rows, int frame_lines, bool count_unknown)
{
    struct light light = {0};
    int period = rows->field->shape.line_clocks, count = 0;
    int64_t *lefts = memory_zeroed(2 * (size_t)rows->end, sizeof *lefts);
    int64_t *rights = lefts + rows->end;
    for (int row = rows_first_measured(rows); row < rows->end; row++) {
        struct extent lit = lit_part(rows, row, (struct extent){0, period}, count_unknown);
        if (!lit.size)
            continue;
        lefts[count] = lit.start;
        rights[count++] = lit.start + lit.size;
        light.x.all = extent_join(light.x.all, lit);
        add_row(&light, row, lit, period);
    }
    if (rows->first_is_guessed && count > 0)
        add_guessed_row(&light, rows, count_unknown);
    find_body(&light, lefts, rights, count, (int)max64(frame_lines / 3, 1));
    free(lefts);
    return light;
}

struct light rows_find_light(const struct rows *rows, int frame_lines)
{
    struct light light = find_light(rows, frame_lines, true);
    bool fills_blanking = light.x.all.size >= rows->field->shape.line_clocks;
    return fills_blanking ? find_light(rows, frame_lines, false) : light;
}

static uint32_t blanking_at(const struct trace *trace, int64_t clock)
{
    return trace->blankings[trace_blanking_at(trace, clock)].pins;
}

/* The first stretch of a row in which the blanking pins have this value. */
static struct extent open_part(const struct rows *rows, int row, uint32_t open)
{
    const struct trace *trace = rows->trace;
    struct span line = rows_line(rows, row);
    int64_t end = line.start + line.length;
    for (int i = trace_blanking_at(trace, line.start);
         i < trace->blanking_count && trace->blankings[i].clock < end; i++) {
        int64_t from = max64(trace->blankings[i].clock, line.start);
        int64_t to =
            i + 1 < trace->blanking_count ? min64(trace->blankings[i + 1].clock, end) : end;
        if (trace->blankings[i].pins == open)
            return (struct extent){(int)(from - line.start), (int)(to - from)};
    }
    return (struct extent){0};
}

/* Every blanking pin is active during the hsync that is next to vsync, which gives their levels. A
 * pin that blanks no more than the sync pulses says nothing of the picture. */
void rows_find_opening(const struct rows *rows, int pin_count, struct light *light)
{
    const struct field *field = rows->field;
    if (!pin_count || rows->end <= rows->first || !(field->is_opened || field->is_closed))
        return;
    int64_t blanked =
        rows_line(rows, field->is_opened ? 0 : rows->end - 1).start + field->hsync_clocks / 2;
    uint32_t open = ~blanking_at(rows->trace, blanked) & (uint32_t)low_bits(pin_count);
    struct extent across = {0}, down = {0};
    for (int row = rows_first_measured(rows); row < rows->end; row++) {
        struct extent part = open_part(rows, row, open);
        if (part.size > across.size)
            across = part;
    }
    for (int row = rows->first; row < rows->end && across.size; row++) {
        int64_t middle = rows_line(rows, row).start + across.start + across.size / 2;
        if (trace_holds(rows->trace, middle) && blanking_at(rows->trace, middle) == open)
            down = extent_join(down, (struct extent){row, 1});
    }
    if (across.size < field->shape.line_clocks - field->hsync_clocks - 1)
        light->x.open = across;
    if (down.start + down.size < rows->end ||
        down.start > field_lines_in(field, field->vsync_clocks) + 1 + rows->first)
        light->y.open = down;
}

struct light light_join(struct light a, struct light b)
{
    bool a_is_fuller = a.x.body.size * a.y.body.size >= b.x.body.size * b.y.body.size;
    struct light joined = a_is_fuller ? a : b;
    joined.x.open = a.x.open;
    joined.y.open = a.y.open;
    joined.x.all = extent_join(a.x.all, b.x.all);
    joined.y.all = extent_join(a.y.all, b.y.all);
    return joined;
}
