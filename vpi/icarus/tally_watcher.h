/* Watches the two signals of $check_bricks(bricks, score), which has no clock to go by. */
#pragma once

#include "icarus/task.h"

void tally_watcher_start(struct call *call);
void tally_watchers_close(void);
