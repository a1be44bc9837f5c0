/* The file in which the netlist's run leaves its frames for the source's run. One build of gamevpi
 * writes and reads it, within one command. */
#pragma once

#include <zlib.h>

#include "picture/frame.h"

/* One frame, with all else that is compared when it comes. */
struct take {
    struct frame *picture; /* NULL if the design has none */
    struct text values;    /* a line "NAME is VALUE" for each */
};

bool take_write(gzFile file, const struct frame *picture, const struct text *values);
/* False at the end of the file. */
bool take_read(gzFile file, struct take *take);
void take_free(struct take *take);
