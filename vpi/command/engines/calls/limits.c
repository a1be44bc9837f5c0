/* Refuses testbenches that Verilator compiles, but would give another verdict than Icarus does. */
#include "command/engines/calls/calls.h"
#include "command/project/top.h"

bool limits_check(struct plan *plan, const struct module *module, struct error *error)
{
    bool has_checks = module_is_testbench(module) || module_calls(module, "$check");
    for (const struct token *at = module->header_end; at < module->whole.last && has_checks; at++)
        if (token_tests_for_unknown(at) && !plan_starts_at_zero(plan))
            return FAIL(error, "%s:%d: this line tests for X or Z, and Verilator has only 0 and 1",
                        at->origin->path, at->line);
    for (const struct token *at = module->header_end; at < module->whole.last; at++)
        if (token_is(at, "import") && *at[1].text == '"')
            return FAIL(error, "%s:%d: a function from C cannot be linked", at->origin->path,
                        at->line);
    return true;
}
