/* Evaluates some bits of an expression, as Verilog has it: an X spreads where it matters. The
 * operators that only move or combine bits are here, and work at any width. */
#include "watch/causes/trace/tracer.h"

/* NOLINTBEGIN(misc-no-recursion): expressions nest */

struct logic evaluate_whole(struct tracer *tracer, const struct term *term, struct view view)
{
    return evaluate(tracer, term, view, 0, (int)clamp64(term->width, 1, LOGIC_MAX_BITS));
}

enum level evaluate_truth(struct tracer *tracer, const struct term *term, struct view view)
{
    enum level truth = LEVEL_LOW;
    for (int64_t bit = 0; bit < max64(term->width, 1); bit += LOGIC_MAX_BITS) {
        struct logic part =
            evaluate(tracer, term, view, bit, (int)clamp64(term->width - bit, 1, LOGIC_MAX_BITS));
        if (part.bits)
            return LEVEL_HIGH;
        if (part.unknown)
            truth = LEVEL_UNKNOWN;
    }
    return truth;
}

bool index_overflows(struct tracer *tracer, const struct term *select, struct view view)
{
    const struct term *cut = term_second(select);
    int dropped = select->has_cut_index ? (int)min64(cut[1].width - cut->width, LOGIC_MAX_BITS) : 0;
    return dropped > 0 && evaluate(tracer, cut + 1, view, cut->width, dropped).bits;
}

/* Verilator cuts an index to the bits that the range needs, and Icarus reads X beyond the range. An
 * index of 32 bits or more may be negative: that of a part which starts below bit 0. */
bool evaluate_shift(struct tracer *tracer, const struct term *term, struct view view,
                    int64_t *shift)
{
    const struct term *index = term_second(term);
    struct logic value = evaluate_whole(tracer, index, view);
    int64_t steps = value.bits > INT32_MAX ? INT32_MAX : (int64_t)value.bits;
    if (term->op == OP_SELECT && index->width == 32)
        steps = bits_as_signed(value.bits, 32);
    if (term->op == OP_SELECT)
        *shift = steps * term->number;
    else
        *shift = term->op == OP_SHIFT_LEFT ? -steps : steps;
    return !value.unknown && !(tracer->wired->run->has_x && index_overflows(tracer, term, view));
}

bool evaluate_place(struct tracer *tracer, const struct term *term, struct view view, int *net,
                    int64_t *offset)
{
    for (*offset = 0; term->op == OP_SELECT; term++) {
        int64_t shift;
        if (!evaluate_shift(tracer, term, view, &shift) || shift < 0 ||
            shift + term->width > term[1].width)
            return false;
        *offset += shift;
    }
    *net = (int)term->number;
    return term->op == OP_NET;
}

/* As `evaluate`, where the bits below the term are `below`, and those above it `above`. */
static struct logic evaluate_padded(struct tracer *tracer, const struct term *term,
                                    struct view view, int64_t offset, int width, enum level below,
                                    enum level above)
{
    int first = (int)clamp64(-offset, 0, width),
        end = (int)clamp64(term->width - offset, first, width);
    uint64_t low = low_bits(first), high = low_bits(width) & ~low_bits(end);
    struct logic value = {above == LEVEL_HIGH ? high : 0,
                          (below == LEVEL_UNKNOWN ? low : 0) | (above == LEVEL_UNKNOWN ? high : 0)};
    if (end > first)
        logic_put(&value, first, evaluate(tracer, term, view, offset + first, end - first));
    return value;
}

/* What an extension or a right shift puts above its operand: the sign bit, or 0. */
static enum level filling_of(struct tracer *tracer, const struct term *term, struct view view)
{
    return term->is_signed ? logic_level(evaluate(tracer, term + 1, view, term[1].width - 1, 1), 0)
                           : LEVEL_LOW;
}

static struct logic evaluate_constant(const struct tracer *tracer, const struct term *term,
                                      int64_t offset, int width)
{
    const struct logic *first =
        tracer->schematic->constants + term->number + offset / LOGIC_MAX_BITS;
    int bit = (int)(offset % LOGIC_MAX_BITS), count = (int)min64(width, LOGIC_MAX_BITS - bit);
    struct logic value = logic_part(*first, bit, count);
    if (count < width)
        logic_put(&value, count, logic_part(first[1], 0, width - count));
    return value;
}

static struct logic evaluate_concat(struct tracer *tracer, const struct term *term,
                                    struct view view, int64_t offset, int width)
{
    struct logic value = {0};
    int64_t start = term->width;
    FOR_EACH_CHILD (part, term) {
        start -= part->width;
        if (start < offset + width)
            logic_put(
                &value, 0,
                evaluate_padded(tracer, part, view, offset - start, width, LEVEL_LOW, LEVEL_LOW));
        if (start <= offset)
            break;
    }
    return value;
}

