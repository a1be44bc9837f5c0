/* Turns the tree's statements into terms. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "command/schematic/drafter.h"
#include "command/schematic/quotes.h"

/* NOLINTBEGIN(misc-no-recursion): statements nest */

int assignment_open(struct drafter *drafter, enum op op, const struct token *at, struct span quote)
{
    return term_open(
        drafter, (struct term){op, .place = drafter_place(drafter, quote.first ? quote.first : at),
                               .quote = drafter_string(drafter, quote_text(quote))});
}

void assignment_close(struct drafter *drafter, int assignment)
{
    const struct term *terms = drafter->schematic.terms;
    term_close(drafter, assignment);
    drafter->driver.is_blocking = terms[assignment].op == OP_ASSIGN;
    if (drafter->driver.kind == DRIVER_WIRE)
        drafter->driver.term = assignment;
    drafter_add_driver(drafter, term_second(terms + assignment));
}

/* Later versions of Verilator start a function's variables with a reset, which has no value. */
static void draft_assignment(struct drafter *drafter, const struct node *node)
{
    if (strcmp(node->first->what, "creset") == 0)
        return;
    struct span quote = quote_assignment(node);
    int term = assignment_open(
        drafter, node->kind == NODE_ASSIGN_LATER ? OP_ASSIGN_LATER : OP_ASSIGN, node->at, quote);
    draft_expression(drafter, node->first);
    draft_expression(drafter, node->first->next);
    /* Verilator makes one assignment for each part of a concatenation. The lowest drops no bits. */
    if (quote.first && token_is(quote.first, "{"))
        drafter->schematic.terms[term + 1].is_cut = false;
    assignment_close(drafter, term);
}

/* A label is a node's serial, which is never 0 for a statement. */
static void draft_block(struct drafter *drafter, const struct node *block, const struct node *first)
{
    int term = term_open(drafter, (struct term){OP_BLOCK, .number = block->serial});
    for (const struct node *it = first; it; it = it->next)
        draft_statement(drafter, it);
    term_close(drafter, term);
}

static void draft_arguments(struct drafter *drafter, const struct node *call, bool are_inputs)
{
    for (const struct node *it = call->first; it; it = it->next) {
        if (!it->target || !it->first ||
            it->target->port == (are_inputs ? PORT_OUTPUT : PORT_INPUT))
            continue;
        int term = assignment_open(drafter, OP_ASSIGN, call->at, quote_call(call));
        if (are_inputs)
            draft_expression(drafter, it->first);
        draft_net(drafter, it->target);
        if (!are_inputs)
            draft_expression(drafter, it->first);
        assignment_close(drafter, term);
    }
}

void draft_call(struct drafter *drafter, const struct node *call)
{
    drafter->call_depth++;
    draft_arguments(drafter, call, true);
    draft_block(drafter, call->target, call->target->first);
    draft_arguments(drafter, call, false);
    drafter->call_depth--;
}

/* The command puts `if ($realtime == 0) ; else` before some blocks, and Verilator inverts it. */
static bool only_skips_time_zero(const struct node *choice)
{
    return choice->at && token_is(choice->at + 2, "$realtime") &&
           token_is(token_after(choice->at + 1), ";");
}

static void draft_if(struct drafter *drafter, const struct node *node)
{
    if (only_skips_time_zero(node)) {
        draft_block(drafter, node, node->first->next);
        return;
    }
    int term = term_open(drafter, (struct term){OP_IF, .place = drafter_place(drafter, node->at)});
    draft_expression(drafter, node->first);
    for (const struct node *branch = node->first->next; branch; branch = branch->next)
        draft_block(drafter, branch, branch->first);
    term_close(drafter, term);
}

static void draft_case(struct drafter *drafter, const struct node *node)
{
    enum wildcards wildcards =
        !node->at                     ? NO_WILDCARDS
        : token_is(node->at, "casex") ? WILDCARDS_ON_BOTH_SIDES
        : token_is(node->at, "casez") || token_is(token_after(node->at + 1), "inside")
            ? WILDCARDS_IN_ITEMS
            : NO_WILDCARDS;
    int term = term_open(drafter, (struct term){OP_CASE, .number = wildcards,
                                                .place = drafter_place(drafter, node->at)});
    draft_expression(drafter, node->first);
    for (const struct node *item = node->first->next; item; item = item->next) {
        if (item->kind != NODE_CASE_ITEM)
            continue;
        int own =
            term_open(drafter, (struct term){OP_ITEM, .place = drafter_place(drafter, item->at)});
        const struct node *it = item->first;
        for (; it && node_is_expression(it); it = it->next)
            draft_expression(drafter, it);
        draft_block(drafter, item, it);
        term_close(drafter, own);
    }
    term_close(drafter, term);
}

static void draft_loop_test(struct drafter *drafter, const struct node *test)
{
    int term = term_open(drafter, (struct term){OP_LOOP_TEST});
    draft_expression(drafter, test);
    term_close(drafter, term);
}

/* Whether the loop assigns a sum or a difference to the net. */
static bool is_stepped_in(const struct term *loop, int net)
{
    FOR_EACH_TERM (it, loop)
        if (it->op == OP_ASSIGN && (it[1].op == OP_ADD || it[1].op == OP_SUBTRACT) &&
            target_has(term_second(it), net))
            return true;
    return false;
}

