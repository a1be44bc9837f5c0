/* What the files of the viewer share. */
#pragma once

#include <SDL.h>
#include <stdbool.h>

#include "viewer/protocol.h"

struct viewer {
    SDL_Window *window;
    SDL_Surface *picture, *overlay, *strip; /* the last two may be NULL */
    char *note;                             /* "" if there is none */
    struct viewer_status status;
    SDL_Point pointer; /* -1, -1 while it is outside */
    int scroll;        /* rows of the note that are above its top */
    bool is_scrubbing;
    int64_t scrubbed_to;
};

/* layout.c. Where the parts are, in the window. One that is not shown is empty. */
struct layout {
    SDL_Rect picture, strip, bar, track, note;
    int text_scale;
};

struct layout lay_out(const struct viewer *viewer, int width, int height);
/* The size that suits what is to be shown, on this desktop. */
SDL_Point preferred_size(const struct viewer *viewer, SDL_Rect desktop);
/* A point of the window as a pixel of a surface that is shown in this place. */
SDL_Point point_in(const SDL_Surface *surface, SDL_Rect place, SDL_Point point);

enum { LETTER_WIDTH = 6, ROW_HEIGHT = 11, MARGIN = 8 };

/* A row of the note as it is shown. A long line takes several. */
struct row {
    const char *text;
    int length, line;
    int indent; /* of a row that continues its line, and 0 for the first */
};

/* Moves to the next row. False at the end. Start with only `text` set. */
bool next_row(struct row *row, struct layout layout);
/* The column and the line of the note that are at this point, or -1 and -1. */
SDL_Point letter_at(const struct viewer *viewer, struct layout layout, SDL_Point point);

/* paint.c */
void paint(const struct viewer *viewer);

/* sound.c */
void play_sound(const char *samples, int bytes, int channels);
