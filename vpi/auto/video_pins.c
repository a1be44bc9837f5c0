#include "auto/video_pins.h"

#include <stdlib.h>
#include <string.h>

#include "auto/board/pins.h"
#include "base/words.h"
#include "io/programs/brief.h"

enum { NO_OPTION = OPTION_COUNT, SHORTEST_CONNECTOR_NAME = 3 };

#define NOT_VIDEO "led leds ledr ledg hex seg tmds gpdi cam ov sdram dram sram debug dbg"
#define NOT_SYNC NOT_VIDEO " count counter cnt start end width pol polarity len"

static const struct {
    enum option option;
    int most_bits, most_signals;
    struct vocabulary vocabulary;
} roles[ROLE_COUNT] = {
    [ROLE_HSYNC] = {OPT_HSYNC,
                    1,
                    1,
                    {"hsync hs hsyncn hsynch hsyn hync horizsync horizontalsync horsync synch "
                     "vgahs vgahsync hsout horzsync horzsyn horisync horizsyn horsyn hsynq",
                     "h hsy", NOT_SYNC}},
    [ROLE_VSYNC] = {OPT_VSYNC,
                    1,
                    1,
                    {"vsync vs vsyncn vsynch vsyn vync vertsync verticalsync versync syncv vgavs "
                     "vgavsync vsout vertsyn versyn vsynq",
                     "v vsy", NOT_SYNC}},
    [ROLE_DE] = {OPT_DE, 1, 1, {"de den dataenable dataen vde", NULL, NOT_VIDEO}},
    [ROLE_BLANK] = {OPT_BLANK,
                    1,
                    2,
                    {"blank blanking blankn nblank hblank vblank hblnk vblnk blnk lhbl lvbl",
                     "hbl vbl hb vb", NOT_SYNC}},
    [ROLE_PIXEL_ENABLE] = {OPT_PIXEL_ENABLE,
                           1,
                           1,
                           {"cepixel cepix pixelce pixce pxlcen pixcen", NULL, NULL}},
    [ROLE_R] = {OPT_R,
                COLOR_MAX_CHANNEL_BITS,
                COLOR_MAX_CHANNEL_BITS,
                {"red vgar vgared", "r", NOT_VIDEO}},
    [ROLE_G] = {OPT_G,
                COLOR_MAX_CHANNEL_BITS,
                COLOR_MAX_CHANNEL_BITS,
                {"green grn vgag vgagreen", "g gre", NOT_VIDEO}},
    [ROLE_B] = {OPT_B,
                COLOR_MAX_CHANNEL_BITS,
                COLOR_MAX_CHANNEL_BITS,
                {"blue blu vgab vgablue", "b", NOT_VIDEO}},
    [ROLE_RGB] = {OPT_RGB,
                  32,
                  1,
                  {"rgb rrggbb vgargb color colour colr", "pixel pix video vga lcd", NOT_VIDEO}},
    [ROLE_TINY_VGA] = {(enum option)NO_OPTION, 8, 1, {NULL, "uo", NULL}},
};

/* Inside a design, colour is often left for the encoder to blank, by a signal with such a name. */
static const struct vocabulary inner_blanking = {
    "drawarea videoon displayon activevideo videoactive activearea displayarea displayenable",
    "active visible on", NULL};

struct handles best_fits(const struct handles *signals, const struct vocabulary *vocabulary,
                         int most_bits)
{
    struct handles best = {0};
    enum name_fit best_fit = FITS_BY_A_WORD;
    for (int i = 0; i < signals->count; i++) {
        enum name_fit fit = name_fit(host_name(signals->items[i], NAME_ALONE), vocabulary);
        if (fit < best_fit || host_describe(signals->items[i]).width > most_bits)
            continue;
        if (fit > best_fit)
            best.count = 0;
        best_fit = fit;
        handles_add(&best, signals->items[i]);
    }
    return best;
}

