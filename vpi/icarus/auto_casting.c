/* Finds a module's clock, reset and video signals by the names that people give them. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "icarus/auto.h"
#include "icarus/observer.h"
#include "picture/color.h"
#include "run/run.h"

#define NO_OPTION OPTION_COUNT

/* Names are compared after their decoration is dropped: o_vga_h_sync_n is "hsync". */
static const struct {
    enum option option;
    int most_bits;
    const char *names;
} roles[ROLE_COUNT] = {
    [ROLE_CLOCK] = {OPT_CLK, 1, "clk clock pclk dclk clkin mclk sysclk vgaclk pixclk pixelclk"},
    [ROLE_RESET] = {OPT_RESET, 1,
                    "rst reset res rstn resetn nrst nreset rstb resetb arst areset arstn aresetn "
                    "srst clr clear resetq cpuresetn btnrst btnreset"},
    [ROLE_HSYNC] = {OPT_HSYNC, 1,
                    "hsync hs hsyncn hsynch hsyn horizsync horizontalsync synch vgahs vgahsync"},
    [ROLE_VSYNC] = {OPT_VSYNC, 1,
                    "vsync vs vsyncn vsynch vsyn vertsync verticalsync syncv vgavs vgavsync"},
    [ROLE_DE] = {OPT_DE, 1, "de den dataenable dataen vde"},
    [ROLE_R] = {OPT_R, COLOR_MAX_CHANNEL_BITS, "r red vgar vgared"},
    [ROLE_G] = {OPT_G, COLOR_MAX_CHANNEL_BITS, "g green grn vgag vgagreen"},
    [ROLE_B] = {OPT_B, COLOR_MAX_CHANNEL_BITS, "b blue blu vgab vgablue"},
    [ROLE_RGB] = {OPT_RGB, 32, "rgb color colour colr rrggbb rgbdata pixel pix video"},
    [ROLE_TINY_VGA] = {NO_OPTION, 8, "uo"},
    [ROLE_Y] = {NO_OPTION, 32, "sy y ypos vpos"},
};

static const char decoration[] =
    "i o in out io n ni no l p w reg pin pad vga video vid lcd tft dvi "
    "hdmi sdl sim sys disp pix pixel px mhz m async";

/* Splits at underscores, digits and camelCase, and joins the words that are not decoration. If
 * all are, the last stays. The caller frees it. */
static char *core_of(const char *name)
{
    struct text core = {0}, last = {0};
    while (*name) {
        size_t length = 0;
        while (isalpha((unsigned char)name[length]) &&
               !(length && islower((unsigned char)name[length - 1]) &&
                 isupper((unsigned char)name[length])))
            length++;
        if (length && words_find(decoration, " ", name, length) < 0) {
            text_add_bytes(&core, name, length);
        } else if (length > 2 && words_find("out reg", " ", name, length) < 0) {
            last.length = 0;
            text_add_bytes(&last, name, length);
        }
        name += length ? length : 1;
    }
    char *found = memory_copy_string(text_string(core.length ? &core : &last));
    text_free(&core);
    text_free(&last);
    return found;
}

bool name_is_active_low(const char *name)
{
    for (const char *word = name; *word; word += strspn(word, "_")) {
        size_t length = strcspn(word, "_");
        if (words_find("n ni l rstn resetn nrst nreset rstb resetb arstn aresetn resetq", " ", word,
                       length) >= 0)
            return true;
        word += length;
    }
    return strcmp(name, "KEY") == 0 || /* the buttons of Terasic boards */
           string_ends_with(name, "rst_b") || string_ends_with(name, "reset_b") ||
           string_ends_with(name, "resetn") || string_ends_with(name, "rstn");
}

bool name_idles_high(const char *name)
{
    char *core = core_of(name);
    bool is_enable = words_include("en ena enable ce clken locked clklocked plllocked", core);
    bool is_serial = words_include("rx rxd uartrx", core);
    free(core);
    return (is_enable || is_serial) != name_is_active_low(name);
}

static bool fits_role(vpiHandle signal, enum role role)
{
    int bits = vpi_get(vpiSize, signal);
    char *core = core_of(vpi_get_str(vpiName, signal));
    bool fits = words_include(roles[role].names, core) && bits <= roles[role].most_bits &&
                (role != ROLE_TINY_VGA || bits == 8);
    free(core);
    return fits;
}

