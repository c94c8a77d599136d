import pandas as pd
import pytest

from situcrete import InputError, assess, plan_cores
from situcrete.report.blocks import Headline, Steps, Table
from situcrete.report.text import print_table

SLAB = [35.0, 33.5, 36.0, 32.0, 34.5, 33.0]
CHECKED = {"checked_by": "The checker", "checked_edition": "BS EN 13791:2019"}


def judge(cores, size="100x100", **options):
    table = cores if isinstance(cores, dict) else {"core strength": cores}
    return assess(pd.DataFrame(table), core_size=None if "core length" in table else size, **options)


def verdicts(result):
    table = result.standards
    return table.loc[table["verdict"] != "", ["route", "verdict"]].to_numpy().tolist()


def reason(result, route):
    return result.standards.set_index("route")["reason"][route]


def blocks(result, kind):
    return [block for block in result.job.describe(result).blocks if isinstance(block, kind)]


@pytest.mark.parametrize(
    ("specified", "route", "limits"),
    [
        ("c30 / 37", "en13791-9", [26.35, 22.1]),
        ("M25", "is456", [21.25, 18.75]),
        ("Rck 30", "ntc2018", [25.5]),
        ("4000 psi", "aci318", [23.442, 20.684]),
        (30, "aci318", [25.5, 22.5]),
    ],
)
def test_the_class_chooses_one_rule_and_it_alone_leads(specified, route, limits):
    result = judge(SLAB, specified_strength=specified, volume=90, **CHECKED)
    assert verdicts(result) == [[route, "met"]]
    assert result.acceptance["limit"].tolist() == pytest.approx(limits, abs=0.001)
    assert [headline.value for headline in blocks(result, Headline)] == ["met"]


def test_a_number_from_python_is_in_megapascals_whatever_the_units():
    assert judge(SLAB, "1:1", specified_strength=30, units="us").acceptance["limit"][0] == 25.5


def test_clause_9_accepts_only_on_checked_figures():
    unchecked = judge(SLAB, required="C30/37")
    assert verdicts(unchecked) == [["en13791-9", "unconfirmed"]]
    assert unchecked.acceptance["value"].tolist() == pytest.approx([0.82 * 34, 0.82 * 32])
    assert [headline.value for headline in blocks(unchecked, Headline)] == ["no verdict yet"]
    earlier = CHECKED | {"checked_edition": "EN 13791:2007", "volume": 90}
    assert verdicts(judge(SLAB, required="C30/37", **earlier)) == [["en13791-9", "unconfirmed"]]
    assert verdicts(judge(SLAB, required="C35/45")) == [["en13791-9", "not met"]]


def test_a_record_replaces_unconfirmed_for_its_own_standard(tmp_path):
    result = judge(SLAB, standard="aci562", checked_by="The checker", checked_edition="ACI 562-19")
    rows = result.standards.set_index("route")
    assert rows.loc["aci562", ["unconfirmed", "checked"]].tolist() == [
        "",
        "Checked against ACI 562-19 by The checker",
    ]
    assert rows["unconfirmed"]["aci318"]
    result.report(tmp_path / "r.html")
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "by The checker" in page
    assert "nconfirmed" not in page


@pytest.mark.parametrize(
    "options",
    [
        {"specified_strength": "C30/35"},
        {"specified_strength": "M25", "required": "C30/37"},
        {"specified_strength": 30, "required": "C30/37"},
        {"checked_by": "The checker"},
        CHECKED | {"checked_edition": "EN 13791"},
    ],
)
def test_options_that_are_refused(options):
    with pytest.raises(InputError):
        judge(SLAB, **options)


def test_clause_9_counts_cores_by_volume(cored):
    assert "two more cores" in reason(judge(SLAB, required="C30/37", volume=100), "en13791-9")
    assert "split it" in reason(judge(SLAB, required="C30/37", volume=200), "en13791-9")
    assert verdicts(judge([29, 30, 31], required="C30/37", volume=25, **CHECKED))[0][1] == "met"
    with pytest.raises(InputError, match="Set cores to 8"):
        plan_cores(cored([]), 4, specified_strength="C30/37", volume=100)


