# The line that drew a pixel, and why. Each test runs on both engines.
# needs: verilator
load ../e2e/helpers

# scan BODY [MODULES]: writes a design of 32x24, whose body starts at line 11 and gives `colour`.
scan() {
    printf '%s\n' 'module top (input clk, output hs, vs, output [11:0] rgb);' \
        '  reg [5:0] x = 0;' '  reg [4:0] y = 0;' '  always @(posedge clk) x <= x == 39 ? 0 : x + 1;' \
        '  always @(posedge clk) if (x == 39) y <= y == 29 ? 0 : y + 1;' \
        '  assign hs = !(x >= 34 && x < 37), vs = !(y >= 26 && y < 28);' \
        '  wire tick = x == 0 && y == 24, visible = x < 32 && y < 24;' '  logic [11:0] colour;' \
        '  assign rgb = visible ? colour : 0;' '' "$1" endmodule "$2" >design.v
}

# explains X,Y WORDS...: both engines say all of these, and the same. FLAGS are added.
explains() {
    local ENGINE
    for ENGINE in icarus verilator; do
        gamevpi 0 design.v --zero --size=32x24 --origin=6,4 --explain="$1" "${FLAGS[@]}"
        says "${@:2}"
        sed -n '/^gamevpi: pixel/,/^gamevpi: wrote/p' <<<"$output" >"$ENGINE.txt"
    done
    diff icarus.txt verilator.txt
}

@test "the line is right for seeded designs, in the answer and in the painting" {
    for seed in ${SEEDS:-1 2}; do
        for engine in icarus verilator; do
            "$PYTHON" "$ROOT/tests/tools/seeded_picture.py" "$seed" "$MODULES/gamevpi" --engine=$engine
        done
    done
}

@test "an answer has the statement, the deciding parts of its conditions, and the dates of the state" {
    scan "typedef enum logic [1:0] {IDLE, PLAY} mode_t; mode_t mode = IDLE;
  localparam RED = 12'hf00, SIZE = 4;
  reg [4:0] rock_y = 0, ship_y = 20; reg [7:0] frames = 0;
  always @(posedge clk) if (tick) begin
    frames <= frames + 1; mode <= PLAY;
    if (frames < 3) rock_y <= rock_y + 2;
    else if (frames == 5) rock_y <= rock_y - 1;
    else if (frames == 200) ship_y <= 0;
  end
  wire ship_on = x < 30 && y >= ship_y && x > 2;
  wire rock_on = y >= rock_y && y < rock_y + SIZE;
  always @*
    if (mode != PLAY) colour = 12'h00f;
    else if (ship_on) colour = 12'h0f0;
    else if (rock_on) colour = RED;
    else colour = 12'h111;"
    FLAGS=(--skip=30)
    explains 9,6 "pixel (9,6) of frame 30 is 12'hf00
  design.v:25  colour = RED;
  because mode is PLAY, ship_on is 0 and rock_on is 1
" 'ship_on: design.v:20  y >= ship_y is false: y = 6, ship_y = 20' \
        'rock_on: design.v:21  y >= rock_y && y < rock_y + SIZE is true: y = 6, rock_y = 5, SIZE = 4' \
        'rock_y became 5 in frame 5, at design.v:17' 'ship_y has been 20 since power-up' 'mode became PLAY in frame 0, at design.v:15'
    never_says 'x < 30'
    [ "$(wc -l <icarus.txt)" -lt 20 ]
}

@test "branches that Verilator would merge keep their own lines" {
    scan "always @* begin
    if (x[0]) colour[11:8] = 4'h3;
    else colour[11:8] = 4'h3;
    colour[7:4] = 4'h5;
    colour[3:0] = low;
  end
  wire [3:0] low; assign low[3] = 0;
  assign low[2] = 1, low[1] = 1,
    low[0] = 0;"
    explains 2,1 "design.v:13  colour[11:8] = 4'h3;
  because x[0] is 0" "design.v:14  colour[7:4] = 4'h5;" 'design.v:17  low[3] = 0;' 'design.v:18  low[1] = 1;' 'design.v:19  low[0] = 0;'
}

@test "a test that Verilator has turned round is quoted as the source has it" {
    scan "always @* begin
    colour = 12'h001;
    if (!(x >= 10) && 3 < y) colour = 12'h002;
    if ((x < 4) == 0 && y == 9) colour = 12'h003;
  end"
    explains 5,5 '!(x >= 10) && 3 < y is true: x = 5, y = 5' 'design.v:14  y == 9 is false'
    explains 5,9 'design.v:14  colour'
    never_says 'x < 4 is true'
}

