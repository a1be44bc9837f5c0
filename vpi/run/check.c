#include "run/check.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "io/png_file.h"
#include "picture/draw.h"
#include "run/log.h"
#include "run/reports.h"
#include "run/run.h"

enum {
    TOLD_PER_KIND = 3,
    TOLD_PER_SITE = 20,
    NOTES_PER_SITE = 3,
    LABELS_PER_SITE = 100,
    MAX_LABEL = 200,
    MAX_PICTURES = 100,
};

static bool is_simulating;
static char *pictures[MAX_PICTURES];
static int picture_count;

void results_begin_simulation(void)
{
    is_simulating = true;
}

static struct check *find_check(const struct site *site, const char *label)
{
    for (int i = site->check_count - 1; i >= 0; i--)
        if (strncmp(site->checks[i]->result.label, label, MAX_LABEL) == 0)
            return site->checks[i];
    return NULL;
}

struct check *site_check(struct site *site, const char *label)
{
    struct check *check = find_check(site, label);
    if (!check && site->check_count >= LABELS_PER_SITE)
        check = find_check(site, label = "(all further messages)");
    if (check)
        return check;
    check = NEW(struct check);
    check->result.place = site->place;
    check->result.label = string_format("%.*s", MAX_LABEL, label);
    GROW(site->checks, site->check_count);
    site->checks[site->check_count++] = check;
    GROW(run.results.list, run.results.count);
    run.results.list[run.results.count++] = &check->result;
    return check;
}

struct check *site_watcher(struct site *site)
{
    struct check *check = site_check(site, "");
    check->is_watcher = true;
    return check;
}

void check_pass(struct check *check)
{
    check->result.passes++;
    run.results.passes++;
}

/* The slot that counts this kind. Kinds past the table's end share the last. */
static int slot_of(const struct check *check, const char *kind)
{
    int slot = 0;
    while (slot < COUNT_OF(check->told) - 1 && check->told[slot].kind &&
           strcmp(check->told[slot].kind, kind) != 0)
        slot++;
    return slot;
}

bool check_will_tell(const struct site *site, const struct check *check, const char *kind)
{
    return site->told < TOLD_PER_SITE &&
           (!kind || check->told[slot_of(check, kind)].count < TOLD_PER_KIND);
}

static bool picture_exists(const char *path)
{
    for (int i = 0; i < picture_count; i++)
        if (strcmp(pictures[i], path) == 0)
            return true;
    return false;
}

void failure_add_picture(struct text *message, const struct site *site, const char *caption,
                         int64_t number, const struct frame *picture)
{
    if (picture_count == MAX_PICTURES) {
        text_add(message, "\n%s: not saved, past the limit of %d a run", caption, MAX_PICTURES);
        return;
    }
    const char *dot = strchr(site->place.task, '.');
    const char *task = dot ? dot + 1 : site->place.task + 1;
    const char *role = strcmp(caption, "picture") == 0 ? "" : caption;
    char *path = NULL;
    for (int copy = 1; !path || picture_exists(path); copy++) {
        struct text name = {0};
        text_add(&name, "failures/%s_%lld%s%s", task, (long long)number, *role ? "_" : "", role);
        if (copy > 1)
            text_add(&name, "_%d", copy);
        text_add(&name, ".png");
        free(path);
        path = run_output_path(name.data);
        text_free(&name);
    }
    pictures[picture_count++] = path;
    struct error error;
    text_add(message, "\n%s: %s", caption,
             png_file_write(path, picture, &error) ? path : error.message);
}

static void add_place(struct text *message, struct place place)
{
    if (place.file)
        text_add(message, "%s:%d: ", place.file, place.line);
    else
        text_add(message, "gamevpi: ");
}

static void tell(const struct site *site, struct check *check, const struct failure *failure,
                 uint64_t time)
{
    struct text message = {0};
    add_place(&message, site->place);
    text_add(&message, "%s %s", failure->is_error ? "ERROR" : "FAIL", site->place.task);
    if (is_simulating) {
        text_add(&message, " at ");
        results_add_time(&message, &run.results, time);
    }
    if (failure->cycle)
        text_add(&message, " (cycle %lld)", (long long)failure->cycle);
    text_add(&message, ": %s", failure->text);
    if (failure->picture) {
        struct frame *marked = frame_copy(failure->picture);
        if (failure->place.width)
            draw_marker(marked, failure->place);
        failure_add_picture(&message, site, "picture",
                            failure->cycle ? failure->cycle : marked->number, marked);
        frame_free(marked);
    }
    log_always("%s", message.data);
    text_add(&check->result.messages, "%s\n", message.data);
    text_free(&message);
}

void check_fail(struct site *site, struct check *check, const struct failure *failure)
{
    uint64_t time = failure->time ? *failure->time : run.host.now();
    if (check->result.failures++ == 0)
        check->result.first_failure_time = time;
    if (!check->is_watcher || check->result.failures == 1)
        run.results.failures++;
    if (check_will_tell(site, check, failure->kind)) {
        if (failure->kind) {
            int slot = slot_of(check, failure->kind);
            check->told[slot].kind = failure->kind;
            check->told[slot].count++;
        }
        site->told++;
        tell(site, check, failure, time);
        reports_refresh(run.results.failures == 1);
    } else {
        /* All that one site leaves untold is counted in one place. */
        site->checks[0]->untold++;
    }
    if (option_is_on(&run.plusargs, OPT_STOP))
        run_abort();
}

void site_error(struct site *site, const char *format, ...)
{
    struct text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_va(&text, format, arguments);
    va_end(arguments);
    check_fail(site, site_check(site, "can be carried out"),
               &(struct failure){.kind = format, .text = text.data, .is_error = true});
    text_free(&text);
}

void site_note(struct site *site, const char *format, ...)
{
    if (site->noted > NOTES_PER_SITE)
        return;
    struct text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_va(&text, format, arguments);
    va_end(arguments);
    log_note("%s%s", text.data,
             site->noted++ == NOTES_PER_SITE ? " (no more such notes from this call)" : "");
    text_free(&text);
}

void results_close(void)
{
    for (int i = 0; i < run.results.count; i++) {
        struct check *check = (struct check *)run.results.list[i];
        if (check->is_watcher && check->has_seen && !check->result.failures)
            check_pass(check);
        if (!check->untold)
            continue;
        struct text message = {0};
        add_place(&message, check->result.place);
        text_add(&message, "%s failed %lld more time%s", check->result.place.task,
                 (long long)check->untold, plural(check->untold));
        log_always("%s", message.data);
        if (check->result.failures)
            text_add(&check->result.messages, "%s\n", message.data);
        text_free(&message);
    }
}
