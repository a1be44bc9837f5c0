#include "command/engines/stepping/interpreter.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/number.h"

enum { MAX_WORDS = 1024 };

/* Those before OP_HASH are in the order of `spellings`. */
enum op {
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_AND,
    OP_OR,
    OP_XOR,
    OP_LEFT,
    OP_RIGHT,
    OP_BELOW,
    OP_AT_MOST,
    OP_ABOVE,
    OP_AT_LEAST,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_BOTH,
    OP_EITHER,
    OP_NOT,
    OP_INVERT,
    OP_COPY,
    OP_PARITY,
    OP_HASH,
    OP_NUMBER,
    OP_READ,
    OP_FIRED,
    OP_CHOOSE,
    OP_SIGN,
    OP_ASSIGN,
    OP_FIRE,
    OP_IF,
    OP_WHILE,
    OP_BLOCK,
    OP_JUMP,
    OP_LABEL,
};

/* An operator, and the stems of Verilator's functions for it. One that ends in S is signed. */
static const char *const spellings[] = {"+",
                                        "-",
                                        "* MULS",
                                        "/ DIV DIVS",
                                        "% MODDIV MODDIVS",
                                        "&",
                                        "|",
                                        "^",
                                        "<< SHIFTL",
                                        ">> SHIFTR SHIFTRS",
                                        "< LTS",
                                        "<= LTES",
                                        "> GTS",
                                        ">= GTES",
                                        "==",
                                        "!=",
                                        "&&",
                                        "||",
                                        "!",
                                        "~",
                                        "LIKELY UNLIKELY EXTEND x wider",
                                        "REDXOR"};

struct operation {
    enum op op;
    uint64_t number, mask; /* the mask of a result is that of its type in C++ */
    struct operation *a, *b, *c, *next;
    struct cell *cell; /* which is read or assigned, at the index `a` if it is an array */
    uint64_t *triggers;
    const char *label;
    struct sightings seen;
};

uint64_t interpreter_noise(uint64_t number)
{
    number = (number + 1) * UINT64_C(0x9E3779B97F4A7C15);
    number = (number ^ number >> 32) * UINT64_C(0xD6E8FEB86659FD93);
    return number ^ number >> 32;
}

struct interpreter *interpreter_new(const struct regions *regions)
{
    size_t count = (size_t)regions->variables.count, words = (size_t)regions->words;
    struct interpreter *interpreter = NEW(struct interpreter);
    *interpreter = (struct interpreter){regions, memory_zeroed(count + 1, sizeof(struct cell)),
                                        memory_zeroed(count + 1, sizeof(struct cell *)),
                                        .fired = memory_zeroed(words, sizeof(uint64_t)),
                                        .fresh = memory_zeroed(words, sizeof(uint64_t))};
    for (size_t i = 0; i < count; i++) {
        const struct variable *variable = regions->variables.items[i];
        struct cell *cell = &interpreter->cells[i];
        cell->count = !variable->dimensions || variable->words.latest ? 1
                      : variable->is_memory                           ? MAX_WORDS
                                                                      : MAX_WORDS / 32;
        cell->words = memory_zeroed((size_t)cell->count, sizeof *cell->words);
        cell->mask = low_bits(variable->width);
        for (int j = 0; variable->is_memory && j < cell->count; j++)
            cell->words[j] = interpreter_noise(i * MAX_WORDS + (size_t)j) & cell->mask;
    }
    return interpreter;
}

/* Verilator writes a table as "NAME = {{ 0x1U, 0x2U }};". */
static struct cell *table_of(struct interpreter *interpreter, const char *name)
{
    struct name_entry *entry = name_set_add(&interpreter->tables, name);
    if (entry->value)
        return entry->value;
    struct cell *table = entry->value = NEW(struct cell);
    const char *at =
        strstr(interpreter->regions->variables.code->source, string_format("%s = {", name));
    for (at = at ? at + strlen(name) : ";"; *(at += strcspn(at, "0123456789;")) != ';' && *at;) {
        char *end;
        GROW(table->words, table->count);
        table->words[table->count++] = strtoull(at, &end, 0);
        at = end;
    }
    if (!table->count)
        *table = (struct cell){NEW(uint64_t), .count = 1};
    return table;
}

static struct operation *operation_new(enum op op, struct operation *a, struct operation *b)
{
    struct operation *operation = NEW(struct operation);
    *operation =
        (struct operation){op, 0, (a ? a->mask : 0) | (b ? b->mask : 0) | UINT32_MAX, a, b};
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
        read->a = read->a ? operation_new(OP_ADD, read->a,
                                          operation_new(OP_MULTIPLY, index, number_of(scale)))
                          : index;
        expression = expression->operands[0];
    }
    read->cell = expression->variable ? &interpreter->cells[expression->variable->number]
                 : string_starts_with(expression->text, "Vtop__ConstPool")
                     ? table_of(interpreter, expression->text)
                     : NULL;
    read->mask = read->cell && read->cell->mask > UINT32_MAX ? UINT64_MAX : UINT32_MAX;
    return read->cell ? read : number_of(0);
}

