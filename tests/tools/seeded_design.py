#!/usr/bin/env python3
"""Writes a random testbench and design for the seed that is given.

Most of its logic changes seldom, so the engine skips it. At each clock every register, wire and
word of memory goes into a running hash, which is printed now and then. So two ways to run it print
the same lines only if they agree on each of those at each clock.
"""
import random
import sys

CLOCKS = 60000
WIDTHS = [1, 1, 2, 3, 4, 8, 8, 13, 16, 32, 40, 70]


class Design:
    def __init__(self, seed):
        self.random = random.Random(seed)
        # Where nothing needs the clock to fall, the engine takes only its rising edges.
        self.falling = "posedge" if seed % 2 else "negedge"
        self.items = []
        self.fast = [("x", 7), ("phase", 2), ("noise", 16)]
        self.slow = [("y", 6), ("keys", 4), ("x[6:4]", 3), ("timer[12:9]", 4)]
        self.memories = []
        self.hashed = []
        self.registers = []

    def chance(self, share):
        return self.random.random() < share

    def declare(self, kind, first_value=""):
        name, width = f"s{len(self.hashed)}", self.random.choice(WIDTHS)
        self.items.append(f"{kind} [{width - 1}:0] {name}{first_value};")
        self.hashed.append(name)
        return name, width

    def operand(self, is_fast):
        if self.memories and self.chance(0.15):
            index = self.random.choice(["2", "y[2:0]", "keys[2:0]", "x[2:0]" if is_fast else "5"])
            return f"{self.random.choice(self.memories)}[{index}]"
        if self.chance(0.2):
            return f"8'd{self.random.randrange(256)}"
        return self.random.choice(self.fast if is_fast and self.chance(0.4) else self.slow)[0]

    def value(self, is_fast, depth=2):
        if not depth or self.chance(0.2):
            return self.operand(is_fast)
        a, b = self.value(is_fast, depth - 1), self.value(is_fast, depth - 1)
        return self.random.choice([
            f"({a} + {b})", f"({a} ^ {b})", f"({a} - {b})", f"({a} >> ({b} & 7))", f"mix({a}, {b})",
            f"({self.condition(is_fast)} ? {a} : {b})", f"({a} % 5 + {b})", f"(~{a} | {b})",
            f"({a} / ({b} & 3))", f"({self.condition(is_fast)} & {self.condition(is_fast)})"])

    def condition(self, is_fast):
        number = self.random.randrange
        slow = [f"(y == {number(40)})", f"(y > {number(40)})", f"keys[{number(4)}]", "line_end",
                "tick", f"(({self.operand(False)} & 3) == {number(4)})"]
        fast = [f"(x == {number(100)})", f"(x < {number(100)})", "(phase == 0)", "noise[0]",
                f"(x >= ({self.operand(False)} & 63) && x < 70 && "
                f"y < ({self.operand(False)} & 63))"]
        return self.random.choice(fast if is_fast and self.chance(0.5) else slow)

    def statement(self, targets, sign, is_fast, depth=3):
        def inner():
            return self.statement(targets, sign, is_fast, depth - 1)
        if not depth or self.chance(0.25):
            return f"{self.random.choice(targets)} {sign} {self.value(is_fast)};"
        return self.random.choice([
            lambda: f"if ({self.condition(is_fast)}) begin {inner()} end",
            lambda: f"if ({self.condition(is_fast)}) begin {inner()} end else begin {inner()} end",
            lambda: f"begin {inner()} {inner()} end",
            lambda: f"case ({self.operand(is_fast)} & 3) 0: begin {inner()} end "
                    f"2: begin {inner()} end default: begin {inner()} end endcase"])()

    def add_signals(self, signals, is_fast):
        (self.fast if is_fast else self.slow).extend(signals)

    def add_registers(self, is_fast):
        made = [self.declare("reg", " = 1") for _ in range(self.random.randint(1, 4))]
        names = [name for name, _ in made]
        self.registers += names
        sign = "=" if self.chance(0.15) else "<="
        if sign == "<=":
            self.add_signals(made, is_fast)
        edge = self.random.choice(["posedge clk"] * 6 + [
            f"{self.falling} clk", "posedge phase[1]", "posedge half", "negedge y[0]",
            "posedge other_clk", "posedge gated"])
        targets = names + [f"{name}[{self.random.randrange(width)}]" for name, width in made]
        body = self.statement(targets, sign, is_fast) + "\n    "
        body += self.statement(names, sign, is_fast)
        if self.chance(0.1):
            body += f' if (tick && y == 3) $display("at %0t: %h", $time, {names[0]});'
        if self.chance(0.4):
            reset = self.random.choice(["rst", "clear"])
            edge += f" or posedge {reset}" if self.chance(0.6) else ""
            zeros = " ".join(f"{name} {'=' if self.chance(0.2) else sign} 0;" for name in names)
            body = f"if ({reset}) begin {zeros} end else begin {body} end"
        self.items.append(f"always @({edge}) begin {body} end")
        if sign == "=":
            self.add_signals(made, is_fast)

    def add_logic(self, is_fast):
        made = [self.declare("reg") for _ in range(self.random.randint(1, 3))]
        names = [name for name, _ in made]
        defaults = " ".join(f"{name} = {self.value(False, 1)};" for name in names)
        self.items.append(f"always @* begin {defaults} {self.statement(names, '=', is_fast)} end")
        self.add_signals(made, is_fast)

    def add_wire(self, is_fast):
        name, width = self.declare("wire")
        self.items.append(f"assign {name} = {self.value(is_fast, 3)};")
        self.add_signals([(name, width)], is_fast)

    def add_search(self, is_fast):
        """A loop that is too long to unroll, or one that is unrolled."""
        name, width = self.declare("reg")
        count, memory = self.random.choice([8, 70]), self.random.choice(self.memories)
        stop = f"disable of_{name};" if self.chance(0.5) else ""
        self.items.append(
            f"always @* begin : of_{name} integer i; {name} = 0;"
            f" for (i = 0; i < {count}; i = i + 1)"
            f" if (({memory}[i % 8] & 7) == (({self.value(is_fast, 1)} + i) & 15)) begin"
            f" {name} = {name} + i; {stop} end end")
        self.add_signals([(name, width)], is_fast)

    def add_overlay(self, is_fast):
        """Verilator makes the copy and the wide word locals of its function."""
        name, _ = self.declare("reg", " = 0")
        self.items.append(
            f"always @(posedge clk) begin : of_{name} reg [15:0] copy [0:7]; reg [69:0] row;"
            f" for (int i = 0; i < 8; i++) copy[i] = {self.random.choice(self.memories)}[i];"
            f" row = {self.value(False)}; if ({self.condition(is_fast)}) copy[y[2:0]] = row * row;"
            f" {name} <= copy[keys[2:0]] + (row >> y); end")

    def add_call(self, is_fast):
        """A function with a loop is called only if the rest of a condition leaves it open."""
        name, _ = self.declare("reg", " = 0")
        sign = self.random.choice(["&&", "||"])
        self.items.append(
            f"always @(posedge clk) if ({self.condition(is_fast)} {sign} "
            f"holds({self.value(is_fast)})) {name} <= {name} + 1;")

    def add_memory(self, is_fast):
        name, width = f"m{len(self.memories)}", self.random.choice([4, 16, 70])
        self.items.append(f"reg [{width - 1}:0] {name} [0:7]; "
                          f"initial for (n = 0; n < 8; n = n + 1) {name}[n] = n * 3;")
        words = [f"{name}[{index}]" for index in
                 ["1", "y[2:0]", "keys[2:0]", self.random.choice(["6", "x[2:0]"])]]
        shift = " ".join(f"{name}[{i + 1}] <= {name}[{i}];" for i in range(7))
        if self.chance(0.3):
            shift = f"for (int i = 0; i < 70; i++) if (i % 10 == 0) {name}[i / 10] <= y + i;"
        self.items.append(f"always @(posedge clk) if (tick && y == 7) begin {shift} end "
                          f"else begin {self.statement(words, '<=', is_fast, 2)} end")
        self.memories.append(name)
        self.hashed += [f"{name}[{i}]" for i in range(8)]

    def process(self):
        """The testbench changes the inputs, and registers too, at times of every kind."""
        waits = ["#1003", "#40007", "@(posedge clk)", "@(negedge dut.y[1])", "@(posedge dut.half)",
                 "wait (dut.y == 9)", f"repeat (30) @({self.falling} clk)",
                 "@(posedge dut.tick)"]
        acts = ["keys = keys + 5;", "keys = $time / 7;", "begin rst = 1; #12 rst = 0; end",
                f"dut.{self.random.choice(self.registers)} = $time;",
                f"dut.{self.random.choice(self.memories)}[3] = $time;"]
        return " ".join(f"{self.random.choice(waits)} {self.random.choice(acts)}" for _ in range(6))

    def text(self):
        self.add_memory(False)
        self.add_registers(False)
        kinds = [self.add_registers] * 5 + [self.add_logic] * 2 + [self.add_wire] * 2
        for _ in range(self.random.randint(10, 30)):
            self.random.choice(kinds + [self.add_memory, self.add_search])(self.chance(0.3))
        gated = self.random.choice(["clk", "clk", "clk & keys[0]", "~clk"])
        gated = gated if self.falling == "negedge" else "clk"
        other_clock = f"always #{self.random.choice([7, 15])} other_clk = ~other_clk;"
        other_clock = other_clock if self.chance(0.4) else ""
        process = self.process()
        # Further kinds go here, so that the seeds which tests name keep the rest of a design.
        for _ in range(3):
            self.random.choice([self.add_overlay, self.add_call])(self.chance(0.3))
        items = "\n  ".join(self.items)
        mixing = "sum = (sum * 33 + (sum >> 40)) ^ wide ^ wide >> 64;"
        hashing = "\n    ".join(f"wide = {name}; {mixing}" for name in self.hashed)
        return f"""`timescale 1ns/1ns
module dut (input clk, other_clk, rst, input [3:0] keys);
  reg [6:0] x = 0; reg [5:0] y = 0; reg [1:0] phase = 0; reg [15:0] noise = 1;
  reg [12:0] timer = 0; reg half = 0, tick = 0, clear = 0; integer n, clocks = 0;
  wire line_end = x == 99 && phase == 3, gated = {gated};
  function [7:0] mix(input [7:0] a, b); if (a > b) mix = a - b; else mix = a + 2 * b; endfunction
  function automatic holds(input [3:0] a);
    for (int i = 0; i < 8; i++) if (4'(m0[i]) == a) return 1;
    return 0;
  endfunction
  always @(posedge clk) half = !half;
  always @(posedge clk) begin
    phase <= phase + 1;
    noise <= {{noise, noise[15] ^ noise[13] ^ noise[12] ^ noise[10]}};
    if (phase == 3) x <= x == 99 ? 0 : x + 1;
    if (line_end) y <= y == 39 ? 0 : y + 1;
    if (keys[1]) timer <= timer + 1;
    tick <= line_end && y[0] == 0;
    clear <= tick && y == 21 && keys[2];
  end
  {items}
  reg [63:0] sum = 0; reg [69:0] wide;
  always @(posedge clk) begin
    {hashing}
    clocks <= clocks + 1;
    if (clocks % 4000 == 0) $display("clock %0d: %h", clocks, sum);
    if (clocks == {CLOCKS}) $finish;
  end
endmodule
module tb;
  reg clk = 0, other_clk = 0, rst = 1; reg [3:0] keys = 0;
  always #5 clk = ~clk;
  {other_clock}
  dut dut (clk, other_clk, rst, keys);
  initial begin #22 rst = 0; forever begin {process} #9000; end end
endmodule
"""


if __name__ == "__main__":
    print(Design(int(sys.argv[1])).text(), end="")
