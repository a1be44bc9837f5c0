#include "auto/compare/netlist.h"

#include "auto/compare/netlist_frames.h"
#include "run/log.h"

struct netlist {
    struct sink sink;
    struct call_site *site;
    const char *folder;  /* of its takes */
    const char *failure; /* of its run, or NULL */
    bool has_ended, has_noted_no_picture;
    int64_t compared;
};

static void fail_for_netlist_run(struct netlist *netlist, const char *what)
{
    site_error(netlist->site, "%s%s%s", what, netlist->failure ? "\n" : "",
               netlist->failure ? netlist->failure : "");
    netlist->has_ended = true;
}

static void compare_frame(struct sink *sink, struct screen *screen)
{
    struct netlist *netlist = (struct netlist *)sink;
    struct run *run = screen->run;
    if (run_is_copy(run) || netlist->has_ended)
        return;
    long long number = screen->frames - 1;
    struct take own = take_now(screen, true), take;
    if (!own.picture && own.values.length && !netlist->has_noted_no_picture)
        log_note(run,
                 "there is no picture, so the netlist is compared by its outputs at each frame");
    netlist->has_noted_no_picture |= !own.picture;
    if (!take_read(netlist->folder, number, &take)) {
        fail_for_netlist_run(
            netlist, run_keep(run, string_format("the netlist gives no frame %lld", number)));
    } else if (!frame_choice_leaves_out(run->plan.choice, number) || screen->checks_all_frames) {
        if (own.picture || own.values.length)
            netlist->compared++;
        netlist_check_frame(netlist->site, screen, &own, &take);
    }
    take_free(&take);
    take_free(&own);
}

static bool has_passed_own_check(const struct run *run)
{
    for (int i = 0; i < run->results.count; i++)
        if (run->results.list[i]->place.file && run->results.list[i]->passes)
            return true;
    return false;
}

/* The netlist's run has made the testbench's own checks too, so they count as a comparison. */
static void conclude(void *context)
{
    struct netlist *netlist = context;
    struct run *run = netlist->site->run;
    bool has_passed = !run->results.failures;
    if (run_is_copy(run) || netlist->has_ended || run_was_cut_short(run))
        return;
    if (has_passed && netlist->failure)
        fail_for_netlist_run(netlist, "the run passes with the source, and fails with the netlist");
    else if (netlist->compared && !site_checker(netlist->site)->result.failures)
        log_note(run, "the netlist gives the same %lld frame%s", (long long)netlist->compared,
                 plural(netlist->compared));
    else if (has_passed && has_passed_own_check(run))
        log_note(run, "the checks pass with the netlist too");
    else if (has_passed)
        site_error(netlist->site, "there was no frame or check to compare the netlist by");
}

void netlist_start(struct run *run)
{
    struct call_site *site = NULL;
    if (option_given(&run->plusargs, OPT_NETLIST))
        site = site_of_plusarg(run, "+gamevpi.netlist");
    else if (option_is_on(&run->plusargs, OPT_CHECK_HARDWARE))
        site = site_of_plusarg(run, "+gamevpi.check_hardware");
    if (!site || run->purpose == FOR_TAKES)
        return;
    const char *folder = run_read_brief(run, BRIEF_NETLIST),
               *error = run_read_brief(run, BRIEF_NETLIST_ERROR);
    if (!run->has_flags)
        site_error(site, "it needs the sources, so give it to the gamevpi command");
    if (error)
        site_error(site, "%s", error);
    if (!folder)
        return;
    run->netlist = RUN_NEW(run, struct netlist);
    *run->netlist = (struct netlist){.sink = {.frame = compare_frame},
                                     .site = site,
                                     .folder = folder,
                                     .failure = run_read_brief(run, BRIEF_NETLIST_FAILURE)};
    run_on(run, EVENT_CLOSED, conclude, run->netlist);
}

void netlist_follow(struct run *run, struct screen *screen)
{
    if (!run->netlist || !screen)
        return;
    run->awaits_frames |= !screen->source->has_sync;
    screen_add_sink(screen, &run->netlist->sink);
}
