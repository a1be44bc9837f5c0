/* cmocka, and seeded dice for property tests. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "base/memory.h"

#define TEST(name) static void name(void **state __attribute__((unused)))

static inline void assert_contains(const char *text, const char *words)
{
    if (!strstr(text, words))
        fail_msg("\"%s\" is missing from:\n%s", words, text);
}

static uint64_t dice;

/* From `least` to `most`, both included. */
static inline int roll(int least, int most)
{
    dice = dice * 6364136223846793005U + 1442695040888963407U;
    return (int)(least + (int64_t)(dice >> 32) % ((int64_t)most - least + 1));
}
