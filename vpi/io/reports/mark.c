#include "io/reports/mark.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "io/programs/brief.h"

const char *verdict_name(enum verdict verdict)
{
    static const char *const names[VERDICT_COUNT] = {"fail", "error", "timeout", "pass"};
    return names[verdict];
}

const char *mark_cell(const struct mark *mark, const struct words *columns, int column)
{
    const char *title = columns->items[column], *cell = "";
    bool takes_rest = strcmp(title, OTHER_CHECKS) == 0;
    for (char **it = mark->checks.items; it && *it; it++) {
        const char *name = *it + 1;
        bool is_in_column = strcmp(name, title) == 0 || (takes_rest && !words_have(columns, name));
        if (!is_in_column)
            continue;
        if (**it == '-')
            return "fail";
        cell = "pass";
    }
    return cell;
}

double mark_share(const struct mark *mark)
{
    return mark->compared_pixels ? (double)mark->wrong_pixels / (double)mark->compared_pixels : -1;
}

int marks_count(const struct marks *marks, enum verdict verdict)
{
    int count = 0;
    for (int i = 0; i < marks->count; i++)
        if (marks->items[i].verdict == verdict)
            count++;
    return count;
}

void marks_add_summary(struct text *text, const struct marks *marks)
{
    text_add(text, "%d pass", marks_count(marks, VERDICT_PASS));
    for (enum verdict verdict = 0; verdict < VERDICT_PASS; verdict++)
        text_add(text, ", %d %s", marks_count(marks, verdict), verdict_name(verdict));
}

void mark_send(const struct mark *mark)
{
    char *line =
        string_format("%d %lld %lld %lu %s", mark->verdict, (long long)mark->compared_pixels,
                      (long long)mark->wrong_pixels, (unsigned long)mark->frames_sum, mark->reason);
    brief_add_all(BRIEF_MARKED_CHECK, &mark->checks);
    brief_add(BRIEF_MARK, line);
    free(line);
}

bool mark_receive(struct mark *mark, const char *brief)
{
    struct words lines = brief_read_file(brief, BRIEF_MARK);
    if (!lines.count)
        return false;
    char *rest = lines.items[lines.count - 1];
    mark->verdict = (enum verdict)(strtoul(rest, &rest, 10) % VERDICT_COUNT);
    mark->compared_pixels = strtoll(rest, &rest, 10);
    mark->wrong_pixels = strtoll(rest, &rest, 10);
    mark->frames_sum = (uint32_t)strtoul(rest, &rest, 10);
    mark->reason = memory_copy_string(*rest == ' ' ? rest + 1 : rest);
    mark->checks = brief_read_file(brief, BRIEF_MARKED_CHECK);
    words_free(&lines);
    return true;
}
