/* Checks of plain values, and the simulator's own $error and $fatal. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "tasks/argument.h"
#include "tasks/display.h"
#include "watch/rule_checker.h"

/* `label` may be NULL. `details` is NULL for a pass. */
static void give_verdict(struct call *call, const char *label, const char *details)
{
    struct check *check = site_check(call->site, label ? label : "");
    if (!details) {
        check_pass(call->site, check);
        return;
    }
    if (!check->result.signals)
        check->result.signals = call_signals(call);
    char *text = string_format("%s%s%s", label ? label : "",
                               label && *label && *details ? ": " : "", details);
    struct frame *picture =
        check_will_report(call->site, check, "value") ? screen_snapshot(call->run) : NULL;
    check_fail(
        call->site, check,
        &(struct failure){"value", *text ? text : "the condition is false", .picture = picture});
    frame_free(picture);
    free(text);
}

static void check_condition(struct call *call)
{
    double value = argument_real(&call->arguments[0]);
    if (isnan(value))
        give_verdict(call, call->texts[1], "the condition is X or Z");
    else
        give_verdict(call, call->texts[1], value == 0 ? "" : NULL);
}

/* As in Verilog, the narrower is extended, with its sign only if both are signed. */
static bool bits_are_equal(struct bits a, struct bits b)
{
    const char *wide = strlen(a.digits) >= strlen(b.digits) ? a.digits : b.digits;
    const char *narrow = wide == a.digits ? b.digits : a.digits;
    size_t extra = strlen(wide) - strlen(narrow);
    bool is_negative = a.is_signed && b.is_signed && *narrow == '1';
    return strspn(wide, "01") == strlen(wide) && strspn(wide, is_negative ? "1" : "0") >= extra &&
           strcmp(wide + extra, narrow) == 0;
}

static void add_hex(struct text *text, const char *digits)
{
    enum { LONGEST = 256 };
    size_t start = text->length;
    text_add(text, "%zu'h", strlen(digits));
    display_add_digits(text, digits, 4);
    if (text->length > start + LONGEST) {
        text->length = start + LONGEST;
        text_add(text, "...");
    }
}

/* A small number is shown in decimal, and a larger one in hexadecimal too. One that has an X, or
 * that a double cannot hold exactly, is shown only in hexadecimal. */
static void add_value(struct text *text, const struct object *argument, bool as_text)
{
    char *string = as_text ? argument_text(argument) : NULL;
    char *digits = argument->kind == OBJECT_REAL ? NULL : argument_bits(argument).digits;
    double real = string ? 0 : argument_real(argument);
    if (string) {
        text_add(text, "\"%s\"", string);
    } else if (!digits || (fabs(real) < 10 && argument->width != 0)) {
        text_add(text, "%.17g", real);
    } else if (fabs(real) < 0x1p53) {
        text_add(text, "%.0f (", real);
        add_hex(text, digits);
        text_add(text, ")");
    } else {
        add_hex(text, digits);
    }
    free(string);
    free(digits);
}

static void check_equal(struct call *call)
{
    const struct object *actual = &call->arguments[0], *expected = &call->arguments[1];
    bool are_equal;
    if (actual->kind == OBJECT_REAL || expected->kind == OBJECT_REAL) {
        are_equal = argument_real(actual) == argument_real(expected);
    } else {
        struct bits a = argument_bits(actual), b = argument_bits(expected);
        are_equal = bits_are_equal(a, b);
        site_add_value(call->site, "the value that it checks", a.digits, strlen(a.digits));
        free(a.digits);
        free(b.digits);
    }
    struct text details = {0};
    if (!are_equal) {
        bool as_text = actual->kind == OBJECT_STRING || expected->kind == OBJECT_STRING;
        text_add(&details, "expected ");
        add_value(&details, expected, as_text);
        text_add(&details, ", got ");
        add_value(&details, actual, as_text);
        if (isnan(argument_real(expected)))
            text_add(&details, "; X and Z equal nothing, not even themselves");
    }
    give_verdict(call, call->texts[2], details.data);
    text_free(&details);
}

static void check_always(struct call *call)
{
    enum { MESSAGE = 2 };
    if (call->runs > 0) /* it is watching already */
        return;
    handle_t *signals = memory_zeroed((size_t)call->count, sizeof *signals);
    int count = 0;
    for (int i = 0; i < call->count; i++)
        if (i != MESSAGE)
            signals[count++] = call->arguments[i].handle;
    rule_checker_start(call->site, call->texts[MESSAGE], signals, count);
    free(signals);
}

static void fail_with_text(struct call *call, int first, const char *otherwise)
{
    struct text text = {0};
    display_format(&text, call, first);
    give_verdict(call, NULL, text.length ? text.data : otherwise);
    text_free(&text);
}

/* The compiler turns a failed `assert` into a call with no arguments. */
static void error(struct call *call)
{
    fail_with_text(call, 0, "an assertion failed");
}

/* A number as the first argument of $fatal is a level of verbosity, and is not part of the
 * message. */
static void fatal(struct call *call)
{
    bool has_level = call->count > 0 && object_is_numeric(&call->arguments[0]);
    fail_with_text(call, has_level ? 1 : 0, "the testbench gave up");
    run_abort(call->run);
}

const struct task value_tasks[] = {
    {
        .name = "$check",
        .forms = {"condition, \"message\"", "condition"},
        .help = "Fails if the condition is 0 or has an X.",
        .run = check_condition,
    },
    {
        .name = "$check_equal",
        .forms = {"actual, expected, \"what\"", "actual, expected"},
        .help = "Fails if the two differ, or either has an X.",
        .run = check_equal,
    },
    {
        .name = "$check_always",
        .forms = {"clk, ok, \"message\", signal..."},
        .help = "Fails at any rising edge where the wire ok is 0 or X, and shows the signals.",
        .run = check_always,
        .watches = true,
    },
    {
        .name = "$error",
        .forms = {"value..."},
        .help = "Fails, with a text as $display makes. So does a failed assert.",
        .run = error,
    },
    {
        .name = "$fatal",
        .forms = {"value..."},
        .help = "Fails likewise, and ends the run.",
        .run = fatal,
    },
    {0},
};
