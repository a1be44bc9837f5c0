/* Verilator drops the upper bits of an index. These edits test it first:
 *
 *     y = m[i];      y = (OUTSIDE(m, i) ? 'x : m[i]);
 *     m[i] <= d;     if (OUTSIDE(m, i)) begin end else m[i] <= d;
 *
 * An index that has an effect, as in m[$fgetc(f)], is evaluated by the test alone, and kept. */
#include "base/memory.h"
#include "command/guards/guards.h"
#include "command/guards/selects.h"
#include "watch/hierarchy.h"

/* Where an index that has an effect is kept: see verilator/unknowns.hpp. */
static char *kept_value(const struct index *index)
{
    return string_format("$signed($c64(\"gamevpi_kept<%d>\"))", index->open->start);
}

static bool is_kept(const struct index *index)
{
    return index->needs_guard && index->has_effect;
}

/* The index's `a`, as 64 signed bits. If that has an effect, only its first use evaluates it. */
static char *value_of(const struct index *index, bool is_first_use)
{
    char *value = string_format("`GAMEVPI_INDEX(%s)", span_text(index->a));
    if (!is_kept(index))
        return value;
    return is_first_use ? string_format("$signed($c64(\"(gamevpi_kept<%d> = \", %s, \")\"))",
                                        index->open->start, value)
                        : kept_value(index);
}

static char *count_of(const struct index *index)
{
    char *a = span_text(index->a), *b = span_text(index->b);
    if (index->form == BETWEEN)
        return string_format("(int'(%s) + int'(%s) + 1 - 2 * `GAMEVPI_MIN(%s, %s))", a, b, a, b);
    return index->form == ONE_INDEX ? "1" : string_format("(%s)", b);
}

/* The lowest index that is selected. */
static char *first_of(const struct index *index, bool is_first_use)
{
    if (index->form == BETWEEN)
        return string_format("64'(`GAMEVPI_MIN(%s, %s))", span_text(index->a), span_text(index->b));
    if (index->form == DOWN_FROM)
        return string_format("%s + (1 - int'%s)", value_of(index, is_first_use), count_of(index));
    return value_of(index, is_first_use);
}

enum purpose_of_copy { FOR_VALUE, FOR_SHAPE };

/* The select's text up to a token. A copy for its shape has 0 for each index, to be constant. */
static char *copy_until(const struct select *select, const struct token *end,
                        enum purpose_of_copy purpose)
{
    struct text text = {0};
    const struct token *from = select->whole.first;
    for (const struct index *it = select->indices;
         it < select->indices + select->index_count && it->open < end; it++) {
        bool is_replaced = purpose == FOR_SHAPE ? it->is_of_fixed_size : it->needs_guard;
        if (is_replaced && it->form != BETWEEN) {
            text_add(&text, "%s%s", span_text((struct span){from, it->open}),
                     purpose == FOR_SHAPE ? "0" : value_of(it, false));
            from = it->a.last + 1;
        }
    }
    text_add(&text, "%s", span_text((struct span){from, end - 1}));
    return text.data;
}

static char *width_of(const struct select *select)
{
    return string_format("$bits(%s)", copy_until(select, select->whole.last + 1, FOR_SHAPE));
}

/* The arguments that most macros start with. */
static char *range_of(const struct select *select, const struct index *index, bool is_first_use)
{
    return string_format("%s, %s, %s", copy_until(select, index->open, FOR_SHAPE),
                         first_of(index, is_first_use), count_of(index));
}

/* A test that nothing which is selected exists. `|` evaluates every index, as `||` would not. */
static char *outside_test(const struct select *select, bool is_first_use)
{
    struct text text = {0};
    for (const struct index *it = select->indices; it < select->indices + select->index_count; it++)
        if (it->needs_guard)
            text_add(&text, "%s`GAMEVPI_OUTSIDE(%s)", text.length ? " | " : "",
                     range_of(select, it, is_first_use));
    return text.data;
}

