"""Chromium and Firefox, for the tests of the reports."""
import base64
import io
import json
import os
import pathlib
import socket
import subprocess
import time

from PIL import Image


class Browser:
    """What a reader does with a page. A subclass has `value`, `visit`, `mouse`, `press`, `wheel`,
    `emulate` and `png`."""

    def wait_for(self, code):
        deadline = time.monotonic() + 60
        while not self.value(code):
            assert time.monotonic() < deadline, code
            time.sleep(0.02)

    def open(self, path):
        self.visit(pathlib.Path(path).resolve().as_uri())
        self.wait_for(f"location.href.endsWith('{path}') && document.readyState == 'complete'")

    def text(self, selector):
        return self.value(f"document.querySelector('{selector}').textContent")

    def box(self, selector):
        return self.value(f"document.querySelector('{selector}').getBoundingClientRect().toJSON()")

    def place(self, figure, x, y):
        """The middle of a picture's pixel, on the screen."""
        box = self.box(f"{figure} .stage")
        scale = box["width"] / self.value(f"document.querySelector('{figure} img').naturalWidth")
        return box["x"] + (x + 0.5) * scale, box["y"] + (y + 0.5) * scale

    def click(self, selector):
        box = self.box(selector)
        for kind, buttons in ("mousePressed", 1), ("mouseReleased", 0):
            self.mouse(kind, (box["x"] + 5, box["y"] + 5), buttons)

    def colour(self, at):
        return bytes(self.screenshot().getpixel((int(at[0]), int(at[1])))).hex()

    def screenshot(self):
        return Image.open(io.BytesIO(base64.b64decode(self.png()))).convert("RGB")

    def settle(self):
        self.value("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def bring_up(self, selector):
        self.value(f"document.querySelector('{selector}').scrollIntoView()")
        self.settle()

    def choose(self, selector, value):
        """As a user leaves a menu: with the focus on it."""
        self.value(f"""{{const menu = document.querySelector('{selector}'); menu.focus();
            menu.value = '{value}'; menu.dispatchEvent(new Event('input'));}}""")
        self.settle()

    def drag(self, start, end):
        self.mouse("mouseMoved", start)
        self.mouse("mousePressed", start, 1)
        self.mouse("mouseMoved", end, 1)
        self.mouse("mouseReleased", end)
        self.settle()

    def all(self, selector, code="it.textContent"):
        return self.value(f"[...document.querySelectorAll('{selector}')].map(it => {code})")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait()


class Chromium(Browser):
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
        reply = self.call("Runtime.evaluate", expression=code, returnByValue=True,
                          awaitPromise=True)
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def visit(self, url):
        self.call("Page.navigate", url=url)

    def png(self):
        return self.call("Page.captureScreenshot")["data"]

    def wheel(self, at, distance):
        self.call("Input.dispatchMouseEvent", type="mouseWheel", x=at[0], y=at[1], deltaX=0,
                  deltaY=distance)

    def mouse(self, kind, at, buttons=0):
        self.call("Input.dispatchMouseEvent", type=kind, x=int(at[0]), y=int(at[1]), clickCount=1,
                  buttons=buttons, button="left" if buttons or kind == "mouseReleased" else "none")

    def press(self, key):
        for kind in "keyDown", "keyUp":
            self.call("Input.dispatchKeyEvent", type=kind, key=key)

    def emulate(self, width, height, is_phone=False):
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=1, mobile=is_phone)
        self.call("Emulation.setTouchEmulationEnabled", enabled=is_phone)

    def touch(self, *points):
        for i, (x, y) in enumerate(points):
            self.call("Input.dispatchTouchEvent", type="touchMove" if i else "touchStart",
                      touchPoints=[{"x": x, "y": y}])
        self.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        self.settle()


class Firefox(Browser):
    """Firefox, driven through Marionette on a port that it chooses."""

    KEYS = {"ArrowLeft": "\ue012", "ArrowRight": "\ue014"}

    def __init__(self):
        profile = pathlib.Path("firefox").resolve()
        profile.mkdir()
        (profile / "user.js").write_text('user_pref("marionette.port", 0);\n'
                                         'user_pref("general.smoothScroll", false);\n')
        self.process = subprocess.Popen(
            ["firefox", "--headless", "--offline", "--marionette", "--profile", profile],
            env={**os.environ, "HOME": str(profile)}, stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL)
        port, deadline = profile / "MarionetteActivePort", time.monotonic() + 120
        while not (port.exists() and port.read_text().strip()):
            assert time.monotonic() < deadline and self.process.poll() is None, "no Firefox"
            time.sleep(0.05)
        self.pipe = socket.create_connection(("127.0.0.1", int(port.read_text()))).makefile("rwb")
        self.receive()
        self.call("NewSession")
        self.visit("about:blank")
        self.emulate(1200, 1600)

    def receive(self):
        length = b""
        while (byte := self.pipe.read(1)) != b":":
            assert byte, "the browser has gone"
            length += byte
        return json.loads(self.pipe.read(int(length)))

    def call(self, method, **params):
        request = json.dumps([0, 1, f"WebDriver:{method}", params]).encode()
        self.pipe.write(b"%d:%s" % (len(request), request))
        self.pipe.flush()
        error, result = self.receive()[2:]
        assert not error, error
        return result.get("value")

    def value(self, code):
        return self.call("ExecuteScript", script="return window.eval(arguments[0])", args=[code])

    def visit(self, url):
        self.call("Navigate", url=url)

    def png(self):
        return self.call("TakeScreenshot", full=False)

    def act(self, kind, *actions):
        self.call("PerformActions", actions=[{"type": kind, "id": kind, "actions": actions}])

    def mouse(self, kind, at, buttons=0):
        press = {"mousePressed": "pointerDown", "mouseReleased": "pointerUp"}.get(kind)
        self.act("pointer", {"type": "pointerMove", "x": int(at[0]), "y": int(at[1])},
                 *[{"type": press, "button": 0}] * bool(press))

    def press(self, key):
        self.act("key", *({"type": kind, "value": self.KEYS.get(key, key)}
                          for kind in ("keyDown", "keyUp")))

    def wheel(self, at, distance):
        self.act("wheel", {"type": "scroll", "x": int(at[0]), "y": int(at[1]), "deltaX": 0,
                           "deltaY": int(distance)})

    def emulate(self, width, height):
        self.call("SetWindowRect", width=width, height=height)
        inner = self.value("[innerWidth, innerHeight]")
        self.call("SetWindowRect", width=2 * width - inner[0], height=2 * height - inner[1])


BROWSERS = {"chromium": Chromium, "firefox": Firefox}
