"""A structure in the browser, from its readings to its report."""

import io
import json

import numpy as np
import pandas as pd
import pytest
from PIL import Image, ImageOps
from pypdf import PdfReader

import situcrete
from situcrete.jobs.job import EXAMPLES
from tests.web.users import User, assert_same_numbers

SURVEY = EXAMPLES / "survey.csv"
SMALL = "location,rebound,core strength (MPa)\nA,30,21\nB,34,\nC,38,33\nD,32,\nE,36,\nF,29,\n"
LABORATORY = "lab.csv", "location,core strength (MPa)\nB,26\n"


def frame(text):
    return pd.read_csv(io.StringIO(text))


def survey(user, text=SMALL):
    user.start("structure")
    user.choose("table", ("quay.csv", text))


def cores(user):
    """The measured strength at each location that has one, as the result has it."""
    locations = pd.read_csv(io.BytesIO(user.download("csv")), index_col="location")
    return locations.filter(like="measured").iloc[:, 0].dropna().round(1).to_dict()


def test_from_readings_to_an_issued_report(user, app):
    readings = pd.read_csv(SURVEY, skiprows=1)[["location", "rebound", "velocity (m/s)"]][:40]
    survey(user, readings.to_csv(index=False))
    user.enter(core_size="2:1")
    user.go("Where to drill")
    user.enter(cores="5")
    user.press("Drill these cores")
    planned = situcrete.plan_cores(readings, 5).locations["location"].tolist()
    assert user.page.locator(".core strong").all_inner_texts() == planned

    # Made-up results that follow the readings.
    strengths = (readings.set_index("location")["rebound"] * 0.9 - 11).round(1)[planned]
    user.page.get_by_label(f"core strength (MPa) of {planned[0]}").focus()
    for strength in strengths:
        user.page.keyboard.type(f"{strength}\n")
        user.settle()
    typed = readings.assign(**{"core strength (MPa)": readings["location"].map(strengths)})
    assert_same_numbers(user.download("csv"), situcrete.assess(typed, core_size="2:1"))

    user.page.select_option("#exclude select", planned[0])
    user.page.fill("#exclude [name=reason]", "cracked in drilling")
    user.press("Exclude")
    assert planned[0] not in cores(user)

    user.go("Report")
    user.page.fill(".report #option-conclusions", "The quay is sound.")
    user.page.fill("#issue [name=person]", "A. Checker")
    user.press("Issue this report")
    user.enter(conclusions="Second thoughts.")
    (issued,) = app.store.issued(app.store.latest()[0].key)
    printed = " ".join(
        page.extract_text() for page in PdfReader(io.BytesIO(app.store.read(issued.sha256))).pages
    )
    assert "The quay is sound." in printed and "cracked in drilling" in " ".join(printed.split())
    assert "Revision" not in printed  # the project's revisions are not the document's
    assert "Issued by A. Checker" in user.text("#issued")


def test_a_dropped_laboratory_sheet_joins_the_survey_and_replaces_nothing(user, app):
    survey(user)
    user.drop(LABORATORY, ("again.csv", SMALL))
    assert user.suggestions() == ["Survey: Core results (suggested)", "Choose a place"]
    user.place()
    app.restart()
    user.go("Survey")
    user.go("Results")
    assert cores(user).keys() == {"A", "B", "C"} and "again.csv" in user.text("#unplaced")


def test_what_is_on_the_screen_after_undoing_and_going_back_is_what_is_kept(user, app):
    survey(user)
    user.type_cells(C3="26", C5="23", C6="30", C7="20")
    for _ in range(4):
        user.press("Undo")
    assert [user.cell(f"C{row}").inner_text() for row in (2, 3, 7)] == ["21", "", ""]
    user.go("History")
    user.page.locator("#history li", has_text="typed 20").get_by_role("button").click()
    user.settle()
    app.restart()
    user.go("Survey")
    user.go("Results")
    assert cores(user) == {"A": 21, "B": 26, "C": 33, "D": 23, "E": 30, "F": 20}


