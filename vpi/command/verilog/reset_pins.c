#include "command/verilog/reset_pins.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/names.h"
#include "base/text.h"
#include "command/verilog/edges.h"

enum { WHOLE = -1, MAX_DEPTH = 64, MOST_ASSIGNMENTS = 8, MAX_STEPS = 64 };
enum { IS_CERTAIN = 1 }; /* a flag of a pin */

/* An `if`, or the `?` of an assignment, that gives constants on one of its two sides. */
struct choice {
    struct span test, constants;
    struct span others; /* the other side; `first` is NULL if there is no else */
    bool level;         /* the value of the test that chooses the constants */
};

struct places {
    const struct token **items;
    int count;
};

struct search {
    struct name_set *pins; /* each as "LEVEL NAME"; the number counts registers */
    struct name_set seen;
    int registers, steps;
    bool is_certain; /* the block has the signal in its event list, or names it as a reset */
};

static bool is_zero(struct span value)
{
    const char *text = value.first->text, *tick = strchr(text, '\'');
    const char *digits = tick ? tick + 1 + strspn(tick + 1, "sSbBdDhHoO") : text;
    return value.first == value.last && !digits[strspn(digits, "0_")];
}

static bool is_constant(const struct module *module, struct span value)
{
    for (const struct token *at = value.first; at <= value.last; at++)
        if (token_is_name(at) && module_declaration(module, at->text) &&
            !name_set_find(&module->constants, at->text))
            return false;
    return true;
}

static struct span value_after(const struct token *sign)
{
    return (struct span){sign + 1, token_end_of_item(sign) - 1};
}

/* The branch must have none of the forbidden words. */
static bool sets_only_constants(const struct module *module, struct span branch,
                                const char *forbidden)
{
    bool sets = false;
    for (const struct token *at = branch.first; at && at <= branch.last; at = token_after(at)) {
        if (token_is_any(at, forbidden) ||
            (token_is_any(at, "= <=") && !is_constant(module, value_after(at))))
            return false;
        sets |= token_is_any(at, "= <=");
    }
    return sets;
}

/* Its `constants.first` is NULL if the statement is no such choice. */
static struct choice read_choice(const struct module *module, const struct token *at)
{
    const struct token *sign = token_find(at, "<= ; if"), *question = token_find(sign, "? ;");
    if (token_is(sign, "<=") && token_is(question, "?")) {
        struct span value = {question + 1, token_find(question, ": ;") - 1};
        return is_constant(module, value) && !is_constant(module, value_after(value.last + 1))
                   ? (struct choice){{sign + 1, question - 1}, {at, value.last}, .level = true}
                   : (struct choice){0};
    }
    if (!token_is(at, "if"))
        return (struct choice){0};
    struct span test = {at + 1, token_after(at + 1) - 1},
                then = {test.last + 1, statement_end(test.last + 1)}, otherwise = {0};
    if (token_is(then.last + 1, "else"))
        otherwise = (struct span){then.last + 2, statement_end(then.last + 2)};
    bool level = sets_only_constants(module, then, "if case casex casez");
    if (level == sets_only_constants(module, otherwise, "if case casex casez"))
        return (struct choice){0};
    return (struct choice){test, level ? then : otherwise, level ? otherwise : then, level};
}

static const struct token *first_statement(struct span process)
{
    return statement_skip_begins(token_after(process.first + 2));
}

/* The value that the choice gives a register; `first` is NULL if it gives none. */
static struct span constant_for(struct choice choice, const char *name)
{
    for (const struct token *at = choice.constants.first; at && at < choice.constants.last; at++) {
        const struct token *sign = token_is(at, name) && token_is_assigned(at) ? at : NULL;
        while (sign && sign < choice.constants.last && !token_is_any(sign, "= <="))
            sign++;
        if (sign)
            return choice.test.first == sign + 1
                       ? (struct span){choice.test.last + 2, choice.constants.last}
                       : value_after(sign);
    }
    return (struct span){0};
}

/* Where the scope's module gives this name a value. */
static const struct places *assignments_to(const struct scope *scope, const char *name)
{
    static const struct places none;
    struct name_set *index = scope->assignments;
    const struct module *module = scope->module;
    bool is_made = index->latest != NULL;
    for (const struct token *at = module->whole.first; !is_made && at < module->whole.last; at++) {
        if (!token_is_name(at) || !token_is_assigned(at))
            continue;
        struct name_entry *entry = name_set_add(index, at->text);
        if (!entry->value)
            entry->value = NEW(struct places);
        struct places *places = entry->value;
        GROW(places->items, places->count);
        places->items[places->count++] = at;
    }
    return name_set_find(index, name) ? name_set_find(index, name)->value : &none;
}

