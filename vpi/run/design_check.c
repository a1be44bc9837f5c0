#include "run/design_check.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "run/run.h"

void design_check_explain(const struct design *design, struct text *why)
{
    enum level clock = logic_level(design->step.after[SIGNAL_CLK], 0);
    enum level reset = logic_level(design->step.after[SIGNAL_RST_N], 0);
    if (clock == LEVEL_UNKNOWN)
        text_add(why, "clk is X: give it a first value");
    else if (!design->was_reset && reset != LEVEL_LOW)
        text_add(why, "it was never reset: rst_n is %c, and no clock edge saw it at 0",
                 level_letter(reset));
    else if (reset != LEVEL_HIGH)
        text_add(why, "it is still in reset: rst_n is %c", level_letter(reset));
    else if (design->cycle == 0)
        text_add(why, "clk has not risen since the reset");
    else
        text_add(why, "it has run for %lld clock%s", (long long)design->cycle,
                 plural(design->cycle));
    if (design->kind->draw && design->cycle > 0)
        text_add(why, "; a frame is a step of the ball, which rests once the game is won");
}

void design_check_report(void *context, const struct finding *finding)
{
    struct screen *screen = context;
    struct check *check = site_watcher(screen->design_site);
    bool is_drawn =
        screen->design->kind->draw && check_will_tell(screen->design_site, check, finding->rule);
    check_fail(
        screen->design_site, check,
        &(struct failure){finding->rule, finding->text, .time = &finding->time,
                          .cycle = finding->cycle, .place = finding->place,
                          .picture = is_drawn ? screen_picture(screen, NULL) : finding->picture});
}

static void close_check(struct sink *sink, struct screen *screen)
{
    (void)sink;
    struct design *design = screen->design;
    struct check *check = site_watcher(screen->design_site);
    if (design->capture)
        design->kind->review(design);
    /* A design that is drawn from its state can be judged by that alone, once it has run. */
    check->has_seen = design->cycles_checked > 0 || (design->kind->draw && design->cycle > 0);
    if (design->cycles_excused)
        site_note(screen->design_site,
                  "%lld clock%s not judged in full: the testbench may have written registers then, "
                  "with <=, force or on the edge",
                  (long long)design->cycles_excused,
                  design->cycles_excused == 1 ? " was" : "s were");
    if (check->has_seen || run.was_cut_short)
        return;
    struct text text = {0};
    text_add(&text, "the check never saw its design run: ");
    if (design->cycle > 0)
        text_add(&text, "no clock came after the call");
    else
        design_check_explain(design, &text);
    check_fail(screen->design_site, check,
               &(struct failure){"never ran", text.data, .is_error = true});
    text_free(&text);
}

void design_check_start(struct site *site, struct screen *screen)
{
    struct design *design = screen->design;
    if (design->is_checked)
        return; /* every change since has been judged */
    screen->catch_up(screen);
    struct sink *sink = NEW(struct sink);
    sink->close = close_check;
    screen_add_sink(screen, sink);
    screen->design_site = site;
    site_watcher(site)->result.signals = screen->signals;
    design->is_checked = true;
    design->is_impatient = option_is_on(&run.plusargs, OPT_STOP);
    design->kind->review(design);
}

/* Before its first reset a game's registers are X, or perhaps all zero. */
static bool has_begun(struct tally now)
{
    return strspn(now.bricks, "01") == strlen(now.bricks) && !now.score.unknown &&
           (strchr(now.bricks, '1') || now.score.bits);
}

void tally_check_update(struct tally_check *check, struct tally now)
{
    struct check *watcher = site_watcher(check->site);
    if (!check->last.bricks && !has_begun(now))
        return;
    watcher->has_seen = true;
    check->has_changed = check->last.bricks != NULL;
    struct text details = {0}, text = {0};
    int brick;
    const char *rule = tally_judge(&check->rules, check->last.bricks ? &check->last : NULL, &now,
                                   &details, &brick);
    if (rule) {
        text_add(&text, "%s: %s", rule, details.data);
        if (!check->last.bricks)
            text_add(&text, "\nfor a game that starts with fewer bricks, or scores more for one, "
                            "add bricks=N or points=N");
        check_fail(check->site, watcher, &(struct failure){.kind = rule, .text = text.data});
    }
    text_free(&details);
    text_free(&text);
    free((char *)check->last.bricks);
    check->last = (struct tally){memory_copy_string(now.bricks), now.score};
}

void tally_check_close(struct tally_check *check)
{
    if (check->last.bricks && !check->has_changed)
        site_note(check->site, "bricks and score never changed, so only one state was checked");
    if (check->last.bricks || run.was_cut_short)
        return;
    check_fail(check->site, site_watcher(check->site),
               &(struct failure){"never ran",
                                 "the check never saw a game: bricks and score were X, or both 0, "
                                 "throughout\nis the design reset?",
                                 .is_error = true});
}
