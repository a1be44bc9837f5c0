/* Verdicts. Every pass, failure and error of a run is recorded here, and nowhere else. */
#pragma once

#include "picture/frame.h"
#include "run/run.h"

/* A call in the testbench, or a plusarg. It lasts as long as the run. */
struct call_site {
    struct run *run;
    struct place place;
    struct check **checks; /* one for each label */
    int check_count;
    int failures_printed, notes_printed;
    int64_t golden_reached; /* under slack=, the number of the golden that was last matched */
    const char *subject;    /* what its values are, as in "the sound"; NULL if it has had none */
    uint32_t value_sum;
    struct call_site *earlier;
};

struct failure {
    const char *kind; /* a constant; only the first few of a kind are printed. NULL if unique */
    const char *text; /* what was expected and seen, and on further lines what to do */
    bool is_error;    /* the call could not be carried out, rather than the design being wrong */
    const uint64_t *time;        /* NULL for now */
    int64_t cycle;               /* 0 if cycles are not counted */
    const struct frame *picture; /* to be saved; may be NULL */
    struct box place;            /* to be marked in it; may be empty */
    bool is_timeless;            /* the message gives no time before its text */
};

struct check {
    struct result result;
    bool is_continuous; /* it counts once in the closing line, however often it fails */
    bool has_seen;      /* a checker passes only if it had something to check */
    int64_t failures_not_printed;
    struct {
        const char *kind;
        int count;
    } printed[24];
};

/* The place's strings must last as long as the run. */
struct call_site *site_new(struct run *run, struct place place);
struct call_site *site_of_plusarg(struct run *run, const char *name);
bool site_is_task(const struct call_site *site);

struct check *site_check(struct call_site *site, const char *label);
/* Returns the site's checker: its one continuous check, which passes at the end of the run unless
 * it has failed. */
struct check *site_checker(struct call_site *site);
void check_rename(struct check *check, const char *label);
/* Lists something in the reports as left out on purpose. `reason` is a constant. */
void site_skip(struct call_site *site, const char *label, const char *reason);
/* For the end of a run: fails a checker that had nothing to check, unless the run was cut short. */
void site_fail_unseen(struct call_site *site, const char *why);

/* Adds to the checksum of the values that the site has checked, which must be the same in each
 * twin. `subject` is a constant. */
void site_add_value(struct call_site *site, const char *subject, const void *bytes, size_t count);

void check_pass(struct call_site *site, struct check *check);
/* Whether a failure would be printed, and so is worth describing and drawing. */
bool check_will_report(const struct call_site *site, const struct check *check, const char *kind);
void check_fail(struct call_site *site, struct check *check, const struct failure *failure);

/* Advice names each option as a plusarg, such as +gamevpi.clocks=2. A task takes the same option
 * with no prefix, so for a task's site this drops the prefix. The caller frees the result. */
char *site_spell_options(const struct call_site *site, const char *text);

void site_error(struct call_site *site, const char *format, ...) PRINTF_LIKE(2);
/* Reports the error, and aborts the run. */
void site_abort(struct call_site *site, const struct error *error);
/* A note that a site gives only a few times, such as the name of a file written. */
void site_note(struct call_site *site, const char *format, ...) PRINTF_LIKE(2);

/* Saves a picture under failures/, and adds a line that names it to the message. */
void failure_add_picture(struct text *message, const struct call_site *site, const char *caption,
                         int64_t number, const struct frame *picture);

/* Passes the checkers, and counts the failures that were not printed. */
void checks_close(struct run *run);
