#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"

static char *extend(struct text *text, size_t count)
{
    if (text->length + count + 1 > text->capacity) {
        text->capacity = 2 * (text->length + count + 1);
        text->data = memory_resize(text->data, text->capacity, 1);
    }
    char *added = text->data + text->length;
    text->length += count;
    text->data[text->length] = '\0';
    return added;
}

void text_add_bytes(struct text *text, const void *bytes, size_t count)
{
    char *added = extend(text, count);
    if (count)
        memcpy(added, bytes, count);
}

void text_add_va(struct text *text, const char *format, va_list arguments)
{
    va_list measured;
    va_copy(measured, arguments);
    int count = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    if (count >= 0)
        vsnprintf(extend(text, (size_t)count), (size_t)count + 1, format, arguments);
}

void text_add(struct text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_add_va(text, format, arguments);
    va_end(arguments);
}

void text_add_item(struct text *text, const char *item)
{
    text_add(text, "%s%s", text->length ? ", " : "", item);
}

void text_add_shell_word(struct text *text, const char *word)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:%@";
    const char *quote = *word && !word[strspn(word, plain)] ? "" : "'";
    text_add(text, "%s", quote);
    for (; *word; word++)
        text_add(text, *word == '\'' ? "'\\'%c" : "%c", *word);
    text_add(text, "%s", quote);
}

void text_add_verilog_string(struct text *text, const char *string)
{
    text_add(text, "\"");
    for (; *string; string++)
        text_add(text, strchr("\"\\\n", *string) ? "\\%03o" : "%c", *string);
    text_add(text, "\"");
}

void text_replace(struct text *text, const char *old, const char *replacement)
{
    struct text replaced = {0};
    const char *rest = text_string(text);
    for (const char *found; (found = strstr(rest, old)); rest = found + strlen(old))
        text_add(&replaced, "%.*s%s", (int)(found - rest), rest, replacement);
    text_add(&replaced, "%s", rest);
    text_free(text);
    *text = replaced;
}

const char *text_string(const struct text *text)
{
    return text->data ? text->data : "";
}

void text_free(struct text *text)
{
    free(text->data);
    *text = (struct text){0};
}

char *string_format(const char *format, ...)
{
    struct text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_va(&text, format, arguments);
    va_end(arguments);
    return text.data;
}

char *string_lower_case(char *string)
{
    for (char *letter = string; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    return string;
}

bool string_starts_with(const char *string, const char *start)
{
    return strncmp(string, start, strlen(start)) == 0;
}

bool string_ends_with(const char *string, const char *ending)
{
    size_t length = strlen(string), ending_length = strlen(ending);
    return length >= ending_length && strcasecmp(string + length - ending_length, ending) == 0;
}

int words_find(const char *list, const char *separators, const char *word, size_t length)
{
    list += strspn(list, separators);
    for (int position = 0; *list; position++) {
        size_t listed = strcspn(list, separators);
        if (listed == length && strncasecmp(list, word, length) == 0)
            return position;
        list += listed + strspn(list + listed, separators);
    }
    return -1;
}

/* The start and the end that match are skipped, and what remains is compared. */
bool string_is_typo_of(const char *word, size_t length, const char *meant)
{
    size_t start = 0, own = strlen(meant);
    while (start < length && start < own && tolower((unsigned char)word[start]) == meant[start])
        start++;
    while (length > start && own > start &&
           tolower((unsigned char)word[length - 1]) == meant[own - 1]) {
        length--;
        own--;
    }
    bool is_one_letter = length - start <= 1 && own - start <= 1;
    bool is_swap = length - start == 2 && own - start == 2 &&
                   tolower((unsigned char)word[start]) == meant[start + 1] &&
                   tolower((unsigned char)word[start + 1]) == meant[start];
    return is_one_letter || is_swap;
}

bool words_include(const char *list, const char *word)
{
    return words_find(list, " ", word, strlen(word)) >= 0;
}

const char *plural(long long count)
{
    return count == 1 ? "" : "s";
}
