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
    /* outputs */
    OPT_SCREEN,
    OPT_SCALE,
    OPT_EVERY,
    OPT_SKIP,
    OPT_COUNT,
    OPT_FPS,
    OPT_LOSSLESS,
    OPT_HOLD,
    OPT_FILL,
    OPT_PLANES,
    OPT_ORDER,
    /* checks and input */
    OPT_TOLERANCE,
    OPT_MAX_PIXELS,
    OPT_IGNORE,
    OPT_STEP,
    OPT_POINTS,
    OPT_BRICKS,
    OPT_BANK,
    OPT_ACTIVE,
    /* only plusargs from here on */
    OPT_OUT,
    OPT_FRAMES,
    OPT_RECORD,
    OPT_SHOW,
    OPT_GOLDEN,
    OPT_UPDATE,
    OPT_JUNIT,
    OPT_REPORT,
    OPT_DUMP,
    OPT_INPUT,
    OPT_SAVE_INPUT,
    OPT_CLOCK_TIMEOUT,
    OPT_ZERO,
    OPT_STOP,
    OPT_QUIET,
    OPT_HELP,
    OPT_AUTO,
    OPT_TOP,
    OPT_CLK,
    OPT_RESET,
    OPT_RESET_ACTIVE,
    OPT_HSYNC,
    OPT_VSYNC,
    OPT_DE,
    OPT_R,
    OPT_G,
    OPT_B,
    OPT_RGB,
    OPT_SET,
    OPTION_COUNT
};

struct option_spec {
    const char *name;
    /* As help shows it. For a choice, the words themselves: "low|high". Empty for a flag. */
    const char *value;
    const char *help;
    enum { TAKES_FLAG, TAKES_TEXT, TAKES_NUMBERS, TAKES_CHOICE, TAKES_COLORS } takes;
    int count; /* of numbers, or the most choices */
    int64_t least, most;
};

extern const struct option_spec option_specs[OPTION_COUNT];

enum { OPTIONS_MAX_IGNORED = 32 };

/* A zeroed struct holds no options. */
struct options {
    struct {
        bool given;
        int64_t numbers[4]; /* for a choice, its position among the words */
        char *text;
    } values[OPTION_COUNT];
    struct palette palette;
    struct box ignored[OPTIONS_MAX_IGNORED];
    int ignored_count;
};

/* `allowed` lists option names, with spaces between. */
bool options_parse(struct options *options, const char *words, const char *allowed,
                   struct error *error);
/* One "key=value" or "key". The value may hold any character. */
bool options_parse_one(struct options *options, const char *word, const char *allowed,
                       struct error *error);
void options_free(struct options *options);

static inline bool option_given(const struct options *options, enum option option)
{
    return options->values[option].given;
}

static inline int64_t option_number(const struct options *options, enum option option,
                                    int64_t otherwise)
{
    return option_given(options, option) ? options->values[option].numbers[0] : otherwise;
}

/* One of several numbers, such as a size's height. 0 if the option was not given. */
static inline int option_part(const struct options *options, enum option option, int part)
{
    return (int)options->values[option].numbers[part];
}

/* NULL if it was not given. */
static inline const char *option_text(const struct options *options, enum option option)
{
    return options->values[option].text;
}

static inline bool option_is_on(const struct options *options, enum option flag)
{
    return option_number(options, flag, 0) != 0;
}

/* Whether a choice was given as this word. */
bool option_is(const struct options *options, enum option option, const char *word);

static inline const struct palette *option_palette(const struct options *options)
{
    return option_given(options, OPT_PALETTE) ? &options->palette : NULL;
}