static struct operation *signed_from(uint64_t width, struct operation *value)
{
    struct operation *extended = operation_new(OP_SIGN, value, NULL);
    extended->number = UINT64_C(1) << (width - 1) % 64;
    return extended;
}

static struct word_table op_table = {spellings, COUNT_OF(spellings)};

/* The widths come first among the arguments, and the values last. */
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
        result = signed_from(last[-1]->number, prepare(interpreter, *last));
    } else if (op == OP_HASH || call->count < (op < OP_NOT ? 2 : 1) || strstr(start, "_W")) {
        for (int i = 0; i < call->count; i++)
            result = operation_new(OP_HASH, result, prepare(interpreter, call->operands[i]));
    } else if (op > OP_NOT) {
        result = operation_new(op, prepare(interpreter, *last), NULL);
    } else {
        result = operation_new(op, prepare(interpreter, last[-1]), prepare(interpreter, *last));
        if (op >= OP_BELOW) {
            /* Turning the sign bits over makes a signed comparison an unsigned one. */
            struct operation *sign = number_of(UINT64_C(1) << (call->operands[0]->number - 1) % 64);
            result->a = operation_new(OP_XOR, result->a, sign);
            result->b = operation_new(OP_XOR, result->b, sign);
        }
    }
    result->mask = strstr(start, "_Q") ? UINT64_MAX : result->mask;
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
        return *expression->text == '-'
                   ? operation_new(OP_SUBTRACT, number_of(0), result)
                   : operation_new(*expression->text == '!' ? OP_NOT : OP_INVERT, result, NULL);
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
    expression->seen = &operation->seen;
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

/* A loop that tests at its end has 1 as its number. */
static struct operation *prepare_statement(struct interpreter *interpreter,
                                           const struct statement *statement)
{
    struct expression *target = statement->target ? statement->target : uses_target(statement);
    if (target)
        return prepare_assignment(interpreter, target, statement->value);
    if (statement->kind == STATEMENT_EVALUATE)
        return NULL;
    if (statement->kind == STATEMENT_JUMP) {
        bool is_label = string_ends_with(statement->text, ":");
        struct operation *jump = operation_new(is_label ? OP_LABEL : OP_JUMP, NULL, NULL);
        jump->label =
            is_label ? string_format("goto %.*s", (int)strlen(statement->text) - 1, statement->text)
                     : statement->text;
        return jump;
    }
    bool is_loop = statement->kind == STATEMENT_WHILE || statement->kind == STATEMENT_DO;
    struct operation *result = operation_new(is_loop            ? OP_WHILE
                                             : statement->value ? OP_IF
                                                                : OP_BLOCK,
                                             NULL, NULL);
    result->a = interpreter_prepare(interpreter, &statement->branches[0]);
    result->b = interpreter_prepare(interpreter, &statement->branches[1]);
    result->c = !statement->value || expression_is(statement->value, EXPRESSION_NAME, "true")
                    ? number_of(1)
                    : prepare(interpreter, statement->value);
    result->number = statement->kind == STATEMENT_DO;
    return result;
}

struct operation *interpreter_prepare(struct interpreter *interpreter, const struct block *block)
{
    struct operation *first = NULL, **link = &first;
    for (int i = 0; i < block->count; i++)
        if ((*link = prepare_statement(interpreter, block->items[i])))
            link = &(*link)->next;
    return first;
}

static uint64_t compute(enum op op, uint64_t a, uint64_t b)
{
    switch (op) {
    case OP_ADD:
        return a + b;
    case OP_SUBTRACT:
        return a - b;
    case OP_MULTIPLY:
        return a * b;
    case OP_DIVIDE:
        return b ? a / b : 0;
    case OP_REMAINDER:
        return b ? a % b : 0;
    case OP_AND:
        return a & b;
    case OP_OR:
        return a | b;
    case OP_XOR:
        return a ^ b;
    case OP_LEFT:
        return b < 64 ? a << b : 0;
    case OP_RIGHT:
        return b < 64 ? a >> b : 0;
    case OP_BELOW:
        return a < b;
    case OP_AT_MOST:
        return a <= b;
    case OP_ABOVE:
        return a > b;
    case OP_AT_LEAST:
        return a >= b;
    case OP_EQUAL:
        return a == b;
    case OP_UNEQUAL:
        return a != b;
    case OP_BOTH:
        return a && b;
    case OP_EITHER:
        return a || b;
    case OP_NOT:
        return !a;
    case OP_INVERT:
        return ~a;
    case OP_PARITY:
        return (uint64_t)__builtin_parityll(a);
    case OP_HASH:
        return interpreter_noise(a ^ b);
    default:
        return a;
    }
}

