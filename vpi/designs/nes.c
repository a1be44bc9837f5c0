/* Follows the NES background through time: builds frames from the pixels that it puts out, and
 * checks each against a model that knows only the tables and the scroll. */
#include "designs/nes.h"

#include <stdlib.h>

#include "base/memory.h"

struct wrong_pixel {
    int x, y;
    uint64_t time;
    int64_t cycle;
    struct logic scroll_x, scroll_y;
    struct nes_lookup expected;
    pixel_t seen;
};

struct nes {
    struct design design;
    int64_t frames;
    /* Wrong pixels are told once a frame, so that the message can give their extent. */
    int wrong_count;
    struct wrong_pixel first_wrong;
    struct box wrong_bounds;
};

static const struct reset_value reset_state[] = {
    {SCAN_X, 0}, {SCAN_Y, 0}, {PIXEL_VALID, 0}, {PIXEL_COLOR, 0}, {FRAME_DONE, 0},
};

static struct logic read_table(const struct design *design, int table, uint32_t index,
                               unsigned old_tables)
{
    if (index >= (uint32_t)design->memories[table].count)
        return (struct logic){0, 0xFF};
    const struct time_step *step = &design->step;
    for (int i = 0; old_tables >> table & 1 && i < step->write_count; i++)
        if (step->writes[i].memory == table && step->writes[i].index == (int)index)
            return step->writes[i].old;
    return design->memories[table].words[index];
}

struct nes_lookup nes_look_up(const struct design *design, int x, int y, unsigned old_tables)
{
    struct nes_lookup found = {.cell = y / 8 * NES_COLUMNS + x / 8, .color = PIXEL_UNKNOWN};
    found.tile = read_table(design, NAME_TABLE, (uint32_t)found.cell, old_tables);
    uint32_t row = found.tile.bits * NES_TILE_BYTES + 2 * (uint32_t)(y % 8);
    enum level low = logic_level(read_table(design, PATTERN_TABLE, row, old_tables), 7 - x % 8);
    enum level high =
        logic_level(read_table(design, PATTERN_TABLE, row + 1, old_tables), 7 - x % 8);
    if (!found.tile.unknown && low != LEVEL_UNKNOWN && high != LEVEL_UNKNOWN)
        found.color = 2 * high + low;
    return found;
}

static void describe_color(struct text *text, const struct design *design, pixel_t index)
{
    if (index < (pixel_t)design->palette.count)
        text_add(text, "colour %u (%s)", index, pixel_name(design->palette.colors[index]).text);
    else
        text_add(text, "X");
}

static void describe_wrong_pixels(struct text *text, const struct nes *nes)
{
    const struct design *design = &nes->design;
    const struct wrong_pixel *first = &nes->first_wrong;
    struct box bounds = nes->wrong_bounds;
    text_add(text, "%d pixel%s of frame %lld %s wrong, in ", nes->wrong_count,
             plural(nes->wrong_count), (long long)nes->frames,
             nes->wrong_count == 1 ? "is" : "are");
    if (bounds.height == 1)
        text_add(text, "row %d", bounds.y);
    else
        text_add(text, "rows %d..%d", bounds.y, bounds.y + bounds.height - 1);
    text_add(text, "\nfirst: pixel (%d,%d) at scroll (%s,%s) is ", first->x, first->y,
             logic_name(first->scroll_x).text, logic_name(first->scroll_y).text);
    describe_color(text, design, first->seen);
    text_add(text, ", expected ");
    describe_color(text, design, first->expected.color);
    text_add(text, "\nfrom tile %s in name-table cell %d (column %d, row %d)",
             logic_name(first->expected.tile).text, first->expected.cell,
             first->expected.cell % NES_COLUMNS, first->expected.cell / NES_COLUMNS);
    int tiles = design->memories[PATTERN_TABLE].count / NES_TILE_BYTES;
    if (first->expected.tile.bits >= (uint32_t)tiles)
        text_add(text, "\nthe pattern table holds only %d tiles", tiles);
    else if (first->expected.color == PIXEL_UNKNOWN)
        text_add(text, "\nthe scroll or a table entry is X: was it ever set?");
}

/* `indices` is the frame so far, or NULL. */
static void report_wrong_pixels(struct nes *nes, const struct frame *indices)
{
    struct design *design = &nes->design;
    if (nes->wrong_count == 0)
        return;
    struct frame *picture =
        indices ? frame_copy(indices) : design->capture->kind->preview(design->capture);
    if (picture)
        palette_apply(&design->palette, picture);
    struct text text = {0};
    describe_wrong_pixels(&text, nes);
    struct finding finding = {"wrong pixels",         text.data, nes->first_wrong.time,
                              nes->first_wrong.cycle, picture,   nes->wrong_bounds};
    nes->wrong_count = 0;
    nes->wrong_bounds = (struct box){0};
    design->listener.finding(design->listener.frames.context, &finding);
    text_free(&text);
    frame_free(picture);
}

/* The scroll and the tables may change on the clock edge itself, which is a race: the design may
 * have seen either value of each. `old` has a bit for each that is to be taken from before. */
static struct wrong_pixel expect(const struct design *design, int x, int y, unsigned old)
{
    const struct time_step *step = &design->step;
    struct wrong_pixel pixel = {x,
                                y,
                                step->time,
                                design->cycle,
                                (old & 4 ? step->before : step->after)[SCROLL_X],
                                (old & 8 ? step->before : step->after)[SCROLL_Y],
                                {0},
                                0};
    pixel.expected = nes_look_up(design, (int)(((uint32_t)x + pixel.scroll_x.bits) % NES_WIDTH),
                                 (int)(((uint32_t)y + pixel.scroll_y.bits) % NES_HEIGHT), old & 3);
    if (pixel.scroll_x.unknown || pixel.scroll_y.unknown)
        pixel.expected.color = PIXEL_UNKNOWN;
    return pixel;
}

