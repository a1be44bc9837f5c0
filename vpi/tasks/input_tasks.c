/* Tasks that put art into the design. */

#include "designs/nes.h"
#include "io/files/file.h"
#include "io/media/png_file.h"
#include "tasks/argument.h"
#include "watch/hierarchy.h"
#include "watch/observer.h"

static void load_image(struct call *call)
{
    const struct object *memory = &call->arguments[1];
    struct memory_layout layout = call_memory_layout(call);
    struct error error = {"an array of wires cannot be loaded: declare the memory with reg"};
    bool may_read =
        memory->is_writable && files_reserve(call->run, call->texts[0], READ_AS_ART, &error);
    struct frame *picture = may_read ? png_file_read(call->texts[0], PNG_AS_ART, &error) : NULL;
    struct bit_memory filled = {0};
    if (!picture)
        site_error(call->site, "%s", error.message);
    else if (memory_from_picture(picture, &layout, memory->words, memory->width, &filled, &error))
        write_memory(memory->handle, &filled);
    else
        site_error(call->site, "%s: %s", call->texts[0], error.message);
    bit_memory_free(&filled);
    frame_free(picture);
}

/* Reads the file that an argument names: a .chr, a .nam or a PNG. */
static bool read_art(struct nes_art *art, const struct call *call, int index, struct error *error)
{
    enum { MAX_FILE_BYTES = 1 << 20, SECOND_NAM = 2 };
    const struct design *design = call->known->design;
    const char *path = call->texts[index];
    if (!files_reserve(call->run, path, READ_AS_ART, error))
        return false;
    struct text file = {0};
    struct frame *picture = NULL;
    bool is_read, fits;
    if (string_ends_with(path, ".chr")) {
        int bank = (int)option_number(&call->options, OPT_BANK, 0);
        is_read = file_read(path, MAX_FILE_BYTES, &file, error);
        fits = is_read && nes_art_from_chr(art, design, &file, bank, error);
    } else if (string_ends_with(path, ".nam")) {
        is_read = file_read(path, MAX_FILE_BYTES, &file, error);
        fits = is_read && nes_art_from_nam(art, design, &file, index == SECOND_NAM, error);
    } else {
        picture = png_file_read(path, PNG_AS_ART, error);
        is_read = picture != NULL;
        fits = is_read && nes_art_from_picture(art, design, picture, error);
    }
    if (is_read && !fits)
        error_format(error, "%s: %s", path, error->message);
    text_free(&file);
    frame_free(picture);
    return fits;
}

static void load_background(struct call *call)
{
    struct design *design = call->known->design;
    const struct palette *palette = option_palette(&call->options);
    if (!observer_fits(call->site, call->known) ||
        !screen_takes_palette(call->screen, call->site, palette))
        return;
    struct nes_art art = {0};
    struct error error = {"several files must be a .chr and then one .nam for each name table"};
    bool is_read = true;
    for (int i = 0; call->count > 1 && i < call->count; i++)
        is_read &= string_ends_with(call->texts[i], i ? ".nam" : ".chr");
    for (int i = 0; is_read && i < call->count; i++)
        is_read = read_art(&art, call, i, &error);
    if (!is_read)
        site_error(call->site, "%s\nthe memories are untouched", error.message);
    for (int table = NAME_TABLE; table <= PATTERN_TABLE; table++) {
        if (is_read)
            write_memory(observer_memory(design, table), &art.tables[table]);
        bit_memory_free(&art.tables[table]);
    }
    if (is_read && (palette || art.palette.count))
        design->palette = palette ? *palette : art.palette;
}

const struct task input_tasks[] = {
    {
        .name = "$load_image",
        .forms = {"\"art.png\", mem"},
        .options = OPTIONS(OPT_SIZE, OPT_FORMAT, OPT_PALETTE, OPT_PLANES, OPT_ORDER),
        .help = "Fills a framebuffer or a tile memory from a PNG: the inverse of $render_memory.",
        .run = load_image,
        .reads = READ_AS_ART,
    },
    {
        .name = "$load_background",
        .forms = {"uut, \"tiles.chr\", \"map.nam\", \"second.nam\"",
                  "uut, \"tiles.chr\", \"map.nam\"", "uut, \"art.png\""},
        .options = OPTIONS(OPT_PALETTE, OPT_BANK),
        .help = "Fills the NES design's tables from a PNG, or from .chr and .nam files.",
        .run = load_background,
        .reads = READ_AS_ART,
        .design = &nes_kind,
    },
    {0},
};
