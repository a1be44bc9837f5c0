/* A slip is a place where the board would not do what the source seems to say. Each kind has a file
 * that finds it in one instance, and only in logic that matters. */
#pragma once

#include "command/guards/nets.h"
#include "command/hardware/circuit.h"

/* In the words of a slip, this stands for its names. */
#define NAMES "<names>"

/* Those that matter most come first. */
enum slip_kind {
    SLIP_UNDECLARED,
    SLIP_TWO_DRIVERS,
    SLIP_TWO_BLOCKS,
    SLIP_NARROW_PORT,
    SLIP_LOOP,
    SLIP_LATCH,
    SLIP_EVENT_LIST,
    SLIP_RACE,
};

struct slip {
    enum slip_kind kind;
    const struct token *at;
    struct words names;
    const char *words;
};

struct slips {
    const struct plan *plan;
    const struct circuit *circuit;
    struct nets nets;
    struct slip *items;
    int count;
};

/* Slips of one kind at one place become one, with all the names. Nothing is added if `at` is NULL.
 */
void slips_add(struct slips *slips, enum slip_kind kind, const struct token *at, const char *name,
               const char *words);
/* NULL if there is none yet. */
struct slip *slips_find(const struct slips *slips, enum slip_kind kind, const struct token *at);
/* "line 12", or "other.v:12" if that is not in the file of `from`. */
char *slip_name_place(const struct token *at, const struct token *from);
/* Whether the user has written this variable, in this module. */
bool is_users_variable(const struct node *node);

/* widths.c */
void slips_find_undeclared(struct slips *slips, struct unit *unit);
void slips_find_narrow_ports(struct slips *slips, struct unit *unit);
/* drivers.c */
void slips_find_rival_drivers(struct slips *slips, struct unit *unit);
/* logic.c */
void slips_find_latches(struct slips *slips, struct unit *unit);
void slips_find_event_lists(struct slips *slips, struct unit *unit);
/* races.c */
void slips_find_races(struct slips *slips, struct unit *unit);

/* Returns a line for each slip in the design, the worst first. */
struct words slips_list(const struct plan *plan, const struct design_tree *tree);
