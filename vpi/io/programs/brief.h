/* The brief is what the gamevpi command tells the simulation that it starts. It is a file that both
 * add to, and that --watch reads. Under plain vvp there is none, and all its parts are empty. */
#pragma once

#include "base/error.h"
#include "base/words.h"

enum brief_part {
    BRIEF_COMMAND = 'c',       /* the line that would start this run again */
    BRIEF_FASTER_ENGINE = 'e', /* the flag that chooses one */
    BRIEF_CLOCK = 'k',         /* what reads a clock: see auto/clocks/clocks.h */
    BRIEF_RATE = 'z', /* a pin, its rate in Hz and the file that says so, with spaces between */
    BRIEF_PIXEL_CLOCK = 'p', /* a design's path, a space, and that of the clock that it makes for
                                its sync, if any */
    BRIEF_RESET = 'x',       /* of a block: a letter from below, its active level, and its path */
    /* Of a pin that reaches blocks' resets: how many registers, 1 if by an event list or as a
       signal that is named as a reset, its active level, and its name. */
    BRIEF_RESET_PIN = 'R',
    /* Advice on a clock that comes out of a stub, for a run with no frame. */
    BRIEF_DEAD_CLOCK = 'D',
    BRIEF_NO_TIMESCALE = 't',    /* is there if only a stand-in gives time a precision */
    BRIEF_HAS_CHECKS = 'j',      /* is there if the run judges */
    BRIEF_NO_TESTBENCH = 'b',    /* is there if gamevpi drives the design */
    BRIEF_GAME_FILE = 'g',       /* under --watch, where a run leaves its keys for the next */
    BRIEF_NOTE = 'n',            /* a guess or a choice, for the log and the reports */
    BRIEF_WARNING = 'w',         /* of what would go wrong on a board */
    BRIEF_MORE_WARNINGS = 'W',   /* how many of those are left out */
    BRIEF_HARDWARE_ERROR = 'E',  /* why check_hardware cannot look for them */
    BRIEF_NETLIST = 'N',         /* the folder in which the netlist's run leaves its frames */
    BRIEF_NETLIST_ERROR = 'X',   /* why there has been no such run */
    BRIEF_NETLIST_FAILURE = 'F', /* why that run failed, if it did */
    BRIEF_STORES_TAKES = 'I',    /* in such a run's own brief: its folder */
    BRIEF_FAILURE = 'f',         /* in the same: why it has failed. The last one counts */
    BRIEF_REFERENCE = 'A',       /* the folder in which the reference's run has left its frames */
    BRIEF_ON_PIN = 'P', /* with a reference: a signal that is wired straight to an output */
    BRIEF_LEAVES_IF_LONG =
        'l',                /* in that run's brief: it is to stop if Verilator would do better */
    BRIEF_IS_LONG = 'L',    /* in the same: is there if the run takes many clocks */
    BRIEF_OWN_LIST = 'o',   /* for a reference or a submission, the advice on where its flags go */
    BRIEF_SUBMISSION = 'u', /* under --each, its name */
    BRIEF_UNDER_TEST = 'T', /* a submission's folder or file, if the teacher has a testbench */
    BRIEF_START_FOLDER = 'B', /* under --each, the way back to where the command was started */
    BRIEF_MARK = 'M',         /* from a submission's run: see io/reports/mark.h */
    BRIEF_MARKED_CHECK = 'K', /* the same */
    BRIEF_SCHEMATIC = 'S',    /* the file of watch/causes/trace/schematic.h */
    BRIEF_NO_SCHEMATIC = 'U', /* why there is none */
    BRIEF_VERBOSE = 'V',      /* is there with --verbose */
    BRIEF_INPUT = 'i',        /* a file that was read, or looked for in vain */
    BRIEF_READS_ROWS = 'm',   /* the file:line of a $readmem into several dimensions */
    BRIEF_SCRIPTED =
        'v', /* a testbench and a variable of its own bookkeeping, with a space between */
    /* A board, the ports of its segments from a, and those of its anodes from the right. A
     * semicolon parts the three, and a pin that is not placed is "-". */
    BRIEF_DIGITS = '7',
    /* In the same form: a board, and the ports of its red, green and blue, each from its lowest
     * bit. It is empty if the pin file is of no known board. */
    BRIEF_COLOR = 'C',
    /* These six make up a struct finder. */
    BRIEF_OWN_FILES_FIRST = 'a',
    BRIEF_DECLARED = 'd',
    BRIEF_ROOT = 'r',
    BRIEF_HOME = 'h',
    BRIEF_SOURCE = 's',
    BRIEF_LEFT_OUT = 'O',
};

/* The first two come from a pin or a testbench. */
enum { RESET_IN_EVENT_LIST = 'e', RESET_TESTED = 't', RESET_MADE_INSIDE = 'i' };

/* Starts an empty brief, for this process and those that it starts. */
bool brief_start(const char *path, struct error *error);
/* Makes another file the brief, or none for NULL. Returns the one before, which the caller frees.
 */
char *brief_switch(const char *path);
void brief_add(enum brief_part part, const char *text);
void brief_add_all(enum brief_part part, const struct words *texts);
struct words brief_read(enum brief_part part);
/* The same for the brief of another process. */
struct words brief_read_file(const char *path, enum brief_part part);
