"""make bench: the goals for speed and memory. Costs are instruction counts under callgrind, as
ratios to the same simulation running bare.

    bench.py MODULE_FOLDER FEED_PROGRAM [SECTION...]
"""
import os
import re
import shlex
import shutil
import socket
import statistics
import struct
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

ROOT = os.path.abspath(os.path.join(os.path.dirname(__file__), "../.."))
VVP = ["vvp", "-M", os.path.abspath(sys.argv[1]), "-mgamevpi"]
FEED = os.path.abspath(sys.argv[2])
COMMAND = os.path.abspath(f"{sys.argv[1]}/gamevpi")
DESIGNS = f"{ROOT}/tests/bench/designs.v"
GAMES = f"{ROOT}/tests/bench/games.v"
CLOCKS_A_PIXEL = {"plain": 1, "dithered": 1, "divided": 4, "from_vsync": 1, "two_clocks": 2,
                  "arithmetic": 1}
FRAME = 800 * 525
# As the engine compiles a model.
MODEL_FLAGS = "OPT_FAST='-O2 -fno-tree-vectorize' CXX=c++ LINK=c++ AR=ar"

BREAKOUT = """wire [9:0] x, paddle; wire [15:0] bricks; wire [4:0] score;
  breakout uut (.clk(clk), .rst_n(rst_n), .btn_left(x < paddle + 40), .btn_right(x > paddle + 40),
                .ball_x(x), .paddle_x(paddle), .bricks(bricks), .score(score));"""
POKED_BREAKOUT = BREAKOUT + " initial #1000 {uut.ball_y, uut.tick} = {9'd80, 16'd499};"
NES = "nes_background uut (.clk(clk), .rst_n(rst_n), .scroll_x(8'd4), .scroll_y(8'd2));"
PLAID = "wire hsync, vsync; wire [1:0] r, g, b; plaid uut (clk, rst_n, hsync, vsync, r, g, b);"
CAPTURE = "initial $capture_vga(clk, hsync, vsync, r, g, b);"
FWRITE = """integer file; initial file = $fopen("pixels.txt");
  always @(posedge clk) $fwrite(file, "%b %b %h %h %h\\n", hsync, vsync, r, g, b);"""
FULL_HD = """wire hsync, vsync; wire [11:0] rgb; initial $capture_vga(clk, hsync, vsync, rgb);
  video_source #(1920, 88, 44, 148, 1080, 4, 5, 36, 1, 1) uut (clk, rst_n, hsync, vsync, , rgb);"""

missed = []


def compile_design(*sources):
    program = tempfile.mkstemp(".vvp", dir=".")[1]
    folders = [f"-y{ROOT}/{folder}" for folder in ("rtl", "tests/bench", "tests/verilog")]
    subprocess.run(["iverilog", "-g2012", "-o", program, *folders, *sources], check=True)
    return program


def testbench(body, clocks):
    with open("tb.v", "w") as file:
        file.write(f"""module tb; reg clk = 0, rst_n = 0; always #10 clk = ~clk;
            initial begin #80 rst_n = 1; #(64'd20 * {clocks}) $finish; end {body} endmodule""")
    return compile_design("tb.v")


def instructions(command):
    valgrind = ["valgrind", "--tool=callgrind", "--callgrind-out-file=/dev/null"]
    run = subprocess.run(valgrind + command, capture_output=True, text=True, check=True)
    # A trial of the reset is a process of its own, and has its own count.
    return sum(map(int, re.findall(r"Collected : (\d+)", run.stderr)))


def report(name, figure, goal=None, unit="x", more_is_better=False):
    is_met = goal is None or (figure >= goal if more_is_better else figure <= goal)
    missed.extend([] if is_met else [name])
    verdict = f"  goal {goal:.2f}{unit}{'' if is_met else ', MISSED'}" if goal else ""
    print(f"  {name:<52}{figure:7.3f}{unit}{verdict}", flush=True)


