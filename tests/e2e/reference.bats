# --reference compares a design with another, as a player would see them.
load helpers

IN_MODE='.W(160), .H_FRONT(4), .H_SYNC(24), .H_BACK(12), .H(480), .V_FRONT(10), .V_BACK(33)'
BLACK='.BACKGROUND(0)'
IS_VISIBLE='(game.x < 32 && game.y < 24)'
SMALL_MODE=('--horizontal=32,4,3,9' '--vertical=24,2,2,2')

# same OLD NEW FLAG... and differs OLD NEW FLAG...: each game is given by its parameters.
compared() {
    game old "$2"
    game new "$3"
    gamevpi "$1" new --reference=old "${@:4}"
}
same() { compared 0 "$@" && says 'the reference gives the same'; }
differs() { compared 1 "$@" && never_says 'gives the same' && never_says update; }

@test "the same game passes, and nothing is written" {
    same '' ''
    says 'the reference gives the same 3 frames' '3 passed, 0 failed'
    [ "$(echo *)" = 'new old' ]
}

@test "one pixel to the side fails, with its place and a picture" {
    differs '' '.LEFT(6)'
    says '6 pixels of frame 0 differ from the reference, within x 5..8, y 4..6' \
        "first: (5,4) is 24'h0000ff, expected 24'hffff00" 'to see why: '
    pictures 'colour(load("failures/reference_0.png"), 8 + 5, 20 + 4) == 0xFFFF00'
    differs "$BLACK, $IN_MODE" "$BLACK, $IN_MODE, .LEFT(6)" --frames=1
    says '6 pixels of frame 0 differ'
}

@test "both get the keys" {
    printf 'Down down 2\nDown up 4\n' >keys
    same '' '' --input=keys --frames=6
    sed -i 's/rst, btn_down, hs, vs, rgb)/rst, 1'"'"'b0, hs, vs, rgb)/' new/top.v
    gamevpi 1 new --reference=old --input=keys --frames=6
    says 'pixels of frame 3 differ'
}

@test "a reset may stop the sync or the divided clock, or neither" {
    printf 'Down down 2\nDown up 3\nReset down 4\nReset up 7\nDown down 8\n' >keys
    game stops
    game runs
    sed -i 's/integer phase.*/integer phase = 0, x = 0, y = 0, frame, top;/; s/if (reset) begin/if (0) begin/
        s/history;$/history = 0;/; s/if (x == 0 && y == H).*/& if (reset) {frame, top} <= 4;/' runs/square_game.v
    gamevpi 0 runs --reference=stops --input=keys --frames=11 --hz=200k
    gamevpi 0 stops --reference=runs --input=keys --frames=11 --hz=200k
    for frame in 0 1 2; do
        printf 'Reset down %d\nDown down %d\n' "$frame" $((frame + 2)) >early
        gamevpi 0 runs --reference=stops --input=early --frames=7 --hz=200k "${SMALL_MODE[@]}"
    done
    cp -r runs ignores
    sed -i 's/if (reset) {frame, top} <= 4;//; s/frame, top;/frame = 0, top = 4;/' ignores/square_game.v
    gamevpi 1 ignores --reference=stops --input=keys --frames=11 --hz=200k
    says 'pixels of frame 4 differ'
    PIXELS=half game halts '' '' 'reg half; always @(posedge clk) half <= !rst && !half;'
    sed -i 's/posedge clock/&, posedge reset/' halts/square_game.v
    gamevpi 0 halts --input=keys --frames=11 --hz=1M --timeout=10000
}

@test "colour may lag by two pixels either way, and no more" {
    for look in "$BLACK" ".BACKGROUND(1)"; do
        same "$look" "$look, .LAG(2)"
        same "$look, .LAG(2)" "$look"
        differs "$look" "$look, .LAG(3)"
    done
    says "the picture starts 3 pixels later than the reference's"
}

@test "a picture that lags past the edge of its mode is compared whole" {
    is_long
    same "$BLACK, $IN_MODE" "$BLACK, $IN_MODE, .LAG(2)" --frames=2
    sed -i 's/x >= W - 2/x == W - 2/' new/square_game.v
    gamevpi 1 new --reference=old --frames=1
    says '1 pixel of frame 0 differs from the reference, within x 159..159, y 20..20' \
        'the colour comes 2 pixels later'
}

