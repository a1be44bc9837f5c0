#include "io/reports/cause.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/words.h"

void cause_add(struct cause *cause, struct cause_line line)
{
    line.text = memory_copy_string(line.text);
    line.signals = memory_copy_string(line.signals ? line.signals : "");
    GROW(cause->lines, cause->count);
    cause->lines[cause->count++] = line;
}

void cause_free(struct cause *cause)
{
    for (int i = 0; i < cause->count; i++) {
        free(cause->lines[i].text);
        free(cause->lines[i].signals);
    }
    free(cause->lines);
    *cause = (struct cause){0};
}

int cause_end_of(const struct cause *cause, int line)
{
    int end = line + 1;
    while (end < cause->count && cause->lines[end].depth > cause->lines[line].depth)
        end++;
    return end;
}

void cause_replace(struct cause *cause, int line, const struct cause *other, int other_line)
{
    struct cause whole = {0};
    for (int i = 0; i < line; i++)
        cause_add(&whole, cause->lines[i]);
    for (int i = other_line, end = cause_end_of(other, other_line); i < end; i++) {
        struct cause_line moved = other->lines[i];
        moved.depth += cause->lines[line].depth - other->lines[other_line].depth;
        cause_add(&whole, moved);
    }
    for (int i = cause_end_of(cause, line); i < cause->count; i++)
        cause_add(&whole, cause->lines[i]);
    cause_free(cause);
    *cause = whole;
}

bool cause_is_closed(const struct cause *cause, int line)
{
    for (int i = line + 1, end = cause_end_of(cause, line); i < end; i = cause_end_of(cause, i))
        if (!cause->lines[i].is_shown)
            return true;
    return cause->lines[line].state != LINE_COMPLETE;
}

void cause_set_open(struct cause *cause, int line, bool is_open)
{
    int end = cause_end_of(cause, line);
    if (is_open)
        for (int i = line + 1; i < end; i = cause_end_of(cause, i))
            cause->lines[i].is_shown = true;
    else
        for (int i = line + 1; i < end; i++)
            cause->lines[i].is_shown = false;
}

int cause_line_in_row(const struct cause *cause, int64_t row)
{
    for (int i = 0; i < cause->count; i++) {
        if (!cause->lines[i].is_shown)
            continue;
        if (row == 0)
            return i;
        row--;
    }
    return -1;
}

char *cause_find_signal(const struct cause_line *line, const char *name)
{
    struct words paths = {0};
    char *found = NULL;
    words_add_split(&paths, line->signals, " ");
    for (int i = 0; i < paths.count && !found; i++) {
        const char *dot = strrchr(paths.items[i], '.');
        if (dot && strcmp(dot + 1, name) == 0)
            found = memory_copy_string(paths.items[i]);
    }
    words_free(&paths);
    return found;
}

void cause_add_text(struct text *text, const struct cause *cause, bool has_marks)
{
    for (int i = 0; i < cause->count; i++) {
        const struct cause_line *it = &cause->lines[i];
        if (!it->is_shown)
            continue;
        text_add(text, "%s%*s", i ? "\n" : "", it->depth ? 2 * (it->depth - 1) : 0, "");
        if (has_marks && it->depth)
            text_add(text, cause_is_closed(cause, i) ? "+ " : "  ");
        text_add(text, "%s", it->text);
        if (it->state == LINE_UNDATED && it->steady_frames)
            text_add(text, " after every frame since frame %lld", (long long)it->steady_frames - 1);
    }
}

void cause_pack(struct text *bytes, const struct cause *cause)
{
    for (const struct cause_line *it = cause->lines; it < cause->lines + cause->count; it++) {
        text_add_bytes(bytes, it, sizeof *it);
        text_add_bytes(bytes, it->text, strlen(it->text) + 1);
        text_add_bytes(bytes, it->signals, strlen(it->signals) + 1);
    }
}

struct cause cause_unpack(const struct text *bytes)
{
    struct cause cause = {0};
    for (char *at = bytes->data; at < bytes->data + bytes->length;) {
        struct cause_line line;
        memcpy(&line, at, sizeof line);
        line.text = at + sizeof line;
        line.signals = line.text + strlen(line.text) + 1;
        at = line.signals + strlen(line.signals) + 1;
        cause_add(&cause, line);
    }
    return cause;
}
