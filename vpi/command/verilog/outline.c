#include "command/verilog/outline.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/memory.h"
#include "base/names.h"
#include "base/text.h"

static const char types[] = "input output inout wire tri reg logic bit byte shortint int longint "
                            "integer time real realtime string";

const struct port *module_port(const struct module *module, const char *name)
{
    for (int i = 0; i < module->port_count; i++)
        if (strcmp(module->ports[i].name, name) == 0)
            return &module->ports[i];
    return NULL;
}

const struct declaration *module_declaration(const struct module *module, const char *name)
{
    for (int i = module->declaration_count; i-- > 0;)
        if (strcmp(module->declarations[i].name, name) == 0)
            return &module->declarations[i];
    return NULL;
}

bool module_has_net(const struct module *module, const char *name)
{
    bool is_declared = false;
    for (const struct declaration *it = module->declarations;
         it < module->declarations + module->declaration_count; it++) {
        if (strcmp(it->name, name) != 0)
            continue;
        is_declared = true;
        if (it->direction == DIRECTION_IN)
            continue;
        for (const struct token *word = it->type.first; word && word <= it->type.last; word++)
            if (!token_is_any(word, "input output inout wire tri") &&
                (token_is_any(word, types) || it->has_named_type))
                return false;
    }
    return is_declared;
}

bool module_is_tiny_tapeout(const struct module *module)
{
    return string_starts_with(module->name, "tt_um_");
}

bool module_has_clock_pin(const struct module *module, const char *input)
{
    bool is_any_named = false;
    for (const struct port *it = module->ports; it < module->ports + module->port_count; it++)
        is_any_named |= it->direction == DIRECTION_IN && name_fit(it->name, &clock_vocabulary);
    return is_any_named ? name_fit(input, &clock_vocabulary) != FITS_NOT
                        : module->clock && strcmp(input, module->clock) == 0;
}

struct span module_process_at(const struct module *module, const struct token *at)
{
    for (const struct span *it = module->processes; it < module->processes + module->process_count;
         it++)
        if (it->first <= at && at <= it->last)
            return *it;
    return (struct span){0};
}

const struct module *outline_module(const struct outline *outline, const char *name)
{
    const struct module *found = NULL;
    for (int i = 0; i < outline->module_count && !(found && found->is_needed); i++)
        if (strcmp(outline->modules[i]->name, name) == 0)
            found = outline->modules[i];
    return found;
}

const struct connection *instance_connection(const struct instance *instance, const char *port)
{
    for (int i = 0; i < instance->connection_count; i++)
        if (instance->connections[i].port && strcmp(instance->connections[i].port, port) == 0)
            return &instance->connections[i];
    return NULL;
}

const struct port *instance_port(const struct instance *instance, const struct module *child,
                                 int connection)
{
    const char *name = instance->connections[connection].port;
    if (!child)
        return NULL;
    if (name)
        return module_port(child, name);
    return connection < child->port_count ? &child->ports[connection] : NULL;
}

/* An item's name is the last one outside brackets, before any value. NULL if it has none. */
static const struct token *declared_name(const struct token *at)
{
    const struct token *name = NULL;
    for (const struct token *end = token_find(at, ", ; ) ="); at < end; at = token_after(at))
        name = token_is_name(at) ? at : name;
    return name;
}

/* `it` carries the direction and the type from one name of the list to the next. */
static void read_declarations(struct module *module, const struct token *at, struct declaration it)
{
    for (; at; at = token_next_item(at)) {
        it.at = declared_name(at);
        if (!it.at)
            continue;
        if (token_is_any(at, "input output inout"))
            it.direction = token_is(at, "input") ? DIRECTION_IN : DIRECTION_OUT;
        if (it.at > at) {
            it.type = (struct span){at, it.at - 1};
            it.has_named_type = false;
        }
        for (const struct token *word = at; word < it.at; word = token_after(word))
            it.has_named_type |= word->kind == TOKEN_NAME;
        it.name = it.at->text;
        it.is_memory = token_is(it.at + 1, "[");
        GROW(module->declarations, module->declaration_count);
        module->declarations[module->declaration_count++] = it;
        struct port *port =
            it.direction || it.is_in_header ? (struct port *)module_port(module, it.name) : NULL;
        if (port && !port->direction) {
            port->direction = it.direction;
        } else if (!port && it.is_in_header) {
            GROW(module->ports, module->port_count);
            module->ports[module->port_count++] = (struct port){it.name, it.direction};
        }
    }
}

