#include "command/engines/stepping/interpreter.h"

#include <string.h>

#include "base/memory.h"
#include "base/number.h"

/* A larger memory, or a wider vector, is folded into this many words. */
enum { MAX_WORDS = 1024, MAX_VECTOR_WORDS = 32 };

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
    *interpreter = (struct interpreter){.regions = regions,
                                        .cells = memory_zeroed(count + 1, sizeof(struct cell)),
                                        .dirty = memory_zeroed(count + 1, sizeof(struct cell *)),
                                        .fired = memory_zeroed(words, sizeof(uint64_t)),
                                        .fresh = memory_zeroed(words, sizeof(uint64_t))};
    for (size_t i = 0; i < count; i++) {
        const struct variable *variable = regions->variables.items[i];
        struct cell *cell = &interpreter->cells[i];
        cell->count = 1;
        if (variable->dimensions && !variable->words.latest)
            cell->count = variable->is_memory ? MAX_WORDS : MAX_VECTOR_WORDS;
        cell->words = memory_zeroed((size_t)cell->count, sizeof *cell->words);
        cell->mask = low_bits(variable->width);
        for (int j = 0; variable->is_memory && j < cell->count; j++)
            cell->words[j] = interpreter_noise(i * MAX_WORDS + (size_t)j) & cell->mask;
    }
    return interpreter;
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
    if (!it)
        return 0;
    return it->op == OP_NUMBER ? it->number : evaluate(interpreter, it);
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
    if (interpreter->is_counting) {
        it->profile.runs++;
        it->profile.truths += value != 0;
        it->profile.odds += value & 1;
    }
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
    if (interpreter->is_counting && !interpreter->blocks_entered)
        cell->rewrites++;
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
        if (interpreter->is_counting && value != cell->settled)
            cell->changes++;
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
        if (!(is_first && loop->tests_last) && !operand(interpreter, loop->c))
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
