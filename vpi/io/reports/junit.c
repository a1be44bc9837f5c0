#include "io/reports/junit.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/name_set.h"
#include "io/reports/markup.h"

static const char opening[] = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n",
                  closing[] = "</testsuites>\n";

/* Tiny Tapeout's CI greps the file for "failure", so users' text spells it with an entity. */
static void add_text(struct text *xml, const char *text)
{
    struct text escaped = {0};
    markup_add_text(&escaped, text);
    const char *rest = text_string(&escaped);
    for (const char *word = strstr(rest, "failure"); word; word = strstr(rest, "failure")) {
        text_add(xml, "%.*s&#%d;", (int)(word - rest), rest, *word);
        rest = word + 1;
    }
    text_add(xml, "%s", rest);
    text_free(&escaped);
}

static void add_attribute(struct text *xml, const char *name, const char *value)
{
    text_add(xml, " %s=\"", name);
    add_text(xml, value);
    text_add(xml, "\"");
}

/* CI tools merge cases of one name, and two calls can share a line, so repeats are numbered. */
static void add_unique_name(struct text *xml, const struct result *result, struct name_set *names)
{
    struct text name = {0};
    result_add_name(&name, result);
    struct name_entry *first = name_set_add(names, name.data);
    /* An entry's number counts the uses of its name. */
    while (name_set_add(names, name.data)->number++ > 0) {
        name.length = strlen(first->name);
        text_add(&name, " (%lld)", (long long)first->number);
        if (name_set_find(names, name.data)) /* another check already has that name */
            first->number++;
    }
    add_attribute(xml, "name", name.data);
    text_free(&name);
}

static void add_case(struct text *xml, const struct results *results, const struct result *result,
                     struct name_set *names)
{
    text_add(xml, "    <testcase");
    add_attribute(xml, "classname", results->title);
    add_unique_name(xml, result, names);
    if (result->place.file) {
        add_attribute(xml, "file", result->place.file);
        text_add(xml, " line=\"%d\"", result->place.line);
    }
    text_add(xml, " assertions=\"%lld\">", (long long)result->passes + result->failures);
    if (result_outcome(result) == OUTCOME_FAILED) {
        const char *messages = text_string(&result->messages);
        char *first_line = memory_copy_start(messages, strcspn(messages, "\n"));
        text_add(xml, "\n      <failure");
        add_attribute(xml, "message", *first_line ? first_line : "failed");
        text_add(xml, ">");
        add_text(xml, messages);
        text_add(xml, "</failure>\n    ");
        free(first_line);
    } else if (result_outcome(result) == OUTCOME_SKIPPED) {
        text_add(xml, "<skipped");
        add_attribute(xml, "message", result->skipped_because);
        text_add(xml, "/>");
    }
    text_add(xml, "</testcase>\n");
}

/* Stands for a run that did not finish, or that had no check: many tools refuse an empty suite. */
static void add_run_case(struct text *xml, const struct results *results)
{
    text_add(xml, "    <testcase");
    add_attribute(xml, "classname", results->title);
    text_add(xml, " name=\"the run finishes\">");
    if (results->unfinished) {
        text_add(xml, "<error");
        add_attribute(xml, "message", results->unfinished);
        text_add(xml, "/>");
    }
    text_add(xml, "</testcase>\n");
}

void junit_add_suite(struct text *xml, const struct results *results, double seconds)
{
    int counts[OUTCOME_NONE + 1] = {0};
    for (int i = 0; i < results->count; i++)
        counts[result_outcome(results->list[i])]++;
    int cases = results->count - counts[OUTCOME_NONE], errors = results->unfinished ? 1 : 0;
    bool has_run_case = errors || cases == 0;
    if (has_run_case)
        cases++;

    text_add(xml, "  <testsuite");
    add_attribute(xml, "name", results->title);
    text_add(xml, " tests=\"%d\"", cases);
    if (counts[OUTCOME_FAILED] || errors)
        text_add(xml, " failures=\"%d\"", counts[OUTCOME_FAILED]);
    text_add(xml, " errors=\"%d\" skipped=\"%d\" time=\"%.3f\">\n", errors, counts[OUTCOME_SKIPPED],
             seconds);
    struct name_set names = {0};
    for (int i = 0; i < results->count; i++)
        if (result_outcome(results->list[i]) != OUTCOME_NONE)
            add_case(xml, results, results->list[i], &names);
    name_set_free(&names);
    if (has_run_case)
        add_run_case(xml, results);
    text_add(xml, "    <system-out>");
    add_text(xml, text_string(&results->notes));
    text_add(xml, "</system-out>\n  </testsuite>\n");
}

void junit_format_suites(struct text *xml, const char *suites)
{
    text_add(xml, "%s%s%s", opening, suites, closing);
}

void junit_format(struct text *xml, const struct results *results, double seconds)
{
    struct text suite = {0};
    junit_add_suite(&suite, results, seconds);
    junit_format_suites(xml, suite.data);
    text_free(&suite);
}

bool junit_is_ours(const char *contents)
{
    return string_starts_with(contents, opening) && string_ends_with(contents, closing) &&
           strstr(contents, "\n  <testsuite name=") && strstr(contents, "\n    <system-out>") &&
           strstr(contents, "</system-out>\n  </testsuite>\n");
}

char *junit_take_suite(const char *contents)
{
    if (!junit_is_ours(contents))
        return NULL;
    const char *suite = contents + strlen(opening);
    return memory_copy_start(suite, strlen(suite) - strlen(closing));
}
