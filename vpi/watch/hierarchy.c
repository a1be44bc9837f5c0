#include "watch/hierarchy.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/words.h"

void handles_add(struct handles *list, handle_t item)
{
    GROW(list->items, list->count);
    list->items[list->count++] = item;
}

bool handles_include(const struct handles *list, handle_t item)
{
    for (int i = 0; i < list->count; i++)
        if (list->items[i] == item)
            return true;
    return false;
}

struct handles scopes_within(handle_t scope)
{
    struct handles scopes = {0};
    handles_add(&scopes, scope);
    for (int i = 0; i < scopes.count; i++)
        host_list(&scopes, scopes.items[i], THE_INSTANCES);
    return scopes;
}

struct handles variables_within(handle_t scope, enum relation relation)
{
    struct handles scopes = scopes_within(scope), found = {0};
    for (int i = scope ? 0 : 1; i < scopes.count; i++)
        host_list(&found, scopes.items[i], relation);
    int kept = 0;
    for (int i = 0; i < found.count; i++) {
        struct object object = host_describe(found.items[i]);
        if (object.is_writable && object.kind != OBJECT_EXPRESSION)
            found.items[kept++] = found.items[i];
    }
    found.count = kept;
    free(scopes.items);
    return found;
}

/* An inner instance's input is left out, since it only repeats a signal outside that instance. */
struct handles signals_named(handle_t scope, const char *name)
{
    struct handles found = {0};
    handle_t exact = find_by_path(scope, name);
    if (!exact)
        exact = find_by_path(NULL, name);
    if (exact) {
        if (host_describe(exact).kind == OBJECT_SIGNAL)
            handles_add(&found, exact);
        return found;
    }
    struct handles scopes = scopes_within(scope);
    for (int i = 1; i < scopes.count; i++) {
        handle_t signal = find_by_path(scopes.items[i], name);
        if (signal && host_describe(signal).kind == OBJECT_SIGNAL &&
            !find_in(scopes.items[i], THE_INPUTS, name))
            handles_add(&found, signal);
    }
    free(scopes.items);
    return found;
}

handle_t parent_of(handle_t instance)
{
    struct handles list = {0};
    host_list(&list, instance, THE_PARENT);
    handle_t parent = list.count ? list.items[0] : NULL;
    free(list.items);
    return parent;
}

handle_t find_in(handle_t scope, enum relation relation, const char *name)
{
    struct handles list = {0};
    handle_t found = NULL;
    host_list(&list, scope, relation);
    for (int i = 0; i < list.count && !found; i++)
        if (strcmp(host_name(list.items[i], NAME_ALONE), name) == 0)
            found = list.items[i];
    free(list.items);
    return found;
}

handle_t find_by_path(handle_t scope, const char *path)
{
    for (;; path++) {
        handle_t signal = scope ? find_in(scope, THE_SIGNALS, path) : NULL;
        if (signal)
            return signal;
        char *name = memory_copy_start(path, strcspn(path, "."));
        scope = find_in(scope, THE_INSTANCES, name);
        path += strlen(name);
        free(name);
        if (!scope || !*path)
            return scope;
    }
}

size_t shared_prefix_length(const char *name, const char *other)
{
    size_t length = 0;
    while (name[length] && name[length] == other[length])
        length++;
    return length;
}

/* Reads an index, and moves `text` past it. Returns that bit's position, counted from the lowest,
 * or -1 if there is no index. */
static long read_bit(const struct object *signal, const char **text)
{
    char *end;
    long index = strtol(*text, &end, 10);
    bool is_there = end > *text && labs(index) < INT32_MAX;
    *text = end;
    if (!is_there)
        return -1;
    return signal->left >= signal->right ? index - signal->right : signal->right - index;
}

