// Right: the sources are in a folder, beside a testbench, and the colour comes a pixel late.
module top (
    input             clk, rst, btnL, btnR,
    output            h_sync, v_sync,
    output reg [11:0] rgb,
    output     [6:0]  seg,
    output     [3:0]  an
);
    reg  [16:0] count;
    wire [11:0] next_rgb;
    wire [9:0]  x, y;
    wire        h, v, step;

    always @(posedge clk) count <= rst ? 17'd0 : count + 17'd1;
    always @(posedge clk) if (rst || count[0]) rgb <= rst ? 12'h000 : next_rgb;

    scanner u_scanner (.clock(clk), .clear(rst), .advance(count[0]), .column(x), .row(y),
                       .h_pulse(h), .v_pulse(v), .picture_ends(step));
    game u_game (.clock(clk), .clear(rst), .step(step), .left(btnL), .right(btnR), .tens(count[16]),
                 .column(x), .row(y), .colour(next_rgb), .segments(seg));

    assign h_sync = ~h;
    assign v_sync = ~v;
    assign an     = {2'b11, ~count[16], count[16]};
endmodule
