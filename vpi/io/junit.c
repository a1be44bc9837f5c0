#include "io/junit.h"

#include <stdlib.h>
#include <string.h>

#include "io/markup.h"

static void add_attribute(struct text *xml, const char *name, const char *value)
{
    text_add(xml, " %s=\"", name);
    markup_add_text(xml, value);
    text_add(xml, "\"");
}

static void add_case(struct text *xml, const struct results *results, const struct result *result)
{
    struct text name = {0};
    result_add_name(&name, result);
    text_add(xml, "    <testcase");
    add_attribute(xml, "classname", results->title);
    add_attribute(xml, "name", text_string(&name));
    text_free(&name);
    if (result->place.file) {
        add_attribute(xml, "file", result->place.file);
        text_add(xml, " line=\"%d\"", result->place.line);
    }
    text_add(xml, " assertions=\"%lld\">", (long long)result->passes + result->failures);
    if (result->failures) {
        const char *messages = text_string(&result->messages);
        char *first_line = string_format("%.*s", (int)strcspn(messages, "\n"), messages);
        text_add(xml, "\n      <failure");
        add_attribute(xml, "message", *first_line ? first_line : "failed");
        text_add(xml, ">");
        markup_add_text(xml, messages);
        text_add(xml, "</failure>\n    ");
        free(first_line);
    }
    text_add(xml, "</testcase>\n");
}

void junit_format(struct text *xml, const struct results *results, double seconds)
{
    int errors = results->unfinished != NULL, cases = errors, failures = 0;
    for (int i = 0; i < results->count; i++) {
        cases += results->list[i]->passes || results->list[i]->failures;
        failures += results->list[i]->failures > 0;
    }
    text_add(xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite");
    add_attribute(xml, "name", results->title);
    text_add(xml, " tests=\"%d\" failures=\"%d\" errors=\"%d\" time=\"%.3f\">\n", cases, failures,
             errors, seconds);
    for (int i = 0; i < results->count; i++)
        if (results->list[i]->passes || results->list[i]->failures)
            add_case(xml, results, results->list[i]);
    if (results->unfinished) {
        text_add(xml, "    <testcase");
        add_attribute(xml, "classname", results->title);
        text_add(xml, " name=\"the run finishes\"><error");
        add_attribute(xml, "message", results->unfinished);
        text_add(xml, "/></testcase>\n");
    }
    text_add(xml, "    <system-out>");
    markup_add_text(xml, text_string(&results->notes));
    text_add(xml, "</system-out>\n  </testsuite>\n</testsuites>\n");
}
