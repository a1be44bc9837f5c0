/* What an object is. Most VPI properties abort vvp when asked of the wrong kind of handle, so each
 * is classified by its type first. */
#include <string.h>

#include "base/number.h"
#include "icarus/icarus.h"

bool is_variable(vpiHandle object)
{
    PLI_INT32 type = vpi_get(vpiType, object);
    return type == vpiReg || type == vpiIntegerVar || type == vpiTimeVar || type == vpiBitVar ||
           type == vpiByteVar || type == vpiShortIntVar || type == vpiIntVar ||
           type == vpiLongIntVar;
}

bool is_signal(vpiHandle object)
{
    return vpi_get(vpiType, object) == vpiNet || is_variable(object);
}

static int range_end(vpiHandle memory, PLI_INT32 end)
{
    s_vpi_value value = {.format = vpiIntVal};
    vpi_get_value(vpi_handle(end, memory), &value);
    return value.value.integer;
}

int lowest_address(vpiHandle memory)
{
    return (int)min64(range_end(memory, vpiLeftRange), range_end(memory, vpiRightRange));
}

vpiHandle module_around(vpiHandle object)
{
    do
        object = vpi_handle(vpiScope, object);
    while (object && vpi_get(vpiType, object) != vpiModule &&
           vpi_get(vpiType, object) != vpiPackage);
    return object;
}

/* Returns NULL if the memory has no words, as with an empty dynamic array. */
static vpiHandle first_word(vpiHandle memory)
{
    vpiHandle iterator = vpi_iterate(vpiMemoryWord, memory);
    vpiHandle word = iterator ? vpi_scan(iterator) : NULL;
    if (word)
        vpi_free_object(iterator);
    return word;
}

/* A callback on a memory of bit or int crashes Icarus 11 and 12. The only sign of such a memory is
 * that it does not start as X. */
static bool can_be_watched(vpiHandle memory)
{
    return *host_read_digits((handle_t)first_word(memory)) == 'x';
}

/* Only the format of a word's value distinguishes a memory of reals or strings from one of bits. */
static enum object_kind kind_of_words(vpiHandle memory)
{
    vpiHandle word = first_word(memory);
    if (!word)
        return OBJECT_OTHER;
    s_vpi_value value = {.format = vpiObjTypeVal};
    vpi_get_value(word, &value);
    if (value.format == vpiRealVal)
        return OBJECT_REAL;
    return value.format == vpiStringVal ? OBJECT_STRING : OBJECT_SIGNAL;
}

/* Completes the object with its kind and, if it has bits, their number and sign. */
static struct object as(struct object object, enum object_kind kind, const char *description)
{
    vpiHandle handle = vpi_of(object.handle);
    object.kind = kind;
    object.description = description;
    if (object_has_bits(&object)) {
        object.width = vpi_get(vpiSize, handle);
        object.is_signed =
            vpi_get(vpiType, handle) != vpiMemoryWord && vpi_get(vpiSigned, handle) == 1;
    }
    return object;
}

static struct object describe_constant(struct object object, bool is_constant)
{
    PLI_INT32 type = vpi_get(vpiConstType, vpi_of(object.handle));
    object.is_constant = is_constant;
    if (type == vpiRealConst)
        return as(object, OBJECT_REAL, "a real number");
    if (type != vpiStringConst)
        return is_constant ? as(object, OBJECT_CONSTANT, "a constant")
                           : as(object, OBJECT_EXPRESSION, "an expression");
    object = as(object, OBJECT_STRING, "a string");
    /* Icarus passes an omitted argument as a string of one space. */
    bool is_omitted = is_constant && strcmp(host_read(&object).text, " ") == 0;
    return is_omitted ? as(object, OBJECT_OMITTED, "missing") : object;
}

static struct object describe_select(struct object object, vpiHandle whole)
{
    vpiHandle handle = vpi_of(object.handle);
    if (!whole || vpi_get(vpiConstantSelect, handle) != 1 || vpi_get(vpiAutomatic, handle) == 1)
        return as(object, OBJECT_EXPRESSION, "a select with a variable index");
    object.is_writable = is_variable(whole) || vpi_get(vpiType, whole) == vpiMemory;
    return as(object, OBJECT_SIGNAL, object.is_writable ? "a variable" : "a wire");
}

