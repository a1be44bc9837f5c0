#include "devices/displays/set_up.h"

enum { PIXEL_DATA_BYTES = 40 };

/* A command, with the number of data bytes that it has on this controller alone. The arguments of
 * an SSD1306 or an SSD1331 are commands too. */
static const struct special {
    const struct controller *controller;
    const char *commands;
    int data_bytes;
} specials[] = {{&ili9341, "\xEA", 2},
                {&ili9341, "\xCF", 3},
                {&ili9341, "\xED", 4},
                {&ili9341, "\xCB", 5},
                {&st7789, "\xBB\xC6", 1},
                {&st7789, "\xD0", 2},
                {&st7789, "\xB2", 5},
                {&st7735, "\xC3\xC4", 2},
                {&st7735, "\xB3", 6},
                {&ssd1306, "\x8D\xD5\xD9\xDA\xDB", 0},
                {&ssd1331, "\x75\x82\x83\x87\x8A\x8B\x8C\xBB\xBE", 0}};

static int count_data_after(const struct set_up *set_up, int command)
{
    int count = 0;
    while (command + count + 1 < set_up->count && set_up->bytes[command + count + 1].is_data)
        count++;
    return count;
}

/* Returns the position at which the command was last sent, or -1. */
static int find(const struct set_up *set_up, char command)
{
    int at = set_up->count - 1;
    while (at >= 0 &&
           (set_up->bytes[at].is_data || !logic_is(set_up->bytes[at].bits, (uint8_t)command)))
        at--;
    return at;
}

bool set_up_is_over(const struct set_up *set_up)
{
    return set_up->count == LONGEST_SET_UP ||
           (set_up->count >= PIXEL_DATA_BYTES &&
            count_data_after(set_up, set_up->count - PIXEL_DATA_BYTES - 1) == PIXEL_DATA_BYTES);
}

int set_up_count_usual(const struct set_up *set_up)
{
    int count = 0;
    for (const char *it = "\x11\x29\x2A\x2B\x2C\x36\x3A\x75\x81\x8D\xA1\xA8\xAE\xAF\xC8\xD5"; *it;
         it++)
        if (find(set_up, *it) >= 0)
            count++;
    return count;
}

/* The length of the window that a command such as 2Ah sets, or 0. */
static int window_side(const struct set_up *set_up, char command)
{
    int at = find(set_up, command);
    if (at < 0 || count_data_after(set_up, at) != 4)
        return 0;
    const struct spi_byte *ends = set_up->bytes + at + 1;
    return 1 + (int)(ends[2].bits.bits << 8 | ends[3].bits.bits) -
           (int)(ends[0].bits.bits << 8 | ends[1].bits.bits);
}

static int count_votes(const struct set_up *set_up, const struct controller *controller)
{
    int votes = 0;
    if (controller == &st7789 &&
        is_size_of_st7789_alone(window_side(set_up, '\x2A'), window_side(set_up, '\x2B')))
        votes++;
    for (const struct special *it = specials; it < specials + COUNT_OF(specials); it++) {
        for (const char *command = it->commands; it->controller == controller && *command;
             command++) {
            int at = find(set_up, *command);
            if (at >= 0 && count_data_after(set_up, at) == it->data_bytes)
                votes++;
        }
    }
    return votes;
}

const struct controller *set_up_find_controller(const struct set_up *set_up)
{
    const struct controller *best = NULL;
    int most = 0;
    for (int i = 0; i < PANEL_CONTROLLERS; i++) {
        int votes = count_votes(set_up, panel_controllers[i]);
        if (votes > most) {
            best = panel_controllers[i];
            most = votes;
        } else if (votes == most) {
            best = NULL;
        }
    }
    return best;
}
