#include "auto/board/pins.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/names.h"
#include "base/words.h"

#define NOT_A_PANEL "sd sdram flash adc dac accel acl gsensor aud audio eth cam touch"
#define NOT_SERIAL "led en busy done ready valid active eth enet hdmi tmds cts rts clk p irda"
#define A_PAD "nes snes pad gamepad joy joypad controller ctrl"

static const struct vocabulary
    points = {"dp", "point dot decimal"},
    anodes = {"an anode anodes ans",
              "dig digit digits sel com digsel segsel segen digen digitsel digiten digitselect "
              "segselect ssdan segan ssegan smgsel segdig"},
    leds = {"led leds ledr ledg", "ld", "rgb r g b seg an backlight lcd tft"},
    switches = {"sw switch switches dip dipsw", NULL, "rst reset"},
    keyboards = {"ps kb kbd keyboard kclk kdata keyclk keydata", NULL, "mouse ms usb"},
    latches = {"latch"}, pads = {A_PAD " pulse", "clk"},
    transmitters = {"tx txd uart rxd", NULL, NOT_SERIAL},
    receivers = {"rx rxd uart txd", NULL, NOT_SERIAL};

#define SEGMENTS                                                                                   \
    "seg segs segment segments sseg ssd sevenseg sevseg ssegment seven smg cathode cathodes"

/* The vocabularies are tried in order, from the most certain to the least. */
static const struct vocabulary segments[] = {{"hex"},
                                             {NULL, SEGMENTS},
                                             {SEGMENTS, NULL, "an anode anodes sel en enable addr"},
                                             {NULL, "display digit dig cat cath ca atog ss"}};

/* These two tables have the pins in the order of their plusargs. */
enum { SPI_DC = 2, SPI_CS = 3 };
static const struct vocabulary spi_pins[] = {{"sck sclk scl clk", NULL, NOT_A_PANEL},
                                             {"mosi sda sdin sdi din sdo data", "dat", NOT_A_PANEL},
                                             {"dc dcx dcn rs", "cd cmd"},
                                             {"cs csn csx ncs ss", NULL, NOT_A_PANEL}},
                               plot_pins[] = {{"plot", "writeen we write"},
                                              {NULL, "x"},
                                              {NULL, "y"},
                                              {"color colour", "rgb"}};

/* Each device has a plusarg that names its pins. It takes `least` to `most` of them, or any number
 * if `most` is 0. */
static const struct device {
    enum option option;
    size_t offset;
    int least, most;
} devices[] = {
    {OPT_DIGITS, offsetof(struct board_pins, digits)},
    {OPT_ANODES, offsetof(struct board_pins, anodes)},
    {OPT_LEDS, offsetof(struct board_pins, leds)},
    {OPT_SWITCHES, offsetof(struct board_pins, switches)},
    {OPT_KEYBOARD, offsetof(struct board_pins, keyboard), 2, 2},
    {OPT_PAD, offsetof(struct board_pins, pad), 3, 3},
    {OPT_SERIAL, offsetof(struct board_pins, serial), 1, 2},
    {OPT_SPI, offsetof(struct board_pins, spi), 3, 4},
    {OPT_PLOT, offsetof(struct board_pins, plot), 4, 4},
};

/* Returns whether the name is that of one segment's pin, as in CA, seg_a or o_Segment1_A. */
static bool is_segment(const char *name, char letter)
{
    char *names =
        string_format("%c c%c seg%c segment%c sseg%c", letter, letter, letter, letter, letter);
    bool fits = name_fit(name, &(struct vocabulary){NULL, names});
    free(names);
    return fits;
}

bool pin_fits_led(const char *name)
{
    return name_fit(name, &leds);
}

bool pin_fits_anode(const char *name)
{
    return name_fit(name, &anodes);
}

bool pin_fits_keyboard(const char *name)
{
    return name_fit(name, &keyboards);
}

bool pin_fits_device(const char *name)
{
    static const struct vocabulary *const others[] = {segments, segments + 2, segments + 3,
                                                      &points,  &anodes,      &keyboards,
                                                      &latches, &pads,        &transmitters};
    bool fits = false;
    for (int i = 0; i < COUNT_OF(others); i++)
        fits |= name_fit(name, others[i]) != FITS_NOT;
    for (int i = 0; i < COUNT_OF(spi_pins); i++)
        fits |= name_fit(name, &spi_pins[i]) || name_fit(name, &plot_pins[i]);
    for (const char *letter = "abcdefg"; *letter; letter++)
        fits |= is_segment(name, *letter);
    return fits;
}

