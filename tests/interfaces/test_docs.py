"""The docs' examples run, and their links lead somewhere."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"))


def shell(script, folder):
    if not shutil.which("sh"):
        pytest.skip("the examples are for a POSIX shell")
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    run = subprocess.run(["sh", "-ec", script], cwd=folder, env=environment, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stderr
    return run.stdout


def test_the_python_examples():
    examples = blocks("docs/python.md", "python")
    assert examples
    for example in examples:
        exec(example, {})


@pytest.mark.parametrize("page", ["docs/monitoring.md", "docs/research.md", "docs/lexicons.md"])
def test_the_commands_of_a_guide(page, tmp_path):
    assert shell("".join(blocks(page, "sh")), tmp_path) or list(tmp_path.iterdir())


def test_the_shifter_walk_through(tmp_path):
    first, _, *rest = blocks("docs/shifters.md", "sh")[0].splitlines()
    shell(first, tmp_path)
    book = openpyxl.load_workbook(tmp_path / "round1.xlsx")
    column = [cell.value for cell in book.active[1]].index("verdict") + 1
    for row in range(2, 12):
        book.active.cell(row, column, "yes" if row % 2 else "no")
    book.save(tmp_path / "round1.xlsx")
    assert "Hilfe" in shell("\n".join(rest), tmp_path)


def test_the_example_lexicon(command, tmp_path):
    (tmp_path / "own.csv").write_text(blocks("docs/lexicons.md", "csv")[0], encoding="utf-8")
    assert "Knorz\t-2.0" in command("lookup", "Knorz", "--lexicon", tmp_path / "own.csv").stdout


def test_the_readme_shows_what_explain_prints(tmp_path):
    line, *shown = blocks("README.md", "console")[0].splitlines()
    assert shell(line.removeprefix("$ "), tmp_path).split() == " ".join(shown).split()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
