/* The rate of each clock of a design that has no testbench. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "auto/clocks/clocks.h"
#include "auto/compare/reference.h"
#include "base/names.h"
#include "io/programs/brief.h"
#include "run/log.h"

/* With no timescale and one clock, a tick means nothing, and this rate makes a period of 40. */
static const double usual_hz = 25e6, usual_ticks_a_second = 1e9, fine_ticks_a_second = 1e12;

double clocks_stated_rate(struct run *run, const char *pin, bool is_main, const char **origin)
{
    double hz = 0;
    *origin = "+gamevpi.hz";
    for (const struct option_value *it = NULL; (it = option_next(&run->plusargs, OPT_HZ, it));)
        if (it->text ? strcmp(it->text, pin) == 0 : is_main && !hz)
            hz = (double)it->numbers[0];
    struct words lines = brief_read(BRIEF_RATE);
    for (int i = 0; i < lines.count && !hz; i++) {
        char *file;
        if (string_starts_with(lines.items[i], pin) && lines.items[i][strlen(pin)] == ' ') {
            hz = strtod(lines.items[i] + strlen(pin), &file);
            *origin = run_keep(run, memory_copy_string(file + 1));
        }
    }
    words_free(&lines);
    if (!hz)
        *origin = NULL;
    return hz;
}

static void find_rate_of_pin(struct clocks *clocks, struct clock_source *pin)
{
    pin->hz = clocks_stated_rate(clocks->run, pin->name, pin->is_main, &pin->origin);
    for (int i = 0; i < clocks->pll_count && !pin->hz; i++) {
        if (clocks->plls[i]->feeder == pin && clocks->plls[i]->stated_hz) {
            pin->hz = clocks->plls[i]->stated_hz;
            pin->origin = "the PLL that it feeds";
        }
    }
    if (!pin->hz && name_rate(pin->name)) {
        pin->hz = name_rate(pin->name);
        pin->origin = "its name";
    }
    if (!pin->hz)
        pin->hz = usual_hz;
    if (pin->is_main)
        reference_share_rate(clocks->run, &pin->hz, &pin->origin);
}

/* An output whose PLL has to lock first gets only a likely rate. */
static void find_rate_of_output(struct clocks *clocks, struct clock_source *output)
{
    const struct pll *pll = output->pll;
    const struct clock_source *feeder = pll->feeder && pll->feeder->hz ? pll->feeder : NULL;
    double given = clocks_stated_rate(clocks->run, output->name, false, &output->origin);
    double source_hz = feeder ? feeder->hz : pll->stated_hz;
    bool is_source_known = feeder ? feeder->origin != NULL : pll->stated_hz > 0;
    if (!source_hz)
        source_hz = usual_hz;
    if (given && !output->times)
        output->named_hz = given;
    if (output->named_hz < 0)
        output->hz = feeder && feeder->origin ? usual_hz : source_hz;
    else
        output->hz = source_hz * pll_ratio(output, source_hz);
    if (output->times && pll->is_oscillator)
        output->origin = "its oscillator";
    else if (output->times)
        output->origin = is_source_known ? "its PLL" : NULL;
    else if (!given)
        output->origin = output->named_hz > 0 ? "its name" : NULL;
}

/* Returns the clock from which this one's rate is derived, through PLLs and differential pairs. */
static const struct clock_source *root_of(const struct clocks *clocks,
                                          const struct clock_source *source)
{
    for (int i = 0;
         i < clocks->count && (source->complement || (source->times && source->pll->feeder)); i++)
        source = source->complement ? source->complement : source->pll->feeder;
    return source;
}

static bool locks_later(const struct clock_source *source)
{
    for (int i = 0; i < MAX_PLL_CHAIN && source->pll && source->pll->feeder; i++)
        source = source->pll->feeder;
    return source->pll && !source->pll->is_oscillator;
}

/* A guessed rate matters only if an unrelated clock runs too, since their ratio is then a guess. */
static bool check_guesses(struct clocks *clocks, struct error *error)
{
    struct text names = {0}, flags = {0};
    for (int i = 0; i < clocks->count; i++) {
        const struct clock_source *it = clocks->sources[i];
        bool is_needed = false, has_rival = false;
        for (int j = 0; j < clocks->count; j++) {
            const struct clock_source *other = clocks->sources[j], *root = root_of(clocks, other);
            is_needed |= other->is_read && root == it;
            has_rival |= other->is_read && root != it && !(root->times && locks_later(root));
        }
        if (is_needed && has_rival && !it->origin && !it->times) {
            text_add_item(&names, it->name);
            text_add(&flags, " +gamevpi.hz=%s=RATE", it->name);
        }
    }
    bool is_valid = !names.length || !clocks->run->has_checks;
    if (!is_valid)
        error_format(
            error,
            "several clocks run, and nothing gives the rate of %s; a run with checks needs%s",
            names.data, flags.data);
    else if (names.length)
        log_note(clocks->run,
                 "several clocks run, and nothing gives the rate of %s, so the picture may be "
                 "wrong; give%s",
                 names.data, flags.data);
    text_free(&names);
    text_free(&flags);
    return is_valid;
}

