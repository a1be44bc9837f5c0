# Warnings about what would go wrong on a board.
# needs: verilator
load helpers

# hazard ITEMS [MODULES]: a design whose colour is q. The items start at line 3 of top.v.
hazard() {
    echo "design: $1"
    cp "$ROOT/tests/verilog/video_source.v" .
    printf '%s\n' "module top ($PINS, input [3:0] k, output debug); wire h, v, e; wire [11:0] c;" \
        "video_source #($TINY) source (clk, rst_n, h, v, e, c);" \
        "$1" 'assign {hs, vs, rgb} = {h, v, e ? 12'"'"'(q) : 12'"'"'h0}; endmodule' "$2" >top.v
    run "$MODULES/gamevpi" --engine=icarus top.v video_source.v --zero --timeout=100 "${@:3}"
    echo "$output"
    never_says 'does not compile' && never_says 'fewer warnings'
}

warns() { hazard "$2" "$3" && says "warning: top.v:$1"; }
is_sound() { hazard "$@" && never_says 'warning'; }

@test "an undeclared net is named if it loses bits or is misspelt" {
    local wide='module wide (input [11:0] i, output [11:0] o); assign o = i; endmodule'
    warns '3: q is not declared, so it has one bit where 12 are meant' 'wide w (c, q);' "$wide"
    warns '3: n is not declared, so it has one bit where 12' 'wire [11:0] q; assign n = c; wide w (n, q);' "$wide"
    warns '3: cc is not declared, and nothing drives it' 'wire [11:0] q; wide w (cc, q);' "$wide"
    warns '3: qq is not declared and nothing reads it, while nothing drives q' 'wire [11:0] q; wide w (c, qq);' "$wide"
    warns '3: q is not declared, so it has one bit where 3' 'assign q = c[7:5];'
    warns '3: n is not declared' 'wide w (c, n); wire q = n >= 40;' "$wide"
    is_sound 'assign q = c[0]; wide w (c, unused);' "$wide"
}

@test "a port that drops live bits is named, and one that cuts a number down on purpose is not" {
    local narrow='module narrow (input [3:0] i, output [7:0] o); assign o = {i, i}; endmodule'
    local q='wire [7:0] q; reg [7:0] n; always @(posedge clk)'
    warns '3: the input i of narrow has 4 bits, and is given 8' "$q n <= n == 99 ? 0 : n + 1; narrow u (n, q);" "$narrow"
    warns '3: the input i of narrow has 4 bits, and is given 6' "$q n <= k; narrow u (.i(c[5:0]), .o(q));" "$narrow"
    warns '3: the input i of narrow has 4 bits, and is given 8' "$q n <= k; narrow u (.i({k, k}), .o(q));" "$narrow"
    warns '3: the output o of narrow has 8 bits, and goes to a wire of 1' 'wire q; narrow u (k, q);' "$narrow"
    warns '3: the input i of narrow has 4 bits, and is given 6' 'wire [7:0] q; localparam P = 40; narrow u (P, q);' "$narrow"
    warns '3: the input i of far has 4 bits' "$q n <= n + 1; far u (n, q[0]);" 'module far (input [3:0] i, output o); assign o = i >= 40; endmodule'
    is_sound "$q n <= n == 9 ? 0 : n + 1; narrow u (n, q);" "$narrow"
    is_sound "$q n <= c - k; narrow u (n, q);" "$narrow"
    is_sound "$q n <= c % 10; wire [7:0] r; narrow u (n, r), w (r + 1, q), z (3, ), y (-1, );" "$narrow"
}

