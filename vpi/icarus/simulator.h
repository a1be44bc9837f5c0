/* Thin wrappers over VPI's time, callbacks and object tree. */
#pragma once

#include <sv_vpi_user.h>
#include <vpi_user.h>

#include "base/logic.h"
#include "base/text.h"

typedef PLI_INT32 sim_callback(p_cb_data data);

static inline uint64_t sim_ticks(const s_vpi_time *time)
{
    return (uint64_t)time->high << 32 | time->low;
}

uint64_t sim_now(void);

/* `delay` matters only for the reasons that take a time. */
void sim_schedule(PLI_INT32 reason, uint64_t delay, sim_callback *callback, void *context);
/* Calls back on each change, with the time, and with the value unless `format` suppresses it. */
void sim_watch(vpiHandle object, PLI_INT32 format, sim_callback *callback, void *context);

/* The low 32 bits. */
struct logic sim_read(vpiHandle object);
/* A digit for each bit, top bit first, valid until the next VPI call. */
const char *sim_read_digits(vpiHandle object);
void sim_write_digits(vpiHandle object, const char *digits);
/* Inside a task, at once. On a clock edge, after its non-blocking updates, so that whatever the
 * write wakes does not race with the design. */
void sim_write_safely(vpiHandle object, uint32_t value);
void sim_write_later(vpiHandle object, uint32_t value);
void sim_set_in_task(bool in_task);

struct handles {
    vpiHandle *items;
    int count;
};

void handles_add(struct handles *list, vpiHandle item);
/* Appends the objects of one kind inside `parent`. The caller frees `items`. */
void sim_list(struct handles *list, PLI_INT32 kind, vpiHandle parent);
/* Appends the nets and variables of a scope that hold bits. */
void sim_list_signals(struct handles *list, vpiHandle scope);
/* Appends the top-level modules. */
void sim_list_roots(struct handles *list);
/* NULL if the scope has no such signal or memory. */
vpiHandle sim_find(vpiHandle scope, const char *name);
/* The same through instances, as in "sync.hs"; it may also end at one. `scope` may be NULL. */
vpiHandle sim_find_path(vpiHandle scope, const char *path);

bool sim_is_variable(vpiHandle object);
bool sim_is_signal(vpiHandle object);
/* NULL if it has none, as a dynamic array may. */
vpiHandle sim_first_word(vpiHandle memory);
/* Ask at load time. A callback on a memory of bit or int crashes Icarus 11 and 12. */
bool sim_memory_can_be_watched(vpiHandle memory);
/* A copy, which the caller frees. `property` is vpiName, vpiFullName or the like. */
char *sim_string(PLI_INT32 property, vpiHandle object);
/* Adds a line with the name by which a waveform viewer knows the signal, if it is one. */
void sim_add_wave_name(struct text *names, vpiHandle object);
