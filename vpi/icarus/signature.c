/* Checks a call's arguments against its task's forms, at load time. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "icarus/task.h"
#include "picture/color.h"

/* A parameter not listed here is a text if it is quoted, a signal if the task watches, and
 * otherwise a number. */
static const struct {
    const char *name;
    int kind;
} special_parameters[] = {
    {"actual", PARAMETER_VALUE}, {"expected", PARAMETER_VALUE}, {"condition", PARAMETER_CONDITION},
    {"c", PARAMETER_COLOR},      {"n", PARAMETER_VARIABLE},     {"register", PARAMETER_VARIABLE},
    {"mem", PARAMETER_MEMORY},
};

/* A signal not listed here may have up to 32 bits. */
static const struct {
    const char *name;
    int least, most;
} signal_widths[] = {
    {"clk", 1, 1},
    {"hsync", 1, 1},
    {"vsync", 1, 1},
    {"de", 1, 1},
    {"valid", 1, 1},
    {"r", 1, COLOR_MAX_CHANNEL_BITS},
    {"g", 1, COLOR_MAX_CHANNEL_BITS},
    {"b", 1, COLOR_MAX_CHANNEL_BITS},
    {"uo_out", 8, 8},
    {"bricks", 1, 1 << 20},
};

struct form {
    bool needs_instance;
    int count;
    struct parameter parameters[MAX_ARGUMENTS];
};

static struct form parse_form(const struct task *task, const char *text)
{
    struct form form = {0};
    while (*(text += strspn(text, ", "))) {
        struct parameter parameter = {.kind = *text == '"'    ? PARAMETER_TEXT
                                              : task->watches ? PARAMETER_SIGNAL
                                                              : PARAMETER_NUMBER};
        size_t length = strcspn(text, ",");
        snprintf(parameter.name, sizeof parameter.name, "%.*s", (int)length, text);
        text += length;
        for (int i = 0; i < COUNT_OF(special_parameters); i++)
            if (strcmp(parameter.name, special_parameters[i].name) == 0)
                parameter.kind = special_parameters[i].kind;
        if (strcmp(parameter.name, "uut") == 0)
            form.needs_instance = true;
        else
            form.parameters[form.count++] = parameter;
    }
    return form;
}

static bool check_signal(const char *name, const struct argument *argument, struct error *error)
{
    if (argument->kind == ARGUMENT_EXPRESSION)
        return FAIL(error, "is %s, which cannot be watched: assign it to a wire, and pass the wire",
                    argument->description);
    bool must_change = strcmp(name, "clk") == 0 || strcmp(name, "bricks") == 0;
    if (argument->kind != ARGUMENT_SIGNAL && (argument->kind != ARGUMENT_CONSTANT || must_change))
        return FAIL(error, "must be a signal, but is %s", argument->description);
    int least = 1, most = 32;
    for (int i = 0; i < COUNT_OF(signal_widths); i++) {
        if (strcmp(name, signal_widths[i].name) == 0) {
            least = signal_widths[i].least;
            most = signal_widths[i].most;
        }
    }
    /* A plain 0 or 1 has 32 bits. */
    if (argument->is_constant && argument->width == 32 && least == 1 &&
        sim_read(argument->handle).bits <= (most == 1))
        return true;
    if (argument->width < least || argument->width > most)
        return FAIL(error, "has %d bit%s, and must have %s%d", argument->width,
                    plural(argument->width), least == most ? "" : "at most ", most);
    return true;
}

static bool may_be_text(const struct argument *argument)
{
    if (!argument_has_bits(argument))
        return argument->kind == ARGUMENT_STRING || argument->kind == ARGUMENT_OMITTED;
    if (!argument->is_constant)
        return argument->width % 8 == 0;
    char *text = argument_text(argument);
    bool is_text = text && *text;
    free(text);
    return is_text;
}

static bool check_kind(const struct parameter *parameter, const struct argument *argument,
                       struct error *error)
{
    const char *found = argument->description;
    switch (parameter->kind) {
    case PARAMETER_SIGNAL:
        return check_signal(parameter->name, argument, error);
    case PARAMETER_TEXT:
        return may_be_text(argument) || FAIL(error, "must be a string, but is %s", found);
    case PARAMETER_VARIABLE:
        return (argument_has_bits(argument) && argument->is_writable) ||
               FAIL(error, "must be a reg or an integer, to be written to, but is %s", found);
    case PARAMETER_MEMORY:
        return argument->kind == ARGUMENT_MEMORY ||
               FAIL(error, "must be a memory, but is %s", found);
    case PARAMETER_VALUE:
        return argument_is_numeric(argument) || argument->kind == ARGUMENT_STRING ||
               FAIL(error, "must be a number or a string, but is %s", found);
    default:
        return argument_is_numeric(argument) || FAIL(error, "must be a number, but is %s", found);
    }
}

