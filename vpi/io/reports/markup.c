#include "io/reports/markup.h"

#include <stdint.h>
#include <string.h>

/* The length of the UTF-8 sequence that starts with this byte, which is not ASCII; or 0. */
static size_t sequence_length(unsigned char first)
{
    if (first < 0xC0 || first >= 0xF8)
        return 0;
    if (first < 0xE0)
        return 2;
    return first < 0xF0 ? 3 : 4;
}

size_t markup_character_length(const char *character)
{
    const unsigned char *text = (const unsigned char *)character;
    /* A sequence of each length must hold at least this code. */
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (*text < 0x80)
        return *text >= ' ' || *text == '\t' || *text == '\n' ? 1 : 0;
    size_t length = sequence_length(*text);
    uint32_t code = *text & 0x7FU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3F);
    }
    bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    bool is_character = code <= 0x10FFFF && !is_surrogate && code != 0xFFFE && code != 0xFFFF;
    return code >= least[length] && is_character ? length : 0;
}

void markup_add_text(struct text *markup, const char *text)
{
    while (*text) {
        size_t length = markup_character_length(text);
        if (length == 0)
            text_add(markup, "&#xFFFD;");
        else if (strchr("<>&\"'", *text))
            text_add(markup, "&#%d;", *text);
        else
            text_add_bytes(markup, text, length);
        text += length ? length : 1;
    }
}

void markup_add_base64(struct text *markup, const struct text *bytes)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < bytes->length; at += 3) {
        size_t count = bytes->length - at < 3 ? bytes->length - at : 3;
        uint32_t group = 0;
        for (size_t i = 0; i < count; i++)
            group |= (uint32_t)(unsigned char)bytes->data[at + i] << (16 - 8 * i);
        char quad[4] = {'=', '=', '=', '='};
        for (size_t i = 0; i <= count; i++)
            quad[i] = digits[group >> (18 - 6 * i) & 63];
        text_add_bytes(markup, quad, sizeof quad);
    }
}
