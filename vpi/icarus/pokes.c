/* The lines that matter, the same in Icarus 11 to 13:
 *
 *     S_0x2 .scope module, "uut" "breakout" 3 2, 3 1 0, S_0x1;     a scope, and its parent
 *     v0x3_0 .var "ball_x", 9 0;                                   a variable of that scope
 *     v0x4_0 .net "x", 9 0, v0x3_0;  1 drivers                     another name for it
 *         .scope S_0x1;                                            whose code follows
 *         %pushi/vec4 280, 0, 10;                                  a constant
 *         %store/vec4 v0x3_0, 0, 10;                               a write
 */
#include "icarus/pokes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "base/number.h"

enum { MAX_DEPTH = 256, IN_DESIGN = -2 };

struct label {
    char text[32];
};

/* A scope inside the design, or a name of one of its signals. */
struct known_label {
    struct label label;
    int signal; /* or IN_DESIGN */
};

struct scan {
    struct design *design;
    vpiHandle path[MAX_DEPTH]; /* the scopes from the root down to the design */
    int depth, matched;        /* how many there are, and how many have been found */
    struct label last_matched;
    struct known_label *labels;
    int label_count;
    bool in_design_itself, in_design;
    int64_t constant; /* that the previous line pushed, or -1 */
};

/* The label that starts here. */
static struct label label_at(const char *text)
{
    struct label label;
    snprintf(label.text, sizeof label.text, "%.*s", (int)strcspn(text, " ,;\r\n"), text);
    return label;
}

static int look_up(const struct scan *scan, struct label label)
{
    for (int i = 0; i < scan->label_count; i++)
        if (strcmp(scan->labels[i].label.text, label.text) == 0)
            return scan->labels[i].signal;
    return NO_SIGNAL;
}

static void remember(struct scan *scan, struct label label, int signal)
{
    GROW(scan->labels, scan->label_count);
    scan->labels[scan->label_count++] = (struct known_label){label, signal};
}

static bool is_named(const char *line, const char *name)
{
    const char *quoted = strchr(line, '"');
    for (quoted += quoted != NULL; quoted && *name; quoted++, name++)
        if (*(quoted += *quoted == '\\') != *name)
            return false;
    return quoted && *quoted == '"';
}

static bool defines_scope(const char *line)
{
    return strncmp(line, "S_", 2) == 0 && strstr(line, " .scope ");
}

static void find_design(struct scan *scan, const char *line)
{
    if (defines_scope(line)) {
        const char *last_word = strrchr(line, ' ') + 1;
        struct label parent = label_at(strncmp(last_word, "S_", 2) == 0 ? last_word : "");
        bool is_next =
            scan->matched < scan->depth && strcmp(parent.text, scan->last_matched.text) == 0 &&
            is_named(line, vpi_get_str(vpiName, scan->path[scan->depth - 1 - scan->matched]));
        if (is_next)
            scan->last_matched = label_at(line);
        scan->matched += is_next;
        scan->in_design_itself = is_next && scan->matched == scan->depth;
        if (scan->in_design_itself || look_up(scan, parent) == IN_DESIGN)
            remember(scan, label_at(line), IN_DESIGN);
    } else if (scan->in_design_itself && *line == 'v' && strstr(line, " .var")) {
        const char *const *names = scan->design->kind->signals;
        for (int signal = 0; signal < DESIGN_MAX_SIGNALS && names[signal]; signal++)
            if (is_named(line, names[signal]))
                remember(scan, label_at(line), signal);
    }
}

static void find_other_names(struct scan *scan, const char *line)
{
    const char *source = *line == 'v' && strstr(line, " .net") ? strstr(line, ", v") : NULL;
    int signal = source ? look_up(scan, label_at(source + 2)) : NO_SIGNAL;
    if (signal >= 0)
        remember(scan, label_at(line), signal);
}

static void note_assigned(struct poked_values *values, int64_t constant)
{
    for (int i = 0; i < values->count; i++)
        if (values->constants[i] == constant)
            return;
    if (constant < 0 || values->count == MAX_POKED_CONSTANTS)
        values->may_be_any = true;
    else
        values->constants[values->count++] = (uint32_t)constant;
}

static int64_t pushed_constant(const char *code)
{
    static const char push[] = "%pushi/vec4 ";
    int64_t value;
    if (strncmp(code, push, strlen(push)) != 0)
        return -1;
    code += strlen(push);
    return number_scan(&code, &value) && strncmp(code, ", 0,", strlen(", 0,")) == 0 ? value : -1;
}

static void find_writes(struct scan *scan, const char *line)
{
    static const struct {
        const char *text;
        unsigned poke;
    } writes[] = {
        {"%store/", POKE_BLOCKING},     {"%assign/", POKE_NONBLOCKING},  {"%force/", POKE_FORCE},
        {"%cassign/", POKE_FORCE},      {"\"$deposit\"", POKE_BLOCKING}, {"scanf\"", POKE_BLOCKING},
        {"$plusargs\"", POKE_BLOCKING},
    };
    const char *code = line + strspn(line, " \t");
    if (defines_scope(line))
        scan->in_design = look_up(scan, label_at(line)) == IN_DESIGN;
    if (strncmp(code, ".scope ", strlen(".scope ")) == 0)
        scan->in_design = look_up(scan, label_at(code + strlen(".scope "))) == IN_DESIGN;
    for (int i = 0; i < COUNT_OF(writes) && !scan->in_design; i++) {
        const char *operand = strstr(code, writes[i].text);
        while (operand && (operand = strstr(operand, " v"))) {
            int signal = look_up(scan, label_at(++operand));
            if (signal >= 0)
                scan->design->pokes[signal] |= writes[i].poke;
            if (signal >= 0 && writes[i].poke == POKE_NONBLOCKING)
                note_assigned(&scan->design->nonblocking[signal],
                              strstr(code, "%assign/vec4 ") ? scan->constant : -1);
            if (*writes[i].text == '%') /* an instruction writes only its first operand */
                break;
        }
    }
    scan->constant = pushed_constant(code);
}

void pokes_find(struct design *design, vpiHandle instance)
{
    static void (*const passes[])(struct scan *, const char *) = {find_design, find_other_names,
                                                                  find_writes};
    struct scan scan = {.design = design};
    for (vpiHandle scope = instance; scope && scan.depth < MAX_DEPTH;
         scope = vpi_handle(vpiScope, scope))
        scan.path[scan.depth++] = scope;

    s_vpi_vlog_info info;
    vpi_get_vlog_info(&info);
    struct stat status; /* a pipe has been read already, and opening it again could block */
    FILE *file = stat(info.argv[0], &status) == 0 && S_ISREG(status.st_mode)
                     ? fopen(info.argv[0], "r")
                     : NULL;
    char *line = NULL;
    size_t capacity = 0;
    for (int pass = 0; file && pass < COUNT_OF(passes); pass++)
        for (rewind(file); getline(&line, &capacity, file) > 0;)
            passes[pass](&scan, line);
    for (int signal = 0; scan.matched < scan.depth && signal < DESIGN_MAX_SIGNALS; signal++)
        design->pokes[signal] = POKE_BLOCKING;
    if (file)
        fclose(file);
    free(line);
    free(scan.labels);
}
