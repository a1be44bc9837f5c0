/* Edits vvp's assembly, where a test for X costs only one more jump. In Verilog, each condition
 * would have to be evaluated twice. These lines are the same in Icarus 11 to 13:
 *
 *     %jmp/0xz  T_1.2, 8;       an `if` on flag 8. A loop has one space after the opcode.
 *
 *     %dup/vec4;                a `case` compares its value, on the stack, with a constant.
 *     %pushi/vec4 1, 0, 4;      Each further item follows a %jmp/1.
 *     %cmp/u;
 */
#include "command/engines/vvp_conditions.h"

#include <stdlib.h>
#include <string.h>

static const char if_jump[] = "    %jmp/0xz  ";

static const char *next_line(const char *line)
{
    line += strcspn(line, "\n");
    return *line ? line + 1 : line;
}

static bool starts_case(const char *before, const char *line)
{
    const char *second = next_line(line), *third = next_line(second);
    return string_starts_with(line, "    %dup/vec4;") &&
           !string_starts_with(before, "    %jmp/1 ") &&
           string_starts_with(second, "    %pushi/vec4 ") &&
           (string_starts_with(third, "    %cmp/u;") || string_starts_with(third, "    %cmp/z;"));
}

/* Leaves the plugin's answer in a flag. */
static void add_question(struct text *text, const char *function, long flag)
{
    text_add(text, "    %%vpi_func 0 0 \"%s\" 32 {0 0 0};\n    %%or/r;\n    %%flag_set/vec4 %ld;\n",
             function, flag);
}

static void add_if(struct text *text, const char *line, long label)
{
    const char *otherwise = line + strlen(if_jump);
    int length = (int)strcspn(otherwise, ",");
    long flag = strtol(otherwise + length + 1, NULL, 10);
    text_add(text, "    %%jmp/0 %.*s, %ld;\n    %%jmp/1 X_%ld, %ld;\n", length, otherwise, flag,
             label, flag);
    add_question(text, "$gamevpi_x_in_if", flag);
    text_add(text, "    %%jmp/0 %.*s, %ld;\nX_%ld ;\n", length, otherwise, flag, label);
}

/* A value equals itself, on flag 4, unless it has an X. Between two inversions, %cast2 turns each X
 * into a one. So the value becomes cast2(value | (~cast2(~value) & the plugin's bits)). */
static void add_case(struct text *text, const char *line, long label)
{
    const char *width = strchr(strchr(next_line(line), ',') + 1, ',') + 1;
    text_add(text, "    %%dup/vec4;\n    %%dup/vec4;\n    %%cmp/e;\n    %%jmp/1 X_%ld, 4;\n",
             label);
    add_question(text, "$gamevpi_x_in_case", 4);
    text_add(text,
             "    %%jmp/0 X_%ld, 4;\n    %%dup/vec4;\n    %%inv;\n    %%cast2;\n    %%inv;\n"
             "    %%vpi_func 0 0 \"$gamevpi_x_bits\" 32 {0 0 0};\n    %%pad/s %ld;\n"
             "    %%and;\n    %%or;\n    %%cast2;\nX_%ld ;\n",
             label, strtol(width, NULL, 10), label);
}

struct text vvp_ask_about_x(const char *compiled)
{
    struct text text = {0};
    for (const char *before = "", *line = compiled; *line; before = line, line = next_line(line)) {
        if (string_starts_with(line, if_jump)) {
            add_if(&text, line, line - compiled);
            continue;
        }
        if (starts_case(before, line))
            add_case(&text, line, line - compiled);
        text_add_bytes(&text, line, (size_t)(next_line(line) - line));
    }
    return text;
}
