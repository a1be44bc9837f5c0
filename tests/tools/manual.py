"""Checks the manual against the product.

    manual.py reference ROOT HELP_OUTPUT | examples ROOT MODULE_FOLDER | links ROOT

In a page, a block that starts with "// NAME.v" is saved under that name, and a console block is
run: its "$ " lines are commands, and each of its other lines must be among what they print.
"""
import os
import pathlib
import re
import shutil
import subprocess
import sys

ROOT = pathlib.Path(sys.argv[2])
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]


def reference(help_path):
    shown = pathlib.Path(help_path).read_text()
    page = (ROOT / "docs/tasks.md").read_text().replace("\\|", "|")
    forms = {re.sub(r' ?\[(, )?"options"\]', "", form)
             for form in re.findall(r"^\$\w+\(.*\)$", shown, re.MULTILINE)}
    options = set(re.findall(r"^([+a-z_.]+(?:=\S+)?)\n    ", shown, re.MULTILINE))
    first_cells = re.findall(r"^\| (`.*?`) \|", page, re.MULTILINE)
    documented = {code for cell in first_cells for code in re.findall("`(.*?)`", cell)}
    flags = (ROOT / "docs/flags.md").read_text().replace("\\|", "|")
    plusargs = {f"+gamevpi.{flag}" for flag in re.findall(r"^\| `--(.*?)`", flags, re.MULTILINE)}
    assert len(forms) > 30 and len(options) > 50
    documented |= plusargs & options
    assert documented == forms | options, documented ^ (forms | options)
    for task, taken in re.findall(r"^(\$\w+)\(.*\n    .*\n    options: (.*)", shown, re.MULTILINE):
        row = next(line for line in page.split("\n") if f"`{task}(" in line.split(" | ")[0])
        listed = set(re.findall(r"\w+", row.split("|")[-2]))
        assert listed == set(taken.split()) - {"screen", "optional"}, task


def run_transcript(transcript):
    for command, expected in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", transcript, re.MULTILINE):
        run = subprocess.run(command, shell=True, stdout=subprocess.PIPE, text=True)
        should_fail = bool(re.search(r"FAIL|, [1-9]\d* fail,", expected))
        assert (run.returncode != 0) == should_fail, (command, run.stdout)
        for line in expected.splitlines():
            assert line in run.stdout, (command, line, run.stdout)


def examples(modules):
    transcripts = 0
    os.environ["PATH"] = f"{modules}:{os.environ['PATH']}"
    for page in PAGES:
        os.mkdir(page.stem)
        os.chdir(page.stem)
        for folder in "rtl", "tb":
            shutil.copytree(ROOT / folder, folder)
        for target in f"{modules}/gamevpi.vpi", f"{modules}/gamevpi":
            os.symlink(target, os.path.basename(target))
        for language, block in re.findall(r"^```(\w+)\n(.*?)^```", page.read_text(), re.M | re.S):
            name = re.match(r"// (\S+\.v)\n", block)
            if name:
                pathlib.Path(name[1]).write_text(block)
            elif language == "verilog":
                quoted = "".join(path.read_text() for path in ROOT.glob("tb/*.v"))
                missing = [line for line in block.split("\n") if line.strip() not in quoted]
                assert not missing, f"{page.name} quotes what no testbench has: {missing}"
            elif language == "console":
                run_transcript(block)
                transcripts += 1
        os.chdir("..")
    assert transcripts >= 5


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def links():
    for page in PAGES + [ROOT / "CHANGELOG.md"]:
        for target in re.findall(r'(?:\]\(|src=")([^)":]+)[)"]', page.read_text()):
            path, _, anchor = target.partition("#")
            path = page.parent / path if path else page
            assert path.exists() and (not anchor or anchor in anchors(path)), (page.name, target)


{"reference": reference, "examples": examples, "links": links}[sys.argv[1]](*sys.argv[3:])
