#include "base/number.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

static int ascending(const void *left, const void *right)
{
    int64_t a = *(const int64_t *)left, b = *(const int64_t *)right;
    return (a > b) - (a < b);
}

int64_t median(int64_t *values, int count)
{
    if (count == 0)
        return 0;
    qsort(values, (size_t)count, sizeof *values, ascending);
    return values[count / 2];
}

bool number_scan(const char **cursor, int64_t *value)
{
    if (!isdigit((unsigned char)**cursor))
        return false;
    char *end;
    errno = 0;
    *value = strtoll(*cursor, &end, 10);
    *cursor = end;
    return errno == 0;
}
