#include "command/engines/compilation.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "command/embedded.h"
#include "command/engines/cache.h"
#include "command/engines/model_headers.h"
#include "command/engines/model_unknowns.h"
#include "command/engines/stepping/stepping.h"
#include "command/tool.h"
#include "io/files/file.h"
#include "io/files/path.h"
#include "verilator/simulation.h"

enum { MAX_GENERATED_BYTES = 1 << 30 };

/* Clang on Linux leaves some of Verilator's atomic operations to a library. */
#ifdef __linux__
#define LINKER_FLAGS "-Wl,--as-needed,--no-undefined", "-latomic", NULL
#else
#define LINKER_FLAGS NULL
#endif

bool compilation_write(struct compilation *compilation, const char *name, const struct text *text)
{
    text_add(&compilation->recipe, "%s", text_string(text));
    return file_write(path_join(compilation->folder, name), text, &compilation->error);
}

bool compilation_run(struct compilation *compilation, struct words *arguments, const char *folder,
                     struct text *said)
{
    int status = tool_run(compilation->build->plan->request, arguments, folder, said);
    if (status == TOOL_MISSING && !tool_exists(arguments->items[0])) {
        error_format(&compilation->error, "%s is not on PATH, and this engine needs it",
                     arguments->items[0]);
    } else if (status != 0) {
        const char *first_error = strstr(text_string(said), "%Error");
        text_add(&compilation->build->said, "%s", first_error ? first_error : text_string(said));
    }
    return status == 0;
}

/* Returns VERILATOR_ROOT, or NULL. Reading the generated makefile is faster than asking
 * Verilator. */
static char *find_root(struct compilation *compilation)
{
    static const char setting[] = "VERILATOR_ROOT = ";
    struct text makefile = {0};
    if (!file_read(path_join(compilation->folder, "Vtop.mk"), MAX_GENERATED_BYTES, &makefile,
                   &compilation->error))
        return NULL;
    const char *root = strstr(text_string(&makefile), setting);
    if (!root) {
        error_format(&compilation->error, "Verilator's makefile does not name its folder");
        return NULL;
    }
    root += strlen(setting);
    return memory_copy_start(root, strcspn(root, "\n"));
}

/* The recipe starts with the compiler's answer to --version. */
static bool is_clang(const struct compilation *compilation)
{
    return strstr(compilation->recipe.data, "clang") != NULL;
}

static bool find_tools(struct compilation *compilation)
{
    compilation->compiler = (struct words){0};
    words_add_line(&compilation->compiler, getenv("CXX") ? getenv("CXX") : "");
    if (!compilation->compiler.count)
        WORDS_ADD(&compilation->compiler, "c++");
    compilation->recipe.length = 0;
    struct words question = {0};
    words_add_all(&question, &compilation->compiler);
    WORDS_ADD(&question, "--version");
    char *root = compilation_run(compilation, &question, NULL, &compilation->recipe)
                     ? find_root(compilation)
                     : NULL;
    if (!root)
        return false;
    /* The vectoriser reads neighbouring bytes as a word just after one was written, which stalls
     * the processor and costs a quarter of the speed. */
    WORDS_ADD(&compilation->compiler, compilation->has_delays ? "-std=gnu++20" : "-std=gnu++17",
              compilation->has_delays ? "-DHAS_DELAYS=1" : "-DHAS_DELAYS=0", "-O2",
              "-fno-tree-vectorize", "-fPIC", "-fvisibility=hidden", "-fno-plt", "-w", "-pthread",
              "-I.");
    /* Without these, GCC loads every group's variables as a step begins, and stores them at its
     * end. */
    if (!is_clang(compilation))
        WORDS_ADD(&compilation->compiler, "-fno-tree-loop-im", "-fno-move-loop-invariants");
    words_add(&compilation->compiler, string_format("-I%s/include", root));
    words_add(&compilation->compiler, string_format("-I%s/include/vltstd", root));
    for (int i = 0; i < compilation->compiler.count; i++)
        text_add(&compilation->recipe, "%s\n", compilation->compiler.items[i]);
    char *version = string_format("%s/include/verilated_config.h", root);
    struct text header = {0};
    bool is_read = file_read(version, MAX_GENERATED_BYTES, &header, &compilation->error);
    text_add(&compilation->recipe, "%s", text_string(&header));
    return is_read;
}