bool pin_fits_display(const char *name)
{
    return name_fit(name, &(struct vocabulary){"dc dcx dcn lcdrs plot"});
}

bool strip_is_wanted(const struct options *plusargs)
{
    return option_is_on(plusargs, OPT_STRIP) || option_is_on(plusargs, OPT_SHOW) ||
           options_any(plusargs, OPTIONS(OPT_REPORT, OPT_LEDS, OPT_REFERENCE));
}

static int number_of(struct slice slice)
{
    return name_number(host_name(slice.signal, NAME_ALONE));
}

static int highest_first(const void *left, const void *right)
{
    const struct slice *a = left, *b = right;
    char *name = memory_copy_string(host_name(a->signal, NAME_ALONE));
    int order = number_of(*a) != number_of(*b) ? number_of(*b) - number_of(*a)
                                               : strcmp(host_name(b->signal, NAME_ALONE), name);
    free(name);
    return order;
}

static void add(struct slices *slices, struct slice slice)
{
    if (slices->count < MAX_SLICES && slices_width(slices) + slice.width <= LOGIC_MAX_BITS)
        slices->items[slices->count++] = slice;
}

/* Returns the ports whose name and width fit, with the highest-numbered name first. */
static struct slices find_all(const struct handles *ports, const struct vocabulary *vocabulary,
                              int least_bits, int most_bits)
{
    struct slices found = {0};
    for (int i = 0; i < ports->count; i++) {
        struct slice port = slice_of(ports->items[i]);
        if (port.width >= least_bits && port.width <= most_bits && found.count < MAX_SLICES &&
            name_fit(host_name(port.signal, NAME_ALONE), vocabulary))
            found.items[found.count++] = port;
    }
    qsort(found.items, (size_t)found.count, sizeof *found.items, highest_first);
    while (slices_width(&found) > LOGIC_MAX_BITS) {
        found.count--;
        memmove(found.items, found.items + 1, (size_t)found.count * sizeof *found.items);
    }
    return found;
}

/* Picks the pin whose name shares the longest prefix with the partner's. The shortest name wins a
 * tie. */
static struct slice closest_to(struct slices found, struct slice partner)
{
    char *other = memory_copy_string(partner.signal ? host_name(partner.signal, NAME_ALONE) : "");
    struct slice best = {0};
    for (int i = found.count - 1, most = INT32_MIN; i >= 0; i--) {
        const char *name = host_name(found.items[i].signal, NAME_ALONE);
        int score = 256 * (int)shared_prefix_length(name, other) - (int)strlen(name);
        if (score > most) {
            best = found.items[i];
            most = score;
        }
    }
    free(other);
    return best;
}

static bool are_numbered(const struct slices *slices)
{
    for (int i = 1; i < slices->count; i++)
        if (slices->items[i].width != slices->items[0].width || number_of(slices->items[i]) < 0 ||
            number_of(slices->items[i]) == number_of(slices->items[i - 1]))
            return false;
    return true;
}

/* Boards that have a pin for each segment number their digits from the left. */
static struct slices find_single_segments(const struct handles *outputs)
{
    struct slices by_letter[7] = {0}, found = {0};
    for (int letter = 0; letter < 7; letter++) {
        for (int i = 0; i < outputs->count; i++)
            if (host_describe(outputs->items[i]).width == 1 &&
                is_segment(host_name(outputs->items[i], NAME_ALONE), (char)('a' + letter)))
                add(&by_letter[letter], slice_of(outputs->items[i]));
        qsort(by_letter[letter].items, (size_t)by_letter[letter].count, sizeof(struct slice),
              highest_first);
        if (by_letter[letter].count != by_letter[0].count)
            return found;
    }
    for (int digit = by_letter[0].count - 1; digit >= 0; digit--)
        for (int letter = 6; letter >= 0; letter--)
            add(&found, by_letter[letter].items[digit]);
    return found;
}

static void remove_taken(struct slices *slices, const struct slices *taken)
{
    int kept = 0;
    for (int i = 0; i < slices->count; i++) {
        bool is_taken = false;
        for (int j = 0; j < taken->count; j++)
            is_taken |= taken->items[j].signal == slices->items[i].signal;
        if (!is_taken)
            slices->items[kept++] = slices->items[i];
    }
    slices->count = kept;
}

