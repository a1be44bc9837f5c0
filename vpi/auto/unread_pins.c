#include "auto/unread_pins.h"

#include <stdlib.h>

#include "auto/video_pins.h"
#include "run/log.h"

/* LEDs and sound are left out, since a flag reads them when they are wanted. */
static bool looks_like_output_device(const char *name)
{
    static const struct vocabulary devices = {"tmds hdmi dvi gpdi lvds lcd tft oled mosi sclk sck "
                                              "i2s hex seg sseg segment segments sevseg sevenseg",
                                              .vetoes = "led leds"};
    static const enum role roles[] = {ROLE_HSYNC, ROLE_VSYNC, ROLE_R, ROLE_G, ROLE_B, ROLE_RGB};
    bool fits = name_fit(name, &devices);
    for (int i = 0; i < COUNT_OF(roles); i++)
        fits |= role_fits(roles[i], name);
    return fits && !name_fit(name, &(struct vocabulary){NULL, "clk clock dclk pclk"});
}

static bool is_tapped(const struct wiring *wiring, handle_t pin)
{
    for (int i = 0; i < wiring->tap_count; i++)
        if (wiring->taps[i].signal == pin)
            return true;
    return pin == wiring->clock;
}

void unread_pins_report(struct run *run, handle_t design, const struct wiring *wiring,
                        const struct board_pins *pins)
{
    struct handles outputs = {0};
    struct text names = {0};
    int count = 0;
    host_list(&outputs, design, THE_OUTPUTS);
    for (int i = 0; i < outputs.count; i++) {
        const char *name = host_name(outputs.items[i], NAME_ALONE);
        if (looks_like_output_device(name) && !is_tapped(wiring, outputs.items[i]) &&
            !pins_include(pins, outputs.items[i])) {
            text_add_item(&names, name);
            count++;
        }
    }
    if (count)
        log_note(run,
                 "gamevpi does not read the pin%s %s, so no picture or check covers what drives %s",
                 plural(count), names.data, count == 1 ? "it" : "them");
    text_free(&names);
    free(outputs.items);
}
