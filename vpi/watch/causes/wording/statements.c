/* The top of a cause: the statements that made a value, each followed by its reasons. */
#include <string.h>

#include "watch/causes/wording/explanation.h"

enum { MOST_ON_TOP = 12, MOST_ORIGINS = 3, MOST_RULED_OUT = 3, COST_OF_PASSING = 4 };

static const char *string_of(const struct explanation *explanation, int string)
{
    return wired_string(explanation->tracer->wired, string);
}

char *stage_remark(const struct explanation *explanation, const struct stage *stage, uint64_t time)
{
    int instance = wired_net(explanation->tracer->wired, stage->write.bits.net)->instance;
    uint64_t moment = stage->write.view.moment,
             ticks = moment && time > time_of(moment) ? time - time_of(moment) : 0;
    uint64_t pixel = explanation->tracer->pixel_ticks,
             clock = explanation->tracer->wired->run->clock_period;
    /* Where a pixel takes several clocks, its sample may be at any of them. */
    bool is_in_clocks = clock && pixel > clock && pixel % clock == 0;
    long long count = (long long)(is_in_clocks ? ticks / clock : (ticks + pixel / 2) / pixel);
    struct text remark = {0};
    if (count)
        text_add(&remark, "%lld %s%s earlier", count, is_in_clocks ? "clock" : "pixel",
                 plural(count));
    /* A port's line is outside its instance. */
    if (instance && !stage->write.statement->is_port)
        text_add_item(&remark, string_format("in %s", string_of(explanation, instance)));
    return remark.length ? string_format("  (%s)", remark.data) : "";
}

static char *stage_words(const struct explanation *explanation, const struct stage *stage)
{
    return string_format("%s  %s%s", string_of(explanation, stage->place),
                         string_of(explanation, stage->quote),
                         stage_remark(explanation, stage, explanation->time));
}

static const char *describe_outside(const struct wired *wired, int net)
{
    FOR_EACH_DRIVER (it, wired->schematic, net) {
        const char *place = wired_string(wired, wired->schematic->terms[it->term].place);
        if (it->kind == DRIVER_TIMED)
            return string_format("from a block with delays, such as that at %s", place);
        if (it->kind == DRIVER_LOGIC)
            return string_format("an older value: the block at %s did not set it this time", place);
    }
    if (wired_net(wired, net)->is_pin)
        return "an input";
    return wired_net(wired, net)->files ? "and gamevpi finds no line of a file that filled it"
                                        : "and gamevpi finds no assignment that set it";
}

char *origin_words(const struct explanation *explanation, const struct origin *origin)
{
    if (origin->kind <= ORIGIN_STATE)
        return NULL;
    const struct net *net = wired_net(explanation->tracer->wired, origin->bits.net);
    struct bits bits = origin->bits;
    struct logic value = origin->value;
    if (origin->kind == ORIGIN_FILE && net->width <= LOGIC_MAX_BITS) {
        bits = (struct bits){bits.net, net->width, bits.offset - bits.offset % net->width};
        value = read_bits(explanation->tracer, bits, origin->view);
    }
    char *fact = string_format("%s is %s", notation_name(explanation->notation, bits, 0),
                               notation_value(explanation->notation, bits, value));
    if (origin->kind == ORIGIN_FILE)
        return string_format(net_changes(explanation->tracer->wired, bits.net)
                                 ? "%s, as it was filled from %s"
                                 : "%s, from %s",
                             fact, origin->file_line);
    if (origin->kind == ORIGIN_OUTSIDE)
        return string_format("%s, %s", fact,
                             describe_outside(explanation->tracer->wired, bits.net));
    if (origin->kind == ORIGIN_LOST)
        return string_format("%s. The trace stops here: gamevpi cannot follow %s", fact,
                             string_of(explanation, origin->term->place));
    return string_format("%s. The trace stops here: from %s gamevpi works out %s", fact,
                         string_of(explanation, origin->term->place),
                         notation_value(explanation->notation, bits, origin->computed));
}

static void add_facts(struct facts *facts, const struct fact *first, int count)
{
    for (int i = 0; i < count; i++) {
        GROW(facts->items, facts->count);
        facts->items[facts->count++] = first[i];
    }
}

