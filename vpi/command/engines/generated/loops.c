#include "command/engines/generated/loops.h"

#include "command/engines/generated/uses.h"

struct renaming {
    struct variable *index, *own;
};

static bool rename_index(struct expression *expression, void *context)
{
    const struct renaming *renaming = context;
    if (expression->variable == renaming->index)
        expression->variable = renaming->own;
    return true;
}

static bool has_jump_out(const struct block *block)
{
    bool is_found = false;
    for (int i = 0; i < block->count; i++) {
        const struct statement *it = block->items[i];
        is_found |= it->kind == STATEMENT_JUMP && string_starts_with(it->text, "goto");
        is_found |= has_jump_out(&it->branches[0]) || has_jump_out(&it->branches[1]);
    }
    return is_found;
}

static bool is_pure(const struct block *block)
{
    bool is_so = true;
    for (int i = 0; i < block->count && is_so; i++) {
        const struct statement *it = block->items[i];
        is_so = !uses_of_heading(it).is_impure && is_pure(&it->branches[0]) &&
                is_pure(&it->branches[1]);
    }
    return is_so;
}

/* Returns the index if a statement sets it to a constant for the loop that follows; or NULL. */
static struct variable *find_index(const struct statement *start, struct statement *loop)
{
    struct variable *index = start->kind == STATEMENT_ASSIGN ? start->target->variable : NULL;
    const struct block alone = {&loop, 1};
    if (!index || index->dimensions || !index->is_plain ||
        start->value->kind != EXPRESSION_NUMBER || loop->kind != STATEMENT_WHILE ||
        has_jump_out(&alone) || !is_pure(&alone))
        return NULL;
    return index;
}

void loops_give_own_indices(struct variables *variables, struct block *block)
{
    struct block result = {0};
    for (int i = 0; i < block->count; i++) {
        struct statement *it = block->items[i];
        struct variable *index = i + 1 < block->count ? find_index(it, block->items[i + 1]) : NULL;
        if (!index) {
            loops_give_own_indices(variables, &it->branches[0]);
            loops_give_own_indices(variables, &it->branches[1]);
            block_add(&result, it);
            continue;
        }
        struct renaming renaming = {
            index, variables_add(variables, "index", index->width > 32 ? "QData" : "IData", true)};
        struct statement *whole = statement_new(STATEMENT_BLOCK), *loop = block->items[++i];
        renaming.own->width = index->width;
        loops_give_own_indices(variables, &loop->branches[0]);
        block_add(&whole->branches[0], it);
        block_add(&whole->branches[0], loop);
        statement_visit(whole, rename_index, &renaming);
        block_add(&result, whole);
        block_add(&result, variables_assignment(index, variables_mention(renaming.own)));
    }
    *block = result;
}
