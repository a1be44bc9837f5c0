/* The complete phase: finds the macros, packages and modules that the sources lack. */
#include <string.h>

#include "command/plan.h"
#include "command/project/catalogue.h"
#include "command/vendor/stand_in.h"
#include "io/files/path.h"

struct completion {
    struct plan *plan;
    struct name_set tried; /* pairs of a file and the source that it was put before */
    struct text found;
    bool has_changed;
    struct error *error;
};

/* The advice is printed only if compilation fails while that name is still missing. */
static void advise(struct plan *plan, const char *name, char *advice)
{
    name_set_add(&plan->missing, name)->value = advice;
}

static void advise_on_tie(struct plan *plan, const char *name, struct choice choice)
{
    struct text advice = {0};
    const char *path = choice.module->origin->path, *other = choice.rival->origin->path;
    text_add(&advice, "%s is in both %s and %s: to use the first, add -I ", name, path, other);
    text_add_shell_word(&advice,
                        path_is_within(other, path_folder(path)) ? path : path_folder(path));
    advise(plan, name, advice.data);
}

static void add_found(struct completion *completion, const char *name, struct choice choice,
                      int position)
{
    struct project *project = &completion->plan->project;
    const char *path = choice.module->origin->path;
    if (project_position(project, path) < 0)
        text_add_item(&completion->found, string_format("%s in %s", name, path));
    if (choice.rival)
        project_note(project, "%s is taken from %s, not from %s", name, path,
                     choice.rival->origin->path);
    project_insert(project, path, SOURCE_FOUND, position);
    completion->has_changed = true;
}

/* Puts the file that has a macro or a package before the source that uses it. Named files keep
 * their order. */
static void put_before(struct completion *completion, struct wanted wanted, int user)
{
    struct plan *plan = completion->plan;
    struct project *project = &plan->project;
    wanted.from = project->sources[user].path;
    if (completion->has_changed)
        return;
    struct choice choice = catalogue_choose(project, wanted);
    if (!choice.module || (!wanted.is_macro && !choice.module->is_package))
        return;
    const char *path = choice.module->origin->path;
    int position = project_position(project, path);
    if (position >= 0 && position <= user)
        return;
    if (choice.is_tied)
        advise_on_tie(plan, wanted.name, choice);
    else if (position >= 0 && project->sources[position].kind == SOURCE_NAMED)
        advise(plan, wanted.name,
               string_format("%s is in %s: name that before %s", wanted.name, path, wanted.from));
    else if (name_set_add_new(&completion->tried, string_format("%s\n%s", path, wanted.from)))
        add_found(completion, wanted.name, choice, user);
}

/* The preprocessor warns "FILE:LINE: warning: macro NAME undefined". */
static void supply_macros(struct completion *completion)
{
    static const char warning[] = ": warning: macro ";
    const struct design_text *design = &completion->plan->design;
    struct words lines = {0};
    words_add_split(&lines, text_string(&design->warnings), "\n");
    for (int i = 0; i < lines.count; i++) {
        char *line = lines.items[i], *name = strstr(line, warning);
        if (!name)
            continue;
        name += strlen(warning);
        name[strcspn(name, " ")] = '\0';
        struct origin **origin = design->tokens.origins,
                      **end = origin + design->tokens.origin_count;
        while (origin < end &&
               !(string_starts_with(line, (*origin)->path) && line[strlen((*origin)->path)] == ':'))
            origin++;
        if (origin < end)
            put_before(completion, (struct wanted){name, .is_macro = true}, (*origin)->source);
    }
}

static bool only_defines_macros(struct project *project, const char *path)
{
    return path_is_verilog(path) && project_scan(project, path)->outline.module_count == 0;
}

/* A vendor's tool compiles every file of a folder, so a macro that only an `ifdef tests is looked
 * for too. A design that includes any file is taken to choose its own macros. */
static void supply_tested_macros(struct completion *completion)
{
    struct project *project = &completion->plan->project;
    const struct tokens *design = &completion->plan->design.tokens;
    for (int i = 0; i < design->origin_count; i++)
        if (project_position(project, design->origins[i]->path) < 0 &&
            strcmp(design->origins[i]->path, NETTYPE_RESET_NAME) != 0)
            return;
    for (int i = 0; i < project->source_count && !completion->has_changed; i++) {
        const struct tokens *raw = &project_scan(project, project->sources[i].path)->tokens;
        for (int j = 0; j < raw->directive_count && project->sources[i].kind == SOURCE_FOUND; j++) {
            struct wanted wanted = {raw->directives[j].text, project->sources[i].path,
                                    .is_macro = true};
            const struct module *definition = raw->directives[j].kind == TOKEN_TESTED
                                                  ? catalogue_choose(project, wanted).module
                                                  : NULL;
            if (definition && only_defines_macros(project, definition->origin->path))
                put_before(completion, wanted, i);
        }
    }
}

static void supply_packages(struct completion *completion)
{
    const struct outline *outline = &completion->plan->design.outline;
    struct name_set seen = {0};
    for (int i = 0; i < outline->package_use_count; i++) {
        const struct package_use *use = &outline->package_uses[i];
        const struct module *package = plan_module(completion->plan, use->name);
        if (name_set_add_new(&seen, use->name) &&
            (!package || package->origin->source > use->source))
            put_before(completion, (struct wanted){use->name}, use->source);
    }
}

/* A module from a file that the user named is replaced only if it instantiates a missing module, as
 * the wrapper of a vendor's part does. */
static bool may_replace(const struct plan *plan, const struct module *module)
{
    bool wraps_missing = false;
    for (int i = 0; i < module->instance_count; i++)
        wraps_missing |= !plan_module(plan, module->instances[i].type);
    return plan_kind_of(plan, module) != SOURCE_NAMED || wraps_missing;
}

