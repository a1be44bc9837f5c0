/* Writes a cause as lines. Each call adds to the end of the cause, from depth 0. */
#pragma once

#include "io/reports/cause.h"
#include "watch/causes/trace/tracer.h"
#include "watch/wiring.h"

void describe_pixel(struct cause *cause, struct tracer *tracer, const struct wiring *wiring,
                    struct drawn_pixel pixel);
/* Adds one line that says where the subject got its value, with more lines below it. */
void describe_subject(struct cause *cause, struct tracer *tracer, struct subject subject);
/* Adds one line with the place of the write that changed the subject at that moment. The line is
 * empty if the place is not known. The reasons for the write are below it. */
void describe_change(struct cause *cause, struct tracer *tracer, struct subject subject,
                     uint64_t moment);
