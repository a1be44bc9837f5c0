// A video signal with any timing and any quirk. Every output is worked out from one count of
// clocks, so the true picture is known: `card` in tests/tools/pictures.py.
module video_source #(
    parameter W = 640, H_FRONT = 16, H_SYNC = 96, H_BACK = 48,
    parameter H = 480, V_FRONT = 10, V_SYNC = 2, V_BACK = 33,
    parameter H_ACTIVE = 0, V_ACTIVE = 0,  // the syncs' levels
    parameter CLOCKS = 1,                  // a pixel
    parameter LAG = 0,                     // of colour behind sync and enable, in clocks
    parameter VSYNC_LEAD = 0,              // clocks by which vsync precedes a visible line's start
    parameter START = 0,                   // the clock of the frame at which reset holds it
    parameter SYNC_IN_RESET = 0,           // both syncs are asserted in reset
    parameter BLANKS = 1,                  // 0 leaves colour on through blanking
    parameter STALL = 0,                   // clocks for which the enable drops in mid-line
    parameter PICTURE = "card"             // or checks, late (black at first), sprite, unknown
) (
    input  wire        clk,
    input  wire        rst_n,
    output reg         hsync,
    output reg         vsync,
    output reg         de,
    output reg  [11:0] rgb
);
  localparam LINE = (W + H_FRONT + H_SYNC + H_BACK) * CLOCKS;
  localparam FRAME = (H + V_FRONT + V_SYNC + V_BACK) * LINE;
  localparam HSYNC_AT = (W + H_FRONT) * CLOCKS, VSYNC_AT = (H + V_FRONT) * LINE - VSYNC_LEAD;

  reg [31:0] now, at, x, y;  // `now` starts a frame ahead, so that no difference is negative
  always @(posedge clk) begin
    if (!rst_n) now = FRAME + START;
    hsync <= ((now - HSYNC_AT) % LINE < H_SYNC * CLOCKS || SYNC_IN_RESET && !rst_n) == H_ACTIVE;
    vsync <= ((now - VSYNC_AT) % FRAME < V_SYNC * LINE || SYNC_IN_RESET && !rst_n) == V_ACTIVE;

    x = now % LINE;
    if (STALL && x >= W / 2) x = x < W / 2 + STALL ? LINE : x - STALL;
    de <= x < W * CLOCKS && now % FRAME < H * LINE;
    at = now - LAG;
    if (!STALL) x = at % LINE / CLOCKS;
    y = at % FRAME / LINE;
    if (BLANKS && (x >= W || y >= H)) rgb <= 0;
    else if (PICTURE == "card") rgb <= {4'(x + at / FRAME - 1), y[3:0], 1'b1, x[6:4] ^ y[6:4]};
    else if (PICTURE == "checks") rgb <= x[0] ^ y[0] ? 12'hFFF : 12'h00F;
    else if (PICTURE == "late" && at < 2 * FRAME) rgb <= 0;
    else if (PICTURE == "sprite" && (x / 16 != 3 || y / 16 != 2)) rgb <= 0;
    else if (PICTURE == "unknown" && (y > 4 || y == 4 && x >= 512)) rgb <= 12'hxxx;
    else rgb <= {4'(x + at / FRAME - 1), y[3:0], 1'b1, x[6:4] ^ y[6:4]};
    if (rst_n) now = now + 1;
  end
endmodule
