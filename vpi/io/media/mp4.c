/* Writes frames as an MP4, by piping them to ffmpeg. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "io/files/file.h"
#include "io/media/film.h"
#include "io/programs/child.h"

struct mp4 {
    struct film film;
    struct draft draft;
    struct child ffmpeg;
    bool has_failed;
};

static char *find_ffmpeg(struct error *error)
{
    char *path = child_find("ffmpeg", getenv("PATH"));
    if (!path)
        error_format(error, "MP4 needs ffmpeg, which is not on PATH: install it (sudo apt-get "
                            "install ffmpeg), or record a .gif");
    return path;
}

bool mp4_is_available(struct error *error)
{
    char *path = find_ffmpeg(error);
    bool found = path != NULL;
    free(path);
    return found;
}

static bool publish_or_remove(void *context, bool succeeded)
{
    struct draft *draft = context;
    struct error error = {"it wrote nothing"};
    struct stat status;
    bool has_film = !draft->hidden || (stat(draft->hidden, &status) == 0 && status.st_size > 0);
    bool published = succeeded && has_film && draft_publish(draft, &error);
    if (succeeded && !published)
        dprintf(STDERR_FILENO, "%s\n", error.message);
    draft->fd = -1; /* closed on the way into this process */
    draft_close(draft);
    return published;
}

/* Waits for ffmpeg to end. Unless it has had all its input, that is a failure. */
static bool finish_ffmpeg(struct mp4 *mp4, bool has_all_input, struct error *error)
{
    bool finished = child_finish(&mp4->ffmpeg) && has_all_input;
    const char *said = text_string(&mp4->ffmpeg.heard);
    if (!*said)
        said = "it ended without saying why";
    if (!finished)
        error_format(error, "ffmpeg failed to make %s: %.*s", mp4->draft.path,
                     (int)strcspn(said, "\r\n"), said);
    text_free(&mp4->ffmpeg.heard);
    mp4->has_failed = !finished;
    return finished;
}

static bool mp4_add(struct film *film, const struct frame *frame, struct error *error)
{
    struct mp4 *mp4 = (struct mp4 *)film;
    size_t row_bytes = 3 * (size_t)frame->width;
    uint8_t *rgb = memory_resize(NULL, (size_t)frame->height, row_bytes);
    for (int y = 0; y < frame->height; y++)
        frame_row_rgb(frame, y, rgb + (size_t)y * row_bytes);
    bool sent = child_send(&mp4->ffmpeg, rgb, (size_t)frame->height * row_bytes);
    free(rgb);
    return sent || finish_ffmpeg(mp4, false, error);
}

static bool mp4_close(struct film *film, struct error *error)
{
    struct mp4 *mp4 = (struct mp4 *)film;
    bool closed = mp4->has_failed || finish_ffmpeg(mp4, true, error);
    draft_close(&mp4->draft);
    free(mp4);
    return closed;
}

/* "file:" keeps a name from being read as an option or a network address. */
static char *output_of(const struct draft *draft)
{
    return string_format("file:%s", draft->hidden ? draft->hidden : draft->path);
}

static bool start_ffmpeg(struct mp4 *mp4, const char *program, const struct film_settings *settings,
                         struct error *error)
{
    char size[32], rate[16], filters[128];
    snprintf(size, sizeof size, "%dx%d", settings->width, settings->height);
    snprintf(rate, sizeof rate, "%d", settings->fps);
    char *output = output_of(&mp4->draft);
    /* Most players take only 4:2:0, which needs even sides. */
    const char *playable = "pad=ceil(iw/2)*2:ceil(ih/2)*2,format=yuv420p";
    bool exact = settings->lossless;
    snprintf(filters, sizeof filters, "%s,setsar=%d/%d:max=10000", exact ? "null" : playable,
             settings->pixel.width, settings->pixel.height);
    /* clang-format off */
    const char *arguments[] = {
        program, "-v", "error", "-y",
        "-f", "rawvideo", "-pixel_format", "rgb24", "-video_size", size, "-framerate", rate,
        "-i", "pipe:0",
        "-vf", filters, "-c:v", exact ? "libx264rgb" : "libx264",
        "-crf", exact ? "0" : "14", "-preset", "veryfast", "-colorspace", exact ? "rgb" : "bt470bg",
        "-color_primaries", "bt709", "-color_trc", "iec61966-2-1", /* sRGB, for browsers */
        "-movflags", "+faststart", "-f", "mp4", output, NULL};
    /* clang-format on */
    bool started = child_start(&mp4->ffmpeg, arguments, publish_or_remove, &mp4->draft, error);
    free(output);
    return started;
}

bool mp4_add_sound(const struct film_settings *settings, const struct soundtrack *soundtrack,
                   struct error *error)
{
    struct mp4 mp4 = {.draft.fd = -1};
    char *program = find_ffmpeg(error);
    if (!program || !draft_open(&mp4.draft, settings->path, error)) {
        free(program);
        return false;
    }
    char stretch[32], start[32];
    snprintf(stretch, sizeof stretch, "%.9f", soundtrack->frame_seconds * settings->fps);
    snprintf(start, sizeof start, "%.6f", soundtrack->start);
    char *film = string_format("file:%s", settings->path);
    char *sound = string_format("file:%s", soundtrack->path);
    char *output = output_of(&mp4.draft);
    /* clang-format off */
    const char *arguments[] = {
        program, "-v", "error", "-nostdin", "-y", "-itsscale", stretch, "-i", film, "-ss", start, "-i", sound,
        "-c:v", "copy", "-c:a", "aac", "-b:a", "192k", "-movflags", "+faststart", "-f", "mp4", output, NULL};
    /* clang-format on */
    bool is_added = child_start(&mp4.ffmpeg, arguments, publish_or_remove, &mp4.draft, error) &&
                    finish_ffmpeg(&mp4, true, error);
    draft_close(&mp4.draft);
    free(program);
    free(film);
    free(sound);
    free(output);
    return is_added;
}

struct film *mp4_open(const struct film_settings *settings, struct error *error)
{
    char *program = find_ffmpeg(error);
    struct mp4 *mp4 = NEW(struct mp4);
    *mp4 = (struct mp4){.film = {mp4_add, mp4_close}, .draft.fd = -1};
    bool started = program && draft_open(&mp4->draft, settings->path, error) &&
                   start_ffmpeg(mp4, program, settings, error);
    free(program);
    if (started)
        return &mp4->film;
    draft_close(&mp4->draft);
    free(mp4);
    return NULL;
}
