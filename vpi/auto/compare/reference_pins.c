/* A design is on the reference's board, so its video must come out of the same kinds of pins. A
 * monitor cannot see a wire inside the design, and a spare output blanks nothing. */
#include <stdlib.h>

#include "auto/compare/reference.h"
#include "auto/compare/reference_parts.h"

/* `inner` is the signal that reaches no pin, or NULL if no video was found. */
static bool refuse_video(const struct video_location *location, handle_t inner, struct error *error)
{
    struct handles outputs = {0};
    struct text text = {0};
    if (inner) {
        text_add(&text, "the reference's video is on its pins, and this design's ");
        add_name_within(&text, location->design, inner);
        text_add(&text, " is not wired straight to one");
    } else {
        text_add(&text, "the reference has video, and none was found in this design");
    }
    text_add(&text, "\nname its video pins with +gamevpi.hsync=, +gamevpi.vsync= and "
                    "+gamevpi.rgb=\nits outputs: ");
    host_list(&outputs, location->design, THE_OUTPUTS);
    add_names(&text, &outputs);
    error_format(error, "%s", text.data);
    text_free(&text);
    free(outputs.items);
    return false;
}

/* Returns a video signal that reaches no pin, or NULL. Signals that flags name may be anywhere. */
static handle_t find_inner_signal(struct run *run, const struct video_location *location)
{
    if (options_any(&run->plusargs, OPTIONS(OPT_HSYNC, OPT_DE)) &&
        options_any(&run->plusargs, OPTIONS(OPT_R, OPT_G, OPT_B, OPT_RGB)))
        return NULL;
    for (enum role role = 0; role < ROLE_COUNT; role++) {
        const struct slices *slices = &location->video_pins.roles[role];
        for (int i = 0; i < slices->count && role != ROLE_PIXEL_ENABLE; i++)
            if (!reaches_pin(location->design, slices->items[i].signal))
                return slices->items[i].signal;
    }
    return NULL;
}

/* Only a board with a video DAC has a pin such as VGA_BLANK_N. */
static bool is_pin_of_dac(const struct video_location *location)
{
    const struct slices *pins = &location->video_pins.roles[ROLE_BLANK];
    const char *name = pins->count == 1 ? host_name(pins->items[0].signal, NAME_ALONE) : "";
    return role_fits(ROLE_BLANK, name) && name_is_active_low(name) &&
           reaches_pin(location->design, pins->items[0].signal);
}

bool reference_match_pins(struct run *run, struct video_location *location, struct error *error)
{
    struct take take;
    if (!run->reference || !take_read(run->reference->folder, 0, &take))
        return true;
    struct take_pins wanted = take.pins;
    struct slices *roles = location->video_pins.roles;
    take_free(&take);
    if (location->has_no_video)
        return !wanted.has_hsync || refuse_video(location, NULL, error);
    if (wanted.has_hsync && !roles[ROLE_HSYNC].count && roles[ROLE_DE].count)
        return FAIL(error, "the reference has hsync, and this design has only a data enable\n"
                           "name its horizontal sync with +gamevpi.hsync=");
    if (wanted.has_hsync && !wanted.blanking_count && !is_pin_of_dac(location))
        roles[ROLE_BLANK].count = 0;
    handle_t inner = wanted.are_outputs ? find_inner_signal(run, location) : NULL;
    return !inner || refuse_video(location, inner, error);
}