def compare(title, bare, rivals):
    """Each rival is a name, vvp's arguments and a goal."""
    commands = [["vvp", bare]] + [VVP + arguments for _, arguments, _ in rivals]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        base, *counts = pool.map(instructions, commands)
    print(f"{title}: {base / 1e6:.0f} million instructions bare")
    for (name, _, goal), count in zip(rivals, counts):
        report(name, count / base, goal)


def compare_checks(title, design, clocks, *calls):
    compare(title, testbench(design, clocks),
            [(call, [testbench(f"{design} initial {call};", clocks)], 1.10) for call in calls])


def measure(*arguments, status=0, program=VVP):
    """Returns the seconds and the peak megabytes of a run."""
    began = time.monotonic()
    child = subprocess.Popen(program + list(arguments), stdout=subprocess.DEVNULL)
    _, ending, usage = os.wait4(child.pid, 0)
    assert os.waitstatus_to_exitcode(ending) == status, arguments
    return time.monotonic() - began, usage.ru_maxrss / 1024


def compare_memory(name, body, clocks, *plusargs, status=0, factor=10):
    short, long = (measure(testbench(body, n), *plusargs, status=status)[1]
                   for n in (clocks, factor * clocks))
    report(f"{name} ({short:.0f} -> {long:.0f} MB)", long / short, 1.15)


def golden_milliseconds():
    def seconds(checks):
        body = f"""{PLAID} {CAPTURE} integer n; initial begin $count_frames(n); wait (n == 1);
            repeat ({checks}) $check_frame("golden.png"); $finish; end"""
        return measure(testbench(body, 2 * FRAME), "+gamevpi.update")[0]
    return seconds(1001) - seconds(1)


def instructions_a_sample():
    return (instructions([FEED, "12"]) - instructions([FEED, "2"])) / (10 * FRAME)


def checks():
    compare_checks("Breakout", BREAKOUT, 200_000, "$check_bricks(uut)",
                   "$check_bricks(bricks, score)")
    compare_checks("Breakout, poked by its testbench", POKED_BREAKOUT, 200_000,
                   "$check_bricks(uut)")
    compare_checks("NES background", NES, 2 * 61_440, "$check_background(uut)")
    ruled = BREAKOUT + " wire ok = !rst_n || x < 640;"
    rule = 'initial $check_always(clk, ok, "the ball is in the field", x, paddle);'
    compare("Breakout, with a rule on a wire", testbench(ruled, 200_000),
            [("$check_always", [testbench(ruled + rule, 200_000)], 1.05)])


def sound():
    tune = PLAID + " wire pwm = uut.x[7:0] < uut.y[7:0];"
    record = 'initial $record_audio(clk, pwm, "tune.wav", "hz=25175000");'
    compare("A PWM tune beside that picture", testbench(tune, 100_000),
            [("$record_audio", [testbench(tune + record, 100_000)], 1.05)])


def capture():
    clocks = 800 * 492 + 20  # to the end of the first vsync, where one frame is known to be whole
    compare("One 640x480 frame", testbench(PLAID, clocks), [
        ("$capture_vga to PNG", [testbench(PLAID + CAPTURE, clocks), "+gamevpi.record=f%d.png"],
         1.05),
        ("+gamevpi.auto to PNG", [compile_design(f"{ROOT}/tests/bench/plaid.v"), "+gamevpi.auto",
                                  "+gamevpi.frames=1"], 1.00),
        ("$fwrite of each pixel", [testbench(PLAID + FWRITE, clocks)], None)])
    report("instructions a sample, from batches to frames", instructions_a_sample(), 20, "")
    report("$check_frame at 640x480", golden_milliseconds(), 10, " ms")


