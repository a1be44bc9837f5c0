/* Keeps probes up to date, by callbacks. A read through VPI costs about 1,000 instructions and a
 * callback about 140, so following the changes is far cheaper than reading on each clock. */
#include "base/number.h"
#include "icarus/icarus.h"
#include "watch/hierarchy.h"

static inline PLI_INT32 update(struct probe *probe, struct logic value, const s_cb_data *data)
{
    if (!logic_same(value, probe->value)) {
        probe->on_change(probe, value, ticks_of(data->time));
        probe->value = value;
    }
    return 0;
}

static PLI_INT32 on_scalar(p_cb_data data)
{
    PLI_INT32 scalar = data->value->value.scalar;
    struct logic value = {.bits = scalar == vpi1, .unknown = scalar > vpi1};
    return update((struct probe *)data->user_data, value, data);
}

/* Above the signal's width, the words hold garbage. */
static PLI_INT32 on_vector(p_cb_data data)
{
    struct probe *probe = (struct probe *)data->user_data;
    const s_vpi_vecval *word = data->value->value.vector;
    uint64_t unknown = (uint32_t)word->bval >> probe->shift & probe->mask;
    uint64_t bits = (uint32_t)word->aval >> probe->shift & probe->mask;
    return update(probe, (struct logic){bits & ~unknown, unknown}, data);
}

static PLI_INT32 on_other(p_cb_data data)
{
    struct probe *probe = (struct probe *)data->user_data;
    return update(probe, read_logic(probe->handle), data);
}

static PLI_INT32 on_blind(p_cb_data data)
{
    struct probe *probe = (struct probe *)data->user_data;
    probe->word = data->index - probe->shift;
    probe->on_change(probe, (struct logic){0}, ticks_of(data->time));
    return 0;
}

static void register_callback(vpiHandle object, PLI_INT32 format, PLI_INT32 (*callback)(p_cb_data),
                              struct probe *probe)
{
    probe->callback = vpi_register_cb(
        &(s_cb_data){cbValueChange, callback, object, &(s_vpi_time){.type = vpiSimTime},
                     &(s_vpi_value){.format = format}, .user_data = (PLI_BYTE8 *)probe});
}

void host_watch(struct probe *probe, handle_t handle)
{
    vpiHandle object = vpi_of(handle);
    PLI_INT32 type = vpi_get(vpiType, object), width = vpi_get(vpiSize, object);
    probe->handle = handle;
    probe->value = probe->has_no_value ? (struct logic){0} : read_logic(handle);
    probe->mask = low_bits(width);
    probe->callback = NULL;
    if (type == vpiConstant || type == vpiParameter)
        return;
    /* A part select's callback would carry the whole vector anyway, and cost more. */
    vpiHandle whole = type == vpiPartSelect ? vpi_handle(vpiParent, object) : object;
    probe->shift = 0;
    if (type == vpiMemory)
        probe->shift = lowest_address(object);
    else if (type == vpiPartSelect)
        probe->shift = vpi_get(vpiRightRange, object) - vpi_get(vpiRightRange, whole);
    if (probe->has_no_value)
        register_callback(whole, vpiSuppressVal, on_blind, probe);
    else if (is_signal(object) && width == 1)
        register_callback(object, vpiScalarVal, on_scalar, probe);
    else if (is_signal(whole) && probe->shift >= 0 &&
             probe->shift + width <= min64(vpi_get(vpiSize, whole), 32))
        register_callback(whole, vpiVectorVal, on_vector, probe);
    else
        register_callback(whole, vpiSuppressVal, on_other, probe);
}

void host_unwatch(struct probe *probe)
{
    if (probe->callback)
        vpi_remove_cb(probe->callback);
}

/* Icarus never runs ahead. */
void host_review_probes(void)
{
}
