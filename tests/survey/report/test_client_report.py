"""The assessment as a client gets it."""

import html
import re

import pandas as pd
import pytest

from benchmarks.simulated.drawings import floor_survey
from situcrete import assess, plan_cores
from situcrete.report.blocks import Heading, Headline, Note, Steps, Table
from situcrete.report.text import print_table

SURVEY = floor_survey(24, floors=2, cores=12).drop(columns=["x (m)", "y (m)"])


def issued(result):
    return result.job.describe(result, "issued").blocks


def sections(result):
    return [block.text for block in issued(result) if isinstance(block, Heading) and block.level == 1]


def tables(result):
    return {block.title: block for block in issued(result) if isinstance(block, Table)}


def words(result):
    page = result.report_bytes(".html").decode().partition("</style>")[2]
    return html.unescape(re.sub(r"<[^>]+>", " ", page))


def test_the_sections_are_in_order_and_an_empty_one_is_left_out():
    usual = ["Summary", "Scope and structure", "Methods", "Results", "Appendix A. Factual record"]
    assert sections(assess(SURVEY))[:5] == usual
    texts = {"conclusions": "Sound.", "structure": "A frame.", "recommendations": "- Confirm `the` cover."}
    result = assess(SURVEY, **texts)
    assert sections(result)[4] == "Recommendations"
    order = ["Summary", "Sound.", "Scope and", "A frame.", "Methods", "Confirm `the` cover.", "signature"]
    assert order == sorted(order, key=words(result).index)


def test_the_working_is_for_the_checker_and_the_workbook():
    result = assess(SURVEY)
    assert not re.search("Covariance|Coefficients|Chance|To redo|ACI", words(result))
    assert "Covariances" in words(assess(SURVEY, checker_appendix=True))
    full = result.job.describe(result).blocks
    assert any(isinstance(block, Table) and block.title.startswith("Covariances") for block in full)


@pytest.mark.parametrize(
    ("family", "own", "foreign"),
    [
        ("en13791", ["EN 13791:2019", "EN 12504-2:2021", "fck,is"], "ACI|ASTM|NTC"),
        ("aci", ["ACI 214.4R-21", "ASTM C805/C805M-18", "f'c,eq"], r"EN 1\d|Eurocode|fck"),
    ],
)
def test_a_report_keeps_to_its_family_and_says_once_what_is_unconfirmed(family, own, foreign):
    text = words(assess(SURVEY, standard=family))
    assert all(name in text for name in own)
    assert not re.search(foreign, text)
    assert text.lower().count("unconfirmed") == 1


def test_a_warning_keeps_its_finding_and_loses_its_advice_about_the_software():
    survey = SURVEY.copy()
    survey.loc[1, ["R9", "R10"]] = None
    result = assess(survey)
    assert any("`rebound_rule`" in notice.text for notice in result.notices)
    assert words(result).count("impacts at T2 are void") == 1
    assert "rebound rule" not in words(result)


def test_the_record_has_every_impact_however_the_sheet_lays_them_out():
    impacts = [f"R{number}" for number in range(1, 11)]
    in_rows = SURVEY.melt("Location", impacts, value_name="Rebound").drop(columns="variable")
    for sheet in (SURVEY, in_rows.sort_values("Location", kind="stable")):
        record = tables(assess(sheet))["Site readings"].frame.set_index("Location")
        assert " ".join(map(str, SURVEY.loc[6, impacts])) in record.loc["T7"].tolist()


def test_the_laboratorys_own_columns_are_in_the_record():
    cores = SURVEY.dropna()[["Location", "Core strength (MPa)"]].assign(Density=2310, Failure="Conical")
    survey = SURVEY.filter(["Location", "Floor", "Path (mm)", "Transit time (µs)"])
    record = tables(assess(survey, core_results=cores, core_size="2:1"))["Laboratory results"].frame
    assert record[["Density", "Failure"]].drop_duplicates().to_numpy().tolist() == [["2310", "Conical"]]


def test_a_grid_reference_stands_beside_its_location():
    grid = SURVEY.set_index("Location")["Grid"]
    listed = tables(assess(SURVEY))["Weakest locations"], tables(plan_cores(SURVEY, 3))["Drilling order"]
    for table in listed:
        assert table.frame["Grid"].tolist() == grid[table.frame["location"]].tolist()


