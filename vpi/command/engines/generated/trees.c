#include "command/engines/generated/trees.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"

struct expression *expression_new(enum expression_kind kind, const char *text)
{
    struct expression *expression = NEW(struct expression);
    *expression = (struct expression){kind, text};
    return expression;
}

struct expression *expression_number(uint64_t value)
{
    struct expression *number =
        expression_new(EXPRESSION_NUMBER, string_format("%lluU", (unsigned long long)value));
    number->number = value;
    return number;
}

void expression_add(struct expression *expression, struct expression *operand)
{
    GROW(expression->operands, expression->count);
    expression->operands[expression->count++] = operand;
}

struct expression *expression_wrap(enum expression_kind kind, const char *text,
                                   struct expression *operand)
{
    struct expression *expression = expression_new(kind, text);
    expression_add(expression, operand);
    return expression;
}

struct expression *expression_binary(struct expression *left, const char *sign,
                                     struct expression *right)
{
    struct expression *expression = expression_wrap(EXPRESSION_BINARY, sign, left);
    expression_add(expression, right);
    return expression;
}

bool expression_is(const struct expression *expression, enum expression_kind kind, const char *text)
{
    return expression->kind == kind && strcmp(expression->text, text) == 0;
}

struct expression *expression_core(struct expression *expression)
{
    while (expression->kind == EXPRESSION_CAST ||
           (expression->kind == EXPRESSION_CALL && expression->count &&
            words_include("VL_LIKELY VL_UNLIKELY VL_EXTEND_QI", expression->text)))
        expression = expression->operands[expression->count - 1];
    return expression;
}

struct statement *statement_new(enum statement_kind kind)
{
    struct statement *statement = NEW(struct statement);
    statement->kind = kind;
    return statement;
}

bool statement_is_loop(const struct statement *statement)
{
    return statement->kind == STATEMENT_WHILE || statement->kind == STATEMENT_DO;
}

bool statement_is_label(const struct statement *statement)
{
    return statement->kind == STATEMENT_JUMP && string_ends_with(statement->text, ":");
}

void block_add(struct block *block, struct statement *statement)
{
    GROW(block->items, block->count);
    block->items[block->count++] = statement;
}

void block_add_all(struct block *block, const struct block *more)
{
    for (int i = 0; i < more->count; i++)
        block_add(block, more->items[i]);
}
