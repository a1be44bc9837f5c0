#include "auto/compare/takes.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "auto/clocks/clocks.h"
#include "auto/video_pins.h"
#include "devices/leds.h"
#include "io/files/file.h"
#include "io/programs/brief.h"

struct header {
    int width, height;
    struct raster raster;
    struct stray stray;
    char flaw[sizeof((struct frame){0}).flaw];
    size_t values_length;
    struct board_view board;
    struct take_rates rates;
    struct take_pins pins;
};

/* An output that is all X or Z would match anything, so it is left out. */
static void add_outputs(struct text *values)
{
    struct handles roots = {0}, outputs = {0};
    host_list(&roots, NULL, THE_INSTANCES);
    for (int i = 0; i < roots.count; i++)
        host_list(&outputs, roots.items[i], THE_OUTPUTS);
    for (int i = 0; i < outputs.count; i++) {
        if (!strpbrk(host_read_digits(outputs.items[i]), "01"))
            continue;
        text_add(values, "%s is 0b", host_name(outputs.items[i], NAME_ALONE));
        text_add(values, "%s\n", host_read_digits(outputs.items[i]));
    }
    free(roots.items);
    free(outputs.items);
}

static struct board_view view_board(const struct board *board)
{
    struct board_view view = {0};
    if (board && board->digits) {
        view.digits = digits_read(board->digits);
        view.digit_levels = digits_levels(board->digits);
        view.are_digits_scanned = digits_are_scanned(board->digits);
    }
    view.led_count = board ? leds_count(board->leds) : 0;
    for (int i = 0; i < view.led_count; i++) {
        int brightness = leds_read(board->leds, i).brightness;
        view.leds[i] = brightness == LED_UNKNOWN ? 0 : brightness;
    }
    return view;
}

/* Under a testbench, the rate is the one that its delays give. */
static struct take_rates measure_rates(struct run *run, const struct frame *picture)
{
    const struct clocks *clocks = clocks_of(run);
    double ticks_a_second =
        run->results.clock_ticks ? clocks->ticks_a_second : results_ticks_a_second(&run->results);
    struct take_rates rates = {0};
    if (run->clock_period)
        rates.clock_hz = ticks_a_second / (double)run->clock_period;
    for (int i = 0; i < clocks->count; i++)
        if (clocks->sources[i]->is_main)
            rates = (struct take_rates){.clock_hz = clocks->sources[i]->hz,
                                        .is_guessed = !clocks->sources[i]->origin};
    for (int i = 0; i < clocks->count; i++)
        rates.has_unknown_pll |= clocks->sources[i]->is_read && clocks->sources[i]->named_hz < 0;
    if (picture && picture->raster.line_clocks && picture->height > 2) {
        /* Two lines apart are in one field, even if the picture is interlaced. */
        int last = frame_area(picture) - 1;
        uint64_t ticks =
            frame_time_of(picture, last) - frame_time_of(picture, last - 2 * picture->width);
        rates.line_seconds = (double)ticks / 2 / ticks_a_second;
    }
    return rates;
}

static struct take_pins describe_pins(const struct screen *screen, const struct frame *picture)
{
    const struct wiring *wiring = screen->source->wiring;
    const struct options *plusargs = &screen->run->plusargs;
    handle_t blanking = wiring_signal(wiring, WIRE_BLANKING);
    const char *name = blanking ? host_name(blanking, NAME_ALONE) : "";
    return (struct take_pins){
        .has_hsync = wiring->kind == VIDEO_VGA,
        .blanking_count = !!blanking + !!wiring_signal(wiring, WIRE_BLANKING + 1),
        .is_blanking_named_low = name_is_active_low(name),
        .has_data_enable = role_fits(ROLE_DE, name) || (blanking && option_given(plusargs, OPT_DE)),
        .blanking_seen = picture->blanking_seen};
}

static bool has_video_on_outputs(const struct wiring *wiring)
{
    for (const struct tap *it = wiring->taps; it < wiring->taps + wiring->tap_count; it++)
        if (it->to != WIRE_RESET && it->to != WIRE_PIXEL_ENABLE &&
            !reaches_pin(wiring->scope, it->signal))
            return false;
    return true;
}

struct take take_now(struct screen *screen, bool may_have_strip)
{
    struct run *run = screen->run;
    const struct frame *picture = screen->source->is_board ? NULL : screen_picture(screen, NULL);
    struct take take = {.board = view_board(run->board), .rates = measure_rates(run, picture)};
    take.board.stands_alone = !picture;
    if (picture)
        take.picture = frame_copy(may_have_strip ? screen_as_saved(screen, picture) : picture);
    if (picture && screen->source->wiring)
        take.pins = describe_pins(screen, picture);
    if (take.board.digits.count) {
        text_add(&take.values, "the reading of the digits is \"");
        readout_add_text(&take.values, &take.board.digits);
        text_add(&take.values, "\"\n");
    }
    if (!picture && run->has_no_testbench)
        add_outputs(&take.values);
    return take;
}

