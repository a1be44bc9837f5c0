#include "command/engines/verilate.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "command/engines/cache.h"
#include "command/engines/in_view.h"
#include "command/tool.h"
#include "command/tree/elaborate.h"
#include "io/files/file.h"
#include "io/files/path.h"
#include "io/programs/child.h"
#include "verilator/simulation.h"

enum { MAX_TREE_BYTES = 1 << 30 };

/* Returns the arguments that are the same for the tree and for the model. */
static struct words common_arguments(const struct compilation *compilation)
{
    const struct plan *plan = compilation->build->plan;
    struct words arguments = {0};
    WORDS_ADD(&arguments, "verilator", compilation->has_delays ? "--timing" : "--no-timing",
              "-Wno-fatal", "-Wno-lint", "-Wno-style", "-Wno-BLKANDNBLK", "-Wno-PROCASSWIRE",
              "--prefix", "Vtop", "--Mdir", ".", "--top-module",
              compilation->has_several_roots ? ROOTS_MODULE : name_for_verilator(plan->top->name));
    for (int i = 0; i < plan->parameters.count && !compilation->has_several_roots; i++)
        words_add(&arguments, string_format("-G%s", strchr(plan->parameters.items[i], '.') + 1));
    if (compilation->unrolls_far)
        WORDS_ADD(&arguments, "--unroll-count", "16384", "--unroll-stmts", "1000000");
    if (strstr(plan->design.text.data, "assert"))
        WORDS_ADD(&arguments, "--assert");
    return arguments;
}

/* Adds what identifies an installed program, so that the recipe changes if that is replaced. */
static void add_identity(struct text *recipe, const char *program)
{
    struct stat status = {0};
    const char *path = strchr(program, '/') ? program : child_find(program, getenv("PATH"));
    if (path && stat(path, &status) == 0)
        text_add(recipe, "%s %lld %lld %lld\n", path, (long long)status.st_ino,
                 (long long)status.st_size, (long long)status.st_ctime);
}

char *verilate_cache_path(const struct compilation *compilation, const char *text,
                          const char *extension)
{
    const struct build *build = compilation->build;
    if (build->plan->request->is_verbose || getenv("GAMEVPI_PLAIN_EVAL") ||
        getenv("VERILATOR_ROOT"))
        return NULL;
    struct text recipe = {0};
    struct words tools = {0}, arguments = common_arguments(compilation);
    words_add_line(&tools, getenv("CXX") ? getenv("CXX") : "");
    WORDS_ADD(&tools, "c++", "verilator", "verilator_bin");
    for (int i = 0; i < tools.count; i++) {
        text_add(&recipe, "%s\n", tools.items[i]);
        add_identity(&recipe, tools.items[i]);
    }
    add_identity(&recipe, path_join(build->plugin_folder, "gamevpi.vpi"));
    add_identity(&recipe, "/proc/self/exe");
    for (int i = 0; i < arguments.count; i++)
        text_add(&recipe, "%s\n", arguments.items[i]);
    text_add(&recipe, "%s", text);
    return cache_path(&recipe, extension, build->plan->project.work);
}

/* Asks for the XML, or for the JSON if this version has no XML. Dataflow optimisation is off, since
 * it would give references the places of their declarations. The output gets the warnings, a NUL
 * and the tree. */
static bool write_tree(struct compilation *compilation, const struct text *plain,
                       struct text *output)
{
    static const char *const formats[][4] = {{"--xml-only", "--xml-output", "tree"},
                                             {"--json-only", "--json-only-output", "tree"}};
    if (!compilation_write(compilation, "design.v", plain))
        return false;
    for (int i = 0; i < COUNT_OF(formats); i++) {
        struct words arguments = common_arguments(compilation);
        struct text said = {0}, tree = {0};
        words_add_copies(&arguments, formats[i]);
        WORDS_ADD(&arguments, "-fno-dfg", "-Wwarn-SELRANGE", "-Wwarn-IMPLICIT", "-Wwarn-WIDTH",
                  "-Wno-context", "design.v");
        compilation->build->said.length = 0;
        tool_set_activity("Verilator is elaborating the design");
        if (compilation_run(compilation, &arguments, compilation->folder, &said) &&
            file_read(path_join(compilation->folder, "tree"), MAX_TREE_BYTES, &tree,
                      &compilation->error)) {
            text_add_bytes(output, text_string(&said), strlen(text_string(&said)) + 1);
            text_add_bytes(output, tree.data, tree.length);
            return true;
        }
        if (!strstr(text_string(&said), "Invalid option: --xml"))
            break;
    }
    return false;
}

