/* Chooses the crop: first its size, and then its start, by the first rule that applies. */
#include "picture/capture/vga/crop.h"

#include "base/memory.h"
#include "base/number.h"

enum { NOWHERE = -1 };

/* What the rules know of one axis, in clocks or in lines. A place may be NOWHERE. */
struct axis {
    int total, size;
    struct lit_axis light;
    int given;    /* the start that origin= gives */
    int standard; /* the start that the mode's porches give */
    int shown;    /* the start that vsync's edge shows, or the start of the design's counters */
    int lit;      /* the start of the light, if there is no mode and the light gave the size */
};

static int as_given(const struct axis *axis)
{
    return axis->given;
}

static int at_full_body(const struct axis *axis)
{
    return axis->light.body.size == axis->size ? axis->light.body.start : NOWHERE;
}

static int at_full_light(const struct axis *axis)
{
    return axis->light.all.size == axis->size ? axis->light.all.start : NOWHERE;
}

static int at_opening(const struct axis *axis)
{
    return axis->light.open.size ? axis->light.open.start : NOWHERE;
}

static int as_shown(const struct axis *axis)
{
    return axis->shown;
}

static int as_standard(const struct axis *axis)
{
    return axis->standard;
}

static int at_light(const struct axis *axis)
{
    return (int)clamp64(axis->total - axis->size, 0, axis->lit);
}

/* If the light's body lies partly outside the place that the timing gives, this moves that place
 * just far enough to hold it. */
static int around_body(const struct axis *axis)
{
    struct extent body = axis->light.body;
    int usual = axis->shown != NOWHERE ? axis->shown : axis->standard;
    if (usual == NOWHERE || !body.size || body.size > axis->size)
        return NOWHERE;
    int moved = (int)clamp64(usual, body.start + body.size - axis->size, body.start);
    return moved != usual && moved + axis->size <= axis->total ? moved : NOWHERE;
}

static const struct origin_rule origin_rules[] = {
    {"origin=", as_given, .is_proof = true},
    {"a background that fills it", at_full_body, .is_proof = true},
    {"lit pixels on both its edges", at_full_light},
    {"its blanking pins", at_opening, .is_proof = true},
    {"the edge of its background", around_body},
    {"the start of the design's counters", as_shown},
    {"the mode's porches", as_standard},
    {"what is lit", at_light},
};

static int place(const struct axis *axis, const struct origin_rule **rule)
{
    int start = NOWHERE;
    for (int i = 0; start < 0 && i < COUNT_OF(origin_rules); i++) {
        *rule = &origin_rules[i];
        start = origin_rules[i].place(axis);
    }
    return start;
}

/* Where the vertical timing is not the mode's, neither are its porches. */
static bool porches_are_in_doubt(const struct evidence *evidence, struct video_axis vertical,
                                 int origin_x)
{
    bool vsync_follows_hsync = is_near(evidence->field->vsync_phase, 0, origin_x / 2 - 1);
    return evidence->lines != axis_total(vertical) ||
           (evidence->vsync_lines && evidence->vsync_lines != vertical.sync) ||
           is_near(evidence->lead_in_lines, vertical.visible + vertical.back_porch, 1) ||
           (starts_at_picture(evidence, vertical) &&
            (vsync_follows_hsync || evidence->lines_are_guessed));
}

static void read_mode(const struct crop *crop, const struct evidence *evidence, struct axis *x,
                      struct axis *y)
{
    struct video_axis vertical = crop->mode->vertical;
    int k = crop->clocks_per_pixel, phase = evidence->field->vsync_phase;
    x->size = k * crop->mode->horizontal.visible;
    x->standard = k * axis_origin(crop->mode->horizontal);
    /* Most generators step the line counter, and so vsync, as the visible line begins. Some have
     * the two porches swapped. */
    int swapped = k * (crop->mode->horizontal.sync + crop->mode->horizontal.front_porch);
    bool is_near_standard = is_near(phase, x->standard, (int64_t)CROP_NEAR_PIXELS * k);
    bool has_swapped_porches = swapped < x->standard && is_near(phase, swapped, k);
    if (phase != x->standard && (is_near_standard || has_swapped_porches))
        x->shown = phase;

    y->size = vertical.visible;
    y->standard = (int)clamp64(y->total - y->size, 0, axis_origin(vertical));
    int top = y->total - evidence->lead_in_lines;
    if (porches_are_in_doubt(evidence, vertical, x->standard) && top > evidence->vsync_lines &&
        top + y->size <= y->total)
        y->shown = top;
}

