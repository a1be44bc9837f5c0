/* The letters that seven segments can show. */
#include <ctype.h>
#include <string.h>

#include "devices/digits.h"

/* Where two letters share a pattern, it is read as the first. */
static const struct glyph {
    char letter;
    const char *segments;
} glyphs[] = {{' ', ""},        {'0', "abcdef"}, {'1', "bc"},     {'2', "abdeg"},   {'3', "abcdg"},
              {'4', "bcfg"},    {'5', "acdfg"},  {'6', "acdefg"}, {'7', "abc"},     {'7', "abcf"},
              {'8', "abcdefg"}, {'9', "abcdfg"}, {'9', "abcfg"},  {'A', "abcefg"},  {'b', "cdefg"},
              {'C', "adef"},    {'c', "deg"},    {'d', "bcdeg"},  {'E', "adefg"},   {'F', "aefg"},
              {'-', "g"},       {'_', "d"},      {'=', "dg"},     {'G', "acdef"},   {'H', "bcefg"},
              {'h', "cefg"},    {'I', "ef"},     {'I', "bc"},     {'J', "bcde"},    {'J', "bcd"},
              {'L', "def"},     {'n', "ceg"},    {'N', "abcef"},  {'o', "cdeg"},    {'O', "abcdef"},
              {'P', "abefg"},   {'r', "eg"},     {'S', "acdfg"},  {'t', "defg"},    {'U', "bcdef"},
              {'u', "cde"},     {'y', "bcdfg"},  {'Z', "abdeg"},  {'B', "abcdefg"}, {'g', "abcdfg"},
              {'6', "cdefg"}};

static bool shows(const struct glyph *glyph, uint64_t lit)
{
    uint64_t pattern = 0;
    for (const char *segment = glyph->segments; *segment; segment++)
        pattern |= 1U << (*segment - 'a');
    return pattern == lit % DECIMAL_POINT;
}

static char letter_of(uint64_t lit)
{
    for (int i = 0; i < COUNT_OF(glyphs); i++)
        if (shows(&glyphs[i], lit))
            return glyphs[i].letter;
    return '?';
}

/* A 0 is likeliest, since counters start there. A dark digit and an 8 score the same, since each is
 * the other at the opposite level. */
int glyph_likelihood(unsigned lit)
{
    char letter = letter_of(lit);
    if (letter == '0')
        return 7;
    if (strchr("12345679", letter))
        return 6;
    if (strchr(" 8", letter))
        return 5;
    if (strchr("AbCdEF", letter))
        return 4;
    return letter == '?' ? 0 : 2;
}

void readout_add_text(struct text *text, const struct readout *readout)
{
    for (const struct logic *lit = readout->lit; lit < readout->lit + readout->count; lit++)
        text_add(text, "%c%s", lit->unknown % DECIMAL_POINT ? 'X' : letter_of(lit->bits),
                 lit->bits & DECIMAL_POINT ? "." : "");
}

static bool may_be_read_as(uint64_t lit, char letter)
{
    for (int i = 0; i < COUNT_OF(glyphs); i++)
        if (tolower(glyphs[i].letter) == tolower((unsigned char)letter) && shows(&glyphs[i], lit))
            return true;
    return false;
}

bool readout_matches(const struct readout *readout, const char *text)
{
    uint64_t counted = strchr(text, '.') ? 2 * DECIMAL_POINT - 1 : DECIMAL_POINT - 1;
    const struct logic *lit = readout->lit, *end = lit + readout->count;
    int letters = 0;
    for (const char *at = text; *at; at++)
        if (*at != '.')
            letters++;
    if (letters != readout->count) {
        text += strspn(text, " ");
        while (lit < end && !((lit->bits | lit->unknown) & counted))
            lit++;
    }
    for (; lit < end; lit++) {
        char letter = ' ';
        if (*text && *text != '.')
            letter = *text++;
        bool has_point = *text == '.';
        if (has_point)
            text++;
        if (lit->unknown & counted || !may_be_read_as(lit->bits, letter) ||
            has_point != ((lit->bits & counted) >= DECIMAL_POINT))
            return false;
    }
    return !text[strspn(text, " ")];
}
