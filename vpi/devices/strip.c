#include "devices/strip.h"

#include <string.h>

#include "devices/button.h"
#include "devices/digits.h"
#include "devices/leds.h"

/* Lengths are in units. A unit is one pixel, or a square of several under a large picture. */
enum { HEIGHT = 44, EDGE = 12, GAP = 8, USUAL_WIDTH = 320 };
enum { DIGIT_PITCH = 17, LAMP_PITCH = 9, BUTTON_PITCH = 17 };

enum {
    BOARD_GREEN = 0x0C5C3A,
    BOARD_EDGE = 0x073822,
    COPPER = 0xC8A048,
    PLASTIC = 0x141414,
    METAL = 0xB8BCC0,
    WHITE = 0xF0F0E8,
    RED = 0xFF3824,
    GREEN = 0x48FF48,
};

struct layout {
    int width, scale; /* the width in units, and the pixels in a unit */
    int lamps_end;    /* the right end of the LEDs and switches */
    const struct button *buttons[MAX_SHOWN_BUTTONS + 1];
    int button_count;
};

static struct layout lay_out(const struct board *board, int picture_width, bool is_for_window)
{
    struct layout layout = {0};
    for (int i = 0; i < board->button_count; i++)
        layout.buttons[layout.button_count++] = board->buttons[i];
    if (board->reset && is_for_window)
        layout.buttons[layout.button_count++] = board->reset;
    int digits = board->digits ? digits_read(board->digits).count * DIGIT_PITCH + GAP + 4 : 0,
        lamps = (int)max64(leds_count(board->leds), board->switch_count) * LAMP_PITCH,
        buttons = layout.button_count ? (layout.button_count + 1) / 2 * BUTTON_PITCH + GAP : 0,
        needed = 2 * EDGE + digits + lamps + buttons;
    layout.scale = (int)max64(picture_width / max64(needed, USUAL_WIDTH), 1);
    layout.width = (int)max64(needed, picture_width / layout.scale);
    layout.lamps_end = layout.width - EDGE - buttons;
    return layout;
}

static struct box place_of_switch(struct layout layout, int index)
{
    return (struct box){layout.lamps_end - (index + 1) * LAMP_PITCH + 1, 21, 7, 16};
}

static struct box place_of_button(struct layout layout, int index)
{
    return (struct box){layout.lamps_end + GAP + index / 2 * BUTTON_PITCH,
                        6 + index % 2 * BUTTON_PITCH, 15, 15};
}

static void fill(struct frame *strip, struct box box, int inset, pixel_t color)
{
    draw_rect(strip, box.x + inset, box.y + inset, box.width - 2 * inset, box.height - 2 * inset,
              color);
}

static pixel_t glow(pixel_t color, int brightness)
{
    pixel_t dimmed = 0;
    for (int channel = 0; channel < 3; channel++)
        dimmed = dimmed << 8 | (pixel_t)(pixel_channel(color, channel) *
                                         (LED_FULL + 5 * brightness) / (6 * LED_FULL));
    return brightness == LED_UNKNOWN ? PIXEL_UNKNOWN : dimmed;
}

static void draw_digits(struct frame *strip, const struct readout *readout)
{
    static const struct box segments[] = {{2, 0, 8, 2},  {10, 2, 2, 9}, {10, 13, 2, 9},
                                          {2, 22, 8, 2}, {0, 13, 2, 9}, {0, 2, 2, 9},
                                          {2, 11, 8, 2}, {13, 22, 2, 2}};
    draw_rect(strip, EDGE, 6, readout->count * DIGIT_PITCH + 4, 32, PLASTIC);
    for (int digit = 0; digit < readout->count; digit++) {
        for (int i = 0; i < COUNT_OF(segments); i++) {
            enum level level = logic_level(readout->lit[digit], i);
            draw_rect(strip, EDGE + 4 + digit * DIGIT_PITCH + segments[i].x, 10 + segments[i].y,
                      segments[i].width, segments[i].height,
                      glow(RED, level == LEVEL_UNKNOWN ? LED_UNKNOWN : (int)level * LED_FULL));
        }
    }
}

static void draw_switch(struct frame *strip, struct box place, bool is_on)
{
    fill(strip, place, 0, METAL);
    fill(strip, place, 1, PLASTIC);
    draw_rect(strip, place.x + 1, place.y + (is_on ? 1 : 9), 5, 6, is_on ? WHITE : 0x707070);
}

static void draw_button(struct frame *strip, struct box place, const struct button *button)
{
    static const char marks[] = "<>^v_"; /* for the arrow keys and Space */
    bool is_down = button->level != button->is_active_low;
    bool has_mark = (size_t)button->key < strlen(marks);
    const char *name = has_mark ? &marks[button->key] : key_name(button->key);
    char label[] = {*name, '\0'};
    fill(strip, place, 0, METAL);
    pixel_t cap = button->key == KEY_RESET ? RED : PLASTIC;
    draw_circle(strip, place.x + 7, place.y + 7, 6, true, is_down ? COPPER : cap);
    draw_text(strip, place.x + 5, place.y + 4, label, 1, is_down ? PLASTIC : WHITE);
}

static struct frame *draw(struct run *run, int picture_width, bool is_for_window)
{
    const struct board *board = run->board;
    struct layout layout = lay_out(board, picture_width, is_for_window);
    struct frame *strip = frame_new(layout.width, HEIGHT, BOARD_GREEN);
    draw_outline(strip, 0, 0, layout.width, HEIGHT, BOARD_EDGE);
    for (int corner = 0; corner < 4; corner++) {
        int x = corner % 2 ? layout.width - 7 : 6, y = corner / 2 ? HEIGHT - 7 : 6;
        draw_circle(strip, x, y, 3, true, COPPER);
        draw_circle(strip, x, y, 1, true, 0);
    }
    struct readout readout = board->digits ? digits_read(board->digits) : (struct readout){0};
    if (readout.count)
        draw_digits(strip, &readout);
    for (int i = 0; i < leds_count(board->leds); i++) {
        struct led led = leds_read(board->leds, i);
        struct box place = {place_of_switch(layout, i).x, 8, 7, 9};
        fill(strip, place, 0, BOARD_EDGE);
        fill(strip, place, 1, glow(led.is_green ? GREEN : RED, led.brightness));
    }
    for (int i = 0; i < board->switch_count; i++)
        draw_switch(strip, place_of_switch(layout, i),
                    board->switches[i]->level != board->switches[i]->is_active_low);
    for (int i = 0; i < layout.button_count; i++)
        draw_button(strip, place_of_button(layout, i), layout.buttons[i]);
    struct frame *scaled = frame_resized(strip, layout.width * layout.scale, HEIGHT * layout.scale);
    frame_free(strip);
    return scaled;
}

static int key_at(struct run *run, int picture_width, int x, int y)
{
    const struct board *board = run->board;
    struct layout layout = lay_out(board, picture_width, true);
    for (int i = 0; i < board->switch_count; i++)
        if (box_contains(place_of_switch(layout, i), x / layout.scale, y / layout.scale))
            return board->switches[i]->key;
    for (int i = 0; i < layout.button_count; i++)
        if (box_contains(place_of_button(layout, i), x / layout.scale, y / layout.scale))
            return layout.buttons[i]->key;
    return KEY_NONE;
}

void strip_offer(struct board *board)
{
    static const struct strip strip = {draw, key_at};
    board->run->strip = &strip;
}
