#include "command/project/board_digits.h"

#include "base/memory.h"

/* From Digilent's master pin files. On each, a low level lights a segment and turns a digit on. */
static const struct {
    const char *name;
    const char *segments; /* a to g, and the point */
    const char *anodes;   /* from the right */
} boards[] = {
    {"a Basys 3", "w7 w6 u8 v8 u5 v5 u7 v7", "u2 u4 v4 w4"},
    {"a Nexys A7", "t10 r10 k16 k13 p15 t11 l18 h15", "j17 j18 t9 j14 p14 t14 k2 u13"},
};

/* Returns how many of the package pins are placed. */
static int add_ports(struct text *line, const struct project_file *file, const char *package_pins)
{
    struct words pins = {0};
    int placed = 0;
    words_add_split(&pins, package_pins, " ");
    for (int i = 0; i < pins.count; i++) {
        const struct name_entry *port =
            name_set_find(&file->constraints.package_pins, pins.items[i]);
        text_add(line, "%s%s", i ? "," : ";", port ? (const char *)port->value : "-");
        placed += port != NULL;
    }
    return placed;
}

char *board_digits_describe(const struct project_file *pin_file)
{
    for (int i = 0; i < COUNT_OF(boards); i++) {
        struct text line = {0};
        text_add(&line, "%s", boards[i].name);
        int segments = add_ports(&line, pin_file, boards[i].segments),
            anodes = add_ports(&line, pin_file, boards[i].anodes);
        if (segments && anodes)
            return line.data;
    }
    return NULL;
}
