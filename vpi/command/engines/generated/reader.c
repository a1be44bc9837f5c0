#include "command/engines/generated/reader.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "command/engines/generated/lexer.h"

/* What nests more deeply is left unread, so that no pass runs out of stack. */
enum { MAX_DEPTH = 2000 };

/* The tokens from `at` up to `end` are still to be read. */
struct reader {
    const struct lexeme *at, *end;
    int depth;
    struct block *before; /* receives the statements inside an expression, unless it is NULL */
    struct block *scope;  /* receives the declarations of the locals that those need */
};

static bool is_at(const struct reader *reader, const char *text)
{
    return reader->at < reader->end && reader->at->kind != LEXEME_MEMBER &&
           strcmp(reader->at->text, text) == 0;
}

static bool take(struct reader *reader, const char *text)
{
    if (!is_at(reader, text))
        return false;
    reader->at++;
    return true;
}

/* Moves past a pair of brackets, and returns a reader of what is between them. */
static struct reader take_brackets(struct reader *reader)
{
    const struct lexeme *open = reader->at;
    reader->at += open->span + 1;
    return (struct reader){.at = open + 1,
                           .end = open + open->span,
                           .depth = reader->depth + 1,
                           .before = reader->before,
                           .scope = reader->scope};
}

/* Moves past the next such sign that is in no brackets, and returns a reader of what was before
 * it. Without one, that is all the rest. */
static struct reader take_until(struct reader *reader, const char *sign)
{
    struct reader part = *reader;
    while (reader->at < reader->end && !is_at(reader, sign))
        reader->at += reader->at->span + 1;
    part.end = reader->at;
    take(reader, sign);
    return part;
}

static struct expression *leave_unread(struct reader reader)
{
    struct expression *unread = expression_new(EXPRESSION_UNREAD, "");
    for (const struct lexeme *it = reader.at; it < reader.end; it++) {
        if (it->follows_space)
            expression_add(unread, expression_new(EXPRESSION_LITERAL, " "));
        enum expression_kind kind = EXPRESSION_LITERAL;
        if (it->kind == LEXEME_NAME)
            kind = EXPRESSION_NAME;
        else if (it->kind == LEXEME_MEMBER)
            kind = EXPRESSION_MEMBER;
        expression_add(unread, expression_new(kind, it->text));
    }
    return unread;
}

static struct expression *read_whole(struct reader reader);
static struct block read_block(struct reader reader);

static struct expression *with_arguments(struct expression *expression, struct reader list)
{
    while (list.at < list.end)
        expression_add(expression, read_whole(take_until(&list, ",")));
    return expression;
}

/* These return NULL at a shape that they do not know. */

static struct expression *read_primary(struct reader *reader)
{
    if (is_at(reader, "(")) {
        struct expression *inside = read_whole(take_brackets(reader));
        if (inside->kind == EXPRESSION_UNREAD)
            inside->text = "()";
        return inside;
    }
    if (is_at(reader, "{"))
        return with_arguments(expression_new(EXPRESSION_LIST, ""), take_brackets(reader));
    if (reader->at == reader->end || reader->at->kind == LEXEME_SIGN)
        return NULL;
    const struct lexeme *first = reader->at++;
    if (first->kind == LEXEME_NAME && is_at(reader, "("))
        return with_arguments(expression_new(EXPRESSION_CALL, first->text), take_brackets(reader));
    static const enum expression_kind kinds[] = {
        [LEXEME_NAME] = EXPRESSION_NAME,
        [LEXEME_MEMBER] = EXPRESSION_MEMBER,
        [LEXEME_NUMBER] = EXPRESSION_NUMBER,
        [LEXEME_LITERAL] = EXPRESSION_LITERAL,
    };
    struct expression *expression = expression_new(kinds[first->kind], first->text);
    expression->number = first->kind == LEXEME_NUMBER ? strtoull(first->text, NULL, 0) : 0;
    return expression;
}

static bool is_at_cast(const struct reader *reader)
{
    return is_at(reader, "(") && reader->at->span == 2 && reader->at[1].kind == LEXEME_NAME &&
           words_include("CData SData IData QData EData", reader->at[1].text);
}

