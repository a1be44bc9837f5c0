/* Writes frames as an animated GIF, through giflib. */
#include <gif_lib.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/number.h"
#include "io/files/file.h"
#include "io/media/film.h"
#include "picture/palette.h"

static const char trailer = ';';

struct gif {
    struct film film;
    GifFileType *encoder;
    struct text encoded; /* since the last write to the file */
    struct draft draft;
    off_t trailer_at;    /* 0 until the first frame is in the file */
    struct frame *shown; /* the latest frame, or NULL if its colours had to be reduced */
    int fps;
    int64_t frames;
};

static int collect(GifFileType *encoder, const GifByteType *bytes, int count)
{
    text_add_bytes(&((struct gif *)encoder->UserData)->encoded, bytes, (size_t)count);
    return count;
}

static struct box changed_area(const struct frame *shown, const struct frame *frame)
{
    if (!shown)
        return (struct box){0, 0, frame->width, frame->height};
    struct box area = {0};
    for (int y = 0; y < frame->height; y++) {
        const pixel_t *before = frame_row(shown, y), *now = frame_row(frame, y);
        if (memcmp(before, now, (size_t)frame->width * sizeof *now) == 0)
            continue;
        int left = 0, right = frame->width - 1;
        while (before[left] == now[left])
            left++;
        while (before[right] == now[right])
            right--;
        box_include(&area, left, y);
        box_include(&area, right, y);
    }
    return area.width ? area : (struct box){0, 0, 1, 1};
}

static bool put_delay(struct gif *gif)
{
    /* Delays are whole hundredths of a second, so carry the rounding from frame to frame. */
    int64_t delay = (gif->frames + 1) * 100 / gif->fps - gif->frames * 100 / gif->fps;
    GraphicsControlBlock control = {.DisposalMode = DISPOSE_DO_NOT,
                                    .DelayTime = (int)delay,
                                    .TransparentColor = NO_TRANSPARENT_COLOR};
    GifByteType block[4];
    EGifGCBToExtension(&control, block);
    return EGifPutExtension(gif->encoder, GRAPHICS_EXT_FUNC_CODE, sizeof block, block) == GIF_OK;
}

static bool put_image(struct gif *gif, struct box area, const struct palette *palette,
                      uint8_t *indices)
{
    GifColorType colors[PALETTE_MAX] = {{0}};
    for (int i = 0; i < palette->count; i++)
        colors[i] = (GifColorType){(GifByteType)pixel_channel(palette->colors[i], 0),
                                   (GifByteType)pixel_channel(palette->colors[i], 1),
                                   (GifByteType)pixel_channel(palette->colors[i], 2)};
    int bits = GifBitSize(palette->count);
    ColorMapObject map = {.ColorCount = 1 << bits, .BitsPerPixel = bits, .Colors = colors};
    return EGifPutImageDesc(gif->encoder, area.x, area.y, area.width, area.height, false, &map) ==
               GIF_OK &&
           EGifPutLine(gif->encoder, indices, area.width * area.height) == GIF_OK;
}

/* The new image goes in behind the old trailer, and one last byte then makes it part of the film.
 * So the file is valid at every moment, whether the disk fills or the process is killed. */
static bool append_to_file(struct gif *gif, struct error *error)
{
    struct draft *draft = &gif->draft;
    const struct text *encoded = &gif->encoded;
    if (gif->trailer_at == 0)
        return draft_write(draft, encoded->data, encoded->length, error) &&
               draft_publish(draft, error);
    if (draft_write(draft, encoded->data + 1, encoded->length - 1, error))
        return pwrite(draft->fd, encoded->data, 1, gif->trailer_at) == 1 ||
               draft_failed(draft, error);
    if (ftruncate(draft->fd, gif->trailer_at + 1) != 0)
        draft_failed(draft, error);
    return false;
}

static bool gif_add(struct film *film, const struct frame *frame, struct error *error)
{
    struct gif *gif = (struct gif *)film;
    struct box area = changed_area(gif->shown, frame);
    struct palette palette;
    uint8_t *indices = memory_resize(NULL, (size_t)area.width, (size_t)area.height);
    bool exact = palette_index_exactly(frame, area, &palette, indices);
    if (!exact)
        palette_index_reduced(frame, area, &palette, indices);
    bool encoded = put_delay(gif) && put_image(gif, area, &palette, indices);
    free(indices);
    if (!encoded)
        return FAIL(error, "cannot encode %s: %s", gif->draft.path,
                    GifErrorString(gif->encoder->Error));

    text_add_bytes(&gif->encoded, &trailer, 1);
    if (!append_to_file(gif, error))
        return false;
    gif->trailer_at += (off_t)gif->encoded.length - 1;
    gif->encoded.length = 0;
    gif->frames++;
    frame_free(gif->shown);
    struct frame pixels_only = {
        .width = frame->width, .height = frame->height, .pixels = frame->pixels};
    gif->shown = exact ? frame_copy(&pixels_only) : NULL;
    return true;
}

static bool gif_close(struct film *film, struct error *error)
{
    (void)error; /* each frame left the file complete */
    struct gif *gif = (struct gif *)film;
    EGifCloseFile(gif->encoder, NULL);
    draft_close(&gif->draft);
    text_free(&gif->encoded);
    frame_free(gif->shown);
    free(gif);
    return true;
}

static bool put_header(GifFileType *encoder, int width, int height)
{
    static const char application[] = "NETSCAPE2.0";
    static const GifByteType loop_forever[] = {1, 0, 0};
    EGifSetGifVersion(encoder, true);
    return EGifPutScreenDesc(encoder, width, height, 8, 0, NULL) == GIF_OK &&
           EGifPutExtensionLeader(encoder, APPLICATION_EXT_FUNC_CODE) == GIF_OK &&
           EGifPutExtensionBlock(encoder, sizeof application - 1, application) == GIF_OK &&
           EGifPutExtensionBlock(encoder, sizeof loop_forever, loop_forever) == GIF_OK &&
           EGifPutExtensionTrailer(encoder) == GIF_OK;
}

struct film *gif_open(const struct film_settings *settings, struct error *error)
{
    struct draft draft;
    if (!draft_open(&draft, settings->path, error))
        return NULL;
    struct gif *gif = NEW(struct gif);
    *gif = (struct gif){.film = {gif_add, gif_close},
                        .draft = draft,
                        .fps = (int)min64(settings->fps, GIF_MAX_FPS)};
    gif->encoder = EGifOpen(gif, collect, NULL);
    if (gif->encoder && put_header(gif->encoder, settings->width, settings->height))
        return &gif->film;
    error_format(error, "cannot encode %s: giflib failed", settings->path);
    gif_close(&gif->film, error);
    return NULL;
}
