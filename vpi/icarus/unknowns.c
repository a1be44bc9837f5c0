/* An `if` takes an X as false, and a `case` as no match, so either can hide one. Where they meet an
 * X, a file that the command has compiled asks here what to do: see
 * command/engines/vvp_conditions.c. */
#include "icarus/icarus.h"

static uint64_t latest_x, taken_as_one_from = UINT64_MAX;

void host_take_x_as_one(uint64_t from)
{
    taken_as_one_from = from;
}

bool host_has_met_x(uint64_t after)
{
    return latest_x > after;
}

/* A testbench may test an X on purpose, so the function for one passes over the root modules. */
static PLI_INT32 on_x(ICARUS_VPI_CONST PLI_BYTE8 *spares_roots)
{
    vpiHandle call = vpi_handle(vpiSysTfCall, NULL), module = module_around(call);
    bool counts = !spares_roots || (module && module_around(module));
    if (counts)
        latest_x = host_now();
    s_vpi_value is_one = {vpiIntVal, {.integer = counts && host_now() >= taken_as_one_from}};
    vpi_put_value(call, &is_one, NULL, vpiNoDelay);
    return 0;
}

void unknowns_register(void)
{
    vpi_register_systf(&(s_vpi_systf_data){vpiSysFunc, vpiIntFunc, "$gamevpi_x", on_x});
    vpi_register_systf(&(s_vpi_systf_data){vpiSysFunc, vpiIntFunc, "$gamevpi_x_below_roots", on_x,
                                           .user_data = "spares roots"});
}
