/* Lists a class's submissions, and chooses a name and an output folder for each. */
#pragma once

#include "command/marking/class_files.h"

/* Lists the submissions, each with a mark that says that it has not finished. False if the flags
 * cannot be used for a class. */
bool roll_make(struct class *class, const char *plugin_folder, const char *work,
               struct error *error);
