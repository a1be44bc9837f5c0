# Digits, LEDs, switches, keyboards, pads and the serial line.
load helpers

FONT="function [6:0] font(input [3:0] v); font = 128'h71_79_5e_39_7c_77_6f_7f_07_7d_6d_66_4f_5b_06_3f >> 8 * v; endfunction"

# A host that logs each byte of a keyboard, and holds it to the protocol's times and parity.
PS2_LISTENER='reg [10:0] got; integer bits = 0; time fell = 0, changed = 0; reg listens = 1;
    always @(data_line) changed = $time;
    always @(posedge clk_line) if (fell && listens) $check($time - fell >= 30000 && $time - fell <= 50000, "low", "optional");
    always @(negedge clk_line) if (listens && $time) begin
        if (bits) $check($time - fell >= 60000 && $time - fell <= 100000, "period", "optional");
        $check($time - changed >= 5000, "set-up", "optional");
        fell = $time; got = {data_line, got[10:1]}; bits = (bits + 1) % 11;
        if (!bits) begin $check(!got[0] && ^got[9:1] && got[10], "framing", "optional"); $write("%h ", got[8:1]); end
    end'

# bench ITEMS: a testbench with no clock.
bench() {
    printf '%s\n' '`timescale 1ns / 1ns' "module tb; integer n; $1" endmodule >tb.v
    compile tb.v
}

@test "scanned digits read at either level, in either order, past a ghost" {
    local lit order
    for lit in 00 01 10 11; do
        for order in 'f' '{f[0], f[1], f[2], f[3], f[4], f[5], f[6]}'; do
            [[ $order == f || $lit == 00 ]] || continue
            testbench "$FONT reg [15:0] shown = 'h0030; reg [7:0] scan = 0; reg [3:0] late = 1; wire [6:0] f = font(shown >> 4 * scan[5:4]);
                always @(posedge clk) {scan, late} <= {scan + 8'd1, 4'b1 << scan[5:4]};
                wire [6:0] seg = ${lit:0:1} ? $order : ~$order; wire [3:0] an = ${lit:1} ? late : ~late;
                initial begin \$capture_digits(seg, an); #3000 repeat (70) #20 \$check_digits(\"0030\");
                    shown = 'h2a57; #3000 \$check_digits(\"2A57\"); \$check_digits(\"2a58\"); \$finish(0); end"
            fails
            says 'the digits read "2A57", expected "2a58"' '71 passed, 1 failed'
        done
    done
}

