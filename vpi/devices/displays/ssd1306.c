/* The SSD1306: 128x64 dots, in pages of 8 rows. A data byte is a column of a page, with its lowest
 * bit at the top. A command's arguments follow it as commands. */
#include <string.h>

#include "devices/displays/panel.h"

enum {
    SET_LOW_COLUMN = 0x00,
    SET_HIGH_COLUMN = 0x10,
    SET_ADDRESSING = 0x20,
    SET_COLUMNS,
    SET_PAGES,
    SET_START_LINE = 0x40,
    SET_CHARGE_PUMP = 0x8D,
    MAP_SEGMENTS = 0xA0,
    SHOW_MEMORY = 0xA4,
    SHOW_NORMAL = 0xA6,
    SET_MULTIPLEX = 0xA8,
    DISPLAY_OFF = 0xAE,
    SET_PAGE = 0xB0,
    SCAN_ROWS = 0xC0,
    SET_OFFSET = 0xD3,
    SET_COM_PINS = 0xDA,
};

enum { WIDTH = 128, HEIGHT = 64 };
enum { HORIZONTAL, VERTICAL, BY_PAGE };

/* These commands set voltages and rates, or prepare a scroll without starting it. */
static const char harmless[] = "\x81\xAD\xD5\xD9\xDB\xE3\x26\x27\x29\x2A\x2E\xA3";

static const char *const commands_by_argument_count[PANEL_MAX_ARGUMENTS + 1] = {
    [1] = "\x20\x23\x81\x8D\xA8\xAD\xD3\xD5\xD6\xD9\xDA\xDB",
    [2] = "\x21\x22\xA3",
    [5] = "\x29\x2A",
    [6] = "\x26\x27"};

static void reset(struct panel *panel)
{
    panel->column = (struct address){0, WIDTH - 1};
    panel->row = (struct address){0, HEIGHT / 8 - 1};
    panel->addressing = BY_PAGE;
    panel->scroll_rows = HEIGHT;
    panel->com_pins = (struct com_pins){HEIGHT, .alternate = true};
    panel->lacks_supply = true;
}

static void execute(struct panel *panel, int command, const uint8_t *arguments)
{
    if (command < SET_ADDRESSING) {
        int shift = command & SET_HIGH_COLUMN ? 4 : 0;
        panel->column.now =
            ((panel->column.now & ~(0xF << shift)) | (command & 0xF) << shift) % WIDTH;
    } else if (command == SET_ADDRESSING) {
        panel->addressing = arguments[0] & 3;
    } else if (command == SET_COLUMNS) {
        panel->column =
            (struct address){arguments[0] % WIDTH, arguments[1] % WIDTH, arguments[0] % WIDTH};
    } else if (command == SET_PAGES) {
        panel->row = (struct address){arguments[0] & 7, arguments[1] & 7, arguments[0] & 7};
    } else if ((command & 0xC0) == SET_START_LINE) {
        panel->scroll = command % HEIGHT;
    } else if ((command & ~1) == MAP_SEGMENTS) {
        panel->orientation.mirrors_x = command & 1;
    } else if ((command & ~1) == SHOW_MEMORY) {
        panel->is_all_lit = command & 1;
    } else if ((command & ~1) == SHOW_NORMAL) {
        panel->is_inverted = command & 1;
    } else if ((command & ~1) == DISPLAY_OFF) {
        panel->is_on = command & 1;
    } else if ((command & ~7) == SET_PAGE) {
        panel->row.now = command & 7;
    } else if ((command & 0xF0) == SCAN_ROWS) {
        panel->scans_upward = command & 8;
    } else if (command == SET_MULTIPLEX) {
        panel->com_pins.rows = (int)max64(arguments[0] % HEIGHT + 1, 16);
        panel_fit_glass(panel, (struct box){0, 0, WIDTH, panel->com_pins.rows});
    } else if (command == SET_COM_PINS) {
        panel->com_pins.alternate = arguments[0] & 0x10;
        panel->com_pins.swaps_sides = arguments[0] & 0x20;
    } else if (command == SET_CHARGE_PUMP) {
        panel->lacks_supply = !(arguments[0] & 0x04);
    } else if (command == SET_OFFSET) {
        if (arguments[0] != 0)
            panel_refuse_command(panel);
    } else if (!strchr(harmless, command)) {
        panel_refuse_command(panel);
    }
}

static void take_command(struct panel *panel, uint8_t byte)
{
    if (panel_gather_command(panel, byte, commands_by_argument_count))
        execute(panel, panel->command, panel->arguments);
}

static void take_data(struct panel *panel, struct logic byte)
{
    for (int bit = 0; bit < 8; bit++) {
        enum level level = logic_level(byte, bit);
        panel_write(panel, panel->column.now, 8 * panel->row.now + bit,
                    level == LEVEL_UNKNOWN ? PIXEL_UNKNOWN : level * PIXEL_RGB);
    }
    bool is_vertical = panel->addressing == VERTICAL;
    bool has_wrapped = address_step(is_vertical ? &panel->row : &panel->column);
    if (has_wrapped && panel->addressing < BY_PAGE)
        address_step(is_vertical ? &panel->column : &panel->row);
}

const struct controller ssd1306 = {"ssd1306", WIDTH, HEIGHT, false, reset, take_command, take_data};
