#include "auto/power_up.h"

#include <stdlib.h>
#include <string.h>

#include "watch/hierarchy.h"

static void clear_unknown_bits(handle_t variable)
{
    if (!strchr(host_read_digits(variable), 'x'))
        return;
    char *digits = memory_copy_string(host_read_digits(variable));
    for (char *digit = digits; (digit = strchr(digit, 'x'));)
        *digit = '0';
    host_write(variable, digits);
    free(digits);
}

static void on_initialised(void *context)
{
    (void)context;
    struct handles registers = variables_within(NULL, THE_SIGNALS),
                   memories = variables_within(NULL, THE_MEMORIES);
    for (int i = 0; i < registers.count; i++)
        clear_unknown_bits(registers.items[i]);
    for (int i = 0; i < memories.count; i++)
        for (int word = host_describe(memories.items[i]).words; word-- > 0;)
            clear_unknown_bits(host_word(memories.items[i], word));
    free(registers.items);
    free(memories.items);
}

void power_up_with_zeros(struct run *run)
{
    struct deferred *deferred = RUN_NEW(run, struct deferred);
    deferred->run = on_initialised;
    host_defer(AFTER_UPDATES, 0, deferred);
}
