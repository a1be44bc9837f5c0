/* A Verilog value of up to 64 bits. X and Z are both just "unknown". */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { LOGIC_MAX_BITS = 64 };

struct logic {
    uint64_t bits;    /* 0 wherever the bit is unknown */
    uint64_t unknown; /* a mask */
};

enum level { LEVEL_LOW, LEVEL_HIGH, LEVEL_UNKNOWN };

static inline bool logic_is(struct logic value, uint64_t bits)
{
    return !value.unknown && value.bits == bits;
}

static inline bool logic_same(struct logic a, struct logic b)
{
    return a.bits == b.bits && a.unknown == b.unknown;
}

static inline enum level logic_level(struct logic value, int bit)
{
    return (value.unknown >> bit & 1) ? LEVEL_UNKNOWN : (enum level)(value.bits >> bit & 1);
}

/* Reads binary digits as Verilog prints them, top bit first. Only the last 64 are kept. */
static inline struct logic logic_from_digits(const char *digits, size_t count)
{
    struct logic value = {0};
    for (size_t i = 0; i < count; i++) {
        value.bits = value.bits << 1 | (digits[i] == '1');
        value.unknown = value.unknown << 1 | (digits[i] != '0' && digits[i] != '1');
    }
    return value;
}

/* Writes a digit for each bit, top bit first, and a NUL. */
void logic_to_digits(struct logic value, int width, char *digits);

/* Turns 5, 0x1f, 0b101 or Verilog's 8'h1f into `count` binary digits, with no NUL. Returns false if
 * the text is no number, or the value does not fit. */
bool logic_parse_digits(const char *text, char *digits, size_t count);

/* For messages: a number, or "X". */
struct logic_name {
    char text[24];
};
struct logic_name logic_name(struct logic value);

static inline char level_letter(enum level level)
{
    return "01X"[level];
}
