#include "command/engines/stepping/writer.h"

#include <limits.h>
#include <string.h>

#include "base/memory.h"
#include "base/number.h"

static void add_expression(struct text *text, const struct expression *expression);

/* Writes the operands from `first` on, with these texts before, between and after them. */
static void add_between(struct text *text, const char *before, const struct expression *expression,
                        int first, const char *between, const char *after)
{
    text_add(text, "%s", before);
    for (int i = first; i < expression->count; i++) {
        text_add(text, "%s", i > first ? between : "");
        add_expression(text, expression->operands[i]);
    }
    text_add(text, "%s", after);
}

static void add_expression(struct text *text, const struct expression *expression)
{
    const char *word = expression->text;
    struct expression *const *operands = expression->operands;
    switch (expression->kind) {
    case EXPRESSION_NAME:
    case EXPRESSION_MEMBER:
        if (expression->variable)
            text_add(text, "%s", expression->variable->spelling);
        else
            text_add(text, expression->kind == EXPRESSION_MEMBER ? "vlSelf->%s" : "%s", word);
        break;
    case EXPRESSION_NUMBER:
    case EXPRESSION_LITERAL:
        text_add(text, "%s", word);
        break;
    case EXPRESSION_CAST:
        text_add(text, "(%s)", word);
        add_between(text, "(", expression, 0, "", ")");
        break;
    case EXPRESSION_UNARY:
        text_add(text, "(%s", word);
        add_between(text, " ", expression, 0, "", ")");
        break;
    case EXPRESSION_BINARY:
        add_between(text, "(", expression, 0, string_format(" %s ", word), ")");
        break;
    case EXPRESSION_CHOICE:
        text_add(text, "(");
        add_expression(text, operands[0]);
        add_between(text, " ? ", expression, 1, " : ", ")");
        break;
    case EXPRESSION_INDEX:
        add_between(text, "", expression, 0, "[", "]");
        break;
    case EXPRESSION_CALL:
        text_add(text, "%s", word);
        add_between(text, "(", expression, 0, ", ", ")");
        break;
    case EXPRESSION_METHOD:
        add_expression(text, operands[0]);
        text_add(text, ".%s", word);
        add_between(text, "(", expression, 1, ", ", ")");
        break;
    case EXPRESSION_LIST:
        add_between(text, "{", expression, 0, ", ", "}");
        break;
    case EXPRESSION_UNREAD:
        add_between(text, *word ? "(" : "", expression, 0, "", *word ? ")" : "");
        break;
    case EXPRESSION_FIRED:
        text_add(text, "(%s.words[%s] & %#llxULL)", word, operands[0]->text,
                 (unsigned long long)expression->number);
        break;
    }
}

char *writer_spell(const struct expression *expression)
{
    struct text text = {0};
    add_expression(&text, expression);
    return text.data;
}

struct writer {
    struct text *text;      /* the body of the function that is being written */
    struct text *functions; /* the finished functions, which come before it */
    struct waking *waking;
    struct name_set *compared; /* `number` is 1 for those that an outer statement compares. */
};

static int64_t *compared_mark(const struct writer *writer, const struct variable *variable)
{
    return &name_set_add(writer->compared, variable->spelling)->number;
}

static void add_block(const struct writer *writer, const struct block *block, bool is_open);

static void add_branch(const struct writer *writer, const struct statement *statement, int side)
{
    const struct block *block = &statement->branches[side];
    text_add(writer->text, "{\n");
    /* Verilator uses the same labels in each function, and several may have been joined. */
    for (int i = 0; statement->is_sealed && i < block->count; i++) {
        const char *label = block->items[i]->text;
        if (statement_is_label(block->items[i]))
            text_add(writer->text, "__label__ %.*s;\n", (int)strlen(label) - 1, label);
    }
    add_block(writer, block, statement->opening != IS_CLOSED);
    text_add(writer->text, "}");
}

static const char *hint_for(const struct statement *statement)
{
    if (statement->kind != STATEMENT_IF || !statement->opening)
        return "";
    if (statement->chances[0] < RARE)
        return "VL_UNLIKELY";
    return statement->chances[1] < RARE ? "VL_LIKELY" : "";
}

