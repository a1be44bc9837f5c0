/* Verilator makes one ?: of two branches that are bare assignments, and one concatenation of two
 * assignments to neighbouring bits. A block around the second, or a declaration before it, prevents
 * that. */
#include "command/verilog/adapt.h"
#include "watch/hierarchy.h"

/* The sign of the assignment that starts here, or NULL. */
static const struct token *sign_of(const struct token *at)
{
    if (!token_is_name(at) && !token_is(at, "{"))
        return NULL;
    do
        at = token_is(at, ".") ? at + 2 : token_after(at);
    while (token_is_any(at, "[ ."));
    return token_is_any(at, "= <= += -= |= &= ^= ++ --") ? at : NULL;
}

static bool sets_part(const struct token *at)
{
    return sign_of(at) && (sign_of(at) > at + 1);
}

static char *separator_at(const struct token *at)
{
    return string_format("; localparam " ADDED_PREFIX "apart_%d = 0;", at->start);
}

/* A list is cut up only where it is not the one statement of a generate `if` or `for`. */
static void separate_assigns(struct adaptation *adaptation, const struct token *keyword)
{
    bool may_be_cut = token_is_any(keyword - 1, "; begin end endgenerate endfunction");
    const struct token *end = token_end_of_item(keyword + 1);
    for (; token_is(end, ","); end = token_end_of_item(end + 1))
        if (may_be_cut && sets_part(keyword + 1) && sets_part(end + 1))
            adapt_replace(adaptation, (struct span){end, end},
                          string_format("%s assign ", separator_at(end)));
    if (token_is(end, ";") && token_is(end + 1, "assign") && sets_part(end + 2))
        adapt_replace(adaptation, (struct span){end, end}, separator_at(end));
}

void statements_keep_apart(struct adaptation *adaptation, const struct tokens *tokens)
{
    adapt_propose(adaptation, IF_ACCEPTED, "%s", "");
    for (const struct token *at = tokens_first(tokens); at->kind != TOKEN_END;
         at = token_after(at)) {
        if (token_is(at, "assign"))
            separate_assigns(adaptation, at);
        bool may_merge =
            token_is(at, "else") ? sign_of(at + 1) != NULL : token_is(at, ";") && sets_part(at + 1);
        const struct token *end = may_merge ? token_end_of_item(at + 1) : NULL;
        if (end && token_is(end, ";")) {
            adapt_insert_after(adaptation, at, "begin");
            adapt_replace(adaptation, (struct span){end, end}, "; end");
        }
    }
}