def test_typing_outlasts_a_click_on_the_logo_and_a_restart(user, app):
    survey(user)
    address = user.page.url
    user.cell("C3").click()
    user.page.keyboard.type("26")
    user.page.click(".brand")
    user.page.wait_for_selector("#projects")
    user.open(address)
    assert user.cell("C3").inner_text() == "26"

    app.stop()
    user.page.fill("#option-core_size", "2:1")
    user.page.wait_for_selector("#saving.alarm")
    app.restart()
    user.settle()
    user.open(address)
    assert user.page.input_value("#option-core_size") == "2:1"


def test_two_tabs_never_overwrite_each_other_unseen(user):
    survey(user)
    other = User(user.page.context.new_page())
    other.open(user.page.url)
    other.enter(core_size="2:1")
    user.type_cells(C3="26")
    assert user.page.input_value("#option-core_size") == "2:1"
    other.type_cells(C3="62")
    assert other.text("#saving") == "Last change refused"
    assert "changed meanwhile" in other.text("#refusal") and other.cell("C3").inner_text() == "26"


def test_typed_results_are_strengths_whatever_the_surveys_own_headers(user, app):
    own = "Location,Rebound,Core,Strength (MPa),Length (mm),Diameter (mm)\n"
    survey(user, own + "A,30,K1,21,100,100\nC,38,K2,33,100,100\nB,34,,,,\nD,32,,,,\n")
    user.go("Results")
    before = cores(user)
    for box, text in zip(
        user.page.locator(".core [type=text]").all(), ("B", "26", "100", "200"), strict=True
    ):
        box.fill(text)
    user.press("Add")
    user.come_back(app)
    assert before["A"] < 21 and cores(user) == before | {"B": 26}


def test_a_double_click_answers_one_question(user, app):
    survey(user, SMALL.replace("34", "void").replace("36", "lost"))
    answer = user.page.locator("#error .lone button").first
    box = answer.bounding_box()
    user.page.mouse.move(box["x"] + 20, box["y"] + 10)
    for count in (1, 2):  # the answer comes back between the two halves
        user.page.mouse.down(click_count=count)
        user.page.mouse.up(click_count=count)
        user.settle()
    user.come_back(app)
    assert [len(part.answers) for part in app.project().having("survey").values()] == [1]
    assert "lost" in user.text("#error")


def test_a_confirmed_core_that_is_retyped_is_questioned_again(user, app):
    survey(user, SURVEY.read_text("utf-8").replace("25.09", "82.3"))
    user.press("The strength is right")
    user.come_back(app)
    assert "The strength is right" not in user.text("#warnings, #error")
    user.type_cells(D9="128.3")
    assert "The strength is right" in user.text("#warnings, #error")


def test_a_table_is_pasted_and_reshaped_by_keyboard(user):
    user.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    user.start("structure")
    user.page.evaluate(f"navigator.clipboard.writeText({json.dumps(SMALL.replace(',', chr(9)))})")
    user.page.locator("#edit-table button").last.focus()
    user.page.keyboard.press("Tab")
    user.page.keyboard.press("ControlOrMeta+v")
    user.settle()
    user.page.keyboard.press("ArrowDown")
    user.page.keyboard.press("ArrowDown")
    user.page.get_by_role("button", name="Delete row").press("Enter")
    user.settle()
    user.go("Results")
    assert_same_numbers(user.download("csv"), situcrete.assess(frame(SMALL.replace("B,34,\n", ""))))


def test_a_survey_in_psi_is_shown_in_us_units_and_a_switch_keeps_what_was_typed(user, app):
    survey(user, SMALL.replace("MPa", "psi").replace("21", "3050").replace("33", "4790"))
    user.go("Results")
    assert "psi" in user.text(".answer strong") and "MPa" not in user.text(".controls .hint, #cells")
    user.enter(required="4000", core_size="4x8")
    user.enter(units="si")
    user.come_back(app)
    assert user.page.input_value("#option-required") == "4000 psi" and "MPa" in user.text(".answer strong")


