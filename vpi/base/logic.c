#include "base/logic.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct logic_name logic_name(struct logic value)
{
    struct logic_name name = {"X"};
    if (!value.unknown)
        snprintf(name.text, sizeof name.text, "%llu", (unsigned long long)value.bits);
    return name;
}

void logic_to_digits(struct logic value, int width, char *digits)
{
    for (int bit = 0; bit < width; bit++)
        digits[width - 1 - bit] = "01x"[logic_level(value, bit)];
    digits[width] = '\0';
}

/* Moves past a prefix such as 0x or 8'h, and returns its base: 10 if there is no prefix, and 0 if
 * its letter is not known. */
static int take_base(const char **text)
{
    const char *tick = strchr(*text, '\''), *letter = tick ? tick + 1 : "";
    if (!tick && **text == '0' && strchr("xXbB", (*text)[1]))
        letter = *text + 1;
    if (!*letter)
        return 10;
    *text = letter + 1;
    if (strchr("xXhH", *letter))
        return 16;
    if (strchr("bB", *letter))
        return 2;
    return strchr("dD", *letter) ? 10 : 0;
}

bool logic_parse_digits(const char *text, char *digits, size_t count)
{
    int base = take_base(&text);
    char *end;
    errno = 0;
    unsigned long long value = strtoull(text, &end, base ? base : 10);
    for (size_t i = count; i-- > 0; value >>= 1)
        digits[i] = value & 1 ? '1' : '0';
    return base && isxdigit((unsigned char)*text) && !*end && !errno && value == 0;
}