/* If the design has anodes but nothing named for segments, a bus of seven LEDs is taken as the
 * segments. */
static void guess_digits(struct board_pins *pins, const struct handles *outputs)
{
    struct slices points_found = find_all(outputs, &points, 1, 1);
    pins->anodes = find_all(outputs, &anodes, 1, 8);
    pins->digits = (struct slices){0};
    for (int i = 0; i < COUNT_OF(segments) && !pins->digits.count; i++) {
        pins->digits = find_all(outputs, &segments[i], 7, 8);
        if (!are_numbered(&pins->digits))
            remove_taken(&pins->digits, &pins->anodes);
    }
    if (!pins->digits.count)
        pins->digits = find_single_segments(outputs);
    if (!pins->digits.count && pins->anodes.count)
        pins->digits = find_all(outputs, &leds, 7, 7);
    remove_taken(&pins->anodes, &pins->digits);
    if (!are_numbered(&pins->anodes) || (slices_width(&pins->digits) > 8 && pins->anodes.count) ||
        (pins->digits.items[0].width > 1 && !are_numbered(&pins->digits)))
        pins->digits.count = 0;
    if (slices_width(&pins->digits) == 7 && points_found.count == 1) {
        memmove(pins->digits.items + 1, pins->digits.items,
                (size_t)pins->digits.count * sizeof(struct slice));
        pins->digits.count++;
        pins->digits.items[0] = points_found.items[0];
    }
}

/* Keeps the pins whose name contains `part` or ends in `ending`. "clock" counts as "clk". */
static struct slices keep_named(struct slices found, const char *part, const char *ending)
{
    struct slices kept = {0};
    for (int i = 0; i < found.count; i++) {
        char *name =
            string_lower_case(memory_copy_string(host_name(found.items[i].signal, NAME_ALONE)));
        if (strstr(name, part) || string_ends_with(name, ending) ||
            (*part == 'c' && strstr(name, "clock")))
            add(&kept, found.items[i]);
        free(name);
    }
    return kept;
}

/* Gives the device these pins, or none at all if any of the first `needed` is missing. */
static void set_pins(struct slices *device, const struct slice *pins, int needed, int count)
{
    *device = (struct slices){.count = count};
    for (int i = 0; i < count; i++) {
        device->items[i] = pins[i];
        if (i < needed && !pins[i].signal)
            device->count = 0;
    }
}

static void guess_controls(struct board_pins *pins, const struct handles *inputs,
                           const struct handles *outputs, const struct handles *ports)
{
    static const struct slice none;
    struct slices lines = find_all(ports, &keyboards, 1, 1);
    struct slice clock = closest_to(keep_named(lines, "clk", "c"), none);
    set_pins(&pins->keyboard,
             (struct slice[]){clock, closest_to(keep_named(lines, "dat", "d"), clock)}, 2, 2);

    struct slice latch = closest_to(find_all(outputs, &latches, 1, 1), none);
    struct slices clocks = find_all(outputs, &pads, 1, 1),
                  data = find_all(inputs, &(struct vocabulary){A_PAD}, 1, 1);
    remove_taken(&clocks, &(struct slices){{latch}, 1});
    for (int i = 0; i < inputs->count && !data.count; i++)
        if (words_include("data", host_name(inputs->items[i], NAME_ALONE)) &&
            host_describe(inputs->items[i]).width == 1)
            add(&data, slice_of(inputs->items[i]));
    set_pins(&pins->pad,
             (struct slice[]){latch, closest_to(clocks, latch), closest_to(data, latch)}, 3, 3);

    struct slice tx = closest_to(find_all(outputs, &transmitters, 1, 1), none),
                 rx = closest_to(find_all(inputs, &receivers, 1, 1), tx);
    set_pins(&pins->serial, (struct slice[]){tx, rx}, 0, tx.signal || rx.signal ? 2 : 0);
    pins->switches = find_all(inputs, &switches, 1, 32);
}

static void guess_displays(struct board_pins *pins, const struct handles *outputs)
{
    static const struct slice none;
    struct slice found[4];
    struct slice dc = closest_to(find_all(outputs, &spi_pins[SPI_DC], 1, 1), none);
    for (int i = 0; i < 4; i++)
        found[i] = closest_to(find_all(outputs, &spi_pins[i], 1, 1), dc);
    set_pins(&pins->spi, found, 3, found[SPI_CS].signal ? 4 : 3);
    for (int i = 0; i < 4; i++)
        found[i] = closest_to(find_all(outputs, &plot_pins[i], 1, i ? 32 : 1), none);
    set_pins(&pins->plot, found, 4, 4);
}

