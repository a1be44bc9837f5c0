/* The power-up states that are tried: ones, zeros, one bit of each word, mixed ones and low ones.
 *
 * Picture the states as rows, and the unset bits as columns. Each of the first columns is 1 in its
 * own half of the mixed rows, so any two of them are 0,1 in one row and 1,0 in another. Other bits
 * are random there. In a low state each wide word is a small number, which puts a position on the
 * screen. */
#include <stdlib.h>
#include <string.h>

#include "auto/power_up/parts.h"
#include "base/number.h"

enum { MOST_ROWS = 6, NARROWEST_POSITION = 5, LOW_SPREAD = 8 };

/* By the number of rows: the ways to choose half of them. */
static const int columns_for[MOST_ROWS + 1] = {1, 1, 2, 3, 6, 10, 20};
/* For a tiny screen, a small one, and VGA counted from the picture or from the syncs. */
static const int low_values[] = {4, 36, 150};

static int64_t bits_of(const struct variable *variable)
{
    return (int64_t)variable->width * word_count(variable);
}

/* The multiplier is arbitrary. It only keeps the seeds far apart. */
static unsigned short seed_of_row(int row)
{
    return (unsigned short)(0x9E37 * (row + 1));
}

void states_choose(struct survey *survey)
{
    struct variable *end = survey->variables + survey->count;
    int columns = 0, rows = 0;
    bool has_position = false, has_others = false;
    for (int bits = 1; bits <= columns_for[MOST_ROWS]; bits++) {
        for (struct variable *it = survey->variables; it < end; it++) {
            if (it->is_unset && bits_of(it) == bits && columns + bits <= columns_for[MOST_ROWS]) {
                it->column = columns;
                columns += bits;
            }
        }
    }
    for (const struct variable *it = survey->variables; it < end; it++) {
        has_position |= it->is_unset && it->width >= NARROWEST_POSITION;
        has_others |= it->is_unset && it->column == NO_COLUMN;
    }
    while (columns_for[rows] < max64(columns, has_others ? 2 : 0))
        rows++;
    for (int row = 0; row < rows; row++)
        survey->states[survey->state_count++] =
            (struct state){STATE_MIXED, row, rows, .seed = {0, 0, seed_of_row(row)}};
    for (int row = 0; row < COUNT_OF(low_values) && has_position; row++)
        survey->states[survey->state_count++] =
            (struct state){STATE_LOW, row, .seed = {1, 0, seed_of_row(row)}};
}

/* Whether a column is 1 in this mixed state. Column n follows the nth number that has half of its
 * bits set, with one bit for each row. */
static bool is_set_in_row(const struct state *state, int column)
{
    for (unsigned chosen = 0;; chosen++) {
        if (__builtin_popcount(chosen) != state->rows / 2)
            continue;
        if (column == 0)
            return chosen >> state->row & 1;
        column--;
    }
}

void state_fill(struct state *state, const struct variable *variable, int word, char *digits)
{
    int width = (int)strlen(digits);
    bool is_low = state->kind == STATE_LOW && width >= NARROWEST_POSITION;
    long low = is_low ? low_values[state->row] + nrand48(state->seed) % LOW_SPREAD : 0;
    for (int bit = 0; bit < width; bit++) {
        bool level =
            state->kind == STATE_ONES || (state->kind == STATE_ONE_HOT && bit == state->row);
        if (is_low)
            level = bit < 8 && low >> bit & 1;
        else if (state->rows && variable->column != NO_COLUMN)
            level = is_set_in_row(state, variable->column + word * width + bit);
        else if (state->kind >= STATE_MIXED)
            level = erand48(state->seed) < 0.5;
        if (digits[width - 1 - bit] == 'x')
            digits[width - 1 - bit] = level ? '1' : '0';
    }
}
