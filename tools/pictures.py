"""Retakes the manual's pictures, by following the guide on the page and in Python.

    python -m tools.pictures [NAME ...]

It needs the `test` extra and Chromium. A step that no longer works stops it.
"""

import io
import shutil
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

import situcrete
from situcrete.jobs.job import EXAMPLES
from tests.web.conftest import App
from tests.web.users import User

FOLDER = Path(__file__).parents[1] / "docs" / "images"
WINDOW = {"width": 1400, "height": 900}
COLOURS = 96  # a page's few flat colours make a picture of a third of the size


def keep(name, png):
    picture = Image.open(io.BytesIO(png)).convert("RGB").quantize(COLOURS, dither=Image.Dither.NONE)
    picture.save(FOLDER / f"{name}.png", optimize=True)


def shoot(user, name):
    user.page.evaluate("scrollTo(0, 0)")
    user.page.mouse.move(0, 0)
    user.page.wait_for_load_state("networkidle")
    keep(name, user.page.screenshot())


def keep_element(name, figure):
    figure.scroll_into_view_if_needed()
    figure.locator("img").evaluate("image => image.decode()")
    keep(name, figure.screenshot())


def keep_figure(name, figure):
    png = io.BytesIO()
    figure.savefig(png, dpi=110)
    keep(name, png.getvalue())


def example(name):
    return EXAMPLES / f"{name}-simulated.csv"


def building(user):
    user.start("structure", "Three-storey frame")
    user.choose("table", example("frame"))
    user.go("Where to drill")
    user.enter(cores="6", knowledge_level="2")
    shoot(user, "building-drill")
    user.press("Drill these cores")
    user.choose("core_results", example("frame-cores"))
    user.go("Report")
    shoot(user, "building-report")
    result = situcrete.assess(example("frame"), core_results=example("frame-cores"))
    keep_figure("building-map", result.figures()["estimated_strength_second"])


def low_break(user):
    user.start("structure", "Wall W2")
    user.choose("table", example("walls"))
    user.go("Results")
    user.enter(reference="W1")
    user.enter(specified_strength="30")
    user.go("Where to drill")
    user.press("Drill these cores")
    user.choose("core_results", example("walls-cores"))
    user.go("Report")
    shoot(user, "low-break-verdict")


def pours(user):
    user.open("/")
    user.page.get_by_label("Example of a site").click()
    user.page.wait_for_url("**/p/**")
    user.settle()
    shoot(user, "pours-morning")
    user.go("Slab 2")
    shoot(user, "pours-note")


def mass_pour(user):
    user.start("site", "Raft")
    user.add("planned pour", "Raft")
    user.enter(thickness="1500", member="on-ground", binder="340", placing_temperature="16", air="8")
    shoot(user, "mass-pour-plan")
    user.add("pour", "Raft as cast")
    user.enter(cast="2026-11-16 08:00", thickness="1500")
    user.choose("log", example("raft-log"))
    keep_element("mass-pour-log", user.page.locator(".report figure").first)


def laboratory(user):
    user.start("laboratory", "Trial mixes")
    user.drop(example("modulus"), *sorted((EXAMPLES / "modulus-simulated-records").iterdir()))
    user.place()
    shoot(user, "laboratory-batch")
    keep_element("laboratory-picks", user.page.locator("figure", has_text="C1: P wave"))


def study(_user):
    models = ["linear", "power_law", "extra_trees"]
    comparison = situcrete.compare_models(example("specimens"), target="strength", models=models)
    keep_figure("study-ranking", comparison.figures()["held_out_rmse"])
    explanation = situcrete.explain_model(example("specimens"), target="strength", model=comparison.best)
    keep_figure("study-inputs", explanation.figures()["permutation_importance"])


WALK_THROUGHS = {walk.__name__: walk for walk in (building, low_break, pours, mass_pour, laboratory, study)}


def main(names):
    with tempfile.TemporaryDirectory() as projects, sync_playwright() as playwright:
        app = App(Path(projects))
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(base_url=app.serve(), viewport=WINDOW)
        try:
            for name in names:
                WALK_THROUGHS[name](User(page))
        finally:
            browser.close()
            app.stop()


if __name__ == "__main__":
    main(sys.argv[1:] or WALK_THROUGHS)
