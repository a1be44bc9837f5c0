# Projects as the owners of boards keep them.
load helpers

@test "a soft CPU is stubbed in a run with no checks, and that is reported" {
    shows_if 'code == 0' 'wire [7:0] code; soc system (.clk_clk(clk), .keycode_export(code));'
    gives_the_card design.v
    says 'soc is a Qsys system' 'as --stub=soc does'
    echo 'module soc (input clk_clk, output [7:0] keycode_export); soc_nios2_gen2_0 cpu (clk_clk, keycode_export); endmodule' >soc.v
    gives_the_card .
    says 'soc is a Nios system'
    gamevpi 1 . --junit=j.xml
    says 'a run with checks needs --stub=soc'
    echo "module top ($PINS); block system (.reset_rtl_0(rst_n), .h(hs), .v(vs), .c(rgb)); endmodule" >design.v
    gamevpi 1 design.v
    says 'the video comes out of block, which is a MicroBlaze system'
}

@test "the video is taken from before an HDMI encoder that is encrypted" {
    design top 'input clk, rst_n, output tmds_clk_p, output [2:0] tmds_d_p' clk rst_n \
        'wire hsync = h, vsync = v; wire [11:0] rgb = c; DVI_TX tx (.I_hs(hsync), .I_vs(vsync), .I_rgb(rgb), .O_clk_p(tmds_clk_p), .O_p(tmds_d_p));'
    printf '%s\n' '`pragma protect begin_protected' '`pragma protect data_block' 'q8/+Zm9v==' '`pragma protect end_protected' >tx.v
    gives_the_card design.v tx.v
    says 'DVI_TX is an HDMI encoder'
}

@test "a top in another language is named as that, and its helpers are not offered" {
    shows_if 1 ''
    echo 'entity Game is end; architecture a of Game is component TOP is end component; begin end;' >main.vhd
    gamevpi 1 .
    says 'the top is in main.vhd, which is VHDL'
    echo 'set_global_assignment -name TOP_LEVEL_ENTITY game' >a.qsf
    gamevpi 1 .
    says 'names the top game, which is VHDL, in main.vhd'
    never_says --top
    gives_the_card . --top=top
}

@test "of several tops, a pin file's name chooses one" {
    shows_if 0 ''
    echo "module game ($PINS); video_source #($TINY) source (clk, rst_n, hs, vs, , rgb); endmodule" >game.v
    gamevpi 1 .
    says 'several modules could be the top'
    touch game.ucf
    gives_the_card .
}

@test "a flat first frame is passed over, unless a frame is asked for or checked" {
    design top "$PINS" clk rst_n 'reg [2:0] n = 0; always @(posedge v) if (rst_n && n < 7) n <= n + 1;
        assign {hs, vs, rgb} = {h, v, n >= `FROM ? c : e ? 12'"'hFFF : 12'h0};"
    gamevpi 0 design.v -DFROM=2
    says 'is the first that is not'
    pictures 'set(colours("frame_0000.png")) == {0xFFFFFF}'
    [ "$(find . -name 'frame_*' | wc -l)" = 2 ]
    rm frame_*
    gamevpi 0 design.v -DFROM=8
    says 'are each of one colour'
    gamevpi 0 design.v -DFROM=2 --frames=1
    gamevpi 0 design.v -DFROM=2 --junit=j.xml
    [ "$(find . -name 'frame_*' | wc -l)" = 1 ]
}

@test "a data enable may be gated by its clock, and vsync may never pulse" {
    is_long
    design top 'input clk, rst_n, output de, vs, output [11:0] rgb' clk rst_n 'assign {de, vs, rgb} = {e && clk, `VSYNC, c};'
    gives_the_card design.v -DVSYNC=v --junit=j.xml
    gamevpi 0 design.v -DVSYNC="1'b0"
    says 'vsync never pulses' 'size=32x24 clocks=1 delay=0'
}

@test "colour that is never blanked is not taken to lag" {
    design top 'input clk, rst_n, output de, vs, output [11:0] rgb' clk rst_n \
        "assign {de, vs, rgb} = {e, v, source.x >= 9 && source.x < 34 ? 12'hF00 : 12'h0};"
    gamevpi 0 design.v
    says 'delay=0'
}

@test "the advice fits the cause" {
    design top 'input clk, output hs, vs, output [11:0] rgb' pix "1'b1" "reg pix; always @(posedge clk) pix <= !pix; $WIRED"
    gamevpi 1 design.v --pixel_clock=pix
    says --zero
    never_says 'always #10'
    shows_if 'y' $'wire y;\n`ifdef SIM\nassign y = 1;\n`else\nhard_cell cell_0 (.Y(y));\n`endif\n'
    gamevpi 1 design.v
    says 'is not needed with -D SIM'
    never_says --stub
    design other 'input clk, output hs, vs, output [11:0] rgb' pix_clk "1'b1" "wire pix_clk, tick; maker m (.in(clk), .out(pix_clk), .tick(tick)); $WIRED"
    gamevpi 1 design.v --top=other
    says 'add --clock_wrapper=maker'
    never_says --stub
}

@test "a design that needs SDRAM, a mouse or MiSTer's framework gets a message, and one that only has the pins is not" {
    while IFS='|' read -r words ports items; do
        rm -f design.v
        design top "$PINS, $ports" clk rst_n "$WIRED $items"
        echo 'module part (input clk, output y); assign y = 0; endmodule module Ps2Mouse (input clk); wire w = clk; endmodule' >>design.v
        gives_the_card design.v --top=top
        if [ "$words" ]; then says "$words" 'not supported'; else never_says 'not supported'; fi
    done <<'END'
it drives SDRAM (DRAM_RAS_N)|output DRAM_RAS_N|part p (clk, DRAM_RAS_N);
it reads a mouse (Ps2Mouse)|input spare|Ps2Mouse m (clk);
MiSTer|inout [48:0] HPS_BUS|
|output DRAM_RAS_N, sdram_ras, input mouse_clk|assign sdram_ras = 1'b1;
END
}
