/* The top of a cause: the statements that made a value, each followed by its reasons. */
#include <string.h>

#include "watch/causes/wording/telling.h"

enum { MOST_ON_TOP = 12, MOST_ORIGINS = 3, MOST_RULED_OUT = 3, COST_OF_PASSING = 4 };

static const char *string_of(const struct telling *telling, int string)
{
    return wired_string(telling->tracer->wired, string);
}

char *stage_remark(const struct telling *telling, const struct stage *stage, uint64_t time)
{
    int instance = wired_net(telling->tracer->wired, stage->write.bits.net)->instance;
    uint64_t moment = stage->write.view.moment,
             ticks = moment && time > time_of(moment) ? time - time_of(moment) : 0;
    uint64_t pixel = telling->tracer->pixel_ticks,
             clock = telling->tracer->wired->run->clock_period;
    /* Where a pixel takes several clocks, its sample may be at any of them. */
    bool is_in_clocks = clock && pixel > clock && pixel % clock == 0;
    long long count = (long long)(is_in_clocks ? ticks / clock : (ticks + pixel / 2) / pixel);
    struct text remark = {0};
    if (count)
        text_add(&remark, "%lld %s%s earlier", count, is_in_clocks ? "clock" : "pixel",
                 plural(count));
    /* A port's line is outside its instance. */
    if (instance && !stage->write.statement->is_port)
        text_add_item(&remark, string_format("in %s", string_of(telling, instance)));
    return remark.length ? string_format("  (%s)", remark.data) : "";
}

