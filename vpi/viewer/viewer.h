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
    SDL_Point pointer; /* -1, -1 while the mouse is outside the window */
    int scroll;        /* how many rows of the note are scrolled out of sight */
    bool is_scrubbing; /* the user is dragging along the track of frames */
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
/* Returns the surface's pixel that is under a point of the window. `place` is where it is shown. */
SDL_Point point_in(const SDL_Surface *surface, SDL_Rect place, SDL_Point point);

enum { LETTER_WIDTH = 6, ROW_HEIGHT = 11, MARGIN = 8 };

/* A row of the note as it is shown. A long line takes several. */
struct row {
    const char *text;
    int length, line;
    int indent; /* 0 for the first row of a line */
};

/* Moves to the next row. False at the end. Start with only `text` set. */
bool next_row(struct row *row, struct layout layout);
/* The column and the line of the note that are at this point, or -1 and -1. */
SDL_Point letter_at(const struct viewer *viewer, struct layout layout, SDL_Point point);

/* paint.c */
void paint(const struct viewer *viewer);

/* sound.c */
void play_sound(const char *samples, int bytes, int channels);
