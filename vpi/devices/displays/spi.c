#include "devices/displays/spi.h"

#include <stdlib.h>

#include "devices/displays/clocked.h"
#include "devices/displays/set_up.h"

/* A race is a change of the data as SCK rises. This many bytes are enough to show whether a design
 * has races. */
enum { EXAMINED_BYTES = 32, RACES_TO_BE_SURE = 2 };

/* The places of the pins that are read at each edge of SCK. */
enum { AT_DATA, AT_IS_DATA, AT_DESELECT };

/* Pauses of SCK, in seconds: see take_bit and catch_up. */
static const double glitch_pause = 1e-4, short_pause = 1e-3, long_pause = 0.6, final_pause = 2;

/* One way to read the bits: as they were before each edge, or as they are after it. */
struct reading {
    struct logic shifted;
    int bit_count;
    uint64_t edge_time;
    struct set_up set_up;
};

struct spi_panel {
    struct panel panel;
    struct clocked pins;
    struct probe deselect;
    struct reading before, after;
    const struct reading *chosen; /* NULL while the bytes are only kept */
    const struct controller *given;
    int races;
    int64_t bytes;
    bool has_select, is_refused;
};

static void send(struct spi_panel *spi, struct spi_byte byte)
{
    struct panel *panel = &spi->panel;
    panel->time = byte.time;
    if (byte.is_data)
        panel->controller->take_data(panel, byte.bits);
    else if (byte.bits.unknown)
        panel_report_fault(panel, 0, "a command to the panel has an X, and is left out");
    else
        panel->controller->take_command(panel, (uint8_t)byte.bits.bits);
}

static void report_race(struct spi_panel *spi, const struct reading *reading)
{
    char *text = string_format("MOSI changes as SCK rises, so a real panel may take either bit; "
                               "change it as SCK falls\n%s",
                               reading == &spi->after
                                   ? "the new bit is taken here, since only that makes sense"
                                   : "the old bit is taken here");
    screen_remark(spi->panel.surface.source.screen, text);
    free(text);
}

static void refuse(struct spi_panel *spi)
{
    struct screen *screen = spi->panel.surface.source.screen;
    site_error(screen->site,
               "none of the commands to the panel shows which controller it has; give "
               "+gamevpi.panel= one of %s",
               option_specs[OPT_PANEL].value);
    screen->is_explained = spi->is_refused = true;
    run_abort(screen->run);
}

/* Chooses the reading and the controller, and passes on the bytes that have been kept. If no
 * command has shown the controller yet, it waits for more, unless this is the last chance. */
static void choose(struct spi_panel *spi, bool is_last_chance)
{
    struct screen *screen = spi->panel.surface.source.screen;
    bool has_race = spi->races >= RACES_TO_BE_SURE;
    const struct reading *reading = &spi->before;
    if (has_race && !screen->run->has_checks &&
        set_up_count_usual(&spi->after.set_up) > set_up_count_usual(&spi->before.set_up))
        reading = &spi->after;
    const struct controller *controller =
        spi->given ? spi->given : set_up_find_controller(&reading->set_up);
    if (spi->chosen || spi->is_refused || !(controller || is_last_chance))
        return;
    if (has_race)
        report_race(spi, reading);
    if (!controller) {
        refuse(spi);
        return;
    }
    char *text = string_format("its commands suggest panel=%s", controller->name);
    if (!spi->given)
        screen_remark(screen, text);
    free(text);
    spi->chosen = reading;
    spi->pins.is_exact = reading == &spi->after;
    panel_set_controller(&spi->panel, controller);
    for (int i = 0; i < reading->set_up.count; i++)
        send(spi, reading->set_up.bytes[i]);
}

static void take_byte(struct spi_panel *spi, struct reading *reading, struct spi_byte byte)
{
    struct set_up *set_up = &reading->set_up;
    if (reading == &spi->before)
        spi->bytes++;
    if (spi->chosen == reading)
        send(spi, byte);
    if (spi->chosen || set_up->count == LONGEST_SET_UP)
        return;
    set_up->bytes[set_up->count++] = byte;
    if (set_up_is_over(set_up) ||
        (spi->given && spi->races < RACES_TO_BE_SURE && set_up->count == EXAMINED_BYTES))
        choose(spi, true);
}

/* Without CS, nothing marks the start of a byte. So a lone first edge that a pause follows is
 * dropped: it is a glitch from the design leaving reset. */
static void take_bit(struct spi_panel *spi, struct reading *reading, const struct logic *pins,
                     uint64_t time)
{
    struct logic data = pins[AT_DATA], is_data = pins[AT_IS_DATA];
    if (!spi->has_select && reading->bit_count == 1 && !reading->set_up.count && !spi->bytes &&
        time - reading->edge_time > board_ticks(spi->panel.surface.board, glitch_pause))
        reading->bit_count = 0;
    reading->edge_time = time;
    struct logic *shifted = &reading->shifted;
    *shifted = (struct logic){shifted->bits << 1 | data.bits, shifted->unknown << 1 | data.unknown};
    reading->bit_count++;
    if (reading->bit_count < 8)
        return;
    reading->bit_count = 0;
    struct logic byte = {shifted->bits & 0xFF, is_data.unknown ? 0xFF : shifted->unknown & 0xFF};
    take_byte(spi, reading, (struct spi_byte){byte, .is_data = is_data.bits, .time = time});
}

