#include "command/engines/stepping/laziness.h"

#include <string.h>

#include "base/memory.h"

/* A test of the slow terms is worth its branch if it fails at least this often. */
#define LEAST_SAVING 0.3

static bool is_fast(const struct variable *variable, double limit)
{
    return variable->changes >= limit || variable->resets >= limit;
}

double laziness_chance_of(const struct expression *condition)
{
    const struct profile *profile = condition->profile;
    return profile && profile->runs ? (double)profile->truths / profile->runs : 0.5;
}

static bool has_fast(const struct expression *expression, double limit)
{
    bool is_found = expression->variable && is_fast(expression->variable, limit);
    for (int i = 0; i < expression->count && !is_found; i++)
        is_found = has_fast(expression->operands[i], limit);
    return is_found;
}

static bool is_operator(const struct expression *expression, const char *signs)
{
    return expression->kind == EXPRESSION_BINARY && words_include(signs, expression->text);
}

/* Returns whether the term is surely 0 or 1. Verilator leaves stray high bits in the result
 * of `~a` or `a >> 1`. */
static bool is_bit(const struct expression *term)
{
    static const char *const signed_comparisons[] = {"VL_LTS_", "VL_LTES_", "VL_GTS_", "VL_GTES_"};
    const struct variable *variable = variable_under(term);
    if (term->kind == EXPRESSION_CAST)
        return is_bit(term->operands[0]);
    if (is_operator(term, "& |"))
        return *term->text == '&' ? is_bit(term->operands[0]) || is_bit(term->operands[1])
                                  : is_bit(term->operands[0]) && is_bit(term->operands[1]);
    for (int i = 0; term->kind == EXPRESSION_CALL && i < COUNT_OF(signed_comparisons); i++)
        if (string_starts_with(term->text, signed_comparisons[i]))
            return true;
    return is_operator(term, "< <= > >= == != && ||") ||
           (term->kind == EXPRESSION_NUMBER && term->number <= 1) ||
           (variable && variable->is_plain && variable->width == 1);
}

/* Whether its type in C++ surely has no more than 32 bits. */
static bool is_narrow(const struct expression *term)
{
    const struct variable *variable = variable_under(term);
    if (variable)
        return variable->is_plain && variable->width <= 32;
    if (term->kind == EXPRESSION_CAST || term->kind == EXPRESSION_NUMBER)
        return !strpbrk(term->text, "QL");
    if (term->kind == EXPRESSION_CALL)
        return is_bit(term);
    if (is_operator(term, "< <= > >= == != && ||"))
        return true;
    bool is_operation = term->kind == EXPRESSION_UNARY || term->kind == EXPRESSION_BINARY ||
                        term->kind == EXPRESSION_CHOICE;
    for (int i = 0; i < term->count && is_operation; i++)
        if (!is_narrow(term->operands[i]))
            return false;
    return is_operation;
}

static struct expression *joined(const char *sign, struct expression *left,
                                 struct expression *right)
{
    return left ? expression_binary(left, sign, right) : right;
}

/* The terms of a chain of & or of |. */
struct terms {
    const char *sign;
    double limit;
    struct expression *slow, *fast;
    double needs_fast; /* the chance that the slow terms do not decide */
};

static bool rearrange(struct expression *expression, void *limit);

static void sort_terms(struct terms *terms, struct expression *term)
{
    struct expression *inside = term->kind == EXPRESSION_CAST ? term->operands[0] : term;
    if (is_operator(inside, terms->sign) && is_narrow(inside)) {
        sort_terms(terms, inside->operands[0]);
        sort_terms(terms, inside->operands[1]);
    } else if (has_fast(term, terms->limit) || term->kind == EXPRESSION_NUMBER) {
        expression_visit(term, rearrange, &terms->limit);
        terms->fast = joined(terms->sign, terms->fast, term);
    } else {
        double odd = term->profile && term->profile->runs
                         ? (double)term->profile->odds / term->profile->runs
                         : 0.5;
        terms->slow = joined(terms->sign, terms->slow, term);
        terms->needs_fast *= *terms->sign == '&' ? odd : 1 - odd;
    }
}

static struct expression *low_bit_of(struct expression *value)
{
    return is_bit(value) ? value : expression_binary(expression_number(1), "&", value);
}

static bool rearrange(struct expression *expression, void *limit)
{
    enum { SCALE = 1000 }; /* The new test gets a profile of this many runs. */
    if (!is_operator(expression, "& |") || !is_bit(expression) || !is_narrow(expression))
        return true;
    struct terms terms = {expression->text, *(double *)limit, .needs_fast = 1};
    sort_terms(&terms, expression);
    if (!terms.slow || !terms.fast || terms.needs_fast > 1 - LEAST_SAVING ||
        !has_fast(terms.fast, terms.limit) || uses_of_expression(expression).is_impure)
        return false;
    bool is_and = *terms.sign == '&';
    struct expression *choice = expression_new(EXPRESSION_CHOICE, "?"),
                      *test = NEW(struct expression);
    struct profile *profile = NEW(struct profile);
    *profile = (struct profile){
        .runs = SCALE,
        .truths = (unsigned)(SCALE * (is_and ? terms.needs_fast : 1 - terms.needs_fast))};
    *test = *low_bit_of(terms.slow);
    test->profile = profile;
    expression_add(choice, test);
    expression_add(choice, is_and ? low_bit_of(terms.fast) : expression_number(1));
    expression_add(choice, is_and ? expression_number(0) : terms.fast);
    choice->profile = expression->profile;
    *expression = *choice;
    return false;
}

