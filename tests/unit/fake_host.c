#include "fake_host.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "tasks/testbench.h"
#include "watch/hierarchy.h"

enum { MAX_OBJECTS = 8192, MAX_PROBES = 128, MAX_DEFERRED = 64, MAX_PLUSARGS = 16 };

struct host_object {
    struct object object;
    handle_t parent;
    enum relation relation; /* to its parent */
    char name[64];          /* or a string's text */
    struct logic value;
};

static struct {
    struct host_object objects[MAX_OBJECTS];
    struct probe *probes[MAX_PROBES];
    struct {
        enum moment moment;
        uint64_t time;
        struct deferred *deferred;
    } queue[MAX_DEFERRED];
    int object_count, probe_count, queue_count, line;
    uint64_t now;
    bool has_finished;
    char plusargs[256], *arguments[MAX_PLUSARGS];
    struct text output;
    struct testbench *testbench;
} fake;

static handle_t add_object(handle_t parent, enum relation relation, const char *name,
                           struct object object)
{
    if (fake.object_count == MAX_OBJECTS)
        abort();
    handle_t added = &fake.objects[fake.object_count++];
    *added = (struct host_object){object, parent, relation};
    added->object.handle = added;
    added->object.description = "a fake";
    added->object.left = object.width - 1;
    added->value.unknown = low_bits(object.width);
    snprintf(added->name, sizeof added->name, "%s", name);
    return added;
}

static handle_t add_constant(handle_t parent, const char *name, uint64_t value)
{
    handle_t constant = add_object(parent, parent ? THE_PARAMETERS : THE_PARENT, name,
                                   (struct object){.kind = OBJECT_CONSTANT, .width = 32});
    constant->object.is_constant = true;
    constant->value = (struct logic){value, 0};
    return constant;
}

static void add_member(handle_t module, char *word)
{
    enum relation relation = *word == '<' ? THE_INPUTS : *word == '>' ? THE_OUTPUTS : THE_SIGNALS;
    char *name = word + strspn(word, "<>#"), *rest = name + strcspn(name, ":=");
    long number = *rest ? strtol(rest + 1, NULL, 10) : 1;
    const char *times = strchr(rest, 'x');
    *rest = '\0';
    struct object bits = {.kind = OBJECT_SIGNAL, .width = (int)number, .is_writable = true};
    if (*word == '#') {
        add_constant(module, name, (uint64_t)number);
    } else if (!times) {
        add_object(module, relation, name, bits);
    } else {
        struct object words = {
            .kind = OBJECT_MEMORY, .width = bits.width, .is_watchable = true, .is_writable = true};
        words.words = (int)strtol(times + 1, NULL, 10);
        handle_t memory = add_object(module, THE_MEMORIES, name, words);
        for (int i = 0; i < words.words; i++)
            add_object(memory, THE_PARENT, "word", bits);
    }
}

