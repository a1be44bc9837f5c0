/* Reading the C++ that Verilator generates, and rearranging it. */
#include "command/engines/generated/reader.h"
#include "command/engines/generated/regions.h"
#include "command/engines/generated/uses.h"
#include "command/engines/stepping/interpreter.h"
#include "command/engines/stepping/laziness.h"
#include "command/engines/stepping/schedule.h"
#include "command/engines/stepping/writer.h"
#include "test.h"

/* The command ends with its one job, and frees little. */
const char *__asan_default_options(void); /* NOLINT: the sanitizer's own name */
const char *__asan_default_options(void)  /* NOLINT */
{
    return "detect_leaks=0";
}

#define FUNCTION(name, body)                                                                       \
    "void " ROOT_CLASS "___" name "(" ROOT_CLASS "* vlSelf) {\n " body "\n}\n"

static const char header[] =
    "    VL_IN8(clk,0,0);\n    CData/*0:0*/ on;\n    SData/*9:0*/ x;\n"
    "    SData/*9:0*/ y;\n    IData/*31:0*/ i;\n    VlWide<3>/*69:0*/ wide;\n"
    "    VlUnpacked<CData/*7:0*/, 8> memory;\n    std::string words;\n"
    "    CData/*0:0*/ __Vtrigprev;\n    VlTriggerVec<2> __VactTriggered;\n"
    "    VlTriggerVec<2> __VnbaTriggered;\n";
static struct code code;

static const struct function *function_of(const char *body)
{
    code = code_open(string_format(FUNCTION("f", "%s"), body), header);
    return code_function(&code, ROOT_CLASS "___f");
}

TEST(statements_and_expressions_become_trees)
{
    struct block block = reader_read(
        function_of("VL_DEBUG_IF(VL_DBG_MSGF(\"}\"); );\n // Init {\n CData/*3:0*/ t;\n t = 0;\n"
                    "#ifdef VL_DEBUG\n dump();\n#endif\n"
                    " if (vlSelfRef.on) { t = (0xfU & ((IData)(1U) + vlSelf->memory\n[2U])); } "
                    "else if (t) { f(t); }"));
    assert_int_equal(block.count, 2);
    assert_true(block.items[0]->kind == STATEMENT_DECLARE && block.items[0]->is_zeroed);
    const struct statement *choice = block.items[1];
    assert_true(expression_is(choice->value, EXPRESSION_MEMBER, "on"));
    assert_int_equal(choice->branches[1].items[0]->kind, STATEMENT_IF);
    const struct expression *value = choice->branches[0].items[0]->value;
    assert_int_equal(value->operands[0]->number, 15);
    assert_int_equal(value->operands[1]->operands[1]->kind, EXPRESSION_INDEX);
    assert_true(name_set_find(&code.members, "clk")->flags &&
                !name_set_find(&code.members, "x")->flags);
}

TEST(the_zeroing_of_an_array_belongs_to_its_declaration)
{
#define EACH(index, body) "for (int " index " = 0; " index " < 2; ++" index ") {\n" body "}\n"
    static const char *const zeroings[] = {
        "VL_ZERO_W(70, t);",
        EACH("__Vi0", EACH("__Vi1", "t[__Vi0][__Vi1] = 0;")),
        EACH("__Vi0", "VL_ZERO_W(70, t[__Vi0]);"),
    };
    static const char *const others[] = {"VL_ZERO_W(70, u);", EACH("__Vi0", "t[__Vi0] = 1;")};
    for (int i = 0; i < COUNT_OF(zeroings); i++) {
        struct block block = reader_read(function_of(string_format("T t;\n%s", zeroings[i])));
        assert_true(block.count == 1 && block.items[0]->is_zeroed);
    }
    for (int i = 0; i < COUNT_OF(others); i++) {
        struct block block = reader_read(function_of(string_format("T t;\n%s", others[i])));
        assert_true(block.count == 2 && !block.items[0]->is_zeroed);
    }
}

