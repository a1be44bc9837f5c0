#include "command/engines/generated/variables.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* A type is as in "VlUnpacked<CData, 4>", with the range of a word in a comment after CData. */
static void read_type(struct variable *variable, const char *type)
{
    const char *core = type, *range = strstr(type, "/*");
    for (; string_starts_with(core, "VlUnpacked<"); core += strlen("VlUnpacked<"))
        variable->dimensions++;
    bool is_wide = string_starts_with(core, "VlWide<");
    variable->is_memory = variable->dimensions > 0;
    variable->dimensions += is_wide;
    variable->is_plain = is_wide || (strchr("CSIQ", *core) && string_starts_with(core + 1, "Data"));
    variable->length = is_wide ? strtod(core + strlen("VlWide<"), NULL) : 1;
    for (const char *at = type; (at = strstr(at, ", ")); at++)
        variable->length *= strtod(at + 1, NULL);
    variable->width = is_wide ? 32 : 1;
    if (range && !is_wide) {
        char *colon;
        long left = strtol(range + strlen("/*"), &colon, 10);
        variable->width = (int)labs(left - strtol(colon + 1, NULL, 10)) + 1;
    }
}

struct variable *variables_add(struct variables *variables, const char *name, const char *type,
                               bool is_local)
{
    struct variable *variable = NEW(struct variable);
    const char *spelling = is_local ? string_format("%s_%d", name, variables->count)
                                    : string_format("vlSelf->%s", name);
    *variable = (struct variable){name, spelling, type, variables->count, .is_local = is_local};
    read_type(variable, type);
    GROW(variables->items, variables->count);
    variables->items[variables->count++] = variable;
    return variable;
}

struct variable *variables_member(struct variables *variables, const char *name)
{
    struct name_entry *entry = name_set_add(&variables->members, name);
    const struct name_entry *declared =
        entry->value ? NULL : name_set_find(&variables->code->members, name);
    if (declared) {
        struct variable *member = variables_add(variables, name, declared->value, false);
        member->is_input = declared->flags & MEMBER_IS_INPUT;
        entry->value = member;
    }
    return entry->value;
}

struct expression *variables_mention(struct variable *variable)
{
    struct expression *name = expression_new(EXPRESSION_NAME, variable->name);
    name->variable = variable;
    return name;
}

struct statement *variables_assignment(struct variable *target, struct expression *value)
{
    struct statement *assignment = statement_new(STATEMENT_ASSIGN);
    assignment->target = variables_mention(target);
    assignment->value = value;
    return assignment;
}

struct variable *variable_under(const struct expression *expression)
{
    while (!expression->variable && expression->kind == EXPRESSION_INDEX)
        expression = expression->operands[0];
    return expression->variable;
}

void expression_visit(struct expression *expression, expression_visitor *visit, void *context)
{
    if (expression && visit(expression, context))
        for (int i = 0; i < expression->count; i++)
            expression_visit(expression->operands[i], visit, context);
}

void statement_visit(const struct statement *statement, expression_visitor *visit, void *context)
{
    expression_visit(statement->target, visit, context);
    expression_visit(statement->value, visit, context);
    block_visit(&statement->branches[0], visit, context);
    block_visit(&statement->branches[1], visit, context);
}

void block_visit(const struct block *block, expression_visitor *visit, void *context)
{
    for (int i = 0; i < block->count; i++)
        statement_visit(block->items[i], visit, context);
}

/* The locals of one function. */
struct scope {
    struct variables *variables;
    struct name_set locals;
};

static bool bind_name(struct expression *expression, void *context)
{
    struct scope *scope = context;
    const struct name_entry *local = expression->kind == EXPRESSION_NAME
                                         ? name_set_find(&scope->locals, expression->text)
                                         : NULL;
    if (local)
        expression->variable = local->value;
    else if (expression->kind == EXPRESSION_MEMBER)
        expression->variable = variables_member(scope->variables, expression->text);
    return true;
}

