// The NES background with two name tables, side by side or one above the other, and tiles whose
// bit planes lie apart as the console's do. It keeps the names of nes_background.v.
`default_nettype none

module nes_two_tables #(
    parameter VERTICAL_MIRRORING = 1  // 1 puts the tables side by side, and 0 stacks them
) (
    input  wire       clk,
    input  wire       rst_n,        // asynchronous, active low
    input  wire [8:0] scroll_x,     // not latched: a change shows in mid-line
    input  wire [8:0] scroll_y,
    output reg  [7:0] scan_x,       // the pixel that the next clock draws
    output reg  [7:0] scan_y,
    output reg        pixel_valid,  // these three are of the previous clock's pixel
    output reg  [1:0] pixel_color,
    output reg        frame_done    // it was the last of its frame
);
  localparam [7:0] LAST_X = 255, LAST_Y = 239;
  localparam [9:0] HEIGHT = 240;

  reg [7:0] name_table[0:2047];  // the second table starts at 1024
  reg [7:0] pattern_table[0:4095];  // for each tile: eight rows of the low plane, then the high

  integer i;
  initial begin
    for (i = 0; i < 2048; i = i + 1) name_table[i] = 0;
    for (i = 0; i < 4096; i = i + 1) pattern_table[i] = 0;
  end

  // The map is two screens each way. Mirroring shows one table in both halves of one axis.
  wire [8:0] map_x = scan_x + scroll_x;
  wire [9:0] map_y = ({2'b0, scan_y} + {1'b0, scroll_y}) % (2 * HEIGHT);
  wire is_lower = map_y >= HEIGHT;
  wire is_second = VERTICAL_MIRRORING ? map_x[8] : is_lower;
  wire [7:0] y = is_lower ? map_y[7:0] - HEIGHT[7:0] : map_y[7:0];

  wire [7:0] tile = name_table[{is_second, y[7:3], map_x[7:3]}];
  wire [7:0] low_plane = pattern_table[{tile, 1'b0, y[2:0]}];
  wire [7:0] high_plane = pattern_table[{tile, 1'b1, y[2:0]}];

  always @(posedge clk or negedge rst_n)
    if (!rst_n) begin
      scan_x <= 0;
      scan_y <= 0;
      pixel_valid <= 0;
      pixel_color <= 0;
      frame_done <= 0;
    end else begin
      pixel_color <= {high_plane[~map_x[2:0]], low_plane[~map_x[2:0]]};  // the top bit is leftmost
      pixel_valid <= 1;
      frame_done <= scan_x == LAST_X && scan_y == LAST_Y;
      scan_x <= scan_x + 1;
      if (scan_x == LAST_X) scan_y <= scan_y == LAST_Y ? 0 : scan_y + 1;
    end
endmodule

`default_nettype wire
