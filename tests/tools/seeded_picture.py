#!/usr/bin/env python3
"""Writes a random design in which each colour is on one line, and checks gamevpi's causes for it.

    seeded_picture.py SEED COMMAND...

The simulator's own picture gives a pixel's colour, and so the line that must be named for it.
"""
import random
import re
import subprocess
import sys

from PIL import Image

WIDTH, HEIGHT, EXPLAINED_PIXELS = 32, 24, 10
PIXELS = [(x, y) for x in range(WIDTH) for y in range(HEIGHT)]
NAMED_COLOURS = dict(
    black=0x000000, white=0xFFFFFF, red=0xE6194B, green=0x3CB44B, blue=0x4363D8, yellow=0xFFE119,
    orange=0xF58231, purple=0x911EB4, brown=0x9A6324, grey=0x808080, teal=0x469990, pink=0xFABED4)

HEAD = """module stage #(parameter N = 1) (input clk, input [11:0] d, output [11:0] q);
  reg [11:0] held[0:N-1];
  always @(posedge clk) begin
    held[0] <= d;
    for (int i = 1; i < N; i++) held[i] <= held[i-1];
  end
  assign q = held[N-1];
endmodule
module pick (input on, input [11:0] a, b, output reg [11:0] q);
  always @* if (on) q = a; else q = b;
endmodule
module top (input clk, output hs, vs, output [11:0] rgb);
  genvar g;
  reg half = 0;
  reg [5:0] x = 0;
  reg [4:0] y = 0;
  reg [3:0] frame = 0;
  reg [99:0] wide = {25{4'hb}};
  always @(posedge clk) half <= !half;
  wire pixel_clock = CLOCK;
  always @(posedge pixel_clock) begin
    x <= x == 39 ? 0 : x + 1;
    if (x == 39) y <= y == 29 ? 0 : y + 1;
    if (x == 39 && y == 25) frame <= frame + 1;
    wide <= {wide[98:0], wide[99] ^ wide[62] ^ x[1]};
  end
  wire signed [6:0] dx = x - 16, dy = y - 12;
  assign hs = !(x >= 34 && x < 37), vs = !(y >= 26 && y < 28);"""

NUMBERS = ["x", "y", "x + y", "x * 3 - y", "x / 3", "x % 5", "x ^ y", "(x << 1) + frame",
           "x >> y[0]",
           "{x[1:0], y[2:0]}", "wide[x+:5]", "wide[y*3+:4] + 1'b1", "$unsigned(dx >>> 1)",
           "~x & 31",
           "(dx < 0 ? -dx : dx)", "dx * dy / 7 + 30", "dx % 5 + 9", "x[1:0] ** 2"]
TESTS = ["dx * dx + dy * dy < 120", "^x", "&x[1:0]", "|(x & y)", "wide[x + 60]", "dx >= dy",
         "wide[99:30] > wide[69:0]", "x[0] ~^ y[1]", "!y[2]"]