bool verilate_tree(struct compilation *compilation, const struct text *text)
{
    struct build *build = compilation->build;
    struct words paths = {0};
    WORDS_ADD(&paths, "design.v");
    struct text plain = elaborate_prepare(&build->tree, text->data, &paths), output = {0};
    char *cached = verilate_cache_path(compilation, plain.data, ".tree");
    if (!cached || !cache_read(cached, &output)) {
        if (!write_tree(compilation, &plain, &output))
            return false;
        if (cached)
            cache_write(cached, &output, &(struct error){""});
    }
    size_t skipped = strlen(output.data) + 1;
    struct error error;
    struct text tree = {output.data + skipped, output.length - skipped};
    if (!elaborate_read(&build->tree, &tree, output.data, &error))
        return FAIL(&compilation->error, "Verilator's tree of the design cannot be read: %s",
                    error.message);
    return true;
}

/* Verilator stops at a comment that names a warning of a later version. */
static void allow_lint_comments(struct words *arguments, const char *text)
{
    for (const char *at = text; (at = strstr(at, "lint_off "));) {
        at += strlen("lint_off") + strspn(at + strlen("lint_off"), " ");
        char *flag =
            string_format("-Wfuture-%.*s", (int)strspn(at, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"), at);
        if (isupper((unsigned char)*at) && !words_have(arguments, flag))
            WORDS_ADD(arguments, flag);
    }
}

/* An example of a huge block is a picture that is written as a `case`, with a line for each
 * pixel. */
static bool has_huge_block(const struct outline *outline)
{
    enum { HUGE_TOKENS = 10000 };
    for (int i = 0; i < outline->module_count; i++) {
        const struct module *module = outline->modules[i];
        for (int j = 0; module->is_needed && j < module->process_count; j++)
            if (module->processes[j].last - module->processes[j].first > HUGE_TOKENS)
                return true;
    }
    return false;
}

static bool verilate_once(struct compilation *compilation, const struct text *text)
{
    const struct plan *plan = compilation->build->plan;
    struct words arguments = common_arguments(compilation);
    struct text configuration = {0}, said = {0};
    in_view_configure(&configuration, compilation->build);
    WORDS_ADD(&arguments, "--cc", "-O3", "--x-initial", "unique", "--x-assign", "unique",
              "--output-split", "0", "public.vlt", "adapted.v");
    /* These three must follow -O3, which would undo them. Dataflow optimisation lifts logic out of
     * its branches, and then it cannot be skipped. */
    WORDS_ADD(&arguments, "-fno-dfg");
    /* Verilator turns a block with few inputs into a table, where no division is left to guard. */
    if (compilation->may_divide_by_zero)
        WORDS_ADD(&arguments, "-fno-table");
    /* Splitting a block takes memory that grows as the square of its branches. */
    if (has_huge_block(&plan->design.outline))
        WORDS_ADD(&arguments, "-fno-split");
    /* A guard's X is of no enum's type. The user's own conversions were checked for the tree. */
    WORDS_ADD(&arguments, "-Wno-ENUMVALUE");
    if (plan->is_testbench)
        WORDS_ADD(&arguments, "--timescale", "1s/1s");
    allow_lint_comments(&arguments, text->data);
    tool_set_activity("Verilator is turning the design into C++");
    bool is_done = compilation_write(compilation, "public.vlt", &configuration) &&
                   compilation_write(compilation, "adapted.v", text) &&
                   compilation_run(compilation, &arguments, compilation->folder, &said);
    if (is_done && plan->request->is_verbose)
        fputs(text_string(&said), stdout);
    return is_done;
}

/* Verilator 5.006 accepts a non-blocking write to an array in a loop only if it unrolls the loop,
 * so that error causes a retry with higher limits. */
bool verilate_model(struct compilation *compilation, const struct text *text)
{
    if (verilate_once(compilation, text))
        return true;
    if (!strstr(text_string(&compilation->build->said), "%Error-BLKLOOPINIT"))
        return false;
    compilation->unrolls_far = true;
    text_free(&compilation->build->said);
    return verilate_once(compilation, text);
}