@test "digits that are dark, X or no letter do not pass for a number" {
    bench "$FONT reg [23:0] hex; initial begin \$capture_digits(hex);
        #1 \$check_digits(\"888\");
        hex = ~{8'h00, 1'b1, font(1), 1'b0, font(5)}; #1 \$check_digits(\"1.5\"); \$check_digits(\" 15\"); \$check_digits(\"1S\");
        \$check_digits(\"015\"); \$check_digits(\"15.\"); \$check_digits(\"1\"); \$check_digits(\"5\");
        hex[1] = 0; hex[6] = 1; hex[0] = 1; #1 \$check_digits(\"15\"); end"
    ICARUS_ONLY='it reads an X' fails
    says 'read "XXX"' 'read " 1.5", expected "015"' 'read " 1.?"' '3 passed, 6 failed'
}

@test "a scan that is too slow for an eye, or has stopped, leaves digits dark" {
    bench "$FONT reg [3:0] an = ~1; reg [6:0] seg = 0; initial begin \$capture_digits(seg, an); seg = ~font(7);
        repeat (9) #1000000 an = {an[2:0], an[3]}; \$check_digits(\"7777\");
        repeat (20) #1000000 an = an == 14 ? 13 : 14; \$check_digits(\"77\");
        repeat (8) #200000000 an = {an[2:0], an[3]}; #150000000 \$check_digits(\"7777\"); end"
    fails
    says '2 passed, 1 failed' 'expected "7777"'
}

@test "digits that are all on blur, go dark when the scan stops, and keep their places" {
    bench "$FONT reg [0:3] an = 0; reg [7:0] seg = 0; wire [6:0] f = font(0); initial begin \$capture_digits(seg, an, \"lit=low\");
        for (n = 0; n < 40; n++) begin seg = ~font(1 + n % 4); #1000; end \$check_digits(\"4444\");
        for (n = 0; n < 40; n++) begin an = 15; an[n % 4] = n % 4 < 2; seg = ~font(n % 4); #1000; end
        \$check_digits(\"32\"); \$check_digits(\"32  \"); \$check_digits(\"  32\"); an = 15; #20000 \$check_digits(\"32\"); end"
    fails
    says 'read "8888", expected "4444"' 'expected "  32"' 'read "    ", expected "32"' '2 passed, 3 failed'
    bench 'reg [7:0] seg = 1; initial begin $capture_digits(seg); #1 $check_digits("0"); end'
    passes
}

@test "lit= and segments= outrank the guess, and wrong ones are refused" {
    bench "$FONT reg [6:0] seg = 0; initial begin \$capture_digits(seg, \"lit=low segments=gfedcba\"); seg = font(0); #1 \$check_digits(\"0\"); end"
    fails
    says 'the digits read "-"'
    bench 'reg [6:0] seg = 0; initial $capture_digits(seg, "segments=gfedcbb");'
    fails
    says 'needs each of the letters gfedcba once'
    bench 'reg [3:0] seg; initial $capture_digits(seg);'
    fails
    says 'has 4 bits, and must have at least 7'
    bench 'initial $check_digits("1");'
    fails
    says 'first call $capture_digits'
}

@test "auto finds digits by their names, and expect checks them and any signal" {
    design top "$PINS"', input [3:0] SW, output [0:6] HEX0, HEX1, output [3:0] LEDR, output [7:0] display_data' clk rst_n "$WIRED $FONT
        reg [7:0] score; reg was; reg signed [3:0] debt; always @(posedge clk) begin was <= v; debt <= -2; score <= !rst_n ? 8'h19 : score + (was && !v); end
        wire [6:0] p = ~font(score[3:0]), q = ~font(score[7:4]); assign LEDR = SW;
        assign HEX0 = {p[0], p[1], p[2], p[3], p[4], p[5], p[6]}, HEX1 = {q[0], q[1], q[2], q[3], q[4], q[5], q[6]};"
    printf 'Switch0 on 3\nswitch1 ON 3\nSwitch3 off 4\n' >keys
    gamevpi 0 design.v --input=keys --set=SW=8 --expect=digits=19@0 --expect=digits=1d@4 --expect=LEDR=0x3 \
        --expect=LEDR=0b1011@3 --expect='LEDR[3]=1@0' --expect=debt=-2 --expect=top.score=29
    says 'board: digits=HEX1,HEX0 switches=SW' 'with lit=low segments=abcdefg' 'wrote frame_0004.png' '7 passed'
    gamevpi 1 design.v --expect=digits=20 --expect=LEDR=1@0 --expect=score=25@9 --frames=1
    says 'at frame 0, the digits read "19", expected "20"' 'LEDR is 0 (0x0), expected 1' 'score=25@9: the run ended after 1' '0 passed, 3 failed'
    while IFS='|' read -r flag message; do
        gamevpi 1 design.v "$flag"
        says "$message"
    done <<'END'
--expect=digits|write NAME=VALUE
--expect=nothing=1|is neither digits, serial, nor a signal
--expect=LEDR=16|needs a value of at most 4 bits
--expect=serial=OK|there is no serial line
--digits=LEDR|digits need 7 or 8 bits
--digits=HEX9|no signal HEX9
--keyboard=hs|needs CLOCK,DATA
--keyboard=hs,vs|must be an input
END
    gamevpi 0 design.v --digits=none
    never_says 'digits'
}

@test "what is expected may not rest on power-up" {
    design top "$PINS"', output reg [3:0] led' clk rst_n "$WIRED reg coin; always @(posedge clk) begin coin <= coin ^ (rst_n && !v); if (coin) led <= 1; else led <= 2; end"
    gamevpi 1 design.v --expect=led=2
    gamevpi 1 design.v --expect=led=1
}

@test "the strip shows the board, and is in a file only if asked for" {
    design top "$PINS"', input [1:0] sw, output CA, CB, CC, CD, CE, CF, CG, output [1:0] AN, output [2:0] led' clk rst_n "$WIRED $FONT
        reg [3:0] t = 0; always @(posedge clk) t <= t + 1;
        assign AN = t[3] ? 1 : 2, {CG, CF, CE, CD, CC, CB, CA} = ~font(t[3] ? 1 : 8 - sw[0]), led = {sw[1], 1'b0, t[1:0] == 0};"
    gives_the_card design.v --report=r.html
    says 'the digits read "18"' 'anodes=AN leds=led'
    gamevpi 0 design.v --strip --golden=g%d.png --update --frames=2
    pictures 'same(load("g0.png").crop((0, 0, 32, 24)), card(32, 24)) and load("g0.png").height == 24 + 44'
    gamevpi 0 design.v --strip --golden=g%d.png
    gamevpi 1 design.v --strip --golden=g%d.png --set=sw=1
    gamevpi 1 design.v --strip --golden=g%d.png --set=sw=2
    gamevpi 1 design.v --golden=g%d.png
}

@test "a design with digits or sound and no video runs" {
    echo "module top (input clk, rst, output [6:0] seg, output reg buzzer = 0); $FONT
        reg [15:0] t; always @(posedge clk) begin t <= rst ? 0 : t + 1; buzzer <= t[4] && !rst; end assign seg = ~font(t / 1000); endmodule" >design.v
    gamevpi 0 design.v --hz=60k --expect=digits=4@4 --expect=digits=0@0
    says 'has no video signals' 'wrote frame_0004.png'
    gamevpi 0 design.v --hz=60k --digits=none --audio=a.wav --frames=6
    says 'wrote a.wav, 0.10'
    never_says '.png'
}

@test "a keyboard sends set 2, in the protocol's time, and repeats a key" {
    bench "reg ps2_clk, ps2_data; wire clk_line = ps2_clk, data_line = ps2_data; $PS2_LISTENER
        initial begin \$attach_keyboard(ps2_clk, ps2_data); #100 \$press_key(\"Right\"); \$release_key(\"Right\");
            \$press_key(\"Shift\"); \$press_key(\"W\"); #620000000 \$release_key(\"W\"); \$press_key(\"Space\"); \$release_key(\"Space\");
            #900000000 \$display(\".\"); \$finish(0); end"
    passes
    says 'e0 74 e0 f0 74 12 1d 1d 1d f0 1d 29 f0 29 .'
}

@test "a keyboard answers a host, and sends again what the host cut off" {
    bench "reg ps2_clk, ps2_data, pulls_clk = 0, pulls_data = 0; wire clk_line = ps2_clk && !pulls_clk, data_line = ps2_data && !pulls_data; $PS2_LISTENER
        task command(input [7:0] code, input wrong); reg [9:0] frame; begin
            frame = {1'b1, ~^code ^ wrong, code}; listens = 0; pulls_clk = 1; #100000 pulls_data = 1; #5000 pulls_clk = 0;
            for (n = 0; n < 10; n = n + 1) @(negedge clk_line) pulls_data = !frame[n];
            @(negedge clk_line) \$check(!data_line, \"acknowledged\"); wait (clk_line && data_line); fell = 0; listens = 1; #5000000; end endtask
        initial begin \$attach_keyboard(ps2_clk, ps2_data, clk_line, data_line); #100
            command('hF2, 0); command('hED, 0); command(7, 0); command('hEE, 0); command('hFE, 0); command('hF4, 1); command('h12, 0);
            command('hF5, 0); \$press_key(\"B\"); \$release_key(\"B\"); command('hFF, 0); #500000000
            \$press_key(\"A\"); wait (bits == 4); @(posedge clk_line) #1 listens = 0; pulls_clk = 1; #500000 bits = 0; fell = 0; pulls_clk = 0; #1 listens = 1;
            #5000000 \$display(\".\"); \$finish(0); end"
    passes
    says 'fa ab 83 fa fa ee ee fe fe fa fa aa 1c .'
}

@test "auto plays a keyboard on input or inout pins, and runs until it has sent every key" {
    local direction
    printf 'Right down 1\nRight up 2\n' >keys
    for direction in input inout; do
        rm -f design.v
        design top "$PINS, $direction PS2_CLK, PS2_DAT" clk rst_n "$WIRED reg [54:0] bits = 0; reg was = 1;
            always @(posedge clk) begin was <= PS2_CLK; if (was && !PS2_CLK) bits <= {PS2_DAT, bits[54:1]}; end
            wire [39:0] codes = {bits[8:1], bits[19:12], bits[30:23], bits[41:34], bits[52:45]};"
        gamevpi 0 design.v --hz=2M --input=keys --expect=codes=0xe074e0f074
        says 'keyboard=PS2_CLK,PS2_DAT'
        [ "$(find . -name 'frame_*' | wc -l)" = 1 ]
    done
    gamevpi 1 design.v --hz=2M --input=keys --keyboard=none
}

@test "auto's keyboard answers a design that drives its inout pins" {
    design top "$PINS, inout ps2_clk, ps2_data" clk rst_n "$WIRED reg [15:0] t = 0; reg [10:0] out = {2'b11, 8'hEE, 1'b0}, in = 0; reg was = 1;
        assign ps2_clk = t > 10 && t < 300 ? 1'b0 : 1'bz, ps2_data = t > 280 && !out[0] ? 1'b0 : 1'bz; wire [7:0] answer = in[8:1];
        always @(posedge clk) begin t <= t + (t < 1000); was <= ps2_clk; if (was && !ps2_clk && t > 300) {out, in} <= {1'b1, out[10:1], ps2_data, in[10:1]}; end
        wire [7:0] done = t < 1000 ? 0 : answer;"
    gamevpi 0 design.v --hz=2M --expect=done=0xee@5
}

@test "a stubbed processor's keycode is the USB code of the latest key that is down" {
    design top "$PINS" clk rst_n "$WIRED wire [7:0] keycode; soc cpu (.clk_clk(clk), .keycode_export(keycode));"
    printf 'A down 3\nLeft down 4\nLeft up 5\nA up 6\n' >keys
    gamevpi 0 design.v --stub=soc --input=keys --expect=keycode=0@2 --expect=keycode=4@3 --expect=keycode=0x50@4 \
        --expect=keycode=4@5 --expect=keycode=0@6
}

@test "NES and Super NES pads shift out their buttons" {
    local console
    for console in 'nes 0110110100000000' 'snes 1110110101101111'; do
        bench "reg latch = 0, clock = 1, data; initial begin \$attach_pad(latch, clock, data, \"console=${console% *}\");
            #10 \$press_key(\"A\"); \$press_key(\"Enter\"); \$press_key(\"Left\"); if (\"${console% *}\" == \"snes\") \$press_key(\"R\");
            #10 latch = 1; #12000 latch = 0; repeat (16) begin #6000 clock = 0; \$write(\"%b\", data); #6000 clock = 1; end \$display; end"
        passes
        says "${console#* }"
    done
    design top "$PINS, output nes_latch, nes_clk, input nes_data" clk rst_n "$WIRED reg [6:0] t = 0; reg [7:0] bits = 0, buttons = 0;
        assign nes_latch = t >> 2 == 1, nes_clk = t[6] && t[2];
        always @(posedge clk) begin t <= t + 1; if (t[6] && t[2:0] == 3) bits <= {bits, !nes_data}; if (t == 0) buttons <= bits; end"
    printf 'B down 3\nRight down 3\n' >keys
    gamevpi 0 design.v --input=keys --expect=buttons=0@2 --expect=buttons=0b01000001@3
}

@test "the serial line is printed, at a measured rate or a given one, and takes keys" {
    local sender='reg tx = 1, rx; task say(input [7:0] c); for (n = 0; n < 10; n = n + 1) begin tx = {1'"'b1, c, 1'b0"'} >> n; #8681; end endtask'
    bench "$sender initial begin \$attach_serial(tx); #100 say(\"O\"); say(\"K\"); say(13); say(10); say(27); say(\"%\"); end"
    passes '+gamevpi.expect=serial=OK\r\n'
    says 'baud=11519' 'serial: OK' 'serial: \x1b%'
    fails +gamevpi.expect=serial=KO
    says 'has sent "OK\r\n\x1b%", expected it to hold "KO"'
    bench "$sender initial begin \$attach_serial(tx, \"baud=57600\"); #100 say(\"O\"); say(\"K\"); #200000; end"
    fails +gamevpi.expect=serial=OK
    bench 'reg rx; wire tx = rx; initial begin $attach_serial(tx, rx, "baud=9600"); #100 $press_key("H"); $press_key("Shift"); $press_key("I");
        $press_key("Up"); @(negedge rx) #416000 $check(!rx, "three zeros"); #1000 $check(rx, "then a one"); #9000000; end'
    passes
    says 'serial: hI\x1b[A'
    design top "$PINS, input RsRx, output RsTx" clk rst_n "$WIRED assign RsTx = RsRx;"
    printf 'O down 1\nK down 2\n' >keys
    gamevpi 0 design.v --input=keys --hz=2M --baud=9600 --expect=serial=ok
    says 'serial=RsTx,RsRx'
}

@test "bytes follow each other on the serial line with one stop bit" {
    bench 'reg rx; wire tx = rx; time first; initial begin $attach_serial(tx, rx, "baud=100000"); #100 $press_key("A"); $press_key("B");
        @(negedge rx) first = $time; #95000 @(negedge rx) $check_equal($time - first, 100000); #200000; end'
    passes
    says 'serial: ab'
}

@test "a bouncing button shows a missing debouncer, the same way each time" {
    bench 'reg fire; integer presses = 0; time last; always @(posedge fire) presses = presses + 1; always @(fire) last = $time;
        initial begin $bind_key("Space", fire, "bounce=2000"); #1000 $press_key("Space"); #5000000
            $check(fire && presses > 1 && last > 500000 && last <= 2001000); $display("rests at %0d", last); $press_key("Up"); end'
    fails
    says 'nothing takes the key Up' '1 passed, 1 failed'
    rested=$(grep rests <<<"$output")
    fails
    says "$rested"
    design top "$PINS, input fire" clk rst_n "$WIRED reg [3:0] shots = 0; reg was = 0; always @(posedge clk) {was, shots} <= {fire, shots + (fire && !was)};"
    printf 'Space down 1\nend 4\n' >keys
    gamevpi 0 design.v --input=keys --hz=1M --expect=shots=1
    gamevpi 1 design.v --input=keys --hz=1M --expect=shots=1 --bounce=1000
}

@test "reset is a button, and a design that does not start again from it is caught" {
    local count='reg [3:0] n = 0; assign led = n; always @(posedge clk) if (v && !was) n <= n + 1;'
    count=${count/always/reg was = 1; always @(posedge clk) was <= v; always}
    printf 'Reset down 4\nReset up 5\nend 6\n' >keys
    design top "$PINS, output [3:0] led" clk rst_n "$WIRED ${count/if (v/if (!rst_n) n <= 0; else if (v}"
    gamevpi 0 design.v --hz=100k --input=keys --expect=led=3@3 --expect=led=1@5
    says 'keys: Reset=rst_n'
    gamevpi 0 design.v --hz=4M --input=<(printf 'Reset down 0\nReset up 1\n')
    sed -i 's/Reset/R/' keys
    gamevpi 0 design.v --hz=100k --input=keys --key=R=rst_n --expect=led=1@5 --golden=g%d.png --update
    pictures 'same("g3.png", card(32, 24, 3)) and same("g4.png", card(32, 24, 0))'
    rm design.v
    design top "$PINS, output [3:0] led" clk rst_n "$WIRED $count"
    gamevpi 1 design.v --hz=100k --input=keys --key=R=rst_n --expect=led=1@5 --zero
    gamevpi 1 design.v --input=<(echo Reset down 1) --reset=none
    says 'the design has no reset pin for Reset'
}

@test "a reset that acts only after a debouncer breaks no frame" {
    design top "$PINS" clk '!held' "$WIRED reg held = 1; reg [9:0] n = 990;
        always @(posedge clk) begin n <= held == rst_n ? n + 1 : 0; if (n == 1020) held <= !rst_n; end"
    printf 'Reset down 4\nReset up 5\nend 8\n' >keys
    gamevpi 0 design.v --hz=100k --input=keys --golden=g%d.png --update
    never_says broken
    pictures 'same("g3.png", card(32, 24, 3)) and same("g7.png", card(32, 24, 3))'
}

@test "pins that fix the board fix the levels and the order of its digits" {
    hex() { rm -f design.v && design top "$PINS, output $1 HEX0, HEX1" clk rst_n "$WIRED $FONT assign {HEX1, HEX0} = $2{font(1), font(2)};"; }
    hex '[6:0]' '~'
    gamevpi 0 design.v --expect=digits=12
    hex '[0:6]' '~'
    gamevpi 1 design.v --expect=digits=12
    hex '[6:0]' ''
    gamevpi 1 design.v --expect=digits=12
    says 'lit=low segments=gfedcba, as on a board with HEX pins'
    gamevpi 0 design.v --expect=digits=12 --lit=high

    basys() {
        rm -f design.v
        design top "$PINS, output [6:0] seg, output [3:0] an" clk rst_n "$WIRED $FONT reg [5:0] scan = 0;
            always @(posedge clk) scan <= scan + 1; assign seg = $1font(scan[5:4] + 1), an = $2(4'b1 << scan[5:4]);"
        local pin index=0
        for pin in $3; do echo "set_property -dict { PACKAGE_PIN $pin IOSTANDARD LVCMOS33 } [get_ports { seg[$((index++))] }];"; done >pins.xdc
        index=0
        for pin in U2 U4 V4 W4; do echo "set_property PACKAGE_PIN $pin [get_ports {an[$((index++))]}]"; done >>pins.xdc
    }
    basys '~' '~' 'W7 W6 U8 V8 U5 V5 U7'
    gamevpi 0 design.v --expect=digits=4321
    says 'as on a Basys 3'
    basys '' '~' 'W7 W6 U8 V8 U5 V5 U7'
    gamevpi 1 design.v --expect=digits=4321
    basys '~' '' 'W7 W6 U8 V8 U5 V5 U7'
    gamevpi 1 design.v --expect=digits=4321
    basys '~' '~' 'U7 V5 U5 V8 U8 W6 W7'
    gamevpi 1 design.v --expect=digits=4321
    rm pins.xdc
    gamevpi 0 design.v --expect=digits=4321
}
