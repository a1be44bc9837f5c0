/* Finds the simulator's signal for each net, by its path. */
#include "watch/causes/trace/wired.h"

#include <stdlib.h>
#include <string.h>

#include "io/programs/brief.h"
#include "watch/hierarchy.h"

/* Icarus numbers the generate blocks that have no name in its own way, and may have more of them.
 * So the key keeps only the loop index of such a block. The caller frees the key. */
static char *key_of(const struct wired *wired, const char *path)
{
    static const char unnamed[] = ".genblk";
    struct text key = {0};
    text_add(&key, "%s", "");
    for (const char *at = path; *at; at++) {
        if (!wired->run->is_compiled && string_starts_with(at, unnamed))
            at += strlen(unnamed) + strspn(at + strlen(unnamed), "0123456789") - 1;
        else
            text_add_bytes(&key, at, 1);
    }
    return key.data;
}

int wired_find(const struct wired *wired, const char *path)
{
    char *key = key_of(wired, path);
    const struct name_entry *entry = name_set_find(&wired->nets_by_path, key);
    free(key);
    return entry ? (int)entry->number : -1;
}

/* A path that two nets share names neither. */
static void list_paths(struct wired *wired)
{
    for (int i = 0; i < wired->schematic->net_count; i++) {
        char *key = key_of(wired, wired_string(wired, wired_net(wired, i)->path));
        bool is_shared = name_set_find(&wired->nets_by_path, key);
        name_set_add(&wired->nets_by_path, key)->number = is_shared ? -1 : i;
        free(key);
    }
}

static void tie(struct wired *wired, handle_t scope, enum relation relation)
{
    struct handles found = {0};
    host_list(&found, scope, relation);
    for (int i = 0; i < found.count; i++) {
        struct object object = host_describe(found.items[i]);
        int index = wired_find(wired, host_name(object.handle, NAME_WITH_PATH));
        if (index < 0 || wired->nets[index].handle)
            continue;
        const struct net *net = wired_net(wired, index);
        bool has_same_words = object.kind == OBJECT_MEMORY
                                  ? object.words == net->words
                                  : object.kind == OBJECT_SIGNAL && net->words == 1;
        if (has_same_words && object.width == net->width)
            wired->nets[index] =
                (struct wired_net){object.handle, .is_in_view = relation == THE_SIGNALS};
    }
    free(found.items);
}

static void free_wired(void *context)
{
    struct wired *wired = context;
    for (int i = 0; i < wired->schematic->process_count; i++)
        free(wired->processes[i].sources.items);
    name_set_free(&wired->nets_by_path);
    free(wired->processes);
    free(wired->nets);
    free((void *)wired->schematic);
    free(wired);
}

static struct schematic *read_briefed(struct text *why_not)
{
    struct words paths = brief_read(BRIEF_SCHEMATIC), reasons = brief_read(BRIEF_NO_SCHEMATIC);
    struct error error;
    error_format(&error, "%s",
                 reasons.count ? reasons.items[0]
                               : "this run was not started by the gamevpi command");
    struct schematic *schematic = paths.count ? schematic_read(paths.items[0], &error) : NULL;
    if (!schematic)
        text_add(why_not, "%s", error.message);
    words_free(&paths);
    words_free(&reasons);
    return schematic;
}

struct wired *wired_new(struct run *run, struct text *why_not)
{
    const struct schematic *schematic = read_briefed(why_not);
    if (!schematic)
        return NULL;
    struct wired *wired = NEW(struct wired);
    *wired = (struct wired){
        run, schematic, memory_zeroed((size_t)schematic->net_count + 1, sizeof *wired->nets),
        memory_zeroed((size_t)schematic->process_count + 1, sizeof *wired->processes)};
    run_on(run, EVENT_FREE, free_wired, wired);
    list_paths(wired);
    struct handles scopes = scopes_within(NULL);
    for (int i = 1; i < scopes.count; i++) {
        tie(wired, scopes.items[i], THE_SIGNALS);
        tie(wired, scopes.items[i], THE_REGISTERS);
        tie(wired, scopes.items[i], THE_MEMORIES);
    }
    free(scopes.items);
    return wired;
}

/* A part has its select after its name, as in "tb.rgb[11:8]". */
struct bits wired_find_bits(const struct wired *wired, handle_t signal)
{
    struct bits bits = {.width = host_describe(signal).width};
    char *path = memory_copy_string(host_name(signal, NAME_WITH_PATH));
    char *select = strrchr(path, '[');
    bits.net = wired_find(wired, path);
    if (bits.net < 0 && select && !strchr(select, '.')) {
        long index = strtol((strchr(select, ':') ? strchr(select, ':') : select) + 1, NULL, 10);
        *select = '\0';
        bits.net = wired_find(wired, path);
        const struct net *net = bits.net < 0 ? NULL : wired_net(wired, bits.net);
        if (net)
            bits.offset = net->dimension_count ? (index - net->dimensions[0].lowest) * net->width
                                               : labs(index - net->right) * net->element_width;
    }
    free(path);
    return bits;
}
