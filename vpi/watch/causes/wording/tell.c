/* Decides which lines a cause has. Every signal that a line names gets a hidden line below it.
 * Those that matter most are looked into, and shown while there is room. */
#include <stdlib.h>
#include <string.h>

#include "watch/causes/wording/telling.h"

/* With the dates, an answer then has under 20 lines. */
enum { MOST_SHOWN = 14, MOST_DATES = 4, MOST_LOOKED_INTO = 48, MOST_WITHIN_BLOCKS = 400 };
enum {
    COST_OF_FLAG = 1,
    COST_OF_VALUE = 3,
    COST_OF_ASIDE = 2,
    COST_OF_MANY = 5,
    DEAREST_SHOWN = 7,
    DEAREST_DATED = 11
};

struct line *line_add(struct telling *telling, struct line *parent, bool is_shown, char *text)
{
    struct line *line = NEW(struct line);
    line->own = (struct cause_line){text, .is_shown = is_shown};
    *(parent->last ? &parent->last->next : &parent->first) = line;
    telling->shown_count += is_shown;
    return parent->last = line;
}

/* A value inside a block is gone by the time that a line is opened. */
static bool is_within_block(struct telling *telling, const struct fact *fact)
{
    struct bits bits = fact->bits;
    struct write write;
    return bits.net < 0 || (find_write(telling->tracer, &bits, fact->view, &write) &&
                            !write_is_settled(&write, fact->view));
}

static struct subject subject_of(struct bits bits, struct view view)
{
    return (struct subject){bits.net, bits.width, bits.offset, view.moment};
}

static void add_lead(struct telling *telling, struct lead lead, bool is_shown)
{
    struct facts facts = facts_for(telling);
    char *text =
        string_format("%s = %s", fact_name(&facts, &lead.fact), fact_value(&facts, &lead.fact));
    for (const struct line *it = lead.parent->first; it; it = it->next)
        if (strcmp(it->own.text, text) == 0)
            return;
    lead.line = line_add(telling, lead.parent, is_shown, text);
    lead.line->own.state = is_within_block(telling, &lead.fact) ? LINE_COMPLETE : LINE_UNOPENED;
    lead.line->own.subject = subject_of(lead.fact.bits, lead.fact.view);
    const struct wired *wired = telling->tracer->wired;
    if (lead.fact.bits.net >= 0) {
        const char *path = wired_string(wired, wired_net(wired, lead.fact.bits.net)->path);
        lead.line->own.signals = string_format("%s ", path);
        lead.parent->own.signals =
            string_format("%s%s ", lead.parent->own.signals ? lead.parent->own.signals : "", path);
    }
    GROW(telling->leads, telling->lead_count);
    telling->leads[telling->lead_count++] = lead;
}

void line_add_leads(struct telling *telling, struct line *line, const struct facts *facts, int cost,
                    bool is_aside)
{
    enum { MOST_BELOW = 64 };
    for (const struct fact *it = facts->items; it < facts->items + min64(facts->count, MOST_BELOW);
         it++) {
        bool is_further_aside = is_aside || it->rules_out;
        if (it->kind != FACT_TEST)
            add_lead(telling,
                     (struct lead){*it, .parent = line,
                                   cost + (it->kind == FACT_FLAG ? COST_OF_FLAG : COST_OF_VALUE) +
                                       is_further_aside * COST_OF_ASIDE,
                                   is_further_aside},
                     false);
    }
}

/* The register that the bits are only another name for, or NULL. */
static const struct origin *find_state(const struct trail *trail)
{
    if (trail->count != 1 || trail->items->kind != ORIGIN_STATE)
        return NULL;
    for (const struct stage *it = trail->items->stage; it; it = it->outer)
        if (it->is_load || !stage_only_copies(it))
            return NULL;
    return trail->items;
}

/* The beam's counters change all the time, so their dates say nothing. */
static void mark_for_dating(struct telling *telling, const struct lead *lead,
                            const struct origin *state, int *dates)
{
    const struct tracer *tracer = telling->tracer;
    const struct track *track = tracer->tracks[state->bits.net];
    const struct net *net = wired_net(tracer->wired, state->bits.net);
    struct bits whole = net->words == 1 && net->width <= LOGIC_MAX_BITS &&
                                net_counts(tracer->wired, state->bits.net)
                            ? (struct bits){state->bits.net, net->width}
                            : state->bits;
    bool is_running =
        track && track_last_change(track, whole.offset, whole.width, state->view.moment);
    lead->line->own.state = LINE_UNDATED;
    lead->line->own.subject = subject_of(state->bits, state->view);
    if (!is_running && !lead->line->own.is_shown && lead->parent->own.is_shown &&
        lead->cost <= DEAREST_DATED && *dates < MOST_DATES &&
        name_set_add_new(&telling->said, string_format("%d %lld", state->bits.net,
                                                       (long long)state->bits.offset))) {
        struct line *date = line_add(telling, &telling->root, false, NULL);
        date->own = lead->line->own;
        date->own.is_shown = true;
        ++*dates;
    }
}

