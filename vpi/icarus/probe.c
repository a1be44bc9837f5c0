#include "icarus/probe.h"

#include "base/number.h"

static inline PLI_INT32 update(struct probe *probe, struct logic value, const s_cb_data *data)
{
    if (!logic_same(value, probe->value) || probe->hears_forces) {
        probe->on_change(probe, value, sim_ticks(data->time));
        probe->value = value;
    }
    return 0;
}

static PLI_INT32 on_scalar(p_cb_data data)
{
    PLI_INT32 scalar = data->value->value.scalar;
    static const struct logic values[] = {[vpi0] = {0, 0}, [vpi1] = {1, 0}, [vpiZ] = {0, 1}};
    return update((struct probe *)data->user_data, values[scalar < vpiZ ? scalar : vpiZ], data);
}

/* Above the signal's width, the words hold garbage. */
static PLI_INT32 on_vector(p_cb_data data)
{
    struct probe *probe = (struct probe *)data->user_data;
    const s_vpi_vecval *word = data->value->value.vector;
    uint32_t unknown = (uint32_t)word->bval >> probe->shift & probe->mask;
    uint32_t bits = (uint32_t)word->aval >> probe->shift & probe->mask;
    return update(probe, (struct logic){bits & ~unknown, unknown}, data);
}

static PLI_INT32 on_other(p_cb_data data)
{
    struct probe *probe = (struct probe *)data->user_data;
    return update(probe, sim_read(probe->handle), data);
}

void probe_attach(struct probe *probe, vpiHandle signal)
{
    PLI_INT32 type = vpi_get(vpiType, signal), width = vpi_get(vpiSize, signal);
    probe->handle = signal;
    probe->value = sim_read(signal);
    probe->mask = low_bits(width);
    if (type == vpiConstant || type == vpiParameter)
        return;
    if (sim_is_signal(signal)) {
        sim_watch(signal, width == 1 ? vpiScalarVal : vpiVectorVal,
                  width == 1 ? on_scalar : on_vector, probe);
        return;
    }
    /* A part select's callback would carry the whole vector anyway, and cost more. */
    vpiHandle whole = type == vpiPartSelect ? vpi_handle(vpiParent, signal) : NULL;
    if (whole) {
        probe->shift = vpi_get(vpiRightRange, signal) - vpi_get(vpiRightRange, whole);
        if (probe->shift >= 0 && probe->shift + width <= min64(vpi_get(vpiSize, whole), 32)) {
            sim_watch(whole, vpiVectorVal, on_vector, probe);
            return;
        }
    }
    sim_watch(whole ? whole : signal, vpiSuppressVal, on_other, probe);
}
