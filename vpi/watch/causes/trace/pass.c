/* Runs a block or a function, and records each write and each decision. */
#include <stdlib.h>
#include <string.h>

#include "watch/causes/trace/tracer.h"

/* NOLINTBEGIN(misc-no-recursion): statements nest */

/* An initial block may fill a whole memory. */
enum { USUAL_BUCKETS = 16, INITIAL_BUCKETS = 1 << 14, MOST_TURNS = 1 << 21 };

/* `execute` returns these in place of a label, to leave the innermost loop. */
enum { LOOP_ENDS = -1, LOOP_IS_LOST = -2 };

static int *bucket_of(const struct tracer *tracer, const struct pass *pass, struct bits bits)
{
    const struct net *net = &tracer->schematic->nets[bits.net];
    int64_t word = net->words > 1 ? bits.offset / net->width : 0;
    return &pass->buckets[(bits.net + word) & (pass->bucket_count - 1)];
}

const struct write *pass_find(const struct tracer *tracer, const struct pass *pass, int position,
                              bool is_over, struct bits *bits)
{
    int found = *bucket_of(tracer, pass, *bits), lost = pass->buckets[pass->bucket_count];
    for (; found >= 0; found = pass->writes[found].earlier) {
        const struct write *it = &pass->writes[found];
        int64_t start = it->bits.offset - bits->offset, end = start + it->bits.width;
        if (it->bits.net != bits->net || found >= position || end <= 0 ||
            (!is_over && it->statement->op == OP_ASSIGN_LATER))
            continue;
        bits->width = (int)min64(bits->width, start > 0 ? start : end);
        if (start <= 0)
            break;
    }
    for (; lost > found; lost = pass->writes[lost].earlier)
        if (lost < position && pass->writes[lost].bits.net == bits->net)
            return &pass->writes[lost];
    return found < 0 ? NULL : &pass->writes[found];
}

static void add_write(struct pass *pass, int *bucket, struct write write)
{
    write.earlier = *bucket;
    write.decision = pass->decision;
    GROW(pass->writes, pass->write_count);
    *bucket = pass->write_count++;
    pass->writes[*bucket] = write;
}

static void lose_target(struct pass *pass, const struct term *statement, const struct term *target)
{
    if (term_selected(target)) {
        add_write(pass, &pass->buckets[pass->bucket_count],
                  (struct write){{(int)term_selected(target)->number},
                                 .statement = statement,
                                 .view = view_after(pass),
                                 .has_doubt = true});
        return;
    }
    FOR_EACH_CHILD (part, target)
        lose_target(pass, statement, part);
}

/* It is not known what the statement does, so all that it may write becomes unknown. */
static void lose(struct pass *pass, const struct term *statement)
{
    FOR_EACH_TERM (it, statement)
        if (term_is_assignment(it) || it->op == OP_UNKNOWN)
            lose_target(pass, statement, it->op == OP_UNKNOWN ? it : term_second(it));
}

static void assign(struct tracer *tracer, struct write write, const struct term *target)
{
    struct pass *pass = write.view.pass;
    int64_t offset;
    if (!term_selected(target)) {
        if (target->op == OP_CONCAT)
            write.from += target->width;
        FOR_EACH_CHILD (part, target) {
            if (target->op == OP_CONCAT)
                write.from -= part->width;
            assign(tracer, write, part);
        }
        return;
    }
    if (!evaluate_place(tracer, target, write.view, &write.bits.net, &offset)) {
        if (tracer->has_doubt)
            lose_target(pass, write.statement, target);
        return;
    }
    int word_width = tracer->schematic->nets[write.bits.net].width;
    for (int64_t end = offset + target->width; offset < end;
         offset += write.bits.width, write.from += write.bits.width) {
        write.bits.offset = offset;
        write.bits.width =
            (int)min64(min64(end - offset, LOGIC_MAX_BITS), word_width - offset % word_width);
        write.value =
            evaluate(tracer, write.statement + 1, write.view, write.from, write.bits.width);
        write.has_doubt = tracer->has_doubt;
        add_write(pass, bucket_of(tracer, pass, write.bits), write);
    }
}

static enum level item_matches(struct tracer *tracer, const struct term *choice,
                               const struct term *value, struct view view)
{
    if (value->op != OP_RANGE) {
        enum level match =
            compare(tracer, choice->number == NO_WILDCARDS ? OP_IDENTICAL : OP_MATCHES, false,
                    choice + 1, value, view);
        if (match == LEVEL_UNKNOWN && choice->number == WILDCARDS_ON_BOTH_SIDES &&
            is_x_real(tracer))
            return LEVEL_HIGH;
        return match;
    }
    enum level above = compare(tracer, OP_AT_LEAST, false, choice + 1, value + 1, view);
    return above == LEVEL_HIGH
               ? compare(tracer, OP_AT_MOST, false, choice + 1, term_second(value), view)
               : above;
}

/* Returns whether an item matches. A ROM has thousands of items, so plain numbers are compared at
 * once. */
