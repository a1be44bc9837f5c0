/* Follows the pins of a scan, and cuts it into fields at vsyncs and resets. */
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "picture/capture/scan.h"

enum {
    CHECKUP_CLOCKS = 1 << 16,
    SILENT_CLOCKS = 1 << 20, /* after so long with no line signal, the trace holds no picture */
    HOPELESS_FIELDS = 8,
    RUNNING_CHANGES = 3, /* a reset can change the line signal twice; more means that it runs */
};

static struct field new_field(int64_t start)
{
    return (struct field){.start = start, .reset_at = NO_CLOCK, .released_at = NO_CLOCK};
}

static void discard_the_past(struct scan *scan)
{
    int64_t needed = scan->held_count ? scan->held[0].start : scan->current.start;
    trace_discard_before(&scan->trace, needed - TRACE_MAX_LINE_CLOCKS);
}

/* Passes on the field that has ended, if one is waiting. */
static void finish_ended_field(struct scan *scan)
{
    if (!scan->ended.is_closed)
        return;
    struct field field = scan_measure(scan, scan->ended, scan->ended.end);
    scan->ended.is_closed = false;
    scan_take_field(scan, &field);
    discard_the_past(scan);
}

/* Returns the lead-in that a field becomes when a reset cuts it. It starts a clock early, since a
 * design may see the release a clock before the samples show it. */
static struct field lead_in_of(const struct field *cut)
{
    struct field lead_in = new_field(max64(cut->released_at - 1, cut->start));
    lead_in.follows_other_run = true;
    return lead_in;
}

static void start_period(struct scan *scan, bool vsync_high)
{
    struct field *current = &scan->current, next = new_field(scan->trace.end);
    next.is_opened = true;
    next.vsync_high = vsync_high;
    /* A reset that passes through a synchroniser takes effect a little later. */
    if (current->reset_at != NO_CLOCK &&
        (scan->is_in_reset || next.start - current->released_at < scan->shape.line_clocks)) {
        next.reset_at = next.start;
        next.released_at = scan->is_in_reset ? NO_CLOCK : next.start;
    }
    scan->ended = *current;
    scan->ended.end = scan->alive_at = next.start;
    scan->ended.is_closed = true;
    if (current->vsync_high != vsync_high && !scan->is_locked)
        scan->ended.is_opened = false; /* it began at what has turned out to be a trailing edge */
    scan->ended.vsync_high = vsync_high;
    scan->last_field_changes = scan->line.changes - scan->field_began;
    scan->field_began = scan->line.changes;
    *current = next;
}

/* Some resets leave the video running, so a period that fits the lock is kept despite a reset. */
static bool fits_despite_reset(const struct scan *scan)
{
    struct field period = scan->current;
    period.is_closed = true;
    period = scan_measure(scan, period, scan->trace.end);
    bool fits = period.is_opened && scan_fits_lock(scan, &period) && !period.odd_pulse_clocks;
    field_free(&period);
    return fits;
}

/* Whether this leading edge of vsync ends the current field. */
static bool ends_field(struct scan *scan)
{
    if (scan->current.reset_at != NO_CLOCK) {
        if (scan->is_locked && fits_despite_reset(scan))
            return true;
        if (scan->is_in_reset)
            return false;
        scan->current = lead_in_of(&scan->current);
    }
    return (scan->is_locked && scan->current.is_opened) ||
           scan->line.changes - scan->field_began >= scan->decoder->fewest_changes;
}

/* The active level is the one that is held for fewer lines. */
static bool is_leading_edge(const struct scan *scan, bool is_high, int64_t lasted)
{
    enum polarity given = scan->capture.settings.vsync;
    if (given != POLARITY_GUESS)
        return is_high == (given == POLARITY_HIGH);
    if (scan->is_locked && scan->current.is_opened && is_high == scan->current.vsync_high)
        return true;
    return lasted > scan->vsync_lasted;
}

