# What a frame is, and that no verdict rests on an older or a broken one.
load helpers

# counted CAPTURE STATEMENTS: a tiny source, with its frames counted in n.
counted() { video "$TINY" "\$capture_$1, vsync, rgb); \$count_frames(n); $2"; }
BLUE="24'h88"

@test "a broken frame keeps its number, is reported once, and fails the check that needs it" {
    for capture in 'vga(clk, hsync' 'de(clk, de'; do
        counted "$capture" 'wait (n == 2) #9000 source.now = source.now + 400;
            wait (n == 3) $check_region(0, 1, 1, 1, 24'"'"'h221188); wait (n == 4) $render_frame("f%d.png");'
        fails
        says 'FAIL $check_region' 'frame 2 is broken' '0 passed, 1 failed'
        pictures 'same("f3.png", card(32, 24, 3))'
    done
}

@test "nothing falls back on an older frame when a sync dies or the clock stops" {
    for death in 'force source.vsync = 1' 'force source.hsync = 1' 'force clk = 0'; do
        counted 'vga(clk, hsync' "wait (n == 1) \$check_pixel(0, 0, $BLUE); #100 $death;
            #90000 \$check_pixel(0, 0, $BLUE); \$check(\$pixel(0, 0) === 'bx); \$render_frame(\"f.png\");"
        run become_vvp
        [ "$status" = 1 ]
        says 'FAIL $check_pixel' '2 passed'
    done
}

@test "a frame from before a reset is not checked after it" {
    for capture in 'vga(clk, hsync, vsync, rgb)' 'de(clk, de, vsync, rgb)' \
        'pixels(clk, de, source.x, source.y, rgb, "size=32x24")'; do
        video "$TINY" "\$capture_$capture; \$count_frames(n); wait (n == 2) #9005 rst_n = 0; #80 rst_n = 1;
            #900 \$check_pixel(0, 0, $BLUE); wait (n == 3) \$check_pixel(0, 0, $BLUE);"
        fails
        says 'no whole frame has come since the reset' '1 passed, 1 failed'
    done
}

@test "a call at the very edge of vsync gets the frame that it ends" {
    video "$TINY" '$capture_vga(clk, hsync, vsync, rgb); #100 repeat (3) @(negedge vsync); $render_frame("f.png");'
    passes
    pictures 'same("f.png", card(32, 24, 2))'
}

@test "X in a sync fails \$check_timing, with a data enable too" {
    for capture in 'vga(clk, hsync' 'de(clk, de'; do
        for sync in vsync "${capture##* }"; do
            counted "$capture" "\$check_timing(\"horizontal=32,2,3,3 vertical=24,2,2,2\");
                wait (n == 2) #9005 force source.$sync = 'bx; #40 release source.$sync; wait (n == 4);"
            fails
            says "$sync is X"
        done
    done
}

@test "a wait for frames ends when the sync is stuck, and a clock that stops may start again" {
    counted 'vga(clk, hsync' 'wait (n == 2) force source.vsync = 1; wait (n == 9);'
    fails +gamevpi.timeout=1000
    says 'gave up waiting for a frame'
    video "$TINY" "\$capture_vga(clk, hsync, vsync, rgb); #905 force clk = 0;
        repeat (100000) #7; release clk; #30000 \$check_pixel(0, 0, $BLUE);"
    passes
}

@test "a pixel that a scan leaves out is never written" {
    testbench 'reg [7:0] at = 0; wire valid = rst_n && at != 16 + 5; always @(posedge clk) if (rst_n) at <= at + 1;
        initial begin $capture_pixels(clk, valid, at[1:0], at[3:2], rst_n, "size=4x4"); $count_frames(n);
          wait (n == 1) $check_pixel(1, 1, 24'"'"'hFFFFFF); wait (n == 2) $check_pixel(1, 1, 24'"'"'hFFFFFF); $finish; end'
    fails
    says 'pixel (1,1) of frame 1 is never written' '1 passed, 1 failed'
}

@test "only a reset that was seen excuses a cut frame" {
    cut_by() {
        testbench "wire hsync, vsync; wire [11:0] rgb; reg hold = 0;
            video_source #($TINY) source (clk, rst_n && !hold, hsync, vsync, , rgb);
            initial begin \$capture_vga(clk, hsync, vsync, rgb, \"$1\"); \$count_frames(n);
              wait (n == 2) #9130 hold = 1; #400 hold = 0; wait (n == 3) \$check_pixel(0, 0, $BLUE); \$finish; end"
    }
    cut_by ''
    fails
    says 'frame 2 is broken' 'that reset with reset='
    cut_by 'reset=hold reset_active=high'
    passes
}

@test "X at the very start of frame 0 is reported, and fails only a check that covers it" {
    filling() {
        testbench "wire hsync, vsync; wire [11:0] ink; video_source #($TINY) source (clk, rst_n, hsync, vsync, , ink);
            wire [11:0] rgb = \$time < $1 && ink ? 'bx : ink;
            initial begin \$capture_vga(clk, hsync, vsync, rgb); \$count_frames(n); wait (n == 1) $2; \$finish; end"
    }
    filling 110 '$check_pixel(0, 1, 24'"'"'h001188)'
    passes
    says '(0,0)'
    filling 110 "\$check_pixel(0, 0, $BLUE)"
    fails
    filling 1000 '$check_pixel(0, 2, 24'"'"'h002288)'
    fails
}

@test "plain auto tells of a frame with one line too many" {
    is_long
    compile -s video_source -Pvideo_source.{W=160,H_FRONT=4,H_SYNC=24,H_BACK=12,V_BACK=34} "$ROOT/tests/verilog/video_source.v"
    passes +gamevpi.auto +gamevpi.de=none
    says 'a frame is 526 lines'
    fails +gamevpi.auto +gamevpi.de=none +gamevpi.check_timing
}
