// The part that the course hands out: the game's state, and what a pixel and a digit show.
module game (
    input             clock, clear, step, left, right, tens,
    input      [9:0]  column, row,
    output reg [11:0] colour,
    output     [6:0]  segments
);
    localparam [27:0] GLYPHS = {7'b0110000, 7'b0100100, 7'b1111001, 7'b1000000};
    reg [9:0] bat, drop_column, drop_row;
    reg [1:0] caught;

    assign segments = GLYPHS[7 * (tens ? 2'd0 : caught) +: 7];

    always @(posedge clock, posedge clear)
        if (clear) begin
            bat         <= 280;
            drop_column <= 380;
            drop_row    <= 0;
            caught      <= 0;
        end else if (step) begin
            if (left != right) bat <= right ? bat + 10'd8 : bat - 10'd8;
            if (drop_row < 460) drop_row <= drop_row + 10'd23;
            else begin
                drop_row    <= 0;
                drop_column <= drop_column - 10'd90;
                if (drop_column + 9 >= bat && drop_column <= bat + 79) caught <= caught + 2'd1;
            end
        end

    wire [9:0] in_drop_x = column - drop_column, in_drop_y = row - drop_row, in_bat = column - bat;

    always @*
        if (column > 639 || row > 479) colour = 12'h000;
        else if (in_drop_x < 10 && in_drop_y < 10) colour = 12'hF00;
        else if (row > 469) colour = 12'h080;
        else colour = row > 459 && in_bat < 80 ? 12'hFFF : 12'h000;
endmodule
