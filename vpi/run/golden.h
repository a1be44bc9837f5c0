/* Checking frames against stored pictures. A %d in a golden's name is the frame's number. */
#pragma once

#include "run/screen.h"

void golden_check(struct site *site, const struct screen *screen, const struct frame *frame,
                  const char *pattern, const struct options *options);
/* Checks every frame from now on. The pattern and the options must last. */
void golden_watch(struct site *site, struct screen *screen, const char *pattern,
                  const struct options *options);
/* How many goldens of a series exist, counting from number 0. */
int64_t golden_count_series(const char *pattern);
