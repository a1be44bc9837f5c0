// Takes a Breakout through every rule in few clocks, by putting the ball at the edges of things.
// POKE says how: 0 between edges, 1 on the edge and blocking, 2 on the edge and non-blocking.
module breakout_workout #(
    parameter POKE = 0
);
  reg clk = 0, rst_n = 0, btn_left = 0, btn_right = 0;
  always #10 clk = ~clk;
  breakout uut (.clk(clk), .rst_n(rst_n), .btn_left(btn_left), .btn_right(btn_right));

  integer seed = 1, game;
  function integer below(input integer limit);
    below = $unsigned($random(seed)) % limit;
  endfunction

  task clocks(input integer count);
    if (POKE == 0) repeat (count) @(negedge clk);
    else repeat (count) @(posedge clk);
  endtask

  reg [9:0] x, paddle;
  reg [8:0] y;
  reg [1:0] heading;
  reg [15:0] tick;
  task choose;
    begin
      paddle = below(3) ? below(561) : below(2) * 558 + below(3);
      case (below(5))
        0: x = 1 + below(3);
        1: x = 630 + below(3);
        2: x = paddle + below(2) * 80 + below(3) - 1;
        3: x = 80 * (1 + below(7)) - below(2);
        default: x = below(632);
      endcase
      if (x < 1 || x > 632) x = 5;
      case (below(6))
        0: y = 1 + below(3);
        1: y = 470 + below(3);
        2, 3: y = 449 + below(2) * 9 + below(2);
        4: y = 39 + below(2) * 20 + below(2) * 16 + below(2);
        default: y = 1 + below(471);
      endcase
      heading = below(4);
      tick = 497 + below(4);
    end
  endtask

  generate
    if (POKE == 2) begin : by
      task poke;
        begin
          {uut.ball_x, uut.ball_y, uut.ball_dir_x, uut.ball_dir_y} <= {x, y, heading};
          {uut.paddle_x, uut.tick, btn_left, btn_right} <= {paddle, tick, 2'(below(4))};
        end
      endtask
    end else begin : by
      task poke;
        begin
          {uut.ball_x, uut.ball_y, uut.ball_dir_x, uut.ball_dir_y} = {x, y, heading};
          {uut.paddle_x, uut.tick, btn_left, btn_right} = {paddle, tick, 2'(below(4))};
        end
      endtask
    end
  endgenerate

  initial begin
    if ($value$plusargs("seed=%d", seed)) $display("seed %0d", seed);
    $check_bricks(uut, POKE == 2 ? "pokes=ball_x,ball_y,ball_dir_x,ball_dir_y,paddle_x,tick" : "");
    for (game = 0; game < 4; game = game + 1) begin
      clocks(2);
      rst_n = 1;
      clocks(1100);
      repeat (1500) begin
        choose;
        by.poke;
        clocks(below(40) ? 1 + below(6) : 1100);
      end
      rst_n = 0;
    end
    $finish;
  end
endmodule
