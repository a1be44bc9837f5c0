/* A set of a vector's bits, or of an array's words, is kept as a 64-bit mask. Some writes count as
 * writes to all of the variable: one to a variable too large for a mask, to a part of a word, or by
 * a loop's index. So a gap may be missed, but one that is found is real. */
#include "command/hardware/paths.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/number.h"
#include "command/hardware/conditions.h"

struct question {
    const struct circuit *circuit;
    struct nodes uses; /* of the variable, in the order of the tree */
    const struct node *variable;
    bool counts_only_blocking;
    /* What bits_always_set has found in one block, by serial within it; or NULL. */
    const struct node *block;
    struct answer {
        bool is_known;
        uint64_t bits;
    } * answers;
};

static int count_parts(const struct type *type)
{
    return type->kind == TYPE_ARRAY ? type_length(type) : type->width;
}

static uint64_t all_bits(const struct node *variable)
{
    int parts = count_parts(variable->type);
    return parts > 0 && parts < 64 ? low_bits(parts) : UINT64_MAX;
}

/* The index of the select that the reference is in, or NULL. */
static const struct node *index_of(const struct node *reference)
{
    return node_is_selected_from(reference) ? reference->next : NULL;
}

static uint64_t bits_of(const struct node *variable, const struct node *use)
{
    const struct node *index = use->kind == NODE_REFERENCE ? index_of(use) : NULL;
    if (!index || index->kind != NODE_CONSTANT || count_parts(variable->type) > 64 ||
        node_number(index) < 0 || node_number(index) >= 64)
        return all_bits(variable);
    int count = use->parent->kind == NODE_BITS ? use->parent->type->width : 1;
    return all_bits(variable) & low_bits(count) << node_number(index);
}

static int by_serial(const void *left, const void *right)
{
    return (*(const struct node *const *)left)->serial -
           (*(const struct node *const *)right)->serial;
}

/* Adds the calls of the task that holds this node, unless the variable is that task's own. */
static void add_calls(struct nodes *calls, struct name_set *tasks, const struct question *question,
                      const struct node *node)
{
    const struct node *task = node_enclosing(node, NODE_FUNCTION);
    if (!task || node_holds(task, question->variable) || !name_set_add_new(tasks, task->name))
        return;
    struct nodes uses = circuit_uses(question->circuit, task);
    for (int i = 0; i < uses.count; i++)
        nodes_add(calls, uses.items[i]);
}

/* The call of a task that sets the variable counts as a write to all of it. */
static struct question ask_about(const struct circuit *circuit, const struct node *variable)
{
    struct nodes uses = circuit_uses(circuit, variable), all = {0};
    struct question question = {circuit, uses, variable};
    struct name_set tasks = {0};
    for (int i = 0; i < uses.count; i++)
        if (node_access(uses.items[i]) == ACCESS_WRITE)
            add_calls(&all, &tasks, &question, uses.items[i]);
    for (int i = 0; i < all.count; i++) /* a task may be called from another */
        add_calls(&all, &tasks, &question, all.items[i]);
    if (!all.count)
        return question;
    for (int i = 0; i < uses.count; i++)
        nodes_add(&all, uses.items[i]);
    qsort(all.items, (size_t)all.count, sizeof *all.items, by_serial);
    question.uses = all;
    return question;
}

/* The uses are in the order of the tree, so those within one statement lie together. */
static uint64_t bits_written_in(const struct question *question, const struct node *statement)
{
    int low = 0;
    for (int high = question->uses.count; low < high;) {
        int middle = (low + high) / 2;
        if (question->uses.items[middle]->serial < statement->serial)
            low = middle + 1;
        else
            high = middle;
    }
    uint64_t bits = 0;
    for (int i = low; i < question->uses.count && bits != all_bits(question->variable); i++) {
        const struct node *use = question->uses.items[i];
        if (!node_holds(statement, use))
            break;
        if (use->kind == NODE_CALL || node_access(use) == ACCESS_WRITE)
            bits |= bits_of(question->variable, use);
    }
    return bits;
}

/* As in `q = q` or `q = enable ? d : q`. */
static bool copies_back(const struct node *assignment, const struct node *variable)
{
    const struct node *value = assignment->first;
    while (strcmp(value->what, "cond") == 0 && value->first->next->target != variable)
        value = value->first->next->next;
    return strcmp(value->what, "cond") == 0 ||
           (value->kind == NODE_REFERENCE && value->target == variable);
}

/* Synthesis unrolls a loop, so all that the loop itself sets is fixed in each round. */
static bool varies_only_with_loop(const struct circuit *circuit, const struct node *expression)
{
    const struct node *loop = node_enclosing_loop(expression);
    FOR_EACH_NODE (it, expression) {
        if (it->kind != NODE_REFERENCE || !it->target || it->target->is_constant)
            continue;
        struct question question = {circuit, circuit_uses(circuit, it->target), it->target};
        if (!loop || !bits_written_in(&question, loop))
            return false;
    }
    return true;
}

/* As in `q[i] = 1`, which leaves the other bits as they were. */
static bool sets_chosen_part(const struct circuit *circuit, const struct node *assignment)
{
    const struct node *target = node_selected(assignment->first->next),
                      *index = target ? index_of(target) : NULL;
    return index && !node_enclosing_loop(assignment) && !varies_only_with_loop(circuit, index);
}

