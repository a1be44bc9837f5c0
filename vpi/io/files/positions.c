#include "io/files/positions.h"

#include <fcntl.h>
#include <unistd.h>

struct positions positions_note(void)
{
    struct positions positions;
    for (int fd = 0; fd < HIGHEST_FD; fd++) {
        int flags = fcntl(fd, F_GETFL);
        positions.of[fd] =
            flags >= 0 && (flags & O_ACCMODE) == O_RDONLY ? lseek(fd, 0, SEEK_CUR) : -1;
    }
    return positions;
}

void positions_restore(const struct positions *positions)
{
    for (int fd = 0; fd < HIGHEST_FD; fd++)
        if (positions->of[fd] >= 0)
            lseek(fd, positions->of[fd], SEEK_SET);
}
