# The Verilator engine's ways to step a model agree with each other, and with Icarus.
# needs: verilator
load ../e2e/helpers

# These models are optimised as a user's are.
[[ $CXX != */quick_cxx.sh ]] || unset CXX

# run_in FOLDER COMMAND...: sixty frames are enough to fill several blocks.
run_in() {
    mkdir "$1"
    (cd "$1" && "${@:2}" ../design.v --frames=60 --record=f%d.png "${FLAGS[@]}" | grep -v 'runtime\|much faster\|PLAIN_EVAL' >log)
}

# all_agree WAY ITEMS: the items give q, which colours the picture.
all_agree() {
    rm -rf design.v icarus direct plain alone
    design top 'input clk, other_clk, rst_n, left, output hs, vs, speaker, output [11:0] rgb' clk rst_n \
        "reg [5:0] x = 0; always @(posedge clk) x <= x + 1; $2 assign {hs, vs, speaker} = {h, v, q[1]}, rgb = e ? c ^ {q, 3'd0, left, 4'd0} | 12'h1 : 0;"
    run_in icarus "$MODULES/gamevpi" --engine=icarus
    run_in direct "$MODULES/gamevpi" --engine=verilator
    run_in plain env GAMEVPI_PLAIN_EVAL=1 "$MODULES/gamevpi" --engine=verilator
    run_in alone taskset -c 0 "$MODULES/gamevpi" --engine=verilator
    for folder in direct plain alone; do diff -r icarus $folder; done
    pictures 'len(colours("icarus/f59.png")) > 20'
    gamevpi 0 --engine=verilator design.v --verbose "${FLAGS[@]}"
    says "$1"
}

@test "falling edges, latches, gated, divided and unrelated clocks, resets in mid-frame and a clock as data" {
    is_long
    FLAGS=(--zero --hz=clk=1000000 --hz=other_clk=1370000 --audio=a.wav)
    while IFS='|' read -r way items; do
        echo "$items"
        all_agree "$way" "$items"
    done <<'END'
clk is stepped directly, as it rises|reg [3:0] q = 0; always @(posedge clk) q <= q + x;
clk is stepped directly, at both edges|reg [3:0] q = 0; always @(negedge clk) q <= q + x;
clk is stepped directly, as it rises|reg [3:0] q = 0; always @* if (x[2:0] == 3) q = x[5:2];
clk is read as data|reg [3:0] q = 0; reg on = 0; always @(negedge clk) on <= x[1]; wire gated = clk && on; always @(posedge gated) q <= q + 1;
clk is stepped directly, as it rises|reg [3:0] q = 0; reg [1:0] n = 0; always @(posedge clk) n <= n + 1; always @(negedge n[1]) q <= q + 3;
other_clk is stepped directly|reg [3:0] q = 0, n = 0; always @(posedge other_clk) n <= n + 1; always @(posedge clk) q <= n;
clk is stepped directly, as it rises|reg [3:0] q = 0; reg clear = 0; always @(posedge clk) clear <= x == 13; always @(posedge clk or posedge clear) q <= clear ? 0 : q + 1;
clk is stepped directly, as it rises|reg [3:0] n = 0, q = 0; always @(posedge clk) n = n + x; wire odd = n[0] ^ n[2]; always @(posedge odd) q <= q + 1;
clk is read as data|wire [3:0] q = clk ? x : ~x;
END
}

@test "keys land on the same clock, however far the model runs ahead" {
    printf '%s\n' 'Left down 1' 'Left up 2' 'Left down 40' 'Left up 41' 'Left down 58' >keys
    FLAGS=(--zero --input="$PWD/keys")
    all_agree 'as it rises' 'reg [3:0] q = 0; always @(posedge clk) q <= q + left + x[0];'
}

@test "a model that has run past the last frame prints nothing more" {
    FLAGS=(--zero)
    all_agree 'as it rises' 'reg [3:0] q = 0; integer n = 0; always @(posedge clk) begin
        n <= n + 1; q <= q + x; if (n % 20011 == 0) $display(n); if (n == 90000) $finish(0); end'
    grep -q 60033 direct/log
}

@test "logic that nothing watches is not simulated, unless it prints" {
    design top 'input clk, fast_clk, rst_n, output hs, vs, output [11:0] rgb, output reg [1:0] tmds_p, tmds_n' clk rst_n \
        "$WIRED always @(posedge fast_clk) begin {tmds_p, tmds_n} <= {tmds_n + c[0], tmds_p}; \`MORE end"
    flags=(--engine=verilator design.v --zero --verbose --hz=clk=1M --hz=fast_clk=5M)
    gives_the_card "${flags[@]}" -DMORE=
    says 'nothing watches tmds_p'
    never_says 'fast_clk is stepped'
    gives_the_card "${flags[@]}" '-DMORE=if (tmds_n == 3) $write("three ");'
    says 'fast_clk is stepped' three
}

