#include "auto/power_up.h"

#include <stdlib.h>
#include <string.h>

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

static void clear_scope(handle_t scope)
{
    struct handles handles = {0};
    host_list(&handles, scope, THE_SIGNALS);
    host_list(&handles, scope, THE_MEMORIES);
    for (int i = 0; i < handles.count; i++) {
        struct object object = host_describe(handles.items[i]);
        if (object.is_writable && object.kind != OBJECT_MEMORY)
            clear_unknown_bits(object.handle);
        for (int word = 0; object.is_writable && word < object.words; word++)
            clear_unknown_bits(host_word(object.handle, word));
    }
    free(handles.items);
}

static void on_initialised(void *context)
{
    (void)context;
    struct handles scopes = {0};
    host_list(&scopes, NULL, THE_INSTANCES);
    for (int i = 0; i < scopes.count; i++) {
        clear_scope(scopes.items[i]);
        host_list(&scopes, scopes.items[i], THE_INSTANCES);
    }
    free(scopes.items);
}

void power_up_with_zeros(struct run *run)
{
    struct deferred *deferred = RUN_NEW(run, struct deferred);
    deferred->run = on_initialised;
    host_defer(AFTER_UPDATES, 0, deferred);
}
