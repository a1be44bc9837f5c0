// Right: it is one file with no folder, and its logic runs on a clock that it divides itself.
module one_file (
    input        clock, reset, left, right,
    output       hs, vs,
    output [3:0] r, g, b,
    output [6:0] seg,
    output [1:0] an
);
    reg slow = 0;
    always @(posedge clock) slow <= !slow;

    wire [9:0] i, j;
    wire in_hsync, in_vsync, go;
    scanner counters (slow, reset, 1'b1, i, j, in_hsync, in_vsync, go);
    game rules (slow, reset, go, left, right, j[6], i, j, {r, g, b}, seg);

    assign {hs, vs, an} = ~{in_hsync, in_vsync, j[6], !j[6]};
endmodule
