# $check_frame, +gamevpi.golden and the pixel checks.
# needs: film
load helpers

# card STATEMENTS: runs them when frame 0 of the 32x24 test card is whole.
card() { video "$TINY" "\$capture_vga(clk, hsync, vsync, rgb); \$count_frames(n); wait (n >= 1); $1"; }

@test "a golden from another program passes, in any PNG flavour" {
    card '$check_frame("g.png");'
    for picture in 'card(32, 24)' 'card(32, 24).convert("RGBA")'; do
        pictures "save($picture, 'g.png')"
        passes
        says '1 passed'
    done
    pictures 'save(card(32, 24), "plain.png")'
    ffmpeg -v error -y -i plain.png -flags +ildct g.png
    pngcheck g.png | grep -q ', interlaced'
    passes
    steps '$draw_screen(4, 4); $draw_clear(24'"'"'h555555); $draw_done; $check_frame("g.png");'
    for picture in '"L", (4, 4), 0x55' '"LA", (4, 4), (0x55, 9)' '"I;16", (4, 4), 0x5555'; do
        pictures "save(Image.new($picture), 'g.png')"
        passes
    done
    pictures 'save(Image.new("RGB", (4, 4), "#555555").quantize(2), "g.png", bits=1)'
    passes
}

@test "a mismatch gives the count, the box, the first pixel, its time and a picture" {
    card '$check_frame("g.png");'
    pictures 'save(paint(32, 24, lambda x, y: colour(card(32, 24), x, y) ^ ((x, y) in [(9, 2), (4, 7)])), "g.png")'
    fails
    says '2 pixels of frame 0 differ from g.png, within x 4..9, y 2..7' \
        "first: (9,2) is 24'h992288, expected 24'h992289; it was drawn at $((110 + 20 * (2 * 40 + 9))) ns"
    pictures 'same(load("failures/check_frame_0.png").crop((8, 20, 40, 44)), "g.png")
        and same(load("failures/check_frame_0.png").crop((80, 20, 112, 44)), card(32, 24))'
    for allowance in tolerance=1 max_pixels=2 'ignore=9,2,1,1 ignore=0,7,5,1'; do
        card "\$check_frame(\"g.png\", \"$allowance\");"
        passes
    done
    for too_little in max_pixels=1 ignore=9,2,1,1; do
        card "\$check_frame(\"g.png\", \"$too_little\");"
        fails
    done
}

@test "the usual causes are named" {
    card '$check_frame("g.png");'
    while IFS='|' read -r picture cause; do
        pictures "save($picture, 'g.png')"
        fails
        says "$cause"
    done <<'END'
card(33, 24)|another size
shifted(card(32, 24), -1)|matches when shifted by (1,0)
Image.merge("RGB", card(32, 24).split()[::-1])|red and blue are swapped
END
}

@test "a missing or unreadable golden fails, saves the frame, and is left alone" {
    card '$check_frame("g.png");'
    fails
    says 'cannot read g.png'
    [ ! -e g.png ]
    pictures 'same("failures/check_frame_0_actual.png", card(32, 24))'
    head -c 60 failures/check_frame_0_actual.png >g.png
    fails
    says 'the file ends too soon'
}

@test "update writes what is missing or differs, lists it, and never stores X" {
    card '$check_frame("ref/g%d.png"); wait (n == 2) $check_frame("ref/g%d.png");'
    passes +gamevpi.update +gamevpi.out=elsewhere
    says 'updated ref/g0.png (new)'
    pictures 'same("ref/g1.png", card(32, 24, 1))'
    cp ref/g0.png ref/g1.png
    passes +gamevpi.update
    says 'updated ref/g1.png (768 pixels changed)'
    never_says g0.png
    video "$TINY, .PICTURE(\"unknown\")" '$capture_vga(clk, hsync, vsync, rgb, "unknown=allow"); wait (0);'
    fails +gamevpi.update +gamevpi.frames=1 +gamevpi.golden=ref/g%d.png
    says 'is not updated'
    pictures 'same("ref/g0.png", card(32, 24))'
}

