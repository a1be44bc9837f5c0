#include "run/files.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/name_set.h"
#include "io/files/file.h"
#include "io/files/path.h"
#include "io/media/png_file.h"

enum { MAX_REPLACED_BYTES = 256 << 20, WAS_MISSING = -1 };

struct series {
    char *pattern;
    enum reading reading;
};

/* Paths are kept resolved. */
struct files {
    struct name_set inputs; /* the flags have a bit for each way in which it is read */
    struct series *series;
    int series_count;

    bool expects_late_names;
    struct name_set outputs; /* the number finds the old contents in the spool */
    struct spool spool;

    struct name_set failure_stems;
    int failure_count;
};

static void free_files(void *context)
{
    struct files *files = context;
    name_set_free(&files->inputs);
    name_set_free(&files->outputs);
    name_set_free(&files->failure_stems);
    spool_close(&files->spool);
    free(files->series);
    free(files);
}

static struct files *files_of(struct run *run)
{
    if (!run->files) {
        run->files = NEW(struct files);
        run_on(run, EVENT_FREE, free_files, run->files);
    }
    return run->files;
}

static const char *reading_name(unsigned readings)
{
    if (readings & READ_AS_SOURCE)
        return "a source";
    if (readings & READ_AS_DATA)
        return "a memory's contents";
    if (readings & READ_BY_COCOTB)
        return "cocotb's results";
    if (readings & READ_AS_SCRIPT)
        return "an input script";
    return readings & READ_AS_ART ? "art" : "a golden";
}

static unsigned readings_of(const struct files *files, const char *resolved)
{
    const struct name_entry *input = name_set_find(&files->inputs, resolved);
    unsigned readings = input ? input->flags : 0;
    for (int i = 0; i < files->series_count; i++)
        if (path_number_in(files->series[i].pattern, resolved) >= 0)
            readings |= files->series[i].reading;
    return readings;
}

static void reserve_one(struct files *files, const char *resolved, enum reading reading)
{
    if (!(readings_of(files, resolved) & reading))
        name_set_add(&files->inputs, resolved)->flags |= reading;
}

/* Each file of the series that exists is reserved by itself too, since it may be a link. */
static void reserve_series(struct run *run, const char *pattern, enum reading reading)
{
    struct files *files = run->files;
    GROW(files->series, files->series_count);
    files->series[files->series_count++] =
        (struct series){run_keep(run, path_resolve(pattern)), reading};
    struct numbers members = path_list_series(pattern);
    for (int i = 0; i < members.count; i++) {
        char *path = path_with_number(pattern, members.items[i]), *resolved = path_resolve(path);
        reserve_one(files, resolved, reading);
        free(resolved);
        free(path);
    }
    free(members.items);
}

static void put_back(struct files *files, const struct name_entry *output)
{
    struct text old = {0};
    struct error ignored;
    if (output->number == WAS_MISSING)
        unlink(output->name);
    else if (spool_get(&files->spool, output->number, &old, &ignored))
        file_write(output->name, &old, &ignored);
    text_free(&old);
}

bool files_reserve(struct run *run, const char *pattern, enum reading reading, struct error *error)
{
    struct files *files = files_of(run);
    if (reading == READ_AS_GOLDEN && path_is_pattern(pattern)) {
        reserve_series(run, pattern, reading);
        return true;
    }
    char *resolved = path_resolve(pattern);
    const struct name_entry *output = name_set_find(&files->outputs, resolved);
    reserve_one(files, resolved, reading);
    free(resolved);
    if (!output)
        return true;
    put_back(files, output);
    return FAIL(error,
                "%s is read as %s, and this run wrote it: it has been put back as it was\n"
                "give the output another name",
                pattern, reading_name(reading));
}

void files_expect_late_names(struct run *run)
{
    files_of(run)->expects_late_names = true;
}

static bool keep_replaced(struct files *files, const char *resolved, struct error *error)
{
    struct stat status;
    bool exists = stat(resolved, &status) == 0;
    if (name_set_find(&files->outputs, resolved) || (exists && !S_ISREG(status.st_mode)))
        return true;
    struct text old = {0};
    int64_t place = WAS_MISSING;
    bool is_kept = !exists || (file_read(resolved, MAX_REPLACED_BYTES, &old, error) &&
                               spool_put(&files->spool, &old, &place, error));
    if (is_kept)
        name_set_add(&files->outputs, resolved)->number = place;
    text_free(&old);
    return is_kept;
}

bool files_may_write(struct run *run, const char *path, unsigned allowed, struct error *error)
{
    struct files *files = files_of(run);
    char *resolved = path_resolve(path);
    unsigned readings = readings_of(files, resolved) & ~allowed;
    bool suggests_update = readings == READ_AS_GOLDEN && !run->marking;
    bool may_write = !readings;
    if (readings)
        error_format(error,
                     "will not write %s: this run reads it, as %s\ngive the output another name%s",
                     path, reading_name(readings),
                     suggests_update ? "; +gamevpi.update writes goldens" : "");
    else if (files->expects_late_names)
        may_write = keep_replaced(files, resolved, error);
    free(resolved);
    return may_write;
}

bool files_write(struct run *run, const char *path, const struct text *contents,
                 struct error *error)
{
    return files_may_write(run, path, 0, error) && file_write(path, contents, error);
}

bool files_write_png(struct run *run, const char *path, const struct frame *frame,
                     struct error *error)
{
    struct text bytes = {0};
    bool written = png_file_encode(frame, &bytes, error) && files_write(run, path, &bytes, error);
    text_free(&bytes);
    return written;
}

bool files_may_replace(const char *path, bool (*is_ours)(const char *contents), const char *kind,
                       struct error *error)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0)
        return true;
    struct text old = {0};
    bool may_replace =
        file_read(path, MAX_REPLACED_BYTES, &old, error) &&
        (is_ours(text_string(&old)) ||
         FAIL(error, "will not replace %s: it is not %s\ngive another name, or remove the file",
              path, kind));
    text_free(&old);
    return may_replace;
}

char *files_output_path(const struct run *run, const char *path)
{
    const char *folder = option_text(&run->plusargs, OPT_OUT);
    if (!folder || *path == '/' || !*path)
        return memory_copy_string(path);
    return string_format("%s%s%s", folder, string_ends_with(folder, "/") ? "" : "/", path);
}

char *files_failure_path(struct run *run, const char *stem)
{
    struct files *files = files_of(run);
    if (files->failure_count == MAX_FAILURE_PICTURES || run_is_copy(run))
        return NULL;
    files->failure_count++;
    long long copy = ++name_set_add(&files->failure_stems, stem)->number;
    char *name = copy > 1 ? string_format("failures/%s_%lld.png", stem, copy)
                          : string_format("failures/%s.png", stem);
    char *path = files_output_path(run, name);
    free(name);
    return path;
}
