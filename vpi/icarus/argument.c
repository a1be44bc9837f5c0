#include "icarus/argument.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static struct argument described(struct argument argument, enum argument_kind kind,
                                 const char *description)
{
    argument.kind = kind;
    argument.description = description;
    if (argument_has_bits(&argument)) {
        argument.width = vpi_get(vpiSize, argument.handle);
        argument.is_signed = vpi_get(vpiType, argument.handle) != vpiMemoryWord &&
                             vpi_get(vpiSigned, argument.handle) == 1;
    }
    return argument;
}

static struct argument classify_constant(struct argument argument, bool is_constant)
{
    PLI_INT32 type = vpi_get(vpiConstType, argument.handle);
    argument.is_constant = is_constant;
    if (type == vpiRealConst)
        return described(argument, ARGUMENT_REAL, "a real number");
    if (type != vpiStringConst)
        return is_constant ? described(argument, ARGUMENT_CONSTANT, "a constant")
                           : described(argument, ARGUMENT_EXPRESSION, "an expression");
    argument = described(argument, ARGUMENT_STRING, "a string");
    char *text = is_constant ? argument_text(&argument) : NULL;
    if (text && strcmp(text, " ") == 0)
        argument = described(argument, ARGUMENT_OMITTED, "missing");
    free(text);
    return argument;
}

/* Nothing else tells a memory of reals or strings from one of bits. */
static enum argument_kind kind_of_words(vpiHandle memory)
{
    vpiHandle word = sim_first_word(memory);
    if (!word)
        return ARGUMENT_OTHER;
    s_vpi_value value = {.format = vpiObjTypeVal};
    vpi_get_value(word, &value);
    return value.format == vpiRealVal     ? ARGUMENT_REAL
           : value.format == vpiStringVal ? ARGUMENT_STRING
                                          : ARGUMENT_SIGNAL;
}

static struct argument classify_select(struct argument argument, vpiHandle whole)
{
    bool is_fixed = vpi_get(vpiConstantSelect, argument.handle) == 1;
    if (!whole || !is_fixed || vpi_get(vpiAutomatic, argument.handle) == 1)
        return described(argument, ARGUMENT_EXPRESSION, "a select with a variable index");
    argument.is_writable = sim_is_variable(whole) || vpi_get(vpiType, whole) == vpiMemory;
    return described(argument, ARGUMENT_SIGNAL, argument.is_writable ? "a variable" : "a wire");
}

static struct argument classify_word(struct argument argument)
{
    vpiHandle memory = vpi_handle(vpiParent, argument.handle);
    enum argument_kind kind =
        memory && vpi_get(vpiAutomatic, memory) != 1 ? kind_of_words(memory) : ARGUMENT_SIGNAL;
    if (kind == ARGUMENT_REAL || kind == ARGUMENT_STRING)
        return described(argument, kind, kind == ARGUMENT_REAL ? "a real number" : "a string");
    /* Watching a word of a net array this way crashes Icarus 11 and 12. */
    if (memory && vpi_get(vpiType, memory) == vpiNetArray)
        return described(argument, ARGUMENT_EXPRESSION, "a select from an array of wires");
    argument = classify_select(argument, memory);
    if (argument.kind == ARGUMENT_SIGNAL && !sim_memory_can_be_watched(memory))
        return described(argument, ARGUMENT_EXPRESSION, "a word of a two-state memory");
    return argument;
}

static struct argument classify_memory(struct argument argument)
{
    if (vpi_get(vpiAutomatic, argument.handle) == 1)
        return described(argument, ARGUMENT_OTHER, "an automatic memory");
    if (kind_of_words(argument.handle) != ARGUMENT_SIGNAL)
        return described(argument, ARGUMENT_OTHER, "a memory that does not hold bits");
    argument.width = vpi_get(vpiSize, sim_first_word(argument.handle));
    argument.is_writable = vpi_get(vpiType, argument.handle) == vpiMemory;
    return described(argument, ARGUMENT_MEMORY,
                     argument.is_writable ? "a memory" : "an array of wires");
}

