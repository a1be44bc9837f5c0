/* Which video mode a VGA signal is in. */
#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/number.h"
#include "picture/capture/vga/crop.h"

enum { MAX_CLOCKS_PER_PIXEL = 8 };

/* Totals this close to a mode's may be that mode. */
static const double tolerance = 0.025;

static double error_of(int measured, int standard)
{
    return fabs((double)measured / standard - 1);
}

int mode_clocks_per_pixel(const struct capture_settings *settings, const struct video_mode *mode,
                          int line_clocks)
{
    int total = axis_total(mode->horizontal);
    int k = settings->clocks_per_pixel ? settings->clocks_per_pixel
                                       : (int)max64((line_clocks + total / 2) / total, 1);
    if (mode == &settings->mode)
        return k;
    bool allowed =
        settings->clocks_per_pixel || k <= (video_mode_is_divided(mode) ? 1 : MAX_CLOCKS_PER_PIXEL);
    return allowed && error_of(line_clocks, k * total) <= tolerance ? k : 0;
}

/* Totals that are only near a mode's do not make it that mode if the picture has another size. A
 * smaller one may be a border, so it counts only where sync has another width too. */
static bool has_other_size(const struct evidence *evidence, const struct video_mode *mode, int k)
{
    const struct light *light = &evidence->light;
    const struct field *field = evidence->field;
    int period = field->shape.line_clocks, near = CROP_NEAR_PIXELS * k;
    int extra_clocks = light->x.body.size - k * mode->horizontal.visible;
    int extra_lines = light->y.body.size - mode->vertical.visible;
    bool is_blanked = light->x.body.size && light->x.body.size < period - field->hsync_clocks;
    bool is_smaller = light->is_solid && extra_clocks < -near && 2 * light->x.body.size > period &&
                      !is_near(field->hsync_clocks, (int64_t)k * mode->horizontal.sync, near);
    if (period == k * axis_total(mode->horizontal) && evidence->lines == axis_total(mode->vertical))
        return false;
    bool is_taller = extra_lines > CROP_NEAR_PIXELS && light->y.body.size < evidence->lines - 1;
    return is_blanked && (extra_clocks > near || is_smaller || is_taller);
}

/* The smaller the misfit, the likelier the mode. The small terms separate modes with equal totals,
 * such as 640x400 and 640x350. */
static double misfit(const struct evidence *evidence, const struct video_mode *mode, int k)
{
    double sum = error_of(evidence->field->shape.line_clocks, k * axis_total(mode->horizontal));
    if (evidence->field->hsync_clocks != k * mode->horizontal.sync)
        sum += 4e-4;
    if (!starts_at_picture(evidence, mode->vertical))
        sum += 2e-4;
    if (evidence->light.y.all.size != mode->vertical.visible)
        sum += 1e-4;
    return sum;
}

/* Gives how badly a mode's vertical timing fits, or INFINITY if it cannot be that mode. */
typedef double vertical_misfit(const struct evidence *, const struct video_mode *, int k);

static const struct video_mode *likeliest(const struct capture_settings *settings,
                                          const struct evidence *evidence, vertical_misfit *rate)
{
    const struct video_mode *modes = settings->mode.name ? &settings->mode : video_modes;
    const struct video_mode *best = NULL;
    double least = INFINITY;
    for (int i = 0; i < (settings->mode.name ? 1 : video_mode_count); i++) {
        int k = mode_clocks_per_pixel(settings, &modes[i], evidence->field->shape.line_clocks);
        if (!k || (!settings->mode.name && has_other_size(evidence, &modes[i], k)))
            continue;
        double error = rate(evidence, &modes[i], k) + misfit(evidence, &modes[i], k);
        if (error < least) {
            best = &modes[i];
            least = error;
        }
    }
    return best;
}

static double period_misfit(const struct evidence *evidence, const struct video_mode *mode, int k)
{
    (void)k;
    double error = error_of(evidence->lines, axis_total(mode->vertical));
    return error <= tolerance ? error : INFINITY;
}

const struct video_mode *mode_match(const struct capture_settings *settings,
                                    const struct evidence *evidence)
{
    return settings->mode.name ? &settings->mode : likeliest(settings, evidence, period_misfit);
}

/* How far a lead-in is from starting where counters usually do: at the picture, the front porch,
 * the sync pulse or the back porch. */
static int distance_from_usual_start(int lines, struct video_axis vertical)
{
    int total = axis_total(vertical), distance = INT32_MAX;
    int usual[] = {vertical.visible + vertical.front_porch, total + vertical.front_porch, total,
                   total - vertical.sync};
    for (int i = 0; i < COUNT_OF(usual); i++)
        distance = (int)min64(distance, abs(lines - usual[i]));
    return distance;
}

static double lead_in_misfit(const struct evidence *evidence, const struct video_mode *mode, int k)
{
    (void)k;
    int distance = distance_from_usual_start(evidence->lines, mode->vertical);
    if (evidence->lines < mode->vertical.visible || distance > mode->vertical.back_porch)
        return INFINITY;
    return distance > 1 ? 1e-3 * distance : 0;
}

static double exact_lead_in_misfit(const struct evidence *evidence, const struct video_mode *mode,
                                   int k)
{
    const struct field *field = evidence->field;
    bool is_exact = field->shape.line_clocks == k * axis_total(mode->horizontal) &&
                    field->hsync_clocks == k * mode->horizontal.sync &&
                    evidence->vsync_lines == mode->vertical.sync &&
                    distance_from_usual_start(evidence->lines, mode->vertical) == 0;
    return is_exact && !video_mode_may_interlace(mode) ? 0 : INFINITY;
}

const struct video_mode *mode_guess(const struct capture_settings *settings,
                                    const struct evidence *evidence, bool must_be_sure)
{
    return likeliest(settings, evidence, must_be_sure ? exact_lead_in_misfit : lead_in_misfit);
}
