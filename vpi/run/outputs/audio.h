/* A sound on its way to a WAV file, a film and the window. Its time is counted in clocks. */
#pragma once

#include "io/media/film.h"
#include "run/checks/check.h"

/* An X that ends within this many clocks is a pipeline filling, and is no failure. */
enum { AUDIO_FILLING_CLOCKS = 1024 };

/* Films and the window get the run's first sound. `path` may be NULL. Returns NULL after an
 * error. */
struct audio *audio_new(struct call_site *site, const char *path, double hz, int channels,
                        bool is_signed, const struct options *options);
/* Gives a channel a new level, or NAN for X, from this clock on. `time` is that clock's. */
void audio_change(struct audio *audio, int channel, int64_t clock, double level, uint64_t time);
/* Promises that every change before this clock has been given, so its samples can be written. */
void audio_reach(struct audio *audio, int64_t clock);
/* `causes` has a line for each register that may be behind an X. */
void audio_end(struct audio *audio, int64_t clock, const char *causes);
/* If the sound turns out to be X, `take_again` is called. It writes the file anew from one power-up
 * state, and returns whether that take had no X. */
void audio_allow_second_take(struct audio *audio, bool (*take_again)(void *context), void *context);

/* The sound for a film whose first frame ended at `time`, with `ticks` from each frame to the next.
 * False if the run has recorded none. */
bool audio_for_film(const struct run *run, uint64_t time, double ticks,
                    struct soundtrack *soundtrack);
/* The samples since the last call, for the window; or NULL. The caller empties it. */
struct text *audio_unplayed(const struct run *run, int *channels);
