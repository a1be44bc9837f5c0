/* The lines of a VGA field. Line 0 starts at the leading edge of hsync that is nearest to vsync's,
 * and each lasts until the next such edge. */
#pragma once

#include "picture/capture/field.h"

enum { VGA_FEWEST_LINES = 8 };

void vga_measure(struct field *field, const struct trace *trace, enum polarity hsync);

/* Lines of a field, under the numbers that they have in a frame. */
struct rows {
    const struct trace *trace;
    const struct field *field;
    int first, end;        /* the rows that there are */
    int shift;             /* added to a row's number, gives the index of its line */
    bool first_is_guessed; /* the first row has no hsync of its own: it may be mostly reset */
};

/* The first `count` lines, numbered from the opening vsync. */
struct rows rows_from_start(const struct trace *trace, const struct field *field, int count);
/* The last `count` lines and the one before them, numbered so that they end at row `end`. */
struct rows rows_from_end(const struct trace *trace, const struct field *field, int count, int end);
struct span rows_line(const struct rows *rows, int row);

/* The first row that has an hsync of its own. */
static inline int rows_first_measured(const struct rows *rows)
{
    return rows->first_is_guessed ? rows->first + 1 : rows->first;
}

/* Where a picture is lit, along one axis: in clocks after hsync, or in rows. */
struct extent {
    int start, size;
};

struct lit_axis {
    struct extent all;  /* everything that is lit */
    struct extent body; /* what is lit along a third of the raster, and so is more than a sprite */
    struct extent open; /* what blanking pins let through; empty if they do not say */
};

struct light {
    struct lit_axis x, y;
    bool is_solid; /* nearly every row of the body is lit from its left edge to its right */
};

/* X counts as light, unless it fills blanking too. */
struct light rows_find_light(const struct rows *rows, int frame_lines);
/* Fills in the light's `open` extents, from the blanking pins. */
void rows_find_opening(const struct rows *rows, int pin_count, struct light *light);
/* What two fields of one signal show together. */
struct light light_join(struct light a, struct light b);
