/* The files that a design opens as it runs, with $readmemh, $readmemb and $fopen. Each is looked
 * for at the moment of the call. Both hosts use this module, so they find and read files alike. */
#pragma once

#include "io/inputs/memory_file.h"
#include "run/checks/check.h"

/* The stand-in for a vendor's memory ends the file's name with one of these, to give its format. */
#define INTEL_MARK "<intel>"
#define COE_MARK "<coe>"

/* For $readmemh and $readmemb, on a memory with these addresses. An error ends the run. */
void data_files_fill(struct call_site *site, const char *name, struct memory_load load,
                     int64_t lowest, int64_t highest);
/* Finds where a data file gives a word, which is counted from its memory's lowest address. Returns
 * "file:line", which the caller frees, and sets `digits`; or returns NULL. The file is the one that
 * was read by this name, or else the only one that was read at this place. */
char *data_files_find_word(struct run *run, const char *name, const char *place, int64_t word,
                           struct text *digits);
/* For $fopen: the path to open, which the caller frees; or NULL if there is no such mode. */
char *data_files_path(struct call_site *site, const char *name, const char *mode);
/* For $readmempath, whose list has colons between its folders. */
void data_files_set_folders(struct run *run, const char *list);
