/* Turns a plan into C++ with Verilator, has that built, and simulates it here. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "command/engines/cache.h"
#include "command/engines/in_view.h"
#include "command/engines/workshop.h"
#include "io/files/path.h"
#include "io/programs/child.h"
#include "verilator/simulation.h"

/* An X shows only in a twin. A design that starts at zero has one only if the run judges, so
 * otherwise no X is written out. */
static bool adapt(struct build *build, struct adaptation *adaptation, struct error *error)
{
    struct plan *plan = build->plan;
    copies_skip_writes(adaptation, &plan->design.tokens, "$c1(\"gamevpi_is_copy()\")");
    if (!calls_adapt(&build->calls, plan, adaptation, error))
        return false;
    for_verilator_propose(adaptation, &plan->design.tokens, &plan->design.outline,
                          plan->is_testbench);
    for (int i = 0, has_timescale = plan_has_timescale(plan);
         has_timescale && i < plan->design.outline.module_count; i++)
        for_verilator_scale_delays(adaptation, plan->design.outline.modules[i], plan->is_testbench);
    struct words unwatched = in_view_list_unwatched(plan);
    unwatched_cut_off(adaptation, plan->top, &unwatched);
    if (plan->judges || !plan_starts_at_zero(plan))
        unknowns_spell_out(adaptation, &plan->design.outline);
    return true;
}

/* Verilator takes one top, so several roots are wrapped in one module. A root that has ports and
 * calls no system task has no visible effect, and is left out. */
static bool gather_roots(struct text *text, const struct plan *plan)
{
    struct text roots = {0};
    int count = 0;
    for (int i = 0; i < plan->roots.count; i++) {
        const struct module *root = plan_module(plan, plan->roots.items[i]);
        struct text settings = {0};
        if (!root || (root != plan->top && root->port_count && !root->tasks.latest))
            continue;
        for (int j = 0; j < plan->parameters.count; j++) {
            const char *name = strchr(plan->parameters.items[j], '.'), *value = strchr(name, '=');
            if (string_starts_with(plan->parameters.items[j], string_format("%s.", root->name)))
                text_add_item(&settings,
                              string_format("%.*s(%s)", (int)(value - name), name, value + 1));
        }
        text_add(&roots, "%s #(%s) %s ();\n", name_for_verilator(root->name),
                 text_string(&settings), root->name);
        count++;
    }
    if (count > 1)
        text_add(text, "\nmodule " ROOTS_MODULE ";\n%sendmodule\n", roots.data);
    return count > 1;
}

static void hide_spaces_in_paths(struct text *text, const struct tokens *tokens)
{
    struct name_set seen = {0};
    for (int i = 0; i < tokens->origin_count; i++) {
        const char *path = tokens->origins[i]->path;
        struct text hidden = {0};
        text_add(&hidden, "%s", path);
        text_replace(&hidden, " ", OPEN_BOX);
        for (int level = 0;
             level <= 2 && strchr(path, ' ') && name_set_add(&seen, path)->number++ <= 2; level++)
            text_replace(text, string_format("\"%s\" %d\n", path, level),
                         string_format("\"%s\" %d\n", hidden.data, level));
    }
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
        free(flag);
    }
}

static bool verilate_once(struct workshop *shop, const struct text *text)
{
    const struct plan *plan = shop->build->plan;
    struct words arguments = {0};
    struct text configuration = {0}, said = {0};
    in_view_configure(&configuration, shop->build);
    WORDS_ADD(&arguments, "verilator", "--cc", "-O3", shop->has_delays ? "--timing" : "--no-timing",
              "--x-initial", "unique", "--x-assign", "unique", "-Wno-fatal", "-Wno-lint",
              "-Wno-style", "-Wno-BLKANDNBLK", "-Wno-PROCASSWIRE", "--output-split", "0",
              "--prefix", "Vtop", "--Mdir", ".", "--top-module",
              shop->has_several_roots ? ROOTS_MODULE : name_for_verilator(plan->top->name),
              "public.vlt", "adapted.v");
    if (plan->is_testbench)
        WORDS_ADD(&arguments, "--timescale", "1s/1s");
    if (shop->unrolls_far)
        WORDS_ADD(&arguments, "--unroll-count", "16384", "--unroll-stmts", "1000000");
    if (strstr(text->data, "assert"))
        WORDS_ADD(&arguments, "--assert");
    for (int i = 0; i < plan->parameters.count && !shop->has_several_roots; i++)
        words_add(&arguments, string_format("-G%s", strchr(plan->parameters.items[i], '.') + 1));
    allow_lint_comments(&arguments, text->data);
    bool is_done = workshop_write(shop, "public.vlt", &configuration) &&
                   workshop_write(shop, "adapted.v", text) &&
                   workshop_run(shop, &arguments, shop->folder, &said);
    if (is_done && plan->request->is_verbose)
        fputs(text_string(&said), stdout);
    return is_done;
}

/* Verilator 5.006 accepts a non-blocking write to an array in a loop only if it unrolls the loop,
 * so that error causes a retry with higher limits. */
