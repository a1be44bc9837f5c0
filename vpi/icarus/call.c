/* The life of a call: checked at load time, then read, given its screen, and run. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "icarus/call.h"
#include "icarus/entry.h"
#include "icarus/interrupts.h"
#include "icarus/observer.h"
#include "run/log.h"

const struct task *const task_families[] = {source_tasks, canvas_tasks, output_tasks,
                                            check_tasks,  input_tasks,  NULL};

const struct options no_options;
static struct call **calls;
static int call_count;

void call_forget_values(struct call *call)
{
    for (int i = 0; i < call->count; i++) {
        free(call->texts[i]);
        call->texts[i] = NULL;
    }
    if (call->options != &no_options && !call->option_string.is_constant) {
        options_free((struct options *)call->options);
        free((struct options *)call->options);
        call->options = &no_options;
    }
}

static bool read_options(struct call *call, struct error *error)
{
    char *words = argument_text(&call->option_string), *allowed = task_options(call->task);
    struct options *options = NEW(struct options);
    call->options = options;
    bool parsed = words ? options_parse(options, words, allowed, error)
                        : FAIL(error, "the last argument, for options, does not hold text");
    free(words);
    free(allowed);
    return parsed;
}

static bool read_values(struct call *call, struct error *error)
{
    for (int i = 0; i < call->count; i++) {
        const struct parameter *parameter = &call->parameters[i];
        bool is_color = parameter->kind == PARAMETER_COLOR;
        if (parameter->kind == PARAMETER_TEXT &&
            !(call->texts[i] = argument_text(&call->arguments[i])))
            return FAIL(error, "the argument %s does not hold text", parameter->name);
        if ((parameter->kind == PARAMETER_NUMBER || is_color) &&
            !argument_integer(&call->arguments[i], &call->numbers[i]))
            return FAIL(error, "the argument %s is X or Z\nis the design out of reset?",
                        parameter->name);
        if (is_color && (call->numbers[i] < 0 || call->numbers[i] > PIXEL_RGB))
            return FAIL(error, "the colour 'h%llx has more than 24 bits: write it as 24'hRRGGBB",
                        (unsigned long long)call->numbers[i] & UINT32_MAX);
        int width = call->arguments[i].width;
        if (is_color && call->runs == 0 && width > 1 && width < 24)
            site_note(call->site,
                      "%s:%d: a colour of %d bits is taken as the low bits of 24'hRRGGBB",
                      call->site->place.file, call->site->place.line, width);
    }
    return !call->option_string.handle || call->option_string.is_constant ||
           read_options(call, error);
}

static bool load(struct call *call, struct error *error)
{
    struct handles arguments = {0};
    sim_list(&arguments, vpiArgument, call->handle);
    bool matched = signature_match(call, &arguments, error);
    free(arguments.items);
    if (!matched || (call->option_string.is_constant && !read_options(call, error)))
        return false;
    if (!call->instance.handle)
        return true;
    if (option_given(call->options, OPT_SCREEN))
        return FAIL(error, "give either the instance or screen=, not both");
    call->screen = observer_screen(call->instance.handle, call->task->design, call->site, error);
    return call->screen != NULL;
}

static PLI_INT32 on_compile(ICARUS_VPI_CONST PLI_BYTE8 *task)
{
    entry_start_run();
    struct call *call = NEW(struct call);
    call->task = (const struct task *)task;
    call->handle = vpi_handle(vpiSysTfCall, NULL);
    call->options = &no_options;
    call->site = NEW(struct site);
    call->site->place = (struct place){call->task->name, sim_string(vpiFile, call->handle),
                                       vpi_get(vpiLineNo, call->handle)};
    vpi_put_userdata(call->handle, call);
    GROW(calls, call_count);
    calls[call_count++] = call;

    struct error error;
    if (!option_is_on(&run.plusargs, OPT_HELP) && !load(call, &error)) {
        struct text usage = {0};
        task_add_usage(&usage, call->task);
        site_error(call->site, "%s\nusage:%c%s", error.message, call->task->forms[1] ? '\n' : ' ',
                   usage.data);
        text_free(&usage);
        run_abort();
    }
    return 0;
}

bool calls_include_a_source(void)
{
    for (int i = 0; i < call_count; i++)
        if (calls[i]->task->screen == SCREEN_MADE)
            return true;
    return false;
}

bool calls_have_source_to_run(void)
{
    for (int i = 0; i < call_count; i++)
        if (calls[i]->task->screen == SCREEN_MADE && !calls[i]->runs)
            return !run.has_ended;
    return false;
}

static void give_result(const struct call *call)
{
    s_vpi_vecval word = {(PLI_INT32)(call->result.bits | call->result.unknown),
                         (PLI_INT32)call->result.unknown};
    vpi_put_value(call->handle, &(s_vpi_value){vpiVectorVal, {.vector = &word}}, NULL, vpiNoDelay);
}

static PLI_INT32 on_call(ICARUS_VPI_CONST PLI_BYTE8 *task)
{
    (void)task;
    struct call *call = vpi_get_userdata(vpi_handle(vpiSysTfCall, NULL));
    enum screen_use use = call->task->screen;
    struct error error;
    call->result = (struct logic){0, UINT32_MAX};
    interrupts_take_over();
    sim_set_in_task(true);
    call_settle_offer(call);
    bool is_read = !run.was_cut_short && read_values(call, &error);
    if (is_read && call_find_screen(call, &error)) {
        call->task->run(call);
    } else if (is_read && use == SCREEN_FOLLOWED && calls_have_source_to_run()) {
        call_wait_for_screen(call);
    } else if (!run.was_cut_short) {
        site_error(call->site, "%s", error.message);
        if (use == SCREEN_MADE || use == SCREEN_FOLLOWED) /* the testbench would wait for ever */
            run_abort();
    }
    if (use == SCREEN_MADE)
        calls_offer_screens();
    if (call->task->is_function)
        give_result(call);
    call->runs++;
    call_forget_values(call);
    sim_set_in_task(false);
    if (run.signal) /* a process that never waits would keep the scheduler from noticing */
        run.host.finish(true);
    return 0;
}

