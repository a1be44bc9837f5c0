#include "command/marking/roll.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "base/name_set.h"
#include "io/files/path.h"

static const char usual_folder[] = "reports";

static bool check_flags(const struct request *request, struct error *error)
{
    const struct options *options = &request->options;
    if (request->is_watching || option_is_on(options, OPT_SHOW))
        return FAIL(error, "--each has no window and does not watch; run one submission for that");
    if (option_is_on(options, OPT_UPDATE))
        return FAIL(error, "--each writes no goldens, since each submission would replace the "
                           "last one's; make them from the solution alone");
    for (option_set it = OPTIONS(OPT_RECORD, OPT_AUDIO, OPT_DUMP, OPT_SAVE_INPUT);
         *it != OPTION_COUNT; it++) {
        const char *path = option_text(options, *it);
        if (path && (*path == '/' || string_starts_with(path, "../") || strstr(path, "/../")))
            return FAIL(error,
                        "with --each, --%s lands in each submission's own folder, so its "
                        "path must be relative, with no ../",
                        option_specs[*it].name);
    }
    return true;
}

/* The path is not resolved, so that a link keeps its own name. */
static char *without_last_slashes(const char *path)
{
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/')
        length--;
    return string_format("%.*s", (int)length, path);
}

static const char *last_part(const char *path)
{
    const char *name = path_name(path);
    return strspn(name, ".") == strlen(name) ? path_name(path_resolve(path)) : name;
}

/* Makes a folder's name that every file system takes, and that has no % to be read as a frame's
 * number. Names that differ only in case get a suffix, since some systems treat them as one. */
static const char *choose_folder(struct name_set *taken, const char *name)
{
    enum { MAX_LENGTH = 200 };
    char *plain = string_format("%.*s", MAX_LENGTH, *name ? name : "_");
    for (char *at = plain; *at; at++) {
        bool is_letter = (unsigned char)*at >= 0x80 || isalnum((unsigned char)*at);
        bool is_inner_mark = at > plain && strchr(".- ", *at);
        if (!is_letter && !is_inner_mark)
            *at = '_';
    }
    char *folder = plain;
    for (int copy = 2; !name_set_add_new(taken, string_lower_case(memory_copy_string(folder)));
         copy++)
        folder = string_format("%s_%d", plain, copy);
    return folder;
}

/* Submissions are called by their last parts if those tell them apart, and else by their paths. */
static struct words list_paths(const struct request *request, bool *have_own_names)
{
    struct words paths = {0};
    struct name_set seen = {0}, names = {0};
    *have_own_names = true;
    for (int i = 0; i < request->paths.count; i++) {
        char *path = without_last_slashes(request->paths.items[i]);
        if (!name_set_add_new(&seen, path))
            continue;
        words_add(&paths, path);
        *have_own_names &= name_set_add_new(&names, last_part(path));
    }
    return paths;
}

static void list_columns(struct words *columns, const struct options *options)
{
    if (option_given(options, OPT_REFERENCE))
        WORDS_ADD(columns, "reference picture", "reference timing", "reference blanking",
                  "reference digits");
    for (option_set it = OPTIONS(OPT_GOLDEN, OPT_CHECK_TIMING, OPT_CHECK_HARDWARE, OPT_NETLIST,
                                 OPT_CHECK_RULES);
         *it != OPTION_COUNT; it++)
        if (option_specs[*it].takes == TAKES_FLAG ? option_is_on(options, *it)
                                                  : option_given(options, *it))
            WORDS_ADD(columns, option_specs[*it].name);
    for (const struct option_value *it = NULL; (it = option_next(options, OPT_EXPECT, it));)
        words_add(columns, string_format("expect %s", it->text));
    WORDS_ADD(columns, OTHER_CHECKS);
}

bool roll_make(struct class *class, const char *plugin_folder, const char *work,
               struct error *error)
{
    const struct request *request = class->request;
    const char *out = option_given(&request->options, OPT_OUT)
                          ? option_text(&request->options, OPT_OUT)
                          : usual_folder;
    struct name_set folders = {0};
    bool have_own_names;
    struct words paths = list_paths(request, &have_own_names);
    if (!check_flags(request, error))
        return false;
    class->submissions = memory_zeroed((size_t)paths.count, sizeof *class->submissions);
    class->marks =
        (struct marks){memory_zeroed((size_t)paths.count, sizeof(struct mark)), paths.count};
    list_columns(&class->marks.columns, &request->options);
    for (int i = 0; i < paths.count; i++) {
        const char *path = paths.items[i], *name = have_own_names ? last_part(path) : path,
                   *folder = path_join(out, choose_folder(&folders, name));
        if (path_is_within(folder, path) || path_is_within(path, folder))
            return FAIL(error,
                        "the outputs in %s would mix with the submission %s; give --out= "
                        "a folder that is outside every submission",
                        out, path);
        class->marks.items[i] = (struct mark){
            VERDICT_ERROR, "it has not been marked: the command is still going, or was ended",
            .name = name};
        class->submissions[i] = (struct submission){.request = request,
                                                    .plugin_folder = plugin_folder,
                                                    .path = path,
                                                    .folder = folder,
                                                    .work = string_format("%s/%d", work, i),
                                                    .mark = &class->marks.items[i]};
    }
    return true;
}