@test "the marker colours match nothing" {
    steps '$draw_screen(2, 2); $draw_done; $check_frame("g.png"); $check_pixel(0, 0, 24'"'"'h00FFFF);
        $check($pixel(0, 0) !== 0 && $pixel(0, 0) == 24'"'"'h00FFFF);'
    pictures 'save(paint(2, 2, lambda x, y: 0x00FFFF), "g.png")'
    fails
    says '0 passed, 3 failed'
}

@test "a plusarg compares every frame with a series" {
    video "$TINY" '$capture_vga(clk, hsync, vsync, rgb); wait (0);'
    pictures 'all(save(card(32, 24, n), f"frame{n}.png") for n in range(3))'
    passes +gamevpi.golden=frame%d.png +gamevpi.frames=3
    says '3 passed'
    cp frame0.png frame1.png
    fails +gamevpi.golden=frame%d.png +gamevpi.frames=3
    says '2 passed, 1 failed'
}

@test "Tiny Tapeout's references are compared in the standard crop only" {
    is_long
    echo "module tt_um_x (input clk, rst_n, output [7:0] uo_out); wire h, v; wire [11:0] c;
        video_source #($QUARTER, .LAG(-1), .START(-2)) source (clk, rst_n, h, v, , c);
        assign uo_out = {h, c[3], 2'b0, v, c[3], c[5], c[9]}; endmodule" >design.v
    compile design.v
    local truth='paint(160, 480, lambda x, y: (x & 2) * 85 << 16 | (y & 2) * 85 << 8 | 255)'
    pictures "save(shifted($truth, -1), 'frame0.png')"
    passes +gamevpi.auto +gamevpi.golden=frame%d.png +gamevpi.record=whole.png
    pictures "same('whole.png', $truth) and save($truth, 'frame0.png')"
    fails +gamevpi.auto +gamevpi.golden=frame%d.png
    says origin=35,35
    passes +gamevpi.auto +gamevpi.golden=frame%d.png +gamevpi.origin=35,35
}

@test "the pixel checks and functions" {
    card '$check_pixel(3, 1, 24'"'"'h331188); $check_region(3, 1, 1, 1, 24'"'"'h331188);
        $check_equal($pixel(17, 2), 24'"'"'h112299); $check_equal($count_pixels(24'"'"'h000088), 2);
        $display("%h", $frame_crc);'
    passes
    says '4 passed'
    pictures "crc(card(32, 24)) == '${lines[-2]}'"
    card '$check_pixel(3, 1, 0); $check_region(0, 0, 2, 2, 24'"'"'h88); $check_pixel(32, 0, 0);'
    fails
    says "pixel (3,1) of frame 0 is 24'h331188, expected 24'h000000" '3 of 4 pixels differ' \
        '(32,0) is outside the 32x24 frame'
}

@test "a check before the first frame fails" {
    video "$TINY" '$capture_vga(clk, hsync, vsync, rgb); #900 $check_pixel(0, 0, 0); #60000;'
    ICARUS_ONLY=$BEFORE_RESET fails
    says 'no frame is whole yet'
}

@test "a golden stores its raster, and a design with another one fails in words" {
    checked() { video "$1" '$capture_vga(clk, hsync, vsync, rgb); $count_frames(n); wait (n == 2) $check_frame("g.png");'; }
    checked "$TINY"
    passes +gamevpi.update
    pictures '"origin=6,4" in Image.open("g.png").text["gamevpi raster"]'
    while IFS='|' read -r parameters words; do
        checked "$parameters"
        fails
        says "$words"
        passes +gamevpi.raster=ignore
    done <<END
$TINY, .LAG(2)|the picture starts 2 pixels later than the golden's
$TINY, .H_ACTIVE(1)|hsync is active high
${TINY/H_FRONT(2/H_FRONT(3}|41 clocks
${TINY/V_SYNC(2), .V_BACK(2/V_SYNC(1), .V_BACK(3}|vsync
END
}

@test "a golden of 0.1.0 is compared by its pixels, and update adds the raster only to gamevpi's own" {
    card '$check_frame("old.png"); $check_frame("other.png");'
    cp "$ROOT/tests/fixtures/golden_format_1.png" old.png
    pictures 'save(card(32, 24), "other.png")'
    passes
    passes +gamevpi.update
    pictures '"gamevpi raster" in Image.open("old.png").text and not Image.open("other.png").text'
}

@test "goldens with a filling and a script with switches, as 0.3.0 stored them, still hold" {
    cp "$ROOT"/tests/fixtures/stored_by_0.3.0/* .
    gamevpi 0 top.v --input=game.keys --golden=frame%d.png --size=32x24 --origin=6,4
    says '6 passed'
    sed -i /Switch1/d game.keys
    gamevpi 1 top.v --input=game.keys --golden=frame%d.png --size=32x24 --origin=6,4
    says 'of frame 3 differ'
}

@test "a gap in a series fails, and skip= holds for a single golden" {
    video "$TINY" '$capture_vga(clk, hsync, vsync, rgb); wait (0);'
    pictures 'all(save(card(32, 24, n), f"frame{n}.png") for n in (0, 2))'
    fails +gamevpi.golden=frame%d.png +gamevpi.frames=3
    says frame1.png
    passes +gamevpi.golden=frame2.png +gamevpi.frames=3 +gamevpi.skip=2
}

@test "skip= and every= leave out frames of a series, whether or not they have goldens" {
    video "$TINY" '$capture_vga(clk, hsync, vsync, rgb); wait (0);'
    pictures 'save(card(32, 24, 5), "frame0.png")'
    pictures 'all(save(card(32, 24, n), f"frame{n}.png") for n in (1, 3))'
    fails +gamevpi.golden=frame%d.png +gamevpi.frames=2
    passes +gamevpi.golden=frame%d.png +gamevpi.frames=4 +gamevpi.skip=1 +gamevpi.every=2
}

@test "video that dies after the last golden fails" {
    video "$TINY" '$capture_vga(clk, hsync, vsync, rgb); $count_frames(n); wait (n == 2);
        #2000 force hsync = 1; force vsync = 1; #200000;'
    pictures 'all(save(card(32, 24, n), f"frame{n}.png") for n in (0, 1))'
    fails +gamevpi.golden=frame%d.png
    says 'sync has stopped'
}

@test "update replaces no file that is not a PNG, and writes no new series that is all black" {
    card '$check_frame("g.png");'
    echo notes >g.png
    fails +gamevpi.update
    says 'will not replace g.png: it is not a PNG'
    [ "$(cat g.png)" = notes ]
    video "$TINY, .PICTURE(\"late\")" '$capture_vga(clk, hsync, vsync, rgb, "size=32x24 origin=6,4"); wait (0);'
    fails +gamevpi.update +gamevpi.golden=s%d.png +gamevpi.frames=1
    says 'every frame is black' '+gamevpi.black=allow'
    [ ! -e s0.png ]
    passes +gamevpi.update +gamevpi.golden=s%d.png +gamevpi.frames=2
    passes +gamevpi.update +gamevpi.golden=t%d.png +gamevpi.frames=1 +gamevpi.black=allow
    pictures 'list(colours("s0.png")) == list(colours("t0.png")) == [0]'
}

@test "under cocotb 1.x's runner, frames= ends nothing, and update waits for its verdict" {
    card '#90000 $display("the test ended by itself");'
    export MODULE=test TOPLEVEL=tb
    echo '<testsuites><testcase><failure/></testcase></testsuites>' >results.xml
    passes +gamevpi.update +gamevpi.golden=g%d.png +gamevpi.frames=1
    says 'ended by itself' "since cocotb's tests did not pass"
    [ ! -e g0.png ]
    echo '<testsuites><testcase/></testsuites>' >results.xml
    passes +gamevpi.update +gamevpi.golden=g%d.png +gamevpi.frames=1
    [ -e g0.png ]
}

@test "a picture that was complete before a reset goes to no check after it, and is not counted again" {
    for source in 'vga(clk, hsync' 'de(clk, de'; do
        video "$TINY" "\$capture_$source, vsync, rgb); \$count_frames(n); wait (n == 2); #(20 * 40 * 29) rst_n = 0;
            #100 rst_n = 1; \$check_equal(n, 3); #4000 \$check_pixel(0, 0, 24'h220088);
            wait (n == 4) \$check_pixel(0, 0, 24'h000088);"
        fails
        says 'no whole frame has come since the reset' '2 passed, 1 failed'
    done
}

@test "slack= lets a series run early or late, but not stop, go back or differ" {
    plays() {
        testbench "initial begin \$draw_screen(2, 2); for (n = 0; n < 8; n++) begin #20 \$draw_clear($1); \$draw_done; end \$finish(0); end"
    }
    plays n
    passes +gamevpi.golden=g%d.png +gamevpi.update
    for course in 'n < 2 ? 0 : n - 2' 'n + 2'; do
        plays "$course"
        fails +gamevpi.golden=g%d.png +gamevpi.slack=1
        passes +gamevpi.golden=g%d.png +gamevpi.slack=2 +gamevpi.frames=6
    done
    fails +gamevpi.golden=g%d.png +gamevpi.slack=2
    says 'of frame 6 differ from g7.png' 'has passed the last golden; +gamevpi.frames=6'
    plays 'n < 2 ? 0 : n - 2'
    passes +gamevpi.golden=g%d.png +gamevpi.slack=2
    for course in 'n < 3 ? n : 3' 'n ^ 1' 'n == 7 ? 99 : n'; do
        plays "$course"
        fails +gamevpi.golden=g%d.png +gamevpi.slack=2
    done
}
