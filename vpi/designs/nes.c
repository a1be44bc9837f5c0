/* Follows the NES background through time: builds frames from the pixels that it puts out, and
 * checks each against a model that knows only the tables and the scroll. */
#include "designs/nes.h"

#include "base/memory.h"

enum { RULE_SCAN = FIRST_OWN_RULE, RULE_VALID, RULE_DONE, RULE_PIXELS };

/* The scroll and the tables may change on the clock edge itself, which is a race: the design may
 * have seen either value of each. A set of these bits says which to take from before the edge. */
enum {
    OLD_TABLES = 1 << NAME_TABLE | 1 << PATTERN_TABLE,
    OLD_SCROLL_X = 1 << 2,
    OLD_SCROLL_Y = 1 << 3,
    ALL_OLD = OLD_TABLES | OLD_SCROLL_X | OLD_SCROLL_Y,
};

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
    /* Wrong pixels are reported once a frame, so that the message can give their extent. */
    int wrong_count;
    int other_planes_count; /* of those, how many the other order of planes would give */
    struct wrong_pixel first_wrong;
    struct box wrong_bounds;
};

static const struct reset_value reset_state[] = {
    {SCAN_X, 0}, {SCAN_Y, 0}, {PIXEL_VALID, 0}, {PIXEL_COLOR, 0}, {FRAME_DONE, 0},
};

struct nes_map nes_map_of(const struct design *design)
{
    uint64_t mirroring = design->step.after[MIRRORING].bits;
    bool has_attributes = design->memories[NAME_TABLE].count >= 2 * NES_TABLE_BYTES;
    return (struct nes_map){.width = NES_WIDTH * (mirroring == TABLES_SIDE_BY_SIDE ? 2 : 1),
                            .height = NES_HEIGHT * (mirroring == TABLES_STACKED ? 2 : 1),
                            .tables = mirroring == ONE_TABLE ? 1 : 2,
                            .second_table = has_attributes ? NES_TABLE_BYTES : NES_CELLS,
                            .planes_are_apart = design->step.after[PLANES].bits == PLANES_APART};
}

int nes_cell_at(struct nes_map map, int x, int y)
{
    int start = x >= NES_WIDTH || y >= NES_HEIGHT ? map.second_table : 0;
    return start + (y >= NES_HEIGHT ? y - NES_HEIGHT : y) / 8 * NES_COLUMNS + x / 8 % NES_COLUMNS;
}

static inline struct logic read_table(const struct design *design, int table, uint64_t index,
                                      unsigned old_tables)
{
    if (index >= (uint64_t)design->memories[table].count)
        return (struct logic){0, 0xFF};
    const struct time_step *step = &design->step;
    if (has_bit(old_tables, table))
        for (int i = 0; i < step->write_count; i++)
            if (step->writes[i].memory == table && step->writes[i].index == (int)index)
                return step->writes[i].old;
    return design->memories[table].words[index];
}

struct nes_lookup nes_look_up(const struct design *design, struct nes_map map, int x, int y,
                              unsigned old_tables)
{
    struct nes_lookup found = {.cell = nes_cell_at(map, x, y), .color = PIXEL_UNKNOWN};
    found.tile = read_table(design, NAME_TABLE, (uint64_t)found.cell, old_tables);
    uint64_t row =
        found.tile.bits * NES_TILE_BYTES + (uint64_t)((map.planes_are_apart ? 1 : 2) * (y & 7));
    uint64_t high_row = row + (map.planes_are_apart ? 8 : 1);
    int bit = 7 - (x & 7); /* a row's top bit is its leftmost pixel */
    enum level low = logic_level(read_table(design, PATTERN_TABLE, row, old_tables), bit);
    enum level high = logic_level(read_table(design, PATTERN_TABLE, high_row, old_tables), bit);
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
    struct nes_map map = nes_map_of(design);
    int cell = first->expected.cell % map.second_table;
    text_add(text, "\nfrom tile %s in name-table cell %d (column %d, row %d%s)",
             logic_name(first->expected.tile).text, first->expected.cell, cell % NES_COLUMNS,
             cell / NES_COLUMNS, cell != first->expected.cell ? " of the second table" : "");
    int tiles = design->memories[PATTERN_TABLE].count / NES_TILE_BYTES;
    if (first->expected.tile.bits >= (uint64_t)tiles)
        text_add(text, "\nthe pattern table holds only %d tiles", tiles);
    else if (first->expected.color == PIXEL_UNKNOWN)
        text_add(text, "\nthe scroll or a table entry is X: was it ever set?");
    else if (nes->other_planes_count == nes->wrong_count && nes->wrong_count > NES_WIDTH)
        text_add(text, "\nif a tile's planes are %s, add +gamevpi.planes=%s",
                 map.planes_are_apart ? "interleaved by row" : "8 bytes apart",
                 map.planes_are_apart ? "interleaved" : "apart");
    else if (map.tables == 1 && design->memories[NAME_TABLE].count >= 2 * NES_CELLS)
        text_add(text, "\nif it has two name tables, add +gamevpi.mirroring=vertical or "
                       "+gamevpi.mirroring=horizontal");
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
    struct finding finding = {.rule = RULE_PIXELS,
                              .text = text.data,
                              .time = nes->first_wrong.time,
                              .cycle = nes->first_wrong.cycle,
                              .picture = picture,
                              .place = nes->wrong_bounds};
    nes->wrong_count = nes->other_planes_count = 0;
    nes->wrong_bounds = (struct box){0};
    design->listener.finding(design->listener.context, &finding);
    text_free(&text);
    frame_free(picture);
}

