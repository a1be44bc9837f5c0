#include "command/verilog/preprocess.h"

#include <stdlib.h>
#include <string.h>

#include "command/tool.h"
#include "command/verilog/nesting.h"
#include "io/files/file.h"
#include "io/files/path.h"

enum { MAX_TEXT_BYTES = 256 << 20 };

/* ivlpp is not on PATH, but `iverilog -v` prints where it is. */
static const char *find_ivlpp(const char *work, struct error *error)
{
    static const char label[] = "preprocess: ", name[] = "/ivlpp";
    static char *path;
    if (path)
        return path;
    struct words arguments = {0};
    struct text said = {0};
    WORDS_ADD(&arguments, "iverilog", "-v", "-E", "-o", "nothing.out", "/dev/null");
    tool_run(&(struct request){0}, &arguments, work, &said);
    const char *start = strstr(text_string(&said), label),
               *end = start ? strstr(start, name) : NULL;
    if (end)
        path = string_format("%.*s%s", (int)(end - start - (int)strlen(label)),
                             start + strlen(label), name);
    error_format(error, "iverilog is not on PATH, or does not run: install Icarus Verilog\n%s",
                 text_string(&said));
    return path;
}

/* ivlpp reads its settings as lines of at most 2,047 bytes. */
static bool add_settings(struct text *settings, char letter, const struct words *values,
                         struct error *error)
{
    for (int i = 0; i < values->count; i++) {
        if (strlen(values->items[i]) > 2000 || strchr(values->items[i], '\n'))
            return FAIL(error, "-%c%.40s... is not one line of at most 2,000 characters", letter,
                        values->items[i]);
        text_add(settings, "%c:%s\n", letter, values->items[i]);
    }
    return true;
}

/* Gives each copy the name of its original, in the marks, in `__FILE__ and in messages. */
static void name_originals(struct text *text, const struct preprocessing *input)
{
    struct text named = {0};
    char *folder = string_format("%s/", input->work), *end;
    const char *rest = text_string(text);
    for (const char *copy; (copy = strstr(rest, folder)); rest = end) {
        long number = strtol(copy + strlen(folder), &end, 10);
        bool is_copy =
            end > copy + strlen(folder) && number >= 0 && number < input->originals->count;
        text_add_bytes(&named, rest, (size_t)((is_copy ? copy : end) - rest));
        text_add(&named, "%s", is_copy ? input->originals->items[number] : "");
    }
    text_add_bytes(&named, rest, strlen(rest));
    text_free(text);
    *text = named;
}

static bool run_ivlpp(struct design_text *design, const struct preprocessing *input,
                      const struct request *request, const char *ivlpp, struct error *error)
{
    struct text settings = {0};
    struct words arguments = {0};
    char *settings_path = path_join(input->work, "ivlpp.flags"),
         *output = path_join(input->work, "preprocessed.v");
    WORDS_ADD(&arguments, ivlpp, "-L", "-F", settings_path, "-o", output, "--");
    words_add_all(&arguments, &input->files);
    bool is_ready = add_settings(&settings, 'D', &input->defines, error) &&
                    add_settings(&settings, 'I', input->include_folders, error);
    text_add(&settings, "I:%.*sinclude\n", (int)(path_name(ivlpp) - ivlpp), ivlpp);
    if (!is_ready || !file_write(settings_path, &settings, error))
        return false;
    int status = tool_run(request, &arguments, NULL, &design->warnings);
    name_originals(&design->warnings, input);
    if (status != 0)
        return FAIL(error, "the sources cannot be preprocessed\n%s", design->warnings.data);
    return file_read_text(output, MAX_TEXT_BYTES, &design->text, error);
}

/* Blanks out encrypted modules, which then count as missing. An encrypted body inside a plain
 * module is left for the compiler to refuse. */
static void blank_encrypted(char *text)
{
    static const char end_mark[] = "`pragma protect end_protected";
    for (char *at = text, *end;
         (at = strstr(at, "`pragma protect begin_protected")) && (end = strstr(at, end_mark));
         at = end) {
        const char *before = at;
        while (before > text && !string_starts_with(before, "\nmodule ") &&
               !string_starts_with(before, "endmodule"))
            before--;
        bool is_inside_module = *before == '\n';
        for (end += strlen(end_mark); !is_inside_module && at < end; at++)
            *at = *at == '\n' ? '\n' : ' ';
    }
}

bool preprocess(struct design_text *design, const struct preprocessing *input,
                const struct request *request, struct error *error)
{
    outline_free(&design->outline);
    tokens_free(&design->tokens);
    text_free(&design->text);
    text_free(&design->warnings);
    const char *ivlpp = find_ivlpp(input->work, error);
    if (!ivlpp || !run_ivlpp(design, input, request, ivlpp, error))
        return false;
    name_originals(&design->text, input);
    blank_encrypted(design->text.data);
    for (;;) {
        tokens_read(&design->tokens, design->text.data, &input->paths);
        outline_read(&design->outline, &design->tokens);
        if (!nesting_move_out(&design->text, &design->outline))
            return true;
        outline_free(&design->outline);
        tokens_free(&design->tokens);
    }
}