/* The last index if it takes several elements, of which only some may exist; or NULL. */
static const struct index *part_of(const struct select *select)
{
    const struct index *last = &select->indices[select->index_count - 1];
    return last->needs_guard && last->form != ONE_INDEX ? last : NULL;
}

/* Verilator may work out an index in more bits than it has, so the select is given the value that
 * was tested. */
static void use_tested_values(struct adaptation *adaptation, const struct select *select)
{
    for (const struct index *it = select->indices; it < select->indices + select->index_count;
         it++) {
        if (is_kept(it)) {
            adapt_replace(adaptation, it->a, kept_value(it));
        } else if (it->needs_guard && it->form != BETWEEN && it->a.first != it->a.last) {
            adapt_insert_after(adaptation, it->open,
                               string_format("int'(($bits(%s))'(", span_text(it->a)));
            /* This must come after what a select inside inserts at the same place. */
            const struct token *end = it->form == ONE_INDEX ? it->a.last + 1 : it->a.last + 2;
            adapt_replace(adaptation, (struct span){it->a.last + 1, end},
                          string_format("))%s", span_text((struct span){it->a.last + 1, end})));
        }
    }
}

/* The X is signed, so that the sign of the whole is that of the select. */
static void guard_read(struct adaptation *adaptation, const struct select *select)
{
    const struct index *part = part_of(select);
    char *fill = string_format("{%s{1'b%c}}", width_of(select), select->is_two_state ? '0' : 'x');
    struct text test = {0};
    text_add(&test, "(%s ? $signed(%s) :", outside_test(select, true), fill);
    if (part)
        text_add(&test, " `GAMEVPI_OVERHANGS(%s) ? `GAMEVPI_OVERHANGING(%s, %s, %s) :",
                 range_of(select, part, false), copy_until(select, part->open, FOR_VALUE),
                 range_of(select, part, false), fill);
    adapt_insert_after(adaptation, select->whole.first - 1, test.data);
    use_tested_values(adaptation, select);
    adapt_insert_after(adaptation, select->whole.last, ")");
}

/* Verilator takes no ++ inside `?:`, and would count one inside $bits. */
static bool has_increment(const struct select *select)
{
    for (const struct token *at = select->whole.first; at < select->whole.last; at++)
        if (token_is_any(at, "++ --"))
            return true;
    return false;
}

/* Where neither an X nor a skipped write can be arranged, the fault ends the run with its line. The
 * test is in Verilog where it can be, so that a constant function may have it. */
static void guard_by_refusing(struct adaptation *adaptation, const struct select *select)
{
    for (const struct index *it = select->indices; it < select->indices + select->index_count;
         it++) {
        if (!it->needs_guard || it->form == BETWEEN)
            continue;
        struct text place = {0};
        text_add(&place, "string'(");
        text_add_verilog_string(&place, it->open->origin->path);
        text_add(&place, "), \", %d)\"", it->open->line);
        const char *shape = copy_until(select, it->open, FOR_SHAPE);
        char *checked;
        if (has_increment(select))
            checked =
                string_format("$c32(\"gamevpi_check_index(\", int'(%s), \",\", $low(%s), \",\", "
                              "$high(%s), \",\", %s)",
                              span_text(it->a), shape, shape, place.data);
        else
            checked = string_format(
                "`GAMEVPI_OUTSIDE(%s) ? $signed($c64(\"gamevpi_refuse_index(\", %s)) : %s",
                range_of(select, it, true), place.data, value_of(it, false));
        adapt_replace(adaptation, it->a, checked);
    }
}

/* The bracket that opens around a token, within its statement; or NULL. */
static const struct token *opener_of(const struct token *at)
{
    for (at--; at->kind != TOKEN_END && !token_is(at, ";"); at += at->to_partner - 1)
        if (at->to_partner > 0)
            return at;
    return NULL;
}

