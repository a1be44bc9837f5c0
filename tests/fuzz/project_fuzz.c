/* A project's files, through every phase of the command up to the engine. In place of ivlpp, which
 * never ends on a macro that holds itself, the files are only joined. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "command/list_file.h"
#include "command/tool.h"
#include "command/vendor/clock_paths.h"
#include "command/vendor/stand_in.h"
#include "io/files/file.h"

static struct error error;

int tool_run(const struct request *request, const struct words *arguments, const char *folder,
             struct text *output)
{
    enum { OUTPUT = 5, FIRST_FILE = 7 };
    (void)request;
    text_add(output, "%s", folder ? "preprocess: /ivlpp" : "top.v:1: warning: macro M undefined\n");
    struct text joined = {0};
    for (int i = FIRST_FILE; i < arguments->count; i++) {
        text_add(&joined, "\n`line 1 \"%s\" 0\n", arguments->items[i]);
        file_read(arguments->items[i], 1 << 20, &joined, &error);
    }
    bool is_written = folder || file_write(arguments->items[OUTPUT], &joined, &error);
    text_free(&joined);
    return !is_written;
}

static void write_file(const char *name, const char *start, const uint8_t *bytes, size_t count,
                       const char *end)
{
    struct text text = {0};
    text_add(&text, "%s", start);
    text_add_bytes(&text, bytes, count);
    text_add(&text, "%s", end);
    file_write(name, &text, &error);
    text_free(&text);
}

static void adapt(struct plan *plan)
{
    struct adaptation adaptation;
    if (!plan_adapt(plan, &adaptation, &error))
        return;
    stand_ins_adapt(plan, &adaptation, &error);
    clock_paths_trace(plan);
    chip_wake_logic(&adaptation, plan->top);
    for_verilator_propose(&adaptation, &plan->design.tokens, &plan->design.outline, false);
    index_widths_keep(&adaptation, plan->top);
    first_edges_await_values(&adaptation, &plan->scopes);
    adapt_answer(&adaptation, "top.v:1: error\ntop.v:2: error\n");
    struct text text = adapt_apply(&adaptation);
    text_free(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    static const char usual[] =
        "module top (input clk, output hs); part p (clk, hs); rom r (.clka(clk)); endmodule";
    static const char *const files[][3] = {
        {"top.v", "module top (input clk, output hs, ", "endmodule"},
        {"top.v", "module top (input clk, output hs); ", " endmodule"},
        {"top.v", "module top (output hs); function f(input a); ", " endmodule"},
        {"part.v", "`define M\nmodule part ", ""},
        {"a.qsf", "set_global_assignment -name ", ""},
        {"a.xpr", "<Project><File Path=\"top.v\">", "</File></Project>"},
        {"a.xdc", "set p 5; create_clock -period ",
         "\nset_property PACKAGE_PIN W5 [get_ports clk]"},
        {"a.ucf", "NET clk LOC = ", ""},
        {"info.yaml", "project: ", ""},
        {"rom.xci", "{\"depth\": [{\"value\": 2}], \"data_width\": [{\"value\": ", "}]}"},
        {"a.f", "", ""}};
    static char folder[] = "project-XXXXXX";
    if (strstr(folder, "XXXXXX") && (!mkdtemp(folder) || chdir(folder) != 0))
        abort();
    const char *const *file = files[count % (sizeof files / sizeof *files)];
    write_file("top.v", usual, bytes, 0, "");
    write_file(file[0], file[1], bytes, count, file[2]);
    static const char *const macros[] = {NULL};
    struct request request = {0};
    struct plan plan;
    list_file_read(&(struct words){0}, "a.f", true, &error);
    WORDS_ADD(&request.paths, ".");
    if (plan_open(&plan, &request, ".work", macros, &error) && plan_complete(&plan, &error))
        adapt(&plan);
    outline_free(&plan.design.outline);
    tokens_free(&plan.design.tokens);
    unlink(file[0]);
    return 0;
}