static enum level find_item(struct tracer *tracer, const struct term *choice, struct view view,
                            const struct term **taken)
{
    struct logic chosen = evaluate_whole(tracer, choice + 1, view);
    bool is_plain = choice[1].width <= LOGIC_MAX_BITS && !chosen.unknown;
    for (const struct term *item = term_second(choice); item < term_after(choice);
         item = term_after(item)) {
        if (item[1].op == OP_BLOCK) /* the default */
            *taken = item;
        for (const struct term *value = item + 1; value->op != OP_BLOCK;
             value = term_after(value)) {
            const struct logic *constant =
                value->op == OP_CONSTANT ? &tracer->schematic->constants[value->number] : NULL;
            enum level match = is_plain && constant && !constant->unknown
                                   ? constant->bits == chosen.bits
                                   : item_matches(tracer, choice, value, view);
            if (match == LEVEL_HIGH)
                *taken = item;
            if (match == LEVEL_HIGH || (match == LEVEL_UNKNOWN && !is_x_real(tracer)))
                return match;
        }
    }
    return LEVEL_LOW;
}

static int64_t execute(struct tracer *tracer, struct pass *pass, const struct term *statement);

/* An `if` takes an X for false. */
static int64_t decide(struct tracer *tracer, struct pass *pass, const struct term *choice)
{
    const struct term *taken = NULL, *then = term_second(choice);
    enum level truth = choice->op == OP_IF ? evaluate_truth(tracer, choice + 1, view_after(pass))
                                           : find_item(tracer, choice, view_after(pass), &taken);
    if (truth == LEVEL_UNKNOWN && !is_x_real(tracer)) {
        lose(pass, choice);
        return 0;
    }
    if (choice->op == OP_IF && (truth == LEVEL_HIGH || term_after(then) < term_after(choice)))
        taken = truth == LEVEL_HIGH ? then : term_after(then);
    int outer = pass->decision;
    GROW(pass->decisions, pass->decision_count);
    pass->decision = pass->decision_count++;
    pass->decisions[pass->decision] = (struct decision){choice, taken, pass->write_count, outer};
    int64_t label = taken ? execute(tracer, pass, taken) : 0;
    pass->decision = outer;
    return label;
}

static int64_t execute_children(struct tracer *tracer, struct pass *pass, const struct term *whole)
{
    int64_t label = 0;
    for (const struct term *it = whole + 1; it < term_after(whole) && !label; it = term_after(it))
        label = execute(tracer, pass, it);
    return label;
}

/* Returns the label of the block or the loop that is being left, or 0. */
static int64_t execute(struct tracer *tracer, struct pass *pass, const struct term *statement)
{
    int64_t label = 0;
    enum level truth;
    tracer->has_doubt = false;
    switch (statement->op) {
    case OP_ASSIGN:
    case OP_ASSIGN_LATER:
        assign(tracer, (struct write){.statement = statement, .view = view_after(pass)},
               term_second(statement));
        return 0;
    case OP_IF:
    case OP_CASE:
        return decide(tracer, pass, statement);
    case OP_ITEM:
        FOR_EACH_CHILD (it, statement)
            label = it->op == OP_BLOCK ? execute(tracer, pass, it) : 0;
        return label;
    case OP_BLOCK:
        label = execute_children(tracer, pass, statement);
        return label == statement->number ? 0 : label;
    case OP_LOOP:
        while (!label && pass->turns++ < MOST_TURNS)
            label = execute_children(tracer, pass, statement);
        if (!label || label == LOOP_IS_LOST)
            lose(pass, statement);
        return label < 0 || label == statement->number ? 0 : label;
    case OP_LOOP_TEST:
        truth = evaluate_truth(tracer, statement + 1, view_after(pass));
        if (truth == LEVEL_HIGH)
            return 0;
        return truth == LEVEL_LOW || is_x_real(tracer) ? LOOP_ENDS : LOOP_IS_LOST;
    case OP_JUMP:
        return statement->number;
    case OP_UNKNOWN:
        lose(pass, statement);
        return 0;
    default:
        return 0;
    }
}

static struct pass *new_pass(const struct term *term, struct view outer, int bucket_count)
{
    size_t bytes = ((size_t)bucket_count + 1) * sizeof(int);
    struct pass *pass = memory_resize(NULL, 1, sizeof *pass + bytes);
    *pass = (struct pass){term, outer, .buckets = memset(pass + 1, -1, bytes),
                          .bucket_count = bucket_count, .decision = -1};
    return pass;
}

/* Each write keeps its own doubt, so the caller's is left as it was. */
static struct pass *run_pass(struct tracer *tracer, struct pass *pass)
{
    bool had_doubt = tracer->has_doubt;
    execute_children(tracer, pass, pass->term);
    tracer->has_doubt = had_doubt;
    pass->is_over = true;
    return pass;
}

struct pass *pass_of_block(struct tracer *tracer, const struct term *process, uint64_t moment)
{
    int *latest = &tracer->latest_passes[process->number];
    struct pass *pass = *latest < tracer->pass_count ? tracer->passes[*latest] : NULL;
    if (pass && pass->term == process && pass->outer.moment == moment)
        return pass;
    *latest = tracer->pass_count;
    return run_pass(
        tracer, tracer_keep_pass(tracer, new_pass(process, (struct view){moment}, USUAL_BUCKETS)));
}

struct pass *pass_of_initial(struct tracer *tracer, const struct term *process)
{
    struct pass **pass = &tracer->initial_passes[process->number];
    if (!*pass) {
        *pass = new_pass(process, (struct view){0}, INITIAL_BUCKETS);
        run_pass(tracer, *pass);
    }
    return *pass;
}

struct pass *pass_of_call(struct tracer *tracer, const struct term *call, struct view view)
{
    return run_pass(tracer, new_pass(call, view, USUAL_BUCKETS));
}

void pass_free(struct pass *pass)
{
    if (pass) {
        free(pass->writes);
        free(pass->decisions);
    }
    free(pass);
}

/* NOLINTEND(misc-no-recursion) */
