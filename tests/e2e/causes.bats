# From a wrong pixel to its cause. tests/slow/lines.bats has the causes that need Verilator.
load helpers

COUNTED='reg [5:0] column; always @(posedge clk) column <= e && rst_n ? column + 1 : 0;
    wire sprite_on = column >= 4 && column < 6; assign {hs, vs, rgb} = {h, v, c};'

@test "an X pixel names its source, and a \$readmemh that fell short" {
    design top "$PINS" clk rst_n '
        reg [11:0] shade, fine;
        reg [11:0] inks[0:3];
        initial $readmemh("short.hex", inks);
        always @(posedge clk) {shade, fine} <= {rst_n ? inks[0] : 12'"'"'d0, c};
        reg [3:0] frame;
        always @(posedge v) frame <= frame + 1;
        assign {hs, vs, rgb} = {h, v, e && source.y > 2 ? shade + frame : c};'
    echo '@1 f' >short.hex
    line=$(grep -n 'reg \[11:0\] shade' design.v | cut -d: -f1)
    gamevpi 1 design.v
    says "design.v:$((line + 4)): top.frame has never had a value" "design.v:$line: top.shade" \
        "top.inks is X in 3 of 4 words: the \$readmem at design.v:$((line + 2)) did not fill it"
    never_says top.fine
}

@test "a stuck sync names its source too" {
    design top "$PINS" clk rst_n 'reg [3:0] count; always @(posedge clk) count <= ~count; assign {hs, vs, rgb} = {count[3], v, c};'
    gamevpi 1 design.v --timeout=1000
    says 'top.count has never had a value'
    [ "$ENGINE" = verilator ] || says 'hsync is stuck at X'
}

@test "a mismatch ends with the command that explains it, which gives the state at that pixel" {
    design top "$PINS" clk rst_n "$COUNTED"
    pictures 'save(card(32, 24), "g0.png") and save(paint(32, 24, lambda x, y: colour(card(32, 24, 1), x, y) ^ ((x, y) == (4, 7))), "g1.png")'
    gamevpi 1 design.v --golden=g%d.png
    says '--skip=1 --explain=4,7'
    [ "$ENGINE" != verilator ] || says '--engine=verilator --skip=1'
    run sh -c "$(sed -n 's/^  to see why: //p' <<<"$output") --verbose"
    says "pixel (4,7) of frame 1 is "
    output=$(tr -s ' ' <<<"$output")
    says ' -3 -2 -1 now' 'top.column 1 2 3 4' 'top.sprite_on 0 0 0 1'
    [[ $output == *top.sprite_on*'the same throughout'*'top.source.y 7'* ]]
    for skip in 3 9; do
        gamevpi 0 design.v --skip=$skip --explain=4,7 --paint=sprite_on --verbose
        output=$(tr -s ' ' <<<"$output")
        says "of frame $skip is" 'top.column 1 2 3 4' "top.source.now $((1200 * skip + 1482)) " "sprite_on in frame $skip"
    done
    gamevpi 1 design.v --explain=32,0
    says '(32,0) is outside the 32x24 frame'
}

@test "that command keeps every=, and drops what would hide its answer or replace a file" {
    design top "$PINS" clk rst_n "$COUNTED"
    pictures 'all(save(card(32, 24, n // 3 * 4), f"g{n}.png") for n in (0, 2, 4))'
    echo '--quiet --record=film.gif --skip 0' >a.f
    gamevpi 1 design.v --golden=g%d.png --every=2 -f a.f
    rm film.gif
    run sh -c "$(sed -n 's/^  to see why: //p' <<<"$output")"
    says 'of frame 2 is' '1 passed, 1 failed'
    [ ! -e film.gif ]
}

@test "explain and paint work under a testbench" {
    video "$TINY" '$capture_vga(clk, hsync, vsync, rgb); #60000;'
    DIFFERENTIAL='' passes +gamevpi.explain=5,3 +gamevpi.paint=source.x
    output=$(tr -s ' ' <<<"$output")
    says 'tb.source.x 2 3 4 5' 'source.x in frame 0: from 0' 'the line that drew it is not known, since this run was not started by the gamevpi command'
    pictures 'len(colours("paint_source.x.png")) == 32'
}

@test "paint gives few values a colour each, and many a ramp" {
    design top "$PINS" clk rst_n "$COUNTED reg lost;"
    gamevpi 0 design.v --paint=sprite_on --paint=column --paint=y --report=r.html
    says 'sprite_on in frame 0: 0 black, 1 white' 'column in frame 0: from 0, dark blue'
    pictures 'same(load("paint_sprite_on.png").crop((0, 1, 32, 24)), paint(32, 23, lambda x, y: 0xFFFFFF * (x in (4, 5))))
        and len({colour("paint_y.png", 0, y) for y in range(24)}) == len(colours("paint_y.png")) == 24'
    grep -q 'Painted signals' r.html
    gamevpi 1 design.v --paint=nothing
    says 'cannot paint nothing'
}

@test "the command's dump holds only the lines around a failure, and replaces no other file" {
    design top "$PINS" clk rst_n 'assign {hs, vs, rgb} = {h, v, source.now == 6100 ? 12'"'"'bx : c};'
    gamevpi 1 design.v --frames=9 --dump=w.vcd --junit=j.xml
    time=$((40 * $(sed -n 's/.*FAIL --auto at clock \([0-9]*\).*/\1/p' <<<"$output")))
    pictures "(times := [int(line[1:]) for line in open('w.vcd') if line[0] == '#'])[0] < $time < times[-1] < times[0] + 5 * 1600"
    [ -s w.gtkw ]
    gamevpi 0 design.v --dump=w.vcd --out=o
    says 'o/w.vcd holds the lines around the first pixel'
    grep -q '^#' o/w.vcd
    echo notes >w.vcd
    gamevpi 1 design.v --dump=w.vcd
    [ "$(cat w.vcd)" = notes ]
}