static bool write_embedded(struct compilation *compilation, const char *name)
{
    const char *text = embedded_text(name);
    return compilation_write(compilation, name, &(struct text){(char *)text, strlen(text)});
}

/* The compiler's errors are about generated code, which means nothing to the user. */
static void explain_failed_model(struct compilation *compilation)
{
    struct text *said = &compilation->build->said;
    if (strstr(text_string(said), "error: ") || strstr(text_string(said), "undefined reference")) {
        said->length = 0;
        text_add(said, "this version of Verilator cannot make a working model of these sources; "
                       "--verbose has the details\n");
    }
}

/* Compiles with these further arguments, unless the cache has the result. Returns its path, or
 * NULL. A remark is always printed before compiling, and an activity only if that takes long. */
static char *compile_once(struct compilation *compilation, const char *extension,
                          const char *const *further, const char *remark, const char *activity)
{
    char *path =
        cache_path(&compilation->recipe, extension, compilation->build->plan->project.work);
    if (cache_read(path, NULL))
        return path;
    if (remark)
        say(compilation->build->plan->request, "%s", remark);
    else
        tool_set_activity(activity);
    char *built = string_format("%s/built", compilation->folder);
    struct words arguments = {0};
    struct text said = {0};
    words_add_all(&arguments, &compilation->compiler);
    words_add_copies(&arguments, further);
    WORDS_ADD(&arguments, "-o", built);
    if (!compilation_run(compilation, &arguments, compilation->folder, &said))
        return NULL;
    return cache_copy(path, built, &compilation->error) ? path : NULL;
}

static char *compile_runtime(struct compilation *compilation)
{
    struct text runtime = {0};
    text_add(&runtime, "#include \"settings.hpp\"\n"
                       "#include \"verilated.cpp\"\n"
                       "#include \"verilated_threads.cpp\"\n"
                       "#include \"verilated_dpi.cpp\"\n"
                       "#include \"verilated_probdist.cpp\"\n"
                       "#if HAS_DELAYS\n#include \"verilated_timing.cpp\"\n#endif\n");
    if (!write_embedded(compilation, "settings.hpp") ||
        !compilation_write(compilation, "runtime.cpp", &runtime))
        return NULL;
    return compile_once(compilation, ".o", (const char *const[]){"-c", "runtime.cpp", NULL},
                        "compiling Verilator's runtime, which is needed only once", NULL);
}

/* GCC uses a precompiled header that lies beside the source header, which halves the time of a
 * build. */
static bool precompile_headers(struct compilation *compilation)
{
    if (is_clang(compilation))
        return true;
    char *headers = compile_once(compilation, ".gch",
                                 (const char *const[]){"-xc++-header", "settings.hpp", NULL}, NULL,
                                 "compiling Verilator's headers, which is needed only once");
    char *link = path_join(compilation->folder, "settings.hpp.gch");
    unlink(link);
    return headers && symlink(headers, link) == 0;
}

/* A reset has a name in each module that it passes through, and Verilator keeps only one of them.
 * So all are listed. */
static struct name_set list_reset_paths(const struct compilation *compilation)
{
    const struct design_resets *resets = &compilation->build->plan->resets;
    struct name_set paths = {0};
    for (const struct design_reset *it = resets->items; it < resets->items + resets->count; it++) {
        const struct words *way = &it->source.paths;
        for (int i = 0; it->reset.is_in_list && i < way->count; i++)
            name_set_add(&paths, string_format(
                                     "%s%s", compilation->has_several_roots ? ROOTS_MODULE "." : "",
                                     way->items[i]));
    }
    return paths;
}

/* Joins the generated files whose names have this ending. */
static bool join_generated(struct compilation *compilation, const char *ending, struct text *joined)
{
    glob_t found = {0};
    bool is_read =
        glob(string_format("%s/Vtop*%s", compilation->folder, ending), 0, NULL, &found) == 0 ||
        FAIL(&compilation->error, "Verilator wrote no model");
    for (size_t i = 0; is_read && i < found.gl_pathc; i++) {
        struct text text = {0};
        is_read = file_read(found.gl_pathv[i], MAX_GENERATED_BYTES, &text, &compilation->error);
        text_add(joined, "%s", text_string(&text));
    }
    globfree(&found);
    return is_read;
}

