#include "picture/color_table.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/number.h"

/* A part of no bits adds nothing to the colour. */
static struct color_part tabulate(const struct color_format *format, int shift, int bits)
{
    uint32_t mask = (uint32_t)low_bits(bits);
    struct color_part part = {.shift = shift, .mask = mask, .last = mask};
    if (format->kind == COLOR_INDEXED && part.last > PALETTE_MAX)
        part.last = PALETTE_MAX;
    part.colors = memory_zeroed((size_t)part.last + 1, sizeof *part.colors);
    for (uint64_t index = 0; bits > 0 && index <= part.last; index++)
        part.colors[index] = color_decode(format, (struct logic){.bits = index << shift});
    return part;
}

struct color_table color_table_new(const struct color_format *format)
{
    struct color_table table;
    for (int i = 0; i < COUNT_OF(table.parts); i++)
        if (format->kind == COLOR_PACKED)
            table.parts[i] = tabulate(format, format->shift[i], format->width[i]);
        else /* the first part takes the whole value */
            table.parts[i] = tabulate(format, 0, i == 0 ? format->bits : 0);
    return table;
}

void color_table_free(struct color_table *table)
{
    for (int i = 0; i < COUNT_OF(table->parts); i++)
        free(table->parts[i].colors);
}