static bool is_selected(const struct spi_panel *spi, const struct logic *pins)
{
    return !spi->has_select || logic_is(pins[AT_DESELECT], 0);
}

static void on_edge(void *owner, const struct logic *pins, uint64_t time)
{
    struct spi_panel *spi = owner;
    if (is_selected(spi, pins))
        take_bit(spi, &spi->before, pins, time);
}

static void after_edge(void *owner, const struct logic *old_pins, const struct logic *pins,
                       uint64_t time)
{
    struct spi_panel *spi = owner;
    if (!is_selected(spi, pins) && !is_selected(spi, old_pins))
        return;
    if (is_selected(spi, pins) && spi->before.bit_count && spi->races < RACES_TO_BE_SURE &&
        pins[AT_DATA].bits != old_pins[AT_DATA].bits)
        spi->races++;
    take_bit(spi, &spi->after, pins, time);
}

static void on_deselect(struct probe *probe, struct logic value, uint64_t time)
{
    struct spi_panel *spi = probe->owner;
    clocked_catch_up(&spi->pins, time);
    if (logic_level(value, probe->id) == LEVEL_LOW &&
        logic_level(probe->value, probe->id) != LEVEL_LOW)
        spi->before.bit_count = spi->after.bit_count = 0;
}

/* A design may pause in the middle of its set-up, so only a long pause ends the set-up. A short one
 * is enough if nothing is left to guess. A testbench may ask for the picture at any time. */
static void catch_up(struct surface *surface, bool is_asked)
{
    struct spi_panel *spi = (struct spi_panel *)surface;
    clocked_catch_up(&spi->pins, is_asked ? host_now() + 1 : host_now());
    uint64_t pause = host_now() - spi->before.edge_time;
    double needed = spi->given && spi->races < RACES_TO_BE_SURE ? short_pause : long_pause;
    if (!spi->chosen && spi->bytes && (is_asked || pause > board_ticks(surface->board, needed)))
        choose(spi, is_asked || pause > board_ticks(surface->board, final_pause));
}

static void explain(const struct surface *surface, struct text *why)
{
    const struct spi_panel *spi = (const struct spi_panel *)surface;
    text_add(why, "the panel has had %lld byte%s, and ", (long long)spi->bytes, plural(spi->bytes));
    if (!spi->bytes)
        text_add(why, "so SCK has not run while CS was low; if the panel has no CS, %s",
                 surface->board->driver ? "leave that pin out of +gamevpi.spi=" : "pass 0 for it");
    else if (!spi->panel.has_written)
        text_add(why, "no pixel among them");
    else if (spi->panel.is_asleep)
        text_add(why, "is still asleep: it needs the command 11h");
    else if (!spi->panel.is_on)
        text_add(why, "no command has turned it on");
    else
        text_add(why, "its picture is still being written");
}

struct screen *spi_attach(struct board *board, struct call_site *site,
                          const struct slice pins[SPI_PINS], const struct options *options)
{
    static const struct surface_kind kind = {panel_view, explain, catch_up};
    if (option_given(options, OPT_ORIGIN) && !option_given(options, OPT_SIZE)) {
        site_abort(site,
                   &(struct error){"a panel's origin needs its size too: add +gamevpi.size=WxH"});
        return NULL;
    }
    struct slice deselect = pins[SPI_DESELECT];
    struct spi_panel *spi = RUN_NEW(board->run, struct spi_panel);
    spi->has_select = deselect.signal && !host_describe(deselect.signal).is_constant;
    spi->panel.surface =
        (struct surface){.kind = &kind,
                         .board = board,
                         .memory = frame_new_timed(PANEL_LARGEST_SIDE, PANEL_LARGEST_SIDE),
                         .shown_pixels = 1};
    spi->pins = (struct clocked){.on_edge = on_edge,
                                 .owner = spi,
                                 .pins = {pins[SPI_DATA], pins[SPI_IS_DATA], deselect},
                                 .count = spi->has_select ? 3 : 2,
                                 .is_exact = true,
                                 .after_edge = after_edge};
    spi->panel.given_glass =
        (struct box){option_part(options, OPT_ORIGIN, 0), option_part(options, OPT_ORIGIN, 1),
                     option_part(options, OPT_SIZE, 0), option_part(options, OPT_SIZE, 1)};
    spi->panel.given_ips = option_given(options, OPT_IPS) ? option_is_on(options, OPT_IPS) : -1;
    spi->given = option_given(options, OPT_PANEL)
                     ? panel_controllers[option_number(options, OPT_PANEL, 0)]
                     : NULL;
    struct screen *screen = surface_start(&spi->panel.surface, site, options);
    if (!screen)
        return NULL;
    clocked_watch(&spi->pins, slice_pin(pins[SPI_CLOCK]));
    spi->deselect = (struct probe){
        .on_change = on_deselect, .owner = spi, .id = deselect.from, .passive_bits = UINT64_MAX};
    if (spi->has_select)
        host_watch(&spi->deselect, deselect.signal);
    return screen;
}
