#include "command/engines/workshop.h"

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

bool workshop_write(struct workshop *shop, const char *name, const struct text *text)
{
    text_add(&shop->recipe, "%s", text_string(text));
    return file_write(path_join(shop->folder, name), text, &shop->error);
}

bool workshop_run(struct workshop *shop, struct words *arguments, const char *folder,
                  struct text *said)
{
    int status = tool_run(shop->build->plan->request, arguments, folder, said);
    if (status == TOOL_MISSING && !tool_exists(arguments->items[0]))
        error_format(&shop->error, "%s is not on PATH, and this engine needs it",
                     arguments->items[0]);
    else if (status != 0)
        text_add(&shop->build->said, "%s",
                 strstr(text_string(said), "%Error") ? strstr(said->data, "%Error")
                                                     : text_string(said));
    return status == 0;
}

/* Returns VERILATOR_ROOT, or NULL. Reading the generated makefile is faster than asking
 * Verilator. */
static char *find_root(struct workshop *shop)
{
    static const char setting[] = "VERILATOR_ROOT = ";
    struct text makefile = {0};
    if (!file_read(path_join(shop->folder, "Vtop.mk"), MAX_GENERATED_BYTES, &makefile,
                   &shop->error))
        return NULL;
    const char *root = strstr(text_string(&makefile), setting);
    if (root)
        return string_format("%.*s", (int)strcspn(root + strlen(setting), "\n"),
                             root + strlen(setting));
    error_format(&shop->error, "Verilator's makefile does not name its folder");
    return NULL;
}

static bool is_clang(const struct workshop *shop)
{
    return strstr(shop->recipe.data, "clang") != NULL;
}

static bool find_tools(struct workshop *shop)
{
    shop->compiler = (struct words){0};
    words_add_line(&shop->compiler, getenv("CXX") ? getenv("CXX") : "");
    if (!shop->compiler.count)
        WORDS_ADD(&shop->compiler, "c++");
    shop->recipe.length = 0;
    struct words question = {0};
    words_add_all(&question, &shop->compiler);
    WORDS_ADD(&question, "--version");
    char *root = workshop_run(shop, &question, NULL, &shop->recipe) ? find_root(shop) : NULL;
    if (!root)
        return false;
    /* The vectoriser reads neighbouring bytes as a word just after one was written, which stalls
     * the processor and costs a quarter of the speed. */
    WORDS_ADD(&shop->compiler, shop->has_delays ? "-std=gnu++20" : "-std=gnu++17",
              shop->has_delays ? "-DHAS_DELAYS=1" : "-DHAS_DELAYS=0", "-O2", "-fno-tree-vectorize",
              "-fPIC", "-fvisibility=hidden", "-fno-plt", "-w", "-pthread", "-I.");
    /* GCC would load each variable of every group as a step begins, and store it as the step ends.
     */
    if (!is_clang(shop))
        WORDS_ADD(&shop->compiler, "-fno-tree-loop-im", "-fno-move-loop-invariants");
    words_add(&shop->compiler, string_format("-I%s/include", root));
    words_add(&shop->compiler, string_format("-I%s/include/vltstd", root));
    for (int i = 0; i < shop->compiler.count; i++)
        text_add(&shop->recipe, "%s\n", shop->compiler.items[i]);
    char *version = string_format("%s/include/verilated_config.h", root);
    struct text header = {0};
    bool is_read = file_read(version, MAX_GENERATED_BYTES, &header, &shop->error);
    text_add(&shop->recipe, "%s", text_string(&header));
    return is_read;
}

static bool write_embedded(struct workshop *shop, const char *name)
{
    const char *text = embedded_text(name);
    return workshop_write(shop, name, &(struct text){(char *)text, strlen(text)});
}

/* The compiler's errors are about generated code, which means nothing to the user. */
static void explain_failed_model(struct workshop *shop)
{
    struct text *said = &shop->build->said;
    if (strstr(text_string(said), "error: ") || strstr(text_string(said), "undefined reference")) {
        said->length = 0;
        text_add(said, "this version of Verilator cannot make a working model of these sources; "
                       "--verbose has the details\n");
    }
}

/* Compiles with these further arguments, unless the cache has the result. Returns its path, or
 * NULL. */
static char *compile_once(struct workshop *shop, const char *extension, const char *const *further,
                          const char *remark, const char *activity)
{
    char *path = cache_path(&shop->recipe, extension, shop->build->plan->project.work),
         *built = string_format("%s/built", shop->folder);
    bool is_there = cache_read(path, NULL);
    if (!is_there) {
        struct words arguments = {0};
        struct text said = {0};
        if (remark)
            say(shop->build->plan->request, "%s", remark);
        else
            tool_set_activity(activity);
        words_add_all(&arguments, &shop->compiler);
        words_add_copies(&arguments, further);
        WORDS_ADD(&arguments, "-o", built);
        is_there = workshop_run(shop, &arguments, shop->folder, &said) &&
                   cache_copy(path, built, &shop->error);
    }
    return is_there ? path : NULL;
}

static char *compile_runtime(struct workshop *shop)
{
    static const char runtime[] = "#include \"settings.hpp\"\n#include \"verilated.cpp\"\n#include "
                                  "\"verilated_threads.cpp\"\n#include "
                                  "\"verilated_dpi.cpp\"\n#include \"verilated_probdist.cpp\"\n"
                                  "#if HAS_DELAYS\n#include \"verilated_timing.cpp\"\n#endif\n";
    return write_embedded(shop, "settings.hpp") &&
                   workshop_write(shop, "runtime.cpp",
                                  &(struct text){(char *)runtime, strlen(runtime)})
               ? compile_once(shop, ".o", (const char *const[]){"-c", "runtime.cpp", NULL},
                              "compiling Verilator's runtime, which is needed only once", NULL)
               : NULL;
}

