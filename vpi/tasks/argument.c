#include "tasks/argument.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "watch/hierarchy.h"

struct bits argument_bits(const struct object *argument)
{
    struct value value = host_read(argument);
    if (value.digits)
        return (struct bits){memory_copy_string(value.digits), value.is_signed};
    struct text digits = {0};
    text_add(&digits, "0");
    for (const char *letter = value.text; letter && *letter; letter++)
        for (int bit = 7; bit >= 0; bit--)
            text_add(&digits, "%d", (unsigned char)*letter >> bit & 1);
    return (struct bits){digits.data};
}

double argument_real(const struct object *argument)
{
    if (argument->kind == OBJECT_REAL)
        return host_read(argument).real;
    struct bits bits = argument_bits(argument);
    double real = 0;
    for (const char *digit = bits.digits; *digit; digit++) {
        double bit = *digit == '0' || *digit == '1' ? (double)(*digit - '0') : NAN;
        real = 2 * real + (digit == bits.digits && bits.is_signed ? -bit : bit);
    }
    free(bits.digits);
    return real;
}

bool argument_integer(const struct object *argument, int64_t *value)
{
    double real = round(argument_real(argument));
    if (argument->width == 32 && real > INT32_MAX)
        real -= 0x1p32;
    *value = isnan(real) ? 0 : (int64_t)fmax(fmin(real, INT32_MAX), INT32_MIN);
    return !isnan(real);
}

/* Leading zero bytes are padding. */
static char *text_from_digits(const char *digits)
{
    size_t count = strlen(digits), length = 0;
    char *text = memory_zeroed(count / 8 + 1, 1);
    bool is_text = count % 8 == 0 && strspn(digits, "01") == count;
    for (size_t at = 0; is_text && at < count; at += 8) {
        unsigned char byte = (unsigned char)logic_from_digits(digits + at, 8).bits;
        if (byte || length)
            text[length++] = (char)byte;
        is_text = byte >= ' ' || length == 0 || (byte && strchr("\t\r\n", byte));
    }
    if (is_text)
        return text;
    free(text);
    return NULL;
}

char *argument_text(const struct object *argument)
{
    if (object_has_bits(argument))
        return text_from_digits(host_read_digits(argument->handle));
    if (argument->kind != OBJECT_STRING && argument->kind != OBJECT_OMITTED)
        return NULL;
    return memory_copy_string(host_read(argument).text);
}

int call_first_integer(const struct call *call, int otherwise)
{
    int64_t number = otherwise;
    if (call->count && object_is_numeric(call->arguments))
        argument_integer(call->arguments, &number);
    return (int)number;
}

const char *call_signals(const struct call *call)
{
    enum { MOST_AROUND = 24 };
    struct text names = {0};
    for (int i = 0; i < call->count; i++)
        add_wave_name(&names, call->arguments[i].handle);
    struct handles around = {0};
    host_list(&around, call->scope, THE_SIGNALS);
    for (int i = 0; i < around.count && i < MOST_AROUND; i++)
        add_wave_name(&names, around.items[i]);
    free(around.items);
    return run_keep(call->run, names.data);
}

struct memory_layout call_memory_layout(const struct call *call)
{
    const struct options *options = &call->options;
    return (struct memory_layout){.width = option_part(options, OPT_SIZE, 0),
                                  .height = option_part(options, OPT_SIZE, 1),
                                  .format = option_text(options, OPT_FORMAT),
                                  .palette = option_palette(options),
                                  .planes_apart = option_is(options, OPT_PLANES, "apart"),
                                  .low_bits_first = option_is(options, OPT_ORDER, "lsb")};
}
