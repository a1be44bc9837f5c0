/* Finds video that has no named sync, at the three encoders of an HDMI output. Each takes 8 bits of
 * colour, 2 control bits and a data enable. The control bits of blue, which is lane 0, are hsync
 * and vsync. */
#pragma once

#include "auto/video_pins.h"

/* Returns blue's encoder if the scope has three, and otherwise NULL. */
handle_t hdmi_lanes_find(struct video_pins *video_pins, handle_t scope);
/* Whether an encoder's control bits may have this name. */
bool hdmi_control_fits(const char *name);
