#include "run/outputs/gallery.h"

#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "run/inspector.h"
#include "run/log.h"

enum {
    MAX_KEPT_FRAMES = 64,
    FRAME_BYTES = 5 << 20,
    EXHIBIT_BYTES = 7 << 20,
    MAX_EXHIBITS_A_CHECK = 3,
    RECENT_FRAMES = 3,
    RECALLED_FRAMES = 12,
};

/* Keeps every `stride`th frame, and doubles the stride whenever it has too many. */
struct keeper {
    struct sink sink;
    struct snapshot snapshots[MAX_KEPT_FRAMES + 1]; /* the last frame joins them when written */
    int count;
    int64_t stride;
    struct frame *recent[RECENT_FRAMES]; /* frame n is at n % RECENT_FRAMES */
};

struct gallery {
    double cause_seconds;
    struct keeper keepers[MAX_SCREENS];
    struct exhibit **exhibits, *paintings;
    int exhibit_count;
    size_t exhibit_bytes;
};

static size_t bytes_of(const struct snapshot *snapshots, int count)
{
    size_t bytes = 0;
    for (int i = 0; i < count; i++)
        bytes += snapshot_bytes(&snapshots[i]);
    return bytes;
}

static void free_snapshots(struct snapshot *snapshots, int count)
{
    for (int i = 0; i < count; i++)
        snapshot_free(&snapshots[i]);
}

static void thin_out(struct keeper *keeper)
{
    for (int i = 0; i < keeper->count; i++) {
        if (i % 2 || keeper->count == 1)
            snapshot_free(&keeper->snapshots[i]);
        else
            keeper->snapshots[i / 2] = keeper->snapshots[i];
    }
    keeper->count = keeper->count == 1 ? 0 : (keeper->count + 1) / 2;
    keeper->stride = min64(2 * keeper->stride, INT32_MAX);
}

static size_t share_of_screen(const struct run *run)
{
    return FRAME_BYTES / (size_t)run->screen_count;
}

static void keep_frame(struct sink *sink, struct screen *screen)
{
    struct keeper *keeper = (struct keeper *)sink;
    if (run_is_copy(screen->run))
        return;
    bool is_kept = (screen->frames - 1) % keeper->stride == 0;
    const struct frame *picture = is_kept || screen->latest ? screen_picture(screen, NULL) : NULL;
    if (picture && screen->latest) {
        frame_free(keeper->recent[picture->number % RECENT_FRAMES]);
        keeper->recent[picture->number % RECENT_FRAMES] = frame_copy(picture);
    }
    if (!picture || !is_kept)
        return;
    keeper->snapshots[keeper->count++] = snapshot_take(screen_add_strip(screen, picture));
    while (keeper->count == MAX_KEPT_FRAMES ||
           bytes_of(keeper->snapshots, keeper->count) > share_of_screen(screen->run))
        thin_out(keeper);
}

static void on_new_screen(void *context)
{
    struct run *run = context;
    struct keeper *keeper = &run->gallery->keepers[run->screen_count - 1];
    *keeper = (struct keeper){.sink.frame = keep_frame, .stride = 1};
    screen_add_sink(run->screens[run->screen_count - 1], &keeper->sink);
}

static void add_picture(struct exhibit *exhibit, const struct frame *picture)
{
    GROW(exhibit->snapshots, exhibit->count);
    exhibit->snapshots[exhibit->count++] = snapshot_take(picture);
}

/* Adds it to the end of a list, if there is room. */
static bool add_exhibit(struct gallery *gallery, struct exhibit **list, struct exhibit exhibit)
{
    size_t bytes = bytes_of(exhibit.snapshots, exhibit.count);
    if (gallery->exhibit_bytes + bytes > EXHIBIT_BYTES) {
        gallery->exhibit_bytes = EXHIBIT_BYTES;
        free_snapshots(exhibit.snapshots, exhibit.count);
        free(exhibit.snapshots);
        return false;
    }
    while (*list)
        list = &(*list)->next;
    *list = NEW(struct exhibit);
    **list = exhibit;
    gallery->exhibit_bytes += bytes;
    GROW(gallery->exhibits, gallery->exhibit_count);
    gallery->exhibits[gallery->exhibit_count++] = *list;
    return true;
}

static bool has_room(const struct gallery *gallery, struct result *result)
{
    int count = 0;
    for (const struct exhibit *exhibit = result->exhibits; exhibit; exhibit = exhibit->next)
        count++;
    bool fits = count < MAX_EXHIBITS_A_CHECK && gallery->exhibit_bytes < EXHIBIT_BYTES;
    if (!fits)
        result->pictures_left_out++;
    return fits;
}

/* Adds the frames that came just before a failure's picture. */
static void add_lead_up(struct exhibit *exhibit, const struct run *run, const struct frame *picture)
{
    for (int i = 0; i < run->screen_count && !exhibit->count; i++) {
        const struct source *source = run->screens[i]->source;
        for (int64_t number = max64(picture->number - RECALLED_FRAMES, 0); number < picture->number;
             number++) {
            struct frame *recalled =
                source->kind->recall ? source->kind->recall(source, number) : NULL;
            const struct frame *frame =
                recalled ? recalled : run->gallery->keepers[i].recent[number % RECENT_FRAMES];
            if (frame && frame->number == number && frame_same_size(frame, picture))
                add_picture(exhibit, frame);
            frame_free(recalled);
        }
    }
}

