#include "command/hardware/values.h"

#include "base/number.h"

enum { MOST_STEPS = 2000, MOST_DEPTH = 40, INTEGER_BITS = 32 };

/* The size given to a value that cannot be worked out, such as a sum of signals. The designer is
 * trusted to have left room for it, unless the room is a single bit. */
static const uint64_t trusted = 2;

struct search {
    const struct circuit *circuit;
    struct nodes open; /* the variables whose values are being looked for */
    int steps;
};

static uint64_t most_of(const struct node *node)
{
    return low_bits((int)clamp64(node->type->width, 1, 62));
}

static uint64_t larger(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

static uint64_t smaller(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static const struct node *without_resizing(const struct node *node)
{
    while (string_starts_with(node->what, "extend") ||
           (node->kind == NODE_BITS && node->first->next->kind == NODE_CONSTANT &&
            node_number(node->first->next) == 0))
        node = node->first;
    return node;
}

/* A counter runs as far as the largest number that it is compared with, or else until it wraps. */
static uint64_t find_end_of_count(const struct circuit *circuit, const struct node *counter)
{
    struct nodes uses = circuit_uses(circuit, counter);
    uint64_t end = 0, limit;
    for (int i = 0; i < uses.count; i++) {
        const struct node *it = uses.items[i];
        while (string_starts_with(it->parent->what, "extend"))
            it = it->parent;
        const struct node *test = it->parent, *other = it == test->first ? it->next : test->first;
        if (words_include("eq neq lt lts lte ltes gt gts gte gtes", test->what))
            end = larger(end, node_read_number(other, &limit) ? limit : trusted);
    }
    if (end)
        return end;
    return counter->type->width < INTEGER_BITS ? most_of(counter) : trusted;
}

static uint64_t find_largest(struct search *search, struct unit *unit, const struct node *value);

/* NOLINTNEXTLINE(misc-no-recursion): it follows a value back, to a limit */
static uint64_t find_largest_held(struct search *search, struct spot variable)
{
    if (variable.node->port == PORT_INPUT) {
        struct spot outside = spot_outside(variable);
        if (outside.node)
            return find_largest(search, outside.unit, outside.node->first);
        bool is_pin = !variable.unit->parent;
        return is_pin ? most_of(variable.node) : 0;
    }
    struct nodes uses = circuit_uses(search->circuit, variable.node);
    uint64_t largest = 0;
    for (int i = 0; i < uses.count && largest < most_of(variable.node); i++) {
        const struct node *by = statement_of(uses.items[i]), *part = uses.items[i]->parent;
        if (node_access(uses.items[i]) != ACCESS_WRITE || !node_holds(variable.unit->module, by))
            continue;
        struct spot port = by->kind == NODE_CONNECTION
                               ? spot_inside((struct spot){variable.unit, by})
                               : (struct spot){0};
        if (part->kind == NODE_BITS || part->kind == NODE_CONCAT)
            largest = most_of(variable.node);
        else if (port.node)
            largest = larger(largest, find_largest(search, port.unit, port.node));
        else if (node_is_assignment(by))
            largest = larger(largest, find_largest(search, variable.unit, by->first));
    }
    return largest;
}

/* NOLINTNEXTLINE(misc-no-recursion): the same */
static uint64_t find_largest_result(struct search *search, struct unit *unit, const struct node *it)
{
    const struct node *a = it->first, *b = a->next;
    uint64_t number = 0;
    /* Verilator puts the constant of a sum or a mask first. */
    bool is_first_fixed = node_read_number(a, &number),
         is_second_fixed = !is_first_fixed && b && node_read_number(b, &number);
    if (words_include("extend", it->what))
        return find_largest(search, unit, a);
    if (words_include("not", it->what))
        return most_of(without_resizing(a));
    if (words_include("replicate", it->what))
        return most_of(it);
    if (!b)
        return trusted;
    if (words_include("cond", it->what) && b->next)
        return larger(find_largest(search, unit, b), find_largest(search, unit, b->next));
    if (words_include("or xor", it->what))
        return larger(find_largest(search, unit, a), find_largest(search, unit, b));
    if (words_include("and", it->what))
        return smaller(find_largest(search, unit, a), find_largest(search, unit, b));
    if (words_include("concat", it->what) && b->type->width < INTEGER_BITS)
        return find_largest(search, unit, a) << b->type->width | find_largest(search, unit, b);
    if (words_include("add", it->what) && is_first_fixed)
        return find_largest(search, unit, b);
    if (!is_second_fixed || !words_include("sel shiftr sub div moddiv", it->what))
        return trusted;
    uint64_t whole = find_largest(search, unit, a);
    if (words_include("sel shiftr", it->what))
        return number < 64 ? whole >> number : 0;
    if (words_include("sub", it->what))
        return whole > number ? whole - number : trusted;
    if (!number)
        return 0;
    return words_include("div", it->what) ? whole / number : smaller(whole, number - 1);
}

/* The largest value that the source shows an expression or a variable to have. */
/* NOLINTNEXTLINE(misc-no-recursion): the same */
static uint64_t find_largest(struct search *search, struct unit *unit, const struct node *value)
{
    const struct node *variable = value->kind == NODE_VARIABLE ? value : value->target;
    uint64_t largest = 0;
    if (value->kind == NODE_CONSTANT)
        return node_read_number(value, &largest) ? largest : 0;
    if (value->kind == NODE_WORD)
        return value->type->width < INTEGER_BITS ? most_of(value) : trusted;
    if (++search->steps > MOST_STEPS || search->open.count > MOST_DEPTH || value->type->is_signed)
        return smaller(trusted, most_of(value));
    if (value->kind == NODE_REFERENCE || value->kind == NODE_VARIABLE) {
        if (!variable || !node_holds(unit->module, variable))
            return smaller(trusted, most_of(value));
        for (int i = 0; i < search->open.count; i++)
            if (search->open.items[i] == variable)
                return find_end_of_count(search->circuit, variable);
        nodes_add(&search->open, variable);
        largest = find_largest_held(search, (struct spot){unit, variable});
        search->open.count--;
    } else {
        largest = value->first ? find_largest_result(search, unit, value) : trusted;
    }
    return smaller(largest, most_of(value));
}

/* A value may be 1/32 too large. A count of 525 lines is often given to a port of nine bits, since
 * the last few lines are blank. */
bool value_overflows(const struct circuit *circuit, struct spot source, int width)
{
    struct search search = {circuit};
    uint64_t room = low_bits((int)min64(width, 62));
    return find_largest(&search, source.unit, source.node) > room + room / 32;
}