def memory():
    print("Peak memory of a longer run, as a ratio")
    compare_memory("3 -> 30 frames to PNG", PLAID + CAPTURE, 3 * FRAME, "+gamevpi.record=f%d.png")
    compare_memory("4 -> 40 million clocks of no vsync",
                   PLAID + CAPTURE.replace("vsync", "rst_n"), 4_000_000, status=1)
    compare_memory("the demo's game to GIF, 1 -> 10 times", BREAKOUT + """
        initial $check_bricks(uut);
        always @(posedge score[4]) begin #1 rst_n = 0; #40 rst_n = 1; end
        """, 4_300_000, "+gamevpi.record=f.gif", "+gamevpi.every=12", "+gamevpi.report=r.html")
    compare_memory("1920x1080, 3 -> 9 frames to PNG", FULL_HD, 3 * 2200 * 1125,
                   "+gamevpi.record=f%d.png", factor=3)


def frame_rates(few, many, *runs):
    """A run takes a number of frames, and returns seconds. Starting up is left out. The runs take
    turns, so that a busy spell of the machine slows them alike."""
    rounds = [[(run(many), run(few)) for run in runs] for _ in range(3)]
    return [(many - few) / (min(long for long, _ in times) - min(short for _, short in times))
            for times in zip(*rounds)]


def command(*flags):
    os.environ["XDG_CACHE_HOME"] = os.getcwd()
    return measure(*flags, program=[COMMAND])


def compiled(design, *flags):
    """A run for frame_rates."""
    return lambda frames: command("--engine=verilator", DESIGNS, f"--top={design}",
                                  *(flag.format(last=frames - 1) for flag in flags),
                                  f"--frames={frames}")[0]


def verilate(*arguments):
    """Builds obj_dir/Vtop with the engine's flags, and returns the seconds."""
    shutil.rmtree("obj_dir", ignore_errors=True)
    return measure("-O3", "-Wno-fatal", "-Wno-lint", "--prefix", "Vtop", "-MAKEFLAGS", MODEL_FLAGS,
                   *arguments, program=["verilator"])[0]


def build_bare_loop(design):
    clocks = CLOCKS_A_PIXEL[design]
    flags = f"-DCLOCKS={clocks}" + (" -DHAS_TWO_CLOCKS" if design == "two_clocks" else "")
    return verilate("--cc", "--exe", "--build", "-CFLAGS", flags, "--top-module", design,
                    f"{ROOT}/tests/bench/bare_loop.cpp", DESIGNS)


def bare_loop(frames):
    return measure(str(frames), program=["obj_dir/Vtop"])[0]


def engine():
    version = subprocess.check_output(["verilator", "--version"], text=True).split()[1]
    print(f"The engine on Verilator {version}, with a golden at each frame, against a bare loop")
    ratios = []
    for design, clocks in CLOCKS_A_PIXEL.items():
        golden, frames = f"--golden={design}/%d.png", 200 // clocks
        compiled(design, golden, "--update")(frames)
        build_bare_loop(design)
        rate, bare = frame_rates(5, frames, compiled(design, golden), bare_loop)
        ratios.append(rate / bare)
        report(f"{design} ({rate:.0f} frames a second)", rate / bare, 1.2, "x", True)
    report("geometric mean", statistics.geometric_mean(ratios), 4 if version >= "5.052" else 2,
           "x", True)


def games():
    def played(game, *flags, **settings):
        def run(frames):
            with mock.patch.dict(os.environ, settings):
                return command("--engine=verilator", GAMES, f"--top={game}", "--zero",
                               f"--golden={game}/%d.png", f"--frames={frames}", *flags)[0]
        return run

    print("Games for a 100 MHz board, against plain eval(), which also makes their goldens")
    for game in "invaders", "blocks", "aquarium":
        played(game, "--update", GAMEVPI_PLAIN_EVAL="1")(60)
        rate, = frame_rates(5, 60, played(game))
        plain, = frame_rates(2, 12, played(game, GAMEVPI_PLAIN_EVAL="1"))
        report(f"{game} ({rate:.0f} frames a second)", rate / plain, 4, "x", True)


