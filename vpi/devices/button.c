#include "devices/button.h"

#include "run/input.h"
#include "run/writes.h"

enum { FLIPS = 6 };

/* The bounce time is shared among the flips. Each gap is a random 50% to 100% of one share. */
static void wait_for_flip(struct button *button)
{
    button->random_state = button->random_state * 1664525 + 1013904223;
    double share = 0.5 + (double)(button->random_state >> 24) / 512;
    board_wait(button->board, share * button->bounce_seconds / FLIPS, &button->flip);
}

static void flip(void *context)
{
    struct button *button = context;
    button->flips_left--;
    board_drive(button->board, button->pin,
                button->flips_left % 2 ? !button->level : button->level);
    if (button->flips_left)
        wait_for_flip(button);
}

/* A testbench that presses a key sees its register change at once. */
static void set_level(void *target, bool level)
{
    struct button *button = target;
    bool bounces = button->bounce_seconds && level != button->level;
    button->level = level;
    if (button->board->driver)
        board_drive(button->board, button->pin, level);
    else
        writes_put(button->board->run, button->pin.signal, level);
    if (bounces && !button->flips_left)
        wait_for_flip(button);
    if (bounces)
        button->flips_left = FLIPS;
}

struct button *button_on(const struct board *board, struct pin pin)
{
    struct button *button = board->latest_button;
    while (button && !pin_is(button->pin, pin))
        button = button->earlier;
    return button;
}

struct button *button_attach(struct board *board, struct pin pin, bool is_active_low,
                             const struct options *options)
{
    struct button *button = button_on(board, pin);
    if (button)
        return button;
    int64_t microseconds =
        option_number(options, OPT_BOUNCE, option_number(&board->run->plusargs, OPT_BOUNCE, 0));
    button = RUN_NEW(board->run, struct button);
    *button = (struct button){.board = board,
                              .pin = pin,
                              .key = KEY_NONE,
                              .level = is_active_low,
                              .is_active_low = is_active_low,
                              .bounce_seconds = (double)microseconds / 1e6,
                              .flip = {flip, button},
                              .earlier = board->latest_button};
    board->latest_button = button;
    return button;
}

void button_bind(struct button *button, int key)
{
    struct board *board = button->board;
    if (button->key == KEY_NONE && !key_is_switch(key) && board->button_count < MAX_SHOWN_BUTTONS)
        board->buttons[board->button_count++] = button;
    if (button->key == KEY_NONE)
        button->key = key;
    struct text name = {0};
    pin_add_name(&name, button->pin);
    input_bind(board->run,
               (struct binding){key, set_level, button, button->is_active_low, name.data});
    text_free(&name);
}
