"""A laboratory's picks and calibrations, and a study's models, in the browser."""

import io

import numpy as np
import pandas as pd
import pytest

import situcrete
from situcrete.jobs.job import EXAMPLES
from tests.web.users import assert_same_numbers

SPECIMENS = EXAMPLES / "specimens-simulated.csv"
RECORD = EXAMPLES / "modulus-simulated-records" / "C1-p.csv"
BATCH = (
    "batch.csv",
    "specimen,length (mm),diameter (mm),mass (kg),p zero time (us),p record\nC1,300,150,12.57,2.5,C1-p.csv\n",
)


def test_a_pick_is_read_against_the_picture_that_was_clicked_and_stays(user, app):
    app.draws_figures = True
    user.start("laboratory")
    user.drop(BATCH, RECORD)
    assert user.suggestions() == ["Batch: Specimens (suggested)", "Batch: Records (suggested)"]
    user.place()
    trace = user.page.get_by_alt_text("C1: P wave")
    trace.scroll_into_view_if_needed()
    trace.evaluate("image => image.decode()")
    box, drawing = (
        trace.bounding_box(),
        app.workspace.tasks.find(trace.get_attribute("src").split("/")[2]).value.drawing(0),
    )

    # The next picture is held back, so that both clicks fall on the first.
    held = []
    user.page.route("**/tasks/*/*.svg", lambda route: held.append(route))
    for share in (0.3, 0.6):
        user.page.mouse.click(box["x"] + share * box["width"], box["y"] + 60)
    user.settle()
    user.page.unroute_all()
    picked = float(user.page.input_value(".pick [name=cell][type=text]"))
    assert picked == pytest.approx(np.interp(0.6, drawing.frame, drawing.limits), abs=0.6)
    assert trace.bounding_box()["y"] == pytest.approx(box["y"], abs=1)

    user.open(user.page.url + "?sheet=table")
    user.cell("B1").click()
    user.press("Insert column")
    user.type_cells(B1="mix", B2="A")
    app.restart()
    user.go("Batch")
    velocity = pd.read_csv(io.BytesIO(user.download("csv")))["p_velocity (m/s)"][0]
    assert velocity == pytest.approx(0.3 / ((picked - 2.5) * 1e-6))
    user.press("Use the automatic pick")
    assert "by hand" not in user.text("figcaption")


def test_a_calibration_is_offered_for_the_next_batch(user, app):
    tested, new = (
        EXAMPLES / "modulus-tested-simulated.csv",
        ("new.csv", BATCH[1].replace("p record", "p time (us)").replace("C1-p.csv", "74")),
    )
    user.start("laboratory")
    user.choose("table", tested)
    user.press("Keep this calibration for later use")
    app.restart()
    user.add("batch", "March")
    user.choose("table", new)
    user.page.select_option("#place-calibration select", index=1)
    user.settle()
    expected = situcrete.measure_modulus(pd.read_csv(io.StringIO(new[1])), situcrete.measure_modulus(tested))
    assert_same_numbers(user.download("csv"), expected)


def test_each_screen_of_a_study_takes_only_the_settings_that_suit_it(user, app):
    user.start("study")
    user.drop(SPECIMENS)
    assert user.suggestions() == ["Table: Data (suggested)"]
    user.place()
    user.go("Fit an equation")
    user.enter(target="strength", inputs="R=rebound,V=velocity")
    user.press("Keep this equation for later use")
    user.go("Compare")
    user.enter(target="strength", splits="2", models="mean,linear", by="age")
    user.page.click("#run")
    user.page.wait_for_selector("#result:not([hidden])")
    user.press("Fit the best model")
    assert user.page.input_value("#option-model") == "linear" and not user.text("#error")
    user.press("Keep this model for later use")

    app.restart()
    user.add("prediction", "June")
    user.choose("table", EXAMPLES / "new-specimens-simulated.csv")
    assert user.page.locator("#place-model option").count() == 3
    user.page.select_option("#place-model select", index=1)
    user.settle()
    assert not user.text("#error") and user.page.is_visible("#result")
