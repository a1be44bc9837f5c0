/* Stands in for the program of a soft CPU that reads a USB keyboard. */
#include "devices/keyboard.h"
#include "run/input.h"
#include "run/writes.h"

struct keycode {
    struct run *run;
    handle_t target;
    uint8_t held[KEYBOARD_KEYS]; /* in the order in which they were pressed */
    int count;
};

static void on_key(void *device, int key, bool down)
{
    struct keycode *keycode = device;
    int kept = 0;
    for (int i = 0; i < keycode->count; i++)
        if (keycode->held[i] != key_codes[key].usb)
            keycode->held[kept++] = keycode->held[i];
    if (down && key_codes[key].usb)
        keycode->held[kept++] = key_codes[key].usb;
    keycode->count = kept;
    writes_put_later(keycode->run, keycode->target, kept ? keycode->held[kept - 1] : 0);
}

void keycode_attach(struct board *board, handle_t target)
{
    struct keycode *keycode = RUN_NEW(board->run, struct keycode);
    *keycode = (struct keycode){board->run, target};
    input_listen(board->run, "keycode", on_key, keycode);
}
