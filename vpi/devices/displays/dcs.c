/* The ILI9341, the ST7789 and the ST7735, which share MIPI's Display Command Set. A command's
 * arguments follow it as data. */
#include <string.h>

#include "devices/displays/panel.h"

enum {
    SOFTWARE_RESET = 0x01,
    SLEEP_IN = 0x10,
    SLEEP_OUT,
    NORMAL_MODE = 0x13,
    INVERSION_OFF = 0x20,
    INVERSION_ON,
    DISPLAY_OFF = 0x28,
    DISPLAY_ON,
    SET_COLUMNS,
    SET_ROWS,
    WRITE_MEMORY,
    SET_SCROLL_AREA = 0x33,
    SET_ORIENTATION = 0x36,
    SET_SCROLL_START,
    SET_PIXEL_FORMAT = 0x3A,
    CONTINUE_WRITING = 0x3C,
    RAM_CONTROL = 0xB0, /* these three are the ST7789's */
    MODULE_CONTROL = 0xC0,
    GATE_CONTROL = 0xE4,
    FUNCTION_CONTROL = 0xB6, /* and these two the ILI9341's */
    INTERFACE_CONTROL = 0xF6,
    FIRST_OF_MAKER = 0xB0, /* the rest set voltages, gamma and rates */
};

/* The bits of FUNCTION_CONTROL's second argument. */
enum { NORMALLY_WHITE = 0x80, GATES_REVERSED = 0x40, SOURCES_REVERSED = 0x20, GATES_SPLIT = 0x10 };

/* A module shows only a part of the memory. If the design's first window has the size of one, it is
 * taken as that part. The first for each controller is its usual one. */
static const struct glass {
    const struct controller *controller;
    int width, height;
    bool is_ips, is_bgr;
    bool is_unique; /* no other controller has a module or a usual window of this size */
} glasses[] = {{&ili9341, 240, 320, .is_bgr = true},
               {&st7789, 240, 320, .is_ips = true},
               {&st7789, 240, 240, .is_ips = true},
               {&st7789, 135, 240, .is_ips = true, .is_unique = true},
               {&st7789, 240, 280, .is_ips = true, .is_unique = true},
               {&st7789, 172, 320, .is_ips = true, .is_unique = true},
               {&st7789, 170, 320, .is_ips = true, .is_unique = true},
               {&st7735, 128, 160},
               {&st7735, 128, 128, .is_bgr = true},
               {&st7735, 80, 160, .is_ips = true, .is_bgr = true}};

/* These commands only read something back, or change no pixel. */
static const char harmless[] =
    "\x04\x09\x0A\x0B\x0C\x0D\x0E\x0F\x26\x34\x35\x38\x44\x45\x51\x52\x53\x54\x55\x56\x5E\x5F";

bool is_size_of_st7789_alone(int columns, int rows)
{
    for (const struct glass *it = glasses; it < glasses + COUNT_OF(glasses); it++)
        if (it->is_unique && ((columns == it->width && rows == it->height) ||
                              (columns == it->height && rows == it->width)))
            return true;
    return false;
}

static void orient(struct panel *panel, uint8_t bits)
{
    panel->address_mode = bits;
    panel->orientation =
        (struct orientation){.exchanges = bits >> 5 & 1,
                             .mirrors_x = (bits >> 6 & 1) != panel->reverses_sources,
                             .mirrors_y = bits >> 7};
    panel->swaps_red_and_blue = bits >> 3 & 1;
}

static void reset(struct panel *panel)
{
    panel->is_on = panel->is_inverted = false;
    panel->reverses_sources = panel->reverses_levels = panel->scans_upward = false;
    panel->is_asleep = true;
    panel->column = (struct address){0, panel->controller->width - 1};
    panel->row = (struct address){0, panel->controller->height - 1};
    if (!panel->color_bits) /* A software reset keeps the format. */
        panel->color_bits = 24;
    panel->scroll_top = panel->scroll_rows = panel->scroll = 0;
    orient(panel, 0);
}

static void fit_glass(struct panel *panel)
{
    struct box window = {panel->column.first, panel->row.first,
                         panel->column.last - panel->column.first + 1,
                         panel->row.last - panel->row.first + 1};
    if (panel->given_glass.width)
        window = panel->given_glass;
    bool is_turned = panel->orientation.exchanges, is_usual = true;
    for (const struct glass *it = glasses; it < glasses + COUNT_OF(glasses); it++) {
        if (it->controller != panel->controller)
            continue;
        struct box whole = {0, 0, is_turned ? it->height : it->width,
                            is_turned ? it->width : it->height};
        bool fits = window.width == whole.width && window.height == whole.height;
        if ((fits || is_usual) && panel_fit_glass(panel, fits ? window : whole)) {
            panel->is_ips = it->is_ips;
            panel->has_bgr_glass = it->is_bgr;
        }
        is_usual = false;
    }
}

