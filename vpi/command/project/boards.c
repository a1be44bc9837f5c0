#include "command/project/boards.h"

#include "base/memory.h"
#include "base/text.h"
#include "base/words.h"

/* From Digilent's master pin files. On each, a low level lights a segment and turns a digit on. */
static const struct {
    const char *name;
    const char *segments; /* a to g, and the point */
    const char *anodes;   /* from the right */
} boards[] = {
    {"a Basys 3", "w7 w6 u8 v8 u5 v5 u7 v7", "u2 u4 v4 w4"},
    {"a Nexys A7", "t10 r10 k16 k13 p15 t11 l18 h15", "j17 j18 t9 j14 p14 t14 k2 u13"},
};

/* Each channel starts with its lowest bit. A Nexys 4 has the connector of a Nexys A7. */
static const struct {
    const char *name, *syncs, *channels[3];
} connectors[] = {
    {"a Basys 3", "p19 r19", {"g19 h19 j19 n19", "j17 h17 g17 d17", "n18 l18 k18 j18"}},
    {"a Basys 2", "j14 k13", {"c14 d13 f13", "f14 g13 g14", "h13 j13"}},
    {"a Nexys A7", "b11 b12", {"a3 b4 c5 a4", "c6 a5 b6 a6", "b7 c7 d7 d8"}},
    {"a Nexys 3", "n6 p7", {"u7 v7 n7", "p8 t6 v6", "r7 t7"}},
    {"a Nexys 2", "t4 u3", {"r9 t8 r8", "n8 p8 p6", "u5 u4"}},
    {"a Zybo",
     "p19 r19",
     {"m19 l20 j20 g20 f19", "h18 n20 l19 j19 h20 f20", "p20 m20 k19 j18 g19"}},
    {"a ZedBoard", "aa19 y19", {"v20 u20 v19 v18", "ab22 aa22 ab21 aa21", "y21 y20 ab20 ab19"}},
    {"an EGO1", "d7 c4", {"f5 c6 c5 b7", "b6 a6 a5 d8", "c7 e6 e5 e7"}},
    {"a Spartan-3 starter board", "r9 t10", {"r12", "t12", "r11"}},
    {"a Spartan-3E starter board", "f15 f14", {"h14", "h15", "g15"}},
};

/* Adds the port at each package pin, or "-" if it has none. Returns how many have one. */
static int add_ports(struct text *line, const struct name_set *ports, const char *package_pins)
{
    struct words pins = {0};
    int placed = 0;
    words_add_split(&pins, package_pins, " ");
    for (int i = 0; i < pins.count; i++) {
        const struct name_entry *port = name_set_find(ports, pins.items[i]);
        text_add(line, "%s%s", i ? "," : ";", port ? (const char *)port->value : "-");
        if (port)
            placed++;
    }
    return placed;
}

char *board_describe_digits(const struct name_set *ports)
{
    for (int i = 0; i < COUNT_OF(boards); i++) {
        struct text line = {0};
        text_add(&line, "%s", boards[i].name);
        int segments = add_ports(&line, ports, boards[i].segments),
            anodes = add_ports(&line, ports, boards[i].anodes);
        if (segments && anodes)
            return line.data;
    }
    return NULL;
}

char *board_describe_color(const struct name_set *ports)
{
    char *best = memory_copy_string("");
    int most = 0;
    for (int i = 0; i < COUNT_OF(connectors); i++) {
        struct text line = {0}, syncs = {0};
        int placed = 0;
        text_add(&line, "%s", connectors[i].name);
        for (int channel = 0; channel < 3; channel++)
            placed += add_ports(&line, ports, connectors[i].channels[channel]);
        if (placed > most && add_ports(&syncs, ports, connectors[i].syncs) == 2) {
            best = line.data;
            most = placed;
        }
    }
    return best;
}
