# The canvas, and memories to and from pictures.
load helpers

# background AS_PUBLISHED LOAD: saves the first frame that the RTL draws after the call.
background() {
    testbench "nes_background #($1) uut (.clk(clk), .rst_n(rst_n), .scroll_x(8'd0), .scroll_y(8'd0));
        initial begin $2; \$count_frames(uut, n); wait (n == 1) \$render_frame(uut, \"f.png\"); \$finish; end"
}

@test "shapes land on their pixels, and are clipped" {
    steps 'n = -3; $draw_screen(40, 30); $draw_clear(1); $draw_rect(n, n, 8, 5, 2); $draw_pixel(39, 29, 3);
        $draw_line(-1000000000, 10, 1000000000, 10, 4); $draw_circle(20, 20, 4, 5); $draw_line(30, 0, 35, 5, 6);
        $draw_rect(38, 12, 2000000000, 3, 7); $draw_done; $render_frame("f.png");'
    passes
    pictures 'same("f.png", paint(40, 30, lambda x, y: 2 if x < 5 and y < 2 else 3 if (x, y) == (39, 29)
        else 4 if y == 10 else 5 if (x - 20) ** 2 + (y - 20) ** 2 <= 16 else 6 if x - 30 == y <= 5
        else 7 if x >= 38 and 12 <= y < 15 else 1))'
}

@test "text is drawn, and an X argument is reported" {
    steps '$draw_screen(12, 16); $draw_clear(0); $draw_text(0, 0, "T", 1, "scale=2"); $draw_done;
        $render_frame("f.png"); $draw_rect(0, n, 1, 1, 0);'
    ICARUS_ONLY=$BEFORE_RESET fails
    says 'ERROR $draw_rect' 'the argument y is X'
    pictures 'same("f.png", paint(12, 16, lambda x, y: x < 10 and y < 2 or x // 2 == 2 and y < 14))'
}

@test "Snake replays to its golden, and a planted fault breaks a rule" {
    ln -s "$ROOT/tb" tb
    compile tb/snake_tb.v
    passes +gamevpi.input=tb/snake.keys
    says '275 passed'
    sed 's/length + 1;/length + 2;/' "$ROOT/rtl/snake.v" >faulty.v
    compile tb/snake_tb.v faulty.v
    fails +gamevpi.input=tb/snake.keys
    says 'it grows just when it eats'
}

@test "a framebuffer is shown with its X words marked" {
    testbench 'reg [15:0] mem[10:17]; initial begin for (n = 0; n < 7; n++) mem[10 + n] = n << 11 | 63 << 5 | 1;
        $render_memory(mem, "f.png", "size=4x2 format=rgb565"); $finish; end'
    ICARUS_ONLY=$BEFORE_RESET passes
    says '1 pixel there is X'
    pictures 'same("f.png", paint(4, 2, lambda x, y: 0xFF00FF if (x, y) == (3, 1) else widen(4 * y + x, 5) << 16 | 0xFF08))'
}

@test "tiles are read with their planes interleaved or apart" {
    testbench 'reg [7:0] mem[0:15]; initial begin for (n = 0; n < 16; n++) mem[n] = 0;
        mem[0] = 128; mem[1] = 64; mem[8] = 1;
        $render_memory(mem, "rows.png", "format=tiles2 palette=000000,000001,000002,000003");
        $render_memory(mem, "apart.png", "format=tiles2 planes=apart palette=000000,000001,000002,000003");
        $finish; end'
    passes
    pictures 'same("rows.png", paint(8, 8, lambda x, y: {(0, 0): 1, (1, 0): 2, (7, 4): 1}.get((x, y), 0)))
        and same("apart.png", paint(8, 8, lambda x, y: {(0, 0): 1, (1, 1): 1, (7, 0): 2}.get((x, y), 0)))'
}

