# The gamevpi command: finding a project's design, and standing in for vendors' parts.
# needs: viewer display verilator
load helpers

@test "help, the version and the manual page come from the table, and a wrong flag is named" {
    gamevpi 0 --help
    says '--frames=N' '--top=MODULE' '--hsync' '--help=all'
    never_says --paddle
    [ "$("$MODULES/gamevpi" --help | wc -l)" -le 48 ]
    gamevpi 0 --help=all
    says '--frames=N' '--scale=N' '--paddle=WIDTH' '-F FILE'
    [ "$(wc -L <<<"$output")" -lt 80 ]
    gamevpi 1 --help=more
    says '--help=all'
    gamevpi 0 --version
    grep -q "^## ${output#gamevpi }" "$ROOT/CHANGELOG.md"
    gamevpi 0 --man
    says '\-\-golden=PATTERN'
    gamevpi 1 --frmaes=2 .
    says '--frmaes is not a flag; did you mean --frames?'
    gamevpi 1 --frames=two .
    gamevpi 1 . frames=2
    says 'write --frames=2'
    gamevpi 1 nowhere
    says 'cannot read nowhere'
}

@test "a testbench is compiled and run, and only its outputs are left" {
    mkdir '我的 project' && cd '我的 project'
    gamevpi 0 "$ROOT/tb/nes_background_tb.v" "$ROOT/rtl/nes_background.v" --verbose
    says '7 passed' 'iverilog -g2012' 'vvp -n'
    [ "$(ls -A)" = nes_background.png ]
    echo 'module tb; initial begin $check(`OK); if ($test$plusargs("loud")) $display("LOUD"); end endmodule' >tb.v
    gamevpi 0 -DOK=1 tb.v +loud
    says LOUD
    gamevpi 1 -D OK=0 tb.v
    says 'tb.v:1: FAIL'
    gamevpi 1 tb.v '-DOK=('
    says 'tb.v:1' 'does not compile'
}

@test "a plugin that does not load is a failure" {
    cp "$MODULES/gamevpi" .
    echo junk >gamevpi.vpi
    echo 'module tb; endmodule' >tb.v
    MODULES=. gamevpi 1 tb.v
    says 'vvp cannot load'
}

