# Checks against material that is not part of the project. .ci/run sets REFERENCE to a folder that
# holds lessons/ (the published Verilog) and pngsuite/ (Willem van Schaik's PngSuite).
# needs: verilator
load ../e2e/helpers

@test "with AS_PUBLISHED, rtl/ is the lessons' RTL cycle for cycle; without, it is not" {
    sed 's/^module /module lesson_/' "$REFERENCE"/lessons/{breakout,nes_background}.v >lessons.v
    compile -DPUBLISHED=1 "$ROOT/tests/reference/lockstep.v" lessons.v
    passes
    says '800000 passed'
    compile -DPUBLISHED=0 "$ROOT/tests/reference/lockstep.v" lessons.v
    fails
    says 'Breakout is in step' 'the background is in step'
}

# lesson NAME CHECK RTL_FOLDER [SED_SCRIPT]: the lesson's own testbench, with one line added.
lesson() {
    sed -e "s/^endmodule/initial $2(uut); &/" -e "${4:-}" "$REFERENCE/lessons/$1_tb.v" >tb.v
    compile tb.v "$3/$1.v"
}

@test "the lessons' testbenches are stopped for their clock, and pass once it is fixed" {
    local fix='s/always clk = #10 ~clk/always #10 clk = ~clk/'
    lesson breakout '$check_bricks' "$REFERENCE/lessons"
    fails
    says 'the clock tb.uut.clk is X'
    for rtl in "$REFERENCE/lessons" "$ROOT/rtl"; do
        lesson breakout '$check_bricks' "$rtl" "$fix"
        passes
        says 'X=400' "16'hffee"
        lesson nes_background '$check_background' "$rtl" "$fix"
        passes
        says 'scroll(4,2): color=2' 'scroll(16,8): color=1'
    done
}

@test "the lessons' testbenches run untouched on Verilator, print what the lessons show, and give a picture" {
    for name in breakout nes_background; do
        ENGINE='' gamevpi 0 "$REFERENCE/lessons/${name}_tb.v" "$REFERENCE/lessons/$name.v"
        says 'using Verilator, since Icarus would read the clock'
        printed=$(grep -v '^gamevpi' <<<"$output" | tr -d ' \n')
        [ "${#printed}" -gt 200 ]
        [[ $(cat "$REFERENCE"/lessons/*.txt | tr -d ' \n') == *"$printed"* ]]
    done
    pictures 'load("frame_0002.png").size == (640, 480) and load("state.png").size == (256, 240)'
}

@test "the lessons' own files are caught" {
    sed 's/#(.AS_PUBLISHED(AS_PUBLISHED))//' "$ROOT/tb/breakout_game_tb.v" >tb.v
    compile tb.v "$REFERENCE/lessons/breakout.v"
    fails +gamevpi.stop
    says '(cycle 474447): the ball left the field'
    testbench 'nes_background uut (.clk(clk), .rst_n(rst_n), .scroll_x(0), .scroll_y(17));
        initial begin $check_background(uut); $render_memory(uut, "map.png"); wait (0); end'
    compile tb.v "$REFERENCE/lessons/nes_background.v"
    fails +gamevpi.frames=1 +gamevpi.record=f.png
    says '216 pixels of frame 0 are wrong, in row 239'
    pictures 'nes_hash("f.png") == "bc7ca0b68c8a192e"'
}

@test "every PngSuite picture is read by its stored samples" {
    local count=0
    for png in "$REFERENCE"/pngsuite/[!x]*.png; do
        cp "$png" in.png
        read -r width height < <(pictures 'print(*Image.open("in.png").size) or True')
        testbench "reg [23:0] mem[0:4095]; initial begin \$load_image(\"in.png\", mem);
            \$render_memory(mem, \"out.png\", \"size=${width}x$height\"); \$finish; end"
        passes
        # Pillow drops the low byte of a 16-bit colour, where gamevpi rounds.
        pictures 'largest_difference("out.png", stored_samples("in.png")) <= (open("in.png", "rb").read()[24] == 16)'
        count=$((count + 1))
    done
    [ "$count" -ge 20 ]
}