static uint64_t evaluate(struct interpreter *interpreter, struct operation *it);

/* Half of all operands are numbers, which need no call. */
static inline uint64_t operand(struct interpreter *interpreter, struct operation *it)
{
    return !it ? 0 : it->op == OP_NUMBER ? it->number : evaluate(interpreter, it);
}

static uint64_t *word_of(struct interpreter *interpreter, const struct operation *it)
{
    return it->cell->words + (it->a ? operand(interpreter, it->a) % (uint64_t)it->cell->count : 0);
}

static uint64_t evaluate(struct interpreter *interpreter, struct operation *it)
{
    uint64_t value;
    if (it->op < OP_NUMBER)
        value = compute(it->op, operand(interpreter, it->a), operand(interpreter, it->b));
    else if (it->op == OP_READ)
        value = *word_of(interpreter, it);
    else if (it->op == OP_CHOOSE)
        value = operand(interpreter, operand(interpreter, it->c) ? it->a : it->b);
    else if (it->op == OP_SIGN)
        value = (operand(interpreter, it->a) ^ it->number) - it->number;
    else
        value = *it->triggers;
    value &= it->mask;
    interpreter->fuel--;
    it->seen.runs += interpreter->is_counting;
    it->seen.truths += interpreter->is_counting & (value != 0);
    it->seen.odds += interpreter->is_counting & (unsigned)value;
    return value;
}

static void write_word(struct interpreter *interpreter, struct cell *cell, uint64_t *word,
                       uint64_t value)
{
    if (*word == (value & cell->mask))
        return;
    if (cell->count > 1)
        cell->hash += (interpreter_noise(*word) - interpreter_noise(value & cell->mask)) *
                      (uint64_t)(2 * (word - cell->words) + 1);
    *word = value & cell->mask;
    cell->rewrites += interpreter->is_counting && !interpreter->blocks_entered;
    if (!cell->is_dirty)
        interpreter->dirty[interpreter->dirty_count++] = cell;
    cell->is_dirty = true;
}

void interpreter_set(struct interpreter *interpreter, struct cell *cell, uint64_t value)
{
    write_word(interpreter, cell, cell->words, value);
}

void interpreter_note_changes(struct interpreter *interpreter)
{
    while (interpreter->dirty_count) {
        struct cell *cell = interpreter->dirty[--interpreter->dirty_count];
        uint64_t value = cell->count > 1 ? cell->hash : *cell->words;
        cell->changes += interpreter->is_counting && value != cell->settled;
        if (value == cell->settled + 1 || value + 1 == cell->settled) {
            cell->steps++;
            cell->is_falling = value < cell->settled;
        }
        cell->settled = value;
        cell->is_dirty = false;
    }
}

static const char *run(struct interpreter *interpreter, struct operation *it);

static const char *run_loop(struct interpreter *interpreter, const struct operation *loop)
{
    const char *jump = NULL;
    for (bool is_first = true; !jump && interpreter->fuel-- > 0; is_first = false) {
        if (!(is_first && loop->number) && !operand(interpreter, loop->c))
            break;
        jump = run(interpreter, loop->a);
    }
    return jump && string_starts_with(jump, "goto") ? jump : NULL;
}

static const char *run_whole(struct interpreter *interpreter, const struct operation *whole)
{
    interpreter->blocks_entered++;
    const char *jump =
        whole->op == OP_WHILE ? run_loop(interpreter, whole) : run(interpreter, whole->a);
    interpreter->blocks_entered--;
    return jump;
}

/* Returns the jump that is under way, or NULL. */
static const char *run(struct interpreter *interpreter, struct operation *it)
{
    const char *jump = NULL;
    for (; it; it = it->next) {
        if (jump)
            jump = it->op == OP_LABEL && strcmp(it->label, jump) == 0 ? NULL : jump;
        else if (it->op == OP_ASSIGN)
            write_word(interpreter, it->cell, word_of(interpreter, it),
                       operand(interpreter, it->b));
        else if (it->op == OP_IF)
            jump = run(interpreter, operand(interpreter, it->c) ? it->a : it->b);
        else if (it->op == OP_FIRE)
            *it->triggers |= operand(interpreter, it->b);
        else if (it->op == OP_WHILE || it->op == OP_BLOCK)
            jump = run_whole(interpreter, it);
        else if (it->op == OP_JUMP)
            jump = it->label;
    }
    return jump;
}

void interpreter_run(struct interpreter *interpreter, struct operation *first)
{
    run(interpreter, first);
}
