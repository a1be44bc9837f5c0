# The Verilator engine. ON_BOTH_ENGINES in tests/tests.mk lists the other files that run on it.
# needs: viewer verilator clang
load ../e2e/helpers

GAME=("$ROOT/rtl/breakout_vga.v" "$ROOT/rtl/breakout.v")

@test "both engines write the same files and messages, from a script of keys" {
    printf '%s\n' 'Left down 1' 'end 2' >keys
    for engine in icarus verilator; do
        mkdir $engine
        (cd $engine && "$MODULES/gamevpi" --engine=$engine "${GAME[@]}" --input=../keys --record=f%d.png \
            --audio=a.wav --speaker=hsync | grep -v runtime >log)
    done
    diff -r icarus verilator
    pictures 'crc("icarus/f0.png") != crc("icarus/f1.png")'
    [ -s icarus/a.wav ]
}

@test "stand-ins, data files and the lint comments of later versions work" {
    design top 'input clk, output hs, vs, output [11:0] rgb' clk_pix locked 'wire clk_pix, fast, locked;
        /* verilator lint_off NOTYETKNOWN */ /* verilator lint_off WIDTH */
        rPLL m (.CLKIN(clk), .CLKOUT(fast), .CLKOUTD3(clk_pix), .LOCK(locked), .RESET(0));
        reg [11:0] masks[0:0]; initial $readmemh("mask.hex", masks); assign {hs, vs, rgb} = {h, v, c & masks[0]};'
    mkdir data && echo fff >data/mask.hex
    gamevpi 0 --engine=verilator .
    pictures 'same("frame_0000.png", card(32, 24))'
}

@test "a build is kept until an included file or a define changes, and two at once do no harm" {
    design top "$PINS" clk rst_n 'assign {hs, vs, rgb} = {h, v, 12'"'"'(c & `MASK & `MORE)};'
    sed -i '1i `include "mask.vh"' design.v
    echo "\`define MASK $((4096 * (RANDOM + 1) + 4095))" >mask.vh
    "$MODULES/gamevpi" --engine=verilator -DMORE=4095 design.v --record=other.png >log 3>&- &
    gamevpi 0 --engine=verilator -DMORE=4095 design.v
    finishes $! 0
    gamevpi 0 --engine=verilator -DMORE=4095 design.v --verbose
    never_says driver.cpp
    pictures 'same("frame_0000.png", card(32, 24)) and same("other.png", card(32, 24))'
    gamevpi 0 --engine=verilator -DMORE=255 design.v
    pictures 'max(colours("frame_0000.png")) >> 8 == 255'
    echo '`define MASK 15' >mask.vh
    gamevpi 0 --engine=verilator -DMORE=255 design.v
    pictures 'max(colours("frame_0000.png")) < 256'
}

