#include "command/usage.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "command/request.h"

static const char summary[] = "the picture of a Verilog design, and the verdict of its testbench";
static const char usage[] = "[FLAG...] FOLDER | FILE... | info.yaml";
static const char about[] =
    "Given a project's folder, gamevpi finds the design that has video, simulates it, and saves\n"
    "its first frame. Given files with a testbench among them, it compiles and runs that. The\n"
    "exit status is 0 if every check held, and 1 if one failed or the sources do not compile.";

/* A flag of the command's own. All others are the plugin's plusargs. */
struct own_flag {
    const char *flag, *help;
};

/* The common ones come first. The last group takes every plusarg that no other lists. */
static const struct group {
    const char *title;
    option_set plusargs;
    struct own_flag flags[8];
} groups[] = {
    {"Looking",
     OPTIONS(OPT_SHOW, OPT_SKIP, OPT_FRAMES, OPT_RECORD, OPT_OUT, OPT_SCALE, OPT_AUDIO, OPT_STRIP,
             OPT_ZERO),
     {{"--watch", "runs again whenever a source is saved"},
      {"--engine=icarus|verilator", "the simulator: Icarus, unless there is a window, a board's "
                                    "design to look at, or a source that it cannot compile"}}},
    {"Playing", OPTIONS(OPT_INPUT, OPT_SAVE_INPUT, OPT_KEY, OPT_SET, OPT_GAMEPAD, OPT_BOUNCE)},
    {"Checking", OPTIONS(OPT_GOLDEN, OPT_UPDATE, OPT_REFERENCE, OPT_EXPECT, OPT_CHECK_TIMING,
                         OPT_CHECK_HARDWARE, OPT_NETLIST, OPT_CHECK_RULES, OPT_STOP, OPT_TIME_LIMIT,
                         OPT_REPORT, OPT_JUNIT)},
    {"Marking a class",
     NULL,
     {{"--each",
       "runs every folder or file as a project of its own; files named before it go with each"},
      {"--marks=FILE",
       "writes their verdicts as a CSV file; --report and --junit cover them all too"}}},
    {"Finding a cause", OPTIONS(OPT_EXPLAIN, OPT_PAINT, OPT_DUMP)},
    {"Choosing the sources",
     NULL,
     {{"--top=MODULE", "the design or the testbench to run; any further ones run beside it"},
      {"-I DIR", "another folder to look in, for included files, modules and data"},
      {"-D NAME[=VALUE]", "defines a macro"},
      {"-P TOP.NAME=VALUE", "sets a parameter of a root module"},
      {"-f FILE",
       "reads files and flags from a list; with -F, its paths start from its own folder"},
      {"--stub=MODULE", "ties the outputs of a missing or unwanted module to 0; may be repeated"},
      {"--clock_wrapper=MODULE",
       "stands in for a missing or empty module that only makes clocks"}}},
    {"Correcting a guess about the pins",
     OPTIONS(OPT_CLK, OPT_HZ, OPT_RESET, OPT_RESET_ACTIVE, OPT_HSYNC, OPT_VSYNC, OPT_DE, OPT_R,
             OPT_G, OPT_B, OPT_RGB, OPT_BLANK, OPT_PIXEL_ENABLE, OPT_PIXEL_CLOCK, OPT_SPEAKER,
             OPT_SIGNED)},
    {"Correcting a guess about the picture",
     OPTIONS(TIMING_OPTIONS, OPT_SIZE, OPT_ORIGIN, OPT_CLOCKS, OPT_EDGE, OPT_DELAY, OPT_FORMAT,
             OPT_PALETTE, OPT_VIEW, OPT_ASPECT, OPT_TIMEOUT)},
    {"The board's devices",
     OPTIONS(OPT_DIGITS, OPT_ANODES, OPT_LIT, OPT_SEGMENTS, OPT_LEDS, OPT_SWITCHES, OPT_KEYBOARD,
             OPT_PAD, OPT_CONSOLE, OPT_SERIAL, OPT_BAUD, OPT_SPI, OPT_PANEL, OPT_IPS, OPT_PLOT)},
    {"What a check lets pass", OPTIONS(GOLDEN_OPTIONS, OPT_UNKNOWN, OPT_BLACK, OPT_UNREACHED)},
    {"Describing a known design", OPTIONS(DESCRIPTION_OPTIONS, RULE_OPTIONS)},
    {"The rest",
     NULL,
     {{"--verbose", "prints the commands that it runs, each mend, and the compiler's warnings"},
      {"--version", "prints the version"},
      {"--help", "prints this"}}},
};

