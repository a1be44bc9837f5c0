#include "watch/tally_checker.h"

#include <stdlib.h>
#include <string.h>

#include "designs/brick_tally.h"
#include "run/screens/design_source.h"
#include "watch/hierarchy.h"

struct tally_checker {
    struct call_site *site;
    struct tally_rules rules;
    struct probe bricks, score;
    struct tally last; /* has no bricks until the game has begun */
    struct deferred poll;
    bool poll_is_due;
};

/* Before its first reset a game's registers are X, or perhaps all zero. */
static bool has_begun(struct tally now)
{
    return strspn(now.bricks, "01") == strlen(now.bricks) && !now.score.unknown &&
           (strchr(now.bricks, '1') || now.score.bits);
}

static void check_tally(struct tally_checker *checker, const struct tally *now)
{
    const struct tally *before = checker->last.bricks ? &checker->last : NULL;
    struct check *check = site_checker(checker->site);
    if (before &&
        (strcmp(before->bricks, now->bricks) != 0 || !logic_same(before->score, now->score)))
        check->has_seen = true;
    struct text text = {0};
    int brick;
    int rule = tally_check(&checker->rules, before, now, &text, &brick);
    if (rule != NO_RULE) {
        if (!before)
            text_add(&text, "\nfor a game that starts with fewer bricks, add bricks=N");
        const char *kind = rules_add_name(&text, BREAKOUT_RULES, rule);
        check_fail(checker->site, check, &(struct failure){kind, text.data});
    }
    text_free(&text);
}

static void poll_tally(void *context)
{
    struct tally_checker *checker = context;
    checker->poll_is_due = false;
    struct tally now = {.score = read_logic(checker->score.handle)};
    now.bricks = memory_copy_string(host_read_digits(checker->bricks.handle));
    if (!checker->last.bricks && !has_begun(now)) {
        free((char *)now.bricks);
        return;
    }
    check_tally(checker, &now);
    free((char *)checker->last.bricks);
    checker->last = now;
}

/* Bricks and score change one after the other, so they are checked at the end of the time step. */
static void on_change(struct probe *probe, struct logic value, uint64_t time)
{
    (void)value;
    (void)time;
    struct tally_checker *checker = probe->owner;
    if (!checker->poll_is_due)
        host_defer(WHEN_SETTLED, 0, &checker->poll);
    checker->poll_is_due = true;
}

static void on_end(void *context)
{
    struct tally_checker *checker = context;
    site_fail_unseen(checker->site,
                     checker->last.bricks
                         ? "the check never saw bricks or score change\nrun until a brick has gone"
                         : "the check never saw a game: bricks and score were X, or both 0, "
                           "throughout\nis the design reset?");
    free((char *)checker->last.bricks);
}

void tally_checker_start(struct call_site *site, handle_t bricks, handle_t score,
                         const struct options *options)
{
    struct tally_rules rules = {
        .points = option_number(options, OPT_POINTS, 1),
        .at_start = (int)option_number(options, OPT_BRICKS, host_describe(bricks).width),
        .may_restart = true};
    if (!rules_turn_off(site, options, BREAKOUT_RULES,
                        1U << RULE_UNKNOWN | 1U << RULE_SCORE | 1U << RULE_COMEBACK,
                        &rules.rules_off))
        return;
    rules.points_vary = has_bit(rules.rules_off, RULE_COMEBACK);
    struct tally_checker *checker = RUN_NEW(site->run, struct tally_checker);
    struct probe probe = {.on_change = on_change, .has_no_value = true, .owner = checker};
    *checker = (struct tally_checker){.site = site,
                                      .rules = rules,
                                      .bricks = probe,
                                      .score = probe,
                                      .poll = {poll_tally, checker}};
    host_watch(&checker->bricks, bricks);
    host_watch(&checker->score, score);
    on_change(&checker->bricks, probe.value, 0);
    run_on(site->run, EVENT_END, on_end, checker);

    struct text names = {0};
    add_wave_name(&names, bricks);
    add_wave_name(&names, score);
    site_checker(site)->result.signals = run_keep(site->run, names.data);
}
