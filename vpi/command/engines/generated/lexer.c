#include "command/engines/generated/lexer.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

static const char *after(const char *at, const char *ending)
{
    const char *found = strstr(at, ending);
    return found ? found + strlen(ending) : at + strlen(at);
}

static const char *skip_space(const char *at)
{
    for (;;) {
        if (isspace((unsigned char)*at))
            at++;
        else if (*at == '/' && at[1] == '/')
            at = after(at, "\n");
        else if (*at == '/' && at[1] == '*')
            at = after(at, "*/");
        else if (*at == '#' && string_starts_with(at, "#ifdef VL_DEBUG"))
            at = after(at, "#endif");
        else
            return at;
    }
}

static size_t length_of_root_prefix(const char *at)
{
    static const char *const prefixes[] = {"vlSelf->", "vlSelfRef.", "vlSymsp->TOP."};
    for (int i = 0; *at == 'v' && i < COUNT_OF(prefixes); i++)
        if (string_starts_with(at, prefixes[i]))
            return strlen(prefixes[i]);
    return 0;
}

static size_t length_of_quoted(const char *at)
{
    size_t length = 1;
    while (at[length] && at[length] != *at)
        length += at[length] == '\\' && at[length + 1] ? 2 : 1;
    return at[length] ? length + 1 : length;
}

static size_t length_of_sign(const char *at)
{
    static const char *const pairs[] = {"==", "!=", "<=", ">=", "<<", ">>", "&&", "||", "->",
                                        "::", "++", "--", "+=", "-=", "|=", "&=", "^=", "*="};
    for (int i = 0; i < COUNT_OF(pairs); i++)
        if (at[0] == pairs[i][0] && at[1] == pairs[i][1])
            return 2;
    return 1;
}

/* Returns the end of the token. */
static const char *read_lexeme(struct lexeme *lexeme, const char *at)
{
    size_t prefix = length_of_root_prefix(at);
    at += prefix;
    size_t length = strspn(at, NAME_LETTERS);
    if (isdigit((unsigned char)*at) && at[length] == '.') {
        lexeme->kind = LEXEME_LITERAL;
        length = strspn(at, "0123456789.e+-");
    } else if (isdigit((unsigned char)*at)) {
        lexeme->kind = LEXEME_NUMBER;
    } else if (length) {
        lexeme->kind = prefix ? LEXEME_MEMBER : LEXEME_NAME;
    } else if (*at == '"' || *at == '\'') {
        lexeme->kind = LEXEME_LITERAL;
        length = length_of_quoted(at);
    } else {
        lexeme->kind = LEXEME_SIGN;
        length = length_of_sign(at);
    }
    lexeme->text = memory_copy_start(at, length);
    return at + length;
}

static void pair_brackets(struct lexemes *lexemes)
{
    int *open = memory_zeroed((size_t)lexemes->count + 1, sizeof *open), depth = 0;
    for (int i = 0; i < lexemes->count; i++) {
        const struct lexeme *it = &lexemes->items[i];
        if (it->kind == LEXEME_SIGN && strchr("([{", *it->text)) {
            open[depth++] = i;
        } else if (it->kind == LEXEME_SIGN && strchr(")]}", *it->text) && depth) {
            depth--;
            lexemes->items[open[depth]].span = i - open[depth];
        }
    }
}

struct lexemes lexer_split(const char *start, const char *end)
{
    struct lexemes lexemes = {0};
    for (const char *at = start, *next; (next = skip_space(at)) < end;) {
        struct lexeme lexeme = {.start = next, .follows_space = next != at};
        at = read_lexeme(&lexeme, next);
        GROW(lexemes.items, lexemes.count);
        lexemes.items[lexemes.count++] = lexeme;
    }
    GROW(lexemes.items, lexemes.count);
    lexemes.items[lexemes.count] = (struct lexeme){LEXEME_SIGN, "", end};
    pair_brackets(&lexemes);
    return lexemes;
}
