#include "command/hardware/slips.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "watch/hierarchy.h"

struct slip *slips_find(const struct slips *slips, enum slip_kind kind, const struct token *at)
{
    for (int i = 0; i < slips->count; i++)
        if (slips->items[i].kind == kind && slips->items[i].at == at)
            return &slips->items[i];
    return NULL;
}

void slips_add(struct slips *slips, enum slip_kind kind, const struct token *at, const char *name,
               const char *words)
{
    if (!at)
        return;
    struct slip *slip = slips_find(slips, kind, at);
    if (!slip) {
        GROW(slips->items, slips->count);
        *(slip = &slips->items[slips->count++]) = (struct slip){kind, at, .words = words};
    }
    if (!words_have(&slip->names, name))
        WORDS_ADD(&slip->names, name);
}

char *slip_name_place(const struct token *at, const struct token *from)
{
    return strcmp(at->origin->path, from->origin->path) == 0
               ? string_format("line %d", at->line)
               : string_format("%s:%d", at->origin->path, at->line);
}

bool is_users_variable(const struct node *node)
{
    return node->kind == NODE_VARIABLE && !node->is_constant && node->at &&
           token_is_name(node->at) && node->type->kind != TYPE_OPAQUE &&
           !string_starts_with(node->name, ADDED_PREFIX) && !node_enclosing(node, NODE_FUNCTION);
}

static char *describe(const struct slip *slip)
{
    enum { MOST_NAMES = 4 };
    struct text names = {0}, line = {0};
    int count = slip->names.count, shown = count > MOST_NAMES ? MOST_NAMES - 1 : count;
    for (int i = 0; i < shown; i++)
        text_add(&names, "%s%s", !i ? "" : i == count - 1 ? " and " : ", ", slip->names.items[i]);
    if (shown < count)
        text_add(&names, " and %d more", count - shown);
    text_add(&line, "%s:%d: %s", slip->at->origin->path, slip->at->line, slip->words);
    text_replace(&line, NAMES, names.data);
    return line.data;
}

static int worst_first(const void *left, const void *right)
{
    const struct slip *a = left, *b = right;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : a->at->start - b->at->start;
}

struct words slips_list(const struct plan *plan, const struct design_tree *tree)
{
    struct circuit circuit = circuit_make(plan, tree);
    struct slips slips = {plan, &circuit, nets_list(tree)};
    bool *is_searched = memory_zeroed(node_count(tree->root), sizeof(bool));
    for (int i = 0; i < circuit.unit_count; i++) {
        struct unit *unit = circuit.units[i];
        if (!unit->source)
            continue;
        /* These two depend on what is connected to the instance. */
        slips_find_narrow_ports(&slips, unit);
        slips_find_races(&slips, unit);
        if (is_searched[unit->module->serial])
            continue;
        is_searched[unit->module->serial] = true;
        slips_find_undeclared(&slips, unit);
        slips_find_rival_drivers(&slips, unit);
        slips_find_latches(&slips, unit);
        slips_find_event_lists(&slips, unit);
    }
    if (slips.count)
        qsort(slips.items, (size_t)slips.count, sizeof *slips.items, worst_first);
    struct words lines = {0};
    for (int i = 0; i < slips.count; i++)
        words_add(&lines, describe(&slips.items[i]));
    return lines;
}
