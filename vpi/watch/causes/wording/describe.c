/* Decides which lines a cause has. Every signal that a line names gets a hidden line below it.
 * Those that matter most are expanded, and shown while there is room. */
#include <string.h>

#include "watch/causes/wording/colour.h"
#include "watch/causes/wording/explanation.h"

/* MOST_SHOWN is less than MOST_LINES, which leaves room for dates. */
enum { MOST_LINES = 18, MOST_SHOWN = 14, MOST_EXPANDED = 48, MOST_WITHIN_BLOCKS = 400 };
/* A lead's cost adds up along its way from the pixel. */
enum {
    COST_OF_FLAG = 1,
    COST_OF_VALUE = 3,
    COST_OF_ASIDE = 2,
    COST_OF_MANY = 5,
    DEAREST_SHOWN = 7,
    DEAREST_DATED = 11
};

struct line *line_add(struct explanation *explanation, struct line *parent, bool is_shown,
                      char *text)
{
    struct line *line = NEW(struct line);
    line->own = (struct cause_line){text, .is_shown = is_shown};
    if (parent->last)
        parent->last->next = line;
    else
        parent->first = line;
    parent->last = line;
    if (is_shown)
        explanation->shown_count++;
    return line;
}

/* A value inside a block is gone by the time that a line is opened. */
static bool is_within_block(struct explanation *explanation, const struct fact *fact)
{
    struct bits bits = fact->bits;
    struct write write;
    return bits.net < 0 || (find_write(explanation->tracer, &bits, fact->view, &write) &&
                            !write_is_settled(&write, fact->view));
}

static struct subject subject_of(struct bits bits, struct view view)
{
    return (struct subject){bits.net, bits.width, bits.offset, view.moment};
}

static void add_lead(struct explanation *explanation, struct lead lead, bool is_shown)
{
    struct facts facts = facts_for(explanation);
    char *text =
        string_format("%s = %s", fact_name(&facts, &lead.fact), fact_value(&facts, &lead.fact));
    for (const struct line *it = lead.parent->first; it; it = it->next)
        if (strcmp(it->own.text, text) == 0)
            return;
    lead.line = line_add(explanation, lead.parent, is_shown, text);
    lead.line->own.state = is_within_block(explanation, &lead.fact) ? LINE_COMPLETE : LINE_UNOPENED;
    lead.line->own.subject = subject_of(lead.fact.bits, lead.fact.view);
    const struct wired *wired = explanation->tracer->wired;
    if (lead.fact.bits.net >= 0) {
        const char *path = wired_string(wired, wired_net(wired, lead.fact.bits.net)->path);
        lead.line->own.signals = string_format("%s ", path);
        lead.parent->own.signals =
            string_format("%s%s ", lead.parent->own.signals ? lead.parent->own.signals : "", path);
    }
    GROW(explanation->leads, explanation->lead_count);
    explanation->leads[explanation->lead_count++] = lead;
}

static char *key_of(const struct fact *fact)
{
    return string_format("%p %llu %p %d", (const void *)fact->term,
                         (unsigned long long)fact->view.moment, (void *)fact->view.pass,
                         fact->view.position);
}

