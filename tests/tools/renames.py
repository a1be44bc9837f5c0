"""Renames all that is inside a design, which must change no picture or verdict on either engine.

    renames.py GAMEVPI SEEDS

A name that starts with a capital N is given another.
"""
import pathlib
import random
import re
import subprocess
import sys

from pictures import crc

MISLEADING = """reset rst rst_n clear clk clock pix_clk vga_clk clk_25 debug ico stl nba act comb
ctor trigger Triggered Execute hsync_n vsync_n de blank red rgb_out on visible ce_pixel tmds hdmi
locked en speaker led an seg ps2_clk line_reset frame score""".split()

# A divided clock, a synchroniser, a block on a sync, and modules that Verilator does not inline.
DESIGN = """
module top (input CLOCK_50, input nreset, output hs, output vs, output [2:0] rgb);
  reg Nslow = 0;
  always @(posedge CLOCK_50) Nslow <= ~Nslow;
  reg [1:0] Nflops;
  always @(posedge CLOCK_50) Nflops <= {Nflops[0], !nreset};
  wire Nhold = Nflops[1];
  wire [5:0] Nx, Ny;
  wire Nshown = Nx < 32 && Ny < 24, Nborder = Nx == 0 || Nx == 31 || Ny == 0 || Ny == 23;
  Nraster Nscan (Nslow, Nhold, Nx, Ny, hs, vs);
  wire [2:0] Nframes, Nlines;
  Ncounter Nof_frames (vs, nreset, Nframes), Nof_lines (hs, nreset, Nlines);
  reg [2:0] Nfalls = 0;
  reg Nmark = 0;
  always @(posedge Nslow) Nmark <= nreset && Ny == 5;
  always @(negedge Nmark) Nfalls <= Nfalls + 1;
  reg Nflag;
  always @(posedge Nslow) if (FLAG) Nflag <= 0;
  assign rgb = !Nshown ? 0 : Nborder || Nflag ? 7 : Nx[2:0] ^ Nframes ^ Nlines ^ Nfalls;
endmodule
module Nraster (input Ntick, input Nzero, output reg [5:0] Nacross, Ndown, output Nh, Nv);
  always @(posedge Ntick)
    if (Nzero) {Nacross, Ndown} <= 0;
    else begin
      Nacross <= Nacross == 39 ? 0 : Nacross + 1;
      if (Nacross == 39) Ndown <= Ndown == 29 ? 0 : Ndown + 1;
    end
  assign Nh = Nacross[5:1] != 17, Nv = Ndown[5:1] != 13;
endmodule
module Ncounter (input Nstep, input Ngo, output reg [2:0] Ncount);
  /* verilator no_inline_module */
  always @(negedge Nstep or negedge Ngo) if (!Ngo) Ncount <= 0; else Ncount <= Ncount + 1;
endmodule
"""

# One reset is over before the first clock, and the other is shorter than its synchroniser.
TESTBENCH = """
module tb;
  reg Nclock, Nearly, Nlate = 1;
  always #5 Nclock = ~Nclock;
  initial begin Nclock = 0; Nearly = 0; #2 Nearly = 1; #20 Nlate = 0; end
  wire Nvalid;
  wire [3:0] Ncount, Nticks;
  Nblock Nuut (Nclock, Nearly, Nlate, Nvalid, Ncount, Nticks);
  always @(posedge Nclock) if (Nvalid) assert (Ncount < 10);
  initial begin #62 $check_equal(Nticks, 6); $check_equal(Ncount, 2); $finish; end
endmodule
module Nblock (input Na, Nb, Nc, output reg Nd, output reg [3:0] Ne, Nf);
  reg [1:0] Nflops;
  always @(posedge Na) Nflops <= {Nflops[0], Nc};
  wire Ng = Nflops[1];
  always @(posedge Na) begin Nd <= Ng ? 0 : 1; Ne <= FLAG || Ne == 9 ? 0 : Ne + 1; end
  always @(posedge Na or negedge Nb) if (!Nb) Nf <= 0; else Nf <= Nf + 1;
endmodule
"""

# Each has the options for its run, and the verdict.
CASES = [
    (DESIGN.replace("FLAG", "Nhold"), ["--frames=3", "--record=f%d.png", "--junit=j.xml"], 0),
    (DESIGN.replace("FLAG", "Ny == 40"), ["--frames=3", "--junit=j.xml"], 1),
    (TESTBENCH.replace("FLAG", "Ng"), [], 0),
    (TESTBENCH.replace("FLAG", "0"), [], 1),
]


def rename(text, seed):
    """Seed 0 keeps the names."""
    names = sorted(set(re.findall(r"\bN\w+", text)))
    new_names = dict(zip(names, random.Random(seed).sample(MISLEADING, len(names))))
    return re.sub(r"\bN\w+", lambda name: new_names[name[0]], text) if seed else text


def pictures_of(folder, text, options, verdict, engine):
    folder.mkdir()
    (folder / "design.sv").write_text(text)
    run = subprocess.run([sys.argv[1], f"--engine={engine}", "design.sv", *options], cwd=folder,
                         stdout=subprocess.PIPE, text=True)
    assert run.returncode == verdict and "ERROR" not in run.stdout, f"{engine}{text}{run.stdout}"
    return [crc(str(path)) for path in sorted(folder.glob("f[0-9].png"))]


for number, (source, flags, status) in enumerate(CASES):
    seen = {(seed, name): pictures_of(pathlib.Path(f"{number}_{seed}_{name}"), rename(source, seed),
                                      flags, status, name)
            for seed in range(int(sys.argv[2]) + 1) for name in ("icarus", "verilator")}
    assert all(it == seen[0, "icarus"] for it in seen.values()), (number, seen)
    assert len(set(seen[0, "icarus"])) == 3 * ("--record=f%d.png" in flags)
