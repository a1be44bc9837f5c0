# What the Verilator engine takes from the design's tree.
# needs: verilator
load ../e2e/helpers

# on_both STATUS ARGUMENT...
on_both() { for ENGINE in icarus verilator; do gamevpi "$@" || return 1; done; }

@test "a signal keeps its range's direction and its sign, and one of a named type is in view" {
    shows_if 1 'typedef enum logic [1:0] {IDLE, PLAY} state_t; typedef logic signed [3:0] small_t;
        state_t state; small_t speed; reg [2:5] up;
        always @(posedge clk) begin state <= PLAY; speed <= -3; up <= 8; end'
    on_both 0 design.v --expect=state=1 --expect=speed=-3 --expect='up[2]=1' --expect='up[5]=0'
    on_both 1 design.v --expect='up[5]=1'
}

@test "seeded selects and divisions give what the standard says, on both engines" {
    for engine in icarus verilator; do
        "$PYTHON" "$ROOT/tests/tools/selects.py" "$MODULES/gamevpi" $engine "${SEEDS:-3}"
    done
}

# script DECLARATIONS STATEMENTS [MODULES]: a testbench with a memory m, whose word k holds k + 1.
script() {
    echo "module tb; reg [7:0] m[0:7]; integer k, f; reg [7:0] y = 0; $1
        initial begin for (k = 0; k < 8; k = k + 1) m[k] = k + 1;
            $2 \$finish(0); end
        endmodule $3" >tb.sv
}

@test "an index out of range is X in a check, a task, a port and a shadowed name" {
    script '' '#1 $check_equal(m[k], 1);'
    on_both 1 tb.sv
    script 'task t(input [7:0] a); $check_equal(a, 1); endtask' '#1 t(m[k]);'
    on_both 1 tb.sv
    script 'wire [7:0] o; pass u (.a(m[k]), .b(o));' '#1 $check_equal(o, 1);' \
        'module pass (input [7:0] a, output [7:0] b); assign b = a; endmodule'
    on_both 1 tb.sv
    script 'if (1) begin : g localparam at = 1; end reg [3:0] at = 0;' '#1 at = 8; #1 y = m[at]; $check(y == 1);'
    on_both 1 tb.sv
}

@test "an index that has an effect is evaluated once, and a write out of range keeps its effects" {
    printf '\2\4\11\6\7' >in.bin
    script 'integer calls = 0;
        function integer next(input integer step); begin calls = calls + step; next = calls; end endfunction
        task five(output [7:0] to); to = 5; endtask' \
        'f = $fopen("in.bin", "rb");
        #1 y = m[$fgetc(f)]; $check_equal(y, 3);
        m[$fgetc(f)] = 40; $check_equal(m[4], 40);
        m[k] = $fgetc(f); $check_equal($fgetc(f), 6);
        y = m[next(1)]; y += m[5][next(1) +: 2]; $check_equal(calls, 2); $check_equal(y, 3);
        five(m[k]); five(m[k - 1]); {y, m[k]} <= 0; m[k] = #2 0;
        $check_equal(m[0], 1); $check_equal(m[7], 5); $check_equal(y, 0);'
    on_both 0 tb.sv
}

@test "where a guard cannot act, an index out of range ends the run with its line" {
    echo '11 22' >in.hex
    script '' 'f = $fopen("in.hex", "r"); k = 7; while ($fscanf(f, "%h", m[k]) == 1) k++;'
    ENGINE=verilator gamevpi 1 tb.sv
    says 'tb.sv:3' 'an index is out of range'
}

@test "a guard that cannot be compiled is an error in a run that judges, and a note in another" {
    # This Verilator refuses the guards' macros.
    mkdir bin
    printf '%s\n' '#!/bin/sh' 'grep -qs GAMEVPI_OUTSIDE adapted.v && echo "%Error: design.v:7: no" && exit 1' \
        "exec $(command -v verilator) \"\$@\"" >bin/verilator
    chmod +x bin/verilator
    shows_if 'row[source.x[1:0]]' 'reg [3:0] row = 15;'
    PATH=$PWD/bin:$PATH ENGINE=verilator gamevpi 1 design.v --junit=j.xml
    says 'cannot compile the tests that gamevpi adds' 'design.v:7'
    PATH=$PWD/bin:$PATH ENGINE=verilator gives_the_card design.v
    says 'those faults give no X in this run'
}
