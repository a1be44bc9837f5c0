/* Answers a question, in the copy. It records only for a short while before each time that matters,
 * since that slows a compiled model many times over. The copy ends with its answer, and frees
 * nothing. */
#include <stdlib.h>
#include <string.h>

#include "io/files/positions.h"
#include "run/copies.h"
#include "watch/causes/inquiry.h"
#include "watch/causes/table.h"
#include "watch/causes/wording/describe.h"

enum { LAST_CHANGES = COPY_IS_GONE + 1 };

struct answer {
    struct inquiry *inquiry;
    struct question question;
    struct cause cause, table;
    int parts_due;
    struct deferred send_scout, report;
    struct copy scout;
    struct track *tracks[MAX_DATES]; /* the scout's */
};

/* A short recording, whose subject is described at its end. */
struct recording {
    struct answer *answer;
    struct subject subject;
    uint64_t changed_at; /* a moment */
    struct tracer *tracer;
    struct deferred begin, end;
};

static void finish_part(void *context)
{
    struct answer *answer = context;
    struct text bytes = {0};
    if (--answer->parts_due > 0)
        return;
    if (!answer->inquiry->wired)
        cause_add(&answer->table,
                  (struct cause_line){string_format("the line that drew it is not known, since %s",
                                                    answer->inquiry->why_no_schematic),
                                      .depth = 1, .is_shown = true});
    cause_pack(&bytes, &answer->cause);
    cause_pack(&bytes, &answer->table);
    past_answer(answer->inquiry->past, &bytes);
}

static void begin_recording(void *context)
{
    struct recording *it = context;
    it->tracer = tracer_start(it->answer->inquiry->wired, NULL, it->answer->question.pixel_ticks,
                              pipeline_ticks(&it->answer->question));
}

static void end_recording(void *context)
{
    struct recording *it = context;
    struct answer *answer = it->answer;
    if (!it->tracer)
        begin_recording(it);
    if (answer->question.kind == ASK_PIXEL)
        describe_pixel(&answer->cause, it->tracer, answer->inquiry->screen->source->wiring,
                       answer->question.pixel);
    else if (answer->question.kind == ASK_SUBJECT)
        describe_subject(&answer->cause, it->tracer, it->subject);
    else
        describe_change(&answer->cause, it->tracer, it->subject, it->changed_at);
    tracer_free(it->tracer);
    finish_part(answer);
}

static void record(struct recording wanted, uint64_t ticks, uint64_t until)
{
    struct recording *it = NEW(struct recording);
    *it = wanted;
    it->begin = (struct deferred){begin_recording, it};
    it->end = (struct deferred){end_recording, it};
    it->answer->parts_due++;
    inquiry_defer(time_before(until, ticks), &it->begin);
    inquiry_defer(until, &it->end);
}

static int64_t offset_in_word(const struct answer *answer, struct subject subject)
{
    return subject.offset % wired_net(answer->inquiry->wired, subject.net)->width;
}

/* What happens at time 0 only gives a register its first value. */
static void report_changes(void *context)
{
    const struct answer *answer = context;
    uint64_t moments[MAX_DATES] = {0};
    for (int i = 0; i < answer->question.count; i++) {
        struct subject subject = answer->question.subjects[i];
        moments[i] = track_last_change(answer->tracks[i], offset_in_word(answer, subject),
                                       subject.width, subject.moment);
        if (time_of(moments[i]) == 0)
            moments[i] = 0;
    }
    copy_answer(answer->scout, LAST_CHANGES, moments, sizeof moments);
}

static void scout_ahead(struct answer *answer)
{
    struct wired *wired = answer->inquiry->wired;
    for (int i = 0; i < answer->question.count; i++) {
        struct subject subject = answer->question.subjects[i];
        const struct net *net = wired_net(wired, subject.net);
        handle_t handle = wired->nets[subject.net].handle;
        answer->tracks[i] = track_start(
            net->dimension_count ? host_keep_word(handle, (int)(subject.offset / net->width))
                                 : handle,
            net_level(wired, subject.net), true);
    }
    answer->report = (struct deferred){report_changes, answer};
    inquiry_defer(answer->question.until + 1, &answer->report);
}

/* Which change is the last shows only afterwards. So a further copy goes ahead, and watches just
 * the subjects. */
static void send_scout(void *context)
{
    struct answer *answer = context;
    struct run *run = answer->inquiry->screen->run;
    struct positions positions = positions_note();
    struct text message = {0};
    answer->scout = copy_fork(run, FOR_ANSWER, NULL);
    if (answer->scout.pid == 0) {
        scout_ahead(answer);
        return;
    }
    if (copy_receive(run, answer->scout, &message) != LAST_CHANGES)
        _Exit(EXIT_FAILURE);
    positions_restore(&positions);
    for (int i = 0; i < answer->question.count; i++) {
        uint64_t moment;
        memcpy(&moment, message.data + (size_t)i * sizeof moment, sizeof moment);
        if (moment)
            record((struct recording){answer, answer->question.subjects[i], moment},
                   ticks_before_change(&answer->question), time_of(moment) + 1);
    }
    finish_part(answer);
}

void answer_question(struct screen *screen, const struct text *bytes)
{
    struct answer *answer = NEW(struct answer);
    struct inquiry *inquiry = inquiry_of(screen);
    const struct question *question = &answer->question;
    answer->inquiry = inquiry;
    memcpy(&answer->question, bytes->data, sizeof answer->question);
    if (question->kind == ASK_PAINT) {
        answer_paint(inquiry, question, bytes);
    } else if (question->kind == ASK_CHANGES) {
        answer->parts_due++;
        answer->send_scout = (struct deferred){send_scout, answer};
        inquiry_defer(time_before(question->from, ticks_before_change(question)),
                      &answer->send_scout);
    } else if (question->kind == ASK_SUBJECT) {
        record((struct recording){answer, question->subjects[0]}, pipeline_ticks(question),
               time_of(question->subjects[0].moment) + 1);
    } else if (question->pixel.time < host_now()) {
        past_answer(inquiry->past, &(struct text){0});
    } else {
        if (inquiry->wired)
            record((struct recording){answer}, pipeline_ticks(question), question->pixel.time);
        if (!inquiry->wired || inquiry->is_verbose) {
            answer->parts_due++;
            table_start(screen, question->pixel, !inquiry->wired, &answer->table,
                        (struct deferred){finish_part, answer});
        }
    }
}