static struct logic evaluate_repeat(struct tracer *tracer, const struct term *part,
                                    struct view view, int64_t offset, int width)
{
    struct logic value = {0};
    for (int done = 0, count; done < width && part->width; done += count) {
        int64_t from = (offset + done) % part->width;
        count = (int)min64(width - done, part->width - from);
        logic_put(&value, done, evaluate(tracer, part, view, from, count));
    }
    return value;
}

static struct logic evaluate_choice(struct tracer *tracer, const struct term *term,
                                    struct view view, int64_t offset, int width)
{
    enum level truth = evaluate_truth(tracer, term + 1, view);
    const struct term *then = term_second(term), *otherwise = term_after(then);
    if (truth != LEVEL_UNKNOWN)
        return evaluate(tracer, truth == LEVEL_HIGH ? then : otherwise, view, offset, width);
    struct logic a = evaluate(tracer, then, view, offset, width),
                 b = evaluate(tracer, otherwise, view, offset, width);
    return (struct logic){a.bits & b.bits, a.unknown | b.unknown | (a.bits ^ b.bits)};
}

static struct logic evaluate_bitwise(struct tracer *tracer, const struct term *term,
                                     struct view view, int64_t offset, int width)
{
    struct logic a = evaluate(tracer, term + 1, view, offset, width);
    if (term->op == OP_NOT)
        return (struct logic){~(a.bits | a.unknown) & low_bits(width), a.unknown};
    if (term->op != OP_XOR && logic_is(a, term->op == OP_AND ? 0 : low_bits(width)))
        return a;
    struct logic b = evaluate(tracer, term_second(term), view, offset, width);
    uint64_t unknown = a.unknown | b.unknown;
    if (term->op == OP_AND)
        return (struct logic){a.bits & b.bits,
                              unknown & (a.bits | a.unknown) & (b.bits | b.unknown)};
    if (term->op == OP_OR)
        return (struct logic){a.bits | b.bits, unknown & ~(a.bits | b.bits)};
    return (struct logic){(a.bits ^ b.bits) & ~unknown, unknown};
}

const struct term *call_result(const struct term *call)
{
    return term_after(call) - 1;
}

static struct logic evaluate_call(struct tracer *tracer, const struct term *call, struct view view,
                                  int64_t offset, int width)
{
    struct pass *pass = pass_of_call(tracer, call, view);
    struct logic value = evaluate(tracer, call_result(call), view_after(pass), offset, width);
    pass_free(pass);
    return value;
}

struct logic evaluate(struct tracer *tracer, const struct term *term, struct view view,
                      int64_t offset, int width)
{
    int64_t shift;
    if (term->op == OP_UNKNOWN) {
        tracer->has_doubt = true;
        return logic_unknown(width);
    }
    if (offset < 0 || offset + width > term->width)
        return evaluate_padded(tracer, term, view, offset, width, undefined_level(tracer),
                               undefined_level(tracer));
    switch (term->op) {
    case OP_CONSTANT:
        return evaluate_constant(tracer, term, offset, width);
    case OP_NET:
        return read_bits(tracer, (struct bits){(int)term->number, width, offset}, view);
    case OP_SELECT:
        return evaluate_shift(tracer, term, view, &shift)
                   ? evaluate(tracer, term + 1, view, offset + shift, width)
                   : logic_unknown(width);
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT:
        return evaluate_shift(tracer, term, view, &shift)
                   ? evaluate_padded(tracer, term + 1, view, offset + shift, width, LEVEL_LOW,
                                     filling_of(tracer, term, view))
                   : logic_unknown(width);
    case OP_EXTEND:
        return evaluate_padded(tracer, term + 1, view, offset, width, LEVEL_LOW,
                               filling_of(tracer, term, view));
    case OP_CONCAT:
        return evaluate_concat(tracer, term, view, offset, width);
    case OP_REPEAT:
        return evaluate_repeat(tracer, term + 1, view, offset, width);
    case OP_CHOICE:
        return evaluate_choice(tracer, term, view, offset, width);
    case OP_BRANCH:
        return evaluate(tracer, term + 1, view, offset, width);
    case OP_CALL:
        return evaluate_call(tracer, term, view, offset, width);
    case OP_NOT:
    case OP_AND:
    case OP_OR:
    case OP_XOR:
        return evaluate_bitwise(tracer, term, view, offset, width);
    default:
        if (offset + width <= LOGIC_MAX_BITS)
            return logic_part(operate(tracer, term, view), (int)offset, width);
        tracer->has_doubt = true;
        return logic_unknown(width);
    }
}

/* NOLINTEND(misc-no-recursion) */
