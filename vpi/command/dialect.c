/* Verilog that vendors' tools take and simulators do not. */
#include <stdlib.h>

#include "base/memory.h"
#include "command/plan.h"

static void drop_trailing_comma(struct verilog *source, int open)
{
    int last = token_closing(source, open) - 1;
    if (open && token_is(source, last, ","))
        verilog_patch_tokens(source, last, last, NULL);
}

/* The token of the `output` that declares a port in the header, or 0. */
static int header_output(const struct module *module, const char *name)
{
    int keyword = 0;
    for (int token = module->ports_open; token && token < module->header_end; token++) {
        if (token_is_among(module->source, token, "input output inout"))
            keyword = token;
        else if (token_is(module->source, token, name) && token_is_among(module->source, token + 1, ", ) ="))
            return keyword;
    }
    return 0;
}

/* `wire x;` or `reg x;`, for ports that the header has declared. The header takes over the kind. */
static void drop_redeclaration(const struct module *module, int first)
{
    struct verilog *source = module->source;
    int token = first + 1 + token_is(source, first + 1, "signed"), keywords[8], count = 0;
    if (token_is(source, token, "["))
        token = token_closing(source, token) + 1;
    for (;; token += 2) {
        char *name = token_text(source, token);
        int keyword = module_port(module, name) ? header_output(module, name) : 0;
        free(name);
        if (!keyword || count == COUNT_OF(keywords))
            return;
        keywords[count++] = keyword;
        if (!token_is(source, token + 1, ","))
            break;
    }
    bool has_value = token_is(source, token + 1, "=") && count == 1;
    if (!has_value && !token_is(source, token + 1, ";"))
        return;
    bool is_wire = token_is(source, first, "wire");
    verilog_patch_tokens(source, first, has_value ? token - 1 : token + 1, has_value ? memory_copy_string(is_wire ? "assign " : "initial ") : NULL);
    for (int i = 0; i < count && !is_wire; i++)
        if (token_is(source, keywords[i], "output") && !token_is_among(source, keywords[i] + 1, "reg logic"))
            verilog_patch_tokens(source, keywords[i], keywords[i] + token_is(source, keywords[i] + 1, "wire"), memory_copy_string("output logic"));
}

void dialect_mend(const struct module *module)
{
    struct verilog *source = module->source;
    drop_trailing_comma(source, module->ports_open);
    if (token_is(source, module->first + 2, "#"))
        drop_trailing_comma(source, module->first + 3);
    for (const struct instance *it = module->instances; it < module->instances + module->instance_count; it++) {
        if (token_is(source, it->connections + 1, "."))
            drop_trailing_comma(source, it->connections);
        if (it == module->instances || it->parameters != it[-1].parameters)
            drop_trailing_comma(source, it->parameters);
    }
    for (int token = module->header_end + 1, depth = 0; token < module->last; token++) {
        depth += token_is_among(source, token, "begin function task") - token_is_among(source, token, "end endfunction endtask");
        if (depth == 0 && token_is_among(source, token, "wire reg logic") && !token_is_among(source, token - 1, "input output inout"))
            drop_redeclaration(module, token);
    }
}
