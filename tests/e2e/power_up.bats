# What a register's power-up value may decide. These run on both engines.
load helpers

FRAME='wire [31:0] frame = source.now / 1200 - 1;'

@test "a verdict fails on a register that an if hides, at any frame, and names it" {
    shows_if ok "$FRAME reg mode, ok; always @(posedge clk) if (frame == 900) mode <= 1;
        always @* if (mode && frame > 4) ok = 0; else ok = 1;"
    gamevpi 0 design.v --frames=4 --golden=g%d.png --update
    gamevpi 1 design.v --frames=6 --golden=g%d.png --update
    says 'pixels of frame 5 are X' "design.v:$(grep -n 'reg mode' design.v | cut -d: -f1): top.mode has never had a value"
    never_says icarus
    [ ! -e g4.png ]
    gamevpi 0 design.v --frames=6 --golden=g%d.png --update --zero
    pictures 'same("g5.png", card(32, 24, 5))'
}

@test "a value that is only there as reset ends can still decide a picture" {
    shows_if '!stuck' 'reg was, stuck; always @(posedge clk)
        if (!rst_n) stuck <= 0; else begin was <= 0; if (was) stuck <= 1; end'
    gamevpi 1 design.v --junit=j.xml
    says 'pixels of frame 0 are X'
}

@test "so can two registers that only matter where they differ, and a memory" {
    shows_if ok 'reg [7:0] a, b; reg ok; always @(posedge clk) {a, b} <= {b, a}; always @(posedge clk) if (a != b) ok <= 0; else ok <= 1;'
    gamevpi 1 design.v --junit=j.xml
    says top.a top.b
    shows_if ok 'reg words[0:3]; reg ok; always @(posedge clk) begin words[0] <= 0; if (words[source.x[1:0]]) ok <= 0; else ok <= 1; end'
    gamevpi 1 design.v --junit=j.xml
    says 'top.words is X in 3 of 4 words'
}

@test "a register with no reset that no pixel depends on fails nothing" {
    design top "$PINS, output led" clk rst_n "reg [9:0] blink; always @(posedge clk) blink <= blink + 1; assign led = blink[9]; $WIRED"
    gamevpi 0 design.v --frames=5 --golden=g%d.png --update
    pictures 'same("g4.png", card(32, 24, 4))'
    # Verilator leaves out what nothing watches.
    [ "$ENGINE" = verilator ] || says 'top.blink never had a value; 10 power-up states were tried'
}

@test "X in a frame that is left out is reported, and is no failure" {
    shows_if seen 'reg seen; always @(posedge clk) if (rst_n && !v) seen <= 1;'
    gamevpi 1 design.v --frames=2
    gamevpi 0 design.v --skip=1 --golden=g%d.png --update
    says 'of frame 0 are X' 'is not checked'
    pictures 'same("g1.png", card(32, 24, 1))'
    gamevpi 1 design.v --frames=3 --every=2
    echo 'end 3' >keys
    gamevpi 0 design.v --input=keys
    gamevpi 1 design.v --input=keys --junit=j.xml
}

@test "a pipeline that fills can write goldens and pass them, and no other golden excuses it" {
    shows_if 'full[2]' 'reg [2:0] full; always @(posedge clk) if (rst_n) full <= {full, 1'"'"'b1};'
    gamevpi 0 design.v --frames=2 --golden=g%d.png --update
    gamevpi 0 design.v --golden=g%d.png
    says '2 passed'
    pictures 'same(load("g0.png").crop((2, 0, 32, 24)), card(32, 24).crop((2, 0, 32, 24)))'
    sed -i 's/full\[2\] ? c/full[2] ? c ^ (source.now == 1210)/' design.v
    gamevpi 1 design.v --golden=g%d.png
    says '1 pixel of frame 0 differs'
    pictures 'save(card(32, 24), "h0.png")'
    gamevpi 1 design.v --golden=h%d.png --max_pixels=9
}

@test "a sound that depends on power-up is recorded from zeros in a run with no checks, and fails a verdict" {
    design top "$PINS, output speaker" clk rst_n "reg [4:0] phase; always @(posedge clk) phase <= phase + 1;
        assign speaker = phase[4]; $WIRED"
    gamevpi 0 design.v --audio=a.wav --hz=48000 --frames=9
    says 'the sound depends on power-up' top.phase
    gamevpi 0 design.v --audio=zero.wav --hz=48000 --frames=9 --zero
    cmp a.wav zero.wav
    pictures 'abs(loudest("a.wav") - 1500) < 3'
    gamevpi 1 design.v --audio=a.wav --hz=48000 --frames=9 --junit=j.xml
    says "FAIL --audio" top.phase
    if [ "$ENGINE" = verilator ]; then says 'the sound depends on power-up'; else says 'the sound is X'; fi
}

