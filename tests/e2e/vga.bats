# $capture_vga on each way in which real designs depart from the standards.
load helpers

# is_exact PARAMETERS [SIZE [OPTIONS]]: frames 0 and 1 have no wrong pixel.
is_exact() {
    video "$1" "\$capture_vga(clk, hsync, vsync, rgb, \"$3\"); wait (0);"
    passes +gamevpi.frames=2 +gamevpi.record=f%d.png
    pictures "all(same(f'f{n}.png', card(${2:-640, 480}, n)) for n in (0, 1))"
}

@test "a standard signal is exact from frame 0, and draws no remark" {
    is_exact '.LAG(0)'
    says 'found 640x480: 800 clocks a line' '"mode=640x480 clocks=1 origin=144,35"'
    [ "${#lines[@]}" = 4 ]
    pngcheck f0.png
}

@test "the picture starts a clock early" {
    is_exact '.LAG(-1), .START(-2)'
    says 'picture is 1 pixel left of standard'
}

@test "colour is two clocks behind sync, and vsync's edge is at hsync's" {
    is_exact '.LAG(2), .VSYNC_LEAD(144)'
    says 'picture is 2 pixels right of standard'
}

@test "the picture starts a line late, and vsync comes shortly before hsync" {
    is_exact '.LAG(800), .VSYNC_LEAD(160)'
    says 'picture is 1 line below standard'
}

@test "positive syncs, and a 92-clock hsync" {
    is_exact '.H_ACTIVE(1), .V_ACTIVE(1), .H_SYNC(92), .H_BACK(52)'
    says 'hsync is 92 clocks, 640x480 has 96' 'hsync is active high' 'vsync is active high'
}

@test "vertical porches swapped, and both syncs asserted in reset" {
    is_exact '.V_FRONT(33), .V_BACK(10), .SYNC_IN_RESET(1)'
    says 'vertical porches look swapped'
}

@test "832x520 totals are 72 Hz" {
    is_exact '.H_FRONT(24), .H_SYNC(40), .H_BACK(128), .V_FRONT(9), .V_SYNC(3), .V_BACK(28)'
    says 'found 640x480@72'
}

@test "an 8-line vsync and 521 lines" {
    is_exact '.V_FRONT(2), .V_SYNC(8), .V_BACK(31)'
    says 'vsync is 8 lines, 640x480 has 2' 'a frame is 521 lines, 640x480 has 525'
}

@test "porches counted as sync" {
    is_exact '.H_FRONT(0), .H_SYNC(120), .H_BACK(40)'
    says 'hsync is 120 clocks, 640x480 has 96'
}

@test "a one-pixel checkerboard is exact at two clocks a pixel, out of phase" {
    video '.CLOCKS(2), .LAG(1), .PICTURE("checks")' '$capture_vga(clk, hsync, vsync, rgb); wait (0);'
    passes +gamevpi.frames=1 +gamevpi.record=f.png
    says '2 a pixel'
    pictures 'same("f.png", paint(640, 480, lambda x, y: 0xFFFFFF if (x ^ y) & 1 else 0xFF))'
}

@test "colour left on through blanking" {
    is_exact '.BLANKS(0)'
    says 'colour during blanking, first at'
}

@test "309x262 totals, in no table, show 256x240" {
    is_exact '.W(256), .H_FRONT(7), .H_SYNC(23), .H_BACK(23), .H(240), .V_FRONT(14), .V_SYNC(3),
        .V_BACK(5), .H_ACTIVE(1), .V_ACTIVE(1)' '256, 240'
    says 'found 256x240 in no known mode'
}

@test "896x499 totals, in no table, show 720x480" {
    is_exact '.W(720), .H_FRONT(24), .H_SYNC(64), .H_BACK(88), .V_FRONT(3), .V_SYNC(10), .V_BACK(6)' \
        '720, 480'
}

@test "all four polarities give the same pixels" {
    for levels in 00 01 10 11; do
        is_exact "$TINY, .H_ACTIVE(${levels:0:1}), .V_ACTIVE(${levels:1})" '32, 24'
    done
}

@test "a first frame that is black, or lights only 16x16 pixels, keeps its size" {
    video '.PICTURE("late")' '$capture_vga(clk, hsync, vsync, rgb); wait (0);'
    passes +gamevpi.frames=2 +gamevpi.record=f%d.png
    pictures 'colours("f0.png") == {0: 640 * 480} and same("f1.png", card(frame=1))'
    video '.PICTURE("sprite")' '$capture_vga(clk, hsync, vsync, rgb); wait (0);'
    passes +gamevpi.frames=1 +gamevpi.record=f.png
    pictures 'same("f.png", only(card(), (48, 32, 64, 48)))'
}

@test "X pixels are painted, counted, and the first is placed in space and time" {
    video '.PICTURE("unknown")' '$capture_vga(clk, hsync, vsync, rgb); wait (0);'
    fails +gamevpi.frames=1 +gamevpi.record=f.png
    says '304128 pixels of frame 0 are X or Z' "first (512,4) at $((110 + 20 * (4 * 800 + 512))) ns"
    pictures 'colours("f.png")[0xFF00FF] >= 304128 and colour("f.png", 511, 4) == 0xFF44FF'
}

@test "options describe any mode, and the printed ones give the same picture" {
    is_exact "$TINY, .BLANKS(0), .CLOCKS(3)" '32, 24' 'horizontal=32,2,3,3 vertical=24,2,2,2'
    says '"size=32x24 clocks=3 origin=18,4"'
    is_exact "$TINY, .BLANKS(0), .CLOCKS(3)" '32, 24' 'size=32x24 clocks=3 origin=18,4 polarity=low'
}
