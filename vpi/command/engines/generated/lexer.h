/* Splits generated C++ into tokens. Comments, and lines that are only for debugging, give none. */
#pragma once

#include <stdbool.h>

enum lexeme_kind { LEXEME_NAME, LEXEME_MEMBER, LEXEME_NUMBER, LEXEME_LITERAL, LEXEME_SIGN };

struct lexeme {
    enum lexeme_kind kind;
    const char *text;  /* A member's text leaves out the `vlSelf->` before it. */
    const char *start; /* its place in the source */
    bool follows_space;
    int span; /* from an opening bracket to the one that closes it; otherwise 0 */
};

struct lexemes {
    struct lexeme *items; /* followed by one with no text */
    int count;
};

struct lexemes lexer_split(const char *start, const char *end);
