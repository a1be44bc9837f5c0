#include "command/engines/generated/uses.h"

#include <string.h>

#include "base/memory.h"

/* Verilator's arithmetic is named as in VL_SHIFTL_WWI. The letter after the second underscore is W
 * if the result is an array, and then that is the first array among the arguments. A comparison or
 * a count only reads its arrays. */
enum arithmetic { COMPUTES, COMPARES, UPDATES, IS_NOT_ARITHMETIC };

static const char *const stems[] = {
    [COMPUTES] = "ADD SUB MUL MULS DIV DIVS MODDIV MODDIVS POW POWSS NEGATE AND OR XOR NOT SHIFTL "
                 "SHIFTR SHIFTRS CONCAT EXTEND EXTENDS SEL BITSEL REPLICATE COND ASSIGN STREAML "
                 "LIKELY UNLIKELY",
    [COMPARES] = "EQ NEQ LT LTE GT GTE LTS LTES GTS GTES REDAND REDOR REDXOR COUNTONES COUNTBITS "
                 "ONEHOT ONEHOT0 CLOG2 MOSTSETBITP1 CHANGEXOR MATCHMASKED",
    [UPDATES] = "ASSIGNSEL ASSIGNBIT",
};

struct call {
    enum arithmetic arithmetic;
    bool writes_array;
};

static struct call classify(const struct expression *call)
{
    static struct word_table table = {stems, COUNT_OF(stems)};
    const char *name = call->text;
    if (words_include("met_x met_wider_x " STAY_AWAKE, name))
        return (struct call){COMPUTES};
    if (string_starts_with(name, "GUARDED_"))
        name += strlen("GUARDED_");
    if (!string_starts_with(name, "VL_"))
        return (struct call){IS_NOT_ARITHMETIC};
    const char *stem = name + strlen("VL_"), *end = stem + strcspn(stem, "_");
    enum arithmetic arithmetic =
        word_table_find(&table, memory_copy_start(stem, (size_t)(end - stem)), IS_NOT_ARITHMETIC);
    return (struct call){arithmetic, (arithmetic == COMPUTES || arithmetic == UPDATES) &&
                                         string_starts_with(end, "_W")};
}

static bool is_array(const struct expression *expression)
{
    int indices = 0;
    for (; expression->kind == EXPRESSION_INDEX; expression = expression->operands[0])
        indices++;
    return expression->variable && expression->variable->dimensions > indices;
}

struct expression *uses_target(const struct statement *statement)
{
    const struct expression *call = statement->value;
    if (statement->kind == STATEMENT_ASSIGN) {
        const struct variable *variable = variable_under(statement->target);
        return variable && variable->dimensions ? statement->target : NULL;
    }
    if (statement->kind == STATEMENT_EVALUATE && call->kind == EXPRESSION_CALL &&
        classify(call).writes_array)
        for (int i = 0; i < call->count; i++)
            if (is_array(call->operands[i]))
                return call->operands[i];
    return NULL;
}

/* A variable's `slot` is its place in just one list, so a list must be finished before the next one
 * is begun. */
static struct use *use_of(struct uses *uses, struct variable *variable)
{
    if (!uses->items || variable->slot >= uses->count ||
        uses->items[variable->slot].variable != variable) {
        GROW(uses->items, uses->count);
        variable->slot = uses->count++;
        uses->items[variable->slot] = (struct use){variable};
    }
    uses->is_impure |= !variable->is_plain;
    return &uses->items[variable->slot];
}

static void add_expression(struct uses *uses, const struct expression *expression);

static void add_target(struct uses *uses, const struct expression *target)
{
    for (; target->kind == EXPRESSION_INDEX; target = target->operands[0])
        add_expression(uses, target->operands[1]);
    if (target->variable)
        use_of(uses, target->variable)->is_written = true;
    else
        add_expression(uses, target);
    uses->is_impure |= !target->variable;
    uses->cost++;
}

static bool names_more_code(const char *name)
{
    return (string_starts_with(name, "Vtop_") && !string_starts_with(name, "Vtop__ConstPool")) ||
           string_starts_with(name, "__VnoInFunc") || strcmp(name, "VL_NEW") == 0;
}

/* An unknown function may write to each variable that it is given, unless it is one of these. */
static bool only_reads(const struct expression *call)
{
    return call->kind == EXPRESSION_CALL && (string_starts_with(call->text, "gamevpi_") ||
                                             string_starts_with(call->text, "VL_WRITEF") ||
                                             string_starts_with(call->text, "VL_FWRITEF"));
}

static bool is_opaque(const struct expression *expression)
{
    if (expression->kind == EXPRESSION_CALL) {
        struct call call = classify(expression);
        return call.arithmetic >= UPDATES || call.writes_array;
    }
    if (expression->kind == EXPRESSION_NAME || expression->kind == EXPRESSION_MEMBER)
        return !expression->variable && !string_starts_with(expression->text, "Vtop__ConstPool");
    return expression->kind == EXPRESSION_METHOD || expression->kind == EXPRESSION_UNREAD;
}

static int cost_of(const struct expression *expression)
{
    enum { COST_OF_CALL = 3 };
    if (expression->kind == EXPRESSION_CALL)
        return COST_OF_CALL;
    return expression->kind == EXPRESSION_CAST || expression->kind == EXPRESSION_NUMBER ? 0 : 1;
}

