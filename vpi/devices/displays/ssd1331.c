/* The SSD1331: 96x64 colour pixels, and commands that draw lines and rectangles. A command's
 * arguments follow it as commands. */
#include <string.h>

#include "devices/displays/panel.h"
#include "picture/color.h"

enum {
    SET_COLUMNS = 0x15,
    DRAW_LINE = 0x21,
    DRAW_RECTANGLE,
    CLEAR_WINDOW = 0x25,
    SET_FILL,
    SET_ROWS = 0x75,
    SET_REMAP = 0xA0,
    SET_START_LINE,
    SET_OFFSET,
    SHOW_NORMAL = 0xA4,
    SHOW_ALL_LIT,
    SHOW_ALL_DARK,
    SHOW_INVERSE,
    SET_MULTIPLEX,
    DISPLAY_DIM = 0xAC,
    DISPLAY_OFF = 0xAE,
    DISPLAY_ON,
};

enum { WIDTH = 96, HEIGHT = 64 };

/* These commands set currents, voltages and rates, or prepare a scroll without starting it. */
static const char harmless[] =
    "\x27\x2E\x81\x82\x83\x87\x8A\x8B\x8C\xAB\xAD\xB0\xB1\xB3\xB8\xB9\xBB\xBC\xBD\xBE\xE3\xFD";

static const char *const commands_by_argument_count[PANEL_MAX_ARGUMENTS + 1] = {
    [1] = "\x26\x81\x82\x83\x87\x8A\x8B\x8C\xA0\xA1\xA2\xA8\xAD\xB0\xB1\xB3\xBB\xBE\xFD",
    [2] = "\x15\x75",
    [4] = "\x24\x25",
    [5] = "\x27\xAB",
    [6] = "\x23",
    [7] = "\x21",
    [10] = "\x22",
    [32] = "\xB8"};

static void remap(struct panel *panel, uint8_t bits)
{
    static const int color_bits[] = {8, 16, 24, 24};
    panel->is_vertical = bits & 1;
    panel->orientation.mirrors_x = bits >> 1 & 1;
    panel->swaps_red_and_blue = bits >> 2 & 1;
    panel->scans_upward = bits >> 4 & 1;
    panel->com_pins =
        (struct com_pins){HEIGHT, .alternate = bits >> 5 & 1, .swaps_sides = bits >> 3 & 1};
    panel->color_bits = color_bits[bits >> 6];
}

static void reset(struct panel *panel)
{
    panel->column = (struct address){0, WIDTH - 1};
    panel->row = (struct address){0, HEIGHT - 1};
    panel->scroll_rows = HEIGHT;
    remap(panel, 0x40);
}

/* Red and blue have 5 bits, at the top of 6. */
static pixel_t color_at(const uint8_t *bytes)
{
    return color_widen(bytes[0] >> 1 & 31, 5) << 16 | color_widen(bytes[1] & 63, 6) << 8 |
           color_widen(bytes[2] >> 1 & 31, 5);
}

static void draw(struct panel *panel, const uint8_t *at)
{
    struct frame *figure = frame_new(WIDTH, HEIGHT, PIXEL_UNWRITTEN);
    int width = at[2] - at[0] + 1, height = at[3] - at[1] + 1;
    if (panel->command == DRAW_LINE)
        draw_line(figure, at[0], at[1], at[2], at[3], color_at(at + 4));
    else if (panel->command == CLEAR_WINDOW || panel->fills)
        draw_rect(figure, at[0], at[1], width, height,
                  panel->command == CLEAR_WINDOW ? 0 : color_at(at + 7));
    if (panel->command == DRAW_RECTANGLE)
        draw_outline(figure, at[0], at[1], width, height, color_at(at + 4));
    for (int i = 0; i < frame_area(figure); i++)
        if (figure->pixels[i] != PIXEL_UNWRITTEN)
            panel_write(panel, i % WIDTH, i / WIDTH, figure->pixels[i]);
    frame_free(figure);
}

static void execute(struct panel *panel, int command, const uint8_t *arguments)
{
    if (command == SET_COLUMNS) {
        panel->column =
            (struct address){arguments[0], (int)min64(arguments[1], WIDTH - 1), arguments[0]};
    } else if (command == SET_ROWS) {
        panel->row =
            (struct address){arguments[0] % HEIGHT, arguments[1] % HEIGHT, arguments[0] % HEIGHT};
    } else if (command == DRAW_LINE || command == DRAW_RECTANGLE || command == CLEAR_WINDOW) {
        draw(panel, arguments);
    } else if (command == SET_FILL) {
        panel->fills = arguments[0] & 1;
    } else if (command == SET_REMAP) {
        remap(panel, arguments[0]);
    } else if (command == SET_START_LINE) {
        panel->scroll = arguments[0] % HEIGHT;
    } else if (command >= SHOW_NORMAL && command <= SHOW_INVERSE) {
        panel->is_all_lit = command == SHOW_ALL_LIT || command == SHOW_ALL_DARK;
        panel->is_inverted = command >= SHOW_ALL_DARK;
    } else if (command == DISPLAY_DIM || command == DISPLAY_OFF || command == DISPLAY_ON) {
        panel->is_on = command != DISPLAY_OFF;
    } else if (command == SET_OFFSET || command == SET_MULTIPLEX) {
        int usual = command == SET_OFFSET ? 0 : HEIGHT - 1;
        if (arguments[0] != usual)
            panel_refuse_command(panel);
    } else if (!strchr(harmless, command)) {
        panel_refuse_command(panel);
    }
}

static void take_command(struct panel *panel, uint8_t byte)
{
    panel->pixel_bits = 0;
    if (panel_gather_command(panel, byte, commands_by_argument_count))
        execute(panel, panel->command, panel->arguments);
}

/* In the format of three bytes, each has its 6 bits at the bottom. */
static void take_data(struct panel *panel, struct logic byte)
{
    int shift = panel->color_bits == 24 ? 2 : 0;
    pixel_t color;
    if (!panel_take_color(panel,
                          (struct logic){byte.bits << shift & 0xFF, byte.unknown << shift & 0xFF},
                          panel->color_bits, &color))
        return;
    panel_write(panel, panel->column.now, panel->row.now, color);
    if (address_step(panel->is_vertical ? &panel->row : &panel->column))
        address_step(panel->is_vertical ? &panel->column : &panel->row);
}

const struct controller ssd1331 = {"ssd1331", WIDTH, HEIGHT, false, reset, take_command, take_data};
