/* Fixes for expressions and declarations that one vendor's tool takes, and no standard allows. Like
 * the rules of fixes.c, each keeps the meaning of the text. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "command/verilog/adapt.h"

/* A generate region is no scope, so a genvar in each of two is declared twice. */
static void rename_repeated_genvars(struct adaptation *adaptation, const struct module *module)
{
    struct name_set seen = {0};
    int depth = 0;
    for (const struct token *at = module->header_end; at < module->whole.last; at++) {
        depth += token_is(at, "begin") - token_is(at, "end");
        bool declares = depth == 0 && token_is(at, "genvar") && !token_is(at - 1, "(");
        for (const struct token *name = declares ? at + 1 : NULL; name;
             name = token_next_item(name)) {
            if (!name_set_add_new(&seen, name->text)) {
                adapt_propose(adaptation, IF_REJECTED, "a second genvar %s is dropped", name->text);
                adapt_replace(adaptation, (struct span){name, name},
                              string_format("gamevpi_again_%d", name->start));
            }
        }
    }
}

/* The digits of a based number in binary, with x and z kept; or NULL. `bits_each` is how many bits
 * a digit has, or 0 for a decimal number. */
static char *binary_digits(const char *digits, int bits_each)
{
    enum { MOST_DECIMAL_DIGITS = 19 }; /* that always fit in 64 bits */
    struct text plain = {0}, bits = {0};
    text_add(&plain, "%s", digits);
    text_replace(&plain, "_", "");
    if (!bits_each) {
        for (int bit = 63; plain.length <= MOST_DECIMAL_DIGITS && bit >= 0; bit--)
            text_add(&bits, "%llu", strtoull(plain.data, NULL, 10) >> bit & 1);
        return bits.data;
    }
    for (const char *at = plain.data; *at; at++) {
        int value = (int)strtol((char[]){*at, 0}, NULL, 16);
        for (int bit = bits_each - 1; bit >= 0; bit--)
            text_add(&bits, "%c", isxdigit((unsigned char)*at) ? '0' + (value >> bit & 1) : *at);
    }
    return bits.data;
}

/* The standard cuts 4'hFF to its size, and Icarus keeps the whole value of a number with no
 * size, past 32 bits too. Verilator 5.006 refuses both. */
static void size_number(struct adaptation *adaptation, const struct token *number)
{
    enum { UNSIZED_BITS = 32 };
    char *tick;
    size_t size = strtoul(number->text, &tick, 10);
    if (*tick != '\'')
        return;
    bool is_signed = tolower((unsigned char)tick[1]) == 's';
    const char *letter = is_signed ? tick + 2 : tick + 1;
    const char *bases = "db oh"; /* a letter's position is the `bits_each` of its base */
    const char *base = *letter ? strchr(bases, tolower((unsigned char)*letter)) : NULL;
    char *bits =
        base ? binary_digits(letter + 1 + strspn(letter + 1, " \t"), (int)(base - bases)) : NULL;
    if (!bits || strlen(bits + strspn(bits, "0")) <= (size ? size : UNSIZED_BITS))
        return;
    if (size) {
        adapt_propose(adaptation, IF_REJECTED, "%s is cut to its size", number->text);
    } else {
        size = strlen(bits);
        adapt_propose(adaptation, IF_REJECTED, "a number with no size is given %zu bits", size);
    }
    adapt_replace(
        adaptation, (struct span){number, number},
        string_format("%zu'%sb%s", size, is_signed ? "s" : "", bits + strlen(bits) - size));
}

/* Adds a parameter's default value, with the parameters in it expanded. Returns false if it
 * cannot. */
