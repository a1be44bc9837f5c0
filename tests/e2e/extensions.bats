# Known designs as students extend them: descriptions, hints, and the two extensions in rtl/.
load helpers

# changed SED_SCRIPT STATEMENTS: the lesson's Breakout with an edit, at a quick pace, under a robot.
changed() {
    sed -e 's/STEP_CLOCKS  = 501/STEP_CLOCKS = 4/' -e "$1" "$ROOT/rtl/breakout.v" >breakout.v
    testbench "breakout uut (.clk(clk), .rst_n(rst_n), .btn_left(uut.ball_x < uut.paddle_x + 40),
        .btn_right(uut.ball_x > uut.paddle_x + 40)); initial begin $2 \$finish; end"
    compile tb.v breakout.v
}

@test "a failure that one option would explain names it, and that option makes the design pass" {
    while IFS='|' read -r edit option; do
        changed "$edit" '$check_bricks(uut); #300000;'
        fails +gamevpi.stop
        says "add $option"
        changed "$edit" "\$check_bricks(uut, \"$option\"); #300000;"
        passes
    done <<'END'
s/PADDLE_WIDTH = 80/WIDE = 120/; s/< PADDLE_WIDTH/< WIDE/; s/MAX_X = 560/MAX_X = 520/|paddle=120
s/score + 1/score + 3/|points=3
s/STEP_CLOCKS - 1;/2;/|step=3
END
}

@test "the picture follows the parameters and the width of bricks, or is refused" {
    changed 's/PADDLE_WIDTH = 80/PADDLE_WIDTH = 120/; s/reg  \[15:0\] bricks/reg [23:0] bricks/; s/16.hFFFF/-1/' \
        '#90 $render_frame(uut, "f.png");'
    passes
    pictures 'all((colour("f.png", *at) != colour("f.png", 5, 200)) == lit
        for at, lit in [((415, 455), True), ((425, 455), False), ((9, 85), True), ((9, 105), False)])'
    changed 's/BRICK_WIDTH = 80/BRICK_WIDTH = 40/' '#90 $render_frame(uut, "g.png");'
    fails
    says 'its BRICK_WIDTH is 40'
    [ ! -e g.png ]
}

@test "rules are turned off by name, and reports say which" {
    changed 's/if (ball_y >= FLOOR)/if (ball_y >= FLOOR || ball_y == 300)/; s/ball_y <= NEAR_WALL/ball_y == 290/' \
        '$check_bricks(uut, "except=turns"); #30000;'
    passes +gamevpi.junit=j.xml +gamevpi.report=r.html
    grep -q turns j.xml
    grep -q turns r.html
    changed '' '$check_bricks(uut, "except=lives"); #30000;'
    fails
    says '"lives"' floor
}

@test "a port that is wider than the model is refused" {
    changed 's/reg  \[15:0\] bricks/reg [71:0] bricks/' '$check_bricks(uut);'
    fails
    says bricks 64
}

@test "the extended Breakout is won, and its extras are drawn over the known picture" {
    compile "$ROOT/tb/breakout_plus_tb.v"
    passes
    pictures '{0x5CE1E6, 0xC0392B, 0xE67E22, 0xF7DC6F} <= set(colours("multiball.png"))
        and colours("laser.png")[0xFF5C8A] == 20 and 0x5CE1E6 not in colours("laser.png")'
}

@test "two name tables pass under both mirrorings, and every fault planted in them is caught" {
    for vertical in 0 1; do
        compile -Pnes_parallax_tb.VERTICAL_MIRRORING=$vertical "$ROOT/tb/nes_parallax_tb.v"
        passes
        pictures "load('two_tables.png').size == [(256, 480), (512, 240)][$vertical]"
    done
    catches_faults nes_two_tables tb/nes_parallax_tb.v -Pnes_parallax_tb.VERTICAL_MIRRORING=0
}

@test "art for two screens fills both tables" {
    pictures 'save(paint(512, 240, lambda x, y: [0, 255, 0xFF00][(x // 8 * (x // 256 + 1) + y // 4) % 3]), "art.png")'
    testbench 'nes_two_tables uut (.clk(clk), .rst_n(rst_n), .scroll_x(9'"'"'d200), .scroll_y(9'"'"'d0));
        initial begin $check_background(uut, "planes=apart mirroring=vertical"); #1 $load_background(uut, "art.png"); end'
    passes +gamevpi.frames=1 +gamevpi.record=f.png
    pictures 'same("f.png", load("art.png").crop((200, 0, 456, 240)))'
}
