#include "command/verilog/edges.h"

#include "base/memory.h"
#include "base/text.h"

static void add_reset(struct block_edges *edges, struct block_reset reset)
{
    if (edges->reset_count < MAX_BLOCK_RESETS)
        edges->resets[edges->reset_count++] = reset;
}

/* Whether the statements read this signal. They read a reset, and not a clock. */
static bool is_read_in(const struct token *name, struct span statements)
{
    for (const struct token *at = statements.first; at <= statements.last; at++)
        if (token_is(at, name->text) &&
            (!token_is(name + 1, "[") || token_is(at + 2, name[2].text)))
            return true;
    return false;
}

/* Reads `r`, `!r`, `~r` or `r == 0`, followed by one of `ending`. For any other test, the result's
 * name is NULL. */
static struct block_reset read_test(const struct token *at, const char *ending)
{
    struct block_reset it = {.is_active_low = token_accept(&at, "! ~") != NULL};
    it.name = token_accept_name(&at);
    if (token_accept(&at, "==")) {
        if (token_is_any(at, "0 1'b0 1'd0 1'h0 '0"))
            it.is_active_low = !it.is_active_low;
        at++;
    }
    return token_is_any(at, ending) ? it : (struct block_reset){0};
}

/* Whether each value that the statement assigns starts with a number, or is a parameter's. */
static bool sets_only_constants(const struct module *module, struct span statement)
{
    for (const struct token *at = statement.first; at < statement.last; at++)
        if (token_is_any(at, "= <=") && token_is_name(at + 1) &&
            !name_set_find(&module->constants, at[1].text))
            return false;
    return true;
}

/* Finds synchronous resets: the r in each of the block's statements that is `if (r) q <= 0; ...` or
 * `q <= r ? 0 : d;`. */
static void find_tested_resets(struct block_edges *edges, const struct module *module,
                               struct span body)
{
    for (const struct token *at = statement_skip_begins(body.first); at < body.last;
         at = statement_end(at) + 1) {
        const struct token *sign = token_find(at, "<= ; if"), *question = token_find(sign, "? ;");
        struct block_reset reset = {0};
        struct span branch;
        if (token_is(at, "if")) {
            reset = read_test(at + 2, ") |");
            branch = (struct span){token_after(at + 1), statement_end(token_after(at + 1))};
        } else if (token_is(sign, "<=") && token_is(question, "?") &&
                   !token_is_name(question + 1)) {
            reset = read_test(sign + 1, "? |");
            branch = (struct span){question, question};
        }
        if (reset.name && sets_only_constants(module, branch))
            add_reset(edges, reset);
    }
}

struct block_edges edges_of(const struct module *module, struct span process)
{
    struct block_edges edges = {0};
    const struct token *list = process.first + 2;
    if (!token_is_any(process.first, "always always_ff") || !token_is(list - 1, "@") ||
        !token_is(list, "("))
        return edges;
    struct span body = {token_after(list), process.last};
    for (const struct token *at = list; at < body.first; at++)
        edges.edge_count += token_is_any(at, "posedge negedge edge");
    for (const struct token *at = list; at < body.first; at++) {
        const struct token *name = token_is(at + 1, "(") ? at + 2 : at + 1;
        if (!token_is_any(at, "posedge negedge edge"))
            continue;
        edges.list = list;
        if (edges.edge_count > 1 && is_read_in(name, body))
            add_reset(&edges,
                      (struct block_reset){name, token_is(at, "negedge"), .is_in_list = true});
        else if (!edges.clock)
            edges.clock = name;
    }
    if (edges.edge_count == 1)
        find_tested_resets(&edges, module, body);
    return edges;
}

bool module_is_clocked_by(const struct module *module, const char *name)
{
    for (int i = 0; i < module->process_count; i++) {
        const struct token *clock = edges_of(module, module->processes[i]).clock;
        if (clock && token_is(clock, name))
            return true;
    }
    return false;
}

struct design_resets edges_list_resets(const struct scopes *scopes)
{
    struct design_resets resets = {0};
    for (int i = 0; i < scopes->count; i++) {
        const struct module *module = scopes->items[i]->module;
        struct name_set seen = {0};
        for (int j = 0; j < module->process_count; j++) {
            struct block_edges edges = edges_of(module, module->processes[j]);
            for (const struct block_reset *it = edges.resets; it < edges.resets + edges.reset_count;
                 it++) {
                const char *key =
                    string_format("%s %d %d", it->name->text, it->is_active_low, it->is_in_list);
                if (!name_set_add_new(&seen, key))
                    continue;
                GROW(resets.items, resets.count);
                resets.items[resets.count++] =
                    (struct design_reset){*it, wire_trace(scopes->items[i], it->name, NULL)};
            }
        }
    }
    return resets;
}