static struct slice find_bits(handle_t scope, const char *text)
{
    const char *at = string_ends_with(text, "]") ? strrchr(text, '[') : NULL;
    char *path = memory_copy_start(text, at ? (size_t)(at - text) : strlen(text));
    handle_t found = find_by_path(scope, path);
    free(path);
    struct object signal = found ? host_describe(found) : (struct object){0};
    if (!found || !object_has_bits(&signal))
        return (struct slice){0};
    if (!at)
        return slice_of(found);
    at++;
    long top = read_bit(&signal, &at), bottom = top;
    if (*at == ':') {
        at++;
        bottom = read_bit(&signal, &at);
    }
    bool is_there = *at == ']' && bottom >= 0 && bottom <= top && top < signal.width;
    return is_there ? (struct slice){found, (int)bottom, (int)(top - bottom + 1)}
                    : (struct slice){0};
}

struct pin find_pin(handle_t scope, const char *text)
{
    struct slice slice = find_bits(scope, text);
    return slice.width == 1 ? slice_pin(slice) : (struct pin){0};
}

struct slice find_slice(handle_t scope, const char *text)
{
    struct slice slice = find_bits(scope, text);
    handle_t signal = slice.signal ? slice.signal : find_by_path(scope, text);
    if (!signal || host_describe(signal).kind != OBJECT_SIGNAL)
        return (struct slice){0};
    return slice.signal ? slice : slice_of(signal);
}

static bool slices_hold(const struct slices *slices, struct slice bit)
{
    for (const struct slice *it = slices->items; it < slices->items + slices->count; it++)
        if (it->signal == bit.signal && bit.from >= it->from && bit.from < it->from + it->width)
            return true;
    return false;
}

struct slices slices_pick_bits(const char *list, const struct slices *slices, handle_t scope)
{
    struct words names = {0};
    struct slices picked = {0};
    words_add_split(&names, list, ",");
    for (int i = 0; i < names.count; i++) {
        struct slice bit = find_slice(scope, names.items[i]);
        if (bit.width == 1 && slices_hold(slices, bit))
            picked.items[picked.count++] = bit;
    }
    words_free(&names);
    return picked;
}

void slice_add_range(struct text *text, struct slice slice)
{
    struct object signal = host_describe(slice.signal);
    int step = signal.left > signal.right ? 1 : -1, bottom = signal.right + step * slice.from;
    if (slice.width < signal.width && slice.width > 1)
        text_add(text, "[%d:%d]", bottom + step * (slice.width - 1), bottom);
    else if (slice.width < signal.width)
        text_add(text, "[%d]", bottom);
}

void slice_add_name(struct text *text, struct slice slice)
{
    text_add(text, "%s", host_name(slice.signal, NAME_ALONE));
    slice_add_range(text, slice);
}

void pin_add_name(struct text *text, struct pin pin)
{
    slice_add_name(text, (struct slice){pin.signal, pin.bit, 1});
}

int slices_width(const struct slices *slices)
{
    int width = 0;
    for (int i = 0; i < slices->count; i++)
        width += slices->items[i].width;
    return width;
}

void add_wave_name(struct text *names, handle_t handle)
{
    const char *name = host_name(handle, NAME_IN_WAVES);
    if (*name)
        text_add(names, "%s\n", name);
}

struct logic read_logic(handle_t handle)
{
    const char *digits = host_read_digits(handle);
    return logic_from_digits(digits, strlen(digits));
}

bool read_memory(const struct object *memory, struct bit_memory *contents, struct error *error)
{
    if ((int64_t)memory->words * memory->width > BIT_MEMORY_MAX_BITS)
        return FAIL(error, "a memory of %d words of %d bits is past the limit of %d bits",
                    memory->words, memory->width, BIT_MEMORY_MAX_BITS);
    *contents = bit_memory_new(memory->words, memory->width);
    for (int i = 0; i < memory->words; i++)
        strncpy(bit_memory_word(contents, i), host_read_digits(host_word(memory->handle, i)),
                (size_t)memory->width);
    return true;
}

void write_memory(handle_t memory, const struct bit_memory *contents)
{
    char *digits = memory_zeroed((size_t)contents->word_bits + 1, 1);
    for (int i = 0; i < contents->words; i++) {
        memcpy(digits, bit_memory_word(contents, i), (size_t)contents->word_bits);
        host_write(host_word(memory, i), digits);
    }
    free(digits);
}