/* The facts of the condition that starts at this one. */
static struct facts condition_at(const struct facts *all, int first)
{
    struct facts one = *all;
    one.items += first;
    for (one.count = 1;
         first + one.count < all->count && one.items[one.count].condition == one.items->condition;)
        one.count++;
    return one;
}

static bool has_test(const struct facts *facts)
{
    for (int i = 0; i < facts->count; i++)
        if (facts->items[i].kind == FACT_TEST)
            return true;
    return false;
}

/* Adds a line, and moves the lines that are below another to it. */
static void add_with_lines(struct explanation *explanation, struct line *parent, bool is_shown,
                           char *text, const struct line *other)
{
    struct line *line = line_add(explanation, parent, is_shown, text);
    line->first = other->first;
    line->last = other->last;
}

/* The lines that are being added below one line. */
struct section {
    struct explanation *explanation;
    struct line *parent;
    bool is_shown;
    struct name_set said; /* the lines of the latest group of statements */
    int reason_count;     /* how many reasons that group has so far */
    bool is_aside;        /* the group only hands on what another has chosen */
};

static void add_reason(struct section *it, struct line *parent, const struct facts *facts)
{
    const struct fact *first = facts->items;
    bool has_place = has_test(facts);
    struct text text = {0};
    if (parent != it->parent || it->reason_count > 0)
        text_add(&text, "and ");
    else
        text_add(&text, has_place || first->kind != FACT_VALUE ? "because " : "with ");
    if (parent == it->parent)
        it->reason_count++;
    if (has_place)
        text_add(&text, "%s  ",
                 string_of(it->explanation, first->kind == FACT_TEST && first->term->place
                                                ? first->term->place
                                                : first->place));
    if (facts_leave_out_tests(facts))
        text_add(&text, first->rules_out ? "rules out another branch: " : "chooses it: ");
    text_add(&text, "%s", facts_phrase(facts));
    line_add_leads(
        it->explanation,
        line_add(it->explanation, parent, it->is_shown && parent == it->parent, text.data), facts,
        it->is_aside ? COST_OF_PASSING : 0, it->is_aside);
}

/* Adds a line for each condition that has a test, and whose `rules_out` is as given. The first
 * `hidden` of them go below one line at the end. Returns how many conditions with a test it has
 * skipped. */
static int add_tests(struct section *it, const struct facts *all, bool rule_out, int hidden)
{
    struct line *more = NEW(struct line);
    struct facts one;
    int others = 0, count = 0;
    for (int i = 0; i < all->count; i += one.count) {
        one = condition_at(all, i);
        if (!has_test(&one))
            continue;
        if (one.items->rules_out == rule_out)
            add_reason(it, count++ < hidden ? more : it->parent, &one);
        else
            others++;
    }
    if (hidden)
        add_with_lines(it->explanation, it->parent, it->is_shown,
                       string_format("and %d more branch%s ruled out", hidden,
                                     hidden > 1 ? "es were" : " was"),
                       more);
    return others;
}

/* The conditions with no test share one line. The others have a line each: first those that chose
 * the statement, and then those that ruled out another. */
static void add_reasons(struct section *it, const struct facts *all)
{
    struct facts flags = facts_for(it->explanation), one;
    it->reason_count = 0;
    for (int i = 0; i < all->count; i += one.count) {
        one = condition_at(all, i);
        if (!has_test(&one))
            add_facts(&flags, one.items, one.count);
    }
    if (flags.count)
        add_reason(it, it->parent, &flags);
    int ruled_out = add_tests(it, all, false, 0);
    add_tests(it, all, true, (int)max64(ruled_out - MOST_RULED_OUT, 0));
}

/* A statement, and why it took effect. */
struct entry {
    char *words, *note;
    struct facts reasons, operands;
    int distance; /* from the origin, in entries */
    char *phrase; /* the reasons in words; entries with the same phrase form a group */
};

struct entries {
    struct entry *items;
    int count;
};

static void add_entry(struct entries *entries, struct entry entry)
{
    entry.phrase = string_format("%d %s", entry.distance > 0, facts_phrase(&entry.reasons));
    GROW(entries->items, entries->count);
    entries->items[entries->count++] = entry;
}

