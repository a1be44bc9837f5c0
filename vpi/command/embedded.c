#include "command/embedded.h"

#include <string.h>

const char *embedded_text(const char *name)
{
    const struct embedded *file = embedded_files;
    while (strcmp(file->name, name) != 0)
        file++;
    return file->text;
}
