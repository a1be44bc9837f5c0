"""Seeded selects and divisions, against what the standard says of them.

    selects.py GAMEVPI ENGINE SEEDS

Each line of a design's picture is one expression of n, which counts the groups of eight pixels. A
pixel is one bit of its value: black, white, or magenta for X.
"""
import random
import subprocess
import sys

import pictures

GROUPS, LINES = 16, 48
COLOURS = {"0": 0x000000, "1": 0xFFFFFF, "x": 0xFF00FF}

TOP = """module top (input clk, input rst, output hsync, output vsync, output [2:0] rgb);
  reg [7:0] x, y;
  always @(posedge clk)
    if (rst) {x, y} <= 0;
    else begin
      x <= x == 159 ? 0 : x + 1;
      if (x == 159) y <= y == 59 ? 0 : y + 1;
    end
  assign hsync = !(x >= 136 && x < 148), vsync = !(y >= 52 && y < 54);
  wire [3:0] n = x[6:3];
  wire signed [3:0] s = n;
  wire [7:0] line[0:%d];
  wire [7:0] value = line[y < %d ? y : 0];
  assign rgb = x < 128 && y < %d ? (x == 0 || x == 127 ? 7 : {3{value[x[2:0]]}}) : 0;
  function [3:0] same(input [3:0] a); same = a; endfunction
%s
endmodule
module pass (input [7:0] a, output [7:0] b); assign b = a; endmodule
"""


def signed(n):
    return n - 16 if n > 7 else n


INDICES = {
    "n": lambda n: n,
    "s": signed,
    "n[1:0]": lambda n: n & 3,
    "n + 4'd9": lambda n: (n + 9) % 16,
    "n - 4'd3": lambda n: (n - 3) % 16,
    "n + 2": lambda n: n + 2,
    "s - 2": lambda n: signed(n) - 2,
    "s + 4'sd3": lambda n: signed((n + 3) % 16),
    "2 * n[2:0]": lambda n: 2 * (n & 7),
    "{n[1:0], 3'd0}": lambda n: (n & 3) * 8,
    "n[0] ? n : 4'd2": lambda n: n if n & 1 else 2,
    "same(n)": lambda n: n,
    "3": lambda n: 3,
    "9": lambda n: 9,
}


class Range:
    def __init__(self, chance, sizes):
        self.size, self.low = chance.choice(sizes), chance.choice([0, 0, 0, 1, 3])
        ends = [self.low, self.low + self.size - 1]
        chance.shuffle(ends)
        self.left, self.right = ends
        self.text = f"[{self.left}:{self.right}]"

    def place(self, index):
        """Counted from the right, or None."""
        return abs(index - self.right) if 0 <= index - self.low < self.size else None


def bits(number, width):
    """The lowest first."""
    return list(f"{number % (1 << width):0{width}b}"[::-1])


def pick_part(chance, vector):
    """The text of a select, and the places that it has for each n."""
    text, index = chance.choice(list(INDICES.items()))
    form, width = chance.choice(["", "+:", "-:"]), chance.choice([2, 3, 4])
    if "{" in text:  # Verilator 5.006 may cut it to a constant part that overhangs, and refuse that
        form = ""

    def places(n):
        first = index(n) - (width - 1 if form == "-:" else 0)
        indices = range(first, first + (width if form else 1))
        return [vector.place(i) for i in (indices if vector.left > vector.right else indices[::-1])]
    return f"[{text} {form} {width}]" if form else f"[{text}]", places


def read_vector(chance, k):
    vector = Range(chance, [4, 6, 8, 16, 70])
    number = chance.getrandbits(vector.size)
    text, places = pick_part(chance, vector)
    kind = chance.choice(["reg", "wire", "localparam"])
    return (f"{kind} {vector.text} v{k} = {vector.size}'d{number};", f"v{k}{text}",
            lambda n: ["x" if at is None else bits(number, vector.size)[at] for at in places(n)])


