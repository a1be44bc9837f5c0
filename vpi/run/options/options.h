/* Options: the key=value words of a task's last argument, and the +gamevpi. plusargs. One table
 * defines both, so a name means the same thing everywhere. */
#pragma once

#include "picture/palette.h"

enum option {
    /* sources */
    OPT_NAME,
    OPT_MODE,
    OPT_HORIZONTAL,
    OPT_VERTICAL,
    OPT_SIZE,
    OPT_ORIGIN,
    OPT_CLOCKS,
    OPT_EDGE,
    OPT_POLARITY,
    OPT_DELAY,
    OPT_FORMAT,
    OPT_PALETTE,
    OPT_VIEW,
    OPT_UNKNOWN,
    OPT_TIMEOUT,
    OPT_RESET,
    OPT_RESET_ACTIVE,
    /* outputs */
    OPT_SCREEN,
    OPT_SCALE,
    OPT_EVERY,
    OPT_SKIP,
    OPT_COUNT,
    OPT_FPS,
    OPT_LOSSLESS,
    OPT_HOLD,
    OPT_ASPECT,
    OPT_FILL,
    OPT_PLANES,
    OPT_ORDER,
    /* checks and input */
    OPT_OPTIONAL,
    OPT_TOLERANCE,
    OPT_MAX_PIXELS,
    OPT_IGNORE,
    OPT_RASTER,
    OPT_SLACK,
    OPT_BANK,
    OPT_ACTIVE,
    /* devices */
    OPT_BOUNCE,
    OPT_LIT,
    OPT_SEGMENTS,
    OPT_BAUD,
    OPT_CONSOLE,
    OPT_PANEL,
    OPT_IPS,
    /* sound */
    OPT_HZ,
    OPT_SIGNED,
    /* known designs */
    OPT_STEP,
    OPT_PADDLE,
    OPT_SPEED,
    OPT_POINTS,
    OPT_HITS,
    OPT_BRICKS,
    OPT_MIRRORING,
    OPT_EXCEPT,
    OPT_POKES,
    /* only plusargs from here on */
    OPT_OUT,
    OPT_FRAMES,
    OPT_RECORD,
    OPT_SHOW,
    OPT_GOLDEN,
    OPT_UPDATE,
    OPT_BLACK,
    OPT_CHECK_TIMING,
    OPT_CHECK_HARDWARE,
    OPT_NETLIST,
    OPT_REFERENCE,
    OPT_CHECK_RULES,
    OPT_EXPECT,
    OPT_STRIP,
    OPT_UNREACHED,
    OPT_JUNIT,
    OPT_REPORT,
    OPT_DUMP,
    OPT_INPUT,
    OPT_SAVE_INPUT,
    OPT_EXPLAIN,
    OPT_PAINT,
    OPT_ZERO,
    OPT_STOP,
    OPT_TIME_LIMIT,
    OPT_QUIET,
    OPT_HELP,
    OPT_AUTO,
    OPT_TOP,
    OPT_CLK,
    OPT_PIXEL_CLOCK,
    OPT_HSYNC,
    OPT_VSYNC,
    OPT_DE,
    OPT_BLANK,
    OPT_PIXEL_ENABLE,
    OPT_R,
    OPT_G,
    OPT_B,
    OPT_RGB,
    OPT_SET,
    OPT_KEY,
    OPT_GAMEPAD,
    OPT_AUDIO,
    OPT_SPEAKER,
    OPT_DIGITS,
    OPT_ANODES,
    OPT_LEDS,
    OPT_SWITCHES,
    OPT_KEYBOARD,
    OPT_PAD,
    OPT_SERIAL,
    OPT_SPI,
    OPT_PLOT,
    OPTION_COUNT,
    FIRST_PLUSARG = OPT_OUT,
};

#define PLUSARG_PREFIX "+gamevpi."

/* A set of options, as an array that ends in OPTION_COUNT. NULL is the empty set. */
typedef const enum option *option_set;
#define OPTIONS(...) ((const enum option[]){__VA_ARGS__, OPTION_COUNT})

/* Room for a set that is put together at run time. A zeroed one is empty. */
struct option_union {
    enum option items[OPTION_COUNT + 1];
    int count;
};

/* Adds the options that `all` lacks, and returns the whole set. */
option_set option_union_add(struct option_union *all, option_set more);
bool option_set_has(option_set set, enum option option);
/* Adds the options' names to the text, with spaces between. */
void option_set_add_names(struct text *text, option_set set);
option_set option_set_of_plusargs(void);

