#include "command/briefing.h"

#include <string.h>

#include "command/project/boards.h"
#include "command/vendor/unsupported.h"
#include "io/files/path.h"
#include "io/programs/brief.h"

static void brief_rate(struct project *project, const struct module *design, const char *pin)
{
    struct stated_rate rate = project_rate_of(project, design, pin);
    if (rate.hz)
        brief_add(BRIEF_RATE, string_format("%s %.0f %s", pin, rate.hz, rate.path));
    else if (rate.path && module_has_clock_pin(design, pin))
        project_note(project,
                     "%s:%d: this clock constraint cannot be read; --hz=%s=RATE gives the rate",
                     rate.path, rate.line, pin);
    if (rate.rival_path)
        project_note(
            project,
            "%s and %s give %s different rates, and the first is taken; --hz=%s=RATE decides",
            rate.path, rate.rival_path, pin, pin);
}

/* Passes on the clock rates that project files state. Under a testbench only audio needs them, and
 * they are those of its Tiny Tapeout designs. */
static void brief_rates(struct plan *plan)
{
    const struct outline *outline = &plan->design.outline;
    bool has_sound = option_given(&plan->request->options, OPT_AUDIO);
    for (int i = 0; i < outline->module_count; i++) {
        const struct module *module = outline->modules[i];
        bool is_design = plan->is_testbench
                             ? has_sound && module->is_needed && module_is_tiny_tapeout(module)
                             : module == plan->top;
        for (const struct port *it = module->ports;
             is_design && it < module->ports + module->port_count; it++) {
            if (it->direction == DIRECTION_IN)
                brief_rate(&plan->project, module, it->name);
        }
    }
}

static void brief_pixel_clocks(const struct sync_clocks *clocks)
{
    for (const struct sync_clock *it = clocks->items; it < clocks->items + clocks->count; it++) {
        const struct wire *clock = &it->wire;
        const char *path =
            clock->name ? string_format("%s.%s", clock->scope->path, clock->name) : "";
        brief_add(BRIEF_PIXEL_CLOCK, string_format("%s %s", it->design->path, path));
    }
}

/* A reset is watched where it is made. To keep its other names in view would slow Verilator. */
static void brief_resets(const struct design_resets *resets)
{
    struct words lines = {0};
    struct name_set seen = {0};
    for (const struct design_reset *it = resets->items; it < resets->items + resets->count; it++) {
        const struct wire *wire = &it->source.wire;
        if (!wire->name)
            continue;
        int kind = RESET_MADE_INSIDE;
        if (it->source.maker == MADE_OUTSIDE)
            kind = it->reset.is_in_list ? RESET_IN_EVENT_LIST : RESET_TESTED;
        char *line = string_format("%c%d%s.%s", kind, !it->reset.is_active_low, wire->scope->path,
                                   wire->name);
        if (name_set_add_new(&seen, line))
            words_add(&lines, line);
    }
    brief_add_all(BRIEF_RESET, &lines);
}

/* Icarus does not tell a simulation how many dimensions a memory has. */
static void brief_readers_of_rows(const struct module *module)
{
    for (const struct token *at = module->header_end; at < module->whole.last; at++) {
        const struct token *name =
            token_is_any(at, "$readmemh $readmemb") ? token_next_item(at + 2) : NULL;
        const struct declaration *memory =
            name && token_is_any(name + 1, ", )") ? module_declaration(module, name->text) : NULL;
        if (memory && memory->is_memory && token_is(token_after(memory->at + 1), "["))
            brief_add(BRIEF_READS_ROWS, string_format("%s:%d", at->origin->path, at->line));
    }
}

static void note_changes(struct attempt *attempt)
{
    struct project *project = &attempt->plan.project;
    struct words changes = {0};
    adapt_list(&attempt->adaptation, IF_REJECTED, &changes);
    if (project->request->is_verbose) {
        adapt_list(&attempt->adaptation, ALWAYS, &changes);
        adapt_list(&attempt->adaptation, IF_ACCEPTED, &changes);
    } else if (changes.count > 1) {
        project_note(project, "%s; --verbose lists that and %d more change%s", changes.items[0],
                     changes.count - 1, plural(changes.count - 1));
        return;
    }
    for (int i = 0; i < changes.count; i++)
        project_note(project, "%s", changes.items[i]);
}

static void brief_notes(struct attempt *attempt)
{
    struct plan *plan = &attempt->plan;
    struct project *project = &plan->project;
    const struct tokens *tokens = &plan->design.tokens;
    for (int i = 0; i < tokens->origin_count && project->found_headers.latest; i++) {
        const char *path = path_relative(tokens->origins[i]->path);
        if (name_set_find(&project->found_headers, path))
            project_note(project, "found %s to include", path);
    }
    if (plan->stand_ins.length)
        project_note(project, "stand-ins for: %s", plan->stand_ins.data);
    if (attempt->outcome == IS_COMPILED && plan_guesses_zeros(plan))
        project_note(
            project,
            "the project is for an FPGA, so registers start at 0; --zero=no keeps their X");
    unsupported_note(plan);
    note_changes(attempt);
    words_add_split(&project->notes, plan->top ? text_string(&plan->design.warnings) : "", "\n");
    brief_add_all(BRIEF_NOTE, &project->notes);
}

