#include "command/engines/generated/idioms.h"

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
    for (int i = 0; i < block->count; i++) {
        const struct statement *it = block->items[i];
        if (uses_of_heading(it).is_impure || !is_pure(&it->branches[0]) ||
            !is_pure(&it->branches[1]))
            return false;
    }
    return true;
}

/* Returns whether the first statement sets an index to a constant, and the second is a pure
 * loop. */
static bool starts_loop(const struct statement *start, struct statement *loop)
{
    const struct variable *index = start->kind == STATEMENT_ASSIGN ? start->target->variable : NULL;
    const struct block alone = {&loop, 1};
    return index && !index->dimensions && index->is_plain &&
           start->value->kind == EXPRESSION_NUMBER && loop->kind == STATEMENT_WHILE &&
           !has_jump_out(&alone) && is_pure(&alone);
}

static void rewrite_block(struct variables *variables, struct block *block);

static void add_loop(struct variables *variables, struct block *block, struct statement *start,
                     struct statement *loop)
{
    struct variable *index = start->target->variable;
    struct variable *own =
        variables_add(variables, "index", index->width > 32 ? "QData" : "IData", true);
    struct statement *whole = statement_new(STATEMENT_BLOCK);
    own->width = index->width;
    rewrite_block(variables, &loop->branches[0]);
    block_add(&whole->branches[0], start);
    block_add(&whole->branches[0], loop);
    statement_visit(whole, rename_index, &(struct renaming){index, own});
    block_add(block, whole);
    block_add(block, variables_assignment(index, variables_mention(own)));
}

/* Returns the flag of the queue whose method the statement calls, or NULL. */
static struct variable *flag_of_queue(struct variables *variables,
                                      const struct statement *statement, const char *method)
{
    if (statement->kind != STATEMENT_EVALUATE ||
        !expression_is(statement->value, EXPRESSION_METHOD, method))
        return NULL;
    struct variable *queue = statement->value->operands[0]->variable;
    if (!queue || !string_starts_with(queue->type, "VlNBACommitQueue"))
        return NULL;
    struct name_entry *entry =
        name_set_add(&variables->members, string_format("%s is filled", queue->spelling));
    if (!entry->value) {
        struct variable *flag = variables_add(variables, "is_filled", "CData", false);
        flag->spelling = string_format("is_filled<%d>", flag->number);
        entry->value = flag;
    }
    return entry->value;
}

static void rewrite_block(struct variables *variables, struct block *block)
{
    struct block result = {0};
    for (int i = 0; i < block->count; i++) {
        struct statement *it = block->items[i];
        struct variable *filled = flag_of_queue(variables, it, "enqueue"),
                        *emptied = flag_of_queue(variables, it, "commit");
        if (i + 1 < block->count && starts_loop(it, block->items[i + 1])) {
            add_loop(variables, &result, it, block->items[++i]);
        } else if (emptied) {
            struct statement *test = statement_new(STATEMENT_IF);
            test->value = variables_mention(emptied);
            block_add(&test->branches[0], variables_assignment(emptied, expression_number(0)));
            block_add(&test->branches[0], it);
            block_add(&result, test);
        } else {
            if (filled)
                block_add(&result, variables_assignment(filled, expression_number(1)));
            rewrite_block(variables, &it->branches[0]);
            rewrite_block(variables, &it->branches[1]);
            block_add(&result, it);
        }
    }
    *block = result;
}

static bool drop_test_of_time(struct expression *expression, void *context)
{
    (void)context;
    bool is_equality = expression_is(expression, EXPRESSION_BINARY, "==");
    if (!is_equality && !expression_is(expression, EXPRESSION_BINARY, "!="))
        return true;
    for (int side = 0; side < 2; side++) {
        if (expression_is(expression->operands[side], EXPRESSION_LITERAL, "0.0") &&
            expression_is(expression->operands[!side], EXPRESSION_CALL, "VL_TIME_UNITED_D")) {
            *expression = *expression_number(!is_equality);
            return false;
        }
    }
    return true;
}

void idioms_rewrite(struct variables *variables, struct block *block)
{
    block_visit(block, drop_test_of_time, NULL);
    rewrite_block(variables, block);
}
