#include "tasks/signature.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tasks/argument.h"
#include "watch/hierarchy.h"

/* A parameter not listed here is a text if it is quoted, a signal if the task watches, and
 * otherwise a number. */
static const struct parameter special_parameters[] = {
    {"actual", PARAMETER_VALUE},        {"expected", PARAMETER_VALUE},
    {"condition", PARAMETER_CONDITION}, {"c", PARAMETER_COLOR},
    {"n", PARAMETER_VARIABLE},          {"register", PARAMETER_VARIABLE},
    {"mem", PARAMETER_MEMORY},          {"\"message\"", PARAMETER_MESSAGE},
    {"\"what\"", PARAMETER_MESSAGE},    {"value...", PARAMETER_ANYTHING},
    {"ps2_clk", PARAMETER_VARIABLE},    {"ps2_data", PARAMETER_VARIABLE},
    {"data", PARAMETER_VARIABLE},       {"rx", PARAMETER_VARIABLE},
};

/* A signal not listed here may have up to 32 bits, or be a constant. */
static const struct signal_rule {
    const char *names;
    int least, most;
    bool must_change;
} signal_rules[] = {
    {"clk sck latch clock tx clk_line data_line", 1, 1, true},
    {"hsync vsync de valid mosi dc cs_n", 1, 1},
    {"segments", 7, LOGIC_MAX_BITS, true},
    {"r g b", 1, COLOR_MAX_CHANNEL_BITS},
    {"uo_out", 8, 8},
    {"bricks", 1, 1 << 20, true},
    {"ok signal...", 1, LOGIC_MAX_BITS, true},
};

struct form {
    bool needs_instance;
    int count;
    struct parameter parameters[MAX_PARAMETERS];
    struct parameter repeated; /* has no name if there is none */
};

static struct form parse_form(const struct task *task, const char *text)
{
    struct form form = {0};
    while (*(text += strspn(text, ", "))) {
        struct parameter parameter = {.kind = task->watches ? PARAMETER_SIGNAL : PARAMETER_NUMBER};
        if (*text == '"')
            parameter.kind = PARAMETER_TEXT;
        size_t length = strcspn(text, ",");
        snprintf(parameter.name, sizeof parameter.name, "%.*s", (int)length, text);
        text += length;
        for (int i = 0; i < COUNT_OF(special_parameters); i++)
            if (strcmp(parameter.name, special_parameters[i].name) == 0)
                parameter.kind = special_parameters[i].kind;
        if (strcmp(parameter.name, "uut") == 0)
            form.needs_instance = true;
        else if (string_ends_with(parameter.name, "..."))
            form.repeated = parameter;
        else
            form.parameters[form.count++] = parameter;
    }
    return form;
}

static bool check_signal(const char *name, const struct object *argument, struct error *error)
{
    struct signal_rule rule = {name, 1, 32};
    for (int i = 0; i < COUNT_OF(signal_rules); i++)
        if (words_include(signal_rules[i].names, name))
            rule = signal_rules[i];
    if (argument->kind == OBJECT_EXPRESSION)
        return FAIL(error, "is %s, which cannot be watched: assign it to a wire, and pass the wire",
                    argument->description);
    if (argument->kind != OBJECT_SIGNAL && (argument->kind != OBJECT_CONSTANT || rule.must_change))
        return FAIL(error, "must be a signal, but is %s", argument->description);
    /* An unsized literal has 32 bits. A 0 or a 1 may stand for one bit, and a 0 for a wider bus. */
    uint64_t highest_literal = rule.most == 1 ? 1 : 0;
    if (argument->is_constant && argument->width == 32 && rule.least == 1 &&
        read_logic(argument->handle).bits <= highest_literal)
        return true;
    if (argument->width >= rule.least && argument->width <= rule.most)
        return true;
    bool is_narrow = argument->width < rule.least;
    const char *bound = is_narrow ? "at least " : "at most ";
    return FAIL(error, "has %d bit%s, and must have %s%d", argument->width, plural(argument->width),
                rule.least == rule.most ? "" : bound, is_narrow ? rule.least : rule.most);
}

static bool may_be_text(const struct object *argument)
{
    if (!object_has_bits(argument))
        return argument->kind == OBJECT_STRING || argument->kind == OBJECT_OMITTED;
    if (!argument->is_constant)
        return argument->width % 8 == 0;
    char *text = argument_text(argument);
    bool is_text = text && *text;
    free(text);
    return is_text;
}

/* A vector may hold a message, but one that is signed or narrow is taken for a number. A
 * constant must be wider than an integer, and a variable must have room for two letters. */
static bool may_be_message(const struct object *argument)
{
    int fewest_bits = argument->is_constant ? 40 : 16;
    return may_be_text(argument) &&
           !(object_has_bits(argument) && (argument->is_signed || argument->width < fewest_bits));
}

static bool check_kind(const struct parameter *parameter, const struct object *argument,
                       struct error *error)
{
    const char *found = argument->description;
    switch (parameter->kind) {
    case PARAMETER_ANYTHING:
        return true;
    case PARAMETER_SIGNAL:
        return check_signal(parameter->name, argument, error);
    case PARAMETER_TEXT:
        return may_be_text(argument) || FAIL(error, "must be a string, but is %s", found);
    case PARAMETER_MESSAGE:
        return may_be_message(argument) ||
               FAIL(error, "must be a string, but is %s%s", found,
                    object_is_numeric(argument) ? "\nto compare two values, use $check_equal" : "");
    case PARAMETER_VARIABLE:
        return (object_has_bits(argument) && argument->is_writable) ||
               FAIL(error, "must be a reg or an integer, to be written to, but is %s", found);
    case PARAMETER_MEMORY:
        return argument->kind == OBJECT_MEMORY || FAIL(error, "must be a memory, but is %s", found);
    case PARAMETER_VALUE:
        return object_is_numeric(argument) || argument->kind == OBJECT_STRING ||
               FAIL(error, "must be a number or a string, but is %s", found);
    default:
        return object_is_numeric(argument) || FAIL(error, "must be a number, but is %s", found);
    }
}

