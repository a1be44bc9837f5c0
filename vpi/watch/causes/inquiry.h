/* What the files that explain and paint pixels share. The run asks a question, and a silent copy
 * from before the time concerned runs up to it, records what the answer needs, and answers. */
#pragma once

#include "base/words.h"
#include "run/inspector.h"
#include "run/past.h"
#include "watch/causes/trace/wired.h"

/* A run has at most one inquiry, for the screen whose past is kept. */
struct inquiry {
    struct sink sink;
    struct screen *screen;
    struct past *past;
    struct wired *wired; /* NULL if there is no schematic */
    const char *why_no_schematic;
    struct change_log *change_log; /* NULL with no schematic */
    bool is_verbose;
};

struct question {
    enum { ASK_PIXEL, ASK_SUBJECT, ASK_CHANGES, ASK_PAINT } kind;
    uint64_t pixel_ticks, line_ticks;
    struct drawn_pixel pixel;
    struct subject subjects[MAX_DATES];
    int count;            /* how many subjects there are, or pixels to paint */
    uint64_t from, until; /* the times between which the last change of each subject is wanted */
    /* For ASK_PAINT, the pixels' times follow in ascending order, and then the paths, each with a
     * NUL. The answer has a struct logic for each path and pixel. Every other answer is a cause. */
};

/* A register that has not been loaded for this long is taken to hold the game's state. It allows
 * for a line buffer, which is filled during the line before. */
static inline uint64_t pipeline_ticks(const struct question *question)
{
    return 2 * question->line_ticks;
}

/* A change needs only the clocks just before it. */
static inline uint64_t ticks_before_change(const struct question *question)
{
    return 16 * question->pixel_ticks;
}

static inline uint64_t time_before(uint64_t time, uint64_t ticks)
{
    return time > ticks ? time - ticks : 0;
}

/* inquiry.c */
void inquiry_prepare(struct screen *screen);
/* NULL unless it has been prepared for this screen. */
struct inquiry *inquiry_of(const struct screen *screen);
/* A question with the pace of the latest frame. */
struct question inquiry_question(const struct inquiry *inquiry, int kind);
/* For the copy: makes the call at this time, or as soon as possible if the time has passed. */
void inquiry_defer(uint64_t time, struct deferred *deferred);

/* explain.c */
struct cause explain_pixel(struct screen *screen, struct drawn_pixel pixel,
                           struct deadlines deadlines);
void explain_line(struct screen *screen, struct cause *cause, int line);

/* dates.c. Says when and where these lines' subjects were last changed, as far as time allows. */
void dates_find(struct inquiry *inquiry, struct cause *cause, const int *lines, int count,
                double deadline);

/* paint.c. The caller puts each signal's name before its legend. The paintings are empty if the
 * copy does not answer. */
void paint_all(struct inquiry *inquiry, const struct words *paths, struct painting *paintings);
struct painting paint_one(struct screen *screen, const char *path);
/* Whether that path or PAINT_LINES can be painted. If not, it adds why. */
bool paint_is_possible(const struct inquiry *inquiry, const char *path, struct text *why_not);

/* answer.c and paint_values.c, for the copy. */
void answer_question(struct screen *screen, const struct text *bytes);
void answer_paint(struct inquiry *inquiry, const struct question *question,
                  const struct text *bytes);
