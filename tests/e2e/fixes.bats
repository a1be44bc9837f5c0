# The adapt phase: what is fixed, what is imitated, and what is left as it was written.
load helpers

@test "what only vendors' tools take is fixed, and --verbose gives each line" {
    design top "$PINS," clk rst_n 'wire hs; reg vs; reg [11:0] bit; always @* begin {vs, bit} = {v, c}; end;
        pass #(.N(12),) (.do(rgb), .in({0, bit}),); assign hs = h;'
    echo 'module pass #(N = 1) (in, do); input [N-1:0] in; output [N-1:0] do, do; assign do = in; endmodule' >>design.v
    gives_the_card design.v --verbose
    says "design.v:$(wc -l <design.v): a second do in one list is dropped" 'an instance of pass is given a name'
}

@test "a port that is declared twice keeps its sign and its first value, and another width is an error" {
    shows_if 'ok' 'wire ok; wire [7:0] a, b; twice t (clk, a, b, ok);' \
        'module twice (input clk, output reg [7:0] a, b, output ok); reg signed [7:0] a = -1;
            initial b = -1; wire ok = a < 0 && b > 0; endmodule'
    gives_the_card design.v
    sed -i 's/reg signed \[7:0\]/reg signed [3:0]/' design.v
    gamevpi 1 design.v
    says 'the port a is declared again with another range'
}

@test "an input's default value reaches the instances that leave it out" {
    shows_if "{p, q, r} == 6'b10_10_01" "wire [1:0] p, q, r; pair a (.o(p)), b (q), d (r, 1'b0, 1'b1);" \
        "module pair (output [1:0] o, input high = 1'b1, input low = 1'b0); assign o = {high, low}; endmodule"
    gives_the_card design.v
}

@test "legal Verilog is not fixed, even beside a module that is left out" {
    shows_if 1 'open o (clk, );' 'module open (input a, output b); assign b = a; endmodule
        module broken; this is not Verilog endmodule'
    gives_the_card design.v --top=top --verbose
    says 'broken does not compile, and is left out'
    never_says 'is dropped'
}

@test "logic runs once as time starts, and a block that counts does not" {
    shows_if '{starred, listed} == 3' 'reg t = 1, starred, listed; always @* starred = t; always @(t) begin listed = 0; listed = listed | t; end'
    gives_the_card design.v
    [ -z "$ENGINE" ] || return 0
    shows_if 'n == 2' 'reg t = 0; reg [2:0] n = 2; always @(t) n = n + 1; always @(t) $display("woken");'
    gives_the_card design.v
    never_says woken
    shows_if 'n == 2' 'reg t = 0; reg [2:0] n = 2; task bump; n = n + 1; endtask always @(t) bump;'
    gives_the_card design.v
}

@test "a function follows what it reads, from a macro too, and can still be called from outside" {
    shows_if 'seen == source.x[0] && s.twice(1) == 2' 'wire odd = source.x[0];
        function is_odd(input unused); is_odd = odd; endfunction
        `define ODD is_odd(0)
        wire seen = `ODD; sub s ();' \
        'module sub; reg [1:0] two = 2; function [1:0] twice(input a); twice = a * two; endfunction wire [1:0] w = twice(0); endmodule'
    gives_the_card design.v
}

@test "a function follows what it reads through another, and needs no argument" {
    shows_if '{outer, bare} == {2{source.x[0]}}' 'wire odd = source.x[0];
        function inner(input unused); integer i; for (i = 0; i < 2; i = i + 1) inner = odd; endfunction
        function through(input a); through = inner(a); endfunction function alone(); alone = odd; endfunction
        reg outer; always @* outer = through(0); wire bare = alone();'
    gives_the_card design.v
}