static void add_condition(const struct writer *writer, const struct statement *statement)
{
    text_add(writer->text, "(%s(", hint_for(statement));
    add_expression(writer->text, statement->value);
    text_add(writer->text, ")) ");
}

/* A compiler limits how deeply braces nest, so a chain of `else if` stays flat. */
static void add_if(const struct writer *writer, const struct statement *statement)
{
    const struct block *otherwise = &statement->branches[1];
    text_add(writer->text, "if ");
    add_condition(writer, statement);
    add_branch(writer, statement, 0);
    text_add(writer->text, otherwise->count ? " else " : "");
    if (otherwise->count == 1 && otherwise->items[0]->kind == STATEMENT_IF && !statement->opening &&
        !uses_of_heading(otherwise->items[0]).is_impure)
        add_if(writer, otherwise->items[0]);
    else if (otherwise->count)
        add_branch(writer, statement, 1);
}

/* GCC may spill a narrow local as a byte and load it as a word, which stalls the processor.
 * Verilator keeps each value within its width, so a wider type changes nothing. */
static const char *type_of_local(const struct variable *local)
{
    return local->is_plain && !local->dimensions && local->width < 32 ? "IData" : local->type;
}

static void add_locals(const struct writer *writer, const struct block *block, const void *home)
{
    struct uses uses = uses_of_block(block);
    for (const struct use *it = uses.items; it < uses.items + uses.count; it++) {
        const struct audience *audience = &writer->waking->audiences[it->variable->number];
        if (it->variable->is_local && !audience->is_shared && audience->home == home)
            text_add(writer->text, "%s %s;\n", type_of_local(it->variable), it->variable->spelling);
    }
}

static void add_function(const struct writer *caller, const char *heading,
                         const struct block *block, const void *home)
{
    struct writer writer = *caller;
    writer.text = &(struct text){0};
    add_locals(&writer, block, home);
    add_block(&writer, block, true);
    text_add(writer.functions, "%s {\n" FUNCTION_START "%s}\n", heading, text_string(writer.text));
}

static bool is_guarded(const struct statement *statement)
{
    return statement->group && statement->group->flag != NO_FLAG;
}

static uint64_t bit_of(const struct group *group)
{
    return UINT64_C(1) << group->flag % WORD_BITS;
}

static void add_group(const struct writer *writer, const struct statement *statement)
{
    static int functions;
    const struct group *group = statement->group;
    if (is_guarded(statement)) {
        int word = group->flag / WORD_BITS;
        unsigned long long bit = bit_of(group);
        text_add(writer->text,
                 "if (%s(awake.words[%d] & %#llxULL)) { awake.words[%d] &= ~%#llxULL;\n",
                 group->is_slow ? "VL_UNLIKELY" : "", word, bit, word, bit);
        writer->waking->is_running[group->flag] = true;
    }
    if (group->is_apart) {
        char *name = string_format("group_%d", functions++);
        add_function(writer,
                     string_format("%s void %s(Root *__restrict vlSelf)",
                                   group->is_cold ? "SELDOM_RUN" : "SET_APART", name),
                     &statement->branches[0], group);
        text_add(writer->text, "%s(vlSelf);", name);
    } else {
        add_locals(writer, &statement->branches[0], group);
        add_block(writer, &statement->branches[0], true);
    }
    if (is_guarded(statement)) {
        text_add(writer->text, "}");
        writer->waking->is_running[group->flag] = false;
    }
}

static void add_simple(const struct writer *writer, const struct statement *statement,
                       bool is_impure)
{
    const struct expression *word = is_impure ? NULL : uses_target(statement);
    const char *wakes = word && !groups_compare_whole(variable_under(word))
                            ? waking_for_change(writer->waking, variable_under(word))
                            : NULL;
    if (wakes)
        text_add(writer->text, "{ const auto &word = %s; const auto was = word; ",
                 writer_spell(word));
    if (statement->target)
        text_add(writer->text, "%s = ", writer_spell(statement->target));
    add_expression(writer->text, statement->value);
    text_add(writer->text, ";");
    if (wakes)
        text_add(writer->text, " if (differ(was, word)) { %s } }", wakes);
}

