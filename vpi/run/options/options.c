#include "run/options/options.h"

#include <assert.h>
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/number.h"

static const char blanks[] = " \t\r\n";

const struct option_value *option_next(const struct options *options, enum option option,
                                       const struct option_value *previous)
{
    for (int i = previous ? (int)(previous - options->values) + 1 : 0; i < options->count; i++)
        if (options->values[i].option == option)
            return &options->values[i];
    return NULL;
}

static const struct option_value *value_of(const struct options *options, enum option option)
{
    static const struct option_value none;
    const struct option_value *value = option_next(options, option, NULL);
    return value ? value : &none;
}

bool option_given(const struct options *options, enum option option)
{
    return option_next(options, option, NULL) != NULL;
}

int64_t option_number(const struct options *options, enum option option, int64_t otherwise)
{
    return option_given(options, option) ? value_of(options, option)->numbers[0] : otherwise;
}

int option_part(const struct options *options, enum option option, int part)
{
    return (int)value_of(options, option)->numbers[part];
}

const char *option_text(const struct options *options, enum option option)
{
    return value_of(options, option)->text;
}

const struct palette *option_palette(const struct options *options)
{
    return value_of(options, OPT_PALETTE)->palette;
}

bool option_is_on(const struct options *options, enum option flag)
{
    return value_of(options, flag)->numbers[0] != 0;
}

bool option_is(const struct options *options, enum option option, const char *word)
{
    int position = words_find(option_specs[option].value, "|", word, strlen(word));
    assert(position >= 0);
    return option_number(options, option, -1) == position;
}

static bool parse_numbers(const struct option_spec *spec, const char *text, int64_t *numbers)
{
    for (int i = 0; i < spec->count; i++) {
        if (i > 0) {
            /* A pair may also be written as a size, 640x480, or as a ratio, 4:3. */
            const char *separators = spec->count == 2 ? ",xX:" : ",";
            if (!*text || !strchr(separators, *text))
                return false;
            text++;
        }
        if (!number_scan(&text, &numbers[i]) || numbers[i] < spec->least || numbers[i] > spec->most)
            return false;
    }
    return *text == '\0';
}

/* If fewer choices are given than the option takes, the last one is repeated. */
static bool parse_choices(const struct option_spec *spec, const char *text, int64_t *numbers)
{
    for (int i = 0; i < spec->count; i++) {
        size_t length = strcspn(text, ",");
        numbers[i] = words_find(spec->value, "|", text, length);
        if (numbers[i] < 0 || (text[length] && i == spec->count - 1))
            return false;
        if (text[length])
            text += length + 1;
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
        text += 6;
        if (*text == ',')
            text++;
    }
    return true;
}

static bool parse_rate(struct option_value *value, const char *text)
{
    const struct option_spec *spec = &option_specs[value->option];
    const char *equals = strchr(text, '='), *start = equals ? equals + 1 : text;
    char *unit;
    double hz = strtod(start, &unit);
    if (words_include("k khz", unit))
        hz *= 1e3;
    else if (words_include("m mhz", unit))
        hz *= 1e6;
    else if (*unit && !words_include("hz", unit))
        return false;
    if (!isdigit((unsigned char)*start) || equals == text || hz < (double)spec->least ||
        hz > (double)spec->most)
        return false;
    value->numbers[0] = llround(hz);
    value->text = equals ? string_format("%.*s", (int)(equals - text), text) : NULL;
    return true;
}

static bool parse_flag(const char *text, int64_t *number)
{
    *number = !text || words_include("yes 1 on true", text);
    return *number || words_include("no 0 off false", text);
}

static bool parse_value(struct option_value *value, const char *text, struct error *error)
{
    const struct option_spec *spec = &option_specs[value->option];
    int64_t *numbers = value->numbers;
    if (spec->takes == TAKES_FLAG)
        return parse_flag(text, numbers) ||
               FAIL(error, "%s takes no value, or yes or no; not \"%.40s\"", spec->name, text);
    if (!text || !*text)
        return FAIL(error, "%s needs a value: %s=%s", spec->name, spec->name, spec->value);
    if (spec->takes == TAKES_NUMBERS ||
        (spec->takes == TAKES_NUMBER_OR_SIGNAL && !isalpha((unsigned char)*text) && *text != '_'))
        return parse_numbers(spec, text, numbers) ||
               FAIL(error, "%s=%.40s should be %s=%s, with whole numbers from %lld to %lld",
                    spec->name, text, spec->name, spec->value, (long long)spec->least,
                    (long long)spec->most);
    if (spec->takes == TAKES_RATE)
        return parse_rate(value, text) || FAIL(error,
                                               "%s=%.40s should be %s=%s, with a rate such as "
                                               "25175000 or 25.175M, from %lld to %lld",
                                               spec->name, text, spec->name, spec->value,
                                               (long long)spec->least, (long long)spec->most);
    if (spec->takes == TAKES_CHOICE)
        return parse_choices(spec, text, numbers) ||
               FAIL(error, "%s=%.40s should be %s=%s", spec->name, text, spec->name, spec->value);
    if (spec->takes == TAKES_COLORS) {
        value->palette = NEW(struct palette);
        return parse_colors(text, value->palette, error);
    }
    value->text = memory_copy_string(text);
    return true;
}

enum option option_named(const char *name, size_t length)
{
    enum option option = 0;
    while (option < OPTION_COUNT && words_find(option_specs[option].name, "", name, length) < 0)
        option++;
    return option;
}

