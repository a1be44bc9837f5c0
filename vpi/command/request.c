#include "command/request.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "command/list_file.h"
#include "command/project/project_file.h"

void say(const struct request *request, const char *format, ...)
{
    if (option_is_on(&request->options, OPT_QUIET))
        return;
    struct text line = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_va(&line, format, arguments);
    va_end(arguments);
    printf("gamevpi: %s\n", text_string(&line));
    fflush(stdout);
}

static bool take_plusarg(struct request *request, const char *word, struct error *error)
{
    option_set allowed = option_set_of_plusargs();
    size_t length = strcspn(word, "=");
    bool is_known = option_set_has(allowed, option_named(word, length));
    bool is_taken = is_known
                        ? options_parse_one(&request->options, word, allowed, error)
                        : FAIL(error, "--%.*s is not a flag; --help lists them", (int)length, word);
    if (is_taken)
        words_add(&request->plusargs, string_format(PLUSARG_PREFIX "%s", word));
    return is_taken;
}

static bool needs_value(const char *name)
{
    enum option option = option_named(name, strlen(name));
    return words_include("top engine stub clock_wrapper marks", name) ||
           (option != OPTION_COUNT && option_specs[option].takes != TAKES_FLAG);
}

/* Takes "name" or "name=value", which it keeps. */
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
        request->engine =
            (enum engine_choice)(1 + words_find("icarus verilator", " ", value, strlen(value)));
        return request->engine != ENGINE_ANY ||
               FAIL(error, "--engine is icarus or verilator, not \"%s\"", value);
    } else if (string_starts_with(word, "marks=")) {
        request->marks = value;
        return *value || FAIL(error, "--marks needs a value");
    } else if (strcmp(word, "each") == 0) {
        if (!request->is_each)
            words_add_all(&request->shared_files, &request->paths);
        request->is_each = true;
    } else if (words_include("watch verbose help man version", word)) {
        request->is_watching |= strcmp(word, "watch") == 0;
        request->is_verbose |= strcmp(word, "verbose") == 0;
        request->wants_help |= strcmp(word, "help") == 0;
        request->wants_manual |= strcmp(word, "man") == 0;
        request->wants_version |= strcmp(word, "version") == 0;
    } else {
        return take_plusarg(request, word, error);
    }
    return true;
}

static bool take_list(struct request *request, const char *path, bool is_relative,
                      struct error *error);

/* Returns how many arguments it took, or 0 after an error. */
/* NOLINTNEXTLINE(misc-no-recursion): see take_list */
static int take_argument(struct request *request, char **arguments, struct error *error)
{
    const char *argument = *arguments;
    bool is_short = *argument == '-' && argument[1] && strchr("IDPfF", argument[1]);
    bool is_apart =
        is_short ? !argument[2] : string_starts_with(argument, "--") && needs_value(argument + 2);
    if (is_apart && (!arguments[1] || string_starts_with(arguments[1], "--")))
        return FAIL(error, "%s needs a value", argument);
    bool is_taken = true;
    if (is_short && strchr("fF", argument[1]))
        is_taken =
            take_list(request, is_apart ? arguments[1] : argument + 2, argument[1] == 'F', error);
    else if (is_short)
        words_add(argument[1] == 'I'   ? &request->include_folders
                  : argument[1] == 'D' ? &request->defines
                                       : &request->parameters,
                  memory_copy_string(is_apart ? arguments[1] : argument + 2));
    else if (string_starts_with(argument, "--") || strcmp(argument, "-h") == 0)
        is_taken =
            take_flag(request,
                      is_apart ? string_format("%s=%s", argument + 2, arguments[1])
                               : memory_copy_string(argument[1] == 'h' ? "help" : argument + 2),
                      error);
    else if (string_starts_with(argument, PLUSARG_PREFIX))
        is_taken = take_plusarg(request, argument + strlen(PLUSARG_PREFIX), error);
    else if (*argument == '-')
        is_taken = FAIL(error, "%s is not a flag; --help lists them", argument);
    else
        words_add(*argument == '+' ? &request->plusargs : &request->paths,
                  memory_copy_string(argument));
    if (strchr("+-", *argument) && *argument && !(is_short && strchr("fF", argument[1])))
        words_add(&request->flags,
                  string_format("%s%s%s", argument, is_apart && !is_short ? "=" : "",
                                is_apart ? arguments[1] : ""));
    for (int i = 0; i <= is_apart && !(is_short && strchr("fF", argument[1])) &&
                    !option_is_left_out_of_replays(argument);
         i++) {
        text_add(&request->line, " ");
        text_add_shell_word(&request->line, arguments[i]);
    }
    return is_taken ? 1 + is_apart : 0;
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
    bool is_taken = list_file_read(&arguments, path, is_relative, error);
    depth++;
    for (int i = 0, taken; is_taken && i < arguments.count; i += taken)
        is_taken = (taken = take_argument(request, arguments.items + i, error)) ||
                   (!strstr(error->message, path) && FAIL(error, "%s: %s", path, error->message));
    depth--;
    return is_taken;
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
    for (int i = 1, taken; arguments[i]; i += taken ? taken : 1) {
        if (!(taken = take_argument(&request, arguments + i, &error)) && !request.problem)
            request.problem = memory_copy_string(error.message);
    }
    if (request.shared_files.count)
        set_shared_files_apart(&request);
    if (!request.problem && request.marks && !request.is_each)
        request.problem = "--marks goes with --each";
    if (!request.problem && !request.paths.count && !request.wants_help && !request.wants_manual &&
        !request.wants_version)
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