// NOLINTNEXTLINE(misc-no-recursion): the depth is limited
static bool add_parameter(struct text *text, const struct module *owner, const char *name,
                          int depth)
{
    enum { MAX_DEPTH = 16 };
    const struct token *at = owner->whole.first;
    while (at < owner->whole.last && !(token_is(at, name) && token_is(at + 1, "=")))
        at++;
    const struct token *start = at;
    while (start > owner->whole.first && !token_is_any(start, "parameter localparam"))
        start--;
    const struct token *type = start + 1;
    bool has_range = token_is(type, "[") && token_is(type + 2, ":") && token_is(type + 3, "0") &&
                     isdigit((unsigned char)*type[1].text) && token_is(type + 6, "=");
    bool is_plain = at < owner->whole.last &&
                    (has_range || token_is(type + 1, "=") || token_is_any(type, "int integer")) &&
                    depth < MAX_DEPTH;
    if (has_range)
        text_add(text, "$unsigned(%ld'", strtol(type[1].text, NULL, 10) + 1);
    text_add(text, "(");
    for (const struct token *it = at + 2, *end = token_end_of_item(it); is_plain && it < end;
         it++) {
        if (it->kind == TOKEN_NAME && *it->text != '$')
            is_plain = name_set_find(&owner->constants, it->text) &&
                       add_parameter(text, owner, it->text, depth + 1);
        else
            text_add(text, "%s ", it->text);
    }
    text_add(text, has_range ? "))" : ")");
    return is_plain;
}

/* With `by_name`, returns whether any instance has this name. Otherwise returns whether any
 * instance of this module overrides parameters. */
static bool has_instance_named(const struct outline *outline, const char *name)
{
    for (int i = 0; i < outline->module_count; i++)
        for (int j = 0; j < outline->modules[i]->instance_count; j++)
            if (strcmp(outline->modules[i]->instances[j].name, name) == 0)
                return true;
    return false;
}

/* Whether any instance of this module sets a parameter. */
static bool is_overridden(const struct outline *outline, const char *module)
{
    for (int i = 0; i < outline->module_count; i++) {
        for (int j = 0; j < outline->modules[i]->instance_count; j++) {
            const struct instance *it = &outline->modules[i]->instances[j];
            if (strcmp(it->type, module) == 0 && (it->parameter_list || it->parameters.count))
                return true;
        }
    }
    return false;
}

/* Quartus takes Module.PARAMETER from anywhere. */
static void copy_parameter(struct adaptation *adaptation, const struct outline *outline,
                           const struct token *at)
{
    const struct module *owner = outline_module(outline, at->text);
    if (!owner || !name_set_find(&owner->constants, at[2].text) ||
        has_instance_named(outline, at->text))
        return;
    struct text value = {0};
    if (add_parameter(&value, owner, at[2].text, 0) && !is_overridden(outline, at->text))
        adapt_propose(adaptation, IF_REJECTED,
                      "%s.%s is given the value that it has in that module", at->text, at[2].text);
    else
        adapt_propose(adaptation, NEVER,
                      "%s.%s names a parameter by its module, as only Quartus allows: pass its "
                      "value to this one",
                      at->text, at[2].text);
    adapt_replace(adaptation, (struct span){at, at + 2}, value.data);
}

/* In `wire [2:0] a [1:0] = {x, y};` the first item is the word at the left index. */
static void fill_array(struct adaptation *adaptation, const struct declaration *array)
{
    const struct token *equals = token_after(array->at + 1),
                       *open = token_is(equals + 1, "'") ? equals + 2 : equals + 1,
                       *colon = token_find(array->at + 2, ": ]");
    if (!token_is(equals, "=") || !token_is_any(open, "{ '{") ||
        !token_is(token_after(open), ";") || !array->type.first)
        return;
    bool has_both_ends = token_is(colon, ":"), is_net = token_is_any(array->type.first, "wire tri");
    const char *first = span_text((struct span){array->at + 2, colon - 1}),
               *left = has_both_ends ? first : "0",
               *right = has_both_ends ? span_text((struct span){colon + 1, equals - 2})
                                      : string_format("(%s) - 1", first);
    struct text words = {0};
    int count = 0;
    for (const struct token *item = open + 1; item; item = token_next_item(item), count++) {
        char *value = span_text((struct span){item, token_end_of_item(item) - 1});
        text_add(&words, "%s %s [(%s) + ((%s) > (%s) ? -%d : %d)] = %s; ",
                 is_net ? "assign" : "initial", array->name, left, left, right, count, count,
                 value);
    }
    text_add(&words,
             "initial if ((%s) - (%s) != %d && (%s) - (%s) != %d) $fatal(1, \"the list does not "
             "have one item for each word\");",
             left, right, count - 1, right, left, count - 1);
    adapt_propose(adaptation, IF_REJECTED, "the array %s is filled word by word", array->name);
    adapt_remove(adaptation, equals, token_after(open) - 1);
    adapt_insert_after(adaptation, token_after(open), words.data);
}

