#include "command/netlist/synthesis.h"

#include <string.h>

#include "command/netlist/parameters.h"
#include "command/netlist/yosys_error.h"
#include "command/netlist/yosys_text.h"
#include "command/project/top.h"
#include "command/tool.h"
#include "io/files/file.h"
#include "io/files/path.h"

/* yosys takes a name in another module for a new wire, and only warns of that. */
#define HIERARCHICAL_NAME "Identifier .*[.].*' is implicitly declared"
#define ALL_DESIGNS "gamevpi_designs"

enum { MAX_NETLIST_BYTES = 256 << 20 };

/* An FPGA starts at 0 what the source leaves unset, so -keepdc stops yosys from choosing another
 * value. For the same reason memories are collected, and not optimised. */
static const char script[] =
    "hierarchy -top " ALL_DESIGNS "; delete " ALL_DESIGNS "; proc; chformal -remove; "
    "setattr -set keep 1 w:* w:$* %d; opt -keepdc; memory_collect; opt_clean";

/* The attempt that has the design's tree. It is a global, since an engine's functions are given
 * only their own build. */
static const struct attempt *with_tree;

static bool is_design(const struct plan *plan, const struct scope *scope)
{
    const struct module *module = scope->module;
    if (module_is_testbench(module) || plan_kind_of(plan, module) == SOURCE_STAND_IN)
        return false;
    if (!scope->parent)
        return !plan->is_testbench;
    return module_is_testbench(scope->parent->module) && !module_calls(module, "$");
}

struct words synthesis_list_designs(const struct plan *plan)
{
    struct words names = {0};
    for (int i = 0; i < plan->scopes.count; i++)
        if (is_design(plan, plan->scopes.items[i]) &&
            !words_have(&names, plan->scopes.items[i]->module->name))
            WORDS_ADD(&names, plan->scopes.items[i]->module->name);
    return names;
}

static bool is_within_design(const struct plan *plan, const struct module *module)
{
    for (int i = 0; i < plan->scopes.count; i++)
        if (plan->scopes.items[i]->module == module)
            for (const struct scope *it = plan->scopes.items[i]; it; it = it->parent)
                if (is_design(plan, it))
                    return true;
    return module->is_package && module->is_needed;
}

static bool adapt(struct build *build, struct adaptation *adaptation, struct error *error)
{
    const struct plan *plan = build->plan;
    const struct outline *outline = &plan->design.outline;
    adapt_propose(adaptation, ALWAYS, "%s", "");
    for (int i = 0; i < outline->module_count; i++) {
        const struct module *module = outline->modules[i];
        if (plan_kind_of(plan, module) == SOURCE_STAND_IN || !is_within_design(plan, module))
            adapt_remove(adaptation, module->whole.first, module->whole.last);
    }
    for (int i = 0; i < plan->scopes.count; i++)
        if (is_design(plan, plan->scopes.items[i]))
            parameters_fix(adaptation, plan, plan->scopes.items[i], with_tree);
    return synthesis_list_designs(plan).count ||
           FAIL(error, "the testbench instantiates no design");
}

static bool compile(struct build *build, struct text *text)
{
    struct plan *plan = build->plan;
    const char *work = plan->project.work;
    struct words arguments = {0}, designs = synthesis_list_designs(plan);
    struct text input = yosys_text_make(plan, text, &with_tree->build.tree), log = {0},
                commands = {0};
    struct error error;
    text_add(&input, "\nmodule " ALL_DESIGNS ";\n");
    for (int i = 0; i < designs.count; i++)
        text_add(&input, "  %s  design%d ();\n", designs.items[i], i);
    text_add(&input, "endmodule\n");
    build->program = path_join(work, "synthesised.v");
    struct text parts = yosys_text_declare_parts(plan, &with_tree->build.tree);
    text_add(&commands, "read_verilog -sv -lib \"%s/parts.v\"; ", work);
    text_add(&commands,
             "read_verilog -sv -defer -noblackbox \"%s/" YOSYS_INPUT
             "\"; %s; write_verilog -noattr -extmem \"%s\"",
             work, script, build->program);
    /* Its standard output loses the last lines before an error, and this log does not. */
    char *log_path = path_join(work, "yosys.log");
    WORDS_ADD(&arguments, "yosys", "-q", "-L", log_path, "-e", HIERARCHICAL_NAME, "-p",
              commands.data);
    if (!file_write(path_join(work, YOSYS_INPUT), &input, &error) ||
        !file_write(path_join(work, "parts.v"), &parts, &error)) {
        text_add(&build->said, "%s\n", error.message);
        return false;
    }
    tool_set_activity("yosys is synthesising the design");
    if (tool_run(plan->request, &arguments, NULL, &log) == 0)
        return true;
    struct text whole_log = {0};
    file_read(log_path, MAX_NETLIST_BYTES, &whole_log, &error);
    text_add(&whole_log, "%s", text_string(&log));
    text_add(&build->said, "%s\n", yosys_error_explain(whole_log.data, text));
    return false;
}

