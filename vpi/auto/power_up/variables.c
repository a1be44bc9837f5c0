/* The design's registers and memories: listing them, and reading and writing them all at once. */
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "auto/power_up/parts.h"
#include "watch/hierarchy.h"

/* Where there is no X, a wire that nothing drives has a power-up value too. */
void variables_list(struct survey *survey, const struct run *run)
{
    struct handles scopes = scopes_within(NULL), found = {0};
    for (int i = 1; i < scopes.count; i++) {
        host_list(&found, scopes.items[i], THE_REGISTERS);
        host_list(&found, scopes.items[i], THE_MEMORIES);
    }
    for (int i = 0; i < found.count; i++) {
        struct object object = host_describe(found.items[i]);
        if (run->has_x && (!object.is_writable || object.kind == OBJECT_EXPRESSION))
            continue;
        GROW(survey->variables, survey->count);
        survey->variables[survey->count++] =
            (struct variable){object.handle, object.width, object.words, .column = NO_COLUMN};
    }
    free(scopes.items);
    free(found.items);
}

static handle_t word_of(const struct variable *variable, int word)
{
    return variable->words ? host_word(variable->handle, word) : variable->handle;
}

/* Adds the word's digits and a NUL. Returns whether it had an X. */
static bool add_word(struct text *text, const struct variable *variable, int word,
                     struct state *state)
{
    const char *digits = host_read_digits(word_of(variable, word));
    size_t start = text->length;
    text_add_bytes(text, digits, strlen(digits) + 1);
    bool has_x = strchr(digits, 'x') != NULL;
    if (has_x && state)
        state_fill(state, variable, word, text->data + start);
    return has_x;
}

static struct {
    const struct survey *survey;
    struct state state;
} chosen;

static void fill_unknown_bits(void *context)
{
    (void)context;
    const struct survey *survey = chosen.survey;
    struct text digits = {0};
    for (int i = 0; i < survey->count; i++) {
        const struct variable *it = &survey->variables[i];
        if (it->is_left_alone)
            continue;
        for (int word = 0; word < word_count(it); word++) {
            digits.length = 0;
            if (add_word(&digits, it, word, &chosen.state))
                host_write(word_of(it, word), digits.data);
        }
    }
    text_free(&digits);
}

void variables_power_up(const struct survey *survey, struct state state)
{
    static struct deferred fill = {fill_unknown_bits};
    chosen.survey = survey;
    chosen.state = state;
    host_power_up(&fill);
    if (state.kind == STATE_ONES)
        host_replace_x(X_IS_ONES, UINT64_MAX);
}

void variables_add_sums(const struct survey *survey, struct state *state, bool has_memories,
                        struct text *sums)
{
    struct text digits = {0};
    for (int i = 0; i < survey->count; i++) {
        const struct variable *it = &survey->variables[i];
        int words = it->words && !has_memories ? 0 : word_count(it);
        digits.length = 0;
        for (int word = 0; word < words; word++)
            add_word(&digits, it, word, state);
        uint32_t sum = (uint32_t)crc32_z(0, (const Bytef *)digits.data, digits.length);
        text_add_bytes(sums, &sum, sizeof sum);
    }
    text_free(&digits);
}

void variables_add_digits(const struct survey *survey, struct state *state, struct text *digits)
{
    for (int i = 0; i < survey->count; i++)
        for (int word = 0; word < word_count(&survey->variables[i]); word++)
            add_word(digits, &survey->variables[i], word, state);
}

void variables_write(const struct survey *survey, const char *digits)
{
    for (int i = 0; i < survey->count; i++) {
        const struct variable *it = &survey->variables[i];
        for (int word = 0; word < word_count(it); word++) {
            if (!it->is_left_alone && strcmp(host_read_digits(word_of(it, word)), digits) != 0)
                host_write(word_of(it, word), digits);
            digits += strlen(digits) + 1;
        }
    }
}
