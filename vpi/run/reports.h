/* The files that show a run's results: JUnit XML, the HTML page and the GTKWave save file. The
 * first two are written at the start and kept fresh, so a killed run leaves no stale pass. */
#pragma once

#include "run/screen.h"

void reports_start(void);
void reports_follow(struct screen *screen);
void reports_keep_mismatch(struct result *result, const struct frame *expected,
                           const struct frame *actual);
/* Writes them again if it is urgent, or if they are a few seconds old. */
void reports_refresh(bool urgent);
void reports_finish(void);
