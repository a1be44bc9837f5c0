/* On a chip a signal simply has its first value. A simulator gives it that by a change, from X or
 * from 0, which a block such as @(negedge vsync) would count. A block that has a reset in its list
 * is left alone, since it may need that edge. */
#include "command/verilog/adapt.h"
#include "command/verilog/edges.h"

struct clocked_block {
    struct span process;
    const struct token *list;
};

/* Calls `change` once for each block that waits for a single edge of a signal that is no clock.
 * Clocks are those from a pin or a PLL, and with `spares_dividers` also those that are divided from
 * them. */
static void change_blocks(struct adaptation *adaptation, const struct scopes *scopes,
                          bool spares_dividers,
                          void (*change)(struct adaptation *, struct clocked_block))
{
    struct name_set changed = {0};
    for (int i = 0; i < scopes->count; i++) {
        const struct module *module = scopes->items[i]->module;
        for (const struct span *it = module->processes;
             it < module->processes + module->process_count; it++) {
            struct block_edges edges = edges_of(module, *it);
            if (!edges.list || !token_is(token_find(edges.list + 1, "or , iff )"), ")"))
                continue;
            struct wire_source source = wire_trace(scopes->items[i], edges.clock, NULL);
            bool is_clock = source.pin ? module_has_clock_pin(scopes->items[0]->module, source.pin)
                                       : source.maker == MADE_OUTSIDE ||
                                             (spares_dividers && source.maker == MADE_BY_DIVIDER);
            if (!is_clock && name_set_add_new(&changed, string_format("%d", it->first->start)))
                change(adaptation, (struct clocked_block){*it, edges.list});
        }
    }
}

/* A signal that gets its first value in the reset is X until then. */
static void await_value(struct adaptation *adaptation, struct clocked_block block)
{
    const struct token *signal = block.list + 2;
    adapt_propose(adaptation, IF_ACCEPTED, "the first value of %s is no edge", signal->text);
    adapt_replace(adaptation, (struct span){block.process.first, block.process.first},
                  string_format("initial wait (^((%s) & 1'b1) !== 1'bx) #0 forever",
                                span_text((struct span){signal, token_after(block.list) - 2})));
}

static void skip_time_zero(struct adaptation *adaptation, struct clocked_block block)
{
    adapt_propose(adaptation, IF_ACCEPTED, "the first value of %s is no edge", block.list[2].text);
    adapt_insert_after(adaptation, token_after(block.list) - 1, "if ($realtime == 0) ; else");
}

void first_edges_await_values(struct adaptation *adaptation, const struct scopes *scopes)
{
    change_blocks(adaptation, scopes, false, await_value);
}

/* On Verilator a register has its first value before time starts, so a divider has no such edge. */
void first_edges_skip_time_zero(struct adaptation *adaptation, const struct scopes *scopes)
{
    change_blocks(adaptation, scopes, true, skip_time_zero);
}
