/* Seven-segment digits, read as an eye would.
 *
 * They have one bus each, or share one and are scanned by their anodes. A scanned digit shows the
 * pattern that it had for longest in its last turn, so a ghost of a clock or two is not seen. It
 * goes dark once it has missed two scans, or after a tenth of a second.
 *
 * The levels that light a digit, and the order of its segments, are those that make the most sense
 * of all the patterns so far, unless options give them or the board fixes them. */
#pragma once

#include "devices/board.h"
#include "devices/bus.h"

enum { MAX_DIGITS = 16, DECIMAL_POINT = 1 << 7 };

/* The rightmost digit has the lowest bits of the segments and of the anodes. With no anodes, the
 * segments have 7 or 8 bits for each digit. It reads lit= and segments= from the options. */
bool digits_attach(struct board *board, const struct slices *segments, const struct slices *anodes,
                   const struct options *options, struct error *error);

struct digits_wiring {
    char board[32]; /* the name of a known board, on which low levels light a digit; or empty */
    bool has_order; /* segment a has the lowest index */
};

/* Uses the wiring in place of guesses. The options lit= and segments= override it. */
void digits_set_wiring(struct digits *digits, struct digits_wiring wiring);

/* A readout lists the digits from left to right. Segment a is bit 0. */
struct readout {
    int count;
    struct logic lit[MAX_DIGITS];
};

struct readout digits_read(const struct digits *digits);

/* For each digit from the right, and each set of lit segments: whether it has shown that. */
struct glyph_sets {
    bool has[MAX_DIGITS][1 << 8];
};

/* What the digits have shown after this time. Of a scanned one, only whole turns count. */
struct glyph_sets digits_shown_since(const struct digits *digits, uint64_t time);

/* The levels that light a digit. */
struct digit_levels {
    bool segments_high, anodes_high;
    bool is_named_low; /* the segments have a name such as seg_n */
};

struct digit_levels digits_levels(const struct digits *digits);
bool digits_are_scanned(const struct digits *digits);
/* Adds the options that say how it was read, as in "lit=low segments=gfedcba". */
void digits_describe(const struct digits *digits, struct text *words);

/* glyphs.c. Adds text such as " 12.5". A pattern that is no letter is "?", and one with an X is
 * "X". */
void readout_add_text(struct text *text, const struct readout *readout);
/* Letter case is ignored. Points are ignored if the text has none. Dark digits at the ends are
 * ignored unless the text has a letter for every digit. */
bool readout_matches(const struct readout *readout, const char *text);
/* Scores how likely it is that a design means to show this pattern. One that is no letter scores
 * 0. */
int glyph_likelihood(unsigned lit);
