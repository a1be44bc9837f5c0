/* Recognises the known designs among a testbench's instances, and gives each one observer. */
#include <stdlib.h>

#include "run/log.h"
#include "watch/hierarchy.h"
#include "watch/observer.h"

/* Adds the signal to the list if the instance lacks it, or has it wider than the model. */
static void check_part(handle_t instance, enum relation relation, struct design_signal part,
                       struct text *missing)
{
    handle_t found = part.name ? find_in(instance, relation, part.name) : NULL;
    struct object object = found ? host_describe(found) : (struct object){0};
    bool is_usable = relation == THE_SIGNALS || (object.is_writable && object.is_watchable);
    if (!part.name || (found && is_usable && object.width <= part.most_bits))
        return;
    text_add_item(missing, part.name);
    if (found && !is_usable)
        text_add(missing, " as a memory of reg or logic");
    else if (found)
        text_add(missing, " of at most %d bit%s (it has %d)", part.most_bits,
                 plural(part.most_bits), object.width);
}

static void list_missing(handle_t instance, const struct design_kind *kind, struct text *missing)
{
    for (int i = 0; i < DESIGN_MAX_SIGNALS; i++)
        check_part(instance, THE_SIGNALS, kind->signals[i], missing);
    for (int i = 0; i < DESIGN_MAX_MEMORIES; i++)
        check_part(instance, THE_MEMORIES, kind->memories[i], missing);
}

const struct design_kind *observer_recognise(handle_t instance)
{
    for (int i = 0; i < design_kind_count; i++) {
        struct text missing = {0};
        list_missing(instance, design_kinds[i], &missing);
        bool is_whole = missing.length == 0;
        text_free(&missing);
        if (is_whole)
            return design_kinds[i];
    }
    return NULL;
}

static void explain_unrecognised(handle_t instance, const struct design_kind *wanted,
                                 struct error *error)
{
    struct text text = {0};
    text_add(&text, "%s is not %s", host_name(instance, NAME_WITH_PATH),
             wanted ? "the design that this task is for" : "a known design");
    for (int i = 0; i < design_kind_count; i++) {
        struct text missing = {0};
        list_missing(instance, design_kinds[i], &missing);
        if (!wanted || design_kinds[i] == wanted)
            text_add(&text, "\nto be a %s it lacks: %s", design_kinds[i]->name, missing.data);
        text_free(&missing);
    }
    if (!wanted)
        text_add(&text, "\nfor any other design, use a $capture_ task or $draw_screen");
    error_format(error, "%s", text.data);
    text_free(&text);
}

struct design_source *observer_find(struct call_site *site, handle_t instance,
                                    const struct design_kind *kind, struct error *error)
{
    struct run *run = site->run;
    const struct design_kind *found = observer_recognise(instance);
    if (!found || (kind && kind != found)) {
        explain_unrecognised(instance, kind, error);
        return NULL;
    }
    for (int i = 0; i < run->screen_count; i++) {
        struct design_source *source = design_source_of(run->screens[i]);
        if (source && observer_instance(source->design) == instance)
            return source;
    }
    bool name_is_taken = screen_find(run, host_name(instance, NAME_ALONE), error) != NULL;
    char *name =
        memory_copy_string(host_name(instance, name_is_taken ? NAME_WITH_PATH : NAME_ALONE));
    struct design_source *source = observer_new(site, name, instance, found);
    free(name);
    if (source)
        description_read_parameters(source);
    else
        error_format(error, "the design cannot have a screen");
    return source;
}

bool observer_fits(struct call_site *site, const struct design_source *source)
{
    struct error error;
    if (source->design->kind->fits(source->design, &error))
        return true;
    site_error(site, "%s", error.message);
    run_abort(site->run);
    return false;
}

void observer_check(struct call_site *site, struct design_source *source,
                    const struct options *options)
{
    struct design *design = source->design;
    struct error error;
    if (!description_read_pokes(source, options, &error))
        site_error(site, "%s", error.message);
    else if (observer_fits(site, source) &&
             rules_turn_off(site, options, design->kind->rules, ~0U, &design->rules_off))
        design_source_check(source, site);
}

static bool check_instance(struct call_site *site, handle_t instance, struct error *error)
{
    struct run *run = site->run;
    struct design_source *source = observer_find(site, instance, NULL, error);
    if (!source || !description_read_options(source, &run->plusargs, error))
        return false;
    log_note(run, "checking %s against the rules of the %s", host_name(instance, NAME_WITH_PATH),
             source->design->kind->name);
    observer_check(site_new(run, site->place), source, &run->plusargs);
    return true;
}

void observers_check_all(struct run *run)
{
    struct call_site *site = site_of_plusarg(run, "+gamevpi.check_rules");
    struct handles scopes = scopes_within(NULL);
    struct error error = {"no instance is a Breakout or an NES background, whose rules are known"};
    bool is_checking = false;
    for (int i = 1; i < scopes.count; i++) {
        if (host_describe(scopes.items[i]).kind != OBJECT_INSTANCE ||
            !observer_recognise(scopes.items[i]))
            continue;
        is_checking = check_instance(site, scopes.items[i], &error);
        if (!is_checking)
            break;
    }
    free(scopes.items);
    if (!is_checking) {
        site_error(site, "%s", error.message);
        run_abort(run);
    }
}
