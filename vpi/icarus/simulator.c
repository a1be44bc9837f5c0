#include "icarus/simulator.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "run/run.h"

static bool is_in_task;

uint64_t sim_now(void)
{
    s_vpi_time time = {.type = vpiSimTime};
    vpi_get_time(NULL, &time);
    return sim_ticks(&time);
}

void sim_schedule(PLI_INT32 reason, uint64_t delay, sim_callback *callback, void *context)
{
    s_vpi_time time = {vpiSimTime, (PLI_UINT32)(delay >> 32), (PLI_UINT32)delay, 0};
    bool is_timed =
        reason == cbAfterDelay || reason == cbReadWriteSynch || reason == cbReadOnlySynch;
    vpi_register_cb(&(s_cb_data){.reason = reason,
                                 .cb_rtn = callback,
                                 .time = is_timed ? &time : NULL,
                                 .user_data = context});
}

void sim_watch(vpiHandle object, PLI_INT32 format, sim_callback *callback, void *context)
{
    vpi_register_cb(&(s_cb_data){.reason = cbValueChange,
                                 .cb_rtn = callback,
                                 .obj = object,
                                 .time = &(s_vpi_time){.type = vpiSimTime},
                                 .value = &(s_vpi_value){.format = format},
                                 .user_data = context});
}

const char *sim_read_digits(vpiHandle object)
{
    s_vpi_value value = {.format = vpiBinStrVal};
    vpi_get_value(object, &value);
    return value.format == vpiBinStrVal && value.value.str ? value.value.str : "x";
}

struct logic sim_read(vpiHandle object)
{
    const char *digits = sim_read_digits(object);
    return logic_from_digits(digits, strlen(digits));
}

static void write_now(vpiHandle object, uint32_t value)
{
    vpi_put_value(object, &(s_vpi_value){vpiIntVal, {.integer = (PLI_INT32)value}}, NULL,
                  vpiNoDelay);
}

void sim_write_digits(vpiHandle object, const char *digits)
{
    vpi_put_value(object, &(s_vpi_value){vpiBinStrVal, {.str = (char *)digits}}, NULL, vpiNoDelay);
}

struct later_write {
    vpiHandle object;
    uint32_t value;
};

static struct later_write *later_writes;
static int later_count;

static PLI_INT32 on_later(p_cb_data data)
{
    (void)data;
    for (int i = 0; i < later_count; i++)
        write_now(later_writes[i].object, later_writes[i].value);
    later_count = 0;
    return 0;
}

void sim_write_later(vpiHandle object, uint32_t value)
{
    if (run.has_ended)
        return;
    if (later_count == 0)
        sim_schedule(cbReadWriteSynch, 0, on_later, NULL);
    GROW(later_writes, later_count);
    later_writes[later_count++] = (struct later_write){object, value};
}

void sim_write_safely(vpiHandle object, uint32_t value)
{
    if (!is_in_task) {
        sim_write_later(object, value);
        return;
    }
    for (int i = 0; i < later_count; i++) /* an older value must not land on top of this one */
        if (later_writes[i].object == object)
            later_writes[i].value = value;
    write_now(object, value);
}

void sim_set_in_task(bool in_task)
{
    is_in_task = in_task;
}

void handles_add(struct handles *list, vpiHandle item)
{
    GROW(list->items, list->count);
    list->items[list->count++] = item;
}

static void list_if(struct handles *list, PLI_INT32 kind, vpiHandle parent, bool (*fits)(vpiHandle))
{
    vpiHandle iterator = vpi_iterate(kind, parent);
    for (vpiHandle item; iterator && (item = vpi_scan(iterator));)
        if (!fits || fits(item))
            handles_add(list, item);
}

void sim_list(struct handles *list, PLI_INT32 kind, vpiHandle parent)
{
    list_if(list, kind, parent, NULL);
}

static bool is_other_variable(vpiHandle object)
{
    return sim_is_variable(object) && vpi_get(vpiType, object) != vpiReg;
}

void sim_list_signals(struct handles *list, vpiHandle scope)
{
    sim_list(list, vpiNet, scope);
    sim_list(list, vpiReg, scope);
    list_if(list, vpiVariables, scope, is_other_variable);
}

/* Icarus 11 lists the $unit package among them. */
static bool is_module(vpiHandle object)
{
    return vpi_get(vpiType, object) == vpiModule;
}

void sim_list_roots(struct handles *list)
{
    list_if(list, vpiModule, NULL, is_module);
}

/* Frees the list. */
static vpiHandle take_named(struct handles *list, const char *name, size_t length)
{
    vpiHandle found = NULL;
    for (int i = 0; i < list->count && !found; i++) {
        const char *own = vpi_get_str(vpiName, list->items[i]);
        if (strncmp(own, name, length) == 0 && !own[length])
            found = list->items[i];
    }
    free(list->items);
    return found;
}

vpiHandle sim_find(vpiHandle scope, const char *name)
{
    struct handles list = {0};
    sim_list_signals(&list, scope);
    sim_list(&list, vpiMemory, scope);
    return take_named(&list, name, strlen(name));
}

vpiHandle sim_find_path(vpiHandle scope, const char *path)
{
    for (;; path++) {
        vpiHandle signal = scope ? sim_find(scope, path) : NULL;
        if (signal)
            return signal;
        struct handles inner = {0};
        if (scope)
            sim_list(&inner, vpiInternalScope, scope);
        else
            sim_list_roots(&inner);
        size_t length = strcspn(path, ".");
        scope = take_named(&inner, path, length);
        path += length;
        if (!scope || !*path)
            return scope;
    }
}

bool sim_is_variable(vpiHandle object)
{
    PLI_INT32 type = vpi_get(vpiType, object);
    return type == vpiReg || type == vpiIntegerVar || type == vpiTimeVar || type == vpiBitVar ||
           type == vpiByteVar || type == vpiShortIntVar || type == vpiIntVar ||
           type == vpiLongIntVar;
}

bool sim_is_signal(vpiHandle object)
{
    return vpi_get(vpiType, object) == vpiNet || sim_is_variable(object);
}

vpiHandle sim_first_word(vpiHandle memory)
{
    vpiHandle iterator = vpi_iterate(vpiMemoryWord, memory);
    vpiHandle word = iterator ? vpi_scan(iterator) : NULL;
    if (word)
        vpi_free_object(iterator);
    return word;
}

/* Nothing tells such a memory from another, except that it does not start as X. */
bool sim_memory_can_be_watched(vpiHandle memory)
{
    return *sim_read_digits(sim_first_word(memory)) == 'x';
}

char *sim_string(PLI_INT32 property, vpiHandle object)
{
    const char *string = vpi_get_str(property, object);
    return memory_copy_string(string ? string : "?");
}

void sim_add_wave_name(struct text *names, vpiHandle object)
{
    if (object && vpi_get(vpiType, object) == vpiPartSelect)
        object = vpi_handle(vpiParent, object);
    if (!object || !sim_is_signal(object))
        return;
    text_add(names, "%s", vpi_get_str(vpiFullName, object));
    if (vpi_get(vpiSize, object) > 1)
        text_add(names, "[%d:%d]", vpi_get(vpiLeftRange, object), vpi_get(vpiRightRange, object));
    text_add(names, "\n");
}