/* Works out what a pixel should be. `old` is a set of the OLD_ bits. */
static inline struct wrong_pixel expect(const struct design *design, struct nes_map map, int x,
                                        int y, unsigned old)
{
    const struct time_step *step = &design->step;
    struct logic scroll_x = (old & OLD_SCROLL_X ? step->before : step->after)[SCROLL_X];
    struct logic scroll_y = (old & OLD_SCROLL_Y ? step->before : step->after)[SCROLL_Y];
    struct nes_lookup expected =
        nes_look_up(design, map, (x + (int)scroll_x.bits) % map.width,
                    (y + (int)scroll_y.bits) % map.height, old & OLD_TABLES);
    if (scroll_x.unknown || scroll_y.unknown)
        expected.color = PIXEL_UNKNOWN;
    return (struct wrong_pixel){x, y, step->time, design->cycle, scroll_x, scroll_y, expected};
}

static void check_pixel(struct nes *nes, int x, int y, pixel_t seen)
{
    const struct design *design = &nes->design;
    struct nes_map map = nes_map_of(design);
    for (unsigned old = 0; old <= ALL_OLD && seen != PIXEL_UNKNOWN; old++)
        if (expect(design, map, x, y, old).expected.color == seen)
            return;
    if (nes->wrong_count++ == 0) {
        nes->first_wrong = expect(design, map, x, y, ALL_OLD);
        nes->first_wrong.seen = seen;
    }
    box_include(&nes->wrong_bounds, x, y);
    map.planes_are_apart = !map.planes_are_apart;
    if (expect(design, map, x, y, ALL_OLD).expected.color == seen ||
        expect(design, map, x, y, 0).expected.color == seen)
        nes->other_planes_count++;
}

/* A register that the testbench has declared as its own to write may hold anything. */
static bool is_wrong(struct design *design, int signal, uint64_t expected)
{
    if (logic_is(design->step.after[signal], expected))
        return false;
    if (!has_bit(design->declared, signal))
        return true;
    design->cycles_excused++;
    return false;
}

static void check_scan(struct design *design, int x, int y)
{
    const struct logic *after = design->step.after;
    uint32_t next = (uint32_t)(y * NES_WIDTH + x + 1) % (NES_WIDTH * NES_HEIGHT);
    struct box place = {x, y, 1, 1};
    if (is_wrong(design, SCAN_X, next % NES_WIDTH) || is_wrong(design, SCAN_Y, next / NES_WIDTH))
        design_report(design, RULE_SCAN, place,
                      "the scan is out of order: after (%d,%d) comes (%s,%s), expected (%u,%u)", x,
                      y, logic_name(after[SCAN_X]).text, logic_name(after[SCAN_Y]).text,
                      next % NES_WIDTH, next / NES_WIDTH);
    if (is_wrong(design, PIXEL_VALID, 1))
        design_report(design, RULE_VALID, place,
                      "pixel_valid is wrong: it is %s for pixel (%d,%d), expected 1",
                      logic_name(after[PIXEL_VALID]).text, x, y);
    if (is_wrong(design, FRAME_DONE, next == 0))
        design_report(design, RULE_DONE, place,
                      "frame_done is wrong: it is %s for pixel (%d,%d), expected %d",
                      logic_name(after[FRAME_DONE]).text, x, y, next == 0);
}

/* The design moves scan_x on every clock, and scan_y only together with it. */
static bool scan_is_poked_on_edge(const struct design *design)
{
    const struct time_step *step = &design->step;
    if (!(design->poked & (1U << SCAN_X | 1U << SCAN_Y)))
        return false;
    return step_count_changes(step, SCAN_X) > 1 || step_count_changes(step, SCAN_Y) > 1 ||
           (step_changed(step, SCAN_Y) &&
            step_last_burst(step, SCAN_Y) != step_last_burst(step, SCAN_X));
}

