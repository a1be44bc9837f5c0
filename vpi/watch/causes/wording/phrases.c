/* Puts facts into words. */
#include <string.h>

#include "watch/causes/wording/facts.h"

/* If the tests take more letters than LONGEST_TESTS, only their values and their line are given. */
enum { LONGEST_TESTS = 80, MOST_FLAGS = 8, MOST_VALUES = 8 };

char *fact_name(const struct facts *facts, const struct fact *fact)
{
    if (fact->bits.net < 0)
        return memory_copy_string(wired_string(facts->tracer->wired, fact->term->quote));
    return notation_name(facts->notation, fact->bits, fact->term ? fact->term->quote : 0);
}

char *fact_value(const struct facts *facts, const struct fact *fact)
{
    return notation_value(facts->notation, fact->bits, fact->value);
}

/* The select has no net if Verilator has replaced a constant wire with its value. */
static char *describe_outside(const struct facts *facts, const struct term *select)
{
    const struct wired *wired = facts->tracer->wired;
    const struct term *net = term_selected(select);
    return string_format("the index is outside %s",
                         net ? wired_string(wired, wired_net(wired, (int)net->number)->name)
                             : "its range");
}

static void add_new(struct words *words, const char *word)
{
    if (!words_have(words, word))
        WORDS_ADD(words, word);
}

/* As in "a, b and c", or "a, b and 7 more". */
static void add_list(struct text *text, const struct words *words, int most, const char *last_joint)
{
    for (int i = 0; i < words->count && i < most; i++) {
        if (i > 0)
            text_add(text, "%s", i == words->count - 1 ? last_joint : ", ");
        text_add(text, "%s", words->items[i]);
    }
    if (words->count > most)
        text_add(text, " and %d more", words->count - most);
}

/* Tests that hold are joined as the source would join them. */
static struct words list_tests(const struct facts *facts)
{
    struct words tests = {0}, holding = {0};
    struct text joined = {0};
    size_t length = 0;
    for (const struct fact *it = facts->items; it < facts->items + facts->count; it++) {
        const char *quote = it->kind == FACT_TEST && it->term->quote ? fact_name(facts, it) : NULL;
        if (quote && it->value.bits)
            add_new(&holding, quote);
        else if (quote)
            add_new(&tests, string_format("%s is %s", quote, it->value.unknown ? "X" : "false"));
    }
    for (int i = 0; i < holding.count; i++)
        text_add(&joined, "%s%s", holding.items[i], i + 1 < holding.count ? " && " : " is true");
    if (joined.length)
        words_add(&tests, joined.data);
    for (int i = 0; i < tests.count; i++)
        length += strlen(tests.items[i]);
    return length > LONGEST_TESTS && tests.count + holding.count > 2 ? (struct words){0} : tests;
}

bool facts_leave_out_tests(const struct facts *facts)
{
    bool has_test = false;
    for (const struct fact *it = facts->items; it < facts->items + facts->count; it++)
        has_test |= it->kind == FACT_TEST;
    return has_test && !list_tests(facts).count;
}

char *facts_phrase(const struct facts *facts)
{
    struct words clauses = {0}, values = {0}, constants = {0}, tests = list_tests(facts);
    for (const struct fact *it = facts->items; it < facts->items + facts->count; it++)
        if (it->kind == FACT_OUTSIDE)
            add_new(&clauses, describe_outside(facts, it->term));
        else if (it->kind == FACT_FLAG)
            add_new(&clauses,
                    string_format("%s is %s", fact_name(facts, it), fact_value(facts, it)));
    for (const struct fact *it = facts->items; it < facts->items + facts->count; it++) {
        if (it->kind == FACT_TEST && tests.count) {
            words_add_split(&constants, wired_string(facts->tracer->wired, it->term->constants),
                            ",");
        } else if (it->kind == FACT_VALUE) {
            const char *name = fact_name(facts, it), *value = fact_value(facts, it);
            if (!words_have(&clauses, string_format("%s is %s", name, value)))
                add_new(&values, string_format("%s = %s", name, value));
        }
    }
    for (int i = 0; i < constants.count; i++) {
        const char *constant = constants.items[i];
        add_new(&values, *constant == ' ' ? constant + 1 : constant);
    }
    words_add_all(&clauses, &tests);
    struct text text = {0};
    text_add(&text, "%s", "");
    add_list(&text, &clauses, MOST_FLAGS, " and ");
    if (clauses.count && values.count)
        text_add(&text, "%s", tests.count ? ": " : "; ");
    add_list(&text, &values, MOST_VALUES, ", ");
    return text.data;
}
