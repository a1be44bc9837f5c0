/* PNG, through libpng. */
#pragma once

#include "picture/frame.h"

/* Uses a palette when the frame has at most 256 colours. */
bool png_file_encode(const struct frame *frame, struct text *bytes, struct error *error);
bool png_file_write(const char *path, const struct frame *frame, struct error *error);

/* Reads any PNG by its stored samples: gamma, colour profiles and alpha are ignored, and other
 * depths are scaled to 8 bits. */
struct frame *png_file_read(const char *path, struct error *error);
/* The same, but refuses a picture that would not look like itself without its transparency. */
struct frame *png_file_read_art(const char *path, struct error *error);
