#include "watch/causes/unknowns.h"

#include <stdlib.h>
#include <string.h>

#include "watch/causes/declaration.h"
#include "watch/hierarchy.h"

enum { MAX_INSPECTIONS = 20000, MAX_KEPT_BYTES = 8 << 20, MOST_NAMED = 50 };

/* A letter for each register. */
enum { IS_KNOWN = '.', IS_UNKNOWN = 'x', NEVER_KNOWN = 'n' };

struct reading {
    uint64_t time;
    char *states;
};

struct unknowns {
    handle_t scope;
    struct handles registers;
    struct reading *readings; /* only those that differ from the one before */
    int count, inspections;
};

static void free_unknowns(void *context)
{
    struct unknowns *unknowns = context;
    for (int i = 0; i < unknowns->count; i++)
        free(unknowns->readings[i].states);
    free(unknowns->readings);
    free(unknowns->registers.items);
    free(unknowns);
}

struct unknowns *unknowns_new(struct run *run, handle_t scope)
{
    struct unknowns *unknowns = NEW(struct unknowns);
    *unknowns = (struct unknowns){scope};
    run_on(run, EVENT_FREE, free_unknowns, unknowns);
    return unknowns;
}

void unknowns_inspect(struct unknowns *unknowns, uint64_t time)
{
    if (unknowns->inspections++ == 0)
        unknowns->registers = variables_within(unknowns->scope, THE_REGISTERS);
    int count = unknowns->registers.count;
    if (unknowns->inspections > MAX_INSPECTIONS ||
        (int64_t)unknowns->count * count > MAX_KEPT_BYTES) {
        unknowns->inspections = MAX_INSPECTIONS;
        return;
    }
    const char *before = unknowns->count ? unknowns->readings[unknowns->count - 1].states : NULL;
    char *states = memory_zeroed((size_t)count + 1, 1);
    for (int i = 0; i < count; i++) {
        const char *digits = host_read_digits(unknowns->registers.items[i]);
        bool is_blank = !strpbrk(digits, "01") && (!before || before[i] == NEVER_KNOWN);
        if (is_blank)
            states[i] = NEVER_KNOWN;
        else
            states[i] = strchr(digits, 'x') ? IS_UNKNOWN : IS_KNOWN;
    }
    if (before && strcmp(before, states) == 0) {
        free(states);
        return;
    }
    GROW(unknowns->readings, unknowns->count);
    unknowns->readings[unknowns->count++] = (struct reading){time, states};
}

void suspects_add(struct suspects *suspects, handle_t variable, bool never_had_value,
                  int unknown_words)
{
    struct text *text = &suspects->lines, load = {0};
    int words = host_describe(variable).words;
    if (++suspects->count > MOST_NAMED) {
        text->length = suspects->named_length;
        text_add(text, "\n  and %d more", suspects->count - MOST_NAMED);
        return;
    }
    text_add(text, "\n  ");
    declaration_add_place(text, variable, NULL, ": ");
    text_add(text, "%s ", host_name(variable, NAME_WITH_PATH));
    if (!words)
        text_add(text, never_had_value ? "has never had a value" : "is X");
    else if (unknown_words == words)
        text_add(text, "is X in all %d words", words);
    else
        text_add(text, "is X in %d of %d words", unknown_words, words);
    if (words)
        declaration_add_place(&load, variable, "$readmem", "");
    if (load.length)
        text_add(text, ": the $readmem at %s did not fill it", load.data);
    suspects->named_length = text->length;
    text_free(&load);
}

/* An integer that is X is nearly always the index of a loop that has not run, so those are listed
 * apart. */
static void add_registers(struct suspects *suspects, const struct unknowns *unknowns,
                          const char *states, char state, bool of_integers)
{
    for (int i = 0; i < unknowns->registers.count; i++) {
        struct object object = host_describe(unknowns->registers.items[i]);
        if (states[i] == state && (object.is_signed && object.width == 32) == of_integers)
            suspects_add(suspects, object.handle, state == NEVER_KNOWN, 0);
    }
}

/* Memories are read only now. A word that is still X has been so all along, as a rule. */
static void add_memories(struct suspects *suspects, handle_t scope)
{
    struct handles memories = variables_within(scope, THE_MEMORIES);
    for (int i = 0; i < memories.count; i++) {
        int unknown = 0;
        for (int word = host_describe(memories.items[i]).words; word-- > 0;)
            if (strchr(host_read_digits(host_word(memories.items[i], word)), 'x'))
                unknown++;
        if (unknown)
            suspects_add(suspects, memories.items[i], true, unknown);
    }
    free(memories.items);
}

/* The states of the last reading up to this time, or else of the first. NULL if there is none. */
static const char *states_at(const struct unknowns *unknowns, uint64_t time)
{
    int i = unknowns->count - 1;
    while (i > 0 && unknowns->readings[i].time > time)
        i--;
    return i < 0 ? NULL : unknowns->readings[i].states;
}

bool unknowns_name(struct unknowns *unknowns, uint64_t time, struct text *text)
{
    struct suspects suspects = {0};
    const char *states = states_at(unknowns, time);
    if (!states)
        return false;
    add_registers(&suspects, unknowns, states, NEVER_KNOWN, false);
    add_memories(&suspects, unknowns->scope);
    add_registers(&suspects, unknowns, states, IS_UNKNOWN, false);
    text_add(text, "%s", text_string(&suspects.lines));
    text_free(&suspects.lines);
    return suspects.count > 0;
}

void unknowns_blame(struct unknowns *unknowns, uint64_t time, struct text *text)
{
    struct text list = {0};
    struct suspects integers = {0};
    if (unknowns_name(unknowns, time, &list)) {
        text_add(text, "\nX at that clock:%s", list.data);
    } else if (unknowns->count) {
        add_registers(&integers, unknowns, states_at(unknowns, time), NEVER_KNOWN, true);
        text_add(text,
                 "\nno register or memory was X: look for a wire that nothing drives or that "
                 "has two drivers, or an index out of range%s%s",
                 integers.count ? "; or at these integers, unless they only count a loop:" : "",
                 text_string(&integers.lines));
    }
    text_free(&integers.lines);
    text_free(&list);
}