void fake_add_members(handle_t module, const char *members)
{
    char *words = memory_copy_string(members), *rest;
    for (char *word = strtok_r(words, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        add_member(module, word);
    free(words);
}

handle_t fake_module(handle_t parent, const char *name, const char *members)
{
    handle_t module =
        add_object(parent, THE_INSTANCES, name, (struct object){.kind = OBJECT_INSTANCE});
    fake_add_members(module, members);
    return module;
}

handle_t fake_number(uint64_t value)
{
    return add_constant(NULL, "", value);
}

handle_t fake_text(const char *text)
{
    return add_object(NULL, THE_PARENT, text,
                      (struct object){.kind = OBJECT_STRING, .is_constant = true});
}

handle_t fake_begin(const char *plusargs)
{
    text_free(&fake.output);
    memset(&fake, 0, sizeof fake);
    snprintf(fake.plusargs, sizeof fake.plusargs, "%s", plusargs);
    struct launch launch = {"tb", ".", -9, fake.arguments, .command = "vvp"};
    char *rest;
    for (char *word = strtok_r(fake.plusargs, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        fake.arguments[launch.argument_count++] = word;
    fake.testbench = testbench_new(&launch);
    return fake_module(NULL, "tb", "");
}

struct call *fake_call(const char *name, const handle_t *arguments)
{
    struct handles list = {(handle_t *)arguments};
    while (arguments[list.count])
        list.count++;
    for (const struct task *const *family = task_families; *family; family++)
        for (const struct task *task = *family; task->name; task++)
            if (strcmp(task->name, name) == 0)
                return testbench_add_call(fake.testbench, task,
                                          (struct place){task->name, "tb.v", ++fake.line},
                                          fake.objects, &list);
    abort();
}

void fake_start(void)
{
    testbench_review(fake.testbench);
    testbench_start(fake.testbench);
}

struct logic fake_run(struct call *call)
{
    testbench_run_call(fake.testbench, call);
    return call->result;
}

static void set_value(handle_t signal, struct logic value)
{
    bool is_new = !logic_same(signal->value, value);
    signal->value = value;
    for (int i = 0; i < fake.probe_count && is_new; i++) {
        struct probe *probe = fake.probes[i];
        if (probe->handle != signal && probe->handle != signal->parent)
            continue;
        probe->word = (int)(signal - probe->handle) - 1;
        probe->on_change(probe, value, fake.now);
        probe->value = value;
    }
}

void fake_set(handle_t signal, uint64_t value)
{
    set_value(signal, (struct logic){value & low_bits(signal->object.width), 0});
}

void fake_set_unknown(handle_t signal)
{
    set_value(signal, (struct logic){0, low_bits(signal->object.width)});
}

/* Runs the first that is due, if any. */
static bool run_deferred(enum moment moment)
{
    for (int i = 0; i < fake.queue_count; i++) {
        struct deferred *deferred = fake.queue[i].deferred;
        if (fake.queue[i].moment != moment || fake.queue[i].time > fake.now)
            continue;
        memmove(fake.queue + i, fake.queue + i + 1,
                (size_t)(--fake.queue_count - i) * sizeof *fake.queue);
        deferred->run(deferred->context);
        return true;
    }
    return false;
}

void fake_yield(void)
{
    while (run_deferred(AFTER_DELAY))
        continue;
}

void fake_wait(uint64_t ticks)
{
    while (run_deferred(AFTER_DELAY) || run_deferred(AFTER_UPDATES) || run_deferred(WHEN_SETTLED))
        continue;
    fake.now += ticks;
    while (ticks && run_deferred(AT_THE_NEXT_STEP))
        continue;
}

bool fake_has_finished(void)
{
    return fake.has_finished;
}

int fake_end(void)
{
    fake_wait(0);
    int status = testbench_end(fake.testbench);
    run_free(fake.testbench->run);
    return status;
}

const char *fake_output(void)
{
    return text_string(&fake.output);
}

/* --- The host's calls --- */

void host_print(const char *text)
{
    text_add(&fake.output, "%s", text);
}

uint64_t host_now(void)
{
    return fake.now;
}

void host_power_up(struct deferred *fill)
{
    (void)fill;
}

void host_replace_x(enum x_replacement replacement, uint64_t from)
{
    (void)replacement;
    (void)from;
}

bool host_has_use_for(enum x_replacement replacement, uint64_t after)
{
    (void)replacement;
    (void)after;
    return false;
}

int host_find_certain_finish(void)
{
    return 0;
}

void host_finish(void)
{
    fake.has_finished = true;
}

void host_defer(enum moment moment, uint64_t delay, struct deferred *deferred)
{
    if (fake.queue_count == MAX_DEFERRED)
        abort();
    fake.queue[fake.queue_count].moment = moment;
    fake.queue[fake.queue_count].time = fake.now + (moment == AT_THE_NEXT_STEP ? 1 : delay);
    fake.queue[fake.queue_count++].deferred = deferred;
}

void host_list(struct handles *list, handle_t scope, enum relation relation)
{
    if (relation == THE_PARENT && scope->parent)
        handles_add(list, scope->parent);
    for (handle_t member = fake.objects; member < fake.objects + fake.object_count; member++) {
        bool is_port = member->relation == THE_INPUTS || member->relation == THE_OUTPUTS;
        if (member->parent == scope && relation != THE_PARENT &&
            (member->relation == relation || (relation == THE_SIGNALS && is_port)))
            handles_add(list, member);
    }
}

struct object host_describe(handle_t handle)
{
    return handle->object;
}

handle_t host_keep_word(handle_t memory, int index)
{
    return host_word(memory, index);
}

handle_t host_word(handle_t memory, int index)
{
    return memory + 1 + index;
}

const char *host_name(handle_t handle, enum naming naming)
{
    static char path[256];
    char *start = path + sizeof path - 1;
    for (; handle; handle = naming == NAME_ALONE ? NULL : handle->parent) {
        size_t length = strlen(handle->name);
        start -= length;
        memcpy(start, handle->name, length);
        *--start = '.';
    }
    return start + 1;
}

int host_find_module(handle_t signal, struct text *file)
{
    (void)signal;
    (void)file;
    return 0;
}

void host_find_pokes(handle_t instance, const char *const *names, int count, unsigned *pokes)
{
    (void)instance;
    (void)names;
    for (int i = 0; i < count; i++)
        pokes[i] = POKE_BLOCKING; /* a test may set any signal */
}

const char *host_read_digits(handle_t handle)
{
    static char digits[LOGIC_MAX_BITS + 1];
    logic_to_digits(handle->value, handle->object.width, digits);
    return digits;
}

struct value host_read(const struct object *object)
{
    if (object->kind == OBJECT_STRING)
        return (struct value){.text = object->handle->name};
    return (struct value){host_read_digits(object->handle)};
}

void host_write(handle_t handle, const char *digits)
{
    set_value(handle, logic_from_digits(digits, strlen(digits)));
}

void host_watch(struct probe *probe, handle_t handle)
{
    if (fake.probe_count == MAX_PROBES)
        abort();
    probe->handle = handle;
    probe->value = handle->value;
    fake.probes[fake.probe_count++] = probe;
}

/* A test that needs edges makes them itself. */
void host_start_clock(struct host_clock *clock, uint64_t delay)
{
    (void)clock;
    (void)delay;
}

void host_stop_clock(struct host_clock *clock)
{
    (void)clock;
}

void host_unwatch(struct probe *probe)
{
    (void)probe;
}

void host_review_probes(void)
{
}

bool host_toggles(handle_t signal)
{
    (void)signal;
    return false;
}

bool host_find_constant(handle_t signal, const char *name, uint64_t *value)
{
    (void)signal;
    (void)name;
    *value = 0;
    return false;
}
