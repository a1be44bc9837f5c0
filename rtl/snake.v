// Snake on a 16x16 field, one move a clock. A cell is the byte {row, column}.
`default_nettype none

module snake #(
    parameter MAX_LENGTH = 32
) (
    input  wire                    clk,
    input  wire                    rst_n,   // asynchronous, active low
    input  wire                    up,      // high while pressed
    input  wire                    down,
    input  wire                    left,
    input  wire                    right,
    output reg  [8*MAX_LENGTH-1:0] body,    // a cell a byte, the head lowest
    output reg  [             7:0] length,  // how many of those are the snake
    output reg  [             7:0] food,
    output reg                     over     // it has hit a wall or itself, or is full grown
);
  localparam [7:0] UP = 8'hF0, DOWN = 8'h10, LEFT = 8'hFF, RIGHT = 8'h01;  // added to a cell

  reg [7:0] heading, next;
  reg crashes;
  wire [3:0] row = body[7:4], column = body[3:0];
  wire [7:0] wanted = up ? UP : down ? DOWN : left ? LEFT : right ? RIGHT : heading;
  wire [7:0] move = wanted + heading == 8'd0 ? heading : wanted;  // it cannot reverse

  integer i;
  always @* begin
    next = body[7:0] + move;
    crashes = move == UP && row == 0 || move == DOWN && row == 15 ||
              move == LEFT && column == 0 || move == RIGHT && column == 15;
    for (i = 1; i < MAX_LENGTH; i = i + 1)  // the tail's cell is about to be free
      if (i + 1 < length && body[8*i+:8] == next) crashes = 1;
  end

  always @(posedge clk or negedge rst_n)
    if (!rst_n) begin
      body <= {{(8 * MAX_LENGTH - 24) {1'b0}}, 24'h82_83_84};
      length <= 3;
      heading <= RIGHT;
      food <= 8'h8A;
      over <= 0;
    end else if (over || crashes || length == MAX_LENGTH) over <= 1;
    else begin
      body <= {body[8*MAX_LENGTH-9:0], next};
      heading <= move;
      if (next == food) begin
        length <= length + 1;
        food <= food * 8'd5 + 8'd51;  // visits every cell before it repeats
      end
    end
endmodule

`default_nettype wire
