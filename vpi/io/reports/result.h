/* What a run found out. The log, the JUnit file, the HTML page and the GTKWave save file are all
 * views of these records. */
#pragma once

#include <stdint.h>

#include "base/text.h"

/* Where a task is called. For a plusarg, `file` is NULL. */
struct place {
    const char *task;
    const char *file;
    int line;
};

/* A frame as the HTML page holds it. */
struct snapshot {
    int64_t number;
    int width, height;
    int drawn_width, drawn_height; /* without the board's strip */
    struct text png;
    struct text times;     /* see snapshot_take; empty if they were too irregular to keep */
    struct text undefined; /* the lengths of runs of pixels that are known and unknown, in turn */
};

/* Pictures that the page shows together: the actual frame, the expected one and their difference;
 * the frames that led up to a failure; or a painted signal. */
struct exhibit {
    enum { EXHIBIT_MISMATCH, EXHIBIT_FAILURE, EXHIBIT_PAINTING } kind;
    const char *caption;
    int x, y, width, height; /* the box that the page outlines */
    int wrong_pixels;
    struct snapshot *snapshots;
    int count;
    struct exhibit *next;
};

/* One check: a place in the testbench, and the message or file name given there. */
struct result {
    struct place place;
    char *label;
    int64_t passes, failures;
    const char *skipped_because; /* NULL unless it was left out, and that was allowed */
    struct text messages;        /* the failures that were reported */
    struct text cause;           /* for the page: why the first wrong pixel has its colour */
    uint64_t first_failure_time;
    const char *signals; /* full names with ranges, one a line; may be NULL */
    struct exhibit *exhibits;
    int64_t pictures_left_out;
};

struct results {
    struct result **list;
    int count;
    int64_t passes, failures;
    int64_t compared_pixels, wrong_pixels; /* against goldens or a reference */
    const char *title;
    const char *unfinished; /* why the run is not complete, or NULL */
    int precision;          /* a tick is 10^precision seconds */
    uint64_t unit_ticks;    /* the ticks in a unit of time, if the design has no timescale; or 0 */
    uint64_t clock_ticks;   /* the period of the clock that gamevpi drives, or 0 */
    struct text notes;
};

/* In the order in which a page lists them. */
enum outcome { OUTCOME_FAILED, OUTCOME_SKIPPED, OUTCOME_PASSED, OUTCOME_NONE };

enum outcome result_outcome(const struct result *result);
/* "tb.v:31 $check: the label" */
void result_add_name(struct text *text, const struct result *result);
/* With no timescale, a unit of time is taken as a nanosecond. */
double results_ticks_a_second(const struct results *results);
/* "9489010 ns". With no timescale it is "clock 57", or under a testbench "20 time units". */
void results_add_time(struct text *text, const struct results *results, uint64_t ticks);
