/* A loop's index changes at each turn, and several loops may share one. So it would make every loop
 * seem busy, and loops would wake each other. Each loop gets a local instead:
 *
 *     i = 0; while (i < 100) { ... }     becomes     { own = 0; while (own < 100) { ... } } i =
 * own;
 */
#pragma once

#include "command/engines/generated/variables.h"

/* Call before the uses of any of these statements are listed. */
void loops_give_own_indices(struct variables *variables, struct block *block);
