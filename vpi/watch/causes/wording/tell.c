/* Decides which lines a cause has. Every signal that a line names gets a hidden line below it.
 * Those that matter most are looked into, and shown while there is room. */
#include <stdlib.h>
#include <string.h>

#include "watch/causes/wording/colour.h"
#include "watch/causes/wording/telling.h"

/* Some room is kept for dates. */
enum { MOST_LINES = 18, MOST_SHOWN = 14, MOST_LOOKED_INTO = 48, MOST_WITHIN_BLOCKS = 400 };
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

static char *key_of(const struct fact *fact)
{
    return string_format("%p %llu %p %d", (const void *)fact->term,
                         (unsigned long long)fact->view.moment, (void *)fact->view.pass,
                         fact->view.position);
}

void line_add_leads(struct telling *telling, struct line *line, const struct facts *facts, int cost,
                    bool is_aside)
{
    enum { MOST_BELOW = 64 };
    for (const struct fact *it = facts->items; it < facts->items + min64(facts->count, MOST_BELOW);
         it++) {
        name_set_add(&telling->told, key_of(it));
        bool is_further_aside = is_aside || it->rules_out;
        if (fact_has_cause(it))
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
                            const struct origin *state)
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
    const char *text = lead->line->own.text, *sign = strstr(text, " = ");
    if (net->instance)
        lead->line->own.text = string_format("%.*s (in %s)%s", (int)(sign - text), text,
                                             wired_string(tracer->wired, net->instance), sign);
    lead->line->own.state = LINE_UNDATED;
    lead->line->own.subject = subject_of(state->bits, state->view);
    if (!is_running && !lead->line->own.is_shown && lead->parent->own.is_shown &&
        lead->cost <= DEAREST_DATED &&
        name_set_add_new(&telling->said, string_format("%d %lld", state->bits.net,
                                                       (long long)state->bits.offset))) {
        line_add(telling, &telling->dates, false, NULL)->own = lead->line->own;
    }
}

/* A block's variable shares the conditions of the statement that reads it. Those are told once. */
static void drop_told(const struct telling *telling, struct facts *facts)
{
    int kept = 0;
    for (const struct fact *it = facts->items; it < facts->items + facts->count; it++)
        if (!it->view.pass || !name_set_find(&telling->told, key_of(it)))
            facts->items[kept++] = *it;
    facts->count = kept;
}

static bool reads_own_target(const struct facts *facts, const struct stage *stage)
{
    for (const struct fact *it = facts->items; it < facts->items + facts->count; it++)
        if (it->bits.net == stage->write.bits.net && it->bits.offset == stage->write.bits.offset)
            return true;
    return false;
}

/* As in "paint.v:31  y >= top is false: y = 140, top = 420". A test speaks for its statement. The
 * conditions of later clocks are left out, since the same names had other values then. */
static char *summarise(struct telling *telling, const struct lead *lead,
                       const struct origin *origin, struct facts *facts)
{
    const struct wired *wired = telling->tracer->wired;
    const struct stage *made = origin_line(origin);
    for (const struct stage *it = origin->stage; it; it = it->outer)
        if (!made || !made->write.view.moment || it->write.view.moment <= made->write.view.moment ||
            it->choices)
            facts_add_stage(facts, it, it == made);
    drop_told(telling, facts);
    facts_add_origin(facts, origin);
    char *phrase = facts_phrase(facts), *note = origin_words(telling, origin),
         *remark = made ? stage_remark(telling, made, time_of(lead->fact.view.moment)) : "";
    if (made && origin->kind == ORIGIN_COMPUTED && origin->term->width == 1 && *phrase &&
        !reads_own_target(facts, made))
        return string_format("%s  %s%s", wired_string(wired, made->place), phrase, remark);
    struct text text = {0};
    if (made && !(note && stage_only_copies(made)))
        text_add(&text, "%s  %s%s", wired_string(wired, made->place),
                 wired_string(wired, made->quote), remark);
    if (note)
        text_add(&text, "%s%s", text.length ? "  " : "", note);
    if (*phrase)
        text_add(&text, "%s%s %s",
                 note          ? ", "
                 : text.length ? "  "
                               : "",
                 facts->items->kind == FACT_VALUE ||
                         (facts->items->kind == FACT_TEST && facts_leave_out_tests(facts))
                     ? "with"
                     : "because",
                 phrase);
    return memory_copy_string(text_string(&text));
}

/* In `any = any | hit[i]`, a turn that only keeps the value is skipped. */
static bool only_keeps(const struct telling *telling, const struct trail *trail, struct fact *fact)
{
    struct facts facts = facts_for(telling);
    if (trail->count == 1 && trail->items->kind == ORIGIN_COMPUTED)
        facts_add_origin(&facts, trail->items);
    bool is_so = facts.count == 1 && fact->bits.net >= 0 && facts.items->view.pass &&
                 bits_same(facts.items->bits, fact->bits) &&
                 logic_same(facts.items->value, fact->value) &&
                 facts.items->view.moment == fact->view.moment &&
                 (facts.items->view.pass != fact->view.pass ||
                  facts.items->view.position < fact->view.position);
    if (is_so)
        fact->view = facts.items->view;
    return is_so;
}

static struct trail trail_of(const struct telling *telling, struct fact fact)
{
    struct trail trail = {telling->tracer};
    do {
        trail.count = 0;
        if (fact.bits.net < 0)
            follow_expression(&trail, fact.term, fact.view);
        else
            follow_bits(&trail, fact.bits, fact.view);
    } while (only_keeps(telling, &trail, &fact));
    return trail;
}

