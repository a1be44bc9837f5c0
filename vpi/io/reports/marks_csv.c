#include "io/reports/marks_csv.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "io/reports/markup.h"

static const char first_titles[] = "submission,verdict,",
                  last_titles[] = "pixels that differ,reason\n", byte_order_mark[] = "\xEF\xBB\xBF";

/* The last four are the full-width forms, which some spreadsheets take for the others. */
static bool starts_formula(const char *text)
{
    static const char *const signs[] = {
        "=", "+", "-", "@", "\xEF\xBC\x9D", "\xEF\xBC\x8B", "\xEF\xBC\x8D", "\xEF\xBC\xA0"};
    while (*text && ((unsigned char)*text <= ' ' || *text == '"'))
        text++;
    for (int i = 0; i < COUNT_OF(signs); i++)
        if (string_starts_with(text, signs[i]))
            return true;
    return false;
}

/* An apostrophe keeps a cell from being read as a formula. Where the decimal point is a comma, a
 * spreadsheet splits a line at its semicolons, so what follows one of those may start a cell too.
 */
static void add_cell(struct text *csv, const char *text, const char *ending)
{
    const char *quote = strpbrk(text, ",\";") ? "\"" : "";
    text_add(csv, "%s", quote);
    for (const char *at = text; *at;) {
        size_t length = markup_character_length(at);
        if ((at == text || at[-1] == ';') && starts_formula(at))
            text_add(csv, "'");
        if (*at == '"')
            text_add(csv, "\"\"");
        else if ((unsigned char)*at < ' ' || length == 0)
            text_add(csv, "%c", length ? ' ' : '?');
        else
            text_add_bytes(csv, at, length);
        at += length ? length : 1;
    }
    text_add(csv, "%s%s", quote, ending);
}

/* One wrong pixel must not be rounded to none. */
static void add_share(struct text *csv, double share)
{
    if (share > 0 && share < 1)
        text_add(csv, "%.*f", 3 - (int)floor(log10(share)), share);
    else if (share >= 0)
        text_add(csv, "%.0f", share);
    text_add(csv, ",");
}

static bool is_ascii(const char *text)
{
    while (*text && (unsigned char)*text < 0x80)
        text++;
    return !*text;
}

void marks_csv_format(struct text *csv, const struct marks *marks)
{
    struct text table = {0};
    text_add(&table, "%s", first_titles);
    for (int i = 0; i < marks->columns.count; i++)
        add_cell(&table, marks->columns.items[i], ",");
    text_add(&table, "%s", last_titles);
    for (const struct mark *it = marks->items; it < marks->items + marks->count; it++) {
        add_cell(&table, it->name, ",");
        add_cell(&table, verdict_name(it->verdict), ",");
        for (int i = 0; i < marks->columns.count; i++)
            add_cell(&table, mark_cell(it, &marks->columns, i), ",");
        add_share(&table, mark_share(it));
        add_cell(&table, it->reason, "\n");
    }
    /* Excel reads UTF-8 only after this mark, which would be in the way of shell tools. */
    text_add(csv, "%s%s", is_ascii(table.data) ? "" : byte_order_mark, table.data);
    text_free(&table);
}

/* A quoted title may hold commas, and two quotes for one. */
static const char *end_of_title(const char *title)
{
    bool is_quoted = false;
    for (; *title && (is_quoted || *title != ','); title++)
        if (*title == '"')
            is_quoted = !is_quoted;
    return title;
}

static bool is_title_of_check(const char *title, const char *end)
{
    static const char *const starts[] = {"reference ", "golden,", "check_",
                                         "netlist,",   "expect ", OTHER_CHECKS};
    const char *task = strstr(title, " $check");
    const char *unquoted = *title == '"' ? title + 1 : title;
    for (int i = 0; i < COUNT_OF(starts); i++)
        if (string_starts_with(unquoted, starts[i]))
            return true;
    return task && task < end;
}

/* A column that the teacher has added, such as a grade, must not be lost. */
bool marks_csv_is_ours(const char *contents)
{
    if (string_starts_with(contents, byte_order_mark))
        contents += strlen(byte_order_mark);
    if (!string_starts_with(contents, first_titles))
        return false;
    const char *title = contents + strlen(first_titles);
    for (const char *end = end_of_title(title); *end && is_title_of_check(title, end);
         end = end_of_title(title))
        title = end + 1;
    return string_starts_with(title, last_titles);
}
