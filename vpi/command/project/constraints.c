#include "command/project/constraints.h"

#include <ctype.h>
#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/text.h"

static const char units[] = "hz khz mhz ghz ms us ns ps";
enum { MEGAHERTZ = 2, FIRST_PERIOD = 4, NANOSECONDS = 6 };

/* Splits words further, at brackets and the like. */
static struct words parts_of(char *const *words, int count)
{
    struct words parts = {0};
    for (int i = 0; i < count; i++)
        words_add_split(&parts, words[i], " \t\v[]{}=\"|\\");
    return parts;
}

/* Returns the index after the first occurrence of the word, or the count if there is none. */
static int after(const struct words *words, const char *word)
{
    int place = 0;
    while (place < words->count && strcasecmp(words->items[place++], word) != 0)
        continue;
    return place;
}

static int unit_named(const char *word)
{
    return word ? words_find(units, " ", word, strlen(word)) : -1;
}

/* Reads a frequency or a period, and returns Hz, or 0. `usual` is the unit of a bare number. */
static double rate_at(const struct words *words, int place, int usual)
{
    if (place >= words->count)
        return 0;
    char *rest;
    double number = strtod(words->items[place], &rest);
    if (number <= 0 || (*rest && unit_named(rest) < 0))
        return 0;
    int unit = unit_named(*rest ? rest : words->items[place + 1]);
    unit = unit < 0 ? usual : unit;
    return unit < FIRST_PERIOD ? number * pow(1000, unit)
                               : pow(1000, unit - FIRST_PERIOD + 1) / number;
}

/* A name that still holds a variable could be any pin's. */
void constraints_add_rate(struct constraints *constraints, const char *pins, double hz, int line)
{
    bool is_named = !strchr(pins, '$');
    GROW(constraints->rates, constraints->rate_count);
    constraints->rates[constraints->rate_count++] =
        (struct clock_rate){string_lower_case(memory_copy_string(is_named ? pins : "*")),
                            is_named && hz >= 1 && hz < 1e12 ? hz : 0, line};
}

/* A constraint may also name the net behind a pin's buffer, to which synthesis gives one of these
 * endings. */
static bool covers(const struct clock_rate *rate, const char *pin)
{
    static const char *const endings[] = {"", "_c", "_ibuf", "_ibufg", "_bufgp"};
    int count = strpbrk(rate->pins, "*?") ? 1 : COUNT_OF(endings);
    for (int i = 0; i < count; i++)
        if (fnmatch(rate->pins, string_lower_case(string_format("%s%s", pin, endings[i])), 0) == 0)
            return true;
    return false;
}

const struct clock_rate *constraints_rate_of(const struct constraints *constraints, const char *pin)
{
    const struct clock_rate *found = NULL;
    for (int i = 0; i < constraints->rate_count; i++)
        if (covers(&constraints->rates[i], pin) &&
            (constraints->rates[i].hz || !found || !found->hz))
            found = &constraints->rates[i];
    return found;
}

/* `set_property -dict {PACKAGE_PIN W7 ...} [get_ports {seg[0]}]` and `NET "seg<0>" LOC = W7` have
 * each been split at their square brackets. */
static void read_package_pin(struct constraints *constraints, const struct words *words, int pin,
                             int port)
{
    if (pin >= words->count || port >= words->count)
        return;
    struct words name = {0};
    words_add_split(&name, words->items[port], "<>()");
    const char *bit = name.count > 1 ? name.items[1] : words->items[port + 1];
    if (name.count)
        name_set_add(&constraints->package_pins, string_lower_case(words->items[pin]))->value =
            bit && isdigit((unsigned char)*bit) ? string_format("%s[%s]", name.items[0], bit)
                                                : name.items[0];
}

/* The pins are the words that belong to no option. A clock with none is taken for the pin of its
 * name, unless that has a rate already. */
