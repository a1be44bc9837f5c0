#include "command/hardware/conditions.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"

enum { TRIALS = 4096 };

/* Hashes the key and the trial into a value. In every other trial it has fewer bits, so that a wide
 * signal meets the small constants that it is compared with. */
static uint64_t pick(uint64_t key, int trial, int width)
{
    uint64_t bits = key * 0x9E3779B97F4A7C15 + (uint64_t)trial;
    for (int round = 0; round < 3; round++)
        bits = (bits ^ bits >> 31) * 0xBF58476D1CE4E5B9;
    return bits >> 8 & low_bits(trial % 2 ? width : 1 + (int)(bits % (uint64_t)width));
}

static int width_of(const struct node *node)
{
    return (int)clamp64(node->type->width, 1, 64);
}

/* Verilator puts an s after the name of a signed comparison. */
static bool compare(const struct node *node, uint64_t a, uint64_t b)
{
    const char *what = node->what;
    int width = width_of(node->first);
    bool is_less =
        string_ends_with(what, "s") ? bits_as_signed(a, width) < bits_as_signed(b, width) : a < b;
    if (string_starts_with(what, "eq"))
        return a == b;
    if (string_starts_with(what, "neq"))
        return a != b;
    if (a == b)
        return string_starts_with(what, "lte") || string_starts_with(what, "gte");
    return string_starts_with(what, "lt") ? is_less : !is_less;
}

static uint64_t divide_signed(uint64_t a, uint64_t b, int width)
{
    int64_t divisor = bits_as_signed(b, width);
    if (divisor == -1) /* in C, the lowest number divided by -1 overflows */
        return 0 - a;
    return divisor ? (uint64_t)(bits_as_signed(a, width) / divisor) : 0;
}

/* Applies the node's operator. Returns false if that is not one which is modelled here. */
static bool operate(const struct node *node, const uint64_t *operands, uint64_t *result)
{
    uint64_t a = operands[0], b = operands[1];
    int width = node->first ? width_of(node->first) : 1;
    const struct {
        const char *names;
        uint64_t result;
    } operators[] = {
        {"extend", a},
        {"extends", (uint64_t)bits_as_signed(a, width)},
        {"not", ~a},
        {"lognot", !a},
        {"and", a & b},
        {"or", a | b},
        {"xor", a ^ b},
        {"logand", a && b},
        {"logor", a || b},
        {"redand", a == low_bits(width)},
        {"redor", a != 0},
        {"add", a + b},
        {"sub", a - b},
        {"div", b ? a / b : 0},
        {"moddiv", b ? a % b : 0},
        {"divs", divide_signed(a, b, width)},
        {"moddivs", b ? a - b * divide_signed(a, b, width) : 0},
        {"shiftl", b < 64 ? a << b : 0},
        {"shiftr sel", b < 64 ? a >> b : 0},
        {"cond", a ? b : operands[2]},
        {"concat", a << max64(width_of(node) - width, 0) | b},
    };
    if (words_include("eq neq eqcase neqcase lt lts lte ltes gt gts gte gtes", node->what)) {
        *result = compare(node, a, b);
        return true;
    }
    for (int i = 0; i < COUNT_OF(operators); i++) {
        if (words_include(operators[i].names, node->what)) {
            *result = operators[i].result;
            return true;
        }
    }
    return false;
}

/* A variable, a word of an array or a call has a value that depends only on the trial and on its
 * operands, so the same text gives the same value twice. */
/* NOLINTNEXTLINE(misc-no-recursion): expressions nest */
static uint64_t evaluate(const struct node *node, int trial)
{
    uint64_t operands[3] = {0}, result, key = node->target ? (uint64_t)node->target->serial : 0;
    if (node->kind == NODE_CONSTANT && node_read_number(node, &result))
        return result;
    if (node->kind == NODE_ARGUMENT && node->first)
        return evaluate(node->first, trial);
    int count = 0;
    for (const struct node *it = node->first; it; it = it->next) {
        uint64_t operand = evaluate(it, trial);
        key = key * 1000003 + operand;
        if (count < COUNT_OF(operands))
            operands[count++] = operand;
    }
    if (!count || !operate(node, operands, &result))
        result = pick(key, trial, node->type->kind == TYPE_ARRAY ? 32 : width_of(node));
    return result & (node->type->kind == TYPE_ARRAY ? UINT64_MAX : low_bits(width_of(node)));
}

