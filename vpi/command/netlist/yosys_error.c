#include "command/netlist/yosys_error.h"

#include <stdlib.h>
#include <string.h>

#include "command/verilog/tokens.h"

static const char *start_of_line(const char *text, const char *at)
{
    while (at > text && at[-1] != '\n')
        at--;
    return at;
}

/* The first token of the line that the words name, or NULL if they name none. */
static const struct token *find_by_line(const char *words, const struct text *text,
                                        const struct tokens *tokens)
{
    const char *place = strstr(words, YOSYS_INPUT ":"), *at = text->data;
    if (!place)
        return NULL;
    for (long line = strtol(place + strlen(YOSYS_INPUT ":"), NULL, 10);
         line > 1 && strchr(at, '\n'); line--)
        at = strchr(at, '\n') + 1;
    const struct token *token = tokens_first(tokens);
    while (token[1].kind != TOKEN_END && token->start < at - text->data)
        token++;
    return token;
}

/* yosys writes a signal as \name. Returns where that first occurs, if only one file has it. */
static const struct token *find_by_name(const char *message, const struct tokens *tokens)
{
    const char *start = strchr(message, '\\');
    const char *name =
        start ? string_format("%.*s", (int)strcspn(start + 1, " :.'"), start + 1) : "";
    const struct token *first = NULL;
    for (const struct token *at = tokens_first(tokens); at->kind != TOKEN_END; at++) {
        if (!token_is(at, name))
            continue;
        if (first && strcmp(first->origin->path, at->origin->path) != 0)
            return NULL;
        if (!first)
            first = at;
    }
    return first;
}

char *yosys_error_explain(const char *log, const struct text *text)
{
    const char *error = strstr(log, "ERROR: ");
    if (!error)
        return string_format("yosys ended with no message");
    struct words paths = {0};
    struct tokens tokens;
    WORDS_ADD(&paths, YOSYS_INPUT);
    tokens_read(&tokens, text->data, &paths);

    /* An error about a register has no place of its own, and the line before it names its block. */
    const char *start = start_of_line(log, error), *end = error + strcspn(error, "\n");
    const char *before = start > log ? start_of_line(log, start - 1) : log;
    if (string_starts_with(before, "Creating register"))
        start = before;
    error += strlen("ERROR: ");
    char *message = string_format("%.*s", (int)(end - error), error);
    const struct token *at =
        find_by_line(string_format("%.*s", (int)(end - start), start), text, &tokens);
    if (!at)
        at = find_by_name(message, &tokens);
    if (string_starts_with(message, "Multiple edge sensitive"))
        message = string_format("%s The block must first test each of its resets alone", message);
    if (strstr(message, "is implicitly declared"))
        message =
            string_format("%s A name inside another module must come through a port", message);
    return at && at->origin ? string_format("%s:%d: %s", at->origin->path, at->line, message)
                            : message;
}
