/* Classifies each argument of a task call from the outline, and writes the code that passes it to
 * the host. */
#include <string.h>

#include "command/engines/calls/calls.h"
#include "tasks/signature.h"

#define NO_VALUE "\"gamevpi_value(),\""

static const struct task *find_task(const struct task *list, const struct token *token)
{
    for (const struct task *task = list; task->name; task++)
        if (token_is(token, task->name))
            return task;
    return NULL;
}

const struct task *task_called(const struct token *token)
{
    if (*token->text != '$')
        return NULL;
    const struct task *task = find_task(own_tasks, token);
    for (int i = 0; !task && task_families[i]; i++)
        task = find_task(task_families[i], token);
    return task;
}

const struct token *path_end(const struct token *at)
{
    while (token_is(at + 1, "[") || (token_is(at + 1, ".") && token_is_name(at + 2)))
        at = token_is(at + 1, "[") ? token_after(at + 1) - 1 : token_after(at + 1);
    return at;
}

const struct token *path_leaf(struct span path)
{
    const struct token *at = path.last;
    while (at > path.first && token_is(at, "]") && at->to_partner)
        at += at->to_partner - 1;
    return at;
}

static bool is_local(const struct block *block, const struct token *at)
{
    return token_is_name(at) && !token_is(at - 1, ".") && name_set_find(&block->locals, at->text);
}

static bool may_be_in_constant(const struct block *block, const struct token *at)
{
    if (token_is_name(at))
        return !is_local(block, at) && !token_is(at - 1, ".") &&
               name_set_find(&block->module->constants, at->text);
    if (*at->text == '$')
        return token_is_any(at, "$clog2 $signed $unsigned");
    return !token_has_digit(at, "xXzZ");
}

bool span_is_constant(const struct block *block, struct span span)
{
    for (const struct token *at = span.first; at <= span.last; at++)
        if (!may_be_in_constant(block, at))
            return false;
    return true;
}

/* Returns the expression with each call of a host function replaced by a 32-bit constant, so that
 * measuring it calls nothing. */
static char *without_host_calls(struct span span)
{
    struct text text = {0};
    const struct token *from = span.first;
    for (const struct token *at = from; at <= span.last; at++) {
        if (task_called(at)) {
            text_add(&text, "%s 32'd0 ", span_text((struct span){from, at - 1}));
            from = token_is(at + 1, "(") ? token_after(at + 1) : at + 1;
            at = from - 1;
        }
    }
    text_add(&text, "%s", span_text((struct span){from, span.last}));
    return text.data;
}

/* Returns code for the expression's width and sign. The test of the sign relies on `?:` being
 * signed only if both of its results are. */
static char *shape_of(struct span span)
{
    const char *text = without_host_calls(span);
    return string_format("\",\", $bits(%s), \",\", (1'b1 ? 1'sb1 : (%s)) < 0, \"),\"", text, text);
}

static const struct module *type_of_instance(const struct plan *plan, const struct module *module,
                                             const char *name)
{
    for (int i = 0; i < module->instance_count; i++)
        if (strcmp(module->instances[i].name, name) == 0)
            return plan_module(plan, module->instances[i].type);
    return NULL;
}

/* Returns the module that a name in a path leads into, or NULL. A path's first name may be an
 * instance in any other module, or a root. */
static const struct module *enter(const struct plan *plan, const struct module *module,
                                  const struct token *name)
{
    const struct outline *outline = &plan->design.outline;
    const struct module *inner = type_of_instance(plan, module, name->text);
    if (inner || token_is(name - 1, ".") || module_declaration(module, name->text))
        return inner;
    for (int i = 0; i < outline->module_count && !inner && token_is_any(name + 1, ". ["); i++)
        if (outline->modules[i]->is_needed)
            inner = type_of_instance(plan, outline->modules[i], name->text);
    if (!inner && words_have(&plan->roots, name->text))
        return plan_module(plan, name->text);
    return inner;
}

/* Where a path leads. */
struct target {
    const struct module *module;   /* the last module that the path enters */
    const struct module *instance; /* the same if the path ends at an instance; otherwise NULL */
    const struct token *name;
    const struct declaration *declaration;
    struct span select;          /* what is in the last pair of brackets */
    int select_count;            /* how many selects follow the signal's name */
    bool is_fixed;               /* Every index is a constant. */
    struct text format, indices; /* the arguments with which $sformatf spells the path */
};

static struct target follow_path(const struct block *block, struct span path)
{
    struct target it = {block->module, .name = path_leaf(path), .is_fixed = true};
    for (const struct token *at = path.first; at <= path.last; at = token_after(at)) {
        struct span inside = {at + 1, token_after(at) - 2};
        if (token_is(at, "[")) {
            it.is_fixed &= span_is_constant(block, inside);
            it.select = inside;
            if (at < it.name || it.instance) {
                text_add(&it.format, "[%%0d]");
                text_add(&it.indices, ", %s", span_text(inside));
            } else {
                it.select_count++;
            }
            continue;
        }
        text_add(&it.format, "%s", *at->text == '\\' ? at->text + 1 : at->text);
        if (token_is_name(at)) {
            it.instance = enter(block->plan, it.module, at);
            if (it.instance)
                it.module = it.instance;
        }
    }
    it.declaration = it.instance ? NULL : module_declaration(it.module, it.name->text);
    return it;
}

/* Returns code for the indices of the two ends of "a", "a:b", "a+:w" or "a-:w". */
static char *ends_of(struct span select)
{
    const struct token *colon = token_find(select.first, "? : ]");
    if (!token_is(colon, ":"))
        return string_format("%s, %s", span_text(select), span_text(select));
    char *second = span_text((struct span){colon + 1, select.last});
    if (!token_is_any(colon - 1, "+ -"))
        return string_format("%s, %s", span_text((struct span){select.first, colon - 1}), second);
    char *first = span_text((struct span){select.first, colon - 2});
    return string_format("%s, (%s) %s ((%s) - 1)", first, first, colon[-1].text, second);
}

