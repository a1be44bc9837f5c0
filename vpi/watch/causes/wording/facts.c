#include "watch/causes/wording/facts.h"

/* NOLINTBEGIN(misc-no-recursion): expressions nest */

static void add_fact(struct facts *facts, enum fact_kind kind, const struct term *term,
                     struct bits bits, struct view view)
{
    struct fact fact = facts->next;
    fact.kind = kind;
    fact.term = term;
    fact.bits = bits;
    fact.view = view;
    fact.value = bits.net < 0 ? evaluate_whole(facts->tracer, term, view)
                              : read_bits(facts->tracer, bits, view);
    GROW(facts->items, facts->count);
    facts->items[facts->count++] = fact;
}

bool fact_is_of_loop(const struct facts *facts, const struct fact *fact)
{
    return fact->bits.net >= 0 && fact->view.pass &&
           wired_net(facts->tracer->wired, fact->bits.net)->is_loop_counter;
}

static void begin_condition(struct facts *facts, int place, bool rules_out)
{
    facts->next = (struct fact){
        .condition = facts->next.condition + 1, .place = place, .rules_out = rules_out};
}

static void add_deciding(struct facts *facts, const struct term *term, struct view view);

static const struct term *taken_branch(struct facts *facts, const struct term *choice,
                                       struct view view)
{
    enum level truth = evaluate_truth(facts->tracer, choice + 1, view);
    if (truth == LEVEL_UNKNOWN)
        return NULL;
    return truth == LEVEL_HIGH ? term_second(choice) : term_after(term_second(choice));
}

static void add_if_outside(struct facts *facts, const struct term *select, struct view view)
{
    int64_t shift;
    if (select->op != OP_SELECT || evaluate_whole(facts->tracer, term_second(select), view).unknown)
        return;
    evaluate_shift(facts->tracer, select, view, &shift);
    if (shift < 0 || shift + select->width > select[1].width ||
        index_overflows(facts->tracer, select, view))
        add_fact(facts, FACT_OUTSIDE, select, (struct bits){-1, 1}, view);
}

/* Adds the signals and the calls that an expression reads. */
static void add_operands(struct facts *facts, enum fact_kind kind, const struct term *term,
                         struct view view)
{
    term = term_bare(term);
    struct bits bits = {-1, (int)min64(term->width, LOGIC_MAX_BITS)};
    bool is_named = term->op == OP_CALL
                        ? term->quote != 0
                        : term_selected(term) &&
                              evaluate_place(facts->tracer, term, view, &bits.net, &bits.offset);
    if (is_named && term->width <= LOGIC_MAX_BITS &&
        (bits.net < 0 || term->width <= wired_net(facts->tracer->wired, bits.net)->width))
        add_fact(facts, kind, term, bits, view);
    for (const struct term *it = term; it->op == OP_SELECT; it++)
        add_if_outside(facts, it, view);
    if (term_selected(term)) {
        for (; term->op == OP_SELECT; term++)
            add_operands(facts, FACT_VALUE, term_second(term), view);
    } else if (term->op == OP_CHOICE) {
        add_deciding(facts, term + 1, view);
        if (taken_branch(facts, term, view))
            add_operands(facts, kind, taken_branch(facts, term, view), view);
    } else if (term->op != OP_CALL) {
        FOR_EACH_CHILD (it, term)
            add_operands(facts, kind, it, view);
    }
}

/* "state is PLAY" says all that "state == PLAY is true: state = PLAY" does. */
static bool compares_with_name(const struct facts *facts, const struct term *comparison)
{
    const struct term *net = term_selected(term_bare(term_second(comparison)));
    return comparison->op <= OP_NOT_IDENTICAL && comparison[1].op == OP_CONSTANT && net &&
           notation_has_names(facts->notation, (int)net->number);
}

