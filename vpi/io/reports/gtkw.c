#include "io/reports/gtkw.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/number.h"

enum { MARKERS = 26, CLOCKS_IN_VIEW = 24, PIXELS_IN_VIEW = 900 };

static int earliest_first(const void *left, const void *right)
{
    uint64_t a = (*(const struct result *const *)left)->first_failure_time;
    uint64_t b = (*(const struct result *const *)right)->first_failure_time;
    return (a > b) - (a < b);
}

/* A line break in a user's text would start a new command. */
static void add_on_one_line(struct text *file, const char *text)
{
    for (; *text; text++)
        text_add_bytes(file, (unsigned char)*text < ' ' ? " " : text, 1);
}

static void add_file_name(struct text *file, const char *key, const char *name)
{
    text_add(file, "[%s] \"", key);
    add_on_one_line(file, name);
    text_add(file, "\"\n");
}

static void add_signals(struct text *file, const char *signals)
{
    while (signals && *signals) {
        int length = (int)strcspn(signals, "\n");
        char *line = string_format("\n%.*s\n", length, signals);
        bool is_vector = signals[length - 1] == ']';
        if (!strstr(file->data, line))
            text_add(file, "%s%s", is_vector ? "@24" : "@28", line); /* decimal, binary */
        free(line);
        signals += length;
        if (*signals == '\n')
            signals++;
    }
}

void gtkw_format(struct text *file, const struct results *results, const char *dump,
                 const char *save_file, uint64_t clock_period)
{
    const struct result **failed = memory_zeroed((size_t)results->count + 1, sizeof(void *));
    int count = 0;
    for (int i = 0; i < results->count; i++)
        if (results->list[i]->failures)
            failed[count++] = results->list[i];
    qsort(failed, (size_t)count, sizeof(void *), earliest_first);
    count = (int)min64(count, MARKERS);

    uint64_t first = count ? failed[0]->first_failure_time : 0;
    uint64_t view = clock_period ? CLOCKS_IN_VIEW * clock_period : 2 * first + 1;
    add_file_name(file, "dumpfile", dump);
    add_file_name(file, "savefile", save_file);
    text_add(file, "[timestart] %llu\n[size] 1400 700\n",
             (unsigned long long)(first > view / 2 ? first - view / 2 : 0));
    /* GTKWave shows about 2^-zoom / 200 ticks a pixel. */
    text_add(file, "*%f %llu", -log2(200.0 * (double)view / PIXELS_IN_VIEW),
             (unsigned long long)first);
    for (int i = 0; i < MARKERS; i++)
        text_add(file, " %lld", i < count ? (long long)failed[i]->first_failure_time : -1);
    text_add(file, "\n");
    for (int i = 0; i < count; i++) {
        struct text name = {0};
        result_add_name(&name, failed[i]);
        text_add(file, "[markername] %c", 'A' + i);
        add_on_one_line(file, text_string(&name));
        text_add(file, "\n");
        text_free(&name);
    }
    for (int i = 0; i < count; i++)
        add_signals(file, failed[i]->signals);
    free(failed);
}

bool gtkw_is_ours(const char *contents)
{
    return string_starts_with(contents, "[dumpfile] \"") &&
           strstr(contents, "\n[size] 1400 700\n*") && strstr(contents, "\n[markername] A");
}
