#include "run/outputs/cocotb.h"

#include <stdlib.h>
#include <string.h>

#include "io/files/file.h"
#include "io/reports/junit.h"
#include "run/files.h"
#include "run/log.h"

enum { MAX_RESULTS_BYTES = 64 << 20 };

static const char *results_path(void)
{
    const char *path = getenv("COCOTB_RESULTS_FILE");
    return path && *path ? path : "results.xml";
}

/* Version 2 sets the first name. Version 1 sets MODULE, with TOPLEVEL from its runner and
 * TOPLEVEL_LANG from its makefiles. */
void cocotb_start(struct run *run)
{
    struct error ignored;
    run->is_under_cocotb = getenv("COCOTB_TEST_MODULES") ||
                           (getenv("MODULE") && (getenv("TOPLEVEL") || getenv("TOPLEVEL_LANG")));
    if (run->is_under_cocotb)
        files_reserve(run, results_path(), READ_BY_COCOTB, &ignored);
}

bool cocotb_has_failed(const struct run *run)
{
    struct text results = {0};
    bool has_failed =
        run->is_under_cocotb &&
        (!file_read(results_path(), MAX_RESULTS_BYTES, &results, &(struct error){""}) ||
         strstr(text_string(&results), "<failure") || strstr(text_string(&results), "<error"));
    text_free(&results);
    return has_failed;
}

void cocotb_add_failures(struct run *run)
{
    struct text theirs = {0}, ours = {0}, both = {0};
    struct error error;
    if (!run->is_under_cocotb || !run->results.failures ||
        !file_read(results_path(), MAX_RESULTS_BYTES, &theirs, &error))
        return;
    junit_format(&ours, &run->results, run_wall_time() - run->began);
    const char *end = strstr(text_string(&theirs), "</testsuites>");
    if (end) {
        text_add(&both, "%.*s%s", (int)(end - theirs.data), theirs.data,
                 strstr(ours.data, "<testsuite "));
        if (file_write(results_path(), &both, &error))
            log_note(run, "added the failures to %s", results_path());
        else
            log_always(run, "gamevpi: %s", error.message);
    }
    text_free(&theirs);
    text_free(&ours);
    text_free(&both);
}
