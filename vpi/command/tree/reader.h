/* What the files that make the tree share. formats.c turns Verilator's XML or JSON into drafts, and
 * links.c gives those their kinds, types and targets. */
#pragma once

#include "base/error.h"
#include "command/tree/tree.h"

/* A node, with what only the reading needs. Verilator's types are drafts too. */
struct draft {
    struct node node;
    struct draft *last_child;
    const char *id, *type_id, *inner_type_id;
    const char *target_id; /* of an instance's module or a connection's port. In XML it is a name */
    struct node *scope;    /* the nearest module, package, function or block around it */
    int file, line, column;
    int position;     /* of a port among the ports, from 1. Only the XML has it */
    struct type type; /* the type that this draft defines, if any */
    bool is_type_made;
};

/* Returns the root of the drafts, or NULL. It changes the text. */
struct draft *formats_read(struct text *text, bool is_xml, struct error *error);
/* Turns the drafts into the tree's nodes. Each draft must already have its token. */
void links_make(struct design_tree *tree, struct draft *root);
