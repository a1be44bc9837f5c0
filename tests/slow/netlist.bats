# --check_hardware and --netlist.
# needs: verilator yosys
load ../e2e/helpers

# top ITEMS [MODULES]: a design of 32x24 that yosys can read, whose colour is q. The items are at line 4.
top() {
    printf '%s\n' 'module top #(parameter INK = 1) (input clk, rst_n, fire, output hs, vs, output [2:0] rgb);' \
        'reg [5:0] x, y; wire on = x < 32 && y < 24; assign hs = x < 34 || x > 36, vs = y < 26 || y > 27;' \
        'always @(posedge clk) if (!rst_n) {x, y} <= 0; else {x, y} <= x < 39 ? {x + 6'"'"'d1, y} : {6'"'"'d0, y < 29 ? y + 6'"'"'d1 : 6'"'"'d0};' \
        "$1" 'assign rgb = on ? q : 0; endmodule' "$2" >top.v
}

@test "every design in rtl/ passes" {
    for design in "$ROOT"/rtl/*.v "$ROOT/rtl/board"; do
        ENGINE=verilator gamevpi 0 "$design" -I "$ROOT/rtl" --check_hardware --frames=2
        says 'the netlist gives the same 2 frames' '2 passed'
    done
}

@test "the netlist gets the resets that were found in the source" {
    top 'reg [2:0] q; reg flip; always @(posedge clk) if (!keys[1]) {q, flip} <= 4; else flip <= !flip;'
    sed -i 's/fire,/fire, input [1:0] keys,/; s/rst_n/sw_n/g; s/keys/KEY/g' top.v
    gamevpi 0 top.v --check_hardware
    says 'KEY[1]' sw_n 'the netlist gives the same'
}

@test "mistakes that are planted in rtl/board are named with their lines" {
    while read -r hazard; do
        echo "hazard: $hazard"
        local file=${hazard%% ==> *}.v rest=${hazard#* ==> } source
        local text=${rest%% ==> *} rest=${rest#* ==> }
        rm -rf rtl && cp -R "$ROOT/rtl" .
        source=$(sed 's/default_nettype none/default_nettype wire/' "rtl/board/$file")
        [[ $source == *"$text"* ]]
        echo "${source%%"$text"*}${rest% ==> *}${source#*"$text"}" >"rtl/board/$file"
        gamevpi 1 rtl/board -I rtl --clk=none  # the warnings come before any frame
        says "warning: rtl/board/$file:${rest#* ==> }"
        [ "$(grep -c warning: <<<"$output")" = 1 ]
    done <"$ROOT/tests/faults/breakout_board_hazards.txt"
}

@test "a warning is a failure" {
    top 'reg [2:0] q; always @(y) q = x;'
    gamevpi 1 top.v --check_hardware --junit=results.xml
    says 'FAIL --check_hardware: top.v:4: this block reads x'
    grep -q 'event list' results.xml
}

@test "a difference that only a key shows is reported as a golden's is" {
    top $'reg [2:0] q; always @* begin q = 2;\n// pragma translate_off\nif (fire && x == 5) q = 4;\n// synthesis translate_on\nend'
    gamevpi 0 top.v --check_hardware
    echo 'Space down 3' >keys
    gamevpi 1 top.v --check_hardware --input=keys --report=report.html
    says '24 pixels of frame 3 differ in the netlist, within x 5..5, y 0..23' \
        "(5,0) is 24'h00ff00 in the netlist, and 24'hff0000 in the source" '--skip=3 --explain=5,0'
    pngcheck failures/check_hardware_3.png
}

@test "parameters, memories and stand-ins stay as they are" {
    mkdir data
    printf '\xef\xbb\xbf3\r\n5\r\n' >data/a.hex
    echo '1 6' >data/b.hex
    echo 'WIDTH=3; DEPTH=2; CONTENT BEGIN 0 : 2; 1 : 7; END;' >data/c.mif
    top 'wire [2:0] a, b; wire slow, spare; LUT1 #(.INIT(2)) buffer [1:0] (.I0(x[1:0]), .O({spare, slow})); reg seen [0:1]; always @(posedge clk) if (y == 9) seen[slow] <= 1;
        (* ram_init_file = "c.mif" *) reg [2:0] c [0:1]; rom #("a.hex") first (slow, a); rom #("b.hex") second (y[0], b);
        wire [2:0] q = (a ^ b ^ c[y[1]] ^ seen[x[1]]) + INK; always @(posedge vs) $display("vsync");
        reg t, u; always_comb begin u = 0; if (fire) begin t = x[0]; u = t; end end' \
        'module rom #(parameter FILE = "") (input i, output [2:0] o); reg [2:0] m [0:1]; initial $readmemh(FILE, m); assign o = m[i]; endmodule'
    gamevpi 0 top.v --check_hardware -P top.INK=2
    says 'the netlist gives the same 3 frames'
}

@test "a design that yosys cannot read, or no yosys, is an error and no pass" {
    top $'reg [2:0] q;\nalways @(posedge clk or posedge fire) q <= x;'
    gamevpi 1 top.v --check_hardware
    says 'yosys cannot synthesise the design' 'top.v:5: Multiple edge'
    top $'wire [2:0] q = 1;\n\nreal r;'
    gamevpi 1 top.v --check_hardware
    says 'top.v:6: syntax error'
    top 'wire [2:0] q = inner.k; inner inner (x[2:0]);' 'module inner (input [2:0] k); endmodule'
    gamevpi 1 top.v --check_hardware
    says 'top.v:4: Identifier' 'must come through a port'
    top 'wire [2:0] q = 1;'
    mkdir bin
    ln -s /usr/bin/* "$(command -v iverilog)" "$(command -v vvp)" "$(dirname "$(command -v verilator)")"/verilator* bin 2>/dev/null || true
    rm -f bin/yosys
    PATH=$PWD/bin gamevpi 1 top.v --check_hardware
    says 'yosys is not installed'
}

@test "a design with no picture is compared by its outputs, and one under a testbench by its checks too" {
    printf '%s\n' 'module count #(parameter STEP = 1) (input clk, rst_n, output reg [3:0] n); always @(posedge clk) n <= !rst_n ? 0 :' \
        '`ifdef SYNTHESIS' 3 '`else' 2 '`endif' '* STEP; endmodule' >count.v
    gamevpi 1 count.v --check_hardware --hz=6k
    says 'n is 0b0010 in the source, and 0b0011 in the netlist'
    echo 'module tb; reg clk = 0; wire [3:0] n; count #(4) uut (clk, 1'"'"'b1, n);
        initial begin #1 clk = 1; #1 $check_equal(n, 8); $finish; end endmodule' >tb.v
    gamevpi 1 tb.v count.v --check_hardware
    says 'the run passes with the source, and fails with the netlist' 12
    sed -i 's/^3$/2/' count.v
    gamevpi 0 tb.v count.v --check_hardware
}

@test "a design with no picture does not pass with nothing checked" {
    echo 'module count (input clk, go, output reg [3:0] n); always @* if (go) n = 5; endmodule' >count.v
    gamevpi 1 count.v --check_hardware --hz=6k --zero
    says 'this logic makes a latch of n'
    echo 'module count (input clk, go, output reg [3:0] n); always @(posedge clk) n <= n + go; endmodule' >count.v
    gamevpi 1 count.v --check_hardware --hz=6k
    says 'no frame or check to compare the netlist by'
}

@test "a netlist of the user's is compared in the same way" {
    top 'wire [2:0] q = {2'"'"'b01, x[1] ^ y[1]};'
    sed 's/wire \[2:0\] q = .*/wire [2:0] q; assign q[2:1] = 1; sky130_fd_sc_hd__xor2_1 g (.X(q[0]), .A(x[1]), .B(y[1]), .VPWR(1));/' top.v >gates.v
    gamevpi 0 . --netlist=gates.v --expect=on=0
    says 'the netlist gives the same 3 frames'
    sed -i s/xor2/or2/ gates.v
    gamevpi 1 . --netlist=gates.v
    says 'FAIL --netlist at clock' '192 pixels of frame 0 differ'
    sed -i 's/x < 34 || x > 36/1/' gates.v
    gamevpi 1 . --netlist=gates.v --timeout=5000
    says 'the netlist gives no frame 0' 'gave up waiting for a frame'
    echo 'module other; endmodule' >gates.v
    gamevpi 1 top.v --netlist=gates.v
    says 'gates.v has no module top'
    gamevpi 1 top.v --netlist=none.v
    says 'cannot read none.v'
}
