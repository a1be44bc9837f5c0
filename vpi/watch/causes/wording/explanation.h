/* What the files that write a cause share. */
#pragma once

#include "watch/causes/wording/describe.h"
#include "watch/causes/wording/facts.h"

struct line {
    struct cause_line own;
    struct line *first, *last, *next; /* the lines below it, and the one after it */
};

/* A fact that may get a line of its own. The cheapest leads are expanded first. */
struct lead {
    struct fact fact;
    struct line *line, *parent;
    int cost;
    bool is_aside; /* it only ruled something out, or let the value pass */
};

/* A cause while it is being written. */
struct explanation {
    struct tracer *tracer;
    const struct notation *notation;
    uint64_t time; /* the time that the cause is about */
    struct line root;
    struct line dates; /* the lines below this one are shown last, if there is room */
    struct lead *leads;
    int lead_count, shown_count;
    struct name_set shown;        /* keys of the summaries and dates that are shown */
    struct name_set stated_facts; /* keys of the facts that some line has */
};

/* describe.c. Takes over the text. */
struct line *line_add(struct explanation *explanation, struct line *parent, bool is_shown,
                      char *text);
/* Gives each fact a hidden line below this one, and a lead. */
void line_add_leads(struct explanation *explanation, struct line *line, const struct facts *facts,
                    int cost, bool is_aside);

static inline struct facts facts_for(const struct explanation *explanation)
{
    return (struct facts){explanation->tracer, explanation->notation};
}

/* statements.c. Adds the statements that made some bits, each with its reasons. */
void describe_trail(struct explanation *explanation, struct line *parent, const struct trail *trail,
                    bool is_shown);
/* As in "  (2 pixels earlier, in ghost[1])", counted from this time; or "". */
char *stage_remark(const struct explanation *explanation, const struct stage *stage, uint64_t time);
/* Describes an origin that is a file, an input or the end of the trace. NULL for other kinds. */
char *origin_words(const struct explanation *explanation, const struct origin *origin);
