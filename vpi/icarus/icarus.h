/* What the files of the Icarus host share. Only this folder sees VPI. */
#pragma once

#include <stdio.h>
#include <sv_vpi_user.h>
#include <vpi_user.h>

#include "run/host.h"

static inline vpiHandle vpi_of(handle_t handle)
{
    return (vpiHandle)handle;
}

static inline uint64_t ticks_of(const s_vpi_time *time)
{
    return (uint64_t)time->high << 32 | time->low;
}

/* describe.c */
bool is_variable(vpiHandle object);
bool is_signal(vpiHandle object);
int lowest_address(vpiHandle memory);
/* The module that an object is in, or NULL. */
vpiHandle module_around(vpiHandle object);

/* compiled_file.c. Returns NULL for a pipe: vvp has read that, and opening it again could block. */
FILE *compiled_file_open(void);
/* Lists the compiled file and the sources that it names. The list is never freed. Sets
 * `writes_files` if the design calls $dumpvars or $writemem. */
char **compiled_file_list_sources(int *count, bool *writes_files);

/* unknowns.c */
void unknowns_register(void);

/* host.c. Returns the major version. */
int icarus_version(void);
