#include "command/engines/stepping/waking.h"

#include "base/memory.h"

struct waking waking_new(const struct variables *variables, int flag_count)
{
    return (struct waking){memory_zeroed((size_t)variables->count + 1, sizeof(struct audience)),
                           flag_count, memory_zeroed((size_t)flag_count, sizeof(bool))};
}

void waking_add_listener(struct waking *waking, const struct variable *variable,
                         struct listener listener)
{
    struct audience *audience = &waking->audiences[variable->number];
    GROW(audience->listeners, audience->count);
    audience->listeners[audience->count++] = listener;
}

static bool listens(const struct group *group, const struct variable *variable)
{
    return !name_set_find(&group->ignored, variable->spelling);
}

static void add_group(struct waking *waking, struct statement *statement)
{
    const struct group *group = statement->group;
    const struct uses *uses = uses_of(statement), exposed = uses_exposed(&statement->branches[0]);
    for (int i = 0; i < uses->count; i++)
        if (listens(group, uses->items[i].variable))
            waking_add_listener(waking, uses->items[i].variable, (struct listener){group});
    for (int i = 0; i < exposed.count; i++) {
        struct audience *audience = &waking->audiences[exposed.items[i].variable->number];
        if (listens(group, exposed.items[i].variable))
            audience->listeners[audience->count - 1].reads_first = true;
    }
}

static void add_statements(struct waking *waking, const struct block *block, const void *home)
{
    for (int i = 0; i < block->count; i++) {
        struct statement *it = block->items[i];
        const struct uses uses = it->opening ? uses_of_heading(it) : *uses_of(it);
        for (int j = 0; j < uses.count; j++) {
            struct audience *audience = &waking->audiences[uses.items[j].variable->number];
            audience->is_shared |=
                (audience->home && audience->home != home) || !uses.items[j].variable->is_plain;
            audience->home = home;
        }
        if (it->group && it->group->flag != NO_FLAG)
            add_group(waking, it);
        for (int side = 0; side < 2 && it->opening; side++)
            add_statements(waking, &it->branches[side], it->group ? it->group : home);
    }
}

void waking_add_block(struct waking *waking, const struct block *block)
{
    add_statements(waking, block, block);
}

bool waking_has_listener(const struct waking *waking, const struct variable *variable, int first,
                         int end)
{
    const struct audience *audience = &waking->audiences[variable->number];
    for (int i = 0; i < audience->count; i++)
        if (audience->listeners[i].group->flag >= first && audience->listeners[i].group->flag < end)
            return true;
    return false;
}

static uint64_t *no_flags(const struct waking *waking)
{
    return memory_zeroed((size_t)waking->flag_count / WORD_BITS + 1, sizeof(uint64_t));
}

static void set_flag(uint64_t *words, int flag)
{
    words[flag / WORD_BITS] |= UINT64_C(1) << flag % WORD_BITS;
}

static void add_listeners(const struct waking *waking, const struct variable *variable,
                          uint64_t *words)
{
    const struct audience *audience = &waking->audiences[variable->number];
    if (variable->is_local && !audience->is_shared)
        return;
    for (int i = 0; i < audience->count; i++) {
        const struct listener *it = &audience->listeners[i];
        if (it->reads_first || !waking->is_running[it->group->flag])
            set_flag(words, it->group->flag);
    }
}

static char *setting_of(const struct waking *waking, const uint64_t *words)
{
    struct text text = {0};
    for (int i = 0; i <= waking->flag_count / WORD_BITS; i++)
        if (words[i])
            text_add(&text, "awake.words[%d] |= %#llxULL;", i, (unsigned long long)words[i]);
    return text.data;
}

char *waking_for_change(const struct waking *waking, const struct variable *variable)
{
    uint64_t *words = no_flags(waking);
    add_listeners(waking, variable, words);
    return setting_of(waking, words);
}

char *waking_for_impure(const struct waking *waking, const struct uses *uses)
{
    uint64_t *words = no_flags(waking);
    if (uses->is_unbounded)
        return "wake_all();";
    for (int i = 0; i < uses->count; i++)
        if (uses->items[i].is_written)
            add_listeners(waking, uses->items[i].variable, words);
    for (int flag = 0; flag < waking->flag_count; flag++)
        if (waking->is_running[flag])
            set_flag(words, flag);
    return setting_of(waking, words);
}
