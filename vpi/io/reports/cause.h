/* A cause is the answer to why a pixel is as it is: lines, each with more lines below it. The log
 * and the report have those that are shown. In the window, a click shows the others. */
#pragma once

#include <stdint.h>

#include "base/text.h"

/* Some bits of a net at a moment, as watch/causes/trace/ has them. */
struct subject {
    int net, width;
    int64_t offset;
    uint64_t moment;
};

struct cause_line {
    char *text;
    char *signals; /* the paths of the signals in the text, each followed by a space; or NULL */
    int depth;
    bool is_shown;
    /* An unopened or undated line reads "NAME = VALUE". More can be found out about its subject. */
    enum { LINE_COMPLETE, LINE_UNOPENED, LINE_UNDATED } state;
    struct subject subject;
    uint64_t changed_at; /* the time of the change that it describes */
    /* For an undated line: 1 + the frame since which it has had its value, or 0 if not known. */
    int64_t steady_frames;
};

/* A cause shows at most this many undated lines. */
enum { MAX_DATES = 8 };

/* It owns its lines' texts. A zeroed struct is empty. */
struct cause {
    struct cause_line *lines;
    int count;
};

/* Copies the texts. */
void cause_add(struct cause *cause, struct cause_line line);
void cause_free(struct cause *cause);
/* The index of the next line that is not nested under this one. */
int cause_end_of(const struct cause *cause, int line);
/* Puts a line of another cause, with all below it, in place of this one. */
void cause_replace(struct cause *cause, int line, const struct cause *other, int other_line);

/* Whether there is more to see below a line. */
bool cause_is_closed(const struct cause *cause, int line);
/* Shows the lines directly below a line, or hides all below it. */
void cause_set_open(struct cause *cause, int line, bool is_open);
/* The index of the line that is shown in this row, or -1. */
int cause_line_in_row(const struct cause *cause, int64_t row);
/* The path of the line's signal that has this name, or NULL. The caller frees it. */
char *cause_find_signal(const struct cause_line *line, const char *name);

/* Adds the lines that are shown. With `has_marks`, a + stands before each that can be opened. */
void cause_add_text(struct text *text, const struct cause *cause, bool has_marks);
/* These carry a cause from one process to another. */
void cause_pack(struct text *bytes, const struct cause *cause);
struct cause cause_unpack(const struct text *bytes);
