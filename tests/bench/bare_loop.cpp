// The least that a user of Verilator writes to see rtl/breakout_vga.v: it toggles the clock for so
// many frames, and stores the pins.
#include <cstdio>
#include <cstdlib>

#include "Vtop.h"

int main(int, char **arguments)
{
    static unsigned short pins[800 * 525];
    Vtop top;
    unsigned sum = 0;
    for (long frame = 0; frame < atol(arguments[1]); frame++) {
        for (unsigned short &sample : pins) {
            top.clk = 0;
            top.eval();
            top.clk = 1;
            top.eval();
            top.rst_n = 1;
            sample = top.hsync << 13 | top.vsync << 12 | top.r << 8 | top.g << 4 | top.b;
        }
        sum += pins[frame];
    }
    printf("%u\n", sum);
}
