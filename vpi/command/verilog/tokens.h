/* Splits Verilog into tokens, and moves a cursor over them. The text may be preprocessed or raw. In
 * raw text, both sides of an `ifdef are read. Comments and attributes are skipped. */
#pragma once

#include "base/words.h"

/* A stretch of the text that comes from one file. */
struct origin {
    char *path;
    int source; /* the index, in the compiler's list, of the file that is or includes this one */
    /* A macro's text may take more lines than its use. If the stretch ends in such a text, this is
     * the line at which the file goes on. Otherwise it is 0. */
    int last_line;
};

enum token_kind {
    TOKEN_END,
    TOKEN_NAME,
    TOKEN_NEW_KEYWORD, /* SystemVerilog's, which older Verilog may use as a name */
    TOKEN_KEYWORD,
    TOKEN_MACRO,
    TOKEN_OTHER,
    /* Of a directive, only its argument is kept. The tokens of a macro's text follow its name. */
    TOKEN_DEFINED,
    TOKEN_TESTED,
    TOKEN_INCLUDED,
};

struct token {
    const char *text;
    const struct origin *origin;
    int line, start; /* `start` is a byte offset into the whole text */
    int to_partner;  /* how many tokens lie from a bracket to its match, or 0 */
    enum token_kind kind;
};

struct tokens {
    struct token *items, *directives; /* `items` is padded with TOKEN_END on both sides */
    int count, directive_count;
    struct origin **origins;
    int origin_count;
    char *spellings;
};

/* `sources` are the paths in the compiler's list. The text is either the first file's own, or that
 * of all the files after preprocessing. */
void tokens_read(struct tokens *tokens, const char *text, const struct words *sources);
const struct token *tokens_first(const struct tokens *tokens);
void tokens_free(struct tokens *tokens);

bool token_is(const struct token *token, const char *text);
/* Whether the token is one of the words, which are separated by spaces. */
bool token_is_any(const struct token *token, const char *words);
bool token_is_name(const struct token *token);
/* Returns whether it is a literal such as 4'b10xz that has one of these digits. */
bool token_has_digit(const struct token *token, const char *digits);
/* Whether it is $isunknown, or a === or !== beside a literal that has an X or a Z. */
bool token_tests_for_unknown(const struct token *at);
/* The byte offset just after the token. */
int token_end(const struct token *token);
/* The next token, past whole brackets. It never goes past the end. */
const struct token *token_after(const struct token *token);
/* The first of these words from here on, outside brackets; or the end of the module. */
const struct token *token_find(const struct token *token, const char *words);
/* The comma, semicolon or closing bracket that ends the item of a list which starts here. */
const struct token *token_end_of_item(const struct token *token);
/* The item after this one, or NULL. */
const struct token *token_next_item(const struct token *token);
/* Whether an assignment gives this name a value. */
bool token_is_assigned(const struct token *token);
/* Whether a module starts or ends here, or the text ends. */
bool token_is_boundary(const struct token *token);

/* If the token at the cursor is one of the words, or is a name, these return it and move the cursor
 * past it. Otherwise they return NULL. */
const struct token *token_accept(const struct token **cursor, const char *words);
const struct token *token_accept_name(const struct token **cursor);
