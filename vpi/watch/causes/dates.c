/* Finds when and where the game's state was last written. The frame before the pixel is searched
 * first, and then the one that the change log names. With no deadline, the frames between those are
 * searched too, since the change log misses a change that is undone within its frame. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "watch/causes/change_log.h"
#include "watch/causes/inquiry.h"
#include "watch/causes/trace/track.h"

struct wanted {
    int line;
    struct period period; /* the next to search; the subject has not changed since */
    enum { IS_PENDING, IS_FOUND, NEVER_CHANGED, IS_GIVEN_UP } state;
    struct cause answer; /* has its change as a line, if it is found */
    int answer_line;
    bool skips_frames; /* some frames are known only from the change log's readings */
};

static bool is_in(const struct wanted *it, struct period period)
{
    return it->state == IS_PENDING && it->period.from == period.from &&
           it->period.until == period.until;
}

/* The copy answers only for those that have changed. */
static int find_answer(const struct cause *answer, struct subject subject)
{
    for (int i = 0; i < answer->count; i = cause_end_of(answer, i)) {
        struct subject own = answer->lines[i].subject;
        if (own.net == subject.net && own.offset == subject.offset && own.moment == subject.moment)
            return i;
    }
    return -1;
}

static void ask_about(struct inquiry *inquiry, const struct cause *cause, struct wanted *all,
                      int count, struct period period, double deadline)
{
    struct question question = inquiry_question(inquiry, ASK_CHANGES);
    struct text bytes = {0};
    struct period rest = {period.from, period.from};
    question.from = period.from;
    question.until = period.until;
    for (const struct wanted *it = all; it < all + count; it++)
        if (is_in(it, period))
            question.subjects[question.count++] = cause->lines[it->line].subject;
    bool is_answered =
        past_ask(inquiry->past, time_before(period.from, ticks_before_change(&question)),
                 &(struct text){(char *)&question, sizeof question}, &bytes, deadline);
    for (struct wanted *it = all; it < all + count; it++) {
        if (!is_in(it, period))
            continue;
        cause_free(&it->answer);
        it->answer = cause_unpack(&bytes);
        it->answer_line = find_answer(&it->answer, cause->lines[it->line].subject);
        if (!is_answered)
            it->state = IS_GIVEN_UP;
        else if (it->answer_line >= 0)
            it->state = IS_FOUND;
        else if (period.from == 0)
            it->state = NEVER_CHANGED;
        if (it->state != IS_PENDING)
            continue;
        it->period = change_log_find_change(inquiry->change_log, cause->lines[it->line].subject,
                                            period.from);
        if (it->period.until < period.from)
            it->skips_frames = !isinf(deadline);
        if (it->period.from < rest.from)
            rest.from = it->period.from;
    }
    for (struct wanted *it = all; it < all + count && isinf(deadline); it++)
        it->period = rest;
    text_free(&bytes);
}

static void add_frame(struct text *text, const struct inquiry *inquiry, uint64_t time)
{
    int64_t frame = change_log_frame_at(inquiry->change_log, time);
    text_add(text, frame < 0 ? " before frame 0" : " in frame %lld", (long long)frame);
}

static void write_date(const struct inquiry *inquiry, struct cause *cause, const struct wanted *it)
{
    struct cause_line own = cause->lines[it->line];
    const char *sign = strstr(own.text, " = "), *value = sign + strlen(" = ");
    struct text text = {0};
    text_add(&text, "%.*s ", (int)(sign - own.text), own.text);
    if (it->state == NEVER_CHANGED) {
        text_add(&text,
                 it->skips_frames ? "has been %s after every frame since power-up"
                                  : "has been %s since power-up",
                 value);
    } else {
        const struct cause_line *change = &it->answer.lines[it->answer_line];
        text_add(&text, "became %s", value);
        add_frame(&text, inquiry, change->changed_at);
        text_add(&text, "%s%s", *change->text ? ", at " : "", change->text);
        own.signals = memory_copy_string(own.signals);
        cause_replace(cause, it->line, &it->answer, it->answer_line);
        free(cause->lines[it->line].signals);
    }
    free(cause->lines[it->line].text);
    own.text = text.data;
    own.state = LINE_COMPLETE;
    cause->lines[it->line] = own;
}

void dates_find(struct inquiry *inquiry, struct cause *cause, const int *lines, int count,
                double deadline)
{
    struct wanted all[MAX_DATES] = {0};
    struct period recent = {UINT64_MAX, 0};
    for (int i = 0; i < count; i++) {
        uint64_t time = time_of(cause->lines[lines[i]].subject.moment);
        uint64_t reading = change_log_reading_before(inquiry->change_log, time);
        if (reading < recent.from)
            recent.from = reading;
        if (time > recent.until)
            recent.until = time;
    }
    for (int i = 0; i < count; i++)
        all[i] = (struct wanted){lines[i], recent};
    /* The latest period comes first, since its checkpoint is the nearest. */
    for (const struct wanted *next = count ? all : NULL; next;) {
        ask_about(inquiry, cause, all, count, next->period, deadline);
        next = NULL;
        for (const struct wanted *it = all; it < all + count; it++)
            if (it->state == IS_PENDING && (!next || it->period.from > next->period.from))
                next = it;
    }
    /* The lines that are added move those after them. */
    for (int i = count; i-- > 0;) {
        if (all[i].state != IS_GIVEN_UP)
            write_date(inquiry, cause, &all[i]);
        else if (all[i].period.until < recent.until)
            cause->lines[all[i].line].steady_frames =
                1 + max64(change_log_frame_at(inquiry->change_log, all[i].period.until), 0);
        cause_free(&all[i].answer);
    }
}
