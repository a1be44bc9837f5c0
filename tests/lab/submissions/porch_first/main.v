// Right: its counters start at the front porches, and only its syncs are registered.
module main (
    input            clk_50mhz, reset_button, move_left, move_right,
    output reg       hsync, vsync,
    output     [3:0] red, green, blue,
    output     [6:0] seg,
    output     [1:0] an
);
    reg        strobe;
    wire [9:0] h_pos, v_pos;
    wire       next_hsync, next_vsync, animate;

    always @(posedge clk_50mhz) begin
        strobe <= reset_button ? 1'b0 : strobe + 1'b1;
        hsync  <= !next_hsync;
        vsync  <= !next_vsync;
    end

    scanner #(640, 481) beam (clk_50mhz, reset_button, strobe, h_pos, v_pos, next_hsync, next_vsync, animate);
    game world (clk_50mhz, reset_button, animate, move_left, move_right, v_pos[2], h_pos, v_pos,
                {red, green, blue}, seg);

    assign an = v_pos[2] ? 2'b01 : 2'b10;
endmodule