@pytest.mark.parametrize("cores", [SLAB, [29, 30, 31]])
def test_clause_9_accepts_no_concrete_of_unknown_volume(cores):
    result = judge(cores, required="C30/37", **CHECKED)
    assert verdicts(result) == [["en13791-9", "unconfirmed"]]
    assert [headline.value for headline in blocks(result, Headline)] == ["no verdict yet"]
    assert [notice.answers[0].setting for notice in result.notices if notice.severity == "warning"] == [
        "volume"
    ]


def test_a_class_does_not_silence_another_strength_beside_it():
    table = {"core strength": SLAB, "specified class": "M25"}
    assert verdicts(judge(table | {"specified strength": 25})) == [["is456", "met"]]
    with pytest.raises(InputError, match="not that of the specified class"):
        judge(table | {"specified strength": 45})


def test_the_core_from_a_75_mm_bit_is_not_questioned():
    result = judge([18.32, 16.58, 19.84], "69x138", specified_strength="M25")
    assert result.acceptance["value"][1] == pytest.approx(16.58 * 1.06 * 1.25)


def test_placements_in_a_column_and_in_the_names_are_one_question():
    table = {"core": ["A1", "A2", "A3", "B1", "B2", "B3"], "Pour": ["a", "A", "A", "B", "B", "B"]}
    table["core strength"] = [36, 37, 38, 26, 27, 28]
    with pytest.raises(InputError) as raised:
        judge(table, specified_strength=30)
    assert [notice.where.column for notice in raised.value.notices] == ["Pour"]
    assert verdicts(judge(table, specified_strength=30, column="Pour=ignore")) == [["aci318", "met"]]


def test_naming_a_column_does_not_pool_two_placements():
    with pytest.raises(InputError, match="another placement"):
        judge({"Wynik": [36, 37, 38, 26, 27, 28]}, specified_strength=30, column="Wynik=core strength")


def test_a_high_core_may_be_a_slip_for_a_weak_one():
    result = judge([39, 55.1, 87.4, 39.7], specified_strength="Rck 45")
    assert set(result.standards["verdict"]) == {""}
    assert ("confirm", "core 3: 87.4 MPa, 100 mm long") in {
        (a.setting, a.value) for notice in result.notices for a in notice.answers
    }


def test_an_outlier_is_shown_as_its_standard_corrects_it():
    result = judge([30.6, 26.2, 30.4, 30.4], standard="ntc2018")
    assert result.outliers["core"].tolist() == pytest.approx([26.2 * 1.08])


def test_italy_compares_like_with_like():
    assert judge([22, 26, 31], specified_strength="Rck 25", confirm="core 3").acceptance["reached"].all()
    slender = judge(SLAB, "100x200", specified_strength="Rck 30")
    assert slender.acceptance["limit"][0] == pytest.approx(0.85 * 0.83 * 30)
    assert judge(SLAB, specified_strength="C25/30", standard="ntc2018").acceptance["limit"][0] == 25.5


def test_each_placement_has_its_verdict_in_the_summary():
    table = {"region": list("ABCDE") * 3, "core strength": [30, 30, 19, 30, 30] * 3}
    result = judge(table, specified_strength="M25")
    headline = blocks(result, Headline)[0]
    assert (headline.value, headline.detail) == ("not met in 1 of 5 regions", "C")
    row = print_table(blocks(result, Table)[0], result.settings.show).rows[2]
    assert row == ("C", "M25", "21.14", "21.25", "21.14", "18.75", "not met")  # 19 × 0.89 × 1.25
    assert blocks(result, Table)[0].frame["verdict"].tolist() == ["met", "met", "not met", "met", "met"]


