/* Stands in for a testbench: drives the clock from C, which costs less than Verilog would. */
#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "icarus/auto.h"
#include "run/run.h"

enum { RESET_CLOCKS = 16, HALF_PERIOD_NS = 20 };

static struct {
    vpiHandle clock, reset;
    bool reset_level;
    char *reset_digits, *reset_digit; /* the whole input, and the reset among its bits */
    struct handles held;
    char **held_digits;
    s_cb_data next_edge;
    s_vpi_time half_period;
    uint64_t half_periods;
} driver;

static void drive_bit(vpiHandle net, bool level)
{
    vpi_put_value(net, &(s_vpi_value){vpiScalarVal, {.scalar = level ? vpi1 : vpi0}}, NULL,
                  vpiNoDelay);
}

static void drive_reset(bool is_active)
{
    if (!driver.reset)
        return;
    *driver.reset_digit = is_active == driver.reset_level ? '1' : '0';
    sim_write_digits(driver.reset, driver.reset_digits);
}

static PLI_INT32 on_edge(p_cb_data data)
{
    (void)data;
    uint64_t count = ++driver.half_periods;
    drive_bit(driver.clock, count % 2);
    if (count == 2 * (uint64_t)RESET_CLOCKS)
        drive_reset(false);
    vpi_register_cb(&driver.next_edge);
    return 0;
}

static PLI_INT32 on_reset(p_cb_data data)
{
    (void)data;
    drive_reset(true);
    vpi_register_cb(&driver.next_edge);
    return 0;
}

/* Values put any earlier are lost on Icarus 11 and 12. Reset starts inactive, so that a design
 * that waits for its edge gets one. */
static PLI_INT32 on_time_zero(p_cb_data data)
{
    (void)data;
    for (int i = 0; i < driver.held.count; i++)
        sim_write_digits(driver.held.items[i], driver.held_digits[i]);
    drive_bit(driver.clock, 0);
    drive_reset(false);
    sim_schedule(cbAfterDelay, sim_ticks(&driver.half_period), on_reset, NULL);
    return 0;
}

/* Takes 5, 0x1f, 0b101 or Verilog's 8'h1f. */
static bool parse_value(const char *text, char *digits)
{
    const char *tick = strchr(text, '\'');
    const char *letter = tick                                                   ? tick + 1
                         : text[0] == '0' && text[1] && strchr("xXbB", text[1]) ? text + 1
                                                                                : NULL;
    int base = !letter || !*letter       ? 10
               : strchr("xXhH", *letter) ? 16
               : strchr("bB", *letter)   ? 2
               : strchr("dD", *letter)   ? 10
                                         : 0;
    const char *start = letter && *letter ? letter + 1 : text;
    char *end;
    errno = 0;
    unsigned long long value = strtoull(start, &end, base ? base : 10);
    for (size_t i = strlen(digits); i-- > 0; value >>= 1)
        digits[i] = value & 1 ? '1' : '0';
    return base && isxdigit((unsigned char)*start) && !*end && !errno && value == 0;
}

static bool apply_setting(const char *setting, struct error *error)
{
    size_t length = strcspn(setting, "=");
    struct text names = {0};
    for (int i = 0; i < driver.held.count; i++) {
        const char *name = vpi_get_str(vpiName, driver.held.items[i]);
        if (strlen(name) == length && strncmp(name, setting, length) == 0) {
            text_free(&names);
            return (setting[length] && parse_value(setting + length + 1, driver.held_digits[i])) ||
                   FAIL(error,
                        "+gamevpi.set=%s needs a value of at most %zu bits, such as 5, 0x1f or "
                        "0b101",
                        setting, strlen(driver.held_digits[i]));
        }
        text_add_item(&names, name);
    }
    error_format(error, "+gamevpi.set=%s names no input that can be set; those are: %s", setting,
                 names.length ? names.data : "(none)");
    text_free(&names);
    return false;
}

static bool hold_other_inputs(const struct casting *casting, struct error *error)
{
    driver.held_digits = memory_zeroed((size_t)casting->inputs.count, sizeof(char *));
    for (int i = 0; i < casting->inputs.count; i++) {
        vpiHandle input = casting->inputs.items[i];
        if (input == driver.clock)
            continue;
        size_t bits = (size_t)vpi_get(vpiSize, input);
        char *digits = memset(memory_zeroed(bits + 1, 1),
                              name_idles_high(vpi_get_str(vpiName, input)) ? '1' : '0', bits);
        if (input == driver.reset) {
            driver.reset_digits = digits;
            driver.reset_digit = digits + bits - 1 - casting->reset_bit;
        }
        if (input != driver.reset || bits > 1) {
            driver.held_digits[driver.held.count] = digits;
            handles_add(&driver.held, input);
        }
    }
    const char *given = option_text(&run.plusargs, OPT_SET);
    char *settings = memory_copy_string(given ? given : ""), *rest;
    bool applied = true;
    for (char *one = strtok_r(settings, ",", &rest); applied && one;
         one = strtok_r(NULL, ",", &rest))
        applied = apply_setting(one, error);
    free(settings);
    return applied;
}

bool driver_start(const struct casting *casting, struct text *text, struct error *error)
{
    driver.clock = casting->roles[ROLE_CLOCK];
    driver.reset = casting->roles[ROLE_RESET];
    if (driver.reset) {
        driver.reset_level = option_given(&run.plusargs, OPT_RESET_ACTIVE)
                                 ? option_is(&run.plusargs, OPT_RESET_ACTIVE, "high")
                                 : !name_is_active_low(vpi_get_str(vpiName, driver.reset));
        text_add(text, " reset_active=%s", driver.reset_level ? "high" : "low");
    } else {
        text_add(text, " reset=none");
    }
    if (!hold_other_inputs(casting, error))
        return false;
    if (driver.reset && !driver.reset_digit)
        return FAIL(error, "the reset must be an input of the design");
    for (int i = 0; i < driver.held.count; i++) {
        const char *digits = driver.held_digits[i], *significant = digits + strspn(digits, "0");
        text_add(text, "%s%s=%s%s", i ? "," : " set=", vpi_get_str(vpiName, driver.held.items[i]),
                 strlen(significant) > 1 ? "0b" : "", *significant ? significant : "0");
    }

    /* 25 MHz, where the design has a timescale. */
    driver.half_period = (s_vpi_time){.type = vpiSimTime, .low = HALF_PERIOD_NS};
    for (int precision = run.host.precision; precision < -9; precision++)
        driver.half_period.low *= 10;
    driver.next_edge =
        (s_cb_data){.reason = cbAfterDelay, .cb_rtn = on_edge, .time = &driver.half_period};
    sim_schedule(cbAfterDelay, 0, on_time_zero, NULL);
    return true;
}
