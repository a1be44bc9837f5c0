/* Reads from the compiled file what VPI does not offer: the names of the sources, and which code
 * writes to a register. That separates a testbench's poke from a design that jumps by itself. The
 * lines that matter are the same in Icarus 11 to 13:
 *
 *     S_0x2 .scope module, "uut" "breakout" 3 2, 3 1 0, S_0x1;     a scope, and its parent
 *     v0x3_0 .var "ball_x", 9 0;                                   a variable of that scope
 *     v0x4_0 .net "x", 9 0, v0x3_0;  1 drivers                     another name for it
 *         .scope S_0x1;                                            whose code follows
 *         %store/vec4 v0x3_0, 0, 10;                               a write
 *     :file_names 3;                                               the sources follow, quoted
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "icarus/icarus.h"

enum { MAX_DEPTH = 256, NO_SIGNAL = -1, IN_DESIGN = -2 };

struct label {
    char text[32];
};

/* A scope inside the design, or a name of one of its signals. */
struct known_label {
    struct label label;
    int signal; /* or IN_DESIGN */
};

struct scan {
    const char *const *names;
    unsigned *pokes;
    int count;
    vpiHandle path[MAX_DEPTH]; /* the design's scope, and those around it up to the root */
    int depth;
    int matched; /* how many of those scopes have been found in the file */
    struct label last_matched;
    struct known_label *labels;
    int label_count;
    bool in_design_itself; /* the latest scope to be defined is the design's own */
    bool in_design;        /* the code being read is in the design, at any depth */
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

/* Whether the first quoted string of the line is this name, once its backslashes are removed. */
static bool is_named(const char *line, const char *name)
{
    const char *quoted = strchr(line, '"');
    if (!quoted)
        return false;
    for (quoted++; *name; quoted++, name++) {
        if (*quoted == '\\')
            quoted++;
        if (*quoted != *name)
            return false;
    }
    return *quoted == '"';
}

static bool defines_scope(const char *line)
{
    return string_starts_with(line, "S_") && strstr(line, " .scope ");
}

static void find_design(struct scan *scan, const char *line)
{
    if (defines_scope(line)) {
        const char *last_word = strrchr(line, ' ') + 1;
        struct label parent = label_at(string_starts_with(last_word, "S_") ? last_word : "");
        bool is_next =
            scan->matched < scan->depth && strcmp(parent.text, scan->last_matched.text) == 0 &&
            is_named(line, vpi_get_str(vpiName, scan->path[scan->depth - 1 - scan->matched]));
        if (is_next) {
            scan->last_matched = label_at(line);
            scan->matched++;
        }
        scan->in_design_itself = is_next && scan->matched == scan->depth;
        if (scan->in_design_itself || look_up(scan, parent) == IN_DESIGN)
            remember(scan, label_at(line), IN_DESIGN);
    } else if (scan->in_design_itself && *line == 'v' && strstr(line, " .var")) {
        for (int signal = 0; signal < scan->count; signal++)
            if (scan->names[signal] && is_named(line, scan->names[signal]))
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

static void find_writes(struct scan *scan, const char *line)
{
    static const struct {
        const char *text;
        unsigned poke;
    } writes[] = {
        {"%store/", POKE_BLOCKING},
        {"\"$deposit\"", POKE_BLOCKING},
        {"scanf\"", POKE_BLOCKING},
        {"$plusargs\"", POKE_BLOCKING},
        {"%assign/", POKE_NONBLOCKING_OR_FORCE},
        {"%force/", POKE_NONBLOCKING_OR_FORCE},
        {"%cassign/", POKE_NONBLOCKING_OR_FORCE},
    };
    const char *code = line + strspn(line, " \t");
    if (defines_scope(line))
        scan->in_design = look_up(scan, label_at(line)) == IN_DESIGN;
    if (string_starts_with(code, ".scope "))
        scan->in_design = look_up(scan, label_at(code + strlen(".scope "))) == IN_DESIGN;
    for (int i = 0; i < COUNT_OF(writes) && !scan->in_design; i++) {
        const char *operand = strstr(code, writes[i].text);
        while (operand && (operand = strstr(operand, " v"))) {
            operand++;
            int signal = look_up(scan, label_at(operand));
            if (signal >= 0)
                scan->pokes[signal] |= writes[i].poke;
            if (*writes[i].text == '%') /* an instruction writes only its first operand */
                break;
        }
    }
}

FILE *compiled_file_open(void)
{
    s_vpi_vlog_info info;
    struct stat status;
    vpi_get_vlog_info(&info);
    return stat(info.argv[0], &status) == 0 && S_ISREG(status.st_mode) ? fopen(info.argv[0], "r")
                                                                       : NULL;
}

char **compiled_file_list_sources(int *count, bool *writes_files)
{
    s_vpi_vlog_info info;
    vpi_get_vlog_info(&info);
    char **sources = NULL, *line = NULL;
    GROW(sources, 0);
    sources[0] = info.argv[0];
    *count = 1;
    FILE *file = compiled_file_open();
    size_t capacity = 0;
    bool is_list = false;
    while (file && getline(&line, &capacity, file) > 0) {
        const char *first = strchr(line, '"'), *last = strrchr(line, '"');
        if (is_list && first < last) {
            GROW(sources, *count);
            sources[(*count)++] = string_format("%.*s", (int)(last - first - 1), first + 1);
        }
        if (!is_list && first)
            *writes_files |= string_starts_with(first, "\"$dumpvars") ||
                             string_starts_with(first, "\"$writemem");
        is_list |= string_starts_with(line, ":file_names ");
    }
    if (file)
        fclose(file);
    free(line);
    return sources;
}

/* If the file cannot be read, no pokes are found, and the testbench must declare them. */
void host_find_pokes(handle_t instance, const char *const *names, int count, unsigned *pokes)
{
    static void (*const passes[])(struct scan *, const char *) = {find_design, find_other_names,
                                                                  find_writes};
    struct scan scan = {.names = names, .pokes = pokes, .count = count};
    for (vpiHandle scope = vpi_of(instance); scope && scan.depth < MAX_DEPTH;
         scope = vpi_handle(vpiScope, scope))
        scan.path[scan.depth++] = scope;

    FILE *file = compiled_file_open();
    char *line = NULL;
    size_t capacity = 0;
    for (int pass = 0; file && pass < COUNT_OF(passes); pass++)
        for (rewind(file); getline(&line, &capacity, file) > 0;)
            passes[pass](&scan, line);
    if (file)
        fclose(file);
    free(line);
    free(scan.labels);
}