@pytest.mark.parametrize(("units", "found", "limit"), [("si", "25.49", "25.50"), ("us", "3698", "3699")])
def test_a_failure_is_not_printed_as_its_limit(units, found, limit):
    result = judge([25.499] * 3, "2:1", specified_strength=30, units=units)
    assert reason(result, "aci318").startswith("Not met: the mean is 84.9 %")
    assert print_table(blocks(result, Table)[0], result.settings.show).rows[0][1:3] == (found, limit)
    steps = print_table(blocks(result, Steps)[0], result.settings.show).rows
    assert [row[2].split()[0] for row in steps[2:4]] == [found, limit]


@pytest.mark.parametrize("specified", ["C30/37", "M35", "Rck 35"])
def test_no_rule_accepts_on_a_guess(specified):
    with pytest.raises(InputError, match="size"):
        judge(SLAB, None, specified_strength=specified)
    with pytest.raises(InputError, match="narrow"):
        judge([40, 41, 42], "55x55", specified_strength=specified)
    with pytest.raises(InputError, match="another placement"):
        judge(
            [26, 26.2, 26.4, 45, 46, 47] if specified == "M35" else [28, 28.2, 28.4, 45, 46, 47],
            specified_strength=specified,
            confirm=["core 4", "core 5", "core 6"],
        )
    short = {"core strength": [40, 41, 42, 15], "core length": [100, 100, 100, 80], "core diameter": 100}
    assert verdicts(judge(short, specified_strength=specified)) == []
    assert verdicts(judge([40, 41, 39, 40, 42, 140], specified_strength=specified)) == []


def test_a_mix_named_as_another_class_is_not_judged():
    result = judge({"core strength": SLAB, "mix": "C40/50"}, specified_strength="C30/37")
    assert "named C40/50" in reason(result, "en13791-9")


@pytest.mark.parametrize("mix", ["40 MPa", "C40/50", "5000 psi pump mix"])
def test_a_mix_named_by_a_higher_strength_is_not_judged(mix):
    result = judge({"core strength": SLAB, "mix": mix}, specified_strength=28)
    assert f"named {mix}" in reason(result, "aci318")


@pytest.mark.parametrize("mix", ["28 MPa", "4000 psi", "M40", "Pump mix"])
def test_a_mix_whose_name_agrees_or_states_no_strength_is_judged(mix):
    plain = verdicts(judge({"core strength": SLAB}, specified_strength=28))
    assert verdicts(judge({"core strength": SLAB, "mix": mix}, specified_strength=28)) == plain != []


def test_a_workbook_resumes_with_its_class(tmp_path):
    judge(SLAB, specified_strength="C30/37", volume=90, **CHECKED).report(tmp_path / "job.xlsx")
    assert verdicts(assess(tmp_path / "job.xlsx")) == [["en13791-9", "met"]]


def test_an_american_report_is_of_aci_alone_and_in_psi(tmp_path):
    judge(
        {"core strength (psi)": [4300, 4500, 4200]}, "4x8 in", specified_strength="4000 psi", units="us"
    ).report(tmp_path / "r.html")
    text = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert not any(word in text for word in ("MPa", "EN 1", "estimate"))


def test_a_verdict_that_does_not_lead_is_still_shown():
    result = judge(SLAB, standard="en1990-d", specified_strength=40)
    assert [headline.label for headline in blocks(result, Headline)] == ["EN 1990, Annex D, lognormal"]
    assert any(table.title == "Against the limits" and len(table.frame) for table in blocks(result, Table))


def test_an_unread_column_of_several_classes_is_asked_about():
    with pytest.raises(InputError, match="Grade"):
        judge({"core strength": SLAB, "Grade": ["M25", "M50"] * 3}, specified_strength="M25")


def test_a_slipped_load_is_not_taken_for_a_correction():
    """The third core's typed strength is 0.82 of its load over its area, but no other is corrected."""
    typed = pd.Series([31.0, 30.0, 25.0])
    with pytest.raises(InputError, match="not load over area"):
        judge({"core strength": typed, "load (kN)": typed * 7.854 / [1, 1, 0.82]}, specified_strength=30)