/* The stages inside the line that made the value are described with that line. The operands of a
 * single bit are its reasons. */
static void list_entries(struct explanation *explanation, struct entries *entries,
                         const struct origin *origin)
{
    const struct stage *made = origin_line(origin), *it = origin->stage;
    struct entry entry = {made ? stage_words(explanation, made) : NULL,
                          origin_words(explanation, origin), facts_for(explanation),
                          facts_for(explanation)};
    for (; it && made && it != made->outer; it = it->outer)
        facts_add_stage(&entry.reasons, it, it == made);
    entry.operands.next.condition = entry.reasons.next.condition;
    facts_add_origin(origin->kind == ORIGIN_COMPUTED && origin->term->width == 1 ? &entry.reasons
                                                                                 : &entry.operands,
                     origin);
    add_entry(entries, entry);
    for (int distance = 1; it; it = it->outer) {
        struct facts reasons = facts_for(explanation);
        facts_add_stage(&reasons, it, false);
        /* A task's argument has the conditions of the call, as its statements do. */
        if (it->quote && reasons.count &&
            !strstr(facts_phrase(&entry.reasons), facts_phrase(&reasons)))
            add_entry(entries,
                      (struct entry){string_format("through %s", stage_words(explanation, it)),
                                     .reasons = reasons, .distance = distance++});
    }
}

static void add_new_line(struct section *section, char *words)
{
    if (words && name_set_add_new(&section->said, words))
        line_add(section->explanation, section->parent, section->is_shown, words);
}

/* Red, green and blue often have a statement each, and the same reasons. Those come once, after all
 * three. Of the statements that only hand them on, the first stands for the others. */
static void describe_group(struct section *section, const struct entry *first,
                           const struct entry *end)
{
    struct facts facts = facts_for(section->explanation);
    add_facts(&facts, first->reasons.items, first->reasons.count);
    section->is_aside = first->distance > 1;
    if (first->distance)
        end = first + 1;
    section->said = (struct name_set){0};
    for (const struct entry *it = first; it < end; it++)
        if (strcmp(it->phrase, first->phrase) == 0)
            add_new_line(section, it->words);
    for (const struct entry *it = first; it < end; it++) {
        if (strcmp(it->phrase, first->phrase) == 0) {
            add_new_line(section, it->note);
            add_facts(&facts, it->operands.items, it->operands.count);
        }
    }
    add_reasons(section, &facts);
}

/* A dark channel that is the OR of dark layers says nothing, if another channel is lit. */
static bool is_dark_beside_lit(const struct trail *trail, const struct origin *origin)
{
    bool has_lit = false;
    for (int i = 0; i < trail->count; i++)
        has_lit |= !logic_is(trail->items[i].value, 0);
    return has_lit && origin->kind == ORIGIN_COMPUTED && logic_is(origin->value, 0) &&
           (origin->term->op == OP_OR || origin->term->op == OP_EXTEND);
}

void describe_trail(struct explanation *explanation, struct line *parent, const struct trail *trail,
                    bool is_shown)
{
    struct line *more = NULL;
    struct entries entries = {0};
    struct name_set phrases = {0};
    int furthest = 0, groups = 0;
    for (const struct origin *it = trail->items; it < trail->items + trail->count; it++)
        if (!is_dark_beside_lit(trail, it))
            list_entries(explanation, &entries, it);
    const struct entry *end = entries.items + entries.count;
    for (const struct entry *it = entries.items; it < end; it++)
        furthest = (int)max64(furthest, it->distance);
    for (int distance = 0; distance <= furthest; distance++) {
        for (const struct entry *it = entries.items; it < end; it++) {
            if (it->distance != distance || !name_set_add_new(&phrases, it->phrase))
                continue;
            bool has_room = !is_shown || explanation->shown_count < MOST_ON_TOP;
            if (is_shown && has_room && distance == 0)
                has_room = groups++ < MOST_ORIGINS;
            if (!has_room && !more)
                more = NEW(struct line);
            struct section section = {explanation, has_room ? parent : more, is_shown && has_room};
            describe_group(&section, it, end);
        }
    }
    if (more)
        add_with_lines(explanation, parent, true, "and more statements", more);
}