void laziness_put_slow_terms_first(const struct statement *statement, double limit)
{
    statement_visit(statement, rearrange, &limit);
}

static void add_estimate(struct estimate *sum, struct estimate more, double chance)
{
    sum->reach = 1 - (1 - sum->reach) * (1 - more.reach * chance);
    sum->cost += more.cost * chance;
}

static struct estimate estimate_expression(const struct expression *expression, double limit)
{
    bool is_free = expression->kind == EXPRESSION_CAST || expression->kind == EXPRESSION_NUMBER;
    bool reaches = expression->variable && is_fast(expression->variable, limit);
    struct estimate estimate = {.reach = reaches ? 1 : 0, .cost = is_free ? 0 : 1};
    for (int i = 0; i < expression->count; i++) {
        double chance = 1;
        if (expression->kind == EXPRESSION_CHOICE && i > 0) {
            double of_true = laziness_chance_of(expression->operands[0]);
            chance = i == 1 ? of_true : 1 - of_true;
        }
        add_estimate(&estimate, estimate_expression(expression->operands[i], limit), chance);
    }
    return estimate;
}

/* A loop counts as one turn for its reach: a trial fills its memories with noise, so a loop over
 * objects finds far more of them there than it will in the game. */
struct estimate laziness_estimate(const struct statement *statement, double limit)
{
    enum { USUAL_TURNS = 32 };
    struct estimate estimate = {0};
    bool is_if = statement->kind == STATEMENT_IF;
    if (statement->target)
        add_estimate(&estimate, estimate_expression(statement->target, limit), 1);
    if (statement->value)
        add_estimate(&estimate, estimate_expression(statement->value, limit), 1);
    for (int side = 0; side < 2; side++) {
        const struct block *branch = &statement->branches[side];
        double chance = is_if ? laziness_chance_of(statement->value) : 1;
        struct estimate inside = {0};
        for (int i = 0; i < branch->count; i++)
            add_estimate(&inside, laziness_estimate(branch->items[i], limit), 1);
        add_estimate(&estimate, inside, side ? 1 - chance : chance);
    }
    if (statement_is_loop(statement))
        estimate.cost *= USUAL_TURNS;
    return estimate;
}

/* Whether each evaluation reaches a fast variable, whatever its choices. */
static bool is_eager(const struct expression *expression, double limit)
{
    if (!expression)
        return false;
    bool is_found = expression->variable && is_fast(expression->variable, limit);
    int count = expression->kind == EXPRESSION_CHOICE ? 1 : expression->count;
    for (int i = 0; i < count && !is_found; i++)
        is_found = is_eager(expression->operands[i], limit);
    return is_found;
}

static struct expression *staying_awake(int flag, struct expression *value)
{
    struct expression *call = expression_new(EXPRESSION_CALL, STAY_AWAKE);
    expression_add(call, expression_number((uint64_t)flag));
    expression_add(call, value);
    return call;
}

/* Marks each arm of a choice that reaches a fast variable. The whole expression must not be
 * eager. */
static void mark_choices(struct expression *expression, double limit, int flag)
{
    for (int i = 0; expression && i < expression->count; i++) {
        struct expression **operand = &expression->operands[i];
        if (expression->kind == EXPRESSION_CHOICE && is_eager(*operand, limit))
            *operand = staying_awake(flag, *operand);
        else
            mark_choices(*operand, limit, flag);
    }
}

static void mark_block(struct block *block, double limit, int flag)
{
    bool has_eager = false;
    for (int i = 0; i < block->count; i++)
        has_eager |=
            is_eager(block->items[i]->target, limit) || is_eager(block->items[i]->value, limit);
    if (has_eager) {
        struct block marked = {0};
        block_add(&marked, statement_new(STATEMENT_EVALUATE));
        marked.items[0]->value = staying_awake(flag, expression_number(0));
        block_add_all(&marked, block);
        *block = marked;
        return;
    }
    for (int i = 0; i < block->count; i++) {
        mark_choices(block->items[i]->target, limit, flag);
        mark_choices(block->items[i]->value, limit, flag);
        mark_block(&block->items[i]->branches[0], limit, flag);
        mark_block(&block->items[i]->branches[1], limit, flag);
    }
}

struct name_set laziness_stay_awake(struct block *block, double limit, int flag)
{
    const struct uses uses = uses_of_block(block);
    struct name_set fast = {0};
    for (int i = 0; i < uses.count; i++)
        if (is_fast(uses.items[i].variable, limit))
            name_set_add(&fast, uses.items[i].variable->spelling);
    mark_block(block, limit, flag);
    return fast;
}
