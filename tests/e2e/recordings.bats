# $record_frames to PNGs, GIF and MP4, decoded by other programs.
# needs: film browser
load helpers

# record ARGUMENTS: six frames of a 16x12 card, which has 192 colours.
record() {
    video '.W(16), .H_FRONT(1), .H_SYNC(2), .H_BACK(1), .H(12), .V_FRONT(1), .V_SYNC(1), .V_BACK(2)' \
        "\$record_frames($1); \$capture_vga(clk, hsync, vsync, rgb); \$count_frames(n); wait (n == 6);"
}

@test "numbered PNGs, with skip, every, count and scale" {
    record '"f_%04d.png", "skip=1 every=2 count=2 scale=3"'
    passes
    [ "$(echo f_*)" = 'f_0001.png f_0003.png' ]
    pictures 'same("f_0003.png", card(16, 12, 3).resize((48, 36), Image.NEAREST))'
}

@test "a name that would be overwritten, or of no known kind, is refused" {
    record '"f.png"'
    fails
    says 'put %04d in the name'
    record '"f.avi"'
    fails
    says 'must end in .png, .gif or .mp4'
}

@test "a GIF is exact, loops, and runs at a rate that browsers honour" {
    record '"f.gif"'
    passes
    pictures 'len(gif_frames("f.gif")) == 6
        and all(same(frame, card(16, 12, n)) for n, frame in enumerate(gif_frames("f.gif")))
        and Image.open("f.gif").info["loop"] == 0 and Image.open("f.gif").info["duration"] == 20'
}

@test "a GIF of which only parts change equals the PNGs" {
    compile "$ROOT/tb/breakout_game_tb.v"
    passes +gamevpi.frames=500 +gamevpi.every=50 +gamevpi.record=f.gif
    passes +gamevpi.frames=500 +gamevpi.every=50 +gamevpi.record=f%d.png
    pictures '[same(frame, f"f{50 * n}.png") for n, frame in enumerate(gif_frames("f.gif"))] == [True] * 10'
}

@test "a GIF of more than 256 colours stays close" {
    video '.W(128), .H(128), .H_SYNC(8), .H_BACK(8)' '$capture_vga(clk, hsync, vsync, rgb); wait (0);'
    passes +gamevpi.frames=1 +gamevpi.record=f.gif
    pictures 'len(colours(card(128, 128))) == 2048 and largest_difference("f.gif", card(128, 128)) <= 34'
}

@test "an MP4 has every frame, and a lossless one is exact" {
    record '"-f.mp4", "lossless"'
    passes
    pictures '[same(f, card(16, 12, n)) for n, f in enumerate(mp4_frames("./-f.mp4", (16, 12)))] == [True] * 6'
    steps '$draw_screen(33, 17); $record_frames("f.mp4"); repeat (3) begin $draw_clear(24'"'"'hC04020); $draw_done; end'
    passes
    pictures '[largest_difference(f.crop((0, 0, 24, 8)), paint(24, 8, lambda x, y: 0xC04020)) < 6
        for f in mp4_frames("f.mp4", (34, 18))] == [True] * 3'
    run ffprobe -v error -show_streams f.mp4
    says color_primaries=bt709 color_transfer=iec61966-2-1
}

@test "an ffmpeg that is missing, or dies, is an error that leaves no file" {
    record '"f.mp4"'
    mkdir bin
    VVP="$(command -v env) PATH=$PWD/bin $(command -v "$VVP")"
    fails
    says 'MP4 needs ffmpeg'
    printf '#!/bin/sh\necho "no such encoder" >&2; exit 1\n' >bin/ffmpeg
    chmod +x bin/ffmpeg
    fails
    says 'ffmpeg failed to make f.mp4: no such encoder'
    [ ! -e f.mp4 ]
    leaves_no_drafts
}

@test "a killed run leaves films that play" {
    video "$TINY" '$capture_vga(clk, hsync, vsync, rgb); $record_frames("f.gif");
        $record_frames("f.mp4", "lossless"); $record_frames("f%d.png", "every=20"); wait (0);'
    become_vvp >log 3>&- &
    eventually test -e f20.png
    kill -KILL $!
    eventually test -e f.mp4
    pictures 'len(gif_frames("f.gif")) > 20 and same(mp4_frames("f.mp4", (32, 24))[20], card(32, 24, 20))'
}
