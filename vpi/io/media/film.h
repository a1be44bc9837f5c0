/* A film is a GIF or an MP4 that is being recorded. It takes frames of one size, and writes each as
 * it comes. */
#pragma once

#include "picture/frame.h"

struct film_settings {
    const char *path;
    int width, height;
    int fps;
    struct aspect pixel; /* MP4 only: the shape of a pixel */
    bool lossless;       /* MP4 only: GIF is exact wherever it can be */
};

struct film {
    bool (*add)(struct film *film, const struct frame *frame, struct error *error);
    /* Frees the film, whatever it returns. */
    bool (*close)(struct film *film, struct error *error);
};

struct soundtrack {
    const char *path;     /* of a WAV file */
    double start;         /* the time in it, in seconds, at which the film's first frame comes */
    double frame_seconds; /* how much of it goes with each frame */
};

/* Browsers slow down any GIF that asks for more. */
enum { GIF_MAX_FPS = 50 };

/* A looping GIF, which is a valid file after every frame. */
struct film *gif_open(const struct film_settings *settings, struct error *error);

bool mp4_is_available(struct error *error);
/* H.264 through ffmpeg. The file is finished even if this process is killed. */
struct film *mp4_open(const struct film_settings *settings, struct error *error);
/* Gives a finished film its sound, and the pace that keeps the two in step. */
bool mp4_add_sound(const struct film_settings *settings, const struct soundtrack *soundtrack,
                   struct error *error);
