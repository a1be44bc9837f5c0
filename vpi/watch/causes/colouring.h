/* Colours a painting's picture from a value for each pixel, and adds to its legend. */
#pragma once

#include "run/inspector.h"
#include "watch/causes/trace/schematic.h"

void colour_by_value(struct painting *painting, const struct logic *of_pixels);
/* Each value names a line by two strings: its place in the upper half, its quote in the lower. */
void colour_by_line(struct painting *painting, const struct logic *of_pixels,
                    const struct schematic *schematic);
