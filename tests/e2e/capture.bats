# The forms and options of the $capture_ tasks, and their diagnoses.
load helpers

@test "view=raster shows sync and blanking around the picture" {
    video "$TINY" '$capture_vga(clk, hsync, vsync, rgb, "view=raster"); wait (0);'
    passes +gamevpi.frames=2 +gamevpi.record=f%d.png
    pictures 'load("f1.png").size == (40, 30) and same(load("f1.png").crop((6, 4, 38, 28)), card(32, 24, 1))
        and len({colour("f1.png", *at) for at in [(0, 10), (4, 10), (20, 1), (0, 1)]}) == 4'
}

@test "colour may be three signals, packed in any order, monochrome or an index" {
    testbench "wire hsync, vsync, de; wire [11:0] rgb;
        video_source #($TINY) source (clk, rst_n, hsync, vsync, de, rgb);"'
        wire [3:0] r = rgb[11:8], g = rgb[7:4], b = rgb[3:0];
        wire [11:0] bgr = {b, g, r};
        wire [7:0] small_rgb = {r[2:0], g[2:0], b[3:2]};
        wire [7:0] uo_out = {hsync, b[2], g[0], r[0], vsync, b[3], g[1], r[1]};
        initial begin
          $capture_vga(clk, hsync, vsync, rgb[11:8], g, b, "name=three");
          $capture_vga(clk, hsync, vsync, bgr, "name=bgr format=bgr444");
          $capture_vga(clk, hsync, vsync, small_rgb, "name=small format=rgb332");
          $capture_vga(clk, uo_out, "name=tiny");
          $capture_vga(clk, hsync, vsync, b[3], "name=mono");
          $capture_vga(clk, hsync, vsync, b[3:2], "name=index palette=000000,111111,123456,abcdef");
          $count_frames(n, "screen=index");
          wait (n == 1);
          $render_frame("three.png", "screen=three"); $render_frame("bgr.png", "screen=bgr");
          $render_frame("small.png", "screen=small"); $render_frame("tiny.png", "screen=tiny");
          $render_frame("mono.png", "screen=mono");   $render_frame("index.png", "screen=index");
          $finish;
        end'
    passes
    pictures 'same("three.png", card(32, 24)) and same("bgr.png", card(32, 24))
        and same("small.png", paint(32, 24, lambda x, y: widen(x % 8, 3) << 16 | widen(y % 8, 3) << 8 | 170))
        and same("tiny.png", paint(32, 24, lambda x, y: 85 * (x % 4 << 16 | y % 4 << 8 | 2)))
        and colours("mono.png") == {0xFFFFFF: 768} and colours("index.png") == {0x123456: 768}'
}

@test "a change of mode is reported, and followed" {
    testbench "wire [13:0] a, b; reg second = 0; wire [13:0] pins = second ? b : a;
        video_source #($TINY) first (clk, rst_n, a[13], a[12], , a[11:0]);
        video_source #(.W(48), .H_FRONT(2), .H_SYNC(4), .H_BACK(4), .H(36), .V_FRONT(2), .V_SYNC(2),
            .V_BACK(3)) other (clk, second, b[13], b[12], , b[11:0]);"'
        initial begin
          $capture_vga(clk, pins[13], pins[12], pins[11:0]);
          $count_frames(n);
          wait (n == 3) #9000 second = 1;
          wait (n == 6) $finish;
        end'
    passes +gamevpi.record=f%d.png
    says 'frame 3 is broken' 'changed to 48x36'
    pictures 'same("f2.png", card(32, 24, 2)) and same("f4.png", card(48, 36, 1)) and same("f5.png", card(48, 36, 2))'
}

@test "a reset in mid-run drops only the frame that it cuts" {
    video "$TINY" '$capture_vga(clk, hsync, vsync, rgb); $count_frames(n);
        wait (n == 3) #9130 rst_n = 0; #400 rst_n = 1; wait (n == 5);'
    passes +gamevpi.record=f%d.png
    pictures 'all(same(f"f{n}.png", card(32, 24, n % 3)) for n in range(5))'
}

