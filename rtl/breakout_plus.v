// Breakout, extended: bricks that take three hits, lives, and three falling power-ups.
// It keeps the names of breakout.v. docs/designs.md gives the rules.
`default_nettype none

module breakout_plus #(
    parameter [7:0] STEP_CLOCKS = 8  // from one step of the ball to the next; at least 4
) (
    input  wire        clk,
    input  wire        rst_n,         // asynchronous, active low
    input  wire        btn_left,      // moves the paddle one pixel on every clock
    input  wire        btn_right,     // the same; it wins if both are down
    input  wire        btn_fire,      // shoots, once the paddle has a laser
    output reg  [ 9:0] ball_x,        // the ball's left edge
    output reg  [ 8:0] ball_y,        // and its top
    output reg         ball_dir_x,    // 1 is right
    output reg         ball_dir_y,    // 1 is down
    output reg  [ 9:0] paddle_x,      // the paddle's left edge
    output reg  [ 9:0] paddle_width,
    output reg  [15:0] bricks,        // 1 while a brick stands: 0..7 above, 8..15 below
    output reg  [31:0] hits_left,     // two bits for each brick
    output reg  [ 4:0] score,         // bricks cleared
    output reg  [ 1:0] lives,
    output reg  [ 1:0] capsule,       // the power-up that is falling, or NONE
    output reg  [ 9:0] capsule_x,
    output reg  [ 8:0] capsule_y,
    output reg         has_twin,      // a second ball, whose loss costs no life
    output reg  [ 9:0] twin_x,
    output reg  [ 8:0] twin_y,
    output reg         has_laser,
    output reg         has_shot,      // one is on its way up
    output reg  [ 9:0] shot_x,
    output reg  [ 8:0] shot_y
);
  localparam [1:0] NONE = 0, WIDE = 1, MULTIBALL = 2, LASER = 3;
  localparam [1:0] BRICK_HITS = 3;
  localparam [9:0] FIELD_WIDTH = 640, RIGHT_WALL = 632, NARROW_PADDLE = 80, WIDE_PADDLE = 120;
  localparam [8:0] FLOOR = 472, PADDLE_TOP = 450, PADDLE_BOTTOM = 458, SHOT_SPEED = 4;
  localparam BRICK_WIDTH = 80, BRICK_HEIGHT = 16, TOP_ROW = 40, BOTTOM_ROW = 60;

  reg [7:0] tick;
  reg [1:0] next_capsule;
  reg twin_dir_x, twin_dir_y;
  reg ball_was_in, twin_was_in;  // a ball hits as it enters the bricks, not on its way out

  // Whether a standing brick covers a point, and below that bit its number.
  function [4:0] brick_at(input [9:0] x, input [8:0] y);
    reg [9:0] number;
    begin
      number = x / BRICK_WIDTH + (y >= BOTTOM_ROW ? 8 : 0);
      brick_at = {number < 16 && bricks[number[3:0]] && y >= TOP_ROW && y < BOTTOM_ROW + BRICK_HEIGHT
                  && (y < TOP_ROW + BRICK_HEIGHT || y >= BOTTOM_ROW), number[3:0]};
    end
  endfunction

  function is_on_paddle(input [9:0] x, input [8:0] y);
    is_on_paddle = y >= PADDLE_TOP && y <= PADDLE_BOTTOM && x >= paddle_x && x - paddle_x < paddle_width;
  endfunction

  wire [4:0] at_ball = brick_at(ball_x, ball_y);
  wire [4:0] at_twin = brick_at(twin_x, twin_y);
  wire [4:0] at_shot = brick_at(shot_x, shot_y);

  // Each thing moves on a clock of its own, so that two never hit a brick at once.
  always @(posedge clk or negedge rst_n)
    if (!rst_n) begin
      serve;
      paddle_x <= 300;
      bricks <= 16'hFFFF;
      hits_left <= {16{BRICK_HITS}};
      score <= 0;
      lives <= 3;
      {capsule, capsule_x, capsule_y} <= 0;
      next_capsule <= WIDE;
      {has_twin, twin_x, twin_y, twin_dir_x, twin_dir_y, twin_was_in} <= 0;
      {has_shot, shot_x, shot_y} <= 0;
      tick <= 0;
    end else begin
      if (btn_right && paddle_x < FIELD_WIDTH - paddle_width) paddle_x <= paddle_x + 1;
      else if (btn_left && paddle_x > 0) paddle_x <= paddle_x - 1;

      tick <= tick == STEP_CLOCKS - 1 ? 0 : tick + 1;
      if (bricks != 0 && lives != 0) begin
        if (tick == 0 && has_twin) step_twin;
        if (tick == 1) step_shot;
        if (tick == 2 && capsule != NONE) step_capsule;
        if (tick == STEP_CLOCKS - 1) step_ball;
      end
    end

  task serve;
    begin
      {ball_x, ball_y} <= {10'd320, 9'd400};
      {ball_dir_x, ball_dir_y, ball_was_in} <= 3'b100;
      paddle_width <= NARROW_PADDLE;
      has_laser <= 0;
    end
  endtask

  // A brick that goes drops a capsule, unless one is falling already.
  task hit(input [3:0] brick);
    begin
      hits_left[2*brick+:2] <= hits_left[2*brick+:2] - 1;
      if (hits_left[2*brick+:2] == 1) begin
        bricks[brick] <= 0;
        score <= score + 1;
        if (capsule == NONE) begin
          capsule <= next_capsule;
          capsule_x <= brick[2:0] * BRICK_WIDTH + BRICK_WIDTH / 2;
          capsule_y <= BOTTOM_ROW + BRICK_HEIGHT;
          next_capsule <= next_capsule == LASER ? WIDE : next_capsule + 1;
        end
      end
    end
  endtask

  // Everything is tested against where a thing was before its step.
  task step_ball;
    if (ball_y >= FLOOR) begin
      lives <= lives - 1;
      if (lives > 1) serve;
    end else begin
      ball_x <= ball_dir_x ? ball_x + 1 : ball_x - 1;
      ball_y <= ball_dir_y ? ball_y + 1 : ball_y - 1;
      if (ball_x <= 1 || ball_x >= RIGHT_WALL) ball_dir_x <= ball_x <= 1;
      if (ball_y <= 1) ball_dir_y <= 1;
      if (is_on_paddle(ball_x, ball_y)) ball_dir_y <= 0;
      ball_was_in <= at_ball[4];
      if (at_ball[4] && !ball_was_in) begin
        ball_dir_y <= !ball_dir_y;
        hit(at_ball[3:0]);
      end
    end
  endtask

  task step_twin;
    begin
      has_twin <= twin_y < FLOOR;
      twin_x <= twin_dir_x ? twin_x + 1 : twin_x - 1;
      twin_y <= twin_dir_y ? twin_y + 1 : twin_y - 1;
      if (twin_x <= 1 || twin_x >= RIGHT_WALL) twin_dir_x <= twin_x <= 1;
      if (twin_y <= 1) twin_dir_y <= 1;
      if (is_on_paddle(twin_x, twin_y)) twin_dir_y <= 0;
      twin_was_in <= at_twin[4];
      if (at_twin[4] && !twin_was_in) begin
        twin_dir_y <= !twin_dir_y;
        hit(at_twin[3:0]);
      end
    end
  endtask

  task step_shot;
    if (has_shot) begin
      has_shot <= !at_shot[4] && shot_y >= TOP_ROW;
      shot_y <= shot_y - SHOT_SPEED;
      if (at_shot[4]) hit(at_shot[3:0]);
    end else if (has_laser && btn_fire) begin
      has_shot <= 1;
      shot_x <= paddle_x + paddle_width / 2;
      shot_y <= PADDLE_TOP;
    end
  endtask

  task step_capsule;
    begin
      capsule_y <= capsule_y + 1;
      if (capsule_y >= FLOOR) capsule <= NONE;
      if (is_on_paddle(capsule_x, capsule_y)) begin
        capsule <= NONE;
        if (capsule == WIDE) begin
          paddle_width <= WIDE_PADDLE;
          if (paddle_x >= FIELD_WIDTH - WIDE_PADDLE) paddle_x <= FIELD_WIDTH - WIDE_PADDLE;
        end
        if (capsule == MULTIBALL && !has_twin)
          {has_twin, twin_x, twin_y, twin_dir_x, twin_dir_y} <= {1'b1, capsule_x, PADDLE_TOP, 2'b00};
        if (capsule == LASER) has_laser <= 1;
      end
    end
  endtask
endmodule

`default_nettype wire
