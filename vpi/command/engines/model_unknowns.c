/* Two things in generated code stand for an X:
 *
 *     VL_DIV_III(8, a, b)                 becomes  GUARDED_VL_DIV_III(8, a, b)
 *     vlSelf->top__DOT____Vxrand_h8d__0   becomes  met_x(vlSelf->top__DOT____Vxrand_h8d__0)
 */
#include "command/engines/model_unknowns.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "base/name_set.h"

/* Returns the length of the string literal, or of the name with its members, that starts here.
 * Anything else has the length 1. */
static size_t word_length(const char *at)
{
    size_t length = 0;
    if (*at == '"') {
        for (length = 1; at[length] && !strchr("\"\n", at[length]); length++)
            if (at[length] == '\\' && at[length + 1])
                length++;
        return at[length] == '"' ? length + 1 : length;
    }
    while (isalnum((unsigned char)at[length]) || at[length] == '_' || at[length] == '.' ||
           string_starts_with(at + length, "->"))
        length += at[length] == '-' ? 2 : 1;
    return length ? length : 1;
}

/* Returns whether the statement reads a __Vxrand variable. A statement that declares one or gives
 * it its value starts with its type, with its name, or with a function that picks its bits. */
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

/* Lists the variables that stand for a constant such as 4'b1xx1, whose known ones are ORed in. */
static struct name_set list_partly_known(const char *code)
{
    struct name_set names = {0};
    for (const char *at = code; (at = strstr(at, "__Vxrand")); at++) {
        const char *end = at + word_length(at), *sign = end + strspn(end, " \n");
        if (*sign == '=' && sign[strcspn(sign, "|;")] == '|')
            name_set_add(&names, memory_copy_start(at, (size_t)(end - at)));
    }
    return names;
}

/* A member's declaration has its range in a comment before its name. One of over 64 bits is an
 * array, whose type ends in an angle bracket. */
static bool has_several_bits(const char *name, const char *end, const char *headers)
{
    for (const char *at = name; at < end; at++)
        if (strchr(">.", *at))
            name = at + 1;
    const char *declared = strstr(headers, string_format(":0*/ %.*s;", (int)(end - name), name));
    if (!declared)
        return false;
    const char *range = declared;
    while (isdigit((unsigned char)range[-1]))
        range--;
    return *range != '0' && range[-(int)strlen(">/*")] != '>';
}

struct text model_guard_unknowns(const char *code, const char *headers)
{
    static const char divisions[] =
        "VL_DIV_III VL_DIV_QQQ VL_DIV_WWW VL_DIVS_III VL_DIVS_QQQ VL_DIVS_WWW VL_MODDIV_III "
        "VL_MODDIV_QQQ VL_MODDIV_WWW VL_MODDIVS_III VL_MODDIVS_QQQ VL_MODDIVS_WWW";
    struct name_set partly_known = list_partly_known(code);
    struct text text = {0};
    const char *statement = code, *copied = code;
    for (const char *at = code, *next_x = strstr(code, "__Vxrand"), *end; *at; at = end) {
        end = at + word_length(at);
        bool is_x = next_x && next_x < end && *at != '"' && is_use(statement);
        bool is_division =
            *at == 'V' && *end == '(' && words_find(divisions, " ", at, (size_t)(end - at)) >= 0;
        if (is_x || is_division) {
            text_add_bytes(&text, copied, (size_t)(at - copied));
            copied = end;
        }
        if (is_division)
            text_add(&text, "GUARDED_%.*s", (int)(end - at), at);
        if (is_x) {
            bool may_vary =
                has_several_bits(at, end, headers) &&
                !name_set_find(&partly_known, memory_copy_start(next_x, (size_t)(end - next_x)));
            text_add(&text, "%s(%.*s)", may_vary ? "met_wider_x" : "met_x", (int)(end - at), at);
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
