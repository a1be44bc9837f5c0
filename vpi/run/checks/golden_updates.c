#include "run/checks/golden_updates.h"

#include <stdlib.h>

#include "base/name_set.h"
#include "io/files/file.h"
#include "io/files/path.h"
#include "io/media/png_file.h"
#include "run/files.h"
#include "run/log.h"
#include "run/outputs/cocotb.h"

struct update {
    struct call_site *site;
    char *path, *change;
    int64_t place; /* in the spool */
    bool is_suspect;
};

struct golden_updates {
    struct name_set settled; /* by resolved path; the number is 1 + the index of its update, or 0 */
    struct update *list;
    int count;
    struct spool spool;
};

static void free_updates(void *context)
{
    struct golden_updates *updates = context;
    for (int i = 0; i < updates->count; i++) {
        free(updates->list[i].path);
        free(updates->list[i].change);
    }
    name_set_free(&updates->settled);
    spool_close(&updates->spool);
    free(updates->list);
    free(updates);
}

static struct name_entry *find_settled(const struct run *run, const char *path)
{
    if (!run->golden_updates)
        return NULL;
    char *resolved = path_resolve(path);
    struct name_entry *entry = name_set_find(&run->golden_updates->settled, resolved);
    free(resolved);
    return entry;
}

bool golden_is_settled(struct run *run, const char *path)
{
    return find_settled(run, path) != NULL;
}

void golden_settle(struct run *run, const char *path)
{
    if (!run->golden_updates) {
        run->golden_updates = NEW(struct golden_updates);
        run_on(run, EVENT_FREE, free_updates, run->golden_updates);
    }
    char *resolved = path_resolve(path);
    name_set_add(&run->golden_updates->settled, resolved);
    free(resolved);
}

struct frame *golden_read(struct run *run, const char *path, struct error *error)
{
    const struct name_entry *entry = find_settled(run, path);
    if (!entry || !entry->number)
        return png_file_read(path, PNG_AS_GOLDEN, error);
    struct golden_updates *updates = run->golden_updates;
    struct text bytes = {0};
    struct frame *frame =
        spool_get(&updates->spool, updates->list[entry->number - 1].place, &bytes, error)
            ? png_file_decode(&bytes, PNG_AS_GOLDEN, error)
            : NULL;
    text_free(&bytes);
    return frame;
}

bool golden_update(struct call_site *site, const char *path, const struct frame *frame,
                   const char *change, bool is_suspect, struct error *error)
{
    golden_settle(site->run, path);
    struct golden_updates *updates = site->run->golden_updates;
    struct text bytes = {0};
    int64_t place;
    bool is_kept = files_may_write(site->run, path, READ_AS_GOLDEN, error) &&
                   files_may_replace(path, png_file_has_signature, "a PNG", error) &&
                   png_file_encode(frame, &bytes, error) &&
                   (spool_put(&updates->spool, &bytes, &place, error) ||
                    FAIL(error, "cannot write %s: %s", path, error->message));
    text_free(&bytes);
    if (!is_kept)
        return false;
    GROW(updates->list, updates->count);
    updates->list[updates->count++] = (struct update){
        site, memory_copy_string(path), memory_copy_string(change), place, is_suspect};
    find_settled(site->run, path)->number = updates->count;
    return true;
}

static bool has_only_black_frames(const struct golden_updates *updates,
                                  const struct call_site *site)
{
    int count = 0;
    for (int i = 0; i < updates->count; i++)
        if (updates->list[i].site == site && updates->list[i].is_suspect)
            count++;
    return count == site->check_count;
}

/* A design that is stuck in reset is black, and would pass for ever against such goldens. */
static void refuse_black_series(const struct golden_updates *updates)
{
    const struct call_site *seen = NULL;
    for (const struct update *it = updates->list; it < updates->list + updates->count; it++) {
        if (!it->is_suspect || it->site == seen)
            continue;
        seen = it->site;
        if (has_only_black_frames(updates, it->site)) {
            site_error(it->site, "every frame is black, so these goldens would prove "
                                 "nothing\nrun for more frames if the picture starts late, or "
                                 "check the reset; if black is right, add +gamevpi.black=allow");
            return;
        }
    }
}

void golden_updates_write(struct run *run)
{
    struct golden_updates *updates = run->golden_updates;
    if (!updates)
        return;
    if (!run->results.failures)
        refuse_black_series(updates);
    bool has_host_failed = cocotb_has_failed(run);
    for (int i = 0; i < updates->count; i++) {
        const struct update *update = &updates->list[i];
        if (run->results.failures || run_was_cut_short(run) || has_host_failed) {
            log_always(run, "gamevpi: %d golden%s not updated, since %s did not pass",
                       updates->count - i, updates->count - i == 1 ? " was" : "s were",
                       has_host_failed ? "cocotb's tests" : "the run");
            return;
        }
        struct text bytes = {0};
        struct error error;
        if (spool_get(&updates->spool, update->place, &bytes, &error) &&
            file_write(update->path, &bytes, &error))
            log_always(run, "gamevpi: updated %s (%s)", update->path, update->change);
        else
            site_error(update->site, "%s", error.message);
        text_free(&bytes);
    }
}
