/* Keeps the model's scopes and signals as a tree of the host's objects. */
#include <stdlib.h>
#include <string.h>

#include "base/name_set.h"
#include "base/number.h"
#include "verilator/verilator.h"
#include "watch/hierarchy.h"

#define STATE_MARK " state"

static struct {
    const struct simulation_setting *setting;
    const char *top;
    struct handles objects;
    struct name_set places; /* Each value is the object that has that path. */
} tree;

/* A public signal is listed a second time as state. `mark` keeps the keys of the two apart. */
static handle_t object_at(handle_t parent, const char *path, size_t length, const char *mark)
{
    char *key = string_format("%.*s%s", (int)length, path, mark);
    struct name_entry *place = name_set_add(&tree.places, key);
    if (place->value) {
        free(key);
        return place->value;
    }
    handle_t object = NEW(struct host_object);
    key[length] = '\0';
    *object = (struct host_object){.object = {object, OBJECT_INSTANCE, "an instance"},
                                   .parent = parent,
                                   .relation = THE_INSTANCES,
                                   .path = key,
                                   .name = parent ? key + strlen(parent->path) + 1 : key};
    if (parent)
        object->declared = tree.setting->look_up(tree.setting->context, parent->path, object->name);
    handles_add(&tree.objects, object);
    place->value = object;
    return object;
}

/* Returns the object at this path. It and the scopes around it are made if they do not exist. */
static handle_t make_object(const char *path, const char *mark)
{
    handle_t scope = NULL;
    for (const char *dot = path; (dot = strchr(dot, '.')); dot++)
        scope = object_at(scope, path, (size_t)(dot - path), "");
    return object_at(scope, path, strlen(path), mark);
}

static enum relation relation_of(handle_t it, const struct model_signal *signal)
{
    switch (signal->role) {
    case MODEL_STATE:
        return signal->words ? THE_MEMORIES : THE_REGISTERS;
    case MODEL_PARAMETER:
        return THE_PARAMETERS;
    case MODEL_PUBLIC:
        return it->declared.relation;
    case MODEL_INPUT:
        return THE_INPUTS;
    default:
        return THE_OUTPUTS;
    }
}

static void describe(handle_t it, const struct model_signal *signal)
{
    bool is_reversed = it->declared.counts_up && signal->left > signal->right;
    bool is_writable =
        it->declared.is_variable && (signal->role == MODEL_STATE || signal->role == MODEL_PUBLIC);
    const char *description = is_writable ? "a variable" : "a wire";
    if (signal->words)
        description = is_writable ? "a memory" : "an array of wires";
    it->bytes = signal->bytes;
    it->is_pin_in = signal->role == MODEL_INPUT;
    it->relation = relation_of(it, signal);
    it->object = (struct object){.handle = it,
                                 .kind = signal->words ? OBJECT_MEMORY : OBJECT_SIGNAL,
                                 .description = description,
                                 .width = abs(signal->left - signal->right) + 1,
                                 .left = is_reversed ? signal->right : signal->left,
                                 .right = is_reversed ? signal->left : signal->right,
                                 .words = signal->words,
                                 .is_signed = it->declared.is_signed,
                                 .is_writable = is_writable,
                                 .is_watchable = true};
}

void tree_begin(const struct simulation_setting *setting, const char *top)
{
    tree.setting = setting;
    tree.top = top;
}

/* Returns a scope's path as the user knows it, which the caller frees. The model may know the top
 * by another name, or have it inside the module that holds the roots. */
static char *true_path(const char *scope)
{
    return string_starts_with(scope, ROOTS_MODULE ".")
               ? memory_copy_string(scope + strlen(ROOTS_MODULE "."))
               : string_format("%s%s", tree.top, scope + strcspn(scope, "."));
}

/* A pin is added before the top module's own copy of it, and the first one is kept. A pin that is
 * cut off gives way to the signal inside. */
void tree_add(const struct model_signal *signal)
{
    bool is_forced = string_starts_with(signal->name, FORCED_PREFIX);
    if (is_forced && signal->role != MODEL_PUBLIC)
        return;
    bool is_dead = string_starts_with(signal->name, UNWATCHED_PREFIX);
    const char *name = signal->name;
    if (is_forced)
        name += strlen(FORCED_PREFIX);
    else if (is_dead)
        name += strlen(UNWATCHED_PREFIX);
    char *scope = true_path(signal->scope), *path = string_format("%s.%s", scope, name);
    handle_t it = make_object(path, signal->role == MODEL_STATE ? STATE_MARK : "");
    free(scope);
    free(path);
    if (!it->data || (it->is_forced && !is_forced))
        describe(it, signal);
    if (!it->data || is_forced || (it->is_dead && !is_dead)) {
        it->data = signal->data;
        it->is_dead = is_dead;
    }
    it->is_forced |= is_forced;
}

