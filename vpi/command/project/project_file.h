/* Reads a vendor's project file, a pin file or Tiny Tapeout's info.yaml. As in the vendor's
 * synthesis, comments, disabled files and simulation files are ignored. */
#pragma once

#include "base/error.h"
#include "command/project/constraints.h"

/* Its paths are relative to the working directory. */
struct project_file {
    char *path, *folder;
    char *top;                            /* or NULL */
    struct words global_headers, sources; /* in the order in which they are compiled */
    struct words others; /* other files that it uses, such as pin files and cores' sources */
    struct words disabled, defines, include_folders;
    struct words parameters; /* of the top, each as NAME=VALUE */
    struct name_set pins;    /* the ports that it mentions, in lower case and with no bit */
    struct constraints constraints;
    char *problem; /* why it could not be read, or NULL */
};

/* NULL if the name is not that of such a file. */
struct project_file *project_file_read(const char *path);
bool path_is_project_file(const char *path);
bool path_is_verilog(const char *path);
bool path_is_header(const char *path);
