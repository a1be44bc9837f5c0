# What the terminal shows: --quiet, --watch, and advice that fits the run.
# needs: verilator
load helpers

@test "--quiet hides notes, but not what another flag asks for" {
    design top "$PINS" clk rst_n "$WIRED"
    gamevpi 0 design.v --quiet
    [ "$output" = 'gamevpi: 0 passed, 0 failed' ]
    gamevpi 0 design.v --quiet --explain=3,4 --paint=e
    says 'pixel (3,4) of frame 0 is' 'e in frame 0'
    never_says driving
    gamevpi 0 design.v --quiet --verbose
    says driving 'vvp -n'
}

@test "after a save, --watch prints only what changed" {
    design top "$PINS" clk rst_n 'assign ink = c; assign {hs, vs, rgb} = {h, v, c | ink};'
    "$MODULES/gamevpi" --engine=icarus --watch design.v >>log 3>&- &
    # saves SED_SCRIPT: edits the design, and leaves what the next run prints in $output.
    saves() {
        : >log
        sed -i "$1" design.v
        eventually grep -q 'waiting for a source' log
        run cat log
        echo "$output"
    }
    eventually grep -q 'waiting for a source' log
    grep -q 'driving top' log && grep -q 'warning: .* ink is not declared' log

    saves '$a // a comment'
    says '1 earlier warning still holds' 'wrote frame_0000.png' '0 failed'
    [ "${#lines[@]}" = 4 ]

    saves 's/assign ink/assign assign ink/'
    says 'does not compile'
    saves 's/assign assign ink = c/wire ink = 0/'
    [ "${#lines[@]}" = 3 ]

    saves 's/input clk, rst_n, output hs/input clk, rst_n, btn_up, output hs/'
    says 'driving top' 'btn_up'
    saves 's/ btn_up,//'
    says 'driving top'
    kill $!
    finishes $! 143
}

@test "--zero is suggested only while it is off" {
    design top "$PINS" clk rst_n "reg [11:0] ink; assign {hs, vs, rgb} = {h, v, c & ink};"
    gamevpi 1 design.v
    says 'add --zero' '--unknown=allow'
    sed -i "s/c & ink/c \& 12'hx/" design.v
    gamevpi 1 design.v --zero
    says 'are X or Z'
    never_says --zero
    sed -i "s/= {h, v, /= {1'bx, v, /" design.v
    gamevpi 1 design.v --zero --timeout=5000
    says 'hsync is stuck at X'
    never_says --zero
}

@test "advice spells an option as a flag, a plusarg or a task's word, whichever the user has" {
    design top "$PINS" clk rst_n "assign {hs, vs, rgb} = {h, v, c & 12'hx};"
    iverilog -g2012 -s top -o tb.vvp design.v
    run vvp -M"$MODULES" -mgamevpi tb.vvp +gamevpi.auto
    says '; +gamevpi.unknown=allow lets'
    echo 'module tb; reg clk = 0, rst_n = 0; always #5 clk = ~clk; wire hs, vs; wire [11:0] rgb;
        top uut (clk, rst_n, hs, vs, rgb);
        initial begin $capture_vga(clk, hs, vs, rgb); #20 rst_n = 1; #`TIME $finish; end endmodule' >tb.v
    gamevpi 1 tb.v design.v -DTIME=60000
    says '; unknown=allow lets' 'add --zero'
    gamevpi 1 tb.v design.v -DTIME=4000
    says 'run for longer' '$count_frames'
}

@test "under cocotb, no message suggests a Verilog task" {
    design top "$PINS" clk rst_n "$WIRED"
    echo 'module tb; reg clk = 0, rst_n = 0; always #5 clk = ~clk; wire hs, vs; wire [11:0] rgb;
        top uut (clk, rst_n, hs, vs, rgb); initial begin #20 rst_n = 1; #4000 $finish; end endmodule' >tb.v
    iverilog -g2012 -o tb.vvp tb.v design.v
    echo 'Left down 1' >a.keys
    for plusargs in auto frames=1 audio=a.wav input=a.keys save_input=b.keys 'auto expect=digits=1' 'auto expect=serial=a'; do
        read -ra words <<<"$plusargs"
        run env COCOTB_TEST_MODULES=test vvp -M"$MODULES" -mgamevpi tb.vvp "${words[@]/#/+gamevpi.}"
        echo "$output"
        grep -q 'ERROR\|no frame' <<<"$output"
        never_says '$'
    done
}

@test "swapped syncs are named after a few frames, with no advice about the reset" {
    MODE='.W(160), .H(120)' design top "$PINS" clk rst_n 'assign {hs, vs, rgb} = {v, h, c};'
    gamevpi 1 design.v
    says 'hsync and vsync look swapped'
    never_says --reset
    [[ $output =~ ERROR\ --auto\ at\ clock\ ([0-9]+) ]] && ((BASH_REMATCH[1] < 500000))
}

@test "when only Verilator takes the sources, Icarus's error is shown" {
    design top "$PINS" clk rst_n 'wire [11:0] shade; always @* shade = c; assign {hs, vs, rgb} = {h, v, shade};'
    ENGINE='' gamevpi 0 design.v
    says 'using Verilator' 'Icarus says of design.v:' shade
}