@test "a damaged build is made again, CXX may be several words, and clang links" {
    design top "$PINS" clk rst_n 'assign {hs, vs, rgb} = {h, v, c};'
    export XDG_CACHE_HOME=$PWD/cache CXX='env clang++ -O0'
    gives_the_card --engine=verilator design.v
    truncate -s -3000 cache/gamevpi/*.so
    gives_the_card --engine=verilator design.v
}

@test "an error keeps a path that has spaces" {
    mkdir 'my game' && cd 'my game'
    design top "$PINS" clk rst_n 'assign {hs, vs, rgb} = {h, v, nothing};'
    cd ..
    gamevpi 1 --engine=verilator 'my game'
    says "my game/design.v:$(wc -l <'my game/design.v')"
}

@test "the cache keeps within its size" {
    design top "$PINS" clk rst_n "initial \$display($RANDOM$RANDOM); assign {hs, vs, rgb} = {h, v, c};"
    mkdir -p "$XDG_CACHE_HOME/gamevpi"
    truncate -s 600M "$XDG_CACHE_HOME/gamevpi/old.so"
    touch -t 200001010000 "$XDG_CACHE_HOME/gamevpi/old.so"
    gamevpi 0 --engine=verilator design.v
    [ ! -e "$XDG_CACHE_HOME/gamevpi/old.so" ]
}

@test "it is chosen for a window, and for sources that Icarus cannot compile" {
    export ENGINE=
    design top "$PINS" clk rst_n 'assign {hs, vs, rgb} = {h, v, c};'
    SDL_VIDEODRIVER=dummy gamevpi 0 design.v --show --frames=3 --hold=0
    says "using Verilator, since a window"
    echo 'interface bus; logic a; modport out (output a); endinterface
        module user (bus.out b); assign b.a = 1; endmodule' >>design.v
    sed -i 's/assign {hs, vs, rgb}/bus b (); user u (b); &/' design.v
    gamevpi 0 design.v
    says 'since Icarus cannot compile'
    pictures 'same("frame_0000.png", card(32, 24))'
}

@test "errors point at the user's lines" {
    design top "$PINS" clk rst_n 'assign {hs, vs, rgb} = {h, v, c}; always @(negedge v) if (rst_n) $error("no");'

    gamevpi 1 --engine=verilator design.v
    says "design.v:$(wc -l <design.v)"
    sed -i 's/{h, v, c}/{h, v, nothing}/' design.v
    gamevpi 1 --engine=verilator design.v
    says "design.v:$(wc -l <design.v)" nothing
    never_says .cpp
}

@test "a failed assertion fails the run, and a unique case that does not hold is let pass" {
    design top "$PINS" clk rst_n 'assign {hs, vs, rgb} = {h, v, c}; reg seen = 0; int clocks = 0;
        always @(posedge clk) begin
            clocks <= clocks + 1;
            unique case (clocks) 5: seen <= 1; endcase
            if (rst_n) assert (clocks != `WRONG);
        end'
    mv design.v design.sv
    gamevpi 0 --engine=verilator design.sv -DWRONG=-100
    gamevpi 1 --engine=verilator design.sv -DWRONG=500
    says 'design.sv'
}

@test "generated designs get the same verdict and the same pictures from both engines" {
    "$PYTHON" "$ROOT/tests/tools/engines.py" "$MODULES" "${SEEDS:-24}"
}

@test "a picture written as a case of thousands of lines builds in little memory" {
        rom=$(for ((at = 0; at < 4000; at++)); do echo "20'd$at: begin r <= 4'd$((at % 16)); g <= 4'd$((at / 16 % 16)); b <= 4'd$((at / 256)); end"; done)
    shows_if '{b, g, r} == c || c >= 4000' "reg [3:0] r, g, b; reg [7:0] page = 0; always @(posedge clk) page <= page + page;
        always @* case ({page, c}) $rom default: begin r <= 4'd0; g <= 4'd0; b <= 4'd0; end endcase"
ulimit -v 1500000
    gives_the_card design.v --engine=verilator
}

@test "a model that cannot go on still gives the closing line and the reports" {
    shows_if ring 'wire ring = !(ring && source.x == 9);'
    gamevpi 1 --engine=verilator design.v --junit=j.xml
    says 'never settles' '0 passed, 1 failed'
    grep -q 'never settles' j.xml
}

@test "a slow build says what it is doing, and blames nothing when it is interrupted" {
    design top "$PINS" clk rst_n "initial \$display($RANDOM$RANDOM); assign {hs, vs, rgb} = {h, v, c};"
    mkdir slow
    printf '#!/bin/sh\ncase "$*" in *driver.cpp*) exec sleep 300;; esac\nexec %s "$@"\n' "${CXX:-c++}" >slow/c++
    chmod +x slow/c++
    CXX=$PWD/slow/c++ "$MODULES/gamevpi" design.v --zero >log 2>&1 &
    until grep -q 'still building: compiling the C++' log; do kill -0 $! && sleep 0.1; done
    kill $!
    wait $! || status=$?
    cat log
    [ "$status" = 143 ]
    grep -q 'interrupted before the simulation' log
    [ "$(grep -c 'cannot\|using Icarus' log)" = 0 ]
}

@test "a module whose name is a keyword of SystemVerilog keeps the directions of its ranges" {
    cat >design.v <<'END'
module final (input clk, output reg [0:3] an, output [6:0] seg);
  reg [9:0] n = 0; always @(posedge clk) begin n <= n + 1; an <= n[9] ? 4'b1110 : 4'b1101; end
  assign seg = 7'b1000000;
endmodule
END
    for engine in icarus verilator; do
        gamevpi 0 --engine=$engine design.v --zero
        says 'the digits read "00  "'
    done
}
