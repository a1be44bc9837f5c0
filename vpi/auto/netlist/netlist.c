#include "auto/netlist/netlist.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "auto/netlist/differences.h"
#include "devices/digits.h"
#include "io/files/file.h"
#include "io/files/path.h"
#include "io/programs/brief.h"
#include "run/log.h"

enum { MAX_FAILURE_BYTES = 1 << 20 };

struct netlist {
    struct sink sink;
    struct call_site *site;
    char *failure_path;
    gzFile frames;
    bool has_ended, has_told_of_pins;
    int64_t compared;
};

/* One that is all X or Z would match anything, and so does not count as compared. */
static void add_outputs(struct text *values)
{
    struct handles roots = {0}, outputs = {0};
    host_list(&roots, NULL, THE_INSTANCES);
    for (int i = 0; i < roots.count; i++)
        host_list(&outputs, roots.items[i], THE_OUTPUTS);
    for (int i = 0; i < outputs.count; i++) {
        if (!strpbrk(host_read_digits(outputs.items[i]), "01"))
            continue;
        text_add(values, "%s is 0b", host_name(outputs.items[i], NAME_ALONE));
        text_add(values, "%s\n", host_read_digits(outputs.items[i]));
    }
    free(roots.items);
    free(outputs.items);
}

/* A design with no picture has only its outputs to be compared by. */
static const struct frame *look_at(struct screen *screen, struct text *values)
{
    struct run *run = screen->run;
    const struct frame *picture = screen->source->is_board ? NULL : screen_picture(screen, NULL);
    if (run->board && run->board->digits) {
        struct readout readout = digits_read(run->board->digits);
        text_add(values, "the reading of the digits is \"");
        readout_add_text(values, &readout);
        text_add(values, "\"\n");
    }
    if (!picture && run->has_no_testbench)
        add_outputs(values);
    return screen_as_saved(screen, picture);
}

static void store_frame(struct sink *sink, struct screen *screen)
{
    struct netlist *netlist = (struct netlist *)sink;
    struct text values = {0};
    const struct frame *picture = look_at(screen, &values);
    if (!take_write(netlist->frames, picture, &values))
        site_error(netlist->site, "its frames cannot be stored");
    text_free(&values);
}

/* An error ends a run, and so says more than the failures before it. */
static void store_failure(void *context)
{
    const struct netlist *netlist = context;
    const struct told_failure *told = &netlist->site->run->told;
    FILE *file = told->is_error || !file_exists(netlist->failure_path)
                     ? fopen(netlist->failure_path, "w")
                     : NULL;
    if (file) {
        fputs(told->message +
                  (string_starts_with(told->message, "gamevpi: ") ? strlen("gamevpi: ") : 0),
              file);
        fclose(file);
    }
}

static void fail_for_netlist_run(struct netlist *netlist, const char *what)
{
    struct text why = {0};
    file_read(netlist->failure_path, MAX_FAILURE_BYTES, &why, &(struct error){""});
    site_error(netlist->site, "%s%s%s", what, why.length ? "\n" : "", text_string(&why));
    text_free(&why);
    netlist->has_ended = true;
}

static void compare_frame(struct sink *sink, struct screen *screen)
{
    struct netlist *netlist = (struct netlist *)sink;
    struct run *run = screen->run;
    struct take take = {0};
    struct text values = {0};
    if (run_is_copy(run) || netlist->has_ended)
        return;
    const struct frame *picture = look_at(screen, &values);
    if (!picture && values.length && !netlist->has_told_of_pins)
        log_note(run,
                 "there is no picture, so the netlist is compared by its outputs at each frame");
    netlist->has_told_of_pins |= !picture;
    if (!take_read(netlist->frames, &take)) {
        text_free(&values);
        text_add(&values, "the netlist gives no frame %lld", (long long)screen->frames - 1);
        fail_for_netlist_run(netlist, values.data);
    } else if (!frame_choice_leaves_out(run->plan.choice, screen->frames - 1) ||
               screen->judges_all) {
        netlist->compared += picture || values.length;
        differences_judge(netlist->site, screen, &(struct take){(struct frame *)picture, values},
                          &take);
    }
    take_free(&take);
    text_free(&values);
}

static bool has_passed_own_check(const struct run *run)
{
    for (int i = 0; i < run->results.count; i++)
        if (run->results.list[i]->place.file && run->results.list[i]->passes)
            return true;
    return false;
}

/* A testbench's own checks have judged the netlist too. */
static void conclude(void *context)
{
    struct netlist *netlist = context;
    struct run *run = netlist->site->run;
    bool has_passed = !run->results.failures;
    if (run_is_copy(run) || netlist->has_ended || run_was_cut_short(run))
        return;
    if (has_passed && file_exists(netlist->failure_path))
        fail_for_netlist_run(netlist, "the run passes with the source, and fails with the netlist");
    else if (netlist->compared && !site_checker(netlist->site)->result.failures)
        log_note(run, "the netlist gives the same %lld frame%s", (long long)netlist->compared,
                 plural(netlist->compared));
    else if (has_passed && has_passed_own_check(run))
        log_note(run, "the checks pass with the netlist too");
    else if (has_passed)
        site_error(netlist->site, "there was no frame or check to compare the netlist by");
}

static void close_frames(void *frames)
{
    gzclose(frames);
}

void netlist_start(struct run *run)
{
    bool is_given = option_given(&run->plusargs, OPT_NETLIST), stores = run->purpose == FOR_NETLIST;
    struct call_site *site = is_given ? site_of_plusarg(run, "+gamevpi.netlist")
                             : option_is_on(&run->plusargs, OPT_CHECK_HARDWARE)
                                 ? site_of_plusarg(run, "+gamevpi.check_hardware")
                                 : NULL;
    if (!site)
        return;
    struct words folder = brief_read(BRIEF_NETLIST), errors = brief_read(BRIEF_NETLIST_ERROR);
    if (!run->has_flags)
        site_error(site, "it needs the sources, so give it to the gamevpi command");
    if (errors.count)
        site_error(site, "%s", errors.items[0]);
    if (folder.count) {
        char *frames = run_keep(run, path_join(folder.items[0], NETLIST_FRAMES));
        struct netlist *netlist = run->netlist = RUN_NEW(run, struct netlist);
        *netlist = (struct netlist){{.frame = stores ? store_frame : compare_frame},
                                    site,
                                    run_keep(run, path_join(folder.items[0], NETLIST_FAILURE)),
                                    gzopen(frames, stores ? "wb1e" : "rbe")};
        run_on(run, EVENT_FREE, close_frames, netlist->frames);
        run_on(run, stores ? EVENT_FAILURE : EVENT_CLOSED, stores ? store_failure : conclude,
               netlist);
    }
    words_free(&folder);
    words_free(&errors);
}

void netlist_follow(struct run *run, struct screen *screen)
{
    if (!run->netlist || !screen)
        return;
    run->awaits_frames |= !screen->source->has_sync;
    screen_add_sink(screen, &run->netlist->sink);
}