/* A flag that is given again takes its new value. */
static struct option_value *add_value(struct options *options, enum option option,
                                      struct error *error)
{
    const struct option_spec *spec = &option_specs[option];
    int given = 0;
    for (const struct option_value *value = NULL; (value = option_next(options, option, value));
         given++)
        if (spec->takes == TAKES_FLAG)
            return (struct option_value *)value;
    if (given == (spec->repeats ? OPTIONS_MAX_REPEATS : 1)) {
        error_format(error,
                     spec->repeats ? "%s= may be given at most %d times" : "%s is given twice",
                     spec->name, OPTIONS_MAX_REPEATS);
        return NULL;
    }
    GROW(options->values, options->count);
    options->values[options->count] = (struct option_value){option};
    return &options->values[options->count++];
}

bool option_is_left_out_of_replays(const char *argument)
{
    size_t prefix = string_starts_with(argument, PLUSARG_PREFIX) ? strlen(PLUSARG_PREFIX)
                                                                 : strspn(argument, "-");
    const char *name = argument + prefix;
    size_t length = strcspn(name, "=");
    return prefix &&
           (option_set_has(OPTIONS(OPT_EXPLAIN, OPT_SKIP, OPT_COUNT, OPT_UPDATE, OPT_STOP,
                                   OPT_JUNIT, OPT_REPORT, OPT_QUIET, OPT_RECORD, OPT_AUDIO,
                                   OPT_SAVE_INPUT, OPT_SHOW, OPT_DUMP, OPT_TIME_LIMIT),
                           option_named(name, length)) ||
            words_find("engine watch", " ", name, length) >= 0);
}

bool options_compare_netlist(const struct options *plusargs)
{
    return option_is_on(plusargs, OPT_CHECK_HARDWARE) || option_given(plusargs, OPT_NETLIST);
}

bool options_compare_runs(const struct options *plusargs)
{
    return options_compare_netlist(plusargs) || option_given(plusargs, OPT_REFERENCE);
}

bool options_have_checks(const struct options *plusargs, bool has_testbench_or_check)
{
    return has_testbench_or_check || option_given(plusargs, OPT_GOLDEN) ||
           option_given(plusargs, OPT_EXPECT) || option_given(plusargs, OPT_JUNIT) ||
           option_is_on(plusargs, OPT_CHECK_TIMING) || option_is_on(plusargs, OPT_CHECK_RULES) ||
           options_compare_runs(plusargs) || option_is_on(plusargs, OPT_UPDATE);
}

static bool is_none(const struct options *options, enum option option)
{
    return option_given(options, option) && strcmp(option_text(options, option), "none") == 0;
}

bool options_agree(const struct options *it, struct error *error)
{
    long long skip = option_number(it, OPT_SKIP, 0),
              frames = option_number(it, OPT_FRAMES, INT64_MAX);
    if (skip >= frames)
        return FAIL(error,
                    "+gamevpi.skip=%lld leaves out every frame of +gamevpi.frames=%lld, which "
                    "counts the skipped ones too",
                    skip, frames);
    if (option_given(it, OPT_RGB) &&
        (option_given(it, OPT_R) || option_given(it, OPT_G) || option_given(it, OPT_B)))
        return FAIL(error, "give the colour as +gamevpi.rgb=, or as +gamevpi.r=, +gamevpi.g= and "
                           "+gamevpi.b=; not both");
    if (is_none(it, OPT_RESET) && option_given(it, OPT_RESET_ACTIVE))
        return FAIL(error,
                    "+gamevpi.reset=none leaves no reset for +gamevpi.reset_active= to describe");
    if ((option_given(it, OPT_EXCEPT) || option_given(it, OPT_POKES)) &&
        !option_is_on(it, OPT_CHECK_RULES))
        return FAIL(error, "+gamevpi.except= and +gamevpi.pokes= go with +gamevpi.check_rules");
    if (is_none(it, OPT_SPEAKER) && option_given(it, OPT_AUDIO))
        return FAIL(error, "+gamevpi.speaker=none leaves no sound for +gamevpi.audio= to record");
    return true;
}

bool options_parse_one(struct options *options, const char *word, option_set allowed,
                       struct error *error)
{
    size_t length = strcspn(word, "=");
    enum option option = option_named(word, length);
    if (!option_set_has(allowed, option)) {
        struct text names = {0};
        option_set_add_names(&names, allowed);
        error_format(error, "\"%.*s\" is not an option here; these are: %s",
                     (int)min64((int64_t)length, 60), word, names.length ? names.data : "(none)");
        text_free(&names);
        return false;
    }
    struct option_value *value = add_value(options, option, error);
    if (!value)
        return false;
    if (parse_value(value, word[length] ? word + length + 1 : NULL, error))
        return true;
    free(value->palette);
    if (value == &options->values[options->count - 1])
        options->count--;
    return false;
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

bool options_parse(struct options *options, const char *words, option_set allowed,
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
    for (int i = 0; i < options->count; i++) {
        free(options->values[i].text);
        free(options->values[i].palette);
    }
    free(options->values);
    *options = (struct options){0};
}

struct options options_choose(const struct options *options, option_set set)
{
    struct options chosen = {memory_zeroed((size_t)options->count, sizeof *chosen.values), 0};
    for (int i = 0; i < options->count; i++)
        if (option_set_has(set, options->values[i].option))
            chosen.values[chosen.count++] = options->values[i];
    return chosen;
}
