"""Works the reports of tests/slow/page.bats as a reader would, and checks what is on the screen.

    read_report.py chromium|firefox AWKWARD_MESSAGE
"""
import sys

from browser import BROWSERS, Chromium


def readout(figure):
    return page.text(f"{figure} .readout")


def is_inside(inner, outer):
    return all(outer[low] - 1 <= inner[low] and inner[high] <= outer[high] + 1
               for low, high in (("left", "right"), ("top", "bottom")))


def is_whole(figure, width, height):
    """Whether all of the picture can be in view at once."""
    page.bring_up(f"{figure} .scroller")
    stage = page.box(f"{figure} .stage")
    return (is_inside(stage, {"left": 0, "top": 0, "right": width, "bottom": height})
            and is_inside(stage, page.box(f"{figure} .scroller")))


def check_mismatch(figure=".mismatch"):
    assert "2 pixels differ" in page.text(f"{figure} figcaption")
    wrong, outline = page.place(figure, 9, 2), page.box(f"{figure} .outline")
    assert page.colour((outline["x"] + 1, wrong[1])) == "ff3030"
    assert outline["x"] < wrong[0] < outline["right"] < wrong[0] + 24
    assert page.colour(wrong).startswith("ff") and page.colour(page.place(figure, 20, 20)) < "70"
    page.choose(f"{figure} .view", "wipe")
    wrong = page.place(figure, 9, 2)
    assert page.colour(wrong) == "66dd77", "left of the divider is the golden"
    page.drag(page.place(figure, 16, 20), edge := page.place(figure, 4, 20))
    assert page.colour(wrong) == "992288", "and right of it is the frame"
    assert page.colour((page.box(f"{figure} .divider")["x"] + 12, edge[1])) == "ffffff"
    page.mouse("mouseMoved", wrong)
    assert readout(figure) == "(9,2) expected 24'h66dd77, actual 24'h992288, drawn at 1890 ns"
    page.press("+")
    assert page.box(f"{figure} .stage")["width"] == 32 * 16
    assert all(abs(a - b) < 3 for a, b in zip(page.place(figure, 9, 2), wrong))


def check_film(figure=".film"):
    page.bring_up(figure)
    page.choose(f"{figure} .zoom", 8)
    page.mouse("mouseMoved", page.place(figure, 3, 1))
    assert readout(figure).startswith("(3,1) 24'h331188")
    page.press("ArrowRight")
    assert readout(figure).startswith("(3,1) 24'h441188")
    assert page.colour(page.place(figure, 3, 1)) == "441188"
    page.press("ArrowRight")
    assert readout(figure).startswith("(3,1) X,")
    page.press(" ")
    page.wait_for(f"document.querySelector('{figure} .position').textContent == 'frame 0'")
    page.click(f"{figure} .play")
    assert page.text(f"{figure} .play") == "Play"


def check_coming_back(figure=".film"):
    page.click(f"{figure} .forward")
    page.choose(f"{figure} .zoom", 16)
    page.open("game.html")
    page.value("setTimeout(() => history.back(), 50)")  # the page must outlast its reply
    page.wait_for("location.href.endsWith('r.html') && document.readyState == 'complete'")
    page.settle()
    zoom, frame = (page.value(f"+document.querySelector('{figure} {control}').value")
                   for control in (".zoom", ".slider"))
    assert page.text(f"{figure} .position") == f"frame {frame}"
    assert page.box(f"{figure} .stage")["width"] == 32 * (zoom or 8)


def check_rule():
    failure, film = (page.value(f"[...document.querySelectorAll('{figure} img')]"
                                ".map(image => +image.dataset.number)")
                     for figure in (".failure", ".film"))
    assert len(failure) > 9 and failure == list(range(failure[0], film[-1] + 1))
    assert page.text(".failure .position") == f"frame {film[-1]}"
    assert page.colour(page.place(".failure", 40, 46)) != page.colour(
        page.place(".failure", 40, 200))


