/* A reference and each submission get the command's flags, and may name their own top and pins in a
 * list in their folder:
 *
 *     # gamevpi.f
 *     --top=pong_top --hsync=JA[0] --key=Left=sw[3]
 */
#pragma once

#include "command/plan.h"

#define OWN_LIST_NAME "gamevpi.f"

/* The request's flags, without --each, --marks, --watch and the options in `left_out`. */
struct words flags_without(const struct request *request, option_set left_out);
/* Moves the flags that name the top or pins out of the list, and returns them. */
struct words flags_take_names(struct words *flags);
/* Puts `way_back` before each path of an input, so that the flags work from another folder. */
void flags_move_inputs(struct words *flags, const char *way_back);
/* Makes the request that runs a project, with the files that every project shares. The flags in the
 * project's own list replace those of the same name. If that list names anything but a top, pins
 * and files, the request's `problem` says so. `role` is "reference" or "submission". */
struct request flags_make_request(const struct request *base, const struct words *flags,
                                  const char *project, const char *role);
/* A submission's list must name a design as its top, and only that design's ports as pins.
 * Otherwise it could hide a fault behind a signal from further inside. */
bool flags_check_own_names(const struct plan *plan, struct error *error);
