/* Turns statements into the operations that the interpreter runs. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "command/engines/stepping/interpreter.h"

/* Each row has an operator, and the stems of the functions for it. A stem that ends in S is signed.
 * "x" and "wider" are the stems of met_x and met_wider_x. */
static const char *const spellings[] = {
    [OP_ADD] = "+",
    [OP_SUBTRACT] = "-",
    [OP_MULTIPLY] = "* MULS",
    [OP_DIVIDE] = "/ DIV DIVS",
    [OP_REMAINDER] = "% MODDIV MODDIVS",
    [OP_AND] = "&",
    [OP_OR] = "|",
    [OP_XOR] = "^",
    [OP_LEFT] = "<< SHIFTL",
    [OP_RIGHT] = ">> SHIFTR SHIFTRS",
    [OP_BELOW] = "< LTS",
    [OP_AT_MOST] = "<= LTES",
    [OP_ABOVE] = "> GTS",
    [OP_AT_LEAST] = ">= GTES",
    [OP_EQUAL] = "==",
    [OP_UNEQUAL] = "!=",
    [OP_BOTH] = "&&",
    [OP_EITHER] = "||",
    [OP_NOT] = "!",
    [OP_INVERT] = "~",
    [OP_COPY] = "LIKELY UNLIKELY EXTEND x wider",
    [OP_PARITY] = "REDXOR",
};
static struct word_table op_table = {spellings, COUNT_OF(spellings)};

/* Verilator writes a table as "NAME = {{ 0x1U, 0x2U }};". */
static struct cell *table_of(struct interpreter *interpreter, const char *name)
{
    static const char digit_or_end[] = "0123456789;";
    struct name_entry *entry = name_set_add(&interpreter->tables, name);
    if (entry->value)
        return entry->value;
    struct cell *table = entry->value = NEW(struct cell);
    const char *at =
        strstr(interpreter->regions->variables.code->source, string_format("%s = {", name));
    at = at ? strpbrk(at + strlen(name), digit_or_end) : NULL;
    while (at && *at != ';') {
        char *end;
        GROW(table->words, table->count);
        table->words[table->count++] = strtoull(at, &end, 0);
        at = strpbrk(end, digit_or_end);
    }
    if (!table->count)
        *table = (struct cell){NEW(uint64_t), .count = 1};
    return table;
}

static struct operation *operation_new(enum op op, struct operation *a, struct operation *b)
{
    struct operation *operation = NEW(struct operation);
    uint64_t mask = (a ? a->mask : 0) | (b ? b->mask : 0) | UINT32_MAX;
    *operation = (struct operation){.op = op, .mask = mask, .a = a, .b = b};
    return operation;
}

static struct operation *number_of(uint64_t value)
{
    struct operation *number = operation_new(OP_NUMBER, NULL, NULL);
    number->number = value;
    return number;
}

static struct operation *prepare(struct interpreter *interpreter, struct expression *expression);

/* The indices of an array of several dimensions are folded into one. */
static struct operation *prepare_read(struct interpreter *interpreter,
                                      struct expression *expression)
{
    enum { ROW = 32 };
    struct operation *read = operation_new(OP_READ, NULL, NULL);
    for (uint64_t scale = 1; expression->kind == EXPRESSION_INDEX; scale *= ROW) {
        struct operation *index = prepare(interpreter, expression->operands[1]);
        if (read->a)
            index =
                operation_new(OP_ADD, read->a, operation_new(OP_MULTIPLY, index, number_of(scale)));
        read->a = index;
        expression = expression->operands[0];
    }
    if (expression->variable)
        read->cell = &interpreter->cells[expression->variable->number];
    else if (string_starts_with(expression->text, "Vtop__ConstPool"))
        read->cell = table_of(interpreter, expression->text);
    else
        return number_of(0);
    read->mask = read->cell->mask > UINT32_MAX ? UINT64_MAX : UINT32_MAX;
    return read;
}

static uint64_t sign_bit(uint64_t width)
{
    return UINT64_C(1) << (width - 1) % 64;
}

/* A function is named as in VL_LTS_III, where LTS is the stem. The widths come first among its
 * arguments, and the values last. */
static struct operation *prepare_call(struct interpreter *interpreter, struct expression *call)
{
    const char *name = strstr(call->text, "VL_") ? strstr(call->text, "VL_") : call->text,
               *start = strchr(name, '_') ? strchr(name, '_') + 1 : name,
               *stem = memory_copy_start(start, strcspn(start, "_"));
    enum op op = word_table_find(&op_table, stem, OP_HASH);
    if (!call->count)
        return number_of(0);
    struct expression **last = call->operands + call->count - 1;
    struct operation *result = number_of(0);
    if (strcmp(stem, "EXTENDS") == 0 && call->count == 3) {
        result = operation_new(OP_SIGN, prepare(interpreter, *last), NULL);
        result->number = sign_bit(last[-1]->number);
    } else if (op == OP_HASH || call->count < (op < OP_NOT ? 2 : 1) || strstr(start, "_W")) {
        for (int i = 0; i < call->count; i++)
            result = operation_new(OP_HASH, result, prepare(interpreter, call->operands[i]));
    } else if (op > OP_NOT) {
        result = operation_new(op, prepare(interpreter, *last), NULL);
    } else {
        result = operation_new(op, prepare(interpreter, last[-1]), prepare(interpreter, *last));
        if (op >= OP_BELOW) {
            /* Inverting the sign bits makes a signed comparison an unsigned one. */
            struct operation *sign = number_of(sign_bit(call->operands[0]->number));
            result->a = operation_new(OP_XOR, result->a, sign);
            result->b = operation_new(OP_XOR, result->b, sign);
        }
    }
    if (strstr(start, "_Q"))
        result->mask = UINT64_MAX;
    return result;
}

