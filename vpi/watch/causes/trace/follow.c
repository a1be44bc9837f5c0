#include "watch/causes/trace/follow.h"

#include <stdlib.h>
#include <string.h>

#include "run/data_files.h"

/* NOLINTBEGIN(misc-no-recursion): a value comes from a value */

enum { MOST_STAGES = 400, MOST_WORDS_IF_QUICK = 256, AFTER_ALL_WRITES = INT32_MAX };

static void follow_net(struct trail *trail, struct bits bits, struct view view,
                       const struct stage *outer);

static void add_origin(struct trail *trail, struct origin origin)
{
    GROW(trail->items, trail->count);
    trail->items[trail->count++] = origin;
}

static const struct stage *keep_stage(struct trail *trail, const struct stage *stage)
{
    return memcpy(tracer_keep(trail->tracer, NEW(struct stage)), stage, sizeof *stage);
}

static void add_choice(struct trail *trail, struct stage *stage, struct choice choice)
{
    choice.outer = stage->choices;
    if (choice.term->op != OP_CONSTANT)
        stage->choices =
            memcpy(tracer_keep(trail->tracer, NEW(struct choice)), &choice, sizeof choice);
}

/* Some bits of an expression. */
struct excerpt {
    const struct term *term;
    int64_t offset;
    int width;
};

static void follow_term(struct trail *trail, struct excerpt excerpt, struct view view,
                        struct stage stage);

/* Follows the part of an excerpt that lies in a term, and returns whether there is any. */
static bool follow_within(struct trail *trail, struct excerpt excerpt, struct view view,
                          struct stage stage)
{
    int64_t first = max64(excerpt.offset, 0),
            end = min64(excerpt.offset + excerpt.width, excerpt.term->width);
    if (end > first)
        follow_term(trail, (struct excerpt){excerpt.term, first, (int)(end - first)}, view, stage);
    return end > first;
}

static void follow_parts(struct trail *trail, struct excerpt excerpt, struct view view,
                         struct stage stage)
{
    const struct term *term = excerpt.term;
    int64_t start = term->width;
    if (term->op == OP_REPEAT) {
        bool is_whole = excerpt.offset % term[1].width + excerpt.width > term[1].width;
        follow_within(trail,
                      (struct excerpt){term + 1, is_whole ? 0 : excerpt.offset % term[1].width,
                                       excerpt.width},
                      view, stage);
        return;
    }
    FOR_EACH_CHILD (part, term) {
        start -= part->width;
        follow_within(trail, (struct excerpt){part, excerpt.offset - start, excerpt.width}, view,
                      stage);
    }
}

/* One bit of a vector is data. Any other single bit is a condition, which has its own wording. */
static bool is_data(const struct term *term)
{
    while (term->op == OP_OR)
        term++;
    return term->width > 1 || (term->op == OP_SELECT && term[1].width > 1 && term->number == 1 &&
                               term_second(term)->op == OP_CONSTANT);
}

/* In `a | b`, an operand that is 0 hands on the other. In `a & b`, so does a mask of ones. Returns
 * the operand that is handed on, or NULL. */
static const struct term *find_unmasked(struct trail *trail, struct excerpt excerpt,
                                        struct view view, struct stage *stage)
{
    const struct term *term = excerpt.term, *operands[2] = {term + 1, term_second(term)};
    for (int i = 0; i < 2; i++) {
        const struct term *mask = operands[i], *other = operands[1 - i];
        bool is_mask = term->width > 1 &&
                       (mask->op == OP_CONSTANT || (mask->op == OP_REPEAT && mask[1].width == 1));
        if (term->op == OP_OR && is_data(other) &&
            evaluate_truth(trail->tracer, mask, view) == LEVEL_LOW &&
            evaluate_truth(trail->tracer, other, view) == LEVEL_HIGH)
            return other;
        if (term->op == OP_AND && is_mask &&
            logic_is(evaluate(trail->tracer, mask, view, excerpt.offset, excerpt.width),
                     low_bits(excerpt.width))) {
            add_choice(trail, stage,
                       (struct choice){mask->op == OP_REPEAT ? mask + 1 : mask, view});
            return other;
        }
    }
    return NULL;
}