/* Verilator turns `if (count)` into such a comparison. */
static bool tests_for_zero(const struct term *comparison)
{
    return comparison->op <= OP_UNEQUAL && comparison[1].op == OP_CONSTANT && !comparison[1].base &&
           term_selected(term_bare(term_second(comparison)));
}

/* One false operand decides an AND, and one true operand an OR. */
static void add_deciding_operands(struct facts *facts, const struct term *term, struct view view)
{
    enum level truth = evaluate_truth(facts->tracer, term, view);
    bool needs_one = truth == (term->op == OP_AND ? LEVEL_LOW : LEVEL_HIGH);
    FOR_EACH_CHILD (it, term) {
        if (evaluate_truth(facts->tracer, it, view) != truth)
            continue;
        add_deciding(facts, it, view);
        if (needs_one)
            return;
    }
}

static void add_deciding(struct facts *facts, const struct term *term, struct view view)
{
    term = term_bare(term);
    bool is_bit = term->width == 1;
    if (is_bit && (term->op == OP_AND || term->op == OP_OR)) {
        add_deciding_operands(facts, term, view);
    } else if (is_bit && term->op == OP_CHOICE && taken_branch(facts, term, view)) {
        add_deciding(facts, term + 1, view);
        add_deciding(facts, taken_branch(facts, term, view), view);
    } else if (term_is_comparison(term) && !compares_with_name(facts, term) &&
               (term->quote || !tests_for_zero(term))) {
        add_fact(facts, FACT_TEST, term, (struct bits){-1, 1}, view);
        add_operands(facts, FACT_VALUE, term, view);
    } else if ((is_bit && (term->op == OP_NOT || term->op == OP_XOR)) || term->op == OP_CONCAT ||
               term->op == OP_REPEAT) {
        FOR_EACH_CHILD (it, term)
            add_deciding(facts, it, view);
    } else {
        add_operands(facts, FACT_FLAG, term, view);
    }
}

static struct view view_of(const struct write *write, const struct decision *decision)
{
    return (struct view){write->view.moment, write->view.pass, decision->position};
}

/* In `case (1'b1)`, the items are the conditions. */
static void add_decision(struct facts *facts, const struct write *write,
                         const struct decision *decision, bool is_rival)
{
    const struct term *statement = decision->statement;
    struct view view = view_of(write, decision);
    begin_condition(facts, statement->place,
                    is_rival ||
                        (statement->op == OP_IF && decision->taken != term_second(statement)));
    add_deciding(facts, statement + 1, view);
    for (const struct term *item = term_second(statement);
         statement->op == OP_CASE && item < term_after(statement); item = term_after(item)) {
        if (statement[1].op == OP_CONSTANT)
            begin_condition(facts, item->place, is_rival || item != decision->taken);
        for (const struct term *value = item + 1; value->op != OP_BLOCK; value = term_after(value))
            add_deciding(facts, value, view);
        if (item == decision->taken && item[1].op != OP_BLOCK)
            break;
    }
}

static bool may_overlap(struct tracer *tracer, const struct term *target, struct view view,
                        struct bits bits)
{
    int net;
    int64_t offset;
    return target_has(target, bits.net) &&
           (!evaluate_place(tracer, target, view, &net, &offset) ||
            (offset < bits.offset + bits.width && bits.offset < offset + target->width));
}

/* Whether a branch that was not taken would have written the same bits, and perhaps jumped. */
static bool has_rival(struct tracer *tracer, const struct write *write,
                      const struct decision *decision, bool must_jump)
{
    for (const struct term *branch = term_second(decision->statement);
         branch < term_after(decision->statement); branch = term_after(branch)) {
        bool writes = false, jumps = false;
        for (const struct term *it = branch; branch != decision->taken && it < term_after(branch);
             it++) {
            jumps |= it->op == OP_JUMP;
            writes |= term_is_assignment(it) &&
                      may_overlap(tracer, term_second(it), view_of(write, decision), write->bits);
        }
        if (writes && (jumps || !must_jump))
            return true;
    }
    return false;
}

