/* Tasks that put something into the design: keys and art. */
#include <stdlib.h>

#include "base/memory.h"
#include "designs/nes.h"
#include "icarus/memory_access.h"
#include "icarus/observer.h"
#include "icarus/task.h"
#include "io/file.h"
#include "io/keys.h"
#include "io/png_file.h"
#include "run/input.h"

/* Several keys may share a register, which is then active while any of them is down. */
struct button {
    vpiHandle handle;
    bool is_active_low;
    uint64_t keys_down;
    struct button *next;
};

struct key_binding {
    struct button *button;
    int key;
};

static struct button *buttons;

static uint32_t level_of(const struct button *button)
{
    return (button->keys_down != 0) != button->is_active_low;
}

static void follow_key(void *target, bool down)
{
    const struct key_binding *binding = target;
    struct button *button = binding->button;
    button->keys_down &= ~(UINT64_C(1) << binding->key);
    button->keys_down |= (uint64_t)down << binding->key;
    sim_write_safely(button->handle, level_of(button));
}

static void bind_key(struct call *call)
{
    struct error error;
    int key = key_named(call->texts[0], &error);
    if (key == KEY_NONE) {
        site_error(call->site, "%s", error.message);
        run_abort();
        return;
    }
    struct button *button = buttons;
    while (button && button->handle != call->arguments[1].handle)
        button = button->next;
    if (!button) {
        button = NEW(struct button);
        *button = (struct button){.handle = call->arguments[1].handle, .next = buttons};
        buttons = button;
    }
    button->is_active_low = option_is(call->options, OPT_ACTIVE, "low");
    struct key_binding *binding = NEW(struct key_binding);
    *binding = (struct key_binding){button, key};
    input_bind(call->screen, key, follow_key, binding);
    /* Once more, in case another initial block has yet to give the register its first value. */
    sim_write_later(button->handle, level_of(button));
}

static void load_image(struct call *call)
{
    const struct argument *memory = &call->arguments[1];
    struct memory_layout layout = call_memory_layout(call);
    struct error error = {"an array of wires cannot be loaded: declare the memory with reg"};
    struct frame *picture = memory->is_writable ? png_file_read_art(call->texts[0], &error) : NULL;
    struct bit_memory filled = {0};
    if (!picture)
        site_error(call->site, "%s", error.message);
    else if (memory_from_picture(picture, &layout, vpi_get(vpiSize, memory->handle), memory->width,
                                 &filled, &error))
        memory_write(memory->handle, &filled);
    else
        site_error(call->site, "%s: %s", call->texts[0], error.message);
    bit_memory_free(&filled);
    frame_free(picture);
}

static bool read_art(struct nes_art *art, const struct call *call, const char *path,
                     struct error *error)
{
    enum { MAX_FILE_BYTES = 1 << 20 };
    const struct design *design = call->screen->design;
    bool is_chr = string_ends_with(path, ".chr"), is_nam = string_ends_with(path, ".nam");
    struct text file = {0};
    struct frame *picture = NULL;
    bool is_read = is_chr || is_nam ? file_read(path, MAX_FILE_BYTES, &file, error)
                                    : (picture = png_file_read_art(path, error)) != NULL;
    int bank = (int)option_number(call->options, OPT_BANK, 0);
    bool fits = is_read && (is_chr   ? nes_art_from_chr(art, design, &file, bank, error)
                            : is_nam ? nes_art_from_nam(art, design, &file, error)
                                     : nes_art_from_picture(art, design, picture, error));
    if (is_read && !fits)
        error_format(error, "%s: %s", path, error->message);
    text_free(&file);
    frame_free(picture);
    return fits;
}

static void load_background(struct call *call)
{
    struct design *design = call->screen->design;
    struct nes_art art = {0};
    struct error error = {"two files must be a .chr and a .nam, in that order"};
    bool is_read = call->count == 1 || (string_ends_with(call->texts[0], ".chr") &&
                                        string_ends_with(call->texts[1], ".nam"));
    for (int i = 0; is_read && i < call->count; i++)
        is_read = read_art(&art, call, call->texts[i], &error);
    if (is_read && design->memories[NAME_TABLE].count < NES_CELLS)
        is_read = FAIL(&error, "the name table has fewer than %d cells", NES_CELLS);

    if (!is_read)
        site_error(call->site, "%s\nthe memories are untouched", error.message);
    else if (!screen_takes_palette(call->screen, call->site, call->options))
        is_read = false;
    for (int table = NAME_TABLE; table <= PATTERN_TABLE; table++) {
        if (is_read)
            memory_write(observer_memory(design, table), &art.tables[table]);
        bit_memory_free(&art.tables[table]);
    }
    if (is_read && (option_palette(call->options) || art.palette.count))
        design->palette = option_palette(call->options) ? call->options->palette : art.palette;
}

const struct task input_tasks[] = {
    {
        .name = "$bind_key",
        .forms = {"\"key\", register"},
        .options = "active",
        .help = "Makes the register follow a key, from the window or from an input script.",
        .run = bind_key,
        .screen = SCREEN_FOLLOWED,
    },
    {
        .name = "$load_image",
        .forms = {"\"art.png\", mem"},
        .options = "size format palette planes order",
        .help = "Fills a framebuffer or a tile memory from a PNG: the inverse of $render_memory.",
        .run = load_image,
    },
    {
        .name = "$load_background",
        .forms = {"uut, \"art.png\"", "uut, \"tiles.chr\", \"map.nam\""},
        .options = "palette bank",
        .help = "Fills the NES design's tables from a 256x240 PNG, or from .chr and .nam files.",
        .run = load_background,
        .design = &nes_kind,
    },
    {0},
};