static void add_statement(const struct writer *writer, const struct statement *statement)
{
    const struct uses heading = uses_of_heading(statement);
    const char *wakes = heading.is_impure ? waking_for_impure(writer->waking, &heading) : NULL;
    text_add(writer->text, "%s", wakes ? wakes : "");
    switch (statement->kind) {
    case STATEMENT_IF:
        add_if(writer, statement);
        break;
    case STATEMENT_WHILE:
        text_add(writer->text, "while ");
        add_condition(writer, statement);
        add_branch(writer, statement, 0);
        break;
    case STATEMENT_DO:
        text_add(writer->text, "do ");
        add_branch(writer, statement, 0);
        text_add(writer->text, " while (%s);", writer_spell(statement->value));
        break;
    case STATEMENT_BLOCK:
        add_branch(writer, statement, 0);
        break;
    case STATEMENT_JUMP:
        text_add(writer->text, "%s;", statement->text);
        break;
    case STATEMENT_GROUP:
        add_group(writer, statement);
        break;
    default:
        add_simple(writer, statement, heading.is_impure);
    }
    text_add(writer->text, "\n");
}

/* A variable's value is kept before one statement of a block, and compared after another. */
struct comparison {
    const struct variable *variable;
    const char *wakes;
    int number;
    struct comparison *next_to_start, *next_to_end;
};

/* What happens around one statement of a block. */
struct position {
    struct comparison *starting, *ending;
    int first_flag; /* the lowest flag of a guard in this statement or a later one */
};

/* The statements that one comparison of a variable is to serve. */
struct stretch {
    int first, last;
    bool has_begun;
};

static void end_stretch(const struct writer *writer, const struct block *block,
                        struct position *positions, const struct variable *variable,
                        struct stretch *stretch)
{
    static int comparisons;
    const char *wakes = waking_for_change(writer->waking, variable);
    struct position *first = &positions[stretch->first], *last = &positions[stretch->last];
    stretch->has_begun = false;
    if (!wakes || !groups_compare_whole(variable) || *compared_mark(writer, variable) ||
        (first == last && block->items[stretch->first]->opening))
        return;
    struct comparison *comparison = NEW(struct comparison);
    *comparison =
        (struct comparison){variable, wakes, comparisons++, first->starting, last->ending};
    first->starting = last->ending = comparison;
}

/* Flags are numbered in the order of the statements. Returns the one after the statement's last. */
static int flag_after(const struct statement *statement, int next)
{
    for (int side = 0; side < 2 && statement->opening == HAS_GUARDS; side++)
        for (int i = 0; i < statement->branches[side].count; i++)
            next = flag_after(statement->branches[side].items[i], next);
    return statement->group && statement->group->flag >= next ? statement->group->flag + 1 : next;
}

static int first_flag_of(const struct block *block)
{
    int first = INT_MAX;
    for (int i = 0; i < block->count && first == INT_MAX; i++) {
        const struct statement *it = block->items[i];
        if (it->opening != HAS_GUARDS)
            continue;
        first = (int)min64(first_flag_of(&it->branches[0]), first_flag_of(&it->branches[1]));
        if (is_guarded(it) && it->group->flag < first)
            first = it->group->flag;
    }
    return first;
}

/* One comparison serves all the writes of a variable, so that a default value that is overridden
 * wakes nothing. It cannot reach past a guard that must see the change. An open statement that is
 * alone in writing the variable makes its own, in the branches that write. */