bool role_fits(enum role role, const char *name)
{
    return name_fit(name, &roles[role].vocabulary) != FITS_NOT;
}

bool any_role_fits(const char *name)
{
    for (enum role role = 0; role < ROLE_COUNT; role++)
        if (role_fits(role, name))
            return true;
    return name_fit(name, &inner_blanking) != FITS_NOT;
}

bool has_signal_for(handle_t scope, enum relation relation, enum role role)
{
    struct handles signals = {0};
    host_list(&signals, scope, relation);
    struct handles found = best_fits(&signals, &roles[role].vocabulary, roles[role].most_bits);
    free(signals.items);
    free(found.items);
    return found.count > 0;
}

void add_name_within(struct text *text, handle_t design, handle_t signal)
{
    size_t prefix = strlen(host_name(design, NAME_WITH_PATH)) + 1;
    text_add(text, "%s", host_name(signal, NAME_WITH_PATH) + prefix);
}

bool reaches_pin(handle_t design, handle_t signal)
{
    struct handles outputs = {0};
    struct words wired = brief_read(BRIEF_ON_PIN);
    bool reaches = words_have(&wired, host_name(signal, NAME_WITH_PATH));
    host_list(&outputs, design, THE_OUTPUTS);
    for (int i = 0; i < outputs.count; i++)
        reaches |= outputs.items[i] == signal;
    words_free(&wired);
    free(outputs.items);
    return reaches;
}

void add_names(struct text *text, const struct handles *signals)
{
    for (int i = 0; i < signals->count; i++)
        text_add(text, "%s%s", i ? ", " : "", host_name(signals->items[i], NAME_ALONE));
    text_add(text, "%s", signals->count ? "" : "(none)");
}

struct matcher {
    struct video_pins *video_pins;
    handle_t design;
    const struct options *plusargs;
    struct handles signals;
};

static bool is_color(enum role role)
{
    return role >= ROLE_R && role <= ROLE_RGB;
}

static bool is_channel(enum role role)
{
    return role >= ROLE_R && role <= ROLE_B;
}

/* Takes "none", or signals and slices with commas between, top bits first. */
static void fill_as_given(struct matcher *matcher, enum role role, const char *given)
{
    struct slices *slices = &matcher->video_pins->roles[role];
    struct words names = {0};
    words_add_split(&names, strcmp(given, "none") == 0 ? "" : given, ",");
    for (int i = names.count; i-- > 0;) {
        struct slice slice = find_slice(matcher->design, names.items[i]);
        /* In a role that is not a colour, each signal has one bit. */
        bool has_room = is_color(role)
                            ? slices_width(slices) + slice.width <= roles[role].most_bits
                            : slice.width <= 1 && slices->count < roles[role].most_signals;
        if (slice.signal && has_room && slice.from + slice.width <= LOGIC_MAX_BITS) {
            slices->items[slices->count++] = slice;
            continue;
        }
        struct text *doubts = &matcher->video_pins->doubts;
        text_add(doubts, "\n+gamevpi.%s=%s: ", option_specs[roles[role].option].name, given);
        names.items[i][strcspn(names.items[i], "[")] = '\0';
        handle_t whole = find_slice(matcher->design, names.items[i]).signal;
        if (whole && !slice.signal)
            text_add(doubts, "the bits of %s are [%d:%d]", names.items[i],
                     host_describe(whole).left, host_describe(whole).right);
        else if (slice.signal && has_room)
            text_add(doubts, "only the lowest %d bits of a signal can be read", LOGIC_MAX_BITS);
        else
            text_add(doubts, "the design has no signal of that name with at most %d bit%s",
                     roles[role].most_bits, plural(roles[role].most_bits));
        break;
    }
    words_free(&names);
}

static void fill_with(struct slices *slices, const struct handles *signals)
{
    for (slices->count = 0; slices->count < signals->count; slices->count++)
        slices->items[slices->count] = slice_of(signals->items[slices->count]);
}

