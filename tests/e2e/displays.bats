# SPI panels and plot pins, and the shape of a picture.
# needs: film
load helpers

# panel WORDS [IDLE]: a design with no testbench that sends these words of spi.py to a panel.
panel() {
    local words
    words=$("$PYTHON" "$ROOT/tests/tools/spi.py" "$1")
    cat "$ROOT/tests/verilog/spi_player.v" - >design.v <<<"module top (input clk_50, output lcd_sck, lcd_mosi, lcd_dc, lcd_cs_n);
        spi_player #(.WORDS($words), .IDLE(${2:-0})) player (clk_50, lcd_sck, lcd_mosi, lcd_dc, lcd_cs_n, ); endmodule"
    rm -f frame_*.png
}

# The same under a testbench, which saves the panel as it is when all has been sent.
panel_bench() {
    local words
    words=$("$PYTHON" "$ROOT/tests/tools/spi.py" "$1")
    testbench "wire sck, mosi, dc, cs_n, done; spi_player #(.WORDS($words)) player (clk, sck, mosi, dc, cs_n, done);
        initial begin \$capture_spi(sck, mosi, dc, cs_n, \"$2\"); wait (done) \$render_frame(\"p.png\"); \$finish(0); end"
}

WAKE='dcs(0x11) + dcs(0x3A, 0x55) + dcs(0x29)'

@test "a panel's origin with no size is refused, and not ignored" {
    panel_bench "$WAKE + window(3, 2, 12, 8) + dcs(0x2C, *rgb565(flag(12, 8)))" 'panel=ili9341 origin=3,2'
    fails
    says 'add size=WxH'
}

@test "an ILI9341 shows its four rotations upright, and the other orientations mirrored" {
    local bits expected
    while read -r bits expected; do
        panel_bench "$WAKE + dcs(0x36, $bits) + window(3, 2, 12, 8) + dcs(0x2C, *rgb565(flag(12, 8)))" 'panel=ili9341 size=12x8 origin=3,2'
        passes
        pictures "same('p.png', $expected)"
    done <<'END'
0x48 flag(12, 8)
0x28 flag(12, 8)
0x88 flag(12, 8)
0xE8 flag(12, 8)
0x08 flag(12, 8).transpose(Image.FLIP_LEFT_RIGHT)
0x68 flag(12, 8).transpose(Image.FLIP_LEFT_RIGHT)
0x40 Image.merge("RGB", flag(12, 8).split()[::-1])
END
}

@test "an ILI9341 keeps windows, takes 18 bits, inverts and scrolls" {
    panel_bench "dcs(0x11) + dcs(0x29) + dcs(0x36, 0x28) + window(300, 200, 12, 8) + dcs(0x2C, *flag(12, 4).tobytes())
        + dcs(0x3C, *flag(12, 4).tobytes()) + window(302, 201, 1, 1) + dcs(0x2C, 0x80, 0x40, 0x04)" panel=ili9341
    passes
    says 'went unwritten'
    pictures 'load("p.png").size == (320, 240) and same(load("p.png").crop((300, 204, 312, 208)), flag(12, 4))
        and colour("p.png", 302, 201) == widen(32, 6) << 16 | widen(16, 6) << 8 | widen(1, 6)'
    panel_bench "$WAKE + dcs(0x36, 0x48) + window(0, 0, 4, 12) + dcs(0x2C, *rgb565(flag(4, 12))) + dcs(0x21)
        + dcs(0x33, 0, 0, 0, 12, 1, 52) + dcs(0x37, 0, 5)" 'panel=ili9341 size=4x12'
    passes
    pictures 'same("p.png", ImageChops.invert(ImageChops.offset(flag(4, 12), 0, -5)))'
}

@test "a command that is not modelled is reported, and fails a run with checks" {
    panel_bench "$WAKE + dcs(0x39) + dcs(0x2C, 0, 0)" 'panel=st7789 size=1x1'
    fails
    says "the st7789's command 39h is not modelled"
    panel "[0x8D, 0x14, 0xAF, 0x2F, 0x20, 0] + data([1] * 1024)"
    gamevpi 0 design.v
    says "the ssd1306's command 2Fh is not modelled"
}

@test "a panel that is never turned on gives no picture, and says why" {
    panel_bench "dcs(0x29) + dcs(0x2C, 0, 0, 0)" panel=ili9341
    fails
    says 'is still asleep'
    panel "dcs(0x11) + dcs(0x2C, 0, 0, 0)"
    gamevpi 1 design.v --panel=st7789 --timeout=100000
    says 'no command has turned it on'
}

@test "auto knows an SSD1306 by its commands, in each way of addressing" {
    local art='flag(128, 64, (0xFFFFFF, 0, 0))'
    panel "[0xAE, 0x8D, 0x14, 0x20, 0, 0xA1, 0xC8, 0xAF] + data(pages($art))" 1
    gamevpi 0 design.v
    says 'spi=lcd_sck,lcd_mosi,lcd_dc,lcd_cs_n' 'panel=ssd1306'
    pictures "same('frame_0000.png', $art)"
    panel "[0x8D, 0x14, 0xA1, 0xAF] + [word for page in range(8) for word in [0xB0 + page, 0, 0x10] + data(pages($art)[128 * page:][:128])]"
    gamevpi 0 design.v
    pictures "same('frame_0000.png', $art.transpose(Image.FLIP_LEFT_RIGHT))"
    art='flag(128, 32, (0xFFFFFF, 0, 0))'
    panel "[0x8D, 0x14, 0xA8, 31, 0xDA, 2, 0x20, 1, 0x22, 0, 3, 0xA7, 0xAF] + data(pages($art)[128 * page + x] for x in range(128) for page in range(4))"
    gamevpi 0 design.v
    pictures "same('frame_0000.png', ImageChops.invert($art))"
}

@test "auto knows an SSD1331, which also draws" {
    panel "[0xAE, 0xA0, 0x72, 0x87, 6, 0xAF] + data(rgb565(flag(96, 64)))"
    echo 'module tb; initial $finish; endmodule' >tb.v
    gamevpi 0 .
    pictures 'same("frame_0000.png", flag(96, 64))'
    panel_bench "[0xA0, 0x32, 0xAF, 0x25, 0, 0, 95, 63, 0x26, 1, 0x22, 2, 3, 9, 8, 62, 0, 0, 0, 63, 0, 0x21, 20, 5, 29, 5, 0, 0, 62,
        0x15, 50, 50, 0x75, 7, 9] + data([0xE0, 0x1F])" panel=ssd1331
    passes
    pictures 'colours("p.png") == {0xFF0000: 25, 0x00FF00: 24, 0x0000FF: 10, 0x00FFFF: 1, 0: 96 * 64 - 60}
        and colour("p.png", 9, 8) == 0xFF0000 and colour("p.png", 50, 8) == 0x00FFFF'
}

