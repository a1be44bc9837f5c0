#include "io/inputs/keys.h"

#include <stdio.h>
#include <strings.h>

/* The keys with names of one character come last, where key_named leaves them out of its list. */
const struct key_codes key_codes[KEYBOARD_KEYS] = {{"Left", 0xE06B, 0x50, "\033[D"},
                                                   {"Right", 0xE074, 0x4F, "\033[C"},
                                                   {"Up", 0xE075, 0x52, "\033[A"},
                                                   {"Down", 0xE072, 0x51, "\033[B"},
                                                   {"Space", 0x29, 0x2C, " "},
                                                   {"Enter", 0x5A, 0x28, "\r"},
                                                   {"Tab", 0x0D, 0x2B, "\t"},
                                                   {"Backspace", 0x66, 0x2A, "\b"},
                                                   {"Shift", 0x12, 0x00, ""},
                                                   {"Ctrl", 0x14, 0x00, ""},
                                                   {"Alt", 0x11, 0x00, ""},
                                                   {"Delete", 0xE071, 0x4C, "\177"},
                                                   {"Escape", 0x76, 0x29, "\033"},
                                                   {"A", 0x1C, 0x04, "a"},
                                                   {"B", 0x32, 0x05, "b"},
                                                   {"C", 0x21, 0x06, "c"},
                                                   {"D", 0x23, 0x07, "d"},
                                                   {"E", 0x24, 0x08, "e"},
                                                   {"F", 0x2B, 0x09, "f"},
                                                   {"G", 0x34, 0x0A, "g"},
                                                   {"H", 0x33, 0x0B, "h"},
                                                   {"I", 0x43, 0x0C, "i"},
                                                   {"J", 0x3B, 0x0D, "j"},
                                                   {"K", 0x42, 0x0E, "k"},
                                                   {"L", 0x4B, 0x0F, "l"},
                                                   {"M", 0x3A, 0x10, "m"},
                                                   {"N", 0x31, 0x11, "n"},
                                                   {"O", 0x44, 0x12, "o"},
                                                   {"P", 0x4D, 0x13, "p"},
                                                   {"Q", 0x15, 0x14, "q"},
                                                   {"R", 0x2D, 0x15, "r"},
                                                   {"S", 0x1B, 0x16, "s"},
                                                   {"T", 0x2C, 0x17, "t"},
                                                   {"U", 0x3C, 0x18, "u"},
                                                   {"V", 0x2A, 0x19, "v"},
                                                   {"W", 0x1D, 0x1A, "w"},
                                                   {"X", 0x22, 0x1B, "x"},
                                                   {"Y", 0x35, 0x1C, "y"},
                                                   {"Z", 0x1A, 0x1D, "z"},
                                                   {"0", 0x45, 0x27, "0"},
                                                   {"1", 0x16, 0x1E, "1"},
                                                   {"2", 0x1E, 0x1F, "2"},
                                                   {"3", 0x26, 0x20, "3"},
                                                   {"4", 0x25, 0x21, "4"},
                                                   {"5", 0x2E, 0x22, "5"},
                                                   {"6", 0x36, 0x23, "6"},
                                                   {"7", 0x3D, 0x24, "7"},
                                                   {"8", 0x3E, 0x25, "8"},
                                                   {"9", 0x46, 0x26, "9"}};

int key_named(const char *name, struct error *error)
{
    const char *wanted = strcasecmp(name, "Return") == 0 ? "Enter" : name;
    for (int key = 0; key < KEY_COUNT; key++)
        if (strcasecmp(wanted, key_name(key)) == 0)
            return key;
    struct text known = {0};
    for (int key = 0; key_codes[key].name[1]; key++)
        text_add_item(&known, key_codes[key].name);
    error_format(
        error,
        "\"%.40s\" is not a key: the keys are A to Z, 0 to 9, %s, Reset, and Switch0 to Switch%d",
        name, text_string(&known), MAX_SWITCHES - 1);
    text_free(&known);
    return KEY_NONE;
}

const char *key_name(int key)
{
    static char name[24];
    if (key_is_on_keyboard(key))
        return key_codes[key].name;
    if (key == KEY_RESET)
        return "Reset";
    snprintf(name, sizeof name, "Switch%d", key - FIRST_SWITCH);
    return name;
}