static bool takes_options(const struct task *task)
{
    return task->options || task_uses_screen(task) || task_is_check(task);
}

/* $render_frame("scale=2") and $check(ok, "optional") give options, and no name or message. */
static bool looks_like_options(const struct parameter *parameter, const struct object *argument)
{
    char *text = argument->is_constant ? argument_text(argument) : NULL;
    bool is_options = false;
    if (text && parameter->kind == PARAMETER_MESSAGE)
        is_options = strcmp(text, option_specs[OPT_OPTIONAL].name) == 0;
    else if (text && parameter->kind == PARAMETER_TEXT)
        is_options = strchr(text, '=') && !strchr(text, '.');
    free(text);
    return is_options;
}

/* Whether the task also has this form without its last parameter. */
static bool last_may_be_left_out(const struct task *task, int index, const struct form *form)
{
    if (index + 1 == MAX_FORMS || !task->forms[index + 1])
        return false;
    struct form next = parse_form(task, task->forms[index + 1]);
    return next.count == form->count - 1 && next.needs_instance == form->needs_instance;
}

/* Returns false, and leaves the error empty, if the number of arguments does not fit. */
static bool try_form(struct call *call, int index, struct error *error)
{
    const struct task *task = call->task;
    const struct object *given = call->arguments;
    struct form form = parse_form(task, task->forms[index]);
    int count = call->count;
    bool has_instance = call->instance.handle != NULL, repeats = *form.repeated.name;
    bool has_options = takes_options(task) && count > form.count &&
                       (!repeats || given[count - 1].kind == OBJECT_STRING);
    if (has_options)
        count--;
    if (count < form.count || (count > form.count && !repeats) ||
        (has_instance != form.needs_instance && !task_uses_screen(task)))
        return false;
    if (!has_options && count > 0 && last_may_be_left_out(task, index, &form) &&
        looks_like_options(&form.parameters[count - 1], &given[count - 1]))
        return false;
    const struct parameter options = {"\"options\"",
                                      task_is_check(task) ? PARAMETER_MESSAGE : PARAMETER_TEXT};
    int first_position = has_instance ? 2 : 1;
    for (int i = 0; i < call->count; i++) {
        const struct parameter *parameter = i < form.count ? &form.parameters[i] : &form.repeated;
        if (i == count)
            parameter = &options;
        if (!check_kind(parameter, &given[i], error))
            return FAIL(error, "argument %d (%s) %s", first_position + i, parameter->name,
                        error->message);
    }
    if (has_options)
        call->option_string = given[count];
    call->count = count;
    memcpy(call->parameters, form.parameters, sizeof call->parameters);
    return true;
}

bool signature_match(struct call *call, struct error *error)
{
    const struct task *task = call->task;
    while (call->count > 0 && call->arguments[call->count - 1].kind == OBJECT_OMITTED)
        call->count--;
    int total = call->count;
    bool takes_anything = strstr(task->forms[0], "value...") != NULL;
    if (call->count > 0 && call->arguments->kind == OBJECT_INSTANCE && !takes_anything) {
        call->instance = *call->arguments++;
        call->count--;
    }
    error->message[0] = '\0';
    for (int i = 0; i < MAX_FORMS && task->forms[i]; i++) {
        struct error why = {""};
        if (try_form(call, i, &why))
            return true;
        if (!*error->message)
            *error = why;
    }
    if (*error->message)
        return false;
    const char *detail = "";
    if (call->instance.handle)
        detail = " starting with an instance";
    else if (task->design)
        detail = " with no instance first";
    return FAIL(error, "no form takes %d argument%s%s", total, plural(total), detail);
}

bool task_writes_signals(const struct task *task)
{
    for (int i = 0; i < MAX_FORMS && task->forms[i]; i++) {
        struct form form = parse_form(task, task->forms[i]);
        for (int j = 0; j < form.count; j++)
            if (form.parameters[j].kind == PARAMETER_VARIABLE)
                return true;
    }
    return false;
}

void task_add_usage(struct text *text, const struct task *task)
{
    for (int i = 0; i < MAX_FORMS && task->forms[i]; i++) {
        const char *form = task->forms[i];
        text_add(text, "%s%s(", i ? "\n" : "", task->name);
        if (task_uses_screen(task))
            text_add(text, *form ? "[uut,] " : "[uut]");
        text_add(text, "%s", form);
        if (takes_options(task))
            text_add(text, *form || task_uses_screen(task) ? " [, \"options\"]" : "[\"options\"]");
        text_add(text, ")");
    }
}

option_set task_options(const struct task *task, struct option_union *room)
{
    option_union_add(room, task->options);
    option_union_add(room, task_is_check(task) ? OPTIONS(OPT_OPTIONAL) : NULL);
    return option_union_add(room, task_uses_screen(task) ? OPTIONS(OPT_SCREEN) : NULL);
}
