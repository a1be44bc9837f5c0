/* The host's calls for running, and for values. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "icarus/icarus.h"

int icarus_version(void)
{
    s_vpi_vlog_info info;
    return vpi_get_vlog_info(&info) ? (int)strtol(info.version, NULL, 10) : 0;
}

void host_print(const char *text)
{
    vpi_printf("%s", text);
    vpi_flush();
}

uint64_t host_now(void)
{
    s_vpi_time time = {.type = vpiSimTime};
    vpi_get_time(NULL, &time);
    return ticks_of(&time);
}

void host_finish(void)
{
    vpi_control(vpiFinish, 0);
}

/* vvp copies the request, so one static request is reused, which is faster than building a new
 * one. */
static inline void schedule(PLI_INT32 reason, uint64_t delay, PLI_INT32 (*callback)(p_cb_data),
                            void *context)
{
    static s_vpi_time time = {vpiSimTime};
    static s_cb_data request = {.time = &time};
    time.high = (PLI_UINT32)(delay >> 32);
    time.low = (PLI_UINT32)delay;
    request.reason = reason;
    request.cb_rtn = callback;
    request.user_data = context;
    vpi_register_cb(&request);
}

static PLI_INT32 on_moment(p_cb_data data)
{
    const struct deferred *deferred = (struct deferred *)data->user_data;
    deferred->run(deferred->context);
    return 0;
}

/* A cbNextSimTime that is registered from another one loops for ever on Icarus 11 and 12. */
static PLI_INT32 on_settled_before_next_step(p_cb_data data)
{
    schedule(cbNextSimTime, 0, on_moment, data->user_data);
    return 0;
}

void host_defer(enum moment moment, uint64_t delay, struct deferred *deferred)
{
    if (moment == AFTER_DELAY)
        schedule(cbAfterDelay, delay, on_moment, deferred);
    else if (moment == AFTER_UPDATES)
        schedule(cbReadWriteSynch, 0, on_moment, deferred);
    else if (moment == WHEN_SETTLED)
        schedule(cbReadOnlySynch, 0, on_moment, deferred);
    else
        schedule(cbReadOnlySynch, 0, on_settled_before_next_step, deferred);
}

void host_power_up(struct deferred *fill)
{
    host_defer(AFTER_UPDATES, 0, fill);
}

const char *host_read_digits(handle_t handle)
{
    s_vpi_value value = {.format = vpiBinStrVal};
    vpi_get_value(vpi_of(handle), &value);
    return value.format == vpiBinStrVal && value.value.str ? value.value.str : "x";
}

void host_write(handle_t handle, const char *digits)
{
    vpi_put_value(vpi_of(handle), &(s_vpi_value){vpiBinStrVal, {.str = (char *)digits}}, NULL,
                  vpiNoDelay);
}

/* Before version 13, a literal that passes through a string variable keeps the compiler's octal
 * escapes for quotes, backslashes and bytes outside ASCII. */
static char *undo_escapes(char *text)
{
    if (!strchr(text, '\\') || icarus_version() >= 13)
        return text;
    char *end = text;
    for (const char *at = text; *at; end++) {
        if (*at == '\\' && strspn(at + 1, "01234567") >= 3) {
            *end = (char)((at[1] - '0') << 6 | (at[2] - '0') << 3 | (at[3] - '0'));
            at += 4;
        } else {
            *end = *at++;
        }
    }
    *end = '\0';
    return text;
}

static s_vpi_value read_as(vpiHandle handle, PLI_INT32 format)
{
    s_vpi_value value = {.format = format};
    vpi_get_value(handle, &value);
    return value;
}

static const char *time_as_digits(const s_vpi_time *time)
{
    static char digits[LOGIC_MAX_BITS + 1];
    logic_to_digits((struct logic){ticks_of(time)}, LOGIC_MAX_BITS, digits);
    return digits;
}

/* Only a word's decimal form shows that it is signed. If its top bit is 0, either answer gives the
 * same value. */
static bool word_is_signed(vpiHandle word)
{
    s_vpi_value value = read_as(word, vpiDecStrVal);
    bool is_negative = value.format == vpiDecStrVal && value.value.str && *value.value.str == '-';
    return is_negative || *host_read_digits((handle_t)word) == '0';
}

struct value host_read(const struct object *object)
{
    vpiHandle handle = vpi_of(object->handle);
    if (object_has_bits(object)) {
        bool is_signed =
            vpi_get(vpiType, handle) == vpiMemoryWord ? word_is_signed(handle) : object->is_signed;
        return (struct value){host_read_digits(object->handle), .is_signed = is_signed};
    }
    if (object->kind == OBJECT_REAL)
        return (struct value){.real = read_as(handle, vpiRealVal).value.real};
    if (object->kind == OBJECT_TIME)
        return (struct value){.digits = time_as_digits(read_as(handle, vpiTimeVal).value.time)};
    char *text = read_as(handle, vpiStringVal).value.str;
    if (!text)
        return (struct value){.text = ""};
    return (struct value){.text = object->is_constant ? text : undo_escapes(text)};
}

/* Driving a clock from here costs less than Verilog would. */
struct driven_clock {
    vpiHandle input;
    s_vpi_value level;
    s_vpi_time lasts[2];
    s_cb_data next_edge;
    bool is_stopped;
};

static PLI_INT32 on_edge(p_cb_data data)
{
    struct driven_clock *clock = (struct driven_clock *)data->user_data;
    if (clock->is_stopped) {
        free(clock);
        return 0;
    }
    clock->level.value.scalar ^= 1; /* vpi0 is 0, and vpi1 is 1 */
    vpi_put_value(clock->input, &clock->level, NULL, vpiNoDelay);
    clock->next_edge.time = &clock->lasts[clock->level.value.scalar];
    vpi_register_cb(&clock->next_edge);
    return 0;
}

void host_start_clock(struct host_clock *clock, uint64_t delay)
{
    struct driven_clock *driven = NEW(struct driven_clock);
    clock->running = driven;
    *driven = (struct driven_clock){
        .input = vpi_of(clock->signal),
        .level = {vpiScalarVal, {.scalar = *host_read_digits(clock->signal) == '1' ? vpi1 : vpi0}},
        .next_edge = {cbAfterDelay, on_edge, .user_data = (PLI_BYTE8 *)driven}};
    for (int level = 0; level < 2; level++)
        driven->lasts[level] = (s_vpi_time){vpiSimTime, (PLI_UINT32)(clock->lasts[level] >> 32),
                                            (PLI_UINT32)clock->lasts[level], 0};
    schedule(cbAfterDelay, delay, on_edge, driven);
}

void host_stop_clock(struct host_clock *clock)
{
    if (clock->running)
        ((struct driven_clock *)clock->running)->is_stopped = true;
    clock->running = NULL;
}

bool host_toggles(handle_t signal)
{
    (void)signal;
    return false;
}
