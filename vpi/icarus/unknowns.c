/* An `if` takes an X as false, and a `case` as no match, so either can hide one. Where they meet an
 * X, a file that the command has compiled asks here what to do: see
 * command/engines/vvp_conditions.c. */
#include "icarus/icarus.h"
#include "io/programs/brief.h"

static struct {
    uint64_t latest_in_if, latest_in_case; /* the times at which each last met an X */
    uint64_t replaced_from;
    enum x_replacement replacement;
    bool has_testbench;
} unknowns;

void host_replace_x(enum x_replacement replacement, uint64_t from)
{
    unknowns.replacement = replacement;
    unknowns.replaced_from = from;
}

bool host_has_use_for(enum x_replacement replacement, uint64_t after)
{
    return unknowns.latest_in_case > after ||
           (replacement == X_IS_ONES && unknowns.latest_in_if > after);
}

static PLI_INT32 answer(PLI_INT32 value)
{
    vpi_put_value(vpi_handle(vpiSysTfCall, NULL), &(s_vpi_value){vpiIntVal, {.integer = value}},
                  NULL, vpiNoDelay);
    return 0;
}

/* Answers whether the X is to be replaced. A testbench may test one on purpose, so its root modules
 * are passed over. */
static PLI_INT32 on_x(ICARUS_VPI_CONST PLI_BYTE8 *latest)
{
    vpiHandle module = module_around(vpi_handle(vpiSysTfCall, NULL));
    if (unknowns.has_testbench && !(module && module_around(module)))
        return answer(false);
    *(uint64_t *)latest = host_now();
    return answer(unknowns.replacement != X_STAYS && host_now() >= unknowns.replaced_from);
}

/* Answers with the bits that replace an X: all ones, or a hash of the time. */
static PLI_INT32 give_bits(ICARUS_VPI_CONST PLI_BYTE8 *unused)
{
    (void)unused;
    uint64_t mixed = (host_now() + 1) * 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93U;
    return answer(unknowns.replacement == X_VARIES ? (PLI_INT32)(mixed >> 32) : -1);
}

void unknowns_register(void)
{
    struct words marks = brief_read(BRIEF_NO_TESTBENCH);
    unknowns.has_testbench = !marks.count;
    words_free(&marks);
    vpi_register_systf(&(s_vpi_systf_data){vpiSysFunc, vpiIntFunc, "$gamevpi_x_in_if", on_x,
                                           .user_data = (PLI_BYTE8 *)&unknowns.latest_in_if});
    vpi_register_systf(&(s_vpi_systf_data){vpiSysFunc, vpiIntFunc, "$gamevpi_x_in_case", on_x,
                                           .user_data = (PLI_BYTE8 *)&unknowns.latest_in_case});
    vpi_register_systf(&(s_vpi_systf_data){vpiSysFunc, vpiIntFunc, "$gamevpi_x_bits", give_bits});
}
