#include "command/request.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/memory.h"
#include "command/list_file.h"
#include "command/project/project_file.h"

void say(const struct request *request, const char *format, ...)
{
    if (option_is_on(&request->options, OPT_QUIET) && !request->is_verbose)
        return;
    struct text line = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_va(&line, format, arguments);
    va_end(arguments);
    printf("gamevpi: %s\n", text_string(&line));
    fflush(stdout);
}

static bool refuse_flag(const char *name, size_t length, struct error *error)
{
    enum { SHORTEST_TO_GUESS = 4 };
    for (option_set it = option_set_of_plusargs(); *it != OPTION_COUNT; it++)
        if (length >= SHORTEST_TO_GUESS && string_is_typo_of(name, length, option_specs[*it].name))
            return FAIL(error, "--%.*s is not a flag; did you mean --%s?", (int)length, name,
                        option_specs[*it].name);
    return FAIL(error, "--%.*s is not a flag; --help lists them", (int)length, name);
}

static bool take_plusarg(struct request *request, const char *word, struct error *error)
{
    option_set allowed = option_set_of_plusargs();
    size_t length = strcspn(word, "=");
    if (!option_set_has(allowed, option_named(word, length)))
        return refuse_flag(word, length, error);
    if (!options_parse_one(&request->options, word, allowed, error))
        return false;
    words_add(&request->plusargs, string_format(PLUSARG_PREFIX "%s", word));
    return true;
}

static bool needs_value(const char *name)
{
    enum option option = option_named(name, strlen(name));
    return words_include("top engine stub clock_wrapper marks", name) ||
           (option != OPTION_COUNT && option_specs[option].takes != TAKES_FLAG);
}

static bool take_engine(struct request *request, const char *name, struct error *error)
{
    if (words_include("icarus", name))
        request->engine = ENGINE_ICARUS;
    else if (words_include("verilator", name))
        request->engine = ENGINE_VERILATOR;
    else
        return FAIL(error, "--engine is icarus or verilator, not \"%s\"", name);
    return true;
}

static enum about about_named(const char *flag)
{
    static const char *const flags[] = {
        [ABOUT_VERSION] = "version",        [ABOUT_COMMON_FLAGS] = "help",
        [ABOUT_ALL_FLAGS] = "help=all",     [ABOUT_MAN_PAGE] = "man",
        [ABOUT_MARKDOWN] = "help=markdown",
    };
    for (int about = ABOUT_VERSION; about < COUNT_OF(flags); about++)
        if (strcasecmp(flag, flags[about]) == 0)
            return (enum about)about;
    return ABOUT_NOTHING;
}

/* Takes "name" or "name=value". The request keeps the string. */
static bool take_flag(struct request *request, char *word, struct error *error)
{
    for (char *letter = word; *letter && *letter != '='; letter++)
        if (*letter == '-')
            *letter = '_';
    const char *value = strchr(word, '=') ? strchr(word, '=') + 1 : "";
    if (string_starts_with(word, "top=") && !strchr(value, '.')) {
        if (!words_have(&request->tops, value))
            WORDS_ADD(&request->tops, value);
    } else if (string_starts_with(word, "stub=")) {
        words_add_split(&request->stubs, value, ",");
    } else if (string_starts_with(word, "clock_wrapper=")) {
        words_add_split(&request->clock_wrappers, value, ",");
    } else if (string_starts_with(word, "engine=")) {
        return take_engine(request, value, error);
    } else if (string_starts_with(word, "marks=")) {
        request->marks = value;
        return *value || FAIL(error, "--marks needs a value");
    } else if (strcmp(word, "each") == 0) {
        if (!request->is_each)
            words_add_all(&request->shared_files, &request->paths);
        request->is_each = true;
    } else if (strcmp(word, "watch") == 0) {
        request->is_watching = true;
    } else if (strcmp(word, "verbose") == 0) {
        request->is_verbose = true;
    } else if (about_named(word) != ABOUT_NOTHING) {
        request->about = about_named(word);
    } else if (string_starts_with(word, "help=")) {
        return FAIL(error, "give --help for the common flags, or --help=all for every flag");
    } else {
        return take_plusarg(request, word, error);
    }
    return true;
}

/* Whether the argument is one of these one-letter flags, as in -I or -Irtl. */
static bool is_short_flag(const char *argument, const char *letters)
{
    return argument[0] == '-' && argument[1] && strchr(letters, argument[1]);
}

/* Whether the argument is a flag whose value is the next argument, as in -I rtl or --skip 3. */
static bool has_value_apart(const char *argument)
{
    if (is_short_flag(argument, "IDPfF"))
        return !argument[2];
    return string_starts_with(argument, "--") && needs_value(argument + 2);
}

