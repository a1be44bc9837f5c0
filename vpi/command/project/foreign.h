/* The parts of a project that are not Verilog. They are only read to name them in an error. */
#pragma once

#include "command/project/project.h"

/* "VHDL", "a netlist" or the like; NULL for any other file. */
const char *foreign_kind(const char *path);
/* Each returns a path, or NULL: the first hand-written design file, the file that defines the
 * module, and a file that instantiates it. */
const char *foreign_first_source(struct project *project);
const char *foreign_definition_of(struct project *project, const char *module);
const char *foreign_parent_of(struct project *project, const char *module);
/* Where a missing module is: "not in the project", or in such a file. */
const char *foreign_whereabouts(struct project *project, const char *module);
/* Why a source that may hold this module, or any if it is NULL, could not be read; or NULL. */
const char *foreign_unreadable(struct project *project, const char *module);
