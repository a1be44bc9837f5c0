// Right: every pin has another name, the reset is active low, and the digits are not scanned.
module lab3 (
    input        CLOCK_50, RESET_N, LEFT, RIGHT,
    output       VGA_HS, VGA_VS,
    output [3:0] VGA_R, VGA_G, VGA_B,
    output [6:0] HEX0, HEX1
);
    reg half;
    wire [9:0] px, py;
    wire h, v, done;

    always @(posedge CLOCK_50) half <= RESET_N && !half;

    scanner scan (CLOCK_50, !RESET_N, half, px, py, h, v, done);
    game play (CLOCK_50, !RESET_N, done, LEFT, RIGHT, 1'b0, px, py, {VGA_R, VGA_G, VGA_B}, HEX0);

    assign {VGA_HS, VGA_VS, HEX1} = {!h, !v, 7'b1000000};
endmodule
