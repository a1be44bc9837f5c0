/* The tracer's tracks, and its memory. */
#include "watch/causes/trace/tracer.h"

#include <stdlib.h>

/* Verilator finds a memory's changes by comparing all of it at each clock. */
enum { MOST_WATCHED_BYTES = 32 << 10 };

/* A callback on a memory of a two-state type crashes Icarus 11 and 12. */
static bool may_be_watched(const struct wired *wired, int index)
{
    const struct net *net = wired_net(wired, index);
    if (!net->dimension_count)
        return true;
    return net_changes(wired, index) &&
           (wired->run->is_compiled ? net->words * ((net->width + 7) / 8) <= MOST_WATCHED_BYTES
                                    : !net->is_two_state);
}

struct tracer *tracer_start(struct wired *wired, const bool *marks, uint64_t pixel_ticks,
                            uint64_t pipeline_ticks)
{
    const struct schematic *schematic = wired->schematic;
    size_t processes = (size_t)schematic->process_count + 1;
    struct tracer *tracer = NEW(struct tracer);
    *tracer = (struct tracer){
        .wired = wired,
        .schematic = schematic,
        .tracks = memory_zeroed((size_t)schematic->net_count + 1, sizeof *tracer->tracks),
        .since = moment_at(host_now() + 1, 0),
        .pixel_ticks = pixel_ticks,
        .pipeline_span = moment_at(pipeline_ticks, 0),
        .memos = memory_zeroed((size_t)schematic->driver_count + 1, sizeof *tracer->memos),
        .initial_passes = memory_zeroed(processes, sizeof *tracer->initial_passes),
        .latest_passes = memory_zeroed(processes, sizeof *tracer->latest_passes)};
    for (int i = 0; i < schematic->net_count; i++) {
        const struct wired_net *it = &wired->nets[i];
        bool is_stored = net_is_stored(wired, i);
        bool may_latch = net_has_driver(wired, i, DRIVER_LOGIC);
        if (it->handle && (!marks || marks[i]) && (is_stored || may_latch || it->is_in_view))
            tracer->tracks[i] = track_start(
                it->handle, is_stored ? net_level(wired, i) : LEVELS - 1, may_be_watched(wired, i));
    }
    return tracer;
}

void tracer_free(struct tracer *tracer)
{
    tracer_release(tracer, (struct tracer_mark){0});
    for (int i = 0; i < tracer->schematic->net_count; i++)
        track_free(tracer->tracks[i]);
    for (int i = 0; i < tracer->schematic->process_count; i++)
        pass_free(tracer->initial_passes[i]);
    free(tracer->tracks);
    free(tracer->memos);
    free(tracer->passes);
    free(tracer->initial_passes);
    free(tracer->latest_passes);
    free(tracer->blocks);
    free(tracer);
}

void *tracer_keep(struct tracer *tracer, void *block)
{
    GROW(tracer->blocks, tracer->block_count);
    return tracer->blocks[tracer->block_count++] = block;
}

struct pass *tracer_keep_pass(struct tracer *tracer, struct pass *pass)
{
    GROW(tracer->passes, tracer->pass_count);
    return tracer->passes[tracer->pass_count++] = pass;
}

struct tracer_mark tracer_mark(const struct tracer *tracer)
{
    return (struct tracer_mark){tracer->pass_count, tracer->block_count};
}

void tracer_release(struct tracer *tracer, struct tracer_mark mark)
{
    while (tracer->pass_count > mark.passes)
        pass_free(tracer->passes[--tracer->pass_count]);
    while (tracer->block_count > mark.blocks)
        free(tracer->blocks[--tracer->block_count]);
}

void tracer_forget(struct tracer *tracer, uint64_t moment)
{
    if (moment <= tracer->since)
        return;
    tracer->since = moment;
    for (int i = 0; i < tracer->schematic->net_count; i++)
        if (tracer->tracks[i])
            track_forget(tracer->tracks[i], moment);
}
