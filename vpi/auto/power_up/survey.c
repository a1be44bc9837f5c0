/* Scouts go through the reset from different power-up states. The variables in which they still
 * differ are those that the reset leaves unset. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "auto/power_up/parts.h"
#include "io/programs/brief.h"
#include "watch/hierarchy.h"

static struct {
    const struct survey *survey;
    struct copy comparer;
    struct state state;
    struct moments moments;
    int reached;
    bool sends_digits;
    struct deferred arrive, report;
} scout;

static void arrive(void *context)
{
    (void)context;
    host_defer(WHEN_SETTLED, 0, &scout.report);
}

/* Memories are slow to read, so only the last moment has them. */
static void report(void *context)
{
    (void)context;
    struct text text = {0};
    scout.reached++;
    bool is_last = scout.reached == scout.moments.count;
    if (scout.sends_digits)
        variables_add_digits(scout.survey, &scout.state, &text);
    else
        variables_add_sums(scout.survey, &scout.state, is_last, &text);
    if (is_last)
        copy_answer(scout.comparer, scout.sends_digits ? MESSAGE_DIGITS : MESSAGE_SUMS, text.data,
                    text.length);
    copy_send(scout.comparer, MESSAGE_SUMS, text.data, text.length);
    text_free(&text);
}

/* If the fork fails, the comparer exits. The run reports that, so an untried state cannot pass. */
struct copy survey_fork(const struct survey *survey, enum purpose purpose)
{
    struct copy copy = copy_fork(survey->run, purpose, NULL);
    if (copy.pid < 0)
        _exit(EXIT_FAILURE);
    return copy;
}

static struct copy fork_scout(struct survey *survey, struct state state,
                              const struct moments *moments, bool sends_digits)
{
    struct copy copy = survey_fork(survey, FOR_SCOUTING);
    if (copy.pid)
        return copy;
    scout.survey = survey;
    scout.comparer = copy;
    scout.state = state;
    scout.moments = *moments;
    scout.sends_digits = sends_digits;
    scout.arrive.run = arrive;
    scout.report.run = report;
    variables_power_up(survey, state);
    for (int i = 0; i < moments->count; i++)
        host_defer(AFTER_DELAY, moments->times[i], &scout.arrive);
    longjmp(survey->simulation, 1);
}

struct copy survey_scout(struct survey *survey, struct state state)
{
    return fork_scout(survey, state, &(struct moments){.times = {survey->start}, .count = 1}, true);
}

void tally_add(struct tally *tally, int moment, const struct text *sums)
{
    struct text *first = &tally->first_sums[moment];
    if (!first->length)
        text_add_bytes(first, sums->data, sums->length);
    for (size_t at = 0; at < sums->length; at += sizeof(uint32_t))
        if (memcmp(first->data + at, sums->data + at, sizeof(uint32_t)) != 0)
            tally->differences[at / sizeof(uint32_t)] |= UINT64_C(1) << moment;
}

/* Returns whether a variable that has a first value may be left alone. It may come to differ only
 * because it counts what the design shows before its reset. In a testbench that is no fault. In a
 * design with no testbench it is one, but a host that has X shows it without any twin. */
static bool may_trust_first_value(const struct run *run, const struct moments *moments,
                                  handle_t variable)
{
    if (run->results.clock_ticks)
        return moments->ends_with_reset && run->has_x;
    return moments->ends_with_reset || !parent_of(parent_of(variable));
}

/* The twins start as soon as the reset has done its work, so that they see the checks made in it.
 * With no reset in sight, they start once anything has got a value, which a reset of another name
 * would have given. */
static int choose_start(const struct survey *survey, const struct moments *moments,
                        const uint64_t *differences)
{
    bool has_reset = moments->ends_with_reset || survey->run->results.clock_ticks;
    int last = moments->count - 1, start = 0;
    for (int i = 0; i < survey->count; i++) {
        if (survey->variables[i].is_left_alone || !differences[i] || differences[i] >> last)
            continue;
        int set_at = 64 - __builtin_clzll(differences[i]); /* one after the last that differs */
        if (has_reset ? set_at > start : start == 0 || set_at < start)
            start = set_at;
    }
    return start;
}

static void leave_scripted_alone(struct survey *survey)
{
    struct words scripted = brief_read(BRIEF_SCRIPTED);
    for (struct variable *it = survey->variables;
         scripted.count && it < survey->variables + survey->count; it++) {
        char *name = string_format("%s ", host_name(parent_of(it->handle), NAME_WITH_PATH));
        char *both = string_format("%s%s", name, host_name(it->handle, NAME_ALONE));
        it->is_left_alone = words_have(&scripted, both);
        free(name);
        free(both);
    }
    words_free(&scripted);
}

static int count_differing(const struct survey *survey, const struct tally *tally, int moment)
{
    int count = 0;
    for (int i = 0; i < survey->count; i++)
        count += (int)(tally->differences[i] >> moment & 1);
    return count;
}

/* The twins get ones, zeros, and each other state that was the first to make some variable differ.
 */
bool survey_make(struct survey *survey, const struct moments *moments)
{
    /* A machine that recovers from an illegal state may do so from ones and from most random
     * values. */
    static const struct state states[] = {{STATE_ONES},
                                          {STATE_ZEROS},
                                          {STATE_ONE_HOT, 0},
                                          {STATE_ONE_HOT, 1},
                                          {STATE_ONE_HOT, 2},
                                          {STATE_MIXED, .seed = {1, 2, 3}},
                                          {STATE_MIXED, .seed = {4, 5, 6}}};
    struct tally tally = {.differences =
                              memory_zeroed((size_t)survey->count + 1, sizeof(uint64_t))};
    struct copy scouts[COUNT_OF(states)];
    struct text sums = {0};
    leave_scripted_alone(survey);
    for (int i = 0; i < COUNT_OF(states); i++)
        scouts[i] = fork_scout(survey, states[i], moments, false);
    for (int i = 0; i < COUNT_OF(states); i++) {
        int known = count_differing(survey, &tally, moments->count - 1);
        for (int moment = 0; copy_receive(survey->run, scouts[i], &sums) == MESSAGE_SUMS; moment++)
            tally_add(&tally, moment, &sums);
        copy_dismiss(&scouts[i]);
        if (states[i].kind <= STATE_ZEROS ||
            count_differing(survey, &tally, moments->count - 1) > known)
            survey->states[survey->state_count++] = states[i];
    }
    for (int i = 0; i < survey->count; i++) {
        struct variable *it = &survey->variables[i];
        it->is_left_alone |= !it->words && !(tally.differences[i] & 1) &&
                             may_trust_first_value(survey->run, moments, it->handle);
    }
    int start = choose_start(survey, moments, tally.differences);
    bool is_any_unset = false;
    for (int i = 0; i < survey->count; i++) {
        struct variable *it = &survey->variables[i];
        it->is_unset = !it->is_left_alone && tally.differences[i] >> start;
        is_any_unset |= it->is_unset;
    }
    survey->start = moments->times[start];
    return is_any_unset;
}
