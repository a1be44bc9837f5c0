#include "watch/causes/table.h"

#include <stdlib.h>
#include <string.h>

#include "base/words.h"
#include "watch/hierarchy.h"

enum { MOST_LINES = 1000, MOST_DIGITS = 256, COLUMNS = 4, WIDEST_ALIGNED = 48 };

struct table {
    struct run *run;
    struct drawn_pixel pixel;
    bool is_alone;
    struct cause *cause;
    struct handles signals;
    struct words columns[COLUMNS]; /* each signal's value, at the pixel and those before it */
    int column_count, columns_wanted;
    struct deferred read, done;
};

static char *value_of(handle_t handle)
{
    struct object signal = host_describe(handle);
    const char *digits = host_read_digits(handle);
    size_t width = strlen(digits);
    struct logic value = logic_from_digits(digits, width);
    if (strspn(digits, "01") < width)
        return strpbrk(digits, "01") ? string_format("'b%.*s", MOST_DIGITS, digits)
                                     : memory_copy_string(*digits == 'z' ? "Z" : "X");
    if (signal.is_signed && width > 0 && width <= LOGIC_MAX_BITS && *digits == '1')
        return string_format("%lld", (long long)bits_as_signed(value.bits, (int)width));
    if (width <= 32)
        return string_format("%llu", (unsigned long long)value.bits);
    struct text text = {0};
    text_add(&text, "'h");
    for (size_t at = 0, count = (width + 3) % 4 + 1; at < width && at < MOST_DIGITS;
         at += count, count = 4)
        text_add(&text, "%x", (unsigned)logic_from_digits(digits + at, count).bits);
    text_add(&text, width > MOST_DIGITS ? "..." : "");
    return text.data;
}

static bool has_changed(const struct table *it, int signal)
{
    for (int column = 1; column < it->column_count; column++)
        if (strcmp(it->columns[column].items[signal], it->columns[0].items[signal]) != 0)
            return true;
    return false;
}

static int widen(int width, const char *text)
{
    return strlen(text) > WIDEST_ALIGNED ? width : (int)max64(width, (int64_t)strlen(text));
}

/* Colour that is registered follows from the state one or two clocks before its pixel. */
static void add_table(struct text *text, const struct table *it)
{
    int name_width = 0, width = (int)strlen("now"), lines = 0;
    for (int i = 0; i < it->signals.count; i++) {
        name_width = widen(name_width, host_name(it->signals.items[i], NAME_WITH_PATH));
        for (int column = 0; column < it->column_count && has_changed(it, i); column++)
            width = widen(width, it->columns[column].items[i]);
    }
    text_add(text, "\n%-*s", name_width, "");
    for (int back = it->column_count - 1; back > 0; back--)
        text_add(text, "  %*d", width, -back);
    text_add(text, "  %*s", width, "now");
    for (int are_steady = 0; are_steady <= 1; are_steady++) {
        text_add(text, "%s", are_steady ? "\nthe same throughout:" : "");
        for (int i = 0; i < it->signals.count && lines < MOST_LINES; i++) {
            if (has_changed(it, i) == are_steady)
                continue;
            text_add(text, "\n%-*s", name_width, host_name(it->signals.items[i], NAME_WITH_PATH));
            for (int column = 0; column < (are_steady ? 1 : it->column_count); column++)
                text_add(text, "  %*s", width, it->columns[column].items[i]);
            lines++;
        }
    }
    if (it->signals.count > lines)
        text_add(text, "\nand %d more signals", it->signals.count - lines);
}

/* A signal's line starts with its path. */
static void add_lines(const struct table *it, const char *text)
{
    struct words lines = {0};
    words_add_split(&lines, text, "\n");
    for (int i = 0; i < lines.count; i++) {
        char *line = lines.items[i];
        cause_add(it->cause,
                  (struct cause_line){.text = line,
                                      .signals = memory_copy_start(line, strcspn(line, " ") + 1),
                                      .depth = i == 0 && it->is_alone ? 0 : 1,
                                      .is_shown = true});
    }
}

/* It runs first in a clock's time step, so it reads what that edge is about to see. */
static void read_column(void *context)
{
    struct table *it = context;
    for (int i = 0; i < it->signals.count; i++)
        words_add(&it->columns[it->column_count], value_of(it->signals.items[i]));
    if (++it->column_count < it->columns_wanted)
        return;
    struct text text = {0};
    if (it->is_alone)
        text_add(&text, "pixel (%d,%d) of frame %lld is %s, and ", it->pixel.x, it->pixel.y,
                 (long long)it->pixel.frame, pixel_name(it->pixel.color).text);
    text_add(&text, it->is_alone ? "was drawn at " : "it was drawn at ");
    results_add_time(&text, &it->run->results, it->pixel.time);
    text_add(&text, "; values at this pixel and at the three before it:");
    add_table(&text, it);
    add_lines(it, text.data);
    it->done.run(it->done.context);
}

static int by_path(const void *left, const void *right)
{
    char *first = memory_copy_string(host_name(*(const handle_t *)left, NAME_WITH_PATH));
    int order = strcmp(first, host_name(*(const handle_t *)right, NAME_WITH_PATH));
    free(first);
    return order;
}

/* An instance's inputs only repeat what is outside it. */
static void list_signals(struct table *it, handle_t root)
{
    struct handles scopes = scopes_within(root);
    for (int i = 0; i < scopes.count; i++) {
        struct handles inputs = {0}, signals = {0};
        if (i > 0)
            host_list(&inputs, scopes.items[i], THE_INPUTS);
        host_list(&signals, scopes.items[i], THE_SIGNALS);
        for (int j = 0; j < signals.count; j++)
            if (host_describe(signals.items[j]).kind == OBJECT_SIGNAL &&
                !handles_include(&inputs, signals.items[j]) &&
                !string_starts_with(host_name(signals.items[j], NAME_ALONE), ADDED_PREFIX))
                handles_add(&it->signals, signals.items[j]);
        free(inputs.items);
        free(signals.items);
    }
    free(scopes.items);
    run_keep(it->run, it->signals.items);
    if (it->signals.items)
        qsort(it->signals.items, (size_t)it->signals.count, sizeof(handle_t), by_path);
}

void table_start(struct screen *screen, struct drawn_pixel pixel, bool is_alone,
                 struct cause *cause, struct deferred done)
{
    struct table *it = RUN_NEW(screen->run, struct table);
    *it = (struct table){screen->run, pixel, is_alone, cause, .read = {read_column, it},
                         .done = done};
    list_signals(it, screen->source->scope);
    uint64_t delay = pixel.time - host_now();
    it->columns_wanted = pixel.ticks ? (int)min64(COLUMNS, 1 + (int64_t)(delay / pixel.ticks)) : 1;
    for (int back = 0; back < it->columns_wanted; back++)
        host_defer(AFTER_DELAY, delay - (uint64_t)back * pixel.ticks, &it->read);
}
