/* Serves the model's calls of tasks, and turns their arguments into the host's objects. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/name_set.h"
#include "verilator/verilator.h"
#include "watch/hierarchy.h"

enum { ANY_WIDTH = 64 };

/* A call in the source, as one instance makes it. */
struct enrolled {
    const struct source_call *source;
    struct call *call;
    struct handles arguments;
};

static struct {
    struct testbench *testbench;
    const struct source_call *sources;
    struct enrolled *items;
    int count;
    struct name_set numbers; /* Each call's number, by its source and scope, is its index plus 1. */
} calls;

static void set_kind(handle_t it, const struct model_value *value)
{
    it->object.width = value->kind == VALUE_UNKNOWN ? ANY_WIDTH : value->width;
    it->object.is_signed = value->is_signed;
    if (value->kind == VALUE_TEXT || value->kind == VALUE_REAL) {
        it->object.kind = value->kind == VALUE_TEXT ? OBJECT_STRING : OBJECT_REAL;
        it->object.description = value->kind == VALUE_TEXT ? "a string" : "a real number";
    }
    int bytes = (int)max64((it->object.width + 31) / 32 * 4, sizeof value->bits);
    if (bytes > it->bytes) {
        it->data = memory_resize(it->data, (size_t)bytes, 1);
        memset(it->data, 0, (size_t)bytes);
        it->bytes = bytes;
    }
}

static size_t bytes_of(const struct model_value *value)
{
    return value->data ? (size_t)(value->width + 31) / 32 * 4 : sizeof value->bits;
}

static void store(handle_t it, const struct model_value *value)
{
    set_kind(it, value);
    free(it->text);
    it->text = value->kind == VALUE_TEXT ? memory_copy_string(value->data) : NULL;
    it->real = value->real;
    if (value->kind == VALUE_BITS)
        memcpy(it->data, value->data ? value->data : &value->bits, bytes_of(value));
}

static handle_t make_value(const struct source_argument *source, const struct model_value *value)
{
    static const enum object_kind kinds[] = {
        [ARGUMENT_OMITTED] = OBJECT_OMITTED,   [ARGUMENT_CONSTANT] = OBJECT_CONSTANT,
        [ARGUMENT_VALUE] = OBJECT_EXPRESSION,  [ARGUMENT_TIME] = OBJECT_TIME,
        [ARGUMENT_SIGNAL] = OBJECT_EXPRESSION, [ARGUMENT_MEMORY] = OBJECT_OTHER};
    handle_t it = NEW(struct host_object);
    *it = (struct host_object){{it, kinds[source->kind], source->description,
                                .is_constant = source->kind <= ARGUMENT_CONSTANT},
                               .path = "?",
                               .name = "?",
                               .is_passed = true};
    store(it, value);
    if (source->kind == ARGUMENT_OMITTED)
        it->text = " ";
    if (source->kind == ARGUMENT_MEMORY)
        it->object.description = "a memory that does not hold bits";
    return it;
}

/* Finds the object that an argument names. Returns NULL if the model lacks it, as with a string. */
static handle_t find_named(const struct source_argument *source, handle_t scope,
                           const struct model_value *values)
{
    char *path;
    long first = strtol(values[1].data, &path, 10), second = strtol(path, &path, 10),
         origin = strtol(path, &path, 10);
    enum object_kind kind = OBJECT_SIGNAL;
    if (source->kind == ARGUMENT_INSTANCE)
        kind = OBJECT_INSTANCE;
    else if (source->kind == ARGUMENT_MEMORY || source->is_word)
        kind = OBJECT_MEMORY;
    handle_t it = tree_find(scope, path + 1, kind);
    if (it && source->is_word)
        it = tree_word(it, first, origin);
    if (it && source->is_part)
        it = tree_part(it, first, second, origin);
    return it && (values->kind == VALUE_UNKNOWN || values->width == it->object.width) ? it : NULL;
}

