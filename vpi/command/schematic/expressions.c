/* Turns the tree's expressions into terms. */
#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "command/schematic/drafter.h"
#include "command/schematic/quotes.h"

/* NOLINTBEGIN(misc-no-recursion): expressions nest */

int term_open(struct drafter *drafter, struct term term)
{
    struct schematic *schematic = &drafter->schematic;
    if (drafter->sheet->stand_in_place)
        term.quote = term.constants = 0;
    term.size = 1;
    GROW(schematic->terms, schematic->term_count);
    schematic->terms[schematic->term_count] = term;
    return schematic->term_count++;
}

void term_close(struct drafter *drafter, int term)
{
    drafter->schematic.terms[term].size = drafter->schematic.term_count - term;
}

static int quote(struct drafter *drafter, struct span span)
{
    return span.first ? drafter_string(drafter, quote_text(span)) : 0;
}

static void draft_unknown(struct drafter *drafter, const struct node *node)
{
    term_open(drafter, (struct term){OP_UNKNOWN, .width = type_bits(node->type),
                                     .place = drafter_place(drafter, node->at)});
}

static struct logic *add_constants(struct drafter *drafter, struct term term)
{
    struct schematic *schematic = &drafter->schematic;
    term.op = OP_CONSTANT;
    term.number = schematic->constant_count;
    term_open(drafter, term);
    for (int64_t bit = 0; bit < term.width; bit += LOGIC_MAX_BITS) {
        GROW(schematic->constants, schematic->constant_count);
        schematic->constants[schematic->constant_count++] = (struct logic){0};
    }
    return schematic->constants + term.number;
}

void draft_number(struct drafter *drafter, uint64_t number)
{
    add_constants(drafter, (struct term){.width = LOGIC_MAX_BITS})->bits = number;
}

/* Verilator writes a constant in hexadecimal, or in binary if it has an X or a Z. */
static void draft_constant(struct drafter *drafter, const struct node *node)
{
    const char *base = strpbrk(node->name, "bh");
    int64_t width = type_bits(node->type);
    if (!base || !width || !isdigit((unsigned char)*node->name)) {
        draft_unknown(drafter, node);
        return;
    }
    struct logic *constants =
        add_constants(drafter, (struct term){.width = width,
                                             .quote = drafter_string(drafter, quote_name(node)),
                                             .base = quote_base(node)});
    int64_t bit = 0;
    for (const char *digit = base + strlen(base) - 1; digit > base; digit--) {
        int value = isdigit((unsigned char)*digit) ? *digit - '0' : *digit - 'a' + 10;
        for (int i = 0; i < (*base == 'h' ? 4 : 1) && bit < width; i++, bit++) {
            struct logic *constant = &constants[bit / LOGIC_MAX_BITS];
            uint64_t mask = UINT64_C(1) << bit % LOGIC_MAX_BITS;
            if (!isxdigit((unsigned char)*digit))
                constant->unknown |= mask;
            else if (value >> i & 1)
                constant->bits |= mask;
        }
    }
}

static struct term term_of(enum op op, const struct node *node)
{
    return (struct term){op, .width = type_bits(node->type)};
}

/* The XML lists an array's items from the lowest index. The JSON has them in the source's order,
 * which starts at the left bound. A concatenation starts with the highest. */
static void draft_array(struct drafter *drafter, const struct node *array, const struct type *type)
{
    const struct node **items = NULL;
    int count = 0;
    for (const struct node *it = array->first; it && it->first; it = it->next) {
        GROW(items, count);
        items[count++] = it->first;
    }
    if (!count || type->kind != TYPE_ARRAY || count * type_bits(type->element) != type_bits(type)) {
        term_open(drafter, (struct term){OP_UNKNOWN, .width = type_bits(type)});
        return;
    }
    bool is_by_index = !drafter->tree->is_from_json || type->left < type->right;
    int term = term_open(drafter, (struct term){OP_CONCAT, .width = type_bits(type)});
    for (int i = 0; i < count; i++) {
        const struct node *item = items[is_by_index ? count - 1 - i : i];
        if (strcmp(item->what, "initarray") == 0)
            draft_array(drafter, item, type->element);
        else
            draft_expression(drafter, item);
    }
    term_close(drafter, term);
}

void draft_net(struct drafter *drafter, const struct node *name)
{
    int index = drafter_net(drafter, name);
    const struct net *net = index < 0 ? NULL : &drafter->schematic.nets[index];
    if (net)
        term_open(drafter,
                  (struct term){OP_NET, .width = net->words * net->width, .number = index});
    else
        draft_unknown(drafter, name);
}

static void draft_reference(struct drafter *drafter, const struct node *node)
{
    const struct node *variable = node->target;
    if (!variable || !variable->is_constant || !variable->first)
        draft_net(drafter, node);
    else if (strcmp(variable->first->what, "initarray") == 0)
        draft_array(drafter, variable->first, variable->type);
    else
        draft_expression(drafter, variable->first);
}

/* Whether it is a cut: a select that Verilator has added to drop upper bits. The source itself can
 * select only from a name, with brackets or a dot. */
static bool is_cut(const struct node *select)
{
    const struct node *whole = select->first;
    if (select->kind != NODE_BITS || whole->next->kind != NODE_CONSTANT ||
        node_number(whole->next) != 0)
        return false;
    return whole->kind == NODE_OPERATOR ||
           (whole->kind == NODE_REFERENCE && whole->at && !token_is_any(whole->at + 1, "[ ."));
}

/* Whether the index is wider than the select needs, and so may be out of range. Verilator also
 * makes a cut of `% 8`, `^ 16`, a cast or a select, and those do not count. */
