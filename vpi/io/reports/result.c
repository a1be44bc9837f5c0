#include "io/reports/result.h"

#include <math.h>

enum outcome result_outcome(const struct result *result)
{
    if (result->failures)
        return OUTCOME_FAILED;
    if (result->passes)
        return OUTCOME_PASSED;
    return result->skipped_because ? OUTCOME_SKIPPED : OUTCOME_NONE;
}

void result_add_name(struct text *text, const struct result *result)
{
    if (result->place.file)
        text_add(text, "%s:%d ", result->place.file, result->place.line);
    text_add(text, "%s%s%s", result->place.task, *result->place.task && *result->label ? ": " : "",
             result->label);
}

double results_ticks_a_second(const struct results *results)
{
    return results->unit_ticks ? 1e9 * (double)results->unit_ticks : pow(10, -results->precision);
}

void results_add_time(struct text *text, const struct results *results, uint64_t ticks)
{
    enum { NANO = -9 };
    if (results->unit_ticks) {
        unsigned long long count =
            ticks / (results->clock_ticks ? results->clock_ticks : results->unit_ticks);
        if (results->clock_ticks)
            text_add(text, "clock %llu", count);
        else
            text_add(text, "%llu time unit%s", count, plural((long long)count));
        return;
    }
    unsigned long long whole = ticks, ticks_per_unit = 1;
    int decimals = NANO - results->precision;
    for (int i = 0; i < decimals; i++)
        ticks_per_unit *= 10;
    for (int i = decimals; i < 0; i++)
        whole *= 10;
    text_add(text, "%llu", whole / ticks_per_unit);
    unsigned long long fraction = whole % ticks_per_unit;
    for (; fraction && fraction % 10 == 0; decimals--)
        fraction /= 10;
    if (fraction)
        text_add(text, ".%0*llu", decimals, fraction);
    text_add(text, " ns");
}
