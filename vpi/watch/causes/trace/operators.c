/* Comparisons, reductions and arithmetic. Arithmetic is followed only in its lowest 64 bits. */
#include "watch/causes/trace/tracer.h"

/* NOLINTBEGIN(misc-no-recursion): expressions nest */

static struct logic logic_of(enum level level)
{
    return (struct logic){level == LEVEL_HIGH, level == LEVEL_UNKNOWN};
}

static bool holds(enum op op, int order)
{
    switch (op) {
    case OP_UNEQUAL:
    case OP_NOT_IDENTICAL:
        return order != 0;
    case OP_LESS:
        return order < 0;
    case OP_AT_MOST:
        return order <= 0;
    case OP_GREATER:
        return order > 0;
    case OP_AT_LEAST:
        return order >= 0;
    default:
        return order == 0;
    }
}

enum level compare(struct tracer *tracer, enum op op, bool is_signed, const struct term *left,
                   const struct term *right, struct view view)
{
    bool has_unknown = false, is_exact = op == OP_IDENTICAL || op == OP_NOT_IDENTICAL;
    int order = 0;
    for (int64_t bit = 0; bit < max64(left->width, 1); bit += LOGIC_MAX_BITS) {
        int width = (int)clamp64(left->width - bit, 1, LOGIC_MAX_BITS);
        struct logic a = evaluate(tracer, left, view, bit, width),
                     b = evaluate(tracer, right, view, bit, width);
        uint64_t known = ~(a.unknown | b.unknown);
        uint64_t sign = is_signed && bit + width == left->width ? UINT64_C(1) << (width - 1) : 0;
        if ((a.bits ^ b.bits) & known || (is_exact && a.unknown != b.unknown))
            order = (a.bits ^ sign) < (b.bits ^ sign) ? -1 : 1;
        has_unknown |= op == OP_MATCHES ? a.unknown & ~b.unknown : ~known;
    }
    /* A known bit that differs decides an equality, but not an order. */
    bool is_decided = is_exact ? is_x_real(tracer) : op < OP_LESS && order != 0;
    if (has_unknown && !is_decided)
        return LEVEL_UNKNOWN;
    return holds(op, order) ? LEVEL_HIGH : LEVEL_LOW;
}

/* A parity is the lowest bit of the count of ones. */
static struct logic reduce(struct tracer *tracer, const struct term *term, struct view view)
{
    int64_t ones = 0, unknown = 0, width = term[1].width;
    for (int64_t bit = 0; bit < max64(width, 1); bit += LOGIC_MAX_BITS) {
        struct logic part =
            evaluate(tracer, term + 1, view, bit, (int)clamp64(width - bit, 1, LOGIC_MAX_BITS));
        ones += __builtin_popcountll(part.bits);
        unknown += __builtin_popcountll(part.unknown);
    }
    if (term->op == OP_ALL && ones + unknown < width)
        return logic_of(LEVEL_LOW);
    if (term->op == OP_ALL)
        return logic_of(unknown ? LEVEL_UNKNOWN : LEVEL_HIGH);
    return unknown ? logic_unknown(LOGIC_MAX_BITS) : (struct logic){(uint64_t)ones};
}

static uint64_t power(uint64_t base, uint64_t exponent)
{
    uint64_t result = 1;
    for (; exponent; exponent >>= 1, base *= base)
        if (exponent & 1)
            result *= base;
    return result;
}

static struct logic divide(struct tracer *tracer, const struct term *term, uint64_t a, uint64_t b)
{
    tracer->has_doubt |= term->width > LOGIC_MAX_BITS;
    if (term->width > LOGIC_MAX_BITS || (!b && undefined_level(tracer) == LEVEL_UNKNOWN))
        return logic_unknown(LOGIC_MAX_BITS);
    if (!b)
        return (struct logic){0};
    bool a_is_negative = term->is_signed && bits_as_signed(a, (int)term->width) < 0,
         b_is_negative = term->is_signed && bits_as_signed(b, (int)term->width) < 0;
    a = a_is_negative ? -a & low_bits((int)term->width) : a;
    b = b_is_negative ? -b & low_bits((int)term->width) : b;
    if (term->op == OP_REMAINDER)
        return (struct logic){a_is_negative ? -(a % b) : a % b};
    return (struct logic){a_is_negative != b_is_negative ? -(a / b) : a / b};
}

struct logic operate(struct tracer *tracer, const struct term *term, struct view view)
{
    if (term_is_comparison(term))
        return logic_of(
            compare(tracer, term->op, term->is_signed, term + 1, term_second(term), view));
    if (term->op == OP_ANY)
        return logic_of(evaluate_truth(tracer, term + 1, view));
    if (term->op < OP_NEGATE)
        return reduce(tracer, term, view);
    struct logic a = evaluate_whole(tracer, term + 1, view),
                 b = term->op == OP_NEGATE ? a : evaluate_whole(tracer, term_second(term), view);
    if (a.unknown || b.unknown)
        return logic_unknown(LOGIC_MAX_BITS);
    switch (term->op) {
    case OP_NEGATE:
        return (struct logic){-a.bits};
    case OP_ADD:
        return (struct logic){a.bits + b.bits};
    case OP_SUBTRACT:
        return (struct logic){a.bits - b.bits};
    case OP_MULTIPLY:
        return (struct logic){a.bits * b.bits};
    case OP_POWER:
        return (struct logic){power(a.bits, b.bits)};
    default:
        return divide(tracer, term, a.bits, b.bits);
    }
}

/* NOLINTEND(misc-no-recursion) */
