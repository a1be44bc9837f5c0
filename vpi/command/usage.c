#include "command/usage.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"

enum { SCREEN_WIDTH = 79, HELP_COLUMN = 28 };

static const char usage[] = "[FLAG...] FOLDER | FILE... | info.yaml";
static const char description[] =
    "Saves the first frame that a design draws, or runs the testbench among the\n"
    "files. The exit status is 1 if a check failed or the sources do not compile.";

struct flag {
    const char *form; /* such as "--skip=N" */
    const char *help;
    bool is_common; /* --help explains the common flags, and only names the others */
};

static const option_set common_plusargs = OPTIONS(
    OPT_SHOW, OPT_SKIP, OPT_FRAMES, OPT_RECORD, OPT_ZERO, OPT_INPUT, OPT_SET, OPT_GOLDEN,
    OPT_UPDATE, OPT_REFERENCE, OPT_CHECK_TIMING, OPT_CHECK_HARDWARE, OPT_REPORT, OPT_EXPLAIN);

/* The last group takes every plusarg that no other group lists. */
static const struct group {
    const char *title;
    const char *page; /* the manual's page on these flags, or NULL */
    option_set plusargs;
    struct flag own_flags[8]; /* the flags that are no plusargs */
    bool is_rare;             /* --help leaves the group out */
} groups[] = {
    {"Seeing the picture",
     "your-project.md",
     OPTIONS(OPT_SHOW, OPT_SKIP, OPT_FRAMES, OPT_RECORD, OPT_ZERO, OPT_OUT, OPT_SCALE, OPT_AUDIO,
             OPT_STRIP, OPT_EVERY, OPT_COUNT, OPT_FPS, OPT_LOSSLESS, OPT_HOLD),
     {{"--watch", "runs again whenever a source is saved", true},
      {"--engine=icarus|verilator", "the simulator; Verilator is much faster", true}}},
    {"Playing", "your-project.md#keys",
     OPTIONS(OPT_INPUT, OPT_SET, OPT_SAVE_INPUT, OPT_KEY, OPT_GAMEPAD, OPT_BOUNCE)},
    {"Checking", "regression.md",
     OPTIONS(OPT_GOLDEN, OPT_UPDATE, OPT_REFERENCE, OPT_CHECK_TIMING, OPT_CHECK_HARDWARE,
             OPT_REPORT, OPT_JUNIT, OPT_EXPECT, OPT_NETLIST, OPT_CHECK_RULES, OPT_BLACK, OPT_STOP,
             OPT_TIME_LIMIT)},
    {"Marking a class",
     "marking.md",
     NULL,
     {{"--each", "runs each folder or file after it as a submission", true},
      {"--marks=FILE", "writes the submissions' verdicts as a CSV file", true}}},
    {"Finding a cause", "causes.md", OPTIONS(OPT_EXPLAIN, OPT_PAINT, OPT_DUMP)},
    {"Choosing the sources",
     "rules.md#finding-the-design",
     NULL,
     {{"--top=MODULE", "the design or testbench to run; may be repeated", true},
      {"-I DIR", "another folder to search for included files, modules and data"},
      {"-D NAME[=VALUE]", "defines a macro"},
      {"-P TOP.NAME=VALUE", "sets a parameter of a top module"},
      {"-f FILE", "reads files and flags from a list"},
      {"-F FILE", "the same, for a list whose paths start from its own folder"},
      {"--stub=MODULE", "ties the outputs of a missing or unwanted module to 0; may be repeated"},
      {"--clock_wrapper=MODULE",
       "stands in for a missing or empty module that only makes clocks"}}},
    {"Correcting a guess about the pins", "rules.md#wiring",
     OPTIONS(OPT_CLK, OPT_HZ, OPT_RESET, OPT_RESET_ACTIVE, OPT_HSYNC, OPT_VSYNC, OPT_DE, OPT_R,
             OPT_G, OPT_B, OPT_RGB, OPT_BLANK, OPT_PIXEL_ENABLE, OPT_PIXEL_CLOCK, OPT_SPEAKER,
             OPT_SIGNED)},
    {"Correcting a guess about the picture", "rules.md#how-the-picture-is-found",
     OPTIONS(TIMING_OPTIONS, OPT_SIZE, OPT_ORIGIN, OPT_CLOCKS, OPT_EDGE, OPT_DELAY, OPT_FORMAT,
             OPT_PALETTE, OPT_VIEW, OPT_ASPECT, OPT_TIMEOUT, OPT_SCREEN)},
    {"The board's devices", "devices.md",
     OPTIONS(OPT_DIGITS, OPT_ANODES, OPT_LIT, OPT_SEGMENTS, OPT_LEDS, OPT_SWITCHES, OPT_KEYBOARD,
             OPT_PAD, OPT_CONSOLE, OPT_SERIAL, OPT_BAUD, OPT_SPI, OPT_PANEL, OPT_IPS, OPT_PLOT)},
    {"Loosening a check", "regression.md#goldens",
     OPTIONS(GOLDEN_OPTIONS, OPT_UNKNOWN, OPT_UNREACHED)},
    {"Describing a known design", "designs.md#your-own-version",
     OPTIONS(DESCRIPTION_OPTIONS, RULE_OPTIONS), .is_rare = true},
    {"Other flags",
     NULL,
     NULL,
     {{"--verbose", "also prints the commands that gamevpi runs, each change that it makes to its "
                    "copy of the sources, and every warning"},
      {"--version", "prints the version"},
      {"--help[=all]", "explains the common flags, or all of them"}},
     .is_rare = true},
};