/* The likely clocks are the top's clock pins, and the inputs inside the design. Only the latter
 * have a dot in their paths. */
static struct words list_likely_clocks(const struct plan *plan, const struct words *inputs)
{
    struct words clocks = {0};
    for (int i = 0; i < inputs->count; i++)
        if (strchr(model_path_of(inputs->items[i]), '.') ||
            module_has_clock_pin(plan->top, model_path_of(inputs->items[i])))
            WORDS_ADD(&clocks, inputs->items[i]);
    return clocks;
}

static bool write_stepping(struct compilation *compilation, struct text *code,
                           const struct words *inputs)
{
    struct plan *plan = compilation->build->plan;
    struct name_set resets = list_reset_paths(compilation);
    struct words clocks = list_likely_clocks(plan, inputs);
    struct text root_header = {0};
    if (!file_read(path_join(compilation->folder, ROOT_CLASS ".h"), MAX_GENERATED_BYTES,
                   &root_header, &compilation->error))
        return false;
    const struct generated_model model = {.code = text_string(code),
                                          .root_header = text_string(&root_header),
                                          .inputs = inputs,
                                          .clocks = &clocks,
                                          .resets = &resets};
    struct stepping stepping = stepping_write(&model);
    compilation->why_plain = stepping.why_plain;
    stepping_avoid_stalls(code);
    if (!stepping.needs_scheduler && !compilation->has_delays)
        stepping_demote_blocks(code);
    for (int i = 0; i < stepping.details.count && plan->request->is_verbose; i++) {
        struct text line = {0};
        text_add(&line, "%s", stepping.details.items[i]);
        text_replace(&line, "__DOT__gamevpi_level", "");
        text_replace(&line, "__DOT__", ".");
        project_note(&plan->project, "%s", line.data);
    }
    return compilation_write(compilation, "stepping.h", &stepping.header);
}

/* The model is joined into one translation unit, which compiles and runs fastest. */
static bool gather_model(struct compilation *compilation)
{
    static const char *const embedded[] = {"model.h",     "files.hpp",    "calls.hpp",
                                           "signals.hpp", "bits.hpp",     "rounds.hpp",
                                           "edges.hpp",   "unknowns.hpp", "driver.cpp"};
    struct text whole = {0}, headers = {0}, ports = {0}, state = {0};
    struct words inputs = {0}, *toggled = &compilation->build->calls.clocks;
    WORDS_ADD(toggled, "gamevpi_level");
    if (!join_generated(compilation, ".cpp", &whole) ||
        !join_generated(compilation, ".h", &headers) ||
        !model_list_state(&state, &inputs, toggled, compilation->folder, &compilation->error) ||
        !model_list_ports(&ports, compilation->folder, &compilation->error))
        return false;
    text_add(&compilation->recipe, "%s", text_string(&headers));
    whole = model_guard_unknowns(text_string(&whole), text_string(&headers));
    if (!write_stepping(compilation, &whole, &inputs))
        return false;
    text_replace(&whole, "__VdlySched.delay(", "__VdlySched.delay(true_delay | ");
    for (int i = 0; i < COUNT_OF(embedded); i++)
        if (!write_embedded(compilation, embedded[i]))
            return false;
    return compilation_write(compilation, "whole_model.h", &whole) &&
           compilation_write(compilation, "ports.h", &ports) &&
           compilation_write(compilation, "state.h", &state);
}

char *compilation_build(struct compilation *compilation)
{
    char *runtime = find_tools(compilation) ? compile_runtime(compilation) : NULL;
    if (!runtime || !precompile_headers(compilation) || !gather_model(compilation))
        return NULL;
    char *library = compile_once(
        compilation, ".so", (const char *const[]){"-shared", "driver.cpp", runtime, LINKER_FLAGS},
        NULL, "compiling the C++ that Verilator has made of the design");
    if (!library && !compilation->build->plan->request->is_verbose)
        explain_failed_model(compilation);
    return library;
}
