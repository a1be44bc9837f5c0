#include "run/checks/check.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "picture/draw.h"
#include "run/files.h"
#include "run/log.h"

enum {
    PRINTED_PER_KIND = 3,
    PRINTED_PER_SITE = 20,
    NOTES_PER_SITE = 3,
    LABELS_PER_SITE = 100,
    MAX_LABEL = 200,
};

static void free_site(void *context)
{
    struct call_site *site = context;
    for (int i = 0; i < site->check_count; i++) {
        struct result *result = &site->checks[i]->result;
        free(result->label);
        text_free(&result->messages);
        text_free(&result->cause);
        free(site->checks[i]);
    }
    free(site->checks);
    free(site);
}

struct call_site *site_new(struct run *run, struct place place)
{
    struct call_site *site = NEW(struct call_site);
    *site = (struct call_site){run, place, .earlier = run->latest_site};
    run->latest_site = site;
    run_on(run, EVENT_FREE, free_site, site);
    return site;
}

struct call_site *site_of_plusarg(struct run *run, const char *name)
{
    return site_new(run, (struct place){.task = name});
}

bool site_is_task(const struct call_site *site)
{
    return *site->place.task == '$';
}

static struct check *find_check(const struct call_site *site, const char *label)
{
    for (int i = site->check_count - 1; i >= 0; i--)
        if (strncmp(site->checks[i]->result.label, label, MAX_LABEL) == 0)
            return site->checks[i];
    return NULL;
}

struct check *site_check(struct call_site *site, const char *label)
{
    struct check *check = find_check(site, label);
    if (!check && site->check_count >= LABELS_PER_SITE) {
        label = "(all further messages)";
        check = find_check(site, label);
    }
    if (check)
        return check;
    check = NEW(struct check);
    check->result.place = site->place;
    check_rename(check, label);
    GROW(site->checks, site->check_count);
    site->checks[site->check_count++] = check;
    struct results *results = &site->run->results;
    GROW(results->list, results->count);
    results->list[results->count++] = &check->result;
    return check;
}

struct check *site_checker(struct call_site *site)
{
    for (int i = 0; i < site->check_count; i++)
        if (site->checks[i]->is_continuous)
            return site->checks[i];
    struct check *check = site_check(site, "");
    check->is_continuous = true;
    return check;
}

void check_rename(struct check *check, const char *label)
{
    free(check->result.label);
    check->result.label = string_format("%.*s", MAX_LABEL, label);
}

void site_skip(struct call_site *site, const char *label, const char *reason)
{
    site_check(site, label)->result.skipped_because = reason;
}

void site_fail_unseen(struct call_site *site, const char *why)
{
    struct check *check = site_checker(site);
    if (!check->has_seen && !check->result.failures && !run_was_cut_short(site->run))
        check_fail(site, check, &(struct failure){"never ran", why, .is_error = true});
}

void site_add_value(struct call_site *site, const char *subject, const void *bytes, size_t count)
{
    if (site->run->compares_values) {
        site->subject = subject;
        site->value_sum = (uint32_t)crc32_z(site->value_sum, bytes, count);
    }
}

void check_pass(struct call_site *site, struct check *check)
{
    check->result.passes++;
    site->run->results.passes++;
}

/* The slot that counts this kind. Kinds past the table's end share the last. */
static int slot_of(const struct check *check, const char *kind)
{
    int slot = 0;
    while (slot < COUNT_OF(check->printed) - 1 && check->printed[slot].kind &&
           strcmp(check->printed[slot].kind, kind) != 0)
        slot++;
    return slot;
}

bool check_will_report(const struct call_site *site, const struct check *check, const char *kind)
{
    return site->failures_printed < PRINTED_PER_SITE &&
           (!kind || check->printed[slot_of(check, kind)].count < PRINTED_PER_KIND);
}

void failure_add_picture(struct text *message, const struct call_site *site, const char *caption,
                         int64_t number, const struct frame *picture)
{
    /* "+gamevpi.golden" gives "golden", and "$check" gives "check". */
    const char *dot = strchr(site->place.task, '.');
    const char *task = dot ? dot + 1 : site->place.task + 1;
    const char *role = strcmp(caption, "picture") == 0 ? "" : caption;
    char *stem = string_format("%s_%lld%s%s", task, (long long)number, *role ? "_" : "", role);
    char *path = files_failure_path(site->run, stem);
    struct error error;
    if (path)
        text_add(message, "\n%s: %s", caption,
                 files_write_png(site->run, path, picture, &error) ? path : error.message);
    else
        text_add(message, "\n%s: not saved, past the limit of %d a run", caption,
                 MAX_FAILURE_PICTURES);
    free(path);
    free(stem);
}

static void add_place(struct text *message, struct place place)
{
    if (place.file)
        text_add(message, "%s:%d: ", place.file, place.line);
    else
        text_add(message, "gamevpi: ");
}

