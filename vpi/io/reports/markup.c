#include "io/reports/markup.h"

#include <stdint.h>
#include <string.h>

size_t markup_character_length(const char *character)
{
    const unsigned char *text = (const unsigned char *)character;
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (*text < 0x80)
        return *text >= ' ' || *text == '\t' || *text == '\n';
    size_t length = *text >= 0xF8   ? 0
                    : *text >= 0xF0 ? 4
                    : *text >= 0xE0 ? 3
                    : *text >= 0xC0 ? 2
                                    : 0;
    uint32_t code = *text & 0x7FU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3F);
    }
    bool is_character = code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF) && code >> 1 != 0x7FFF;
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