static struct object describe_word(struct object object)
{
    vpiHandle memory = vpi_handle(vpiParent, vpi_of(object.handle));
    enum object_kind kind =
        memory && vpi_get(vpiAutomatic, memory) != 1 ? kind_of_words(memory) : OBJECT_SIGNAL;
    if (kind == OBJECT_REAL || kind == OBJECT_STRING)
        return as(object, kind, kind == OBJECT_REAL ? "a real number" : "a string");
    /* Watching a word of a net array this way crashes Icarus 11 and 12. */
    if (memory && vpi_get(vpiType, memory) == vpiNetArray)
        return as(object, OBJECT_EXPRESSION, "a select from an array of wires");
    object = describe_select(object, memory);
    if (object.kind == OBJECT_SIGNAL && !can_be_watched(memory))
        return as(object, OBJECT_EXPRESSION, "a word of a two-state memory");
    return object;
}

static struct object describe_memory(struct object object)
{
    vpiHandle handle = vpi_of(object.handle);
    if (vpi_get(vpiAutomatic, handle) == 1)
        return as(object, OBJECT_OTHER, "an automatic memory");
    if (kind_of_words(handle) != OBJECT_SIGNAL)
        return as(object, OBJECT_OTHER, "a memory that does not hold bits");
    object.width = vpi_get(vpiSize, first_word(handle));
    object.words = vpi_get(vpiSize, handle);
    object.is_writable = vpi_get(vpiType, handle) == vpiMemory;
    object.is_watchable = can_be_watched(handle);
    return as(object, OBJECT_MEMORY, object.is_writable ? "a memory" : "an array of wires");
}

static struct object describe_signal(struct object object)
{
    vpiHandle handle = vpi_of(object.handle);
    if (vpi_get(vpiAutomatic, handle) == 1)
        return as(object, OBJECT_EXPRESSION, "an automatic variable");
    object.is_writable = is_variable(handle);
    object.left = vpi_get(vpiLeftRange, handle);
    object.right = vpi_get(vpiRightRange, handle);
    PLI_INT32 scope = vpi_get(vpiType, vpi_handle(vpiScope, handle));
    if (scope == vpiTask || scope == vpiFunction) /* an argument there is only a copy */
        return as(object, OBJECT_EXPRESSION, "a task's own variable");
    return as(object, OBJECT_SIGNAL, object.is_writable ? "a variable" : "a wire");
}

struct object host_describe(handle_t handle)
{
    struct object object = {handle};
    vpiHandle vpi = vpi_of(handle);
    if (is_signal(vpi))
        return describe_signal(object);
    switch (vpi_get(vpiType, vpi)) {
    case vpiConstant:
        return describe_constant(object, vpi_get(_vpiFromThr, vpi) == _vpiNoThr);
    case vpiParameter:
        return describe_constant(object, true);
    case vpiPartSelect:
        if (vpi_handle(vpiArray, vpi))
            return as(object, OBJECT_EXPRESSION, "a part of an array's word");
        return describe_select(object, vpi_handle(vpiParent, vpi));
    case vpiMemoryWord:
        return describe_word(object);
    case vpiRealVar:
        return as(object, OBJECT_REAL, "a real number");
    case vpiStringVar:
        return as(object, OBJECT_STRING, "a string");
    case vpiSysFuncCall:
        return as(object,
                  strcmp(vpi_get_str(vpiName, vpi), "$realtime") == 0 ? OBJECT_REAL : OBJECT_TIME,
                  "the time");
    case vpiMemory:
    case vpiNetArray:
        return describe_memory(object);
    case vpiModule:
        object.time_unit = vpi_get(vpiTimeUnit, vpi);
        return as(object, OBJECT_INSTANCE, "an instance");
    case vpiNamedEvent:
        return as(object, OBJECT_OTHER, "an event");
    default:
        return as(object, OBJECT_OTHER, "a scope, class or dynamic array");
    }
}
