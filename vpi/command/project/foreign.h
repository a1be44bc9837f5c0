/* The parts of a project that are not Verilog. They are only read to name them in an error. */
#pragma once

#include "command/project/project.h"

/* "VHDL", "a netlist" or the like; NULL for any other file. */
const char *foreign_kind(const char *path);
/* The path of the first hand-written design file, or NULL. */
const char *foreign_first_source(struct project *project);
/* The path of the file that defines the module, or NULL. */
const char *foreign_definition_of(struct project *project, const char *module);
/* The path of a file that instantiates the module, or NULL. */
const char *foreign_parent_of(struct project *project, const char *module);
/* Says where a missing module is, as in "not in the project" or "VHDL, in top.vhd, ...". */
const char *foreign_whereabouts(struct project *project, const char *module);
/* Says why a source that may hold this module could not be read; or NULL. If `module` is NULL, any
 * source counts. */
const char *foreign_unreadable(struct project *project, const char *module);
