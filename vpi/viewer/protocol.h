/* What the plugin and the viewer say to each other. The plugin sends a header and the parts that it
 * announces, in the order of its members, and closes the stream to end the viewer. Pixels are
 * 32-bit words of xRGB. The viewer answers in lines. */
#pragma once

#include <stdint.h>

#define VIEWER_PROGRAM "gamevpi-viewer"

/* A viewer that outlives the run is started by the gamevpi command, which puts its socket here. */
#define VIEWER_SOCKET_VARIABLE "GAMEVPI_VIEWER_SOCKET"

enum { VIEWER_SOUND_RATE = 48000, VIEWER_MAX_NOTE_BYTES = 1 << 18 };

/* These are counts of frames, not numbers: a count of 1 shows frame 0. */
struct viewer_status {
    int64_t frames, furthest;
    int64_t target; /* the count that the run is seeking, or 0 */
    int32_t is_paused;
    int32_t has_list;   /* the note's lines can be chosen */
    int32_t outline[4]; /* x, y, width and height in the picture */
    int32_t pixel_aspect[2];
    int32_t scale; /* 0 lets the viewer choose */
    bool has_ended, can_explain;
    char title[234];
    char legend[2048]; /* of the overlay */
};

struct viewer_header {
    int32_t width, height; /* a width of 0 keeps the present picture and strip */
    int32_t has_overlay;   /* a second picture, which is laid over the first */
    int32_t strip_width, strip_height;
    int32_t note_bytes;            /* the length of the text to show beside the picture */
    int32_t sound_bytes, channels; /* the samples have 16 bits */
    struct viewer_status status;
};

#define VIEWER_SAYS_READY "@ready"
#define VIEWER_SAYS_ERROR "@error " /* and why */
#define VIEWER_SAYS_CLOSED "@closed"
#define VIEWER_SAYS_DOWN "@down " /* and a key's name */
#define VIEWER_SAYS_UP "@up "
#define VIEWER_SAYS_PIXEL "@pixel " /* and the x and y of a click on the picture */
#define VIEWER_SAYS_PRESS "@press " /* the same, on the strip */
#define VIEWER_SAYS_RELEASE "@release"
#define VIEWER_SAYS_SEEK "@seek " /* and a count of frames */
#define VIEWER_SAYS_LINE "@line " /* and a line and a column of the note, from 0 */