/* A statement that writes: `targets = value;`, or a call, as in `n = $fscanf(f, "%h", m[i]);`. */
struct statement {
    struct span whole;
    const struct token *sign; /* the = or <= after its targets; NULL if the select is an argument */
};

/* The statement that writes the select. Its `whole.first` is NULL if the select is in no statement
 * of its own, as in the condition of an `if`. */
static struct statement statement_of(const struct select *select)
{
    struct span targets = select->whole;
    const struct token *opener = opener_of(targets.first);
    while (opener && token_is(opener, "{")) {
        targets = (struct span){opener, opener + opener->to_partner};
        opener = opener_of(opener);
    }
    struct statement it = {.whole = {targets.first, token_end_of_item(targets.last + 1)},
                           .sign = targets.last + 1};
    bool is_argument = opener && (token_is_name(opener - 1) || *opener[-1].text == '$') &&
                       !token_is_any(opener - 1, "while repeat wait assert");
    if (is_argument) {
        it = (struct statement){{path_start(opener - 1), token_after(opener)}};
        if (token_is(it.whole.first - 1, "="))
            it.whole.first = path_start(it.whole.first - 2);
        opener = opener_of(it.whole.first);
    }
    if (token_is_any(it.whole.first - 1, "assign force"))
        it.whole.first--;
    bool stands_alone =
        !opener && token_is(it.whole.last, ";") &&
        (token_is_any(it.whole.first - 1, "; : )") || it.whole.first[-1].kind != TOKEN_OTHER ||
         token_is(it.whole.first - 2, "#"));
    return stands_alone ? it : (struct statement){0};
}

/* Whether the select is the only target, and skipping the statement skips nothing else. */
static bool may_be_skipped(const struct select *select, struct statement statement)
{
    const struct node *assignment = select->name;
    while (assignment && !node_is_assignment(assignment))
        assignment = assignment->parent;
    if (statement.sign != select->whole.last + 1 || !assignment)
        return false;
    if (assignment->kind == NODE_ASSIGN_WIRE || !token_is_any(statement.sign, "= <="))
        return true;
    const struct node *value = assignment->first, *delay = value->next->next;
    return !part_of(select) && !node_has_effect(value) && !delay;
}

/* Writes a value to those elements of the select that exist. */
static char *careful_write(const struct select *select, const char *sign, const char *value)
{
    const struct index *part = part_of(select);
    char *write;
    if (part) {
        const char *k = ADDED_PREFIX "k", *count = count_of(part);
        char *shape = copy_until(select, part->open, FOR_SHAPE),
             *index = string_format("%s + %s", first_of(part, false), k);
        write =
            string_format("for (int %s = 0; %s < %s; %s++) if (!`GAMEVPI_OUTSIDE(%s, %s, 1)) "
                          "%s[%s] %s `GAMEVPI_ELEMENT(%s, %s, %s, %s);",
                          k, k, count, k, shape, index, copy_until(select, part->open, FOR_VALUE),
                          index, sign, value, shape, k, count);
    } else {
        write = string_format("%s %s %s;", copy_until(select, select->whole.last + 1, FOR_VALUE),
                              sign, value);
    }
    return string_format("if (!(%s)) %s", outside_test(select, false), write);
}

/* The statement with a variable in place of each target, which is then copied to what exists of
 * that target. `selects` are the guarded ones among the targets. */
