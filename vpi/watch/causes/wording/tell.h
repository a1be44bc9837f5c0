/* Writes a cause as lines. Each call adds to the end of the cause, from depth 0. */
#pragma once

#include "io/reports/cause.h"
#include "watch/causes/trace/tracer.h"
#include "watch/wiring.h"

void tell_pixel(struct cause *cause, struct tracer *tracer, const struct wiring *wiring,
                struct drawn_pixel pixel);
/* One line that says where the subject got its value, with more below it. */
void tell_subject(struct cause *cause, struct tracer *tracer, struct subject subject);
/* One line that has only the place of the write which changed the subject at that moment, or is
 * empty. Why it did is below it. */
void tell_change(struct cause *cause, struct tracer *tracer, struct subject subject,
                 uint64_t moment);
