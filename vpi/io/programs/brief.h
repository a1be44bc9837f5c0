/* The brief is the file in which the gamevpi command passes what it found to the simulation. Both
 * add to it, and --watch reads it. Under plain vvp there is none, and all its parts are empty. */
#pragma once

#include "base/error.h"
#include "base/words.h"

/* Each part is a list of texts. A flag is a part that counts only by being there. */
enum brief_part {
    /* The run. */
    BRIEF_COMMAND = 'c',        /* the command line that would start this run again */
    BRIEF_FASTER_ENGINE = 'e',  /* the option that would choose a faster engine */
    BRIEF_HAS_CHECKS = 'j',     /* a flag: the run has checks */
    BRIEF_NO_TESTBENCH = 'b',   /* a flag: gamevpi drives the design */
    BRIEF_VERBOSE = 'V',        /* a flag: --verbose was given */
    BRIEF_GAME_FILE = 'g',      /* under --watch, the file in which a run leaves its keys */
    BRIEF_PRINTED = 'q',        /* under --watch, a note that this run has had */
    BRIEF_PRINTED_BEFORE = 'Q', /* under --watch, a note that the run before it had */
    BRIEF_NOTE = 'n',           /* a guess or a choice, for the log and the reports */
    BRIEF_INPUT = 'i',          /* a file that was read, or looked for and not found */

    /* The design. */
    BRIEF_CLOCK = 'k',        /* what reads a clock: see auto/clocks/clocks.h */
    BRIEF_RATE = 'z',         /* "PIN HZ FILE": a pin's rate, and the file that gives it */
    BRIEF_PIXEL_CLOCK = 'p',  /* "DESIGN CLOCK": the path of the clock of its sync, or none */
    BRIEF_DEAD_CLOCK = 'D',   /* advice on a clock from a stub, for a run that has no frame */
    BRIEF_NO_TIMESCALE = 't', /* a flag: only a stand-in gives time a precision */
    BRIEF_READS_ROWS = 'm',   /* the file:line of a $readmem into several dimensions */
    BRIEF_SCRIPTED = 'v',     /* "MODULE NAME": a variable that is a testbench's, not hardware */
    BRIEF_SCHEMATIC = 'S',    /* the file of watch/causes/trace/schematic.h */
    BRIEF_NO_SCHEMATIC = 'U', /* why there is no schematic */
    /* A block's reset, as in "e0top.rst": a RESET_ letter, the active level and the path. */
    BRIEF_RESET = 'x',
    /* A pin that reaches blocks' resets. The text has the number of registers that it resets; then
     * 1 if it does so through an event list or a signal that is named as a reset, or else 0; and
     * then its active level and its name. */
    BRIEF_RESET_PIN = 'R',
    /* A board, the ports of its segments from a, and those of its anodes from the right. Semicolons
     * separate the three, and a pin that is not placed is "-". */
    BRIEF_DIGITS = '7',
    /* In the same form: a board, and the ports of its red, green and blue, each from its lowest
     * bit. It is empty if the pin file is of no known board. */
    BRIEF_COLOR = 'C',

    /* Warnings about hardware. */
    BRIEF_WARNING = 'w',        /* something that would go wrong on a board */
    BRIEF_MORE_WARNINGS = 'W',  /* how many warnings are left out */
    BRIEF_HARDWARE_ERROR = 'E', /* why check_hardware cannot look for them */

    /* A netlist or a reference, which runs first. */
    BRIEF_NETLIST = 'N',         /* the folder in which the netlist's run leaves its frames */
    BRIEF_NETLIST_ERROR = 'X',   /* why the netlist has not been run */
    BRIEF_NETLIST_FAILURE = 'F', /* why its run failed, if it did */
    BRIEF_REFERENCE = 'A',       /* the folder in which the reference's run has left its frames */
    BRIEF_ON_PIN = 'P', /* with a reference, a signal that is wired straight to an output */

    /* These are in the netlist's or the reference's own brief. */
    BRIEF_STORES_TAKES = 'I',   /* the folder in which to leave the frames */
    BRIEF_FAILURE = 'f',        /* why the run has failed; the last of these counts */
    BRIEF_LEAVES_IF_LONG = 'l', /* a flag: the run is to stop if Verilator would be faster */
    BRIEF_IS_LONG = 'L',        /* a flag: the run takes many clocks */

    /* Marking. */
    BRIEF_OWN_LIST = 'o',     /* advice on where a reference's or a submission's own flags go */
    BRIEF_SUBMISSION = 'u',   /* under --each, the submission's name */
    BRIEF_UNDER_TEST = 'T',   /* a submission's folder or file, if the teacher has a testbench */
    BRIEF_START_FOLDER = 'B', /* under --each, the path back to where the command was started */
    BRIEF_MARK = 'M',         /* a submission's mark: see io/reports/mark.h */
    BRIEF_MARKED_CHECK = 'K', /* one of that mark's checks */

    /* These six make up a struct finder. */
    BRIEF_OWN_FILES_FIRST = 'a',
    BRIEF_DECLARED = 'd',
    BRIEF_ROOT = 'r',
    BRIEF_HOME = 'h',
    BRIEF_SOURCE = 's',
    BRIEF_LEFT_OUT = 'O',
};

/* How a block uses its reset. The first two are for a reset from a pin or a testbench. */
enum { RESET_IN_EVENT_LIST = 'e', RESET_TESTED = 't', RESET_MADE_INSIDE = 'i' };

/* Starts an empty brief, for this process and those that it starts. */
bool brief_start(const char *path, struct error *error);
/* Makes another file the brief, or none for NULL. The caller frees the old path that it returns. */
char *brief_switch(const char *path);
void brief_add(enum brief_part part, const char *text);
void brief_add_all(enum brief_part part, const struct words *texts);
struct words brief_read(enum brief_part part);
/* The same for the brief of another process. */
struct words brief_read_file(const char *path, enum brief_part part);