static char *stage_words(const struct telling *telling, const struct stage *stage)
{
    return string_format("%s  %s%s", string_of(telling, stage->place),
                         string_of(telling, stage->quote),
                         stage_remark(telling, stage, telling->time));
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

char *origin_words(const struct telling *telling, const struct origin *origin)
{
    if (origin->kind <= ORIGIN_STATE)
        return NULL;
    const struct net *net = wired_net(telling->tracer->wired, origin->bits.net);
    struct bits bits = origin->bits;
    struct logic value = origin->value;
    if (origin->kind == ORIGIN_FILE && net->width <= LOGIC_MAX_BITS) {
        bits = (struct bits){bits.net, net->width, bits.offset - bits.offset % net->width};
        value = read_bits(telling->tracer, bits, origin->view);
    }
    char *fact = string_format("%s is %s", notation_name(telling->notation, bits, 0),
                               notation_value(telling->notation, bits, value));
    if (origin->kind == ORIGIN_FILE)
        return string_format(net_changes(telling->tracer->wired, bits.net)
                                 ? "%s, as it was filled from %s"
                                 : "%s, from %s",
                             fact, origin->file_line);
    if (origin->kind == ORIGIN_OUTSIDE)
        return string_format("%s, %s", fact, describe_outside(telling->tracer->wired, bits.net));
    if (origin->kind == ORIGIN_LOST)
        return string_format("%s. The trace stops here: gamevpi cannot follow %s", fact,
                             string_of(telling, origin->term->place));
    return string_format("%s. The trace stops here: from %s gamevpi works out %s", fact,
                         string_of(telling, origin->term->place),
                         notation_value(telling->notation, bits, origin->computed));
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
static void add_with_lines(struct telling *telling, struct line *parent, bool is_shown, char *text,
                           const struct line *other)
{
    struct line *line = line_add(telling, parent, is_shown, text);
    line->first = other->first;
    line->last = other->last;
}

/* The lines that are being added below one line. */
struct section {
    struct telling *telling;
    struct line *parent;
    bool is_shown;
    struct name_set said; /* of the latest group of statements */
    int reason_count;     /* the same */
    bool is_aside;        /* the group only hands on what another has chosen */
};

static void add_reason(struct section *it, struct line *parent, const struct facts *facts)
{
    const struct fact *first = facts->items;
    bool has_place = has_test(facts);
    struct text text = {0};
    text_add(&text, parent != it->parent || it->reason_count++ ? "and "
                    : has_place || first->kind != FACT_VALUE   ? "because "
                                                               : "with ");
    if (has_place)
        text_add(&text, "%s  ",
                 string_of(it->telling, first->kind == FACT_TEST && first->term->place
                                            ? first->term->place
                                            : first->place));
    if (facts_leave_out_tests(facts))
        text_add(&text, first->rules_out ? "rules out another branch: " : "chooses it: ");
    text_add(&text, "%s", facts_phrase(facts));
    line_add_leads(it->telling,
                   line_add(it->telling, parent, it->is_shown && parent == it->parent, text.data),
                   facts, it->is_aside ? COST_OF_PASSING : 0, it->is_aside);
}

/* Adds a line for each condition that compares something, and does or does not rule out a
 * statement. The first `hidden` go below one line at the end. Returns how many of the other kind
 * there are. */
static int add_tests(struct section *it, const struct facts *all, bool rule_out, int hidden)
{
    struct line *more = NEW(struct line);
    struct facts one;
    int others = 0, count = 0;
    for (int i = 0; i < all->count; i += one.count) {
        one = condition_at(all, i);
        if (has_test(&one) && one.items->rules_out == rule_out)
            add_reason(it, count++ < hidden ? more : it->parent, &one);
        else
            others += has_test(&one);
    }
    if (hidden)
        add_with_lines(it->telling, it->parent, it->is_shown,
                       string_format("and %d more branch%s ruled out", hidden,
                                     hidden > 1 ? "es were" : " was"),
                       more);
    return others;
}

/* One line has all the conditions that compare nothing. Each other has a line: first those that
 * chose the statement, and then those that ruled out another. */
static void add_reasons(struct section *it, const struct facts *all)
{
    struct facts flags = facts_for(it->telling), one;
    it->reason_count = 0;
    for (int i = 0; i < all->count; i += one.count) {
        one = condition_at(all, i);
        if (!has_test(&one))
            add_facts(&flags, one.items, one.count);
    }
    if (flags.count)
        add_reason(it, it->parent, &flags);
    int ruled_out = add_tests(it, all, false, 0),
        hidden = (int)max64(ruled_out - MOST_RULED_OUT, 0);
    add_tests(it, all, true, hidden);
}

/* A statement, and why it took effect. */
struct entry {
    char *words, *note;
    struct facts reasons, operands;
    int distance; /* from the origin, in entries */
    char *phrase; /* of the reasons */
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

/* What lies inside the line that made the value is told with that line. The operands of a single
 * bit are its reasons. */
static void list_entries(struct telling *telling, struct entries *entries,
                         const struct origin *origin)
{
    const struct stage *made = origin_line(origin), *it = origin->stage;
    struct entry entry = {made ? stage_words(telling, made) : NULL, origin_words(telling, origin),
                          facts_for(telling), facts_for(telling)};
    for (; it && made && it != made->outer; it = it->outer)
        facts_add_stage(&entry.reasons, it, it == made);
    entry.operands.next.condition = entry.reasons.next.condition;
    facts_add_origin(origin->kind == ORIGIN_COMPUTED && origin->term->width == 1 ? &entry.reasons
                                                                                 : &entry.operands,
                     origin);
    add_entry(entries, entry);
    for (int distance = 1; it; it = it->outer) {
        struct facts reasons = facts_for(telling);
        facts_add_stage(&reasons, it, false);
        /* A task's argument has the conditions of the call, as its statements do. */
        if (it->quote && reasons.count &&
            !strstr(facts_phrase(&entry.reasons), facts_phrase(&reasons)))
            add_entry(entries, (struct entry){string_format("through %s", stage_words(telling, it)),
                                              .reasons = reasons, .distance = distance++});
    }
}

static void add_new_line(struct section *section, char *words)
{
    if (words && name_set_add_new(&section->said, words))
        line_add(section->telling, section->parent, section->is_shown, words);
}

/* Red, green and blue often have a statement each, and the same reasons. Those come once, after all
 * three. Of the statements that only hand them on, the first stands for the others. */
static void tell_group(struct section *section, const struct entry *first, const struct entry *end)
{
    struct facts facts = facts_for(section->telling);
    add_facts(&facts, first->reasons.items, first->reasons.count);
    section->is_aside = first->distance > 1;
    end = first->distance ? first + 1 : end;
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

void tell_trail(struct telling *telling, struct line *parent, const struct trail *trail,
                bool is_shown)
{
    struct section section;
    struct line *more = NULL;
    struct entries entries = {0};
    struct name_set phrases = {0};
    int furthest = 0, groups = 0;
    for (const struct origin *it = trail->items; it < trail->items + trail->count; it++)
        if (!is_dark_beside_lit(trail, it))
            list_entries(telling, &entries, it);
    const struct entry *end = entries.items + entries.count;
    for (const struct entry *it = entries.items; it < end; it++)
        furthest = (int)max64(furthest, it->distance);
    for (int distance = 0; distance <= furthest; distance++) {
        for (const struct entry *it = entries.items; it < end; it++) {
            if (it->distance != distance || !name_set_add_new(&phrases, it->phrase))
                continue;
            bool has_room = !is_shown || (telling->shown_count < MOST_ON_TOP &&
                                          (distance || groups++ < MOST_ORIGINS));
            more = more || has_room ? more : NEW(struct line);
            section = (struct section){telling, has_room ? parent : more, is_shown && has_room};
            tell_group(&section, it, end);
        }
    }
    if (more)
        add_with_lines(telling, parent, true, "and more statements", more);
}
