// A whole game of Breakout, played by a paddle that follows the ball.
// With -Pbreakout_game_tb.AS_PUBLISHED=1 the lesson's design plays, and is caught.
`timescale 1ns / 1ns

module breakout_game_tb #(
    parameter AS_PUBLISHED = 0
);
  reg clk = 0, rst_n = 0;
  always #10 clk = ~clk;

  wire [9:0] ball_x, paddle_x;
  wire [4:0] score;
  breakout #(.AS_PUBLISHED(AS_PUBLISHED)) uut (
      .clk(clk), .rst_n(rst_n), .ball_x(ball_x), .paddle_x(paddle_x), .score(score),
      .btn_left(ball_x < paddle_x + 40), .btn_right(ball_x > paddle_x + 40)
  );

  initial begin
    $check_bricks(uut);
    #80 rst_n = 1;
    wait (score == 5);
    $render_frame(uut, "five_bricks.png");
    wait (score == 16);
    $display("won at cycle %0d", ($time - 70) / 20);
    repeat (2000) @(negedge clk);  // long enough to see that the ball rests
    $render_frame(uut, "won.png");
    $finish;
  end

  initial begin
    #100_000_000 $check(0, "the game is won within 5,000,000 cycles");
    $finish;
  end
endmodule