/* $render_frame("scale=2") gives options, and no file name. */
static bool looks_like_options(const struct argument *argument)
{
    char *text = argument->is_constant ? argument_text(argument) : NULL;
    bool is_options = text && strchr(text, '=') && !strchr(text, '.');
    free(text);
    return is_options;
}

static bool takes_options(const struct task *task)
{
    return task->options || task->screen >= SCREEN_NOW;
}

/* `given` are the arguments after any uut. False with no message if their number does not fit. */
static bool try_form(struct call *call, const struct form *form, bool is_contested,
                     const struct argument *given, int count, struct error *error)
{
    const struct task *task = call->task;
    bool has_instance = call->instance.handle != NULL;
    bool has_options = count == form->count + 1 && takes_options(task);
    bool allows_instance = task->screen == SCREEN_NOW || task->screen == SCREEN_FOLLOWED;
    if ((count != form->count && !has_options) ||
        (has_instance != form->needs_instance && !allows_instance))
        return false;
    for (int i = 0; i < count; i++) {
        static const struct parameter options = {"\"options\"", PARAMETER_TEXT};
        const struct parameter *parameter = i < form->count ? &form->parameters[i] : &options;
        if (!check_kind(parameter, &given[i], error))
            return FAIL(error, "argument %d (%s) %s", i + 1 + has_instance, parameter->name,
                        error->message);
    }
    /* Where a last text may be either a file name or options, its look decides. */
    if (count > 0 && is_contested && given[count - 1].is_constant &&
        looks_like_options(&given[count - 1]) != has_options)
        return false;
    call->count = form->count;
    memcpy(call->arguments, given, (size_t)form->count * sizeof *given);
    memcpy(call->parameters, form->parameters, sizeof call->parameters);
    if (has_options)
        call->option_string = given[form->count];
    return true;
}

/* Whether the next form differs from this one only by a last text, and fits as many arguments. */
static bool has_rival(const struct task *task, int index, const struct form *form, int count)
{
    if (index + 1 == MAX_FORMS || !task->forms[index + 1] || !takes_options(task))
        return false;
    struct form next = parse_form(task, task->forms[index + 1]);
    const struct form *longer = next.count > form->count ? &next : form;
    return abs(next.count - form->count) == 1 && next.needs_instance == form->needs_instance &&
           count == longer->count && longer->parameters[count - 1].kind == PARAMETER_TEXT;
}

bool signature_match(struct call *call, const struct handles *arguments, struct error *error)
{
    struct argument all[MAX_ARGUMENTS + 2], *given = all;
    int count = arguments->count;
    if (count > COUNT_OF(all))
        return FAIL(error, "%d arguments are too many", count);
    for (int i = 0; i < count; i++)
        all[i] = argument_classify(arguments->items[i]);
    while (count > 0 && all[count - 1].kind == ARGUMENT_OMITTED)
        count--;
    int total = count;
    if (count > 0 && all[0].kind == ARGUMENT_INSTANCE) {
        call->instance = *given++;
        count--;
    }

    error->message[0] = '\0';
    for (int i = 0; i < MAX_FORMS && call->task->forms[i]; i++) {
        struct form form = parse_form(call->task, call->task->forms[i]);
        struct error why = {""};
        if (try_form(call, &form, has_rival(call->task, i, &form, count), given, count, &why))
            return true;
        if (!*error->message)
            *error = why;
    }
    if (!*error->message)
        error_format(error, "no form takes %d argument%s%s", total, plural(total),
                     call->instance.handle ? " starting with an instance"
                     : call->task->design  ? " with no instance first"
                                           : "");
    return false;
}

void task_add_usage(struct text *text, const struct task *task)
{
    bool allows_instance = task->screen == SCREEN_NOW || task->screen == SCREEN_FOLLOWED;
    for (int i = 0; i < MAX_FORMS && task->forms[i]; i++) {
        const char *form = task->forms[i];
        text_add(text, "%s%s(%s%s%s)", i ? "\n" : "", task->name,
                 allows_instance ? (*form ? "[uut,] " : "[uut]") : "", form,
                 !takes_options(task)       ? ""
                 : *form || allows_instance ? " [, \"options\"]"
                                            : "[\"options\"]");
    }
}

char *task_options(const struct task *task)
{
    const char *own = task->options ? task->options : "";
    if (task->screen < SCREEN_NOW)
        return memory_copy_string(own);
    return string_format("%s%sscreen", own, *own ? " " : "");
}