/* The pin files that the project file lists are merged. If it lists none, only the first is used.
 */
static void brief_board(struct project *project, const struct module *top)
{
    struct pin_files files = project_pin_files(project, top);
    if (!files.count)
        return;
    struct name_set pins = {0};
    for (int i = files.listed_count ? files.listed_count : 1; i-- > 0;)
        for (const struct name_entry *pin = files.items[i]->constraints.package_pins.latest; pin;
             pin = pin->earlier)
            name_set_add(&pins, pin->name)->value = pin->value;
    const char *digits = board_describe_digits(&pins), *color = board_describe_color(&pins);
    if (digits)
        brief_add(BRIEF_DIGITS, digits);
    brief_add(BRIEF_COLOR, color);
    for (int i = 1; i < files.count && !files.listed_count; i++)
        if (strcmp(color, board_describe_color(&files.items[i]->constraints.package_pins)) != 0) {
            project_note(project, "%s and %s wire the colour differently, and the first is taken",
                         files.items[0]->path, files.items[i]->path);
            return;
        }
}

/* Pins are known by their names alone, so the testbench must have only one design for a board. */
static void brief_board_under_testbench(struct plan *plan)
{
    const struct module *placed = NULL;
    for (int i = 0; i < plan->top->instance_count; i++) {
        const struct module *design = plan_module(plan, plan->top->instances[i].type);
        if (!design || design == placed || !project_pin_files(&plan->project, design).count)
            continue;
        if (placed)
            return;
        placed = design;
    }
    if (placed)
        brief_board(&plan->project, placed);
}

static void brief_signals_on_pins(const struct scope *top)
{
    const struct module *module = top->module;
    for (const struct port *it = module->ports; it < module->ports + module->port_count; it++) {
        const struct declaration *pin = module_declaration(module, it->name);
        if (it->direction == DIRECTION_IN || !pin)
            continue;
        struct wire_source source = wire_trace(top, pin->at, NULL);
        const char *last_whole =
            source.wire.name ? string_format("%s.%s", source.wire.scope->path, source.wire.name)
                             : NULL;
        for (char **path = source.paths.items; last_whole && *path; path++) {
            brief_add(BRIEF_ON_PIN, *path);
            if (strcmp(*path, last_whole) == 0)
                break;
        }
    }
}

static void brief_design(struct plan *plan, const struct clock_paths *clocks)
{
    brief_add_all(BRIEF_CLOCK, &clocks->lines);
    brief_pixel_clocks(&clocks->of_sync);
    brief_resets(&plan->resets);
    brief_add_all(BRIEF_RESET_PIN, &plan->reset_pins);
    brief_add_all(BRIEF_DEAD_CLOCK, &plan->dead_clocks);
    brief_rates(plan);
    if (!plan->is_testbench)
        brief_board(&plan->project, plan->top);
    else if (!plan->calls_tasks || option_is_on(&plan->request->options, OPT_AUTO))
        brief_board_under_testbench(plan);
    if (!plan->is_testbench && option_given(&plan->request->options, OPT_REFERENCE))
        brief_signals_on_pins(plan->scopes.items[0]);
    for (int i = 0; i < plan->design.outline.module_count; i++)
        brief_readers_of_rows(plan->design.outline.modules[i]);
    if (!plan_has_timescale(plan))
        brief_add(BRIEF_NO_TIMESCALE, "");
    for (int i = 0; plan->is_testbench && i < plan->roots.count; i++) {
        const struct module *root = plan_module(plan, plan->roots.items[i]);
        struct words scripted =
            root ? testbench_list_scripted(&plan->design.outline, root) : (struct words){0};
        brief_add_all(BRIEF_SCRIPTED, &scripted);
    }
}

void briefing_write(struct attempt *attempt)
{
    struct plan *plan = &attempt->plan;
    const struct finder *finder = &plan->project.finder;
    brief_add_all(BRIEF_DECLARED, &finder->declared);
    brief_add_all(BRIEF_ROOT, &finder->roots);
    brief_add_all(BRIEF_HOME, &finder->homes);
    brief_add_all(BRIEF_SOURCE, &finder->sources);
    brief_add_all(BRIEF_LEFT_OUT, &finder->left_out);
    if (finder->has_own_files_first)
        brief_add(BRIEF_OWN_FILES_FIRST, "");
    if (attempt->outcome == IS_COMPILED)
        brief_design(plan, &attempt->build.clocks);
    brief_notes(attempt);
    if (!plan->is_testbench)
        brief_add(BRIEF_NO_TESTBENCH, "");
    if (plan->request->is_verbose)
        brief_add(BRIEF_VERBOSE, "");
    if (plan->request->start_folder)
        brief_add(BRIEF_START_FOLDER, plan->request->start_folder);
    if (plan->has_checks)
        brief_add(BRIEF_HAS_CHECKS, "");
}
