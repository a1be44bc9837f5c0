/* Verdicts. Every pass, failure and error of a run is recorded here, and nowhere else. */
#pragma once

#include "io/result.h"
#include "picture/frame.h"

struct check;

/* A call in the testbench, or a plusarg. It lasts as long as the run. */
struct site {
    struct place place;
    struct check **checks; /* one for each label */
    int check_count;
    int told, noted;
};

struct failure {
    const char *kind; /* a constant; the first few of each kind are told. NULL if it is unique */
    const char *text; /* what was expected and seen, and on further lines what to do */
    bool is_error;    /* the call could not be carried out, rather than the design being wrong */
    const uint64_t *time;        /* NULL for now */
    int64_t cycle;               /* 0 if cycles are not counted */
    const struct frame *picture; /* to be saved; may be NULL */
    struct box place;            /* to be marked in it; may be empty */
};

struct check {
    struct result result;
    bool is_watcher; /* it counts once in the closing line, however often it fails */
    bool has_seen;   /* a watcher passes only if it had something to check */
    int64_t untold;
    struct {
        const char *kind;
        int count;
    } told[16];
};

struct check *site_check(struct site *site, const char *label);
/* A check that goes on until the run ends, and has then passed unless it failed. */
struct check *site_watcher(struct site *site);

void check_pass(struct check *check);
/* Whether a failure would be told, and so is worth describing and drawing. */
bool check_will_tell(const struct site *site, const struct check *check, const char *kind);
void check_fail(struct site *site, struct check *check, const struct failure *failure);

void site_error(struct site *site, const char *format, ...) PRINTF_LIKE(2);
/* A note that a site gives only a few times, such as the name of a file written. */
void site_note(struct site *site, const char *format, ...) PRINTF_LIKE(2);

/* Saves a picture under failures/, and adds a line that names it to the message. */
void failure_add_picture(struct text *message, const struct site *site, const char *caption,
                         int64_t number, const struct frame *picture);

/* Passes the watchers, and counts the failures that were not told. */
void results_close(void);

/* Load errors have no simulation time. */
void results_begin_simulation(void);