static int number_of(handle_t signal)
{
    return name_number(host_name(signal, NAME_ALONE));
}

static int lowest_number_first(const void *left, const void *right)
{
    return number_of(*(const handle_t *)left) - number_of(*(const handle_t *)right);
}

/* Whether they are one pin for each bit of a channel, as in r0, r1, r2. Puts them in that order. */
static bool sort_as_bits(struct handles *pins)
{
    qsort(pins->items, (size_t)pins->count, sizeof *pins->items, lowest_number_first);
    for (int i = 0; i < pins->count; i++)
        if (host_describe(pins->items[i]).width != 1 ||
            number_of(pins->items[i]) != number_of(pins->items[0]) + i)
            return false;
    return pins->count <= COLOR_MAX_CHANNEL_BITS && number_of(pins->items[0]) >= 0;
}

/* The pins of one connector start alike, as VGA_HS and VGA_R do. */
static void keep_those_of_connector(struct handles *candidates, const struct matcher *matcher)
{
    const struct slices *found = matcher->video_pins->roles;
    const struct slices *sync = &found[found[ROLE_HSYNC].count ? ROLE_HSYNC : ROLE_DE];
    struct handles green =
        best_fits(&matcher->signals, &roles[ROLE_G].vocabulary, COLOR_MAX_CHANNEL_BITS);
    handle_t known = NULL;
    if (found[ROLE_R].count == 1)
        known = found[ROLE_R].items[0].signal;
    else if (sync->count == 1)
        known = sync->items[0].signal;
    else if (green.count == 1)
        known = green.items[0];
    char *name = memory_copy_string(known ? host_name(known, NAME_ALONE) : "");
    free(green.items);
    size_t most = 0;
    int kept = 0;
    for (int i = 0; i < candidates->count; i++) {
        size_t shared = shared_prefix_length(host_name(candidates->items[i], NAME_ALONE), name);
        if (shared < SHORTEST_CONNECTOR_NAME)
            shared = 0;
        if (shared > most) {
            most = shared;
            kept = 0;
        }
        if (shared == most)
            candidates->items[kept++] = candidates->items[i];
    }
    candidates->count = kept;
    free(name);
}

static bool is_given(const struct matcher *matcher, enum role role)
{
    return roles[role].option != (enum option)NO_OPTION &&
           option_given(matcher->plusargs, roles[role].option);
}

/* Fills a role from its plusarg, or else from the names. Returns whether it has a signal. */
static bool fill_role(struct matcher *matcher, enum role role)
{
    enum option option = roles[role].option;
    struct slices *slices = &matcher->video_pins->roles[role];
    if (is_given(matcher, role)) {
        fill_as_given(matcher, role, option_text(matcher->plusargs, option));
        return slices->count > 0;
    }
    struct handles signals =
        best_fits(&matcher->signals, &roles[role].vocabulary, roles[role].most_bits);
    keep_those_of_connector(&signals, matcher);
    if (signals.count <= 1 ||
        (is_channel(role) ? sort_as_bits(&signals) : signals.count <= roles[role].most_signals)) {
        fill_with(slices, &signals);
    } else if (role != ROLE_BLANK && option != (enum option)NO_OPTION) {
        text_add(&matcher->video_pins->doubts,
                 "\nchoose with +gamevpi.%s= among: ", option_specs[option].name);
        add_names(&matcher->video_pins->doubts, &signals);
    }
    free(signals.items);
    return slices->count > 0;
}

/* Whether an output that has no other likely use could be a channel under an unusual name. */
static bool has_unknown_output(const struct matcher *matcher)
{
    static const struct vocabulary others = {"sound audio speaker buzzer beep sync"};
    for (int i = 0; i < matcher->signals.count; i++) {
        const char *name = host_name(matcher->signals.items[i], NAME_ALONE);
        if (!any_role_fits(name) && !pin_fits_device(name) && !pin_fits_led(name) &&
            !name_fit(name, &others))
            return true;
    }
    return false;
}