@test "the lag must be the same in each frame" {
    game old "$BLACK"
    game new "$BLACK, .SPEED(2)"
    sed -i 's/x >= W - 2 && y == 20/0/' ./*/square_game.v
    gamevpi 1 new --reference=old
    says 'pixels of frame 1 differ'
}

@test "another mode fails, unless the raster is ignored" {
    differs '' '.H_FRONT(5)'
    says "a line is 49 clocks, the reference's is 48"
    same '' '.H_FRONT(5)' --raster=ignore
    differs '' '.V_FRONT(4), .V_BACK(0)'
    says "the picture starts 2 lines earlier than the reference's"
    differs '' '.W(31), .H_FRONT(5)'
    says 'another size: frame 0 is 31x24, and the reference is 32x24'
}

@test "a missing divider fails, and any way of dividing passes" {
    differs '.DIVIDE(2)' ''
    says 'it runs 2 times as fast as the reference: a line takes 48 periods of the clock pin, not 96'
    never_says 'pixels of frame'
    PIXELS=half game new '.LAG(2)' '' 'reg half = 0; always @(posedge clk) half <= !half;'
    gamevpi 0 new --reference=old
    gamevpi 0 old --reference=new
    PIXELS=made game new '' '' 'wire made; wizard w (.clk_in1(clk), .clk_out1(made));'
    gamevpi 1 new --reference=old --clock_wrapper=wizard
    says "a clock wrapper's rate is only a guess"
}

@test "two clocks whose rates are stated are compared in seconds" {
    CLOCK=clk_50mhz game old '.DIVIDE(2)'
    CLOCK=clk_100mhz game new '.DIVIDE(4)'
    gamevpi 0 new --reference=old
    gamevpi 1 new --reference=old --hz=50M
    says 'a line takes 3.84 us, not 1.92'
    CLOCK=clk game new '.DIVIDE(2)'
    gamevpi 0 new --reference=old
}

@test "colour in the blanking fails" {
    is_long
    differs "$IN_MODE" "$IN_MODE, .BLANKS(0)" --frames=1
    says 'the colour is not blanked'
    same "$IN_MODE, .BLANKS(0)" "$IN_MODE, .BLANKS(0)" --frames=1
}

@test "a spare data enable or blanking pin turns no check off" {
    game old
    for pin in de blank; do
        game new '.LAG(1)' ", output $pin" "assign $pin = $IS_VISIBLE;"
        gamevpi 0 new --reference=old "${SMALL_MODE[@]}"
        gamevpi 0 old --reference=new "${SMALL_MODE[@]}"
        game new '.BLANKS(0)' ", output $pin" "assign $pin = $IS_VISIBLE;"
        gamevpi 1 new --reference=old "${SMALL_MODE[@]}"
        says 'the colour is not blanked'
        game new '.H_SYNC(2), .H_BACK(10)' ", output $pin" "assign $pin = $IS_VISIBLE;"
        gamevpi 1 new --reference=old
        says 'hsync'
    done
    game new '' ', output de' "assign de = $IS_VISIBLE;"
    sed -i 's/\bhs\b/p1/g' new/top.v
    gamevpi 1 new --reference=old
    says 'this design has only a data enable'
}

@test "a blanking pin that the reference has must let the picture through" {
    for pin in VGA_BLANK_N VGA_BLANK; do
        game old '' ", output $pin" "assign $pin = $IS_VISIBLE;"
        game new '.BLANKS(0)' ", output $pin" "assign $pin = $IS_VISIBLE;"
        gamevpi 0 new --reference=old
        game new '' ", output $pin" "assign $pin = 1;"
        gamevpi 0 new --reference=old
        for wrong in "assign $pin = 0;" "assign $pin = !$IS_VISIBLE;" ''; do
            game new '' ", output $pin" "$wrong"
            gamevpi 1 new --reference=old
            says 'the blanking pin is low during the picture'
        done
    done
}

@test "a data enable that the reference has must mark the same pixels" {
    game old '.BLANKS(0)' ', output de' "assign de = $IS_VISIBLE;"
    for look in '.BLANKS(0)' ''; do
        game new "$look" ', output de' "assign de = $IS_VISIBLE;"
        gamevpi 0 new --reference=old "${SMALL_MODE[@]}"
        for wrong in 'game.x < 32' 'game.x <= 32 && game.y < 24' 1; do
            game new "$look" ', output de' "assign de = $wrong;"
            gamevpi 1 new --reference=old "${SMALL_MODE[@]}"
            says 'the data enable is not high for just 32x24 pixels'
        done
    done
    game new
    gamevpi 1 new --reference=old "${SMALL_MODE[@]}"
    says 'the reference has a data enable, and this design has none'
}

@test "a DAC's blanking pin counts even if the reference has none" {
    game old
    game new '.BLANKS(0)' ', output blank_n' "assign blank_n = $IS_VISIBLE;"
    gamevpi 0 new --reference=old "${SMALL_MODE[@]}"
    game new '.BLANKS(0)' ', output blank_n' "assign blank_n = game.x < 32;"
    gamevpi 1 new --reference=old "${SMALL_MODE[@]}"
    says 'the colour is not blanked'
    for wrong in 0 "$IS_VISIBLE && game.x < 27" "$IS_VISIBLE && game.y > 3"; do
        game new '' ', output blank_n' "assign blank_n = $wrong;"
        gamevpi 1 new --reference=old
        gamevpi 1 new --reference=old "${SMALL_MODE[@]}"
    done
}

@test "video that is found inside a design must reach its pins" {
    game old
    game new
    sed -i 's/\bhs\b/p1/g; s/\bvs\b/p2/g; s/\brgb\b/p3/g' new/top.v
    gamevpi 0 new --reference=old
    says 'hsync=game.hsync'
    sed -i 's/p1, p2, p3)/p1, p2, )/' new/top.v
    gamevpi 1 new --reference=old
    says "this design's game.colour is not wired straight to one" 'its outputs: p1, p2, p3'
    gamevpi 0 new --reference=old --hsync=game.hsync --vsync=game.vsync --rgb=game.colour
    echo 'module top (input clk, output reg led = 0); always @(posedge clk) led <= !led; endmodule' >blink.v
    gamevpi 1 blink.v --reference=old
    says 'ERROR --auto: the reference has video, and none was found in this design' 'its outputs: led'
}

@test "slack, tolerance, max_pixels and ignore apply" {
    differs '' '.WAIT(2)' --frames=8
    says "it is the reference's frame 0; if the game may be late, add --slack=1"
    differs '' '.WAIT(2)' --frames=8 --slack=1
    same '' '.WAIT(2)' --frames=8 --slack=2
    same '.WAIT(2)' '' --frames=8 --slack=2
    same "$BLACK, .WAIT(2)" "$BLACK, .LAG(1)" --frames=8 --slack=2
    differs '' '.SPEED(0)' --frames=8 --slack=2
    differs '' ".INK(12'hEF0)" --tolerance=16
    same '' ".INK(12'hEF0)" --tolerance=17
    same '' '.LEFT(6)' --max_pixels=6
    same '' '.LEFT(6)' --ignore=0,0,16,10
    differs '' '.LEFT(6)' --ignore=0,0,32,24
    says 'the check cannot fail'
}

@test "digits are compared, and a register with no reset fails" {
    local digit=', output reg [6:0] HEX0' zero="7'b1000000" one="7'b1111001"
    game old '' "$digit" "always @(posedge clk) HEX0 <= rst || vs ? $zero : $zero;"
    game new '' "$digit" "always @(posedge clk) if (rst) HEX0 <= $zero;"
    gamevpi 0 new --reference=old
    game new '' "$digit" "always @(posedge clk) HEX0 <= $one;"
    gamevpi 1 new --reference=old
    says 'at frame 1 the digits read "1", and the reference'"'"'s read "0"'
    game new
    gamevpi 1 new --reference=old
    says 'the reference has digits, and this design has none'
    game new '' "$digit" "reg n; always @(posedge clk) begin n <= n; HEX0 <= n ? $one : $zero; end"
    gamevpi 1 new --reference=old
}

# scoreboard FOLDER SCAN_BIT [OPERATOR_ON_SEGMENTS] [OPERATOR_ON_ANODES]: scanned digits that count the frames.
scoreboard() {
    game "$1" '' ", output [6:0] ${SEGMENTS:-seg}, output [3:0] an" "reg [11:0] scan; reg [1:0] n; reg was;
        localparam [27:0] GLYPHS = {7'b0110000, 7'b0100100, 7'b1111001, 7'b1000000};
        always @(posedge clk) {scan, was} <= rst ? 1 : {scan + 12'd1, game.y != 24};
        always @(posedge clk) n <= rst ? 0 : n + (was && game.y == 24);
        assign an = $4(~(4'b1 << scan[$2 +: 2])), ${SEGMENTS:-seg} = $3(GLYPHS[7 * (scan[$2 +: 2] ? 0 : n) +: 7]);"
}

@test "a score that changes in each frame passes at any rate of scanning" {
    for old in 5 6; do
        scoreboard old $old
        for new in 3 5 6; do
            scoreboard new $new
            gamevpi 0 new --reference=old --frames=24
        done
    done
    sed -i 's/n + (was/n - (was/' new/top.v
    gamevpi 1 new --reference=old --frames=24
    says 'the digits read'
}

@test "digits that are inverted fail, unless their name says so" {
    scoreboard old 4
    scoreboard new 4 '~'
    gamevpi 1 new --reference=old
    says "the digits' segments are active high, and the reference's are active low"
    SEGMENTS=seg_n scoreboard old 4
    gamevpi 0 new --reference=old
    scoreboard old 4
    scoreboard new 4 '' '~'
    gamevpi 1 new --reference=old
    says 'anodes are active high'
}

# counts_from FOLDER FRAME: a digit that goes from 0 to 1 at the end of that frame's picture.
counts_from() { game "$1" '' ', output [6:0] HEX0' "assign HEX0 = game.frame > $2 ? 7'b1111001 : 7'b1000000;"; }

@test "a digit may be one frame late, or more with slack" {
    counts_from old 1
    counts_from new 2
    gamevpi 0 new --reference=old --frames=8
    gamevpi 0 old --reference=new --frames=8
    counts_from new 4
    gamevpi 1 new --reference=old --frames=8
    says 'at frame 3 the digits read "0", and the reference'"'"'s read "1"'
    gamevpi 0 new --reference=old --frames=8 --slack=2
}

@test "a board with no picture is compared by its LEDs, on the reference's clock" {
    counter() {
        mkdir -p "$1"
        echo "module top (input $2, rst, output [3:0] led); reg [15:0] n;
            always @(posedge $2) n <= rst ? 0 : n + $3; assign led = n[13:10]; endmodule" >"$1/top.v"
    }
    counter old clk_60khz 1
    counter new clock 1
    gamevpi 0 new --reference=old --frames=12
    counter new clock 2
    gamevpi 1 new --reference=old --frames=12
    says 'the LEDs are'
    never_says brightness
    counter old clk_60khz 1
    counter new clock 1
    sed -i 's/\[3:0\] led/[7:0] led/; s/assign led =/assign led[3:0] =/' new/top.v
    gamevpi 0 new --reference=old --frames=12
    sed -i 's/rst ? 0 : //' new/top.v
    gamevpi 1 new --reference=old --frames=12
    counter new clock 1
    sed -i 's/\bled\b/sum/g' new/top.v
    gamevpi 1 new --reference=old
    says 'name them with --leds='
}

@test "each design has its own names" {
    game old
    game new
    sed -i 's/\bhs\b/pin_7/g; s/module top/module other/' new/top.v
    gamevpi 0 new --reference=old --top=other --hsync=pin_7
    says 'the reference has other names, and so runs without --top=other --hsync=pin_7'
    gamevpi 1 old --reference=new --hsync=hs
    says 'the reference new cannot be used'
    echo '--top other --hsync=pin_7' >new/gamevpi.f
    gamevpi 0 old --reference=new --hsync=hs
}

@test "neither design takes a module from the other" {
    game new/old
    game new
    gamevpi 0 new --reference=new/old
    rm new/square_game.v
    gamevpi 1 new --reference=new/old
    says 'square_game'
    gamevpi 1 new/old --reference=new
    says 'the reference new cannot be used'
}

@test "a reference that cannot be used is an error, in the reports too" {
    game new
    gamevpi 1 new --reference=nowhere --junit=r.xml
    says 'the reference nowhere cannot be used: cannot read' 'No such file'
    grep -q 'cannot be used' r.xml
    game old '.H_SYNC(0)'
    gamevpi 1 new --reference=old --timeout=20000
    says 'the reference old cannot be used'
    gamevpi 1 new --reference=new --show
    says 'cannot follow the keys of a window'
    video "$TINY" ''
    DIFFERENTIAL='' fails +gamevpi.reference=new
    says 'give it to the gamevpi command'
}

@test "a reference that stops short cannot be used" {
    game new
    game old '' '' 'always @(posedge clk) if (game.frame == 4) $finish;'
    gamevpi 1 new --reference=old --frames=8
    says 'the reference old cannot be used'
    game old
    gamevpi 1 new --reference=old --frames=100000000 --time_limit=6
    says 'the reference old cannot be used' 'time limit of 6 s'
}

@test "two testbenches must give as many frames" {
    for it in old:5 new:5 short:3; do
        game "${it%:*}"
        echo "module tb; reg clk = 0, rst = 1; top uut (.clk(clk), .rst(rst), .btn_down(1'b0));
            always #5 clk = !clk; initial begin #100 rst = 0; #(14400 * ${it#*:}) \$finish; end endmodule" >"${it%:*}/tb.v"
    done
    gamevpi 0 new --top=tb --reference=old
    gamevpi 1 short --top=tb --reference=old
    says "the run has 3 frames, and the reference's has 5"
    gamevpi 0 short --top=tb --reference=old --frames=3
}
