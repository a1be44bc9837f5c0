/* Lists the modules, packages and macros in the project's files, and chooses among those that share
 * a name. */
#pragma once

#include "command/project/project.h"

struct candidates {
    struct project *project;
    const struct module **items;
    int count;
    const void *context; /* for the tests of `prefer` */
};

void candidates_add(struct candidates *candidates, const struct module *module);
/* Keeps only the candidates that pass the test, unless none does. Returns whether any did. */
bool prefer(struct candidates *candidates,
            bool (*passes)(const struct candidates *, const struct module *));
/* Returns whether a project file lists the module's source. */
bool is_listed(const struct candidates *candidates, const struct module *module);
/* Whether the module's file is already in the list of sources. */
bool is_among_sources(const struct candidates *candidates, const struct module *module);
/* The folders that -I gives are libraries, and are not in the project. */
bool is_in_project(const struct candidates *candidates, const struct module *module);
/* Whether it has a body, and is no copy that a tool made. */
bool is_original(const struct candidates *candidates, const struct module *module);

/* All the modules of the project's files. */
struct candidates catalogue_list(struct project *project);

/* catalogue_library_of gives the index of the first -I folder that holds the module, or this. */
enum { NO_LIBRARY = INT32_MAX };
int catalogue_library_of(const struct project *project, const struct module *module);

struct wanted {
    const char *name;
    const char *from;                /* the file that needs it */
    const struct instance *instance; /* or NULL */
    bool is_macro;
    bool is_not_listed; /* files that are already among the sources are passed over */
};

struct choice {
    const struct module *module; /* or NULL. For a macro, it stands for the definition */
    const struct module *rival;  /* a different module of the same name, or NULL */
    bool is_tied;                /* no rule prefers the module to its rival */
};

struct choice catalogue_choose(struct project *project, struct wanted wanted);
