#include "icarus/tally_watcher.h"

#include <stdlib.h>

#include "base/memory.h"
#include "run/design_check.h"

struct tally_watcher {
    struct tally_check check;
    vpiHandle bricks, score;
    bool look_is_scheduled;
    struct tally_watcher *next;
};

static struct tally_watcher *watchers;

static PLI_INT32 on_settled(p_cb_data data)
{
    struct tally_watcher *watcher = (struct tally_watcher *)data->user_data;
    watcher->look_is_scheduled = false;
    struct logic score = sim_read(watcher->score);
    char *bricks = memory_copy_string(sim_read_digits(watcher->bricks));
    tally_check_update(&watcher->check, (struct tally){bricks, score});
    free(bricks);
    return 0;
}

/* The two change one after the other, so they are judged at the end of the time step. */
static void schedule_look(struct tally_watcher *watcher)
{
    if (!watcher->look_is_scheduled)
        sim_schedule(cbReadOnlySynch, 0, on_settled, watcher);
    watcher->look_is_scheduled = true;
}

static PLI_INT32 on_change(p_cb_data data)
{
    schedule_look((struct tally_watcher *)data->user_data);
    return 0;
}

void tally_watcher_start(struct call *call)
{
    for (const struct tally_watcher *watcher = watchers; watcher; watcher = watcher->next)
        if (watcher->check.site == call->site || (watcher->bricks == call->arguments[0].handle &&
                                                  watcher->score == call->arguments[1].handle))
            return;
    struct tally_watcher *watcher = NEW(struct tally_watcher);
    struct tally_rules rules = {
        (int)option_number(call->options, OPT_POINTS, 1),
        (int)option_number(call->options, OPT_BRICKS, call->arguments[0].width),
        .may_restart = true};
    *watcher = (struct tally_watcher){.check = {.site = call->site, .rules = rules},
                                      .bricks = call->arguments[0].handle,
                                      .score = call->arguments[1].handle,
                                      .next = watchers};
    watchers = watcher;
    site_watcher(call->site)->result.signals = call_signals(call);
    for (int i = 0; i < 2; i++) {
        vpiHandle signal = call->arguments[i].handle;
        if (vpi_get(vpiType, signal) == vpiPartSelect)
            signal = vpi_handle(vpiParent, signal);
        if (!call->arguments[i].is_constant)
            sim_watch(signal, vpiSuppressVal, on_change, watcher);
    }
    schedule_look(watcher);
}

void tally_watchers_close(void)
{
    for (struct tally_watcher *watcher = watchers; watcher; watcher = watcher->next)
        tally_check_close(&watcher->check);
}
