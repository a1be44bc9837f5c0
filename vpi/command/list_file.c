#include "command/list_file.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "io/files/file.h"
#include "io/files/path.h"
#include "run/options/options.h"

enum { MAX_BYTES = 8 << 20 };

/* Flags of Icarus and Verilator that take a value, and gamevpi's flag for each. */
static const struct {
    const char *theirs, *ours;
    bool takes_path;
} flags[] = {{"-s --top-module --top", "--top"}, {"-D", "-D"},          {"-P", "-P"},
             {"-I -y -v -l", "-I", true},        {"-f -c", "-f", true}, {"-F", "-F", true}};

/* Drops comments, and expands $NAME, $(NAME) and ${NAME}. A comment starts only at the start of a
 * word, since a path may hold the same characters. */
static bool expand(struct text *expanded, const char *text, struct error *error)
{
    static const char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_0123456789";
    for (const char *at = text; *at;) {
        bool starts_word = at == text || strchr(" \t\r\n", at[-1]);
        size_t bracket = string_starts_with(at, "$(") || string_starts_with(at, "${") ? 1 : 0,
               length = *at == '$' ? strspn(at + 1 + bracket, letters) : 0;
        if (starts_word && string_starts_with(at, "/*") && strstr(at, "*/")) {
            at = strstr(at, "*/") + 2;
        } else if (starts_word && (*at == '#' || string_starts_with(at, "//"))) {
            at += strcspn(at, "\r\n");
        } else if (length && (!bracket || at[2 + length])) {
            char *name = string_format("%.*s", (int)length, at + 1 + bracket);
            if (!getenv(name))
                return FAIL(error, "the variable %s is not set", name);
            text_add(expanded, "%s", getenv(name));
            at += 1 + length + 2 * bracket;
        } else {
            text_add_bytes(expanded, at++, 1);
        }
    }
    return true;
}

/* gamevpi prints its guesses as name=value, alone or in one pair of quotes. */
static bool is_option(const char *word)
{
    return strchr(word, '=') && option_named(word, strcspn(word, "=")) != OPTION_COUNT;
}

/* Icarus takes a whole line for a file's name, spaces included. */
static struct words split(const char *text, const char *folder)
{
    struct words lines = {0}, words = {0};
    words_add_split(&lines, text, "\r\n");
    for (int i = 0; i < lines.count; i++) {
        char *line = lines.items[i] + strspn(lines.items[i], " \t");
        for (char *end = line + strlen(line); end > line && strchr(" \t", end[-1]);)
            *--end = '\0';
        if (*line && file_exists(path_join(folder, line)))
            WORDS_ADD(&words, line);
        else
            words_add_line(&words, line);
    }
    return words;
}

/* Translates a word that needs no value after it. */
static bool translate_word(struct words *arguments, const char *word, const char *folder,
                           struct error *error)
{
    struct words parts = {0};
    words_add_split(&parts, word, *word == '+' ? "+" : " ");
    const char *kind = *word == '+' && parts.count > 1 ? parts.items[0] : "";
    if (words_include("timescale integer-width width-cap", kind))
        return FAIL(error, "+%s+ is not supported: set it in the Verilog", kind);
    if (strcmp(kind, "parameter") == 0) {
        WORDS_ADD(arguments, "-P", word + strlen("+parameter+"));
    } else if (words_include("define incdir libdir libdir-nocase", kind)) {
        for (int i = 1; i < parts.count; i++)
            WORDS_ADD(arguments, *kind == 'd' ? "-D" : "-I",
                      *kind == 'd' ? parts.items[i] : path_join(folder, parts.items[i]));
    } else if (is_option(word)) {
        for (int i = 0; i < parts.count; i++)
            words_add(arguments, string_format("--%s", parts.items[i]));
    } else if (strcmp(kind, "libext") != 0 && !string_starts_with(word, "-W") &&
               !words_include("-g2012 -g2009 -g2005-sv -g2005 -sv", word)) {
        bool is_value = arguments->count &&
                        string_starts_with(arguments->items[arguments->count - 1], "--") &&
                        !file_exists(path_join(folder, word));
        WORDS_ADD(arguments, strchr("+-", *word) || is_value ? word : path_join(folder, word));
    }
    return true;
}

/* Translates the first of the words. Returns how many it took, or 0 after an error. */
static int translate(struct words *arguments, char **words, const char *folder, struct error *error)
{
    const char *word = *words;
    for (int i = 0; i < COUNT_OF(flags); i++) {
        struct words names = {0};
        words_add_split(&names, flags[i].theirs, " ");
        bool is_apart = words_have(&names, word),
             is_joined = strlen(word) > 2 && strchr("Iy", word[1]) &&
                         words_have(&names, string_format("%.2s", word));
        if (is_apart && !words[1])
            return FAIL(error, "%s needs a value", word);
        if (is_apart || is_joined) {
            const char *value = is_apart ? words[1] : word + 2;
            WORDS_ADD(arguments, flags[i].ours,
                      flags[i].takes_path ? path_join(folder, value) : value);
            return is_apart ? 2 : 1;
        }
    }
    return translate_word(arguments, word, folder, error) ? 1 : 0;
}

bool list_file_read(struct words *arguments, const char *path, bool is_relative,
                    struct error *error)
{
    const char *folder = is_relative ? path_folder(path) : ".";
    struct text text = {0}, expanded = {0};
    if (!file_read_text(path, MAX_BYTES, &text, error))
        return false;
    bool is_read = expand(&expanded, text_string(&text), error);
    struct words words = split(text_string(&expanded), folder);
    for (int i = 0; is_read && i < words.count;) {
        int taken = translate(arguments, words.items + i, folder, error);
        is_read = taken > 0;
        i += taken;
    }
    return is_read || FAIL(error, "%s: %s", path, error->message);
}
