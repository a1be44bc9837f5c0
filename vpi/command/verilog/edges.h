/* Finds a clocked block's clock and resets by how it is written, and never by their names. In both
 * of these, a is the clock and b is a reset:
 *
 *     always @(posedge a or negedge b) if (!b) ...    b is in the list, and the block tests it
 *     always @(posedge a) if (b) q <= 0; else ...     b makes the block set only constants
 */
#pragma once

#include "command/verilog/wires.h"

enum { MAX_BLOCK_RESETS = 4 };

struct block_reset {
    const struct token *name;
    bool is_active_low, is_in_list;
};

struct block_edges {
    const struct token *list;  /* the event list's opening bracket; NULL if it has no edge */
    const struct token *clock; /* the first name in the clock's expression */
    int edge_count;
    struct block_reset resets[MAX_BLOCK_RESETS];
    int reset_count;
};

struct block_edges edges_of(const struct module *module, struct span process);
bool module_is_clocked_by(const struct module *module, const char *name);

/* A block's reset in one instance of its module. */
struct design_reset {
    struct block_reset reset;
    struct wire_source source;
};

struct design_resets {
    struct design_reset *items;
    int count;
};

/* Blocks of one instance that use a signal in the same way give one item. */
struct design_resets edges_list_resets(const struct scopes *scopes);
