#include "auto/board/wired_digits.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "io/programs/brief.h"

/* HEX0, or HEX0_D as on a DE0. */
static bool is_named_by_terasic(const struct slices *segments)
{
    for (int i = 0; i < segments->count; i++) {
        const char *name = host_name(segments->items[i].signal, NAME_ALONE);
        if (strncasecmp(name, "HEX", 3) != 0 || !isdigit((unsigned char)name[3]) ||
            (name[4] && strcasecmp(name + 4, "_D") != 0) || segments->items[i].width < 7)
            return false;
    }
    return true;
}

static struct digits_wiring follow_pin_file(const struct words *parts, struct slices *segments,
                                            struct slices *anodes, handle_t design,
                                            const struct options *plusargs)
{
    struct slices by_letter = slices_pick_bits(parts->items[1], segments, design),
                  by_place = slices_pick_bits(parts->items[2], anodes, design);
    struct digits_wiring wiring = {0};
    if (!by_letter.count || !by_place.count)
        return wiring;
    strncpy(wiring.board, parts->items[0], sizeof wiring.board - 1);
    wiring.has_order =
        by_letter.count == slices_width(segments) && !option_given(plusargs, OPT_SEGMENTS);
    if (wiring.has_order)
        *segments = by_letter;
    if (by_place.count == slices_width(anodes) && !option_given(plusargs, OPT_ANODES))
        *anodes = by_place;
    return wiring;
}

struct digits_wiring wired_digits_find(struct slices *segments, struct slices *anodes,
                                       handle_t design, const struct options *plusargs)
{
    if (!anodes->count && is_named_by_terasic(segments))
        return (struct digits_wiring){"a board with HEX pins", .has_order = true};
    struct words lines = brief_read(BRIEF_DIGITS), parts = {0};
    struct digits_wiring wiring = {0};
    words_add_split(&parts, lines.count ? lines.items[0] : "", ";");
    if (parts.count == 3)
        wiring = follow_pin_file(&parts, segments, anodes, design, plusargs);
    words_free(&parts);
    words_free(&lines);
    return wiring;
}
