/* $check_bricks and $check_background: a design's findings as verdicts. */
#pragma once

#include "designs/brick_tally.h"
#include "run/screen.h"

/* Checks the design's rules from now on. Calling it again is harmless. */
void design_check_start(struct site *site, struct screen *screen);
/* A design's listener; the context is its screen. */
void design_check_report(void *context, const struct finding *finding);
/* Says how far the design has got. */
void design_check_explain(const struct design *design, struct text *why);

/* The form that knows only `bricks` and `score`. */
struct tally_check {
    struct site *site;
    struct tally_rules rules;
    struct tally last; /* has no bricks until the game has begun */
    bool has_changed;
};

/* Judges values that have settled. */
void tally_check_update(struct tally_check *check, struct tally now);
void tally_check_close(struct tally_check *check);
