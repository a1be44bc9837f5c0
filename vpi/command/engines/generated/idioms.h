/* Rewrites the shapes in generated code that would keep logic awake for nothing.
 *
 * A loop's index changes at each turn, and several loops may share one. Each loop gets its own,
 * so the first of these lines becomes the second:
 *
 *     i = 0; while (i < 100) { ... }
 *     { own = 0; while (own < 100) { ... } } i = own;
 *
 * A queue of writes to a memory is committed at each clock, though it is mostly empty. It gets a
 * flag:
 *
 *     is_filled = 1; queue.enqueue(...);
 *     if (is_filled) { is_filled = 0; queue.commit(memory); }
 *
 * A test of whether the time is 0 becomes 0, since no step at that time is a direct one. */
#pragma once

#include "command/engines/generated/variables.h"

/* Call before the uses of any of these statements are listed. */
void idioms_rewrite(struct variables *variables, struct block *block);