void calls_review_loaded(void)
{
    struct error error;
    if (run.was_cut_short || screen_count() > 0 || calls_include_a_source())
        return;
    screen_find(NULL, &error);
    for (int i = 0; i < call_count; i++) {
        if (calls[i]->task->screen >= SCREEN_NOW) {
            site_error(calls[i]->site, "%s", error.message);
            run_abort();
            return;
        }
    }
}

void calls_close(void)
{
    if (run.was_cut_short)
        return;
    calls_serve_waiting();
    int checks = 0, reached = 0;
    for (int i = 0; i < call_count; i++) {
        bool is_check = strncmp(calls[i]->task->name, "$check", strlen("$check")) == 0;
        checks += is_check;
        reached += is_check && calls[i]->runs;
    }
    if (checks > 0 && reached == 0)
        log_always("gamevpi: the run ended without reaching any of the testbench's checks");
}

const char *call_signals(const struct call *call)
{
    enum { MOST_AROUND = 24 };
    struct text names = {0};
    for (int i = 0; i < call->count; i++)
        sim_add_wave_name(&names, call->arguments[i].handle);
    vpiHandle scope = vpi_handle(vpiScope, call->handle);
    while (scope && vpi_get(vpiType, scope) != vpiModule)
        scope = vpi_handle(vpiScope, scope);
    struct handles around = {0};
    if (scope && !call->task->watches)
        sim_list_signals(&around, scope);
    for (int i = 0; i < around.count && i < MOST_AROUND; i++)
        sim_add_wave_name(&names, around.items[i]);
    free(around.items);
    return names.data;
}

static PLI_INT32 result_width(ICARUS_VPI_CONST PLI_BYTE8 *task)
{
    (void)task;
    return 32;
}

void tasks_register(void)
{
    for (const struct task *const *family = task_families; *family; family++)
        for (const struct task *task = *family; task->name; task++)
            vpi_register_systf(
                &(s_vpi_systf_data){.type = task->is_function ? vpiSysFunc : vpiSysTask,
                                    .sysfunctype = vpiSizedFunc,
                                    .tfname = task->name,
                                    .calltf = on_call,
                                    .compiletf = on_compile,
                                    .sizetf = task->is_function ? result_width : NULL,
                                    .user_data = (PLI_BYTE8 *)task});
}
