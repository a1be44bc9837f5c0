# $capture_vga under Icarus. tests/unit/vga_test.c has the ways in which designs depart from standards.
load helpers

# is_exact PARAMETERS [SIZE [OPTIONS]]: frames 0 and 1 have no wrong pixel.
is_exact() {
    video "$1" "\$capture_vga(clk, hsync, vsync, rgb, \"$3\"); wait (0);"
    passes +gamevpi.frames=2 +gamevpi.record=f%d.png
    pictures "all(same(f'f{n}.png', card(${2:-640, 480}, n)) for n in (0, 1))"
}

@test "a standard signal is exact from frame 0, and draws no remark" {
    is_long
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

# interlaced PARAMETERS CAPTURE
interlaced() {
    testbench "wire hsync, vsync, de; wire [11:0] rgb; interlaced_source #($1) source (clk, rst_n, hsync, vsync, de, rgb);
        initial \$capture_$2, vsync, rgb);"
    passes +gamevpi.frames=3 +gamevpi.record=f%d.png
}

@test "two interlaced fields are woven, whichever is the upper one, and wherever vsync falls in the line" {
    for source in 'vga(clk, hsync' 'de(clk, de'; do
        for clock in 572 577 585 594 608 612; do
            for upper in 0 1; do
                interlaced ".VSYNC_AT($clock), .UPPER_FIRST($upper)" "$source"
                says interlaced
                pictures 'all(same(f"f{n}.png", card(32, 24)) for n in range(3))'
            done
        done
    done
}

@test "exact 480i meets its mode, and a missing half line is reported" {
    is_long
    interlaced '.W(720), .LINE(858), .H(240), .LINES(525), .VSYNC_AT(243 * 858 + 724)' 'vga(clk, hsync'
    says 'found 720x240'
    pictures 'same("f0.png", card(720, 480))'
    interlaced '.SECOND(16 * 44)' 'vga(clk, hsync'
    passes +gamevpi.frames=6
    says 'fields of 16 and 17 lines, but vsync has no half-line offset'
}

@test "an hsync that stops during vertical blanking is reported in those words" {
    video "$TINY" 'wait (0);'
    sed -i 's/initial begin/wire rested = hsync || source.y >= 24; & $capture_vga(clk, rested, vsync, rgb);/' tb.v
    compile tb.v
    passes +gamevpi.frames=3
    says 'hsync stops during vertical blanking: 6 lines have no pulse'
}

@test "an unknown mode whose pixels take several clocks says so" {
    video "$TINY, .CLOCKS(3)" '$capture_vga(clk, hsync, vsync, rgb); wait (0);'
    passes +gamevpi.frames=1
    says 'for a picture of 32x24, give clocks=3'
}

@test "a check of timing delays no count, and gets its period even if the testbench finishes at the first" {
    is_long
    for case in '0 33' '1 34'; do
        video "$QUARTER, .V_BACK(${case#* })" '$capture_vga(clk, hsync, vsync, rgb); $check_timing; $count_frames(n);
            wait (n == 1) $display("counted at %0d ms", $time / 1000000);'
        ends_with "${case% *}"
        says 'counted at 1 ms'
    done
    says 'a frame is 526 lines'
}