static struct position *plan_comparisons(const struct writer *writer, const struct block *block)
{
    const struct uses all = uses_of_block(block);
    struct position *positions = memory_zeroed((size_t)block->count + 1, sizeof *positions);
    struct stretch *stretches = memory_zeroed((size_t)all.count + 1, sizeof *stretches);
    positions[0].first_flag = first_flag_of(block);
    for (int i = 0; i < block->count; i++) {
        const struct uses *uses = block->items[i]->uses;
        int end = flag_after(block->items[i], positions[i].first_flag);
        positions[i + 1].first_flag = end;
        for (const struct use *it = uses->items; it < uses->items + uses->count; it++) {
            struct stretch *stretch = &stretches[it->variable->slot];
            if (!it->is_written)
                continue;
            if (stretch->has_begun &&
                waking_has_listener(writer->waking, it->variable,
                                    positions[stretch->first].first_flag, end))
                end_stretch(writer, block, positions, it->variable, stretch);
            if (!waking_has_listener(writer->waking, it->variable, positions[i].first_flag, end))
                *stretch = (struct stretch){stretch->has_begun ? stretch->first : i, i, true};
        }
    }
    for (int i = 0; i < all.count; i++)
        if (stretches[i].has_begun)
            end_stretch(writer, block, positions, all.items[i].variable, &stretches[i]);
    return positions;
}

static bool is_slow_guard(const struct statement *statement)
{
    return is_guarded(statement) && statement->group->is_slow;
}

/* Slow guards that follow each other share a first test, unless a comparison starts or ends between
 * them. Returns how many do, from this one on. */
static int add_shared_test(const struct writer *writer, const struct block *block,
                           const struct position *positions, int first)
{
    if (!is_slow_guard(block->items[first]))
        return 0;
    int word = block->items[first]->group->flag / WORD_BITS, end = first + 1;
    unsigned long long bits = bit_of(block->items[first]->group);
    for (; end < block->count && !positions[end - 1].ending && !positions[end].starting; end++) {
        const struct statement *it = block->items[end];
        if (!is_slow_guard(it) || it->group->flag / WORD_BITS != word)
            break;
        bits |= bit_of(it->group);
    }
    if (end == first + 1)
        return 0;
    text_add(writer->text, "if (VL_UNLIKELY(awake.words[%d] & %#llxULL)) {\n", word, bits);
    return end - first;
}

/* In a statement that is not open, all that is written is compared further out. */
static void add_block(const struct writer *writer, const struct block *block, bool is_open)
{
    if (!is_open) {
        for (int i = 0; i < block->count; i++)
            add_statement(writer, block->items[i]);
        return;
    }
    const struct position *positions = plan_comparisons(writer, block);
    int shared_end = 0; /* the index after the last guard of the latest shared test */
    for (int i = 0; i < block->count; i++) {
        for (const struct comparison *it = positions[i].starting; it; it = it->next_to_start) {
            text_add(writer->text, "const auto was_%d = %s;\n", it->number, it->variable->spelling);
            *compared_mark(writer, it->variable) = true;
        }
        if (i >= shared_end)
            shared_end = i + add_shared_test(writer, block, positions, i);
        add_statement(writer, block->items[i]);
        if (i + 1 == shared_end)
            text_add(writer->text, "}\n");
        for (const struct comparison *it = positions[i].ending; it; it = it->next_to_end) {
            text_add(writer->text,
                     it->variable->dimensions ? "if (%s(differ(was_%d, %s))) { %s }\n"
                                              : "if (%s(was_%d != %s)) { %s }\n",
                     it->variable->changes < RARE ? "VL_UNLIKELY" : "", it->number,
                     it->variable->spelling, it->wakes);
            *compared_mark(writer, it->variable) = false;
        }
    }
}

void writer_add_block(struct text *text, struct waking *waking, const struct block *block)
{
    add_block(&(struct writer){.text = text, .waking = waking}, block, false);
}

void writer_add_statics(struct text *text, const struct waking *waking,
                        const struct variables *variables)
{
    for (struct variable **it = variables->items; it < variables->items + variables->count; it++)
        if ((*it)->is_local && waking->audiences[(*it)->number].is_shared)
            text_add(text, "%s %s;\n", type_of_local(*it), (*it)->spelling);
}

void writer_add_function(struct text *text, struct waking *waking, const char *heading,
                         const struct block *block)
{
    struct writer writer = {.functions = text, .waking = waking, .compared = &(struct name_set){0}};
    add_function(&writer, heading, block, block);
}
