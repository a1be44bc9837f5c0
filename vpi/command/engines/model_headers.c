#include "command/engines/model_headers.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/words.h"
#include "io/files/file.h"

enum { MAX_HEADER_BYTES = 1 << 30 };

/* A heading is a comment in capitals, such as "// INTERNAL VARIABLES". */
static bool is_heading(const char *line)
{
    line += strspn(line, " ");
    return string_starts_with(line, "// ") && !strpbrk(line, "abcdefghijklmnopqrstuvwxyz");
}

/* Adds the declarations under a heading of a generated class, without their indentation. An empty
 * heading takes them all. */
static bool read_section(struct words *section, const char *folder, const char *class,
                         const char *heading, struct error *error)
{
    struct text text = {0};
    struct words lines = {0};
    char *path = string_format("%s/%s.h", folder, class);
    bool is_read = file_read(path, MAX_HEADER_BYTES, &text, error);
    const char *start = strstr(text_string(&text), heading);
    words_add_split(&lines, start ? start + strlen(heading) : "", "\n");
    for (int i = 0; i < lines.count && !(*heading && is_heading(lines.items[i])); i++)
        if (string_ends_with(lines.items[i], ";") && !strchr(lines.items[i], '}'))
            WORDS_ADD(section, lines.items[i] + strspn(lines.items[i], " "));
    return is_read;
}

/* A port is declared with a macro, as in VL_OUT8(&rgb,2,0). */
static bool is_port(const char *line)
{
    return string_starts_with(line, "VL_IN") || string_starts_with(line, "VL_OUT");
}

bool model_list_ports(struct text *lines, const char *folder, struct error *error)
{
    struct words members = {0};
    bool is_read = read_section(&members, folder, "Vtop", "", error);
    for (int i = 0; i < members.count; i++) {
        const char *line = members.items[i];
        bool is_input = string_starts_with(line, "VL_IN") && !string_starts_with(line, "VL_INOUT");
        if (is_port(line))
            text_add(lines, "PORT(%s, %s\n", is_input ? "MODEL_INPUT" : "MODEL_OUTPUT",
                     strchr(line, '(') + 1);
    }
    return is_read;
}

/* A port's range is in its macro, and that of any other member in a comment. */
static long width_of(const char *line)
{
    const char *before = strpbrk(line, is_port(line) ? "," : "*");
    if (!before)
        return 1;
    char *end;
    long left = strtol(before + 1, &end, 10);
    return *end ? labs(left - strtol(end + 1, NULL, 10)) + 1 : 1;
}

/* Decodes Verilator's name for a member into its Verilog path. A port of the top has no dot in
 * it. */
static struct text path_of(const char *instance, const char *member)
{
    struct text path = {0};
    if (string_starts_with(instance, "TOP__"))
        text_add(&path, "%s.", instance + strlen("TOP__"));
    text_add(&path, "%s", member);
    static const char *const codes[][2] = {
        {"__DOT__", "."}, {"__BRA__", "["}, {"__KET__", "]"}, {"__PVT__", ""}, {"__05F", "_"}};
    for (int i = 0; i < COUNT_OF(codes); i++)
        text_replace(&path, codes[i][0], codes[i][1]);
    return path;
}

/* A port that is given an expression is the member "SCOPE.__Vcellinp__INSTANCE__PORT". */
char *model_path_of(const char *member)
{
    static const char of_expression[] = "__Vcellinp__";
    struct text path = path_of("", member);
    char *instance = strstr(path.data, of_expression),
         *port = instance ? strstr(instance + strlen(of_expression), "__") : NULL;
    if (!port)
        return path.data;
    *instance = *port = '\0';
    return string_format("%s%s:%s", path.data, instance + strlen(of_expression),
                         port + strlen("__"));
}

/* Members with __V in their names are Verilator's own, and are skipped since they follow from the
 * others. The exception is __Vxrand, which holds the value chosen for an X. */
static void add_member(struct text *lines, struct words *inputs, const struct words *clocks,
                       const char *instance, const char *line)
{
    const char *start = is_port(line) ? strchr(line, '(') : strrchr(line, ' ');
    bool is_x_value = strstr(line, "__Vxrand") != NULL;
    if (!start || (strstr(start, "__V") && !is_x_value))
        return;
    char *member = string_format("%.*s", (int)strcspn(start + 1, ",;"), start + 1);
    struct text path = path_of(instance, member);
    const char *dot = strrchr(path.data, '.');
    bool is_bit = width_of(line) == 1 && !strstr(line, "VlUnpacked");
    bool may_be_toggled =
        string_starts_with(line, "VL_IN8") || (dot && words_have(clocks, dot + 1));
    if (strcmp(instance, "TOP") == 0 && is_bit && may_be_toggled)
        WORDS_ADD(inputs, member);
    text_add(lines, "STATE(%s, \"%.*s\", \"%s\", %s.%s, %ld)\n",
             is_x_value ? "MODEL_X_VALUE" : "MODEL_STATE", dot ? (int)(dot - path.data) : 0,
             path.data, dot ? dot + 1 : path.data, instance, member, width_of(line));
}

/* The table of symbols has a member for the root, and for each instance that is not inlined. */
bool model_list_state(struct text *lines, struct words *inputs, const struct words *clocks,
                      const char *folder, struct error *error)
{
    struct words instances = {0};
    if (!read_section(&instances, folder, "Vtop__Syms", "// MODULE INSTANCE STATE", error))
        return false;
    if (!instances.count)
        return FAIL(error, "gamevpi cannot read the C++ that this version of Verilator writes");
    for (int i = 0; i < instances.count; i++) {
        struct words parts = {0}, members = {0};
        words_add_split(&parts, instances.items[i], " ;");
        /* The members of a SystemVerilog class are in its objects, and not here. */
        if (string_ends_with(parts.items[0], "__Vclpkg"))
            continue;
        if (!read_section(&members, folder, parts.items[0], "// DESIGN SPECIFIC STATE", error))
            return false;
        for (int j = 0; j < members.count; j++)
            add_member(lines, inputs, clocks, parts.items[1], members.items[j]);
    }
    return true;
}
