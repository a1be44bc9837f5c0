# The example of a board's project, and a whole panel.
# needs: verilator
load ../e2e/helpers

export ENGINE=verilator

@test "the board's Breakout is played through its keyboard, and its score is right" {
    gamevpi 0 -I "$ROOT/rtl" "$ROOT/tb/breakout_board_tb.v"
    says 'the digits read "0011"'
    printf 'Left down 2\n' >keys
    gamevpi 0 "$ROOT/rtl/board" -I "$ROOT/rtl" --input=keys --expect=digits=0000@3 --expect=led=2@3
    says 'keyboard=PS2Clk,PS2Data'
    gamevpi 0 "$ROOT/rtl/board" -I "$ROOT/rtl" --explain=1,1
    says 'pixel_clock=pll.clkout0' 'because is_ball is 0'
}

@test "faults that are planted in it are caught" {
    while read -r fault; do
        echo "fault: $fault"
        local file=${fault%% ==> *}.v rest=${fault#* ==> } source
        local text=${rest%% ==> *} rest=${rest#* ==> }
        rm -rf rtl && cp -R "$ROOT/rtl" "$ROOT/tb/breakout_board_tb.v" .
        source=$(cat "rtl/board/$file")
        [[ $source == *"$text"* ]]
        echo "${source%%"$text"*}${rest% ==> *}${source#*"$text"}" >"rtl/board/$file"
        gamevpi 1 breakout_board_tb.v -Pbreakout_board_tb.GOAL=1 --stop
        says "${rest#* ==> }"
    done <"$ROOT/tests/faults/breakout_board.txt"
}

@test "auto finds the glass of an ST7789 in its memory" {
    words=$("$PYTHON" "$ROOT/tests/tools/spi.py" "dcs(0x11) + dcs(0x3A, 0x55) + dcs(0x21) + dcs(0x36, 0x60) + dcs(0x29)
        + window(40, 53, 240, 135) + dcs(0x2C, *rgb565(flag(240, 135)))")
    cat "$ROOT/tests/verilog/spi_player.v" - >design.v <<<"module top (input clk_50, output sck, mosi, dc);
        spi_player #(.WORDS($words), .IDLE(1)) player (clk_50, sck, mosi, dc, , ); endmodule"
    gamevpi 0 design.v
    says 'panel=st7789'
    pictures 'same("frame_0000.png", flag(240, 135))'
}