/* Reading a port's handle crashes vvp, so its net is looked up by name. */
static void list_ports(vpiHandle module, struct handles *inputs, struct handles *outputs)
{
    struct handles ports = {0};
    sim_list(&ports, vpiPort, module);
    for (int i = 0; i < ports.count; i++) {
        char *name = sim_string(vpiName, ports.items[i]);
        vpiHandle net = sim_find(module, name);
        if (net && sim_is_signal(net))
            handles_add(vpi_get(vpiDirection, ports.items[i]) == vpiInput ? inputs : outputs, net);
        free(name);
    }
    free(ports.items);
}

static void add_names(struct text *text, const struct handles *signals)
{
    struct text names = {0};
    for (int i = 0; i < signals->count; i++)
        text_add_item(&names, vpi_get_str(vpiName, signals->items[i]));
    text_add(text, "%s", names.length ? names.data : "(none)");
    text_free(&names);
}

/* Fills a role from its plusarg, or else from the names. Adds any problem to `doubts`. */
static void cast(struct casting *casting, enum role role, const struct handles *signals,
                 struct text *doubts)
{
    enum option option = roles[role].option;
    const char *given = option == NO_OPTION ? NULL : option_text(&run.plusargs, option);
    if (given) {
        bool is_none = strcmp(given, "none") == 0;
        vpiHandle signal = is_none ? NULL : sim_find_path(casting->module, given);
        if (signal && sim_is_signal(signal) && vpi_get(vpiSize, signal) <= roles[role].most_bits)
            casting->roles[role] = signal;
        else if (!is_none)
            text_add(doubts, "\n+gamevpi.%s=%s: it has no such signal of at most %d bit%s",
                     option_specs[option].name, given, roles[role].most_bits,
                     plural(roles[role].most_bits));
        return;
    }
    struct handles candidates = {0};
    for (int i = 0; i < signals->count; i++)
        if (fits_role(signals->items[i], role))
            handles_add(&candidates, signals->items[i]);
    if (candidates.count == 1 || (candidates.count > 1 && option == NO_OPTION)) {
        casting->roles[role] = candidates.items[0];
    } else if (candidates.count > 1) {
        text_add(doubts, "\nchoose with +gamevpi.%s= among: ", option_specs[option].name);
        add_names(doubts, &candidates);
    }
    free(candidates.items);
}

/* Takes "KEY[0]" or a plain name, if that is an input. */
static bool cast_reset_as(struct casting *casting, const char *text)
{
    size_t length = strcspn(text, "[");
    long bit = text[length] ? strtol(text + length + 1, NULL, 10) : 0;
    for (int i = 0; i < casting->inputs.count; i++) {
        vpiHandle input = casting->inputs.items[i];
        int width = vpi_get(vpiSize, input);
        long position = text[length] ? labs(bit - vpi_get(vpiRightRange, input)) : 0;
        if (words_find(vpi_get_str(vpiName, input), "", text, length) == 0 && position < width &&
            (text[length] || width == 1)) {
            casting->roles[ROLE_RESET] = input;
            casting->reset_bit = (int)position;
            return true;
        }
    }
    return false;
}

/* On a board with no reset pin, designs use its first button. */
static void cast_reset(struct casting *casting, struct text *doubts)
{
    const char *given = option_text(&run.plusargs, OPT_RESET);
    if (given && strchr(given, '[') && cast_reset_as(casting, given))
        return;
    cast(casting, ROLE_RESET, &casting->inputs, doubts);
    if (!given && !casting->roles[ROLE_RESET] && !cast_reset_as(casting, "btnC") &&
        sim_find(casting->module, "KEY"))
        cast_reset_as(casting, "KEY[0]");
}

static void cast_color(struct casting *casting, const struct handles *outputs, struct text *doubts)
{
    vpiHandle *found = casting->roles;
    for (enum role role = ROLE_R; role <= ROLE_B && !option_given(&run.plusargs, OPT_RGB); role++)
        cast(casting, role, outputs, doubts);
    if (found[ROLE_R] && found[ROLE_G] && found[ROLE_B])
        return;
    found[ROLE_R] = found[ROLE_G] = found[ROLE_B] = NULL;
    cast(casting, ROLE_RGB, outputs, doubts);
}

