#include "command/project/script.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/name_set.h"
#include "base/text.h"

enum { MAX_DEPTH = 16, MAX_VALUE_BYTES = 1024 };

struct reader {
    const char *at;
    bool is_tcl;
    int open_braces; /* of the bodies of `if`, `foreach` and the like */
    struct name_set variables;
};

// NOLINTBEGIN(misc-no-recursion): the depth is limited
static double read_sum(const char **at, int depth);

static double read_factor(const char **at, int depth)
{
    *at += strspn(*at, " ");
    char *end;
    double value = strtod(*at, &end);
    if (**at && strchr("({", **at) && depth < MAX_DEPTH) {
        ++*at;
        value = read_sum(at, depth + 1);
        end = (char *)(**at == ')' || **at == '}' ? *at + 1 : *at);
    }
    value = end == *at ? NAN : value;
    *at = end + strspn(end, " ");
    return value;
}

static double read_product(const char **at, int depth)
{
    double value = read_factor(at, depth);
    while (**at == '*' || **at == '/') {
        char sign = *(*at)++;
        double factor = read_factor(at, depth);
        value = sign == '*' ? value * factor : value / factor;
    }
    return value;
}

static double read_sum(const char **at, int depth)
{
    double value = read_product(at, depth);
    while (**at == '+' || **at == '-') {
        char sign = *(*at)++;
        double term = read_product(at, depth);
        value = sign == '+' ? value + term : value - term;
    }
    return value;
}
// NOLINTEND(misc-no-recursion)

/* Replaces $name and ${name}. One that has no value stays, as Vivado's $PPRDIR must. */
static char *with_variables(const struct reader *reader, const char *text)
{
    struct text whole = {0};
    for (const char *sign; (sign = strchr(text, '$'));) {
        const char *name = sign[1] == '{' ? sign + 2 : sign + 1, *end = name;
        while (isalnum((unsigned char)*end) || *end == '_')
            end++;
        const struct name_entry *variable =
            name_set_find(&reader->variables, string_format("%.*s", (int)(end - name), name));
        if (sign[1] == '{' && *end == '}')
            end++;
        text_add(&whole, "%.*s%s", (int)((variable ? sign : end) - text), text,
                 variable ? (const char *)variable->value : "");
        text = end;
    }
    text_add(&whole, "%s", text);
    return whole.data;
}

/* Replaces each [expr ...] that is plain arithmetic. */
static char *with_arithmetic(const char *text)
{
    static const char start[] = "[expr ";
    struct text whole = {0};
    for (const char *open; (open = strstr(text, start));) {
        const char *end = open + strlen(start);
        double value = read_sum(&end, 0);
        bool is_read = *end == ']' && isfinite(value);
        text_add(&whole, "%.*s", (int)((is_read ? open : end) - text), text);
        if (is_read)
            text_add(&whole, "%.12g", value);
        text = is_read ? end + 1 : end;
    }
    text_add(&whole, "%s", text);
    return whole.data;
}

/* The bracket that closes the one here. One that is left open ends with its line. */
static const char *find_closing(const char *open)
{
    char closing = *open == '{' ? '}' : ']';
    const char *at = open;
    for (int depth = 0; *at && *at != '\n'; at++) {
        if (*at == *open)
            depth++;
        else if (*at == closing)
            depth--;
        if (depth == 0)
            break;
    }
    return at;
}

/* A backslash escapes only a quote. Any other is kept, since it may be part of a Windows path. */
static const char *find_closing_quote(const char *open)
{
    const char *at = open + 1;
    while (*at && !strchr("\"\n", *at))
        at += string_starts_with(at, "\\\"") ? 2 : 1;
    return at;
}

/* The position after this character, unless the line ends here. */
static const char *next_in_line(const char *at)
{
    return *at && *at != '\n' ? at + 1 : at;
}

static char *read_word(struct reader *reader)
{
    const char *start = reader->at, *first = start, *end = start;
    if (*start == '{' || *start == '"') {
        first++;
        end = *start == '{' ? find_closing(start) : find_closing_quote(start);
        reader->at = next_in_line(end);
    } else {
        while (*end && !strchr(" \t\n;", *end))
            end = next_in_line(*end == '[' ? find_closing(end) : end);
        reader->at = end;
    }
    for (const char *at = start; at < reader->at && reader->is_tcl; at++) {
        if (*at == '{')
            reader->open_braces++;
        else if (*at == '}' && reader->open_braces > 0)
            reader->open_braces--;
    }
    struct text word = {0};
    text_add(&word, "%.*s", (int)(end - first), first);
    text_replace(&word, "\\\"", "\"");
    return reader->is_tcl && *start != '{' ? with_arithmetic(with_variables(reader, word.data))
                                           : word.data;
}

static void skip_blanks(struct reader *reader)
{
    while (*reader->at) {
        const char *at = reader->at;
        if (*at == '#' || string_starts_with(at, "//"))
            reader->at += strcspn(at, "\n");
        else if (!reader->is_tcl && string_starts_with(at, "/*"))
            reader->at = strstr(at, "*/") ? strstr(at, "*/") + 2 : at + strlen(at);
        else if (strchr(reader->is_tcl ? " \t\v" : " \t\v\n", *at))
            reader->at++;
        else
            return;
    }
}

/* A variable has no known value once it is set in a body, or changed in any other way. Returns
 * whether the statement is about a variable. */
static bool take_variable(struct reader *reader, const struct statement *statement)
{
    char *const *word = statement->words.items;
    if (statement->words.count < 2 || !words_include("set incr append lappend unset", *word))
        return false;
    bool is_known = statement->words.count == 3 && strcmp(*word, "set") == 0 &&
                    !statement->is_in_body && strlen(word[2]) < MAX_VALUE_BYTES;
    name_set_add(&reader->variables, word[1])->value =
        is_known ? word[2] : string_format("$%s", word[1]);
    return true;
}

struct script script_read(const char *text, enum dialect dialect)
{
    /* A line that ends in a backslash is joined to the next by a \v, which still counts as a line.
     */
    struct text joined = {0};
    text_add(&joined, "%s", text);
    text_replace(&joined, "\r\n", "\n");
    text_replace(&joined, "\r", "\n");
    text_replace(&joined, "\\\n", " \v");
    struct reader reader = {joined.data, dialect == DIALECT_TCL};
    struct script script = {0};
    const char *counted = reader.at;
    int line = 1;
    for (skip_blanks(&reader); *reader.at; skip_blanks(&reader)) {
        for (; counted < reader.at; counted++)
            if (*counted == '\n' || *counted == '\v')
                line++;
        struct statement statement = {.line = line, .is_in_body = reader.open_braces > 0};
        for (; *reader.at && !strchr(";\n", *reader.at); skip_blanks(&reader))
            words_add(&statement.words, read_word(&reader));
        if (statement.words.count && !take_variable(&reader, &statement)) {
            GROW(script.items, script.count);
            script.items[script.count++] = statement;
        }
        if (*reader.at)
            reader.at++;
    }
    text_free(&joined);
    return script;
}
