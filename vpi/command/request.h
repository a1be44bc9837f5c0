/* What the command line asks for. */
#pragma once

#include "base/words.h"
#include "run/options/options.h"

#define TEXT_OF(words) #words
#define TEXT_OF_MACRO(name) TEXT_OF(name)
#define GAMEVPI_VERSION TEXT_OF_MACRO(VERSION_NUMBER)

enum engine_choice { ENGINE_ANY, ENGINE_ICARUS, ENGINE_VERILATOR };

struct request {
    struct words paths, include_folders, defines, parameters, stubs, clock_wrappers;
    struct words plusargs;  /* for the simulation: the flags that are plusargs, and any +word */
    struct options options; /* the same, parsed */
    struct text line;  /* the command line, with -f lists expanded and no flag that picks a frame */
    struct words tops; /* the first is the top, and the others run beside it */
    struct words flags;    /* every argument that is no path, as one word, with lists expanded */
    struct words lists;    /* those of -f and -F */
    char **arguments;      /* as they came, up to a NULL */
    const char *problem;   /* the first argument that is wrong, or NULL */
    const char *netlist;   /* a file whose modules take the place of the sources', or NULL */
    bool is_for_synthesis; /* so nothing is changed for a simulator's sake */
    enum engine_choice engine;

    /* For a class. */
    bool is_each;
    const char *marks;
    struct words
        shared_files; /* those that are named before --each, and go with every submission */

    /* command/marking/ sets these, for one design among several. */
    const struct reference_run *reference; /* once that has run; or NULL */
    struct words left_out;                 /* another design's paths, which are not searched */
    const char *own_list;                  /* the advice on where its own flags go, or NULL */
    struct words own_names;                /* the flags that its list gives */
    const char *start_folder;              /* see BRIEF_START_FOLDER; or NULL */
    bool has_own_list, is_submission;
    bool is_in_class; /* a submission, or their reference */
    bool is_long;     /* as the reference has shown */

    bool is_verbose, is_watching, wants_help, wants_manual, wants_version;
};

/* Parsing continues after a bad argument, so that --junit and --report can still record the
 * error. */
struct request request_parse(char **arguments);

/* The command as it was typed, for an error to offer with more words. */
struct text request_retype(const struct request *request);

/* Prints "gamevpi: " and a line, unless the request is for quiet. */
void say(const struct request *request, const char *format, ...) PRINTF_LIKE(2);
