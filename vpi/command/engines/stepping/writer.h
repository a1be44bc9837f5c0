/* Writes blocks back as C++, with their guards and with the comparisons that wake them:
 *
 *     const auto was_1 = vlSelf->y;
 *     vlSelf->y = ...;
 *     if (was_1 != vlSelf->y) { awake.words[0] |= 0x4; }
 *     if (awake.words[0] & 0x4) { awake.words[0] &= ~0x4; vlSelf->row = vlSelf->y / 20; }
 */
#pragma once

#include "command/engines/stepping/waking.h"

/* What Verilator's own functions declare first. Unread text may use it. */
#define FUNCTION_START "Vtop__Syms *const vlSymsp = vlSelf->vlSymsp;\n"

char *writer_spell(const struct expression *expression);
/* Writes the statements alone. The block must have no locals, and write nothing that a group
 * uses. */
void writer_add_block(struct text *text, struct waking *waking, const struct block *block);
/* Declares the locals that keep their values. */
void writer_add_statics(struct text *text, const struct waking *waking,
                        const struct variables *variables);
/* Writes a function with this heading, and before it those that it has set apart. */
void writer_add_function(struct text *text, struct waking *waking, const char *heading,
                         const struct block *block);
