/* The model's signals as the host's objects, and their values. */
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "verilator/verilator.h"
#include "watch/hierarchy.h"

static struct {
    struct handles objects;
    int copy_count;
} tree;

struct finder {
    const struct simulation_setting *setting;
    const char *top;
};

static handle_t object_at(const char *path)
{
    for (int i = 0; i < tree.objects.count; i++)
        if (strcmp(tree.objects.items[i]->path, path) == 0)
            return tree.objects.items[i];
    return NULL;
}

/* Makes each scope on the way. */
static handle_t make_object(const char *path)
{
    handle_t object = NULL;
    for (size_t start = 0, end; start < strlen(path); start = end + 1) {
        end = start + strcspn(path + start, ".");
        char *part = string_format("%.*s", (int)end, path);
        handle_t parent = object;
        if ((object = object_at(part))) {
            free(part);
            continue;
        }
        object = NEW(struct host_object);
        *object = (struct host_object){
            {object, OBJECT_INSTANCE, "an instance"}, parent, THE_INSTANCES, part, part + start};
        handles_add(&tree.objects, object);
    }
    return object;
}

/* A pin comes before the copy of it that the top module has. */
static void on_signal(void *context, const struct model_signal *signal)
{
    const struct finder *finder = context;
    const char *scope = signal->scope ? signal->scope : finder->top;
    char *path = string_format("%s.%s", scope, signal->name);
    handle_t object = strcmp(scope, "TOP") == 0 ? NULL : make_object(path);
    free(path);
    if (!object || object->data[tree.copy_count])
        return;
    object->data[tree.copy_count] = signal->data;
    object->bytes = (int)min64(signal->bytes, sizeof(uint64_t));
    object->relation =
        signal->scope ? finder->setting->relation_of(finder->setting->context, scope, signal->name)
        : signal->is_input ? THE_INPUTS
                           : THE_OUTPUTS;
    object->object = (struct object){
        object,       OBJECT_SIGNAL,
        "a wire",     (int)min64(abs(signal->left - signal->right) + 1, LOGIC_MAX_BITS),
        signal->left, signal->right};
}

void *tree_add_copy(const struct model_calls *calls, const struct simulation_setting *setting,
                    const char *top, enum power_up power_up)
{
    void *model =
        calls->create(power_up, tree.copy_count + 1, on_signal, &(struct finder){setting, top});
    tree.copy_count++;
    return model;
}

void tree_drop_copies(void)
{
    tree.copy_count = 1;
}

int tree_copy_count(void)
{
    return tree.copy_count;
}

static uint64_t bits_in(handle_t signal, int copy)
{
    const void *data = signal->data[copy];
    return signal->bytes == 1   ? *(const uint8_t *)data
           : signal->bytes == 2 ? *(const uint16_t *)data
           : signal->bytes == 4 ? *(const uint32_t *)data
                                : *(const uint64_t *)data;
}

struct logic tree_read(handle_t signal)
{
    uint64_t bits = bits_in(signal, 0), unknown = 0;
    for (int copy = 1; copy < tree.copy_count; copy++)
        unknown |= bits ^ bits_in(signal, copy);
    return (struct logic){bits & ~unknown, unknown};
}

/* Verilator runs on little-endian machines. */
void tree_write(handle_t signal, uint64_t bits)
{
    for (int copy = 0; copy < tree.copy_count; copy++)
        memcpy(signal->data[copy], &bits, (size_t)signal->bytes);
}

void host_list(struct handles *list, handle_t scope, enum relation relation)
{
    if (relation == THE_PARENT && scope->parent)
        handles_add(list, scope->parent);
    for (int i = 0; i < tree.objects.count; i++) {
        handle_t member = tree.objects.items[i];
        if (member->parent == scope &&
            (member->relation == relation ||
             (relation == THE_SIGNALS && member->relation != THE_INSTANCES)))
            handles_add(list, member);
    }
}

struct object host_describe(handle_t handle)
{
    return handle->object;
}

const char *host_name(handle_t handle, enum naming naming)
{
    return naming == NAME_ALONE ? handle->name : naming == NAME_WITH_PATH ? handle->path : "";
}

const char *host_read_digits(handle_t handle)
{
    static char digits[LOGIC_MAX_BITS + 1];
    logic_to_digits(tree_read(handle), handle->object.width, digits);
    return digits;
}

struct value host_read(const struct object *object)
{
    return (struct value){host_read_digits(object->handle)};
}

/* There are no memories here, no sources to look in, and no testbench. */

handle_t host_word(handle_t memory, int index)
{
    (void)memory;
    (void)index;
    return NULL;
}

int host_find_module(handle_t signal, struct text *file)
{
    (void)signal;
    (void)file;
    return 0;
}

void host_find_pokes(handle_t instance, const char *const *names, int count, unsigned *pokes)
{
    (void)instance;
    (void)names;
    memset(pokes, 0, (size_t)count * sizeof *pokes);
}