/* `where` holds the number of ticks in the scope's time unit, a space, and the scope's path. */
static int enrol(int number, const char *where, const struct model_value *values)
{
    char *key = string_format("%d %s", number, where), *path;
    struct name_entry *entry = name_set_add(&calls.numbers, key);
    free(key);
    if (entry->number)
        return (int)entry->number;
    double ticks = strtod(where, &path);
    handle_t scope = tree_scope(path + 1), module = scope;
    while (module->declared.is_block)
        module = module->parent;
    module->object.time_unit = calls.testbench->run->results.precision + (int)lround(log10(ticks));
    struct enrolled it = {&calls.sources[number]};
    for (int i = 0; i < it.source->count; i++) {
        const struct source_argument *source = &it.source->arguments[i];
        bool is_named = source->kind >= ARGUMENT_SIGNAL;
        handle_t named = is_named ? find_named(source, scope, values) : NULL;
        handles_add(&it.arguments, named ? named : make_value(source, values));
        values += is_named ? 2 : 1;
    }
    it.call = testbench_add_call(calls.testbench, it.source->task, it.source->place, module,
                                 &it.arguments);
    GROW(calls.items, calls.count);
    calls.items[calls.count++] = it;
    entry->number = calls.count;
    return calls.count;
}

static void take_arguments(const struct enrolled *it, const struct model_value *values)
{
    struct call *call = it->call;
    for (int i = 0; i < it->source->count; i++) {
        if (!it->source->arguments[i].is_passed)
            continue;
        if (it->arguments.items[i]->is_passed)
            store(it->arguments.items[i], values);
        values++;
    }
    for (int i = 0; i < it->source->operands; i++, values++)
        site_add_value(call->site, "the value that it checks",
                       values->data ? values->data : &values->bits, bytes_of(values));
    for (int i = 0; i < call->count; i++)
        call->arguments[i] = call->arguments[i].handle->object;
    if (call->option_string.handle)
        call->option_string = call->option_string.handle->object;
}

/* A function's X result is an error, since the model would see a number that a check might
 * accept. */
static uint32_t make_call(int number, const struct model_value *values)
{
    const struct enrolled *it = &calls.items[number - 1];
    struct call *call = it->call;
    simulation_catch_up();
    take_arguments(it, values);
    probes_notify(it->source->is_mid_update ? PROBES_ON_CLOCKS : PROBES_ALL);
    int64_t failures = call->run->results.failures, runs = call->runs;
    testbench_run_call(calls.testbench, call);
    if (call->task->is_function && call->result.unknown && call->runs > runs &&
        call->run->results.failures == failures)
        site_error(call->site, "it gives X, for a pixel that is X or was never written");
    simulation_catch_up();
    return (uint32_t)call->result.bits;
}

void calls_serve(struct testbench *testbench, const struct source_call *sources,
                 struct model_host *host)
{
    calls.testbench = testbench;
    calls.sources = sources;
    host->enrol = enrol;
    host->call = make_call;
}

int host_find_certain_finish(void)
{
    for (const struct enrolled *it = calls.items; it < calls.items + calls.count; it++)
        if (it->source->is_certain)
            return it->source->place.line;
    return 0;
}

void host_find_pokes(handle_t instance, const char *const *names, int count, unsigned *pokes)
{
    for (const struct enrolled *it = calls.items; it < calls.items + calls.count; it++) {
        const char *task = it->source->task->name;
        bool is_blocking = strcmp(task, TASK_POKE) == 0;
        if ((!is_blocking && strcmp(task, TASK_DRIVE) != 0) || it->call->scope == instance)
            continue;
        for (int i = 0; i < it->arguments.count; i++) {
            handle_t poked = it->arguments.items[i];
            for (int id = 0; id < count && poked->parent == instance; id++)
                if (names[id] && strcmp(names[id], poked->name) == 0)
                    pokes[id] |= is_blocking ? POKE_BLOCKING : POKE_NONBLOCKING_OR_FORCE;
        }
    }
}