static void check_pixel(struct nes *nes, int x, int y, pixel_t seen)
{
    enum { ALL_OLD = 15 };
    for (unsigned old = 0; old <= ALL_OLD && seen != PIXEL_UNKNOWN; old++)
        if (expect(&nes->design, x, y, old).expected.color == seen)
            return;
    if (nes->wrong_count++ == 0) {
        nes->first_wrong = expect(&nes->design, x, y, ALL_OLD);
        nes->first_wrong.seen = seen;
    }
    box_include(&nes->wrong_bounds, x, y);
}

static void check_scan(const struct design *design, int x, int y)
{
    const struct logic *after = design->step.after;
    uint32_t next = (uint32_t)(y * NES_WIDTH + x + 1) % (NES_WIDTH * NES_HEIGHT);
    struct box place = {x, y, 1, 1};
    if (!logic_is(after[SCAN_X], next % NES_WIDTH) || !logic_is(after[SCAN_Y], next / NES_WIDTH))
        design_report(design, "the scan is out of order", place,
                      "after (%d,%d) comes (%s,%s), expected (%u,%u)", x, y,
                      logic_name(after[SCAN_X]).text, logic_name(after[SCAN_Y]).text,
                      next % NES_WIDTH, next / NES_WIDTH);
    if (!logic_is(after[PIXEL_VALID], 1))
        design_report(design, "pixel_valid is wrong", place,
                      "it is %s for pixel (%d,%d), expected 1", logic_name(after[PIXEL_VALID]).text,
                      x, y);
    if (!logic_is(after[FRAME_DONE], next == 0))
        design_report(design, "frame_done is wrong", place,
                      "it is %s for pixel (%d,%d), expected %d", logic_name(after[FRAME_DONE]).text,
                      x, y, next == 0);
}

static bool scan_is_poked(const struct design *design)
{
    const struct time_step *step = &design->step;
    if (!design->pokes[SCAN_X] && !design->pokes[SCAN_Y])
        return false;
    return step_count_changes(step, SCAN_X) > 1 || step_count_changes(step, SCAN_Y) > 1 ||
           (step_changed(step, SCAN_Y) &&
            step_last_burst(step, SCAN_Y) != step_last_burst(step, SCAN_X)) ||
           design_may_be_assigned(design, SCAN_Y);
}

static void follow_edge(struct nes *nes)
{
    struct design *design = &nes->design;
    const struct time_step *step = &design->step;
    struct logic color = step->after[PIXEL_COLOR];
    struct sample sample = {.color = color.unknown ? PIXEL_UNKNOWN : color.bits % NES_COLORS,
                            .enable = logic_level(step->after[PIXEL_VALID], 0),
                            .x = step->before[SCAN_X],
                            .y = step->before[SCAN_Y]};
    design->cycle++;
    if (scan_is_poked(design)) {
        design->cycles_excused++;
        return;
    }
    design->cycles_checked += design->is_checked;
    if (sample.x.unknown || sample.y.unknown || sample.x.bits >= NES_WIDTH ||
        sample.y.bits >= NES_HEIGHT) {
        design_report(design, "the scan is off the screen", (struct box){0}, "it is at (%s,%s)",
                      logic_name(sample.x).text, logic_name(sample.y).text);
    } else if (design->is_checked) {
        check_scan(design, (int)sample.x.bits, (int)sample.y.bits);
        check_pixel(nes, (int)sample.x.bits, (int)sample.y.bits, sample.color);
    }
    design->capture->kind->clock(design->capture, &sample, step->time);
    if (design->is_impatient)
        report_wrong_pixels(nes, NULL);
}

static void nes_step(struct design *design)
{
    struct nes *nes = (struct nes *)design;
    const struct time_step *step = &design->step;
    enum reset_phase reset = design_follow_reset(design, reset_state, COUNT_OF(reset_state));
    if (reset == RESET_HOLDS) {
        report_wrong_pixels(nes, NULL);
        pixel_capture_restart(design->capture);
    } else if (step->has_edge && (reset == RESET_IDLE || step->changed >> SCAN_X)) {
        follow_edge(nes);
    } else {
        design_check_stillness(design);
    }
}

static void nes_review(struct design *design)
{
    report_wrong_pixels((struct nes *)design, NULL);
}

static void on_frame(void *context, struct frame *frame)
{
    struct nes *nes = context;
    report_wrong_pixels(nes, frame);
    nes->frames++;
    nes->design.listener.frames.frame(nes->design.listener.frames.context, frame);
}

static void on_remark(void *context, const char *text)
{
    const struct capture_listener *listener = &((struct design *)context)->listener.frames;
    listener->remark(listener->context, text);
}

static struct design *nes_create(void)
{
    struct design *design = &NEW(struct nes)->design;
    design->palette = (struct palette){NES_COLORS, {0x1A1C3C, 0x3C8CDC, 0xF0A030, 0xFCFCFC}};
    design->capture = pixel_capture_new(&(struct capture_settings){
        .width = NES_WIDTH, .height = NES_HEIGHT, .is_scan = true, .patience = INT64_MAX});
    design->capture->listener =
        (struct capture_listener){.context = design, .frame = on_frame, .remark = on_remark};
    return design;
}

const struct design_kind nes_kind = {
    .name = "NES background",
    .signals = {"clk", "rst_n", "scroll_x", "scroll_y", "scan_x", "scan_y", "pixel_valid",
                "pixel_color", "frame_done"},
    .memories = {"name_table", "pattern_table"},
    .counter = NO_SIGNAL,
    .first_register = SCAN_X,
    .create = nes_create,
    .step = nes_step,
    .review = nes_review,
};