/* Returns false if the term makes these bits itself. */
static bool follow_operand(struct trail *trail, struct excerpt excerpt, struct view view,
                           struct stage stage)
{
    struct tracer *tracer = trail->tracer;
    const struct term *term = excerpt.term;
    int64_t shift = 0;
    enum level truth;
    switch (term->op) {
    case OP_NET:
        if (view.pass && wired_net(tracer->wired, (int)term->number)->is_loop_counter)
            return false;
        follow_net(trail, (struct bits){(int)term->number, excerpt.width, excerpt.offset}, view,
                   keep_stage(trail, &stage));
        return true;
    case OP_SELECT:
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT:
        add_choice(trail, &stage, (struct choice){term_second(term), view, .select = term});
        return evaluate_shift(tracer, term, view, &shift) &&
               follow_within(trail,
                             (struct excerpt){term + 1, excerpt.offset + shift, excerpt.width},
                             view, stage);
    case OP_BRANCH:
        if (term->quote) {
            stage.place = term->place;
            stage.quote = term->quote;
        }
        /* fall through */
    case OP_EXTEND:
        return follow_within(trail, (struct excerpt){term + 1, excerpt.offset, excerpt.width}, view,
                             stage);
    case OP_CONCAT:
    case OP_REPEAT:
        follow_parts(trail, excerpt, view, stage);
        return true;
    case OP_CHOICE:
        truth = evaluate_truth(tracer, term + 1, view);
        add_choice(trail, &stage, (struct choice){term + 1, view, .rules_out = truth == LEVEL_LOW});
        excerpt.term = truth == LEVEL_HIGH ? term_second(term) : term_after(term_second(term));
        return truth != LEVEL_UNKNOWN && follow_within(trail, excerpt, view, stage);
    case OP_CALL:
        excerpt.term = call_result(term);
        return follow_within(trail, excerpt,
                             view_after(tracer_keep_pass(tracer, pass_of_call(tracer, term, view))),
                             stage);
    case OP_AND:
    case OP_OR:
        excerpt.term = find_unmasked(trail, excerpt, view, &stage);
        return excerpt.term && follow_within(trail, excerpt, view, stage);
    default:
        return false;
    }
}

static void follow_term(struct trail *trail, struct excerpt excerpt, struct view view,
                        struct stage stage)
{
    if (follow_operand(trail, excerpt, view, stage))
        return;
    bool is_constant = excerpt.term->op == OP_CONSTANT;
    struct origin origin = {.kind = is_constant ? ORIGIN_CONSTANT : ORIGIN_COMPUTED,
                            .stage = keep_stage(trail, &stage),
                            .term = excerpt.term,
                            .bits = {-1, excerpt.width},
                            .view = view};
    origin.value = evaluate(trail->tracer, excerpt.term, view, excerpt.offset, excerpt.width);
    add_origin(trail, origin);
}

/* Whether a net is copied to one that is too narrow for its value. */
static bool loses_ones(struct tracer *tracer, const struct write *write)
{
    const struct term *value = write->statement + 1, *net = value->is_cut ? value + 1 : value;
    int64_t kept = term_second(write->statement)->width;
    return net->op == OP_NET && net->width > kept && write->statement->quote &&
           evaluate(tracer, net, write->view, kept, (int)min64(net->width - kept, LOGIC_MAX_BITS))
               .bits;
}

/* `stage` has the write, and `own` is the value that the bits must have. */
static void follow_write(struct trail *trail, struct bits bits, struct logic own,
                         struct stage stage)
{
    const struct write *write = &stage.write;
    struct logic computed = write_part(write, bits);
    bool is_lost = (write->has_doubt && computed.unknown) || trail->depth == MOST_STAGES;
    if (is_lost || !logic_same(computed, own)) {
        add_origin(trail, (struct origin){is_lost ? ORIGIN_LOST : ORIGIN_DIFFERS, stage.outer,
                                          write->statement, bits, write->view, own, computed});
        return;
    }
    stage.place = write->statement->place;
    stage.quote = write->statement->quote;
    if (loses_ones(trail->tracer, write)) {
        add_origin(trail,
                   (struct origin){ORIGIN_COMPUTED, keep_stage(trail, &stage),
                                   term_selected(write->statement + 1), bits, write->view, own});
        return;
    }
    trail->depth++;
    follow_term(trail,
                (struct excerpt){write->statement + 1,
                                 write->from + bits.offset - write->bits.offset, bits.width},
                write->view, stage);
    trail->depth--;
}

