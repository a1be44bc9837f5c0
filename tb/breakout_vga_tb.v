// The picture on the VGA pins must agree with the state of the game.
`timescale 1ns / 1ns

module breakout_vga_tb;
  reg clk = 0, rst_n = 0, btn_right = 1;
  always #20 clk = ~clk;

  wire hsync, vsync;
  wire [3:0] r, g, b;
  breakout_vga uut (
      .clk(clk), .rst_n(rst_n), .btn_left(1'b0), .btn_right(btn_right),
      .hsync(hsync), .vsync(vsync), .r(r), .g(g), .b(b)
  );

  // The game as it stood when the latest picture began.
  reg [9:0] ball_x, ball_y, paddle_x;
  reg [15:0] bricks;
  always @(negedge uut.y[9]) begin
    {ball_x, ball_y} = {uut.game.ball_x, 1'b0, uut.game.ball_y};
    {paddle_x, bricks} = {uut.game.paddle_x, uut.game.bricks};
  end

  integer frames, n;
  task check_picture;
    begin
      $check_region(ball_x, ball_y, 8, 8, 24'hFFFFFF);
      $check_equal($count_pixels(24'hFFFFFF), 8 * 8, "pixels of the ball's colour");
      $check_region(paddle_x, 450, 80, 9, 24'h55DDFF);
      $check_equal($count_pixels(24'h55DDFF), 80 * 9, "pixels of the paddle's colour");
      for (n = 0; n < 16; n = n + 1)
        $check_equal($pixel(n % 8 * 80, 40 + n / 8 * 20) != 24'h111133, bricks[n], "brick shown");
      $render_frame("breakout_vga_%d.png");
    end
  endtask

  initial begin
    $capture_vga(clk, hsync, vsync, r, g, b);
    $check_timing("mode=640x480");
    $check_bricks(uut.game, "step=105000");
    $count_frames(frames);
    #80 rst_n = 1;
    #80 {uut.game.ball_x, uut.game.ball_y} = {10'd260, 9'd77};  // just under brick 11

    wait (frames == 1) check_picture;
    wait (frames == 2) check_picture;
    $check_equal(bricks, 16'hF7FF, "bricks in the second picture");
    $check_equal(paddle_x, 300 + 2 * 6, "paddle after two frames of right");
    $finish;
  end
endmodule