@test "\$check_timing passes the standard, and fails a front porch that is one clock too long" {
    is_long
    video "$QUARTER" '$capture_vga(clk, hsync, vsync, rgb); $check_timing; wait (0);'
    passes +gamevpi.frames=1
    says '1 passed'
    video "${QUARTER/FRONT(4/FRONT(5}" '$capture_vga(clk, hsync, vsync, rgb); $check_timing("mode=160x480"); wait (0);'
    fails +gamevpi.frames=1
    says 'FAIL $check_timing' 'a line is 201 clocks, 160x480 has 200'
}

@test "\$check_timing fails a signal that breaks after a good start, and excuses a reset" {
    local mode='"horizontal=32,2,3,3 vertical=24,2,2,2"'
    for capture in 'vga(clk, hsync' 'de(clk, de'; do
        while IFS='|' read -r disturbance message; do
            video "$TINY" "\$capture_$capture, vsync, rgb); \$check_timing($mode); #60305 $disturbance; #120000;"
            if [ -n "$message" ]; then fails; else passes; fi
            says "$message"
        done <<'END'
rst_n = 0; #100 rst_n = 1|
force source.vsync = 1|vsync has stopped
force source.vsync = 1; #15000 release source.vsync|FAIL $check_timing
source.now = source.now + 200|a frame is 25 lines
wait (de) #200 force source.de = 0; force source.hsync = 0; #20 release source.de; release source.hsync|FAIL $check_timing
END
    done
}

@test "an enable that is a clock too long is a departure, not a sheared picture" {
    video "${TINY/32/33}" '$capture_de(clk, de, vsync, rgb, "size=32x24");
        $check_timing("horizontal=32,3,3,3 vertical=24,2,2,2"); wait (0);'
    fails +gamevpi.frames=2 +gamevpi.record=f%d.png
    says 'the picture is 33x24'
    pictures 'same("f0.png", card(32, 24)) and same("f1.png", card(32, 24, 1))'
}

@test "frame 0 is there for a testbench that waits for vsync, for the last line, or for a fixed time" {
    while IFS='|' read -r parameters wait frame; do
        video "$QUARTER, $parameters" "\$capture_vga(clk, hsync, vsync, rgb); #100 $wait; \$render_frame(\"f.png\");"
        passes
        pictures "same('f.png', card(160, 480, $frame))"
    done <<'END'
.LAG(0)|@(negedge vsync)|0
.LAG(0)|wait (source.y == 481)|0
.START(490 * 200)|#2097500|1
END
}

@test "pixels plotted after a clear are shown, and a held pixel has its last colour" {
    testbench 'reg plot = 0; reg [1:0] x, y; reg [2:0] color;
        task put(input [3:0] at, input [2:0] value);
          begin @(negedge clk) {plot, y, x} = 16 + at; @(negedge clk) color = value; end
        endtask
        initial begin
          $capture_pixels(clk, plot, x, y, color, "size=4x4");
          for (n = 0; n < 16; n++) put(n, n % 2);
          put(6, 4); put(9, 4);
          #40 $render_frame("f.png"); $finish;
        end'
    passes
    pictures 'same("f.png", paint(4, 4, lambda x, y: 0xFF0000 if 4 * y + x in (6, 9) else x % 2 * 255))'
}

@test "no picture is a failure that says why" {
    video "$TINY" '$capture_vga(clk, vsync, hsync, rgb); #100000;'
    ICARUS_ONLY=$BEFORE_RESET fails
    says 'hsync and vsync look swapped'
    video "$TINY" '$capture_vga(clk, rst_n, vsync, rgb); #100000;'
    fails
    says 'hsync is stuck at 1'
    video "$TINY" 'force rst_n = 1; $capture_vga(clk, hsync, vsync, rgb); #100000;'
    fails
    says 'hsync is stuck at X'
    video '.LAG(0)' '$capture_vga(clk, hsync, vsync, rgb); #1600100;'
    fails
    says 'the signal is only 100 lines'
    video "$TINY" '$capture_vga(clk, hsync, vsync, rgb); #100000;'
    fails +gamevpi.frames=9
    says 'the run ended after 4 of 9 frames'
}