/* Whether a write only keeps the register's value, as `q <= go ? d : q` does while `go` is 0. */
static bool only_holds(struct trail *trail, struct bits bits, const struct write *write)
{
    struct trail near = {trail->tracer, .stops_at_registers = true};
    follow_write(&near, bits, write_part(write, bits), (struct stage){*write});
    bool holds_itself =
        near.count == 1 && near.items->kind == ORIGIN_STATE && bits_same(near.items->bits, bits);
    free(near.items);
    return holds_itself;
}

static const struct write *find_load_at(struct trail *trail, const struct term *process,
                                        struct bits *bits, uint64_t moment)
{
    const struct pass *pass = pass_of_block(trail->tracer, process, moment);
    const struct write *write = pass_find(trail->tracer, pass, pass->write_count, true, bits);
    return write && !only_holds(trail, *bits, write) ? write : NULL;
}

/* The latest write of a clocked block to the bits, between two moments; or NULL. */
static const struct write *find_load(struct trail *trail, struct bits *bits, uint64_t earliest,
                                     uint64_t before)
{
    struct tracer *tracer = trail->tracer;
    const struct write *latest = NULL;
    FOR_EACH_DRIVER (it, tracer->schematic, bits->net) {
        const struct term *process = tracer->schematic->terms + it->term;
        if (it->kind != DRIVER_CLOCKED || !driver_covers(it, bits))
            continue;
        for (uint64_t moment = before; (moment = previous_edge(tracer, process, moment, earliest));
             moment = moment_at(time_of(moment), 0)) {
            struct tracer_mark mark = tracer_mark(tracer);
            const struct write *write = find_load_at(trail, process, bits, moment);
            if (write) {
                latest = write;
                earliest = moment + 1;
                break;
            }
            tracer_release(tracer, mark);
        }
    }
    return latest;
}

/* A register that holds its value is asked for again and again. Each search goes back only as far
 * as the one before has reached. */
static const struct write *find_recent_load(struct trail *trail, struct bits *bits, uint64_t moment)
{
    struct tracer *tracer = trail->tracer;
    uint64_t span = tracer->pipeline_span,
             earliest = moment > tracer->since + span ? moment - span : tracer->since;
    int64_t hash = 31 * (int64_t)bits->net + bits->offset;
    struct load_memo *memo = &tracer->load_memos[hash % COUNT_OF(tracer->load_memos)];
    struct load_memo known = bits_same(memo->bits, *bits) && memo->until <= moment
                                 ? *memo
                                 : (struct load_memo){*bits, bits->width};
    bits->width = known.width;
    const struct write *write =
        find_load(trail, bits, known.until > earliest ? known.until : earliest, moment);
    if (!write && known.loaded_at >= earliest)
        write = find_load_at(trail, known.process, bits, known.loaded_at);
    *memo = (struct load_memo){known.bits, bits->width, .until = moment_at(time_of(moment), 0)};
    if (write) {
        memo->loaded_at = write->view.moment;
        memo->process = write->view.pass->term;
    }
    return write;
}

/* If several files fill the memory, the last one that gives the word this value counts. */
static const char *find_file_line(struct trail *trail, struct bits bits, struct logic value)
{
    const struct wired *wired = trail->tracer->wired;
    const struct net *net = wired_net(wired, bits.net);
    for (const char *at = wired_string(wired, net->files); *at && !trail->is_quick;) {
        char *name = tracer_keep(trail->tracer, memory_copy_start(at, strcspn(at, "\n")));
        at += strlen(name) + 1;
        char *place = tracer_keep(trail->tracer, memory_copy_start(at, strcspn(at, "\n")));
        at += strlen(place) + 1;
        struct text digits = {0};
        char *line =
            tracer_keep(trail->tracer, data_files_find_word(wired->run, name, place,
                                                            bits.offset / net->width, &digits));
        size_t end = digits.length - (size_t)(bits.offset % net->width);
        tracer_keep(trail->tracer, digits.data);
        if (line && digits.length == (size_t)net->width &&
            logic_same(logic_from_digits(digits.data + end - bits.width, (size_t)bits.width),
                       value))
            return line;
    }
    return NULL;
}