static char *path_for_host(struct span path, const struct target *target,
                           const struct source_argument *source)
{
    struct text text = {0};
    text_add(&text, "\"gamevpi_value(\", $sformatf(");
    text_add_verilog_string(&text, string_format("%%0d %%0d %%0d %s", target->format.data));
    if (source->is_word || source->is_part)
        text_add(&text, ", %s, %s(%s)", ends_of(target->select),
                 source->is_word ? "$low" : "$right",
                 span_text((struct span){path.first, target->name}));
    else
        text_add(&text, ", 0, 0, 0");
    text_add(&text, "%s), \"),\"", text_string(&target->indices));
    return text.data;
}

bool declaration_holds_bits(const struct declaration *declaration)
{
    return declaration &&
           !token_is_any(declaration->type.first ? declaration->type.first : declaration->at,
                         "string real realtime");
}

/* Returns the VIEW_ access that the task needs to its signals after the call has returned, or 0. */
static int view_for(const struct task *task)
{
    if (strcmp(task->name, TASK_CLOCK) == 0 || task_writes_signals(task))
        return VIEW_WRITE;
    return task->watches ? VIEW_READ : 0;
}

void calls_keep_in_view(struct calls *calls, const struct module *module, const struct token *name,
                        int view)
{
    name_set_add(&calls->signals, string_format("%s %s", module->name, name->text))->flags |=
        (unsigned)view;
}

static const char *describe_target(const struct target *target)
{
    if (target->instance)
        return "an instance";
    if (!target->is_fixed)
        return "a select with a variable index";
    if (target->select_count > 1)
        return "a part of an array's word";
    return module_has_net(target->module, target->name->text) ? "a wire" : "a variable";
}

/* Describes an argument that is a path. If the host is to find it in the model, this puts it in
 * view and returns the code that passes the path. Otherwise it returns NULL. */
static char *read_path(struct block *block, const struct task *task, struct span span,
                       struct source_argument *source)
{
    struct target target = follow_path(block, span);
    source->description = describe_target(&target);
    if (target.instance) {
        source->kind = ARGUMENT_INSTANCE;
        source->is_passed = false;
        name_set_add(&block->calls->modules, target.instance->name);
        return path_for_host(span, &target, source);
    }
    bool is_memory = target.declaration && target.declaration->is_memory;
    bool is_whole_memory = is_memory && !target.select_count;
    int view = is_whole_memory ? VIEW_WRITE : view_for(task);
    if (!view || !target.is_fixed || target.select_count > 1 ||
        name_set_find(&target.module->constants, target.name->text))
        return NULL;
    source->kind = is_whole_memory ? ARGUMENT_MEMORY : ARGUMENT_SIGNAL;
    source->is_word = is_memory && target.select_count;
    source->is_part = !is_memory && target.select_count;
    /* A clock that is passed would be read as data, which costs speed. */
    source->is_passed = !is_whole_memory && !declaration_holds_bits(target.declaration);
    calls_keep_in_view(block->calls, target.module, target.name, view);
    return path_for_host(span, &target, source);
}

/* A call is enrolled outside its block, where local names cannot be measured. A string has no width
 * either. */
static bool has_known_shape(const struct block *block, struct span span)
{
    for (const struct token *at = span.first; at <= span.last; at++)
        if (is_local(block, at) || token_is(at, "$sformatf") ||
            name_set_find(&block->calls->strings, at->text))
            return false;
    return true;
}

/* Returns whether the constant is a string literal, or a parameter whose default is one. */
static bool is_text(const struct module *module, const struct token *constant)
{
    for (const struct token *at = module->whole.first;
         token_is_name(constant) && at < module->whole.last; at++)
        if (token_is(at, constant->text) && token_is(at + 1, "="))
            return *at[2].text == '"' && token_is_any(at + 3, ", ; )");
    return *constant->text == '"';
}

struct argument argument_read(struct block *block, const struct task *task, struct span span)
{
    bool is_one_token = span.first == span.last;
    if (span.last < span.first)
        return (struct argument){{ARGUMENT_OMITTED, "missing"}, .enrolment = NO_VALUE};
    if (span_is_constant(block, span)) {
        bool is_string =
            (is_one_token || token_is(span.last - 1, ":")) && is_text(block->module, span.last);
        char *value = string_format("\"gamevpi_value(\", %s(%s), %s", is_string ? "string'" : "",
                                    span_text(span), shape_of(span));
        return (struct argument){{ARGUMENT_CONSTANT, "a constant"}, .enrolment = value};
    }
    struct argument argument = {{ARGUMENT_VALUE, "an expression", .is_passed = true},
                                .enrolment = NO_VALUE,
                                .shape = shape_of(span)};
    const char *path = NULL;
    if (is_one_token && token_is_any(span.first, "$time $stime"))
        argument.source = (struct source_argument){ARGUMENT_TIME, "the time", .is_passed = true};
    else if (is_one_token && is_local(block, span.first))
        argument.source.description = "a task's own variable";
    else if (token_is_name(span.first) && !is_local(block, span.first) &&
             path_end(span.first) == span.last)
        path = read_path(block, task, span, &argument.source);
    if (argument.source.kind <= ARGUMENT_SIGNAL && has_known_shape(block, span))
        argument.enrolment = string_format("\"gamevpi_value(0U\", %s", argument.shape);
    if (path)
        argument.enrolment = string_format("%s, %s", argument.enrolment, path);
    return argument;
}
