/* Ties the places in Verilator's tree and warnings to the tokens of the source. */
#include "command/tree/elaborate.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "command/tree/reader.h"

/* Whether Verilator surely counts it as one column. A string may hold a tab, or UTF-8. */
static bool is_plain(char byte)
{
    return byte == '\n' || (byte >= ' ' && byte <= '~');
}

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
            plain.data[at->start + i] = (char)(is_plain(at->text[i]) ? at->text[i] : '_');
    return plain;
}

struct places {
    const struct tokens *tokens;
    int *line_starts;
    int line_count;
};

static struct places list_line_starts(const struct design_tree *tree)
{
    struct places places = {.tokens = &tree->tokens};
    for (const char *line = tree->text; line;) {
        GROW(places.line_starts, places.line_count);
        places.line_starts[places.line_count++] = (int)(line - tree->text);
        const char *end = strchr(line, '\n');
        line = end ? end + 1 : NULL;
    }
    return places;
}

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
static void read_warnings(struct design_tree *tree, const struct places *places,
                          const char *printed)
{
    static const char start[] = "%Warning-";
    for (const char *code = printed; (code = strstr(code, start));) {
        code += strlen(start);
        const char *code_end = code + strcspn(code, ":\n"), *file_end = strchr(code_end + 1, ':');
        if (*code_end != ':' || !file_end)
            continue;
        char *line_end;
        long line = strtol(file_end + 1, &line_end, 10);
        GROW(tree->warnings, tree->warning_count);
        tree->warnings[tree->warning_count++] = (struct warning){
            .code = memory_copy_start(code, (size_t)(code_end - code)),
            .at = *line_end == ':' ? token_at(places, line, strtol(line_end + 1, NULL, 10)) : NULL,
            .words = memory_copy_start(line_end, strcspn(line_end, "\n"))};
    }
}

bool elaborate_read(struct design_tree *tree, struct text *output, const char *printed,
                    struct error *error)
{
    tree->is_from_json = *text_string(output) != '<';
    struct draft *root = formats_read(output, !tree->is_from_json, error);
    if (!root)
        return false;
    struct places places = list_line_starts(tree);
    /* Verilator's own sources, such as the package std, have other letters for their files. */
    const struct draft *top = (const struct draft *)root->node.first;
    FOR_EACH_NODE (it, &root->node) {
        struct draft *draft = (struct draft *)it;
        if (top && draft->file == top->file)
            draft->node.at = token_at(&places, draft->line, draft->column);
    }
    links_make(tree, root);
    read_warnings(tree, &places, printed);
    return true;
}
