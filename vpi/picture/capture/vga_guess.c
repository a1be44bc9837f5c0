/* Pictures from a VGA signal that has not yet shown a whole period of vsync. */
#include "picture/capture/vga.h"

#include "base/number.h"

void vga_guess_at_vsync(struct vga *vga, bool certain)
{
    const struct capture_settings *settings = &vga->capture.settings;
    struct field *field = &vga->pending;
    if (vga->lock != UNLOCKED || !field->edges || (certain && settings->needs_timing))
        return;
    struct evidence evidence = vga_evidence(vga, field, field->tail + 1);
    struct raster raster = raster_from_end(&vga->trace, field, evidence.lines);
    evidence_add(&evidence, &raster);
    const struct video_mode *mode = window_guess_mode(settings, &evidence, certain);
    /* Without a mode the frame's length is unknown. Only light then shows where the picture is. */
    if (!mode && (certain || settings->has_origin || settings->mode.name))
        return;

    evidence = vga_evidence(vga, field, mode ? axis_total(mode->vertical) : field->tail + 1);
    raster = raster_from_end(&vga->trace, field, evidence.lines);
    evidence_add(&evidence, &raster);
    evidence.lines_are_guessed = true;
    struct window window = window_choose(settings, &evidence);
    bool is_plausible =
        mode ? window.mode != NULL
             : !window.mode && !field->opened && window.height < window.lines && window.y == 0;
    if (!is_plausible || !window_is_covered(&window, &raster))
        return;
    vga->window = window;
    vga->lock = GUESSED;
    vga_deliver(vga, field, &raster, false);
}

bool vga_likely_window(const struct vga *vga, struct field *field, struct window *window)
{
    field->end = vga->trace.end;
    *window = vga->window;
    if (!field_measure(field, &vga->trace, vga->capture.settings.hsync))
        return false;
    for (int i = 0; vga->lock == UNLOCKED && !window->mode && i < video_mode_count; i++) {
        struct evidence evidence = {.field = field, .lines = axis_total(video_modes[i].vertical)};
        *window = window_choose(&vga->capture.settings, &evidence);
    }
    return window->mode || vga->lock != UNLOCKED;
}

/* Numbers the lines of the first, unfinished field: from an edge of vsync, or else from a picture
 * that is lit from top to bottom. The raster has no lines if there is neither. */
static struct raster number_lines(const struct vga *vga, struct field *field,
                                  struct video_axis vertical)
{
    const struct trace *trace = &vga->trace;
    if (field->opened) {
        field->vsync_phase = (int)(field->start - field->edges[0]);
        return raster_from_start(trace, field, field->head);
    }
    int64_t pulse_end = vga->last_vsync_clock, since = field->edges[field->lines] - pulse_end;
    int lines = lines_of(since, field);
    if (trace->vsync.changes > 0 && is_near(field->tail - lines, vertical.sync, 1)) {
        field->vsync_phase = (int)((int64_t)lines * field->period - since); /* it began in vsync */
        return raster_from_end(trace, field, vertical.sync + lines);
    }
    struct evidence light = {0};
    struct raster raster = raster_from_end(trace, field, field->tail + 1);
    evidence_add(&light, &raster);
    return light.lit.height == vertical.visible
               ? raster_from_end(trace, field, raster.end + axis_origin(vertical) - light.lit.y)
               : (struct raster){.trace = trace, .field = field};
}

void vga_guess_in_mid_field(struct vga *vga)
{
    struct field field = vga->current;
    struct window window;
    if (vga->lock == UNLOCKED && vga_likely_window(vga, &field, &window)) {
        struct raster raster = number_lines(vga, &field, window.mode->vertical);
        struct evidence evidence = vga_evidence(vga, &field, window.lines);
        evidence_add(&evidence, &raster);
        window = window_choose(&vga->capture.settings, &evidence);
        bool has_gone_dark = evidence.lit.y + evidence.lit.height < raster.end;
        if (has_gone_dark && evidence.lit.height <= window.height &&
            window_is_covered(&window, &raster)) {
            vga->window = window;
            vga->lock = GUESSED;
            vga_deliver(vga, &field, &raster, false);
            vga->current.delivered = field.delivered;
        }
    }
    field_free(&field);
}
