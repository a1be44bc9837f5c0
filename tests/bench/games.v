// Three games for `make bench`, written as students write them for a board with a 100 MHz clock.
// Each gives 640x480, and plays itself.

module sync_640x480 (input clk, reset, enable, output reg [9:0] h_count, v_count,
                     output hsync, vsync, video_on, frame_end);
  always @(posedge clk or posedge reset)
    if (reset) begin
      h_count <= 0;
      v_count <= 0;
    end else if (enable) begin
      if (h_count == 799) begin
        h_count <= 0;
        v_count <= v_count == 524 ? 0 : v_count + 1;
      end else
        h_count <= h_count + 1;
    end
  assign hsync = !(h_count >= 656 && h_count < 752), vsync = !(v_count >= 490 && v_count < 492);
  assign video_on = h_count < 640 && v_count < 480, frame_end = enable && h_count == 0 && v_count == 481;
endmodule

module debounce (input clk, button, output reg is_down = 0);
  reg [1:0] seen = 0;
  reg [19:0] count = 0;
  always @(posedge clk) begin
    seen <= {seen[0], button};
    if (seen[1] == is_down) count <= 0;
    else if (count == 999_999) is_down <= seen[1];
    else count <= count + 1;
  end
endmodule

// A loop over objects at each pixel, all on the fast clock.
module invaders (input clk, reset, left, right, output hsync, vsync, output reg [11:0] rgb);
  localparam ALIENS = 40, STARS = 100;
  reg [1:0] phase = 0;
  always @(posedge clk) phase <= phase + 1;
  wire [9:0] x, y;
  wire video_on, frame_end, goes_left, goes_right;
  sync_640x480 sync (clk, reset, phase == 0, x, y, hsync, vsync, video_on, frame_end);
  debounce of_left (clk, left, goes_left), of_right (clk, right, goes_right);

  reg [9:0] alien_x[0:ALIENS-1], alien_y[0:ALIENS-1], star_x[0:STARS-1], star_y[0:STARS-1];
  reg [9:0] ship_x, shot_x, shot_y;
  reg [ALIENS-1:0] is_alive;
  reg [6:0] march;
  integer i, j, k;
  initial for (k = 0; k < STARS; k = k + 1) {star_x[k], star_y[k]} = {10'(k * 211 % 640), 10'(k * 97 % 480)};
  always @(posedge clk)
    if (reset) begin
      for (i = 0; i < ALIENS; i = i + 1) begin
        alien_x[i] <= 60 + i % 10 * 44;
        alien_y[i] <= 40 + i / 10 * 36;
      end
      {is_alive, march, ship_x, shot_x, shot_y} <= {{ALIENS{1'b1}}, 7'd0, 10'd300, 10'd315, 10'd440};
    end else if (frame_end) begin
      march <= march + 1;
      ship_x <= ship_x + goes_right - goes_left;
      shot_y <= shot_y - 8;
      if (shot_y < 8) {shot_x, shot_y} <= {ship_x + 10'd15, 10'd440};
      for (i = 0; i < ALIENS; i = i + 1) begin
        alien_x[i] <= march[6] ? alien_x[i] - 1 : alien_x[i] + 1;
        if (is_alive[i] && shot_x >= alien_x[i] && shot_x < alien_x[i] + 28 &&
            shot_y >= alien_y[i] && shot_y < alien_y[i] + 20) begin
          is_alive[i] <= 0;
          shot_y <= 0;
        end
      end
    end

  reg is_alien, is_star;
  always @* begin
    is_alien = 0;
    is_star = 0;
    for (j = 0; j < ALIENS; j = j + 1)
      if (is_alive[j] && x >= alien_x[j] && x < alien_x[j] + 28 && y >= alien_y[j] && y < alien_y[j] + 20)
        is_alien = 1;
    for (j = 0; j < STARS; j = j + 1)
      if (x == star_x[j] && y == star_y[j]) is_star = 1;
  end
  wire is_ship = x >= ship_x && x < ship_x + 32 && y >= 450 && y < 466;
  wire is_shot = x >= shot_x && x < shot_x + 2 && y >= shot_y && y < shot_y + 8;
  always @(posedge clk)
    rgb <= !video_on ? 0 : is_ship ? 12'h0F0 : is_shot ? 12'hFF0 : is_alien ? 12'hF0F : is_star ? 12'hFFF : 12'h002;
endmodule

// A grid on a divided clock, with a game that runs on a slower one still.
module blocks (input clk, reset, left, right, output hsync, vsync, output reg [11:0] rgb);
  reg [1:0] divider = 0;
  reg [21:0] game_count = 0;
  reg game_clk = 0;
  reg [15:0] random = 1;
  always @(posedge clk) begin
    divider <= divider + 1;
    random <= {random[14:0], random[15] ^ random[13] ^ random[12] ^ random[10]};
    game_count <= game_count == 999_999 ? 0 : game_count + 1;
    if (game_count == 0) game_clk <= !game_clk;
  end
  wire pixel_clk = divider[1];
  wire [9:0] x, y;
  wire video_on, goes_left, goes_right;
  sync_640x480 sync (pixel_clk, reset, 1'b1, x, y, hsync, vsync, video_on, );
  debounce of_left (clk, left, goes_left), of_right (clk, right, goes_right);

  reg [9:0] grid[0:19];
  reg [4:0] row;
  reg [3:0] column;
  reg [19:0] is_full;
  integer i, j;
  wire has_landed = row == 19 || grid[row+1][column];
  always @* for (j = 0; j < 20; j = j + 1) is_full[j] = &grid[j];
  always @(posedge game_clk or posedge reset)
    if (reset) begin
      for (i = 0; i < 20; i = i + 1) grid[i] <= i > 15 ? 10'h2D7 >> i % 3 : 0;
      {row, column} <= 4;
    end else if (is_full != 0) begin
      for (i = 1; i < 20; i = i + 1) if (is_full >> i != 0) grid[i] <= grid[i-1];
    end else if (has_landed) begin
      grid[row][column] <= 1;
      {row, column} <= random % 10;
    end else begin
      row <= row + 1;
      column <= column + (goes_right && column < 9) - (goes_left && column > 0);
    end

  wire is_in_well = x >= 220 && x < 420 && y >= 40 && y < 440;
  wire [4:0] cell_x = (x - 220) / 20, cell_y = (y - 40) / 20;
  wire is_edge = (x - 220) % 20 == 0 || (y - 40) % 20 == 0;
  always @*
    if (!video_on) rgb = 0;
    else if (!is_in_well) rgb = 12'h113;
    else if (is_edge) rgb = 12'h444;
    else if (cell_x == column && cell_y == row) rgb = 12'hF80;
    else rgb = grid[cell_y][cell_x] ? {4'h2, cell_y[3:0], 4'hF} : 12'h000;
endmodule

module sprite #(parameter SEED = 0) (input clk, input [9:0] x, y, at_x, at_y, output reg is_on,
                                     output reg [11:0] colour);
  reg [11:0] picture[0:1023];
  integer i;
  initial for (i = 0; i < 1024; i = i + 1)
    picture[i] = (i % 32 - 16) ** 2 + (i / 32 - 16) ** 2 > 240 ? 0 : 12'h111 | (i / 4 * 37 + SEED * 600);
  wire is_inside = x >= at_x && x < at_x + 32 && y >= at_y && y < at_y + 32;
  wire [9:0] address = (y - at_y) * 32 + (x - at_x);
  always @(posedge clk) begin
    colour <= picture[address];
    is_on <= is_inside;
  end
endmodule

// Sprites from memories, over tiles from another.
module aquarium (input clk, reset, left, right, output hsync, vsync, output reg [11:0] rgb);
  localparam FISH = 8;
  reg [1:0] phase = 0;
  always @(posedge clk) phase <= phase + 1;
  wire [9:0] x, y;
  wire video_on, frame_end, goes_left, goes_right;
  sync_640x480 sync (clk, reset, phase == 0, x, y, hsync, vsync, video_on, frame_end);
  debounce of_left (clk, left, goes_left), of_right (clk, right, goes_right);

  wire [FISH-1:0] is_on;
  wire [11:0] colours[0:FISH-1];
  for (genvar n = 0; n < FISH; n = n + 1) begin : fish
    reg [9:0] at_x;
    always @(posedge clk)
      if (reset) at_x <= 70 * n;
      else if (frame_end) at_x <= at_x > 600 ? 0 : at_x + 1 + n % 3 + goes_right - goes_left;
    sprite #(n) sprite (clk, x, y, at_x, 10'(30 + 52 * n), is_on[n], colours[n]);
  end

  reg [11:0] tiles[0:255], water;
  integer i, j;
  initial for (i = 0; i < 256; i = i + 1) tiles[i] = 12'h038 + (i % 16 / 4 ^ i / 64) * 12'h011;
  always @(posedge clk) water <= tiles[{y[3:0], x[3:0]}];
  always @* begin
    rgb = water;
    for (j = 0; j < FISH; j = j + 1) if (is_on[j] && colours[j] != 0) rgb = colours[j];
    if (!video_on) rgb = 0;
  end
endmodule