def read_memory(chance, k):
    array, word = Range(chance, [3, 4, 8, 12, 16]), Range(chance, [8])
    words = [chance.getrandbits(8) for _ in range(array.size)]
    text, index = chance.choice(list(INDICES.items()))
    part, places = pick_part(chance, word) if chance.random() < 0.5 else ("", lambda n: range(8))
    filling = " ".join(f"m{k}[{array.low + i}] = {it};" for i, it in enumerate(words))

    def value(n):
        exists = array.place(index(n)) is not None
        return [bits(words[index(n) - array.low], 8)[at] if exists and at is not None else "x"
                for at in places(n)]
    return (f"reg {word.text} m{k}{array.text}; initial begin {filling} end",
            f"m{k}[{text}]{part}", value)


def write_vector(chance, k):
    vector = Range(chance, [8])
    text, places = pick_part(chance, vector)
    target = chance.choice([f"w{k}{text}", f"{{spare{k}, w{k}{text}}}"])

    def value(n):
        result = bits(0x96, 8)
        for bit, at in zip(bits(0x1D, 5), places(n)):
            if at is not None:
                result[at] = bit
        return result
    return (f"reg {vector.text} w{k}; reg spare{k};"
            f" always @(n, s) begin w{k} = 8'h96; {target} = 5'h1d; end", f"w{k}", value)


def write_memory(chance, k):
    array = Range(chance, [3, 4])
    text, index = chance.choice(list(INDICES.items()))
    words = [f"m{k}[{array.low + i}]" for i in range(array.size)]
    clearing = " ".join(f"{it} = 1;" for it in words)
    return (f"reg [1:0] m{k}{array.text}; always @(n, s) begin {clearing} m{k}[{text}] = 2; end",
            "{" + ", ".join(words[::-1]) + "}",
            lambda n: sum((bits(2 if index(n) == array.low + i else 1, 2)
                           for i in range(array.size)), []))


def divide(chance, k):
    sign, width = chance.choice("/%"), chance.choice([8, 40, 70])
    return (f"wire [{width - 1}:0] d{k} = n[1:0], q{k} = {width}'d201 {sign} d{k};", f"q{k}[7:0]",
            lambda n: bits(divmod(201, n & 3)[sign == "%"], 8) if n & 3 else ["x"] * 8)


def use(chance, k, expression):
    return chance.choice([
        f"assign line[{k}] = {expression};",
        f"pass u{k} ({expression}, line[{k}]);",
        f"reg [7:0] r{k}; always @* r{k} = {expression}; assign line[{k}] = r{k};",
    ])


def try_seed(command, engine, seed):
    chance, items, values = random.Random(seed), [], []
    for k in range(LINES):
        make = chance.choice([read_vector, read_memory] * 2 + [write_vector, write_memory, divide])
        declaration, expression, value = make(chance, k)
        items.append(f"  {declaration} " + use(chance, k, f"8'd0 | {expression}"))
        values.append(value)
    with open("top.v", "w") as file:
        file.write(TOP % (LINES - 1, LINES, LINES, "\n".join(items)))
    said = subprocess.run([command, f"--engine={engine}", "top.v", "--record=f.png", "--frames=1"],
                          capture_output=True, text=True).stdout
    assert "wrote f.png" in said and "cannot compile" not in said, said
    picture, wrong = pictures.load("f.png"), set()
    for y, value in enumerate(values):
        for x in range(1, 8 * GROUPS - 1):
            digit = (value(x // 8) + ["0"] * 8)[x % 8]
            if int.from_bytes(bytes(picture.getpixel((x, y))), "big") != COLOURS[digit]:
                wrong.add(y)
                print(f"seed {seed}, n = {x // 8}, bit {x % 8} should be {digit}:{items[y]}")
                break
    return not wrong


if __name__ == "__main__":
    sys.exit(not all([try_seed(*sys.argv[1:3], seed) for seed in range(int(sys.argv[3]))]))
