/* The top of a cause: the statements that made a value, each followed by its reasons. */
#include <string.h>

#include "watch/causes/wording/telling.h"

enum { MOST_RULED_OUT = 3, COST_OF_PASSING = 4 };

static const char *string_of(const struct telling *telling, int string)
{
    return wired_string(telling->tracer->wired, string);
}

char *stage_words(const struct telling *telling, const struct stage *stage)
{
    int instance = wired_net(telling->tracer->wired, stage->write.bits.net)->instance;
    /* A port's line is outside its instance. */
    bool names_instance = instance && *string_of(telling, stage->quote) != '.';
    return string_format("%s  %s%s%s", string_of(telling, stage->place),
                         string_of(telling, stage->quote), names_instance ? "  // in " : "",
                         names_instance ? string_of(telling, instance) : "");
}

static const char *describe_outside(const struct wired *wired, int net)
{
    if (net_has_driver(wired, net, DRIVER_TIMED))
        return "which a block with delays has set";
    if (net_has_driver(wired, net, DRIVER_LOGIC))
        return "which no assignment has set at this clock: it keeps an older value";
    return wired_net(wired, net)->is_pin ? "an input" : "which no assignment has set";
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
        return string_format("%s, from %s", fact, origin->file_line);
    if (origin->kind == ORIGIN_OUTSIDE)
        return string_format("%s, %s", fact, describe_outside(telling->tracer->wired, bits.net));
    if (origin->kind == ORIGIN_LOST)
        return string_format("%s. The trace stops here: gamevpi cannot follow %s", fact,
                             string_of(telling, origin->term->place));
    return string_format("%s. The trace stops here: from %s gamevpi works out %s", fact,
                         string_of(telling, origin->term->place),
                         notation_value(telling->notation, bits, origin->computed));
}

static struct facts facts_where(const struct facts *all,
                                bool (*fits)(const struct facts *, const struct fact *, int),
                                int wanted)
{
    struct facts some = {all->tracer, all->notation};
    for (const struct fact *it = all->items; it < all->items + all->count; it++) {
        if (fits(all, it, wanted)) {
            GROW(some.items, some.count);
            some.items[some.count++] = *it;
        }
    }
    return some;
}

static bool is_of_condition(const struct facts *all, const struct fact *fact, int condition)
{
    (void)all;
    return fact->condition == condition;
}

static bool has_test(const struct facts *all, const struct fact *fact, int wanted)
{
    const struct fact *it = fact;
    while (it > all->items && it[-1].condition == fact->condition)
        it--;
    for (; it < all->items + all->count && it->condition == fact->condition; it++)
        if (it->kind == FACT_TEST)
            return wanted;
    return !wanted;
}

/* The reasons of one statement, as they are being added. */
struct reasons {
    struct telling *telling;
    struct line *parent;
    const struct facts *facts;
    bool is_shown, is_aside;
    int count;
};

static void add_reason(struct reasons *it, struct line *parent, bool is_shown,
                       const struct facts *facts, const char *place)
{
    bool has_clause = place || facts->items->kind != FACT_VALUE;
    struct line *line =
        line_add(it->telling, parent, is_shown,
                 string_format("%s %s%s%s",
                               it->count++  ? "and"
                               : has_clause ? "because"
                                            : "with",
                               place ? place : "", place ? "  " : "", facts_phrase(facts)));
    line_add_leads(it->telling, line, facts, it->is_aside ? COST_OF_PASSING : 0, it->is_aside);
}

/* Each condition that compares something has a line, and one line has all the others. */
static void add_reasons(struct reasons *it)
{
    const struct facts *all = it->facts;
    struct facts flags = facts_where(all, has_test, false);
    if (flags.count)
        add_reason(it, it->parent, it->is_shown, &flags, NULL);
    struct line *more = NULL;
    int ruled_out = 0;
    for (int rules_out = 0; rules_out <= 1; rules_out++) {
        for (const struct fact *fact = all->items; fact < all->items + all->count; fact++) {
            if (fact->rules_out != rules_out ||
                (fact > all->items && fact[-1].condition == fact->condition) ||
                !has_test(all, fact, true))
                continue;
            struct facts one = facts_where(all, is_of_condition, fact->condition);
            if ((ruled_out += rules_out) > MOST_RULED_OUT && !more)
                more = line_add(it->telling, it->parent, it->is_shown, "");
            add_reason(it, more ? more : it->parent, it->is_shown && !more, &one,
                       string_of(it->telling, fact->place));
        }
    }
    if (more)
        more->own.text = string_format("and %d more branch%s ruled out", ruled_out - MOST_RULED_OUT,
                                       ruled_out > MOST_RULED_OUT + 1 ? "es were" : " was");
}

