/* The pictures that the HTML page shows: a sample of each screen's frames, and those of failures.
 * Together they keep within a fixed size. With no page, the gallery_keep_ calls do nothing. */
#pragma once

#include "io/reports/html.h"
#include "picture/compare.h"
#include "run/screens/screen.h"

void gallery_start(struct run *run);
/* `difference` is NULL for frames of two sizes. */
void gallery_keep_mismatch(struct run *run, struct result *result, const struct frame *expected,
                           const struct frame *actual, const struct difference *difference,
                           const struct allowance *allowance);
/* Keeps the cause of a mismatch's pixel, if the check has none yet and that is quick. */
void gallery_keep_cause(struct screen *screen, struct result *result, struct drawn_pixel pixel);
void gallery_keep_painting(struct run *run, const char *legend, const struct frame *picture);
void gallery_format_page(struct run *run, struct text *page);
