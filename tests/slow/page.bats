# The HTML report, in a real browser.
# needs: browser
load ../e2e/helpers

make_pages() {
    pictures 'save(paint(32, 24, lambda x, y: colour(card(32, 24), x, y) ^ (0xFFFFFF * (y == 2 and x in (9, 10)))), "g.png")'
    testbench "wire hsync, vsync; wire [11:0] ink; video_source #($TINY) source (clk, rst_n, hsync, vsync, , ink);
        wire [11:0] rgb = source.now == 3 * 1200 + 44 ? 'bx : ink;
        initial begin \$capture_vga(clk, hsync, vsync, rgb, \"unknown=allow\"); \$count_frames(n);
          wait (n == 1) \$check_frame(\"g.png\"); \$check(0, \"$AWKWARD\"); wait (n == 4) \$finish; end"
    fails +gamevpi.report=r.html
    [ "$(grep -c 'https\?:' r.html)" = 0 ]
    compile -Pbreakout_game_tb.AS_PUBLISHED=1 "$ROOT/tb/breakout_game_tb.v"
    fails +gamevpi.stop +gamevpi.report=game.html
    local long=a_golden_with_a_long_path_that_has_no_place_to_break_it_on_a_phone.png
    pictures "save(paint(640, 480, lambda x, y: 0xFF * (y in (300, 302) and 500 <= x <= 540)), '$long') and save(card(160, 480), 'tall.png')"
    steps "\$draw_screen(640, 480); \$draw_clear(0); \$draw_done; \$check_frame(\"$long\");"
    fails +gamevpi.report=wide.html
    steps '$draw_screen(160, 480); $draw_clear(0); $draw_done; $check_frame("tall.png");'
    fails +gamevpi.report=tall.html
    steps ''
    passes +gamevpi.report=unchecked.html
    pictures 'save(card(48, 24), "other.png")'
    steps '$draw_screen(32, 24); $draw_clear(0); $draw_done; $check_frame("other.png");
        if (n === 7) $check(n, "optional");'
    fails +gamevpi.report=sizes.html
    steps '$draw_screen(32, 24, "name=left"); $draw_screen(32, 24, "name=right"); for (n = 0; n < 3; n++) begin
        $draw_clear(n, "screen=left"); $draw_done("screen=left"); $draw_clear(n, "screen=right"); $draw_done("screen=right"); end'
    passes +gamevpi.report=screens.html
    design top "$PINS, output [1:0] led" clk rst_n "integer frames = 0; always @(negedge v) if (rst_n) frames <= frames + 1;
        wire is_x = frames > 0 && source.x >= 4 && source.x <= 9 && source.y >= 2 && source.y <= 5;
        assign {hs, vs, rgb, led} = {h, v, is_x ? 12'bx : c, 2'b01};"
    gamevpi 1 design.v --frames=3 --paint=source.x --report=unknown.html
    testbench 'initial $check(0, "early");'
    become_vvp +gamevpi.report=killed.html >log 3>&- &
    eventually grep -qs 'li class="failed"' killed.html
    kill -KILL $!
}

@test "the page works in Chromium, under a mouse, a keyboard and a finger" {
    make_pages
    "$PYTHON" "$ROOT/tests/tools/read_report.py" chromium "$AWKWARD" 3>&-
}

@test "the page works in Firefox" {
    make_pages
    "$PYTHON" "$ROOT/tests/tools/read_report.py" firefox "$AWKWARD" 3>&-
}

@test "each of many mismatches is there or is said to be left out, within the page's size" {
    steps '$draw_screen(160, 160); for (n = 0; n < 40; n++) begin
        for (integer i = 0; i < 25600; i++) $draw_pixel(i % 160, i / 160, $random & 24'"'"'hFFFFFF);
        $draw_done; $check_frame("g%d.png"); end'
    pictures 'all(save(Image.frombytes("RGB", (160, 160), random.Random(n).randbytes(76800)), f"g{n}.png") for n in range(40))'
    fails +gamevpi.report=r.html
    shown=$(grep -c 'figure class="mismatch"' r.html)
    [ "$shown" -gt 20 ]
    [ $((shown + $(grep -c 'picture is left out' r.html))) = 40 ]
    [ "$(wc -c <r.html)" -lt 13000000 ]
}
