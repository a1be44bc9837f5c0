# $capture_vga under Icarus. tests/unit/vga_test.c has the ways in which designs depart from standards.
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

@test "both syncs may be asserted in reset" {
    is_exact "$QUARTER, .SYNC_IN_RESET(1)" '160, 480'
}

@test "all four polarities give the same pixels" {
    for levels in 00 01 10 11; do
        is_exact "$TINY, .H_ACTIVE(${levels:0:1}), .V_ACTIVE(${levels:1})" '32, 24'
    done
}

@test "X pixels are painted, counted, and the first is placed in space and time" {
    video "$QUARTER, .PICTURE(\"unknown\")" '$capture_vga(clk, hsync, vsync, rgb); wait (0);'
    fails +gamevpi.frames=1 +gamevpi.record=f.png
    says '76000 pixels of frame 0 are X or Z' "first (0,5) at $((110 + 20 * 5 * 200)) ns"
    pictures 'colours("f.png")[0xFF00FF] >= 76000 and colour("f.png", 159, 4) == 0xFF4499'
}

@test "options describe any mode, and the printed ones give the same picture" {
    is_exact "$TINY, .BLANKS(0), .CLOCKS(3)" '32, 24' 'horizontal=32,2,3,3 vertical=24,2,2,2'
    says '"size=32x24 clocks=3 origin=18,4"'
    is_exact "$TINY, .BLANKS(0), .CLOCKS(3)" '32, 24' 'size=32x24 clocks=3 origin=18,4 polarity=low'
}
