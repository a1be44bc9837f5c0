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
    int place;      /* where that condition is */
    bool rules_out; /* the condition kept another assignment from taking effect */
};

struct facts {
    struct tracer *tracer;
    const struct notation *notation;
    struct fact *items;
    int count;
    struct fact next; /* has the condition that is being gathered */
};

/* Adds why this stage took effect. A clock enable is left out, unless the stage made the value. */
void facts_add_stage(struct facts *facts, const struct stage *stage, bool made_the_value);
/* Adds the operands of a computed value, or the register that holds a stored one. */
void facts_add_origin(struct facts *facts, const struct origin *origin);

/* Whether the fact is about a loop's counter. */
bool fact_is_of_loop(const struct facts *facts, const struct fact *fact);

/* phrases.c */
char *fact_name(const struct facts *facts, const struct fact *fact);
char *fact_value(const struct facts *facts, const struct fact *fact);

/* As in "on is 1 and y < top is false: y = 140, top = 20"; or "". */
char *facts_phrase(const struct facts *facts);
/* Whether the phrase has only the tests' values, as the tests are too long or have no quote. */
bool facts_leave_out_tests(const struct facts *facts);
