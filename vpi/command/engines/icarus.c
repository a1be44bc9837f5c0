/* Compiles a plan with iverilog, and runs it under vvp and the plugin. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "command/engines/engine.h"
#include "command/engines/vvp_conditions.h"
#include "command/tool.h"
#include "io/files/file.h"
#include "io/files/path.h"
#include "io/programs/brief.h"

enum { MAX_COMPILED_BYTES = 1 << 30 };

static bool adapt(struct build *build, struct adaptation *adaptation, struct error *error)
{
    (void)error;
    const struct plan *plan = build->plan;
    const struct outline *outline = &plan->design.outline;
    copies_skip_writes(adaptation, &plan->design.tokens, "$gamevpi_is_copy");
    for (int i = 0; i < outline->module_count && !plan->is_testbench; i++) {
        if (outline->modules[i]->is_needed &&
            plan_kind_of(plan, outline->modules[i]) != SOURCE_STAND_IN) {
            chip_wake_logic(adaptation, outline->modules[i]);
            index_widths_keep(adaptation, outline->modules[i]);
        }
    }
    if (!plan->is_testbench)
        first_edges_await_values(adaptation, &plan->scopes);
    return true;
}

static int by_name(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

/* If the user named every file of a testbench, iverilog finds the roots. Otherwise they are passed
 * in iverilog's own order, by name, which decides whose initial blocks run first. */
static void add_roots(struct words *arguments, struct plan *plan)
{
    bool are_all_named =
        plan->is_testbench && !plan->request->tops.count && !plan->request->is_in_class;
    for (int i = 0; i < plan->project.source_count; i++)
        are_all_named &= plan->project.sources[i].kind == SOURCE_NAMED;
    qsort(plan->roots.items, (size_t)plan->roots.count, sizeof *plan->roots.items, by_name);
    for (int i = 0; i < plan->roots.count && !are_all_named; i++) {
        const char *root = plan->roots.items[i];
        WORDS_ADD(arguments, "-s", *root == '\\' ? root + 1 : root);
    }
}

static bool compile(struct build *build, struct text *text)
{
    struct plan *plan = build->plan;
    struct words arguments = {0};
    struct error error;
    char *path = path_join(plan->project.work, "adapted.v");
    build->program = string_format("%s/%s.vvp", plan->project.work, path_name(plan->top->name));
    WORDS_ADD(&arguments, "iverilog", "-g2012", "-o", build->program);
    add_roots(&arguments, plan);
    for (int i = 0; i < plan->parameters.count; i++)
        words_add(&arguments, string_format("-P%s", plan->parameters.items[i]));
    WORDS_ADD(&arguments, path);
    if (!file_write(path, text, &error)) {
        text_add(&build->said, "%s\n", error.message);
        return false;
    }
    tool_set_activity("Icarus is compiling the design");
    return tool_run(plan->request, &arguments, NULL, &build->said) == 0;
}

/* vvp goes on without a module that it cannot load, and then exits with 0. */
static bool plugin_loads(const struct build *build, struct error *error)
{
    static const struct request silent;
    const char *work = build->plan->project.work;
    struct words compile_nothing = {0}, run_nothing = {0};
    struct text nothing = {0}, said = {0};
    text_add(&nothing, "module nothing; endmodule\n");
    WORDS_ADD(&compile_nothing, "iverilog", "-o", "nothing.vvp", "nothing.v");
    WORDS_ADD(&run_nothing, "vvp", "-M", build->plugin_folder, "-mgamevpi", "nothing.vvp");
    if (!file_write(path_join(work, "nothing.v"), &nothing, error))
        return false;
    const char *brief = brief_switch(NULL); /* The brief is only for the real run. */
    bool loads = tool_run(&silent, &compile_nothing, work, &said) == 0 &&
                 tool_run(&silent, &run_nothing, work, &said) == 0 &&
                 strstr(text_string(&said), "gamevpi: 0 passed");
    brief_switch(brief);
    return loads ||
           FAIL(error,
                "vvp cannot load %s/gamevpi.vpi; if Icarus has changed, build gamevpi again\n%s",
                build->plugin_folder, text_string(&said));
}

/* An open input of a stand-in is tied to an unsized number, and Icarus warns of that:
 *
 *     Port 2 (clken) of lpm_mult expects 1 bits, got 32.
 */
static bool is_about_open_input(const struct plan *plan, const char *line)
{
    const char *of = strstr(line, ") of ");
    if (!of || !string_ends_with(line, " bits, got 32."))
        return false;
    const char *name = of + strlen(") of ");
    const struct module *module = plan_module(plan, memory_copy_start(name, strcspn(name, " ")));
    return module && plan_kind_of(plan, module) == SOURCE_STAND_IN;
}

static void print_warnings(const struct build *build)
{
    struct words lines = {0};
    words_add_split(&lines, text_string(&build->said), "\n");
    for (int i = 0; i < lines.count; i++) {
        if (is_about_open_input(build->plan, lines.items[i]))
            i++; /* The warning has a second line. */
        else
            puts(lines.items[i]);
    }
}

static bool ask_about_x(const struct build *build, struct error *error)
{
    struct text compiled = {0};
    if (!file_read(build->program, MAX_COMPILED_BYTES, &compiled, error))
        return false;
    struct text edited = vvp_ask_about_x(compiled.data);
    return file_write(build->program, &edited, error);
}

static int run(struct build *build, struct error *error)
{
    const struct plan *plan = build->plan;
    if (plan->request->is_verbose || plan->is_testbench || build->shows_warnings)
        print_warnings(build);
    if (!plugin_loads(build, error) || (plan->has_checks && !ask_about_x(build, error)))
        return -1;
    if (!plan->is_testbench && !build->is_only_engine && tool_exists("verilator"))
        brief_add(BRIEF_FASTER_ENGINE, "--engine=verilator");
    struct words arguments = {0};
    WORDS_ADD(&arguments, "vvp", "-n", "-M", build->plugin_folder, "-mgamevpi", build->program);
    words_add_all(&arguments, &build->plusargs);
    return tool_run(plan->request, &arguments, NULL, NULL);
}

const struct engine icarus_engine = {
    .macros = {"__ICARUS__=1"}, .adapt = adapt, .compile = compile, .run = run};
