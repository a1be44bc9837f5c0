#include "command/schematic/quotes.h"

#include <ctype.h>
#include <string.h>

#include "base/number.h"
#include "command/verilog/adapt.h"

enum { LONGEST_QUOTE = 100 };

static bool opens(const struct token *token)
{
    return token->to_partner > 0;
}

static bool closes(const struct token *token)
{
    return token->to_partner < 0;
}

/* The token before this one, or the opening bracket if that token closes one. */
static const struct token *step_back(const struct token *token)
{
    const struct token *before = token - 1;
    return closes(before) ? before + before->to_partner : before;
}

/* The first token of the target that ends here: a name with its selects, or a concatenation. */
static const struct token *start_of_target(const struct token *last)
{
    for (;;) {
        if (token_is(last, "]"))
            last += last->to_partner - 1;
        else if (token_is(last - 1, "."))
            last -= 2;
        else
            return last + (closes(last) ? last->to_partner : 0);
    }
}

struct span quote_assignment(const struct node *assignment)
{
    const struct token *at = assignment->at;
    /* A variable's first value has the place of that value, or of the variable. */
    const struct node *target = assignment->first->next->target;
    if (assignment->parent->kind == NODE_INITIAL && target && target->at &&
        !token_is(assignment->parent->at ? assignment->parent->at : target->at, "initial"))
        at = token_find(target->at, "= ;");
    if (!at || !token_is_any(at, "= <= += -= |= &= ^= ++ -- return"))
        return (struct span){0};
    const struct token *end = token_end_of_item(at);
    return (struct span){token_is(at, "return") ? at : start_of_target(at - 1),
                         token_is(end, ";") ? end : end - 1};
}

struct span quote_connection(const struct node *connection)
{
    const struct token *first = connection->at;
    while (first && first->kind != TOKEN_END && !opens(first - 1) && !token_is(first - 1, ","))
        first = step_back(first);
    return (struct span){first, first ? token_end_of_item(first) - 1 : NULL};
}

/* Whether every name that the node reads is in the span. */
static bool holds(struct span span, const struct node *node)
{
    FOR_EACH_NODE (it, node)
        if (it->kind == NODE_REFERENCE && (!it->at || it->at < span.first || it->at > span.last))
            return false;
    return true;
}

static bool ends_operand(const struct token *token)
{
    return token->kind == TOKEN_END || token->kind == TOKEN_KEYWORD ||
           token_is_any(token, ", ; ? : & | ^ = <= >= == != === !== return inside");
}

/* Whether it closes a bracket that follows a keyword, as in `case (1'b1)`. */
static bool ends_heading(const struct token *token)
{
    return closes(token) && token[token->to_partner - 1].kind == TOKEN_KEYWORD;
}

/* Whether the token at the comparison is its operator. Verilator may have swapped the sides, which
 * is fine. If it has inverted the comparison, the operator is of another family. */
static bool is_spelt(const struct node *comparison)
{
    static const char *const families[][2] = {{"eq", "=="},
                                              {"neq", "!="},
                                              {"eqcase", "==="},
                                              {"neqcase", "!=="},
                                              {"lt lts gt gts", "< >"},
                                              {"lte ltes gte gtes", "<= >="}};
    for (size_t i = 0; i < sizeof families / sizeof *families; i++)
        if (words_include(families[i][0], comparison->what))
            return token_is_any(comparison->at, families[i][1]);
    return false;
}

struct span quote_comparison(const struct node *comparison)
{
    struct span span = {comparison->at, comparison->at};
    if (span.first && token_is_any(span.first, "! ~") && token_is(span.first + 1, "(")) {
        span.last = token_after(span.first + 1) - 1;
    } else if (span.first && is_spelt(comparison)) {
        while (!opens(span.first - 1) && !ends_operand(span.first - 1) &&
               !ends_heading(span.first - 1))
            span.first = step_back(span.first);
        while (!closes(span.last + 1) && !ends_operand(span.last + 1))
            span.last = token_after(span.last + 1) - 1;
    }
    return span.first != span.last && holds(span, comparison) ? span : (struct span){0};
}

struct span quote_call(const struct node *call)
{
    const struct token *at = call->at;
    return (struct span){at, at && token_is(at + 1, "(") ? token_after(at + 1) - 1 : at};
}