char *site_spell_options(const struct call_site *site, const char *text)
{
    /* Under auto, no task has made the source, so the source's options are still plusargs. */
    option_set kept =
        option_is_on(&site->run->plusargs, OPT_AUTO) ? OPTIONS(SOURCE_PLUSARGS) : NULL;
    struct text spelt = {0};
    text_add(&spelt, "%s", text);
    for (enum option option = 0; site_is_task(site) && option < FIRST_PLUSARG; option++) {
        char *plusarg = string_format(PLUSARG_PREFIX "%s=", option_specs[option].name);
        if (!option_set_has(kept, option))
            text_replace(&spelt, plusarg, plusarg + strlen(PLUSARG_PREFIX));
        free(plusarg);
    }
    return spelt.data;
}

/* Whether the text advises a flag that names the top or a pin. */
static bool advises_names(const char *text)
{
    bool is_advised = strstr(text, "--top=") || strstr(text, PLUSARG_PREFIX "top=");
    for (const char *at = text; (at = strstr(at, PLUSARG_PREFIX));) {
        at += strlen(PLUSARG_PREFIX);
        is_advised |= option_set_has(OPTIONS(PIN_OPTIONS), option_named(at, strcspn(at, "=")));
    }
    return is_advised;
}

static void report_failure(const struct call_site *site, struct check *check,
                           const struct failure *failure, uint64_t time)
{
    struct run *run = site->run;
    struct text message = {0};
    add_place(&message, site->place);
    text_add(&message, "%s%s%s", failure->is_error ? "ERROR" : "FAIL", *site->place.task ? " " : "",
             site->place.task);
    if (run->phase != PHASE_LOADING && !failure->is_timeless) {
        text_add(&message, " at ");
        results_add_time(&message, &run->results, time);
    }
    if (failure->cycle)
        text_add(&message, " (cycle %lld)", (long long)failure->cycle);
    char *text = site_spell_options(site, failure->text);
    text_add(&message, ": %s", text);
    if (run->own_list && advises_names(text))
        text_add(&message, "\n%s", run->own_list);
    if (failure->picture) {
        struct frame *marked = frame_copy(failure->picture);
        if (failure->place.width)
            draw_marker(marked, failure->place);
        failure_add_picture(&message, site, "picture",
                            failure->cycle ? failure->cycle : marked->number, marked);
        frame_free(marked);
    }
    log_always(run, "%s", message.data);
    log_add_words(run, &check->result.messages, message.data);
    text_add(&check->result.messages, "\n");
    run->last_failure = (struct reported_failure){.result = &check->result,
                                                  .picture = failure->picture,
                                                  .place = failure->place,
                                                  .message = message.data,
                                                  .is_error = failure->is_error,
                                                  .text = text};
    run_announce(run, EVENT_FAILURE);
    free(text);
    text_free(&message);
}

void check_fail(struct call_site *site, struct check *check, const struct failure *failure)
{
    struct run *run = site->run;
    uint64_t time = failure->time ? *failure->time : host_now();
    check->result.failures++;
    if (check->result.failures == 1)
        check->result.first_failure_time = time;
    if (!check->is_continuous || check->result.failures == 1)
        run->results.failures++;
    if (check_will_report(site, check, failure->kind)) {
        if (failure->kind) {
            int slot = slot_of(check, failure->kind);
            check->printed[slot].kind = failure->kind;
            check->printed[slot].count++;
        }
        site->failures_printed++;
        report_failure(site, check, failure, time);
    } else {
        /* A site's first check holds this count for all its checks. */
        site->checks[0]->failures_not_printed++;
    }
    if (option_is_on(&run->plusargs, OPT_STOP))
        run_abort(run);
}

void site_error(struct call_site *site, const char *format, ...)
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

void site_abort(struct call_site *site, const struct error *error)
{
    site_error(site, "%s", error->message);
    run_abort(site->run);
}

void site_note(struct call_site *site, const char *format, ...)
{
    if (site->notes_printed > NOTES_PER_SITE)
        return;
    struct text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_va(&text, format, arguments);
    va_end(arguments);
    char *spelt = site_spell_options(site, text.data);
    log_note(site->run, "%s%s", spelt,
             site->notes_printed == NOTES_PER_SITE ? " (no more such notes from this call)" : "");
    site->notes_printed++;
    free(spelt);
    text_free(&text);
}

void checks_close(struct run *run)
{
    for (int i = 0; i < run->results.count; i++) {
        struct check *check = (struct check *)run->results.list[i];
        if (check->is_continuous && check->has_seen && !check->result.failures) {
            check->result.passes++;
            run->results.passes++;
        }
        if (!check->failures_not_printed)
            continue;
        struct text message = {0};
        add_place(&message, check->result.place);
        text_add(&message, "%s failed %lld more time%s", check->result.place.task,
                 (long long)check->failures_not_printed, plural(check->failures_not_printed));
        log_always(run, "%s", message.data);
        if (check->result.failures)
            text_add(&check->result.messages, "%s\n", message.data);
        text_free(&message);
    }
}
