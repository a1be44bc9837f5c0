/* Facts are what decided a value: the conditions that chose an assignment or ruled out another, cut
 * down to their deciding parts. They are gathered in a silent copy, which frees nothing. */
#pragma once

#include "watch/causes/trace/follow.h"
#include "watch/causes/wording/notation.h"

enum fact_kind {
    FACT_FLAG,    /* "rock_on is 1" */
    FACT_TEST,    /* "y >= ship_y is false". Its values follow it */
    FACT_VALUE,   /* "y = 140" */
    FACT_OUTSIDE, /* "the index is outside row" */
};

struct fact {
    enum fact_kind kind;
    const struct term *term; /* may be NULL if there are bits */
    struct bits bits;        /* its net is -1 for a test or a call */
    struct view view;
    struct logic value;
    int condition;  /* counts the conditions; the facts of one are neighbours */
    int place;      /* of that condition */
    bool rules_out; /* the condition kept another assignment from taking effect */
};

struct facts {
    struct tracer *tracer;
    const struct notation *notation;
    struct fact *items;
    int count;
    struct fact next; /* has the condition that is being gathered */
};

/* Adds why this stage took effect. Unless it is the one that made the value, a clock enable is left
 * out. */
void facts_add_stage(struct facts *facts, const struct stage *stage, bool made_the_value);
/* Adds what a computed value was made of, or the state that it is. */
void facts_add_origin(struct facts *facts, const struct origin *origin);

/* Whether it is of a loop's counter. */
bool fact_is_of_loop(const struct facts *facts, const struct fact *fact);

/* phrases.c */
char *fact_name(const struct facts *facts, const struct fact *fact);
char *fact_value(const struct facts *facts, const struct fact *fact);
/* Whether the fact is of a signal or a call, which has a cause of its own. */
static inline bool fact_has_cause(const struct fact *fact)
{
    return fact->kind == FACT_FLAG || fact->kind == FACT_VALUE;
}

/* As in "on is 1 and y < top is false: y = 140, top = 20"; or "". */
char *facts_phrase(const struct facts *facts);
/* Whether that has only the values of its tests, since they are too long or have no quote. */
bool facts_leave_out_tests(const struct facts *facts);