static void read_create_clock(struct constraints *constraints, const struct statement *statement,
                              int usual_unit)
{
    const struct words *words = &statement->words;
    int period = after(words, "-period"), name = after(words, "-name");
    struct words value = parts_of(words->items + period, period < words->count ? 1 : 0), pins = {0};
    double hz = statement->is_in_body ? 0 : rate_at(&value, 0, usual_unit);
    for (int i = 1; i < words->count; i++) {
        struct words parts = parts_of(words->items + i, 1);
        bool is_command = *words->items[i] == '['; /* its first part is get_ports or the like */
        for (int j = is_command ? 1 : 0; j < parts.count; j++)
            if (*parts.items[j] != '-' && !isdigit((unsigned char)*parts.items[j]) &&
                !words_include("-period -name -waveform -comment", words->items[i - 1]))
                WORDS_ADD(&pins, parts.items[j]);
    }
    const char *own_name = name < words->count ? words->items[name] : "$";
    if (!pins.count && !constraints_rate_of(constraints, own_name))
        constraints_add_rate(constraints, own_name, hz, statement->line);
    for (int i = 0; i < pins.count; i++)
        constraints_add_rate(constraints, pins.items[i], hz, statement->line);
}

/* Reads `FREQUENCY PORT clk 25 MHz`, `set_frequency clk 25`, or `FREQUENCY 25 MHz` for any pin. */
static void read_lattice_rate(struct constraints *constraints, const struct words *words,
                              int usual_unit, int line)
{
    int pin = words_include("PORT NET", words->items[1]) ? 2 : 1;
    if (isdigit((unsigned char)*words->items[1]))
        constraints_add_rate(constraints, "*", rate_at(words, 1, usual_unit), line);
    else
        constraints_add_rate(constraints, words->items[pin], rate_at(words, pin + 1, usual_unit),
                             line);
}

/* A .ucf puts a pin in a group, before or after it gives that group a period. */
static struct name_set list_groups(const struct script *script)
{
    struct name_set groups = {0};
    for (int i = 0; i < script->count; i++) {
        struct words words = parts_of(script->items[i].words.items, script->items[i].words.count);
        int group = after(&words, "TNM_NET");
        group = group < words.count ? group : after(&words, "TNM");
        if (words.count > 2 && group < words.count && strcasecmp(*words.items, "NET") == 0)
            name_set_add(&groups, string_lower_case(words.items[group]))->value = words.items[1];
    }
    return groups;
}

void constraints_read(struct constraints *constraints, const struct script *script)
{
    struct name_set groups = list_groups(script);
    int time_unit = NANOSECONDS;
    for (const struct statement *it = script->items; it < script->items + script->count; it++) {
        struct words words = parts_of(it->words.items, it->words.count);
        if (words.count < 3)
            continue;
        char **word = words.items;
        int period = after(&words, "PERIOD");
        bool is_frequency = words_include("FREQUENCY set_frequency", *word);
        if (words_include("NET", *word))
            read_package_pin(constraints, &words, after(&words, "LOC"), 1);
        if (words_include("set_property", *word) && !it->is_in_body) {
            int pin = after(&words, "PACKAGE_PIN");
            read_package_pin(constraints, &words, pin < words.count ? pin : after(&words, "LOC"),
                             after(&words, "get_ports"));
        } else if (words_include("set_time_format set_units", *word)) {
            int unit =
                unit_named(word[after(&words, words_have(&words, "-unit") ? "-unit" : "-time")]);
            if (unit >= FIRST_PERIOD)
                time_unit = unit;
        } else if (words_include("create_clock", *word)) {
            read_create_clock(constraints, it, time_unit);
        } else if (is_frequency || words_include("PERIOD", *word)) {
            read_lattice_rate(constraints, &words, is_frequency ? MEGAHERTZ : NANOSECONDS,
                              it->line);
        } else if (words_include("NET", *word) && period < words.count) {
            constraints_add_rate(constraints, word[1], rate_at(&words, period, NANOSECONDS),
                                 it->line);
        } else if (words_include("TIMESPEC", *word) && period < words.count) {
            const struct name_entry *group =
                name_set_find(&groups, string_lower_case(word[period]));
            constraints_add_rate(constraints, group ? group->value : word[period],
                                 rate_at(&words, period + 1, NANOSECONDS), it->line);
        }
    }
}
