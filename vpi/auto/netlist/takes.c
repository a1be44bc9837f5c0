#include "auto/netlist/takes.h"

#include <string.h>

#include "base/memory.h"

struct header {
    int width, height;
    struct raster raster;
    char flaw[sizeof((struct frame){0}).flaw];
    size_t values_length;
};

static bool write_bytes(gzFile file, const void *bytes, size_t count)
{
    return gzfwrite(bytes, 1, count, file) == count;
}

static bool read_bytes(gzFile file, void *bytes, size_t count)
{
    return gzfread(bytes, 1, count, file) == count;
}

bool take_write(gzFile file, const struct frame *picture, const struct text *values)
{
    struct header header;
    memset(&header, 0, sizeof header);
    header.values_length = values->length;
    if (picture) {
        header.width = picture->width;
        header.height = picture->height;
        header.raster = picture->raster;
        memcpy(header.flaw, picture->flaw, sizeof header.flaw);
    }
    return write_bytes(file, &header, sizeof header) &&
           write_bytes(file, text_string(values), values->length) &&
           (!picture ||
            write_bytes(file, picture->pixels, (size_t)frame_area(picture) * sizeof(pixel_t))) &&
           gzflush(file, Z_SYNC_FLUSH) == Z_OK;
}

bool take_read(gzFile file, struct take *take)
{
    struct header header;
    *take = (struct take){0};
    if (!read_bytes(file, &header, sizeof header))
        return false;
    size_t length = header.values_length;
    take->values = (struct text){memory_zeroed(length + 1, 1), length, length + 1};
    if (header.width) {
        take->picture = frame_new(header.width, header.height, 0);
        take->picture->raster = header.raster;
        memcpy(take->picture->flaw, header.flaw, sizeof header.flaw);
    }
    return read_bytes(file, take->values.data, length) &&
           (!take->picture || read_bytes(file, take->picture->pixels,
                                         (size_t)frame_area(take->picture) * sizeof(pixel_t)));
}

void take_free(struct take *take)
{
    frame_free(take->picture);
    text_free(&take->values);
}
