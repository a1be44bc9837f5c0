#include "base/logic.h"

#include <stdio.h>

struct logic_name logic_name(struct logic value)
{
    struct logic_name name = {"X"};
    if (!value.unknown)
        snprintf(name.text, sizeof name.text, "%llu", (unsigned long long)value.bits);
    return name;
}
