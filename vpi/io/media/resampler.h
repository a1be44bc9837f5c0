/* Turns a signal that changes in steps, at any moments, into samples with no aliasing. Each step is
 * added as a band-limited one, so the cost follows the changes and not the clock. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { SOUND_RATE = 48000, RESAMPLER_TAPS = 48 };

/* A zeroed struct is ready to use. Positions are in samples, and never decrease. */
struct resampler {
    bool removes_offset; /* as a capacitor before a speaker does */
    bool has_level;
    double level;       /* of the input, after the latest step */
    double sum, offset; /* the output is the sum of the slopes so far, less the offset */
    int64_t taken;      /* how many samples have been written out */
    double *slopes;     /* by how much each sample rises, from sample `taken` on */
    int64_t capacity;
};

void resampler_step(struct resampler *resampler, double position, double level);
/* Writes the next `count` samples, `stride` apart. They are final once no step can come before
 * their end plus RESAMPLER_TAPS / 2. */
void resampler_take(struct resampler *resampler, int16_t *samples, int count, int stride);
void resampler_free(struct resampler *resampler);