@test "the idioms of one vendor's tool keep their meaning" {
    while IFS='|' read -r condition items modules; do
        shows_if "$condition" "$items" "$modules"
        gives_the_card design.v
    done <<'END'
y == 3|wire [1:0] y; generate genvar i; for (i = 0; i < 1; i++) assign y[i] = 1; endgenerate generate genvar i; for (i = 1; i < 2; i++) assign y[i] = 1; endgenerate
{4'hF5, 3'd13, 2'b110} == 9'b0101_101_10|
y == 2|wire [1:0] y = {1'b1, 1'b0,};
ROW[39:32] == 8'hA1 && ROW[3:0] == 5|parameter ROW = 'h00A1_0000_0005;
t[2] == 1 && t[1] == 6 && u[0] == 1|wire [2:0] t [2:1] = {3'd1, 3'd6}; wire [2:0] u [2] = {3'd1, 3'd6};
y == 8'h14|wire [7:0] y; Sizes sizes (); user u (y);|module Sizes; parameter a = 10; parameter [3:0] b = 2 * a; endmodule module user (output [7:0] y); assign y = {4'd1, Sizes.b}; endmodule
y == 2|reg [1:0] y; wire k = rst_n; always y = {k, !k};
y|wire y; pair p (y);|module pair (output a, b); assign a = 1, b = 0; endmodule
f(1)|function f; input wire x; f = x; endfunction
y|wire y; rand rand_0 (y);|module rand (output y); assign y = 1; endmodule
t[0] == 0|reg [3:0] t [0:199]; integer i; always @(posedge clk) for (i = 0; i < 200; i = i + 1) t[i] <= 0;
END
    shows_if y 'wire y; Sizes #(2) sizes (); user u (y);' 'module Sizes; parameter a = 1; endmodule module user (output y); assign y = Sizes.a; endmodule'
    gamevpi 1 design.v
    says 'Sizes.a names a parameter by its module'
}

@test "a port may have its type before its direction, and a module may lie inside another" {
    while IFS='|' read -r condition items modules; do
        shows_if "$condition" "$items" "$(printf '%b' "$modules")"
        gives_the_card design.v
    done <<'END'
y == 5|wire [2:0] y; late l (3'd5, y);|module late (a, y);\nwire [2:0] a, spare;\nreg [2:0] y = 5;\ninput [2:0] a;\noutput [2:0] y; always @(a) y = a; endmodule
y == 2|wire [1:0] y; outer o (y);|module outer (output [1:0] y);\nmodule inner (input a, output y);\nassign y = !a;\nendmodule\ninner p (1'b0, y[1]), q (1'b1, y[0]); endmodule
END
    echo 'module last; initial $display(1 +); endmodule' >>design.v
    sed -i 's/assign y = !a;/assign y = !a; last l ();/' design.v
    gamevpi 1 design.v
    says "design.v:$(wc -l <design.v):"
}

@test "in SystemVerilog a block may assign an output that has no type, and store a Z" {
    shows_if '{p, q, r} == 7' 'wire p, q, r; part t (clk, rst_n, p, q, , r);'
        printf '%s\n' 'module part (input clk, rst_n, output p, q, s, r);' 'assign p = 1, r = s;' 'always_ff @(posedge clk) s <= 1;' \
        "always_ff @(posedge clk) if (\$time < 1) q <= 1'bZ;" 'else q <= 1; endmodule' >part.sv
    gives_the_card design.v part.sv
    sed 's/always_ff/always/' part.sv >part.v
    [ "$ENGINE" = verilator ] || gamevpi 1 design.v part.v
}

@test "a Z that lets another module drive a line is never taken as X" {
    shows_if y 'wire y; sprite #(0) a (clk, y); sprite #(1) b (clk, y);' \
        "module sprite #(parameter ON = 0) (input clk, output reg y); always @(posedge clk) if (ON) y <= 1; else y <= 1'bz; endmodule"
    ENGINE='' gives_the_card design.v --zero
    never_says 'taken as X'
}

@test "a constant may mix casts and reals" {
    [ "$ENGINE" = verilator ] || skip 'Icarus 11 has no such casts'
    shows_if '{A, B} == {20'"'"'d8, -32'"'"'d4}' "localparam real RATE = 25.2E6; localparam bit [19:0] S = 128;
        localparam bit [19:0] A = 20'(int'(RATE * int'(S) / 128 / 3150000));
        localparam int B = int'(real'(A) * 0.5 * int'(-1));"
    gives_the_card design.v
}

@test "with no testbench, a block with an incomplete event list runs as its hardware would" {
    local items
    for items in 'reg [11:0] q; always @(h) q = c;' \
        'reg [11:0] q; always @(c[0], v) begin : named reg [11:0] t; t = c; q <= t; end' \
        'reg [11:0] q; function [11:0] f(input unused); f = c; endfunction always @(h) q = f(0);' \
        'reg [11:0] q, m [0:1]; always @* m[1] = c; always @(v) q = m[1];' \
        'reg [11:0] q, rom [0:1]; initial rom[0] = 0; always @(v) begin q = c | rom[0]; $write(""); end'; do
        rm -f design.v
        design top "$PINS" clk rst_n "$items assign {hs, vs, rgb} = {h, v, q};"
        gives_the_card design.v
    done
}