/* yosys names each parameterised copy of a module "\$paramod...\NAME...". This makes it NAME__1. */
static void rename_variants(struct adaptation *adaptation, const struct tokens *tokens)
{
    struct name_set variants = {0};
    int count = 0;
    for (const struct token *at = tokens_first(tokens); at->kind != TOKEN_END; at++) {
        if (!string_starts_with(at->text, "\\$paramod") || !strchr(at->text + 1, '\\'))
            continue;
        struct name_entry *variant = name_set_add(&variants, at->text);
        const char *name = strchr(at->text + 1, '\\') + 1;
        if (!variant->value)
            variant->value = string_format("%.*s__%d", (int)strcspn(name, "\\ "), name, ++count);
        adapt_replace(adaptation, (struct span){at, at}, variant->value);
    }
}

/* Makes the netlist fit in place of the source: its modules get plain names and their parameters.
 * An empty module gets a wire, or it would be taken for a black box whose body must be found. */
static struct text fit_in(const struct text *netlist, const struct words *designs)
{
    struct adaptation adaptation = {netlist->data};
    struct words paths = {0};
    struct tokens tokens;
    struct outline outline;
    WORDS_ADD(&paths, "netlist");
    tokens_read(&tokens, netlist->data, &paths);
    outline_read(&outline, &tokens);
    adapt_propose(&adaptation, ALWAYS, "%s", "");
    rename_variants(&adaptation, &tokens);
    for (int i = 0; i < outline.module_count; i++) {
        const struct module *module = outline.modules[i];
        if (words_have(designs, module->name))
            adapt_insert_after(&adaptation, module->header_end,
                               parameters_declare(module->name, with_tree));
        if (!module->has_body)
            adapt_insert_after(&adaptation, module->header_end, "wire gamevpi_body = 0;");
    }
    return adapt_apply(&adaptation);
}

char *synthesis_run(const struct attempt *source, const struct attempt *elaborated,
                    const char *work, struct error *error)
{
    static const struct engine yosys = {{"SYNTHESIS=1", "YOSYS=1"}, adapt, compile};
    if (!tool_exists("yosys") || !elaborated) {
        error_format(error, "%s, so no netlist is compared",
                     elaborated ? "yosys is not installed"
                                : "Verilator is not installed, or cannot read the design");
        return NULL;
    }
    struct request request = *source->plan.request;
    request.is_for_synthesis = true;
    with_tree = elaborated;
    struct attempt *attempt = attempt_with(&yosys, &request, source->build.plugin_folder, work);
    if (attempt->outcome != IS_COMPILED) {
        const char *why = attempt->outcome == IS_REFUSED ? attempt->error.message
                                                         : text_string(&attempt->build.said);
        error_format(error, "yosys cannot synthesise the design, so no netlist is compared\n%.*s",
                     (int)strcspn(why, "\n"), why);
        return NULL;
    }
    struct text netlist = {0};
    struct words designs = synthesis_list_designs(&attempt->plan);
    char *path = path_join(work, "netlist.v");
    if (!file_read(attempt->build.program, MAX_NETLIST_BYTES, &netlist, error))
        return NULL;
    struct text fitted = fit_in(&netlist, &designs);
    return file_write(path, &fitted, error) ? path : NULL;
}
