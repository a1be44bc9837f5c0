/* What people mean by the names of their signals. A name is split into words at underscores, digits
 * and camelCase, so `o_VGA_HSync_n` and `vgaHsync` are both "hsync" with some decoration. */
#pragma once

#include <stdbool.h>

/* Lists of words, with spaces between. Any may be NULL. */
struct vocabulary {
    const char *words;       /* These match even beside other words. */
    const char *whole_names; /* These match only if the rest of the name is decoration. */
    const char *vetoes;      /* A name that has one of these never matches. */
};

enum name_fit { FITS_NOT, FITS_BY_A_WORD, FITS_WHOLE };

enum name_fit name_fit(const char *name, const struct vocabulary *vocabulary);
/* The last number in a name, or -1. */
int name_number(const char *name);
/* The rate that a name such as CLOCK_50 or clk_25_175mhz states, in Hz; or 0. */
double name_rate(const char *name);
bool name_is_active_low(const char *name);

extern const struct vocabulary clock_vocabulary, reset_vocabulary;