static void vsync_changed(struct scan *scan, bool is_high, int64_t previous_edge)
{
    int64_t lasted = scan->line.changes - scan->vsync_began;
    bool is_leading = is_leading_edge(scan, is_high, lasted);
    scan->vsync_lasted = lasted;
    scan->vsync_began = scan->line.changes;
    finish_ended_field(scan);

    struct field *current = &scan->current;
    if (is_leading && ends_field(scan)) {
        start_period(scan, is_high);
    } else if (current->is_opened && !current->vsync_clocks) {
        current->vsync_clocks = scan->trace.end - current->start;
        if (scan->held_count && current->reset_at == NO_CLOCK) {
            struct field *before = &scan->held[scan->held_count - 1];
            if (!before->is_opened)
                before->vsync_clocks = current->vsync_clocks;
            scan_guess_held(scan, true);
        }
    } else if (!current->is_opened && current->reset_at == NO_CLOCK &&
               scan->line.changed_at > previous_edge) {
        /* A whole pulse came too early to be recognised as vsync. What came before it belongs to
         * another frame. */
        current->start = max64(current->start, previous_edge);
    }
}

static void begin_reset(struct scan *scan)
{
    struct field *current = &scan->current;
    int64_t now = scan->trace.end;
    /* A complete picture is delivered now, so that it does not count as one after the reset. */
    finish_ended_field(scan);
    if (current->is_opened && current->reset_at == NO_CLOCK && scan->is_locked)
        scan_offer_early(scan, current, now);
    scan->reset_began_at = now ? trace_time(&scan->trace, now - 1) : 0;
    if (current->reset_at == NO_CLOCK)
        current->reset_at = now;
    scan->reset_began = scan->line.changes;
    scan->is_in_reset = true;
    scan->alive_at = now;
}

static void end_reset(struct scan *scan)
{
    struct field *current = &scan->current;
    if (scan->frame_clocks)
        scan->lapse = NO_FRAME_SINCE_RESET;
    current->released_at = scan->alive_at = scan->trace.end;
    scan->reset_time = scan->reset_began_at;
    scan_drop_first_field(scan);
    scan->field_began = scan->line.changes;
    if (!current->is_opened) {
        *current = lead_in_of(current);
        current->follows_other_run = scan->reset_began >= RUNNING_CHANGES;
    }
    scan->is_in_reset = false;
}

/* Returns whether the signal has gone from one known level to the other, through X or not. */
static bool follow_level(struct scan *scan, struct activity *signal, enum level level)
{
    bool has_started = scan->line.changes >= RUNNING_CHANGES && !scan->is_in_reset;
    if (level == LEVEL_UNKNOWN && signal->level != LEVEL_UNKNOWN && has_started) {
        scan->current.has_unknown_sync = true;
        const char *name = signal == &scan->vsync ? "vsync" : scan->decoder->line_name;
        scan_report(scan, (struct timing){.unknown_sync = name});
    }
    signal->level = level;
    if (level == LEVEL_UNKNOWN || level == signal->last_known)
        return false;
    bool is_change = signal->last_known != LEVEL_UNKNOWN;
    signal->last_known = level;
    if (is_change)
        signal->changes++;
    signal->changed_at = scan->trace.end;
    return is_change;
}

/* Counts a long gap in the enable, and returns whether such gaps end the frames. One picture may
 * have a few, so vsync is given up only after more than that. */
static bool goes_without_vsync(struct scan *scan)
{
    if (scan->capture.settings.lacks_vsync)
        return true;
    scan->gaps++;
    if (scan->gaps <= 2 || scan->trace.end <= SILENT_CLOCKS)
        return false;
    scan->capture.settings.lacks_vsync = true;
    capture_remark(&scan->capture,
                   "vsync never pulses, so the gaps in de end the frames, as with vsync=none");
    return true;
}

/* With no vsync, a gap in the enable that is longer than any line stands for it. */
static void look_for_gap(struct scan *scan)
{
    int64_t now = scan->trace.end;
    if (scan->longest_line && now - scan->line.changed_at > scan->longest_line) {
        finish_ended_field(scan);
        if (goes_without_vsync(scan) && ends_field(scan))
            start_period(scan, true);
    } else if (scan->line.changes - scan->field_began >= RUNNING_CHANGES) {
        scan->longest_line = max64(scan->longest_line, now - scan->rose_at);
    }
    scan->rose_at = now;
}

