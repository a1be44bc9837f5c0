#include "run/log.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "io/programs/brief.h"

enum { MAX_KEPT_NOTES = 64 << 10 };

void log_add_words(const struct run *run, struct text *text, const char *words)
{
    text_add(text, "%s", "");
    for (const char *at = words; *at; at++) {
        if (run->has_flags && string_starts_with(at, PLUSARG_PREFIX)) {
            text_add(text, "--");
            at += strlen(PLUSARG_PREFIX) - 1;
            continue;
        }
        /* A user's text may hold a terminal's control codes. */
        bool is_control = (unsigned char)*at < ' ' && !strchr("\n\t", *at);
        text_add_bytes(text, is_control ? "?" : at, 1);
    }
}

static void add_message(const struct run *run, struct text *text, const char *words)
{
    struct text indented = {0};
    text_add(&indented, "%s", words);
    text_replace(&indented, "\n", "\n  ");
    log_add_words(run, text, text_string(&indented));
    text_add(text, "\n");
    text_free(&indented);
}

static void print(struct run *run, const char *prefix, const char *words)
{
    struct text message = {0};
    text_add(&message, "%s", prefix);
    add_message(run, &message, words);
    if (run->shows_status)
        log_status(run, "");
    host_print(message.data);
    text_free(&message);
}

static void keep_for_reports(struct run *run, const char *words)
{
    if (run->results.notes.length < MAX_KEPT_NOTES)
        add_message(run, &run->results.notes, words);
}

void log_always(struct run *run, const char *format, ...)
{
    struct text words = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_va(&words, format, arguments);
    va_end(arguments);
    print(run, "", text_string(&words));
    text_free(&words);
}

void log_answer(struct run *run, const char *format, ...)
{
    struct text words = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_va(&words, format, arguments);
    va_end(arguments);
    keep_for_reports(run, text_string(&words));
    print(run, "gamevpi: ", text_string(&words));
    text_free(&words);
}

bool log_is_repeated(const struct run *run, const char *words)
{
    /* A file that is written again may have changed, although its name has not. */
    if (!run->is_watched || run->is_verbose || string_starts_with(words, "wrote "))
        return false;
    struct words before = brief_read(BRIEF_PRINTED_BEFORE);
    bool is_repeated = words_have(&before, words);
    words_free(&before);
    return is_repeated;
}

void log_note(struct run *run, const char *format, ...)
{
    struct text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_va(&text, format, arguments);
    va_end(arguments);
    const char *words = text_string(&text);
    keep_for_reports(run, words);
    if (run->is_watched && !run_is_copy(run))
        brief_add(BRIEF_PRINTED, words);
    bool is_quiet = option_is_on(&run->plusargs, OPT_QUIET) && !run->is_verbose;
    if (!is_quiet && !log_is_repeated(run, words))
        print(run, "gamevpi: ", words);
    text_free(&text);
}

void log_advise_zero(const struct run *run, struct text *text)
{
    if (!option_is_on(&run->plusargs, OPT_ZERO))
        text_add(text,
                 "\nif a register has no reset, give it one; or for an FPGA, add +gamevpi.zero "
                 "to start every register at 0");
}

bool log_has_status_line(const struct run *run)
{
    return isatty(STDERR_FILENO) && !option_is_on(&run->plusargs, OPT_QUIET);
}

void log_status(struct run *run, const char *status)
{
    fprintf(stderr, "\r\033[K%s\r", status);
    run->shows_status = *status != '\0';
}