class Design:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.unused = self.random.sample(range(1, 4096), 4095)
        self.lines = HEAD.replace("CLOCK", "half" if seed % 2 else "clk").split("\n")
        self.places = {}
        self.names = 0
        self.kinds = []

    def name(self):
        self.names += 1
        return f"n{self.names}"

    def add(self, *lines):
        """A @ stands for a colour that no other line has."""
        for line in lines:
            if "@;" in line or line.endswith(("@", "@ :")):
                colour = self.unused.pop()
                line = f"12'h{colour:03x}".join(line.rsplit("@", 1))
                self.places[colour] = f"design.v:{len(self.lines) + 1}"
            self.lines.append(line)

    def number(self):
        return f"({self.random.choice(NUMBERS)})"

    def test(self, depth=2):
        way = self.random.randrange(6 if depth else 2)
        if way == 0:
            return f"({self.random.choice(TESTS)})"
        if way == 1:
            sign = self.random.choice(["<", "<=", ">", ">="])
            return f"{self.number()} {sign} {self.random.randrange(6, 18)}"
        if way == 2:
            return f"!({self.test(depth - 1)})"
        if way == 3:
            wire, test = self.name(), self.test(depth - 1)
            self.add(f"  wire {wire} = {test};")
            return wire
        return f"({self.test(depth - 1)} {'&&' if way == 4 else '||'} {self.test(depth - 1)})"

    def colour(self, depth):
        """Adds the logic for a signal of 12 bits, and returns its name."""
        if not self.kinds:
            self.kinds = [name for name in dir(self) if name.startswith("by_")]
            self.random.shuffle(self.kinds)
        kind, out = self.kinds.pop(), self.name()
        a, b = (self.colour(depth - 1) if depth else self.leaf() for _ in range(2))
        getattr(self, kind)(out, a, b, self.test(), self.test())
        return out

    def leaf(self):
        out = self.name()
        self.add(f"  wire [11:0] {out} = {self.test()} ?", "    @ :", "    @;")
        return out

    def by_if(self, out, a, b, first, second):
        self.add(f"  reg [11:0] {out};", "  always @*", f"    if ({first}) {out} = {a};",
                 f"    else if (!({second})) {out} = @;", f"    else if (x[0]) {out} = {b};",
                 f"    else {out} = @;")

    def by_overriding(self, out, a, b, first, second):
        self.add(f"  reg [11:0] {out};", "  always @* begin", f"    {out} = {a};",
                 f"    if ({first}) {out} = @;", f"    if ({second} && x[1]) {out} = {b};", "  end")

    def by_case(self, out, a, b, first, second):
        self.add(f"  reg [11:0] {out};", "  always @*", f"    case ({self.number()} % 5)",
                 f"      0, 3: {out} = {a};", f"      1: {out} = @;",
                 f"      2: casez ({{{first}, {second}}})", f"        2'b1?: {out} = {b};",
                 f"        default: {out} = @;", "      endcase", f"      default: {out} = {b};",
                 "    endcase")

    def by_choice(self, out, a, b, first, second):
        self.add(f"  wire [11:0] {out} =", f"    {first} ? {a} :", f"    !({second}) ? {b} :",
                 "    y[0] ? @ :", "    @;")

    def by_function(self, out, a, b, first, second):
        self.add(f"  function automatic [11:0] {out}_of(input p, q, input [11:0] c, d);",
                 "    if (p && q) return @;", "    if (p) return c;", "    return d;",
                 "  endfunction",
                 f"  wire [11:0] {out} = {out}_of({first}, {second}, {a}, {b});")

    def by_loop(self, out, a, b, first, second):
        self.add(f"  reg [11:0] {out};", f"  integer {out}_i;", "  always @* begin",
                 f"    {out} = {a};",
                 f"    for ({out}_i = 0; {out}_i < 6; {out}_i = {out}_i + 1)",
                 f"      if (x / 4 == {out}_i && {first}) {out} = @;",
                 f"      else if (y / 4 == {out}_i && {second}) {out} = {b};", "  end")

    def by_generate(self, out, a, b, first, second):
        label = self.random.choice(["", f": {out}_layers"])
        self.add(f"  wire [11:0] {out}_over[0:3];", f"  assign {out}_over[0] = {a};",
                 f"  for (g = 0; g < 3; g = g + 1) begin {label}", f"    reg [11:0] own_{out};",
                 f"    always @(posedge pixel_clock) own_{out} <= {second} ? {b} :", "      @;",
                 f"    pick mix ((x + y) % 6 == g && {first}, own_{out},",
                 f"              {out}_over[g], {out}_over[g+1]);",
                 "  end", f"  wire [11:0] {out} = {out}_over[3];")

    def by_pipeline(self, out, a, b, first, second):
        self.add(f"  reg [11:0] {out}_in;", f"  wire [11:0] {out};",
                 "  always @(posedge pixel_clock)",
                 f"    if ({first}) {out}_in <= {a};",
                 f"    else if ({second} || x % 4 == 0) {out}_in <= {b};",
                 f"  stage #({self.random.randint(1, 3)}) {out}_delay",
                 f"    (pixel_clock, {out}_in, {out});")

    def by_mask(self, out, a, b, first, second):
        self.add(f"  wire {out}_on = {first} != {second};",
                 f"  wire [11:0] {out} = {{12{{{out}_on}}}} & {a} | {b} & {{12{{!{out}_on}}}};")

    def by_table(self, out, a, b, first, second):
        self.add(f"  reg [11:0] {out}_table[2:5];", "  initial begin",
                 *(f"    {out}_table[{i}] = @;" for i in range(2, 6)), "  end",
                 f"  wire [11:0] {out} = {first} ? {a} : {second} ? {b} : {out}_table[x % 4 + 2];")

    def by_file(self, out, a, b, first, second):
        with open(f"{out}.hex", "w") as file:
            print("// two words a line", file=file)
            for line in range(2, 10):
                pair = self.unused.pop(), self.unused.pop()
                self.places.update({colour: f"{out}.hex:{line}" for colour in pair})
                print(*(f"{colour:03x}" for colour in pair), file=file)
        self.add(f"  reg [11:0] {out}_rom[0:15], {out}_word;",
                 f'  initial $readmemh("{out}.hex", {out}_rom);',
                 "  always @(posedge pixel_clock)",
                 f"    {out}_word <= {out}_rom[{self.number()} & 15];",
                 f"  wire [11:0] {out} = {first} ? {out}_word : {second} ? {a} : {b};")

    def by_line_buffer(self, out, a, b, first, second):
        self.add(f"  reg [11:0] {out}_line[0:7];",
                 "  always @(posedge pixel_clock)",
                 f"    {out}_line[x % 8] <= {first} ? {a} : {b};",
                 f"  wire [11:0] {out} = {second} ? {out}_line[(x + 3) % 8] : {a};")


