/* What the command line asks for. */
#pragma once

#include "base/words.h"
#include "run/options/options.h"

#define TEXT_OF(words) #words
#define TEXT_OF_MACRO(name) TEXT_OF(name)
#define GAMEVPI_VERSION TEXT_OF_MACRO(VERSION_NUMBER)

enum engine_choice { ENGINE_ANY, ENGINE_ICARUS, ENGINE_VERILATOR };

/* A text about gamevpi itself, which is printed in place of a run. */
enum about {
    ABOUT_NOTHING,
    ABOUT_VERSION,
    ABOUT_COMMON_FLAGS,
    ABOUT_ALL_FLAGS,
    ABOUT_MAN_PAGE,
    ABOUT_MARKDOWN
};

struct request {
    struct words paths, include_folders, defines, parameters, stubs, clock_wrappers;
    struct words plusargs;  /* for the simulation: the flags that are plusargs, and any +word */
    struct options options; /* the flags that are plusargs, parsed */
    struct text line;  /* the command line, with -f lists expanded and no flag that picks a frame */
    struct words tops; /* the first is the top, and the others run beside it */
    struct words flags;    /* every argument that is no path, as one word, with lists expanded */
    struct words lists;    /* the files that -f and -F named */
    char **arguments;      /* the arguments as they were typed, up to a NULL */
    const char *problem;   /* the error for the first wrong argument, or NULL */
    const char *netlist;   /* a file whose modules take the place of the sources', or NULL */
    bool is_for_synthesis; /* the sources go to yosys, so nothing is changed for a simulator */
    enum engine_choice engine;
    enum about about;
    bool is_verbose, is_watching;

    /* For a class. */
    bool is_each;
    const char *marks;
    struct words shared_files; /* named before --each, they go with every submission */

    /* command/marking/ sets these, for one design among several. */
    const struct reference_run *reference; /* the reference's finished run, or NULL */
    struct words left_out;                 /* another design's paths, which are not searched */
    const char *own_list;                  /* advice on where this design's flags go, or NULL */
    struct words own_names;                /* the flags that this design's list gives */
    const char *start_folder;              /* see BRIEF_START_FOLDER; or NULL */
    bool has_own_list, is_submission;
    bool is_in_class; /* the design is a submission, or the class's reference */
    bool is_long;     /* the reference's run took many clocks */
};

/* Parsing continues after a bad argument, so that --junit and --report can still record the
 * error. */
struct request request_parse(char **arguments);

/* The command as it was typed. An error adds a flag to it, and suggests the result. */
struct text request_retype(const struct request *request);

/* Prints "gamevpi: " and a line, unless the request is for quiet. */
void say(const struct request *request, const char *format, ...) PRINTF_LIKE(2);
