/* Finds hazards: places where a board would not do what the source seems to say, such as a latch or
 * a race. Only logic that reaches an output is searched. */
#pragma once

#include "command/guards/nets.h"
#include "command/hardware/circuit.h"

/* In a hazard's message, this stands for the list of its names. */
#define NAMES "<names>"

/* The most serious kinds come first. */
enum hazard_kind {
    HAZARD_UNDECLARED,
    HAZARD_TWO_DRIVERS,
    HAZARD_TWO_BLOCKS,
    HAZARD_NARROW_PORT,
    HAZARD_LOOP,
    HAZARD_LATCH,
    HAZARD_EVENT_LIST,
    HAZARD_RACE,
};

struct hazard {
    enum hazard_kind kind;
    const struct token *at;
    struct words names;
    const char *message;
};

struct hazards {
    const struct plan *plan;
    const struct circuit *circuit;
    struct nets nets;
    struct hazard *items;
    int count;
};

/* Hazards of one kind at one place are merged, with all their names. Nothing is added if `at` is
 * NULL. */
void hazards_add(struct hazards *hazards, enum hazard_kind kind, const struct token *at,
                 const char *name, const char *message);
/* Returns the hazard of this kind that has been added at this place, or NULL. */
struct hazard *hazards_find(const struct hazards *hazards, enum hazard_kind kind,
                            const struct token *at);
/* "line 12", or "other.v:12" if that is not in the file of `from`. */
char *hazard_name_place(const struct token *at, const struct token *from);
/* Whether it is a vector or an array that the user has declared outside any function. */
bool is_users_variable(const struct node *node);

/* widths.c */
void hazards_find_undeclared(struct hazards *hazards, struct unit *unit);
void hazards_find_narrow_ports(struct hazards *hazards, struct unit *unit);
/* drivers.c */
void hazards_find_rival_drivers(struct hazards *hazards, struct unit *unit);
/* logic.c */
void hazards_find_latches(struct hazards *hazards, struct unit *unit);
void hazards_find_event_lists(struct hazards *hazards, struct unit *unit);
/* races.c */
void hazards_find_races(struct hazards *hazards, struct unit *unit);

/* Returns a line for each hazard in the design, the worst first. */
struct words hazards_list(const struct plan *plan, const struct design_tree *tree);