static void add_expression(struct uses *uses, const struct expression *expression)
{
    bool is_unknown = is_opaque(expression);
    if (expression->variable)
        use_of(uses, expression->variable)->is_read = true;
    uses->cost += cost_of(expression);
    uses->is_impure |= is_unknown;
    uses->is_unbounded |= is_unknown && names_more_code(expression->text);
    for (int i = 0; i < expression->count; i++) {
        struct variable *given = variable_under(expression->operands[i]);
        add_expression(uses, expression->operands[i]);
        if (given && is_unknown && !only_reads(expression))
            use_of(uses, given)->is_written = true;
    }
}

static void add_heading(struct uses *uses, const struct statement *statement)
{
    const struct expression *value = statement->value, *array = uses_target(statement);
    if (statement->kind == STATEMENT_EVALUATE && array) {
        enum { COST_OF_WIDE_CALL = 20 };
        uses->cost += COST_OF_WIDE_CALL;
        add_target(uses, array);
        for (int i = 0; i < value->count; i++)
            if (value->operands[i] != array || classify(value).arithmetic == UPDATES)
                add_expression(uses, value->operands[i]);
        return;
    }
    if (value)
        add_expression(uses, value);
    if (statement->target)
        add_target(uses, statement->target);
}

/* Lists each statement's uses first, since that cannot be done while another list is being made. */
static void prepare(const struct block *block)
{
    for (int i = 0; i < block->count; i++)
        uses_of(block->items[i]);
}

static void add_block(struct uses *uses, const struct block *block, int repeats)
{
    enum { MAX_COST = 1 << 24 };
    for (int i = 0; i < block->count; i++) {
        const struct uses *more = block->items[i]->uses;
        for (const struct use *it = more->items; it < more->items + more->count; it++) {
            struct use *use = use_of(uses, it->variable);
            use->is_read |= it->is_read;
            use->is_written |= it->is_written;
        }
        if (uses->cost < MAX_COST) /* so that nested loops cannot overflow it */
            uses->cost += more->cost < MAX_COST ? more->cost * repeats : more->cost;
        uses->is_impure |= more->is_impure;
        uses->is_unbounded |= more->is_unbounded;
    }
}

const struct uses *uses_of(struct statement *statement)
{
    enum { USUAL_REPEATS = 8 };
    if (!statement->uses) {
        prepare(&statement->branches[0]);
        prepare(&statement->branches[1]);
        statement->uses = NEW(struct uses);
        add_heading(statement->uses, statement);
        add_block(statement->uses, &statement->branches[0],
                  statement_is_loop(statement) ? USUAL_REPEATS : 1);
        add_block(statement->uses, &statement->branches[1], 1);
    }
    return statement->uses;
}

struct uses uses_of_heading(const struct statement *statement)
{
    struct uses uses = {0};
    add_heading(&uses, statement);
    return uses;
}

struct uses uses_of_block(const struct block *block)
{
    struct uses uses = {0};
    prepare(block);
    add_block(&uses, block, 1);
    return uses;
}

struct uses uses_of_expression(const struct expression *expression)
{
    struct uses uses = {0};
    add_expression(&uses, expression);
    return uses;
}

/* A read is exposed unless every path to it has written the variable. */
struct exposure {
    struct uses written;        /* what every path has written so far, in that order */
    struct name_set is_written; /* the same by spelling: `number` is 1 for those */
    struct uses reads;          /* the exposed reads, with repeats */
};

void uses_append(struct uses *uses, struct variable *variable)
{
    GROW(uses->items, uses->count);
    uses->items[uses->count++] = (struct use){variable};
}

static int64_t *written_mark(struct exposure *exposure, const struct variable *variable)
{
    return &name_set_add(&exposure->is_written, variable->spelling)->number;
}

static void note_written(struct exposure *exposure, struct variable *variable)
{
    int64_t *mark = written_mark(exposure, variable);
    if (!*mark)
        uses_append(&exposure->written, variable);
    *mark = true;
}

/* Forgets the variables that were written after the first `count`, and returns them. */
static struct uses take_back(struct exposure *exposure, int count)
{
    struct uses taken = {0};
    while (exposure->written.count > count) {
        struct variable *variable = exposure->written.items[--exposure->written.count].variable;
        *written_mark(exposure, variable) = false;
        uses_append(&taken, variable);
    }
    return taken;
}

static void expose_block(struct exposure *exposure, const struct block *block);

static void expose_statement(struct exposure *exposure, const struct statement *statement)
{
    struct uses heading = uses_of_heading(statement), in_both = {0};
    for (const struct use *it = heading.items; it < heading.items + heading.count; it++)
        if (it->is_read && !*written_mark(exposure, it->variable))
            uses_append(&exposure->reads, it->variable);
    const struct expression *target =
        statement->target ? statement->target : uses_target(statement);
    if (target && target->variable)
        note_written(exposure, target->variable);

    int before = exposure->written.count;
    expose_block(exposure, &statement->branches[0]);
    if (statement->kind == STATEMENT_GROUP)
        return;
    struct uses in_first = take_back(exposure, before);
    expose_block(exposure, &statement->branches[1]);
    for (int i = 0; i < in_first.count; i++)
        if (*written_mark(exposure, in_first.items[i].variable))
            uses_append(&in_both, in_first.items[i].variable);
    take_back(exposure, before);
    for (int i = 0; i < in_both.count; i++)
        note_written(exposure, in_both.items[i].variable);
}

static void expose_block(struct exposure *exposure, const struct block *block)
{
    for (int i = 0; i < block->count; i++)
        expose_statement(exposure, block->items[i]);
}

struct uses uses_exposed(const struct block *block)
{
    struct exposure exposure = {0};
    struct uses uses = {0};
    expose_block(&exposure, block);
    for (int i = 0; i < exposure.reads.count; i++)
        use_of(&uses, exposure.reads.items[i].variable)->is_read = true;
    return uses;
}