/* Stand-ins stay last, so that their macros reach no other file. */
static int end_of_sources(const struct project *project)
{
    int end = project->source_count;
    while (end > 0 && project->sources[end - 1].kind == SOURCE_STAND_IN)
        end--;
    return end;
}

static bool supply_module(struct completion *completion, const struct module *parent,
                          const struct instance *instance, enum supply_round round)
{
    struct plan *plan = completion->plan;
    const struct module *present = plan_module(plan, instance->type);
    bool is_overridden = stand_in_overrides(plan, (struct use){parent, instance, present});
    if (present && (plan_kind_of(plan, present) == SOURCE_STAND_IN ||
                    !(is_overridden || may_replace(plan, present))))
        return true;
    struct wanted wanted = {instance->type, parent->origin->path, instance, .is_not_listed = true};
    bool is_settled = present && (present->has_body ||
                                  catalogue_library_of(&plan->project, present) != NO_LIBRARY);
    struct choice choice = {0};
    if (!is_settled && plan_kind_of(plan, parent) != SOURCE_STAND_IN)
        choice = catalogue_choose(&plan->project, wanted);
    bool is_better = choice.module && (!present || choice.module->has_body);
    char *advice = NULL;
    switch (stand_in_supply(plan,
                            (struct use){parent, instance, is_better ? choice.module : present},
                            round, &advice)) {
    case STAND_IN_MADE:
        completion->has_changed = true;
        return true;
    case STAND_IN_WAITS:
        return true;
    case STAND_IN_REFUSED:
        advise(plan, instance->type, advice);
        return !present || FAIL(completion->error, "%s", advice);
    case STAND_IN_NONE:
        break;
    }
    if (is_better && choice.is_tied)
        advise_on_tie(plan, instance->type, choice);
    else if (is_better)
        add_found(completion, instance->type, choice, end_of_sources(&plan->project));
    else if (!present)
        advise(plan, instance->type, stand_in_advice(plan, (struct use){parent, instance}));
    return true;
}

/* Walks the hierarchy from the roots, and skips the inside of a module that is being replaced. */
static bool supply_modules(struct completion *completion, enum supply_round round)
{
    struct plan *plan = completion->plan;
    struct name_set seen = {0};
    struct words names = {0};
    words_add_all(&names, &plan->roots);
    for (int i = 0; i < names.count; i++) {
        const struct module *parent = plan_module(plan, names.items[i]);
        for (int j = 0; parent && j < parent->instance_count; j++) {
            const struct instance *instance = &parent->instances[j];
            if (!name_set_add_new(&seen, instance->type))
                continue;
            int count = plan->project.source_count;
            if (!supply_module(completion, parent, instance, round))
                return false;
            const struct module *module = plan_module(plan, instance->type);
            if (module && count == plan->project.source_count &&
                (plan_kind_of(plan, module) == SOURCE_STAND_IN ||
                 !stand_in_overrides(plan, (struct use){parent, instance, module})))
                WORDS_ADD(&names, instance->type);
        }
    }
    return true;
}

static bool complete_once(struct completion *completion)
{
    const struct project *project = &completion->plan->project;
    completion->has_changed = false;
    supply_macros(completion);
    if (project->has_folder && !(project->own_file && project->own_file->sources.count))
        supply_tested_macros(completion);
    supply_packages(completion);
    for (enum supply_round round = 0; round < ROUND_COUNT && !completion->has_changed; round++)
        if (!supply_modules(completion, round))
            return false;
    return true;
}

bool plan_complete(struct plan *plan, struct error *error)
{
    struct completion completion = {plan, .error = error};
    bool is_ok;
    do
        is_ok = complete_once(&completion) && (!completion.has_changed || plan_read(plan, error));
    while (is_ok && completion.has_changed);
    if (completion.found.length)
        project_note(&plan->project, "found %s", completion.found.data);
    return is_ok;
}

static bool instantiates(const struct module *module, const char *type)
{
    for (int i = 0; i < module->instance_count; i++)
        if (strcmp(module->instances[i].type, type) == 0)
            return true;
    return false;
}

/* The first module that is needed, and has an instance of this one; or NULL. */
static const struct module *user_of(const struct plan *plan, const char *type)
{
    for (int i = 0; i < plan->design.outline.module_count; i++)
        if (plan->design.outline.modules[i]->is_needed &&
            instantiates(plan->design.outline.modules[i], type))
            return plan->design.outline.modules[i];
    return NULL;
}

char *plan_find_macro_avoiding(struct plan *plan, const char *missing)
{
    enum { MOST_TRIED = 16 };
    struct project *project = &plan->project;
    const struct module *user = plan->top ? user_of(plan, missing) : NULL;
    struct words macros = {0};
    const struct tokens *raw =
        user ? &project_scan(project, user->origin->path)->tokens : &(struct tokens){0};
    for (int i = 0; i < raw->directive_count && macros.count < MOST_TRIED; i++) {
        const char *macro = raw->directives[i].text;
        if (raw->directives[i].kind == TOKEN_TESTED && !words_have(&macros, macro) &&
            !words_include("VERILATOR __ICARUS__ FORMAL", macro))
            WORDS_ADD(&macros, macro);
    }
    char *found = NULL; /* the first that works, unless a later one has SIM in its name */
    for (int i = 0; i < macros.count && !(found && strstr(found, "SIM")); i++) {
        WORDS_ADD(&project->defines, macros.items[i]);
        if (plan_read(plan, &(struct error){""}) && !user_of(plan, missing) &&
            (!found || strstr(macros.items[i], "SIM")))
            found = macros.items[i];
        project->defines.items[--project->defines.count] = NULL;
    }
    if (macros.count)
        plan_read(plan, &(struct error){""});
    return found;
}