handle_t tree_scope(const char *path)
{
    return make_object(true_path(path), "");
}

handle_t tree_find(handle_t scope, const char *path, enum object_kind kind)
{
    for (handle_t around = scope;; around = around->parent) {
        char *key = string_format("%s%s%s%s", around ? around->path : "", around ? "." : "", path,
                                  kind == OBJECT_MEMORY ? STATE_MARK : "");
        const struct name_entry *place = name_set_find(&tree.places, key);
        free(key);
        handle_t found = place ? place->value : NULL;
        if (found && found->object.kind == kind)
            return found;
        if (!around)
            break;
    }
    /* The model has no scope for an instance in which nothing is in view. */
    if (kind == OBJECT_INSTANCE && scope)
        return make_object(string_format("%s.%s", scope->path, path), "");
    return NULL;
}

static void make_piece(handle_t piece, handle_t of, size_t offset)
{
    *piece = *of;
    piece->whole = of->whole ? of->whole : of;
    piece->data += offset;
    piece->object.handle = piece;
    piece->object.kind = OBJECT_SIGNAL;
    piece->object.description = of->object.is_writable ? "a variable" : "a wire";
    piece->object.words = 0;
}

handle_t host_word(handle_t memory, int index)
{
    static struct host_object word;
    make_piece(&word, memory, (size_t)index * (size_t)memory->bytes);
    return &word;
}

handle_t host_keep_word(handle_t memory, int index)
{
    return tree_word(memory, index, 0);
}

handle_t tree_word(handle_t memory, long address, long lowest)
{
    if (address < lowest || address - lowest >= memory->object.words)
        return NULL;
    handle_t word = NEW(struct host_object);
    make_piece(word, memory, (size_t)(address - lowest) * (size_t)memory->bytes);
    word->name = string_format("%s[%ld]", memory->name, address);
    word->path = string_format("%s.%s", memory->parent->path, word->name);
    return word;
}

/* A part that is watched must lie within eight bytes. */
handle_t tree_part(handle_t signal, long first, long second, long right)
{
    long lowest = min64(labs(first - right), labs(second - right)),
         width = labs(first - second) + 1;
    if (lowest + width > signal->object.width ||
        (width <= LOGIC_MAX_BITS && lowest % 8 + width > LOGIC_MAX_BITS))
        return NULL;
    handle_t part = NEW(struct host_object);
    make_piece(part, signal, (size_t)lowest / 8);
    part->shift = (int)(lowest % 8);
    part->bytes = (int)(part->shift + width + 7) / 8;
    part->object.width = (int)width;
    part->object.is_signed = false;
    part->name = string_format(width > 1 ? "%s[%ld:%ld]" : "%s[%ld]", signal->name, first, second);
    part->path = string_format("%s.%s", signal->parent->path, part->name);
    return part;
}

void host_list(struct handles *list, handle_t scope, enum relation relation)
{
    handle_t parent = relation == THE_PARENT ? scope->parent : NULL;
    while (parent && parent->declared.is_block)
        parent = parent->parent;
    if (parent)
        handles_add(list, parent);
    for (int i = 0; i < tree.objects.count; i++) {
        handle_t member = tree.objects.items[i];
        bool is_port = member->relation == THE_INPUTS || member->relation == THE_OUTPUTS;
        if (member->parent == scope &&
            (member->relation == relation || (relation == THE_SIGNALS && is_port)))
            handles_add(list, member);
    }
}

struct object host_describe(handle_t handle)
{
    return handle->object;
}

/* A dump knows a part only by the whole signal. */
const char *host_name(handle_t handle, enum naming naming)
{
    static struct text name;
    handle_t whole = handle->whole ? handle->whole : handle;
    if (naming != NAME_IN_WAVES)
        return naming == NAME_ALONE ? handle->name : handle->path;
    if (whole->object.kind != OBJECT_SIGNAL)
        return "";
    name.length = 0;
    text_add(&name, whole->object.width > 1 ? "%s[%d:%d]" : "%s", whole->path, whole->object.left,
             whole->object.right);
    return name.data;
}

int host_find_module(handle_t signal, struct text *file)
{
    text_add(file, "%s", signal->declared.file);
    return signal->declared.line;
}

bool host_find_constant(handle_t signal, const char *name, uint64_t *value)
{
    return tree.setting->find_constant(tree.setting->context, signal->parent->path, name, value);
}
