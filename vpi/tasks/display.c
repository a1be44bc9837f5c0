#include "tasks/display.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "tasks/argument.h"

enum { NOT_GIVEN = -1, WIDEST = 999 };

/* One % of a format. */
struct directive {
    char letter;
    bool is_left, pads_with_zeros;
    int width, precision;
};

/* Lower case if all the bits are x or all are z, and upper case if only some are. */
static char unknown_letter(const char *digits, size_t count)
{
    if (strspn(digits, "x") >= count)
        return 'x';
    if (strspn(digits, "z") >= count)
        return 'z';
    return strcspn(digits, "x") < count ? 'X' : 'Z';
}

void display_add_digits(struct text *text, const char *digits, size_t bits_per_digit)
{
    size_t count = strlen(digits), group = (count - 1) % bits_per_digit + 1;
    for (size_t at = 0; at < count; at += group, group = bits_per_digit) {
        struct logic value = logic_from_digits(digits + at, group);
        text_add(text, "%c",
                 value.unknown ? unknown_letter(digits + at, group)
                               : "0123456789abcdef"[value.bits]);
    }
}

/* Works for any width. The decimal digits are kept lowest first, and doubled for each bit. */
static void add_decimal(struct text *text, struct bits bits)
{
    size_t count = strlen(bits.digits), length = 1;
    if (strspn(bits.digits, "01") < count) {
        text_add(text, "%c", unknown_letter(bits.digits, count));
        return;
    }
    bool is_negative = bits.is_signed && *bits.digits == '1';
    const char *lowest_one = strrchr(bits.digits, '1'); /* negation inverts all above it */
    char *decimal = memory_zeroed(count / 3 + 2, 1);
    for (const char *bit = bits.digits; *bit; bit++) {
        int carry = (*bit == '1') != (is_negative && bit < lowest_one);
        for (size_t i = 0; i < length || carry; i++, carry /= 10) {
            carry += 2 * decimal[i];
            decimal[i] = (char)(carry % 10);
            if (i == length)
                length++;
        }
    }
    text_add(text, "%s", is_negative ? "-" : "");
    while (length-- > 0)
        text_add(text, "%d", decimal[length]);
    free(decimal);
}

static size_t bits_per_digit_of(char letter)
{
    if (letter == 'b')
        return 1;
    return letter == 'o' ? 3 : 4;
}

/* Returns the width to pad to if the format gives none. `text` must start empty. */
static int add_number(struct text *text, const struct object *argument, struct directive directive)
{
    if (argument->kind == OBJECT_REAL) {
        text_add(text, "%.0f", argument_real(argument));
        return 0;
    }
    struct bits bits = argument_bits(argument);
    int size = (int)strlen(bits.digits), width = 0;
    if (directive.letter == 'd') {
        add_decimal(text, bits);
        int sign = bits.is_signed ? 1 : 0;
        width = (int)ceil((size - sign) * log10(2)) + sign;
    } else {
        display_add_digits(text, bits.digits, bits_per_digit_of(directive.letter));
        if (directive.width == 0) { /* %0h drops leading zeros, but keeps one digit */
            size_t zeros =
                (size_t)min64((int64_t)strspn(text->data, "0"), (int64_t)text->length - 1);
            text->length -= zeros;
            memmove(text->data, text->data + zeros, text->length + 1);
        }
    }
    free(bits.digits);
    return width;
}

/* Adds an argument with no padding. Returns the width to pad to if the format gives none. */
static int add_plain(struct text *text, const struct call *call, const struct object *argument,
                     struct directive directive)
{
    enum { TIME_WIDTH = 20 };
    if (!object_is_numeric(argument) && argument->kind != OBJECT_STRING) {
        text_add(text, "%s", argument->kind == OBJECT_OMITTED ? " " : "?");
    } else if (strchr("efg", directive.letter)) {
        char format[] = {'%', '.', '*', directive.letter, '\0'};
        text_add(text, format, directive.precision, argument_real(argument));
    } else if (directive.letter == 't') {
        int exponent = host_describe(call->scope).time_unit - call->run->results.precision;
        text_add(text, "%.0f", argument_real(argument) * pow(10, exponent));
        return TIME_WIDTH;
    } else if (directive.letter == 'c') {
        int64_t code;
        if (argument_integer(argument, &code) && (code & 0xFF))
            text_add(text, "%c", (int)(code & 0xFF));
    } else if (directive.letter == 's') {
        char *string = argument_text(argument);
        text_add(text, "%s", string ? string : "?");
        free(string);
    } else {
        return add_number(text, argument, directive);
    }
    return 0;
}

static void add_argument(struct text *text, const struct call *call, const struct object *argument,
                         struct directive directive)
{
    struct text plain = {0};
    int usual_width = add_plain(&plain, call, argument, directive);
    int width = directive.width == NOT_GIVEN ? usual_width : directive.width;
    const char *rest = text_string(&plain);
    if (directive.pads_with_zeros && !directive.is_left && *rest == '-') {
        text_add(text, "-"); /* the zeros go after the sign */
        rest++;
    }
    for (int i = (int)plain.length; i < width && !directive.is_left; i++)
        text_add(text, directive.pads_with_zeros ? "0" : " ");
    text_add(text, "%-*s", directive.is_left ? width : 0, rest);
    text_free(&plain);
}

static int scan_count(const char **at)
{
    int64_t count;
    return number_scan(at, &count) ? (int)min64(count, WIDEST) : NOT_GIVEN;
}

static struct directive scan_directive(const char **at)
{
    struct directive directive = {.is_left = **at == '-', .precision = NOT_GIVEN};
    if (directive.is_left)
        (*at)++;
    directive.pads_with_zeros = **at == '0';
    directive.width = scan_count(at);
    if (**at == '.') {
        (*at)++;
        directive.precision = scan_count(at);
    }
    directive.letter = (char)tolower((unsigned char)**at);
    if (**at)
        (*at)++;
    return directive;
}

/* Returns the index of the next argument that it has not used. */
static int add_format(struct text *text, const struct call *call, const char *format, int next)
{
    while (*format) {
        if (*format != '%') {
            text_add_bytes(text, format++, 1);
            continue;
        }
        const char *start = format++;
        struct directive directive = scan_directive(&format);
        if (directive.letter == 'm')
            text_add(text, "%s", host_name(call->scope, NAME_WITH_PATH));
        else if (directive.letter && directive.letter != '%' && next < call->count)
            add_argument(text, call, &call->arguments[next++], directive);
        else
            text_add_bytes(text, start, directive.letter == '%' ? 1 : (size_t)(format - start));
    }
    return next;
}

void display_format(struct text *text, const struct call *call, int first)
{
    for (int next = first; next < call->count;) {
        const struct object *argument = &call->arguments[next++];
        char *format = argument->kind == OBJECT_STRING ? argument_text(argument) : NULL;
        if (format)
            next = add_format(text, call, format, next);
        else
            add_argument(text, call, argument,
                         (struct directive){argument->kind == OBJECT_REAL ? 'g' : 'd',
                                            .width = NOT_GIVEN, .precision = NOT_GIVEN});
        free(format);
    }
}