/* Call as hsync changes. Reports it if hsync has missed whole lines around a pulse of vsync. */
static void look_for_missed_lines(struct scan *scan)
{
    int64_t now = scan->trace.end, *edges = scan->line_edges, line = edges[0] - edges[2];
    int64_t missed = 0;
    if (line > 0 && scan->vsync.changed_at >= edges[0])
        missed = (now - edges[1] + line / 2) / line - 1;
    bool is_clear_of_reset = scan->current.reset_at == NO_CLOCK &&
                             scan->line.changes - scan->reset_began > scan->decoder->fewest_changes;
    if (missed > 0 && 4 * missed < scan->last_field_changes && is_clear_of_reset)
        scan_report(scan, (struct timing){.resting_lines = (int)missed});
    memmove(edges + 1, edges, 2 * sizeof *edges);
    edges[0] = now;
}

static void line_changed(struct scan *scan, enum level level)
{
    const struct capture_settings *settings = &scan->capture.settings;
    if (scan->decoder->counts_blank_lines && level != LEVEL_UNKNOWN)
        look_for_missed_lines(scan);
    bool may_lack_vsync =
        settings->lacks_vsync || (settings->vsync_is_optional && scan->vsync.changes < 2);
    if (level == LEVEL_HIGH && may_lack_vsync)
        look_for_gap(scan);
    trace_add_edge(&scan->trace, level);
    bool may_be_debounced = settings->trusts_reset && scan->is_locked;
    bool has_changed = follow_level(scan, &scan->line, level);
    if (has_changed && scan->is_in_reset && !may_be_debounced &&
        scan->line.changes - scan->reset_began >= RUNNING_CHANGES) {
        /* The video runs on, so this is not its reset, or its level was guessed wrong. */
        scan->is_in_reset = false;
        scan->current.reset_at = scan->current.released_at = NO_CLOCK;
    }
}

/* Takes in the changes that the next sample has. An edge of the line signal at that clock belongs
 * to the next field, so it comes last. */
static void follow_pins(struct scan *scan, uint32_t pins, bool includes_line)
{
    uint32_t changed = pins ^ scan->pins;
    if (changed & PINS_IN_RESET) {
        if (pins & PINS_IN_RESET)
            begin_reset(scan);
        else if (scan->is_in_reset)
            end_reset(scan);
    }
    if (changed >> PINS_BLANKING_SHIFT)
        trace_add_blanking(&scan->trace, pins >> PINS_BLANKING_SHIFT);
    scan->pins = pins;
    int64_t previous_edge = scan->vsync.changed_at;
    if (follow_level(scan, &scan->vsync, pins_level(pins, PINS_VSYNC_SHIFT)))
        vsync_changed(scan, scan->vsync.level == LEVEL_HIGH, previous_edge);
    if (includes_line && pins_level(pins, PINS_LINE_SHIFT) != scan->line.level)
        line_changed(scan, pins_level(pins, PINS_LINE_SHIFT));
}

static void deliver_what_is_complete(struct scan *scan)
{
    finish_ended_field(scan);
    scan_guess_held(scan, false);
    struct field *current = &scan->current;
    if (current->reset_at != NO_CLOCK && !scan->is_in_reset) {
        struct field so_far = scan_measure(scan, *current, scan->trace.end);
        if (so_far.lines && (!field_is_regular(&so_far) || !scan->is_locked))
            scan->current = lead_in_of(&scan->current);
        field_free(&so_far);
    }
    if (current->reset_at == NO_CLOCK)
        scan_offer_early(scan, current, scan->trace.end);
}