def outputs():
    print("Frames a second with an output, against none")
    last = "--skip={last}"
    kinds = {"a PNG series": ["--record=f%d.png"], "a GIF": ["--record=f.gif"],
             "a WAV": [last, "--audio=a.wav", "--speaker=hsync"],
             "a report": [last, "--report=r.html"]}
    for design in "plain", "dithered":
        none, *rates = frame_rates(5, 200, compiled(design, last),
                                   *(compiled(design, *flags) for flags in kinds.values()))
        for kind, rate in zip(kinds, rates):
            report(f"{design}, {kind}", rate / none, 0.8, "x", True)


def start():
    def after_edit(number):
        with open(DESIGNS) as original, open("edited.v", "w") as edited:
            edited.write(original.read().replace("12'hF00", f"12'hF0{number}"))
        return command("--engine=verilator", "edited.v", "--top=plain")[0]

    print("Starting, and going on for long")
    seconds = min(after_edit(number) for number in range(4))
    report(f"edit to picture ({seconds:.1f} s), against verilator --build",
           seconds / min(build_bare_loop("plain") for _ in range(2)), 0.25)
    short, long = (command("--engine=verilator", "edited.v", "--top=plain", f"--skip={frames}")[1]
                   for frames in (299, 2999))
    report(f"peak memory, 300 -> 3000 frames ({short:.0f} -> {long:.0f} MB)", long / short, 1.05)
    with open("nothing.v", "w") as file:
        file.write("module tb; initial $check(1); endmodule")
    plain = measure("iverilog nothing.v && " + shlex.join(VVP) + " a.out", program=["sh", "-c"])[0]
    report("what the command adds to iverilog and vvp", command("nothing.v")[0] - plain, 0.2, " s")


def write_vga_testbench(path, setup, each_frame):
    with open(path, "w") as file:
        file.write(f"""`timescale 1ns / 1ns
            module tb; reg clk = 0, rst_n = 0; always #20 clk = ~clk;
            wire hsync, vsync; wire [11:0] rgb; integer frames = 0, last, i;
            plain uut (clk, rst_n, 1'b0, hsync, vsync, rgb);
            initial #100 rst_n = 1;
            {setup}
            initial begin
              if (!$value$plusargs("frames=%d", last)) last = 1;
              for (i = 1; i <= last; i = i + 1) begin wait (frames == i); {each_frame} end
              $finish;
            end endmodule""")


def testbenches():
    def checked(engine, *flags):
        return lambda frames: command(f"--engine={engine}", "checked.v", DESIGNS, "--top=tb",
                                      f"+frames={frames}", *flags)[0]

    def best_seconds(*flags):
        return min(command(*flags)[0] for _ in range(3))

    print("Testbenches on Verilator")
    write_vga_testbench("checked.v", """initial begin $capture_vga(clk, hsync, vsync, rgb);
        $check_timing("mode=640x480"); $count_frames(frames); end""",
                        """$check_frame("tb/%d.png"); $check($count_pixels(24'h123456) == 0);""")
    write_vga_testbench("bare.v", """always @(negedge vsync) begin
        frames = frames + 1; $display(rgb, hsync); end""", "")
    checked("verilator", "--update")(100)
    verilate("--binary", "--timing", "--top-module", "tb", "bare.v", DESIGNS)
    rate, bare = frame_rates(5, 100, checked("verilator"),
                             lambda n: measure(f"+frames={n}", program=["obj_dir/Vtop"])[0])
    report(f"VGA with checks ({rate:.0f} frames a second), against Icarus",
           rate / frame_rates(1, 3, checked("icarus"))[0], 60, "x", True)
    report("the same, against verilator --binary with no tasks", rate / bare, 2, "x", True)
    for name, design in ("breakout_game", "breakout"), ("nes_scroll", "nes_background"):
        sources = f"{ROOT}/tb/{name}_tb.v", f"{ROOT}/rtl/{design}.v"
        report(f"tb/{name}_tb.v, against Icarus", best_seconds("--engine=icarus", *sources)
               / best_seconds("--engine=verilator", *sources), 10, "x", True)
    frame = "--engine=verilator", DESIGNS, "--top=plain", "--skip=120"
    report("explaining a pixel of frame 120, against saving it",
           best_seconds(*frame, "--explain=300,200") / best_seconds(*frame), 2)


