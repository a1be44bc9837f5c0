#include "io/reports/class_page.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/name_set.h"
#include "io/reports/html.h"
#include "io/reports/markup.h"

/* The Makefile makes this from the file in page/. */
extern const unsigned char class_js[];

struct row {
    const struct mark *mark;
    const struct mark *leader; /* the first of its group */
    int group_size;
    int order;  /* its group's place on the page, from 1 */
    int number; /* the same, but counting only groups with several members */
};

/* Failures come first, and the commonest mistake before the others. */
static int by_group(const void *left, const void *right)
{
    const struct row *a = left, *b = right;
    if (a->mark->verdict != b->mark->verdict)
        return (int)a->mark->verdict - (int)b->mark->verdict;
    if (a->group_size != b->group_size)
        return b->group_size - a->group_size;
    return (int)(a->leader != b->leader ? a->leader - b->leader : a->mark - b->mark);
}

/* Two designs may draw the same frames and fail for two reasons, as when one is too fast. */
static struct name_entry *group_of(struct name_set *groups, const struct mark *mark, int index)
{
    char *key = mark->frames_sum ? string_format("%lx %d %s", (unsigned long)mark->frames_sum,
                                                 mark->verdict, mark->reason)
                                 : string_format("%d", index);
    struct name_entry *group = name_set_add(groups, key);
    free(key);
    return group;
}

static struct row *list_rows(const struct marks *marks)
{
    struct row *rows = memory_zeroed((size_t)marks->count + 1, sizeof *rows);
    struct name_set groups = {0};
    for (int i = 0; i < marks->count; i++) {
        struct name_entry *group = group_of(&groups, &marks->items[i], i);
        group->number++;
        if (!group->value)
            group->value = &marks->items[i];
    }
    for (int i = 0; i < marks->count; i++) {
        const struct name_entry *group = group_of(&groups, &marks->items[i], i);
        rows[i] = (struct row){
            .mark = &marks->items[i], .leader = group->value, .group_size = (int)group->number};
    }
    name_set_free(&groups);
    qsort(rows, (size_t)marks->count, sizeof *rows, by_group);
    for (int i = 0, order = 0, number = 0; i < marks->count; i++) {
        bool is_new = rows[i].mark == rows[i].leader;
        if (is_new)
            order++;
        if (is_new && rows[i].group_size > 1)
            number++;
        rows[i].order = order;
        rows[i].number = number;
    }
    return rows;
}

/* Adds the quoted URL of a file. */
static void add_address(struct text *page, const char *folder, const char *name)
{
    text_add(page, "\"");
    for (const unsigned char *at = (const unsigned char *)folder; *at; at++)
        text_add(page, *at < 0x80 && (isalnum(*at) || strchr("/._-", *at)) ? "%c" : "%%%02X", *at);
    text_add(page, "/%s\"", name);
}

static void add_title(struct text *page, const char *title, const char *attributes)
{
    text_add(page, "<th%s><button>", attributes);
    markup_add_text(page, title);
    text_add(page, "</button></th>");
}

static void add_titles(struct text *page, const struct words *columns)
{
    text_add(page, "<thead><tr>");
    add_title(page, "submission", "");
    add_title(page, "verdict", "");
    add_title(page, "same frames", " aria-sort=\"ascending\"");
    text_add(page, "<th>picture</th>");
    add_title(page, "first reason", "");
    add_title(page, "pixels that differ", "");
    for (int i = 0; i < columns->count; i++)
        add_title(page, columns->items[i], "");
    text_add(page, "</tr></thead>\n");
}

static void add_name(struct text *page, const struct mark *mark)
{
    text_add(page, "<th scope=\"row\">");
    if (mark->link) {
        text_add(page, "<a href=");
        add_address(page, mark->link, MARK_REPORT);
        text_add(page, ">");
    }
    markup_add_text(page, mark->name);
    text_add(page, "%s</th>", mark->link ? "</a>" : "");
}

static void add_picture(struct text *page, const struct mark *mark)
{
    text_add(page, "<td class=\"picture\">");
    if (mark->has_picture) {
        text_add(page, "<a href=");
        add_address(page, mark->link, MARK_PICTURE);
        text_add(page, "><img alt=\"%s\" src=",
                 mark->verdict == VERDICT_FAIL ? "its first failure" : "its last frame");
        add_address(page, mark->link, MARK_PICTURE);
        text_add(page, "></a>");
    }
    text_add(page, "</td>");
}

/* A cell that is not sorted by its text has a number to be sorted by. */
static void add_row(struct text *page, const struct row *row, const struct words *columns)
{
    const struct mark *mark = row->mark;
    const char *verdict = verdict_name(mark->verdict);
    text_add(page, "<tr data-group=\"%d\"%s>", row->order,
             mark == row->leader ? "" : " class=\"repeat\"");
    add_name(page, mark);
    text_add(page, "<td class=\"%s\" data-order=\"%d\">%s</td>", verdict, mark->verdict, verdict);
    text_add(page, "<td data-order=\"%d\">", row->order);
    if (row->group_size > 1)
        text_add(page, "group %d<br><small>%d alike</small>", row->number, row->group_size);
    text_add(page, "</td>");
    add_picture(page, mark);
    text_add(page, "<td class=\"reason\"><span>");
    markup_add_text(page, mark->reason);
    text_add(page, "</span></td><td data-order=\"%.12f\">", mark_share(mark));
    if (mark_share(mark) > 0 && mark_share(mark) < 1e-5)
        text_add(page, "&lt; 0.001%%");
    else if (mark_share(mark) >= 0)
        text_add(page, "%.3g%%", 100 * mark_share(mark));
    text_add(page, "</td>");
    for (int i = 0; i < columns->count; i++) {
        const char *cell = mark_cell(mark, columns, i);
        text_add(page, "<td class=\"%s\">%s</td>", cell, cell);
    }
    text_add(page, "</tr>\n");
}

void class_page_format(struct text *page, const struct marks *marks)
{
    bool has_passed = marks_count(marks, VERDICT_PASS) == marks->count;
    struct text title = {0}, body = {0};
    text_add(&title, "%d submission%s", marks->count, plural(marks->count));
    text_add(&body, "<header class=\"%s\" data-precision=\"0\">\n<h1>%s</h1>\n<p>",
             has_passed ? "passed" : "failed", title.data);
    marks_add_summary(&body, marks);
    text_add(&body, "</p>\n</header>\n<div class=\"marks\"><table>\n");
    add_titles(&body, &marks->columns);
    text_add(&body, "<tbody>\n");
    struct row *rows = list_rows(marks);
    for (int i = 0; i < marks->count; i++)
        add_row(&body, &rows[i], &marks->columns);
    text_add(&body, "</tbody>\n</table></div>\n");
    html_fill_template(page, has_passed ? "PASS" : "FAIL", title.data, body.data,
                       (const char *)class_js);
    free(rows);
    text_free(&title);
    text_free(&body);
}
