# +gamevpi.auto: a picture with no testbench, or with no edit to one.
load helpers

# design NAME PORTS CLOCK RESET_N BODY: a module with no testbench, around a video_source.
design() {
    echo "module $1 ($2); wire h, v, e; wire [11:0] c;
        video_source #($TINY) source ($3, $4, h, v, e, c); $5 endmodule" >>design.v
    compile design.v
}

@test "it wires up Tiny Tapeout's ports" {
    design tt_um_x 'input [7:0] ui_in, uio_in, output [7:0] uo_out, uio_out, input ena, clk, rst_n' \
        clk 'rst_n && ena' 'assign uo_out = {h, c[2], c[4], c[8], v, c[3], c[5], c[9]} ^ ui_in;'
    passes +gamevpi.auto
    says 'driving tt_um_x: clk=clk reset=rst_n' 'ena=1'
    pictures 'same("frame_0000.png", paint(32, 24, lambda x, y: 85 * (x % 4 << 16 | y % 4 << 8 | 2)))'
}

@test "it knows board names, gives an active-high reset a real edge, and sets inputs" {
    design top 'input CLOCK_50, i_Reset, btn_n, input [3:0] sw, output VGA_HS, VGA_VS, output [3:0] VGA_R, vgaGreen, o_blue' \
        CLOCK_50 '!i_Reset' 'reg ok; always @(posedge i_Reset) ok <= btn_n && sw == 10;
        assign {VGA_HS, VGA_VS, VGA_R, vgaGreen, o_blue} = {h, v, c & {12{ok}}};'
    passes +gamevpi.auto +gamevpi.set=sw=0xA +gamevpi.frames=2
    pictures 'same("frame_0001.png", card(32, 24, 1))'
    fails +gamevpi.auto +gamevpi.set=sw=16
    says 'at most 4 bits'
    fails +gamevpi.auto +gamevpi.set=switch=1
    says 'those are: btn_n, sw'
}

@test "a board's first key is its reset, unless another is named" {
    design top 'input CLOCK_50, input [3:0] KEY, output hs, vs, output [11:0] rgb' CLOCK_50 'KEY[0] & KEY[2]' \
        'assign {hs, vs, rgb} = {h, v, c};'
    passes +gamevpi.auto
    says 'reset=KEY[0]' 'reset_active=low'
    passes +gamevpi.auto '+gamevpi.reset=KEY[2]'
    says 'reset=KEY[2]'
    pictures 'same("frame_0000.png", card(32, 24))'
}

@test "an ambiguous guess lists the candidates, and plusargs settle it" {
    design top 'input clk_25, clk_100, go, output hs, vs, output [11:0] stuff' clk_25 go \
        'assign {hs, vs, stuff} = {h, v, c};'
    fails +gamevpi.auto
    says '+gamevpi.rgb=' 'its outputs: hs, vs, stuff'
    passes +gamevpi.auto +gamevpi.rgb=stuff +gamevpi.reset=go +gamevpi.reset_active=low
    pictures 'same("frame_0000.png", card(32, 24))'
}

@test "it takes a data enable, and asks which of two designs" {
    design one 'input clk, rst, output de, vsync, output [11:0] rgb' clk '!rst' 'assign {de, vsync, rgb} = {e, v, c};'
    design two 'input clk, rst, output de, vsync, output [11:0] rgb' clk '!rst' 'assign {de, vsync, rgb} = {e, v, ~c};'
    fails +gamevpi.auto
    says '+gamevpi.top= among: one, two'
    passes +gamevpi.auto +gamevpi.top=one
    pictures 'same("frame_0000.png", card(32, 24))'
}

@test "under a testbench it only listens" {
    video "$TINY" '#60000;'
    passes +gamevpi.auto
    says 'listening to tb.source'
    pictures 'same("frame_0001.png", card(32, 24, 1))'
}

@test "a design that never syncs ends the run, and +gamevpi.zero starts it as an FPGA would" {
    design top 'input clk, output hsync, vsync, output [11:0] rgb' clk up.ready \
        'if (1) begin : up reg ready; reg [3:0] seen[0:1];
          always @(posedge clk) ready <= ready ^ (!ready && !seen[1]); end
        assign {hsync, vsync, rgb} = {h, v, c};'
    fails +gamevpi.auto +gamevpi.timeout=1000
    says 'hsync is stuck at X'
    passes +gamevpi.auto +gamevpi.zero
    pictures 'same("frame_0000.png", card(32, 24))'
}

@test "it draws a known design" {
    compile "$ROOT/rtl/nes_background.v"
    passes +gamevpi.auto
    pictures 'nes_hash("frame_0000.png") == "22d7dc526105bf1f"'
}