struct span quote_member(const struct node *select)
{
    const struct token *first = select->at;
    if (!first || !token_is(first - 1, ".") || !token_is_name(first))
        return (struct span){0};
    const struct node *whole = node_selected(select);
    while (whole && first - 2 > whole->at && token_is(first - 3, "."))
        first -= 2;
    return (struct span){first - 1, select->at};
}

/* The colon of the ?: that this branch belongs to, or else what ends the whole expression. */
static const struct token *end_of_branch(const struct token *at)
{
    for (int open = 0; at->kind != TOKEN_END && !closes(at) && !token_is_any(at, ", ;");
         at = token_after(at)) {
        if (token_is(at, ":") && open == 0)
            break;
        if (token_is(at, "?"))
            open++;
        else if (token_is(at, ":"))
            open--;
    }
    return at;
}

struct span quote_branch(const struct node *branch)
{
    const struct token *mark = branch->parent->at;
    const struct token *colon = mark && token_is(mark, "?") ? end_of_branch(mark + 1) : NULL;
    if (!colon || !token_is(colon, ":") || !branch->at)
        return (struct span){0};
    struct span span = branch->at < colon ? (struct span){mark + 1, colon - 1}
                                          : (struct span){colon + 1, end_of_branch(colon + 1) - 1};
    return branch->at >= span.first && branch->at <= span.last ? span : (struct span){0};
}

char *quote_text(struct span span)
{
    struct text text = {0};
    text_add(&text, "%s", "");
    for (const struct token *at = span.first; at && at <= span.last; at++) {
        if (token_is(at, "{") && token_is(at + 1, HIDDEN_INPUTS_MARK)) {
            /* The command has added this argument, so it is skipped with its comma. */
            at = token_is(token_after(at), ",") ? token_after(at) : token_after(at) - 1;
            continue;
        }
        if (text.length > LONGEST_QUOTE)
            return string_format("%s...", text.data);
        bool has_space = at != span.last && !token_is(at, "(") && !token_is(at + 1, ";") &&
                         token_end(at) != at[1].start;
        text_add(&text, "%s%s", at->text, has_space ? " " : "");
    }
    return text.data;
}

static const struct node *find_parameter(const struct node *within, const char *name)
{
    const struct node *found = node_look_up(within, name);
    return found && found->is_constant ? found->first : NULL;
}

static char base_of_literal(const struct token *at)
{
    if (!at || !(isdigit((unsigned char)*at->text) || *at->text == '\''))
        return 0;
    const char *quote = strchr(*at[1].text == '\'' ? at[1].text : at->text, '\'');
    if (!quote)
        return 'd';
    bool is_signed = tolower((unsigned char)quote[1]) == 's';
    int letter = tolower((unsigned char)quote[is_signed ? 2 : 1]);
    return (char)(letter && strchr("bodh", letter) ? letter : 0);
}

char *quote_constants(struct span span, const struct node *within)
{
    struct text text = {0};
    struct name_set seen = {0};
    text_add(&text, "%s", "");
    for (const struct token *at = span.first; at && at <= span.last; at++) {
        const struct node *value = token_is_name(at) && !token_is_any(at - 1, ". ::")
                                       ? find_parameter(within, at->text)
                                       : NULL;
        uint64_t bits;
        if (!value || !node_read_number(value, &bits) || !name_set_add_new(&seen, at->text))
            continue;
        int width = value->type->width;
        long long number = value->type->is_signed ? bits_as_signed(bits, width) : (int64_t)bits;
        if (base_of_literal(value->at) == 'h')
            text_add_item(
                &text, string_format("%s = %d'h%llx", at->text, width, (unsigned long long)bits));
        else
            text_add_item(&text, string_format("%s = %lld", at->text, number));
    }
    return text.data;
}

/* A constant that is folded from several has the place of an operator, or of its first part. */
const char *quote_name(const struct node *constant)
{
    const struct token *at = constant->at;
    bool is_alone = at && token_is_name(at) && token_is_any(at - 1, "= <= ? : :: return") &&
                    token_is_any(at + 1, "; : )");
    return is_alone ? at->text : NULL;
}

char quote_base(const struct node *constant)
{
    const struct token *at = constant->at;
    const struct node *value = at && token_is_name(at) ? find_parameter(constant, at->text) : NULL;
    return base_of_literal(value ? value->at : at);
}
