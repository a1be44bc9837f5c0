// Right: its counters start at the sync pulses, and not at the picture.
module video (
    input  logic       clk, rst_n, left_button, right_button,
    output logic       hsync_n, vsync_n,
    output logic [3:0] vga_red, vga_green, vga_blue,
    output logic [6:0] seg,
    output logic [1:0] an
);
    logic       enable, h_active, v_active, frame_done;
    logic [9:0] sx, sy;

    always_ff @(posedge clk) enable <= rst_n ? ~enable : 1'b0;

    scanner #(.FIRST_COLUMN(656), .FIRST_ROW(490)) timing (
        clk, ~rst_n, enable, sx, sy, h_active, v_active, frame_done);
    game logic_and_art (clk, ~rst_n, frame_done, left_button, right_button, sy[4], sx, sy,
                        {vga_red, vga_green, vga_blue}, seg);

    always_comb {hsync_n, vsync_n, an} = {~h_active, ~v_active, ~sy[4], sy[4]};
endmodule
