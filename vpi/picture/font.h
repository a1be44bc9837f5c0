/* A small bitmap font for printable ASCII. The bottom row holds only descenders. */
#pragma once

#include <stdbool.h>

enum { FONT_WIDTH = 5, FONT_HEIGHT = 8 };

bool font_has_dot(unsigned char letter, int column, int row);
