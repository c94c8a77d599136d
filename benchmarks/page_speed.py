"""What a user of the page waits for, in Chromium: `python -m benchmarks.page_speed`."""

import re
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.maturity_site import LAYOUTS, write_simulated_site
from benchmarks.survey_speed import simulated_survey

SIZES = (200, 2000)
POURS = 200
REPEATS = 7
TIME_TO_CHOOSE_A_FILE = 3  # seconds, in which the server loads its libraries
_SETTLED = "() => !document.body.hasAttribute('aria-busy') && !document.querySelector('#progress')"


@contextmanager
def serving(folder):
    command = [sys.executable, "-m", "situcrete", "app", "--no-browser", "--folder", folder / "projects"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    try:
        yield re.search(r"http://\S+", server.stdout.readline())[0]
    finally:
        server.terminate()
        server.wait()


def seconds(page, action, *arguments):
    """From the action until the page shows its result."""
    start = time.perf_counter()
    action(*arguments)
    page.wait_for_function(_SETTLED, polling=10, timeout=300_000)
    return time.perf_counter() - start


def calculate(page):
    with page.expect_navigation():
        page.click("#run")


def survey(page, address, folder, size):
    simulated_survey(size).to_csv(path := folder / f"{size}.csv", index=False)
    page.goto(f"{address}assess")
    page.set_input_files("#file-table", path)
    yield f"{size} locations: from the file to the results", [seconds(page, calculate, page)]

    def edit(field, text):
        field.fill(text)
        return seconds(page, field.press, "Enter")

    required = page.locator("#option-required")
    yield f"{size} locations: a setting", [edit(required, str(15 + step)) for step in range(REPEATS)]
    page.goto(page.url.replace("results", "readings"))
    column = page.locator("#cells .header td").all_inner_texts().index("rebound")
    cells = [page.locator(f"#cells tr[data-row='{row + 1}'] td").nth(column) for row in range(REPEATS)]
    yield f"{size} locations: a cell", [cell.click() or edit(cell, "33") for cell in cells]


def site(page, folder, layout):
    (files := folder / layout).mkdir()
    register = write_simulated_site(files, POURS, layout)
    with serving(files) as address:
        page.goto(f"{address}maturity/site")
        page.set_input_files("#file-register", register)
        page.set_input_files("#file-records", [path for path in files.glob("*.*") if path != register])
        yield f"{POURS} pours, {layout}: all judged afresh", [seconds(page, calculate, page)]
        morning = page.url.removeprefix(address)
    with serving(files) as address:
        page.goto(address)
        yield (
            f"{POURS} pours, {layout}: opened after a restart",
            [seconds(page, page.goto, address + morning)],
        )
        assert page.locator(".pour polyline").count() == POURS
        page.get_by_role("link", name="P7", exact=True).first.click()
        page.wait_for_function(_SETTLED, timeout=300_000)
        page.fill("#option-target", "17")
        change = seconds(page, page.press, "#option-target", "Enter")
        yield (
            f"{POURS} pours, {layout}: one changed, and all shown",
            [change + seconds(page, page.goto, address + morning)],
        )


def main():
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(scratch)
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(300_000)
        print("| Case | Median, s | Longest, s |\n|---|---|---|")

        def report(cases):
            for name, times in cases:
                print(f"| {name} | {median(times):.2f} | {max(times):.2f} |", flush=True)

        with serving(folder) as address:
            time.sleep(TIME_TO_CHOOSE_A_FILE)
            for size in SIZES:
                report(survey(page, address, folder, size))
        for layout in reversed(LAYOUTS[:2]):
            report(site(page, folder, layout))


if __name__ == "__main__":
    main()