static bool fills_half(const struct crop *crop, struct extent x, struct extent y)
{
    return 2 * (int64_t)x.size * y.size > (int64_t)crop->line_clocks * crop->lines;
}

/* With no mode, the picture is a solid background, or else all that is lit, if that fills over half
 * of the raster. */
static void read_light(struct crop *crop, const struct light *light, bool has_size, struct axis *x,
                       struct axis *y)
{
    bool is_body = light->is_solid && fills_half(crop, light->x.body, light->y.body);
    struct extent across = is_body ? light->x.body : light->x.all;
    struct extent down = is_body ? light->y.body : light->y.all;
    int k = crop->clocks_per_pixel;
    crop->is_whole_raster = !has_size && !fills_half(crop, across, down);
    if (crop->is_whole_raster) {
        across = (struct extent){0, (int)max64(x->total / k, 1) * k};
        down = (struct extent){0, y->total};
    }
    x->lit = across.start;
    x->size = (across.size + k - 1) / k * k;
    y->lit = down.start;
    y->size = down.size;
}

/* Blanking that is a pixel or two off a mode's size is the design's mistake, not another size. */
static void read_opening(const struct crop *crop, struct axis *axis, int unit)
{
    int size = axis->light.open.size;
    if (size && !(crop->mode && is_near(size, axis->size, (int64_t)CROP_NEAR_PIXELS * unit)))
        axis->size = (size + unit - 1) / unit * unit;
}

static struct axis new_axis(int total, struct lit_axis light)
{
    return (struct axis){
        .total = total, .light = light, .given = NOWHERE, .standard = NOWHERE, .shown = NOWHERE};
}

struct crop crop_choose(const struct capture_settings *settings, const struct evidence *evidence)
{
    struct crop crop = {.mode = mode_match(settings, evidence),
                        .line_clocks = evidence->field->shape.line_clocks,
                        .lines = evidence->lines,
                        .clocks_per_pixel = (int)max64(settings->clocks_per_pixel, 1),
                        .has_seen_light = evidence->light.x.all.size > 0};
    struct axis x = new_axis(crop.line_clocks, evidence->light.x);
    struct axis y = new_axis(crop.lines, evidence->light.y);
    if (crop.mode) {
        crop.clocks_per_pixel = mode_clocks_per_pixel(settings, crop.mode, crop.line_clocks);
        read_mode(&crop, evidence, &x, &y);
    } else {
        read_light(&crop, &evidence->light, settings->width || x.light.open.size, &x, &y);
    }
    read_opening(&crop, &x, crop.clocks_per_pixel);
    read_opening(&crop, &y, 1);
    crop.is_blanked_by_pins =
        x.light.open.size &&
        (x.light.body.size > x.size + CROP_NEAR_PIXELS * crop.clocks_per_pixel ||
         y.light.body.size > y.size + 1);
    if (settings->width) {
        x.size = settings->width * crop.clocks_per_pixel;
        y.size = settings->height;
    }
    if (settings->has_origin) {
        x.given = settings->origin_x;
        y.given = settings->origin_y;
    }
    crop.width = x.size / crop.clocks_per_pixel;
    crop.height = y.size;
    crop.x = place(&x, &crop.x_rule);
    crop.y = place(&y, &crop.y_rule);
    return crop;
}

bool crop_is_in_doubt(const struct crop *crop)
{
    return !crop->mode || !crop->x_rule->is_proof || !crop->y_rule->is_proof;
}

void crop_review(struct crop *crop, const struct capture_settings *settings,
                 const struct evidence *evidence)
{
    const struct light *light = &evidence->light;
    struct crop fresh = crop_choose(settings, evidence);
    bool has_grown = light->is_solid && !fresh.mode && !fresh.is_whole_raster &&
                     (fresh.width > crop->width || fresh.height > crop->height);
    if ((!crop->has_seen_light && fresh.has_seen_light) || has_grown) {
        *crop = fresh;
        return;
    }
    if (!crop->x_rule->is_proof && fresh.x_rule->is_proof && fresh.width == crop->width) {
        crop->x = fresh.x;
        crop->x_rule = fresh.x_rule;
    }
    if (!crop->y_rule->is_proof && fresh.y_rule->is_proof && fresh.height == crop->height) {
        crop->y = fresh.y;
        crop->y_rule = fresh.y_rule;
    }
}