struct flags {
    struct flag *items;
    int count;
};

static void add_flag(struct flags *flags, struct flag flag)
{
    GROW(flags->items, flags->count);
    flags->items[flags->count++] = flag;
}

/* Returns the group's flags, and adds its plusargs to `listed`. */
static struct flags flags_of(const struct group *group, struct option_union *listed)
{
    struct flags flags = {0};
    bool is_last = group == &groups[COUNT_OF(groups) - 1];
    int first = listed->count;
    option_union_add(listed, is_last ? option_set_of_plusargs() : group->plusargs);
    for (int i = first; i < listed->count; i++) {
        const struct option_spec *spec = &option_specs[listed->items[i]];
        char *form = string_format("--%s%s%s", spec->name, *spec->value ? "=" : "", spec->value);
        add_flag(&flags, (struct flag){form, spec->help,
                                       option_set_has(common_plusargs, listed->items[i])});
    }
    for (int i = 0; i < COUNT_OF(group->own_flags) && group->own_flags[i].form; i++)
        add_flag(&flags, group->own_flags[i]);
    return flags;
}

typedef void group_printer(const struct group *group, struct flags flags);

static void print_groups(group_printer *print_group)
{
    /* The command has its own --top and --help, and turns auto on by itself. */
    struct option_union listed = {0};
    option_union_add(&listed, OPTIONS(OPT_TOP, OPT_HELP, OPT_AUTO));
    for (int i = 0; i < COUNT_OF(groups); i++)
        print_group(&groups[i], flags_of(&groups[i], &listed));
}

/* Prints words from the cursor's column on, and starts each further line at `indent`. */
static void print_wrapped(const char *words, int column, int indent)
{
    struct words split = {0};
    words_add_split(&split, words, " ");
    for (int i = 0; i < split.count; i++) {
        if (i > 0 && column + 1 + (int)strlen(split.items[i]) > SCREEN_WIDTH)
            column = printf("\n%*s", indent, "") - 1;
        else if (i > 0)
            column += printf(" ");
        column += printf("%s", split.items[i]);
    }
    printf("\n");
}

static void print_explained(struct flag flag)
{
    int column = printf("  %s", flag.form);
    if (column >= HELP_COLUMN) {
        printf("\n");
        column = 0;
    }
    printf("%*s", HELP_COLUMN - column, "");
    print_wrapped(flag.help, HELP_COLUMN, HELP_COLUMN);
}

