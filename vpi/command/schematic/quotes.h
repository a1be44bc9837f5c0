/* Finds the source's words for a node. Verilator reorders and merges operators, so a span is given
 * only where the tokens confirm that it means what the node does. Otherwise its `first` is NULL. */
#pragma once

#include "command/tree/tree.h"

struct span quote_assignment(const struct node *assignment);
struct span quote_connection(const struct node *connection);
struct span quote_comparison(const struct node *comparison);
struct span quote_call(const struct node *call);
/* The member of a struct that a select takes, starting at its dot. */
struct span quote_member(const struct node *select);
/* The text of one branch of a ?:, which is its second or third child. */
struct span quote_branch(const struct node *branch);

/* The tokens on one line, shortened if they are many; or "". */
char *quote_text(struct span span);
/* The named constants in the span, as in "WIDTH = 80, TOP = 20"; or "". */
char *quote_constants(struct span span, const struct node *within);
/* The letter of the base in which a constant, or the parameter that it names, is written; or 0. */
char quote_base(const struct node *constant);
/* The name that the source has for a constant, or NULL. */
const char *quote_name(const struct node *constant);