/* A design may lack a channel. That is taken as meant if the user has named the others, or if no
 * other pin could be it. */
static void fill_color(struct matcher *matcher, bool is_inner)
{
    struct slices *found = matcher->video_pins->roles;
    int channels = 0, given = 0;
    for (enum role role = ROLE_R; role <= ROLE_B && !is_given(matcher, ROLE_RGB); role++) {
        channels += fill_role(matcher, role);
        given += is_given(matcher, role);
    }
    if (channels == 3 || (channels && given))
        return;
    if (given && !matcher->video_pins->doubts.length)
        text_add(&matcher->video_pins->doubts,
                 "\nto leave a channel out, name the others, as in +gamevpi.g=bus[7:4]");
    else if (fill_role(matcher, ROLE_RGB))
        found[ROLE_R].count = found[ROLE_G].count = found[ROLE_B].count = 0;
    else if (!matcher->video_pins->doubts.length &&
             (!channels || is_inner || has_unknown_output(matcher)))
        text_add(&matcher->video_pins->doubts,
                 "\nname its colour with +gamevpi.rgb=, or with those of +gamevpi.r=, +gamevpi.g= "
                 "and +gamevpi.b= that it has");
}

/* Horizontal and vertical blanking pins can stand for the syncs. */
static void take_blanking_as_sync(struct slices *found)
{
    for (int i = 0; i < 2; i++) {
        struct slice pin = found[ROLE_BLANK].items[i];
        struct slices *sync =
            &found[strpbrk(host_name(pin.signal, NAME_ALONE), "hH") ? ROLE_HSYNC : ROLE_VSYNC];
        sync->items[sync->count++] = pin;
    }
    if (found[ROLE_HSYNC].count != 1)
        found[ROLE_HSYNC].count = found[ROLE_VSYNC].count = 0;
}

static bool fill_roles(struct matcher *matcher, bool is_inner)
{
    struct slices *found = matcher->video_pins->roles;
    struct text *doubts = &matcher->video_pins->doubts;
    bool has_sync = fill_role(matcher, ROLE_HSYNC);
    has_sync |= fill_role(matcher, ROLE_DE);
    has_sync |= fill_role(matcher, ROLE_VSYNC);
    if (!fill_role(matcher, ROLE_BLANK) && is_inner &&
        !option_given(matcher->plusargs, OPT_BLANK)) {
        struct handles signals = best_fits(&matcher->signals, &inner_blanking, 1);
        if (signals.count == 1)
            fill_with(&found[ROLE_BLANK], &signals);
        free(signals.items);
    }
    if (!has_sync && found[ROLE_BLANK].count == 2)
        take_blanking_as_sync(found);
    if (!has_sync && !found[ROLE_HSYNC].count && !doubts->length)
        return fill_role(matcher, ROLE_TINY_VGA) && found[ROLE_TINY_VGA].items[0].width == 8;

    /* Against a reference, hsync is checked too, and a data enable only blanks. */
    if (option_given(matcher->plusargs, OPT_REFERENCE) && found[ROLE_HSYNC].count &&
        found[ROLE_VSYNC].count && found[ROLE_DE].count) {
        if (!found[ROLE_BLANK].count)
            found[ROLE_BLANK] = found[ROLE_DE];
        found[ROLE_DE].count = 0;
    }
    /* Otherwise a data enable is preferred to hsync, since it gives the picture's exact place. */
    bool uses_hsync = found[ROLE_HSYNC].count &&
                      (!found[ROLE_DE].count || option_given(matcher->plusargs, OPT_HSYNC) ||
                       option_is(matcher->plusargs, OPT_VIEW, "raster"));
    if (uses_hsync) {
        found[ROLE_DE].count = 0;
    } else {
        if (found[ROLE_HSYNC].count)
            matcher->video_pins->spare_hsync = found[ROLE_HSYNC].items[0];
        found[ROLE_HSYNC].count = found[ROLE_BLANK].count = 0;
    }
    fill_role(matcher, ROLE_PIXEL_ENABLE);
    if (!doubts->length && !found[ROLE_HSYNC].count && !found[ROLE_DE].count)
        text_add(doubts, "\nname its horizontal sync with +gamevpi.hsync=");
    else if (!doubts->length && uses_hsync && !found[ROLE_VSYNC].count)
        text_add(
            doubts,
            "\nname its vertical sync with +gamevpi.vsync=; a composite sync cannot be decoded");
    fill_color(matcher, is_inner);
    return true;
}