/* The output gives options as words such as clk=clk_25, and people paste them as they are. */
static bool lacks_its_dashes(const char *word)
{
    size_t length = strcspn(word, "=");
    return word[length] && option_named(word, length) != OPTION_COUNT && access(word, F_OK) != 0;
}

/* Takes a path, or a flag that has its value in the same word. */
static bool take_word(struct request *request, const char *word, struct error *error)
{
    if (*word == '-' || *word == '+')
        WORDS_ADD(&request->flags, word);
    if (is_short_flag(word, "I"))
        WORDS_ADD(&request->include_folders, word + 2);
    else if (is_short_flag(word, "D"))
        WORDS_ADD(&request->defines, word + 2);
    else if (is_short_flag(word, "P"))
        WORDS_ADD(&request->parameters, word + 2);
    else if (strcmp(word, "-h") == 0)
        request->about = ABOUT_COMMON_FLAGS;
    else if (string_starts_with(word, "--"))
        return take_flag(request, memory_copy_string(word + 2), error);
    else if (string_starts_with(word, PLUSARG_PREFIX))
        return take_plusarg(request, word + strlen(PLUSARG_PREFIX), error);
    else if (*word == '-')
        return FAIL(error, "%s is not a flag; --help lists them", word);
    else if (lacks_its_dashes(word))
        return FAIL(error, "there is no file %s; if it is a flag, write --%s", word, word);
    else
        WORDS_ADD(*word == '+' ? &request->plusargs : &request->paths, word);
    return true;
}

static bool take_list(struct request *request, const char *path, bool is_relative,
                      struct error *error);

/* Returns how many arguments it took, or 0 after an error. */
/* NOLINTNEXTLINE(misc-no-recursion): see take_list */
static int take_argument(struct request *request, char **arguments, struct error *error)
{
    const char *word = arguments[0];
    int count = 1;
    if (has_value_apart(word)) {
        if (!arguments[1] || string_starts_with(arguments[1], "--"))
            return FAIL(error, "%s needs a value", word);
        word = string_format("%s%s%s", word, word[1] == '-' ? "=" : "", arguments[1]);
        count = 2;
    }
    if (is_short_flag(word, "fF"))
        return take_list(request, word + 2, word[1] == 'F', error) ? count : 0;
    if (!option_is_left_out_of_replays(word)) {
        for (int i = 0; i < count; i++) {
            text_add(&request->line, " ");
            text_add_shell_word(&request->line, arguments[i]);
        }
    }
    return take_word(request, word, error) ? count : 0;
}

/* NOLINTNEXTLINE(misc-no-recursion): a list may name another, down to a limit */
static bool take_list(struct request *request, const char *path, bool is_relative,
                      struct error *error)
{
    enum { MAX_DEPTH = 16 };
    static int depth;
    struct words arguments = {0};
    if (depth == MAX_DEPTH)
        return FAIL(error, "the list %s names itself", path);
    WORDS_ADD(&request->lists, path);
    if (!list_file_read(&arguments, path, is_relative, error))
        return false;
    depth++;
    int taken = 1;
    for (int i = 0; taken && i < arguments.count; i += taken)
        taken = take_argument(request, arguments.items + i, error);
    depth--;
    if (!taken && !strstr(error->message, path))
        error_format(error, "%s: %s", path, error->message);
    return taken > 0;
}

/* What is named before --each is shared only if it is Verilog files, and others follow. */
static void set_shared_files_apart(struct request *request)
{
    struct words *shared = &request->shared_files, *paths = &request->paths;
    for (int i = 0; i < shared->count; i++)
        if (!path_is_verilog(shared->items[i]) || shared->count == paths->count)
            words_free(shared);
    paths->items += shared->count;
    paths->count -= shared->count;
}

struct request request_parse(char **arguments)
{
    struct request request = {.arguments = arguments};
    struct error error;
    text_add_shell_word(&request.line, arguments[0]);
    for (int i = 1; arguments[i];) {
        int taken = take_argument(&request, arguments + i, &error);
        if (!taken && !request.problem)
            request.problem = memory_copy_string(error.message);
        i += taken ? taken : 1;
    }
    if (request.shared_files.count)
        set_shared_files_apart(&request);
    if (!request.problem && request.marks && !request.is_each)
        request.problem = "--marks goes with --each";
    if (!request.problem && !request.paths.count && request.about == ABOUT_NOTHING)
        request.problem = "name a folder or some files, as in `gamevpi .`; --help says more";
    return request;
}

struct text request_retype(const struct request *request)
{
    struct text line = {0};
    for (char **it = request->arguments; *it; it++) {
        text_add(&line, "%s", line.length ? " " : "");
        text_add_shell_word(&line, *it);
    }
    return line;
}
