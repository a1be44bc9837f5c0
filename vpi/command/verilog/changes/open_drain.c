/* Lets a keyboard and the design share an inout pin: either may pull it low, and a resistor pulls
 * it up. */
#include "auto/board/pins.h"
#include "command/verilog/adapt.h"
#include "devices/keyboard.h"

void open_drain_propose(struct adaptation *adaptation, const struct module *top, const char *given)
{
    struct words named = {0};
    words_add_split(&named, given ? given : "", ",");
    for (const struct declaration *it = top->declarations;
         it < top->declarations + top->declaration_count; it++) {
        if (!it->type.first || !token_is(it->type.first, "inout") || token_is(it->type.last, "]") ||
            !(given ? words_have(&named, it->name) : pin_fits_keyboard(it->name)))
            continue;
        adapt_propose(adaptation, IF_ACCEPTED, "%s is pulled up, and a keyboard can pull it low",
                      it->name);
        adapt_insert_after(adaptation, top->whole.last - 1,
                           string_format(" reg " OPEN_DRAIN_PREFIX "%s = 1; pullup (%s);"
                                         " assign %s = " OPEN_DRAIN_PREFIX
                                         "%s ? 1'bz : 1'b0; wire " LINE_PREFIX "%s = %s;",
                                         it->name, it->name, it->name, it->name, it->name,
                                         it->name));
    }
}
