/* The comparer is a copy of the process from before time started. It sleeps until the run knows
 * where its first reset was. Then it forks the scouts and the twins, and compares what they send
 * with the run's frames and values. */
#include <stdio.h>
#include <string.h>

#include "auto/power_up/parts.h"
#include "base/number.h"
#include "watch/causes/unknowns.h"

enum { MOST_TIMES_AS_LONG = 4, MOST_IN_NOTE = 8, LAST_MOMENT = MAX_MOMENTS - 1 };

struct twin {
    struct copy copy;
    struct checkpoint checkpoints[MAX_MOMENTS];
    int checkpoint_count;
    struct text end; /* its MESSAGE_END, once it has come */
    bool is_waiting, has_ended, has_other_raster;
};

static struct {
    struct survey survey;
    struct twin twins[MAX_STATES + 2]; /* one for each state, and then those for X */
    int count;
    int state_count; /* of the twins that start from a scout's state */
    int merged;      /* of those that were dropped for becoming equal to another */
    struct text digits_from_zeros;
    struct tally tally;
    struct raster raster;   /* of the run's frame */
    uint64_t now;           /* in the run */
    struct finding finding; /* the first */
} comparer;

static void count_unset_words(const char *digits, const char *others)
{
    const struct survey *survey = &comparer.survey;
    for (struct variable *it = survey->variables; it < survey->variables + survey->count; it++) {
        for (int word = 0; word < word_count(it); word++) {
            if (strcmp(digits, others) != 0)
                it->unset_words++;
            digits += strlen(digits) + 1;
            others += strlen(others) + 1;
        }
    }
}

/* The first two states are always ones and zeros. Their scouts run even if no twins are wanted,
 * since they show which words of a memory are unset. */
static void begin(const struct moments *moments)
{
    struct survey *survey = &comparer.survey;
    struct copy scouts[MAX_STATES];
    struct text from_ones = {0}, other = {0};
    if (moments->count && !option_is_on(&survey->run->plusargs, OPT_ZERO))
        variables_list(survey, survey->run);
    comparer.tally.differences = memory_zeroed((size_t)survey->count + 1, sizeof(uint64_t));
    bool is_any_unset = survey->count && survey_make(survey, moments);
    if (is_any_unset)
        states_choose(survey);
    int count = is_any_unset ? survey->state_count : 0;
    int scout_count = moments->wants_twins ? count : (int)min64(count, 2);
    for (int i = 0; i < scout_count; i++)
        scouts[i] = survey_scout(survey, survey->states[i]);
    for (int i = 0; i < scout_count; i++) {
        struct text *digits = &other;
        if (i == 0)
            digits = &from_ones;
        else if (i == 1)
            digits = &comparer.digits_from_zeros;
        bool has_come = copy_receive(survey->run, scouts[i], digits) == MESSAGE_DIGITS;
        if (has_come && i == 1 && from_ones.length == digits->length)
            count_unset_words(from_ones.data, digits->data);
        if (has_come && moments->wants_twins)
            comparer.twins[comparer.count++].copy =
                twin_fork(survey, (struct twin_setting){digits->data, i == 0 ? X_IS_ONES : X_STAYS,
                                                        .has_peers = true});
    }
    for (int i = 0; i < scout_count; i++)
        copy_dismiss(&scouts[i]);
    comparer.state_count = comparer.count;
    text_free(&from_ones);
    text_free(&other);
}

/* Until the run meets an X, a twin that replaces it would only do as the run does. So that twin is
 * forked no sooner, and catches up. */
static void add_twin_for_x(struct twin_setting setting)
{
    setting.digits = comparer.digits_from_zeros.data;
    comparer.twins[comparer.count].copy = twin_fork(&comparer.survey, setting);
    comparer.count++;
}

static bool is_running(const struct twin *twin)
{
    return twin->copy.pid > 0;
}

/* `text` is NULL if the finding has its own. */
static void drop_with_finding(struct twin *twin, struct finding finding, const char *text)
{
    if (text)
        snprintf(finding.text, sizeof finding.text, "%s", text);
    if (!*comparer.finding.text)
        comparer.finding = finding;
    copy_dismiss(&twin->copy);
}

/* Two twins have become equal if their states were so at an earlier checkpoint and still are, and
 * all that they showed before then is known to agree. */
static bool have_become_equal(const struct twin *a, const struct twin *b)
{
    int last = (int)min64(a->checkpoint_count, b->checkpoint_count) - 1;
    for (int i = last; i >= 0 && a->checkpoints[i].time == b->checkpoints[i].time &&
                       a->checkpoints[i].state == b->checkpoints[i].state;
         i--)
        if (a->checkpoints[i].time < a->checkpoints[last].seen_until)
            return a->checkpoints[last].history == b->checkpoints[last].history &&
                   b->checkpoints[last].seen_until == a->checkpoints[last].seen_until;
    return false;
}

