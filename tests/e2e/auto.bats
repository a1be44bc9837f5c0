# A picture with no testbench. These run on both engines.
# needs: film
load helpers

@test "it wires up Tiny Tapeout's ports" {
    design tt_um_x 'input [7:0] ui_in, uio_in, output [7:0] uo_out, uio_out, input ena, clk, rst_n' \
        clk 'rst_n && ena' 'assign uo_out = {h, c[2], c[4], c[8], v, c[3], c[5], c[9]} ^ ui_in;'
    gamevpi 0 design.v
    says 'driving tt_um_x: clk=clk reset=rst_n' 'ena=1'
    pictures 'same("frame_0000.png", paint(32, 24, lambda x, y: 85 * (x % 4 << 16 | y % 4 << 8 | 2)))'
}

@test "it knows board names, gives an active-high reset a real edge, and sets inputs" {
    design top 'input CLOCK_50, i_Reset, btn_n, input [3:0] sw, output VGA_HS, VGA_VS, output [3:0] VGA_R, vgaGreen, o_blue' \
        CLOCK_50 '!i_Reset' 'reg ok; always @(posedge i_Reset) ok <= btn_n && sw == 10;
        assign {VGA_HS, VGA_VS, VGA_R, vgaGreen, o_blue} = {h, v, c & {12{ok}}};'
    gamevpi 0 design.v --set=sw=0x2 '--set=sw[3]=1' --frames 2
    pictures 'same("frame_0001.png", card(32, 24, 1))'
    gamevpi 1 design.v --set=sw=16
    says 'at most 4 bits'
    gamevpi 1 design.v --set=switch=1
    says 'those are: btn_n, sw'
}

@test "a doubt lists the ports, and a flag settles it" {
    design top 'input clk_25, clk_100, rst_n, output hs, vs, output [11:0] stuff' clk_25 rst_n \
        'assign {hs, vs, stuff} = {h, v, c};'
    gamevpi 1 design.v
    says '--rgb=' 'its outputs: hs, vs, stuff'
    gamevpi 0 design.v --rgb=stuff
    pictures 'same("frame_0000.png", card(32, 24))'
}

@test "any bit or slice can be a sync or a colour" {
    design top 'input clk, rst_n, output [79:0] wide' clk rst_n 'wire [2:7] up = {h, v, c[3:0]};
        assign wide = {16'"'"'d0, c, h, v, 50'"'"'d0};'
    gives_the_card design.v '--hsync=wide[51]' '--vsync=wide[50]' '--rgb=wide[63:52]'
    says 'hsync=wide[51] vsync=wide[50] rgb=wide[63:52]'
    gives_the_card design.v '--hsync=up[2]' '--vsync=up[3]' '--r=c[11:10],source.rgb[9],wide[60]' '--g=wide[59:56]' '--b=up[4:7]'
    says 'b=up[4:7]'
    for slice in 'c[3:11]' 'c[12:1]' 'c[3:]'; do
        gamevpi 1 design.v --hsync=h --vsync=v "--rgb=$slice"
        says 'the bits of c are [11:0]'
    done
    gamevpi 1 design.v --hsync=h --vsync=v --rgb=wide
    says 'the design has no signal of that name'
    gamevpi 1 design.v --hsync=h --vsync=v '--rgb=wide[79:68]'
    says 'only the lowest 64 bits'
}

@test "a design may lack a colour, unless another pin could be it" {
    only_green='all(c & 0xFF00FF == 0 for c in colours("frame_0000.png")) and colour("frame_0000.png", 3, 15) == 0xFF00'
    design top 'input clk, rst_n, output hs, vs, led, output [3:0] green' clk rst_n 'assign {hs, vs, green, led} = {h, v, c[7:4] | e, e};'
    gamevpi 0 design.v
    says 'r=none g=green b=none'
    pictures "$only_green"
    sed -i 's/led/rouge/g' design.v && rm frame_0000.png
    gamevpi 1 design.v
    gamevpi 0 design.v --g=green
    pictures "$only_green"
}

@test "the syncs are found in the control bits of an HDMI encoder" {
    while read -r lanes; do
        rm -f design.v
        design top 'input clk, rst_n, output [2:0] tmds' clk rst_n "wire [5:0] k = {v, h};
            wire [23:0] d = e ? {{2{c[11:8]}}, {2{c[7:4]}}, {2{c[3:0]}}} : -1; $lanes"
        echo 'module lane (input clk, de, input [1:0] ctrl, input [7:0] din, output q); assign q = ^{de, ctrl, din}; endmodule
            module pair (input blank, c1, c0, input [7:0] din, output q); assign q = ^{blank, c0, c1, din}; endmodule' >>design.v
        gives_the_card design.v --top=top
    done <<'END'
for (genvar i = 0; i < 3; i++) begin : each lane l (clk, e, k[2*i+:2], d[8*i+:8], tmds[i]); end
pair enc_r (!e, 1'b0, 1'b0, d[23:16], tmds[2]), enc_g (!e, 1'b0, 1'b0, d[15:8], tmds[1]), enc_b (!e, v, h, d[7:0], tmds[0]);
END
}