/* A statement, and why it took effect. */
struct entry {
    char *words, *note, *phrase;
    struct facts facts;
    int distance; /* from the origin, in entries */
};

struct entries {
    struct entry *items;
    int count;
};

static void add_entry(struct entries *entries, struct entry entry)
{
    entry.phrase = facts_phrase(&entry.facts);
    if (entry.distance && !entry.facts.count)
        return;
    GROW(entries->items, entries->count);
    entries->items[entries->count++] = entry;
}

/* What lies inside the line that made the value is told with that line. */
static void list_entries(struct telling *telling, struct entries *entries,
                         const struct origin *origin)
{
    const struct stage *made = origin_line(origin), *it = origin->stage;
    struct facts facts = facts_for(telling);
    for (; it && made && it != made->outer; it = it->outer)
        facts_add_stage(&facts, it, it == made);
    facts_add_origin(&facts, origin);
    add_entry(entries, (struct entry){made ? stage_words(telling, made) : NULL,
                                      origin_words(telling, origin), .facts = facts});
    for (int distance = 1; it; it = it->outer) {
        facts = facts_for(telling);
        facts_add_stage(&facts, it, false);
        distance += facts.count > 0;
        if (it->quote)
            add_entry(entries, (struct entry){string_format("through %s", stage_words(telling, it)),
                                              .facts = facts, distance});
    }
}

static bool is_new(struct name_set *said, const char *words)
{
    return words && name_set_add_new(said, words);
}

/* Red, green and blue often have a statement each, and the same reasons. Those come once, after all
 * three. Of the statements that only hand them on, the first stands for the others. */
static void tell_entries(struct telling *telling, struct line *parent,
                         const struct entries *entries, int distance, bool is_shown,
                         struct name_set *said)
{
    const struct entry *end = entries->items + entries->count;
    for (const struct entry *it = entries->items; it < end; it++) {
        if (it->distance != distance ||
            !name_set_add_new(said, string_format("%d %s", distance > 0, it->phrase)))
            continue;
        for (const struct entry *like = it; like < end && (!distance || like == it); like++)
            if (like->distance == distance && strcmp(like->phrase, it->phrase) == 0 &&
                is_new(said, like->words))
                line_add(telling, parent, is_shown, like->words);
        for (const struct entry *like = it; like < end; like++)
            if (strcmp(like->phrase, it->phrase) == 0 && is_new(said, like->note))
                line_add(telling, parent, is_shown, like->note);
        add_reasons(&(struct reasons){telling, parent, &it->facts, is_shown, distance > 0});
    }
}

/* A dark channel that is the OR of dark layers says nothing, if another channel is lit. */
static bool is_dark_beside_lit(const struct trail *trail, const struct origin *origin)
{
    bool has_lit = false;
    for (int i = 0; i < trail->count; i++)
        has_lit |= !logic_is(trail->items[i].value, 0);
    return has_lit && origin->kind == ORIGIN_COMPUTED && logic_is(origin->value, 0) &&
           origin->term->width > 1 && (origin->term->op == OP_OR || origin->term->op == OP_EXTEND);
}

void tell_trail(struct telling *telling, struct line *parent, const struct trail *trail,
                bool is_shown)
{
    struct entries entries = {0};
    struct name_set said = {0};
    int furthest = 0;
    for (const struct origin *it = trail->items; it < trail->items + trail->count; it++)
        if (!is_dark_beside_lit(trail, it))
            list_entries(telling, &entries, it);
    for (int i = 0; i < entries.count; i++)
        furthest = (int)max64(furthest, entries.items[i].distance);
    for (int distance = 0; distance <= furthest; distance++)
        tell_entries(telling, parent, &entries, distance, is_shown, &said);
}