@test "an ILI9341's order of sources and gates counts as its orientation does" {
    while read -r bits order expected; do
        panel_bench "$WAKE + dcs(0x36, $bits) + dcs(0xB6, 0x0A, $order) + window(0, 0, 12, 8) + dcs(0x2C, *rgb565(flag(12, 8)))" 'panel=ili9341 size=12x8'
        passes
        pictures "same('p.png', $expected)"
    done <<'END'
0x08 0xA2 flag(12, 8)
0x48 0xA2 flag(12, 8).transpose(Image.FLIP_LEFT_RIGHT)
0x08 0xC2 flag(12, 8)
0x48 0x02 ImageChops.invert(flag(12, 8))
END
}

@test "each module has its own size, inversion and order of colours" {
    is_long
    while IFS='|' read -r options set_up width height expected; do
        panel_bench "$WAKE + $set_up + dcs(0x2C, *rgb565(flag($width, 2)))" "$options unknown=allow"
        passes
        pictures "load('p.png').size == ($width, $height) and (top := load('p.png').crop((0, 0, $width, 2))) and same($expected, flag($width, 2))"
    done <<'END'
panel=st7789|dcs(0x21) + window(0, 0, 240, 240)|240|240|top
panel=st7789|window(0, 0, 240, 240)|240|240|ImageChops.invert(top)
panel=st7789 ips=no|window(0, 0, 240, 320)|240|320|top
|dcs(0x21) + dcs(0x36, 0x70) + window(40, 53, 240, 135)|240|135|top
panel=st7735|dcs(0x36, 0xC0) + window(2, 1, 128, 160)|128|160|top
panel=st7735|window(0, 0, 128, 2)|128|160|top
panel=st7735 size=128x160|window(0, 0, 128, 128)|128|160|top
|dcs(0xC4, 0x8A, 0xEE) + dcs(0x36, 0xC8) + window(2, 3, 128, 128)|128|128|top
panel=st7735|dcs(0x21) + dcs(0x36, 0x78) + window(1, 26, 160, 80)|160|80|top
END
}

@test "a controller is guessed only from a command that is special to it" {
    while IFS='|' read -r status words set_up; do
        panel "$WAKE + dcs(0x21) + $set_up + window(0, 0, 8, 8) + dcs(0x2C, *[0] * 128)"
        gamevpi "$status" design.v --frames=1 --size=8x8
        says "$words"
    done <<'END'
0|suggest panel=ili9341|dcs(0xCF, 0, 0xC1, 0x30)
0|suggest panel=st7789|dcs(0xB2, 12, 12, 0, 0x33, 0x33)
0|suggest panel=st7735|dcs(0xB2, 1, 0x2C, 0x2D) + dcs(0xB3, *[1] * 6)
1|give --panel= one of|dcs(0xB6, 0x0A, 0x82) + dcs(0xC0, 0x23)
1|give --panel= one of|dcs(0xCF, 0, 0xC1, 0x30) + dcs(0xC6, 15)
END
}

