#include "icarus/file_tasks.h"

#include <stdlib.h>
#include <string.h>

#include "icarus/icarus.h"
#include "run/data_files.h"
#include "tasks/argument.h"

/* Returns the file name without the NUL bytes that pad concatenated parameters and registers. The
 * caller frees it. */
static char *name_in(const struct object *argument)
{
    if (!object_has_bits(argument)) {
        char *text = argument_text(argument);
        return text ? text : memory_copy_string("");
    }
    const char *digits = host_read_digits(argument->handle);
    size_t count = strlen(digits), length = 0;
    char *name = memory_zeroed(count / 8 + 2, 1);
    /* Only the first letter may have fewer than 8 bits. */
    for (size_t at = 0, bits = (count + 7) % 8 + 1; at < count; at += bits, bits = 8) {
        char letter = (char)logic_from_digits(digits + at, bits).bits;
        if (letter)
            name[length++] = letter;
    }
    return name;
}

static void put_word(void *memory, int64_t address, const char *digits)
{
    host_write((handle_t)vpi_handle_by_index(memory, (PLI_INT32)address), digits);
}

static void read_memory_file(struct call *call)
{
    const struct object *memory = &call->arguments[1];
    if (call->count < 2 || call->count > 4 || memory->kind != OBJECT_MEMORY) {
        site_error(call->site, "it takes a file's name, a memory and up to two addresses");
        return;
    }
    int64_t lowest = lowest_address(vpi_of(memory->handle)), highest = lowest + memory->words - 1;
    struct memory_load load = {.format = string_ends_with(call->task->name, "h") ? MEMORY_HEX
                                                                                 : MEMORY_BINARY,
                               .width = memory->width,
                               .first = lowest,
                               .last = highest,
                               .put = put_word,
                               .context = memory->handle};
    if (call->count > 2 && object_is_numeric(&call->arguments[2]))
        argument_integer(&call->arguments[2], &load.first);
    if (call->count > 3 && object_is_numeric(&call->arguments[3]))
        argument_integer(&call->arguments[3], &load.last);
    char *name = name_in(&call->arguments[0]);
    data_files_fill(call->site, name, load, lowest, highest);
    free(name);
}

static void set_folders(struct call *call)
{
    char *list = call->count ? name_in(&call->arguments[0]) : NULL;
    data_files_set_folders(call->run, list ? list : "");
    free(list);
}

/* With no mode, it opens a channel for writing. */
static void open_file(struct call *call)
{
    if (call->count < 1 || call->count > 2) {
        site_error(call->site, "it takes a file's name, and a mode such as \"r\"");
        return;
    }
    char *name = name_in(&call->arguments[0]);
    char *mode = call->count > 1 ? name_in(&call->arguments[1]) : NULL;
    char *path = data_files_path(call->site, name, mode ? mode : "w");
    call->result = (struct logic){0};
    if (path)
        call->result.bits = mode ? (uint32_t)vpi_fopen(path, mode) : vpi_mcd_open(path);
    free(name);
    free(mode);
    free(path);
}

static void is_copy(struct call *call)
{
    call->result = (struct logic){run_is_copy(call->run)};
}

const struct task file_tasks[] = {
    {"$gamevpi_is_copy",
     {"value..."},
     .run = is_copy,
     .is_part_of_design = true,
     .is_function = true},
    {"$readmemh", {"value..."}, .run = read_memory_file, .is_part_of_design = true},
    {"$readmemb", {"value..."}, .run = read_memory_file, .is_part_of_design = true},
    {"$readmempath", {"value..."}, .run = set_folders, .is_part_of_design = true},
    {"$fopen", {"value..."}, .run = open_file, .is_part_of_design = true, .is_function = true},
    {0},
};
