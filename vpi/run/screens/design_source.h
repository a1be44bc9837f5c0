/* The screen of a known design, such as Breakout, and the reports of rules that it breaks. */
#pragma once

#include "designs/design.h"
#include "run/screens/overlay.h"
#include "run/screens/screen.h"

enum { DESIGN_PAST_FRAMES = 16 };

struct design_source {
    struct source source;
    struct logic past[DESIGN_PAST_FRAMES][DESIGN_MAX_SIGNALS]; /* the states of the latest frames */
    uint64_t past_times[DESIGN_PAST_FRAMES];
    struct design *design;
    void (*catch_up)(struct design *design); /* set by the observer */
    unsigned undeclared; /* a bit for each register that the testbench may write with <= or force */
    unsigned described;  /* a bit for each setting that an option has given */
    unsigned reviewed;   /* `described`, as it was when the design's fit was last checked */

    /* Private. */
    struct call_site *check_site;
    struct overlay overlay;
    struct palette latest_palette; /* as it was when the latest frame ended */
    struct frame *view;
    struct view_key {
        struct logic state[DESIGN_MAX_SIGNALS];
        struct palette palette;
        int64_t number, overlay_version;
    } view_key;
    int64_t clocks_without_frame;
};

/* Takes over the design. NULL after an error. */
struct design_source *design_source_new(struct call_site *site, const char *name,
                                        struct design *design);
/* The known design that a screen shows, or NULL. */
struct design_source *design_source_of(const struct screen *screen);
/* Call every so many clocks. */
void design_source_pulse(struct design_source *self, int clocks);

/* Checks the design's rules from now on. Calling it again is harmless. */
void design_source_check(struct design_source *self, struct call_site *site);

/* Adds the rules that except= names to the mask `rules_off`, and lists them in the reports. `rules`
 * has the names of all rules, with spaces between, and `offered` is a mask of those that this check
 * has. Returns false after an error. */
bool rules_turn_off(struct call_site *site, const struct options *options, const char *rules,
                    unsigned offered, unsigned *rules_off);
/* Adds a line that names a broken rule. Returns the name as a failure's kind. */
const char *rules_add_name(struct text *text, const char *rules, int rule);