/* GCC uses a precompiled header that lies beside the source header, which halves the time of a
 * build. */
static bool precompile_headers(struct workshop *shop)
{
    if (is_clang(shop))
        return true;
    char *headers =
        compile_once(shop, ".gch", (const char *const[]){"-xc++-header", "settings.hpp", NULL},
                     NULL, "compiling Verilator's headers, which is needed only once");
    char *link = path_join(shop->folder, "settings.hpp.gch");
    unlink(link);
    return headers && symlink(headers, link) == 0;
}

/* Verilator keeps just one of the names that a reset has on its way. */
static struct name_set list_reset_paths(const struct workshop *shop)
{
    const struct design_resets *resets = &shop->build->plan->resets;
    struct name_set paths = {0};
    for (const struct design_reset *it = resets->items; it < resets->items + resets->count; it++) {
        const struct words *way = &it->source.paths;
        for (int i = 0; it->reset.is_in_list && i < way->count; i++)
            name_set_add(&paths,
                         string_format("%s%s", shop->has_several_roots ? ROOTS_MODULE "." : "",
                                       way->items[i]));
    }
    return paths;
}

/* Joins the generated files whose names end so. */
static bool join_generated(struct workshop *shop, const char *ending, struct text *joined)
{
    glob_t found = {0};
    bool is_read = glob(string_format("%s/Vtop*%s", shop->folder, ending), 0, NULL, &found) == 0 ||
                   FAIL(&shop->error, "Verilator wrote no model");
    for (size_t i = 0; is_read && i < found.gl_pathc; i++) {
        struct text text = {0};
        is_read = file_read(found.gl_pathv[i], MAX_GENERATED_BYTES, &text, &shop->error);
        text_add(joined, "%s", text_string(&text));
    }
    globfree(&found);
    return is_read;
}

/* A clock that the host toggles inside the design has a path, and a pin has none. */
static struct words list_likely_clocks(const struct plan *plan, const struct words *inputs)
{
    struct words clocks = {0};
    for (int i = 0; i < inputs->count; i++)
        if (strchr(model_path_of(inputs->items[i]), '.') ||
            module_has_clock_pin(plan->top, model_path_of(inputs->items[i])))
            WORDS_ADD(&clocks, inputs->items[i]);
    return clocks;
}

static bool write_stepping(struct workshop *shop, struct text *code, const struct words *inputs)
{
    struct plan *plan = shop->build->plan;
    struct name_set resets = list_reset_paths(shop);
    struct words clocks = list_likely_clocks(plan, inputs);
    struct text root_header = {0};
    if (!file_read(path_join(shop->folder, ROOT_CLASS ".h"), MAX_GENERATED_BYTES, &root_header,
                   &shop->error))
        return false;
    struct stepping stepping = stepping_write(&(struct generated_model){
        text_string(code), text_string(&root_header), inputs, &clocks, &resets});
    shop->why_plain = stepping.why_plain;
    stepping_avoid_stalls(code);
    if (!stepping.needs_scheduler && !shop->has_delays)
        stepping_demote_blocks(code);
    for (int i = 0; i < stepping.details.count && plan->request->is_verbose; i++) {
        struct text line = {0};
        text_add(&line, "%s", stepping.details.items[i]);
        text_replace(&line, "__DOT__gamevpi_level", "");
        text_replace(&line, "__DOT__", ".");
        project_note(&plan->project, "%s", line.data);
    }
    return workshop_write(shop, "stepping.h", &stepping.header);
}

/* The model is joined into one translation unit, which compiles and runs fastest. */
static bool gather_model(struct workshop *shop)
{
    static const char *const embedded[] = {"model.h",  "files.hpp",  "calls.hpp",    "signals.hpp",
                                           "bits.hpp", "rounds.hpp", "unknowns.hpp", "driver.cpp"};
    struct text whole = {0}, headers = {0}, ports = {0}, state = {0};
    struct words inputs = {0}, *toggled = &shop->build->calls.clocks;
    WORDS_ADD(toggled, "gamevpi_level");
    if (!join_generated(shop, ".cpp", &whole) || !join_generated(shop, ".h", &headers) ||
        !model_list_state(&state, &inputs, toggled, shop->folder, &shop->error) ||
        !model_list_ports(&ports, shop->folder, &shop->error))
        return false;
    text_add(&shop->recipe, "%s", text_string(&headers));
    whole = model_guard_unknowns(text_string(&whole), text_string(&headers));
    bool is_written = write_stepping(shop, &whole, &inputs);
    text_replace(&whole, "__VdlySched.delay(", "__VdlySched.delay(true_delay | ");
    for (int i = 0; i < COUNT_OF(embedded); i++)
        is_written = is_written && write_embedded(shop, embedded[i]);
    return is_written && workshop_write(shop, "whole_model.h", &whole) &&
           workshop_write(shop, "ports.h", &ports) && workshop_write(shop, "state.h", &state);
}

char *workshop_build(struct workshop *shop)
{
    char *runtime = find_tools(shop) ? compile_runtime(shop) : NULL;
    if (!runtime || !precompile_headers(shop) || !gather_model(shop))
        return NULL;
    char *library = compile_once(
        shop, ".so", (const char *const[]){"-shared", "driver.cpp", runtime, LINKER_FLAGS}, NULL,
        "compiling the C++ that Verilator has made of the design");
    if (!library && !shop->build->plan->request->is_verbose)
        explain_failed_model(shop);
    return library;
}
