/* The design's tree of scopes, and the names in it. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "icarus/icarus.h"
#include "watch/hierarchy.h"

static void add_all(struct handles *list, PLI_INT32 kind, vpiHandle scope, bool (*fits)(vpiHandle))
{
    vpiHandle iterator = vpi_iterate(kind, scope);
    for (vpiHandle item; iterator && (item = vpi_scan(iterator));)
        if (!fits || fits(item))
            handles_add(list, (handle_t)item);
}

static bool is_other_variable(vpiHandle object)
{
    return is_variable(object) && vpi_get(vpiType, object) != vpiReg;
}

/* Icarus 11 lists the $unit package among the top-level modules. */
static bool is_module(vpiHandle object)
{
    return vpi_get(vpiType, object) == vpiModule;
}

static void add_signals(struct handles *list, vpiHandle scope)
{
    add_all(list, vpiNet, scope, NULL);
    add_all(list, vpiReg, scope, NULL);
    add_all(list, vpiVariables, scope, is_other_variable);
}

/* Reading a port's handle crashes vvp, so its net is found by name. */
static void add_ports(struct handles *list, vpiHandle module, bool are_inputs)
{
    struct handles ports = {0}, signals = {0};
    add_all(&ports, vpiPort, module, NULL);
    add_signals(&signals, module);
    for (int i = 0; i < ports.count; i++) {
        if ((vpi_get(vpiDirection, vpi_of(ports.items[i])) == vpiInput) != are_inputs)
            continue;
        char *name = memory_copy_string(host_name(ports.items[i], NAME_ALONE));
        for (int j = 0; j < signals.count; j++)
            if (strcmp(host_name(signals.items[j], NAME_ALONE), name) == 0)
                handles_add(list, signals.items[j]);
        free(name);
    }
    free(ports.items);
    free(signals.items);
}

void host_list(struct handles *list, handle_t scope, enum relation relation)
{
    vpiHandle parent = vpi_of(scope);
    switch (relation) {
    case THE_INSTANCES:
        if (scope)
            add_all(list, vpiInternalScope, parent, NULL);
        else
            add_all(list, vpiModule, NULL, is_module);
        break;
    case THE_INPUTS:
    case THE_OUTPUTS:
        if (is_module(parent))
            add_ports(list, parent, relation == THE_INPUTS);
        break;
    case THE_SIGNALS:
    case THE_REGISTERS:
        add_signals(list, parent);
        break;
    case THE_MEMORIES:
        add_all(list, vpiMemory, parent, NULL);
        break;
    case THE_PARAMETERS:
        add_all(list, vpiParameter, parent, NULL);
        break;
    case THE_PARENT:
        if (module_around(parent))
            handles_add(list, (handle_t)module_around(parent));
        break;
    }
}

handle_t host_word(handle_t memory, int index)
{
    return (handle_t)vpi_handle_by_index(vpi_of(memory), lowest_address(vpi_of(memory)) + index);
}

handle_t host_keep_word(handle_t memory, int index)
{
    return host_word(memory, index);
}

int host_find_module(handle_t signal, struct text *file)
{
    vpiHandle module = module_around(vpi_of(signal));
    if (!module || !is_module(module))
        return 0;
    text_add(file, "%s", vpi_get_str(vpiDefFile, module));
    return vpi_get(vpiDefLineNo, module);
}

static vpiHandle constant_in(vpiHandle scope, const char *name)
{
    struct handles enums = {0}, constants = {0};
    vpiHandle found = NULL;
    add_all(&constants, vpiParameter, scope, NULL);
    add_all(&enums, vpiEnumTypespec, scope, NULL);
    for (int i = 0; i < enums.count; i++)
        add_all(&constants, vpiEnumConst, vpi_of(enums.items[i]), NULL);
    for (int i = 0; i < constants.count; i++)
        if (strcmp(host_name(constants.items[i], NAME_ALONE), name) == 0)
            found = vpi_of(constants.items[i]);
    free(enums.items);
    free(constants.items);
    return found;
}

/* Icarus 11 lists packages among the modules, and later versions list them apart. */
bool host_find_constant(handle_t signal, const char *name, uint64_t *value)
{
    struct handles roots = {0};
    vpiHandle found = constant_in(module_around(vpi_of(signal)), name);
    add_all(&roots, icarus_version() > 11 ? vpiPackage : vpiModule, NULL, NULL);
    for (int i = 0; i < roots.count && !found; i++)
        if (!is_module(vpi_of(roots.items[i])))
            found = constant_in(vpi_of(roots.items[i]), name);
    free(roots.items);
    if (!found ||
        (vpi_get(vpiType, found) == vpiParameter && vpi_get(vpiConstType, found) == vpiRealConst))
        return false;
    struct logic bits = read_logic((handle_t)found);
    *value = bits.bits;
    return !bits.unknown;
}

/* A dump gives a signal's name a backslash if it needed one in the source. */
static bool needs_escape(const char *name)
{
    return isdigit((unsigned char)*name) ||
           name[strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$")];
}

/* A dump knows a part select only by the whole signal. */
static const char *name_in_waves(vpiHandle object)
{
    static char name[1024];
    if (vpi_get(vpiType, object) == vpiPartSelect)
        object = vpi_handle(vpiParent, object);
    if (!object || !is_signal(object))
        return "";
    int left = vpi_get(vpiLeftRange, object), right = vpi_get(vpiRightRange, object);
    char *own = memory_copy_string(vpi_get_str(vpiName, object));
    snprintf(name, sizeof name, left == right ? "%s.%s%s" : "%s.%s%s[%d:%d]",
             vpi_get_str(vpiFullName, vpi_handle(vpiScope, object)), needs_escape(own) ? "\\" : "",
             own, left, right);
    free(own);
    return name;
}

const char *host_name(handle_t handle, enum naming naming)
{
    if (naming == NAME_IN_WAVES)
        return name_in_waves(vpi_of(handle));
    const char *name = vpi_get_str(naming == NAME_ALONE ? vpiName : vpiFullName, vpi_of(handle));
    return name ? name : "?";
}
