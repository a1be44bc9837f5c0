# The two known designs: their rules, their pictures, and faults planted in them.
load helpers

GAME='reg left = 0, right = 0; breakout uut (.clk(clk), .rst_n(rst_n), .btn_left(left), .btn_right(right));'

# nes AS_PUBLISHED SCROLL_X SCROLL_Y STATEMENTS
nes() {
    testbench "nes_background #($1) uut (.clk(clk), .rst_n(rst_n), .scroll_x(8'd$2), .scroll_y(8'd$3));
        initial begin \$count_frames(uut, n); $4 \$finish; end"
}

@test "the lessons' scenarios give their values" {
    compile "$ROOT/tb/breakout_tb.v"
    passes
    says '8 passed'
    compile "$ROOT/tb/nes_background_tb.v"
    passes
    says '7 passed'
    pictures 'nes_hash("nes_background.png") == "22d7dc526105bf1f"'
}

@test "the repaired Breakout is won with no alarm" {
    is_long
    compile "$ROOT/tb/breakout_game_tb.v"
    passes
    says 'won at cycle 4240464' '1 passed'
    pictures '0xFFD54A in colours("won.png") and 0xFFD54A not in colours("five_bricks.png")'
}

@test "the published Breakout fails at cycle 474447, and not before" {
    compile -Pbreakout_game_tb.AS_PUBLISHED=1 "$ROOT/tb/breakout_game_tb.v"
    fails +gamevpi.stop
    [[ ${lines[0]} == *'FAIL $check_bricks at 9489010 ns (cycle 474447): the ball left the field: ball_x went 0 -> 1023, allowed 0..633' ]]
    pngcheck failures/check_bricks_474447.png
    passes +gamevpi.frames=940
}