static void print_short_group(const struct group *group, struct flags flags)
{
    if (group->is_rare)
        return;
    struct text names = {0};
    printf("%s\n", group->title);
    for (const struct flag *it = flags.items; it < flags.items + flags.count; it++) {
        if (it->is_common)
            print_explained(*it);
        else
            text_add(&names, " %.*s", (int)strcspn(it->form, "=[ "), it->form);
    }
    if (names.length)
        print_wrapped(names.data, printf("  "), 2);
}

static void print_whole_group(const struct group *group, struct flags flags)
{
    printf("\n%s\n", group->title);
    for (int i = 0; i < flags.count; i++)
        print_explained(flags.items[i]);
}

static void print_replacing(const char *words, const char *old, const char *replacement)
{
    struct text text = {0};
    text_add(&text, "%s", words);
    text_replace(&text, old, replacement);
    fputs(text.data, stdout);
}

static void print_roff_group(const struct group *group, struct flags flags)
{
    printf(".SS %s\n", group->title);
    for (int i = 0; i < flags.count; i++)
        print_replacing(
            string_format(".TP\n\\fB%s\\fR\n\\&%s\n", flags.items[i].form, flags.items[i].help),
            "-", "\\-");
}

static void print_man_page(void)
{
    printf(".TH GAMEVPI 1 \"\" \"gamevpi " GAMEVPI_VERSION "\"\n"
           ".SH NAME\ngamevpi \\- show and check the picture that a Verilog design draws\n"
           ".SH SYNOPSIS\n.B gamevpi\n%s\n.SH DESCRIPTION\n%s\n.SH OPTIONS\n",
           usage, description);
    print_groups(print_roff_group);
    printf(".SH FILES\nVerilator's builds are kept in \\fI$XDG_CACHE_HOME/gamevpi\\fR, or "
           "else \\fI~/.cache/gamevpi\\fR.\n"
           ".SH SEE ALSO\n.BR iverilog (1),\n.BR vvp (1)\n.PP\n"
           "The manual starts at \\fIshare/doc/gamevpi/README.md\\fR under the installation's "
           "prefix, such as \\fI/usr\\fR or \\fI/usr/local\\fR.\n");
}

static void print_markdown_group(const struct group *group, struct flags flags)
{
    printf("\n## %s\n\n", group->title);
    if (group->page)
        printf("See [%s](%s).\n\n", group->page, group->page);
    printf("| flag | meaning |\n| --- | --- |\n");
    for (int i = 0; i < flags.count; i++) {
        printf("| `");
        print_replacing(flags.items[i].form, "|", "\\|");
        printf("` | ");
        print_replacing(flags.items[i].help, "$", "\\$");
        printf(" |\n");
    }
}

static void print_markdown(void)
{
    printf("<!-- `make docs/flags.md` writes this page from the option table. -->\n\n"
           "# Flag reference\n\n```text\ngamevpi %s\n```\n\n%s\n\n"
           "A number in brackets is the default. Most flags are\n"
           "[plusargs](tasks.md#plusargs) of plain `vvp` too.\n",
           usage, description);
    print_groups(print_markdown_group);
}

void usage_print(enum about about)
{
    if (about == ABOUT_COMMON_FLAGS) {
        printf("gamevpi %s\n%s\n\n", usage, description);
        print_groups(print_short_group);
        printf("\n--quiet prints less, and --verbose more. --help=all explains every flag.\n");
    } else if (about == ABOUT_ALL_FLAGS) {
        printf("gamevpi %s\n%s\n", usage, description);
        print_groups(print_whole_group);
    } else if (about == ABOUT_MAN_PAGE) {
        print_man_page();
    } else if (about == ABOUT_MARKDOWN) {
        print_markdown();
    } else {
        printf("gamevpi " GAMEVPI_VERSION "\n");
    }
}