static void drop_equal_twins(void)
{
    struct twin *first = comparer.twins, *end = first + comparer.state_count;
    for (struct twin *kept = first; kept < end; kept++) {
        for (struct twin *other = kept + 1; other < end && (is_running(kept) || kept->has_ended);
             other++) {
            if (is_running(other) && have_become_equal(kept, other)) {
                copy_dismiss(&other->copy);
                comparer.merged++;
            }
        }
    }
    if (comparer.merged == comparer.state_count - 1)
        copy_dismiss(&first->copy);
}

/* Takes the twin's next message, and returns its kind. */
static int receive_from(struct twin *twin, struct text *message)
{
    if (twin->is_waiting)
        copy_send(twin->copy, MESSAGE_GO_ON, NULL, 0);
    int kind = copy_receive(comparer.survey.run, twin->copy, message);
    twin->is_waiting = kind == MESSAGE_CHECKPOINT;
    struct finding finding = {"+gamevpi", .time = comparer.now};
    if (kind == MESSAGE_SUMS || kind == MESSAGE_LAST_SUMS) {
        tally_add(&comparer.tally, kind == MESSAGE_SUMS ? twin->checkpoint_count : LAST_MOMENT,
                  message);
    } else if (kind == MESSAGE_CHECKPOINT) {
        struct checkpoint *checkpoint = &twin->checkpoints[twin->checkpoint_count++];
        memcpy(checkpoint, message->data, sizeof *checkpoint);
        if (checkpoint->time / MOST_TIMES_AS_LONG > comparer.now)
            drop_with_finding(twin, finding,
                              "the run does not end: it still waits after four times as long");
        drop_equal_twins();
    } else if (kind == MESSAGE_RASTER) {
        struct text differences = {0};
        raster_compare(&comparer.raster, (const struct raster *)message->data, &differences);
        twin->has_other_raster = differences.length > 0;
        text_free(&differences);
    } else if (kind == MESSAGE_END) {
        text_add_bytes(&twin->end, message->data, message->length);
        twin->has_ended = true;
        copy_dismiss(&twin->copy);
    } else if (kind == MESSAGE_FINDING) {
        memcpy(&finding, message->data, sizeof finding);
        drop_with_finding(twin, finding, NULL);
    } else if (kind == COPY_IS_GONE) {
        drop_with_finding(twin, finding, "the simulation has crashed");
    }
    return kind;
}

/* Pixels that differ become X, and all do if the syncs differ. Returns whether any did. */
static bool mark_differences(struct text *frame, const struct text *other, bool has_other_raster)
{
    bool is_alike = !has_other_raster && other->length == frame->length;
    if (is_alike && memcmp(other->data, frame->data, frame->length) == 0)
        return false;
    pixel_t *pixels = (pixel_t *)frame->data;
    for (size_t at = 0; at < frame->length / sizeof *pixels; at++)
        if (!is_alike || ((const pixel_t *)other->data)[at] != pixels[at])
            pixels[at] = PIXEL_UNKNOWN;
    return true;
}

/* Reads from the twins in turn, until each has ended or has sent a frame, and returns whether any
 * frame differs. If `frame` is NULL, it waits for all of them to end. */
static bool compare_frames(struct text *frame)
{
    static struct text message;
    bool has_sent[COUNT_OF(comparer.twins)] = {false}, differs = false;
    for (bool is_waiting = true; is_waiting;) {
        is_waiting = false;
        for (int i = 0; i < comparer.count; i++) {
            struct twin *twin = &comparer.twins[i];
            if (has_sent[i] || !is_running(twin))
                continue;
            is_waiting = true;
            int kind = receive_from(twin, &message);
            if (frame && kind == MESSAGE_FRAME) {
                has_sent[i] = true;
                differs |= mark_differences(frame, &message, twin->has_other_raster);
            }
        }
    }
    return differs;
}

/* Finds a call site whose values in the first list are not those in the second. */
static void compare_values(struct twin *twin, const struct text *list, const struct text *others)
{
    for (size_t at = 0; at < list->length; at += sizeof(struct checked_value)) {
        const struct checked_value *it = (const struct checked_value *)(list->data + at);
        if (at < others->length && memcmp(it, others->data + at, sizeof *it) == 0)
            continue;
        const struct place *place = &it->site->place;
        struct finding finding = {.line = place->line, .time = comparer.now, .is_of_value = true};
        snprintf(finding.task, sizeof finding.task, "%s", place->task);
        snprintf(finding.file, sizeof finding.file, "%s", place->file ? place->file : "");
        drop_with_finding(twin, finding, it->subject);
    }
}