@test "\$load_image is the inverse of \$render_memory" {
    while read -r bits greys options; do
        pictures "save(paint(16, 16, lambda x, y: 0x010101 * (255 // ($greys - 1)) * ((x * y + x // 3) % $greys)), 'in.png')"
        testbench "reg [$bits:1] mem[0:255]; initial begin \$load_image(\"in.png\", mem, \"$options\");
            \$render_memory(mem, \"out.png\", \"size=16x16 $options\"); \$finish; end"
        passes
        pictures 'same("in.png", "out.png")'
    done <<'END'
24 256 format=bgr888
12 16
1 2
2 4 palette=ffffff,000000,555555,aaaaaa
8 2 format=tiles1
8 4 format=tiles2 planes=apart
8 16 format=tiles4
END
}

@test "picture to tables to RTL to picture is exact" {
    pictures 'save(tiled_art(256, [0x102030, 0xFF00FF, 0x00FFFF, 0xF0E0D0]), "art.png")'
    background 0 '$check_background(uut); $load_background(uut, "art.png"); #1 $render_memory(uut, "map.png")'
    passes
    pictures 'same("f.png", "art.png") and colour("map.png", 0, 9) == 0xFF2020
        and same(load("map.png").crop((1, 1, 255, 239)), load("art.png").crop((1, 1, 255, 239)))'
}

@test "loading art leaves a finished frame as it was" {
    background 0 '$count_frames(uut, n); wait (n == 1) $load_background(uut, "art.png")'
    pictures 'save(tiled_art(2, [0, 1]), "art.png")'
    passes
    pictures 'nes_hash("f.png") == "22d7dc526105bf1f"'
}

@test "a black sprite on a transparent background is refused, not loaded blank" {
    pictures 'save(Image.frombytes("RGBA", (2, 1), bytes([0, 0, 0, 0, 0, 0, 0, 255])), "in.png")'
    testbench 'reg mem[0:1]; initial begin $load_image("in.png", mem); $finish; end'
    fails
    says 'save it on a background colour'
}

@test ".chr and .nam files are taken" {
    pictures 'open("t.chr", "wb").write(bytes(16) + bytes([0xF0] * 8 + [0xCC] * 8))
        and open("m.nam", "wb").write(bytes([0, 1] * 480 + [255] * 64))'
    background 0 '$load_background(uut, "t.chr", "m.nam")'
    passes
    pictures 'same("f.png", paint(256, 240, lambda x, y: NES_COLOURS[x // 8 % 2 * [3, 1, 2, 0][x % 8 // 2]]))'
}

@test "bank= chooses 4,096 bytes of a .chr file, and one that the file lacks is an error" {
    pictures 'open("t.chr", "wb").write(bytes([0xFF] * 4096) + bytes(16) + bytes([0xF0] * 8 + [0xCC] * 8) + bytes(4064))
        and open("m.nam", "wb").write(bytes([0, 1] * 480))'
    background 0 '$load_background(uut, "t.chr", "m.nam", "bank=1")'
    passes
    pictures 'same("f.png", paint(256, 240, lambda x, y: NES_COLOURS[x // 8 % 2 * [3, 1, 2, 0][x % 8 // 2]]))'
    background 0 '$load_background(uut, "t.chr", "m.nam")'
    passes
    pictures 'same("f.png", paint(256, 240, lambda x, y: NES_COLOURS[3]))'
    background 0 '$load_background(uut, "t.chr", "m.nam", "bank=2")'
    fails
    says 'too few for bank=2'
}

@test "fill=no draws only the outline of a rectangle or a circle" {
    steps '$draw_screen(16, 16); $draw_clear(1); $draw_rect(2, 3, 9, 6, 2, "fill=no"); $draw_done; $render_frame("rect.png");
        $draw_clear(1); $draw_circle(8, 8, 5, 2, "fill=no"); $draw_done; $render_frame("ring.png");
        $draw_clear(1); $draw_circle(8, 8, 5, 2, "fill=yes"); $draw_done; $render_frame("disc.png");'
    passes
    pictures 'same("rect.png", paint(16, 16, lambda x, y: 1 + (2 <= x <= 10 and 3 <= y <= 8 and (x in (2, 10) or y in (3, 8)))))'
    pictures '[colour("ring.png", x, 8) for x in range(2, 15)] == [1, 2] + [1] * 9 + [2, 1]'
    pictures '[colour("disc.png", x, 8) for x in range(2, 15)] == [1] + [2] * 11 + [1]'
}

@test "too many tiles or colours is an error with the count and the place, and changes nothing" {
    background 0 '$load_background(uut, "art.png")'
    pictures 'save(tiled_art(300, [0, 1]), "art.png")'
    fails
    says '300 different tiles' 'at (0,64)'
    pictures 'nes_hash("f.png") == "22d7dc526105bf1f" and save(paint(256, 240, lambda x, y: y // 40), "art.png")'
    fails
    says 'has 6 colours' 'at (0,160)'
    pictures 'nes_hash("f.png") == "22d7dc526105bf1f"'
}
