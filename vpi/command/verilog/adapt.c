#include "command/verilog/adapt.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "command/verilog/complaints.h"

void adapt_propose(struct adaptation *adaptation, enum occasion occasion, const char *format, ...)
{
    struct text what = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_va(&what, format, arguments);
    va_end(arguments);
    struct proposal *change = NEW(struct proposal);
    *change = (struct proposal){what.data, occasion,
                                .is_made = occasion == ALWAYS || occasion == IF_ACCEPTED};
    GROW(adaptation->changes, adaptation->count);
    adaptation->changes[adaptation->count++] = change;
}

static void add_edit(struct adaptation *adaptation, struct edit edit)
{
    /* A bracket that is never closed gives a span that runs backwards. The compiler reports it. */
    if (edit.end < edit.start)
        return;
    struct proposal *change = adaptation->changes[adaptation->count - 1];
    GROW(change->edits, change->edit_count);
    change->edits[change->edit_count++] = edit;
}

void adapt_replace(struct adaptation *adaptation, struct span span, const char *text)
{
    add_edit(adaptation, (struct edit){span, span.first->start, token_end(span.last), text});
}

void adapt_insert_after(struct adaptation *adaptation, const struct token *token, const char *text)
{
    add_edit(adaptation, (struct edit){{token, token}, token_end(token), token_end(token), text});
}

void adapt_remove(struct adaptation *adaptation, const struct token *first,
                  const struct token *last)
{
    adapt_replace(adaptation, (struct span){first, last}, "");
}

char *span_text(struct span span)
{
    struct text text = {0};
    text_add(&text, "%s", "");
    for (const struct token *at = span.first; at && at <= span.last; at++)
        text_add(&text, "%s%s", at->text,
                 at < span.last && token_end(at) == at[1].start ? "" : " ");
    return text.data;
}

/* An edit with its place among all, since qsort need not keep the order of equals. */
struct ranked_edit {
    struct edit edit;
    int rank;
};

/* At one place, insertions come first, and then the longest replacement. */
static int in_order(const void *left, const void *right)
{
    const struct ranked_edit *a = left, *b = right;
    bool a_inserts = a->edit.start == a->edit.end, b_inserts = b->edit.start == b->edit.end;
    if (a->edit.start != b->edit.start)
        return a->edit.start - b->edit.start;
    if (a_inserts != b_inserts)
        return a_inserts ? -1 : 1;
    return a->edit.end != b->edit.end ? b->edit.end - a->edit.end : a->rank - b->rank;
}

/* Of replaced text, the line breaks stay, and so do the `line marks. */
static void keep_lines(struct text *adapted, const char *at, const char *end)
{
    while ((at = memchr(at, '\n', (size_t)(end - at)))) {
        size_t length = string_starts_with(at + 1, "`line ") ? 1 + strcspn(at + 1, "\n") : 1;
        length = at + length < end ? length : 1;
        text_add_bytes(adapted, at, length);
        at += length;
    }
}

struct text adapt_apply(const struct adaptation *adaptation)
{
    struct ranked_edit *edits = NULL;
    int count = 0, done = 0;
    for (int i = 0; i < adaptation->count; i++) {
        const struct proposal *change = adaptation->changes[i];
        for (int j = 0; change->is_made && change->occasion != NEVER && j < change->edit_count;
             j++, count++) {
            GROW(edits, count);
            edits[count] = (struct ranked_edit){change->edits[j], count};
        }
    }
    if (edits)
        qsort(edits, (size_t)count, sizeof *edits, in_order);
    struct text adapted = {0};
    for (int i = 0; i < count; i++) {
        const struct edit *edit = &edits[i].edit;
        if (edit->start < done)
            continue;
        text_add_bytes(&adapted, adaptation->text + done, (size_t)(edit->start - done));
        text_add(&adapted, " %s ", edit->text);
        keep_lines(&adapted, adaptation->text + edit->start, adaptation->text + edit->end);
        done = edit->end;
    }
    text_add_bytes(&adapted, adaptation->text + done, strlen(adaptation->text + done));
    return adapted;
}

/* Whether an error is on a line of the change. A compiler may notice a fault one token early or
 * late, so the tokens on either side count too. */
static bool touches(const struct proposal *change, const struct name_set *places)
{
    for (const struct edit *edit = change->edits; edit < change->edits + change->edit_count;
         edit++) {
        for (const struct token *at = edit->span.first - 1; at <= edit->span.last + 1; at++) {
            bool is_new_line =
                at < edit->span.first || at->line != at[-1].line || at->origin != at[-1].origin;
            if (is_new_line &&
                name_set_find(places, string_format("%s:%d", at->origin->path, at->line)))
                return true;
        }
    }
    return false;
}

static struct name_set places_of(const char *errors)
{
    struct name_set places = {0};
    struct complaints complaints = complaints_read(errors);
    for (int i = 0; i < complaints.count; i++)
        name_set_add(&places,
                     string_format("%s:%d", complaints.items[i].path, complaints.items[i].line));
    return places;
}

/* Withdraws the IF_ACCEPTED changes on these lines, or all of them if `places` is NULL. Returns
 * whether there were any. */
static bool withdraw(struct adaptation *adaptation, const struct name_set *places)
{
    bool has_withdrawn = false;
    for (int i = 0; i < adaptation->count; i++) {
        struct proposal *change = adaptation->changes[i];
        if (change->occasion == IF_ACCEPTED && change->is_made && change->edit_count &&
            (!places || touches(change, places))) {
            change->is_made = false;
            has_withdrawn = true;
        }
    }
    return has_withdrawn;
}

bool adapt_answer(struct adaptation *adaptation, const char *errors)
{
    struct name_set places = places_of(errors);
    bool has_fixed = false;
    for (int i = 0; i < adaptation->count; i++) {
        struct proposal *change = adaptation->changes[i];
        if (change->occasion != IF_ACCEPTED && !change->is_made && touches(change, &places)) {
            change->is_made = true;
            has_fixed |= change->occasion != NEVER;
        }
    }
    return has_fixed || withdraw(adaptation, &places) || withdraw(adaptation, NULL);
}

void adapt_list(const struct adaptation *adaptation, enum occasion occasion, struct words *lines)
{
    for (int i = 0; i < adaptation->count; i++) {
        const struct proposal *change = adaptation->changes[i];
        const struct token *at = change->edit_count ? change->edits->span.first : NULL;
        if (at && change->occasion == occasion && change->is_made && *change->what)
            words_add(lines, string_format("%s:%d: %s", at->origin->path, at->line, change->what));
    }
}
