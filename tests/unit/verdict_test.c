/* Signatures and verdicts: which calls are refused, and what a run's status rests on. */
#include "fake_host.h"
#include "run/screens/screen.h"
#include "test.h"
#include "watch/hierarchy.h"

static handle_t signal_of(handle_t scope, const char *name)
{
    return find_in(scope, THE_SIGNALS, name);
}

static void expect_refusal(const char *words)
{
    fake_start();
    assert_true(fake_has_finished());
    assert_int_equal(fake_end(), 1);
    assert_contains(fake_output(), words);
}

TEST(a_wrong_call_is_refused_before_time_starts)
{
    fake_begin("");
    FAKE_CALL("$check_equal", fake_number(1));
    expect_refusal("usage:\n  $check_equal(");

    fake_begin("");
    FAKE_CALL("$check", fake_number(1), fake_number(5));
    expect_refusal("tb.v:1");

    fake_begin("");
    FAKE_CALL("$draw_screen", fake_number(8), fake_number(8), fake_text("scael=2"));
    expect_refusal("scael");

    handle_t tb = fake_begin("");
    FAKE_CALL("$check_bricks", fake_module(tb, "uut", "<clk <rst_n >score:5"));
    expect_refusal("ball_x");

    fake_begin("");
    FAKE_CALL("$check_frame", fake_text("golden.png"));
    expect_refusal("no screen");
}

TEST(a_near_miss_of_the_prefix_is_refused)
{
    static const char *const misses[] = {"+gamvpi.stop", "+gamevip.stop", "--gamevpi.stop",
                                         "+gamevpi_stop", "+gammevpi.stop"};
    for (int i = 0; i < COUNT_OF(misses); i++) {
        fake_begin(misses[i]);
        expect_refusal(misses[i]);
    }
    fake_begin("+game.speed=2 +GameVPI.stop +seed=3");
    fake_start();
    assert_int_equal(fake_end(), 0);
}

TEST(a_check_passes_only_on_a_known_true_value)
{
    for (int value = 0; value < 3; value++) {
        handle_t tb = fake_begin("");
        fake_add_members(tb, "ok");
        struct call *check = FAKE_CALL("$check", signal_of(tb, "ok"), fake_text("it holds"));
        fake_start();
        if (value < 2)
            fake_set(signal_of(tb, "ok"), (uint64_t)value);
        fake_run(check);
        assert_int_equal(fake_end(), value != 1);
    }
}

static int status_if_unreached(const char *plusargs, uint64_t condition, const char *options)
{
    fake_begin(plusargs);
    FAKE_CALL("$check", fake_number(condition), fake_text("message"),
              options ? fake_text(options) : NULL);
    fake_start();
    return fake_end();
}

TEST(a_check_that_never_ran_fails_unless_it_is_excused)
{
    assert_int_equal(status_if_unreached("", 1, NULL), 1);
    assert_contains(fake_output(), "tb.v:1");
    assert_int_equal(status_if_unreached("", 0, NULL), 0);
    assert_int_equal(status_if_unreached("", 1, "optional"), 0);
    assert_int_equal(status_if_unreached("+gamevpi.unreached=allow", 1, NULL), 0);
}

TEST(an_error_of_the_testbench_is_a_failure)
{
    fake_begin("");
    struct call *error = FAKE_CALL("$error", fake_text("%0d lives"), fake_number(7));
    fake_start();
    fake_run(error);
    assert_false(fake_has_finished());
    assert_int_equal(fake_end(), 1);
    assert_contains(fake_output(), "7 lives");
}

/* `ok` takes each value of the pattern for one clock. */
static int status_of_rule(const char *pattern)
{
    handle_t tb = fake_begin("");
    fake_add_members(tb, "clk ok count:8");
    handle_t clk = signal_of(tb, "clk"), ok = signal_of(tb, "ok"), count = signal_of(tb, "count");
    struct call *rule = FAKE_CALL("$check_always", clk, ok, fake_text("a rule"), count);
    fake_start();
    fake_run(rule);
    for (uint64_t i = 0; pattern[i]; i++) {
        fake_set(clk, 0);
        fake_set(count, 40 + i);
        fake_set(ok, 0); /* a glitch between edges */
        if (pattern[i] == 'x')
            fake_set_unknown(ok);
        else
            fake_set(ok, pattern[i] == '1');
        fake_wait(10);
        fake_set(clk, 1);
        fake_wait(10);
    }
    return fake_end();
}

TEST(a_rule_of_ones_own_is_checked_at_each_edge)
{
    assert_int_equal(status_of_rule("11111"), 0);
    assert_int_equal(status_of_rule("11x11"), 1);
    assert_int_equal(status_of_rule("11110"), 1);
    assert_contains(fake_output(), "43 -> 44");
    assert_int_equal(status_of_rule(""), 1);
}

static bool drops_every_frame(void *context, const struct frame *frame)
{
    (void)context;
    (void)frame;
    return true;
}

TEST(the_flaw_of_a_dropped_frame_does_not_land_on_the_frame_before)
{
    struct screen screen = {.latest = frame_new(2, 2, 0), .drops = drops_every_frame};
    struct capture_listener listener = screen_listener(&screen);
    listener.frame(&screen, frame_new(2, 2, 0));
    listener.late_flaw(&screen, "it has too few lines");
    assert_string_equal(screen.latest->flaw, "");
    frame_free(screen.latest);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_call_is_refused_before_time_starts),
        cmocka_unit_test(a_near_miss_of_the_prefix_is_refused),
        cmocka_unit_test(a_check_passes_only_on_a_known_true_value),
        cmocka_unit_test(a_check_that_never_ran_fails_unless_it_is_excused),
        cmocka_unit_test(the_flaw_of_a_dropped_frame_does_not_land_on_the_frame_before),
        cmocka_unit_test(an_error_of_the_testbench_is_a_failure),
        cmocka_unit_test(a_rule_of_ones_own_is_checked_at_each_edge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
