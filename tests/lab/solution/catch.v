// The lab: Catch, in 640x480 at 60 Hz from a clock of 50 MHz.
//
// The screen is black, with a green floor from y = 470 down. A white paddle of 80 by 10 stands on
// it, first at x = 280, and the buttons move it by 8 a frame. A red ball of 10 by 10 starts at
// (380, 0) and falls by 23 a frame. At y = 460 it scores if it is over the paddle, and starts again
// 90 further left. Two scanned digits show the score. The game steps as the picture ends.
module catch (
    input            clk, reset, btn_left, btn_right,
    output           hsync, vsync,
    output     [3:0] red, green, blue,
    output reg [6:0] seg,
    output     [1:0] an
);
    reg       tick;
    reg [9:0] x, y, paddle, ball_x, ball_y;
    reg [7:0] score;

    always @(posedge clk) tick <= reset ? 1'b0 : ~tick;

    always @(posedge clk)
        if (reset) {x, y} <= 0;
        else if (tick) begin
            x <= x == 799 ? 10'd0 : x + 10'd1;
            if (x == 799) y <= y == 524 ? 10'd0 : y + 10'd1;
        end

    always @(posedge clk)
        if (reset) {paddle, ball_x, ball_y, score} <= {10'd280, 10'd380, 10'd0, 8'd0};
        else if (tick && x == 0 && y == 480) begin
            paddle <= paddle + (btn_right ? 10'd8 : 10'd0) - (btn_left ? 10'd8 : 10'd0);
            ball_y <= ball_y == 460 ? 10'd0 : ball_y + 10'd23;
            if (ball_y == 460) ball_x <= ball_x - 10'd90;
            if (ball_y == 460 && ball_x + 10 > paddle && ball_x < paddle + 80) score <= score + 8'd1;
        end

    wire is_visible = x < 640 && y < 480;
    wire on_ball    = x >= ball_x && x < ball_x + 10 && y >= ball_y && y < ball_y + 10;
    wire on_paddle  = x >= paddle && x < paddle + 80 && y >= 460 && y < 470;
    wire [11:0] ink = on_ball ? 12'hF00 : on_paddle ? 12'hFFF : y >= 470 ? 12'h080 : 12'h000;

    assign {red, green, blue} = is_visible ? ink : 12'h000;
    assign hsync = !(x >= 656 && x < 752);
    assign vsync = !(y >= 490 && y < 492);

    assign an = y[5] ? 2'b01 : 2'b10;
    always @*
        case (y[5] ? score[7:4] : score[3:0])
            0:       seg = 7'b1000000;
            1:       seg = 7'b1111001;
            2:       seg = 7'b0100100;
            default: seg = 7'b0110000;
        endcase
endmodule