static void read_constants(struct module *module, const struct token *at)
{
    for (bool are_genvars = token_is(at, "genvar"); at; at = token_next_item(at))
        if (declared_name(at))
            name_set_add(&module->constants, declared_name(at)->text)->flags |=
                are_genvars ? CONSTANT_IS_GENVAR : 0;
}

void span_list_declared(struct span span, const char *words, struct name_set *names)
{
    for (const struct token *at = span.first; at < span.last; at++) {
        bool has_named_type =
            !words && at->kind == TOKEN_NAME && token_is_name(at + 1) &&
            !token_is_any(at, "force release deassign disable forever fork join join_none") &&
            token_is_any(at - 1, "; begin ( ,") && token_is_any(at + 2, "; , = [ )");
        bool declares = token_is_any(at, words ? words : types) && *at[1].text != '\'';
        if (has_named_type || declares || (!words && token_is_any(at, "parameter localparam")))
            for (const struct token *item = at; item; item = token_next_item(item))
                if (declared_name(item))
                    name_set_add(names, declared_name(item)->text);
        for (const struct token *index = at + 3;
             !words && token_is(at, "foreach") && index < token_after(at + 1); index++)
            if (token_is_any(index - 1, "[ ,"))
                name_set_add(names, index->text);
    }
}

/* "net", ".port(net)" or ".port". */
static struct connection read_connection(const struct token *at)
{
    const char *port = token_is(at, ".*") ? "*" : NULL;
    const struct token *first = at;
    if (token_is(at, ".")) {
        port = at[1].text;
        first = token_is(at + 2, "(") ? at + 3 : at + 1;
    }
    const struct token *end = token_end_of_item(first), *net = first;
    while (net < end && !token_is_name(net))
        net++;
    bool is_plain =
        net == first && (net + 1 >= end || (token_is(net + 1, "[") && token_after(net + 1) == end));
    return (struct connection){port, net < end ? net->text : "", is_plain};
}

static void add_instance(struct module *module, struct instance instance)
{
    for (const struct token *at = instance.connection_list + 1; at && !token_is(at, ")");
         at = token_next_item(at)) {
        GROW(instance.connections, instance.connection_count);
        instance.connections[instance.connection_count++] = read_connection(at);
    }
    for (const struct token *at = instance.parameter_list ? instance.parameter_list + 1 : NULL;
         at && token_is(at, "."); at = token_next_item(at))
        WORDS_ADD(&instance.parameters, at[1].text);
    GROW(module->instances, module->instance_count);
    module->instances[module->instance_count++] = instance;
}

/* Reads "type #(...) name [...] (...), ...". Only the type and the last brackets are required. */
static void read_instances(struct module *module, const struct token *at)
{
    struct instance instance = {at->text, .first = at};
    at++;
    if (token_accept(&at, "#")) {
        instance.parameter_list = token_is(at, "(") ? at : NULL;
        at = token_after(at);
    }
    do {
        const struct token *name = token_accept_name(&at);
        token_accept(&at, "[");
        instance.name = name ? name->text : "";
        instance.connection_list = token_accept(&at, "(");
        if (!instance.connection_list)
            return;
        add_instance(module, instance);
    } while (token_accept(&at, ","));
}

/* "defparam instance.PARAMETER = ..., ..." may come before its instance, so these are read last. */
static void read_defparams(struct module *module, const struct token *at)
{
    for (; at; at = token_next_item(at))
        for (int i = 0; token_is(at + 1, ".") && i < module->instance_count; i++)
            if (token_is(at, module->instances[i].name) && token_is(at + 3, "="))
                WORDS_ADD(&module->instances[i].parameters, at[2].text);
}

