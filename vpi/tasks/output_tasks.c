/* Tasks that save, record, show or count frames, and those that save a memory or a sound. */

#include "designs/nes.h"
#include "devices/microphone.h"
#include "run/outputs/recorder.h"
#include "run/window/window.h"
#include "run/writes.h"
#include "tasks/argument.h"
#include "watch/hierarchy.h"
#include "watch/observer.h"

static int scale_of(const struct call *call)
{
    return (int)option_number(&call->options, OPT_SCALE, 1);
}

static void render_frame(struct call *call)
{
    const struct frame *frame =
        screen_frame_to_show(call->screen, call->site, option_palette(&call->options));
    if (frame)
        recorder_save(call->site, screen_as_saved(call->screen, frame), call->texts[0],
                      scale_of(call));
}

static void record_frames(struct call *call)
{
    recorder_start(call->site, call->screen, call->texts[0], frame_choice_read(&call->options),
                   &call->options);
}

static void show_frames(struct call *call)
{
    window_open(call->site, call->screen, &call->options);
}

struct counter {
    struct sink sink;
    handle_t variable;
};

static void update_counter(struct sink *sink, struct screen *screen)
{
    writes_put(screen->run, ((struct counter *)sink)->variable, (uint64_t)screen->frames);
}

static void count_frames(struct call *call)
{
    struct sink *sink = call->screen->sinks;
    handle_t variable = call->arguments[0].handle;
    while (sink &&
           (sink->frame != update_counter || ((struct counter *)sink)->variable != variable))
        sink = sink->next;
    if (!sink) {
        struct counter *counter = RUN_NEW(call->run, struct counter);
        *counter = (struct counter){{.frame = update_counter}, variable};
        sink = &counter->sink;
        screen_add_sink(call->screen, sink);
    }
    call->screen->is_counted = true;
    call->run->awaits_frames = true;
    update_counter(sink, call->screen);
}

static struct frame *draw_memory(const struct call *call, struct error *error)
{
    struct memory_layout layout = call_memory_layout(call);
    struct bit_memory contents;
    if (!read_memory(&call->arguments[0], &contents, error))
        return NULL;
    struct frame *picture = memory_to_picture(&contents, &layout, error);
    bit_memory_free(&contents);
    return picture;
}

static void render_memory(struct call *call)
{
    const struct palette *palette = option_palette(&call->options);
    const struct design *design = call->known ? call->known->design : NULL;
    if (design && !(screen_takes_palette(call->screen, call->site, palette) &&
                    observer_fits(call->site, call->known)))
        return;
    struct error error;
    struct frame *picture = design
                                ? nes_draw_name_table(design, palette ? palette : &design->palette)
                                : draw_memory(call, &error);
    if (!picture) {
        site_error(call->site, "%s", error.message);
        return;
    }
    picture->number = call->runs; /* so %d counts this call's pictures */
    recorder_save(call->site, picture, call->texts[call->count - 1], scale_of(call));
    int first = 0, unknown = frame_count(picture, PIXEL_UNKNOWN, &first);
    if (unknown)
        site_note(call->site, "%d pixel%s there %s X or past the palette (magenta), first (%d,%d)",
                  unknown, plural(unknown), unknown == 1 ? "is" : "are", first % picture->width,
                  first / picture->width);
    frame_free(picture);
}

static void record_audio(struct call *call)
{
    struct slice channels[2];
    int count = call->count - 2; /* the channels lie between the clock and the file's name */
    for (int i = 0; i < count; i++)
        channels[i] = slice_of(call->arguments[1 + i].handle);
    int64_t hz =
        option_number(&call->options, OPT_HZ, option_number(&call->run->plusargs, OPT_HZ, 0));
    if (call->runs == 0)
        microphone_start(call->site, call->scope, call->arguments[0].handle, (double)hz, channels,
                         count, call->texts[1 + count], &call->options);
    else
        site_error(call->site, "this call is already recording");
}

const struct task output_tasks[] = {
    {
        .name = "$render_frame",
        .forms = {"\"file.png\"", ""},
        .options = OPTIONS(OPT_SCALE, OPT_PALETTE),
        .help = "Saves the latest whole frame. %d or %04d in the name is its number.",
        .run = render_frame,
        .screen = SCREEN_NOW,
    },
    {
        .name = "$record_frames",
        .forms = {"\"path\""},
        .options = OPTIONS(FILM_OPTIONS, OPT_PALETTE),
        .help = "Saves every frame from now on, to f_%04d.png, a .gif or an .mp4.",
        .run = record_frames,
        .screen = SCREEN_FOLLOWED,
    },
    {
        .name = "$record_audio",
        .forms = {"clk, left, right, \"file.wav\"", "clk, sample, \"file.wav\""},
        .options = OPTIONS(OPT_HZ, OPT_SIGNED, OPT_UNKNOWN),
        .help = "Records one bit, or a PCM word, from now on. An MP4 gets the sound too.",
        .run = record_audio,
        .watches = true,
    },
    {
        .name = "$count_frames",
        .forms = {"n"},
        .help = "Keeps the integer n at the number of frames so far.",
        .run = count_frames,
        .screen = SCREEN_FOLLOWED,
    },
    {
        .name = "$render_memory",
        .forms = {"mem, \"file.png\"", "uut, \"file.png\""},
        .options = OPTIONS(OPT_SIZE, OPT_FORMAT, OPT_PALETTE, OPT_PLANES, OPT_ORDER, OPT_SCALE),
        .help = "Saves a framebuffer or a sheet of tiles; for the NES design, its name table.",
        .run = render_memory,
        .design = &nes_kind,
    },
    {
        .name = "$show_frames",
        .forms = {""},
        .options = OPTIONS(OPT_SCALE, OPT_EVERY, OPT_FPS, OPT_HOLD, OPT_ASPECT, OPT_PALETTE),
        .help = "Shows the frames in a window.",
        .run = show_frames,
        .screen = SCREEN_FOLLOWED,
    },
    {0},
};
