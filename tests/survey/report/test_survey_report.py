import io
import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from scipy.stats import norm

from situcrete import assess, plan_cores
from situcrete.jobs.job import EXAMPLES
from situcrete.report.blocks import Figure, Headline, Note, Table
from situcrete.report.drawing import draw

EXAMPLE = EXAMPLES / "survey.csv"


def report_of(result):
    return result.job.describe(result)


def of_kind(report, kind):
    return [block for block in report.blocks if isinstance(block, kind)]


def test_the_example_gives_its_answer_first_and_writes_its_report(cli):
    printed = cli("assess", EXAMPLE, "--required", 12, "--checker-appendix", "--report", "report.html").stdout
    value = assess(EXAMPLE).regions["characteristic"][0]
    assert f"Estimated characteristic: {value:.1f} MPa" in printed.splitlines()[2]
    assert "not a standard's values, and no verdict" in printed
    assert "Strengths are those of 2:1 cores" in printed
    page = Path("report.html").read_text(encoding="utf-8")
    assert all(words in page for words in ("33.92", "Strength against rebound", "Matthews", "SHA-256"))


def test_us_units_convert_the_output(cli):
    si, us = (json.loads(cli("assess", EXAMPLE, "--json", "--units", units).stdout) for units in ("si", "us"))
    assert us["locations"][0]["lower"] == pytest.approx(145.038 * si["locations"][0]["lower"], rel=1e-5)
    assert us["regions"][0]["mean"] == pytest.approx(145.038 * si["regions"][0]["mean"], rel=1e-5)


def test_estimates_are_not_read_back_as_cores(cli):
    cli("assess", EXAMPLE, "--output", "locations.csv")
    assert assess("locations.csv").cores.empty


def test_a_chosen_standard_leads_and_methods_are_compared(simulate):
    result = assess(simulate(cores=9)[0], standard="en13791-8.1", method="line", core_size="2:1")
    report = report_of(result)
    assert "EN 13791" in of_kind(report, Headline)[0].label
    assert list(result.methods["method"]) == ["line"]
    assert any(getattr(block, "title", "") == "Leave-one-out errors" for block in report.blocks)


def test_floors_over_one_another_get_a_map_each(survey):
    table = survey.assign(x=survey.index % 6, y=survey.index // 6 % 5, region=np.repeat(["1st", "2nd"], 30))
    for report in (
        report_of(assess(table, required=20, core_size="2:1")),
        report_of(plan_cores(table, 3)),
    ):
        figures = of_kind(report, Figure)
        assert [figure.title[-3:] for figure in figures if figure.site_map] == ["1st", "2nd"]
        assert all(draw(figure, "png").data.startswith(b"\x89PNG") for figure in figures)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("columns", "answer"),
    [
        ({"rebound": [30]}, "Indicative range"),
        ({"velocity": [4000] * 3, "core strength": [25] * 3}, "Estimated mean"),
        ({"core strength": [20, 24, 27]}, "Estimated mean"),
        ({"rebound Q": [40, 45], "x": [0, 1], "y": [0, 0]}, "Strength"),
    ],
)
def test_the_least_surveys_have_a_report(columns, answer):
    report = report_of(assess(pd.DataFrame(columns), required=20, core_size="2:1"))
    assert of_kind(report, Headline)[0].label == answer
    assert all(draw(figure, "svg").data for figure in of_kind(report, Figure))


def test_a_plan_says_when_cores_stop_paying(simulate):
    report = report_of(plan_cores(simulate(cores=0)[0], 15))
    assert any(note.text.startswith("After core") for note in of_kind(report, Note))


def test_a_checker_is_told_the_basis_and_units_of_the_working(cli, tmp_path):
    report = tmp_path / "cube.html"
    options = ("--basis", "cube", "--units", "us", "--checker-appendix")
    assert cli("assess", "--example", *options, "--report", report).exit_code == 0
    page = report.read_text(encoding="utf-8")
    assert "Core as a cube" in page
    assert "The tables divide by 0.82" in page
    assert "fck" not in page


@pytest.mark.parametrize("standard", [None, "en13791-8.2"])
def test_velocities_are_graded_only_when_asked(standard, tmp_path):
    for grades in (None, "is516"):
        result = assess(EXAMPLES / "site-readings-simulated.csv", standard=standard, velocity_grades=grades)
        result.report(tmp_path / "r.html")
        assert ("oubtful" in (tmp_path / "r.html").read_text(encoding="utf-8")) == bool(grades)


def tables_of(result):
    return {table.title: table.frame for table in of_kind(report_of(result), Table)}


@pytest.mark.parametrize("bar", ["none", "along"])
def test_a_characteristic_strength_can_be_redone_from_the_printed_figures(simulate, bar):
    table = simulate(cores=8)[0].assign(floor=["Ground", "First"] * 30)
    table.loc[0, ["core strength", "core bar"]] = 12, bar  # rejected, it still lowers the value
    result = assess(table, core_size="2:1", basis="cube")
    tables = tables_of(result)
    assert tables["Estimated strength of each region"]["region"].tolist() == ["Ground", "First"]
    printed = tables["Chance of a test under the characteristic strength"].round(4)
    for region, value in result.regions[["region", "characteristic"]].to_numpy():
        at = printed[printed["region"] == region]
        chances = norm.cdf(1.645 * (np.cbrt(0.82 * value) - at["u"]) / (at["k"] * at["s"]))
        assert chances.sum() / 30 == pytest.approx(0.05, abs=0.0005)


def test_the_laboratorys_numbers_stand_beside_the_cores(survey, tmp_path):
    cores = survey.dropna()[["location", "core strength"]].assign(**{"Lab ref": list("VWXYZ")})
    result = assess(survey.drop(columns="core strength"), core_results=cores[::-1], core_size="2:1")
    result.report(tmp_path / "job.xlsx")
    for assessment in (result, assess(tmp_path / "job.xlsx")):
        assert tables_of(assessment)["Cores"]["core_name"].tolist() == list("VWXYZ")


def test_a_large_regions_chances_are_left_to_the_workbook(simulate):
    tables = tables_of(assess(simulate(size=1500)[0]))
    assert tables["Check of the characteristic strength"]["mean"].tolist() == [pytest.approx(5, abs=0.01)]
    assert "Chance of a test under the characteristic strength" not in tables


def test_no_label_of_a_map_is_cut_off():
    result = assess(EXAMPLES / "frame-simulated.csv", core_results=EXAMPLES / "frame-cores-simulated.csv")
    maps = [block for block in report_of(result).blocks if isinstance(block, Figure) and block.site_map]
    images = [np.asarray(Image.open(io.BytesIO(draw(figure, "png").data)).convert("L")) for figure in maps]
    assert [image[:, [0, -1]].min() for image in images] == [255] * 3
