/* Finds a process that has a $finish on every path. VPI cannot list the processes that wait, so
 * this reads their code in the compiled file:
 *
 *     T_0 ;                                   a thread, and below it a label within one
 *         %jmp/0xz T_0.1, 8;                  a branch
 *         %fork t_1, S_0x2;                   a task, a named block or a part of a fork
 *     T_0.1 ;
 *         %vpi_call/w 3 12 "$finish" {0 0 0}; on line 12
 *         %end;
 *         .thread T_0;
 */
#include <stdlib.h>
#include <string.h>

#include "base/name_set.h"
#include "base/words.h"
#include "icarus/icarus.h"

struct program {
    struct words lines;
    struct name_set labels;   /* the number is the label's line */
    struct name_set disabled; /* scopes that some `disable` may leave early */
    struct name_set answers;  /* by label: the number is what certain_finish returned */
};

struct walk {
    struct name_set seen;
    bool stops_at_finish;
    int line; /* the highest line of a $finish on the way, or 0 */
};

/* Empty words pad the list, so that an instruction's operands can be read without counting them. */
static struct words words_of(const char *line)
{
    struct words words = {0};
    words_add_split(&words, line, " \t,;\r\n");
    WORDS_ADD(&words, "", "", "", "");
    return words;
}

static int certain_finish(struct program *program, const char *label);

/* NOLINTNEXTLINE(misc-no-recursion): each label is followed once */
static bool reaches_end(struct program *program, struct walk *walk, const char *label)
{
    const struct name_entry *place = name_set_find(&program->labels, label);
    if (!place || !name_set_add_new(&walk->seen, label))
        return false;
    bool has_reached = false, goes_on = true;
    for (int64_t at = place->number; goes_on && at < program->lines.count; at++) {
        struct words words = words_of(program->lines.items[at]);
        bool has_label = !strchr(" \t", *program->lines.items[at]);
        char **word = has_label ? words.items + 1 : words.items;
        bool is_call = string_starts_with(word[0], "%vpi_call");
        int line = 0;
        if (is_call && words_include("\"$finish\" \"$stop\"", word[3]))
            line = (int)strtol(word[2], NULL, 10);
        else if (strcmp(word[0], "%fork") == 0 && !name_set_find(&program->disabled, word[2]))
            line = certain_finish(program, word[1]);
        bool ends_run = line || (is_call && strcmp(word[3], "\"$fatal\"") == 0);
        if (line > walk->line)
            walk->line = line;
        if (strcmp(word[0], "%end") == 0)
            has_reached = true;
        else if (string_starts_with(word[0], "%jmp"))
            has_reached |= reaches_end(program, walk, word[1]);
        goes_on = !words_include("%end %jmp", word[0]) && !(ends_run && walk->stops_at_finish);
        words_free(&words);
    }
    return has_reached;
}

/* Returns the line of a $finish, if the code has an end and cannot get there without ending the
 * run. */
/* NOLINTNEXTLINE(misc-no-recursion): a task that calls itself finds its own answer, 0 so far */
static int certain_finish(struct program *program, const char *label)
{
    struct name_entry *answer = name_set_find(&program->answers, label);
    if (answer)
        return (int)answer->number;
    answer = name_set_add(&program->answers, label);
    struct walk through = {0}, up_to = {.stops_at_finish = true};
    if (reaches_end(program, &through, label) && through.line &&
        !reaches_end(program, &up_to, label))
        answer->number = up_to.line;
    name_set_free(&through.seen);
    name_set_free(&up_to.seen);
    return (int)answer->number;
}

int host_find_certain_finish(void)
{
    struct program program = {0};
    struct words threads = {0};
    FILE *file = compiled_file_open();
    char *text = NULL;
    for (size_t capacity = 0; file && getline(&text, &capacity, file) > 0;) {
        struct words words = words_of(text);
        if (strchr("Tt", *text))
            name_set_add(&program.labels, words.items[0])->number = program.lines.count;
        if (string_starts_with(words.items[0], "%disable"))
            name_set_add(&program.disabled, words.items[1]);
        if (strcmp(words.items[0], ".thread") == 0)
            WORDS_ADD(&threads, words.items[1]);
        WORDS_ADD(&program.lines, text);
        words_free(&words);
    }
    int line = 0;
    for (int i = 0; i < threads.count && !line; i++)
        line = certain_finish(&program, threads.items[i]);
    if (file)
        fclose(file);
    free(text);
    words_free(&threads);
    words_free(&program.lines);
    name_set_free(&program.labels);
    name_set_free(&program.disabled);
    name_set_free(&program.answers);
    return line;
}