# same_as_plain ARGUMENT...: the model is stepped directly, and prints what plain eval() prints.
same_as_plain() {
    GAMEVPI_PLAIN_EVAL=1 "$MODULES/gamevpi" --engine=verilator "$@" >plain || true
    grep -q 'plain eval(), since' plain
    "$MODULES/gamevpi" --engine=verilator "$@" --verbose >direct || true
    grep -q 'is stepped directly' direct
    diff <(grep '^clock\|^at \|FAIL\|passed' plain) <(grep '^clock\|^at \|FAIL\|passed' direct)
}

@test "seeded designs have the same value in every register at every clock as with plain eval()" {
    for seed in ${SEEDS:-1 2 3 115}; do
        echo "seed $seed"
        python3 "$ROOT/tests/tools/seeded_design.py" "$seed" >tb.v
        same_as_plain tb.v
        grep -q '^clock 60000' direct
        grep -q 'the model skips' direct
    done
}

@test "what a twin is given wakes the logic that reads it" {
    cat >tb.v <<'END'
module dut (input clk, rst, output reg [7:0] shown);
  reg [7:0] forgotten, a, b; reg [11:0] n;
  wire [7:0] mixed = (forgotten * 3 + a) ^ (b >> 1);
  always @(posedge clk) begin
    n <= rst ? 0 : n + 1;
    if (rst) {a, b} <= 0; else if (n == 4000) {a, b, forgotten} <= {a + 8'd1, a, 8'd9};
    shown <= rst ? 0 : mixed;
  end
endmodule
module tb; reg clk = 0, rst = 1; wire [7:0] shown; always #5 clk = ~clk; dut dut (clk, rst, shown);
  initial begin #22 rst = 0; #1000 $check(shown == 0, "nothing is shown"); $finish; end
endmodule
END
    same_as_plain tb.v
    grep -q 'from another power-up state' direct
}

@test "a clock that only passes through wires and ports is a clock, whatever their width" {
    FLAGS=(--zero)
    all_agree 'clk is stepped directly, as it rises' \
        'reg [3:0] q = 0; wire [24:0] wide = clk; wire copy = wide[0]; always @(posedge copy) q <= q + x;'
}

@test "a model that needs plain eval() says so at each run" {
    cat >tb.v <<'END'
module tb; reg clk = 0; always #5 clk = ~clk; always @(posedge clk) $strobe("at ", $time);
  initial #30 $finish;
endmodule
END
    for _ in first cached; do
        gamevpi 0 --engine=verilator tb.v
        says 'plain eval(), since it has logic that runs after'
    done
}

@test "an X of over 64 bits compiles" {
    design top 'input clk, rst_n, output hs, vs, output [11:0] rgb' clk rst_n \
        "reg [71:0] rows [0:5]; reg [2:0] n = 0; reg [71:0] row; always @(posedge clk) begin n <= n + 1; rows[n] <= n; row <= rows[n]; end
         assign {hs, vs} = {h, v}, rgb = e ? c | 12'(row == 99) : 0;"
    gives_the_card --engine=verilator design.v --zero
}

@test "loops that are left early, in blocks of two clocks, and a ripple of ninety stages" {
    cat >tb.v <<'END'
module tb; reg clk = 0, half = 0; always #5 clk = ~clk; always @(posedge clk) half <= !half;
  reg [7:0] n = 0, a = 0, b = 0; reg [90:0] ripple = 0; integer i, j;
  always @(posedge clk) begin : first
    n <= n + 1; for (i = 0; i < 99; i = i + 1) if (i * 2 > n) begin a <= i; disable first; end
  end
  always @(posedge half) begin : second
    for (j = 0; j < 99; j = j + 1) if (j > a) begin b <= j; disable second; end
  end
  for (genvar k = 0; k < 90; k = k + 1) begin : stage
    reg q = 0;
    if (k) always @(posedge stage[k-1].q or negedge stage[k-1].q) q <= !q;
    else always @(posedge n[3]) q <= !q;
  end
  always @(negedge clk) if (n % 8 == 0) $display("at %0d: %0d %0d %0d", n, a, b, stage[89].q);
  initial #2000 $finish;
endmodule
END
    same_as_plain tb.v
    grep -q '^at 40: 20 21 1' direct
}