static char *careful_statement(struct statement statement, const struct select **selects, int count)
{
    struct text variables = {0}, changed = {0}, copies = {0};
    bool is_later = statement.sign && token_is(statement.sign, "<=");
    const struct token *from = statement.whole.first, *value = is_later ? statement.sign + 1 : NULL;
    if (is_later && token_is(value, "#"))
        value = delay_end(value) + 1;
    char *sign = is_later ? span_text((struct span){statement.sign, value - 1}) : "=";
    const struct token *end = statement.sign ? statement.sign : statement.whole.last;
    int next = 0;
    for (const struct token *at = from; at < end; at++) {
        const struct select *select = NULL;
        if (next < count && at == selects[next]->whole.first)
            select = selects[next++];
        if (!select && !(is_later && token_is_name(at)))
            continue;
        struct span target = select ? select->whole : (struct span){at, token_find(at, ", }") - 1};
        char *variable = string_format(ADDED_PREFIX "value%d", at->start);
        text_add(&variables, "bit [%s - 1:0] %s; ",
                 select ? width_of(select) : string_format("$bits(%s)", span_text(target)),
                 variable);
        text_add(&changed, "%s %s ", span_text((struct span){from, at - 1}), variable);
        text_add(&copies, "%s ",
                 select ? careful_write(select, sign, variable)
                        : string_format("%s %s %s;", span_text(target), sign, variable));
        at = target.last;
        from = at + 1;
    }
    if (is_later)
        text_add(&changed, "%s = ", span_text((struct span){from, statement.sign - 1}));
    return string_format("%s%s%s %s", variables.data, changed.data,
                         span_text((struct span){is_later ? value : from, statement.whole.last}),
                         copies.data);
}

/* Guards the statement of the first select, for all that it writes. */
static void guard_writes(struct adaptation *adaptation, const struct select *first,
                         const struct select *end, struct statement statement)
{
    const struct select **targets = NULL;
    int count = 0;
    struct text test = {0};
    for (const struct select *it = first; it < end && it->whole.first < statement.whole.last;
         it++) {
        if (it->access == ACCESS_READ || has_increment(it) ||
            statement_of(it).whole.first != statement.whole.first)
            continue;
        GROW(targets, count);
        targets[count++] = it;
        text_add(&test, "%s(%s)", test.length ? " | " : "", outside_test(it, true));
        if (part_of(it) && !may_be_skipped(it, statement))
            text_add(&test, " | `GAMEVPI_OVERHANGS(%s)", range_of(it, part_of(it), false));
        use_tested_values(adaptation, it);
    }
    adapt_insert_after(adaptation, statement.whole.first - 1,
                       string_format("if (%s) begin %s end else", test.data,
                                     may_be_skipped(first, statement)
                                         ? ""
                                         : careful_statement(statement, targets, count)));
}

/* The last token of the indices that a guard replaces, or NULL. A select inside those gets no guard
 * of its own, since they are copied as they were written. */
static const struct token *end_of_replaced(const struct select *select, bool replaces_all)
{
    const struct token *end = NULL;
    for (const struct index *it = select->indices; it < select->indices + select->index_count; it++)
        if (replaces_all ? it->needs_guard : is_kept(it))
            end = it->a.last;
    return end;
}

void guard_indices(struct adaptation *adaptation, const struct design_tree *tree)
{
    struct selects selects = selects_list(tree);
    const struct select *end = selects.items + selects.count;
    const struct token *guarded_statement = NULL, *replaced_until = tree->tokens.items;
    adapt_propose(adaptation, ALWAYS, "%s", "");
    for (const struct select *it = selects.items; it < end; it++) {
        if (it->whole.first <= replaced_until)
            continue;
        struct statement statement = {0};
        if (it->access == ACCESS_WRITE && !has_increment(it))
            statement = statement_of(it);
        bool is_read = it->access == ACCESS_READ && it->is_bits && !has_increment(it);
        bool is_written = statement.whole.first && (it->is_bits || may_be_skipped(it, statement));
        bool is_refused = !is_read && !is_written;
        if (is_read)
            guard_read(adaptation, it);
        else if (is_refused)
            guard_by_refusing(adaptation, it);
        else if (statement.whole.first != guarded_statement)
            guard_writes(adaptation, it, end, statement);
        if (is_written)
            guarded_statement = statement.whole.first;
        const struct token *replaced = end_of_replaced(it, is_refused);
        if (replaced)
            replaced_until = replaced;
    }
}