bool video_pins_find(struct video_pins *video_pins, handle_t design, handle_t scope,
                     enum relation relation, const struct options *plusargs)
{
    struct matcher matcher = {video_pins, design, plusargs};
    *video_pins = (struct video_pins){0};
    host_list(&matcher.signals, scope, relation);
    bool is_video = fill_roles(&matcher, scope != design || relation != THE_OUTPUTS);
    free(matcher.signals.items);
    return is_video;
}

void video_pins_free(struct video_pins *video_pins)
{
    text_free(&video_pins->doubts);
    *video_pins = (struct video_pins){0};
}

static bool has_channels(const struct video_pins *video_pins)
{
    const struct slices *found = video_pins->roles;
    return found[ROLE_R].count || found[ROLE_G].count || found[ROLE_B].count;
}

static void describe(const struct video_pins *video_pins, handle_t design, struct text *words)
{
    for (enum role role = 0; role < ROLE_COUNT; role++) {
        const struct slices *signals = &video_pins->roles[role];
        if (is_channel(role) && !signals->count && has_channels(video_pins))
            text_add(words, " %s=none", option_specs[roles[role].option].name);
        for (int i = signals->count - 1; i >= 0; i--) {
            if (role == ROLE_TINY_VGA)
                text_add(words, " (");
            else if (i == signals->count - 1)
                text_add(words, " %s=", option_specs[roles[role].option].name);
            else
                text_add(words, ",");
            add_name_within(words, design, signals->items[i].signal);
            slice_add_range(words, signals->items[i]);
            if (role == ROLE_TINY_VGA)
                text_add(words, " is a Tiny VGA Pmod)");
        }
    }
}

const char *video_pins_usual_format(int bits)
{
    if (bits == 16)
        return "rgb565";
    return bits == 8 ? "rgb332" : NULL;
}

bool video_pins_wire(const struct video_pins *video_pins, handle_t design,
                     const struct options *options, struct wiring *wiring, struct text *words,
                     struct error *error)
{
    static const int places[] = {[ROLE_HSYNC] = WIRE_LINE,
                                 [ROLE_VSYNC] = WIRE_VSYNC,
                                 [ROLE_DE] = WIRE_LINE,
                                 [ROLE_BLANK] = WIRE_BLANKING,
                                 [ROLE_PIXEL_ENABLE] = WIRE_PIXEL_ENABLE};
    const struct slices *signals = video_pins->roles;
    describe(video_pins, design, words);
    wiring->kind = signals[ROLE_DE].count ? VIDEO_DE : VIDEO_VGA;
    for (int role = 0; role < COUNT_OF(places); role++)
        for (int i = 0; i < signals[role].count; i++)
            wiring_add(wiring, signals[role].items[i], places[role] + i);
    if (signals[ROLE_TINY_VGA].count)
        return wiring_add_tiny_vga(wiring, signals[ROLE_TINY_VGA].items[0].signal, options, error);
    if (has_channels(video_pins))
        return wiring_add_channels(wiring, &signals[ROLE_R], options, error);
    const char *usual = video_pins_usual_format(slices_width(&signals[ROLE_RGB]));
    if (usual && !option_given(options, OPT_FORMAT) && !option_palette(options))
        text_add(words, " format=%s", usual);
    return wiring_add_color(wiring, &signals[ROLE_RGB], usual, options, error);
}