static void keep_failure(void *context)
{
    struct run *run = context;
    const struct reported_failure *failure = &run->last_failure;
    if (!failure->picture || !has_room(run->gallery, failure->result))
        return;
    struct text caption = {0};
    log_add_words(run, &caption, failure->text);
    caption.data[strcspn(caption.data, "\n")] = '\0';
    struct box box = failure->place;
    struct exhibit exhibit = {EXHIBIT_FAILURE, run_keep(run, caption.data), box.x, box.y, box.width,
                              box.height};
    if (!failure->result->exhibits)
        add_lead_up(&exhibit, run, failure->picture);
    add_picture(&exhibit, failure->picture);
    if (!add_exhibit(run->gallery, &failure->result->exhibits, exhibit))
        failure->result->pictures_left_out++;
}

void gallery_keep_mismatch(struct run *run, struct result *result, const struct frame *expected,
                           const struct frame *actual, const struct difference *difference,
                           const struct allowance *allowance)
{
    if (!run->gallery || !has_room(run->gallery, result))
        return;
    struct box box = difference ? difference->bounds : (struct box){0};
    struct exhibit exhibit = {
        EXHIBIT_MISMATCH, .x = box.x, box.y,
        box.width,        box.height, .wrong_pixels = difference ? difference->count : 0};
    add_picture(&exhibit, actual);
    add_picture(&exhibit, expected);
    struct frame *mask = difference ? compare_mask(expected, actual, allowance) : NULL;
    if (mask)
        add_picture(&exhibit, mask);
    frame_free(mask);
    if (!add_exhibit(run->gallery, &result->exhibits, exhibit))
        result->pictures_left_out++;
}

/* All the causes of a run share one second. A mismatch without one still has its command. */
void gallery_keep_cause(struct screen *screen, struct result *result, struct drawn_pixel pixel)
{
    static const double most_seconds = 1;
    struct run *run = screen->run;
    if (!run->gallery || result->cause.length || run_is_copy(run))
        return;
    double began = run_wall_time(), deadline = began + most_seconds - run->gallery->cause_seconds;
    struct cause cause =
        run->inspector->explain(screen, pixel, (struct deadlines){deadline, deadline});
    struct text text = {0};
    cause_add_text(&text, &cause, false);
    text_replace(&text, "\n", "\n  ");
    log_add_words(run, &result->cause, text_string(&text));
    run->gallery->cause_seconds += run_wall_time() - began;
    text_free(&text);
    cause_free(&cause);
}

void gallery_keep_painting(struct run *run, const char *legend, const struct frame *picture)
{
    if (!run->gallery)
        return;
    struct exhibit exhibit = {EXHIBIT_PAINTING, run_keep(run, memory_copy_string(legend))};
    add_picture(&exhibit, picture);
    add_exhibit(run->gallery, &run->gallery->paintings, exhibit);
}

/* The screen's last frame is put after those that are kept, in a slot that the caller must free. */
static struct album make_album(struct keeper *keeper, struct screen *screen)
{
    size_t share = share_of_screen(screen->run);
    bool lacks_last =
        keeper->count && keeper->snapshots[keeper->count - 1].number != screen->frames - 1;
    const struct frame *picture = lacks_last ? screen_picture(screen, NULL) : NULL;
    struct snapshot last =
        picture ? snapshot_take(screen_add_strip(screen, picture)) : (struct snapshot){0};
    while (picture && keeper->count &&
           bytes_of(keeper->snapshots, keeper->count) + snapshot_bytes(&last) > share)
        thin_out(keeper);
    keeper->snapshots[keeper->count] = last;
    struct album album = {screen->name, screen->frames, keeper->snapshots, keeper->count};
    if (picture && snapshot_bytes(&last) <= share)
        album.count++;
    return album;
}

void gallery_format_page(struct run *run, struct text *page)
{
    struct album albums[MAX_SCREENS] = {0};
    for (int i = 0; i < run->screen_count; i++)
        albums[i] = make_album(&run->gallery->keepers[i], run->screens[i]);
    html_format(page, &run->results, albums, run->screen_count, run->gallery->paintings);
    for (int i = 0; i < run->screen_count; i++)
        snapshot_free(&run->gallery->keepers[i].snapshots[run->gallery->keepers[i].count]);
}

static void free_gallery(void *context)
{
    struct gallery *gallery = context;
    for (struct keeper *keeper = gallery->keepers; keeper < gallery->keepers + MAX_SCREENS;
         keeper++) {
        free_snapshots(keeper->snapshots, keeper->count);
        for (int i = 0; i < RECENT_FRAMES; i++)
            frame_free(keeper->recent[i]);
    }
    for (int i = 0; i < gallery->exhibit_count; i++) {
        free_snapshots(gallery->exhibits[i]->snapshots, gallery->exhibits[i]->count);
        free(gallery->exhibits[i]->snapshots);
        free(gallery->exhibits[i]);
    }
    free(gallery->exhibits);
    free(gallery);
}

void gallery_start(struct run *run)
{
    run->gallery = NEW(struct gallery);
    run_on(run, EVENT_FREE, free_gallery, run->gallery);
    run_on(run, EVENT_NEW_SCREEN, on_new_screen, run);
    run_on(run, EVENT_FAILURE, keep_failure, run);
}
