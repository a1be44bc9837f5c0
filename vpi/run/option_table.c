#include "run/options.h"

#define FLAG .takes = TAKES_FLAG
#define TEXT .takes = TAKES_TEXT
#define CHOICE(count) TAKES_CHOICE, (count), 0, 0
#define NUMBERS(count, least, most) TAKES_NUMBERS, (count), (least), (most)
#define NUMBER(least, most) NUMBERS(1, least, most)

/* clang-format off */
const struct option_spec option_specs[OPTION_COUNT] = {
    [OPT_NAME] = {"name", "NAME", "names this screen", TEXT},
    [OPT_MODE] = {"mode", "WxH[@RATE]", "a video mode from the table", TEXT},
    [OPT_HORIZONTAL] = {"horizontal", "VISIBLE,FRONT,SYNC,BACK", "any other mode's line, in pixels", NUMBERS(4, 0, FRAME_MAX_SIDE)},
    [OPT_VERTICAL] = {"vertical", "VISIBLE,FRONT,SYNC,BACK", "any other mode's frame, in lines", NUMBERS(4, 0, FRAME_MAX_SIDE)},
    [OPT_SIZE] = {"size", "WxH", "the picture's size", NUMBERS(2, 1, FRAME_MAX_SIDE)},
    [OPT_ORIGIN] = {"origin", "X,Y", "where the picture starts: clocks after hsync, lines after vsync", NUMBERS(2, 0, 32768)},
    [OPT_CLOCKS] = {"clocks", "N", "clocks per pixel", NUMBER(1, 64)},
    [OPT_EDGE] = {"edge", "rising|falling", "the clock edge that samples", CHOICE(1)},
    [OPT_POLARITY] = {"polarity", "low|high", "the active level of both syncs, or of each: polarity=low,high", CHOICE(2)},
    [OPT_DELAY] = {"delay", "N", "clocks by which the colour lags", NUMBER(0, 1024)},
    [OPT_FORMAT] = {"format", "NAME", "rgb565, bgr111, mono, grey4, index4, ...; for memories also tiles1, tiles2, tiles4", TEXT},
    [OPT_PALETTE] = {"palette", "RRGGBB,...", "the colours of indices 0, 1, ...", .takes = TAKES_COLORS},
    [OPT_VIEW] = {"view", "picture|raster", "raster shows sync and blanking too", CHOICE(1)},
    [OPT_UNKNOWN] = {"unknown", "fail|allow", "whether X pixels fail the run", CHOICE(1)},
    [OPT_TIMEOUT] = {"timeout", "CLOCKS", "how long a signal may stay dead before it is reported (2000000)", NUMBER(1, INT64_MAX)},

    [OPT_SCREEN] = {"screen", "NAME", "which of several screens", TEXT},
    [OPT_SCALE] = {"scale", "N", "each pixel becomes N by N", NUMBER(1, 64)},
    [OPT_EVERY] = {"every", "N", "takes one frame in N", NUMBER(1, INT32_MAX)},
    [OPT_SKIP] = {"skip", "N", "leaves out the first N frames", NUMBER(0, INT32_MAX)},
    [OPT_COUNT] = {"count", "N", "stops recording after N frames", NUMBER(1, INT32_MAX)},
    [OPT_FPS] = {"fps", "N", "frames a second (60; a GIF has at most 50)", NUMBER(1, 1000)},
    [OPT_LOSSLESS] = {"lossless", "", "an MP4 with exact colours, which fewer players take", FLAG},
    [OPT_HOLD] = {"hold", "SECONDS", "how long the window stays when the run ends (2)", NUMBER(0, 86400)},
    [OPT_FILL] = {"fill", "yes|no", "no draws only the outline", CHOICE(1)},
    [OPT_PLANES] = {"planes", "interleaved|apart", "a tile's bit planes: row by row (Game Boy), or one after another (NES)", CHOICE(1)},
    [OPT_ORDER] = {"order", "msb|lsb", "which end of a word holds its leftmost pixel", CHOICE(1)},

    [OPT_TOLERANCE] = {"tolerance", "N", "by how much each channel may differ", NUMBER(0, 254)},
    [OPT_MAX_PIXELS] = {"max_pixels", "N", "how many pixels may differ", NUMBER(0, FRAME_MAX_PIXELS)},
    [OPT_IGNORE] = {"ignore", "X,Y,W,H", "a rectangle not to compare; may be repeated", NUMBERS(4, 0, FRAME_MAX_SIDE)},
    [OPT_STEP] = {"step", "CLOCKS", "from one step of the ball to the next (501)", NUMBER(1, INT32_MAX)},
    [OPT_POINTS] = {"points", "N", "the score for a brick (1)", NUMBER(1, INT32_MAX)},
    [OPT_BRICKS] = {"bricks", "N", "how many bricks a new game has (one for each bit)", NUMBER(1, INT32_MAX)},
    [OPT_BANK] = {"bank", "N", "which 4096 bytes of a .chr file (0)", NUMBER(0, 255)},
    [OPT_ACTIVE] = {"active", "low|high", "the register's level while the key is down (high)", CHOICE(1)},

    [OPT_OUT] = {"out", "DIR", "where relative output paths land", TEXT},
    [OPT_FRAMES] = {"frames", "N", "finishes after N whole frames; a run with fewer fails", NUMBER(1, INT32_MAX)},
    [OPT_RECORD] = {"record", "PATH", "as $record_frames", TEXT},
    [OPT_SHOW] = {"show", "", "as $show_frames", FLAG},
    [OPT_GOLDEN] = {"golden", "PATTERN", "compares every frame with a series such as ref/frame%d.png", TEXT},
    [OPT_UPDATE] = {"update", "", "writes the goldens that are missing or differ", FLAG},
    [OPT_JUNIT] = {"junit", "FILE", "writes the results as JUnit XML", TEXT},
    [OPT_REPORT] = {"report", "FILE", "writes the results and frames as one HTML page", TEXT},
    [OPT_DUMP] = {"dump", "FILE", "the $dumpfile: a failing run writes a GTKWave save file beside it", TEXT},
    [OPT_INPUT] = {"input", "FILE", "replays the keys of an input script", TEXT},
    [OPT_SAVE_INPUT] = {"save_input", "FILE", "records keys as an input script", TEXT},
    [OPT_CLOCK_TIMEOUT] = {"clock_timeout", "SECONDS", "how long a clock may be X or not yet tick (3); 0 lifts the limit", NUMBER(0, 86400)},
    [OPT_ZERO] = {"zero", "", "starts registers and memories that have no first value at 0, as an FPGA does", FLAG},
    [OPT_STOP] = {"stop", "", "finishes at the first failure", FLAG},
    [OPT_QUIET] = {"quiet", "", "prints only failures and the closing line", FLAG},
    [OPT_HELP] = {"help", "", "lists tasks and options, and simulates nothing", FLAG},
    [OPT_AUTO] = {"auto", "", "finds the video signals by name; with no testbench, drives clock and reset too", FLAG},
    [OPT_TOP] = {"top", "INSTANCE", "for auto: the design, as in tb.uut", TEXT},
    [OPT_CLK] = {"clk", "SIGNAL", "for auto: the clock", TEXT},
    [OPT_RESET] = {"reset", "SIGNAL", "for auto: the reset, or none", TEXT},
    [OPT_RESET_ACTIVE] = {"reset_active", "low|high", "for auto: the level that resets", CHOICE(1)},
    [OPT_HSYNC] = {"hsync", "SIGNAL", "for auto: horizontal sync", TEXT},
    [OPT_VSYNC] = {"vsync", "SIGNAL", "for auto: vertical sync", TEXT},
    [OPT_DE] = {"de", "SIGNAL", "for auto: the data enable, or none", TEXT},
    [OPT_R] = {"r", "SIGNAL", "for auto: red", TEXT},
    [OPT_G] = {"g", "SIGNAL", "for auto: green", TEXT},
    [OPT_B] = {"b", "SIGNAL", "for auto: blue", TEXT},
    [OPT_RGB] = {"rgb", "SIGNAL", "for auto: packed colour", TEXT},
    [OPT_SET] = {"set", "INPUT=VALUE", "for auto: holds an input at 5, 0x1f or 0b101; may be repeated", TEXT},
};
/* clang-format on */