/* Synthesis treats an always block with no event control as combinational. A module with a task is
 * left alone, since the wait may be in the task. */
static void add_event_control(struct adaptation *adaptation, const struct module *module,
                              struct span process)
{
    bool may_wait = !token_is(process.first, "always");
    for (const struct token *at = process.first; at <= process.last; at++)
        may_wait |= token_is_any(at, "# @ wait");
    for (int i = 0; i < module->function_count; i++)
        may_wait |= token_is(module->functions[i].first, "task");
    if (!may_wait) {
        adapt_propose(adaptation, ALWAYS, "an always that waits for nothing is given @*");
        adapt_insert_after(adaptation, process.first, "@*");
    }
}

/* Icarus wants a comma for each port that is left open at the end of a list. */
static void leave_last_ports_open(struct adaptation *adaptation, const struct instance *instance,
                                  const struct module *child)
{
    const struct token *last = token_after(instance->connection_list) - 2;
    if (!child || !instance->connection_count || instance->connections->port)
        return;
    for (int i = 0; i < child->port_count; i++)
        if (module_default(child, child->ports[i].name).first)
            return;
    struct text commas = {0};
    for (int i = instance->connection_count + token_is(last, ","); i < child->port_count; i++)
        text_add(&commas, ",");
    if (commas.length) {
        adapt_propose(adaptation, IF_REJECTED, "the last ports of %s are left open", child->name);
        adapt_insert_after(adaptation, instance->first, ""); /* Icarus reports this line */
        adapt_insert_after(adaptation, last, commas.data);
    }
}

/* The argument of a function or a task is a variable, whatever it is called. */
static void drop_net_types(struct adaptation *adaptation, struct span function)
{
    for (const struct token *at = function.first; at < function.last; at++) {
        if (token_is(at, "input") && token_is(at + 1, "wire")) {
            adapt_propose(adaptation, IF_REJECTED, "the word wire is dropped from an argument");
            adapt_remove(adaptation, at + 1, at + 1);
        }
    }
}

void idioms_propose(struct adaptation *adaptation, const struct outline *outline,
                    const struct module *module)
{
    rename_repeated_genvars(adaptation, module);
    for (int i = 0; i < module->function_count; i++)
        drop_net_types(adaptation, module->functions[i]);
    for (int i = 0; i < module->process_count; i++)
        add_event_control(adaptation, module, module->processes[i]);
    for (const struct instance *it = module->instances;
         it < module->instances + module->instance_count; it++)
        leave_last_ports_open(adaptation, it, outline_module(outline, it->type));
    for (int i = 0; i < module->declaration_count; i++)
        if (module->declarations[i].is_memory && !module->declarations[i].is_in_header)
            fill_array(adaptation, &module->declarations[i]);
    for (const struct token *at = module->whole.first; at < module->whole.last; at++) {
        if (isdigit((unsigned char)*at->text) || *at->text == '\'')
            size_number(adaptation, at);
        else if (at->kind == TOKEN_NAME && token_is(at + 1, ".") && !token_is(at - 1, "."))
            copy_parameter(adaptation, outline, at);
    }
}