/* Keeps memory bounded when the signal never syncs, and says when waiting is of no use. */
static void check_up(struct scan *scan)
{
    struct field *current = &scan->current;
    int64_t now = scan->trace.end;
    scan->next_checkup = now + CHECKUP_CLOCKS;
    /* After a reset the signal has to start again, as it did at first. */
    bool has_started = scan->line.changes >= RUNNING_CHANGES && current->reset_at == NO_CLOCK;
    int64_t timeout = capture_timeout(&scan->capture, has_started);
    bool is_too_long = scan->line.changes - scan->field_began > 2 * (int64_t)TRACE_MAX_LINES ||
                       now - current->start > TRACE_MAX_FRAME_CLOCKS;
    bool is_silent = now - max64(scan->line.changed_at, current->start) >=
                     clamp64(timeout, TRACE_MAX_LINE_CLOCKS, SILENT_CLOCKS);
    bool overruns = is_too_long || is_silent;
    if (overruns) {
        deliver_what_is_complete(scan);
        scan_drop_held(scan);
        current->start = now - TRACE_MAX_LINE_CLOCKS;
        current->is_opened = current->is_opened && scan->is_locked;
        current->is_overrun = current->is_opened;
        if (current->reset_at != NO_CLOCK)
            current->reset_at = current->start;
        scan->field_began = scan->line.changes;
        discard_the_past(scan);
    }
    /* If hsync has pulsed twice, with a frame's worth of vsync pulses for each, this is no start-up
     * delay. Waiting cannot help. */
    bool is_swapped = scan_syncs_look_swapped(scan) && scan->line.changes > 4 &&
                      scan->vsync.changes > 100 * scan->line.changes &&
                      scan->vsync.changed_at > scan->line.changed_at;
    if (is_swapped || ((overruns || scan->fruitless_fields > HOPELESS_FIELDS) &&
                       now - scan->delivered_at >= timeout))
        scan->capture.listener.stalled(scan->capture.listener.context);
}

static bool has_all_colour(const struct scan *scan)
{
    return scan->trace.end >= min64(scan->line.changed_at, scan->ended.end) + scan->settling_clocks;
}

void scan_feed(struct capture *capture, const struct batch *batch)
{
    struct scan *scan = (struct scan *)capture;
    if (!(batch->samples->pins & PINS_IN_RESET))
        scan_watch_for_silence(scan, batch->time + batch->period, true);
    trace_begin_batch(&scan->trace, batch);
    for (int done = 0; done < batch->count;) {
        follow_pins(scan, batch->samples[done].pins, true);
        done += trace_append_run(&scan->trace, batch->samples + done, batch->count - done);
        if (scan->ended.is_closed && has_all_colour(scan))
            finish_ended_field(scan);
    }
    if (scan->trace.end >= scan->next_checkup)
        check_up(scan);
}

/* A testbench that waits for an edge of vsync calls before any clock has sampled that edge. */
static void scan_settle(struct capture *capture, uint32_t pins, uint64_t now)
{
    struct scan *scan = (struct scan *)capture;
    if (scan->trace.end == 0)
        return;
    follow_pins(scan, pins, false);
    deliver_what_is_complete(scan);
    scan_watch_for_silence(scan, now, false);
    scan_watch_open_period(scan);
}

static void scan_free(struct capture *capture)
{
    struct scan *scan = (struct scan *)capture;
    scan_drop_held(scan);
    scan_drop_first_field(scan);
    trace_free(&scan->trace);
    free(scan);
}

void scan_init(struct scan *scan, const struct decoder *decoder,
               const struct capture_settings *settings)
{
    static const struct capture_kind kind = {.settle = scan_settle,
                                             .is_stale = scan_is_stale,
                                             .explain = scan_explain,
                                             .progress = scan_progress,
                                             .preview = scan_preview,
                                             .free = scan_free};
    static const struct activity unknown = {.level = LEVEL_UNKNOWN, .last_known = LEVEL_UNKNOWN};
    *scan = (struct scan){.capture = {.kind = &kind, .settings = *settings},
                          .decoder = decoder,
                          .line = unknown,
                          .vsync = unknown,
                          .current = new_field(0)};
    trace_init(&scan->trace, &settings->format);
}
