// Runs rtl/ with AS_PUBLISHED beside the lessons' own modules, renamed lesson_*, under random
// stimulus and pokes. Every output must be identical on every clock, X included.
module lockstep;
  reg clk = 0, rst_n = 0, left = 0, right = 0;
  reg [7:0] scroll_x = 0, scroll_y = 0;
  always #10 clk = ~clk;

  wire [51:0] game[0:1];
  wire [19:0] scan[0:1];
  `define GAME(n) (clk, rst_n, left, right, game[n][9:0], game[n][18:10], game[n][28:19], \
                   game[n][44:29], game[n][45], game[n][46], game[n][51:47])
  `define SCAN(n) (clk, rst_n, scroll_x, scroll_y, scan[n][7:0], scan[n][15:8], scan[n][16], \
                   scan[n][18:17], scan[n][19])
  `define POKE(ours, theirs, value) begin word = value; ours = word; theirs = word; end
  breakout #(.AS_PUBLISHED(`PUBLISHED)) our_game `GAME(0);
  lesson_breakout their_game `GAME(1);
  nes_background #(.AS_PUBLISHED(`PUBLISHED)) our_nes `SCAN(0);
  lesson_nes_background their_nes `SCAN(1);

  integer seed = 1, word, at, cycle;
  function one_in(input integer n);
    one_in = $unsigned($random(seed)) % n == 0;
  endfunction

  initial begin
    for (cycle = 0; cycle < 400_000; cycle = cycle + 1) begin
      @(negedge clk);
      $check({game[0], our_game.tick} === {game[1], their_game.tick}, "Breakout is in step");
      $check(scan[0] === scan[1], "the background is in step");
      rst_n = !one_in(cycle < 200_000 ? 900 : 150_000);
      if (one_in(300)) {left, right, scroll_x, scroll_y} = $random(seed);
      if (one_in(4)) `POKE(our_game.tick, their_game.tick, one_in(500) ? $random(seed) : 500)
      if (one_in(30)) `POKE(our_game.ball_x, their_game.ball_x, $random(seed))
      if (one_in(30)) `POKE(our_game.ball_y, their_game.ball_y, $random(seed))
      if (one_in(90)) `POKE(our_game.paddle_x, their_game.paddle_x, $random(seed))
      if (one_in(900)) `POKE(our_game.bricks, their_game.bricks, one_in(4) ? 0 : $random(seed))
      if (cycle < 200_000 && one_in(99)) `POKE(our_nes.scan_y, their_nes.scan_y, $random(seed))
      at = $unsigned($random(seed)) % 960;
      if (one_in(99)) `POKE(our_nes.name_table[at], their_nes.name_table[at], word % 18)
      at = at % 256;
      if (one_in(99)) `POKE(our_nes.pattern_table[at], their_nes.pattern_table[at], $random(seed))
    end
    $finish;
  end
endmodule