/* Returns the function that a statement calls, if that can take the statement's place. */
static const struct function *find_callee(const struct scope *scope,
                                          const struct statement *statement)
{
    const struct expression *call = statement->value;
    if (statement->kind != STATEMENT_EVALUATE || call->kind != EXPRESSION_CALL || !call->count ||
        !expression_is(call->operands[0], EXPRESSION_NAME, "vlSelf") ||
        (call->count > 1 && !string_starts_with(call->text, ROOT_CLASS "___eval_")))
        return NULL;
    const struct function *callee = code_function(scope->variables->code, call->text);
    return callee && !callee->is_process ? callee : NULL;
}

/* A declaration hides another of its name until its block ends. */
static void bind_block(struct block *bound, struct block block, struct scope *scope)
{
    struct variable **hidden = memory_zeroed((size_t)block.count + 1, sizeof *hidden);
    for (int i = 0; i < block.count; i++) {
        struct statement *it = block.items[i];
        const struct function *callee = find_callee(scope, it);
        if (it->kind == STATEMENT_DECLARE) {
            struct variable *local =
                variables_add(scope->variables, it->target->text, it->text, true);
            struct name_entry *entry = name_set_add(&scope->locals, local->name);
            local->is_zeroed = it->is_zeroed;
            hidden[i] = entry->value;
            entry->value = local;
        } else if (callee) {
            bind_block(bound, reader_read(callee), &(struct scope){scope->variables});
        } else if (it->kind == STATEMENT_BLOCK && !it->is_sealed) {
            bind_block(bound, it->branches[0], scope);
        } else {
            expression_visit(it->target, bind_name, scope);
            expression_visit(it->value, bind_name, scope);
            for (struct block *branch = it->branches; branch < it->branches + 2; branch++) {
                struct block as_read = *branch;
                *branch = (struct block){0};
                bind_block(branch, as_read, scope);
            }
            block_add(bound, it);
        }
    }
    for (int i = block.count - 1; i >= 0; i--)
        if (block.items[i]->kind == STATEMENT_DECLARE)
            name_set_add(&scope->locals, block.items[i]->target->text)->value = hidden[i];
}

struct block variables_read(struct variables *variables, const struct function *function)
{
    struct block block = {0};
    bind_block(&block, reader_read(function), &(struct scope){variables});
    return block;
}

/* Returns the array of which this is one word with constant indices, or NULL. */
static struct variable *array_of_fixed_word(const struct expression *expression)
{
    int indices = 0;
    for (; !expression->variable && expression->kind == EXPRESSION_INDEX; indices++) {
        if (expression->operands[1]->kind != EXPRESSION_NUMBER)
            return NULL;
        expression = expression->operands[0];
    }
    struct variable *array = expression->variable;
    return array && array->is_plain && indices && indices == array->dimensions ? array : NULL;
}

static bool note_whole_use(struct expression *expression, void *context)
{
    (void)context;
    if (expression->variable)
        expression->variable->is_used_whole = true;
    return !array_of_fixed_word(expression);
}

static const char *type_for_width(int width)
{
    if (width <= 8)
        return "CData";
    if (width <= 16)
        return "SData";
    return width <= 32 ? "IData" : "QData";
}

static bool name_word(struct expression *expression, void *context)
{
    struct variable *array = array_of_fixed_word(expression);
    if (!array || array->is_used_whole)
        return true;
    const char *indices = "";
    for (const struct expression *it = expression; !it->variable; it = it->operands[0])
        indices = string_format(array->is_local ? "_%llu%s" : "[%llu]%s",
                                (unsigned long long)it->operands[1]->number, indices);
    struct name_entry *entry = name_set_add(&array->words, indices);
    if (!entry->value) {
        struct variable *word = variables_add(context, string_format("%s%s", array->name, indices),
                                              type_for_width(array->width), array->is_local);
        entry->value = word;
        word->width = array->width;
        word->is_memory = array->is_memory;
        word->is_zeroed = array->is_zeroed;
    }
    *expression = *variables_mention(entry->value);
    return false;
}

void variables_split(struct variables *variables, const struct block *const *blocks, int count)
{
    for (int i = 0; i < count; i++)
        block_visit(blocks[i], note_whole_use, NULL);
    for (int i = 0; i < count; i++)
        block_visit(blocks[i], name_word, variables);
}
