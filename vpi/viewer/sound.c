/* Plays the design's sound. */
#include "viewer/viewer.h"

enum { CUSHION_MS = 50, MAX_LAG_MS = 200 };

/* An empty queue is first padded with silence, so that it does not run dry again at once. Samples
 * are dropped while the queue is too long. */
void play_sound(const char *samples, int bytes, int channels)
{
    static const char silence[CUSHION_MS * VIEWER_SOUND_RATE / 1000 * 4];
    static SDL_AudioDeviceID speaker; /* 0 if there is none */
    static int open_channels;
    if (open_channels != channels) {
        SDL_AudioSpec wanted = {.freq = VIEWER_SOUND_RATE,
                                .format = AUDIO_S16SYS,
                                .channels = channels > 1 ? 2 : 1,
                                .samples = 512};
        SDL_CloseAudioDevice(speaker);
        speaker = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0
                      ? SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0)
                      : 0;
        open_channels = channels;
        SDL_PauseAudioDevice(speaker, 0);
    }
    if (!speaker)
        return;
    Uint32 bytes_per_ms = VIEWER_SOUND_RATE / 1000 * (channels > 1 ? 4 : 2);
    Uint32 queued = SDL_GetQueuedAudioSize(speaker);
    if (queued == 0)
        SDL_QueueAudio(speaker, silence, CUSHION_MS * bytes_per_ms);
    if (queued < MAX_LAG_MS * bytes_per_ms)
        SDL_QueueAudio(speaker, samples, (Uint32)bytes);
}
