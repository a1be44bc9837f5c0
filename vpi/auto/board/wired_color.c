#include "auto/board/wired_color.h"

#include "io/programs/brief.h"
#include "run/log.h"

enum { CHANNELS = 3 };

static bool is_chosen_by_flag(const struct options *plusargs)
{
    return options_any(plusargs, OPTIONS(OPT_RGB, OPT_R, OPT_G, OPT_B, OPT_FORMAT, OPT_PALETTE));
}

static struct slices all_color(const struct video_pins *video_pins)
{
    struct slices all = {0};
    for (enum role role = ROLE_R; role <= ROLE_RGB; role++)
        for (int i = 0; i < video_pins->roles[role].count; i++)
            all.items[all.count++] = video_pins->roles[role].items[i];
    return all;
}

static struct slices join_neighbours(const struct slices *bits)
{
    struct slices joined = {0};
    for (const struct slice *bit = bits->items; bit < bits->items + bits->count; bit++) {
        struct slice *last = joined.count ? &joined.items[joined.count - 1] : NULL;
        if (last && last->signal == bit->signal && last->from + last->width == bit->from)
            last->width++;
        else
            joined.items[joined.count++] = *bit;
    }
    return joined;
}

/* A channel as it is read with no pin file. */
static struct slices usual_channel(const struct video_pins *video_pins, int channel)
{
    const struct slices *bus = &video_pins->roles[ROLE_RGB];
    struct color_format format = {0};
    int bits = slices_width(bus);
    if (!bus->count)
        return video_pins->roles[ROLE_R + channel];
    color_format_choose(&format, bits, video_pins_usual_format(bits), NULL, &(struct error){""});
    return (struct slices){{{bus->items[0].signal, format.shift[channel], format.width[channel]}},
                           1};
}

static bool are_same(const struct slices *left, const struct slices *right)
{
    for (int i = 0; i < left->count && i < right->count; i++)
        if (left->items[i].signal != right->items[i].signal ||
            left->items[i].from != right->items[i].from ||
            left->items[i].width != right->items[i].width)
            return false;
    return left->count == right->count;
}

/* Returns whether the pin file places every bit of the colour on the board's connector. */
static bool follow_board(struct run *run, struct video_pins *video_pins, handle_t design,
                         const struct words *parts)
{
    struct slices color = all_color(video_pins), wired[CHANNELS];
    int placed = 0;
    bool is_usual = true;
    for (int i = 0; i < CHANNELS; i++) {
        struct slices bits = slices_pick_bits(parts->items[1 + i], &color, design),
                      usual = usual_channel(video_pins, i);
        placed += bits.count;
        wired[i] = join_neighbours(&bits);
        is_usual &= are_same(&wired[i], &usual);
    }
    if (placed != slices_width(&color))
        return false;
    if (placed == 0 || is_usual)
        return true;
    for (int i = 0; i < CHANNELS; i++)
        video_pins->roles[ROLE_R + i] = wired[i];
    video_pins->roles[ROLE_RGB].count = 0;
    log_note(run, "the colour's bits are in the order that the pin file gives them on %s",
             parts->items[0]);
    return true;
}

void wired_color_follow(struct run *run, struct video_pins *video_pins, handle_t design)
{
    struct words lines = brief_read(BRIEF_COLOR), parts = {0};
    const struct slices *bus = &video_pins->roles[ROLE_RGB];
    if (lines.count && !is_chosen_by_flag(&run->plusargs)) {
        words_add_split(&parts, lines.items[0], ";");
        bool is_placed =
            parts.count == 1 + CHANNELS && follow_board(run, video_pins, design, &parts);
        if (!is_placed && slices_width(bus) >= CHANNELS)
            log_note(run,
                     "the order of %s on this board is not known, so red is taken from its top "
                     "bits; if that is wrong, give +gamevpi.r=, +gamevpi.g= and +gamevpi.b=",
                     host_name(bus->items[0].signal, NAME_ALONE));
    }
    words_free(&parts);
    words_free(&lines);
}