/* As in "paint.v:31  y >= top is false: y = 140, top = 420". A test speaks for its statement. */
static char *summarise(struct telling *telling, const struct origin *origin, struct facts *facts)
{
    const struct stage *made = origin_line(origin);
    for (const struct stage *it = origin->stage; it; it = it->outer)
        facts_add_stage(facts, it, it == made);
    bool has_reasons = facts->count > 0;
    facts_add_origin(facts, origin);
    char *phrase = facts_phrase(facts), *note = origin_words(telling, origin);
    struct text text = {0};
    if (made && origin->kind == ORIGIN_COMPUTED && origin->term->width == 1 && *phrase)
        return string_format("%s  %s", wired_string(telling->tracer->wired, made->place), phrase);
    text_add(&text, "%s",
             made && !(note && stage_only_copies(made)) ? stage_words(telling, made) : "");
    if (note)
        text_add(&text, "%s%s", text.length ? "  " : "", note);
    if (*phrase)
        text_add(&text, "%s%s %s",
                 note          ? ", "
                 : text.length ? "  "
                               : "",
                 has_reasons ? "because" : "with", phrase);
    return text.data;
}

/* A value that is put together from several statements has one summary for each. */
static void look_into(struct telling *telling, struct lead lead, int *dates)
{
    enum { MOST_SUMMARIES = 3 };
    struct trail trail = {telling->tracer};
    struct facts facts = facts_for(telling);
    struct words summaries = {0};
    if (lead.fact.bits.net < 0)
        follow_expression(&trail, lead.fact.term, lead.fact.view);
    else
        follow_bits(&trail, lead.fact.bits, lead.fact.view);
    if (find_state(&trail)) {
        mark_for_dating(telling, &lead, trail.items, dates);
        return;
    }
    struct text text = {0};
    for (const struct origin *it = trail.items;
         it < trail.items + trail.count && summaries.count < MOST_SUMMARIES; it++) {
        struct facts own = facts_for(telling);
        char *summary = summarise(telling, it, &own);
        if (words_have(&summaries, summary))
            continue;
        words_add(&summaries, summary);
        text_add(&text, "%s%s", text.length ? "; and " : "", summary);
        line_add_leads(telling, lead.line, &own, lead.cost, lead.is_aside);
    }
    struct cause_line *line = &lead.line->own;
    const char *name = lead.fact.bits.net < 0
                           ? memory_copy_start(line->text, strcspn(line->text, "("))
                           : fact_name(&facts, &lead.fact);
    bool names_itself = string_starts_with(text_string(&text), string_format("%s is ", name));
    line->state = LINE_COMPLETE;
    line->text = names_itself ? text.data : string_format("%s: %s", name, text_string(&text));
    if (!line->is_shown && lead.parent->own.is_shown &&
        lead.cost + (summaries.count > 1) * COST_OF_MANY <= DEAREST_SHOWN &&
        telling->shown_count < MOST_SHOWN && name_set_add_new(&telling->said, text_string(&text))) {
        line->is_shown = true;
        telling->shown_count++;
    }
}

/* The first of the cheapest leads, which is taken off the list. */
static struct lead take_lead(struct telling *telling)
{
    struct lead *best = telling->leads;
    for (struct lead *it = telling->leads; it < telling->leads + telling->lead_count; it++)
        best = it->cost < best->cost ? it : best;
    struct lead taken = *best;
    memmove(best, best + 1, (size_t)(telling->leads + --telling->lead_count - best) * sizeof *best);
    return taken;
}

/* NOLINTNEXTLINE(misc-no-recursion): lines nest */
static void add_lines(struct cause *cause, const struct line *parent, int depth)
{
    for (struct line *it = parent->first; it; it = it->next) {
        it->own.depth = depth;
        cause_add(cause, it->own);
        add_lines(cause, it, depth + 1);
    }
}

static void finish(struct telling *telling, struct cause *cause, int depth)
{
    for (int looked = 0, dates = 0; telling->lead_count;) {
        struct lead lead = take_lead(telling);
        bool matters =
            lead.parent->own.is_shown && lead.cost <= DEAREST_DATED && looked < MOST_LOOKED_INTO;
        if (matters || (lead.line->own.state == LINE_COMPLETE && looked < MOST_WITHIN_BLOCKS)) {
            look_into(telling, lead, &dates);
            looked++;
        }
    }
    add_lines(cause, &telling->root, depth);
}

static struct telling start_telling(struct tracer *tracer)
{
    return (struct telling){tracer, notation_new(tracer->wired), .root.own.is_shown = true};
}

