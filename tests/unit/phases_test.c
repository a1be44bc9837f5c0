/* The phases of the command that need no other program: tokens, outline, adapt and discover. */
#include "command/project/project.h"
#include "command/verilog/adapt.h"
#include "io/files/file.h"
#include "test.h"

/* The command ends with its one job, and frees little. */
const char *__asan_default_options(void); /* NOLINT: the sanitizer's own name */
const char *__asan_default_options(void)  /* NOLINT */
{
    return "detect_leaks=0";
}

static struct design_text design;

static const struct module *outline_of(const char *text)
{
    char *paths[] = {"a.v", "b.v"};
    design.text = (struct text){(char *)text};
    tokens_read(&design.tokens, text, &(struct words){paths, 2});
    outline_read(&design.outline, &design.tokens);
    return design.outline.modules[0];
}

TEST(a_token_knows_its_file_and_line)
{
    outline_of(
        "`line 1 \"a.v\" 0\nmodule /* \n */ m;\n`line 7 \"my inc.vh\" 1\n(* a *) x == 8'hff\n"
        "`line 1 \"b.v\" 0\n@(*) \"//\"");
    static const struct {
        const char *text, *path;
        int line, source;
    } expected[] = {{"module", "a.v", 1},  {"m", "a.v", 2},        {";", "a.v", 2},
                    {"x", "my inc.vh", 7}, {"==", "my inc.vh", 7}, {"8'hff", "my inc.vh", 7},
                    {"@", "b.v", 1, 1},    {"(", "b.v", 1, 1},     {"*", "b.v", 1, 1},
                    {")", "b.v", 1, 1},    {"\"//\"", "b.v", 1, 1}};
    for (int i = 0; i < COUNT_OF(expected); i++) {
        const struct token *token = tokens_first(&design.tokens) + i;
        assert_string_equal(token->text, expected[i].text);
        assert_string_equal(token->origin->path, expected[i].path);
        assert_int_equal(token->line, expected[i].line);
        assert_int_equal(token->origin->source, expected[i].source);
    }
}

TEST(the_outline_has_ports_instances_and_clocks)
{
    const struct module *module = outline_of(
        "module m #(parameter W = 1) (tick, q); input tick; output [W-1:0] q;\n"
        "task t(input q); call(q); endtask always @(posedge tick) if (q <= 1) {r, q} <= p::A; else "
        "call(q);\n"
        "generate case (W) 0, 1: one #(.N(2)) a (.i(tick), .o(q[0])), b (); default: begin : g two "
        "c (tick + 1); end\n"
        "endcase endgenerate defparam c.M = 1; endmodule module ((( module e (input a); endmodule");
    assert_int_equal(module->port_count, 2);
    assert_int_equal(module_port(module, "q")->direction, DIRECTION_OUT);
    assert_string_equal(module->clock, "tick");
    assert_true(name_set_find(&module->assigned, "r") && !name_set_find(&module->assigned, "tick"));
    assert_int_equal(module->instance_count, 3);
    assert_true(instance_connection(&module->instances[0], "o")->is_plain);
    assert_true(words_have(&module->instances[1].parameters, "N") &&
                words_have(&module->instances[2].parameters, "M"));
    assert_false(module->instances[2].connections[0].is_plain);
    assert_string_equal(design.outline.package_uses[0].name, "p");
    assert_string_equal(design.outline.modules[2]->name, "e");
    assert_false(design.outline.modules[2]->has_body);
}

TEST(an_edit_inside_a_bracket_that_is_never_closed_is_dropped)
{
    static const char text[] = "module m; part p (.a( b;\nendmodule";
    const struct token *open = outline_of(text)->instances[0].connection_list + 3;
    struct adaptation adaptation = {text};
    adapt_propose(&adaptation, ALWAYS, "%s", "");
    adapt_remove(&adaptation, open + 1, token_after(open) - 2);
    assert_string_equal(adapt_apply(&adaptation).data, text);
}

TEST(a_fix_waits_for_a_complaint_about_its_line)
{
    static const char text[] = "module m (input a,\n);\nwire b;\nwire c;\nwire d;;\nendmodule";
    struct adaptation adaptation = {text};
    fixes_propose(&adaptation, &design.outline, outline_of(text));
    assert_false(adapt_answer(&adaptation, "a.v:4: error\nb.v:1: error\na.v:1: warning: no\n"));
    assert_string_equal(adapt_apply(&adaptation).data, text);
    assert_true(adapt_answer(&adaptation, "%Error: a.v:2:1: syntax error\n"));
    assert_string_equal(adapt_apply(&adaptation).data,
                        "module m (input a  \n);\nwire b;\nwire c;\nwire d;;\nendmodule");
    assert_false(adapt_answer(&adaptation, "a.v:2: error\n"));
}

TEST(an_imitation_that_does_not_compile_is_withdrawn)
{
    static const char text[] = "module m; always @* a = b; endmodule";
    struct adaptation adaptation = {text};
    chip_wake_logic(&adaptation, outline_of(text));
    assert_contains(adapt_apply(&adaptation).data, "awake");
    assert_true(adapt_answer(&adaptation, "a.v:1: error\n"));
    assert_string_equal(adapt_apply(&adaptation).data, text);
}

static void save(const char *path, const char *text)
{
    assert_true(file_write(path, &(struct text){(char *)text, strlen(text)}, &(struct error){""}));
}

TEST(a_project_file_gives_the_first_list)
{
    save("phases/p.qsf", "set_global_assignment -name VERILOG_FILE z.v\nset_global_assignment "
                         "-name VERILOG_FILE \"my top.v\"\n"
                         "set_global_assignment -name VERILOG_MACRO A=1");
    save("phases/my top.v", "module top (input clk, output hsync); endmodule");
    save("phases/z.v", "");
    struct request request = {0};
    struct project project;
    WORDS_ADD(&request.paths, "phases");
    assert_true(project_discover(&project, &request, "phases/.work", &(struct error){""}));
    assert_string_equal(project.top, "top");
    assert_int_equal(project.source_count, 2);
    assert_string_equal(project.sources[1].path, "phases/my top.v");
    assert_string_equal(project.defines.items[0], "A=1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_token_knows_its_file_and_line),
        cmocka_unit_test(the_outline_has_ports_instances_and_clocks),
        cmocka_unit_test(an_edit_inside_a_bracket_that_is_never_closed_is_dropped),
        cmocka_unit_test(a_fix_waits_for_a_complaint_about_its_line),
        cmocka_unit_test(an_imitation_that_does_not_compile_is_withdrawn),
        cmocka_unit_test(a_project_file_gives_the_first_list),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
