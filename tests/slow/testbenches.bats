# Testbenches on Verilator. Each run under vvp is repeated there, and must agree.
# needs: verilator
load ../e2e/helpers

export DIFFERENTIAL=verilator
COUNTER='reg [7:0] count, lost; reg done; always @(posedge clk) begin count <= rst_n ? count + 1 : 0; done <= rst_n && count == 20; end'

@test "a check that rests on a power-up value fails" {
    while read -r check; do
        testbench "$COUNTER reg [99:0] wide; reg [3:0] memory[0:3]; real half; initial begin #205 $check; \$finish; end"
        fails
    done <<'END'
$check(lost != 77)
$check(count < 100 && lost + 1 > 0)
$check(!lost[0])
$check_equal(lost, lost)
$check_equal(wide[99:1], wide[99:1])
$check(memory[2] != 9, "a word")
if (lost !== 0) $error("lost")
if (lost == 0) ; else $fatal(1, "lost")
assert (lost == 0)
$check_always(clk, lost[3], "a bit"); #100
END
}

@test "what is X only before the reset raises no alarm" {
    testbench "$COUNTER
        always @(posedge clk) begin if (count > 30) \$error(\"over\"); if (done && count < 9) \$finish; end
        initial begin wait (done); #1 \$check_equal(count, 21); end
        initial begin wait (count == 1 && !done) #1 \$check_equal(\$time, 91); wait (count == 25) \$finish; end"
    passes
    says '2 passed'
    testbench 'reg clear; reg [3:0] q; always @(posedge clk or posedge clear) q <= clear ? 3 : q + 1;
        initial begin clear = 1; #5 clear = 0; #10 $check_equal(q, 4); $finish; end'
    passes
}

@test "edges that a testbench counts before the reset are no fault" {
    testbench "$COUNTER integer rises = 0; reg even; always @(posedge clk) even <= !rst_n || count[0]; always @(posedge even) rises = rises + 1;
        initial begin wait (rises == 3) \$check(1); \$finish; end"
    gamevpi 0 --engine=verilator tb.v
    gamevpi 0 --engine=verilator tb.v --zero
}

@test "calls in tasks, macros, generate loops and other roots, with values of every kind" {
    cat >tb.v <<'END'
`timescale 1ns / 10ps
`define IS(a, b) $check_equal(a, b, `"a`")
module lane #(parameter N = 0) (input clk, input [3:0] bits);
  if (N == 1) initial #3 $check(bits == 0, "in one lane");
  initial if (N > 5) $check(0 == N, "in no lane");
  initial #4 $error("%m %0t %0d", $time, N);
endmodule
module other; initial #7 `IS(tb.wide[3], 1); endmodule
module tb;
  reg clk = 0;
  initial forever #2.5 clk = !clk;
  reg [199:0] wide = {8'hA5, 192'd9};
  reg [0:7] turned = 8'b01000000;
  reg [7:0] memory[3:6];
  reg signed [5:0] little = -3;
  real half = 0.5;
  string name = "text";
  for (genvar i = 0; i < 3; i = i + 1) begin : each
    lane #(i) one (clk, wide[4*i+:4]);
    initial #1 $check_always(clk, turned[i], "a bit", wide[199:192], memory[3+i], little);
  end
  task automatic judge(input [63:0] got, input string what);
    $check_equal(got, 2, what);
  endtask
  task never; $check(half > 0, "in no called task"); endtask
  initial begin
    for (int i = 3; i < 7; i++) memory[i] = 12 * i;
    `IS(wide, 9);
    `IS(little, -4);
    `IS(half, 0.25);
    `IS(name, "text");
    judge(3, $sformatf("%s %0d", name, 1));
    #20 $finish;
  end
endmodule
END
    compile tb.v
    fails
    says 'tb.each[2].one 400 2' 'in no called task' 'memory[3]: 36'
}

@test "a testbench that writes on the clock's edge is sampled as a flip-flop would" {
    testbench 'reg ok = 1; reg [3:0] late = 0, seen = 0; always @(posedge clk) seen <= late;
        initial begin $check_always(clk, ok, "ok"); @(posedge clk) late <= 5; ok = 0; #1 $check_equal(seen, 0); ok = 1;
            #19 late <= 6; #1 $check_equal(seen, 5); @(posedge clk) ok = 0; #5 $finish; end'
    passes
}

@test "random numbers are those of Icarus" {
    steps 'n = 7; repeat (20) $error("%0d", $random); repeat (3) $error("%0d", $urandom); repeat (3) $error("%0d", $random(n));
        repeat (3) $error("%0d", $urandom_range(900, 5));'
    fails
}

@test "only a plain clock is taken over" {
    while IFS='|' read -r way clock; do
        echo "module tb; reg clk; $clock initial begin repeat (9) @(posedge clk); \$error(\"%0d\", \$time); \$finish; end endmodule" >tb.v
        compile tb.v
        fails
        gamevpi 1 --engine=verilator tb.v --verbose
        if [ "$way" ]; then says "tb.clk is stepped directly"; else never_says 'is stepped'; fi
    done <<'END'
yes|initial clk = 0; always #5 clk = ~clk;
yes|localparam T = 14; initial begin clk = 0; forever begin #(T / 2) clk = !clk; end end
|initial begin clk = 0; #23 clk = 1; end always #5 clk = ~clk;
|integer half = 5; initial clk = 0; always #(half) clk = ~clk; initial #31 half = 2;
|initial begin clk = 0; #3 forever #5 clk = ~clk; end
END
}

@test "a dump has the values that Icarus's has" {
    testbench "$COUNTER initial begin \$dumpfile(\"w.vcd\"); \$dumpvars(1, tb); #600 \$finish; end"
    passes
    last() { awk '$5 == "count" { code = $4 } /^#/ { time = $1 } $2 == code && !/\$/ { sub(/^b0*/, ""); print time, $1 }' "$1" | tail -n 20; }
    [ "$(last w.vcd | wc -l)" = 20 ]
    diff <(last w.vcd) <(last "$PWD.verilator/w.vcd")
}

@test "what cannot be run is refused with its line, and the command for Icarus" {
    for text in '$check(!$isunknown(n));' "\$check(n !== 32'bx);" '$no_such_task;'; do
        testbench "initial $text"
        gamevpi 1 --engine=verilator tb.v
        says tb.v:3 "run it on Icarus: $MODULES/gamevpi tb.v"
    done
}

@test "a clock that Icarus would keep X is run on Verilator" {
    echo 'module tb; reg clk; always clk = #10 ~clk;
        initial begin clk = 0; repeat (3) @(posedge clk); $check_equal($time, 50); $finish; end endmodule' >tb.v
    ENGINE='' gamevpi 0 tb.v
    says 'using Verilator, since Icarus would read the clock at tb.v:1' '1 passed'
}

# same_lines: the latest testbench prints the same under vvp and on Verilator.
same_lines() {
    passes
    local expected
    expected=$(grep '^>' <<<"$output")
    gamevpi 0 --engine=verilator tb.v
    [ "$expected" ] && diff <(echo "$expected") <(grep '^>' <<<"$output")
}

@test "a delay is as long as on Icarus, past 2^32 ticks and in each module's own unit" {
    cat >tb.v <<'END'
`timescale 1ps / 1ps
module fine #(parameter D = 100) (input a, output reg q = 0, output w);
  always @(posedge a) q <= #D ~q;
  `ifdef WIRE assign #7 w = a; `else assign w = a; `endif
  task pause; #33; endtask
endmodule
`timescale 1ns / 1ps
module tb;
  reg a = 0; wire q, w; integer long = 16_800_000; real wide = 5e6 + 0.5;
  fine #(.D(200)) uut (a, q, w);
  task stamp; $display("> %0t", $realtime); endtask
  initial begin : main
    `ifndef WIRE #16_800_000 stamp; #long stamp; #(wide) stamp; #10ms stamp; `endif
    #2.5e-1 stamp; uut.pause; stamp;
    a = 1; `ifdef WIRE @(posedge w) stamp; `endif @(posedge q) stamp; $finish;
  end
endmodule
END
    compile tb.v
    same_lines
    sed -i '1i `define WIRE' tb.v
    compile tb.v
    same_lines
}

@test "\$monitor, seeds, distributions and zero bytes are as on Icarus" {
    testbench 'reg [3:0] count = 0; reg [7:0] zero = 0; integer seed = 7, value, file; always @(posedge clk) count <= count + rst_n;
        initial begin $monitor("> %0t %0d", $time, count);
          #1 repeat (3) begin value = $urandom(seed); $display("> %0d", value); end value = $urandom; $display("> %0d", value);
          repeat (3) begin value = $dist_uniform(seed, -5, 99); $display("> %0d", value); end
          file = $fopen("out.bin", "wb"); $fwrite(file, "%0d%%%c%c", 5, zero, 8'"'"'d0, "%c", 65); $fclose(file); #200 $finish; end'
    same_lines
    [ "$(wc -c <out.bin)" = 5 ]
}

@test "a task of another module keeps its non-blocking writes" {
    testbench 'wire we; reg seen = 0; always @(posedge clk) if (we) seen <= 1; bus b (clk, we);
        initial begin b.pulse; $check_equal(seen, 0); @(posedge clk) $check_equal(seen, 1); $finish; end endmodule
        module bus (input clk, output reg we = 0); task pulse; begin @(posedge clk) we <= 1; @(posedge clk) we <= 0; end endtask'
    passes
}

@test "no error of the C++ compiler or the linker is shown" {
    for items in 'import "DPI-C" function int f(); initial $check(f());' 'initial $c("no_such_function();");'; do
        echo "module tb; $items endmodule" >tb.sv
        gamevpi 1 --engine=verilator tb.sv
        says 'run it on Icarus'
        never_says .h:
        never_says undefined
    done
    echo 'module tb; reg done = 0; initial #9 done = 1; initial begin
        fork : race begin wait (done); disable race; end begin #99 $error("late"); end join #200 $check(done); $finish; end endmodule' >tb.sv
    run "$MODULES/gamevpi" --engine=verilator tb.sv
    [[ $status == 0 || $output == *tb.sv:2:* ]]
}

@test "a write before a delay counts, be it a loop's first or a non-blocking one at time 0" {
    testbench 'reg [3:0] value; reg flag, early; wire any = |value;
        initial begin early <= 1; #1 $check(early); end
        initial for (value = 1; value < 9; value = value + 1) #1 $check(any);
        initial #20 flag = 0;
        initial begin #1 flag = 1; #99 $check(!flag); $finish; end'
    passes
}

@test "a loop's first write is made once if it reads its own variable" {
    testbench 'integer at = 0, rounds = 0;
        initial begin for (at = at + 1; at < 5; at = at + 1) #1 rounds = rounds + 1; $check(rounds == 4); $finish; end'
    passes
}
