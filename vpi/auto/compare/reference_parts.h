/* What the parts of the comparison with a reference share. */
#pragma once

#include "auto/compare/takes.h"

/* A design's colour may lag its sync by this many pixels more than the reference's does, or fewer.
 * The half is for a register that is clocked faster than the pixels. */
#define MOST_LAG 2.5

enum { SHIFT_COUNT = 2 * FRAME_MARGIN + 1, SHIFT_IS_RULED_OUT = -1 };

struct reference {
    struct sink sink;
    struct screen *screen;
    const char *folder;
    int64_t count; /* of its takes */
    int64_t slack; /* as slack= gives it */
    const struct options *options;
    struct call_site *timing, *blanking, *picture, *board; /* each has one check */
    bool has_mode;                                         /* the design's timing is in the table */
    bool has_stopped;                                      /* the design's sync has stopped */
    int64_t compared;

    /* A lagging picture is moved back by one of these shifts, which must be the same in every
     * frame. For each: the latest take that it has matched, or SHIFT_IS_RULED_OUT. */
    int64_t reached[SHIFT_COUNT];
    double last_offset; /* see struct alignment */
};

/* How the design's picture lies against the reference's. All are in columns of the design's. */
struct alignment {
    double clocks; /* how many of the reference's clocks make one column */
    double
        pixel; /* a pixel's width: more than 1 if no mode is known and it is sampled repeatedly */
    double offset; /* how much later after hsync the design's crop starts */
    int shift;     /* how much further right its picture lies in that crop */
};

/* reference_picture.c. A frame, and the take that is most like it. */
struct match {
    struct take take;
    struct alignment alignment;
    bool is_found; /* otherwise it is the take of the frame's own number, with the best shift */
};

/* The caller frees the match's take. It has no picture if the reference has none, or is unread. */
struct match reference_match_picture(struct reference *reference, const struct frame *picture);
void reference_check_picture(struct reference *reference, const struct frame *picture,
                             const struct match *match);

/* reference_timing.c */
void reference_check_timing(struct reference *reference, const struct take *own,
                            const struct match *match);
void reference_check_blanking(struct reference *reference, const struct take *own,
                              const struct match *match);

/* reference_board.c. LEDs count if there is no picture, or with +gamevpi.strip. Returns whether the
 * reference's board shows anything that counts. */
bool reference_check_board(struct reference *reference, const struct take *own);
/* Gives the digits and the LEDs to the comparison with the twins. */
void reference_share_board(struct reference *reference, const struct take *own);
/* For the end of the run, when the most is known of the levels that light each design's digits. */
void reference_check_digit_levels(struct reference *reference);
