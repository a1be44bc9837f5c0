// Right, once gamevpi.f has said which of two modules is the top, and what its pins are.
module board (
    input         osc, again,
    input  [1:0]  jb,
    output [13:0] ja,
    output [6:0]  seg,
    output [1:0]  an
);
    reg odd;
    wire [9:0] u, w;
    wire line_pulse, frame_pulse, move;

    always @(posedge osc) odd <= !again && !odd;

    scanner a (osc, again, odd, u, w, line_pulse, frame_pulse, move);
    game b (osc, again, move, jb[0], jb[1], w[5], u, w, ja[11:0], seg);

    assign {ja[13:12], an} = {!line_pulse, !frame_pulse, !w[5], w[5]};
endmodule

module first_try (input clk, output hsync, vsync, output [11:0] rgb);
    assign {hsync, vsync, rgb} = {14{clk}};
endmodule