@test "an SSD1306 is dark without its charge pump, and mixes its rows with the wrong COM pins" {
    local art='flag(128, 64, (0xFFFFFF, 0, 0))' low='flag(128, 32, (0xFFFFFF, 0, 0))'
    panel_bench "[0x8D, 0x10, 0x20, 0, 0xAF] + data(pages($art))"
    passes
    says 'the charge pump is off'
    pictures 'set(colours("p.png")) == {0}'
    panel_bench "[0x8D, 0x14, 0xDA, 2, 0x20, 0, 0xAF] + data(pages($art))"
    passes
    says 'the order of the COM pins'
    pictures "(art := $art) and same('p.png', paint(128, 64, lambda x, y: 0x10101 * art.getpixel((x, y // 2 + y % 2 * 32))[0]))"
    panel_bench "[0x8D, 0x14, 0xA8, 31, 0x20, 0, 0xAF] + data(pages($low))"
    passes
    pictures "(art := $low) and same('p.png', paint(128, 32, lambda x, y: 0x10101 * art.getpixel((x, 2 * y))[0] if y < 16 else 0))"
    panel_bench "[0x8D, 0x14, 0xA1, 0xC8, 0xDA, 0x20, 0x20, 0, 0xAF] + data(pages($low))"
    passes
    never_says 'COM pins'
    pictures "same('p.png', $low)"
}

@test "data that changes as SCK rises is reported, and a run with no checks takes the bit that makes sense" {
    panel "$WAKE + dcs(0x36, 0x48) + window(0, 0, 12, 8) + dcs(0x2C, *rgb565(flag(12, 8)))"
    sed -i "s/lcd_sck, lcd_mosi, lcd_dc, lcd_cs_n, );/lcd_sck, mosi, lcd_dc, lcd_cs_n, ); \`MOSI/; s/spi_player #(.WORDS/wire mosi; &/" design.v
    flags=(design.v --panel=ili9341 --size=12x8)
    gamevpi 0 "${flags[@]}" '-DMOSI=assign lcd_mosi = mosi;'
    never_says 'SCK rises'
    late='-DMOSI=reg m = 0; assign lcd_mosi = m; always @(posedge clk_50) if (player.phase[0]) m <= mosi;'
    early='-DMOSI=assign lcd_mosi = mosi ^ lcd_sck;'
    for mosi in "$early" "$late"; do
        rm frame_0000.png
        gamevpi 0 "${flags[@]}" "$mosi"
        says 'MOSI changes as SCK rises'
        pictures 'same("frame_0000.png", flag(12, 8))'
    done
    says 'the new bit is taken'
    gamevpi 1 "${flags[@]}" "$late" --junit=j.xml --timeout=100000
    says 'the old bit is taken'
}

@test "plot pins are a screen that grows to hold them, and starts black" {
    echo 'module top (input CLOCK_50, input [3:0] KEY, output reg [9:0] VGA_X, output reg [8:0] VGA_Y, output [2:0] VGA_COLOR, output plot);
        always @(posedge CLOCK_50) if (!KEY[0]) {VGA_X, VGA_Y} <= 0; else if (plot) begin
            VGA_X <= VGA_X == `W - 1 ? 0 : VGA_X + 1; if (VGA_X == `W - 1) VGA_Y <= VGA_Y + 1; end
        assign plot = VGA_Y < `H, VGA_COLOR = {VGA_X[2], VGA_Y[1], 1'"'"'b1}; endmodule' >design.v
    local expected='paint(w, h, lambda x, y: (x < %s and y < %s) * (0xFF0000 * (x >> 2 & 1) | 0xFF00 * (y >> 1 & 1) | 0xFF))'
    gamevpi 0 design.v -DW=161 -DH=120
    # shellcheck disable=SC2059  # it is a format
    pictures "(w := 160, h := 120) and same('frame_0000.png', $(printf "$expected" 160 120))"
    gamevpi 0 design.v -DW=170 -DH=5 --hz=1M
    # shellcheck disable=SC2059  # it is a format
    pictures "(w := 320, h := 240) and same('frame_0000.png', $(printf "$expected" 170 5))"
}

@test "an MP4 has its monitor's shape, or the one that is given, and a PNG its pixels" {
    MODE=$QUARTER design top "$PINS" clk rst_n "$WIRED"
    shape() { ffprobe -v error -show_entries stream=width,display_aspect_ratio -of csv=p=0 "$1"; }
    gamevpi 0 design.v --record=a.mp4 --frames=1
    says 'its aspect on a monitor is 4:3'
    [ "$(shape a.mp4)" = 160,4:3 ]
    rm design.v && design top "$PINS" clk rst_n "$WIRED"
    gamevpi 0 design.v --record=a.mp4 --frames=1 --aspect=16:9
    [ "$(shape a.mp4)" = 32,16:9 ]
    gives_the_card design.v --aspect=16:9
}
