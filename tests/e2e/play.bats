# Keys, input scripts and the window.
# needs: viewer display
load helpers

# A canvas that prints the Left key's register in each of six frames.
key_logger() {
    testbench 'reg left, fire_n; initial begin $bind_key("Left", left); $draw_screen(4, 4);
        $bind_key("Space", fire_n, "active=low");
        repeat (6) begin #20 $write("%b%b ", left, fire_n); $draw_clear(0); $draw_done; end $display; $finish; end'
}

# Breakout as make play has it, printing its last picture's CRC.
play() {
    sed 's/^endmodule/always #20000 if (uut.paddle_x < 290) $display("moved"); endmodule/' \
        "$ROOT/tb/breakout_play_tb.v" | sed 's/\$display("moved");/begin & $fflush; end/' >tb.v
    compile tb.v
}

@test "a script written by hand drives the registers" {
    key_logger
    printf '\xEF\xBB\xBF# a comment\r\n\r\nleft  UP 4\r\nLeft down 1 # out of order\r\nSpace\tdown\t3' >keys
    passes +gamevpi.input=keys
    says '01 11 11 10 00 00'
}

@test "a script's errors come with their line" {
    key_logger
    while IFS='|' read -r script message; do
        printf '%b' "$script" >keys
        fails +gamevpi.input=keys
        says "$message"
    done <<'END'
\nLefft down 1|keys:2: "Lefft" is not a key
Left pressed 1|keys:1: "pressed" is neither down nor up
Left down -1|keys:1: "-1" is not a frame number
Left down 1\nRight down 2|keys:2: the testbench has no $bind_key for Right
end 9|the run ended after 6 of 9 frames
END
}

@test "real keys move the paddle, and the recorded game replays to the same frames" {
    play
    open_window +gamevpi.save_input=game.keys +gamevpi.record=played.gif +gamevpi.every=4
    xdotool keydown Left
    eventually grep -q moved log
    xdotool keyup Left keydown Right sleep 0.1 keyup Right sleep 0.1 key Escape
    finishes "$SIMULATION" 0
    grep -q '^Left down' game.keys
    unset DISPLAY
    passes +gamevpi.input=game.keys +gamevpi.record=replayed.gif +gamevpi.every=4
    cmp played.gif replayed.gif
}

@test "a replay gives the same final \$frame_crc, and other keys give another" {
    sed 's/wait (uut.score == 16);/wait (uut.paddle_x < 280 \&\& !left) #50000 $display("crc %h", $frame_crc(uut));/' \
        "$ROOT/tb/breakout_play_tb.v" | sed 's/^endmodule/initial begin wait (uut.paddle_x < 280) $display("moved"); $fflush; end &/' >tb.v
    compile tb.v
    open_window +gamevpi.save_input=game.keys
    xdotool keydown Left
    eventually grep -q moved log
    xdotool keyup Left
    finishes "$SIMULATION" 0
    crc=$(grep '^crc' log)
    passes +gamevpi.input=game.keys
    says "$crc"
    printf 'Left down 0\nLeft up 11\n' >game.keys
    passes +gamevpi.input=game.keys
    never_says "$crc"
}

@test "the window is crisp, pauses, steps and takes screenshots" {
    video "$TINY" '$capture_vga(clk, hsync, vsync, rgb); wait (0);'
    open_window +gamevpi.show +gamevpi.scale=10
    xdotool key F5
    eventually title_has paused
    xdotool key F12
    eventually test -e screenshot_1.png
    shows 'same(seen.crop((80, 0, 400, 240)), load("screenshot_1.png").resize((320, 240), Image.NEAREST))'
    xdotool key F6 F12
    eventually test -e screenshot_2.png
    pictures 'same("screenshot_2.png", card(32, 24, (colour("screenshot_1.png", 0, 0) >> 20) + 1))'
    xdotool key Escape
    finishes "$SIMULATION" 0
}

@test "a slow frame shows as it fills" {
    testbench 'wire hsync, vsync, de; wire [11:0] rgb; video_source source (clk, rst_n, hsync, vsync, de, rgb);
        always @(posedge hsync) repeat (source.y < 100 ? 1 : 200000) n = $random;
        initial $capture_vga(clk, hsync, vsync, rgb);'
    open_window +gamevpi.show +gamevpi.scale=1
    eventually shows 'same(seen.crop((0, 0, 640, 90)), card(640, 90)) and colour(seen, 9, 479) == 0x202020'
xdotool key Escape
    finishes "$SIMULATION" 0
}

@test "a viewer that dies is an error" {
    play
    open_window
    pkill -KILL -P "$SIMULATION"
    finishes "$SIMULATION" 1
    says 'the viewer ended unexpectedly'
}

@test "no display, or no viewer, is a clear error" {
    play
    fails
    says 'there is no display'
    cp "$MODULES/gamevpi.vpi" .
    MODULES=. IVERILOG_FLAGS='' compile tb.v
    MODULES=. fails
    says 'the window needs gamevpi-viewer'
}