static bool verilate(struct workshop *shop, const struct text *text)
{
    if (verilate_once(shop, text))
        return true;
    if (!(shop->unrolls_far =
              strstr(text_string(&shop->build->said), "%Error-BLKLOOPINIT") != NULL))
        return false;
    text_free(&shop->build->said);
    return verilate_once(shop, text);
}

/* An element of an array of instances has the array's name. NULL if there is no such instance. */
static const struct instance *instance_named(const struct module *module, const char *name)
{
    size_t length = strcspn(name, "[");
    for (const struct instance *it = module->instances;
         it < module->instances + module->instance_count; it++)
        if (strncmp(it->name, name, length) == 0 && !it->name[length])
            return it;
    return NULL;
}

static struct declared look_up(void *context, const char *scope, const char *name)
{
    const struct plan *plan = context;
    struct words path = {0};
    words_add_split(&path, scope, ".");
    const struct module *module = plan_module(plan, path.items[0]);
    for (int i = 1; module && i < path.count; i++)
        if (instance_named(module, path.items[i]))
            module = plan_module(plan, instance_named(module, path.items[i])->type);
    words_free(&path);
    if (!module)
        return (struct declared){THE_SIGNALS, true, .file = ""};
    const struct port *port = module_port(module, name);
    return (struct declared){!port                             ? THE_SIGNALS
                             : port->direction == DIRECTION_IN ? THE_INPUTS
                                                               : THE_OUTPUTS,
                             !module_has_net(module, name),
                             module_has_signed(module, name),
                             !instance_named(module, name),
                             module->origin->path,
                             module->line,
                             module_counts_up(module, name)};
}

static void add_identity(struct text *recipe, const char *program)
{
    struct stat status = {0};
    char *path =
        strchr(program, '/') ? memory_copy_string(program) : child_find(program, getenv("PATH"));
    if (path && stat(path, &status) == 0)
        text_add(recipe, "%s %lld %lld %lld\n", path, (long long)status.st_ino,
                 (long long)status.st_size, (long long)status.st_ctime);
    free(path);
}

/* Returns a cache path that is keyed by the tools and the Verilog, so that a hit skips Verilator
 * too. */
static char *cache_path_for_sources(const struct workshop *shop, const struct text *text)
{
    const struct build *build = shop->build;
    struct text recipe = {0};
    struct words compiler = {0};
    words_add_line(&compiler, getenv("CXX") ? getenv("CXX") : "");
    WORDS_ADD(&compiler, "c++", "verilator", "verilator_bin");
    for (int i = 0; i < compiler.count; i++) {
        text_add(&recipe, "%s\n", compiler.items[i]);
        add_identity(&recipe, compiler.items[i]);
    }
    add_identity(&recipe, path_join(build->plugin_folder, "gamevpi.vpi"));
    add_identity(&recipe, "/proc/self/exe");
    for (int i = 0; i < build->plan->parameters.count; i++)
        text_add(&recipe, "%s\n", build->plan->parameters.items[i]);
    in_view_configure(&recipe, build);
    text_add(&recipe, "%s\n%s", build->plan->top->name, text->data);
    char *path = cache_path(&recipe, ".so", build->plan->project.work);
    text_free(&recipe);
    return path;
}

static bool compile(struct build *build, struct text *text)
{
    struct workshop shop = {build, path_join(build->plan->project.work, "model")};
    shop.has_several_roots = gather_roots(text, build->plan);
    shop.has_delays = build->plan->is_testbench || strstr(text->data, TIMING_ON) != NULL;
    hide_spaces_in_paths(text, &build->plan->design.tokens);
    bool may_skip = !build->plan->request->is_verbose && !getenv("GAMEVPI_PLAIN_EVAL") &&
                    !getenv("VERILATOR_ROOT");
    char *cached = may_skip ? cache_path_for_sources(&shop, text) : NULL;
    if (cached && cache_has(cached))
        return (build->program = cached) != NULL;
    build->program = verilate(&shop, text) ? workshop_build(&shop) : NULL;
    if (cached && build->program)
        cache_put(cached, build->program, &(struct error){""});
    if (*shop.error.message)
        text_add(&build->said, "%s\n", shop.error.message);
    text_replace(&build->said, OPEN_BOX, " ");
    text_free(&shop.recipe);
    return build->program != NULL;
}

static bool has_lasting_effects(const struct plan *plan)
{
    for (const struct token *at = tokens_first(&plan->design.tokens); at->kind != TOKEN_END; at++)
        if (token_is_any(at, "final $fopen $writememh $writememb"))
            return true;
    return false;
}

static int run(struct build *build, struct error *error)
{
    (void)error;
    struct plan *plan = build->plan;
    return simulation_run(&(struct simulation_setting){build->program, build->calls.items,
                                                       plan_has_timescale(plan), plan->is_testbench,
                                                       has_lasting_effects(plan), look_up, plan},
                          &(struct launch){plan->top->name, build->plugin_folder, 0,
                                           build->plusargs.items, build->plusargs.count});
}

const struct engine verilator_engine = {
    {"VERILATOR=1", "verilator=1", "verilator3=1", "SYSTEMVERILOG=1"}, adapt, compile, run};