static struct expression *read_operand(struct reader *reader)
{
    bool is_cast = is_at_cast(reader);
    if (is_cast || is_at(reader, "~") || is_at(reader, "!") || is_at(reader, "-")) {
        const char *text = is_cast ? take_brackets(reader).at->text : reader->at++->text;
        struct expression *operand = read_operand(reader);
        if (!operand)
            return NULL;
        return expression_wrap(is_cast ? EXPRESSION_CAST : EXPRESSION_UNARY, text, operand);
    }
    struct expression *expression = read_primary(reader);
    while (expression) {
        if (is_at(reader, "[")) {
            expression = expression_wrap(EXPRESSION_INDEX, "", expression);
            expression_add(expression, read_whole(take_brackets(reader)));
        } else if (is_at(reader, ".") && reader->end - reader->at > 2 &&
                   *reader->at[2].text == '(') {
            expression = expression_wrap(EXPRESSION_METHOD, reader->at[1].text, expression);
            reader->at += 2;
            with_arguments(expression, take_brackets(reader));
        } else {
            break;
        }
    }
    return expression;
}

/* Verilator may write the call of a function as `([&]() { statements }(), result)`. The statements
 * move out of the expression, so that the later passes see what they do. */
static void move_call_out(struct reader *reader)
{
    struct reader rest = *reader;
    if (!reader->before || !is_at(reader, "[") || !string_starts_with(reader->at->start, "[&]() {"))
        return;
    take_brackets(&rest);
    take_brackets(&rest);
    struct reader body = take_brackets(&rest);
    if (!string_starts_with(rest.at->start, "(),"))
        return;
    struct statement *call = statement_new(STATEMENT_BLOCK);
    call->branches[0] = read_block(body);
    block_add(reader->before, call);
    take_until(&rest, ",");
    *reader = rest;
}

/* Reads an operand that is not always evaluated. What moves out of it goes into `branch`. */
static struct expression *read_lazy_operand(struct reader *reader, struct block *branch)
{
    struct block *before = reader->before;
    reader->before = before ? branch : NULL;
    struct expression *operand = read_operand(reader);
    reader->before = before;
    return operand;
}

/* Adds `taken = !!condition; if (taken) ...` with these branches, and returns `taken`. */
static struct expression *decide_first(const struct reader *reader, struct expression *condition,
                                       const struct block branches[2])
{
    static int count;
    const char *name = string_format("taken_%d", count++);
    struct statement *declaration = statement_new(STATEMENT_DECLARE),
                     *assignment = statement_new(STATEMENT_ASSIGN),
                     *choice = statement_new(STATEMENT_IF);
    declaration->text = "CData";
    declaration->target = expression_new(EXPRESSION_NAME, name);
    assignment->target = expression_new(EXPRESSION_NAME, name);
    assignment->value =
        expression_wrap(EXPRESSION_UNARY, "!", expression_wrap(EXPRESSION_UNARY, "!", condition));
    choice->value = expression_new(EXPRESSION_NAME, name);
    memcpy(choice->branches, branches, sizeof choice->branches);
    block_add(reader->scope, declaration);
    block_add(reader->before, assignment);
    block_add(reader->before, choice);
    return expression_new(EXPRESSION_NAME, name);
}

static struct expression *read_operation(struct reader *reader)
{
    move_call_out(reader);
    struct expression *first = read_operand(reader), *second, *third = NULL;
    if (!first || reader->at == reader->end)
        return first;
    const char *sign = reader->at++->text;
    bool is_choice = *sign == '?';
    struct block branches[2] = {{0}};
    if (words_include("? && ||", sign)) /* The right side of || runs only if the left is false. */
        second = read_lazy_operand(reader, &branches[*sign == '|' ? 1 : 0]);
    else if (words_include("+ - * / % & | ^ << >> < <= > >= == !=", sign))
        second = read_operand(reader);
    else
        return NULL;
    if (is_choice && second && take(reader, ":"))
        third = read_lazy_operand(reader, &branches[1]);
    if (!second || (is_choice && !third))
        return NULL;
    if (branches[0].count || branches[1].count)
        first = decide_first(reader, first, branches);
    struct expression *expression =
        expression_wrap(is_choice ? EXPRESSION_CHOICE : EXPRESSION_BINARY, sign, first);
    expression_add(expression, second);
    if (is_choice)
        expression_add(expression, third);
    return expression;
}