static void follow_edge(struct nes *nes)
{
    struct design *design = &nes->design;
    const struct time_step *step = &design->step;
    struct logic color = step->after[PIXEL_COLOR], x = step->before[SCAN_X],
                 y = step->before[SCAN_Y];
    design->cycle++;
    if (scan_is_poked_on_edge(design)) {
        design->cycles_excused++;
        return;
    }
    if (x.unknown || y.unknown || x.bits >= NES_WIDTH || y.bits >= NES_HEIGHT) {
        design_report(design, RULE_SCAN, (struct box){0},
                      "the scan is off the screen: it is at (%s,%s)", logic_name(x).text,
                      logic_name(y).text);
    } else if (design->is_checked) {
        design->has_acted = true;
        check_scan(design, (int)x.bits, (int)y.bits);
        if (!has_bit(design->rules_off, RULE_PIXELS) && !has_bit(design->declared, PIXEL_COLOR))
            check_pixel(nes, (int)x.bits, (int)y.bits,
                        color.unknown ? PIXEL_UNKNOWN : (pixel_t)color.bits);
    }
    uint32_t pins = pins_of(logic_level(step->after[PIXEL_VALID], 0), LEVEL_LOW);
    pixel_capture_feed(
        design->capture,
        (struct sample){(uint32_t)color.bits, pins | (color.unknown ? PINS_COLOR_UNKNOWN : 0)}, x,
        y, step->time);
    if (design->reports_at_once)
        report_wrong_pixels(nes, NULL);
}

static void nes_step(struct design *design)
{
    struct nes *nes = (struct nes *)design;
    const struct time_step *step = &design->step;
    enum reset_phase reset = design_follow_reset(design, reset_state, COUNT_OF(reset_state));
    bool has_register_changed = step->changed >> SCAN_X != 0;
    if (reset == RESET_HOLDS) {
        report_wrong_pixels(nes, NULL);
        pixel_capture_feed(design->capture, (struct sample){.pins = PINS_IN_RESET},
                           (struct logic){0}, (struct logic){0}, step->time);
    } else if (step->has_edge && (reset == RESET_IDLE || has_register_changed)) {
        follow_edge(nes);
    } else {
        design_check_stillness(design);
    }
}

static bool fits_one_table(const struct design *design, int scroll, const char *mirroring,
                           struct error *error)
{
    return design->widths[scroll] <= 8 ||
           FAIL(error,
                "%s has %d bits, which is more than one name table needs\nif there are two, add "
                "+gamevpi.mirroring=%s",
                design->names[scroll], design->widths[scroll], mirroring);
}

static bool nes_fits(const struct design *design, struct error *error)
{
    struct nes_map map = nes_map_of(design);
    int words = design->memories[NAME_TABLE].count;
    if (words < map.tables * NES_CELLS)
        return FAIL(error, "name_table has %d words, and %s %d", words,
                    map.tables == 1 ? "a table needs" : "two tables need", map.tables * NES_CELLS);
    /* A design that can be mirrored either way has nine bits on both axes. */
    return map.tables == 2 || (fits_one_table(design, SCROLL_X, "vertical", error) &&
                               fits_one_table(design, SCROLL_Y, "horizontal", error));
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
    /* The frames hold the indices themselves, and get their colours when they are shown. */
    struct color_format indices = {COLOR_INDEXED, 2, .palette = {NES_COLORS, {0, 1, 2, 3}}};
    design->capture = pixel_capture_new(
        &(struct capture_settings){indices, .width = NES_WIDTH, .height = NES_HEIGHT,
                                   .only_scans = true, .timeout = INT64_MAX});
    design->capture->listener =
        (struct capture_listener){.context = design, .frame = on_frame, .remark = on_remark};
    design->frame_clocks = NES_WIDTH * NES_HEIGHT;
    return design;
}

const struct design_kind nes_kind = {
    .name = "NES background",
    .signals = {{"clk", 1},
                {"rst_n", 1},
                [SCROLL_X] = {"scroll_x", 9},
                {"scroll_y", 9},
                {"scan_x", 32},
                {"scan_y", 32},
                {"pixel_valid", 1},
                {"pixel_color", 2},
                {"frame_done", 1}},
    .memories = {{"name_table", 32}, {"pattern_table", 8}},
    .settings = {{"planes"}, {"mirroring"}},
    .rules = "reset unknown clock scan valid done pixels",
    .act = "a pixel",
    .fits = nes_fits,
    .counter = NO_SIGNAL,
    .first_register = SCAN_X,
    .create = nes_create,
    .step = nes_step,
    .review = nes_review,
};
