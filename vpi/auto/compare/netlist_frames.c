#include "auto/compare/netlist_frames.h"

#include <string.h>

#include "base/words.h"
#include "picture/compare.h"
#include "run/outputs/gallery.h"

/* Where the source has X, the netlist may have any colour. The source's own run reports that X if
 * it is a fault. */
static struct frame *fill_unknown_pixels(const struct frame *source, const struct frame *netlist)
{
    struct frame *filled = frame_copy(source);
    for (int i = 0; frame_same_size(source, netlist) && i < frame_area(source); i++)
        if (!pixel_is_known(source->pixels[i]))
            filled->pixels[i] = netlist->pixels[i] & PIXEL_RGB;
    return filled;
}

static void describe_pixels(struct text *text, const struct frame *source,
                            const struct frame *netlist, const struct difference *difference)
{
    struct box bounds = difference->bounds;
    int first = difference->first;
    text_add(text, "%d pixel%s of frame %lld differ%s in the netlist, within x %d..%d, y %d..%d",
             difference->count, plural(difference->count), (long long)source->number,
             difference->count == 1 ? "s" : "", bounds.x, bounds.x + bounds.width - 1, bounds.y,
             bounds.y + bounds.height - 1);
    text_add(text, "\nfirst: (%d,%d) is %s in the netlist, and %s in the source",
             first % source->width, first / source->width, pixel_name(netlist->pixels[first]).text,
             pixel_name(source->pixels[first]).text);
}

static void fail_as_mismatch(struct call_site *site, const struct screen *screen,
                             const struct frame *source, const struct frame *netlist,
                             const struct difference *difference)
{
    static const struct allowance none;
    struct check *check = site_checker(site);
    struct text text = {0}, cause = {0};
    uint64_t time = difference ? frame_time_of(source, difference->first) : source->time;
    if (check_will_report(site, check, "mismatch")) {
        if (difference)
            describe_pixels(&text, source, netlist, difference);
        else
            text_add(&text, "frame %lld is %dx%d in the netlist, and %dx%d in the source",
                     (long long)source->number, netlist->width, netlist->height, source->width,
                     source->height);
        if (frame_count(netlist, 0, NULL) == frame_area(netlist))
            text_add(&cause, "the netlist draws nothing but black");
        else
            compare_explain(source, netlist, &none, &cause);
        text_replace(&cause, "the golden", "the source's frame");
        text_add(&text, "%s%s\nin the picture, the source's frame is the expected one",
                 cause.length ? "\nlikely cause: " : "", text_string(&cause));
        struct frame *sheet = compare_picture(source, netlist, &none);
        failure_add_picture(&text, site, "picture", source->number, sheet);
        frame_free(sheet);
        if (difference && screen->source->scope)
            text_add(&text, "\nto see why: %s +gamevpi.skip=%lld +gamevpi.explain=%d,%d",
                     site->run->command, (long long)source->number,
                     difference->first % source->width, difference->first / source->width);
    }
    gallery_keep_mismatch(site->run, &check->result, source, netlist, difference, &none);
    check_fail(site, check,
               &(struct failure){"mismatch", text_string(&text), .time = &time,
                                 .place = difference ? difference->bounds : (struct box){0}});
    text_free(&text);
    text_free(&cause);
}

static void check_pixels(struct call_site *site, const struct screen *screen,
                         const struct frame *source, const struct frame *netlist)
{
    struct frame *expected = fill_unknown_pixels(source, netlist);
    bool is_of_same_size = frame_same_size(expected, netlist);
    struct difference difference = is_of_same_size
                                       ? compare_frames(expected, netlist, &(struct allowance){0})
                                       : (struct difference){0};
    expected->number = screen->frames - 1;
    if (!is_of_same_size || difference.count)
        fail_as_mismatch(site, screen, expected, netlist, is_of_same_size ? &difference : NULL);
    frame_free(expected);
}

/* A bit that is X or Z in the source matches any. */
static bool values_agree(const char *source, const char *netlist)
{
    const char *bits = strstr(source, " is 0b");
    for (size_t i = 0; source[i] || netlist[i]; i++) {
        bool is_unknown_bit = bits && source + i > bits && (source[i] == 'x' || source[i] == 'z');
        if (source[i] != netlist[i] && !(is_unknown_bit && netlist[i]))
            return false;
    }
    return true;
}

static void compare_values(struct text *text, const struct take *source, const struct take *netlist)
{
    struct words own = {0}, other = {0};
    words_add_split(&own, text_string(&source->values), "\n");
    words_add_split(&other, text_string(&netlist->values), "\n");
    for (int i = 0; i < own.count; i++) {
        size_t name_length = (size_t)(strstr(own.items[i], " is ") - own.items[i]) + strlen(" is ");
        const char *value = "missing";
        for (int j = 0; j < other.count; j++)
            if (strncmp(other.items[j], own.items[i], name_length) == 0)
                value = values_agree(own.items[i], other.items[j]) ? NULL
                                                                   : other.items[j] + name_length;
        if (value)
            text_add(text, "\n%s in the source, and %s in the netlist", own.items[i], value);
    }
    words_free(&own);
    words_free(&other);
}

/* A flat netlist may be sampled on the clock pin, where the source is on a clock divided from it.
 */
static void compare_rasters(struct text *text, const struct raster *source,
                            const struct raster *netlist)
{
    struct text differences = {0};
    if (source->clocks_per_pixel == netlist->clocks_per_pixel)
        raster_compare(source, netlist, &differences);
    text_replace(&differences, "the golden's", "the source's");
    text_add(text, "%s", text_string(&differences));
    text_free(&differences);
}

void netlist_check_frame(struct call_site *site, const struct screen *screen,
                         const struct take *source, const struct take *netlist)
{
    struct check *check = site_checker(site);
    struct text rest = {0}, text = {0};
    check->has_seen |= source->picture || source->values.length;
    check->result.signals = screen->source->signals;
    if (source->picture && !netlist->picture) {
        text_add(&rest, "\nit has no picture");
    } else if (source->picture) {
        check_pixels(site, screen, source->picture, netlist->picture);
        compare_rasters(&rest, &source->picture->raster, &netlist->picture->raster);
        if (*netlist->picture->flaw && !*source->picture->flaw)
            text_add(&rest, "\nit is broken: %s", netlist->picture->flaw);
    }
    compare_values(&rest, source, netlist);
    text_add(&text, "frame %lld differs in the netlist%s", (long long)screen->frames - 1,
             text_string(&rest));
    if (rest.length)
        check_fail(site, check, &(struct failure){"other", text.data});
    text_free(&rest);
    text_free(&text);
}