@test "a word is traced to its own instance's file, or to the write that changed it" {
    printf '// red\n\n100 200\n@3 /* last */ 400\n' >red.hex
    printf '000000000001\n000000000010\n000000000011\n000000000100\n' >blue.mem
    scan "wire [11:0] a, b;
  rom #(\"red.hex\") left (clk, x[1:0], a);
  reg [11:0] blue[4:7]; initial \$readmemb(\"blue.mem\", blue);
  reg [7:0] frames = 0;
  always @(posedge clk) if (tick) frames <= frames + 1;
  always @(posedge clk) if (tick && frames == 3) blue[6] <= 12'h00f;
  assign colour = y < 8 ? a : blue[x[1:0] + 4];" 'module rom #(parameter FILE = "") (input clk, input [1:0] at, output reg [11:0] q);
  reg [11:0] words[0:3]; initial $readmemh(FILE, words);
  always @(posedge clk) q <= words[at];
endmodule'
    FLAGS=(--skip=9)
    explains 4,1 "words[3] is 12'h400, from red.hex:4" 'because at is 3' 'design.v:21  q <= words[at];  (1 pixel earlier)'
    explains 1,9 "blue[5] is 12'b000000000010, as it was filled from blue.mem:2"
    explains 2,9 'blue[6] became' 'in frame 3, at design.v:16'
}

@test "a change that was undone within its frame, or came in the first frames, is still the last" {
    scan "reg [7:0] frames = 0; reg alive = 1; reg [3:0] blink = 0;
  always @(posedge clk) if (tick) frames <= frames + 1;
  always @(posedge clk) if (tick && frames == 0) alive <= 0;
  always @(posedge clk) if (frames == 4 && y == 3) blink <= 9;
    else if (y == 5) blink <= blink + 1 - (blink + 1);
  assign colour = alive || x < blink ? 12'hfff : 12'h001;"
    FLAGS=(--skip=20)
    explains 1,12 'alive became 0 in frame 0, at design.v:13' 'blink became 0 in frame 4, at design.v:15'
}

@test "the usual mistakes are named: an index out of range, and a wire that is too narrow" {
    scan "wire [7:0] row = y; wire [11:0] ink = x > 3 ? 12'hf0f : 12'h00f;
  wire thin = ink;
  wire [3:0] r, g, b; assign {r, g, b} = ink;
  always @* if (y == 1) colour = thin; else if (y == 3) colour = {r, g, b}; else if (row[x]) colour = 12'h0f0; else colour = 12'h002;"
    explains 5,1 "design.v:12  thin = ink;" "with ink = 12'hf0f"
    explains 5,3 "design.v:11  ink = x > 3"
    never_says design.v:13
    for ENGINE in icarus verilator; do
        gamevpi 0 design.v --zero --explain=9,2
        says 'the index is outside row'
    done
}

@test "break, continue and return leave what they should" {
    scan "function automatic [11:0] find(input [5:0] at);
    for (int i = 0; i < 8; i++) begin
      if (i == 2) continue;
      if (i == 6) break;
      if (at == i) return 12'h100 * i;
    end
    return 12'h00f;
  endfunction
  assign colour = find(x);"
    for pixel in '3,1 15' '2,1 17' '7,1 17'; do
        ENGINE=verilator gamevpi 0 design.v --zero --size=32x24 --origin=6,4 --explain="${pixel% *}"
        says "
  design.v:${pixel#* }  return"
    done
}

@test "a macro of several lines is at the line that uses it" {
    scan '`define BOX(at) if (x == at) \
    colour = 9;
  always @* begin
    colour = 1;
    `BOX(2)
    if (x == 7) colour = 3;
  end'
    explains 2,2 'design.v:15  colour = 9;' 'design.v:16  x == 7 is false'
}

@test "each instance of an interface has its own signals" {
    scan 'pixels near (), far ();
  layer #(3) one (x, near); layer #(5) other (.x, .out(far));
  assign colour = y < 9 ? near.c : far.c;' 'interface pixels; logic [11:0] c; endinterface
module layer #(AT) (input [5:0] x, pixels out);
  assign out.c = x == AT ? 15 : 240;
endmodule'
    ENGINE=verilator gamevpi 0 design.v --zero --explain=5,12
    says 'design.v:17  out.c = x == AT ? 15 : 240;  (in far)' 'x == AT is true: x = 5, AT = 5'
}

@test "a vendor's memory and pins are passed through, and only the user's lines are named" {
    printf 'WIDTH=12; DEPTH=4; ADDRESS_RADIX=DEC; DATA_RADIX=HEX;\nCONTENT BEGIN\n0 : 111;\n[1..3] : abc;\nEND;\n' >art.mif
    scan 'wire [11:0] word;
  altsyncram #(.operation_mode("ROM"), .width_a(12), .widthad_a(2), .init_file("art.mif")) art (.clock0(clk), .address_a(x[1:0]), .q_a(word));
  wire [11:0] pins; assign colour = pins;
  SB_IO #(.PIN_TYPE(6'"'"'b010100)) io[11:0] (.PACKAGE_PIN({pins[11:4], pins[3:0]}), .OUTPUT_CLK(clk), .D_OUT_0(word));'
    explains 4,1 "is 12'habc, as it was filled from art.mif:4" 'design.v:12'
    never_says common.v
}

@test "a value that the source does not give stops the trace, and so does what is not followed" {
    scan "wire [11:0] shade = x < 9 ? 12'h00f : 12'h0f0;
  real level; always @* level = x * 0.5;
  assign colour = y < 9 ? shade : level > 4.0 ? 12'hf00 : 12'h800;"
    explains 20,12 'The trace stops here: gamevpi cannot follow design.v:13'
    never_says "design.v:13  colour"
    sed -i 's/^  real level/  initial force shade = 12'"'"'h123;&/' design.v
    gamevpi 0 design.v --zero --explain=2,2
    says "shade is 12'h123. The trace stops here: from design.v:11 gamevpi works out 12'h00f"
    never_says 'design.v:11  shade'
}

@test "under a testbench, a copy leaves the files that it reads and writes alone" {
    scan "reg [11:0] ink; assign colour = x == 3 ? ink : 12'h00f;" 'module tb;
  reg clk = 0; always #5 clk = !clk;
  wire hs, vs; wire [11:0] rgb; top uut (clk, hs, vs, rgb);
  integer from, to, number, frames;
  initial begin
    from = $fopen("numbers.txt", "r"); to = $fopen("sum.txt", "w");
    $capture_vga(clk, hs, vs, rgb[11:8], rgb[7:4], rgb[3:0]); $count_frames(frames);
    while ($fscanf(from, "%d", number) == 1) @(posedge clk) begin uut.ink <= number / 1200; $fdisplay(to, "%0d", number); end
    $finish;
  end
endmodule'
    seq 12000 >numbers.txt
    for ENGINE in icarus verilator; do
        gamevpi 0 design.v --skip=2 --explain=4,4
        says "design.v:11  colour = x == 3 ? ink : 12'h00f;" 'x == 3 is false: x = 4'
        cmp numbers.txt sum.txt
    done
}

@test "colour that lags its enable, and pixels that are plotted, are traced at their own clocks" {
    scan "always @(posedge clk) colour <= x == 5 ? 12'hf00 : 12'h00f;" 'module tb;
  reg clk = 0; always #5 clk = !clk;
  wire hs, vs; top uut (clk, hs, vs, );
  wire [5:0] back = 32 - uut.x; wire valid = uut.x > 0 && uut.x < 33 && uut.y < 24;
  initial begin
    $capture_de(clk, uut.visible, vs, uut.colour, "name=lagging delay=1");
    $capture_pixels(clk, valid, back, uut.y, uut.colour, "name=plotted size=32x24");
    #60000 $finish;
  end
endmodule'
    for ENGINE in icarus verilator; do
        gamevpi 0 design.v --screen=lagging --skip=1 --explain=5,4
        says "is 12'hf00" 'x == 5 is true: x = 5'
        gamevpi 0 design.v --screen=plotted --skip=1 --explain=26,4 --paint=lines
        says "is 12'hf00" 'x == 5 is true: x = 5' 'black      design.v:11'
        never_says magenta
    done
}

@test "asking changes no picture: dead logic stays dead, and an unwatched output is still followed" {
    scan "reg [11:0] unused, noise; logic [3:0] runaway;
  always @(posedge clk) begin unused <= \$random; noise <= \$random; end
  always_comb if (x[1]) runaway = runaway + 1; else runaway = 0;
  always @(posedge clk) if (tick) score <= score + 1;
  assign colour = y > 9 ? noise : x < score ? 12'hfff : 12'h001;"
    sed -i '1s/rgb)/rgb, output reg [4:0] score)/' design.v
    ENGINE=verilator
    gamevpi 0 design.v --zero --skip=4 --record=plain.png
    gamevpi 0 design.v --zero --skip=4 --record=explained.png --explain=3,3
    says 'x < score is true: x = 3, score = 4' 'score became 4 in frame 3, at design.v:14'
    gamevpi 0 design.v --zero --skip=4 --record=painted.png --paint=lines
    cmp plain.png explained.png
    cmp plain.png painted.png
}

@test "the report has the cause of a mismatch's first pixel" {
    scan "wire on = x < 8 && y == 3;
  assign colour = on ? 12'hf00 : 12'h001;"
    gamevpi 0 design.v --zero --golden=g%d.png --frames=3 --update
    sed -i 's/x < 8/x <= 8/' design.v
    for ENGINE in icarus verilator; do
        gamevpi 1 design.v --zero --golden=g%d.png --report=r.html
        never_says 'because on is 1'
        grep -q 'on: design.v:11  x .*= 8 .* y == 3 is true: x = 8, y = 3' r.html
        rm r.html
    done
}

@test "without Verilator there is the table, and a line that says why" {
    scan 'assign colour = x;'
    without_verilator design.v --zero --explain=4,4
    says 'values at this pixel and at the three before it' 'the line that drew it is not known, since Verilator is not installed'
    without_verilator design.v --zero --paint=lines
    says 'ERROR' 'the lines that drew the pixels are not known, since Verilator is not installed'
}
