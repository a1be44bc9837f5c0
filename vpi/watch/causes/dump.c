#include "watch/causes/dump.h"

#include <stdlib.h>

#include "run/files.h"
#include "run/log.h"
#include "watch/causes/vcd.h"

enum { LINES_AROUND = 2, CLOCKS_AROUND = 2000 };

struct dump {
    struct run *run;
    struct vcd *vcd;
    struct deferred open, close;
};

static void fail(struct run *run, const struct error *error)
{
    site_error(site_of_plusarg(run, "+gamevpi.dump"), "%s", error->message);
    run_abort(run);
}

static void open_dump(void *context)
{
    struct dump *dump = context;
    struct error error;
    struct handles roots = {0};
    dump->vcd = vcd_open(dump->run, dump->run->dump, &error);
    if (!dump->vcd) {
        fail(dump->run, &error);
        return;
    }
    host_list(&roots, NULL, THE_INSTANCES);
    for (int i = 0; i < roots.count; i++)
        vcd_add(dump->vcd, roots.items[i], 0);
    free(roots.items);
}

static void close_dump(void *context)
{
    vcd_switch(((struct dump *)context)->vcd, false);
}

static bool is_dump(const char *contents)
{
    return string_starts_with(contents, "$date");
}

void dump_start(struct run *run, const struct lookahead *lookahead)
{
    struct dump *dump = RUN_NEW(run, struct dump);
    *dump = (struct dump){run, .open = {open_dump, dump}, .close = {close_dump, dump}};
    run->dump = run_keep(run, files_output_path(run, run->dump));
    const char *path = run->dump;
    struct error error;
    if (!files_may_write(run, path, 0, &error) ||
        !files_may_replace(path, is_dump, "a dump that gamevpi wrote", &error) ||
        !files_write(run, path, &(struct text){0}, &error)) {
        fail(run, &error);
        return;
    }
    uint64_t middle = lookahead->has_failure ? lookahead->failure_time : lookahead->pixel.time;
    uint64_t around = lookahead->line_ticks ? LINES_AROUND * lookahead->line_ticks
                                            : CLOCKS_AROUND * lookahead->clock_ticks;
    uint64_t from = middle > around ? middle - around : 0;
    host_defer(AFTER_DELAY, from, &dump->open);
    host_defer(AFTER_DELAY, middle + around + 1, &dump->close);
    struct text times = {0};
    results_add_time(&times, &run->results, from);
    text_add(&times, " to ");
    results_add_time(&times, &run->results, middle + around);
    const char *pixel =
        option_given(&run->plusargs, OPT_EXPLAIN) ? "that pixel" : "the first pixel";
    log_note(run, "%s holds the lines around %s, from %s", path,
             lookahead->has_failure ? "the first failure" : pixel, times.data);
    text_free(&times);
}
