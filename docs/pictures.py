"""Redraw the pictures of the report on the bundled sample: `python docs/pictures.py`. It needs the extra `test`."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

IMAGES = Path(__file__).with_name("images")
MOST_ACTORS = 8

with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
    report = Path(scratch, "report.html")
    subprocess.run([sys.executable, "-m", "kippwort", "report", "--sample", "-o", report], check=True)
    page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
    page.set_viewport_size({"width": 1280, "height": 1000})
    page.goto(report.as_uri())
    page.locator(".matrix").wait_for()
    page.screenshot(path=IMAGES / "report.png")

    page.set_viewport_size({"width": 980, "height": 1000})
    page.add_style_tag(content=f".matrix tbody tr:nth-child(n + {MOST_ACTORS + 1}) {{ display: none }}")
    page.locator("#attacks").screenshot(path=IMAGES / "attacks.png")
