#include "watch/causes/declaration.h"

#include <ctype.h>
#include <string.h>

#include "io/files/file.h"

enum { MAX_SOURCE_BYTES = 64 << 20 };

static bool is_in_name(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_' || letter == '$';
}

static bool has_name(const char *line, const char *name)
{
    for (const char *at = line; (at = strstr(at, name)); at++)
        if ((at == line || !is_in_name(at[-1])) && !is_in_name(at[strlen(name)]))
            return true;
    return false;
}

void declaration_add_place(struct text *text, handle_t signal, const char *also, const char *ending)
{
    struct text file = {0}, source = {0};
    struct error ignored;
    int first = host_find_module(signal, &file), number = 0;
    char *line =
        first && file_read(file.data, MAX_SOURCE_BYTES, &source, &ignored) ? source.data : NULL;
    for (char *next; line; line = next) {
        next = strchr(line, '\n');
        if (next)
            *next++ = '\0';
        if (strstr(line, "//"))
            *strstr(line, "//") = '\0';
        if (++number < first)
            continue;
        bool is_found =
            has_name(line, host_name(signal, NAME_ALONE)) && (!also || strstr(line, also));
        if (is_found)
            text_add(text, "%s:%d%s", file.data, number, ending);
        if (is_found || has_name(line, "endmodule"))
            break;
    }
    text_free(&file);
    text_free(&source);
}
