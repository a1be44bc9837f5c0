/* Bits that are lost on the way: in a net that was never declared, or at a port.
 *
 * Designs often cut a number down on purpose, or keep it in more bits than it needs. So a bit
 * counts as live only if the source shows a value that has it. */
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "command/hardware/slips.h"

enum { MOST_STEPS = 2000, MOST_DEPTH = 40, INTEGER_BITS = 32 };

/* Arithmetic on several signals is trusted to fit anything wider than one bit. */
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
    return end ? end : counter->type->width < INTEGER_BITS ? most_of(counter) : trusted;
}

static uint64_t find_largest(struct search *search, struct unit *unit, const struct node *value);

/* NOLINTNEXTLINE(misc-no-recursion): it follows a value back, to a limit */
static uint64_t find_largest_held(struct search *search, struct spot variable)
{
    if (variable.node->port == PORT_INPUT) {
        struct spot outside = spot_outside(variable);
        return outside.node            ? find_largest(search, outside.unit, outside.node->first)
               : variable.unit->parent ? 0
                                       : most_of(variable.node);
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
    if (words_include("not replicate", it->what))
        return most_of(without_resizing(*it->what == 'n' ? a : it));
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
    return !number ? 0 : *it->what == 'd' ? whole / number : smaller(whole, number - 1);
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

/* A count of 525 lines is often given to a port of nine bits, since the last few are blank. */
static bool overflows(const struct circuit *circuit, struct spot source, int width)
{
    struct search search = {circuit};
    uint64_t room = low_bits((int)min64(width, 62));
    return find_largest(&search, source.unit, source.node) > room + room / 32;
}

static bool has_warning(const struct design_tree *tree, const char *code, const struct token *at,
                        const char **words)
{
    for (const struct warning *it = tree->warnings; it < tree->warnings + tree->warning_count;
         it++) {
        if (it->at == at && string_starts_with(it->code, code)) {
            *words = it->words;
            return true;
        }
    }
    return false;
}

static bool is_undeclared(const struct design_tree *tree, const struct node *variable)
{
    const char *words;
    return variable && variable->at && has_warning(tree, "IMPLICIT", variable->at, &words);
}

static int count_uses(const struct circuit *circuit, const struct node *variable, bool of_writes)
{
    struct nodes uses = circuit_uses(circuit, variable);
    int count = 0;
    for (int i = 0; i < uses.count; i++)
        count += (node_access(uses.items[i]) == ACCESS_WRITE) == of_writes;
    return count;
}

/* Verilator cuts a value that is too wide with a select, which has the value's own place. */
static const struct node *before_cut(const struct node *value)
{
    return value->kind == NODE_BITS && value->at == value->first->at ? value->first : value;
}

/* Returns the width of the bus that is given to the net, or 0 if no live bit is lost. */
static int find_lost_bus(const struct circuit *circuit, struct spot net)
{
    struct nodes uses = circuit_uses(circuit, net.node);
    for (int i = 0; i < uses.count; i++) {
        const struct node *by = uses.items[i]->parent;
        struct spot source = by->kind == NODE_CONNECTION ? spot_inside((struct spot){net.unit, by})
                             : node_is_assignment(by)
                                 ? (struct spot){net.unit, before_cut(by->first)}
                                 : (struct spot){0};
        if (source.node && node_access(uses.items[i]) == ACCESS_WRITE && source.unit->source &&
            overflows(circuit, source, 1))
            return source.node->type->width;
        /* A wide port that reads it shows the same, where the value has been cut inside a sum. */
        if (source.node && by->kind == NODE_CONNECTION && source.unit->source &&
            source.node->port == PORT_INPUT && source.node->type->width > 1)
            return source.node->type->width;
    }
    return 0;
}

/* A declared net that matters and has no driver, which a misspelt name was meant for; or NULL. */
static const struct node *find_undriven(const struct circuit *circuit, const struct node *module)
{
    FOR_EACH_NODE (it, module)
        if (is_users_variable(it) && it->type->kind == TYPE_VECTOR && it->port != PORT_INPUT &&
            it->port != PORT_INOUT && circuit_matters(circuit, it) &&
            !count_uses(circuit, it, true) && !is_undeclared(circuit->tree, it))
            return it;
    return NULL;
}

static const char *describe_undeclared(const struct circuit *circuit, struct spot net)
{
    if (!count_uses(circuit, net.node, false)) {
        const struct node *meant = find_undriven(circuit, net.unit->module);
        return meant ? string_format(NAMES " is not declared and nothing reads it, while nothing "
                                           "drives %s\non a board %s stays 0: is one misspelt?",
                                     meant->name, meant->name)
                     : NULL;
    }
    if (!circuit_matters(circuit, net.node))
        return NULL;
    if (!count_uses(circuit, net.node, true))
        return NAMES " is not declared, and nothing drives it\non a board it stays 0: is it "
                     "misspelt?";
    int width = find_lost_bus(circuit, net);
    return width ? string_format(NAMES " is not declared, so it has one bit where %d are "
                                       "meant\non a board the others are lost too: declare it as "
                                       "wire [%d:0]",
                                 width, width - 1)
                 : NULL;
}

void slips_find_undeclared(struct slips *slips, struct unit *unit)
{
    FOR_EACH_NODE (it, unit->module) {
        const char *words = is_users_variable(it) && is_undeclared(slips->circuit->tree, it)
                                ? describe_undeclared(slips->circuit, (struct spot){unit, it})
                                : NULL;
        if (words)
            slips_add(slips, SLIP_UNDECLARED, it->at, it->name, words);
    }
}

/* Returns the width of what an input is given, or 0 if no live bit is lost. Verilator has folded a
 * part or a concatenation that is too wide, and only its warning still tells of that. */
static int find_width_given(const struct circuit *circuit, struct spot connection)
{
    static const char generates[] = "generates ";
    const struct node *value = before_cut(connection.node->first);
    int room = connection.node->target->type->width;
    const char *words = "";
    if (value->kind == NODE_REFERENCE && value->type->width > room)
        return overflows(circuit, (struct spot){connection.unit, value}, room) ? value->type->width
                                                                               : 0;
    has_warning(circuit->tree, "WIDTH", connection.node->at, &words);
    if (!strstr(words, string_format("expects %d bits", room)) || !strstr(words, generates) ||
        !(strstr(words, "'s SEL ") || strstr(words, "'s REPLICATE ")))
        return 0;
    const struct token *first =
        connection.node->at + (token_is(connection.node->at - 1, ".") ? 2 : 0);
    bool is_padded = token_is(first, "{") && !token_is_name(first + 1);
    return is_padded ? 0 : (int)strtol(strstr(words, generates) + strlen(generates), NULL, 10);
}

static void check_connection(struct slips *slips, struct spot connection, struct spot port)
{
    const struct node *outside = connection.node->first;
    const char *module = port.unit->source->name;
    int inner = port.node->type->width, outer = outside->type->width;
    if (port.node->port == PORT_INPUT && spot_matters(port) &&
        (outer = find_width_given(slips->circuit, connection)) > inner)
        slips_add(slips, SLIP_NARROW_PORT, connection.node->at, port.node->name,
                  string_format("the input " NAMES " of %s has %d bit%s, and is given %d\non a "
                                "board too the top %d %s dropped",
                                module, inner, plural(inner), outer, outer - inner,
                                outer - inner == 1 ? "is" : "are"));
    if (port.node->port == PORT_OUTPUT && spot_matters(connection) && outer < inner &&
        !is_undeclared(slips->circuit->tree, outside->target) &&
        overflows(slips->circuit, port, outer))
        slips_add(slips, SLIP_NARROW_PORT, connection.node->at, port.node->name,
                  string_format("the output " NAMES " of %s has %d bits, and goes to a wire of "
                                "%d\non a board too the top %d %s dropped",
                                module, inner, outer, inner - outer,
                                inner - outer == 1 ? "is" : "are"));
}

void slips_find_narrow_ports(struct slips *slips, struct unit *unit)
{
    for (const struct node *it = unit->instance ? unit->instance->first : NULL; it; it = it->next) {
        /* An array of instances shares a bus out among them. */
        bool is_plain = it->kind == NODE_CONNECTION && it->first && it->target && it->at &&
                        it->target->type->kind == TYPE_VECTOR && unit->instance->at &&
                        !token_is(unit->instance->at + 1, "[");
        if (is_plain && unit->parent->source)
            check_connection(slips, (struct spot){unit->parent, it},
                             (struct spot){unit, it->target});
    }
}
