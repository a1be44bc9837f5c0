/* --each: runs every folder or file as a project of its own, and writes the marks of all. */
#pragma once

#include "command/request.h"

/* Returns the exit status. */
int class_mark(struct request *request, const char *plugin_folder, const char *work);
