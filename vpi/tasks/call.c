#include "tasks/call.h"

#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "io/files/path.h"
#include "run/log.h"
#include "tasks/argument.h"
#include "tasks/signature.h"
#include "watch/observer.h"

static bool is_text(const struct parameter *parameter)
{
    return parameter->kind == PARAMETER_TEXT || parameter->kind == PARAMETER_MESSAGE;
}

static bool read_options(struct call *call, struct error *error)
{
    char *words = argument_text(&call->option_string);
    struct option_union room = {0};
    option_set allowed = task_options(call->task, &room);
    if (call->instance.handle && !(task_is_check(call->task) && call->task->design))
        option_union_add(&room, OPTIONS(DESCRIPTION_OPTIONS));
    bool parsed = words ? options_parse(&call->options, words, allowed, error)
                        : FAIL(error, "the last argument, for options, does not hold text");
    free(words);
    return parsed;
}

/* Input files are reserved at load time, so that no output can overwrite them first. */
static bool reserve_inputs(const struct call *call, struct error *error)
{
    bool is_reserved = true;
    for (int i = 0; call->task->reads && is_reserved && i < call->count; i++) {
        if (!is_text(&call->parameters[i]))
            continue;
        char *path = call->arguments[i].is_constant ? argument_text(&call->arguments[i]) : NULL;
        if (path)
            is_reserved = files_reserve(call->run, path, call->task->reads, error);
        else
            files_expect_late_names(call->run);
        free(path);
    }
    return is_reserved;
}

static bool load(struct call *call, struct error *error)
{
    if (!signature_match(call, error) || !reserve_inputs(call, error) ||
        (call->option_string.is_constant && !read_options(call, error)))
        return false;
    if (!call->instance.handle)
        return true;
    if (option_given(&call->options, OPT_SCREEN))
        return FAIL(error, "give either the instance or screen=, not both");
    call->known = observer_find(call->site, call->instance.handle, call->task->design, error);
    call->screen = call->known ? call->known->source.screen : NULL;
    return call->known && description_read_options(call->known, &call->options, error);
}

bool call_load(struct call *call)
{
    struct error error;
    if (load(call, &error))
        return true;
    struct text usage = {0};
    task_add_usage(&usage, call->task);
    site_error(call->site, "%s\nusage:%c%s", error.message, call->task->forms[1] ? '\n' : ' ',
               usage.data);
    text_free(&usage);
    return false;
}

static bool read_text(struct call *call, int index, struct error *error)
{
    const struct object *argument = &call->arguments[index];
    const struct parameter *parameter = &call->parameters[index];
    char *text = call->texts[index] = argument_text(argument);
    if (text && call->task->reads && call->run->start_folder && parameter->kind == PARAMETER_TEXT) {
        call->texts[index] = path_join(call->run->start_folder, text);
        free(text);
        return true;
    }
    /* Bits that spell under two letters are a number, unless they are a wide, empty string. */
    bool is_number = text && parameter->kind == PARAMETER_MESSAGE && object_has_bits(argument) &&
                     strlen(text) < 2 && (*text || argument->width <= LOGIC_MAX_BITS);
    return (text && !is_number) ||
           FAIL(error, "the argument %s does not hold text", parameter->name);
}

static bool read_number(struct call *call, int index, struct error *error)
{
    const struct parameter *parameter = &call->parameters[index];
    int64_t *number = &call->numbers[index];
    int width = call->arguments[index].width;
    if (!argument_integer(&call->arguments[index], number))
        return FAIL(error, "the argument %s is X or Z\nis the design out of reset?",
                    parameter->name);
    if (parameter->kind != PARAMETER_COLOR)
        return true;
    if (*number < 0 || *number > PIXEL_RGB)
        return FAIL(error, "the colour 'h%llx has more than 24 bits: write it as 24'hRRGGBB",
                    (unsigned long long)*number & UINT32_MAX);
    if (call->runs == 0 && width > 1 && width < 24)
        site_note(call->site, "%s:%d: a colour of %d bits is taken as the low bits of 24'hRRGGBB",
                  call->site->place.file, call->site->place.line, width);
    return true;
}

bool call_read_values(struct call *call, struct error *error)
{
    for (int i = 0; i < min64(call->count, MAX_PARAMETERS); i++) {
        const struct parameter *parameter = &call->parameters[i];
        bool is_number = parameter->kind == PARAMETER_NUMBER || parameter->kind == PARAMETER_COLOR;
        if ((is_text(parameter) && !read_text(call, i, error)) ||
            (is_number && !read_number(call, i, error)))
            return false;
    }
    if (call->option_string.handle && !call->option_string.is_constant &&
        !read_options(call, error))
        return false;
    if (!call->known || call->options.count == 0)
        return true;
    screen_catch_up(call->screen); /* earlier steps are checked with the old options */
    return description_read_options(call->known, &call->options, error);
}

void call_forget_values(struct call *call)
{
    for (int i = 0; i < MAX_PARAMETERS; i++) {
        free(call->texts[i]);
        call->texts[i] = NULL;
    }
    if (!call->option_string.is_constant)
        options_free(&call->options);
}

bool call_postpones_finish(const struct call *call)
{
    struct run *run = call->run;
    if (!run->periods_awaited || run->finish_is_due)
        return false;
    log_note(run, "the run goes on to the next vsync, since $check_timing needs a whole period");
    run->finish_is_due = true;
    return true;
}

/* $check(0, "...") marks a place that a correct run never reaches, so it is not reported as
 * unreached. */
static const char *excuse_for_unreached(const struct call *call)
{
    const struct object *first = call->count ? &call->arguments[0] : NULL;
    if (first && call->parameters[0].kind == PARAMETER_CONDITION && first->is_constant &&
        argument_real(first) == 0)
        return "a trap, which was not reached";
    if (option_is_on(&call->options, OPT_OPTIONAL))
        return "optional, and not reached";
    if (option_is(&call->run->plusargs, OPT_UNREACHED, "allow"))
        return "not reached, which unreached=allow permits";
    return run_was_cut_short(call->run) ? "not reached, since the run was cut short" : NULL;
}

void call_close(struct call *call)
{
    if (!task_is_check(call->task) || call->runs > 0)
        return;
    char *label = NULL;
    for (int i = 0; i < min64(call->count, MAX_PARAMETERS) && !label; i++)
        if (is_text(&call->parameters[i]) && call->arguments[i].is_constant)
            label = argument_text(&call->arguments[i]);
    const char *excuse = excuse_for_unreached(call);
    if (excuse) {
        site_skip(call->site, label ? label : "", excuse);
    } else {
        char *text = string_format(
            "%s%sthe %s before this check was reached, in %s\nif that is meant, give it the option "
            "\"optional\", or run with +gamevpi.unreached=allow",
            label ? label : "", label ? ": " : "",
            call->run->ending == ENDING_WINDOW_CLOSED ? "window was closed" : "run ended",
            host_name(call->scope, NAME_WITH_PATH));
        check_fail(call->site, site_check(call->site, label ? label : ""),
                   &(struct failure){"unreached", text});
        free(text);
    }
    free(label);
}