def test_it_works_without_script_and_prints_only_the_report(browser, app):
    with browser.new_context(base_url=app.serve(), java_script_enabled=False) as context:
        page = context.new_page()
        page.goto("/plan")
        page.set_input_files("#file-table", SURVEY)
        page.press("#option-cores", "Enter")
        page.wait_for_selector("#result")
        page.fill("#option-cores", "3")
        page.press("#option-cores", "Enter")
        page.wait_for_selector("#result:has-text('three cores')")
        printed = " ".join(sheet.extract_text() for sheet in PdfReader(io.BytesIO(page.pdf())).pages)
    assert "Drilling order" in printed and "History" not in printed


def test_a_layout_is_corrected_on_the_sheet_and_the_next_sheet_needs_no_step(user):
    def form(first):
        return f"Quay wall,,\nPoint,Kolom Q7,Kolom V2\nA,{first},3.9\nB,34,4.1\nC,38,4.3\nD,12,2.0\n"

    user.start("structure")
    user.page.set_input_files("#file-table", {"name": "a.csv", "mimeType": "", "buffer": form(30).encode()})
    user.page.wait_for_selector("#confirm-layout")
    assert user.text("#cells .header td").startswith("Point") and user.text("#cells .title td") == "Quay wall"
    for header, meaning in {"Kolom Q7": "rebound", "Kolom V2": "velocity"}.items():
        user.page.get_by_label(f"Read {header} as").select_option(meaning)
        user.settle()
    user.page.get_by_label("Unit of Kolom V2").select_option("km/s")
    user.settle()
    user.cell("A6").click()
    user.press("Ignore row")
    user.accept_layouts()
    user.go("Results")
    tidy = "location,rebound,velocity (km/s)\nA,30,3.9\nB,34,4.1\nC,38,4.3\n"
    assert_same_numbers(user.download("csv"), situcrete.assess(frame(tidy)))

    user.start("structure", "Another quay")
    user.page.set_input_files("#file-table", {"name": "b.csv", "mimeType": "", "buffer": form(31).encode()})
    user.settle()
    assert not user.page.is_visible("#confirm-layout")
    user.go("Results")
    assert pd.read_csv(io.BytesIO(user.download("csv")))["velocity (m/s)"].tolist() == [
        3900,
        4100,
        4300,
        2000,
    ]


def test_a_drawing_is_scaled_and_locations_are_placed_and_found_by_clicks(user, app):
    def click_at(across, down):
        """At this pixel of the drawing, wherever its figure puts that."""
        image = user.page.locator("img[data-clicks]").first
        image.scroll_into_view_if_needed()
        image.evaluate("image => image.decode()")
        _, _, task, name = image.get_attribute("src").split("/")
        drawn, box = (
            app.workspace.tasks.find(task).value.drawing(int(name.removesuffix(".svg"))),
            image.bounding_box(),
        )
        x = np.interp(across, drawn.limits, drawn.frame)
        y = np.interp(down, drawn.vertical_limits[::-1], drawn.vertical_frame[::-1])
        user.page.mouse.click(box["x"] + x * box["width"], box["y"] + (1 - y) * box["height"])
        user.settle()

    app.draws_figures = True
    ImageOps.expand(Image.new("RGB", (980, 580), "ivory"), 10).save(plan := io.BytesIO(), "PNG")
    survey(user)
    user.choose("drawing", ("plan.png", plan.getvalue()))
    user.go("Results")
    for pixel, position in (((100, 500), "0,0"), ((900, 100), "8,4")):
        click_at(*pixel)
        user.page.keyboard.type(position)
    user.press("Set the scale")
    user.page.select_option(".map select", label="place A")
    click_at(300, 400)
    click_at(700, 200)
    placed = pd.read_csv(io.BytesIO(user.download("csv")))[["x", "y"]][:2].to_numpy()
    assert placed.ravel() == pytest.approx([2, 1, 6, 3], abs=0.06)
    user.page.select_option(".map select >> nth=0", index=0)
    click_at(650, 250)
    assert user.text(".map output").startswith("B · ")
