/* A mark is what a class's table holds of one submission. The submission's run sends it to the
 * command through its brief. */
#pragma once

#include <stdint.h>

#include "base/text.h"
#include "base/words.h"

/* In the order in which the class's page lists them. */
enum verdict { VERDICT_FAIL, VERDICT_ERROR, VERDICT_TIMEOUT, VERDICT_PASS, VERDICT_COUNT };

/* The column for every check that has none of its own. */
#define OTHER_CHECKS "other checks"
/* In a submission's folder. */
#define MARK_REPORT "report.html"
#define MARK_PICTURE "picture.png"

struct mark {
    enum verdict verdict;
    const char *reason;  /* the first failure, in one line; empty for a pass */
    struct words checks; /* each is + if it has passed or - if it has failed, and then its name */
    int64_t compared_pixels, wrong_pixels;
    uint32_t frames_sum; /* a checksum of all its frames; 0 if it has none, or has not drawn all */

    /* The command adds these. */
    const char *name;
    const char *link; /* its folder, as seen from the page; NULL if it has no report */
    bool has_picture;
};

/* All the marks of one command. */
struct marks {
    struct mark *items;
    int count;
    struct words columns; /* the names of checks */
};

const char *verdict_name(enum verdict verdict);
/* "pass", "fail", or "" if no check of this column was made. */
const char *mark_cell(const struct mark *mark, const struct words *columns, int column);
/* The share of the compared pixels that differ, from 0 to 1; or -1 if none were compared. */
double mark_share(const struct mark *mark);
/* Adds text such as "7 pass, 6 fail, 1 error, 1 timeout". */
void marks_add_summary(struct text *text, const struct marks *marks);
int marks_count(const struct marks *marks, enum verdict verdict);

void mark_send(const struct mark *mark);
/* False if that brief holds no mark. */
bool mark_receive(struct mark *mark, const char *brief);
