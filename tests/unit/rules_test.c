/* The rules of the known designs, each against a small model with one fault in it. */
#include "fake_host.h"
#include "test.h"
#include "watch/hierarchy.h"

static handle_t uut;

static handle_t pin(const char *name)
{
    return find_in(uut, THE_SIGNALS, name);
}

/* Takes "name=value name=value", in which a value may be x. */
static void assign(const char *assignments)
{
    char *words = memory_copy_string(assignments), *rest;
    for (char *word = strtok_r(words, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
        char *value = strchr(word, '=');
        *value++ = '\0';
        if (*value == 'x')
            fake_set_unknown(pin(word));
        else
            fake_set(pin(word), strtoull(value, NULL, 0));
    }
    free(words);
}

static void clock_edge(const char *updates)
{
    assign("clk=1");
    fake_yield();
    assign(updates);
    fake_wait(10);
    assign("clk=0");
    fake_wait(10);
}

static void begin(const char *members, const char *task, const char *options)
{
    uut = fake_module(fake_begin("+gamevpi.stop"), "uut", members);
    struct call *check = FAKE_CALL(task, uut, fake_text(options));
    fake_start();
    fake_run(check);
}

static void release_reset(const char *state)
{
    assign("clk=0 rst_n=0");
    fake_wait(10);
    clock_edge(state);
    assign("rst_n=1");
    fake_wait(10);
}

static void expect_rule(const char *rule)
{
    int status = fake_end();
    char *words = rule ? string_format("rule: %s\n", rule) : string_format("1 passed");
    assert_contains(fake_output(), words);
    assert_int_equal(status, rule != NULL);
    free(words);
}

/* Each case puts the game somewhere, as a testbench would, and gives what one step makes of it. */
TEST(each_rule_of_breakout_checks_one_step)
{
    static const struct {
        const char *options, *before, *after, *rule;
    } cases[] = {
        {"", "ball_x=100 ball_y=200", "ball_x=101 ball_y=199", NULL},
        {"", "ball_x=100 ball_y=200", "ball_x=102 ball_y=198", "speed"},
        {"speed=2", "ball_x=100 ball_y=200", "ball_x=102 ball_y=198", NULL},
        {"", "ball_x=100 ball_y=200", "ball_y=199", "pace"},
        {"", "ball_x=100 ball_y=200", "ball_x=x ball_y=199", "unknown"},
        {"", "ball_x=100 ball_y=200", "ball_x=101 ball_y=199 ball_dir_x=0", "turns"},
        {"except=turns", "ball_x=100 ball_y=200", "ball_x=101 ball_y=199 ball_dir_x=0", NULL},
        {"", "ball_x=632 ball_y=200", "ball_x=633 ball_y=199", "walls"},
        {"", "ball_x=633 ball_y=200", "ball_x=634 ball_y=199 ball_dir_x=0", "field"},
        {"", "ball_x=9 ball_y=472 ball_dir_y=1", "ball_x=10 ball_y=473", "floor"},
        {"", "ball_x=379 ball_y=450 ball_dir_y=1", "ball_x=380 ball_y=451", "paddle"},
        {"paddle=79", "ball_x=379 ball_y=450 ball_dir_y=1", "ball_x=380 ball_y=451", NULL},
        {"", "ball_x=9 ball_y=75", "ball_x=10 ball_y=74 ball_dir_y=1 bricks=0xFEFF score=1", NULL},
        {"", "ball_x=9 ball_y=75", "ball_x=10 ball_y=74 bricks=0xFEFF score=1", "bounce"},
        {"", "ball_x=9 ball_y=75", "ball_x=10 ball_y=74 ball_dir_y=1 bricks=0xFEFF", "score"},
        {"points=3", "ball_x=9 ball_y=75", "ball_x=10 ball_y=74 ball_dir_y=1 bricks=0xFEFF score=3",
         NULL},
        {"", "ball_x=9 ball_y=75", "ball_x=10 ball_y=74 ball_dir_y=1", "bricks"},
        {"hits=2", "ball_x=9 ball_y=75", "ball_x=10 ball_y=74 ball_dir_y=1", NULL},
        {"", "ball_x=9 ball_y=99 bricks=0xFFFE score=1", "ball_x=10 ball_y=98 bricks=0xFFFD",
         "comeback"},
        {"", "ball_x=9 ball_y=99 bricks=0 score=16", "ball_x=10 ball_y=98", "rest"},
        {"", "ball_x=9 ball_y=99 btn_left=1", "ball_x=10 ball_y=98", "buttons"},
        {"", "ball_x=9 ball_y=99 btn_right=1 paddle_x=560", "ball_x=10 ball_y=98 paddle_x=561",
         "range"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char *updates = string_format("tick=0 %s", cases[i].after);
        begin("<clk <rst_n <btn_left <btn_right >ball_x:10 >ball_y:9 >paddle_x:10 >bricks:16 "
              ">ball_dir_x >ball_dir_y >score:5 tick:16",
              "$check_bricks", cases[i].options);
        release_reset("btn_left=0 btn_right=0 ball_x=320 ball_y=400 ball_dir_x=1 ball_dir_y=0 "
                      "paddle_x=300 bricks=0xFFFF score=0 tick=0");
        assign(cases[i].before);
        assign("tick=500");
        fake_wait(10);
        clock_edge(updates);
        free(updates);
        expect_rule(cases[i].rule);
    }
}

/* Every tile is 0, whose first row is a pixel of colour 1 and then pixels of colour 0. */
TEST(each_rule_of_the_background_checks_one_pixel)
{
    static const char *const cases[][3] = {
        {"", "scan_x=1 pixel_valid=1 pixel_color=1", NULL},
        {"", "scan_x=1 pixel_valid=1 pixel_color=2", "pixels"},
        {"scroll_x=1", "scan_x=1 pixel_valid=1 pixel_color=1", "pixels"},
        {"scroll_x=1", "scan_x=1 pixel_valid=1", NULL},
        {"", "scan_x=2 pixel_valid=1 pixel_color=1", "scan"},
        {"", "scan_x=1 pixel_color=1", "valid"},
        {"", "scan_x=1 pixel_valid=1 pixel_color=1 frame_done=1", "done"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        begin("<clk <rst_n <scroll_x:8 <scroll_y:8 >scan_x:8 >scan_y:8 >pixel_valid >pixel_color:2 "
              ">frame_done name_table:8x960 pattern_table:8x16",
              "$check_background", "");
        for (int word = 0; word < 960; word++)
            fake_set(host_word(find_in(uut, THE_MEMORIES, "name_table"), word), 0);
        for (int word = 0; word < 16; word++)
            fake_set(host_word(find_in(uut, THE_MEMORIES, "pattern_table"), word), word ? 0 : 0x80);
        release_reset(
            "scroll_x=0 scroll_y=0 scan_x=0 scan_y=0 pixel_valid=0 pixel_color=0 frame_done=0");
        assign(cases[i][0]);
        fake_wait(10);
        clock_edge(cases[i][1]);
        expect_rule(cases[i][2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_rule_of_breakout_checks_one_step),
        cmocka_unit_test(each_rule_of_the_background_checks_one_pixel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
