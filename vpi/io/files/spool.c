#include "io/files/spool.h"

#include <errno.h>
#include <string.h>

#include "base/memory.h"

bool spool_put(struct spool *spool, const struct text *bytes, int64_t *place, struct error *error)
{
    if (!spool->file)
        spool->file = tmpfile();
    FILE *file = spool->file;
    bool is_at_end = file && fseeko(file, 0, SEEK_END) == 0;
    if (is_at_end)
        *place = ftello(file);
    bool is_written =
        is_at_end && *place >= 0 && fwrite(&bytes->length, sizeof bytes->length, 1, file) == 1 &&
        fwrite(text_string(bytes), 1, bytes->length, file) == bytes->length && fflush(file) == 0;
    return is_written || FAIL(error, "cannot write a temporary file: %s", strerror(errno));
}

bool spool_get(struct spool *spool, int64_t place, struct text *bytes, struct error *error)
{
    size_t length = 0;
    bool is_read = fseeko(spool->file, place, SEEK_SET) == 0 &&
                   fread(&length, sizeof length, 1, spool->file) == 1;
    *bytes = (struct text){
        .data = memory_zeroed(length + 1, 1), .length = length, .capacity = length + 1};
    return (is_read && fread(bytes->data, 1, length, spool->file) == length) ||
           FAIL(error, "cannot read a temporary file: %s", strerror(errno));
}

void spool_close(struct spool *spool)
{
    if (spool->file)
        fclose(spool->file);
    spool->file = NULL;
}