@test "a latch is named with the branch that lacks its value" {
    warns '3: this logic makes a latch of q, since the if at line 4' $'reg [3:0] q; always @*\nif (k[0]) q = 1;'
    warns '3: this logic makes a latch of q and r, since the case' 'reg q, r; always @* case (k) 0, 1: {q, r} = {r, h}; 4'"'"'b1???: {q, r} = 0; endcase'
    warns '3: this logic makes a latch of q' 'reg [1:0] q; always @* begin q[0] = h; if (k < 5) q[1] = 0; else if (k > 5) q[1] = 1; end'
    warns '3: this logic makes a latch of q, since line 3 keeps the old value' 'reg q; always @* if (h) q = v; else q = q;'
    warns '3: this logic makes a latch of q' 'reg [3:0] q; integer i; always @* for (i = 0; i < 4; i = i + 1) if (k == i) q = i;'
    warns '3: this logic makes a latch of q' 'reg [3:0] q; always @* q[k[1:0]] = h;'
    warns '3: this logic makes a latch of m' 'reg m [0:1]; wire q = m[h]; always @* begin m[0] = v; if (e) m[1] = v; end'
    warns '3: this logic makes a latch of q' 'reg q; task set; q = v; endtask always @* if (h) set;'
    warns '3: this logic makes q from its own value' 'reg [3:0] q; always @(v) q = q + 1;'
    is_sound 'reg q; task set; q = v; endtask always @* if (h) set; else q = 0;'
    is_sound 'reg [3:0] q; integer i; always @* for (i = 0; i < 4; i = i + 1) if (i == 0) q = k; else q = q + 1;'
    is_sound 'reg [3:0] q; always @* begin q = 0; q[k[1:0]] = h; end'
    is_sound 'reg q; always @* unique case (k) 0: q = h; 1: q = v; endcase'
    is_sound 'reg q; always @* if (k < 5) q = 0; else if (k >= 5) q = 1;'
    is_sound 'reg q; wire signed [3:0] s = k; always @* if (s / 4'"'"'sd3 < 0) q = h; else if (s > -4'"'"'sd3) q = v;'
    is_sound 'reg q; wire signed [3:0] s = k; always @* if (s % 4'"'"'sd7 < 0) q = h; else if (s >= 0 || s == -4'"'"'sd7) q = v;'
    is_sound 'reg q; always @* begin if (h) q = v; if (!h) q = e; end'
    is_sound 'reg q; always @* casez (k[1:0]) 0, 1: q = h; 2'"'"'b1?: q = 0; endcase'
    is_sound 'reg q; always @* case (k % 3) 0: q = h; 1, 2: q = 0; endcase'
    is_sound 'reg q, t; always @* begin q = 0; if (h) begin t = v; q = t; end end'
    is_sound 'reg [3:0] q; integer i; always @* if (h) for (i = 0; i < 4; i = i + 1) q[i] = k[3 - i]; else q = 0;'
    is_sound 'reg q; always_latch if (h) q = v;'
    is_sound 'reg q; always @* (* full_case *) case (k) 0: q = h; 1: q = v; endcase'
}

@test "two drivers and two blocks are named, and a bus or a memory with two ports is not" {
    local one='module one (output o); assign o = 1; endmodule'
    warns '4: q is driven here, and at line 3 too' $'wire [3:0] q = k;\none u (q[2]);' "$one"
    warns '4: this block sets q, and so does the one at line 3' $'reg [3:0] q; always @(posedge clk) q <= 0;\nalways @(posedge v) q[k] <= 1;'
    warns '3: this block sets m' 'reg m [0:15]; integer i; wire q = m[k]; always @(posedge clk) m[k] <= 1; always @(posedge v) for (i = 0; i < 16; i = i + 1) m[i] <= 0;'
    warns '3: this block sets q' 'reg q; task set; q <= h; endtask always @(posedge clk) set; always @(posedge v) q <= 0;'
    is_sound "reg a, b; always @* a = h ? v : 1'bz; always @* b = h ? 1'bz : e; wire q; assign q = a, q = b;"
    is_sound 'wire [3:0] q; assign q[3:1] = k; one u (q[0]);' "$one"
    is_sound "wire q; assign q = h ? v : 1'bz, q = h ? 1'bz : e;"
    is_sound 'reg m [0:15]; wire q = m[0]; always @(posedge clk) m[k] <= 1; always @(posedge v) m[~k] <= 0;'
    is_sound 'reg [1:0] q = 0; integer i; always @(posedge clk) for (i = 0; i < 2; i = i + 1) q[0] <= k[i];
        always @(posedge clk) for (i = 0; i < 2; i = i + 1) q[1] <= c[i];'
}