/* The options that several tasks, or a task and a plusarg, have in common. */
#define TIMING_OPTIONS OPT_MODE, OPT_HORIZONTAL, OPT_VERTICAL, OPT_POLARITY
#define FILM_OPTIONS OPT_SCALE, OPT_EVERY, OPT_SKIP, OPT_COUNT, OPT_FPS, OPT_LOSSLESS, OPT_ASPECT
#define GOLDEN_OPTIONS OPT_TOLERANCE, OPT_MAX_PIXELS, OPT_IGNORE, OPT_RASTER, OPT_SLACK
#define DEVICE_OPTIONS OPT_BOUNCE, OPT_LIT, OPT_SEGMENTS, OPT_BAUD, OPT_CONSOLE, OPT_PANEL, OPT_IPS
/* These describe a known design, on any task that is given one. */
#define DESCRIPTION_OPTIONS                                                                        \
    OPT_STEP, OPT_PADDLE, OPT_SPEED, OPT_POINTS, OPT_HITS, OPT_PLANES, OPT_MIRRORING
#define RULE_OPTIONS OPT_EXCEPT, OPT_POKES
#define SOURCE_PLUSARGS                                                                            \
    TIMING_OPTIONS, OPT_SIZE, OPT_ORIGIN, OPT_CLOCKS, OPT_EDGE, OPT_DELAY, OPT_FORMAT,             \
        OPT_PALETTE, OPT_VIEW, OPT_UNKNOWN, OPT_TIMEOUT, OPT_RESET, OPT_RESET_ACTIVE, OPT_HZ,      \
        OPT_SIGNED, DEVICE_OPTIONS, DESCRIPTION_OPTIONS
/* These only say which pin is which. */
#define PIN_OPTIONS                                                                                \
    OPT_CLK, OPT_RESET, OPT_RESET_ACTIVE, OPT_PIXEL_CLOCK, OPT_HSYNC, OPT_VSYNC, OPT_DE,           \
        OPT_BLANK, OPT_PIXEL_ENABLE, OPT_R, OPT_G, OPT_B, OPT_RGB, OPT_KEY, OPT_SPEAKER,           \
        OPT_DIGITS, OPT_ANODES, OPT_LEDS, OPT_SWITCHES, OPT_KEYBOARD, OPT_PAD, OPT_SERIAL,         \
        OPT_SPI, OPT_PLOT
#define OUTPUT_PLUSARGS FILM_OPTIONS, GOLDEN_OPTIONS, OPT_HOLD

struct option_spec {
    const char *name;
    /* The value as help shows it, such as "N". A choice lists its words, as in "low|high", and the
     * parser reads them from here. A flag has "". */
    const char *value;
    const char *help;
    enum {
        TAKES_FLAG,
        TAKES_TEXT,
        TAKES_NUMBERS,
        TAKES_NUMBER_OR_SIGNAL,
        TAKES_RATE, /* in Hz, or with k or M; a name and = may come first */
        TAKES_CHOICE,
        TAKES_COLORS
    } takes;
    int count;           /* how many numbers it takes, or how many choices at most */
    int64_t least, most; /* the range of each number */
    bool repeats;
};

extern const struct option_spec option_specs[OPTION_COUNT];

struct option_value {
    enum option option;
    int64_t numbers[4]; /* for a choice, its position among the words */
    char *text;         /* NULL unless it takes text, or was given a signal's name */
    struct palette *palette;
};

/* The options that were given, in order. A zeroed struct holds none. */
struct options {
    struct option_value *values;
    int count;
};

enum { OPTIONS_MAX_REPEATS = 32 };

/* Parses words with blanks between, such as "size=256x240 delay=1". */
bool options_parse(struct options *options, const char *words, option_set allowed,
                   struct error *error);
/* Parses one "key=value" or "key". The value may hold any character. */
bool options_parse_one(struct options *options, const char *word, option_set allowed,
                       struct error *error);
void options_free(struct options *options);

/* Returns the options that are in the set. They share their text with `options`, so the caller
 * frees only `values`. */
struct options options_choose(const struct options *options, option_set set);
bool options_any(const struct options *options, option_set set);
/* Whether a plusarg or a flag is left out of a command that explains a pixel. */
bool option_is_left_out_of_replays(const char *argument);
/* False if two plusargs contradict each other. */
bool options_agree(const struct options *plusargs, struct error *error);
/* Whether a run has checks. If it has, no guess may decide what is simulated. */
bool options_have_checks(const struct options *plusargs, bool has_testbench_or_check);
bool options_compare_netlist(const struct options *plusargs);
/* Whether a run is compared with that of a netlist or a reference. */
bool options_compare_runs(const struct options *plusargs);
/* Returns OPTION_COUNT if no option has that name. */
enum option option_named(const char *name, size_t length);

/* The option's next value after `previous`, which may be NULL; or NULL. */
const struct option_value *option_next(const struct options *options, enum option option,
                                       const struct option_value *previous);

bool option_given(const struct options *options, enum option option);
int64_t option_number(const struct options *options, enum option option, int64_t otherwise);
/* One of several numbers, such as a size's height. 0 if the option was not given. */
int option_part(const struct options *options, enum option option, int part);
/* Returns NULL if the option was not given. */
const char *option_text(const struct options *options, enum option option);
const struct palette *option_palette(const struct options *options);
bool option_is_on(const struct options *options, enum option flag);
/* Whether a choice was given as this word. */
bool option_is(const struct options *options, enum option option, const char *word);
