/* Chooses the top module, by narrowing down the modules that nothing instantiates. */
#pragma once

#include "command/project/catalogue.h"

/* Chooses among the modules of `named`, or among all of the project's if that is NULL. Returns NULL
 * after an error. */
const struct module *top_choose(struct project *project, const struct outline *named,
                                struct error *error);
/* Whether the module, or anything in it, has a port that is named for sync. */
bool top_has_video(struct project *project, const struct outline *known, const struct module *top);

bool module_is_testbench(const struct module *module);
/* Returns whether its ports are those of Breakout or the NES background, which have no sync. */
bool module_is_known_design(const struct module *module);
bool module_has_video_ports(const struct module *module);
bool module_has_serial_video(const struct module *module);
/* Whether it calls one of gamevpi's own tasks whose name starts with the prefix. */
bool module_calls(const struct module *module, const char *prefix);
