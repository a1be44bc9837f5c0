/* Putting users' text and bytes into XML and HTML. */
#pragma once

#include "base/text.h"

/* The length of a UTF-8 sequence if XML allows its character, else 0. */
size_t markup_character_length(const char *character);
/* Safe as content and inside quotes. What XML cannot hold (control characters, broken UTF-8)
 * becomes U+FFFD. */
void markup_add_text(struct text *markup, const char *text);
void markup_add_base64(struct text *markup, const struct text *bytes);
