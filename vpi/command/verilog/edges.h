/* A clocked block's clock and resets, by how it is written and never by their names:
 *
 *     always @(posedge a or negedge b) if (!b) ...    b is in the list and is tested, so a is the
 * clock always @(posedge a) if (b) q <= 0; else ...     b sets only constants, so it is a reset too
 */
#pragma once

#include "command/verilog/wires.h"

enum { MAX_BLOCK_RESETS = 4 };

struct block_reset {
    const struct token *name;
    bool is_active_low, is_in_list;
};

struct block_edges {
    const struct token *list;  /* its opening bracket; NULL unless the block waits for an edge */
    const struct token *clock; /* its first name */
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