@test "in a folder, testbenches, duplicates, included files and broken strays do no harm" {
    mkdir -p rtl/deep old.runs/copy '数据 files'
    design top "$PINS" clk rst_n 'reg [11:0] masks[0:1]; initial $readmemh("C:/work/mask.hex", masks);
        part unnamed (); assign {hs, vs, rgb} = {h, v, c & masks[`WHICH]};'
    { printf '\xEF\xBB\xBF`include "Which.vh"\r\n`include "part.v"\n`include "part.v"\n' && cat design.v &&
        echo 'module stray; this is not Verilog endmodule'; } >rtl/top.v
    rm design.v
    cp rtl/top.v old.runs/copy
    echo '`define WHICH 1' >rtl/deep/which.vh
    echo 'module part (); wire w = 1; endmodule' | tee rtl/deep/part.v >old.runs/part.v
    echo '0 fff' >'数据 files/mask.hex'
    echo 'module top_tb; top uut (); endmodule' >top_tb.v
    echo 'module (((' >broken.v
    ln -s . rtl/loop
    truncate -s 65M netlist.v
    gives_the_card .
    says 'the top is top, in rtl/top.v'
    never_says netlist.v
    gamevpi 1 rtl/
    says 'is not in the project'
    mkdir other && echo '1 1' >other/mask.hex
    gamevpi 1 .
    says 'could be any of'
    gives_the_card . -I '数据 files'
}

@test "a stale project file, a lone testbench and a tool's netlists do not mislead" {
    design top 'input clk, rst_n, output [2:0] tmds' clk rst_n 'encoder out (clk, h, v, c, tmds); timing t (clk, );'
    echo 'module encoder (input clk, a, b, input [11:0] c, output [2:0] q); assign q = c;
            wire hsync = a, vsync = b; wire [11:0] rgb = c; endmodule
        module timing (input clk, output hsync); endmodule
        module stimulus; endmodule' >parts.v
    echo '<Option Name="TopModule" Val="timing"/>' >a.xpr
    gives_the_card .
    mkdir vhdl && cd vhdl && touch game.vhd
    echo "module game ($PINS); endmodule" >game_stub.v
    gamevpi 1 .
    says 'game.vhd is VHDL'
    rm game* && echo 'module tb; endmodule' >tb.v
    gamevpi 0 .
    says 'there is no picture'
}

@test "a pin file makes it an FPGA, which starts at zero" {
    design top "$PINS" clk rst_n 'reg dim; assign {hs, vs, rgb} = {h, v, c >> dim}; always @(posedge clk) dim <= dim;'
    gamevpi 1 .
    printf 'set_io %s 1\n' clk rst_n hs vs 'rgb[0]' >pins.pcf
    gives_the_card .
    gamevpi 1 . --zero=no
}

@test "each vendor's PLL keeps the ratio of its outputs" {
    while read -r pll; do
        rm -f design.v
        design top 'input clk, output hs, vs, output [11:0] rgb' clk_pix locked "wire clk_pix, fast, locked; $pll
            reg [7:0] ticks = 0, last = 0, step = 0; always @(negedge fast) ticks <= ticks + 1;
            always @(posedge clk_pix) {step, last} <= {ticks - last, ticks};
            assign {hs, vs, rgb} = {h, v, step == 3 ? c : 12'd0};"
        gives_the_card design.v
        says 'stand-ins for:' 'registers start at 0'
    done <<'END'
MMCME2_BASE #(.CLKOUT0_DIVIDE_F(7.5), .CLKOUT1_DIVIDE(22.5), .BANDWIDTH("LOW")) m (.CLKIN1(clk), .CLKOUT0(fast), .CLKOUT1(clk_pix), .LOCKED(locked), .RST(1'b0));
PLLE2_BASE #(.CLKOUT0_DIVIDE(30), .CLKOUT2_DIVIDE(10)) m (.CLKIN1(clk), .CLKOUT2(fast), .CLKOUT0(clk_pix), .LOCKED(locked));
DCM_SP #(.CLKDV_DIVIDE(3)) m (.CLKIN(clk), .CLK0(fast), .CLKDV(clk_pix), .LOCKED(locked));
wire [4:0] o; altpll m (.inclk({1'b0, clk}), .clk(o), .locked(locked), .areset(1'b0)); defparam m.clk0_divide_by = 2, m.clk1_divide_by = 2, m.clk1_multiply_by = 3, m.lpm_type = "altpll"; assign {fast, clk_pix} = o[1:0];
altera_pll #(.output_clock_frequency0("25.000000 MHz"), .output_clock_frequency1("75.0 MHz")) m (.refclk(clk), .outclk({fast, clk_pix}), .locked(locked));
EHXPLLL #(.CLKOP_DIV(2), .CLKOS_DIV(6), .CLKOS_ENABLE("ENABLED")) m (.CLKI(clk), .CLKOP(fast), .CLKOS(clk_pix), .LOCK(locked));
SB_PLL40_PAD #(.DIVR(1)) m (.PACKAGEPIN(clk), .PLLOUTCORE(fast), .LOCK(locked)); CLKDIV #(.DIV_MODE("3")) d (.HCLKIN(fast), .CLKOUT(clk_pix));
rPLL m (.CLKIN(clk), .CLKOUT(fast), .CLKOUTD3(clk_pix), .LOCK(locked));
clk_wiz_0 m (.clk_in1(clk), .reset(1'b0), .clk_75(fast), .clk_25(clk_pix), .locked(locked));
END
}

@test "an oscillator on the chip is driven, and an empty wrapper is filled" {
    design top 'output hs, vs, output [11:0] rgb' clk_pix locked "wire fast, clk_pix, locked; SB_HFOSC osc (.CLKHF(fast), .CLKHFEN(1'b1));
        my_pll pll (fast, clk_pix, locked); $WIRED"
    echo 'module my_pll (inclk0, c0, locked); input inclk0; output c0, locked; parameter M = 2; endmodule' >my_pll_bb.v
    gives_the_card .
    says 'my_pll (a clock wrapper: --clock_wrapper=my_pll)'
    gamevpi 1 . --junit=j.xml
    says 'my_pll is empty' 'add --clock_wrapper=my_pll'
    gives_the_card . --junit=j.xml --clock_wrapper=my_pll
    grep -q 'stand-ins for: SB_HFOSC, my_pll' j.xml
}

@test "memories are filled from a .mif and from a .coe" {
    printf '%s\r\n' '-- inks' 'WIDTH=12; DEPTH=4; ADDRESS_RADIX=UNS; DATA_RADIX=BIN;' 'CONTENT BEGIN' \
        '[0..2] : 000000001111 111100000000; % two of them %' 'END;' >ink.mif
    printf '%s\n' '; inks' 'memory_initialization_radix=10;' 'memory_initialization_vector=' '15, 3840,' '15;' >ink.coe
    echo '{"Write_Width_A": [{"value": "12"}], "Write_Depth_A": [{"value": "4"}], "Coe_File": [{"value": "../../ink.coe"}]}' >rom.xci
    while read -r memory; do
        rm -f design.v
        design top "$PINS" clk rst_n "wire [11:0] q; wire [1:0] at = source.y[4:3]; $memory assign {hs, vs, rgb} = {h, v, e ? q : 12'd0};"
        gamevpi 0 design.v
        pictures '[colour("frame_0000.png", 9, y) for y in (1, 9, 17)] == [0xFF, 0xFF0000, 0xFF]'
    done <<'END'
altsyncram #(.width_a(12), .widthad_a(2), .init_file("../ink.mif"), .operation_mode("ROM")) m (.clock0(clk), .address_a(at), .q_a(q), .aclr0(1'b0));
(* ram_init_file = "ink.mif" *) reg [11:0] inks[0:3]; assign q = inks[at];
rom m (.clka(clk), .addra(at), .douta(q));
END
    sed -i 's/3840/38x0/' ink.coe
    gamevpi 1 design.v
    says 'ink.coe:4: expected a value or a semicolon, not "x0,"'
    rm ink.coe
    gamevpi 1 design.v
    says 'ink.coe" is not in the project'
    printf '%s\n' 000011110000 000000001111 000011110000 0 >rom.mif
    gamevpi 0 design.v
    says 'from rom.mif, since its .coe is missing'
    pictures '[colour("frame_0000.png", 9, y) for y in (1, 9, 17)] == [0xFF00, 0xFF, 0xFF00]'
}

@test "a core's file is named by the rules of its format, and is never left out in silence" {
    shows_if "q == 4'h9" 'wire [3:0] q; rom m (.clka(clk), .addra(2'"'"'d1), .douta(q));'
    mkdir 'My Games'
    echo 'memory_initialization_radix=16; memory_initialization_vector=1,9,2,3;' | tee 'My Games/an ink.coe' >ink.txt
    xco() { printf '%s\r\n' 'CSET write_width_a=4' 'CSET write_depth_a=4' 'CSET load_init_file=true' "$1" >rom.xco; }
    for setting in 'CSET coe_file="D:\My Games\an ink.coe"' 'cset coe_file = "My Games/an ink.coe" ' 'CSET coe_file=ink.txt'; do
        xco "$setting"
        gives_the_card design.v --reset=rst_n
    done
    xco 'CSET coe_file="D:\gone"'
    gamevpi 1 design.v
    says 'rom.xco is filled from a file, but "D:\gone" is not in the project'
}

@test "any other missing module is named, and --stub ties its outputs to 0" {
    design top "$PINS" clk rst_n 'wire [11:0] noise; sensor s (.clk(clk), .seen(c), .value(noise)); assign {hs, vs, rgb} = {h, v, c | noise};'
    gamevpi 1 design.v
    says 'the module sensor is not in the project; --stub=sensor'
    gives_the_card design.v --stub=sensor
}

@test "a design that is dead is given up on long before the timeout" {
    design top "$PINS" clk "1'b0" "$WIRED"
    gamevpi 1 design.v
    [[ $output =~ hsync\ is\ stuck\ at\ 1\ after\ [0-9]{5}\ clocks ]]
    echo "module top ($PINS); integer n = 0; always @(posedge clk) n <= n + 1; endmodule" >design.v
    gamevpi 1 design.v --reset=rst_n
    [[ $output =~ hsync\ is\ stuck\ at\ X\ after\ [0-9]{5}\ clocks ]]
}

@test "counters with no reset are reported at once, and given up on when the rest of the design stops" {
    echo 'module top (input clk, output hs, vs, output [2:0] rgb); reg [9:0] n; integer age = 0;
        always @(posedge clk) {n, age} <= {n + 1'"'"'b1, age + (age < 90000 ? 32'"'"'d1 : 32'"'"'d0)};
        assign {hs, vs, rgb} = {n[4:0] > 3, n[9:5] > 1, n[2:0]}; endmodule' >design.v
    gamevpi 1 design.v
    says 'a sync only if its registers start at 0' 'top.n has never had a value'
    [[ $output =~ after\ [0-9]{6}\ clocks ]]
}

@test "a reset of the other level is found behind a power-up delay" {
    design top 'input clk, reset, output hs, vs, ready, output [11:0] rgb' clk ready "$WIRED
        reg [16:0] waited; assign ready = waited[16]; always @(posedge clk) waited <= reset ? waited + !waited[16] : 0;"
    gamevpi 0 design.v
    says 'found by trial' 'reset_active=low'
}

@test "--watch runs again at each save, in the same window" {
    design top "$PINS" clk rst_n "$WIRED"
    start_display
    "$MODULES/gamevpi" --engine=icarus --show --watch design.v --record=f%d.png --count=1 >log 3>&- &
    watcher=$!
    eventually test -e f0.png
    eventually xdotool search --onlyvisible --name gamevpi: >window
    sed -i 's/{h, v, c};/{h, v, c \& 12'"'"'hF};/' design.v
    eventually pictures 'max(colours("f0.png")) <= 255' 2>/dev/null
    [ "$(xdotool search --onlyvisible --name gamevpi:)" = "$(tail -1 window)" ]
    xdotool windowfocus --sync "$(tail -1 window)" key Escape
    finishes "$watcher" 0
}

@test "--watch notices a missing file being created" {
    design top "$PINS" clk rst_n 'reg [11:0] masks[0:0]; initial $readmemh("mask.hex", masks); part p ();
        assign {hs, vs, rgb} = {h, v, c & masks[0]};'
    "$MODULES/gamevpi" --engine=icarus --watch design.v >log 3>&- &
    has_run() { [ "$(grep -c 'waiting for a source' log)" = "$1" ]; }
    eventually has_run 1
    mkdir lib && echo 'module part; wire w = 1; endmodule' >lib/part.v
    eventually has_run 2
    echo fff >lib/mask.hex
    eventually has_run 3
    kill $!
    finishes $! 143
    pictures 'same("frame_0000.png", card(32, 24))'
}

@test "--watch reads a list again" {
    design top "$PINS" clk rst_n 'assign {hs, vs, rgb} = {h, v, c & 12'"'"'(`MASK)};'
    echo '+define+MASK=1 design.v' >a.f
    "$MODULES/gamevpi" --engine=icarus --watch -f a.f >log 3>&- &
    eventually grep -q 'waiting for a source' log
    echo '+define+MASK=4095 design.v' >a.f
    eventually pictures 'same("frame_0000.png", card(32, 24))' 2>/dev/null
}

@test "a simulation and a compiler die with the command, however that is killed" {
    echo 'module tb; initial begin $display("runs"); $fflush; forever #1; end endmodule' >"tb$$.v"
    is_gone() { ! pgrep -f -- "$1" >/dev/null; }
    TMPDIR=$PWD "$MODULES/gamevpi" "tb$$.v" "+mark$$" >log 3>&- &
    eventually grep -q runs log
    kill -KILL $!
    eventually is_gone "[+]mark$$"
    design top "$PINS" clk rst_n "$WIRED"
    printf '%s\n' '#!/bin/sh' "touch '$PWD/started'; sleep 100.$$ & wait" >slow && chmod +x slow
    for signal in TERM KILL; do
        rm -f started
        TMPDIR=$PWD CXX="sh '$PWD/slow'" "$MODULES/gamevpi" --engine=verilator design.v >log 3>&- &
        eventually test -e started
        kill -$signal $!
        eventually is_gone "sleep 100[.]$$"
    done
}

@test "an error before the simulation replaces the last run's reports" {
    echo 'module tb; initial $check(1); endmodule' >tb.v
    gamevpi 0 tb.v --junit=j.xml --report=r.html --out=out
    echo 'oops <b>' >>tb.v
    gamevpi 1 tb.v --junit=j.xml --report=r.html --out=out
    grep -q '<failure message="gamevpi: ERROR: tb does not compile' out/j.xml
    grep -q 'tb.v:2: syntax error' out/r.html
    iconv -t UTF-16 tb.v >wide.v
    gamevpi 1 wide.v --junit=out/j.xml
    grep -q 'wide.v is in UTF-16' out/j.xml
}

@test "with no Verilator, all else works" {
    mkdir bin
    ln -s "$(command -v iverilog)" "$(command -v vvp)" bin
    design top "$PINS" clk rst_n "$WIRED"
    PATH=$PWD/bin "$MODULES/gamevpi" design.v
    run env PATH="$PWD/bin" "$MODULES/gamevpi" design.v --engine=verilator
    says 'verilator is not on PATH'
}

@test "plain vvp listens under a testbench, and draws a known design" {
    video "$TINY" '#60000;'
    passes +gamevpi.auto
    says 'listening to tb.source'
    pictures 'same("frame_0001.png", card(32, 24, 1))'
    compile "$ROOT/rtl/nes_background.v"
    passes +gamevpi.auto
    pictures 'nes_hash("frame_0000.png") == "22d7dc526105bf1f"'
}

@test "starting at 0 does not hide a missing file of data, and the choice of a module is reported" {
    design top "$PINS" clk rst_n 'reg [11:0] marks[0:0]; initial $readmemh("marks.hex", marks);
        part p (); XADC #(.SIM_MONITOR_FILE("design.txt")) adc (.DCLK(clk)); assign {hs, vs, rgb} = {h, v, c | marks[0]};'
    echo 'set_io clk 35' >top.pcf
    echo 'module part; wire a = 1; endmodule' >part.v
    echo 'module part; wire a = 0; endmodule' >part_old.v
    gamevpi 1 .
    says '"marks.hex" is not in the project'
    gamevpi 1 . --zero
    echo 0 >marks.hex
    gives_the_card .
    says 'registers start at 0' 'part is taken from part.v, not from part_old.v'
}

@test "options that contradict each other, and a script's unbound key, are refused before simulating" {
    design top "$PINS" clk rst_n "$WIRED initial \$display(\"simulating\");"
    echo 'Q down 9' >keys
    while IFS='|' read -r flags message; do
        # shellcheck disable=SC2086  # the flags are words
        gamevpi 1 design.v $flags --reset=rst_n
        says "$message"
        never_says simulating
    done <<'END'
--skip=2 --frames=2|--skip=2 leaves out every frame of --frames=2
--rgb=rgb --r=rgb|not both
--audio=a.wav --speaker=none|leaves no sound
--update|there is nothing to update
--input=keys|keys:1: there is no --key= for Q
END
}

@test "a testbench with no task that ends before its first frame gets a note, unless a frame is asked for" {
    design top "$PINS" clk rst_n "$WIRED"
    echo 'module tb; reg clk = 0, rst_n = 0; always #1 clk = !clk; top uut (.clk(clk), .rst_n(rst_n));
        initial begin #9 rst_n = 1; #300 $finish; end endmodule' >tb.v
    gamevpi 0 tb.v design.v
    says 'the testbench ended before the first'
    gamevpi 1 tb.v design.v --record=f.gif
    says 'at 309 time units'
}
