#include "command/project/constraints.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"

/* Returns the index after the first occurrence of the word, or the count if there is none. */
static int after(const struct words *words, const char *word)
{
    int place = 0;
    while (place < words->count && strcasecmp(words->items[place++], word) != 0)
        continue;
    return place;
}

/* Reads a frequency or a period, and returns Hz. `usual` is the index of the default unit in the
 * list below. */
static double rate_at(const struct words *words, int place, int usual)
{
    enum { FIRST_PERIOD = 4 };
    char *unit = NULL;
    double number = place < words->count ? strtod(words->items[place], &unit) : 0;
    const char *word = unit && !*unit && place + 1 < words->count ? words->items[place + 1] : unit;
    int kind = word ? words_find("hz khz mhz ghz ms us ns ps", " ", word, strlen(word)) : -1;
    kind = kind < 0 ? usual : kind;
    return number <= 0           ? 0
           : kind < FIRST_PERIOD ? number * pow(1000, kind)
                                 : pow(1000, kind - FIRST_PERIOD + 1) / number;
}

static void add_rate(struct constraints *constraints, char *pin, double hz)
{
    if (hz >= 1 && hz < 1e12)
        name_set_add(constraints->rates, string_lower_case(pin))->number = llround(hz);
}

/* "set_property -dict {PACKAGE_PIN W7 ...} [get_ports {seg[0]}]" has been split at its brackets. */
static void read_package_pin(struct constraints *constraints, const struct words *words)
{
    int pin = after(words, "PACKAGE_PIN"), port = after(words, "get_ports");
    if (pin >= words->count || port >= words->count)
        return;
    const char *bit = words->items[port + 1];
    name_set_add(constraints->package_pins, string_lower_case(words->items[pin]))->value =
        bit && isdigit((unsigned char)*bit) ? string_format("%s[%s]", words->items[port], bit)
                                            : words->items[port];
}

void constraint_read(struct constraints *constraints, const struct words *line)
{
    enum { MEGAHERTZ = 2, NANOSECONDS = 6 };
    struct words words = {0};
    for (int i = 0; i < line->count; i++)
        words_add_split(&words, line->items[i], " \t[]{};=\"|");
    char **word = words.items;
    int last = words.count - 1, ports = after(&words, "get_ports"),
        period = after(&words, "PERIOD"), group = after(&words, "TNM_NET");
    if (words.count < 3)
        return;
    if (strcasecmp(*word, "set_property") == 0) {
        read_package_pin(constraints, &words);
    } else if (strcasecmp(*word, "create_clock") == 0) {
        add_rate(constraints, word[ports <= last ? ports : last],
                 rate_at(&words, after(&words, "-period"), NANOSECONDS));
    } else if (strcasecmp(*word, "set_frequency") == 0) {
        add_rate(constraints, word[1], rate_at(&words, 2, MEGAHERTZ));
    } else if (strcasecmp(*word, "FREQUENCY") == 0) {
        add_rate(constraints, word[2], rate_at(&words, 3, MEGAHERTZ));
    } else if (strcasecmp(*word, "NET") == 0 && group <= last) {
        WORDS_ADD(&constraints->groups, word[group]);
        WORDS_ADD(&constraints->pins, word[1]);
    } else if (strcasecmp(*word, "NET") == 0) {
        add_rate(constraints, word[1], rate_at(&words, period, NANOSECONDS));
    }
    for (int i = 0; i < constraints->groups.count && period < last; i++)
        if (strcasecmp(constraints->groups.items[i], word[period]) == 0)
            add_rate(constraints, constraints->pins.items[i],
                     rate_at(&words, period + 1, NANOSECONDS));
}
