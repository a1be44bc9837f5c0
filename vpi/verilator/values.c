/* Reads and writes the values of the host's objects, in the model's own memory. */
#include <string.h>

#include "verilator/verilator.h"

ptrdiff_t shift_to_unset;

struct logic tree_read(handle_t signal)
{
    uint64_t bits = 0;
    if (signal->bytes == 1)
        bits = *signal->data;
    else if (signal->bytes == 2)
        memcpy(&bits, signal->data, 2);
    else if (signal->bytes == 4)
        memcpy(&bits, signal->data, 4);
    else
        memcpy(&bits, signal->data, (size_t)min64(signal->bytes, sizeof bits));
    return (struct logic){(bits & tree_mask(signal)) >> signal->shift};
}

void tree_write(handle_t signal, const char *digits)
{
    int count = (int)strlen(digits);
    for (int i = 0; i < signal->object.width; i++) {
        int bit = signal->shift + i, level = i < count && digits[count - 1 - i] == '1';
        uint8_t *byte = signal->data + bit / 8;
        *byte = (uint8_t)((*byte & ~(1 << bit % 8)) | level << bit % 8);
    }
}

const char *host_read_digits(handle_t handle)
{
    static char *digits;
    static int room;
    int width = handle->object.width;
    if (!digits || width >= room) {
        room = width + 1;
        digits = memory_resize(digits, (size_t)room, 1);
    }
    for (int i = 0, bit = handle->shift; i < width; i++, bit++) {
        const uint8_t *byte = handle->data + bit / 8;
        bool is_unset = shift_to_unset && byte[shift_to_unset] >> bit % 8 & 1;
        digits[width - 1 - i] = (char)(is_unset ? 'x' : '0' + (*byte >> bit % 8 & 1));
    }
    digits[width] = '\0';
    return digits;
}

struct value host_read(const struct object *object)
{
    if (object->kind == OBJECT_REAL)
        return (struct value){.real = object->handle->real};
    if (!object_is_numeric(object))
        return (struct value){.text = object->handle->text ? object->handle->text : ""};
    return (struct value){host_read_digits(object->handle), .is_signed = object->is_signed};
}
