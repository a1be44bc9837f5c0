"""Works two reports in Chromium as a reader would, and checks what is on the screen.

    read_report.py VIDEO_REPORT GAME_REPORT AWKWARD_MESSAGE
"""
import base64
import io
import json
import os
import pathlib
import subprocess
import sys
import time

from PIL import Image


class Browser:
    """Chromium, driven through the pipes of its DevTools protocol."""

    def __init__(self):
        theirs_in, ours_out = os.pipe()
        ours_in, theirs_out = os.pipe()
        flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
                 "--disable-background-networking", "--disable-component-update", "--disable-sync",
                 "--remote-debugging-pipe", f"--user-data-dir={os.getcwd()}/profile",
                 "--window-size=1200,1600"] + ["--no-sandbox"] * (os.getuid() == 0)
        self.process = subprocess.Popen(
            ["bash", "-c", f'exec 20<&{theirs_in} 21>&{theirs_out}; exec "$@" 3<&20 4>&21', "-",
             "chromium", *flags], pass_fds=(theirs_in, theirs_out), stderr=subprocess.DEVNULL)
        os.close(theirs_out)
        self.pipes, self.heard, self.calls, self.session = (ours_in, ours_out), b"", 0, {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)

    def call(self, method, **params):
        self.calls += 1
        request = {"id": self.calls, "method": method, "params": params, **self.session}
        os.write(self.pipes[1], json.dumps(request).encode() + b"\0")
        while True:
            while b"\0" not in self.heard:
                block = os.read(self.pipes[0], 1 << 20)
                assert block, "the browser has gone"
                self.heard += block
            message, self.heard = self.heard.split(b"\0", 1)
            if (reply := json.loads(message)).get("id") == self.calls:
                return reply["result"]

    def value(self, code):
        return self.call("Runtime.evaluate", expression=code, returnByValue=True)["result"].get(
            "value")

    def wait_for(self, code):
        deadline = time.monotonic() + 60
        while not self.value(code):
            assert time.monotonic() < deadline, code
            time.sleep(0.02)

    def open(self, path):
        self.call("Page.navigate", url=pathlib.Path(path).resolve().as_uri())
        self.wait_for(f"location.href.endsWith('{path}') && document.readyState == 'complete'")

    def text(self, selector):
        return self.value(f"document.querySelector('{selector}').textContent")

    def box(self, selector):
        return self.value(f"document.querySelector('{selector}').getBoundingClientRect().toJSON()")

    def place(self, figure, x, y):
        """The middle of a pixel of a 32x24 picture, on the screen."""
        box = self.box(f"{figure} .stage")
        scale = box["width"] / 32
        return box["x"] + (x + 0.5) * scale, box["y"] + (y + 0.5) * scale

    def mouse(self, kind, at, buttons=0):
        self.call("Input.dispatchMouseEvent", type=kind, x=at[0], y=at[1], buttons=buttons,
                  button="left" if buttons or kind == "mouseReleased" else "none", clickCount=1)

    def click(self, selector):
        box = self.box(selector)
        for kind, buttons in ("mousePressed", 1), ("mouseReleased", 0):
            self.mouse(kind, (box["x"] + 5, box["y"] + 5), buttons)

    def press(self, key):
        for kind in "keyDown", "keyUp":
            self.call("Input.dispatchKeyEvent", type=kind, key=key)

    def colour(self, at):
        png = base64.b64decode(self.call("Page.captureScreenshot")["data"])
        screen = Image.open(io.BytesIO(png))
        return bytes(screen.convert("RGB").getpixel((int(at[0]), int(at[1])))).hex()


def check_mismatch(page):
    figure = ".mismatch"
    assert "2 pixels differ" in page.text(f"{figure} figcaption")
    assert page.text(f"{figure} .sides") == "expectedactual"
    wrong, outline = page.place(figure, 9, 2), page.box(f"{figure} .outline")
    assert page.colour((outline["x"] + 1, wrong[1])) == "ff3030"
    assert outline["x"] < wrong[0] < outline["right"] < wrong[0] + 24
    assert page.colour(wrong) == "66dd77", "left of the divider is the golden"
    page.mouse("mousePressed", page.place(figure, 16, 20), 1)
    page.mouse("mouseMoved", edge := page.place(figure, 4, 20), 1)
    page.mouse("mouseReleased", edge)
    assert page.colour(wrong) == "992288", "and right of it is the frame"
    assert page.colour((page.box(f"{figure} .divider")["x"] + 1, edge[1])) == "ffffff"
    page.mouse("mouseMoved", wrong)
    assert page.text(f"{figure} .readout") == (
        "(9,2) expected 24'h66dd77, actual 24'h992288, drawn at 1890 ns")
    page.press("+")
    assert page.box(f"{figure} .stage")["width"] == 32 * 16
    assert all(abs(a - b) < 3 for a, b in zip(page.place(figure, 9, 2), wrong))


def check_film(page):
    figure = ".film"
    page.value(f"document.querySelector('{figure}').scrollIntoView()")
    page.mouse("mouseMoved", page.place(figure, 3, 1))
    assert page.text(f"{figure} .readout").startswith("(3,1) 24'h331188")
    page.press("ArrowRight")
    assert page.text(f"{figure} .readout").startswith("(3,1) 24'h441188")
    assert page.colour(page.place(figure, 3, 1)) == "441188"
    page.press("ArrowRight")
    assert page.text(f"{figure} .readout").startswith("(3,1) X,")
    page.press(" ")
    page.wait_for(f"document.querySelector('{figure} .position').textContent == 'frame 0'")
    page.click(f"{figure} .play")
    assert page.text(f"{figure} .play") == "Play"
    x, y = page.place(figure, 20, 10)
    page.call("Input.dispatchTouchEvent", type="touchStart", touchPoints=[{"x": x, "y": y}])
    page.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
    assert page.text(f"{figure} .readout").startswith("(20,10) ")


def check_rule(page):
    numbers = page.value(
        "[...document.querySelectorAll('.failure img')].map(image => +image.dataset.number)")
    assert len(numbers) > 9 and numbers == list(range(numbers[0], numbers[-1] + 1))
    assert page.text(".failure .position") == f"frame {numbers[-1]}"
    stage = page.box(".failure .stage")
    assert page.colour((stage["x"] + 40, stage["y"] + 46)) != page.colour((stage["x"] + 40,
                                                                           stage["y"] + 200))


browser = Browser()
try:
    browser.open(sys.argv[1])
    assert browser.value("document.title").startswith("FAIL tb")
    assert sys.argv[3] in browser.text("ul") and not browser.value("document.querySelector('i')")
    check_mismatch(browser)
    check_film(browser)
    browser.open(sys.argv[2])
    check_rule(browser)
finally:
    browser.process.terminate()
    browser.process.wait()
