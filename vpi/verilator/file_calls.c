/* Passes a model's $readmemh, $readmemb and $fopen on to run/data_files.h. */
#include <stdlib.h>
#include <string.h>

#include "base/name_set.h"
#include "run/data_files.h"
#include "verilator/verilator.h"

static struct run *the_run;

/* `marked` is a file's name, a line break, and the call's place as "LINE FILE". Returns the call
 * site, and sets `*name` to the file's name, which the caller frees. */
static struct call_site *site_of(const char *task, const char *marked, char **name)
{
    static struct name_set places;
    const char *mark = strrchr(marked, '\n');
    *name = memory_copy_start(marked, mark ? (size_t)(mark - marked) : strlen(marked));
    struct name_entry *place = name_set_add(&places, mark ? mark + 1 : "0 ?");
    if (!place->value) {
        char *file;
        int line = (int)strtol(place->name, &file, 10);
        place->value = site_new(the_run, (struct place){task, *file ? file + 1 : file, line});
    }
    return place->value;
}

static void fill(const char *marked, bool is_hex, int width, int64_t lowest, int64_t highest,
                 int64_t first, int64_t last, void (*put)(void *, int64_t, const char *),
                 void *memory)
{
    char *name;
    simulation_catch_up();
    struct call_site *site = site_of(is_hex ? "$readmemh" : "$readmemb", marked, &name);
    struct memory_load load = {
        is_hex ? MEMORY_HEX : MEMORY_BINARY, width, first, last, put, memory};
    data_files_fill(site, name, load, lowest, highest);
    free(name);
}

static char *find_path(const char *marked, const char *mode)
{
    char *name;
    simulation_catch_up();
    struct call_site *site = site_of("$fopen", marked, &name);
    char *path = data_files_path(site, name, mode);
    free(name);
    return path;
}

void file_calls_serve(struct run *run, struct model_host *host)
{
    the_run = run;
    host->fill = fill;
    host->path = find_path;
}