void line_add_leads(struct explanation *explanation, struct line *line, const struct facts *facts,
                    int cost, bool is_aside)
{
    enum { MOST_BELOW = 64 };
    for (const struct fact *it = facts->items; it < facts->items + min64(facts->count, MOST_BELOW);
         it++) {
        name_set_add(&explanation->stated_facts, key_of(it));
        if (it->kind != FACT_FLAG &&
            it->kind != FACT_VALUE) /* only these have causes of their own */
            continue;
        struct lead lead = {*it, .parent = line, .is_aside = is_aside || it->rules_out};
        lead.cost = cost + (it->kind == FACT_FLAG ? COST_OF_FLAG : COST_OF_VALUE);
        if (lead.is_aside)
            lead.cost += COST_OF_ASIDE;
        add_lead(explanation, lead, false);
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
static void mark_for_dating(struct explanation *explanation, const struct lead *lead,
                            const struct origin *state)
{
    const struct tracer *tracer = explanation->tracer;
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
        name_set_add_new(&explanation->shown, string_format("%d %lld", state->bits.net,
                                                            (long long)state->bits.offset))) {
        line_add(explanation, &explanation->dates, false, NULL)->own = lead->line->own;
    }
}

/* A block's variable shares the conditions of the statement that reads it. Those are given once. */
static void drop_repeated(const struct explanation *explanation, struct facts *facts)
{
    int kept = 0;
    for (const struct fact *it = facts->items; it < facts->items + facts->count; it++)
        if (!it->view.pass || !name_set_find(&explanation->stated_facts, key_of(it)))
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
static char *summarise(struct explanation *explanation, const struct lead *lead,
                       const struct origin *origin, struct facts *facts)
{
    const struct wired *wired = explanation->tracer->wired;
    const struct stage *made = origin_line(origin);
    for (const struct stage *it = origin->stage; it; it = it->outer)
        if (!made || !made->write.view.moment || it->write.view.moment <= made->write.view.moment ||
            it->choices)
            facts_add_stage(facts, it, it == made);
    drop_repeated(explanation, facts);
    facts_add_origin(facts, origin);
    char *phrase = facts_phrase(facts), *note = origin_words(explanation, origin),
         *remark = made ? stage_remark(explanation, made, time_of(lead->fact.view.moment)) : "";
    if (made && origin->kind == ORIGIN_COMPUTED && origin->term->width == 1 && *phrase &&
        !reads_own_target(facts, made))
        return string_format("%s  %s%s", wired_string(wired, made->place), phrase, remark);
    struct text text = {0};
    if (made && !(note && stage_only_copies(made)))
        text_add(&text, "%s  %s%s", wired_string(wired, made->place),
                 wired_string(wired, made->quote), remark);
    if (note)
        text_add(&text, "%s%s", text.length ? "  " : "", note);
    if (*phrase) {
        bool has_only_values = facts->items->kind == FACT_VALUE ||
                               (facts->items->kind == FACT_TEST && facts_leave_out_tests(facts));
        if (note)
            text_add(&text, ", ");
        else if (text.length)
            text_add(&text, "  ");
        text_add(&text, "%s %s", has_only_values ? "with" : "because", phrase);
    }
    return memory_copy_string(text_string(&text));
}

/* In `any = any | hit[i]`, a turn that only keeps the value is skipped. */
static bool only_keeps(const struct explanation *explanation, const struct trail *trail,
                       struct fact *fact)
{
    struct facts facts = facts_for(explanation);
    if (trail->count == 1 && trail->items->kind == ORIGIN_COMPUTED)
        facts_add_origin(&facts, trail->items);
    bool is_kept = facts.count == 1 && fact->bits.net >= 0 && facts.items->view.pass &&
                   bits_same(facts.items->bits, fact->bits) &&
                   logic_same(facts.items->value, fact->value) &&
                   facts.items->view.moment == fact->view.moment &&
                   (facts.items->view.pass != fact->view.pass ||
                    facts.items->view.position < fact->view.position);
    if (is_kept)
        fact->view = facts.items->view;
    return is_kept;
}

static struct trail trail_of(const struct explanation *explanation, struct fact fact)
{
    struct trail trail = {explanation->tracer};
    do {
        trail.count = 0;
        if (fact.bits.net < 0)
            follow_expression(&trail, fact.term, fact.view);
        else
            follow_bits(&trail, fact.bits, fact.view);
    } while (only_keeps(explanation, &trail, &fact));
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
static void expand(struct explanation *explanation, struct lead lead)
{
    enum { MOST_SUMMARIES = 3 };
    struct cause_line *line = &lead.line->own;
    struct facts facts = facts_for(explanation);
    if (fact_is_of_loop(&facts, &lead.fact))
        return;
    struct trail trail = trail_of(explanation, lead.fact);
    struct words summaries = {0};
    if (find_state(&trail)) {
        mark_for_dating(explanation, &lead, trail.items);
        return;
    }
    struct text text = {0};
    for (int round = 0; round < 2; round++) {
        bool wants_dark = round == 1;
        for (int i = 0; i < trail.count && summaries.count < MOST_SUMMARIES; i++) {
            if (logic_is(trail.items[i].value, 0) != wants_dark)
                continue;
            struct facts own = facts_for(explanation);
            char *summary = summarise(explanation, &lead, &trail.items[i], &own);
            if (words_have(&summaries, summary))
                continue;
            words_add(&summaries, summary);
            text_add(&text, "%s%s", text.length ? "; and " : "", summary);
            line_add_leads(explanation, lead.line, &own, lead.cost, lead.is_aside);
        }
    }
    const char *name = lead.fact.bits.net < 0
                           ? memory_copy_start(line->text, strcspn(line->text, "("))
                           : fact_name(&facts, &lead.fact);
    bool names_itself = string_starts_with(text_string(&text), string_format("%s is ", name));
    line->state = LINE_COMPLETE;
    if (!text.length)
        return;
    line->text = names_itself ? text.data : string_format("%s: %s", name, text.data);
    int cost = summaries.count > 1 ? lead.cost + COST_OF_MANY : lead.cost;
    if (!line->is_shown && lead.parent->own.is_shown && cost <= DEAREST_SHOWN &&
        explanation->shown_count < MOST_SHOWN && name_set_add_new(&explanation->shown, text.data) &&
        name_set_add_new(&explanation->shown, source_of(trail.items))) {
        line->is_shown = true;
        explanation->shown_count++;
    }
}

/* The first of the cheapest leads, which is taken off the list. */
static struct lead take_lead(struct explanation *explanation)
{
    struct lead *best = explanation->leads;
    for (struct lead *it = explanation->leads; it < explanation->leads + explanation->lead_count;
         it++)
        if (it->cost < best->cost)
            best = it;
    struct lead taken = *best;
    explanation->lead_count--;
    memmove(best, best + 1,
            (size_t)(explanation->leads + explanation->lead_count - best) * sizeof *best);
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

static void finish(struct explanation *explanation, struct cause *cause, int depth)
{
    for (int expanded = 0; explanation->lead_count;) {
        struct lead lead = take_lead(explanation);
        bool matters =
            lead.parent->own.is_shown && lead.cost <= DEAREST_DATED && expanded < MOST_EXPANDED;
        if (matters || (lead.line->own.state == LINE_COMPLETE && expanded < MOST_WITHIN_BLOCKS)) {
            expand(explanation, lead);
            expanded++;
        }
    }
    int count = 0;
    for (const struct line *it = explanation->dates.first;
         it && count++ < MAX_DATES && explanation->shown_count < MOST_LINES; it = it->next) {
        struct line *date = line_add(explanation, &explanation->root, true, NULL);
        date->own = it->own;
        date->own.is_shown = true;
    }
    add_lines(cause, &explanation->root, depth);
}

static struct explanation start_explanation(struct tracer *tracer, uint64_t time)
{
    return (struct explanation){tracer, notation_new(tracer->wired), time,
                                .root.own.is_shown = true};
}

void describe_pixel(struct cause *cause, struct tracer *tracer, const struct wiring *wiring,
                    struct drawn_pixel pixel)
{
    struct explanation explanation = start_explanation(tracer, pixel.time);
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
                .depth = 1, .is_shown = true});
        return;
    }
    for (int i = 0, count = list_colour_bits(tracer->wired, wiring, pins); i < count; i++)
        if (pins[i].net >= 0)
            follow_bits(&trail, pins[i], (struct view){moment_at(pixel.time, 0)});
    if (pixel.color == PIXEL_UNKNOWN && !tracer->wired->run->has_x)
        line_add(&explanation, &explanation.root, true,
                 "it differs between power-up states; this answer is for the run in which every "
                 "unset register starts at 0");
    describe_trail(&explanation, &explanation.root, &trail, true);
    if (!trail.count)
        line_add(&explanation, &explanation.root, true,
                 "the trace stops here: gamevpi finds no logic behind the colour's signals");
    finish(&explanation, cause, 1);
}

void describe_subject(struct cause *cause, struct tracer *tracer, struct subject subject)
{
    struct explanation explanation = start_explanation(tracer, time_of(subject.moment));
    struct fact fact = {FACT_VALUE, .bits = {subject.net, subject.width, subject.offset},
                        .view = {subject.moment}};
    fact.value = read_bits(tracer, fact.bits, fact.view);
    add_lead(&explanation, (struct lead){fact, .parent = &explanation.root, .cost = DEAREST_DATED},
             true);
    finish(&explanation, cause, 0);
}

void describe_change(struct cause *cause, struct tracer *tracer, struct subject subject,
                     uint64_t moment)
{
    struct explanation explanation = start_explanation(tracer, time_of(moment));
    struct trail trail = {tracer};
    follow_change(&trail, (struct bits){subject.net, subject.width, subject.offset}, moment);
    const struct stage *made = trail.count ? origin_line(trail.items) : NULL;
    bool is_known = made && trail.items->kind < ORIGIN_LOST;
    struct line *line =
        line_add(&explanation, &explanation.root, false,
                 memory_copy_string(is_known ? wired_string(tracer->wired, made->place) : ""));
    line->own.subject = subject;
    line->own.changed_at = time_of(moment);
    describe_trail(&explanation, line, &trail, false);
    finish(&explanation, cause, 0);
}
