// Counts the pixels and lines of 640x480. It starts in the picture, unless it is told otherwise.
module scanner #(parameter FIRST_COLUMN = 0, FIRST_ROW = 0) (
    input        clock, clear, advance,
    output [9:0] column, row,
    output       h_pulse, v_pulse, picture_ends
);
    reg [9:0] across, down;

    always @(posedge clock, posedge clear)
        if (clear) begin
            across <= 0;
            down   <= 0;
        end else if (advance && across < 799) across <= across + 10'd1;
        else if (advance) begin
            across <= 0;
            down   <= down < 524 ? down + 10'd1 : 10'd0;
        end

    assign column       = 10'((across + FIRST_COLUMN) % 800);
    assign row          = 10'((down + FIRST_ROW) % 525);
    assign h_pulse      = column >= 656 && column <= 751;
    assign v_pulse      = row == 490 || row == 491;
    assign picture_ends = advance && column == 0 && row == 480;
endmodule
