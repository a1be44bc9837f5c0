/* The one reader of the C++ that Verilator generates. It turns a function such as this into trees
 * of statements and expressions:
 *
 *     void Vtop___024root___nba_sequent__TOP__0(Vtop___024root* vlSelf) {
 *         SData __Vdly__top__DOT__x;
 *         __Vdly__top__DOT__x = vlSelf->top__DOT__x;
 *         if (vlSelf->top__DOT__tick) {
 *             __Vdly__top__DOT__x = (0x3ffU & ((IData)(1U) + (IData)(vlSelf->top__DOT__x)));
 *             VL_WRITEF("tick\n");
 *         }
 *         vlSelf->top__DOT__x = __Vdly__top__DOT__x;
 *     }
 *
 * It is no C++ parser. Verilator puts brackets around each operator, so there is no precedence.
 * What has any other shape is kept as text, with the names in it, and is written back as it was. */
#pragma once

#include "command/engines/generated/code.h"
#include "command/engines/generated/trees.h"

/* Makes new trees at each call. */
struct block reader_read(const struct function *function);