@test "\$capture_de finds the size, and a lag of up to four clocks" {
    for lag in 0 1 4; do
        video "$TINY, .LAG($lag)" '$capture_de(clk, de, vsync, rgb[11:8], rgb[7:4], rgb[3:0]); wait (0);'
        passes +gamevpi.frames=2 +gamevpi.record=f%d.png
        says "\"size=32x24 clocks=1 delay=$lag\""
        pictures 'same("f0.png", card(32, 24)) and same("f1.png", card(32, 24, 1))'
    done
}

@test "\$capture_de takes delay= where colour is never blanked" {
    video "$TINY, .LAG(2), .BLANKS(0)" '$capture_de(clk, de, vsync, rgb, "delay=2"); wait (0);'
    passes +gamevpi.frames=1 +gamevpi.record=f.png
    pictures 'same("f.png", card(32, 24))'
}

@test "an LCD whose enable drops for 13 clocks in mid-line, on an inverted clock" {
    for options in 'edge=falling' 'size=96x24'; do
        video '.W(96), .H(24), .H_SYNC(8), .H_BACK(8), .STALL(13)' \
            "\$capture_de(clk, de, vsync, rgb, \"$options\"); wait (0);"
        passes +gamevpi.frames=2 +gamevpi.record=f%d.png
        pictures 'same("f0.png", card(96, 24)) and same("f1.png", card(96, 24, 1))'
    done
}

@test "\$capture_pixels takes pixels in any order, with a palette and a delay" {
    testbench 'reg [5:0] count = 0; wire [5:0] at = count * 5; reg [1:0] color;
        always @(posedge clk) if (rst_n) {count, color} <= {count + 1'"'"'b1, at[1:0] ^ at[4:3]};
        initial $capture_pixels(clk, rst_n, at[2:0], at[5:3], color,
                                "size=8x8 delay=1 palette=000000,ff0000,00ff00,0000ff");'
    passes +gamevpi.frames=2 +gamevpi.record=f%d.png
    pictures 'same("f0.png", "f1.png")
        and same("f0.png", paint(8, 8, lambda x, y: [0, 0xFF0000, 0xFF00, 0xFF][(x ^ y) % 4]))'
}

@test "colour that lags its enable fails a check of timing, unless delay= declares it" {
    mode='horizontal=32,2,3,3 vertical=24,2,2,2'
    video "$TINY, .LAG(2)" "\$capture_de(clk, de, vsync, rgb); \$check_timing(\"$mode\"); wait (0);"
    fails +gamevpi.frames=3 +gamevpi.record=f%d.png
    says 'colour lags de by 2 clocks' 'shifted its own picture back' 'delay=2'
    pictures 'same("f1.png", card(32, 24, 1))'
    sed -i 's/vsync, rgb); \$check/vsync, rgb, "delay=2"); $check/' tb.v && compile tb.v
    passes +gamevpi.frames=3
}

@test "so does a colour that is held through blanking, and one that is merely never blanked does not" {
    for case in '1 held' '0 rgb' '0 panel'; do
        testbench "wire hsync, vsync, de; wire [11:0] rgb; wire [11:0] panel = de && rgb[11] ? 15 : 255; reg [11:0] held = 0;
            video_source #($TINY, .BLANKS(0)) source (clk, rst_n, hsync, vsync, de, rgb);
            always @(posedge clk) if (de) held <= rgb;
            initial begin \$capture_de(clk, de, vsync, ${case#* }); \$check_timing(\"horizontal=32,2,3,3 vertical=24,2,2,2\"); end"
        ends_with "${case% *}" +gamevpi.frames=3
    done
}

@test "a standard picture with an enable is not taken for a quarter of its clock" {
    is_long
    video '.LAG(0)' '$capture_de(clk, de, vsync, rgb); wait (0);'
    passes +gamevpi.frames=1 +gamevpi.record=f.png
    pictures 'same("f.png", card())'
}