/* Returns whether the module looks like a video design at all. */
static bool cast_video(struct casting *casting, const struct handles *outputs, struct text *doubts)
{
    vpiHandle *found = casting->roles;
    struct wiring *wiring = &casting->wiring;
    size_t doubts_before = doubts->length;
    cast(casting, ROLE_HSYNC, outputs, doubts);
    cast(casting, ROLE_VSYNC, outputs, doubts);
    cast(casting, ROLE_DE, outputs, doubts);
    if (!found[ROLE_HSYNC] && !found[ROLE_VSYNC] && !found[ROLE_DE] &&
        doubts->length == doubts_before) {
        cast(casting, ROLE_TINY_VGA, outputs, doubts);
        wiring->kind = WIRING_TINY_VGA;
        wiring->wires[WIRE_COLOR] = found[ROLE_TINY_VGA];
        return found[ROLE_TINY_VGA] != NULL;
    }
    if (found[ROLE_DE] && !found[ROLE_VSYNC])
        cast(casting, ROLE_Y, outputs, doubts);
    /* An enable gives the picture's exact place, so it is preferred. */
    bool uses_hsync =
        found[ROLE_HSYNC] && (!found[ROLE_DE] || option_given(&run.plusargs, OPT_HSYNC) ||
                              option_is(&run.plusargs, OPT_VIEW, "raster"));
    found[uses_hsync ? ROLE_DE : ROLE_HSYNC] = NULL;
    cast_color(casting, outputs, doubts);
    if (doubts->length == doubts_before) {
        if (!found[ROLE_HSYNC] && !found[ROLE_DE])
            text_add(doubts, "\nname its horizontal sync with +gamevpi.hsync=");
        if (!found[ROLE_VSYNC] && (!found[ROLE_Y] || uses_hsync))
            text_add(doubts, "\nname its vertical sync with +gamevpi.vsync=");
        if (!found[ROLE_R] && !found[ROLE_RGB])
            text_add(doubts, "\nname its colour with +gamevpi.rgb=, or +gamevpi.r=, .g= and .b=");
    }
    *wiring = (struct wiring){.kind = uses_hsync          ? WIRING_VGA
                                      : found[ROLE_VSYNC] ? WIRING_DE
                                                          : WIRING_DE_WITH_Y,
                              .wires = {[WIRE_HSYNC] = found[ROLE_HSYNC],
                                        [WIRE_VSYNC] = found[ROLE_VSYNC],
                                        [WIRE_ENABLE] = found[ROLE_DE],
                                        [WIRE_Y] = found[ROLE_Y],
                                        [WIRE_R] = found[ROLE_R],
                                        [WIRE_G] = found[ROLE_G],
                                        [WIRE_B] = found[ROLE_B],
                                        [WIRE_COLOR] = found[ROLE_RGB]}};
    return true;
}

bool casting_find(struct casting *casting, vpiHandle module, bool is_driven, struct error *error)
{
    *casting = (struct casting){.module = module};
    struct handles outputs = {0};
    struct text doubts = {0};
    list_ports(module, &casting->inputs, &outputs);
    if (casting->inputs.count + outputs.count == 0) { /* a testbench's own signals */
        sim_list_signals(&casting->inputs, module);
        sim_list_signals(&outputs, module);
    }
    casting->is_known_design = observer_recognise(module) != NULL;
    bool is_video = casting->is_known_design || cast_video(casting, &outputs, &doubts);
    size_t doubts_before = doubts.length;
    cast(casting, ROLE_CLOCK, &casting->inputs, &doubts);
    if (!casting->roles[ROLE_CLOCK] && doubts.length == doubts_before)
        text_add(&doubts, "\nname its clock with +gamevpi.clk=");
    casting->wiring.clock = casting->roles[ROLE_CLOCK];
    if (is_driven)
        cast_reset(casting, &doubts);

    error->message[0] = '\0';
    if (is_video && doubts.length) {
        text_add(&doubts, "\nits inputs: ");
        add_names(&doubts, &casting->inputs);
        text_add(&doubts, "\nits outputs: ");
        add_names(&doubts, &outputs);
        error_format(error, "the wiring of %s is not clear%s", vpi_get_str(vpiFullName, module),
                     doubts.data);
    }
    text_free(&doubts);
    free(outputs.items);
    return is_video && !*error->message;
}

void casting_describe(const struct casting *casting, struct text *text)
{
    for (enum role role = 0; role < ROLE_COUNT; role++) {
        if (!casting->roles[role])
            continue;
        const char *name = vpi_get_str(vpiName, casting->roles[role]);
        if (roles[role].option != NO_OPTION)
            text_add(text, " %s=%s", option_specs[roles[role].option].name, name);
        else
            text_add(text,
                     role == ROLE_Y ? " (frames end when %s goes back)"
                                    : " (%s is a Tiny VGA Pmod)",
                     name);
        vpiHandle signal = casting->roles[role];
        if (role == ROLE_RESET && vpi_get(vpiSize, signal) > 1) {
            int right = vpi_get(vpiRightRange, signal);
            text_add(text, "[%d]",
                     right + (vpi_get(vpiLeftRange, signal) > right ? 1 : -1) * casting->reset_bit);
        }
    }
}