@test "a design that resets itself late is waited for, and so is a trial behind a delay" {
    design top 'input clk, output hs, vs, output [11:0] rgb' clk 'age != 99000' \
        "reg [16:0] age = 0; always @(posedge clk) age <= age + (age <= 99000); $WIRED"
    if [ "$ENGINE" = verilator ]; then
        gamevpi 1 design.v # the frames before that reset are real here
        says 'differ from one power-up state to another' top.source.now
    else
        gives_the_card design.v
    fi
    rm design.v
    design top 'input clk, reset, output hs, vs, output [11:0] rgb' clk 'age[16]' \
        "reg [16:0] age; always @(posedge clk) age <= reset ? age + !age[16] : 0; $WIRED"
    gives_the_card design.v --zero
    says 'reset_active=low'
}

@test "a design that has a reset and starts dark is not lit by holding an input" {
    design top "$PINS, input invert" clk rst_n "$FRAME assign {hs, vs, rgb} = {h, v, e ? (frame < 4 ? 12'd0 : c) ^ {12{invert}} : 12'd0};"
    gamevpi 0 design.v --skip=5
    pictures 'same("frame_0005.png", card(32, 24, 5))'
}

@test "any two of a few flags take all four combinations" {
    shows_if ok 'reg [5:0] f; always @(posedge clk) f <= f; reg ok; integer a, b;
        initial if (!$value$plusargs("a=%d", a) || !$value$plusargs("b=%d", b)) $finish;
        always @(posedge clk) if (f[a] && !f[b]) ok <= 0; else ok <= 1;'
    for pair in 0,1 1,0 2,5 5,2 3,4 4,0 1,3; do gamevpi 1 design.v --junit=j.xml "+a=${pair%,*}" "+b=${pair#*,}"; done
    gamevpi 0 design.v --junit=j.xml +a=2 +b=2
}

@test "a position with no reset is tried on the screen" {
    shows_if ok 'reg [15:0] px, py; always @(posedge clk) {px, py} <= {px, py}; reg ok;
        always @(negedge clk) if (source.x == px && source.y == py && px > 0) ok <= 0; else ok <= 1;'
    gamevpi 1 design.v --junit=j.xml
    says '1 pixel of frame 0 is X' top.px top.py
}

@test "a register that an if gives a value in the reset still differs" {
    shows_if phase 'reg turn, phase; always @(posedge clk) begin if (turn) turn <= 0; else turn <= 1; if (!rst_n) phase <= turn; end'
    gamevpi 1 design.v --junit=j.xml
    says top.turn
}

