/* A colour format as look-up tables, for decoding millions of pixels a second. */
#pragma once

#include "picture/color.h"

/* Each of three parts of a value is looked up in its own table, and the results are ORed. */
struct color_table {
    struct color_part {
        int shift;
        uint32_t mask, last; /* an index past `last` looks up that entry */
        pixel_t *colors;
    } parts[3];
};

struct color_table color_table_new(const struct color_format *format);
void color_table_free(struct color_table *table);

static inline pixel_t color_part_look_up(const struct color_part *part, uint32_t value)
{
    uint32_t index = value >> part->shift & part->mask;
    return part->colors[index < part->last ? index : part->last];
}

/* For a value with no X or Z in it. */
static inline pixel_t color_table_look_up(const struct color_table *table, uint32_t value)
{
    return color_part_look_up(&table->parts[0], value) |
           color_part_look_up(&table->parts[1], value) |
           color_part_look_up(&table->parts[2], value);
}
