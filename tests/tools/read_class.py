"""Works the page of tests/slow/lab.bats as a teacher would.

    read_class.py chromium|firefox
"""
import sys

from browser import BROWSERS, Chromium

NAME, VERDICT, GROUP, PICTURE, REASON, SHARE = range(1, 7)


def column(number):
    return page.all(f"tbody tr > :nth-child({number})", "it.innerText.trim()")


def sort_by(number):
    page.value("scrollTo(0, 0)")
    page.click(f"thead th:nth-child({number}) button")


def check_groups():
    assert column(VERDICT) == ["fail"] * 6 + ["error", "timeout"] + ["pass"] * 7
    assert column(GROUP) == [""] * 8 + ["group 1\n6 alike"] * 6 + [""]
    assert column(REASON)[-1].startswith("its gamevpi.f has --")
    assert page.all(".repeat img") and not any(page.all(".repeat img", "it.offsetWidth"))


def check_pictures():
    sizes = dict(zip(column(NAME), page.all("td.picture", "it.querySelector('img')?.naturalWidth")))
    assert sizes.pop("syntax_error") is None and set(sizes.values()) == {640}, sizes


def check_sorting():
    sort_by(NAME)
    assert column(NAME) == sorted(column(NAME))
    sort_by(NAME)
    assert column(NAME) == sorted(column(NAME), reverse=True)
    sort_by(SHARE)
    sort_by(SHARE)
    assert column(NAME)[:3] == ["ignores_reset", "shifted_ball", "wide_paddle"], column(NAME)


def check_link():
    page.click("tbody th a")
    page.wait_for("location.href.endsWith('report.html') && document.readyState == 'complete'")
    assert page.value("document.title").startswith("FAIL ignores_reset")
    assert page.all(".mismatch img") and "update" not in page.value("document.body.innerText")


with BROWSERS[sys.argv[1]]() as page:
    page.emulate(1280, 800)
    page.open("class.html")
    assert page.text("header p") == "7 pass, 6 fail, 1 error, 1 timeout"
    assert page.box("table")["right"] <= 1280
    check_groups()
    check_pictures()
    check_sorting()
    check_link()
    if isinstance(page, Chromium):
        page.emulate(360, 800, is_phone=True)
        page.open("class.html")
        assert page.value("document.documentElement.scrollWidth") == 360
