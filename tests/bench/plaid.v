// A 640x480 design about as small as real ones come, so that the cost of capture shows in full.
module plaid (
    input  wire       clk,
    input  wire       rst_n,
    output reg        hsync,
    output reg        vsync,
    output wire [1:0] r,
    output wire [1:0] g,
    output wire [1:0] b
);
  reg [9:0] x, y, frame;
  always @(posedge clk) begin
    hsync <= !(x >= 655 && x < 751);
    vsync <= !(y >= 490 && y < 492);
    if (!rst_n) {x, y, frame} <= 0;
    else if (x != 799) x <= x + 1;
    else begin
      x <= 0;
      y <= y == 524 ? 0 : y + 1;
      if (y == 524) frame <= frame + 1;
    end
  end

  wire visible = x < 640 && y < 480;
  wire [9:0] u = x + frame;
  assign r = visible ? {u[5], y[2]} : 2'd0;
  assign g = visible ? {u[6], u[3] ^ y[3]} : 2'd0;
  assign b = visible ? {u[7], 1'b1} : 2'd0;
endmodule
