/* The files about a whole class: its marks, its page and its JUnit file. Like a run's reports, they
 * are written at the start and kept fresh, so a killed command leaves no stale pass. */
#pragma once

#include "command/marking/submission.h"

struct class
{
    const struct request *request;
    struct submission *submissions;
    struct marks marks; /* one for each submission */
};

/* Where one of the class's outputs lands: under --out, if it is relative. */
const char *class_output_path(const struct request *request, const char *path);
/* Writes all the files. The first time, it refuses to replace a file that gamevpi did not write. */
bool class_write_files(const struct class *class, bool is_first, struct error *error);
/* Prints the name of each file that has been written. */
void class_name_files(const struct class *class);
