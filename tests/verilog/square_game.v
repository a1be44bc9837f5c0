// A square that moves right by SPEED each frame, and down while the button is held. A bar touches
// the right edge. Each parameter is one way in which two designs of one game can differ.
module square_game #(
    parameter W = 32, H_FRONT = 4, H_SYNC = 3, H_BACK = 9, H = 24, V_FRONT = 2, V_SYNC = 2, V_BACK = 2,
    parameter DIVIDE = 1, LAG = 0, BLANKS = 1, BACKGROUND = 12'h00F, INK = 12'hFF0,
    parameter LEFT = 5, SPEED = 1, WAIT = 0
) (
    input         clock, reset, button,
    output        hsync, vsync,
    output [11:0] colour
);
    localparam LINE = W + H_FRONT + H_SYNC + H_BACK, LINES = H + V_FRONT + V_SYNC + V_BACK;
    integer phase, x, y, frame, top;
    reg [59:0] history;

    wire signed [31:0] left = LEFT + SPEED * (frame > WAIT ? frame - WAIT : 0);
    wire is_lit = (x >= left && x < left + 3 && y >= top && y < top + 3) || (x >= W - 2 && y == 20);
    wire [11:0] now = BLANKS && (x >= W || y >= H) ? 12'h000 : is_lit ? INK : BACKGROUND;

    assign colour = {history, now} >> 12 * LAG;
    assign hsync  = !(x >= W + H_FRONT && x < W + H_FRONT + H_SYNC);
    assign vsync  = !(y >= H + V_FRONT && y < H + V_FRONT + V_SYNC);

    always @(posedge clock)
        if (reset) begin
            {phase, x, y, frame, history} <= 0;
            top <= 4;
        end else if (phase < DIVIDE - 1) phase <= phase + 1;
        else begin
            phase   <= 0;
            history <= {history, now};
            x       <= (x + 1) % LINE;
            if (x == LINE - 1) y <= (y + 1) % LINES;
            if (x == 0 && y == H) {frame, top} <= {frame + 32'd1, top + button};
        end
endmodule