// NOLINTBEGIN(misc-no-recursion): the depth is limited
static void follow(struct search *search, const struct scope *scope, struct span expression,
                   int bit, bool level, int depth);

/* Follows what is assigned to a name. A register of a synchroniser gets the level either from a
 * reset of its own, or from the register before it. */
static void follow_assignments(struct search *search, const struct scope *scope, const char *name,
                               int bit, bool level, int depth)
{
    const struct module *module = scope->module;
    const struct places *places = assignments_to(scope, name);
    for (int i = 0; i < places->count && i < MOST_ASSIGNMENTS; i++) {
        const struct token *at = places->items[i], *sign = at + 1;
        bool is_one_bit = token_is(sign, "[") && token_is(sign + 2, "]");
        if (is_one_bit)
            sign = token_after(sign);
        struct span process = module_process_at(module, at);
        struct choice own = process.first && edges_of(module, process).list
                                ? read_choice(module, first_statement(process))
                                : (struct choice){0};
        struct span constant = constant_for(own, name);
        if (constant.first && is_zero(constant) != level)
            follow(search, scope, own.test, WHOLE, own.level, depth);
        if (token_is_any(sign, "= <=") &&
            (!is_one_bit || process.first || bit == strtol(at[2].text, NULL, 10)))
            follow(search, scope, value_after(sign), is_one_bit ? WHOLE : bit, level, depth);
    }
}

static void follow_name(struct search *search, const struct scope *scope, const char *name, int bit,
                        bool level, int depth)
{
    if (++search->steps > MAX_STEPS ||
        !name_set_add_new(&search->seen,
                          string_format("%s %s %d %d", scope->path, name, bit, level)))
        return;
    search->is_certain |= search->steps == 1 && name_fit(name, &reset_vocabulary) &&
                          name_is_active_low(name) != level;
    const struct port *port = module_port(scope->module, name);
    if (port && port->direction == DIRECTION_IN && scope->parent) {
        follow(search, scope->parent, scope_connection(scope, name), bit, level, depth);
    } else if (port && port->direction == DIRECTION_IN) {
        struct name_entry *pin = name_set_add(
            search->pins, string_format(bit == WHOLE ? "%d %s" : "%d %s[%d]", level, name, bit));
        pin->number += search->registers;
        pin->flags |= search->is_certain ? IS_CERTAIN : 0;
    } else {
        struct wire inside = wire_in_instance((struct wire){scope, name});
        if (inside.scope)
            follow_name(search, inside.scope, inside.name, bit, level, depth + 1);
        follow_assignments(search, scope, name, bit, level, depth);
    }
}

/* Follows each signal that can give the expression this level by itself. */
static void follow(struct search *search, const struct scope *scope, struct span expression,
                   int bit, bool level, int depth)
{
    const struct token *first = expression.first, *last = expression.last;
    depth++;
    if (!first || first > last || depth > MAX_DEPTH || span_find(expression, "?"))
        return;
    const struct token *gate = span_find(expression, span_find(expression, "|") ? "|" : "&"),
                       *comparison = span_find(expression, "== != === !==");
    if (gate) {
        /* One input alone can only make an OR 1, or an AND 0. */
        if (token_is(gate, "|") != level)
            return;
        follow(search, scope, (struct span){first, gate - 1}, bit, level, depth);
        follow(search, scope, (struct span){gate + 1, last}, bit, level, depth - 1);
    } else if (comparison && comparison + 1 == last && !token_is_name(last)) {
        bool inverts = is_zero((struct span){last, last}) == (*comparison->text == '=');
        follow(search, scope, (struct span){first, comparison - 1}, bit, inverts ? !level : level,
               depth);
    } else if (token_is_any(first, "! ~")) {
        follow(search, scope, (struct span){first + 1, last}, bit, !level, depth);
    } else if (token_is(first, "(") && token_after(first) > last) {
        follow(search, scope, (struct span){first + 1, last - 1}, bit, level, depth);
    } else if (token_is(first, "{") && module_process_at(scope->module, first).first) {
        /* a shift register */
        for (const struct token *at = first + 1; at; at = token_next_item(at))
            follow(search, scope, (struct span){at, token_end_of_item(at) - 1}, WHOLE, level,
                   depth);
    } else if (token_is_name(first) && first == last) {
        follow_name(search, scope, first->text, bit, level, depth);
    } else if (token_is_name(first) && token_is(first + 1, "[") && token_after(first + 1) > last &&
               isdigit((unsigned char)*last[-1].text)) {
        bool is_range = token_is(last - 2, ":");
        if (is_range ? bit != WHOLE : last == first + 3)
            follow_name(search, scope, first->text,
                        (int)strtol(last[-1].text, NULL, 10) + (is_range ? bit : 0), level, depth);
    }
}
// NOLINTEND(misc-no-recursion)