static void report_rates(const struct clocks *clocks)
{
    struct text line = {0};
    for (int i = 0; i < clocks->count; i++) {
        const struct clock_source *it = clocks->sources[i], *root = root_of(clocks, it);
        bool feeds = false;
        for (int j = 0; j < clocks->pll_count; j++)
            feeds |= clocks->plls[j]->feeder == it;
        if (it->complement || !(it->is_read || feeds) || (clocks->count == 1 && !it->origin))
            continue;
        text_add(&line, "\n%s: ", it->name);
        if (it->origin)
            text_add(&line, "%.6g MHz, from %s", it->hz / 1e6, it->origin);
        else if (it->times)
            text_add(&line, "%.6g times %s", root != it ? it->hz / root->hz : it->times,
                     root != it ? root->name : "its source");
        else
            text_add(&line, "not known, and taken as %.6g MHz", it->hz / 1e6);
    }
    if (line.length)
        log_note(clocks->run, "clocks:%s%s", strchr(line.data + 1, '\n') ? "\n" : " ",
                 line.data + 1);
    text_free(&line);
}

static bool check_names(const struct clocks *clocks, struct error *error)
{
    for (const struct option_value *it = NULL;
         (it = option_next(&clocks->run->plusargs, OPT_HZ, it));) {
        struct words names = {0};
        struct text list = {0};
        for (int i = 0; i < clocks->count; i++) {
            if (!clocks->sources[i]->times) {
                WORDS_ADD(&names, clocks->sources[i]->name);
                text_add_item(&list, clocks->sources[i]->name);
            }
        }
        bool is_known =
            !it->text || words_have(&names, it->text) ||
            FAIL(error, "+gamevpi.hz=%s= names no clock whose rate can be given; those are: %s",
                 it->text, text_string(&list));
        words_free(&names);
        text_free(&list);
        if (!is_known)
            return false;
    }
    return true;
}

static double choose_ticks_a_second(const struct clocks *clocks, const struct clock_source *fastest,
                                    int running_count)
{
    const struct results *results = &clocks->run->results;
    if (!results->unit_ticks && results->precision <= -9)
        return pow(10, -results->precision);
    bool is_alone = running_count == 1 && clocks->pll_count == (fastest->pll ? 1 : 0);
    return is_alone ? usual_ticks_a_second * fastest->hz / usual_hz : fine_ticks_a_second;
}

struct clock_source *clocks_find_rates(struct clocks *clocks, struct error *error)
{
    for (int i = 0; i < clocks->count; i++)
        if (!clocks->sources[i]->pll)
            find_rate_of_pin(clocks, clocks->sources[i]);
    for (int round = 0; round < clocks->pll_count; round++)
        for (int i = 0; i < clocks->count; i++)
            if (clocks->sources[i]->pll)
                find_rate_of_output(clocks, clocks->sources[i]);
    struct clock_source **running =
        run_keep(clocks->run, memory_zeroed((size_t)clocks->count, sizeof *running));
    struct clock_source *fastest = NULL;
    int count = 0;
    for (int i = 0; i < clocks->count; i++) {
        struct clock_source *it = clocks->sources[i];
        if (it->complement)
            it->hz = it->complement->hz;
        if (it->is_read && it->hz > 0 && !locks_later(it)) {
            running[count++] = it;
            if (!fastest || fastest->complement || (it->hz > fastest->hz && !it->complement))
                fastest = it;
        }
    }
    /* If no clock is read, one is run all the same, so that time passes and the missing picture is
     * reported. */
    for (int i = 0; i < clocks->count && !fastest; i++) {
        if (clocks->sources[i]->hz > 0 && !locks_later(clocks->sources[i])) {
            fastest = clocks->sources[i];
            fastest->is_read = true;
            running[count++] = fastest;
        }
    }
    if (!fastest) {
        error_format(error, "there is no clock to run: name its clock with +gamevpi.clk=");
        return NULL;
    }
    if (!check_names(clocks, error) || !check_guesses(clocks, error))
        return NULL;
    report_rates(clocks);
    clocks->ticks_a_second = choose_ticks_a_second(clocks, fastest, count);
    clocks_set_periods(running, count, clocks->ticks_a_second);
    return fastest;
}
