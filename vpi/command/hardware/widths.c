/* Finds bits that are lost on the way: in a net that was never declared, or at a port. */
#include <stdlib.h>
#include <string.h>

#include "command/hardware/hazards.h"
#include "command/hardware/values.h"

enum { INTEGER_BITS = 32 };

/* Returns the words of Verilator's warning at this token, or NULL. */
static const char *find_warning(const struct design_tree *tree, const char *code,
                                const struct token *at)
{
    for (const struct warning *it = tree->warnings; it < tree->warnings + tree->warning_count; it++)
        if (it->at == at && string_starts_with(it->code, code))
            return it->words;
    return NULL;
}

static bool is_undeclared(const struct design_tree *tree, const struct node *variable)
{
    return variable && variable->at && find_warning(tree, "IMPLICIT", variable->at);
}

static int count_writes(const struct circuit *circuit, const struct node *variable)
{
    struct nodes uses = circuit_uses(circuit, variable);
    int count = 0;
    for (int i = 0; i < uses.count; i++)
        if (node_access(uses.items[i]) == ACCESS_WRITE)
            count++;
    return count;
}

static bool is_read(const struct circuit *circuit, const struct node *variable)
{
    return circuit_uses(circuit, variable).count > count_writes(circuit, variable);
}

/* Verilator folds a comparison that a narrow signal can never meet, so the tree has no such use. */
static bool is_compared_in_source(const struct node *variable)
{
    const struct node *module = node_enclosing(variable, NODE_MODULE);
    for (const struct token *at = module->at; at && !token_is_boundary(at); at++)
        if (token_is(at, variable->name) && !token_is(at - 1, ".") && !token_is_assigned(at) &&
            (token_is_any(at + 1, "< <= > >= == !=") || token_is_any(at - 1, "< > >= == !=")))
            return true;
    return false;
}

static bool may_matter(const struct circuit *circuit, struct spot variable)
{
    return spot_matters(variable) ||
           (spot_matters((struct spot){variable.unit, variable.unit->module}) &&
            !is_read(circuit, variable.node) && is_compared_in_source(variable.node));
}

/* Verilator has folded a part, a concatenation or a number that is too wide, and only its warning
 * still shows that: "expects 4 bits ..., but pin connection's SEL generates 6 bits". Returns
 * that width, or 0. */
static int find_width_before_fold(const struct circuit *circuit, const struct node *user, int room)
{
    static const char generates[] = "generates ", constant[] = "'s CONST '", name[] = "'s VARREF '";
    const char *words = find_warning(circuit->tree, "WIDTH", user->at);
    if (!words)
        return 0;
    const char *width = strstr(words, generates), *number = strstr(words, constant),
               *parameter = strstr(words, name);
    if (!width || !strstr(words, string_format("expects %d bits", room)))
        return 0;
    if (parameter) {
        parameter += strlen(name);
        const struct node *declared =
            node_declared(node_enclosing(user, NODE_MODULE),
                          string_format("%.*s", (int)strcspn(parameter, "'"), parameter));
        number =
            declared && declared->is_constant && declared->first ? declared->first->name : NULL;
    }
    int bits = 0;
    if (number && strchr(number, 'h'))
        for (uint64_t value = strtoull(strchr(number, 'h') + 1, NULL, 16); value; value >>= 1)
            bits++;
    else if (strstr(words, "'s SEL ") || strstr(words, "'s REPLICATE "))
        bits = (int)strtol(width + strlen(generates), NULL, 10);
    /* A negative number has all its upper bits set, and loses nothing. */
    return bits > room && bits != INTEGER_BITS ? bits : 0;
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
        struct spot source = {0};
        if (by->kind == NODE_CONNECTION)
            source = spot_inside((struct spot){net.unit, by});
        else if (node_is_assignment(by))
            source = (struct spot){net.unit, before_cut(by->first)};
        if (source.node && node_access(uses.items[i]) == ACCESS_WRITE && source.unit->source &&
            value_overflows(circuit, source, 1))
            return source.node->type->width;
        int folded = node_is_assignment(by) && by->first != uses.items[i]
                         ? find_width_before_fold(circuit, by, 1)
                         : 0;
        if (folded)
            return folded;
        /* If the value was cut inside a sum, a wide input that reads the net still shows the loss.
         */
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
            it->port != PORT_INOUT && circuit_matters(circuit, it) && !count_writes(circuit, it) &&
            !is_undeclared(circuit->tree, it))
            return it;
    return NULL;
}