/* Follows the lowest bits of a register, a memory or an input, and cuts `bits` to those. */
static void follow_stored(struct trail *trail, struct bits *bits, struct view view,
                          const struct stage *outer)
{
    struct tracer *tracer = trail->tracer;
    struct wired *wired = tracer->wired;
    bool is_clocked = net_has_driver(wired, bits->net, DRIVER_CLOCKED);
    bool is_too_large = trail->is_quick && wired_net(wired, bits->net)->words > MOST_WORDS_IF_QUICK;
    bool is_entered = !trail->stops_at_registers && !is_too_large;
    const struct write *load = NULL;
    if (is_clocked && is_entered && view.moment && !net_counts(wired, bits->net))
        load = find_recent_load(trail, bits, view.moment);
    struct write first;
    bool has_first =
        is_entered && !net_changes(wired, bits->net) && find_first_value(tracer, bits, &first);
    struct origin origin = {is_clocked ? ORIGIN_STATE : ORIGIN_OUTSIDE, .stage = outer,
                            .bits = *bits, .view = view, .value = read_bits(tracer, *bits, view)};
    if (!load && is_entered)
        origin.file_line = find_file_line(trail, *bits, origin.value);
    if (origin.file_line)
        origin.kind = ORIGIN_FILE;
    if (load)
        follow_write(trail, *bits, origin.value,
                     (struct stage){*load, AFTER_ALL_WRITES, .is_load = true, .outer = outer});
    else if (has_first && !origin.file_line &&
             (first.has_doubt || logic_same(write_part(&first, *bits), origin.value)))
        follow_write(trail, *bits, origin.value,
                     (struct stage){first, AFTER_ALL_WRITES, .outer = outer});
    else
        add_origin(trail, origin);
}

/* The position at which the view reads this pass. */
static int position_in(struct view view, const struct pass *pass)
{
    while (view.pass && view.pass != pass)
        view = view.pass->outer;
    return view.pass ? view.position : AFTER_ALL_WRITES;
}

static void follow_net(struct trail *trail, struct bits bits, struct view view,
                       const struct stage *outer)
{
    for (int64_t end = bits.offset + bits.width; bits.offset < end; bits.offset += bits.width) {
        struct write write;
        bits.width = (int)(end - bits.offset);
        trail->tracer->has_doubt = false;
        if (find_write(trail->tracer, &bits, view, &write))
            follow_write(trail, bits, read_bits(trail->tracer, bits, view),
                         (struct stage){write, position_in(view, write.view.pass), .outer = outer});
        else
            follow_stored(trail, &bits, view, outer);
    }
}

void follow_bits(struct trail *trail, struct bits bits, struct view view)
{
    follow_net(trail, bits, view, NULL);
}

void follow_expression(struct trail *trail, const struct term *term, struct view view)
{
    follow_within(trail, (struct excerpt){term, 0, LOGIC_MAX_BITS}, view, (struct stage){0});
}

/* A write with a delay of its own comes some time after its edge. */
void follow_change(struct trail *trail, struct bits bits, uint64_t moment)
{
    struct tracer *tracer = trail->tracer;
    const struct track *track = tracer->tracks[bits.net];
    struct view after = {moment_at(time_of(moment) + 1, 0)};
    /* Only a write to a bit that changed is the one that is wanted. */
    while (track && bits.width > 1 &&
           track_last_change(track, bits.offset, 1, after.moment) < moment_at(time_of(moment), 0) &&
           track_last_change(track, bits.offset, bits.width, after.moment))
        bits = (struct bits){bits.net, bits.width - 1, bits.offset + 1};
    const struct write *load = find_load(trail, &bits, tracer->since, after.moment);
    if (load)
        follow_write(trail, bits, read_bits(tracer, bits, after),
                     (struct stage){*load, AFTER_ALL_WRITES, .is_load = true});
}

bool stage_only_copies(const struct stage *stage)
{
    if (!stage->write.statement)
        return true;
    const struct term *value = stage->write.statement + 1;
    return !stage->choices && stage->write.decision < 0 &&
           term_selected(value->op == OP_EXTEND ? value + 1 : value);
}

const struct stage *origin_line(const struct origin *origin)
{
    const struct stage *innermost = NULL;
    for (const struct stage *it = origin->stage; it; it = it->outer) {
        if (!it->quote)
            continue;
        if (origin->kind <= ORIGIN_COMPUTED || origin->kind == ORIGIN_FILE ||
            !stage_only_copies(it))
            return it;
        if (!innermost || (innermost->write.statement->is_port && !it->write.statement->is_port))
            innermost = it;
    }
    return innermost;
}

/* NOLINTEND(misc-no-recursion) */

const struct origin *trail_main_origin(const struct trail *trail)
{
    for (const struct origin *it = trail->items; it < trail->items + trail->count; it++)
        if (!logic_is(it->value, 0))
            return it;
    return trail->items;
}