def devices():
    """Each against the same design with that device left off."""
    with open("bench.keys", "w") as file:
        file.writelines(f"Left {'up' if n % 2 else 'down'} {n}\n" for n in range(0, 300, 3))
    found = {"digits": "seg", "leds": "led", "switches": "sw", "keyboard": "ps2_clk,ps2_data",
             "pad": "nes_latch,nes_clk,nes_data", "serial": "tx"}
    keyed = ["input=bench.keys", "key=Left=sw[0]", "zero", "hz=25M"]
    rows = {"no device": ("board", keyed + [f"{name}=none" for name in found])}
    for name, pins in found.items():
        rows[name] = "board", keyed + [f"{it}={pins if it == name else 'none'}" for it in found]
    bases = dict.fromkeys(found, "no device")
    for name, design in ("plot", "plotted"), ("spi", "panel"):
        flags = ["zero", "hz=25M", "panel=ssd1331", "expect=rst_n=1"]
        rows |= {name: (design, flags), f"no {name}": (design, flags + [f"{name}=none"])}
        bases[name] = f"no {name}"

    def on_icarus(design, flags):
        """A display's first frame comes early, so its second is counted."""
        program = VVP + [compile_design(f"-s{design}", DESIGNS), "+gamevpi.auto",
                         *(f"+gamevpi.{flag}" for flag in flags)]
        first = instructions(program + ["+gamevpi.frames=1"])
        return first if design == "board" else instructions(program + ["+gamevpi.frames=2"]) - first

    print("A device against none: time on Verilator, and instructions on Icarus")
    runs = [compiled(design, "--skip={last}", *(f"--{flag}" for flag in flags))
            for design, flags in rows.values()]
    rates = dict(zip(rows, frame_rates(5, 300, *runs)))
    for name, base in bases.items():
        report(f"{name}, on Verilator", rates[base] / rates[name], 1.10)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        counts = dict(zip(rows, pool.map(lambda row: on_icarus(*row), rows.values())))
    for name, base in bases.items():
        report(f"{name}, on Icarus", counts[name] / counts[base], 1.10)


class Viewer:
    """Stands in for the window, as vpi/viewer/protocol.h has it."""
    HEADER = struct.Struct("=8i3q9i2284s")

    def __init__(self, *flags):
        self.socket, theirs = socket.socketpair()
        self.stream = self.socket.makefile("rb")
        self.run = subprocess.Popen(
            [COMMAND, "--show", *flags], pass_fds=[theirs.fileno()], stdout=subprocess.DEVNULL,
            env=os.environ | {"GAMEVPI_VIEWER_SOCKET": str(theirs.fileno()),
                              "XDG_CACHE_HOME": os.getcwd()}, start_new_session=True)

    def wait_for(self, condition):
        while True:
            width, height, _, strip_width, strip_height, note, sound, _, frames, _, target, \
                is_paused, *_ = self.HEADER.unpack(self.stream.read(self.HEADER.size))
            self.stream.read(4 * (width * height + strip_width * strip_height))
            self.note = self.stream.read(note + sound)
            if not target and condition(frames, is_paused):
                return frames

    def press(self, key):
        self.socket.send(f"@down {key}\n@up {key}\n".encode())

    def megabytes(self):
        """Of all its processes, with each shared page counted once."""
        pids = subprocess.check_output(["pgrep", "-s", str(self.run.pid)], text=True).split()
        sums = subprocess.run(["cat", *(f"/proc/{pid}/smaps_rollup" for pid in pids)],
                              capture_output=True, text=True).stdout
        return sum(map(int, re.findall(r"^Pss: +(\d+)", sums, re.MULTILINE))) / 1024


