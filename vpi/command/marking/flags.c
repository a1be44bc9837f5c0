#include "command/marking/flags.h"

#include <string.h>

#include "base/memory.h"
#include "command/list_file.h"
#include "command/project/project_file.h"
#include "io/files/file.h"
#include "io/files/path.h"

/* The name in a long flag or in a plusarg of gamevpi's, with _ for each -; or else "". */
static char *name_of(const char *flag)
{
    const char *start = "";
    if (string_starts_with(flag, PLUSARG_PREFIX))
        start = flag + strlen(PLUSARG_PREFIX);
    else if (string_starts_with(flag, "--"))
        start = flag + strlen("--");
    struct text name = {0};
    text_add(&name, "%.*s", (int)strcspn(start, "="), start);
    text_replace(&name, "-", "_");
    return string_lower_case(name.data);
}

static bool is_among(const char *flag, option_set options)
{
    const char *name = name_of(flag);
    return option_set_has(options, option_named(name, strlen(name)));
}

static bool gives_names(const char *flag)
{
    return is_among(flag, OPTIONS(OPT_TOP, PIN_OPTIONS));
}

struct words flags_without(const struct request *request, option_set left_out)
{
    struct words flags = {0};
    for (char **it = request->flags.items; it && *it; it++)
        if (!is_among(*it, left_out) && !words_include("each marks watch", name_of(*it)))
            WORDS_ADD(&flags, *it);
    return flags;
}

struct words flags_take_names(struct words *flags)
{
    struct words names = {0}, rest = {0};
    for (int i = 0; i < flags->count; i++)
        WORDS_ADD(gives_names(flags->items[i]) ? &names : &rest, flags->items[i]);
    *flags = rest;
    return names;
}

void flags_move_inputs(struct words *flags, const char *way_back)
{
    for (char **it = flags->items; it && *it; it++) {
        size_t start = 0;
        if (string_starts_with(*it, "-I"))
            start = strlen("-I");
        else if (is_among(*it, OPTIONS(OPT_INPUT, OPT_GOLDEN, OPT_NETLIST, OPT_REFERENCE)))
            start = strcspn(*it, "=") + 1;
        if (start)
            *it = string_format("%.*s%s", (int)start, *it, path_join(way_back, *it + start));
    }
}

/* The list may name Verilog files too, since two files may each have a module of the top's name. */
static bool read_own_list(struct request *own, const char *path, struct error *error)
{
    struct words words = {0};
    WORDS_ADD(&words, "gamevpi");
    if (!list_file_read(&words, path, true, error))
        return false;
    for (char **it = words.items + 1; *it; it++)
        if (strchr("+-", **it) && !gives_names(*it))
            return FAIL(error, "%s may only name the top and its pins, and %s does not", path, *it);
    WORDS_ADD(&words, path_folder(path));
    *own = request_parse(words.items);
    if (own->problem)
        return FAIL(error, "%s: %s", path, own->problem);
    if (option_given(&own->options, OPT_TOP) || own->tops.count > 1)
        return FAIL(error, "%s may name only one top, and that must be a module", path);
    own->paths.items[--own->paths.count] = NULL; /* the folder, which was added above */
    for (char **it = own->paths.items; *it; it++)
        if (!path_is_verilog(*it) || !path_is_within(*it, path_folder(path)))
            return FAIL(error, "%s names %s, which is not a Verilog file in its folder", path, *it);
    return true;
}

static bool has_namesake(const struct words *flags, const char *flag)
{
    for (int i = 0; i < flags->count; i++)
        if (strcmp(name_of(flags->items[i]), name_of(flag)) == 0)
            return true;
    return false;
}

static const char *advise_own_list(const char *project, const char *role)
{
    return string_format(path_is_folder(project)
                             ? "add that flag to a file " OWN_LIST_NAME " in the %s's folder"
                             : "put the %s in a folder, and add that flag to a file " OWN_LIST_NAME
                               " there",
                         role);
}

struct request flags_make_request(const struct request *base, const struct words *flags,
                                  const char *project, const char *role)
{
    struct request own = {0};
    struct words arguments = {0};
    struct error error;
    const char *list = path_join(project, OWN_LIST_NAME);
    /* A shared testbench does the wiring. */
    bool has_list = !base->shared_files.count && file_exists(list),
         is_sound = !has_list || read_own_list(&own, list, &error);
    WORDS_ADD(&arguments, base->arguments[0]);
    words_add_all(&arguments, &base->shared_files);
    words_add(&arguments, string_format("%s%s", strchr("+-", *project) ? "./" : "", project));
    for (int i = 0; i < flags->count; i++)
        if (!is_sound || !has_namesake(&own.flags, flags->items[i]))
            WORDS_ADD(&arguments, flags->items[i]);
    if (is_sound) {
        words_add_all(&arguments, &own.paths);
        words_add_all(&arguments, &own.flags);
    }
    struct request request = request_parse(arguments.items);
    if (is_sound)
        request.own_names = own.flags;
    else
        request.problem = memory_copy_string(error.message);
    request.own_list = base->shared_files.count ? NULL : advise_own_list(project, role);
    request.has_own_list = has_list;
    request.shared_files = base->shared_files;
    words_add_all(&request.lists, &base->lists);
    return request;
}

/* Each item is a pin, or for --key a key and its pin, and may have a range after it. */
static bool names_only_ports(const struct module *top, const char *flag, struct error *error)
{
    struct words items = {0};
    words_add_split(&items, flag + strcspn(flag, "="), ",");
    for (int i = 0; i < items.count; i++) {
        char *name =
            strrchr(items.items[i], '=') ? strrchr(items.items[i], '=') + 1 : items.items[i];
        name[strcspn(name, "[")] = '\0';
        if (!module_port(top, name))
            return FAIL(error, OWN_LIST_NAME " has %s, and %s is not a port of %s", flag, name,
                        top->name);
    }
    return true;
}

bool flags_check_own_names(const struct plan *plan, struct error *error)
{
    const struct request *request = plan->request;
    if (request->has_own_list && plan->is_testbench)
        return FAIL(error, OWN_LIST_NAME " must name a design, and %s is a testbench",
                    plan->top->name);
    for (char **it = request->own_names.items; it && *it; it++)
        if (!is_among(*it, OPTIONS(OPT_TOP, OPT_RESET_ACTIVE, OPT_PIXEL_CLOCK, OPT_PIXEL_ENABLE)) &&
            !names_only_ports(plan->top, *it, error))
            return false;
    return true;
}