/* Two spellings of one value may count as different. That is harmless: the register starts with
 * that value, so it needs no reset. */
static bool differ(struct span value, struct span other)
{
    return !(is_zero(value) && is_zero(other)) && strcmp(value.first->text, other.first->text) != 0;
}

/* Whether the register has a first value, and the choice gives it another. That is what a start
 * button does. */
static bool leaves_first_value(const struct scope *scope, struct choice choice, const char *name)
{
    const struct places *places = assignments_to(scope, name);
    for (int i = 0; i < places->count && i < MOST_ASSIGNMENTS; i++) {
        const struct token *at = places->items[i];
        struct span process = module_process_at(scope->module, at),
                    constant = constant_for(choice, name);
        if (token_is(at + 1, "=") && constant.first &&
            (!process.first || token_is(process.first, "initial")))
            return differ(value_after(at + 1), constant);
    }
    return false;
}

/* Whether the other branch gives the register a new value at each clock, so that it needs no reset.
 * That is how a switch blanks a colour. */
static bool is_overwritten(struct choice choice, const char *name)
{
    int open_ifs = 0;
    bool is_written = false;
    for (const struct token *at = choice.others.first; at && at <= choice.others.last; at++) {
        open_ifs += token_is_any(at, "if case casex casez") - token_is_any(at, "else default");
        if (token_is(at, name) && !token_is_assigned(at))
            return false;
        is_written |= token_is(at, name);
    }
    return is_written && open_ifs == 0;
}

/* Whether the statement is a bare `if` that gives constants to one of the choice's registers. */
static bool is_rival(const struct module *module, struct choice choice,
                     const struct token *statement)
{
    struct choice other = read_choice(module, statement);
    if (!other.constants.first || other.others.first || choice.others.first ||
        other.test.first == choice.test.first)
        return false;
    for (const struct token *at = other.constants.first; at < other.constants.last; at++)
        if (token_is_name(at) && token_is_assigned(at) && constant_for(choice, at->text).first)
            return true;
    return false;
}

/* Returns how many registers the choice resets, or -1 if none needs it. It returns 0 if the choice
 * has rivals, as in `if (a) way <= UP; else if (b) way <= DOWN;`, since it may be one button of
 * several. The statements before and after it may be such rivals too. */
static int count_registers(const struct scope *scope, struct choice choice,
                           const struct token *before, const struct token *after)
{
    struct name_set names = {0};
    int count = 0;
    bool changes_any = false;
    for (const struct token *at = choice.constants.first;
         at < choice.constants.last && count < MAX_STEPS; at++) {
        if (!token_is_name(at) || !token_is_assigned(at) || !name_set_add_new(&names, at->text))
            continue;
        bool changes = leaves_first_value(scope, choice, at->text);
        changes_any |= changes;
        if (!changes && !is_overwritten(choice, at->text))
            count++;
    }
    bool has_rivals = (choice.others.first && token_is(choice.others.first, "if") &&
                       sets_only_constants(scope->module, choice.others, "case casex casez")) ||
                      is_rival(scope->module, choice, before) ||
                      is_rival(scope->module, choice, after);
    if (count == 0 || (has_rivals && changes_any))
        return -1;
    return has_rivals ? 0 : count;
}

/* Adds the pins that reach the resets of one clocked block. */
static void follow_block(struct name_set *pins, const struct scope *scope, struct span block)
{
    struct block_edges edges = edges_of(scope->module, block);
    if (!edges.list)
        return;
    const struct token *at = first_statement(block);
    for (const struct token *before = at, *after; at < block.last; before = at, at = after) {
        after = statement_end(at) + 1;
        struct choice choice = read_choice(scope->module, at);
        if (!choice.constants.first)
            continue;
        struct search search = {
            pins,
            .registers = count_registers(scope, choice, before, after < block.last ? after : at),
            .is_certain = edges.edge_count > 1};
        if (search.registers >= 0)
            follow(&search, scope, choice.test, WHOLE, choice.level, 0);
        name_set_free(&search.seen);
    }
}

struct words reset_pins_list(const struct scopes *scopes)
{
    struct name_set pins = {0};
    for (int i = 0; i < scopes->count; i++)
        for (int j = 0; j < scopes->items[i]->module->process_count; j++)
            follow_block(&pins, scopes->items[i], scopes->items[i]->module->processes[j]);
    struct words lines = {0};
    for (const struct name_entry *pin = pins.latest; pin; pin = pin->earlier)
        words_add(&lines,
                  string_format("%lld %u %s", (long long)pin->number, pin->flags, pin->name));
    return lines;
}
