#include "io/programs/viewer_link.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/number.h"

enum { LINE_BYTES = 256, START_MS = 30000 };

/* Takes one whole line of the viewer's output, if one comes in time. */
static bool take_line(struct child *viewer, char line[LINE_BYTES], int milliseconds)
{
    struct text *heard = &viewer->heard;
    if (!memchr(text_string(heard), '\n', heard->length))
        child_listen(viewer, milliseconds);
    const char *end = memchr(text_string(heard), '\n', heard->length);
    if (!end)
        return false;
    size_t length = (size_t)(end - heard->data);
    snprintf(line, LINE_BYTES, "%.*s", (int)length, heard->data);
    heard->length -= length + 1;
    memmove(heard->data, end + 1, heard->length + 1);
    return true;
}

/* The rest of a line that starts with this word, or else NULL. */
static const char *after(const char *line, const char *word)
{
    return string_starts_with(line, word) ? line + strlen(word) : NULL;
}

bool viewer_start(struct child *viewer, const char *folder, struct error *error)
{
    const char *lent = getenv(VIEWER_SOCKET_VARIABLE);
    if (lent) {
        *viewer = (struct child){.socket = (int)strtol(lent, NULL, 10)};
        return true;
    }
    char *program = child_find(VIEWER_PROGRAM, folder);
    if (!program)
        program = child_find(VIEWER_PROGRAM, getenv("PATH"));
    if (!program)
        return FAIL(error,
                    "the window needs " VIEWER_PROGRAM ", which is neither in %s nor on PATH: "
                    "install SDL2 (sudo apt-get install libsdl2-dev) and run make again",
                    folder);
    bool started = child_start(viewer, (const char *const[]){program, NULL}, NULL, NULL, error);
    free(program);
    if (!started)
        return false;

    char line[LINE_BYTES] = "it ended without saying why";
    for (int waited = 0; waited < START_MS && !after(line, VIEWER_SAYS_ERROR);) {
        if (take_line(viewer, line, 100) && after(line, VIEWER_SAYS_READY))
            return true;
        if (viewer->has_hung_up && !strchr(text_string(&viewer->heard), '\n'))
            break;
        waited += 100;
    }
    const char *reason = after(line, VIEWER_SAYS_ERROR);
    viewer_stop(viewer);
    return FAIL(error, "the window cannot open: %s", reason ? reason : line);
}

static bool send_pixels(struct child *viewer, const struct frame *frame)
{
    return !frame || child_send(viewer, frame->pixels, (size_t)frame_area(frame) * sizeof(pixel_t));
}

void viewer_show(struct child *viewer, const struct viewer_scene *scene)
{
    const struct frame *picture = scene->picture, *strip = picture ? scene->strip : NULL;
    bool has_overlay = picture && scene->overlay && frame_same_size(picture, scene->overlay);
    const struct frame *overlay = has_overlay ? scene->overlay : NULL;
    struct viewer_header header = {
        .width = picture ? picture->width : 0,
        .height = picture ? picture->height : 0,
        .has_overlay = has_overlay,
        .strip_width = strip ? strip->width : 0,
        .strip_height = strip ? strip->height : 0,
        .note_bytes = (int32_t)min64((int64_t)strlen(scene->note), VIEWER_MAX_NOTE_BYTES),
        .sound_bytes = (int32_t)scene->sound.bytes,
        .channels = scene->sound.channels,
        .status = scene->status};
    if (child_send(viewer, &header, sizeof header) && send_pixels(viewer, picture) &&
        send_pixels(viewer, overlay) && send_pixels(viewer, strip) &&
        child_send(viewer, scene->note, (size_t)header.note_bytes))
        child_send(viewer, scene->sound.samples, scene->sound.bytes);
}

struct viewer_event viewer_next_event(struct child *viewer, int milliseconds)
{
    /* These are in the order of the kinds of event. */
    static const char *const words[] = {VIEWER_SAYS_DOWN,  VIEWER_SAYS_UP,      VIEWER_SAYS_PIXEL,
                                        VIEWER_SAYS_PRESS, VIEWER_SAYS_RELEASE, VIEWER_SAYS_SEEK,
                                        VIEWER_SAYS_LINE,  VIEWER_SAYS_CLOSED};
    struct viewer_event event = {VIEWER_NOTHING};
    /* Other lines are the chatter of graphics libraries. */
    for (char line[LINE_BYTES]; take_line(viewer, line, milliseconds); milliseconds = 0) {
        for (event.kind = 0; event.kind < COUNT_OF(words); event.kind++) {
            const char *rest = after(line, words[event.kind]);
            if (!rest)
                continue;
            snprintf(event.key, sizeof event.key, "%.31s", rest);
            for (int i = 0; i < COUNT_OF(event.numbers) && number_scan(&rest, &event.numbers[i]);
                 i++)
                if (*rest == ' ')
                    rest++;
            return event;
        }
    }
    event.kind = viewer->has_hung_up ? VIEWER_DIED : VIEWER_NOTHING;
    return event;
}

void viewer_stop(struct child *viewer)
{
    if (viewer->pid) /* a viewer that the command started has no pid here, and stays open */
        child_finish(viewer);
    text_free(&viewer->heard);
}
