/* What the files that write a cause share. */
#pragma once

#include "watch/causes/wording/facts.h"
#include "watch/causes/wording/tell.h"

struct line {
    struct cause_line own;
    struct line *first, *last, *next; /* the lines below it, and the one after it */
};

/* A fact that may get a line of its own. The cheapest are looked into first. */
struct lead {
    struct fact fact;
    struct line *line, *parent;
    int cost;
    bool is_aside; /* it only ruled something out, or let the value pass */
};

struct telling {
    struct tracer *tracer;
    const struct notation *notation;
    uint64_t time; /* that the cause is about */
    struct line root;
    struct line dates; /* those that are to be shown last, if there is room */
    struct lead *leads;
    int lead_count, shown_count;
    struct name_set said, told; /* summaries and dates; facts */
};

/* tell.c. Takes over the text. */
struct line *line_add(struct telling *telling, struct line *parent, bool is_shown, char *text);
/* Gives each fact a hidden line below this one, and a lead. */
void line_add_leads(struct telling *telling, struct line *line, const struct facts *facts, int cost,
                    bool is_aside);

static inline struct facts facts_for(const struct telling *telling)
{
    return (struct facts){telling->tracer, telling->notation};
}

/* statements.c. Adds the statements that made some bits, each with its reasons. */
void tell_trail(struct telling *telling, struct line *parent, const struct trail *trail,
                bool is_shown);
/* As in "  (2 pixels earlier, in ghost[1])", counted from this time; or "". */
char *stage_remark(const struct telling *telling, const struct stage *stage, uint64_t time);
/* What there is to say of an origin besides its statement and its facts; or NULL. */
char *origin_words(const struct telling *telling, const struct origin *origin);