/* A loop's counter is a net that its test reads, and that it steps. */
static void mark_counters(struct schematic *schematic, const struct term *loop)
{
    const struct term *test = loop;
    while (test < term_after(loop) && test->op != OP_LOOP_TEST)
        test++;
    if (test == term_after(loop))
        return;
    FOR_EACH_TERM (it, test)
        if (it->op == OP_NET && is_stepped_in(loop, (int)it->number))
            schematic->nets[it->number].is_loop_counter = true;
}

/* Each version of Verilator has a loop's parts in the order in which they run. In the older ones
 * the test is a bare expression, or a block of only that. */
static void draft_loop(struct drafter *drafter, const struct node *loop)
{
    int term = term_open(drafter, (struct term){OP_LOOP, .number = loop->serial,
                                                .place = drafter_place(drafter, loop->at)});
    for (const struct node *it = loop->first; it; it = it->next) {
        const struct node *test = it->kind == NODE_BLOCK && it->first ? it->first : it;
        if (node_is_expression(test))
            draft_loop_test(drafter, test);
        else
            draft_statement(drafter, it);
    }
    term_close(drafter, term);
    mark_counters(&drafter->schematic, drafter->schematic.terms + term);
}

/* The block, loop or function that a jump leaves, or NULL. The XML does not say, so this goes by
 * the jump's keyword. */
static const struct node *find_jump_target(const struct node *jump)
{
    const struct token *at = jump->at;
    const struct node *body = NULL;
    for (const struct node *it = jump; at && it->parent; it = it->parent) {
        if (strcmp(it->what, "jumpblock") == 0)
            body = it;
        if (token_is(at, "continue") && node_is_loop(it))
            return body;
        if ((token_is(at, "break") && node_is_loop(it)) ||
            (token_is(at, "return") && it->kind == NODE_FUNCTION) ||
            (token_is(at, "disable") && token_is(at + 1, it->name)))
            return it;
    }
    return NULL;
}

static void draft_unknown_statement(struct drafter *drafter, const struct node *node)
{
    int term =
        term_open(drafter, (struct term){OP_UNKNOWN, .place = drafter_place(drafter, node->at)});
    FOR_EACH_NODE (it, node)
        if (it->kind == NODE_REFERENCE && node_access(it) != ACCESS_READ)
            draft_net(drafter, it);
    term_close(drafter, term);
    drafter_add_driver(drafter, drafter->schematic.terms + term);
}

/* The first line of a string constant: the command has added the call's place after a line break.
 * Verilator writes a string as a number, or in later versions in quotes and with escapes. */
static const char *file_name_in(const struct node *constant)
{
    char *quoted = strchr(memory_copy_string(constant->name), '"');
    if (quoted && strstr(quoted, "_#10;")) /* what is left of the XML's line break */
        *strstr(quoted, "_#10;") = '\0';
    if (quoted)
        return memory_copy_start(quoted + 1, strcspn(quoted + 1, "\\\"\n"));
    const char *digits = constant->kind == NODE_CONSTANT ? strchr(constant->name, 'h') : NULL;
    struct text name = {0};
    for (const char *at = digits ? digits + 1 : ""; *at;) {
        char pair[3] = {*at++}; /* the first byte may have only one digit */
        if (strlen(at) % 2)
            pair[1] = *at++;
        char letter = (char)strtol(pair, NULL, 16);
        if (letter == '\n')
            break;
        if (letter)
            text_add_bytes(&name, &letter, 1);
    }
    return text_string(&name);
}

static void note_file(struct drafter *drafter, const struct node *call)
{
    const struct node *memory = call->first->next ? node_selected(call->first->next) : NULL;
    int index = memory ? drafter_net(drafter, memory) : -1;
    if (index < 0 || !call->at)
        return;
    struct net *net = &drafter->schematic.nets[index];
    int place = drafter_place(drafter, call->at);
    net->files = drafter_string(drafter, string_format("%s\n%s\n%s", file_name_in(call->first),
                                                       drafter->strings.data + place,
                                                       drafter->strings.data + net->files));
    net->base = token_is(call->at, "$readmemb") ? 'b' : 'h';
}

void draft_statement(struct drafter *drafter, const struct node *node)
{
    const struct node *jump_target =
        strcmp(node->what, "jumpgo") == 0 ? find_jump_target(node) : NULL;
    bool is_task = strcmp(node->what, "taskref") == 0;
    if (node_is_assignment(node))
        draft_assignment(drafter, node);
    else if (node->kind == NODE_IF)
        draft_if(drafter, node);
    else if (node->kind == NODE_CASE)
        draft_case(drafter, node);
    else if (node_is_loop(node))
        draft_loop(drafter, node);
    else if (strcmp(node->what, "looptest") == 0)
        draft_loop_test(drafter, node->first);
    else if (jump_target)
        term_open(drafter, (struct term){OP_JUMP, .number = jump_target->serial});
    else if (is_task && node->target && !node_holds(node->target, node) &&
             drafter->call_depth < MAX_CALL_DEPTH)
        draft_call(drafter, node);
    else if (strcmp(node->what, "readmem") == 0)
        note_file(drafter, node);
    else if (node->kind == NODE_BLOCK || node->kind == NODE_INITIAL || node->kind == NODE_CONTROL ||
             node_waits(node))
        draft_block(drafter, node, node->first);
    else if (node->kind == NODE_OPAQUE || node->kind == NODE_CALL)
        draft_unknown_statement(drafter, node);
}

/* NOLINTEND(misc-no-recursion) */
