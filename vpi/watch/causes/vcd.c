#include "watch/causes/vcd.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/name_set.h"
#include "run/checks/check.h"
#include "run/files.h"
#include "watch/hierarchy.h"

enum { FIRST_LETTER = '!', LETTERS = '~' - '!' + 1 };

struct trace {
    struct probe probe;
    char code[8]; /* the short name by which the file knows the signal */
    int width;
    bool is_due;
    char *digits; /* as last written */
};

struct vcd {
    struct run *run;
    char *path;
    FILE *file;
    struct trace **traces, **due;
    int count, due_count;
    struct name_set paths;
    struct deferred write;
    bool has_header, is_on, is_watching, write_is_due;
};

static void schedule_write(struct vcd *vcd)
{
    if (!vcd->write_is_due)
        host_defer(WHEN_SETTLED, 0, &vcd->write);
    vcd->write_is_due = true;
}

static void on_change(struct probe *probe, struct logic value, uint64_t time)
{
    (void)value;
    (void)time;
    struct vcd *vcd = probe->owner;
    struct trace *trace = (struct trace *)probe;
    if (!trace->is_due)
        vcd->due[vcd->due_count++] = trace;
    trace->is_due = true;
    schedule_write(vcd);
}

/* Goes from one path's scope to another's. */
static void change_scope(FILE *file, const char *from, const char *to)
{
    size_t length = strcspn(from, ".");
    while (from[length] && strncmp(from, to, length + 1) == 0) {
        from += length + 1;
        to += length + 1;
        length = strcspn(from, ".");
    }
    for (; *from; from++)
        if (*from == '.')
            fputs("$upscope $end\n", file);
    for (const char *dot; (dot = strchr(to, '.')); to = dot + 1)
        fprintf(file, "$scope module %.*s $end\n", (int)(dot - to), to);
}

static void write_header(struct vcd *vcd)
{
    static const char *const units[] = {"s", "ms", "us", "ns", "ps", "fs"};
    int precision = vcd->run->results.precision, thousands = (2 - precision) / 3;
    int digits = 1 + precision + 3 * thousands; /* a tick is 1, 10 or 100 units */
    fprintf(vcd->file, "$date\n$end\n$version gamevpi $end\n$timescale %.*s%s $end\n", digits,
            "100", units[thousands]);
    char *scope = memory_copy_string("");
    for (int i = 0; i < vcd->count; i++) {
        struct object signal = host_describe(vcd->traces[i]->probe.handle);
        bool is_escaped = strstr(host_name(signal.handle, NAME_IN_WAVES), ".\\");
        char *path = memory_copy_string(host_name(signal.handle, NAME_WITH_PATH));
        /* An escaped name may have dots of its own. */
        path[strlen(path) - strlen(host_name(signal.handle, NAME_ALONE))] = '\0';
        change_scope(vcd->file, scope, path);
        free(scope);
        scope = path;
        fprintf(vcd->file,
                signal.width > 1 ? "$var wire %d %s %s%s [%d:%d] $end\n"
                                 : "$var wire %d %s %s%s $end\n",
                signal.width, vcd->traces[i]->code, is_escaped ? "\\" : "",
                host_name(signal.handle, NAME_ALONE), signal.left, signal.right);
    }
    change_scope(vcd->file, scope, "");
    free(scope);
    fputs("$enddefinitions $end\n", vcd->file);
    vcd->due = memory_zeroed((size_t)vcd->count, sizeof *vcd->due);
    vcd->has_header = true;
}

static void write_step(void *context)
{
    struct vcd *vcd = context;
    if (!vcd->write_is_due)
        return;
    if (!vcd->has_header)
        write_header(vcd);
    for (int i = 0; i < vcd->count && vcd->is_watching != vcd->is_on; i++) {
        struct probe *probe = &vcd->traces[i]->probe;
        if (vcd->is_on)
            host_watch(probe, probe->handle);
        else
            host_unwatch(probe);
        on_change(probe, probe->value, 0);
    }
    vcd->is_watching = vcd->is_on;
    fprintf(vcd->file, "#%llu\n", (unsigned long long)host_now());
    for (struct trace **it = vcd->due; it < vcd->due + vcd->due_count; it++) {
        const char *digits = vcd->is_on ? host_read_digits((*it)->probe.handle) : "x";
        (*it)->is_due = false;
        if (strcmp(digits, (*it)->digits) != 0)
            fprintf(vcd->file, (*it)->width > 1 ? "b%s %s\n" : "%s%s\n", digits, (*it)->code);
        memcpy((*it)->digits, digits, strlen(digits) + 1);
    }
    vcd->due_count = 0;
    vcd->write_is_due = false;
}

static void close_file(void *context)
{
    struct vcd *vcd = context;
    write_step(vcd);
    bool has_failed = ferror(vcd->file);
    if (fclose(vcd->file) != 0 || has_failed)
        site_error(site_of_plusarg(vcd->run, "+gamevpi.dump"), "cannot write %s: %s", vcd->path,
                   strerror(errno));
    free(vcd->traces);
    free(vcd->due);
    name_set_free(&vcd->paths);
}

struct vcd *vcd_open(struct run *run, const char *path, struct error *error)
{
    if (!files_may_write(run, path, 0, error))
        return NULL;
    FILE *file = fopen(path, "we");
    if (!file) {
        error_format(error, "cannot write %s: %s", path, strerror(errno));
        return NULL;
    }
    struct vcd *vcd = RUN_NEW(run, struct vcd);
    *vcd = (struct vcd){run, run_keep(run, memory_copy_string(path)), file,
                        .write = {write_step, vcd}, .is_on = true};
    run_on(run, EVENT_END, close_file, vcd);
    schedule_write(vcd);
    return vcd;
}

static void add_signal(struct vcd *vcd, handle_t signal)
{
    struct object object = host_describe(signal);
    if (object.kind != OBJECT_SIGNAL ||
        string_starts_with(host_name(signal, NAME_ALONE), ADDED_PREFIX) ||
        !name_set_add_new(&vcd->paths, host_name(signal, NAME_WITH_PATH)))
        return;
    struct trace *trace = RUN_NEW(vcd->run, struct trace);
    *trace = (struct trace){
        {.on_change = on_change, .has_no_value = true, .owner = vcd, .handle = signal},
        .width = object.width,
        .digits = run_keep(vcd->run, memory_zeroed((size_t)object.width + 1, 1))};
    for (int rest = vcd->count + 1, i = 0; rest; rest /= LETTERS)
        trace->code[i++] = (char)(FIRST_LETTER + rest % LETTERS);
    GROW(vcd->traces, vcd->count);
    vcd->traces[vcd->count++] = trace;
}

/* NOLINTNEXTLINE(misc-no-recursion): it follows the tree of instances */
void vcd_add(struct vcd *vcd, handle_t object, int levels)
{
    if (vcd->has_header)
        return;
    if (host_describe(object).kind == OBJECT_SIGNAL) {
        add_signal(vcd, object);
        return;
    }
    struct handles inside = {0};
    host_list(&inside, object, THE_SIGNALS);
    if (levels != 1)
        host_list(&inside, object, THE_INSTANCES);
    for (int i = 0; i < inside.count; i++)
        vcd_add(vcd, inside.items[i], levels > 0 ? levels - 1 : levels);
    free(inside.items);
}

void vcd_switch(struct vcd *vcd, bool is_on)
{
    vcd->is_on = is_on;
    schedule_write(vcd);
}