@test "it takes a panel with a data enable and no vsync, and asks which of two designs" {
    design one 'input clk, rst, output de, output [11:0] rgb' clk '!rst' 'assign {de, rgb} = {e, c};'
    design two 'input clk, rst, output de, output [11:0] rgb' clk '!rst' 'assign {de, rgb} = {e, ~c};'
    gamevpi 1 design.v
    says '--top=one' '--top=two'
    gamevpi 0 design.v --top=one
    pictures 'same("frame_0000.png", card(32, 24))'
}

@test "a DAC's blanking pin gives the crop, and a pixel enable the width" {
    design top 'input clk, rst_n, output ce_pixel, hs, vs, blank_n, output [11:0] rgb' 'phase[1]' rst_n \
        "reg [1:0] phase = 0; always @(posedge clk) phase <= phase == 2 ? 0 : phase + 1;
        assign {ce_pixel, hs, vs, blank_n, rgb} = {phase == 2, h, v, e, e ? c : 12'hA5A};"
    gamevpi 0 design.v
    pictures 'same("frame_0000.png", card(32, 24))'
}

@test "--blank and --pixel_enable name pins that have no usual name, and none leaves one out" {
    # dac ENABLE BLANKING: a design with those two pins. Its colour is lit in the blanking.
    dac() {
        rm -f design.v
        design top "input clk, rst_n, output $1, hs, vs, $2, output [11:0] rgb" 'phase[1]' rst_n \
            "reg [1:0] phase = 0; always @(posedge clk) phase <= phase + 1;
            assign {$1, hs, vs, $2, rgb} = {phase == 2, h, v, e, e ? c : 12'hA5A};"
    }
    dac tick shutter
    gives_the_card design.v --blank=shutter --pixel_enable=tick
    gamevpi 0 design.v --pixel_enable=tick
    pictures '0xAA55AA in colours("frame_0000.png")'
    gamevpi 0 design.v --blank=shutter
    pictures 'load("frame_0000.png").size == (128, 24)'
    gamevpi 1 design.v --blank=nothing
    says '--blank=nothing'

    dac ce_pixel blank_n
    gamevpi 0 design.v --blank=none
    pictures '0xAA55AA in colours("frame_0000.png")'
    gamevpi 0 design.v --pixel_enable=none
    pictures 'load("frame_0000.png").size == (128, 24)'
}

@test "video behind serial pins is taken from inside, on the clock that makes it" {
    design top 'input clk, rst_n, output [2:0] tmds_p' clk_pix rst_n 'reg clk_pix = 0; always @(posedge clk) clk_pix <= !clk_pix;
        encoder dvi (clk_pix, e, v, c, tmds_p);'
    echo 'module encoder (input clk_pix, de, vsync, input [11:0] rgb, output [2:0] tmds); assign tmds = 0; endmodule' >>design.v
    gamevpi 0 design.v
    says 'pixel_clock=dvi.clk_pix'
    pictures 'same("frame_0000.png", card(32, 24))'
}

@test "logic that reads only first values runs all the same" {
    design top "$PINS" clk rst_n 'reg [3:0] state = 0; reg [3:0] r, g, b;
        always @* r = ~state;
        if (1) always@(*)if (state) g = 0; else g = 15; else initial g = 0;
        always @(state) b <= ~state;
        assign {hs, vs, rgb} = {h, v, c & {r, g, b}};'
    gamevpi 0 design.v
    pictures 'same("frame_0000.png", card(32, 24))'
}

@test "a function follows the signals that it reads behind its arguments" {
    design top "$PINS" clk rst_n 'reg [3:0] n; wire [3:0] all = 15;
        function [3:0] part(input [1:0] which); part = c >> 4 * which & all; endfunction
        function [3:0] blue; input unused; for (n = 0; n < 4; n = n + 1) blue[n] = c[n]; endfunction
        function integer twice(input integer c); twice = 2 * c; endfunction
        localparam RED = twice(1);
        assign {hs, vs, rgb} = {h, v, part(RED), part(1), blue(0)};'
    gamevpi 0 design.v
    pictures 'same("frame_0000.png", card(32, 24))'
}

@test "a design that starts at zero sees no edge in its first values" {
    design top "$PINS, input fire" clk rst_n 'reg [11:0] shots = 0;
        always @(negedge fire) shots <= shots + 1; assign {hs, vs, rgb} = {h, v, c ^ shots};'
    gamevpi 0 design.v --zero
    pictures 'same("frame_0000.png", card(32, 24))'
}

@test "a black frame is reported" {
    design top "$PINS" clk rst_n 'assign {hs, vs, rgb} = {h, v, 12'"'"'d0};'
    gamevpi 0 design.v
    says 'frame 0 is all black'
}

@test "a register with no reset fails, and --zero starts it as an FPGA would" {
    design top "$PINS" clk rst_n 'reg dim; always @(posedge clk) dim <= dim; assign {hs, vs} = {h, v}, rgb = e ? c >> dim : 0;'
    gamevpi 1 design.v
    says '768 pixels of frame 0 are X or Z'
    gamevpi 0 design.v --zero
    pictures 'same("frame_0000.png", card(32, 24))'
    rm design.v
    design top "$PINS" clk rst_n 'reg late; always @(posedge clk) late <= late; assign {hs, vs, rgb} = {h ^ late, v, c};'
    gamevpi 1 design.v --timeout=1000
    says top.late
    [ "$ENGINE" = verilator ] || says 'hsync is stuck at X'
}

@test "a power-up delay is waited out" {
    design top 'input clk, output hs, vs, output [11:0] rgb' clk 'waited[16]' \
        "reg [16:0] waited = 0; always @(posedge clk) waited <= waited + !waited[16]; $WIRED"
    gamevpi 0 design.v
    pictures 'same("frame_0000.png", card(32, 24))'
}

@test "keys are bound by name and by flag, at their active level, and a script replays them" {
    design top 'input clk, rst_n, btn_left, fire_n, input [3:0] sw, output hs, vs, output [11:0] rgb' clk rst_n \
        'assign {hs, vs, rgb} = {h, v, e ? {{4{btn_left}}, {4{!fire_n}}, sw | 4'"'"'d1} : 12'"'"'d0};'
    printf '%s\n' 'Left down 2' 'Space down 3' 'Q down 3' 'Left up 4' 'end 5' >keys
    gamevpi 0 design.v --input=keys '--key=Q=sw[2]' --record=f%d.png
    says 'Q=sw[2]' 'Left=btn_left' 'Space=fire_n'
    pictures '[list(colours(f"f{n}.png")) for n in (1, 2, 3, 4)] == [[0x11], [0xFF0011], [0xFFFF55], [0xFF55]]'
    gamevpi 1 design.v --input=keys --key=Q=clk
    says 'not a clock'
}

@test "the gamepad sends its report as the Pmod does" {
    design tt_um_x 'input [7:0] ui_in, input clk, rst_n, output hs, vs, output [11:0] rgb' clk rst_n \
        'reg [23:0] shifted = 0, report = 0; reg [1:0] was = 0;
        always @(posedge clk) begin was <= ui_in[5:4];
          if (ui_in[5] && !was[1]) shifted <= {shifted, ui_in[6]};
          if (ui_in[4] && !was[0]) report <= shifted; end
        assign {hs, vs, rgb} = {h, v, e ? report[11:0] ^ report[23:12] : 12'"'"'d0};'
    printf '%s\n' 'B down 2' 'Up down 2' 'R down 2' 'end 4' >keys
    gamevpi 0 design.v --gamepad --input=keys
    pictures 'list(colours("frame_0003.png")) == [0x7777EE]'
}

@test "sound is found by its name, and an MP4 has it in step" {
    design top "$PINS, output speaker" clk rst_n "reg [4:0] phase = 0; always @(posedge clk) phase <= phase + 1;
        assign speaker = phase[4]; $WIRED"
    gamevpi 1 design.v --audio=a.wav
    says '--hz=25175000'
    gamevpi 0 design.v --audio=a.wav --hz=48000 --frames=40 --record=film.mp4
    says 'speaker=speaker'
    pictures 'abs(loudest("a.wav") - 1500) < 3'
    run ffprobe -v error -show_entries stream=duration -of csv=p=0 film.mp4
    pictures "all(abs(seconds - 1) < 0.04 for seconds in (${lines[0]}, ${lines[1]}))"
}

@test "a key lands on the same clock whichever checks and outputs are asked for" {
    MODE=$QUARTER design top "$PINS, input left" clk rst_n "$WIRED always @(left) if (rst_n) \$display(\"key at %0d\", source.now);"
    printf '%s\n' 'Left down 1' 'Left up 2' 'end 3' >keys
    for flags in '' --frames=3 '--golden=g%d.png --update' --check_timing; do
        # shellcheck disable=SC2086  # several flags
        gamevpi 0 design.v --input=keys --zero $flags
        grep 'key at [0-9]\{5\}' <<<"$output" | xargs >>landings
    done
    [ "$(sort -u landings | wc -w)" = 6 ]
}

@test "the clock that makes the sync is found under any name, and a golden from the pin's clock fits" {
    design top "$PINS" q rst_n "reg q = 0; always @(posedge clk) q <= !q; wire pix_clk = e; $WIRED"
    gamevpi 0 design.v --golden=g.png --update --pixel_clock=clk --clocks=2
    gamevpi 0 design.v --golden=g.png
    says pixel_clock=q
    pictures 'same("g.png", card(32, 24))'
}

@test "outputs that look like video or a device, and that nothing reads, are named" {
    design top "$PINS, output [2:0] tmds_p, output lcd_rs, vga_clk, debug, output [3:0] led" clk rst_n \
        "$WIRED assign {tmds_p, lcd_rs, vga_clk, debug, led} = 0;"
    gives_the_card design.v
    says 'does not read the pins tmds_p, lcd_rs, so no picture or check covers'
    rm design.v
    design top "$PINS, output [6:0] HEX0" clk rst_n "$WIRED assign HEX0 = 0;"
    gives_the_card design.v
    never_says 'does not read'
}