@test "Breakout is drawn where its rules put things" {
    testbench "$GAME"' initial begin
        #100 {uut.ball_x, uut.ball_y, uut.paddle_x} = {10'"'d200, 9'd300, 10'd123}"';
        uut.bricks = 32767 - 2; $render_frame(uut, "f.png"); $finish; end'
    passes
    pictures 'load("f.png").size == (640, 480) and all(
        (colour("f.png", x, y) != colour("f.png", 5, 200)) == (200 <= x < 208 and 300 <= y < 308
            or 123 <= x < 203 and 450 <= y <= 458 or (40 <= y < 56 and x // 80 != 1) or (60 <= y < 76 and x < 560))
        for x, y in [(199, 303), (200, 303), (207, 303), (208, 303), (203, 299), (203, 300), (203, 307),
            (203, 308), (122, 450), (123, 450), (202, 458), (203, 458), (150, 459), (79, 40), (80, 40),
            (159, 55), (160, 55), (0, 39), (0, 56), (0, 60), (559, 75), (560, 75), (0, 76)])'
}

@test "pokes and resets raise no alarm, between edges or on them" {
    for poke in 0 1 2; do
        compile -Pbreakout_workout.POKE=$poke "$ROOT/tests/verilog/breakout_workout.v"
        for seed in 1 2 3; do passes +seed=$seed; done
    done
    testbench "$GAME"' initial begin $check_bricks(uut, "pokes=ball_x"); #205 force uut.ball_x = 77;
        #30000 release uut.ball_x; #30000 $check_bricks(uut); $finish; end'
    passes
}

@test "a poke or a force does not excuse the design's own faults" {
    while IFS='|' read -r declared poke fault message; do
        testbench "$GAME initial begin \$check_bricks(uut, \"$declared\"); repeat (9) @(posedge clk); $poke; #40000 \$finish; end"
        passes
        sed "$fault" "$ROOT/rtl/breakout.v" >faulty.v
        compile tb.v faulty.v
        fails +gamevpi.stop
        says "$message"
    done <<'END'
pokes=tick|force uut.tick = 499; #1 release uut.tick|s/STEP_CLOCKS - 1;/STEP_CLOCKS - 2;/|moved between steps
pokes=tick|force uut.tick = 500; #205 release uut.tick|s/STEP_CLOCKS - 1;/STEP_CLOCKS;/|moved between steps
pokes=tick|uut.tick <= 499|s/tick <= tick + 1;/;/|as far as a step of the ball
pokes=ball_x|uut.ball_x <= 40|s/btn_left && //|the paddle did not obey
|uut.ball_x = 40|s/ball_x + 1 :/(ball_x == 41 ? 99 : ball_x + 1) :/|ball_x went 41 -> 99
|if (!rst_n) force uut.paddle_x = 0; right = 1|s/btn_right && /0 \&\& /|the paddle did not obey
|if (!rst_n) uut.ball_x <= 9|s/ball_x + 1 :/ball_x + 2 :/|add pokes=ball_x
END
    nes 0 0 0 '$check_background(uut); repeat (9) @(posedge clk); uut.scan_y = 238; #20000;'
    passes
    sed 's/if (scan_x == LAST_X)/if (scan_y > 0)/' "$ROOT/rtl/nes_background.v" >faulty.v
    compile tb.v faulty.v
    fails +gamevpi.stop
}

@test "a known design that gives no more frames ends a run that waits for them, and no other" {
    testbench "$GAME"' initial begin $check_bricks(uut); #30000 {uut.bricks, uut.score} = 16; end'
    fails +gamevpi.frames=9 +gamevpi.timeout=5000
    says 'gave up waiting for a frame' 'rests once the game is won'
    nes 0 0 0 'force rst_n = 0; wait (n == 1);'
    fails +gamevpi.frames=1 +gamevpi.timeout=5000
    says 'still in reset'
    nes 0 0 0 'wait (0);'
    passes +gamevpi.frames=17
}

@test "pictures with no name do not overwrite each other" {
    testbench "$GAME"' initial begin #100 $render_frame(uut); right = 1; #100 $render_frame(uut); $finish; end'
    passes
    pictures 'crc("frame_0000.png") != crc("frame_0000_2.png")'
}

@test "designs that delay their updates raise no alarm" {
    sed -E 's/([a-z_]+) <= ([^NP])/\1 <= #1 \2/g' "$ROOT/rtl/breakout.v" >breakout.v
    sed 's/ <= / <= #1 /' "$ROOT/rtl/nes_background.v" >nes_background.v
    [ "$(cat breakout.v nes_background.v | grep -c '#1')" -ge 30 ]
    compile "$ROOT/tests/verilog/breakout_workout.v" breakout.v
    passes
    compile "$ROOT/tests/verilog/nes_workout.v" nes_background.v
    passes
    sed -i 's/score + 1/score + 2/' breakout.v
    compile "$ROOT/tests/verilog/breakout_workout.v" breakout.v
    fails +gamevpi.stop
    says 'rule: score'
}

@test "every fault planted in Breakout is caught, under the rule that it breaks" {
    catches_faults breakout tests/verilog/breakout_workout.v
}

@test "\$check_bricks(bricks, score) serves any number of bricks" {
    local game='reg [69:0] bricks; reg [7:0] score; initial begin $check_bricks(bricks, score);
        #10 {bricks, score} = -256; #10 bricks[69] = 0; score = 1; #10'
    testbench "$game {bricks, score} = -256; #10 \$finish; end"
    passes
    testbench "$game bricks[3] = 0; #10 \$finish; end"
    fails
    says 'score is 1 with 2 bricks cleared' 'brick 3'
    testbench "$game bricks[69] = 1; bricks[0] = 0; #10 \$finish; end"
    fails
    says 'a brick came back: brick 69'
}

@test "NES frames have the known hashes, published and repaired" {
    while read -r published x y hash; do
        nes "$published" "$x" "$y" 'wait (n == 1) $render_frame(uut, "f.png");'
        passes
        pictures "nes_hash('f.png') == '$hash'"
    done <<'END'
1 0 0 22d7dc526105bf1f
0 4 2 35a9a3248879642d
1 0 17 bc7ca0b68c8a192e
0 0 17 946a0378136e4ec0
1 0 100 2fa0480185cb1137
0 0 100 d06543dc6fb04f03
END
}

@test "the published NES design fails at scroll (0,17), on 216 pixels of row 239" {
    nes 1 0 17 '$check_background(uut); wait (n == 1);'
    fails
    says '216 pixels of frame 0 are wrong, in row 239' 'name-table cell' 'expected colour' 'picture:'
}

@test "palette= changes the NES colours" {
    nes 0 0 0 'wait (n == 1) $render_frame(uut, "f.png", "palette=000001,000002,000003,000004");'
    passes
    pictures 'set(colours("f.png")) == {1, 2, 3}'
}

@test "the NES background passes through scrolls, table writes and a reset" {
    for on_edge in 0 1; do
        compile -Pnes_workout.ON_EDGE=$on_edge "$ROOT/tests/verilog/nes_workout.v"
        passes
    done
    compile "$ROOT/tb/nes_scroll_tb.v"
    passes
}

@test "every fault planted in the NES background is caught" {
    catches_faults nes_background tests/verilog/nes_workout.v
}

@test "a watching check that never saw its design run fails" {
    testbench "$GAME"' initial begin $check_bricks(uut); #60 $finish; end'
    fails
    says 'never saw its design run' 'still in reset'
    testbench 'reg [3:0] bricks, score; initial begin $check_bricks(bricks, score); #60 $finish; end'
    fails
    says 'never saw a game'
}

@test "a design that is not known gets a list of what it lacks" {
    testbench "$GAME"' initial $check_background(uut);'
    fails
    says 'it lacks: scroll_x'
}

@test "a clock that is X ends the run, and is named" {
    echo 'module tb; reg clk, rst_n = 0; always clk = #10 ~clk;'"$GAME"'
        initial begin $check_bricks(uut); clk = 0; repeat (5) @(posedge clk); $finish; end endmodule' >tb.v
    compile tb.v
    ICARUS_ONLY='Verilator runs this clock' fails
    says 'the clock tb.uut.clk is X'
}

@test "check_rules holds each known design to its rules, with no testbench or under one" {
    sed 's/AS_PUBLISHED = 0/AS_PUBLISHED = 1/' "$ROOT/rtl/breakout.v" >published.v
    gamevpi 0 published.v
    says 'the known Breakout, and --check_rules would'
    gamevpi 1 published.v --check_rules --frames=1200 --stop
    says '(cycle 474447): the ball left the field'
    gamevpi 0 "$ROOT/rtl/breakout.v" --check_rules --frames=1200
    says '1 passed' 'wrote frame_1199.png'
    gamevpi 1 "$ROOT/rtl/breakout.v" --check_rules --step=400
    gamevpi 0 "$ROOT/rtl/breakout.v" --check_rules --step=400 --except=pace
    testbench "$GAME nes_background tiles (.clk(clk), .rst_n(rst_n), .scroll_x(8'd0), .scroll_y(8'd0)); initial #1300000 \$finish;"
    passes +gamevpi.check_rules
    says 'checking tb.uut' 'checking tb.tiles' '2 passed'
    steps ''
    fails +gamevpi.check_rules
    says 'no instance is a Breakout'
}
