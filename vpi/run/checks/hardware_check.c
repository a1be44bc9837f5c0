#include "run/checks/hardware_check.h"

#include <stdlib.h>

#include "io/programs/brief.h"
#include "run/checks/check.h"
#include "run/log.h"

static void report_as_failures(struct run *run, const struct words *warnings)
{
    struct call_site *site = site_of_plusarg(run, "+gamevpi.check_hardware");
    struct words errors = brief_read(BRIEF_HARDWARE_ERROR);
    for (int i = 0; i < errors.count; i++)
        site_error(site, "%s", errors.items[i]);
    for (int i = 0; i < warnings->count; i++) {
        /* Each warning gets a site of its own, since one site prints only so many failures. */
        struct call_site *own = site_of_plusarg(run, site->place.task);
        check_fail(own, site_check(own, warnings->items[i]),
                   &(struct failure){.text = warnings->items[i]});
    }
    if (run->has_flags && !errors.count && !warnings->count)
        check_pass(site, site_check(site, "there is no warning"));
    words_free(&errors);
}

/* Under --watch a warning is not printed again, so a count shows that it has not been fixed. */
static void report_as_notes(struct run *run, const struct words *warnings)
{
    int repeated = 0;
    for (int i = 0; i < warnings->count; i++) {
        char *note = string_format("warning: %s", warnings->items[i]);
        if (log_is_repeated(run, note))
            repeated++;
        log_note(run, "%s", note);
        free(note);
    }
    if (repeated && !option_is_on(&run->plusargs, OPT_QUIET))
        log_always(run, "gamevpi: %d earlier warning%s", repeated,
                   repeated == 1 ? " still holds" : "s still hold");
}

void hardware_check_report_warnings(struct run *run)
{
    struct words warnings = brief_read(BRIEF_WARNING), more = brief_read(BRIEF_MORE_WARNINGS);
    if (option_is_on(&run->plusargs, OPT_CHECK_HARDWARE))
        report_as_failures(run, &warnings);
    else
        report_as_notes(run, &warnings);
    if (more.count)
        log_note(run, "--verbose lists these warnings and %s more", more.items[0]);
    words_free(&warnings);
    words_free(&more);
}
