// A scrolling tile background in the manner of the NES: 256x240, one pixel a clock.
// docs/designs.md gives the tile format.
`default_nettype none

module nes_background #(
    parameter AS_PUBLISHED = 0  // 1 gives the lesson's design, with its two defects
) (
    input  wire       clk,
    input  wire       rst_n,        // asynchronous, active low
    input  wire [7:0] scroll_x,     // not latched: a change shows in mid-line
    input  wire [7:0] scroll_y,
    output reg  [7:0] scan_x,       // the pixel that the next clock draws
    output reg  [7:0] scan_y,
    output reg        pixel_valid,  // these three are of the previous clock's pixel
    output reg  [1:0] pixel_color,
    output reg        frame_done    // it was the last of its frame
);
  localparam REPAIRED = AS_PUBLISHED == 0;
  localparam LAST_X = 255, LAST_Y = 239, HEIGHT = 240;
  localparam CELLS = 32 * 30, PATTERN_BYTES = REPAIRED ? 256 * 16 : 16 * 16;

  reg [7:0] name_table[0:CELLS-1];  // a tile's number for each cell, row by row
  reg [7:0] pattern_table[0:PATTERN_BYTES-1];  // for each row of a tile: low plane, high plane

  // Tile 0 is blank, 1 is a weave and 2 is striped. They repeat along the diagonals.
  localparam [127:0] WEAVE = 128'h9966_9966_6699_6699_9966_9966_6699_6699;
  localparam [127:0] STRIPES = 128'hFF00_FF00_3FC0_3FC0_FF00_FF00_3FC0_3FC0;
  integer i;
  initial begin
    for (i = 0; i < CELLS; i = i + 1)
      case ((i % 32 + i / 32) % 3)
        0: name_table[i] = 0;
        1: name_table[i] = 1;
        default: name_table[i] = 2;
      endcase
    for (i = 0; i < PATTERN_BYTES; i = i + 1) pattern_table[i] = 0;
    for (i = 0; i < 16; i = i + 1) begin
      pattern_table[16+i] = WEAVE[127-8*i-:8];
      pattern_table[32+i] = STRIPES[127-8*i-:8];
    end
  end

  reg [7:0] x, tile, low_plane, high_plane;
  reg [8:0] y;

  // The lookup is in the clocked block so that it sees a testbench's change of scroll on the edge.
  /* verilator lint_off BLKSEQ */
  task look_up;
    begin
      x = scan_x + scroll_x;
      y = {1'b0, scan_y} + {1'b0, scroll_y};
      y = (REPAIRED ? y : y % 256) % HEIGHT;
      tile = name_table[{y[7:3], x[7:3]}];
      /* verilator lint_off WIDTH */  // as published, a tile past the table's end reads X
      low_plane = pattern_table[{tile, y[2:0], 1'b0}];
      high_plane = pattern_table[{tile, y[2:0], 1'b1}];
      /* verilator lint_on WIDTH */
    end
  endtask
  /* verilator lint_on BLKSEQ */

  always @(posedge clk or negedge rst_n)
    if (!rst_n) begin
      scan_x <= 0;
      scan_y <= 0;
      pixel_valid <= 0;
      pixel_color <= 0;
      frame_done <= 0;
    end else begin
      look_up;
      pixel_color <= {high_plane[~x[2:0]], low_plane[~x[2:0]]};  // the top bit is leftmost
      pixel_valid <= 1;
      frame_done <= 0;
      scan_x <= scan_x + 1;
      if (scan_x == LAST_X) begin
        scan_y <= scan_y < LAST_Y ? scan_y + 1 : 0;
        frame_done <= scan_y >= LAST_Y;
      end
    end
endmodule

`default_nettype wire