struct style {
    void (*add_title)(struct text *text, const char *title);
    void (*add_flag)(struct text *text, const char *flag, const char *help);
};

static void add_groups(struct text *text, struct style style)
{
    static const char for_auto[] = "for auto: ";
    struct option_union listed = {0};
    option_union_add(&listed, OPTIONS(OPT_TOP, OPT_HELP, OPT_AUTO));
    for (const struct group *group = groups; group < groups + COUNT_OF(groups); group++) {
        int first = listed.count;
        option_union_add(&listed, group == groups + COUNT_OF(groups) - 1 ? option_set_of_plusargs()
                                                                         : group->plusargs);
        style.add_title(text, group->title);
        for (int i = first; i < listed.count; i++) {
            const struct option_spec *spec = &option_specs[listed.items[i]];
            char *flag =
                string_format("--%s%s%s", spec->name, *spec->value ? "=" : "", spec->value);
            style.add_flag(text, flag,
                           spec->help +
                               (string_starts_with(spec->help, for_auto) ? strlen(for_auto) : 0));
        }
        for (const struct own_flag *it = group->flags; it->flag; it++)
            style.add_flag(text, it->flag, it->help);
    }
}

static void add_plain_title(struct text *help, const char *title)
{
    text_add(help, "\n%s\n", title);
}

static void add_plain_flag(struct text *help, const char *flag, const char *words)
{
    enum { COLUMN = 26 };
    if (strlen(flag) >= COLUMN)
        text_add(help, "  %s\n", flag);
    text_add(help, "  %-*s%s\n", COLUMN, strlen(flag) < COLUMN ? flag : "", words);
}

void usage_add_help(struct text *help)
{
    text_add(help, "gamevpi %s\n\n%s\n", usage, about);
    add_groups(help, (struct style){add_plain_title, add_plain_flag});
}

static void add_roff(struct text *page, const char *words)
{
    for (; *words; words++)
        text_add(page, *words == '-' ? "\\%c" : "%c", *words);
}

static void add_roff_title(struct text *page, const char *title)
{
    text_add(page, ".SS %s\n", title);
}

static void add_roff_flag(struct text *page, const char *flag, const char *words)
{
    text_add(page, ".TP\n\\fB");
    add_roff(page, flag);
    text_add(page, "\\fR\n\\&");
    add_roff(page, words);
    text_add(page, "\n");
}

void usage_add_manual(struct text *page)
{
    text_add(page,
             ".TH GAMEVPI 1 \"\" \"gamevpi " GAMEVPI_VERSION
             "\"\n.SH NAME\ngamevpi \\- %s\n.SH SYNOPSIS\n.B gamevpi\n%s\n"
             ".SH DESCRIPTION\n%s\n.SH OPTIONS\n",
             summary, usage, about);
    add_groups(page, (struct style){add_roff_title, add_roff_flag});
    text_add(page, ".SH FILES\nVerilator's builds are kept in \\fI$XDG_CACHE_HOME/gamevpi\\fR, or "
                   "else \\fI~/.cache/gamevpi\\fR.\n"
                   ".SH SEE ALSO\n.BR iverilog (1),\n.BR vvp (1)\n");
}
