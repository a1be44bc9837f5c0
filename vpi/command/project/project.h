/* The discover phase: from the folders and files that the user names to an ordered list of sources.
 * Only here is raw text read, and tolerantly. The process ends with its one job, so a project is
 * never freed. */
#pragma once

#include "command/project/project_file.h"
#include "command/verilog/preprocess.h"
#include "io/files/finder.h"

enum { MAX_SCANNED_BYTES = 64 << 20 };

/* A scan is the outline of a file's raw text. Its tokens are freed, so only directives and names
 * stay valid. */
struct scan {
    char *path;
    char *problem; /* why it could not be read, or NULL */
    struct tokens tokens;
    struct outline outline;
    const char *prepared; /* see project_prepare */
};

struct source_file {
    char *path;
    enum provenance {
        SOURCE_STAND_IN,
        SOURCE_NETLIST,
        SOURCE_NAMED,
        SOURCE_LISTED,
        SOURCE_FOUND
    } kind;
};

struct project {
    const struct request *request;
    const char *work; /* a folder for copies */
    struct finder finder;
    bool has_folder;
    struct words rival_tops; /* the files of tops with video, if the user has to choose one */
    struct words named_project_files;

    struct source_file *sources;
    int source_count;
    struct words defines;
    const char *top, *top_path;          /* NULL if it is to be chosen among the named files */
    const struct project_file *own_file; /* the top's project file, or NULL */
    const char *list_fault; /* if that file lists a lost source: the error for a run with checks */
    struct words notes;     /* every guess */

    /* Each of these is read when it is first needed. */
    struct name_set scanned;
    struct scan **scans;
    int scan_count;
    struct project_file **project_files;
    int project_file_count;
    bool has_read_project_files, has_scanned_all;
    struct words originals;        /* the path that each copy stands for, by the copy's number */
    const char *nettype_reset;     /* a file that undoes `default_nettype */
    struct name_set found_headers; /* the included files that no compiler would have found */
};

#define NETTYPE_RESET_NAME "gamevpi-parting.v"

/* project.c. The folders in which to look for what the request leaves out. */
struct finder project_finder(const struct request *request);
struct scan *project_scan(struct project *project, const char *path);
/* Scans every Verilog source and header in the project's folders. */
void project_scan_all(struct project *project);
void project_read_project_files(struct project *project);
void project_note(struct project *project, const char *format, ...) PRINTF_LIKE(2);
/* The path's place in the list of sources, or -1. */
int project_position(const struct project *project, const char *path);
/* Puts a file at this place in the list, or moves it up to there. */
void project_insert(struct project *project, const char *path, enum provenance kind, int position);
void project_add_stand_in(struct project *project, const char *name, const char *text);
/* Writes a text for the preprocessor to read in place of this path. Returns where. */
const char *project_write_copy(struct project *project, const char *path, const char *text);

/* includes.c. The path that the preprocessor is to open: the file's own, or that of a copy whose
 * includes lead to where those files were found. */
const char *project_prepare(struct project *project, const char *path);
/* From now on, an include that spells out a folder is not taken from another folder. Returns
 * whether the sources must be preprocessed again. */
bool project_keep_includes_to_folders(struct project *project);
/* Adds why an include was not found, if that is what the preprocessor's error is about. */
void project_explain_include(struct project *project, struct error *error);

/* discover.c */
bool project_discover(struct project *project, const struct request *request, const char *work,
                      struct error *error);

/* pin_files.c. The pin files that place this top's ports. Having any makes it a design for an FPGA.
 * Those that the project file lists come first, then one that is named after the top, and then
 * those that place the most ports. */
struct pin_files {
    const struct project_file **items;
    int count, listed_count;
};
struct pin_files project_pin_files(struct project *project, const struct module *top);

/* Where one of this top's pins is constrained as a clock. `path` is NULL if it is not. */
struct stated_rate {
    double hz; /* 0 if it cannot be read */
    const char *path;
    int line;
    const char *rival_path; /* of a file that ranks as high and gives another rate; or NULL */
};
struct stated_rate project_rate_of(struct project *project, const struct module *top,
                                   const char *pin);
