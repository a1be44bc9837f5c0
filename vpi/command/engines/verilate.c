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

/* What both kinds of run have. */
static struct words common_arguments(const struct workshop *shop)
{
    const struct plan *plan = shop->build->plan;
    struct words arguments = {0};
    WORDS_ADD(&arguments, "verilator", shop->has_delays ? "--timing" : "--no-timing", "-Wno-fatal",
              "-Wno-lint", "-Wno-style", "-Wno-BLKANDNBLK", "-Wno-PROCASSWIRE", "--prefix", "Vtop",
              "--Mdir", ".", "--top-module",
              shop->has_several_roots ? ROOTS_MODULE : name_for_verilator(plan->top->name));
    for (int i = 0; i < plan->parameters.count && !shop->has_several_roots; i++)
        words_add(&arguments, string_format("-G%s", strchr(plan->parameters.items[i], '.') + 1));
    if (shop->unrolls_far)
        WORDS_ADD(&arguments, "--unroll-count", "16384", "--unroll-stmts", "1000000");
    if (strstr(plan->design.text.data, "assert"))
        WORDS_ADD(&arguments, "--assert");
    return arguments;
}

static void add_identity(struct text *recipe, const char *program)
{
    struct stat status = {0};
    const char *path = strchr(program, '/') ? program : child_find(program, getenv("PATH"));
    if (path && stat(path, &status) == 0)
        text_add(recipe, "%s %lld %lld %lld\n", path, (long long)status.st_ino,
                 (long long)status.st_size, (long long)status.st_ctime);
}

char *verilate_cache_path(const struct workshop *shop, const char *text, const char *extension)
{
    const struct build *build = shop->build;
    if (build->plan->request->is_verbose || getenv("GAMEVPI_PLAIN_EVAL") ||
        getenv("VERILATOR_ROOT"))
        return NULL;
    struct text recipe = {0};
    struct words tools = {0}, arguments = common_arguments(shop);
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

/* Asks for the XML, and for the JSON if this version has none. Dataflow optimisation would give
 * references the places of their declarations. The output gets the warnings, a NUL and the tree. */
static bool write_tree(struct workshop *shop, const struct text *plain, struct text *output)
{
    static const char *const formats[][4] = {{"--xml-only", "--xml-output", "tree"},
                                             {"--json-only", "--json-only-output", "tree"}};
    if (!workshop_write(shop, "design.v", plain))
        return false;
    for (int i = 0; i < COUNT_OF(formats); i++) {
        struct words arguments = common_arguments(shop);
        struct text said = {0}, tree = {0};
        words_add_copies(&arguments, formats[i]);
        WORDS_ADD(&arguments, "-fno-dfg", "-Wwarn-SELRANGE", "-Wwarn-IMPLICIT", "-Wwarn-WIDTH",
                  "-Wno-context", "design.v");
        shop->build->said.length = 0;
        tool_set_activity("Verilator is elaborating the design");
        if (workshop_run(shop, &arguments, shop->folder, &said) &&
            file_read(path_join(shop->folder, "tree"), MAX_TREE_BYTES, &tree, &shop->error)) {
            text_add_bytes(output, text_string(&said), strlen(text_string(&said)) + 1);
            text_add_bytes(output, tree.data, tree.length);
            return true;
        }
        if (!strstr(text_string(&said), "Invalid option: --xml"))
            break;
    }
    return false;
}

bool verilate_tree(struct workshop *shop, const struct text *text)
{
    struct build *build = shop->build;
    struct words paths = {0};
    WORDS_ADD(&paths, "design.v");
    struct text plain = elaborate_prepare(&build->tree, text->data, &paths), output = {0};
    char *cached = verilate_cache_path(shop, plain.data, ".tree");
    if (!cached || !cache_read(cached, &output)) {
        if (!write_tree(shop, &plain, &output))
            return false;
        if (cached)
            cache_write(cached, &output, &(struct error){""});
    }
    size_t skipped = strlen(output.data) + 1;
    struct error error;
    return elaborate_read(&build->tree,
                          &(struct text){output.data + skipped, output.length - skipped},
                          output.data, &error) ||
           FAIL(&shop->error, "Verilator's tree of the design cannot be read: %s", error.message);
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

/* Such as a picture that is written as a `case`, with a line for each pixel. */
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

static bool verilate_once(struct workshop *shop, const struct text *text)
{
    const struct plan *plan = shop->build->plan;
    struct words arguments = common_arguments(shop);
    struct text configuration = {0}, said = {0};
    in_view_configure(&configuration, shop->build);
    WORDS_ADD(&arguments, "--cc", "-O3", "--x-initial", "unique", "--x-assign", "unique",
              "--output-split", "0", "public.vlt", "adapted.v");
    /* These three must follow -O3, which would undo them. Dataflow optimisation lifts logic out of
     * its branches, and then it cannot be skipped. */
    WORDS_ADD(&arguments, "-fno-dfg");
    /* Verilator turns a block with few inputs into a table, where no division is left to guard. */
    if (shop->may_divide_by_zero)
        WORDS_ADD(&arguments, "-fno-table");
    /* To split a block takes memory that grows as the square of its branches. */
    if (has_huge_block(&plan->design.outline))
        WORDS_ADD(&arguments, "-fno-split");
    /* A guard's X is of no enum's type. The user's own conversions were checked for the tree. */
    WORDS_ADD(&arguments, "-Wno-ENUMVALUE");
    if (plan->is_testbench)
        WORDS_ADD(&arguments, "--timescale", "1s/1s");
    allow_lint_comments(&arguments, text->data);
    tool_set_activity("Verilator is turning the design into C++");
    bool is_done = workshop_write(shop, "public.vlt", &configuration) &&
                   workshop_write(shop, "adapted.v", text) &&
                   workshop_run(shop, &arguments, shop->folder, &said);
    if (is_done && plan->request->is_verbose)
        fputs(text_string(&said), stdout);
    return is_done;
}

/* Verilator 5.006 accepts a non-blocking write to an array in a loop only if it unrolls the loop,
 * so that error causes a retry with higher limits. */
bool verilate_model(struct workshop *shop, const struct text *text)
{
    if (verilate_once(shop, text))
        return true;
    if (!(shop->unrolls_far =
              strstr(text_string(&shop->build->said), "%Error-BLKLOOPINIT") != NULL))
        return false;
    text_free(&shop->build->said);
    return verilate_once(shop, text);
}
