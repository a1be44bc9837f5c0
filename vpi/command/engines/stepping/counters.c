/* Finds how far the registers count, so that the trial can move them. */
#include <string.h>

#include "base/number.h"
#include "command/engines/stepping/trial.h"

/* A counter that goes this far is a timer. */
enum { SHORTEST_TIMER = 2048 };
/* An XOR that costs this much or more is not searched for further parities inside it. */
enum { LARGEST_PARITY = 200 };

uint64_t counters_end_of(const struct variable *variable)
{
    return variable->largest_limit ? variable->largest_limit : low_bits(variable->width);
}

static bool is_comparison(const struct expression *expression)
{
    if (expression->kind == EXPRESSION_BINARY)
        return words_include("< <= > >= == !=", expression->text);
    return expression->kind == EXPRESSION_CALL && expression->count == 3 &&
           (strstr(expression->text, "VL_LT") || strstr(expression->text, "VL_GT"));
}

static bool note_end(struct expression *expression, void *context)
{
    (void)context;
    for (int side = 0; side < 2 && is_comparison(expression); side++) {
        struct expression **sides = expression->operands + expression->count - 2;
        const struct expression *limit = expression_core(sides[side]),
                                *counter = expression_core(sides[!side]);
        if (counter->kind == EXPRESSION_CALL && strstr(counter->text, "VL_EXTENDS"))
            counter = expression_core(counter->operands[counter->count - 1]);
        if (limit->kind == EXPRESSION_NUMBER && limit->number <= INT32_MAX && counter->variable &&
            limit->number > counter->variable->largest_limit)
            counter->variable->largest_limit = limit->number;
    }
    return true;
}

/* Returns the variable that a value steps by 1, perhaps under a condition or a mask; or NULL. */
static struct variable *find_counted(struct expression *value)
{
    value = expression_core(value);
    bool is_step = expression_is(value, EXPRESSION_BINARY, "+") ||
                   expression_is(value, EXPRESSION_BINARY, "-");
    for (int side = 0; is_step && side < 2; side++)
        if (expression_core(value->operands[side])->number == 1)
            return expression_core(value->operands[!side])->variable;
    struct variable *counted = NULL;
    if (value->kind == EXPRESSION_CHOICE || expression_is(value, EXPRESSION_BINARY, "&"))
        for (int i = value->kind == EXPRESSION_CHOICE ? 1 : 0; i < value->count && !counted; i++)
            counted = find_counted(value->operands[i]);
    return counted;
}

static void note_timers(const struct block *block)
{
    for (int i = 0; i < block->count; i++) {
        const struct statement *it = block->items[i];
        struct variable *target = it->target ? it->target->variable : NULL,
                        *counted = target ? find_counted(it->value) : NULL;
        if (counted && counters_end_of(counted) >= SHORTEST_TIMER &&
            counted->width == target->width)
            counted->timer = target->timer = counted;
        note_timers(&it->branches[0]);
        note_timers(&it->branches[1]);
    }
}

static bool note_parity(struct expression *expression, void *context)
{
    (void)context;
    if (expression_is(expression, EXPRESSION_BINARY, "^") ||
        (expression->kind == EXPRESSION_CALL && strstr(expression->text, "VL_REDXOR"))) {
        const struct uses uses = uses_of_expression(expression);
        if (uses.count == 1)
            uses.items[0].variable->feeds_parity = true;
        return uses.count > 1 && uses.cost < LARGEST_PARITY;
    }
    return true;
}

void counters_find(const struct regions *regions)
{
    block_visit(&regions->active, note_end, NULL);
    block_visit(&regions->updating, note_end, NULL);
    block_visit(&regions->updating, note_parity, NULL);
    note_timers(&regions->active);
    note_timers(&regions->updating);
}