struct argument argument_classify(vpiHandle handle)
{
    struct argument argument = {.handle = handle};
    if (sim_is_signal(handle)) {
        if (vpi_get(vpiAutomatic, handle) == 1)
            return described(argument, ARGUMENT_EXPRESSION, "an automatic variable");
        argument.is_writable = sim_is_variable(handle);
        PLI_INT32 scope = vpi_get(vpiType, vpi_handle(vpiScope, handle));
        if (scope == vpiTask || scope == vpiFunction) /* an argument there is only a copy */
            return described(argument, ARGUMENT_EXPRESSION, "a task's own variable");
        return described(argument, ARGUMENT_SIGNAL, argument.is_writable ? "a variable" : "a wire");
    }
    switch (vpi_get(vpiType, handle)) {
    case vpiConstant:
        return classify_constant(argument, vpi_get(_vpiFromThr, handle) == _vpiNoThr);
    case vpiParameter:
        return classify_constant(argument, true);
    case vpiPartSelect:
        if (vpi_handle(vpiArray, handle))
            return described(argument, ARGUMENT_EXPRESSION, "a part of an array's word");
        return classify_select(argument, vpi_handle(vpiParent, handle));
    case vpiMemoryWord:
        return classify_word(argument);
    case vpiRealVar:
        return described(argument, ARGUMENT_REAL, "a real number");
    case vpiStringVar:
        return described(argument, ARGUMENT_STRING, "a string");
    case vpiSysFuncCall:
        return described(argument,
                         strcmp(vpi_get_str(vpiName, handle), "$realtime") == 0 ? ARGUMENT_REAL
                                                                                : ARGUMENT_TIME,
                         "the time");
    case vpiMemory:
    case vpiNetArray:
        return classify_memory(argument);
    case vpiModule:
        return described(argument, ARGUMENT_INSTANCE, "an instance");
    case vpiNamedEvent:
        return described(argument, ARGUMENT_OTHER, "an event");
    default:
        return described(argument, ARGUMENT_OTHER, "a scope, class or dynamic array");
    }
}

bool argument_has_bits(const struct argument *argument)
{
    return argument->kind <= ARGUMENT_EXPRESSION;
}

bool argument_is_numeric(const struct argument *argument)
{
    return argument->kind <= ARGUMENT_TIME;
}

static void add_digits(struct text *digits, uint64_t value, int count)
{
    while (count-- > 0)
        text_add_bytes(digits, (value >> count & 1) ? "1" : "0", 1);
}

char *argument_digits(const struct argument *argument)
{
    if (argument_has_bits(argument))
        return memory_copy_string(sim_read_digits(argument->handle));
    struct text digits = {0};
    if (argument->kind == ARGUMENT_TIME) {
        s_vpi_value value = {.format = vpiTimeVal};
        vpi_get_value(argument->handle, &value);
        add_digits(&digits, sim_ticks(value.value.time), 64);
        return digits.data;
    }
    char *text = argument_text(argument);
    add_digits(&digits, 0, 1);
    for (const char *letter = text; letter && *letter; letter++)
        add_digits(&digits, (unsigned char)*letter, 8);
    free(text);
    return digits.data;
}

double argument_real(const struct argument *argument)
{
    if (argument->kind == ARGUMENT_REAL) {
        s_vpi_value value = {.format = vpiRealVal};
        vpi_get_value(argument->handle, &value);
        return value.value.real;
    }
    char *digits = argument_digits(argument);
    double real = 0;
    for (const char *digit = digits; *digit; digit++) {
        double bit = *digit == '1' ? 1 : *digit == '0' ? 0 : NAN;
        real = 2 * real + (digit == digits && argument->is_signed ? -bit : bit);
    }
    free(digits);
    return real;
}

bool argument_integer(const struct argument *argument, int64_t *value)
{
    double real = round(argument_real(argument));
    if (argument->width == 32 && real > INT32_MAX)
        real -= 0x1p32;
    *value = isnan(real) ? 0 : (int64_t)fmax(fmin(real, INT32_MAX), INT32_MIN);
    return !isnan(real);
}

/* Before version 13, a literal that passes through a string variable keeps the compiler's octal
 * escapes for quotes, backslashes and bytes outside ASCII. */
static void undo_escapes(char *text)
{
    s_vpi_vlog_info info;
    if (!strchr(text, '\\') || !vpi_get_vlog_info(&info) || strtol(info.version, NULL, 10) >= 13)
        return;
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
}

/* Leading zero bytes are padding. */
static char *text_from_digits(const char *digits)
{
    size_t count = strlen(digits), length = 0;
    char *text = memory_zeroed(count / 8 + 1, 1);
    bool is_text = count % 8 == 0 && strspn(digits, "01") == count;
    for (size_t at = 0; is_text && at < count; at += 8) {
        unsigned char byte = 0;
        for (size_t bit = 0; bit < 8; bit++)
            byte = (unsigned char)(byte << 1 | (digits[at + bit] == '1'));
        if (byte || length)
            text[length++] = (char)byte;
        is_text = byte >= ' ' || length == 0 || (byte && strchr("\t\r\n", byte));
    }
    if (is_text)
        return text;
    free(text);
    return NULL;
}

char *argument_text(const struct argument *argument)
{
    if (argument_has_bits(argument))
        return text_from_digits(sim_read_digits(argument->handle));
    if (argument->kind != ARGUMENT_STRING && argument->kind != ARGUMENT_OMITTED)
        return NULL;
    s_vpi_value value = {.format = vpiStringVal};
    vpi_get_value(argument->handle, &value);
    char *text = memory_copy_string(value.value.str ? value.value.str : "");
    if (!argument->is_constant)
        undo_escapes(text);
    return text;
}