/* Reads all the tokens as one expression, or else leaves them all unread. */
static struct expression *read_whole(struct reader reader)
{
    struct block moved = {0};
    struct reader trial = reader;
    trial.before = reader.before ? &moved : NULL;
    struct expression *expression = reader.depth < MAX_DEPTH ? read_operation(&trial) : NULL;
    if (!expression || trial.at != trial.end)
        return leave_unread(reader);
    block_add_all(reader.before, &moved);
    return expression;
}

/* Reads the value of an assignment or the condition of an `if`, which is evaluated once. */
static struct expression *read_value(struct reader reader, struct block *before)
{
    reader.before = reader.scope = before;
    return read_whole(reader);
}

static struct statement *evaluation_of(struct expression *value)
{
    struct statement *statement = statement_new(STATEMENT_EVALUATE);
    statement->value = value;
    return statement;
}

/* A declaration starts with a name, followed by another name or by the rest of a type. */
static bool starts_with_type(const struct reader *reader)
{
    const struct lexeme *first = reader->at;
    return reader->end - first > 1 && first->kind == LEXEME_NAME &&
           !words_include("return co_await co_return delete", first->text) &&
           (first[1].kind == LEXEME_NAME || words_include("< :: & *", first[1].text));
}

static bool has_bracket_or_value(struct reader reader)
{
    for (; reader.at < reader.end; reader.at++)
        if (reader.at->span || is_at(&reader, "="))
            return true;
    return false;
}

/* Reads what is before a semicolon. */
static struct statement *read_simple(struct reader reader, struct block *before)
{
    const struct lexeme *first = reader.at, *last = reader.end - 1;
    if (is_at(&reader, "goto") || is_at(&reader, "break") || is_at(&reader, "continue")) {
        struct statement *jump = statement_new(STATEMENT_JUMP);
        jump->text = memory_copy_start(first->start, (size_t)(reader.end->start - first->start));
        return jump;
    }
    if (starts_with_type(&reader) && last->kind == LEXEME_NAME && !has_bracket_or_value(reader)) {
        struct statement *declaration = statement_new(STATEMENT_DECLARE);
        declaration->text = memory_copy_start(first->start, (size_t)(last->start - first->start));
        declaration->target = expression_new(EXPRESSION_NAME, last->text);
        return declaration;
    }
    struct reader rest = reader, left = take_until(&rest, "=");
    if (left.end == reader.end)
        return evaluation_of(read_whole(reader));
    struct statement *assignment = statement_new(STATEMENT_ASSIGN);
    assignment->target = read_whole(left);
    if (assignment->target->kind == EXPRESSION_UNREAD)
        return evaluation_of(leave_unread(reader));
    assignment->value = read_value(rest, before);
    return assignment;
}

static struct statement *read_statement(struct reader *reader, struct block *before);

/* Whether the next tokens are this word, a condition and a block. */
static bool is_at_heading(const struct reader *reader, const char *word)
{
    return is_at(reader, word) && *reader->at[1].text == '(' &&
           *reader->at[reader->at[1].span + 2].text == '{';
}

/* Leaves unread a statement that ends in a block, with each `else` that follows. */
static struct statement *skip_compound(struct reader *reader)
{
    struct reader whole = *reader;
    do {
        while (reader->at < reader->end && !is_at(reader, "{"))
            reader->at += reader->at->span + 1;
        if (reader->at < reader->end)
            take_brackets(reader);
    } while (is_at(reader, "else"));
    whole.end = reader->at;
    return evaluation_of(leave_unread(whole));
}

