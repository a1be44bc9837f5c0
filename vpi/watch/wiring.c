#include "watch/wiring.h"

#include <stdlib.h>
#include <string.h>

#include "base/names.h"

static void add_tap(struct wiring *wiring, struct tap tap)
{
    wiring->taps[wiring->tap_count++] = tap;
}

void wiring_add(struct wiring *wiring, struct slice slice, int to)
{
    int room = to == WIRE_COLOR || to >= WIRE_X ? 32 : 1;
    add_tap(wiring, (struct tap){slice.signal, slice.from, (int)min64(slice.width, room), to});
}

void wiring_add_reset(struct wiring *wiring, struct pin reset, bool is_active_low)
{
    add_tap(wiring, (struct tap){reset.signal, reset.bit, 1, WIRE_RESET, is_active_low});
}

handle_t wiring_signal(const struct wiring *wiring, int to)
{
    for (int i = 0; i < wiring->tap_count; i++)
        if (wiring->taps[i].to == to)
            return wiring->taps[i].signal;
    return NULL;
}

/* Adds up to `most` bits, and returns how many. A channel that is given as a plain 0 has 32. */
static int add_slices(struct wiring *wiring, const struct slices *slices, int to, int most)
{
    int added = 0;
    for (const struct slice *it = slices->items; it < slices->items + slices->count; it++) {
        int width = (int)min64(it->width, most - added);
        add_tap(wiring, (struct tap){it->signal, it->from, width, to + added});
        added += width;
    }
    return added;
}

bool wiring_add_color(struct wiring *wiring, const struct slices *color, const char *usual_format,
                      const struct options *options, struct error *error)
{
    const char *given = option_text(options, OPT_FORMAT);
    add_slices(wiring, color, WIRE_COLOR, WIRE_LINE);
    return color_format_choose(&wiring->format, slices_width(color),
                               given || option_palette(options) ? given : usual_format,
                               option_palette(options), error);
}

static bool check_no_format(const struct options *options, struct error *error)
{
    if (option_given(options, OPT_FORMAT) || option_palette(options))
        return FAIL(error, "format= and palette= are for colour that comes as one signal");
    return true;
}

bool wiring_add_channels(struct wiring *wiring, const struct slices channels[3],
                         const struct options *options, struct error *error)
{
    int widths[3] = {0};
    for (int channel = 2, to = WIRE_COLOR; channel >= 0; channel--) {
        widths[channel] = add_slices(wiring, &channels[channel], to, COLOR_MAX_CHANNEL_BITS);
        to += widths[channel];
    }
    color_format_channels(&wiring->format, widths[0], widths[1], widths[2]);
    return check_no_format(options, error);
}

bool wiring_add_tiny_vga(struct wiring *wiring, handle_t uo_out, const struct options *options,
                         struct error *error)
{
    wiring_add(wiring, slice_of(uo_out), WIRE_COLOR);
    add_tap(wiring, (struct tap){uo_out, TINY_VGA_HSYNC_BIT, 1, WIRE_LINE});
    add_tap(wiring, (struct tap){uo_out, TINY_VGA_VSYNC_BIT, 1, WIRE_VSYNC});
    wiring->format = color_format_tiny_vga;
    return check_no_format(options, error);
}

bool reset_is_active_low(handle_t reset, const struct options *options)
{
    return option_given(options, OPT_RESET_ACTIVE)
               ? option_is(options, OPT_RESET_ACTIVE, "low")
               : name_is_active_low(host_name(reset, NAME_ALONE));
}

/* Among a testbench's own signals, `clear` and the like could be anything. */
static handle_t find_usual_reset(handle_t scope)
{
    const struct vocabulary plain = {reset_vocabulary.words, .vetoes = reset_vocabulary.vetoes};
    struct handles signals = {0};
    host_list(&signals, scope, THE_SIGNALS);
    handle_t best = NULL;
    enum name_fit best_fit = FITS_NOT;
    for (int i = 0; i < signals.count; i++) {
        enum name_fit fit = name_fit(host_name(signals.items[i], NAME_ALONE), &plain);
        if (fit > best_fit && host_describe(signals.items[i]).width == 1) {
            best = signals.items[i];
            best_fit = fit;
        }
    }
    free(signals.items);
    return best;
}

bool wiring_find_reset(struct wiring *wiring, handle_t scope, const struct options *options,
                       struct error *error)
{
    const char *given = option_text(options, OPT_RESET);
    if (given && strcmp(given, "none") == 0)
        return true;
    struct pin reset = given ? find_pin(scope, given) : (struct pin){find_usual_reset(scope)};
    if (given && !reset.signal)
        reset = find_pin(NULL, given);
    if (given && !reset.signal)
        return FAIL(error, "reset=%s names no signal of one bit in %s", given,
                    host_name(scope, NAME_WITH_PATH));
    if (reset.signal)
        wiring_add_reset(wiring, reset, reset_is_active_low(reset.signal, options));
    return true;
}
