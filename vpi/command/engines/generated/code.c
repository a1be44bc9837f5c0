#include "command/engines/generated/code.h"

#include <string.h>

#include "base/memory.h"
#include "base/words.h"

bool code_mentions(const struct function *function, const char *text)
{
    return function &&
           strstr(memory_copy_start(function->start, (size_t)(function->end - function->start)),
                  text);
}

/* A function's heading starts in the first column. The function ends before the next one. */
static void list_functions(struct code *code, const char *source)
{
    struct function *latest = NEW(struct function);
    const char *line = source;
    for (const char *end; (end = strchr(line, '\n')); line = end + 1) {
        if (strchr(" #/\n", *line) || end[-1] != '{')
            continue;
        char *heading = memory_copy_start(line, strcspn(line, "(\n"));
        const char *space = strrchr(heading, ' ');
        if (!space || !string_starts_with(space + 1, "Vtop") || line[strlen(heading)] != '(')
            continue;
        latest->end = line;
        latest = NEW(struct function);
        *latest = (struct function){.name = space + 1,
                                    .start = end - 1,
                                    .is_process = strstr(heading, "VlCoroutine") != NULL};
        name_set_add(&code->functions, latest->name)->value = latest;
    }
    latest->end = line;
}

/* A member is declared as in "SData x;", with its range in a comment after the type. A port is
 * declared as in "VL_IN8(clk,0,0);", and is given a type of the first form. */
static void add_member(struct code *code, const char *line)
{
    const char *last_space = strrchr(line, ' ');
    if (string_starts_with(line, "VL_IN") || string_starts_with(line, "VL_OUT")) {
        struct words parts = {0};
        words_add_split(&parts, line, "(,)");
        if (parts.count < 4)
            return;
        struct name_entry *port = name_set_add(&code->members, parts.items[1]);
        const char *type = string_ends_with(parts.items[0], "W") ? "VlWide<>" : "QData";
        port->value = string_format("%s/*%s:%s*/", type, parts.items[2], parts.items[3]);
        port->flags = string_starts_with(line, "VL_IN") ? MEMBER_IS_INPUT : 0;
    } else if (last_space && !strchr(line, '(')) {
        name_set_add(&code->members, memory_copy_start(last_space + 1, strlen(last_space) - 2))
            ->value = memory_copy_start(line, (size_t)(last_space - line));
    }
}

struct code code_open(const char *source, const char *root_header)
{
    struct code code = {source};
    struct words lines = {0};
    list_functions(&code, source);
    words_add_split(&lines, root_header, "\n");
    for (int i = 0; i < lines.count; i++)
        if (string_ends_with(lines.items[i], ";"))
            add_member(&code, lines.items[i] + strspn(lines.items[i], " "));
    return code;
}

const struct function *code_function(const struct code *code, const char *name)
{
    const struct name_entry *entry = name_set_find(&code->functions, name);
    return entry ? entry->value : NULL;
}
