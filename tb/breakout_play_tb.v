// Breakout for a person, in a window. A frame is one step of the ball; one in four is shown.
`timescale 1ns / 1ns

module breakout_play_tb;
  reg clk = 0, rst_n = 0, left, right;
  always #10 clk = ~clk;

  // The design moves the paddle on every clock, so a key reaches it for two clocks of each step.
  wire paddle_may_move = uut.tick == 1 || uut.tick == 2;
  breakout uut (
      .clk(clk), .rst_n(rst_n),
      .btn_left(left && paddle_may_move), .btn_right(right && paddle_may_move)
  );

  initial begin
    $check_bricks(uut);
    $bind_key(uut, "Left", left);
    $bind_key(uut, "Right", right);
    $show_frames(uut, "every=4");
    #80 rst_n = 1;
    wait (uut.score == 16);
    #20 $finish;
  end
endmodule