/* An `else` continues the statement only if an `if` within the statement still lacks one. */
const struct token *statement_end(const struct token *token)
{
    for (int depth = 0, open_ifs = 0; !token_is_boundary(token); token = token_after(token)) {
        bool closes = token_is_any(token, "end endcase join join_any join_none");
        if (closes)
            depth--;
        else if (token_is_any(token, "begin case casex casez fork") && !token_is(token + 1, ";"))
            depth++;
        else if (depth == 0 && token_is_any(token, "if assert assume"))
            open_ifs++;
        else if (depth == 0 && token_is(token, "else"))
            open_ifs--;
        if (closes && token_is(token + 1, ":") && token_is_name(token + 2))
            token += 2;
        if (depth <= 0 && (closes || token_is(token, ";")) &&
            !(open_ifs > 0 && token_is(token + 1, "else")))
            return token;
    }
    return token - 1;
}

const struct token *statement_skip_begins(const struct token *at)
{
    while (token_accept(&at, "begin"))
        if (token_accept(&at, ":"))
            at++;
    return at;
}

const struct token *span_find(struct span span, const char *words)
{
    for (const struct token *at = span.first; at && at <= span.last; at = token_after(at))
        if (token_is_any(at, words))
            return at;
    return NULL;
}

static const struct token *add_span(struct span **spans, int *count, struct span span)
{
    GROW(*spans, *count);
    (*spans)[(*count)++] = span;
    return span.last;
}

/* Returns the item's last token. */
static const struct token *read_item(struct module *module, const struct token *at, int depth)
{
    if (token_is_any(at, "always always_comb always_ff always_latch initial final"))
        return add_span(&module->processes, &module->process_count,
                        (struct span){at, statement_end(at)});
    if (token_is_any(at, "function task"))
        return add_span(&module->functions, &module->function_count,
                        (struct span){at, token_find(at, "endfunction endtask")});
    if (token_is_any(at, "class specify table property sequence covergroup"))
        return token_find(at, "endclass endspecify endtable endproperty endsequence endgroup");
    if (token_is_any(at, "begin end"))
        return token_is(at + 1, ":") ? at + 2 : at;
    if (token_is_any(at, "if for case") || at->kind == TOKEN_MACRO)
        return token_is(at + 1, "(") ? token_after(at + 1) - 1 : at;
    const struct token *end = token_find(at, "; : = begin end");
    if (token_is_any(at, "generate endgenerate else endcase"))
        return at;
    if (token_is(end, ":")) /* a label, or the values of a generated case */
        return end;
    if (token_is_any(at, types))
        read_declarations(module, at, (struct declaration){.is_in_block = depth > 0});
    else if (token_is_any(at, "parameter localparam genvar"))
        read_constants(module, at);
    else if (token_is(at, "bind"))
        read_instances(module, token_is_name(at + 1) && token_is_name(at + 2) ? at + 2 : at + 1);
    else if (at->kind == TOKEN_NAME || (token_is_any(at, "rand randc") && token_is(at + 2, "(")))
        read_instances(module, at);
    module->has_body |= token_is_any(at, "buf not and or nand nor xor xnor bufif0 bufif1");
    return token_is_any(end, "begin end") ? end - 1 : token_find(end, ";");
}

/* Returns the input that is named here, as in `(posedge x` or `.clk(x`; or NULL. */
static const char *clock_used_at(const struct module *module, const struct token *at)
{
    bool is_used = (token_is(at - 1, "posedge") && token_is(at - 2, "(")) ||
                   (token_is(at - 3, ".") && token_is(at - 1, "(") &&
                    name_fit(at[-2].text, &clock_vocabulary));
    const struct port *port = is_used ? module_port(module, at->text) : NULL;
    return port && port->direction == DIRECTION_IN ? port->name : NULL;
}

/* Reads what may stand anywhere in a module. */
static void survey(struct module *module)
{
    for (const struct token *at = module->whole.first; at <= module->whole.last; at++) {
        module->fingerprint =
            crc32_z(module->fingerprint, (const Bytef *)at->text, strlen(at->text) + 1);
        module->has_assertions |= token_is(at, "assert");
        module->has_body |= token_is(at, "table") || at->kind == TOKEN_MACRO;
        if (*at->text == '$')
            name_set_add(&module->tasks, at->text);
        else if (token_is(at, "defparam"))
            read_defparams(module, at + 1);
        else if (token_is(at, "genvar"))
            read_constants(module, at);
        else if (token_is_name(at) && token_is_assigned(at) &&
                 !name_set_find(&module->constants, at->text))
            name_set_add(&module->assigned, at->text);
        if (!module->clock && token_is_name(at))
            module->clock = clock_used_at(module, at);
    }
    module->has_body |= module->assigned.latest || module->instance_count ||
                        module->process_count || module->is_package;
}