def check_zooming(figure=".mismatch"):
    """The golden differs in the rows 300 and 302, from x = 500 to 540."""
    page.bring_up(figure)
    assert [page.colour(page.place(figure, 520, y)).startswith("ff")
            for y in (300, 301, 302)] == [True, False, True]
    page.mouse("mouseMoved", page.place(figure, 639, 479))
    assert readout(figure).startswith("(639,479) ")
    page.mouse("mouseMoved", page.place(figure, 100, 0))
    page.mouse("mouseMoved", (5, 5))
    page.choose(f"{figure} .zoom", 4)
    assert is_inside(page.box(f"{figure} .outline"), page.box(f"{figure} .scroller"))
    start = page.place(figure, 520, 300)
    page.drag(start, end := (start[0] - 60, start[1] - 40))
    assert all(abs(a - b) < 2 for a, b in zip(page.place(figure, 520, 300), end))
    assert readout(figure).startswith("(520,300) ")
    page.value(f"document.querySelector('{figure} .scroller').scrollBy(0, 40)")
    page.settle()
    assert readout(figure).startswith("(520,310) ")
    page.press("-")
    page.press("-")
    x, y = map(int, readout(figure)[1:].split(")")[0].split(","))
    assert all(abs(a - b) <= 1 for a, b in zip(page.place(figure, x, y), end))


def check_first_screen(figure=".mismatch"):
    """The frame is black, and the page has not been scrolled."""
    screen = {"left": 0, "top": 0, "right": 1280, "bottom": 800}
    assert page.value("scrollY") == 0 and is_inside(page.box(f"{figure} .scroller"), screen)
    assert "28" < page.colour(page.place(figure, 100, 100)) < "50"
    frame = page.box(f"{figure} .scroller")
    assert page.colour((frame["left"] - 0.5, frame["top"] + 50)) in ("59636e", "a5adb8")


def check_edges(figure=".mismatch"):
    """At 1x, each row of the screen reads as the pixel that is painted there."""
    for fraction in 0.1, 0.4, 0.6, 0.9:
        page.value(f"document.querySelector('header').style.marginTop = '{fraction}px'")
        page.settle()
        x, y = map(int, page.place(figure, 520, 301))
        for row in range(y - 2, y + 3):
            page.mouse("mouseMoved", (x, row))
            assert ("expected 24'h0000ff" in readout(figure)) == page.colour(
                (x, row)).startswith("ff"), (fraction, row)
    page.mouse("mouseMoved", (5, 5))


def check_divider(figure=".mismatch"):
    page.choose(f"{figure} .view", "wipe")
    page.choose(f"{figure} .zoom", 8)
    assert abs(page.box(f"{figure} .divider")["x"] + 12 - page.place(figure, 520, 0)[0]) < 8
    assert page.colour(page.place(figure, 510, 300)) == "0000ff"
    assert page.colour(page.place(figure, 530, 300)) == "000000"
    page.value(f"document.querySelector('{figure} .scroller').scrollLeft = 0")
    page.settle()
    frame = page.box(f"{figure} .scroller")
    assert frame["left"] < page.box(f"{figure} .divider")["x"] < frame["right"]


def check_picking(pick, figure=".film"):
    page.bring_up(f"{figure} .controls")
    pick(page.place(figure, 600, 30))
    x, y = map(int, readout(figure)[1:].split(")")[0].split(","))
    page.choose(f"{figure} .zoom", 8)
    marker, (across, down) = page.box(f"{figure} .marker"), page.place(figure, x, y)
    assert abs(x - 600) <= 2 and readout(figure).startswith(f"({x},{y}) ")
    assert is_inside(marker, page.box(f"{figure} .scroller")) and marker["width"] == 16
    assert marker["left"] < across < marker["right"] and marker["top"] < down < marker["bottom"]
    page.choose(f"{figure} .zoom", 0)


def click_and_leave(spot):
    page.drag(spot, spot)
    page.mouse("mouseMoved", (spot[0] - 200, spot[1]))
    page.mouse("mouseMoved", (5, 5))


def check_two_screens(first="h2 + .film", second=".film:last-of-type"):
    assert page.all("h2 code") == ["left", "right"]
    page.bring_up(first)
    spot = page.place(first, 3, 22)
    page.mouse("mouseMoved", spot)
    page.wheel(spot, page.place(second, 3, 4)[1] - spot[1])
    page.wait_for(f"document.querySelector('{second} .readout').value.startsWith('(3,')")
    page.press("ArrowRight")
    assert page.all(".film .position") == ["frame 0", "frame 1"]
    assert "24'h000001" in readout(second) and not readout(first).startswith("(")
    page.click(f"{second} .play")
    assert page.text(f"{second} .play") == "Pause"
    # A real press would also move the slider, unless it caught the running thumb.
    page.all(f"{second} .slider", "it.dispatchEvent(new PointerEvent('pointerdown'))")
    assert page.text(f"{second} .play") == "Play"


