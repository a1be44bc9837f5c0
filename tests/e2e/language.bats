# Verilog on which the engines could differ. These run on both engines.
load helpers

@test "assertions in macros, final blocks and plusargs count" {
    shows_if fast 'reg fast = 0; initial fast = $test$plusargs("fast"); final $display("the last word");
        `define HOLDS(condition) assert (condition)
        always @(posedge clk) if (rst_n && $test$plusargs("strict")) `HOLDS(source.x < 9);'
    gives_the_card design.v +fast
    says 'the last word'
    gamevpi 1 design.v +fast +strict
}

@test "a top may be named TOP, and a port pixel_color" {
    design TOP 'input clk, rst_n, output hs, vs, output [11:0] pixel_color' clk rst_n 'assign {hs, vs, pixel_color} = {h, v, c};'
    gives_the_card design.v
    says 'driving TOP:'
}

@test "neither an input that idles high nor a sync has an edge as time starts" {
    design top "$PINS, input fire_n" clk rst_n 'reg [11:0] edges = 0, lines = 0; reg [3:0] n = 0; wire idle = n != 9;
        always @(posedge clk) n <= n + rst_n * (n < 5);
        always @(posedge fire_n) edges <= edges + 1; always @(posedge idle) lines <= lines + 1;
        assign {hs, vs, rgb} = {h, v, c ^ edges ^ lines};'
    gives_the_card design.v
    gives_the_card design.v --zero
}

@test "a block that keeps time does so, and \$stop is an end" {
    shows_if 'ready' 'reg ready = 0; initial #200 ready = 1; initial #60000 $stop;
        reg late; always @(posedge clk) late <= #1 h;'
    gives_the_card design.v --frames=1
    gamevpi 1 design.v --frames=3
    says 'at clock 1500: the run ended after 1 of 3 frames'
}

@test "\$random gives the standard's numbers" {
    shows_if "{a, b} == 64'h12153524c0895e81" 'reg [31:0] a, b; initial begin a = $random; b = $random; end'
    gives_the_card design.v
}

@test "Z, two drivers, an index out of range and a division by zero are X, from zeros too" {
    while read -r items; do
        shows_if 'ok[0]' "wire [1:0] ok; $items" 'module one (output [1:0] o); assign o = 1; endmodule'
        gamevpi 1 design.v
        says 'of frame 0 are X or Z'
        gamevpi 1 design.v --zero --junit=j.xml
    done <<'END'
assign ok = source.x[3] ? 2'bzz : 2'd1;
assign ok = 1; assign ok = source.x[3] + 1;
one u (.o(ok)); assign ok = source.x[3] + 1;
reg [1:0] m[0:3]; initial for (int i = 0; i < 4; i++) m[i] = 1; wire [2:0] at = source.x; assign ok = m[at];
wire [3:0] row = 15; wire [2:0] at = source.x; assign ok = row[at];
wire [2:0] at = source.x; assign ok = 8 / at | at != 0;
wire [2:0] at[0:1]; assign at[0] = source.x, at[1] = 1; assign ok = 8 % at[source.y[0]] | at[source.y[0]] != 0;
END
}

@test "their legal neighbours are not" {
    while read -r items; do
        shows_if 'ok == 1' "wire [1:0] ok; wire [2:0] at = source.x; $items" \
            "module part (input on, output [1:0] o); assign o = on ? 2'd1 : 2'bzz; endmodule"
        gives_the_card design.v --junit=j.xml
    done <<'END'
part a (at[0], ok), b (!at[0], ok);
for (genvar i = 0; i < 2; i++) assign ok = at[0] == i ? 2'd1 : 2'bzz;
if (1) assign ok = 1; else assign ok = 2; assign ok = 1;
assign ok[0] = 1, ok[1] = 0;
reg signed [1:0] m[2:5]; initial for (int i = 2; i < 6; i++) m[i] = -1; wire [3:0] wide = m[at]; assign ok = at < 2 || at > 5 || wide == 15;
wire [3:0] row = 15; assign ok = row[at[1:0] + 2'd1];
assign ok = at == 0 || 840 / at * at == 840 && 840 - 840 / (at + 1) * (at + 1) % 900 == 0;
wire signed [3:0] two = 2 + (at > 9); wire [3:0] half = -4'sd6 / two; assign ok = {1'b1, 4'd8 / two} == 20 && half == 13 && 16 / two ** 2 == 4;
END
}

@test "an X that an if or a case hides still fails, however late it comes" {
    local late='reg [1:0] frame = 0; always @(negedge v) frame <= frame + 1;
        reg [3:0] row = 0; wire [2:0] at = frame == 3 ? source.x : 0; reg ok;
        reg [2:0] tiles[0:3]; initial for (int i = 0; i < 4; i++) tiles[i] = 0;'
    for hiding in 'if (row[at]) ok = 0; else ok = 1;' 'case (row[at]) 1: ok = 0; default: ok = 1; endcase' \
        'case (tiles[at]) 2: ok = 0; default: ok = 1; endcase' 'ok = 1; if (tiles[at] == 5) ok = 0;' \
        'if (4 / (at + 1 & 7) > 4) ok = 0; else ok = 1;'; do
        shows_if ok "$late always @* begin $hiding end"
        gamevpi 0 design.v --frames=2 --junit=j.xml
        gamevpi 1 design.v --frames=4 --junit=j.xml
        says 'of frame 3 are X or Z' 'an index out of range'
    done
}

@test "the sum in an index wraps at its own width" {
    shows_if 'm[source.x[1:0] + three]' 'reg m[0:3]; reg [1:0] three = 3; initial for (int i = 0; i < 4; i++) m[i] = 1;'
    gives_the_card design.v --junit=j.xml
}

@test "a comment may follow a timescale" {
    design top "$PINS" clk rst_n "$WIRED"
    sed -i '1i `timescale 1 ns / 1 ps // units of a module' design.v
    gives_the_card design.v --top=top
}
