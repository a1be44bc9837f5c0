/* The text that users type, and the text that is written for other programs. */
#include <stdlib.h>
#include <string.h>

#include "io/files/file.h"
#include "io/files/path.h"
#include "io/inputs/input_script.h"
#include "io/inputs/keys.h"
#include "io/reports/markup.h"
#include "run/options/options.h"
#include "test.h"

TEST(options_mean_the_same_however_they_are_spaced)
{
    static const char *const spellings[] = {"size=4x3 origin=1,2", "SIZE = 4X3\torigin = 1, 2\r\n",
                                            " origin=1,2, size=4x3 "};
    for (int i = 0; i < COUNT_OF(spellings); i++) {
        struct options options = {0};
        struct error error;
        assert_true(options_parse(&options, spellings[i], OPTIONS(OPT_SIZE, OPT_ORIGIN), &error));
        assert_int_equal(option_part(&options, OPT_SIZE, 1), 3);
        assert_int_equal(option_part(&options, OPT_ORIGIN, 1), 2);
        options_free(&options);
    }
}

TEST(a_bad_option_is_refused_by_name)
{
    static const char *const wrong[] = {
        "size",      "size=4",     "size=4x3x2",        "size=0x3",
        "size=-4x3", "size=4.5x3", "size=1x1 size=2x2", "size=99999999999999999999x1"};
    for (int i = 0; i < COUNT_OF(wrong); i++) {
        struct options options = {0};
        struct error error;
        assert_false(options_parse(&options, wrong[i], OPTIONS(OPT_SIZE), &error));
        assert_non_null(strstr(error.message, "size"));
        options_free(&options);
    }
}

TEST(a_saved_script_reads_back)
{
    struct key_event events[500];
    struct text source = {0};
    input_script_add_header(&source);
    for (int i = 0, frame = 0; i < COUNT_OF(events); i++, frame += roll(0, 3)) {
        events[i] = (struct key_event){roll(0, KEY_COUNT - 1), roll(0, 1), frame, 0};
        input_script_add_event(&source, events[i]);
    }
    input_script_add_end(&source, 7);

    struct input_script script;
    struct error error;
    assert_true(input_script_parse(&script, "keys", &source, &error));
    assert_int_equal(script.count, COUNT_OF(events));
    assert_int_equal(script.end, 7);
    for (int i = 0; i < script.count; i++) {
        assert_int_equal(script.events[i].key, events[i].key);
        assert_int_equal(script.events[i].down, events[i].down);
        assert_int_equal(script.events[i].frame, events[i].frame);
    }
    free(script.events);
    text_free(&source);
}

TEST(only_a_number_placeholder_is_special_in_a_file_name)
{
    char *path = path_with_number("%s%n_%d_%04d_100%.png", 12);
    assert_string_equal(path, "%s%n_12_0012_100%.png");
    free(path);
}

TEST(a_missing_folder_under_the_root_leads_back_to_the_root)
{
    char *resolved = path_resolve("/gamevpi has no such folder/..");
    assert_string_equal(resolved, "/");
    free(resolved);
}

TEST(markup_holds_only_what_xml_allows)
{
    struct text markup = {0};
    markup_add_text(&markup, "<\x01\xE7\xA0\x96\xE7\xA0");
    assert_string_equal(markup.data, "&#60;&#xFFFD;\xE7\xA0\x96&#xFFFD;&#xFFFD;");
    text_free(&markup);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_mean_the_same_however_they_are_spaced),
        cmocka_unit_test(a_bad_option_is_refused_by_name),
        cmocka_unit_test(a_saved_script_reads_back),
        cmocka_unit_test(only_a_number_placeholder_is_special_in_a_file_name),
        cmocka_unit_test(a_missing_folder_under_the_root_leads_back_to_the_root),
        cmocka_unit_test(markup_holds_only_what_xml_allows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