TEST(what_has_another_shape_is_left_unread)
{
    struct block block =
        reader_read(function_of("x = (a + b * c); (kept<3> = x); for (int i = 0; i "
                                "< 2; ++i) { f(); } { goto end; end: ; }"));
    assert_int_equal(block.count, 4);
    for (int i = 0; i < 3; i++)
        assert_int_equal(block.items[i]->value->kind, EXPRESSION_UNREAD);
    assert_true(block.items[3]->branches[0].items[0]->is_sealed);
}

TEST(nesting_is_read_only_to_a_limit)
{
    enum { DEEP = 50000 };
    struct text text = {0};
    for (int i = 0; i < DEEP; i++)
        text_add(&text, "if (a) { b = 1; } else ");
    text_add(&text, "{ b = 2; } c = ");
    for (int i = 0; i < 2 * DEEP; i++)
        text_add(&text, i < DEEP ? "(~ " : i == DEEP ? "a)" : ")");
    text_add(&text, "; d = 1;");
    struct block block = reader_read(function_of(text.data));
    assert_int_equal(block.count, 3);
    assert_true(expression_is(block.items[2]->target, EXPRESSION_NAME, "d"));
}

static struct variables variables;

static struct block block_of(const char *body)
{
    const struct function *function = function_of(body);
    variables = (struct variables){&code};
    struct block block = variables_read(&variables, function);
    variables_split(&variables, (const struct block *[]){&block}, 1);
    return block;
}

/* As in "x:r y:rw", and then "impure" if it is. */
static const char *described(struct uses uses)
{
    struct text text = {0};
    for (const struct use *it = uses.items; it < uses.items + uses.count; it++)
        text_add(&text, "%s:%s%s ", it->variable->name, it->is_read ? "r" : "",
                 it->is_written ? "w" : "");
    text_add(&text, "%s", uses.is_unbounded ? "unbounded" : uses.is_impure ? "impure" : "pure");
    return text.data;
}

TEST(a_call_moves_out_of_an_expression_and_keeps_its_condition)
{
#define CALL "([&]() { vlSelf->y = vlSelf->x; }(), (IData)(vlSelf->y))"
    static const struct {
        const char *statement;
        int side;
    } cases[] = {
        {"if ((vlSelf->on && " CALL ")) { vlSelf->i = 1U; }", 0},
        {"vlSelf->i = (vlSelf->on || (1U & " CALL "));", 1},
        {"vlSelf->i = (vlSelf->on ? " CALL " : 2U);", 0},
        {"vlSelf->i = (vlSelf->on ? 2U : " CALL ");", 1},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct block block = block_of(cases[i].statement);
        const struct block *branches = block.items[1]->branches;
        assert_true(block.count == 3 && !uses_of_block(&block).is_impure);
        assert_string_equal(described(uses_of_block(&branches[cases[i].side])), "x:r y:w pure");
        assert_int_equal(branches[!cases[i].side].count, 0);
    }
    struct block nested = block_of("vlSelf->i = (vlSelf->on ? (vlSelf->x ? " CALL " : 1U) : 2U);");
    assert_false(uses_of_block(&nested).is_impure);
    assert_int_equal(block_of("while (" CALL ") { vlSelf->i = 1U; }").count, 1);
    assert_int_equal(block_of("vlSelf->i = (" CALL " + 1U + 2U);").count, 1);
}

