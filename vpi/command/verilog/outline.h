/* The outline lists the modules of a text, with what they declare and instantiate. It tolerates
 * errors, and leaves them to the compiler. Its names point into the tokens' spellings. Members that
 * are tokens are valid only for preprocessed text. */
#pragma once

#include "base/name_set.h"
#include "command/verilog/tokens.h"

enum direction { DIRECTION_NONE, DIRECTION_IN, DIRECTION_OUT };

struct span {
    const struct token *first, *last;
};

/* A port's name in a header that only lists them is a declaration too, with no type. */
struct declaration {
    const char *name;
    enum direction direction;
    bool is_in_header, is_in_block, is_memory;
    bool has_named_type; /* a typedef or an interface */
    const struct token *at;
    struct span type; /* shared by the names of one list; `first` may be NULL */
};

struct port {
    const char *name;
    enum direction direction;
};

struct connection {
    const char *port; /* NULL if it is by position */
    const char *net;  /* the first name in what is connected, or "" */
    bool is_plain;    /* nothing is connected, or only that net or a part of it */
};

struct instance {
    const char *type;
    const char *name; /* "" if it has none */
    struct connection *connections;
    int connection_count;
    struct words parameters; /* those that are set by name, or by a defparam */
    const struct token *first;
    const struct token *parameter_list, *connection_list; /* opening brackets, or NULL */
};

enum { CONSTANT_IS_GENVAR = 1 }; /* a flag of a module's constant */

struct module {
    const char *name;
    const struct origin *origin;
    int line;
    const struct module *outer; /* the module that this one is declared in, or NULL */
    unsigned long fingerprint;  /* the same for copies of one module */
    struct port *ports;
    struct declaration *declarations;
    struct instance *instances;
    int port_count, declaration_count, instance_count;
    struct name_set assigned;  /* the names that it assigns to */
    struct name_set constants; /* parameters and genvars */
    struct name_set tasks;     /* the system tasks that it calls */
    const char *clock;         /* the first input that it uses as a clock, or NULL */
    bool is_package, has_assertions;
    bool has_body;  /* a black box has none */
    bool is_needed; /* set by the plan if a root depends on it */

    struct span whole, *processes;
    struct span *functions; /* and tasks */
    int process_count, function_count;
    const struct token *parameter_list, *port_list; /* opening brackets, or NULL */
    const struct token *header_end;
};

struct outline {
    struct module **modules;
    int module_count;
    struct package_use {
        const char *name;
        int source;
    } * package_uses;
    int package_use_count;
};

void outline_read(struct outline *outline, const struct tokens *tokens);
void outline_free(struct outline *outline);
const struct port *module_port(const struct module *module, const char *name);
/* The default value of an input. Its `first` is NULL if there is none. */
struct span module_default(const struct module *module, const char *port);
/* The last declaration of this name, or NULL. */
const struct declaration *module_declaration(const struct module *module, const char *name);
/* Adds the names that the span declares with one of these keywords, or all if `words` is NULL. */
void span_list_declared(struct span span, const char *words, struct name_set *names);
/* Whether it declares the name, and never as a variable. */
bool module_has_net(const struct module *module, const char *name);
/* Returns the name of a function or a task. */
static inline const struct token *function_name(struct span function)
{
    return token_find(function.first, "( ;") - 1;
}

bool module_is_tiny_tapeout(const struct module *module);
/* Whether the input is named as a clock. If no input is, then whether it is the first that is used
 * as a clock. */
bool module_has_clock_pin(const struct module *module, const char *input);
/* The process that a token is in. Its `first` is NULL if there is none. */
struct span module_process_at(const struct module *module, const struct token *at);
/* Returns NULL if there is none. Of several with this name, it prefers one that is needed. */
const struct module *outline_module(const struct outline *outline, const char *name);
/* The connection that names this port, or NULL. `.*` names the port "*". */
const struct connection *instance_connection(const struct instance *instance, const char *port);
/* The port of `child` that the connection with this index goes to. NULL if there is no such port,
 * or if `child` is NULL. */
const struct port *instance_port(const struct instance *instance, const struct module *child,
                                 int connection);
/* The last token of the statement that starts here. */
const struct token *statement_end(const struct token *token);
/* The first token from here on that is neither a `begin` nor its label. */
const struct token *statement_skip_begins(const struct token *at);
/* The first of these words in the span, outside brackets; or NULL. */
const struct token *span_find(struct span span, const char *words);
