#include "run/log.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "run/run.h"

enum { MAX_KEPT_NOTES = 64 << 10 };

static bool status_is_shown;

static void add_indented(struct text *message, const char *format, va_list arguments)
{
    struct text plain = {0};
    text_add_va(&plain, format, arguments);
    for (const char *at = text_string(&plain); *at; at++) {
        /* A user's text may hold a terminal's control codes. */
        bool is_control = (unsigned char)*at < ' ' && !strchr("\n\t", *at);
        text_add_bytes(message, is_control ? "?" : at, 1);
        if (*at == '\n')
            text_add(message, "  ");
    }
    text_add(message, "\n");
    text_free(&plain);
}

static void print(const struct text *message)
{
    if (status_is_shown)
        log_status("");
    run.host.print(message->data);
}

void log_always(const char *format, ...)
{
    struct text message = {0};
    va_list arguments;
    va_start(arguments, format);
    add_indented(&message, format, arguments);
    va_end(arguments);
    print(&message);
    text_free(&message);
}

void log_note(const char *format, ...)
{
    static const char prefix[] = "gamevpi: ";
    struct text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add(&message, prefix);
    add_indented(&message, format, arguments);
    va_end(arguments);
    if (run.results.notes.length < MAX_KEPT_NOTES)
        text_add(&run.results.notes, "%s", message.data + strlen(prefix));
    if (!option_is_on(&run.plusargs, OPT_QUIET))
        print(&message);
    text_free(&message);
}

bool log_has_status_line(void)
{
    return isatty(STDERR_FILENO) && !option_is_on(&run.plusargs, OPT_QUIET);
}

void log_status(const char *status)
{
    fprintf(stderr, "\r\033[K%s\r", status);
    status_is_shown = *status != '\0';
}