TEST(uses_err_towards_more)
{
    static const char *const cases[][2] = {
        {"vlSelf->x = (vlSelf->y + vlSelf->memory[3U]);", "y:r memory[3]:r x:w pure"},
        {"vlSelf->memory[vlSelf->x] = vlSelf->memory[3U];", "memory:rw x:r pure"},
        {"VlWide<3> t; VL_ADD_W(3, t, vlSelf->wide, vlSelf->wide);", "t:w wide:r pure"},
        {"VL_ASSIGNSEL_WI(70, 4, vlSelf->x, vlSelf->wide, 1U);", "wide:rw x:r pure"},
        {"VL_WRITEF(\"%d\", vlSelf->i);", "i:r impure"},
        {"vlSelf->x = VL_RANDOM_SEEDED_II(vlSelf->i);", "i:rw x:w impure"},
        {"vlSelf->on = (VL_TIME_Q() > 5U);", "on:w impure"},
        {"vlSelf->on = (vlSelf->words == vlSelf->words);", "words:r on:w impure"},
        {"vlSelf->x = vlSymsp->TOP__bus.x;", "x:w impure"},
        {"Vtop_bus___nba(&vlSymsp->TOP__bus);", "unbounded"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct block block = block_of(cases[i][0]);
        assert_string_equal(described(uses_of_block(&block)), cases[i][1]);
    }
}

TEST(a_read_is_exposed_unless_every_path_has_written)
{
    struct block block =
        block_of("if (vlSelf->on) { vlSelf->x = 1U; vlSelf->y = 1U; } else { vlSelf->x = 2U; }"
                 "vlSelf->i = (vlSelf->x + vlSelf->y);");
    assert_string_equal(described(uses_exposed(&block)), "on:r y:r pure");
}

#define EDGE "((IData)(vlSelf->clk) & (~ (IData)(vlSelf->__Vtrigprev)))"
#define PAST "vlSelf->__Vtrigprev = vlSelf->clk;"
#define LOOP                                                                                       \
    "vlSelf->i = 0U; while ((9U > vlSelf->i)) { vlSelf->x = (vlSelf->x + vlSelf->i); vlSelf->i = " \
    "(1U + vlSelf->i); }"

static struct regions *regions_of(const char *source)
{
    code = code_open(source, header);
    return regions_find(&code);
}

TEST(regions_are_known_by_their_shape)
{
    static const char *const arrangements[] = {
        FUNCTION("eval_triggers__act", "vlSelf->__VactTriggered.at(1U) = " EDGE ";" PAST)
            FUNCTION("eval_nba", "if (vlSelf->__VnbaTriggered.at(1U)) { " ROOT_CLASS
                                 "___body(vlSelf); }") FUNCTION("body", LOOP),
        FUNCTION("eval_phase__act",
                 "{ vlSelf->__VactTriggered[0U] = (QData)((" EDGE " << 1U));" PAST "} return (0U);")
            FUNCTION("eval_phase__nba",
                     "CData __VnbaExecute; if (__VnbaExecute) {"
                     " if ((2ULL & vlSelf->__VnbaTriggered[0U])) { {" LOOP "} } }"),
    };
    for (int i = 0; i < COUNT_OF(arrangements); i++) {
        const struct regions *regions = regions_of(arrangements[i]);
        assert_null(regions->unknown);
        assert_true(regions->triggers.count == 1 && regions->source_count == 1 &&
                    regions->updating.count == 1);
        const struct statement *triggered = regions->updating.items[0];
        assert_int_equal(triggered->value->number, 2);
        assert_string_equal(described(*uses_of(triggered->branches[0].items[0])),
                            "index:rw x:rw pure");
    }
    assert_non_null(regions_of(FUNCTION("eval_nba", "vlSelf->x = 1U;"))->unknown);
    assert_non_null(regions_of(FUNCTION("eval_updates", ""))->unknown);
}

TEST(a_local_is_zeroed_if_it_is_read_first)
{
    const struct regions *regions = regions_of(FUNCTION(
        "eval_nba", "CData __VdlyMask__x; __VdlyMask__x = 0; CData __VdlyVal__m; __VdlyVal__m = 0;"
                    "if (vlSelf->__VnbaTriggered.at(0U)) { if (vlSelf->on) { __VdlyMask__x = 1U; "
                    "__VdlyVal__m = 1U; }"
                    " vlSelf->x = __VdlyMask__x; if (vlSelf->on) { vlSelf->y = __VdlyVal__m; } }"));
    const struct block *inside = &regions->updating.items[0]->branches[0];
    assert_int_equal(inside->count, 4);
    assert_string_equal(described(*uses_of(inside->items[0])), "__VdlyMask__x:w pure");
}

TEST(the_interpreter_computes_as_verilator_does)
{
    static const struct {
        const char *body;
        uint64_t result;
    } cases[] = {
        {LOOP "vlSelf->i = vlSelf->x;", 36},
        {"vlSelf->i = ((2U - 3U) >> 28U);", 15},
        {"vlSelf->i = VL_LTS_III(32, VL_EXTENDS_II(32,4, 0xeU), 1U);", 1},
        {"vlSelf->i = (IData)((((QData)(1U) << 40U) >> 38U));", 4},
        {"{ while (1U) { vlSelf->i = (1U + vlSelf->i); if ((vlSelf->i == 3U)) { goto out; } } out: "
         "; }",
         3},
        {"do { vlSelf->i = 7U; } while (true);", 7},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct block block = block_of(cases[i].body);
        struct interpreter *interpreter = interpreter_new(&(struct regions){variables, .words = 1});
        interpreter->fuel = 1000;
        interpreter_run(interpreter, interpreter_prepare(interpreter, &block));
        assert_int_equal(*interpreter->cells[variables_member(&variables, "i")->number].words,
                         cases[i].result);
    }
}

TEST(statements_move_only_past_those_that_they_do_not_depend_on)
{
    struct block block =
        block_of("vlSelf->on = 1U; vlSelf->x = vlSelf->y; vlSelf->y = 2U; vlSelf->i = 3U;"
                 "VL_WRITEF(\"\"); vlSelf->on = 0U;");
    const struct run kinds[] = {{1}, {0}, {1}, {0}, {0}, {1}};
    static const char *const expected[] = {"y:r x:w pure", "on:w y:w pure", "i:w impure",
                                           "on:w pure"};
    struct runs runs = schedule_runs(&block, kinds);
    assert_int_equal(runs.count, COUNT_OF(expected));
    for (int i = 0; i < runs.count; i++)
        assert_string_equal(described(uses_of_block(&runs.items[i].statements)), expected[i]);
}

#define SPRITE "vlSelf->on = (((vlSelf->x > 4U) & (~ vlSelf->y)) & (vlSelf->y < 9U));"

TEST(a_test_of_the_line_comes_before_that_of_the_pixel)
{
    struct block block = block_of(SPRITE "vlSelf->i = (vlSelf->x & vlSelf->y);");
    variables_member(&variables, "x")->changes = 1;
    for (int i = 0; i < block.count; i++) {
        laziness_put_slow_terms_first(block.items[i], 0.5);
        assert_true(laziness_estimate(block.items[i], 0.5).reach == (i ? 1 : 0.25));
    }
}

TEST(code_is_written_back_with_its_meaning)
{
    struct block block = block_of(
        SPRITE
        "vlSelf->i = f(\"a;\", {1.5e-3, g()}, (a.b * 2 + vlSelfRef.x), vlSelf->words.at(1U));");
    variables_member(&variables, "x")->changes = 1;
    laziness_put_slow_terms_first(block.items[0], 0.5);
    laziness_stay_awake(&(struct block){block.items, 1}, 0.5, 7);
    assert_string_equal(
        writer_spell(block.items[0]->value),
        "(((~ vlSelf->y) & (vlSelf->y < 9U)) ? STAY_AWAKE(7U, (vlSelf->x > 4U)) : 0U)");
    assert_string_equal(writer_spell(block.items[1]->value),
                        "f(\"a;\", {1.5e-3, g()}, (a.b * 2 + vlSelf->x), vlSelf->words.at(1U))");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(statements_and_expressions_become_trees),
        cmocka_unit_test(the_zeroing_of_an_array_belongs_to_its_declaration),
        cmocka_unit_test(what_has_another_shape_is_left_unread),
        cmocka_unit_test(nesting_is_read_only_to_a_limit),
        cmocka_unit_test(a_call_moves_out_of_an_expression_and_keeps_its_condition),
        cmocka_unit_test(uses_err_towards_more),
        cmocka_unit_test(a_read_is_exposed_unless_every_path_has_written),
        cmocka_unit_test(regions_are_known_by_their_shape),
        cmocka_unit_test(a_local_is_zeroed_if_it_is_read_first),
        cmocka_unit_test(the_interpreter_computes_as_verilator_does),
        cmocka_unit_test(statements_move_only_past_those_that_they_do_not_depend_on),
        cmocka_unit_test(a_test_of_the_line_comes_before_that_of_the_pixel),
        cmocka_unit_test(code_is_written_back_with_its_meaning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
