#include "run/writes.h"

#include <stdlib.h>

struct write {
    handle_t target;
    uint64_t value;
};

struct writes {
    struct write *due;
    int count;
    struct deferred flush;
};

static void put_now(handle_t target, uint64_t value)
{
    size_t width = (size_t)host_describe(target).width;
    char *digits = memory_zeroed(width + 1, 1);
    for (size_t i = width; i-- > 0; value >>= 1)
        digits[i] = value & 1 ? '1' : '0';
    host_write(target, digits);
    free(digits);
}

static void flush(void *context)
{
    struct writes *writes = context;
    for (int i = 0; i < writes->count; i++)
        put_now(writes->due[i].target, writes->due[i].value);
    writes->count = 0;
}

static void free_writes(void *context)
{
    free(((struct writes *)context)->due);
    free(context);
}

void writes_put_later(struct run *run, handle_t target, uint64_t value)
{
    if (run->phase == PHASE_CLOSING)
        return;
    if (!run->writes) {
        run->writes = NEW(struct writes);
        run_on(run, EVENT_FREE, free_writes, run->writes);
    }
    struct writes *writes = run->writes;
    writes->flush = (struct deferred){flush, writes};
    if (writes->count == 0)
        host_defer(AFTER_UPDATES, 0, &writes->flush);
    GROW(writes->due, writes->count);
    writes->due[writes->count++] = (struct write){target, value};
}

void writes_put(struct run *run, handle_t target, uint64_t value)
{
    if (!run->is_in_task) {
        writes_put_later(run, target, value);
        return;
    }
    /* An older value must not land on top of this one. */
    for (int i = 0; run->writes && i < run->writes->count; i++)
        if (run->writes->due[i].target == target)
            run->writes->due[i].value = value;
    put_now(target, value);
}