def run(command, *flags):
    done = subprocess.run([*command, "design.v", "--zero", "--skip=2", "--clk=clk", *flags],
                          capture_output=True, text=True, check=False)
    if done.returncode or "trace stops" in done.stdout or "index is outside" in done.stdout:
        sys.exit(done.stdout + done.stderr)
    return done.stdout


def colour_at(picture, place):
    return sum(channel // 17 << shift for channel, shift in zip(picture.getpixel(place), (8, 4, 0)))


def check_painting(design, command):
    """A word of a file is painted as the line that reads it, so those pixels are left out."""
    legend = run(command, "--paint=lines", "--record=frame.png")
    frame, painting = (Image.open(name).convert("RGB") for name in ("frame.png", "paint_lines.png"))
    rows = re.findall(r"^  (\w+) +(design.v:\d+)", legend, re.MULTILINE)
    lines = {NAMED_COLOURS[name]: place for name, place in rows}
    compared = 0
    for place in PIXELS:
        expected = design.places[colour_at(frame, place)]
        painted = lines.get(int.from_bytes(bytes(painting.getpixel(place)), "big"))
        if "design.v" in expected and (painted or expected in lines.values()):
            compared += 1
            if painted != expected:
                sys.exit(f"{place} is painted as {painted}, and {expected} drew it\n{legend}")
    if "magenta" in legend or compared < 100:
        sys.exit(f"only {compared} pixels have a line of the legend\n{legend}")
    return frame


def main(seed, *command):
    design = Design(int(seed))
    out = design.colour(3)
    design.add(f"  assign rgb = x < {WIDTH} && y < {HEIGHT} ? {out} : 0;", "endmodule")
    with open("design.v", "w") as file:
        print(*design.lines, sep="\n", file=file)
    command = (*command, f"--clocks={1 + int(seed) % 2}")
    frame = check_painting(design, command)
    by_line = {}
    for x, y in design.random.sample(PIXELS, len(PIXELS)):
        by_line.setdefault(design.places[colour_at(frame, (x, y))], (x, y))
    for expected, (x, y) in list(by_line.items())[:EXPLAINED_PIXELS]:
        said = run(command, f"--explain={x},{y}")
        first, second = said[said.index("gamevpi: pixel"):].split("\n")[1:3]
        if not (first.startswith(f"  {expected} ") or second.endswith(f", from {expected}")):
            sys.exit(f"({x},{y}) was drawn by {expected}\n{said}")
    print(f"{min(len(by_line), EXPLAINED_PIXELS)} of {len(by_line)} lines were explained")


if __name__ == "__main__":
    main(*sys.argv[1:])