enum suspect_kind { SUSPECT_UNSET, SUSPECT_DIFFERING, SUSPECT_WIRE };

static enum suspect_kind kind_of_suspect(const struct variable *variable)
{
    if (!host_describe(variable->handle).is_writable)
        return SUSPECT_WIRE;
    return variable->is_unset ? SUSPECT_UNSET : SUSPECT_DIFFERING;
}

static void add_suspects(struct suspects *suspects, enum suspect_kind kind)
{
    for (int i = 0; i < comparer.survey.count; i++) {
        const struct variable *it = &comparer.survey.variables[i];
        bool has_differed = (comparer.tally.differences[i] & low_bits(LAST_MOMENT)) &&
                            !it->is_left_alone && !it->words;
        if ((it->is_unset || has_differed) && kind_of_suspect(it) == kind)
            suspects_add(suspects, it->handle, it->is_unset, it->unset_words);
    }
}

/* Wires are listed only if there is no other suspect. A wire just passes on the value of a
 * variable, unless nothing drives it. */
static void send_suspects(struct copy user)
{
    struct suspects suspects = {0};
    add_suspects(&suspects, SUSPECT_UNSET);
    add_suspects(&suspects, SUSPECT_DIFFERING);
    if (!suspects.count)
        add_suspects(&suspects, SUSPECT_WIRE);
    copy_send(user, MESSAGE_SUSPECTS, suspects.lines.data, suspects.lines.length);
    text_free(&suspects.lines);
}

static void send_note(struct copy user)
{
    const struct survey *survey = &comparer.survey;
    struct text names = {0};
    int count = 0;
    for (int i = 0; i < survey->count; i++) {
        const struct variable *it = &survey->variables[i];
        bool still_differs = comparer.tally.differences[i] >> LAST_MOMENT;
        if (!it->is_unset || !still_differs || !host_describe(it->handle).is_writable)
            continue;
        count++;
        if (count <= MOST_IN_NOTE)
            text_add(&names, "%s%s%s", names.length ? ", " : "", it->words ? "some words of " : "",
                     host_name(it->handle, NAME_WITH_PATH));
    }
    if (count > MOST_IN_NOTE)
        text_add(&names, " and %d more", count - MOST_IN_NOTE);
    if (count)
        text_add(&names,
                 " never had a value; %d power-up states were tried, and none changed the result",
                 comparer.state_count);
    copy_answer(user, MESSAGE_NOTE, names.data, names.length);
}

static void finish(struct copy user, const struct text *values)
{
    if (values)
        compare_frames(NULL);
    for (struct twin *twin = comparer.twins; twin < comparer.twins + comparer.count; twin++) {
        if (values && twin->has_ended) {
            compare_values(twin, values, &twin->end);
            compare_values(twin, &twin->end, values);
        }
        copy_dismiss(&twin->copy);
    }
    copy_send(user, MESSAGE_FINDING, &comparer.finding, sizeof comparer.finding);
    send_suspects(user);
    send_note(user);
}

void comparer_serve(struct run *run, struct copy user)
{
    static struct text message;
    comparer.survey.run = run;
    if (setjmp(comparer.survey.simulation))
        return;
    for (;;) {
        int kind = copy_receive(run, user, &message);
        if (kind == MESSAGE_MOMENTS) {
            begin((const struct moments *)message.data);
        } else if (kind == MESSAGE_TIME) {
            memcpy(&comparer.now, message.data, sizeof comparer.now);
        } else if (kind == MESSAGE_MET_X) {
            add_twin_for_x(*(const struct twin_setting *)message.data);
        } else if (kind == MESSAGE_RASTER) {
            memcpy(&comparer.raster, message.data, sizeof comparer.raster);
        } else if (kind != MESSAGE_FRAME) {
            finish(user, kind == MESSAGE_END ? &message : NULL);
        } else if (compare_frames(&message)) {
            copy_send(user, MESSAGE_FRAME, message.data, message.length);
            send_suspects(user);
        } else {
            bool is_any_running = false;
            for (int i = 0; i < comparer.count; i++)
                is_any_running |= is_running(&comparer.twins[i]);
            copy_send(user, is_any_running ? MESSAGE_SAME : MESSAGE_STOP, &comparer.state_count,
                      sizeof comparer.state_count);
        }
    }
}