static bool is_decided_by_loop(const struct circuit *circuit, const struct node *statement)
{
    return node_is_choice(statement) && node_enclosing_loop(statement) &&
           varies_only_with_loop(circuit, statement->first);
}

static bool may_take_no_branch(const struct circuit *circuit, const struct node *choice)
{
    enum coverage *known = &circuit->coverage[choice->serial];
    if (*known == COVERAGE_UNKNOWN)
        *known =
            conditions_may_all_fail(choice, circuit->tree->text) ? COVERAGE_PARTIAL : COVERAGE_FULL;
    return *known == COVERAGE_PARTIAL;
}

static uint64_t bits_always_set(const struct question *question, const struct node *statement);

/* The bits that a sequence of statements always sets. Several `if`s with no `else` may do that
 * together, as in `if (a) q = 0; if (!a) q = 1;`. */
/* NOLINTNEXTLINE(misc-no-recursion): statements nest */
static uint64_t bits_set_in_turn(const struct question *question, const struct node *sequence)
{
    uint64_t always = 0, by_each_if = UINT64_MAX;
    struct nodes ifs = {0};
    for (const struct node *it = sequence->first; it; it = it->next) {
        bool has_one_way = it->kind == NODE_IF && it->first->next && !it->first->next->next &&
                           !is_decided_by_loop(question->circuit, it);
        uint64_t bits = bits_always_set(question, has_one_way ? it->first->next : it);
        if (!has_one_way || (bits && !may_take_no_branch(question->circuit, it))) {
            always |= bits;
        } else if (bits) {
            nodes_add(&ifs, it);
            by_each_if &= bits;
        }
    }
    if (ifs.count > 1 && by_each_if & ~always &&
        !conditions_may_fail_together(ifs.items, ifs.count))
        always |= by_each_if;
    free(ifs.items);
    return always;
}

/* The bits that every way through the statement sets. */
/* NOLINTNEXTLINE(misc-no-recursion): statements nest */
static uint64_t find_bits_always_set(const struct question *question, const struct node *statement)
{
    uint64_t written = bits_written_in(question, statement);
    if (!written || (statement->kind == NODE_ASSIGN_LATER && question->counts_only_blocking))
        return 0;
    if (node_is_assignment(statement)) {
        bool keeps_old_bits = copies_back(statement, question->variable) ||
                              sets_chosen_part(question->circuit, statement);
        return keeps_old_bits ? 0 : written;
    }
    if (is_decided_by_loop(question->circuit, statement))
        return written;
    if (node_is_choice(statement)) {
        uint64_t always = written;
        for (const struct node *way = statement->first->next; way && always; way = way->next)
            always &= bits_always_set(question, way);
        return always && may_take_no_branch(question->circuit, statement) ? 0 : always;
    }
    if (statement->kind != NODE_BLOCK && statement->kind != NODE_ALWAYS &&
        statement->kind != NODE_CASE_ITEM && statement->kind != NODE_CONTROL)
        return written;
    return bits_set_in_turn(question, statement);
}

/* NOLINTNEXTLINE(misc-no-recursion): the same */
static uint64_t bits_always_set(const struct question *question, const struct node *statement)
{
    if (!question->answers)
        return find_bits_always_set(question, statement);
    struct answer *answer = &question->answers[statement->serial - question->block->serial];
    if (!answer->is_known)
        *answer = (struct answer){true, find_bits_always_set(question, statement)};
    return answer->bits;
}

const struct node *paths_find_gap(const struct circuit *circuit, const struct node *block,
                                  const struct node *variable)
{
    struct question question = ask_about(circuit, variable);
    uint64_t missed = bits_written_in(&question, block) & ~bits_always_set(&question, block);
    if (!missed)
        return NULL;
    question.block = block;
    question.answers = memory_zeroed(node_count(block), sizeof *question.answers);
    /* Goes down to the innermost statement that writes a missed bit, but not on every path. */
    const struct node *gap = NULL, *it = block;
    while (it) {
        if (bits_written_in(&question, it) & missed & ~bits_always_set(&question, it)) {
            if (node_is_choice(it) || node_is_assignment(it))
                gap = it;
            it = node_is_assignment(it) ? NULL : it->first;
        } else {
            it = it == block ? NULL : it->next;
        }
    }
    free(question.answers);
    return gap;
}

bool paths_set_before(const struct circuit *circuit, const struct node *reference)
{
    if (!node_is_procedural(reference))
        return false;
    struct question question = ask_about(circuit, reference->target);
    question.counts_only_blocking = true;
    uint64_t set = 0;
    for (const struct node *it = reference;
         it->kind != NODE_ALWAYS && it->kind != NODE_INITIAL && it->kind != NODE_FUNCTION;
         it = it->parent) {
        if (node_is_choice(it->parent))
            continue; /* its other branches have not run */
        for (const struct node *earlier = it->parent->first; earlier != it; earlier = earlier->next)
            if (!node_is_expression(earlier))
                set |= bits_always_set(&question, earlier);
    }
    return !(bits_of(reference->target, reference) & ~set);
}

bool paths_is_temporary(const struct circuit *circuit, const struct node *variable)
{
    struct nodes uses = circuit_uses(circuit, variable);
    for (int i = 0; i < uses.count; i++)
        if (node_access(uses.items[i]) != ACCESS_WRITE && !paths_set_before(circuit, uses.items[i]))
            return false;
    return variable->port == PORT_NONE;
}