static char *path_of_take(const char *folder, int64_t number)
{
    return string_format("%s/%lld.take", folder, (long long)number);
}

static gzFile open_take(const char *folder, int64_t number, const char *mode)
{
    char *path = path_of_take(folder, number);
    gzFile file = gzopen(path, mode);
    free(path);
    return file;
}

static bool write_bytes(gzFile file, const void *bytes, size_t count)
{
    return gzfwrite(bytes, 1, count, file) == count;
}

static bool read_bytes(gzFile file, void *bytes, size_t count)
{
    return gzfread(bytes, 1, count, file) == count;
}

static bool write_take(const char *folder, int64_t number, const struct take *take)
{
    const struct frame *picture = take->picture;
    struct header header = {.values_length = take->values.length,
                            .board = take->board,
                            .rates = take->rates,
                            .pins = take->pins};
    if (picture) {
        header.width = picture->width;
        header.height = picture->height;
        header.raster = picture->raster;
        header.stray = picture->stray;
        memcpy(header.flaw, picture->flaw, sizeof header.flaw);
    }
    gzFile file = open_take(folder, number, "wb1e");
    bool is_written = write_bytes(file, &header, sizeof header) &&
                      write_bytes(file, text_string(&take->values), take->values.length) &&
                      (!picture || write_bytes(file, picture->pixels,
                                               (size_t)frame_area(picture) * sizeof(pixel_t)));
    return gzclose(file) == Z_OK && is_written;
}

static bool read_rest(gzFile file, const struct header *header, struct take *take)
{
    size_t length = header->values_length;
    take->values = (struct text){memory_zeroed(length + 1, 1), length, length + 1};
    take->board = header->board;
    take->rates = header->rates;
    take->pins = header->pins;
    if (header->width) {
        take->picture = frame_new(header->width, header->height, 0);
        take->picture->raster = header->raster;
        take->picture->stray = header->stray;
        memcpy(take->picture->flaw, header->flaw, sizeof header->flaw);
    }
    return read_bytes(file, take->values.data, length) &&
           (!take->picture || read_bytes(file, take->picture->pixels,
                                         (size_t)frame_area(take->picture) * sizeof(pixel_t)));
}

bool take_read(const char *folder, int64_t number, struct take *take)
{
    struct header header;
    gzFile file = open_take(folder, number, "rbe");
    *take = (struct take){0};
    bool is_read = read_bytes(file, &header, sizeof header) && read_rest(file, &header, take);
    gzclose(file);
    if (!is_read)
        take_free(take);
    return is_read;
}

bool take_read_board(const char *folder, int64_t number, struct board_view *board)
{
    struct header header = {0};
    gzFile file = open_take(folder, number, "rbe");
    bool is_read = read_bytes(file, &header, sizeof header);
    gzclose(file);
    *board = header.board;
    return is_read;
}

void take_free(struct take *take)
{
    frame_free(take->picture);
    text_free(&take->values);
    take->picture = NULL;
}

int64_t takes_count(const char *folder)
{
    for (int64_t count = 0;; count++) {
        char *path = path_of_take(folder, count);
        bool exists = file_exists(path);
        free(path);
        if (!exists)
            return count;
    }
}

struct store {
    struct sink sink;
    const char *folder;
    uint64_t stored_at;
};

static void store_frame(struct sink *sink, struct screen *screen)
{
    struct store *store = (struct store *)sink;
    struct take take = take_now(screen, true);
    if (take.board.digits.count)
        take.board.shown = digits_shown_since(screen->run->board->digits, store->stored_at);
    store->stored_at = host_now();
    if (screen->frames == 1 && screen->run->has_no_testbench && screen->source->wiring)
        take.pins.are_outputs = has_video_on_outputs(screen->source->wiring);
    if (!write_take(store->folder, screen->frames - 1, &take))
        site_error(screen->site, "its frames cannot be stored");
    take_free(&take);
}

void takes_store(struct run *run, struct screen *screen)
{
    if (run->purpose != FOR_TAKES || !screen)
        return;
    struct store *store = RUN_NEW(run, struct store);
    *store = (struct store){{.frame = store_frame}, run_read_brief(run, BRIEF_STORES_TAKES)};
    run->awaits_frames |= !screen->source->has_sync;
    screen_add_sink(screen, &store->sink);
}