def test_a_cores_strength_can_be_redone_from_its_printed_size():
    cores = pd.DataFrame(
        {"Core load (lbf)": [41000, 43000], "Core diameter (in)": 3.744, "Core length (in)": 7.3}
    )
    result = assess(cores, units="us")
    table = print_table(tables(result)["Cores"], result.settings.show)
    row = dict(zip(table.headers, table.rows[0], strict=True))
    area = 3.14159 * float(row["D (in)"]) ** 2 / 4
    assert float(row["Load (lbf)"]) / area == pytest.approx(float(row["As tested (psi)"]), abs=1)


def test_a_comparison_with_no_cores_gives_no_strength():
    text = words(assess(SURVEY.filter(regex="^(?!Core)"), reference="L2"))
    assert "the reference, L2" in text
    assert "MPa" not in text


def test_the_terminal_warns_only_of_what_it_shows_and_still_offers_one_mix():
    survey = SURVEY.copy()
    uncored = survey.filter(regex="(?i)core").isna().all(axis=1)
    survey.loc[survey.index[uncored][:3], "Floor"] = "Roof"
    result = assess(survey, standard="en13791")

    def notes(view):
        return [block for block in result.job.describe(result, view).blocks if isinstance(block, Note)]

    assert any("ranges are therefore wider" in note.text for note in notes("full"))
    assert not any("ranges are therefore wider" in note.text for note in notes("summary"))
    (reason,) = [note for note in notes("summary") if note.text.startswith("Roof: Needs a core")]
    assert [answer.value for answer in reason.answers] == ["one mix"]


def test_a_remark_and_an_exclusion_stand_once_in_the_body():
    survey = SURVEY.drop(columns=SURVEY.filter(like="Core").columns).assign(Remarks="", Exclude="")
    survey.loc[0, "Remarks"], survey.loc[3, "Exclude"] = "honeycombed", "plastered"
    cores = SURVEY.dropna()[["Location", "Core strength (MPa)"]].drop(index=3, errors="ignore")
    cores["Remarks"] = ["voided", *[""] * (len(cores) - 1)]
    survey.loc[cores.index[0], "Remarks"] += " damp"
    result = assess(survey, core_results=cores, core_size="2:1")
    paragraphs = " ".join(block.text for block in issued(result) if isinstance(block, Note))
    assert not re.search("honeycombed|voided|plastered|no usable reading", paragraphs)
    remarks = " ".join(tables(result)["Remarks"].frame["remarks"])
    assert all(word in remarks for word in ("honeycombed", "voided", "damp"))
    assert tables(result)["Excluded by the engineer"].frame["reason"].tolist() == ["plastered"]
    assert "no-reading" not in [notice.code for notice in result.notices]


def test_the_standards_answers_follow_the_file_and_a_group_is_worked():
    survey = SURVEY.replace({"Floor": {"L1": "Ground", "L2": "First"}})
    result = assess(survey, standard="en13791", adopt="Frame=*")
    answers = [block.label for block in issued(result) if isinstance(block, Headline)]
    assert [label.partition(":")[0] for label in answers] == ["Ground", "First"]
    worked = [block for block in issued(result) if isinstance(block, Steps) and "13791" in block.title]
    assert [block.title.partition(":")[0] for block in worked] == ["Ground", "First", "Frame"]
    assert worked[-1].steps[-1].value == pytest.approx(result.adopted["fck"].item())


def test_the_mean_that_a_remark_speaks_of_is_shown():
    assert "mean" in tables(assess(SURVEY, standard="en13791"))["Values for design"].frame


def test_the_checkers_appendix_keeps_to_the_family_too():
    options = {"standard": "ntc", "knowledge_level": 1, "floor_area": 300, "checker_appendix": True}
    assert "ACI" not in words(assess(SURVEY.drop(columns="Element", errors="ignore"), **options))


def test_numbered_locations_keep_their_grid_reference_beside_the_carbonation():
    survey = SURVEY.assign(Location=range(len(SURVEY), 0, -1), Carbonation=3, Cover=25)
    table = tables(assess(survey, structure_age=30))["Carbonation at each location"].frame
    assert table["Grid"].tolist() == survey["Grid"].tolist()


@pytest.mark.parametrize("suffix", [".html", ".docx", ".xlsx"])
def test_a_frame_with_numbered_locations_is_reported_and_keeps_its_numbers(suffix):
    result = assess(SURVEY.assign(Location=range(len(SURVEY), 0, -1)))
    assert result.locations["location"].tolist() == list(range(len(SURVEY), 0, -1))
    assert result.report_bytes(suffix)
