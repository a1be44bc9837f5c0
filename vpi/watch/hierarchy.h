/* Finding things in the design by name, and reading them whole. */
#pragma once

#include "base/error.h"
#include "base/number.h"
#include "picture/bit_memory.h"
#include "run/host.h"

/* The names that the command adds to a design start with this. */
#define ADDED_PREFIX "gamevpi_"

void handles_add(struct handles *list, handle_t item);
bool handles_include(const struct handles *list, handle_t item);
/* The scope and all those inside it, outermost first. The caller frees these lists' items. */
struct handles scopes_within(handle_t scope);
/* The registers, or the memories, of all those scopes. */
struct handles variables_within(handle_t scope, enum relation relation);
/* The signal with this path, from the scope or from the top. If there is none, every signal of that
 * name in the instances inside the scope. */
struct handles signals_named(handle_t scope, const char *name);
/* The module around an instance, or NULL. */
handle_t parent_of(handle_t instance);
/* NULL if the scope has nothing of that name. */
handle_t find_in(handle_t scope, enum relation relation, const char *name);
/* Finds a signal or an instance by a path such as "sync.hs". A NULL scope starts at the top. */
handle_t find_by_path(handle_t scope, const char *path);

/* Returns how many letters two names share at their start. The pins of one connector share many. */
size_t shared_prefix_length(const char *name, const char *other);

/* One signal, or one bit of it. */
struct pin {
    handle_t signal; /* NULL for none */
    int bit;         /* counted from the lowest */
};

/* Takes "rst", "sync.rst" or "KEY[1]". A vector needs its bit. */
struct pin find_pin(handle_t scope, const char *text);
void pin_add_name(struct text *text, struct pin pin);

static inline bool pin_is(struct pin pin, struct pin other)
{
    return pin.signal == other.signal && pin.bit == other.bit;
}

/* Some neighbouring bits of a signal. */
struct slice {
    handle_t signal; /* NULL for none */
    int from, width;
};

enum { MAX_SLICES = LOGIC_MAX_BITS };

/* The first slice holds the lowest bits. */
struct slices {
    struct slice items[MAX_SLICES];
    int count;
};

int slices_width(const struct slices *slices);
/* Returns a slice for each bit of `slices` that a list such as "seg[6],seg[5]" names, in order. */
struct slices slices_pick_bits(const char *list, const struct slices *slices, handle_t scope);

/* Takes "rgb", "vga.rgb[3]" or "rgb[7:4]". */
struct slice find_slice(handle_t scope, const char *text);
void slice_add_name(struct text *text, struct slice slice);
/* Adds "[7:4]", or nothing for a whole signal. */
void slice_add_range(struct text *text, struct slice slice);

static inline struct slice slice_of(handle_t signal)
{
    return (struct slice){signal, 0, host_describe(signal).width};
}

static inline struct pin slice_pin(struct slice slice)
{
    return (struct pin){slice.signal, slice.from};
}

static inline struct logic slice_value(struct slice slice, struct logic whole)
{
    uint64_t mask = low_bits(slice.width);
    return (struct logic){whole.bits >> slice.from & mask, whole.unknown >> slice.from & mask};
}

/* Adds a line with the name by which a waveform viewer knows the signal, if it is one. */
void add_wave_name(struct text *names, handle_t handle);

/* The low 64 bits. */
struct logic read_logic(handle_t handle);
/* Fails if the memory is past the size limit. */
bool read_memory(const struct object *memory, struct bit_memory *contents, struct error *error);
/* Writes as many words as `contents` has. */
void write_memory(handle_t memory, const struct bit_memory *contents);
