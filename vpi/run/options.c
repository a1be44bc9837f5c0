#include "run/options.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/number.h"

static const char blanks[] = " \t\r\n";

bool option_is(const struct options *options, enum option option, const char *word)
{
    return option_number(options, option, -1) ==
           words_find(option_specs[option].value, "|", word, strlen(word));
}

static bool parse_numbers(const struct option_spec *spec, const char *text, int64_t *numbers)
{
    for (int i = 0; i < spec->count; i++) {
        bool is_separated =
            *text == ',' || (spec->count == 2 && tolower((unsigned char)*text) == 'x');
        if (i > 0 && !is_separated)
            return false;
        text += i > 0;
        if (!number_scan(&text, &numbers[i]) || numbers[i] < spec->least || numbers[i] > spec->most)
            return false;
    }
    return *text == '\0';
}

/* Fewer choices than there is room for repeat the last. */
static bool parse_choices(const struct option_spec *spec, const char *text, int64_t *numbers)
{
    for (int i = 0; i < spec->count; i++) {
        size_t length = strcspn(text, ",");
        numbers[i] = words_find(spec->value, "|", text, length);
        if (numbers[i] < 0 || (text[length] && i == spec->count - 1))
            return false;
        text += text[length] ? length + 1 : 0;
    }
    return true;
}

static bool parse_colors(const char *text, struct palette *palette, struct error *error)
{
    static const char *const prefixes[] = {"#", "0x", "24'h", "'h"};
    for (palette->count = 0; *text;) {
        const char *color = text;
        for (int i = 0; i < COUNT_OF(prefixes); i++)
            if (strncasecmp(color, prefixes[i], strlen(prefixes[i])) == 0)
                text = color + strlen(prefixes[i]);
        if (strcspn(text, ",") != 6 || strspn(text, "0123456789abcdefABCDEF") != 6)
            return FAIL(error,
                        "palette= takes colours of six hex digits, as in ff8000, not \"%.*s\"",
                        (int)min64((int64_t)strcspn(color, ","), 40), color);
        if (palette->count == PALETTE_MAX)
            return FAIL(error, "palette= takes at most %d colours", PALETTE_MAX);
        palette->colors[palette->count++] = (pixel_t)strtoul(text, NULL, 16);
        text += 6 + (text[6] == ',');
    }
    return true;
}

static bool parse_flag(const char *text, int64_t *number)
{
    int position = text ? words_find("no yes 0 1 off on false true", " ", text, strlen(text)) : 1;
    *number = position % 2;
    return position >= 0;
}

static bool parse_value(struct options *options, enum option option, const char *text,
                        struct error *error)
{
    const struct option_spec *spec = &option_specs[option];
    int64_t *numbers = options->values[option].numbers;
    if (spec->takes == TAKES_FLAG)
        return parse_flag(text, numbers) ||
               FAIL(error, "%s takes no value, or yes or no; not \"%.40s\"", spec->name, text);
    if (!text || !*text)
        return FAIL(error, "%s needs a value: %s=%s", spec->name, spec->name, spec->value);
    if (spec->takes == TAKES_NUMBERS)
        return parse_numbers(spec, text, numbers) ||
               FAIL(error, "%s=%.40s should be %s=%s, with whole numbers from %lld to %lld",
                    spec->name, text, spec->name, spec->value, (long long)spec->least,
                    (long long)spec->most);
    if (spec->takes == TAKES_CHOICE)
        return parse_choices(spec, text, numbers) ||
               FAIL(error, "%s=%.40s should be %s=%s", spec->name, text, spec->name, spec->value);
    if (spec->takes == TAKES_COLORS)
        return parse_colors(text, &options->palette, error);
    char *earlier = options->values[option].text; /* only `set` can have any */
    options->values[option].text =
        earlier ? string_format("%s,%s", earlier, text) : memory_copy_string(text);
    free(earlier);
    return true;
}

static bool add_ignored(struct options *options, struct error *error)
{
    if (options->ignored_count == OPTIONS_MAX_IGNORED)
        return FAIL(error, "ignore= may be given at most %d times", OPTIONS_MAX_IGNORED);
    options->ignored[options->ignored_count++] =
        (struct box){option_part(options, OPT_IGNORE, 0), option_part(options, OPT_IGNORE, 1),
                     option_part(options, OPT_IGNORE, 2), option_part(options, OPT_IGNORE, 3)};
    return true;
}

bool options_parse_one(struct options *options, const char *word, const char *allowed,
                       struct error *error)
{
    size_t length = strcspn(word, "=");
    enum option option = 0;
    while (option < OPTION_COUNT && words_find(option_specs[option].name, "", word, length) < 0)
        option++;
    if (option == OPTION_COUNT || !words_include(allowed, option_specs[option].name))
        return FAIL(error, "\"%.*s\" is not an option here; these are: %s",
                    (int)min64((int64_t)length, 60), word, *allowed ? allowed : "(none)");
    if (option_given(options, option) && option != OPT_IGNORE && option != OPT_SET &&
        option_specs[option].takes != TAKES_FLAG)
        return FAIL(error, "%s is given twice", option_specs[option].name);
    if (!parse_value(options, option, word[length] ? word + length + 1 : NULL, error))
        return false;
    options->values[option].given = true;
    return option != OPT_IGNORE || add_ignored(options, error);
}

/* People write "size = 4x4" and "origin=1, 2". */
static char *without_inner_blanks(const char *words)
{
    char *tidy = memory_copy_string(words), *end = tidy;
    while (*words) {
        size_t run = strspn(words, blanks);
        const char *next = words + run;
        bool starts_option = strcspn(next, "=") < strcspn(next, blanks);
        bool is_inner = (*next && strchr("=,", *next)) ||
                        (end > tidy && strchr("=,", end[-1]) && !starts_option);
        if (run == 0)
            *end++ = *words++;
        else if (!is_inner && end > tidy && end[-1] == ',') /* "a=1, b=2" */
            end[-1] = ' ';
        else if (!is_inner)
            *end++ = ' ';
        words += run;
    }
    *end = '\0';
    return tidy;
}

bool options_parse(struct options *options, const char *words, const char *allowed,
                   struct error *error)
{
    enum { MAX_LENGTH = 8192 };
    if (strlen(words) > MAX_LENGTH)
        return FAIL(error, "the options are past the limit of %d characters", MAX_LENGTH);
    char *tidy = without_inner_blanks(words), *rest;
    bool parsed = true;
    for (char *word = strtok_r(tidy, " ", &rest); parsed && word; word = strtok_r(NULL, " ", &rest))
        parsed = options_parse_one(options, word, allowed, error);
    free(tidy);
    return parsed;
}

void options_free(struct options *options)
{
    for (int i = 0; i < OPTION_COUNT; i++)
        free(options->values[i].text);
    *options = (struct options){0};
}