static bool has_cut_index(const struct node *select)
{
    if (!is_cut(select->first->next) || !select->at || !token_is(select->at, "["))
        return false;
    for (const struct token *at = select->at + 1; at < token_after(select->at); at++)
        if (token_is_any(at, "% & | ^ ~ + - < [ {") || at->text[strlen(at->text) - 1] == '\'')
            return false;
    return true;
}

static void draft_select(struct drafter *drafter, const struct node *node)
{
    struct term select = term_of(OP_SELECT, node);
    const struct node *whole = node->first;
    select.number = node->kind == NODE_WORD ? select.width : 1;
    select.quote = node->kind == NODE_BITS ? quote(drafter, quote_member(node)) : 0;
    select.is_cut = is_cut(node);
    select.has_cut_index = has_cut_index(node);
    int term = term_open(drafter, select);
    draft_expression(drafter, whole);
    draft_expression(drafter, whole->next);
    term_close(drafter, term);
}

/* A branch is quoted with the target of its statement, as in "rgb = ... RED". */
static void draft_branch(struct drafter *drafter, const struct node *branch)
{
    const struct node *statement = branch;
    while (node_is_expression(statement))
        statement = statement->parent;
    struct span whole = {0}, part = quote_branch(branch);
    if (node_is_assignment(statement))
        whole = quote_assignment(statement);
    if (!whole.first || !part.first || whole.first->line == whole.last->line) {
        draft_expression(drafter, branch);
        return;
    }
    struct term own = term_of(OP_BRANCH, branch);
    own.place = drafter_place(drafter, part.first);
    own.quote = drafter_string(
        drafter, string_format("%s ... %s", quote_text((struct span){whole.first, statement->at}),
                               quote_text(part)));
    int term = term_open(drafter, own);
    draft_expression(drafter, branch);
    term_close(drafter, term);
}

static void draft_function_call(struct drafter *drafter, const struct node *call)
{
    const struct node *result =
        call->target ? node_declared(call->target, call->target->name) : NULL;
    if (!result || node_holds(call->target, call) || drafter->call_depth == MAX_CALL_DEPTH) {
        draft_unknown(drafter, call);
        return;
    }
    struct term own = term_of(OP_CALL, result);
    own.place = drafter_place(drafter, call->at);
    own.quote = quote(drafter, quote_call(call));
    int term = term_open(drafter, own);
    struct driver outside = drafter->driver;
    drafter->driver = (struct driver){DRIVER_LOGIC, .term = -1};
    draft_call(drafter, call);
    drafter->driver = outside;
    draft_net(drafter, result);
    term_close(drafter, term);
}

static enum op op_of(const char *what)
{
    static const char *const spellings[] = {
        [OP_CONCAT] = "concat",
        [OP_REPEAT] = "replicate",
        [OP_EXTEND] = "extend extends",
        [OP_CHOICE] = "cond",
        [OP_NOT] = "not lognot",
        [OP_AND] = "and logand",
        [OP_OR] = "or logor",
        [OP_XOR] = "xor",
        [OP_SHIFT_LEFT] = "shiftl",
        [OP_SHIFT_RIGHT] = "shiftr shiftrs",
        [OP_ANY] = "redor",
        [OP_ALL] = "redand",
        [OP_PARITY] = "redxor",
        [OP_COUNT_ONES] = "countones",
        [OP_NEGATE] = "negate",
        [OP_ADD] = "add",
        [OP_SUBTRACT] = "sub",
        [OP_MULTIPLY] = "mul muls",
        [OP_DIVIDE] = "div divs",
        [OP_REMAINDER] = "moddiv moddivs",
        [OP_POWER] = "pow powss powsu powus",
        [OP_EQUAL] = "eq logeq",
        [OP_UNEQUAL] = "neq",
        [OP_IDENTICAL] = "eqcase",
        [OP_NOT_IDENTICAL] = "neqcase",
        [OP_MATCHES] = "eqwild",
        [OP_LESS] = "lt lts",
        [OP_AT_MOST] = "lte ltes",
        [OP_GREATER] = "gt gts",
        [OP_AT_LEAST] = "gte gtes",
        [OP_RANGE] = "insiderange",
    };
    static struct word_table ops = {spellings, COUNT_OF(spellings)};
    return word_table_find(&ops, what, OP_UNKNOWN);
}

static void draft_operator(struct drafter *drafter, const struct node *node, enum op op)
{
    struct term own = term_of(op, node);
    own.is_signed = words_include("extends shiftrs divs moddivs lts ltes gts gtes", node->what);
    if (term_is_comparison(&own)) {
        struct span span = quote_comparison(node);
        own.place = drafter_place(drafter, span.first);
        own.quote = quote(drafter, span);
        own.constants = drafter_string(drafter, quote_constants(span, node));
    }
    int term = term_open(drafter, own);
    for (const struct node *it = node->first; it; it = it->next) {
        if (op == OP_CHOICE && it != node->first)
            draft_branch(drafter, it);
        else
            draft_expression(drafter, it);
        if (op == OP_REPEAT)
            break; /* the count follows from the widths */
    }
    term_close(drafter, term);
}

void draft_expression(struct drafter *drafter, const struct node *node)
{
    if (node->kind == NODE_REFERENCE)
        draft_reference(drafter, node);
    else if (strcmp(node->what, "initarray") == 0)
        draft_array(drafter, node, node->parent->type);
    else if (node->kind == NODE_CONSTANT)
        draft_constant(drafter, node);
    else if (node->kind == NODE_WORD || node->kind == NODE_BITS)
        draft_select(drafter, node);
    else if (node->kind == NODE_CALL)
        draft_function_call(drafter, node);
    else if (op_of(node->what) != OP_UNKNOWN)
        draft_operator(drafter, node, op_of(node->what));
    else
        draft_unknown(drafter, node);
}

/* NOLINTEND(misc-no-recursion) */