static const char *describe_undeclared(const struct circuit *circuit, struct spot net)
{
    bool matters = circuit_matters(circuit, net.node) || may_matter(circuit, net);
    if (!matters && !is_read(circuit, net.node)) {
        const struct node *meant = find_undriven(circuit, net.unit->module);
        return meant ? string_format(NAMES " is not declared and nothing reads it, while nothing "
                                           "drives %s\non a board %s stays 0: is one misspelt?",
                                     meant->name, meant->name)
                     : NULL;
    }
    if (!matters)
        return NULL;
    if (!count_writes(circuit, net.node))
        return NAMES " is not declared, and nothing drives it\non a board it stays 0: is it "
                     "misspelt?";
    int width = find_lost_bus(circuit, net);
    return width ? string_format(NAMES " is not declared, so it has one bit where %d are "
                                       "meant\non a board the others are lost too: declare it as "
                                       "wire [%d:0]",
                                 width, width - 1)
                 : NULL;
}

void hazards_find_undeclared(struct hazards *hazards, struct unit *unit)
{
    FOR_EACH_NODE (it, unit->module) {
        if (!is_users_variable(it) || !is_undeclared(hazards->circuit->tree, it))
            continue;
        const char *message = describe_undeclared(hazards->circuit, (struct spot){unit, it});
        if (message)
            hazards_add(hazards, HAZARD_UNDECLARED, it->at, it->name, message);
    }
}

/* Returns the width of what an input is given, or 0 if no live bit is lost. */
static int find_width_given(const struct circuit *circuit, struct spot connection)
{
    const struct node *value = before_cut(connection.node->first);
    const struct token *at = connection.node->at, *first = token_is(at - 1, ".") ? at + 2 : at;
    int room = connection.node->target->type->width;
    if (value->kind == NODE_REFERENCE && value->type->width > room)
        return value_overflows(circuit, (struct spot){connection.unit, value}, room)
                   ? value->type->width
                   : 0;
    bool is_padded = token_is(first, "{") && !token_is_name(first + 1);
    return is_padded ? 0 : find_width_before_fold(circuit, connection.node, room);
}

static const char *describe_loss(int bits)
{
    return string_format("the top %d %s dropped, on a board too: make the two widths equal", bits,
                         bits == 1 ? "is" : "are");
}

static void check_input(struct hazards *hazards, struct spot connection, struct spot port)
{
    if (!may_matter(hazards->circuit, port))
        return;
    int inner = port.node->type->width, outer = find_width_given(hazards->circuit, connection);
    if (outer > inner)
        hazards_add(hazards, HAZARD_NARROW_PORT, connection.node->at, port.node->name,
                    string_format("the input " NAMES " of %s has %d bit%s, and is given %d\n%s",
                                  port.unit->source->name, inner, plural(inner), outer,
                                  describe_loss(outer - inner)));
}

static void check_output(struct hazards *hazards, struct spot connection, struct spot port)
{
    const struct circuit *circuit = hazards->circuit;
    struct spot wire = {connection.unit, connection.node->first->target};
    int inner = port.node->type->width, outer = connection.node->first->type->width;
    if (outer >= inner || is_undeclared(circuit->tree, wire.node))
        return;
    bool matters = spot_matters(connection) || (wire.node && may_matter(circuit, wire));
    if (matters && value_overflows(circuit, port, outer))
        hazards_add(
            hazards, HAZARD_NARROW_PORT, connection.node->at, port.node->name,
            string_format("the output " NAMES " of %s has %d bits, and goes to a wire of %d\n%s",
                          port.unit->source->name, inner, outer, describe_loss(inner - outer)));
}

void hazards_find_narrow_ports(struct hazards *hazards, struct unit *unit)
{
    for (const struct node *it = unit->instance ? unit->instance->first : NULL; it; it = it->next) {
        /* An array of instances shares a bus out among them. */
        bool is_plain = it->kind == NODE_CONNECTION && it->first && it->target && it->at &&
                        it->target->type->kind == TYPE_VECTOR && unit->instance->at &&
                        !token_is(unit->instance->at + 1, "[");
        if (!is_plain || !unit->parent->source)
            continue;
        struct spot connection = {unit->parent, it}, port = {unit, it->target};
        if (port.node->port == PORT_INPUT)
            check_input(hazards, connection, port);
        else if (port.node->port == PORT_OUTPUT)
            check_output(hazards, connection, port);
    }
}