/* If this is the second `if` of `if ... else if ...`, returns the first. Otherwise NULL. */
static const struct node *earlier_in_chain(const struct node *choice)
{
    const struct node *it = choice;
    while (it->parent->kind == NODE_BLOCK && it->parent->first == it && !it->next)
        it = it->parent;
    return it->parent->kind == NODE_IF && it == it->parent->first->next->next ? it->parent : NULL;
}

static bool chain_fails(const struct node *choice, int trial)
{
    for (; choice; choice = earlier_in_chain(choice))
        if (evaluate(choice->first, trial))
            return false;
    return true;
}

/* One label of a case item. */
struct pattern {
    const struct node *varying; /* the label's expression, or NULL if it is a constant */
    uint64_t bits, cared; /* a constant's value, and a mask of its bits that are no wildcard */
};

/* Verilator writes a constant that has an X or a Z in binary, less its leading zeros. */
static struct pattern pattern_of(const struct node *value)
{
    struct pattern pattern = {.cared = UINT64_MAX};
    if (value->kind != NODE_CONSTANT)
        return (struct pattern){value};
    const char *base = strchr(value->name, 'b');
    if (node_read_number(value, &pattern.bits) || !base)
        return pattern;
    for (const char *digit = base + 1; *digit; digit++) {
        pattern.bits = pattern.bits << 1 | (*digit == '1');
        pattern.cared = pattern.cared << 1 | (*digit == '0' || *digit == '1');
    }
    return pattern;
}

static bool matches(struct pattern pattern, uint64_t value, int trial)
{
    const struct node *node = pattern.varying;
    if (!node)
        return !((value ^ pattern.bits) & pattern.cared);
    if (strcmp(node->what, "insiderange") == 0)
        return evaluate(node->first, trial) <= value && value <= evaluate(node->first->next, trial);
    return evaluate(node, trial) == value;
}

static bool case_may_miss(const struct node *choice)
{
    struct pattern *patterns = NULL;
    int count = 0;
    bool has_default = false, misses = false;
    for (const struct node *item = choice->first->next; item; item = item->next) {
        has_default |= !item->first || !node_is_expression(item->first);
        for (const struct node *it = item->first; it && node_is_expression(it); it = it->next) {
            GROW(patterns, count);
            patterns[count++] = pattern_of(it);
        }
    }
    for (int trial = 0; trial < TRIALS && !has_default && !misses; trial++) {
        uint64_t value = evaluate(choice->first, trial);
        misses = true;
        for (int i = 0; i < count && misses; i++)
            misses = !matches(patterns[i], value, trial);
    }
    free(patterns);
    return misses;
}

/* A `full_case` attribute or comment promises that no value is missed, so synthesis builds no
 * latch. `unique` and `priority` have become such a comment. */
static bool is_declared_full(const struct node *choice, const char *text)
{
    while (choice->kind == NODE_IF && earlier_in_chain(choice))
        choice = earlier_in_chain(choice);
    if (!choice->at)
        return false;
    int from = token_end(choice->at - 1), until = token_after(choice->at + 1)->start;
    return strstr(string_format("%.*s", until - from, text + from), "full_case");
}

bool conditions_may_all_fail(const struct node *choice, const char *text)
{
    if (is_declared_full(choice, text))
        return false;
    if (choice->kind == NODE_CASE)
        return case_may_miss(choice);
    const struct node *otherwise = choice->first->next ? choice->first->next->next : NULL;
    for (int trial = 0; trial < TRIALS && !otherwise; trial++)
        if (chain_fails(choice, trial))
            return true;
    return false;
}

bool conditions_may_fail_together(const struct node *const *choices, int count)
{
    for (int trial = 0; trial < TRIALS; trial++) {
        int failed = 0;
        while (failed < count && !evaluate(choices[failed]->first, trial))
            failed++;
        if (failed == count)
            return true;
    }
    return false;
}
