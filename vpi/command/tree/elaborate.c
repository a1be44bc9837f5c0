/* Ties the places in Verilator's tree and warnings to the tokens of the source. */
#include "command/tree/elaborate.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "command/tree/reader.h"

/* In a string, a tab or a byte beyond ASCII need not count as one column. */
struct text elaborate_prepare(struct design_tree *tree, const char *text, const struct words *paths)
{
    struct text plain = {0};
    *tree = (struct design_tree){text};
    tokens_read(&tree->tokens, text, paths);
    text_add(&plain, "%s", text);
    for (size_t i = 0; i < plain.length; i++)
        plain.data[i] = text[i] == '\n' ? '\n' : ' ';
    for (const struct token *at = tokens_first(&tree->tokens); at->kind != TOKEN_END; at++)
        for (int i = 0; at->text[i]; i++)
            plain.data[at->start + i] =
                (char)(at->text[i] > '~' || (at->text[i] < ' ' && at->text[i] != '\n')
                           ? '_'
                           : at->text[i]);
    return plain;
}

struct places {
    const struct tokens *tokens;
    int *line_starts;
    int line_count;
};

static int by_start(const void *start, const void *token)
{
    const struct token *it = token;
    return it->kind == TOKEN_END ? -1 : *(const int *)start - it->start;
}

static const struct token *token_at(const struct places *places, long line, long column)
{
    if (line < 1 || line > places->line_count || column < 1)
        return NULL;
    const struct token *first = tokens_first(places->tokens),
                       *end = places->tokens->items + places->tokens->count;
    int start = places->line_starts[line - 1] + (int)column - 1;
    return bsearch(&start, first, (size_t)(end - first), sizeof *first, by_start);
}

/* A warning starts as "%Warning-SELRANGE: design.v:20:46:". */
static void read_warnings(struct design_tree *tree, const struct places *places, const char *said)
{
    static const char start[] = "%Warning-";
    for (const char *code = said; (code = strstr(code, start));) {
        code += strlen(start);
        const char *code_end = code + strcspn(code, ":\n"), *file_end = strchr(code_end + 1, ':');
        if (*code_end != ':' || !file_end)
            continue;
        char *line_end;
        long line = strtol(file_end + 1, &line_end, 10);
        GROW(tree->warnings, tree->warning_count);
        tree->warnings[tree->warning_count++] = (struct warning){
            string_format("%.*s", (int)(code_end - code), code),
            *line_end == ':' ? token_at(places, line, strtol(line_end + 1, NULL, 10)) : NULL,
            string_format("%.*s", (int)strcspn(line_end, "\n"), line_end)};
    }
}

bool elaborate_read(struct design_tree *tree, struct text *output, const char *said,
                    struct error *error)
{
    tree->is_from_json = *text_string(output) != '<';
    struct draft *root = formats_read(output, !tree->is_from_json, error);
    if (!root)
        return false;
    struct places places = {&tree->tokens};
    for (const char *at = tree->text; at; at = strchr(at, '\n') ? strchr(at, '\n') + 1 : NULL) {
        GROW(places.line_starts, places.line_count);
        places.line_starts[places.line_count++] = (int)(at - tree->text);
    }
    /* Verilator's own sources, such as the package std, have other letters for their files. */
    const struct draft *top = (const struct draft *)root->node.first;
    FOR_EACH_NODE (it, &root->node) {
        struct draft *draft = (struct draft *)it;
        if (top && draft->file == top->file)
            draft->node.at = token_at(&places, draft->line, draft->column);
    }
    links_make(tree, root);
    read_warnings(tree, &places, said);
    return true;
}
