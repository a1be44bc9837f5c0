#include "base/names.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

/* Words that say nothing of what a signal is for. */
static const char decoration[] =
    "i o in out io n ni no p w reg pin pad vga video vid lcd tft dvi hdmi sdl sim sys disp pix "
    "pixel px mhz m async data sig signal wire port";

const struct vocabulary clock_vocabulary = {
    .words =
        "clk clock xtal osc pclk dclk clkin mclk sysclk vgaclk pixclk pixelclk iclk inclk refclk "
        "gclk aclk fpgaclk boardclk",
    .whole_names = "ck c",
    .vetoes = "key k en enable ce lock locked rst reset sel ps kb kbd keyboard mouse spi scl sd "
              "aud audio adc dac jtag eth enet cam ov"};

const struct vocabulary reset_vocabulary = {
    .words = "rst reset rstn resetn nrst nreset rstb resetb arst areset arstn aresetn srst resetq "
             "cpuresetn btnrst btnreset btncpureset",
    .whole_names = "res clr clear resn clrn",
    .vetoes = "done count counter cnt"};

/* A capital starts a word after a small letter. It also does so before two small letters, if three
 * or more capitals precede it, as in VGAHsync. */
static bool starts_new_word(const unsigned char *letters, size_t at)
{
    if (at == 0 || !isupper(letters[at]))
        return false;
    return islower(letters[at - 1]) ||
           (at > 2 && islower(letters[at + 1]) && islower(letters[at + 2]));
}

/* Moves to the next word, and returns its length, which is 0 at the end of the name. */
static size_t next_word(const char **name)
{
    while (**name && !isalpha((unsigned char)**name))
        ++*name;
    const unsigned char *letters = (const unsigned char *)*name;
    size_t length = 0;
    while (isalpha(letters[length]) && !starts_new_word(letters, length))
        length++;
    return length;
}

static bool is_listed(const char *list, const char *word, size_t length)
{
    return list && words_find(list, " ", word, length) >= 0;
}

static bool has_word(const char *name, const char *list)
{
    for (size_t length; (length = next_word(&name)); name += length)
        if (is_listed(list, name, length))
            return true;
    return false;
}

/* Two neighbours may spell one word, as in game_h_sync. */
static bool has_word_pair(const char *name, const char *list)
{
    struct text pair = {0};
    bool is_found = false;
    for (size_t length, last = 0; !is_found && (length = next_word(&name)); name += length) {
        text_add_bytes(&pair, name, length);
        is_found = last && is_listed(list, pair.data + pair.length - length - last, last + length);
        last = length;
    }
    text_free(&pair);
    return is_found;
}

/* Joins the words that are not decoration. If there are none, it takes the last word that could
 * name a colour bus. */
static void add_core(struct text *core, const char *name)
{
    const char *spare = "";
    size_t spare_length = 0;
    for (size_t length; (length = next_word(&name)); name += length) {
        if (!is_listed(decoration, name, length)) {
            text_add_bytes(core, name, length);
        } else if (is_listed("vga video lcd pix pixel", name, length)) {
            spare = name;
            spare_length = length;
        }
    }
    if (core->length == 0)
        text_add_bytes(core, spare, spare_length);
}

enum name_fit name_fit(const char *name, const struct vocabulary *vocabulary)
{
    if (has_word(name, vocabulary->vetoes))
        return FITS_NOT;
    struct text core = {0};
    add_core(&core, name);
    bool is_whole = is_listed(vocabulary->words, core.data, core.length) ||
                    is_listed(vocabulary->whole_names, core.data, core.length);
    text_free(&core);
    if (is_whole)
        return FITS_WHOLE;
    bool has_one = has_word(name, vocabulary->words) || has_word_pair(name, vocabulary->words);
    return has_one ? FITS_BY_A_WORD : FITS_NOT;
}

/* Returns the start of the name if it has no digit. */
static const char *end_of_last_number(const char *name)
{
    const char *end = name + strlen(name);
    while (end > name && !isdigit((unsigned char)end[-1]))
        end--;
    return end;
}

static const char *start_of_number(const char *name, const char *end)
{
    while (end > name && isdigit((unsigned char)end[-1]))
        end--;
    return end;
}

int name_number(const char *name)
{
    enum { MAX_DIGITS = 4 };
    const char *end = end_of_last_number(name), *start = start_of_number(name, end);
    if (end - start > MAX_DIGITS)
        start = end - MAX_DIGITS;
    return start < end ? (int)strtol(start, NULL, 10) : -1;
}

/* Whether the digits at `start` are decimals, as in clk_25_175, clk25p2 or clk_12m5. Two digits
 * must come before the point, and the only letter that those may follow is the k of "clk". */
static bool is_fraction(const char *name, const char *start, size_t length)
{
    if (start - name < 3 || !strchr("_pPmM", start[-1]) || (start[-1] == '_' && length != 3))
        return false;
    const char *whole = start - 3;
    return isdigit((unsigned char)whole[0]) && isdigit((unsigned char)whole[1]) &&
           (whole == name || !isalpha((unsigned char)whole[-1]) || strchr("kK", whole[-1]));
}

double name_rate(const char *name)
{
    const char *end = end_of_last_number(name), *start = start_of_number(name, end), *unit = end;
    size_t unit_length = next_word(&unit), length = (size_t)(end - start);
    double number = (double)strtol(start, NULL, 10);
    if (is_fraction(name, start, length)) {
        for (size_t i = 0; i < length; i++)
            number /= 10;
        number += (double)strtol(start_of_number(name, start - 1), NULL, 10);
    }
    if (is_listed("hz", unit, unit_length))
        return number;
    if (is_listed("khz k", unit, unit_length))
        return number * 1e3;
    if (is_listed("mhz m", unit, unit_length))
        return number * 1e6;
    /* A number with no unit is taken as MHz if it is typical of a board's clock. */
    bool is_factor_or_angle =
        number == 90 || number == 180 || number == 270 || has_word(name, "x div deg phase");
    return number >= 10 && number <= 400 && !is_factor_or_angle ? number * 1e6 : 0;
}

/* After a reset's name, `l` and `b` mean low and bar. After a button's, they name the button. */
bool name_is_active_low(const char *name)
{
    return has_word(name, "n ni rstn resetn nrst nreset rstb resetb arstn aresetn resetq resn clrn "
                          "cpuresetn btncpureset") ||
           (name_fit(name, &reset_vocabulary) && !has_word(name, "btn button") &&
            has_word(name, "l b")) ||
           strcmp(name, "KEY") == 0; /* the buttons of Terasic boards */
}