int list_colour_bits(const struct wired *wired, const struct wiring *wiring,
                     struct bits bits[MAX_TAPS])
{
    uint64_t used = color_used_bits(&wiring->format);
    int count = 0;
    for (const struct tap *tap = wiring->taps; tap < wiring->taps + wiring->tap_count; tap++) {
        struct bits whole = wired_find_bits(wired, tap->signal);
        bool is_colour = tap->to < WIRE_LINE && host_describe(tap->signal).kind != OBJECT_CONSTANT;
        for (int bit = 0; is_colour && bit < tap->width && tap->to + bit < WIRE_LINE; bit++) {
            int64_t offset = whole.offset + tap->from + bit;
            if (!(used >> (tap->to + bit) & 1))
                continue;
            if (!bit || !count || bits->offset + bits->width != offset) {
                memmove(bits + 1, bits, (size_t)count++ * sizeof *bits);
                *bits = (struct bits){whole.net, 0, offset};
            }
            bits->width++;
        }
    }
    return count;
}

/* The colour as the design has it. Tiny VGA's pins are scattered, so they are put in order. */
static char *colour_words(const struct wiring *wiring, pixel_t color)
{
    struct color_format format = wiring->format;
    uint32_t value;
    if (format.kind == COLOR_TINY_VGA)
        color_format_channels(&format, 2, 2, 2);
    if (color > PIXEL_RGB || !color_encode(&format, color, &value))
        return memory_copy_string(pixel_name(color).text);
    return literal_of((struct logic){value}, format.bits, format.bits < 8 ? 'b' : 'h');
}

/* Says how far the values in the lines above are from the pixel's own clock. */
static void tell_of_pipeline(struct telling *telling, const struct origin *origin,
                             struct drawn_pixel pixel)
{
    const struct stage *made = origin_line(origin);
    struct text registers = {0};
    struct words names = {0};
    for (const struct stage *it = made; it; it = it->outer) {
        const char *name = wired_string(
            telling->tracer->wired, wired_net(telling->tracer->wired, it->write.bits.net)->name);
        if (it->is_load && it->quote && !words_have(&names, name)) {
            WORDS_ADD(&names, name);
            text_add_item(&registers, name);
        }
    }
    uint64_t pixels = names.count && pixel.ticks && made->write.view.moment
                          ? (pixel.time - time_of(made->write.view.moment)) / pixel.ticks
                          : 0;
    if (pixels)
        line_add(
            telling, &telling->root, true,
            string_format(
                "that was %llu pixel%s earlier: the colour then went through the register%s %s",
                (unsigned long long)pixels, plural((long long)pixels), plural(names.count),
                registers.data));
}

void tell_pixel(struct cause *cause, struct tracer *tracer, const struct wiring *wiring,
                struct drawn_pixel pixel)
{
    struct telling telling = start_telling(tracer);
    struct trail trail = {tracer};
    struct bits pins[MAX_TAPS];
    cause_add(cause, (struct cause_line){string_format("pixel (%d,%d) of frame %lld is %s", pixel.x,
                                                       pixel.y, (long long)pixel.frame,
                                                       colour_words(wiring, pixel.color)),
                                         .is_shown = true});
    for (int i = 0, count = list_colour_bits(tracer->wired, wiring, pins); i < count; i++)
        if (pins[i].net >= 0)
            follow_bits(&trail, pins[i], (struct view){moment_at(pixel.time, 0)});
    tell_trail(&telling, &telling.root, &trail, true);
    if (trail.count)
        tell_of_pipeline(&telling, trail_main_origin(&trail), pixel);
    else
        line_add(&telling, &telling.root, true,
                 "the trace stops here: gamevpi finds no logic behind the colour's signals");
    finish(&telling, cause, 1);
}

void tell_subject(struct cause *cause, struct tracer *tracer, struct subject subject)
{
    struct telling telling = start_telling(tracer);
    struct fact fact = {
        FACT_VALUE, .bits = {subject.net, subject.width, subject.offset}, {subject.moment}};
    fact.value = read_bits(tracer, fact.bits, fact.view);
    add_lead(&telling, (struct lead){fact, .parent = &telling.root, .cost = DEAREST_DATED}, true);
    finish(&telling, cause, 0);
}

void tell_change(struct cause *cause, struct tracer *tracer, struct subject subject,
                 uint64_t moment)
{
    struct telling telling = start_telling(tracer);
    struct trail trail = {tracer};
    follow_change(&trail, (struct bits){subject.net, subject.width, subject.offset}, moment);
    const struct stage *made = trail.count ? origin_line(trail.items) : NULL;
    bool is_known = made && trail.items->kind < ORIGIN_LOST;
    struct line *line =
        line_add(&telling, &telling.root, false,
                 memory_copy_string(is_known ? wired_string(tracer->wired, made->place) : ""));
    line->own.subject = subject;
    line->own.changed_at = time_of(moment);
    tell_trail(&telling, line, &trail, false);
    finish(&telling, cause, 0);
}