# counter RESET ITEMS: a testbench around a counter whose `valid` is random until its reset has acted.
counter() {
    cat >tb.v <<END
\`timescale 1ns / 1ns
module counter (input clk, $1, output reg valid, output reg [3:0] count, lost);
  \`ifdef SYNC reg [1:0] flops; always @(posedge clk) flops <= {flops, $1}; wire clear = flops[1];
  \`else wire clear = $1; \`endif
  always @(posedge clk) begin valid <= !clear; count <= clear || count == 9 ? 0 : count + 1; if (count == 7) lost <= 1; end
endmodule
module tb;
  reg clk = 0, $1 = 1; always #5 clk = ~clk; initial #22 $1 = 0;
  wire valid; wire [3:0] count, lost; counter uut (clk, $1, valid, count, lost);
  $2
endmodule
END
}

@test "what a testbench sees before the reset has acted raises no alarm" {
    local items='integer n = 0; reg done; always @(posedge clk) if (valid) begin n <= n + 1; assert (count < 10); end
        initial #300 done = 1; initial begin wait (done) $check_equal(n, 27); $finish; end'
    counter rst "$items"
    gamevpi 0 tb.v
    never_says 'never had a value'
    counter go "$items"
    gamevpi 0 tb.v
    counter rst 'always @(posedge clk) if (valid) assert (count < 10); initial #300 $finish;'
    gamevpi 0 tb.v -DSYNC
}

@test "a reset that the user names decides where twins start" {
    cat >tb.v <<'END'
module dut (input clk, clear, go, output reg seen, output reg [3:0] count);
  always @(posedge clk or posedge clear) if (clear) seen <= 0; else seen <= 1;
  always @(posedge clk) count <= go || count == 9 ? 0 : count + 1;
endmodule
module tb;
  reg clk = 0, clear = 1, go = 0; always #5 clk = ~clk;
  wire seen; wire [3:0] count; dut uut (clk, clear, go, seen, count);
  initial begin #7 clear = 0; #100 go = 1; #20 go = 0; #100 $check_equal(count, 0); $finish; end
  always @(posedge clk) if (seen && count > 9) $error("too high");
endmodule
END
    gamevpi 1 tb.v
    gamevpi 0 tb.v --reset=go
}

@test "a testbench fails on a register with no reset, however it checks" {
    while read -r check; do
        counter rst "integer errors = 0; initial begin $check #200 \$finish; end"
        gamevpi 1 tb.v
        says 'tb.v:10: FAIL'
        gamevpi 0 tb.v --zero
    done <<'END'
#30 if (lost != 0) $error("lost");
#30 if (lost !== 0) errors = errors + 1; #100 if (errors) $fatal(1, "errors");
#12 if (lost != 0) $error("in the reset");
#30 $check_equal(lost, lost);
END
}

@test "twins read the testbench's files for themselves, and write none" {
    seq 3000 >in.txt
    counter rst 'integer in, out, value, n; reg [3:0] seen[0:0]; reg [7:0] idle; always @(posedge clk) idle <= idle;
        initial begin in = $fopen("in.txt", "r"); out = $fopen("out.txt", "w"); $dumpfile("w.vcd"); $dumpvars;
          for (n = 1; n <= 3000; n++) begin @(posedge clk) $check($fscanf(in, "%d", value) == 1 && value == n); end
          $fdisplay(out, "%0d", idle === 255); $fclose(out); seen[0] = idle === 255; $writememh("seen.hex", seen);
          in = $fopen("out.txt", "r"); $check($fscanf(in, "%d", value) == 1 && value == (idle === 255)); $finish; end'
    gamevpi 0 tb.v
    says 'tb.idle never had a value'
    [ "$(grep -hv // out.txt seen.hex | xargs)" = '0 0' ]
    [ "$(grep -c enddefinitions w.vcd)" = 1 ]
    [ "$(grep -c '^b11111111 ' w.vcd)" -lt 20 ]
}

@test "a twin that never gets to the end is a failure" {
    counter rst 'reg stuck; always @(posedge clk) stuck <= stuck; initial begin #30 while (stuck === 1) @(posedge clk); $finish; end'
    gamevpi 1 tb.v
    says 'the run does not end' tb.stuck
}

@test "a signal ends every process of a run, in a loop with no delay too" {
    has_none_left() { ! pgrep -g "$1" -r R,S,D >/dev/null; }
    set -m
    for delay in '' '#70'; do
        for signal in INT TERM; do
            testbench "reg [3:0] i; initial begin $delay \$display(\"looping\"); \$fflush; for (i = 0; i < 16; i++) n = \$random; \$check(n); end"
            rm -f log
            "$MODULES/gamevpi" --engine="${ENGINE-icarus}" tb.v >log 3>&- &
            eventually grep -qs looping log
            if [ $signal = INT ]; then kill -INT -- -$!; else kill $!; fi
            finishes $! $((128 + $(kill -l $signal)))
            says "at $((${delay#\#} + 0)) ns"
            TRIES=40 eventually has_none_left $!
        done
    done
}

# The sync is high in every state that is tried. One in which it is low gives a true edge on Verilator.
@test "a sync's change from X in the reset is no edge" {
    shows_if 'rises == 0' 'reg [15:0] line; always @(posedge clk) line <= rst_n ? line ^ 1 : 0; wire sync = line != 12345;
        reg [3:0] rises = 0; always @(posedge sync) rises <= rises + 1;'
    gives_the_card design.v
}

@test "a machine with no reset fails though it recovers from illegal states" {
    while read -r machine; do
        counter rst "$machine initial begin #30 if (s != 1) \$error(\"busy\"); \$finish; end"
        gamevpi 1 tb.v
        says tb.s
    done <<'END'
reg [1:0] s; always @(posedge clk) case (s) 1, 2: if (count == 9) s <= 3 - s; default: s <= 1; endcase
reg [7:0] s; always @(posedge clk) case (s) 1, 2, 4: if (count == 9) s <= s << 1; default: s <= 1; endcase
END
}

@test "a scoreboard may skip the words that it has as X" {
    [ "$ENGINE" != verilator ] || skip 'Verilator has no X to test for'
    testbench 'reg [7:0] model[0:3], expected; reg [1:0] at = 0; wire [7:0] q; ram uut (.*);
        always @(posedge clk) begin at <= at + 1; if (at == 1) model[at] <= 9; expected <= model[at]; end
        always @(negedge clk) if (!$isunknown(expected) && q !== expected) $error("wrong"); initial #400 $finish; endmodule
        module ram (input clk, input [1:0] at, output reg [7:0] q); reg [7:0] words[0:3];
          always @(posedge clk) begin if (at == 1) words[at] <= 9; q <= words[at]; end'
    gamevpi 0 tb.v
    says 'some words of tb.uut.words'
}