static struct statement *read_conditional(struct reader *reader, enum statement_kind kind,
                                          struct block *before)
{
    struct statement *statement = statement_new(kind);
    reader->at++;
    statement->value = read_value(take_brackets(reader), kind == STATEMENT_IF ? before : NULL);
    statement->branches[0] = read_block(take_brackets(reader));
    if (!take(reader, "else"))
        return statement;
    if (is_at(reader, "{")) {
        statement->branches[1] = read_block(take_brackets(reader));
    } else {
        reader->depth++;
        block_add(&statement->branches[1], read_statement(reader, &statement->branches[1]));
        reader->depth--;
    }
    return statement;
}

static struct statement *read_statement(struct reader *reader, struct block *before)
{
    if (is_at(reader, "for") || (is_at(reader, "if") && reader->depth >= MAX_DEPTH))
        return skip_compound(reader);
    if (is_at_heading(reader, "if") || is_at_heading(reader, "while"))
        return read_conditional(reader, is_at(reader, "if") ? STATEMENT_IF : STATEMENT_WHILE,
                                before);
    if (is_at(reader, "{") || take(reader, "do")) {
        bool is_loop = strcmp(reader->at[-1].text, "do") == 0;
        struct statement *statement = statement_new(is_loop ? STATEMENT_DO : STATEMENT_BLOCK);
        statement->branches[0] = read_block(take_brackets(reader));
        if (is_loop && take(reader, "while"))
            statement->value = read_whole(take_brackets(reader));
        return statement;
    }
    if (reader->at->kind == LEXEME_NAME && strcmp(reader->at[1].text, ":") == 0) {
        struct statement *label = statement_new(STATEMENT_JUMP);
        label->text = string_format("%s:", reader->at->text);
        reader->at += 2;
        return label;
    }
    return read_simple(take_until(reader, ";"), before);
}

/* These open every function, and do nothing. */
static bool is_at_preamble(const struct reader *reader)
{
    static const char *const starts[] = {"VL_DEBUG_IF(", "Vtop__Syms* const", "auto& vlSelfRef",
                                         "auto &vlSelfRef", "(void)vlSelf"};
    for (int i = 0; i < COUNT_OF(starts); i++)
        if (string_starts_with(reader->at->start, starts[i]))
            return true;
    return false;
}

/* Returns whether the next statement zeroes the local that has just been declared. An array is
 * zeroed by a loop for each dimension. */
static bool is_at_zeroing(struct reader reader, const struct block *so_far)
{
    const struct statement *last = so_far->count ? so_far->items[so_far->count - 1] : NULL;
    if (!last || last->kind != STATEMENT_DECLARE)
        return false;
    const char *word = last->target->text;
    for (int i = 0; is_at_heading(&reader, "for"); i++) {
        reader.at++;
        take_brackets(&reader);
        reader = take_brackets(&reader);
        word = string_format("%s[__Vi%d]", word, i);
    }
    if (take(&reader, "VL_ZERO_W"))
        return string_starts_with(reader.at[2].start, string_format(", %s);", word));
    return string_starts_with(reader.at->start, string_format("%s = 0;", word));
}

static struct block read_block(struct reader reader)
{
    struct statement *whole = statement_new(STATEMENT_BLOCK);
    struct block *block = &whole->branches[0];
    reader.before = NULL;
    while (reader.at < reader.end) {
        if (is_at(&reader, ";") || is_at_preamble(&reader)) {
            take_until(&reader, ";");
        } else if (string_starts_with(reader.at->start, "if (false && vlSelf)")) {
            skip_compound(&reader);
        } else {
            bool declares = starts_with_type(&reader) && !words_include("goto do", reader.at->text);
            bool zeroes = is_at_zeroing(reader, block);
            struct statement *statement = read_statement(&reader, block);
            if (statement->kind == STATEMENT_JUMP)
                whole->is_sealed |= statement_is_label(statement);
            else if (declares && statement->kind != STATEMENT_DECLARE)
                whole->is_sealed = true;
            if (zeroes)
                block->items[block->count - 1]->is_zeroed = true;
            else
                block_add(block, statement);
        }
    }
    if (!whole->is_sealed)
        return *block;
    struct block sealed = {0};
    block_add(&sealed, whole);
    return sealed;
}

struct block reader_read(const struct function *function)
{
    const struct lexeme *open = lexer_split(function->start, function->end).items;
    return read_block((struct reader){open + 1, open + open->span});
}
