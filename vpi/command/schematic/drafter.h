/* What the files that turn the tree into a schematic share. */
#pragma once

#include "command/plan.h"
#include "command/tree/tree.h"
#include "watch/causes/trace/schematic.h"

enum { MAX_CALL_DEPTH = 16 };

/* One instance of a module. */
struct sheet {
    const struct node *module, *instance; /* the top has no instance */
    struct sheet *parent;
    int index; /* in an array of instances, counted from its right end */
    char *path;
    int *nets; /* by a variable's serial in the module: its net plus 1, or 0 if it has none yet */
    int stand_in_place; /* for a stand-in, the user's line that has its instance; or 0 */
};

struct drafter {
    const struct plan *plan;
    const struct design_tree *tree;
    struct schematic schematic;
    struct text strings;
    struct name_set known_strings;
    struct sheet **sheets;
    int sheet_count;
    struct sheet packages; /* holds the variables that are in no module */
    struct name_set sheets_by_path;
    struct name_set sheets_by_source; /* the number counts the instances of a module */
    struct name_set enums;            /* by a type's name: the string of its items */

    /* Where the drafting is. */
    struct sheet *sheet;
    struct driver driver; /* the process being drafted. Its term is -1 inside a function */
    int call_depth;
};

/* nets.c. The schematic stores each string once, and refers to it by its offset. */
int drafter_string(struct drafter *drafter, const char *string);
/* The offset of the string "file:line". Inside a stand-in, that is the place of its instance. */
int drafter_place(struct drafter *drafter, const struct token *at);
/* All the bits of a vector or an array, or 0 for any other type. */
int64_t type_bits(const struct type *type);
/* The names of the blocks between a node and its module, each followed by a dot. */
char *blocks_around(const struct node *node);
void drafter_list_enums(struct drafter *drafter);
/* The net of a variable or a reference, as the present sheet sees it, or -1 if it has none. */
int drafter_net(struct drafter *drafter, const struct node *name);
/* Notes that the present driver may write this target. */
void drafter_add_driver(struct drafter *drafter, const struct term *target);
void sort_drivers(struct schematic *schematic);

/* expressions.c. A term is opened, its children are added, and it is closed. */
int term_open(struct drafter *drafter, struct term term);
void term_close(struct drafter *drafter, int term);
void draft_expression(struct drafter *drafter, const struct node *node);
void draft_net(struct drafter *drafter, const struct node *name);
void draft_number(struct drafter *drafter, uint64_t number);

/* statements.c */
void draft_statement(struct drafter *drafter, const struct node *node);
/* Adds the statements of a call: its inputs, its body and its outputs. */
void draft_call(struct drafter *drafter, const struct node *call);
/* Opens an assignment that quotes these tokens, whose `first` may be NULL. */
int assignment_open(struct drafter *drafter, enum op op, const struct token *at, struct span quote);
/* Closes an assignment once its value and its target have been added, and notes what it drives. */
void assignment_close(struct drafter *drafter, int assignment);
