/* Reads and writes PNG files, through libpng. A frame's raster is kept in a text chunk. */
#pragma once

#include "picture/frame.h"

/* Uses a palette when the frame has at most 256 colours. */
bool png_file_encode(const struct frame *frame, struct text *bytes, struct error *error);

/* Art is a picture for a memory. It is refused if its shape would be lost with its transparency. */
enum png_use { PNG_AS_GOLDEN, PNG_AS_ART };

/* Any PNG is read by its stored samples: gamma, colour profiles and alpha are ignored, and other
 * depths are scaled to 8 bits. */
struct frame *png_file_decode(const struct text *bytes, enum png_use use, struct error *error);
struct frame *png_file_read(const char *path, enum png_use use, struct error *error);
/* Whether these bytes, which end in a NUL, start as a PNG does. */
bool png_file_has_signature(const char *contents);
