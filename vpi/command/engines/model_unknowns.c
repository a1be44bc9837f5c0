/* Two things in generated code stand for an X:
 *
 *     VL_DIV_III(8, a, b)                 becomes  GUARDED_VL_DIV_III(8, a, b)
 *     vlSelf->top__DOT____Vxrand_h8d__0   becomes  met_x(vlSelf->top__DOT____Vxrand_h8d__0)
 */
#include "command/engines/model_unknowns.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* The length of the string, or of the name with its members, that starts here; or 1. */
static size_t word_length(const char *at)
{
    size_t length = 0;
    if (*at == '"') {
        for (length = 1; at[length] && !strchr("\"\n", at[length]); length++)
            length += at[length] == '\\' && at[length + 1];
        return length + (at[length] == '"');
    }
    while (isalnum((unsigned char)at[length]) || at[length] == '_' || at[length] == '.' ||
           string_starts_with(at + length, "->"))
        length += at[length] == '-' ? 2 : 1;
    return length ? length : 1;
}

/* Such a variable is also declared, and given its value, by a statement that starts with it or with
 * a function that picks random bits. */
static bool is_use(const char *statement)
{
    statement += strspn(statement, " \n");
    const char *after_word = statement + word_length(statement);
    bool is_declared = *after_word == '/' || *after_word == '<';
    return strstr(statement, "__Vxrand") >= after_word && !is_declared &&
           !string_starts_with(statement, "VL_RAND_RESET") &&
           !string_starts_with(statement, "VL_SCOPED_RAND_RESET") &&
           !string_starts_with(statement, "VL_ZERO_");
}

/* A member's declaration has its range in a comment before its name, unless it has over 64 bits. */
static const char *wrapper_for(const char *name, const char *end, const char *headers)
{
    for (const char *at = name; at < end; at++)
        name = strchr(">.", *at) ? at + 1 : name;
    const char *declared = strstr(headers, string_format(":0*/ %.*s;", (int)(end - name), name));
    return declared && !string_starts_with(declared - 2, "*0") ? "met_wider_x" : "met_x";
}

struct text model_guard_unknowns(const char *code, const char *headers)
{
    static const char divisions[] =
        "VL_DIV_III VL_DIV_QQQ VL_DIV_WWW VL_DIVS_III VL_DIVS_QQQ VL_DIVS_WWW VL_MODDIV_III "
        "VL_MODDIV_QQQ VL_MODDIV_WWW VL_MODDIVS_III VL_MODDIVS_QQQ VL_MODDIVS_WWW";
    struct text text = {0};
    const char *statement = code, *copied = code;
    for (const char *at = code, *next_x = strstr(code, "__Vxrand"), *end; *at; at = end) {
        end = at + word_length(at);
        bool is_x = next_x && next_x < end && *at != '"' && is_use(statement);
        bool is_division =
            *at == 'V' && *end == '(' && words_find(divisions, " ", at, (size_t)(end - at)) >= 0;
        if (is_x || is_division) {
            text_add_bytes(&text, copied, (size_t)(at - copied));
            text_add(&text, is_x ? "%s(%.*s)" : "%s%.*s",
                     is_x ? wrapper_for(at, end, headers) : "GUARDED_", (int)(end - at), at);
            copied = end;
        }
        if (next_x && next_x < end)
            next_x = strstr(end, "__Vxrand");
        if (string_starts_with(at, "//"))
            statement = end = at + strcspn(at, "\n");
        else if (strchr(";{}", *at))
            statement = end;
    }
    text_add_bytes(&text, copied, strlen(copied));
    return text;
}
