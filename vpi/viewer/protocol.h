/* What the plugin and the viewer say to each other. The plugin sends a header, then the pixels as
 * 32-bit words of xRGB, and closes the stream to end the viewer. The viewer answers in lines. */
#pragma once

#include <stdint.h>

#define VIEWER_PROGRAM "gamevpi-viewer"

/* A viewer that outlives the run is started by the gamevpi command, which puts its socket here. */
#define VIEWER_SOCKET_VARIABLE "GAMEVPI_VIEWER_SOCKET"

enum { VIEWER_SOUND_RATE = 48000 };

struct viewer_header {
    int32_t sound_bytes, channels; /* of 16-bit samples, which follow the pixels */
    int32_t width, height;
    int32_t scale; /* 0 lets the viewer choose */
    char title[244];
};

#define VIEWER_SAYS_READY "@ready"
#define VIEWER_SAYS_ERROR "@error " /* and why */
#define VIEWER_SAYS_DOWN "@down "   /* and a key's name */
#define VIEWER_SAYS_UP "@up "
#define VIEWER_SAYS_CLOSED "@closed"