static bool tests_reset(const struct facts *facts, const struct decision *decision)
{
    const struct term *condition = decision->statement + 1;
    if (condition->op == OP_NOT)
        condition++;
    return condition->op == OP_NET &&
           wired_net(facts->tracer->wired, (int)condition->number)->is_reset;
}

static bool leads_to(const struct write *write, int decision)
{
    int it = write->decision;
    while (it > decision)
        it = write->view.pass->decisions[it].outer;
    return it == decision;
}

/* A decision counts if it led to the write, or kept a later write or an earlier jump from taking
 * effect. A reset that was not active is taken for granted. */
static void add_decisions(struct facts *facts, const struct stage *stage, bool made_the_value)
{
    const struct write *write = &stage->write;
    const struct pass *pass = write->view.pass;
    struct bits bits = write->bits;
    bool replaces =
        !stage->is_load || pass_find(facts->tracer, pass, write->view.position, true, &bits);
    for (int i = 0; i < pass->decision_count && pass->decisions[i].position <= stage->read_at;
         i++) {
        const struct decision *it = &pass->decisions[i];
        bool is_on_way = leads_to(write, i), is_earlier = it->position <= write->view.position;
        bool is_needed =
            is_on_way ? made_the_value || replaces || has_rival(facts->tracer, write, it, false)
                      : has_rival(facts->tracer, write, it, is_earlier);
        bool is_reset_branch = made_the_value && is_on_way &&
                               it->taken == term_second(it->statement) && i == write->decision;
        if (is_needed && (is_reset_branch || !tests_reset(facts, it)))
            add_decision(facts, write, it, !is_on_way);
    }
}

/* Whether the facts from `first` on are about loop counters, as in `held[i] <= held[i - 1]`. */
static bool only_counts(const struct facts *facts, int first)
{
    for (const struct fact *it = facts->items + first; it < facts->items + facts->count; it++)
        if (!fact_is_of_loop(facts, it))
            return false;
    return true;
}

static void add_choices(struct facts *facts, const struct stage *stage, const struct choice *choice)
{
    if (!choice)
        return;
    add_choices(facts, stage, choice->outer);
    begin_condition(facts, choice->term->place ? choice->term->place : stage->place,
                    choice->rules_out);
    if (choice->select) {
        add_if_outside(facts, choice->select, choice->view);
        add_operands(facts, FACT_FLAG, choice->term, choice->view);
    } else if (stage->quote) {
        add_deciding(facts, choice->term, choice->view);
    }
}

/* A stage with no quote is in a stand-in. Its conditions are left out, but not its addresses. */
void facts_add_stage(struct facts *facts, const struct stage *stage, bool made_the_value)
{
    if (stage->quote && stage->write.view.pass)
        add_decisions(facts, stage, made_the_value);
    int first = facts->count;
    add_choices(facts, stage, stage->choices);
    if (!made_the_value && only_counts(facts, first))
        facts->count = first;
}

void facts_add_origin(struct facts *facts, const struct origin *origin)
{
    const struct term *term = origin->term;
    begin_condition(facts, origin->stage ? origin->stage->place : 0, false);
    if (origin->kind == ORIGIN_STATE)
        add_fact(facts, FACT_VALUE, NULL, origin->bits, origin->view);
    else if (origin->kind != ORIGIN_COMPUTED)
        return;
    else if (term->width == 1 && term->op != OP_NET)
        add_deciding(facts, term, origin->view);
    else if (term->op == OP_AND && (term[1].op == OP_REPEAT || term_second(term)->op == OP_REPEAT))
        add_deciding(facts, term[1].op == OP_REPEAT ? term + 1 : term_second(term), origin->view);
    else
        add_operands(facts, FACT_VALUE, term, origin->view);
}

/* NOLINTEND(misc-no-recursion) */
