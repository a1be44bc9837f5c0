#include "command/verilog/complaints.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "io/files/file.h"

enum { MAX_SOURCE_BYTES = 64 << 20, MOST_QUOTED = 120 };

static char *past(char *text, const char *start)
{
    return text + (string_starts_with(text, start) ? strlen(start) : 0);
}

struct complaints complaints_read(const char *said)
{
    struct complaints complaints = {0};
    struct words lines = {0};
    words_add_split(&lines, said, "\n");
    for (int i = 0; i < lines.count; i++) {
        char *line = lines.items[i], *rest;
        if (string_starts_with(line, "%Error") && strchr(line, ' '))
            line = past(strchr(line, ' ') + 1, "Internal Error: ");
        char *colon = strchr(line, ':');
        while (colon && !isdigit((unsigned char)colon[1]))
            colon = strchr(colon + 1, ':');
        if (!colon || strchr("% ", *line) || strstr(colon, ": warning: "))
            continue;
        int number = (int)strtol(colon + 1, &rest, 10);
        *colon = '\0';
        GROW(complaints.items, complaints.count);
        complaints.items[complaints.count++] =
            (struct complaint){line, past(rest + strspn(rest, "0123456789: "), "error: "), number};
    }
    return complaints;
}

/* An error in a stand-in only follows from one in the design, and is the last choice. */
static const struct complaint *first_in_design(struct complaints complaints)
{
    for (int i = 0; i < complaints.count; i++)
        if (file_exists(complaints.items[i].path))
            return &complaints.items[i];
    return complaints.items;
}

static bool is_about_syntax(const struct complaint *it)
{
    return strstr(it->words, "syntax error") != NULL;
}

static bool is_own_limit(const struct complaint *it)
{
    return strstr(it->words, "Unsupported") || strstr(it->words, "sorry:") ||
           strstr(it->words, ".cpp:");
}

/* Verilator knows more of the language, so its error is preferred. The exceptions are that Icarus
 * has read past the place that Verilator cannot parse, or that Verilator only lacks a feature. */
static bool trusts_icarus(const struct complaint *icarus, const struct complaint *verilator)
{
    if (!icarus || !verilator)
        return icarus != NULL;
    if (is_own_limit(icarus))
        return false;
    if (is_about_syntax(icarus))
        return is_about_syntax(verilator) && strcmp(icarus->path, verilator->path) == 0 &&
               icarus->line > verilator->line;
    return is_about_syntax(verilator) || is_own_limit(verilator);
}

static void add_source_line(struct text *text, const struct complaint *it)
{
    struct text source = {0};
    if (!file_read_text(it->path, MAX_SOURCE_BYTES, &source, &(struct error){""}))
        return;
    const char *at = source.data;
    for (int line = 1; at && line < it->line; line++)
        at = strchr(at, '\n') ? strchr(at, '\n') + 1 : NULL;
    at = at ? at + strspn(at, " \t") : "";
    size_t length = strcspn(at, "\r\n");
    if (length && length <= MOST_QUOTED)
        text_add(text, "\n    %.*s", (int)length, at);
    text_free(&source);
}

char *complaints_choose(const char *of_icarus, const char *of_verilator, bool *is_verilators)
{
    const struct complaint *icarus = first_in_design(complaints_read(of_icarus)),
                           *verilator = first_in_design(complaints_read(of_verilator)),
                           *chosen = trusts_icarus(icarus, verilator) ? icarus : verilator;
    if (!chosen)
        return NULL;
    *is_verilators = chosen == verilator;
    struct text text = {0};
    text_add(&text, "%s:%d: %s", chosen->path, chosen->line, chosen->words);
    add_source_line(&text, chosen);
    return text.data;
}
