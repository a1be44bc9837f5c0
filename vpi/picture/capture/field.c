#include "picture/capture/field.h"

#include <stdlib.h>

void field_free(struct field *field)
{
    free(field->lines);
    free(field->pulses);
    field->lines = field->pulses = NULL;
    field->line_count = field->pulse_count = field->head = field->tail = 0;
    field->odd_line_clocks = field->odd_pulse_clocks = 0;
    field->shape = (struct shape){0};
}

/* Uneven lines may be two clocks off. With a data enable, they may have any length. */
static bool has_other_line_length(struct shape own, struct shape shape)
{
    if (!shape.is_uneven)
        return own.line_clocks != shape.line_clocks;
    return !shape.enabled_lines && !is_near(own.line_clocks, shape.line_clocks, 2);
}

bool field_find_flaw(const struct field *field, struct shape shape, bool counts_all_lines,
                     const char *line_name, struct text *flaw)
{
    struct shape own = field->shape;
    size_t before = flaw->length;
    if (field->has_unknown_sync)
        text_add(flaw, "%s or vsync was X in it", line_name);
    else if (field->is_overrun)
        text_add(flaw, "the signal stopped in it");
    else if (!field->lines)
        text_add(flaw, "%s hardly pulsed in it", line_name);
    else if (own.enabled_lines != shape.enabled_lines)
        text_add(flaw, "it has %d lines of picture, not %d", own.enabled_lines,
                 shape.enabled_lines);
    else if (own.enabled_clocks != shape.enabled_clocks)
        text_add(flaw, "%s is high for %d clocks a line, not %d", line_name, own.enabled_clocks,
                 shape.enabled_clocks);
    else if (own.enabled_lines && !field_is_regular(field))
        text_add(flaw, "%s is high for %d clocks of one line, not %d", line_name,
                 field->odd_pulse_clocks, shape.enabled_clocks);
    else if (!field_is_regular(field) || (field->odd_line_clocks && !shape.is_uneven))
        text_add(flaw, "one of its lines is %d clocks, not %d", field->odd_line_clocks,
                 own.line_clocks);
    else if (has_other_line_length(own, shape))
        text_add(flaw, "its lines are %d clocks, not %d", own.line_clocks, shape.line_clocks);
    else if (own.lines != shape.lines && counts_all_lines)
        text_add(flaw, "it has %d lines, not %d", own.lines, shape.lines);
    else if (own.has_half_line != shape.has_half_line && counts_all_lines)
        text_add(flaw, own.has_half_line ? "it has half a line more than the others"
                                         : "it lacks the half line of an interlaced field");
    return flaw->length > before;
}