@test "an event list that lacks a signal is named, unless that never changes" {
    warns '3: this block reads v and k, which its event list lacks' 'reg q; always @(h) q = h & v & k[0];'
    says 'and so does this run'
    warns '3: this block reads k' 'reg [3:0] q; always @(h) q = q + k;'
    says 'feeds on its own result'
    warns '3: this block reads h and v' 'reg q; always @(h || v) q = h & v;'
    is_sound 'reg q; always @({h, v}) q = h & v;'
    is_sound 'reg q, t; wire one = 1; reg rom [0:1]; initial rom[0] = 1; always @(h, k[1]) begin t = k[1]; q = h & t & one & rom[0]; end'
}

@test "= between blocks of one clock is named, through ports too" {
    local late='module late (input ck, d, output reg q); always @(posedge ck) q <= d; endmodule'
    warns '3: a is set with =, and line 5 reads it through d' 'reg a; wire q; always @(posedge clk) a = h; late u (clk, !a, q);' "$late"
    warns '3: a is set with =' 'reg a; wire q; task set; a = h; endtask always @(posedge clk) set; late u (clk, a, q);' "$late"
    is_sound 'reg a; wire q; always @(posedge clk) a = h; late u (v, a, q);' "$late"
    is_sound 'reg a, q; always @(negedge clk) a = h; always @(posedge clk) q <= a;'
    is_sound 'reg a, q; always @(posedge clk) begin a = h; q = a; end'
}

@test "only logic that reaches the picture or a device counts, and five warnings are shown" {
    is_sound 'reg l; always @* if (h) l = v; assign debug = l; wire q = 1;'
    local items='wire [6:0] q;' i
    for i in 0 1 2 3 4 5; do items+=$'\n'"reg l$i; always @* if (h) l$i = v; assign q[$i] = l$i;"; done
    hazard "$items assign q[6] = h, q[6] = v;"
    [ "$(grep -c 'warning: ' <<<"$output")" = 5 ]
    [[ $(grep -m1 'warning: ' <<<"$output") == *'q is driven here'* ]]
    says '--verbose lists these warnings and 2 more'
    hazard "$items assign q[6] = h, q[6] = v;" '' --verbose
    [ "$(grep -c '^gamevpi: warning: ' <<<"$output")" = 7 ]
}

@test "a design under a testbench is warned of, and the testbench is not" {
    hazard 'reg q; always @(h) q = v;'
    echo 'module tb; reg clk = 0, l; always @* if (clk) l = 1; always @(posedge clk) l = 0; top uut (.clk(clk), .rst_n(l));
        always #1 clk = !clk; initial #9 if (l !== 1'"'"'bx) $finish; endmodule' >tb.v
    gamevpi 0 tb.v top.v video_source.v
    says 'warning: top.v:3: this block reads v' 'a simulator keeps an old value'
    never_says 'warning: tb.v:1: this'
}

@test "with no Verilator, a line says so, and Icarus's own warnings are shown" {
    hazard 'wide w (c, q);' 'module wide (input [11:0] i, output [11:0] o); assign o = i; endmodule'
    without_verilator top.v video_source.v
    says 'Verilator is not installed, so there are fewer warnings' 'top.v:3: warning: Port 2 (o) of wide expects 12 bits'
    [ "$status" = 0 ]
    without_verilator top.v video_source.v --check_hardware
    [ "$status" = 1 ]
}