/* How wide the device's next pin may be. Of the plot pins, all but the first are buses. */
static int bits_allowed(const struct device *device, const struct slices *so_far)
{
    if (!device->most)
        return LOGIC_MAX_BITS - slices_width(so_far);
    return device->option == OPT_PLOT && so_far->count ? 32 : 1;
}

static bool take_given(struct slices *slices, const struct device *device, handle_t design,
                       const char *given, struct error *error)
{
    const struct option_spec *spec = &option_specs[device->option];
    struct words names = {0};
    bool is_valid = true;
    words_add_split(&names, strcmp(given, "none") == 0 ? "" : given, ",");
    *slices = (struct slices){0};
    for (int i = 0; i < names.count && is_valid; i++) {
        const char *name = names.items[i];
        struct slice slice = find_slice(design, name);
        int most_bits = bits_allowed(device, slices);
        if (slice.signal)
            is_valid = slice.width <= most_bits && slice.from < 32 && slices->count < MAX_SLICES;
        else
            is_valid =
                device->option == OPT_SERIAL && strcmp(name, "none") == 0 && slices->count < 2;
        if (is_valid)
            slices->items[slices->count++] = slice;
        else
            error_format(error, "+gamevpi.%s=%s: the design has no signal %s with at most %d bit%s",
                         spec->name, given, name, most_bits, plural(most_bits));
    }
    words_free(&names);
    bool is_count_wrong = device->most && slices->count &&
                          (slices->count < device->least || slices->count > device->most);
    if (is_valid && is_count_wrong)
        return FAIL(error, "+gamevpi.%s=%s needs %s", spec->name, given, spec->value);
    return is_valid;
}

static struct slices *pins_of_device(const struct board_pins *pins, const struct device *device)
{
    return (struct slices *)((const char *)pins + device->offset);
}

bool pins_find(struct board_pins *pins, handle_t design, const struct options *plusargs,
               struct error *error)
{
    struct handles inputs = {0}, outputs = {0}, ports = {0};
    host_list(&inputs, design, THE_INPUTS);
    host_list(&outputs, design, THE_OUTPUTS);
    host_list(&ports, design, THE_INPUTS);
    host_list(&ports, design, THE_OUTPUTS);
    guess_digits(pins, &outputs);
    guess_controls(pins, &inputs, &outputs, &ports);
    guess_displays(pins, &outputs);
    pins->leds = strip_is_wanted(plusargs) ? find_all(&outputs, &leds, 1, 32) : (struct slices){0};
    bool is_valid = true;
    for (const struct device *it = devices; it < devices + COUNT_OF(devices) && is_valid; it++)
        if (option_given(plusargs, it->option))
            is_valid = take_given(pins_of_device(pins, it), it, design,
                                  option_text(plusargs, it->option), error);
    if (!option_given(plusargs, OPT_ANODES))
        remove_taken(&pins->anodes, &pins->digits);
    if (!pins->digits.count ||
        (slices_width(&pins->digits) > 8 && !option_given(plusargs, OPT_ANODES)))
        pins->anodes.count = 0;
    remove_taken(&pins->leds, &pins->digits);
    free(inputs.items);
    free(outputs.items);
    free(ports.items);
    return is_valid;
}

bool pins_include(const struct board_pins *pins, handle_t signal)
{
    for (const struct device *it = devices; it < devices + COUNT_OF(devices); it++) {
        const struct slices *slices = pins_of_device(pins, it);
        for (int i = 0; i < slices->count; i++)
            if (slices->items[i].signal == signal)
                return true;
    }
    return false;
}

void pins_describe(const struct board_pins *pins, struct text *words)
{
    for (const struct device *it = devices; it < devices + COUNT_OF(devices); it++) {
        const struct slices *slices = pins_of_device(pins, it);
        for (int i = 0; i < slices->count; i++) {
            text_add(words, i ? "," : " %s=", option_specs[it->option].name);
            if (slices->items[i].signal)
                slice_add_name(words, slices->items[i]);
            else
                text_add(words, "none");
        }
    }
}
