#include "command/hardware/hazards.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "watch/hierarchy.h"

struct hazard *hazards_find(const struct hazards *hazards, enum hazard_kind kind,
                            const struct token *at)
{
    for (int i = 0; i < hazards->count; i++)
        if (hazards->items[i].kind == kind && hazards->items[i].at == at)
            return &hazards->items[i];
    return NULL;
}

void hazards_add(struct hazards *hazards, enum hazard_kind kind, const struct token *at,
                 const char *name, const char *message)
{
    if (!at)
        return;
    struct hazard *hazard = hazards_find(hazards, kind, at);
    if (!hazard) {
        GROW(hazards->items, hazards->count);
        hazard = &hazards->items[hazards->count++];
        *hazard = (struct hazard){.kind = kind, .at = at, .message = message};
    }
    if (!words_have(&hazard->names, name))
        WORDS_ADD(&hazard->names, name);
}

char *hazard_name_place(const struct token *at, const struct token *from)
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

static char *describe(const struct hazard *hazard)
{
    enum { MOST_NAMES = 4 };
    struct text names = {0}, line = {0};
    int count = hazard->names.count, shown = count > MOST_NAMES ? MOST_NAMES - 1 : count;
    for (int i = 0; i < shown; i++) {
        if (i > 0)
            text_add(&names, "%s", i == count - 1 ? " and " : ", ");
        text_add(&names, "%s", hazard->names.items[i]);
    }
    if (shown < count)
        text_add(&names, " and %d more", count - shown);
    text_add(&line, "%s:%d: %s", hazard->at->origin->path, hazard->at->line, hazard->message);
    text_replace(&line, NAMES, names.data);
    return line.data;
}

static int worst_first(const void *left, const void *right)
{
    const struct hazard *a = left, *b = right;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : a->at->start - b->at->start;
}

struct words hazards_list(const struct plan *plan, const struct design_tree *tree)
{
    struct circuit circuit = circuit_make(plan, tree);
    struct hazards hazards = {plan, &circuit, nets_list(tree)};
    bool *is_searched = memory_zeroed(node_count(tree->root), sizeof(bool));
    for (int i = 0; i < circuit.unit_count; i++) {
        struct unit *unit = circuit.units[i];
        if (!unit->source)
            continue;
        /* These two depend on what is connected to the instance. */
        hazards_find_narrow_ports(&hazards, unit);
        hazards_find_races(&hazards, unit);
        if (is_searched[unit->module->serial])
            continue;
        is_searched[unit->module->serial] = true;
        hazards_find_undeclared(&hazards, unit);
        hazards_find_rival_drivers(&hazards, unit);
        hazards_find_latches(&hazards, unit);
        hazards_find_event_lists(&hazards, unit);
    }
    if (hazards.count)
        qsort(hazards.items, (size_t)hazards.count, sizeof *hazards.items, worst_first);
    struct words lines = {0};
    for (int i = 0; i < hazards.count; i++)
        words_add(&lines, describe(&hazards.items[i]));
    return lines;
}
