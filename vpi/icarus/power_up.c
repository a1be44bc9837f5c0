#include "icarus/power_up.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "icarus/argument.h"

static void clear_unknown_bits(vpiHandle variable)
{
    char *digits = memory_copy_string(sim_read_digits(variable));
    if (strchr(digits, 'x')) {
        for (char *digit = digits; (digit = strchr(digit, 'x'));)
            *digit = '0';
        sim_write_digits(variable, digits);
    }
    free(digits);
}

static void clear_memory(vpiHandle memory)
{
    struct handles words = {0};
    sim_list(&words, vpiMemoryWord, memory);
    for (int i = 0; i < words.count; i++)
        clear_unknown_bits(words.items[i]);
    free(words.items);
}

static void clear_scope(vpiHandle scope)
{
    struct handles objects = {0};
    sim_list_signals(&objects, scope);
    sim_list(&objects, vpiMemory, scope);
    for (int i = 0; i < objects.count; i++) {
        struct argument object = argument_classify(objects.items[i]);
        if (object.is_writable)
            (object.kind == ARGUMENT_MEMORY ? clear_memory : clear_unknown_bits)(object.handle);
    }
    free(objects.items);
}

static PLI_INT32 on_initialised(p_cb_data data)
{
    (void)data;
    struct handles scopes = {0};
    sim_list_roots(&scopes);
    for (int i = 0; i < scopes.count; i++) {
        clear_scope(scopes.items[i]);
        sim_list(&scopes, vpiInternalScope, scopes.items[i]);
    }
    free(scopes.items);
    return 0;
}

void power_up_with_zeros(void)
{
    sim_schedule(cbReadWriteSynch, 0, on_initialised, NULL);
}