static struct operation *prepare_bare(struct interpreter *interpreter,
                                      struct expression *expression)
{
    struct expression **operands = expression->operands;
    struct operation *result;
    switch (expression->kind) {
    case EXPRESSION_NUMBER:
        result = number_of(expression->number);
        result->mask = strchr(expression->text, 'L') ? UINT64_MAX : UINT32_MAX;
        return result;
    case EXPRESSION_CAST:
        result = prepare(interpreter, operands[0]);
        if (result->mask == UINT32_MAX && *expression->text != 'Q')
            return result;
        result = operation_new(OP_COPY, result, NULL);
        result->mask = *expression->text == 'Q' ? UINT64_MAX : UINT32_MAX;
        return result;
    case EXPRESSION_UNARY:
        result = prepare(interpreter, operands[0]);
        if (*expression->text == '-')
            return operation_new(OP_SUBTRACT, number_of(0), result);
        return operation_new(*expression->text == '!' ? OP_NOT : OP_INVERT, result, NULL);
    case EXPRESSION_BINARY:
        return operation_new(word_table_find(&op_table, expression->text, OP_HASH),
                             prepare(interpreter, operands[0]), prepare(interpreter, operands[1]));
    case EXPRESSION_CHOICE:
        result = operation_new(OP_CHOOSE, prepare(interpreter, operands[1]),
                               prepare(interpreter, operands[2]));
        result->c = prepare(interpreter, operands[0]);
        return result;
    case EXPRESSION_CALL:
        return prepare_call(interpreter, expression);
    case EXPRESSION_FIRED:
        result = operation_new(OP_FIRED, NULL, NULL);
        result->triggers =
            (strcmp(expression->text, "fresh") == 0 ? interpreter->fresh : interpreter->fired) +
            operands[0]->number;
        result->mask = expression->number;
        return result;
    case EXPRESSION_NAME:
    case EXPRESSION_MEMBER:
    case EXPRESSION_INDEX:
        return prepare_read(interpreter, expression);
    default:
        return number_of(0);
    }
}

static struct operation *prepare(struct interpreter *interpreter, struct expression *expression)
{
    struct operation *operation = prepare_bare(interpreter, expression);
    expression->profile = &operation->profile;
    return operation;
}

static struct operation *prepare_assignment(struct interpreter *interpreter,
                                            struct expression *target, struct expression *value)
{
    struct operation *assignment = prepare_bare(interpreter, target);
    if (assignment->op != OP_READ && assignment->op != OP_FIRED)
        return NULL;
    assignment->op = assignment->op == OP_READ ? OP_ASSIGN : OP_FIRE;
    assignment->b = prepare(interpreter, value);
    return assignment;
}

/* Returns NULL for a statement that the interpreter leaves out. */
static struct operation *prepare_statement(struct interpreter *interpreter,
                                           const struct statement *statement)
{
    struct expression *target = statement->target ? statement->target : uses_target(statement);
    if (target)
        return prepare_assignment(interpreter, target, statement->value);
    if (statement->kind == STATEMENT_EVALUATE)
        return NULL;
    if (statement->kind == STATEMENT_JUMP) {
        bool is_label = statement_is_label(statement);
        struct operation *jump = operation_new(is_label ? OP_LABEL : OP_JUMP, NULL, NULL);
        jump->label =
            is_label ? string_format("goto %.*s", (int)strlen(statement->text) - 1, statement->text)
                     : statement->text;
        return jump;
    }
    struct operation *result = operation_new(statement->value ? OP_IF : OP_BLOCK, NULL, NULL);
    if (statement_is_loop(statement))
        result->op = OP_WHILE;
    result->a = interpreter_prepare(interpreter, &statement->branches[0]);
    result->b = interpreter_prepare(interpreter, &statement->branches[1]);
    result->c = !statement->value || expression_is(statement->value, EXPRESSION_NAME, "true")
                    ? number_of(1)
                    : prepare(interpreter, statement->value);
    result->tests_last = statement->kind == STATEMENT_DO;
    return result;
}

struct operation *interpreter_prepare(struct interpreter *interpreter, const struct block *block)
{
    struct operation *first = NULL, **link = &first;
    for (int i = 0; i < block->count; i++) {
        *link = prepare_statement(interpreter, block->items[i]);
        if (*link)
            link = &(*link)->next;
    }
    return first;
}
