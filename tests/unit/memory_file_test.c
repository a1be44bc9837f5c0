/* The files that fill memories. */
#include "io/inputs/memory_file.h"
#include "test.h"

enum { WORDS = 4, WIDTH = 12 };

static char words[WORDS][WIDTH + 1];

static void put(void *context, int64_t address, const char *digits)
{
    (void)context;
    memcpy(words[address], digits, WIDTH);
}

static bool load(enum memory_format format, const char *text, struct error *error)
{
    memset(words, 0, sizeof words);
    return memory_file_load(&(struct memory_load){format, WIDTH, 0, WORDS - 1, put}, "m", text,
                            error);
}

TEST(every_format_gives_the_same_words)
{
    static const struct {
        enum memory_format format;
        const char *text;
    } files[] = {
        {MEMORY_HEX, "001 ABC fff 0"},
        {MEMORY_HEX, "// a\r\n@3 0\r\n\r\n@0 1 /* b\n */ a_bc\tffff 0 7 7"},
        {MEMORY_HEX, "// a\r@3 0\r@0 1 a_bc ffff 0 7 7"},
        {MEMORY_HEX, "@0000_0002 fff 0 @0_0 1 abc"},
        {MEMORY_BINARY, "1\n1010_1011_1100\n111111111111\n0"},
        {MEMORY_INTEL, "-- content\nDEPTH = 9; DATA_RADIX = HEX;\nCONTENT\nBEGIN 0: 1 abc; % c %\n"
                       "2 : FFF; [4..8] : 5; END;"},
        {MEMORY_INTEL, "data_radix=dec;content begin [0..2] : -1 2748; 0 : 1; end"},
        {MEMORY_INTEL, ":0400000000010ABC35\r\n:020002000FFFEE\r\n:00000001FF"},
        {MEMORY_COE,
         "; a\nmemory_initialization_radix=16;\nmemory_initialization_vector=1,ABC\nfff 0\n;"},
        {MEMORY_COE,
         "MEMORY_INITIALIZATION_RADIX = 10; MEMORY_INITIALIZATION_VECTOR = 1, 2748, 4095, 0,"},
    };
    for (int i = 0; i < COUNT_OF(files); i++) {
        struct error error;
        if (!load(files[i].format, files[i].text, &error))
            fail_msg("%s", error.message);
        assert_string_equal(words[0], "000000000001");
        assert_string_equal(words[1], "101010111100");
        assert_string_equal(words[2], "111111111111");
        assert_string_equal(words[3], "000000000000");
    }
}

TEST(a_bad_file_is_refused_at_its_line)
{
    static const struct {
        enum memory_format format;
        const char *text, *message;
    } files[] = {
        {MEMORY_HEX, "1\n2\nq\n", "m:3: expected a word in hex, not \"q\""},
        {MEMORY_HEX, "1\n0x12,", "m:2: expected a word in hex, not \",\""},
        {MEMORY_HEX, "1\n/* 2", "m:2: expected"},
        {MEMORY_HEX, "// none\n", "cut short"},
        {MEMORY_HEX, "\n@8000 1", "m:2: expected an address that the memory has"},
        {MEMORY_BINARY, "1\n12", "m:2: expected a word in binary"},
        {MEMORY_INTEL, "content begin\n0 : 1;\n", "m:2: the file is cut short"},
        {MEMORY_INTEL, "content begin\n[3..0] : 2; end", "m:2: expected a range"},
        {MEMORY_INTEL, "1\n2\n", "CONTENT BEGIN"},
        {MEMORY_INTEL, ":020000000001FD\n", "m:1: the file is cut short"},
        {MEMORY_INTEL, ":020000000001FD\n:020001000001FD", "m:2: expected a record whose checksum"},
        {MEMORY_COE, "memory_initialization_radix=2;\nmemory_initialization_vector=1,0",
         "m:2: the file is cut short"},
    };
    for (int i = 0; i < COUNT_OF(files); i++) {
        struct error error;
        assert_false(load(files[i].format, files[i].text, &error));
        assert_contains(error.message, files[i].message);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_gives_the_same_words),
        cmocka_unit_test(a_bad_file_is_refused_at_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
