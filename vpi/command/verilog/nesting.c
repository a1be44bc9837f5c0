#include "command/verilog/nesting.h"

#include <string.h>

static bool declares(const struct module *module, const char *name)
{
    for (int i = 0; i < module->function_count; i++)
        if (token_is(function_name(module->functions[i]), name))
            return true;
    return module_declaration(module, name) || name_set_find(&module->constants, name);
}

/* A nested module with no ports stays, since it is instantiated just by being declared there. */
static bool can_move(const struct module *inner, const struct outline *outline)
{
    for (int i = 0; i < outline->module_count; i++)
        if (outline->modules[i] != inner && strcmp(outline->modules[i]->name, inner->name) == 0)
            return false;
    for (const struct token *at = inner->whole.first; at < inner->whole.last; at++)
        if (token_is_name(at) && !token_is(at - 1, ".") && !declares(inner, at->text) &&
            declares(inner->outer, at->text))
            return false;
    return inner->port_count > 0;
}

/* Adds a `line mark, so that the text which follows counts as being on the token's line. */
static void add_mark(struct text *text, const struct token *token)
{
    text_add(text, "\n`line %d \"%s\" 1\n", token->line, token->origin->path);
}

bool nesting_move_out(struct text *text, const struct outline *outline)
{
    for (int i = 0; i < outline->module_count; i++) {
        const struct module *inner = outline->modules[i];
        if (!inner->outer || !can_move(inner, outline))
            continue;
        int start = inner->whole.first->start, end = token_end(inner->whole.last),
            outer_end = token_end(inner->outer->whole.last);
        struct text moved = {0};
        text_add_bytes(&moved, text->data, (size_t)start);
        add_mark(&moved, inner->whole.last);
        text_add_bytes(&moved, text->data + end, (size_t)(outer_end - end));
        add_mark(&moved, inner->whole.first);
        text_add_bytes(&moved, text->data + start, (size_t)(end - start));
        add_mark(&moved, inner->outer->whole.last);
        text_add_bytes(&moved, text->data + outer_end, text->length - (size_t)outer_end);
        text_free(text);
        *text = moved;
        return true;
    }
    return false;
}