def check_two_sizes(figure=".mismatch"):
    assert "another size" in page.text(f"{figure} figcaption")
    assert "the difference" not in page.all(f"{figure} .view option")
    page.bring_up(figure)
    page.mouse("mouseMoved", page.place(figure, 4, 4))
    assert "expected 24'h" in readout(figure)
    stage = page.box(f"{figure} .stage")
    page.mouse("mouseMoved", (stage["right"] - 2, stage["top"] + 2))
    assert readout(figure).startswith("(47,0) expected 24'h")
    assert "actual outside" in readout(figure)
    assert page.all("li.skipped small") == ["optional, and not reached"]


def check_unknown_pixels():
    """Frames 1 and 2 have X from (4,2) to (9,5). The design has an LED, and a signal is painted."""
    captions = page.all(".failure figcaption")
    assert [it[:20] for it in captions] == [f"24 pixels of frame {n}" for n in (1, 2)], captions
    assert page.all(".failure", "it.dataset.box") == ["4 2 6 4"] * 2
    assert "source.x" in page.text(".painting figcaption")
    page.bring_up(".painting")
    assert page.colour(page.place(".painting", 1, 9)) != page.colour(page.place(".painting", 30, 9))
    page.bring_up(".film")
    page.mouse("mouseMoved", page.place(".film", 3, 3))
    assert "drawn at clock" in readout(".film")
    page.mouse("mouseMoved", page.place(".film", 3, 30))
    assert readout(".film").endswith("not drawn by the design")


def check_phone(width, figure=".mismatch"):
    assert page.value("document.documentElement.scrollWidth") == width
    assert is_whole(".film", width, 800) and is_whole(figure, width, 800)
    assert all(height >= 44 for height in page.all(".mismatch select", "it.offsetHeight"))
    assert readout(figure) == "Tap a pixel to read it."
    spot = page.place(figure, 200, 100)
    page.touch(spot)
    first = readout(figure)
    page.touch(spot)
    assert readout(figure) == first and abs(int(first[1:4]) - 200) <= 2
    page.choose(f"{figure} .view", "wipe")
    x, y = page.place(figure, 320, 240)
    page.touch(*((x - step, y + step / 4) for step in range(0, 101, 10)))
    assert abs(page.box(f"{figure} .divider")["x"] + 12 - (x - 100)) < 3


def contrast(selector):
    """As WCAG 2 defines it, against what is on the screen beside the text."""
    def luminance(rgb):
        return 0.05 + sum(weight * ((value / 255 + 0.055) / 1.055) ** 2.4
                          for weight, value in zip((0.2126, 0.7152, 0.0722), rgb))
    ink = page.value(f"getComputedStyle(document.querySelector('{selector}')).color")
    box = page.box(selector)
    both = (luminance(map(int, ink[4:-1].split(","))),
            luminance(bytes.fromhex(page.colour((box["left"] - 2, box["top"] + 2)))))
    return max(both) / min(both)


def check_with_chromium():
    """Only Chromium can be told to be dark, or a phone."""
    for scheme in "dark", "light":
        page.call("Emulation.setEmulatedMedia",
                  features=[{"name": "prefers-color-scheme", "value": scheme}])
        page.open("r.html")
        assert min(map(contrast, ("li.failed b", "header p"))) >= 4.5
        page.open("wide.html")
        check_first_screen()
    for phone in 360, 430:
        page.emulate(phone, 800, is_phone=True)
        page.open("tall.html")
        page.open("wide.html")
        check_picking(page.touch)
        check_phone(phone)


with BROWSERS[sys.argv[1]]() as page:
    page.open("r.html")
    assert page.value("document.title").startswith("FAIL tb")
    assert sys.argv[2] in page.text("ul") and not page.value("document.querySelector('i')")
    check_mismatch()
    check_film()
    check_coming_back()
    page.open("game.html")
    check_rule()
    page.open("unchecked.html")
    assert page.text("header p") == "Nothing was checked."
    assert "PASS" not in page.value("document.title")
    page.open("killed.html")
    assert page.value("document.title").startswith("FAIL") and page.all("li.failed")
    assert "has not finished" in page.text("header") and "Until then" in page.text("header")
    page.open("sizes.html")
    check_two_sizes()
    page.open("unknown.html")
    check_unknown_pixels()
    page.emulate(1280, 400)
    page.open("screens.html")
    check_two_screens()
    page.emulate(1280, 800)
    page.open("tall.html")
    assert is_whole(".mismatch", 1280, 800)
    page.open("wide.html")
    check_first_screen()
    check_edges()
    check_zooming()
    page.open("tall.html")
    page.open("wide.html")
    check_divider()
    check_picking(click_and_leave)
    if isinstance(page, Chromium):
        check_with_chromium()
