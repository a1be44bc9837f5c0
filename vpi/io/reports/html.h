/* The results and frames as one self-contained page. Its markup, style and script are in page/. */
#pragma once

#include "io/reports/result.h"
#include "picture/frame.h"

/* The frames kept of one screen. */
struct album {
    const char *name;
    int64_t frame_count; /* kept or not */
    struct snapshot *snapshots;
    int count;
};

/* Encodes a frame for the page. Times are kept as pairs "count step": each of the next `count`
 * pixels came `step` ticks after the one before it, starting from 0. A raster scan needs two pairs
 * a row. */
struct snapshot snapshot_take(const struct frame *frame);
size_t snapshot_bytes(const struct snapshot *snapshot);
void snapshot_free(struct snapshot *snapshot);

void html_format(struct text *page, const struct results *results, const struct album *albums,
                 int album_count, const struct exhibit *paintings);
/* Makes any page in the same style. The body and the script are markup, and the title is text. */
void html_fill_template(struct text *page, const char *verdict, const char *title, const char *body,
                        const char *script);
/* Whether gamevpi wrote a file with these contents. */
bool html_is_ours(const char *contents);
