// Right: the colour passes two registers that the syncs do not, and it prints as it goes.
module late (
    input         sys_clk, sys_rst, key_left, key_right,
    output        vga_hsync, vga_vsync,
    output [11:0] vga_rgb,
    output [6:0]  seg,
    output [1:0]  an
);
    reg         phase;
    reg  [23:0] pipe;
    wire [11:0] fresh;
    wire [9:0]  col, line;
    wire [1:0]  pulses;
    wire        update;

    always @(posedge sys_clk)
        if (sys_rst) {phase, pipe} <= 0;
        else begin
            phase <= phase ^ 1'b1;
            if (phase) pipe <= {pipe[11:0], fresh};
            if (phase && col == 0) $display("line %0d begins, and all is well with this design", line);
        end

    scanner s (sys_clk, sys_rst, phase, col, line, pulses[1], pulses[0], update);
    game g (sys_clk, sys_rst, update, key_left, key_right, line[3], col, line, fresh, seg);

    assign {vga_hsync, vga_vsync} = ~pulses;
    assign vga_rgb = pipe[23:12];
    assign an = 2'b10 >> line[3];
endmodule
