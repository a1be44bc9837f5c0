#include "io/media/resampler.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum { PHASES = 256 };

static const double cutoff = 20000.0 / SOUND_RATE, offset_cutoff = 8.0 / SOUND_RATE;

/* A sinc under a Blackman window. */
static double impulse(double at)
{
    double turn = 2 * M_PI * at / RESAMPLER_TAPS;
    if (fabs(turn) >= M_PI)
        return 0;
    return (0.42 + 0.5 * cos(turn) + 0.08 * cos(2 * turn)) *
           (at == 0 ? 2 * cutoff : sin(2 * M_PI * cutoff * at) / (M_PI * at));
}

/* How much a unit step rises in each sample, if it comes this part of the way through the middle
 * one. */
static const double *slopes_at(int phase)
{
    enum { PARTS = 8 };
    static double table[PHASES + 1][RESAMPLER_TAPS];
    static bool is_made[PHASES + 1];
    if (is_made[phase])
        return table[phase];
    double sum = 0;
    for (int tap = 0; tap < RESAMPLER_TAPS; tap++) {
        for (int part = 0; part < PARTS; part++)
            table[phase][tap] +=
                impulse(tap - 0.5 * RESAMPLER_TAPS + (part + 0.5) / PARTS - (double)phase / PHASES);
        sum += table[phase][tap];
    }
    for (int tap = 0; tap < RESAMPLER_TAPS; tap++)
        table[phase][tap] /= sum;
    is_made[phase] = true;
    return table[phase];
}

static void make_room(struct resampler *resampler, int64_t needed)
{
    int64_t old = resampler->capacity;
    if (needed <= old)
        return;
    resampler->capacity = 2 * needed;
    resampler->slopes =
        memory_resize(resampler->slopes, (size_t)resampler->capacity, sizeof(double));
    memset(resampler->slopes + old, 0, (size_t)(resampler->capacity - old) * sizeof(double));
}

void resampler_step(struct resampler *resampler, double position, double level)
{
    if (!resampler->has_level) { /* the sound starts at its first level, with no click */
        resampler->has_level = true;
        resampler->level = resampler->sum = level;
        if (resampler->removes_offset)
            resampler->offset = level;
    }
    double height = level - resampler->level, phase = (position - floor(position)) * PHASES;
    resampler->level = level;
    int64_t first = (int64_t)position + 1 - RESAMPLER_TAPS / 2 - resampler->taken;
    make_room(resampler, first + RESAMPLER_TAPS);
    const double *early = slopes_at((int)phase), *late = slopes_at((int)phase + 1);
    double late_part = height * (phase - floor(phase)), early_part = height - late_part;
    int tap = 0;
    for (; first + tap < 0; tap++)
        resampler->sum += early_part * early[tap] + late_part * late[tap];
    for (; tap < RESAMPLER_TAPS; tap++)
        resampler->slopes[first + tap] += early_part * early[tap] + late_part * late[tap];
}

void resampler_take(struct resampler *resampler, int16_t *samples, int count, int stride)
{
    make_room(resampler, count + 1);
    for (int i = 0; i < count; i++, samples += stride) {
        resampler->sum += resampler->slopes[i];
        if (resampler->removes_offset)
            resampler->offset += 2 * M_PI * offset_cutoff * (resampler->sum - resampler->offset);
        *samples = (int16_t)lround(
            fmax(fmin((resampler->sum - resampler->offset) * 32768, INT16_MAX), INT16_MIN));
    }
    size_t left = (size_t)(resampler->capacity - count);
    memmove(resampler->slopes, resampler->slopes + count, left * sizeof(double));
    memset(resampler->slopes + left, 0, (size_t)count * sizeof(double));
    resampler->taken += count;
}

void resampler_free(struct resampler *resampler)
{
    free(resampler->slopes);
}
