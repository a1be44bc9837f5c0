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

@test "a division by zero is X in a block that Verilator could turn into a table" {
    local block='reg [2:0] n = 1; reg [7:0] q; always @* case (n)
        0: q = 8'"'"'d9 / n; 1: q = n * 3 + (n ^ 5) / n; 2: q = 17 * n / (n + 1); 3: q = 21 / n + n * n;
        4: q = 40 / n; 5: q = 77 % n; 6: q = 90 / n; default: q = 200 / n; endcase'
    script "$block" '#1 n = 0; #1 $check_equal(q, 0);'
    on_both 1 tb.sv
    script "$block" '#1 n = 4; #1 $check_equal(q, 10);'
    on_both 0 tb.sv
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

@test "a guard that cannot be compiled is an error in a run with checks, and a note in another" {
    # This Verilator refuses the guards' macros.
    mkdir bin
    printf '%s\n' '#!/bin/sh' 'grep -qs GAMEVPI_OUTSIDE adapted.v && echo "%Error: design.v:7: no" && exit 1' \
        "exec $(command -v verilator) \"\$@\"" >bin/verilator
    chmod +x bin/verilator
    shows_if 'row[source.x[1:0]]' 'reg [3:0] row = 15;'
    PATH=$PWD/bin:$PATH ENGINE=verilator gamevpi 1 design.v --junit=j.xml
    says 'cannot compile the tests that gamevpi adds' 'design.v:7'
    PATH=$PWD/bin:$PATH ENGINE=verilator gives_the_card design.v
    says 'will not notice those faults'
}

@test "a model is built again without its guards if the C++ compiler refuses it once" {
    printf '%s\n' '#!/bin/sh' "case \"\$*\" in *driver.cpp*) mkdir '$PWD/refused' && exit 1 ;; esac" \
        "exec ${CXX:-c++} \"\$@\"" >compiler
    chmod +x compiler
    shows_if 'row[source.x[1:0]]' 'reg [3:0] row = 15;'
    XDG_CACHE_HOME=$PWD/cache CXX=$PWD/compiler ENGINE=verilator gives_the_card design.v
    says 'will not notice those faults'
}

# Each line drives `ok` with 1 while `a` is on, and with `one` while `b` is.
BUSES='assign ok = a ? 1 : Z; assign ok = b ? one : Z;
wire [1:0] d = a ? 1 : Z, spare = 0; ram u (.*); assign ok = d;
wire [1:0] d; ram u (b, one, d), w (.b(a), .one(2'"'"'d1), .d); assign ok = d;
wire [1:0] d; wrapped u (.*); assign d = a ? 1 : Z; assign ok = d;
wire [1:0] o; out u (.*); assign o = a ? 1 : Z; assign ok = o;
for (genvar i = 0; i < 2; i++) out u (i ? b : a, i ? one : 2'"'"'d1, ok);
wire [3:0] p; assign p[2:1] = a ? 1 : Z; assign p[3:1] = b ? one : 3'"'"'bz; assign ok = p[2:1];
bufif1 (ok[0], 1, a); bufif1 g (ok[0], one[0], b); assign ok[1] = 0;'

# bus ITEMS A B ONE
bus() {
    shows_if 'ok[0]' "wire [1:0] ok, one = $4; wire a = $2, b = $3; ${1//Z/2\'bz}" \
        "module ram (input b, input [1:0] one, inout [1:0] d); assign d = b ? one : 2'bz; endmodule
        module wrapped (input b, input [1:0] one, inout [1:0] d); ram inner (b, one, d); endmodule
        module out (input b, input [1:0] one, output [1:0] o); assign o = b ? one : 2'bz; endmodule"
}

@test "a bus is X where its drivers disagree or none is on, and nowhere else" {
    export ENGINE=verilator
    while read -r items; do
        # Columns 8 to 15 have both drivers on, which disagree in line 16. Line 20 has neither.
        bus "$items" 'source.x < 16 && source.y != 20' 'source.x >= 8 && source.y != 20' \
            'source.y == 16 && source.x < 16 ? 0 : 1'
        gamevpi 1 design.v
        says '40 pixels of frame 0 are X or Z, first (8,16)'
    done <<<"$BUSES"
}

@test "a pull-up decides a bus that floats, and a bus that no guard can follow is named" {
    export ENGINE=verilator
    bus 'assign ok[1] = 0; pullup (ok[0]); assign ok[0] = a ? 1 : Z; assign ok[0] = b ? one[0] : Z;' \
        'source.x < 16 && source.y != 20' 'source.x >= 8 && source.y != 20' 'source.y != 16 || source.x >= 16'
    gamevpi 1 design.v
    says '8 pixels of frame 0 are X or Z, first (8,16)'
    bus 'wire [1:0] w = a ? 1 : Z; assign ok = b ? Z : w; assign ok = b ? one : Z;' 'source.y != 40' 'source.x[0]' 1
    gives_the_card design.v --junit=j.xml
    says 'where the drivers of ok disagree'
}

@test "renaming all that is inside a design changes no picture and no verdict" {
    "$PYTHON" "$ROOT/tests/tools/renames.py" "$MODULES/gamevpi" "${SEEDS:-2}"
}

@test "an output that is connected to an expression is an error with its line" {
    script 'reg running; busy u (.o(~running));' '' 'module busy (output o); assign o = $time > 1; endmodule'
    ENGINE=verilator gamevpi 1 tb.sv
    says tb.sv:1
}

@test "an expected value may be named by a parameter or an enum, of the module or a package" {
    shows_if 1 'import names::*; localparam FULL = 3; enum logic [1:0] {IDLE, PLAY} state; tone_t tone; reg [1:0] lives;
        always @(posedge clk) begin state <= PLAY; tone <= HIGH; lives <= FULL; end' \
        'module other; enum {PLAY, IDLE} unused; endmodule'
    sed -i '1i package names; typedef enum logic [2:0] {LOW, HIGH = 5} tone_t; endpackage' design.v
    on_both 0 design.v --top=top --expect=state=PLAY --expect=tone=HIGH --expect=lives=FULL
    on_both 1 design.v --top=top --expect=state=IDLE
    says 'state is 1 (0x1), expected IDLE'
    on_both 1 design.v --top=top --expect=state=WON
    says "or the name of a parameter or an enum's item"
}

@test "a guard keeps an enum's type, and lets an index count" {
    script 'typedef enum logic [1:0] {A, B} tile_t; tile_t tiles[4], tile; int at = 0;' \
        'tiles[1] = B; #1 m[at++] = 9; tile = tiles[at]; y = m[at++];
        $check_equal(tile, B); $check_equal(y, 2); $check_equal(at, 2); $check_equal(m[0], 9);'
    ENGINE=verilator gamevpi 0 tb.sv
}

@test "an X that an if hides under a testbench fails from zeros too, and blames no register" {
    script 'reg clk = 0; always #5 clk = ~clk; wire lit; dut u (clk, k, lit);' 'k = 0; #20 k = 6; #20 $check_equal(lit, 0);' \
        'module dut (input clk, input [31:0] at, output reg lit = 0); reg [3:0] row = 0;
            always @(posedge clk) if (row[at]) lit <= 1; else lit <= 0; endmodule'
    on_both 1 tb.sv --zero
    ENGINE=icarus gamevpi 1 tb.sv
    says 'every register is set'
}

@test "a clock and a reset may come through an interface" {
    script 'pins p (); dut u (p); always #5 p.clk = ~p.clk;' '#12 p.rst = 0; #20 $check_equal(u.n, 2);' \
        'interface pins; logic clk = 0, rst = 1; endinterface
        module dut (pins p); logic [3:0] n; always_ff @(posedge p.clk or posedge p.rst) n <= p.rst ? 0 : n + 1; endmodule'
    ENGINE=verilator gamevpi 0 tb.sv
}
