/* Chooses the module that +gamevpi.auto takes its picture from. */
#include "icarus/auto.h"

#include <stdlib.h>

#include "base/number.h"
#include "icarus/observer.h"
#include "icarus/task.h"
#include "run/golden.h"
#include "run/log.h"
#include "run/recorder.h"

static struct site site = {.place.task = "+gamevpi.auto"};

static bool has_ports(vpiHandle module)
{
    struct handles ports = {0};
    sim_list(&ports, vpiPort, module);
    free(ports.items);
    return ports.count > 0;
}

/* A top-level module with ports has no testbench around it. */
static bool is_driven(vpiHandle module)
{
    return !vpi_handle(vpiScope, module) && has_ports(module);
}

/* Keeps in `found` the modules of `level` that can be wired, and in `error` the first doubt. */
static void find_video(const struct handles *level, struct handles *found, struct error *error)
{
    for (int i = 0; i < level->count; i++) {
        struct casting casting = {0};
        struct error doubt = {""};
        if (vpi_get(vpiType, level->items[i]) == vpiModule &&
            casting_find(&casting, level->items[i], is_driven(level->items[i]), &doubt))
            handles_add(found, level->items[i]);
        if (!*error->message)
            *error = doubt;
        free(casting.inputs.items);
    }
}

/* Under a testbench, the outermost instances that have video ports; failing that, its own wires. */
static void search_testbenches(const struct handles *testbenches, struct handles *found,
                               struct error *error)
{
    struct handles level = {0};
    for (int i = 0; i < testbenches->count; i++)
        sim_list(&level, vpiInternalScope, testbenches->items[i]);
    for (int depth = 1; level.count > 0 && found->count == 0; depth++) {
        find_video(&level, found, error);
        if (depth == 1 && found->count == 0)
            find_video(testbenches, found, error);
        struct handles inner = {0};
        for (int i = 0; i < level.count; i++)
            sim_list(&inner, vpiInternalScope, level.items[i]);
        free(level.items);
        level = inner;
    }
    if (found->count == 0)
        find_video(testbenches, found, error);
    free(level.items);
}

static void explain_choice(const struct handles *roots, const struct handles *found,
                           struct error *error)
{
    struct text names = {0};
    const struct handles *listed = found->count ? found : roots;
    for (int i = 0; i < listed->count; i++)
        text_add_item(&names, vpi_get_str(vpiFullName, listed->items[i]));
    if (found->count)
        error_format(error,
                     "several modules have video signals: choose with +gamevpi.top= among: %s",
                     names.data);
    else if (!*error->message)
        error_format(
            error,
            "no video signals were found in %s\nname them with +gamevpi.hsync=, .vsync= and "
            ".rgb= (or .r=, .g= and .b=)",
            text_string(&names));
    text_free(&names);
}

static vpiHandle choose_module(struct error *error)
{
    struct handles roots = {0}, testbenches = {0}, designs = {0}, found = {0};
    const char *given = option_text(&run.plusargs, OPT_TOP);
    error->message[0] = '\0';
    if (given) {
        vpiHandle module = sim_find_path(NULL, given);
        if (module && vpi_get(vpiType, module) == vpiModule)
            handles_add(&roots, module);
        else
            error_format(error,
                         "+gamevpi.top=%s names no instance: give its whole path, as in tb.uut",
                         given);
    } else {
        sim_list_roots(&roots);
    }
    for (int i = 0; i < roots.count; i++)
        handles_add(has_ports(roots.items[i]) ? &designs : &testbenches, roots.items[i]);
    search_testbenches(&testbenches, &found, error);
    if (found.count == 0)
        find_video(&designs, &found, error);

    vpiHandle chosen = found.count == 1 ? found.items[0] : NULL;
    if (!chosen)
        explain_choice(&roots, &found, error);
    free(roots.items);
    free(testbenches.items);
    free(designs.items);
    free(found.items);
    return chosen;
}

/* What a user means by giving nothing but +gamevpi.auto. */
static void add_defaults(bool driven)
{
    struct options *plusargs = &run.plusargs;
    const char *golden = option_text(plusargs, OPT_GOLDEN);
    bool is_shown = option_is_on(plusargs, OPT_SHOW);
    struct text words = {0};
    if (!option_given(plusargs, OPT_RECORD) && !golden && !is_shown)
        text_add(&words, "record=%s ", RECORDER_DEFAULT_PATH);
    int64_t frames = golden ? golden_count_series(golden) : 0;
    if (frames == 0)
        frames =
            option_number(plusargs, OPT_SKIP, 0) + 1 +
            (option_number(plusargs, OPT_COUNT, 1) - 1) * option_number(plusargs, OPT_EVERY, 1);
    if (driven && !option_given(plusargs, OPT_FRAMES) && !is_shown)
        text_add(&words, "frames=%lld", (long long)min64(frames, INT32_MAX));
    struct error ignored;
    options_parse(plusargs, text_string(&words), "record frames", &ignored);
    text_free(&words);
}

static bool wire_up(vpiHandle module, struct error *error)
{
    struct casting casting;
    struct text wiring = {0};
    bool driven = is_driven(module);
    casting_find(&casting, module, driven, error);
    casting_describe(&casting, &wiring);
    bool wired = !driven || driver_start(&casting, &wiring, error);
    if (!driven && option_given(&run.plusargs, OPT_SET))
        wired =
            FAIL(error, "+gamevpi.set cannot be used under a testbench, which drives the inputs");
    if (wired) {
        log_note("%s %s:%s", driven ? "driving" : "listening to", vpi_get_str(vpiFullName, module),
                 text_string(&wiring));
        add_defaults(driven);
        if (casting.is_known_design)
            wired = observer_screen(module, NULL, &site, error) != NULL;
        else
            sampler_start(&site, &casting.wiring, &run.plusargs);
    }
    text_free(&wiring);
    free(casting.inputs.items);
    return wired;
}

void auto_start(void)
{
    if (calls_include_a_source()) {
        log_note("the testbench has a source of its own, so +gamevpi.auto only saves its frames");
        add_defaults(false);
        return;
    }
    struct error error;
    vpiHandle module = choose_module(&error);
    if (!module || !wire_up(module, &error)) {
        site_error(&site, "%s", error.message);
        run_abort();
    }
}
