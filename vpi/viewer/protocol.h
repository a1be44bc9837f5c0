/* What the plugin and the viewer say to each other. The plugin sends a header, then the pixels as
 * 32-bit words of xRGB, and closes the stream to end the viewer. The viewer answers in lines. */
#pragma once

#include <stdint.h>

#define VIEWER_PROGRAM "gamevpi-viewer"

struct viewer_header {
    int32_t width, height;
    int32_t scale; /* 0 lets the viewer choose */
    char title[244];
};

#define VIEWER_SAYS_READY "@ready"
#define VIEWER_SAYS_ERROR "@error " /* and why */
#define VIEWER_SAYS_DOWN "@down "   /* and a key's name */
#define VIEWER_SAYS_UP "@up "
#define VIEWER_SAYS_CLOSED "@closed"
