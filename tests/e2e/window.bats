# Going back in the window, and what a click does there.
# needs: viewer display verilator
load helpers

# A game of 32x24, shown at 20 times that. Each frame in which Left is down adds to `score`, which is
# the colour of the pixel at (5,5). It prints each frame's number.
game() {
    design top "$PINS, input left, input [1:0] sw, output [1:0] led" clk rst_n "reg [11:0] score = 1, frame = 0; reg was = 1;
        wire is_mark = e && source.x == 5 && source.y == 5; assign led = sw;
        always @(posedge clk) begin was <= v; if (was && !v) begin score <= score + left; frame <= frame + 1; \$display(\"vsync %0d\", frame); \$fflush; end end
        assign {hs, vs, rgb} = {h, v, is_mark ? score : c};"
}

play() { in_window "$MODULES/gamevpi" --engine="${ENGINE-icarus}" --show --scale=20 design.v "$@"; }

paused_at() { title_has "paused at frame $1\$"; }

pause() {
    xdotool key F5
    eventually title_has paused
    FRAME=$(xdotool getwindowname "$(tail -1 window)" | grep -o '[0-9]*$')
}

step_on() {
    local step
    for ((step = 0; step < $1; step++)); do
        xdotool key F6
        eventually paused_at $((++FRAME))
    done
}

shows_frame() { shows "same(seen.crop((200, 0, 640, 480)), card(32, 24, $1).resize((640, 480), Image.NEAREST).crop((200, 0, 640, 480)))"; }
shows_score() { shows "colour(seen, 110, 110) == 17 * $1"; }

@test "F7 and the bar go back and forth, and going on replaces the rest of the game" {
    game
    play --save_input=game.keys
    eventually grep -q 'vsync 20' log
    pause
    xdotool keydown Left
    step_on 5
    xdotool keyup Left
    step_on 3
    shows_score 6
    last=$FRAME
    xdotool key F7 F7 F7 F7
    eventually paused_at $((last - 4))
    eventually shows_frame $((last - 4))
    shows_score 3
    point_at 2 576 click 1
    eventually paused_at 0
    eventually shows_frame 0
    point_at 300 576 mousedown 1 sleep 0.1 mousemove_relative 337 0 mouseup 1
    eventually paused_at "$last"
    shows_score 6
    xdotool key F7 F7 F7 F7 F7
    eventually paused_at $((last - 5))
    xdotool key F5
    eventually grep -q "vsync $((last + 9))" log
    pause
    xdotool key F12 Escape
    finishes "$SIMULATION" 0
    [ "$(grep -c '^vsync 3$' log)" = 1 ]
    unset DISPLAY
    gamevpi 0 design.v --input=game.keys --record=f%d.png
    pictures "same('screenshot_1.png', 'f$FRAME.png') and colour('f$FRAME.png', 5, 5) < 17 * 6"
}

# click_note ROW COLUMN: the note is right of a picture of 640 pixels, in letters of 6 by 11.
click_note() { point_at $((640 + 8 + 6 * $2 + 3)) $((8 + 11 * $1 + 5)) click 1; }
BELOW_NOTE="(640, 240, 1000, 280)"

@test "a click explains a pixel, with a command that does so again; its lines open, and its signals paint" {
    game
    play
    eventually grep -q 'vsync 5' log
    pause
    xdotool keydown Left
    step_on 4
    xdotool keyup Left
    step_on 5
    point_at 110 110 click 1
    eventually grep -q 'to see it again' log
    grep -q "pixel (5,5) of frame $FRAME is 12'h005" log
    grep -q "score became 5 in frame $((FRAME - 4)), at design.v" log
    eventually shows 'seen.width > 1000 and colour(seen, 110, 95) == 0xFF2020'
    click_note 2 12
    eventually grep -q "top.is_mark in frame $FRAME: 0 black, 1 white" log
    eventually shows 'colour(seen, 110, 110) > 0xC00000 and colour(seen, 300, 300) < 0x400000'
    shows "len(colours(seen.crop($BELOW_NOTE))) == 1"
    click_note 13 0
    eventually shows "len(colours(seen.crop($BELOW_NOTE))) > 1"
    xdotool key F8
    eventually grep -q "lines in frame $FRAME:" log
    grep -A3 'lines in frame' log | grep -q 'design.v:.* {hs, vs, rgb} = '
    xdotool key Escape
    finishes "$SIMULATION" 0
    unset DISPLAY
    run bash -c "$(sed -n 's/.*to see it again: //p' log)"
    diff <(grep -A4 'pixel (5,5)' log) <(grep -A4 'pixel (5,5)' <<<"$output")
}

@test "a pixel can be clicked while a film is recorded" {
    game
    play --record=film.gif --count=1000
    eventually grep -q 'vsync 5' log
    pause
    point_at 110 110 click 1
    eventually grep -q 'because is_mark is 1' log
    step_on 2
    xdotool key Escape
    wait "$SIMULATION" || true
    pictures "len(gif_frames('film.gif')) == $FRAME + 1"
}

@test "a failed check pauses the game with its outline, and still fails a run that has gone back" {
    game
    gamevpi 0 design.v --golden=g%d.png --frames=9 --update
    pictures 'save(paint(32, 24, lambda x, y: colour("g4.png", x, y) ^ ((x, y) == (9, 12))), "g4.png")'
    play --golden=g%d.png --frames=9 --hold=0
    eventually paused_at 4
    eventually shows 'seen.width > 1000 and colour(seen, 190, 235) == 0xFF2020'
    xdotool key F7
    eventually paused_at 3
    xdotool key F5
    eventually paused_at 4
    xdotool key F5
    finishes "$SIMULATION" 1
    says '8 passed, 1 failed'
}

@test "a failure stands when the run ends at an earlier frame, and a run that has ended can go back" {
    game
    sed -i 's/assign led = sw;/& initial $error("early"); always @(posedge clk) if (frame == 9 \&\& e) begin $error("late"); $error("later"); $finish; end/' design.v
    play --zero --junit=j.xml --hold=60
    resumes() { title_has 'has ended' || { title_has paused && xdotool key F5 && false; }; }
    eventually resumes
    xdotool key F7
    eventually title_has paused
    xdotool key Escape
    finishes "$SIMULATION" 1
    grep -q 'before the run went back' j.xml
    for word in early late later; do grep -q ": $word\b" j.xml; done
}

@test "a run that has gone back ends at a signal, and leaves no process" {
    game
    play
    eventually grep -q 'vsync 9' log
    pause
    xdotool key F7
    eventually paused_at $((FRAME - 1))
    kill "$SIMULATION"
    finishes "$SIMULATION" 143
    says 'ended by signal 15'
    has_none_left() { [[ $(readlink /proc/[0-9]*/fd/1) != *"$PWD/log"* ]]; }
    eventually has_none_left
}

@test "a run that records a film does not go back, and the film is whole" {
    game
    play --record=film.gif
    eventually grep -q 'vsync 5' log
    pause
    xdotool key F7
    eventually shows 'seen.width > 1000'
    paused_at "$FRAME"
    xdotool key Escape
    finishes "$SIMULATION" 0
    pictures "len(gif_frames('film.gif')) == $FRAME + 1"
}

@test "a click flips a switch, which is recorded" {
    game
    play --save_input=game.keys
    eventually shows 'colour(seen, 556, 504) < 0x800000'
    point_at 556 540 click 1
    eventually shows 'colour(seen, 556, 504) == 0xFF3824'
    xdotool key Escape
    finishes "$SIMULATION" 0
    grep -q '^Switch0 on' game.keys
}

@test "a switch is flipped in the past too, and a game that starts afresh is saved without it" {
    game
    play --save_input=game.keys
    eventually grep -q 'vsync 5' log
    pause
    xdotool key F7 F7
    eventually paused_at $((FRAME - 2))
    point_at 556 540 click 1 sleep 0.2 key F5
    eventually grep -q '^Switch0 on' game.keys
    xdotool key F2
    eventually shows 'colour(seen, 556, 504) < 0x800000'
    xdotool key Escape
    finishes "$SIMULATION" 0
    [ "$(grep -c Switch game.keys)" = 0 ]
}

@test "the window gives a picture its shape" {
    design top "$PINS" clk rst_n "$WIRED"
    play --aspect=8:3
    eventually shows 'seen.size == (1280, 520)'
}

@test "under --watch a save comes back to the same frame, an error is shown, and F2 starts afresh" {
    game
    play --watch
    eventually grep -q 'vsync 5' log
    pause
    xdotool keydown Left
    step_on 4
    xdotool keyup Left
    point_at 110 110 click 1
    eventually grep -q "of frame $FRAME is 12'h003" log
    echo broken >>design.v
    eventually title_has 'does not run'
    eventually shows 'seen.width > 1000'
    sed -i '$d; s/score + left/score + 2 * left/' design.v
    eventually paused_at "$FRAME"
    eventually grep -q "pixel (5,5) of frame $FRAME is 12'h005" log
    xdotool key F2
    eventually shows_score 1
    xdotool key Escape
    finishes "$SIMULATION" 0
    never_says 'ended by signal'
}

@test "F3 and a click press the reset, which is recorded" {
    game
    play --save_input=game.keys --hz=100k
    eventually shows 'colour(seen, 588, 540) == 0xFF3824'
    point_at 596 540 click 1
    eventually grep -q '^Reset up' game.keys
    xdotool key F3 sleep 0.5 key Escape
    finishes "$SIMULATION" 0
    [ "$(grep -c '^Reset down' game.keys)" = 2 ]
}