static void take_command(struct panel *panel, uint8_t command)
{
    panel->command = command;
    panel->argument_count = panel->pixel_bits = 0;
    if (command == SOFTWARE_RESET) {
        panel_start_anew(panel);
        reset(panel);
    } else if (command == SLEEP_IN || command == SLEEP_OUT) {
        panel->is_asleep = command == SLEEP_IN;
    } else if (command == INVERSION_OFF || command == INVERSION_ON) {
        panel->is_inverted = command == INVERSION_ON;
    } else if (command == DISPLAY_OFF || command == DISPLAY_ON) {
        panel->is_on = command == DISPLAY_ON;
    } else if (command == NORMAL_MODE) {
        panel->scroll = 0;
    } else if (command == WRITE_MEMORY) {
        panel->column.now = panel->column.first;
        panel->row.now = panel->row.first;
        fit_glass(panel);
    } else if (command < FIRST_OF_MAKER && !strchr(harmless, command) &&
               !strchr((const char[]){SET_COLUMNS, SET_ROWS, SET_SCROLL_AREA, SET_ORIENTATION,
                                      SET_SCROLL_START, SET_PIXEL_FORMAT, CONTINUE_WRITING, 0},
                       command)) {
        panel_refuse_command(panel);
    }
}

static int word_at(const struct panel *panel, int index)
{
    return panel->arguments[index] << 8 | panel->arguments[index + 1];
}

/* Whether the argument mirrors the glass, or changes the order of a pixel's bits. */
static bool is_unmodelled(const struct panel *panel, int position, uint8_t byte)
{
    if (panel->controller == &st7789)
        return (panel->command == RAM_CONTROL && position == 2 && byte & 0x08) ||
               (panel->command == MODULE_CONTROL && position == 1 && (byte & 0x7B) != 0x28) ||
               (panel->command == GATE_CONTROL && position == 3 && byte & 0x05);
    if (panel->controller != &ili9341)
        return false;
    if (panel->command == INTERFACE_CONTROL)
        return (position == 1 && byte & 0xE8) || (position == 3 && byte & 0x20);
    return panel->command == FUNCTION_CONTROL && position == 2 && byte & GATES_SPLIT;
}

static void take_argument(struct panel *panel, uint8_t byte)
{
    panel->arguments[panel->argument_count++] = byte;
    int command = panel->command, count = panel->argument_count, height = panel->controller->height;
    if ((command == SET_COLUMNS || command == SET_ROWS) && count % 2 == 0 && count <= 4) {
        struct address *address = command == SET_COLUMNS ? &panel->column : &panel->row;
        if (count == 2)
            address->first = word_at(panel, 0);
        else
            address->last = word_at(panel, 2);
    } else if (command == SET_ORIENTATION && count == 1) {
        orient(panel, byte);
    } else if (command == SET_PIXEL_FORMAT && count == 1) {
        static const int color_bits[] = {24, 24, 24, 12, 24, 16, 24, 24};
        panel->color_bits = color_bits[byte & 7];
    } else if (command == SET_SCROLL_AREA && count == 4) {
        panel->scroll_top = (int)min64(word_at(panel, 0), height);
        panel->scroll_rows = (int)min64(word_at(panel, 2), height - panel->scroll_top);
    } else if (command == SET_SCROLL_START && count == 2) {
        panel->scroll = (int)max64(word_at(panel, 0) - panel->scroll_top, 0);
        if (panel->scroll && !panel->scroll_rows)
            panel->scroll_rows = height - panel->scroll_top;
    } else if (is_unmodelled(panel, count, byte)) {
        panel_refuse_command(panel);
    } else if (command == FUNCTION_CONTROL && count == 2 && panel->controller == &ili9341) {
        panel->reverses_levels = !(byte & NORMALLY_WHITE);
        panel->scans_upward = byte & GATES_REVERSED;
        panel->reverses_sources = byte & SOURCES_REVERSED;
        orient(panel, panel->address_mode);
    }
}

/* A pixel whose address is outside the memory is dropped. */
static void take_data(struct panel *panel, struct logic byte)
{
    pixel_t color;
    if (panel->command != WRITE_MEMORY && panel->command != CONTINUE_WRITING) {
        if (panel->argument_count < PANEL_MAX_ARGUMENTS)
            take_argument(panel, (uint8_t)byte.bits);
    } else if (panel_take_color(panel, byte, panel->color_bits, &color)) {
        panel_write(panel, panel->column.now, panel->row.now, color);
        if (address_step(&panel->column))
            address_step(&panel->row);
    }
}

const struct controller ili9341 = {"ili9341", 240, 320, true, reset, take_command, take_data},
                        st7789 = {"st7789", 240, 320, false, reset, take_command, take_data},
                        st7735 = {"st7735", 132, 162, false, reset, take_command, take_data};