/* Two names for one value have the same source. */
static char *source_of(const struct origin *origin)
{
    const struct write *write = origin->stage ? &origin->stage->write : NULL;
    struct bits bits = write ? write->bits : origin->bits;
    return string_format("%d %lld %llu %p %d", bits.net, (long long)bits.offset,
                         (unsigned long long)origin->view.moment, (const void *)origin->term,
                         origin->view.position);
}

/* A value that is put together from several statements has one summary for each, lit bits first. A
 * loop's counter needs none. */
static void look_into(struct telling *telling, struct lead lead)
{
    enum { MOST_SUMMARIES = 3 };
    struct cause_line *line = &lead.line->own;
    struct facts facts = facts_for(telling);
    if (fact_is_of_loop(&facts, &lead.fact))
        return;
    struct trail trail = trail_of(telling, lead.fact);
    struct words summaries = {0};
    if (find_state(&trail)) {
        mark_for_dating(telling, &lead, trail.items);
        return;
    }
    struct text text = {0};
    for (int i = 0; i < 2 * trail.count && summaries.count < MOST_SUMMARIES; i++) {
        const struct origin *origin = &trail.items[i % trail.count];
        struct facts own = facts_for(telling);
        char *summary = logic_is(origin->value, 0) == (i >= trail.count)
                            ? summarise(telling, &lead, origin, &own)
                            : NULL;
        if (!summary || words_have(&summaries, summary))
            continue;
        words_add(&summaries, summary);
        text_add(&text, "%s%s", text.length ? "; and " : "", summary);
        line_add_leads(telling, lead.line, &own, lead.cost, lead.is_aside);
    }
    const char *name = lead.fact.bits.net < 0
                           ? memory_copy_start(line->text, strcspn(line->text, "("))
                           : fact_name(&facts, &lead.fact);
    bool names_itself = string_starts_with(text_string(&text), string_format("%s is ", name));
    line->state = LINE_COMPLETE;
    if (!text.length)
        return;
    line->text = names_itself ? text.data : string_format("%s: %s", name, text.data);
    if (!line->is_shown && lead.parent->own.is_shown &&
        lead.cost + (summaries.count > 1) * COST_OF_MANY <= DEAREST_SHOWN &&
        telling->shown_count < MOST_SHOWN && name_set_add_new(&telling->said, text.data) &&
        name_set_add_new(&telling->said, source_of(trail.items))) {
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
    for (int looked = 0; telling->lead_count;) {
        struct lead lead = take_lead(telling);
        bool matters =
            lead.parent->own.is_shown && lead.cost <= DEAREST_DATED && looked < MOST_LOOKED_INTO;
        if (matters || (lead.line->own.state == LINE_COMPLETE && looked < MOST_WITHIN_BLOCKS)) {
            look_into(telling, lead);
            looked++;
        }
    }
    int count = 0;
    for (const struct line *it = telling->dates.first;
         it && count++ < MAX_DATES && telling->shown_count < MOST_LINES; it = it->next) {
        struct line *date = line_add(telling, &telling->root, true, NULL);
        date->own = it->own;
        date->own.is_shown = true;
    }
    add_lines(cause, &telling->root, depth);
}

static struct telling start_telling(struct tracer *tracer, uint64_t time)
{
    return (struct telling){tracer, notation_new(tracer->wired), time, .root.own.is_shown = true};
}

void tell_pixel(struct cause *cause, struct tracer *tracer, const struct wiring *wiring,
                struct drawn_pixel pixel)
{
    struct telling telling = start_telling(tracer, pixel.time);
    struct trail trail = {tracer};
    struct bits pins[MAX_TAPS];
    cause_add(cause, (struct cause_line){string_format("pixel (%d,%d) of frame %lld is %s", pixel.x,
                                                       pixel.y, (long long)pixel.frame,
                                                       colour_words(wiring, pixel.color)),
                                         .is_shown = true});
    if (pixel.color == PIXEL_UNWRITTEN || !pins_give(tracer, wiring, pixel)) {
        cause_add(
            cause,
            (struct cause_line){
                "the trace stops here: gamevpi knows no clock at which the signals had that colour",
                .depth = 1, true});
        return;
    }
    for (int i = 0, count = list_colour_bits(tracer->wired, wiring, pins); i < count; i++)
        if (pins[i].net >= 0)
            follow_bits(&trail, pins[i], (struct view){moment_at(pixel.time, 0)});
    if (pixel.color == PIXEL_UNKNOWN && !tracer->wired->run->has_x)
        line_add(&telling, &telling.root, true,
                 "it differs between power-up states; this is the run in which all that has no "
                 "value is 0");
    tell_trail(&telling, &telling.root, &trail, true);
    if (!trail.count)
        line_add(&telling, &telling.root, true,
                 "the trace stops here: gamevpi finds no logic behind the colour's signals");
    finish(&telling, cause, 1);
}

void tell_subject(struct cause *cause, struct tracer *tracer, struct subject subject)
{
    struct telling telling = start_telling(tracer, time_of(subject.moment));
    struct fact fact = {
        FACT_VALUE, .bits = {subject.net, subject.width, subject.offset}, {subject.moment}};
    fact.value = read_bits(tracer, fact.bits, fact.view);
    add_lead(&telling, (struct lead){fact, .parent = &telling.root, .cost = DEAREST_DATED}, true);
    finish(&telling, cause, 0);
}

void tell_change(struct cause *cause, struct tracer *tracer, struct subject subject,
                 uint64_t moment)
{
    struct telling telling = start_telling(tracer, time_of(moment));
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
