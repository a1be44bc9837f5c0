// The extended Breakout: the built-in rules where they still hold, rules of its own for the rest,
// and its extras drawn over the known picture. A robot wins it; with PLAY=1 a person tries to.
`timescale 1ns / 1ns

module breakout_plus_tb #(
    parameter PLAY = 0
);
  localparam NONE = 0, WIDE = 1, MULTIBALL = 2, LASER = 3;

  reg clk = 0, rst_n = 0;
  always #10 clk = ~clk;

  wire left, right, fire, has_twin, has_laser, has_shot;
  wire [9:0] ball_x, paddle_x, width, capsule_x, twin_x, shot_x;
  wire [8:0] ball_y, capsule_y, twin_y, shot_y;
  wire [15:0] bricks;
  wire [31:0] hits_left;
  wire [1:0] lives, capsule;
  breakout_plus uut (
      .clk, .rst_n, .btn_left(left), .btn_right(right), .btn_fire(fire),
      .ball_x, .ball_y, .paddle_x, .paddle_width(width), .bricks, .hits_left, .lives,
      .capsule, .capsule_x, .capsule_y, .has_twin, .twin_x, .twin_y,
      .has_laser, .has_shot, .shot_x, .shot_y
  );

  // --- The rules. A missed ball costs a life, and more than the ball can hit a brick, so two of
  // the built-in rules are off, and the ones below stand in for them.

  // A rule about a change needs the values of one clock ago.
  reg [31:0] old_hits;
  reg [18:0] old_ball, old_twin, old_shot, old_capsule_at;  // each is {x, y}
  reg [1:0] old_lives, old_capsule;
  reg had_twin, had_shot, was_caught, was_on;
  always @(posedge clk) begin
    {old_hits, old_lives, old_capsule} <= {hits_left, lives, capsule};
    {old_ball, old_twin, old_shot} <= {ball_x, ball_y, twin_x, twin_y, shot_x, shot_y};
    {old_capsule_at, had_twin, had_shot} <= {capsule_x, capsule_y, has_twin, has_shot};
    was_on <= capsule_y >= 450 && capsule_y <= 458 && capsule_x - paddle_x < width;
  end

  // What the paddle has been given since the last life was lost.
  wire is_gone = old_capsule != NONE && capsule == NONE;
  wire [1:0] caught = is_gone && was_on ? old_capsule : NONE;
  reg [3:0] earlier = 0, ever = 0;
  wire [3:0] powers = lives != old_lives && lives != 0 ? 0 : earlier | 1 << caught;
  always @(posedge clk) if (rst_n) {earlier, ever} <= {powers, ever | powers};

  function is_inside(input integer brick, input [18:0] at);
    is_inside = at[18:9] / 80 == brick % 8 && at[8:0] - (40 + brick / 8 * 20) < 16;
  endfunction

  wire [15:0] stands, is_fairly_hit;
  for (genvar i = 0; i < 16; i = i + 1) begin : brick
    wire [1:0] now = hits_left[2*i+:2], was = old_hits[2*i+:2];
    reg was_touched;
    always @(now)
      was_touched = is_inside(i, {ball_x, ball_y}) || is_inside(i, old_ball) ||
                    had_twin && is_inside(i, old_twin) || had_shot && is_inside(i, old_shot);
    assign stands[i] = now != 0;
    assign is_fairly_hit[i] = now == was || now == was - 1 && was_touched;
  end

  // The ball's bounce is still checked by the built-in rules, so each bounce must cost a hit.
  reg old_dir_y;
  always @(posedge clk) old_dir_y <= uut.ball_dir_y;
  wire has_bounced = old_dir_y != uut.ball_dir_y && ball_y > 9 && ball_y < 99;
  wire is_spent = had_shot && !has_shot && old_shot[8:0] >= 40;
  wire twin_steps = (twin_x == old_twin[18:9] + 1 || twin_x + 1 == old_twin[18:9]) &&
                    (twin_y == old_twin[8:0] + 1 || twin_y + 1 == old_twin[8:0]);

  wire bricks_ok = !rst_n || bricks == stands && &is_fairly_hit;
  wire hits_ok = !rst_n || !(has_bounced || is_spent) || hits_left != old_hits;
  wire lives_ok = !rst_n || lives == old_lives - (old_ball[8:0] >= 472 && ball_y == 400) || lives == 0;
  wire paddle_ok = !rst_n || width == (powers[WIDE] ? 120 : 80) && has_laser == powers[LASER] &&
                   paddle_x + width <= 640;
  wire capsule_ok = !rst_n || old_capsule == NONE || (is_gone ? was_on || capsule_y > 472 :
                    capsule_x == old_capsule_at[18:9] && capsule_y - old_capsule_at[8:0] <= 1);
  wire twin_ok = !rst_n || (had_twin ? twin_x <= 633 && ({twin_x, twin_y} == old_twin || twin_steps)
                                     : has_twin == (caught == MULTIBALL));
  wire shot_ok = !rst_n || !has_shot || (had_shot ? shot_y <= old_shot[8:0] : has_laser);

  initial begin
    $check_bricks(uut, "paddle=paddle_width except=floor,bricks");
    #80 rst_n = 1;
    $check_equal(hits_left, {16{2'd3}}, "each brick starts with three hits");
    $check_always(clk, bricks_ok, "a brick loses a hit only when touched, and goes at its last", hits_left, bricks);
    $check_always(clk, hits_ok, "a bounce or a shot costs the brick a hit", hits_left, ball_y, shot_y);
    $check_always(clk, lives_ok, "a missed ball costs one life", lives, ball_y);
    $check_always(clk, paddle_ok, "the paddle has the powers that it caught", width, has_laser, paddle_x);
    $check_always(clk, capsule_ok, "a capsule falls straight down, until caught or lost", capsule, capsule_x, capsule_y);
    $check_always(clk, twin_ok, "multiball gives a second ball, which flies like the first", has_twin, twin_x, twin_y);
    $check_always(clk, shot_ok, "only a laser shoots, and upwards", has_laser, has_shot, shot_y);
  end

  // --- The picture. Each call shows what it drew last, so a thing that is gone is drawn with no width.

  localparam [95:0] BRICK_COLORS = {24'hC0392B, 24'hE67E22, 24'hF7DC6F, 24'h0};
  localparam [95:0] CAPSULE_COLORS = {24'hFF5C8A, 24'h5CE1E6, 24'h7ED957, 24'h0};
  always @(hits_left)
    for (integer i = 0; i < 16; i = i + 1)
      $draw_rect(uut, i % 8 * 80, 40 + i / 8 * 20, hits_left[2*i+:2] ? 78 : 0, 16, BRICK_COLORS[24*hits_left[2*i+:2]+:24]);
  always @(lives) $draw_text(uut, 290, 12, $sformatf("LIVES %0d", lives), 24'hFFFFFF);
  always @(capsule, capsule_y) $draw_rect(uut, capsule_x - 8, capsule_y, capsule ? 16 : 0, 8, CAPSULE_COLORS[24*capsule+:24]);
  always @(has_twin, twin_x) $draw_rect(uut, twin_x, twin_y, has_twin ? 8 : 0, 8, 24'h5CE1E6);
  always @(has_shot, shot_y) $draw_rect(uut, shot_x, shot_y, has_shot ? 2 : 0, 10, 24'hFF5C8A);

  // --- The player.

  if (PLAY) begin : person
    reg left_key, right_key, fire_key;
    // The design moves the paddle on every clock, so a key reaches it for two clocks of each step.
    assign {left, right, fire} = {{left_key, right_key} & {2{uut.tick < 2}}, fire_key};
    initial begin
      $bind_key(uut, "Left", left_key);
      $bind_key(uut, "Right", right_key);
      $bind_key(uut, "Space", fire_key);
      $show_frames(uut, "every=4");
      wait (bricks == 0 || lives == 0) #20 $finish;
    end
  end else begin : robot
    // It drops its first ball on purpose. After that it goes for whatever lands next.
    wire ball_is_near = uut.ball_dir_y && ball_y > 380;
    wire [9:0] target = lives == 3 ? (ball_x < 320 ? 639 : 0) : ball_is_near ? ball_x :
                        capsule && capsule_y > 380 ? capsule_x : has_twin ? twin_x : ball_x;
    assign {left, right, fire} = {target < paddle_x + width / 2, target > paddle_x + width / 2, 1'b1};
    initial begin
      wait (has_twin && capsule && capsule_y == 200) @(negedge clk) $render_frame(uut, "multiball.png");
      wait (has_shot && shot_y < 300) @(negedge clk) $render_frame(uut, "laser.png");
      wait (bricks == 0) repeat (100) @(negedge clk);
      $check_equal(ever[3:1], 3'b111, "each power-up was caught");
      $check_equal(lives, 2, "one life was lost");
      $finish;
    end
    initial #5_000_000 $finish;  // the checks that were not reached then fail
  end
endmodule
