/* Verilator simulates only the logic that an output, a print or an assertion depends on. An output
 * that nothing will watch becomes a signal inside, and its port is left with no driver. */
#include <string.h>

#include "command/verilog/adapt.h"
#include "verilator/simulation.h"

static void cut_off(struct adaptation *adaptation, const struct module *top, const char *name)
{
    const struct declaration *output = NULL;
    bool has_type_apart = false;
    for (const struct declaration *it = top->declarations;
         it < top->declarations + top->declaration_count; it++) {
        if (strcmp(it->name, name) != 0)
            continue;
        output = it->direction ? it : output;
        has_type_apart |= !it->direction && !it->is_in_header;
    }
    if (!output || !token_is(output->type.first, "output") || output->has_named_type ||
        !token_is_any(output->at + 1, ", ; )") || *name == '\\')
        return;
    adapt_propose(adaptation, IF_ACCEPTED,
                  "nothing watches %s, so what only that depends on is not simulated", name);
    for (const struct declaration *it = top->declarations;
         it < top->declarations + top->declaration_count; it++)
        if (strcmp(it->name, name) == 0 && (it->direction || it->is_in_header))
            adapt_replace(adaptation, (struct span){it->at, it->at},
                          string_format(UNWATCHED_PREFIX "%s", name));
    const struct token *type = output->type.first + 1;
    char *words = span_text((struct span){type, output->type.last});
    bool needs_net_type =
        type == output->at || type > output->type.last || token_is_any(type, "[ signed");
    if (!has_type_apart)
        adapt_insert_after(adaptation,
                           output->is_in_header ? top->header_end : token_find(output->at, ";"),
                           string_format("%s %s %s;", needs_net_type ? "wire" : "", words, name));
}

void unwatched_cut_off(struct adaptation *adaptation, const struct module *top,
                       const struct words *outputs)
{
    for (int i = 0; i < outputs->count; i++)
        cut_off(adaptation, top, outputs->items[i]);
}
