# Which inputs are resets, when there is no testbench. These run on both engines.
load helpers

BOARD='input clk, input [3:0] KEY, input [9:0] SW, input start, output hs, vs, output [11:0] rgb'

# board CONDITION ITEMS [MODULES]: a design whose raster needs no reset, and gives the card if the condition holds.
board() {
    rm -f design.v
    design top "$BOARD" clk 'age[2]' "reg [2:0] age = 0; always @(posedge clk) age <= age + !age[2];
        $2 assign {hs, vs, rgb} = {h, v, $1 ? c : e ? 12'hF00 : 12'h0};"
    echo "$3" >>design.v
}

@test "the reset is the pin that reaches the design's resets, in a run with checks too" {
    part='module part (input clk, r, output reg [1:0] s); always @(posedge clk) if (r) s <= 2; endmodule'
    while IFS='#' read -r words items modules; do
        board 's == 2' "$items" "$part $modules"
        gives_the_card design.v --zero --junit=j.xml
        says "$words "
    done <<'END'
reset=KEY[1]#wire [1:0] s; part p (clk, !KEY[1], s);
reset=KEY[2]#wire [1:0] s; wire [3:0] down = ~KEY; part p (.clk(clk), .r(down[2] || SW == 77), .s(s));
reset=SW[4]#wire [1:0] s; reg [1:0] late; always @(posedge clk) late <= {late[0], SW[4]}; part p (clk, late[1], s);
reset=SW[2]#reg [1:0] s; reg t; wire rst_n = SW[2]; always @(posedge clk) if (!rst_n) begin s <= 2; t <= 0; end
reset=KEY[3]#wire [1:0] s; half f (clk, KEY[3:2], s);#module half (input clk, input [1:0] k, output [1:0] s); part p (clk, k[1] == 1'b0, s); endmodule
reset=KEY[1]#reg [1:0] s; always @(posedge clk) if (KEY[1]) s <= s | !KEY[0]; else s <= 2;
reset=SW[9]#reg [1:0] s; always @(posedge clk) s <= SW[9] ? 2'd2 : s;
END
}

@test "a button that is no reset is left at rest" {
    while IFS='#' read -r condition items; do
        board "$condition" "$items"
        gives_the_card design.v --zero --junit=j.xml
        says 'reset=KEY[0] '
    done <<'END'
!on#reg on = 0; always @(posedge clk) if (!KEY[1]) on <= 1;
1#reg [3:0] r, g; always @(posedge clk) if (SW[0]) {r, g} <= 0; else if (h) {r, g} <= c; else {r, g} <= 1;
!on#reg on = 0; reg [3:0] a = 4'd1, b = 4'd2; always @(posedge clk) if (!KEY[1]) begin on <= 1; a <= 4'd3; b <= 4'd4; end
!on#reg on, a, b, x, y; always @(posedge clk) if (!KEY[0]) {x, y} <= 0; always @(posedge clk) begin if (SW[1]) begin on <= 1; a <= 0; end if (SW[2]) begin a <= 1; b <= 1; end end
!on#reg on = 0, a = 0; always @(posedge clk) begin if (SW[1]) begin on <= 1; a <= 0; end if (SW[2]) a <= 1; end
!on#reg on, off; always @(posedge clk) if (start) {on, off} <= 2;
!n#reg [3:0] n; reg on; always @(posedge clk) if (!SW[1]) {n, on} <= 0; else {n, on} <= {n | 4'd1, 1'b1};
!on#reg on, a, b; always @(posedge clk) if (!KEY[0]) {a, b} <= 0; always @(posedge clk) if (!KEY[2]) on <= 1;
END
}

@test "there may be several resets, and the printed words give them back" {
    board '{a, b, ink} == 7' 'reg a, b, ink; always @(posedge clk) if (SW[9]) {a, b} <= 3; always @(posedge clk) if (!KEY[0]) ink <= 1;'
    gives_the_card design.v
    says 'reset=KEY[0],SW[9] ' 'reset_active=low,high '
    gives_the_card design.v '--reset=KEY[0],SW[9]' --reset_active=low,high --golden=frame_0000.png --update
    gamevpi 1 design.v '--reset=KEY[0]' --junit=j.xml
    gamevpi 1 design.v '--reset=KEY[0],nothing'
    says 'must be an input'
}

@test "a reset that only its use shows is still a switch" {
    board '(!SW[2] || source.now < 1400)' 'reg a, b; always @(posedge clk) if (SW[2]) {a, b} <= 0; else {a, b} <= {b, a};'
    printf '%s\n' 'Switch2 on 2' 'end 4' >keys
    gamevpi 0 design.v --input=keys --record=f%d.png
    says 'reset=SW[2] '
    pictures 'same("f0.png", card(32, 24)) and set(colours("f3.png")) == {0xFF0000}'
}

@test "a pin that is named as a reset is the only one, and its use gives only a level that its name does not" {
    design top 'input clk, reset, go, output hs, vs, output [11:0] rgb' clk reset "$WIRED
        reg a, b, p, q; always @(posedge clk) if (go) {a, b} <= 0; always @(posedge clk) if (!reset) {p, q} <= 0;"
    gives_the_card design.v --junit=j.xml
    says 'reset=reset ' 'reset_active=low '
    rm design.v
    design top "$PINS" clk '!rst_n' "$WIRED"
    gamevpi 1 design.v --junit=j.xml --timeout=1000
}

@test "a board's first key is the last resort, unless another is named" {
    design top 'input CLOCK_50, input [3:0] KEY, output hs, vs, output [11:0] rgb' CLOCK_50 '&KEY' "$WIRED"
    gamevpi 0 design.v
    says 'reset=KEY[0] ' 'reset_active=low'
    gamevpi 0 design.v '--reset=KEY[2]'
    says 'reset=KEY[2]'
    pictures 'same("frame_0000.png", card(32, 24))'
}

@test "a run with no checks finds a reset by trial, and one with checks fails with the options to give" {
    design top 'input clk, reset, input [2:0] sw, output hs, vs, output [11:0] rgb' clk 'reset ^ sw[0]' "$WIRED"
    gamevpi 0 design.v
    says 'found by trial' 'reset=reset' 'reset_active=low'
    pictures 'same("frame_0000.png", card(32, 24))'
    gamevpi 1 design.v --check_timing --timeout=1000
    says 'hsync is stuck' '--reset_active='
    rm design.v
    design top 'input clk, input [2:0] sw, output hs, vs, output [11:0] rgb' clk 'sw[1] ^ sw[0] ^ sw[0]' "$WIRED"
    gamevpi 0 design.v
    says 'reset=sw[1]' 'reset_active=low'
}

@test "a design with no video has trials too, and one that is only quiet keeps its reset" {
    echo 'module top (input clk, rst_n, rx, input [1:0] sw, output tx); reg [9:0] out; reg [3:0] t;
        always @(posedge clk) if (`RESET) {out, t} <= {10'"'"'b0010101011, 4'"'"'d0};
            else {out, t} <= {t == 15 ? {1'"'"'b1, out[9:1]} : out, t + 1'"'"'b1};
        assign tx = out[0] || `QUIET; endmodule' >design.v
    gamevpi 0 design.v -DRESET=rst_n -DQUIET=0 --hz=160000 --baud=10000
    says 'gave no output, and this one was found by trial' 'reset_active=high' 'serial: '
    gamevpi 0 design.v '-DRESET=!rst_n' -DQUIET=rx --hz=160000
    never_says trial
}
