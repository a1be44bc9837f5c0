// Breakout on a 640x480 field: 16 bricks, a ball and a paddle. It has state and no video output.
// docs/designs.md gives the rules.
`default_nettype none

module breakout #(
    parameter AS_PUBLISHED = 0,   // 1 gives the lesson's design, with its three defects
    parameter STEP_CLOCKS  = 501  // from one step of the ball to the next
) (
    input  wire        clk,
    input  wire        rst_n,       // asynchronous, active low
    input  wire        btn_left,    // moves the paddle one pixel on every clock
    input  wire        btn_right,   // the same; it wins if both are down
    output reg  [ 9:0] ball_x,      // the ball's left edge
    output reg  [ 8:0] ball_y,      // and its top
    output reg  [ 9:0] paddle_x,    // the paddle's left edge
    output reg  [15:0] bricks,      // 1 while a brick stands: 0..7 above, 8..15 below
    output reg         ball_dir_x,  // 1 is right
    output reg         ball_dir_y,  // 1 is down
    output reg  [ 4:0] score        // bricks cleared
);
  localparam REPAIRED = AS_PUBLISHED == 0;
  localparam TICK_BITS = STEP_CLOCKS > 65536 ? $clog2(STEP_CLOCKS) : 16;
  localparam [31:0] LAST_TICK = STEP_CLOCKS - 1;

  // A turn takes effect one step late, so the ball must turn at 1 if it is never to pass 0.
  localparam NEAR_WALL = REPAIRED ? 1 : 0;
  localparam RIGHT_WALL = 632, FLOOR = 472;
  localparam PADDLE_WIDTH = 80, PADDLE_TOP = 450, PADDLE_BOTTOM = 458, PADDLE_MAX_X = 560;
  localparam BRICK_WIDTH = 80, BRICK_HEIGHT = 16, TOP_ROW = 40, BOTTOM_ROW = 60;

  reg [TICK_BITS-1:0] tick;

  // A mask of the standing brick that covers a point, or 0.
  function [15:0] brick_at(input [9:0] x, input [8:0] y);
    reg [7:0] column;
    begin
      column = 8'd1 << x / BRICK_WIDTH;
      if (y >= TOP_ROW && y < TOP_ROW + BRICK_HEIGHT) brick_at = bricks & {8'd0, column};
      else if (y >= BOTTOM_ROW && y < BOTTOM_ROW + BRICK_HEIGHT) brick_at = bricks & {column, 8'd0};
      else brick_at = 0;
    end
  endfunction

  always @(posedge clk or negedge rst_n)
    if (!rst_n) begin
      ball_x <= 320;
      ball_y <= 400;
      ball_dir_x <= 1;
      ball_dir_y <= 0;
      paddle_x <= 300;
      bricks <= 16'hFFFF;
      score <= 0;
      tick <= 0;
    end else begin
      if (btn_right && paddle_x < PADDLE_MAX_X) paddle_x <= paddle_x + 1;
      else if (btn_left && paddle_x > 0) paddle_x <= paddle_x - 1;

      if (tick != LAST_TICK[TICK_BITS-1:0]) tick <= tick + 1;
      else begin
        tick <= 0;
        if (bricks != 0 || !REPAIRED) step_ball;
      end
    end

  // Everything is tested against where the ball was before the step.
  task step_ball;
    begin
      ball_x <= ball_dir_x ? ball_x + 1 : ball_x - 1;
      ball_y <= ball_dir_y ? ball_y + 1 : ball_y - 1;

      if (ball_x <= NEAR_WALL) ball_dir_x <= 1;
      if (ball_x >= RIGHT_WALL) ball_dir_x <= 0;
      if (ball_y <= NEAR_WALL) ball_dir_y <= 1;
      if (ball_y >= FLOOR) ball_dir_y <= 0;

      if (ball_y >= PADDLE_TOP && ball_y <= PADDLE_BOTTOM)
        if (ball_x >= paddle_x && ball_x - paddle_x < PADDLE_WIDTH) ball_dir_y <= 0;

      if (brick_at(ball_x, ball_y) != 0) begin
        bricks <= bricks & ~brick_at(ball_x, ball_y);
        score <= score + 1;
        ball_dir_y <= REPAIRED ? !ball_dir_y : 1;
      end
    end
  endtask
endmodule

`default_nettype wire