def rewind():
    print("The window on Verilator, after ten minutes of play")
    viewer = Viewer(DESIGNS, "--top=plain", "--fps=1000", "--every=100")
    sizes, times = [], []
    for goal in 3600, 36000:
        while viewer.wait_for(lambda frames, _: True) < goal:
            viewer.press("Left")
        times.append(time.monotonic())
        sizes.append(viewer.megabytes())
    viewer.press("F5")
    frames, steps = viewer.wait_for(lambda _, is_paused: is_paused), []
    for frames in range(frames - 1, frames - 31, -1):
        began = time.monotonic()
        viewer.press("F7")
        viewer.wait_for(lambda now, _: now == frames)
        steps.append(time.monotonic() - began)
    clicks = []
    for x in range(0, 640, 64):
        began = time.monotonic()
        viewer.socket.send(f"@pixel {x} 230\n".encode())
        viewer.wait_for(lambda *_: viewer.note.startswith(f"pixel ({x},230)".encode()))
        clicks.append(time.monotonic() - began)
    viewer.socket.send(b"@closed\n")
    assert viewer.run.wait() == 0
    unshown = frame_rates(10, 1010, lambda n: command(
        DESIGNS, "--top=plain", "--engine=verilator", f"--skip={n}")[0])[0]
    report("frames a second, against a run with no window",
           (36000 - 3600) / (times[1] - times[0]) / unshown, 0.5, "x", True)
    report("the slowest of 10 clicks on a pixel", max(clicks), 0.5, " s")
    report("the slowest of 30 steps back", max(steps), 0.2, " s")
    report(f"memory, 1 -> 10 minutes ({sizes[0]:.0f} -> {sizes[1]:.0f} MB)", sizes[1] / sizes[0],
           1.25)


def mark_class(size):
    """Returns the seconds, and the peak megabytes of the process that holds the marks. No two
    submissions are alike, so each is built. Every other one fails."""
    with open(f"{ROOT}/tests/lab/solution/catch.v") as file:
        source = file.read()
    folders = [f"class_{size}/{number}" for number in range(size)]
    for number, folder in enumerate(folders):
        os.makedirs(folder)
        with open(f"{folder}/catch.v", "w") as file:
            file.write(source.replace("module catch", f"module catch_{size}_{number}")
                       .replace("paddle + 80 && y", f"paddle + {80 + number % 2} && y"))
    began, peak = time.monotonic(), 0
    run = subprocess.Popen([COMMAND, "--each", *folders, f"--reference={ROOT}/tests/lab/solution",
                            f"--input={ROOT}/tests/lab/lab.keys", "--frames=60", "--marks=m.csv",
                            "--report=class.html", "--junit=all.xml"], stdout=subprocess.PIPE)
    for line in run.stdout:
        with open(f"/proc/{run.pid}/status") as status:
            peak = max([peak, *map(int, re.findall(r"VmHWM:\s+(\d+)", status.read()))])
    assert run.wait() == 1 and f"{size // 2} pass, {size // 2} fail".encode() in line
    return time.monotonic() - began, peak / 1024


def marking():
    print("A class of 200, against one of 20")
    (few_seconds, few_size), (seconds, size) = mark_class(20), mark_class(200)
    report(f"time for each ({few_seconds:.0f} -> {seconds:.0f} s in all)",
           seconds / few_seconds / 10, 1.1)
    report(f"memory for each ({few_size:.1f} -> {size:.1f} MB in all)",
           1024 * (size - few_size) / 180, 20, " kB")


def main():
    for section in (checks, sound, capture, memory, games, engine, outputs, start, testbenches,
                    devices, rewind, marking):
        if section.__name__ in sys.argv[3:] or not sys.argv[3:]:
            section()
    return f"missed: {', '.join(missed)}" if missed else 0


with tempfile.TemporaryDirectory() as scratch:
    os.chdir(scratch)
    sys.exit(main())
