#include "io/inputs/input_script.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/number.h"
#include "io/inputs/keys.h"

static const char usage[] = "a line is a key, down or up, and a frame number, as in: Left down 30";

static const char *word_for(int key, bool down)
{
    if (key_is_switch(key))
        return down ? "on" : "off";
    return down ? "down" : "up";
}

static bool parse_frame(const char *word, int64_t *frame, struct error *error)
{
    const char *rest = word;
    return (number_scan(&rest, frame) && !*rest) ||
           FAIL(error, "\"%.40s\" is not a frame number: %s", word, usage);
}

static bool parse_end(struct input_script *script, const char *word, struct error *error)
{
    if (script->end)
        return FAIL(error, "the script has a second \"end\"");
    return parse_frame(word, &script->end, error) &&
           (script->end > 0 || FAIL(error, "\"end\" needs at least one frame"));
}

static bool parse_line(struct input_script *script, char *line, int number, struct error *error)
{
    static const char separators[] = " \t,;\"";
    line[strcspn(line, "#")] = '\0';
    char *words[4] = {0}, *rest;
    int count = 0;
    for (char *word = strtok_r(line, separators, &rest); word && count < COUNT_OF(words);
         word = strtok_r(NULL, separators, &rest))
        words[count++] = word;
    if (count == 0)
        return true;
    if (count == 2 && strcasecmp(words[0], "end") == 0)
        return parse_end(script, words[1], error);

    struct key_event event = {.key = key_named(words[0], error), .line = number};
    if (count != 3)
        return FAIL(error, "too %s words: %s", count < 3 ? "few" : "many", usage);
    if (event.key == KEY_NONE)
        return FAIL(error, "%s; %s", error->message, usage);
    event.down = strcasecmp(words[1], word_for(event.key, true)) == 0;
    if (!event.down && strcasecmp(words[1], word_for(event.key, false)) != 0)
        return FAIL(error, "\"%.40s\" is neither %s nor %s: %s", words[1],
                    word_for(event.key, true), word_for(event.key, false),
                    key_is_switch(event.key) ? "a switch's line is as in: Switch3 on 30" : usage);
    if (!parse_frame(words[2], &event.frame, error))
        return false;
    GROW(script->events, script->count);
    script->events[script->count++] = event;
    return true;
}

/* Byte-order marks and no-break spaces come from editors and web pages, and cannot be seen. */
static void blank_invisible(char *text)
{
    static const char *const invisible[] = {"\xEF\xBB\xBF", "\xC2\xA0", "\xE3\x80\x80", "\x1A"};
    for (int i = 0; i < COUNT_OF(invisible); i++)
        for (char *at = text; *at; at++)
            if (*at == invisible[i][0] && strncmp(at, invisible[i], strlen(invisible[i])) == 0)
                memset(at, ' ', strlen(invisible[i]));
}

static int in_order_of_time(const void *left, const void *right)
{
    const struct key_event *a = left, *b = right;
    if (a->frame != b->frame)
        return a->frame < b->frame ? -1 : 1;
    return a->line - b->line;
}

bool input_script_parse(struct input_script *script, const char *name, const struct text *source,
                        struct error *error)
{
    *script = (struct input_script){0};
    if (strlen(text_string(source)) != source->length)
        return FAIL(error, "%s: it is UTF-16, or not text: save it as UTF-8", name);
    char *text = memory_copy_string(text_string(source)), *line = text;
    blank_invisible(text);
    bool parsed = true;
    for (int number = 1; parsed && *line; number++) {
        char *end = line + strcspn(line, "\r\n");
        char *next = *end ? end + 1 : end;
        if (string_starts_with(end, "\r\n"))
            next++;
        *end = '\0';
        parsed = parse_line(script, line, number, error);
        if (!parsed)
            error_format(error, "%s:%d: %s", name, number, error->message);
        line = next;
    }
    free(text);
    if (script->count)
        qsort(script->events, (size_t)script->count, sizeof *script->events, in_order_of_time);
    return parsed;
}

void input_script_add_header(struct text *source)
{
    text_add(source, "# gamevpi input script, format 1: key, down or up, frame\n");
}

void input_script_add_event(struct text *source, struct key_event event)
{
    text_add(source, "%s %s %lld\n", key_name(event.key), word_for(event.key, event.down),
             (long long)event.frame);
}

void input_script_add_end(struct text *source, int64_t frames)
{
    text_add(source, "end %lld\n", (long long)frames);
}
