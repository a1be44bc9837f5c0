#include "base/logic.h"

#include <stdio.h>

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
        digits[width - 1 - bit] = "01xx"[(value.bits >> bit & 1) + 2 * (value.unknown >> bit & 1)];
    digits[width] = '\0';
}