/* Takes a `module` that comes before the end of another, and returns its `endmodule` if the outer
 * module's follows too. Otherwise it is not nested, and the result is NULL: the outer module lacks
 * its end, or an `ifdef gives it two headers. */
static const struct token *end_of_nested(const struct token *at)
{
    const struct token *end = NULL;
    for (int depth = 1; depth > 0; at++) {
        if (at->kind == TOKEN_END)
            return NULL;
        if (at->kind == TOKEN_KEYWORD && token_is(at, "module"))
            depth++;
        else if (at->kind == TOKEN_KEYWORD && token_is(at, "endmodule"))
            depth--;
        if (!end && depth == 1)
            end = at;
    }
    return end;
}

static const struct token *skip_nested(const struct token *at)
{
    for (const struct token *end; token_is(at, "module") && (end = end_of_nested(at));)
        at = end + (token_is(end + 1, ":") ? 3 : 1);
    return at;
}

static struct module *read_module(const struct token *at)
{
    struct module *module = NEW(struct module);
    *module = (struct module){.origin = at->origin,
                              .line = at->line,
                              .is_package = token_is(at, "package"),
                              .whole = {at}};
    at++;
    token_accept(&at, "automatic static");
    module->name = at->text;
    token_accept_name(&at);
    while (token_is(at, "import") && token_is(token_find(at, ";"), ";"))
        at = token_find(at, ";") + 1;
    module->parameter_list = token_accept(&at, "#") ? token_accept(&at, "(") : NULL;
    if (module->parameter_list)
        read_constants(module, module->parameter_list + 1);
    module->port_list = token_accept(&at, "(");
    if (module->port_list)
        read_declarations(module, module->port_list + 1,
                          (struct declaration){.is_in_header = true});
    module->header_end = at;
    at = skip_nested(at);
    for (int depth = 0; !token_is_boundary(at);) {
        depth += token_is(at, "begin") - token_is(at, "end");
        at = read_item(module, at, depth);
        at = skip_nested(token_is_boundary(at) ? at : at + 1);
    }
    bool has_label = token_is(at + 1, ":") && token_is_name(at + 2);
    if (string_starts_with(at->text, "end"))
        module->whole.last = has_label ? at + 2 : at;
    else
        module->whole.last = at - 1;
    survey(module);
    return module;
}

void outline_read(struct outline *outline, const struct tokens *tokens)
{
    *outline = (struct outline){0};
    const struct module *around = NULL;
    for (const struct token *at = tokens_first(tokens); at->kind != TOKEN_END; at++) {
        while (around && at > around->whole.last)
            around = around->outer;
        if (token_is_any(at, around ? "module"
                                    : "module macromodule primitive package interface program")) {
            struct module *module = read_module(at);
            module->outer = around;
            GROW(outline->modules, outline->module_count);
            around = outline->modules[outline->module_count++] = module;
        } else if (at->kind == TOKEN_NAME && token_is(at + 1, "::")) {
            GROW(outline->package_uses, outline->package_use_count);
            outline->package_uses[outline->package_use_count++] =
                (struct package_use){at->text, at->origin->source};
        }
    }
}

void outline_free(struct outline *outline)
{
    for (int i = 0; i < outline->module_count; i++) {
        struct module *module = outline->modules[i];
        for (int j = 0; j < module->instance_count; j++) {
            free(module->instances[j].connections);
            words_free(&module->instances[j].parameters);
        }
        name_set_free(&module->assigned);
        name_set_free(&module->constants);
        name_set_free(&module->tasks);
        free(module->ports);
        free(module->declarations);
        free(module->instances);
        free(module->processes);
        free(module->functions);
        free(module);
    }
    free(outline->modules);
    free(outline->package_uses);
    *outline = (struct outline){0};
}

struct span module_default(const struct module *module, const char *port)
{
    for (const struct declaration *it = module->declarations;
         it < module->declarations + module->declaration_count; it++)
        if (it->direction == DIRECTION_IN && token_is(it->at, port) && token_is(it->at + 1, "="))
            return (struct span){it->at + 2, token_end_of_item(it->at) - 1};
    return (struct span){0};
}
