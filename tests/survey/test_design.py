import numpy as np
import pandas as pd
import pytest

from situcrete import InputError, assess, plan_cores
from situcrete.jobs.job import EXAMPLES
from situcrete.report.blocks import Table
from situcrete.report.text import print_table
from situcrete.survey.report.assessment import assessment_report

FRAME, CORES = EXAMPLES / "frame-simulated.csv", EXAMPLES / "frame-cores-simulated.csv"


def of_strength(fck, **options):
    """Approach B gives the mean less 7 MPa."""
    cores = pd.DataFrame({"core strength": [fck + 7] * 3})
    return assess(cores, **{"core_size": "2:1", "standard": "en13791-2007", **options})


@pytest.mark.parametrize(
    ("fck", "edition", "name", "ecm", "fctm"),
    [
        (20, 2004, "C20/25", 30.0, 2.2),
        (30, 2004, "C30/37", 32.8, 2.9),
        (50, 2004, "C50/60", 37.3, 4.1),
        (70, 2004, "C70/85", 40.7, 4.6),
        (19, 2023, "C16/20", 28.5, 2.1),
        (64, 2023, "C60/75", 39.5, 4.4),
    ],
)
def test_eurocode_values(fck, edition, name, ecm, fctm):
    row = of_strength(fck, eurocode=edition).design.iloc[0]
    assert row[["source", "fck", "strength_class", "fcm"]].tolist() == ["en13791-2007", fck, name, fck + 8]
    assert row[["ecm", "fctm"]].tolist() == pytest.approx([ecm, fctm], abs=0.05)


@pytest.mark.parametrize(("level", "factor"), [(1, 1.35), (2, 1.2), (3, 1), (None, np.nan)])
def test_the_mean_over_the_confidence_factor(level, factor):
    value = of_strength(20, knowledge_level=level).design["mean_over_cf"][0]
    assert value == pytest.approx(27 / factor, nan_ok=True)


def test_nothing_is_raised_unless_asked_and_cubes_become_cylinders():
    assert of_strength(17, in_situ_factor=0.85).design["fck"][0] == pytest.approx(20)
    square = of_strength(30, core_size="1:1").design
    assert (square["fck"][0], square["mean"][0]) == pytest.approx((0.82 * 30, 0.82 * 37))


@pytest.mark.parametrize("standard", [None, "en1990-d", "en13791-2007"])
def test_design_values_do_not_depend_on_the_basis(survey, standard):
    cylinder, cube = (
        assess(survey, core_size="2:1", standard=standard, basis=b) for b in ("cylinder", "cube")
    )
    pd.testing.assert_frame_equal(cylinder.design, cube.design)
    own = cylinder.standards["value"] if standard else cylinder.regions["characteristic"]
    assert cylinder.design[["source", "fck"]].iloc[0].tolist() == [standard or "estimate", own[0]]


def test_no_value_without_support(survey):
    assert assess(survey).design[["fck", "remark"]].fillna(0).iloc[0].tolist() == [0, "Needs the core size."]
    lacking = assess(survey, core_size="2:1", standard="en13791-8.1", knowledge_level=1).design
    assert lacking[["fck", "mean_over_cf"]].isna().all(axis=None)
    assert "three more cores" in lacking["remark"][0]
    light = of_strength(30, lightweight=True).design.iloc[0]
    assert (light["fck"], light["strength_class"], np.isnan(light["ecm"])) == (30, "", True)


def test_a_strength_is_not_printed_as_the_class_that_it_misses():
    result = of_strength(24.98)
    table = next(b for b in assessment_report(result).blocks if isinstance(b, Table) and len(b.frame))
    assert print_table(table, result.settings.show).rows[0][:2] == ("24.9", "C20/25")


def test_a_guess_that_lowers_the_design_is_asked_about(survey):
    other = survey.assign(**{"fc carota 2": np.where(survey.index.isin([7, 8, 9]), [9, 11, 10] * 20, np.nan)})
    with pytest.raises(InputError, match="falls"):
        assess(other, core_size="2:1", knowledge_level=2)


def test_the_frame_runs_from_a_plan_to_a_class_for_each_floor():
    planned = plan_cores(FRAME, 6, knowledge_level=2).locations["location"]
    assert sorted(planned) == pd.read_csv(CORES, skiprows=1)["location"].tolist()
    result = assess(FRAME, core_results=CORES, knowledge_level=2)
    design = result.design.set_index("region")
    assert design["strength_class"].str.startswith("C").all()
    assert design["fck"]["Ground"] > design["fck"]["First"] > design["fck"]["Second"]
    assert result.testing.query("rules == 'en1998-3'")["verdict"].tolist() == ["met"] * 3


def test_testing_that_falls_short_is_said_beside_the_answer():
    result = assess(FRAME, core_results=CORES, knowledge_level=3)
    assert [notice.severity for notice in result.notices if notice.code == "testing-falls-short"] == [
        "warning"
    ]
    italian = assess(FRAME, core_results=CORES, knowledge_level=3, floor_area=300)
    assert italian.testing.groupby("rules")["level"].min().to_dict() == {"circolare": 3, "en1998-3": 2}
    assert not any(notice.code == "testing-falls-short" for notice in italian.notices)
    for job in (assess, lambda table, **options: plan_cores(table, 9, **options)):
        with pytest.raises(InputError, match="area"):
            job(FRAME, core_results=CORES, knowledge_level=3, testing_rules="circolare")


@pytest.mark.parametrize(
    ("options", "cores"),
    [
        ({"knowledge_level": 3}, 9),
        ({"knowledge_level": 3, "floor_area": 300}, 6),
        ({"knowledge_level": 3, "floor_area": 1200}, 24),  # of 12, the other 12 locations replace 4
        ({"knowledge_level": 2, "standard": "en1990-d"}, 9),
    ],
)
def test_a_plan_meets_the_counts_with_the_fewest_cores(options, cores):
    with pytest.raises(InputError, match=f"Set cores to {cores} "):
        plan_cores(FRAME, cores - 1, **options)
    drilled = plan_cores(FRAME, cores, **options).locations[["location", "rebound"]]
    sheet = drilled.rename(columns={"rebound": "core strength"})
    result = assess(FRAME, core_results=sheet, core_size="2:1", **options)
    assert not any(notice.code == "testing-falls-short" for notice in result.notices)


def test_counts_are_not_met_by_pooling_the_types_of_element():
    frame = pd.read_csv(FRAME, skiprows=1)
    cored = frame["location"].isin(pd.read_csv(CORES, skiprows=1)["location"])
    frame["Elemento"] = np.where(cored | (frame.index % 2 == 0), "pilastro", "trave")
    with pytest.raises(InputError, match=r"too few cores in .* / trave"):
        assess(frame, core_results=CORES, knowledge_level=2)
    with pytest.raises(InputError, match="each type of element"):
        plan_cores(frame, 12, knowledge_level=2)
    pooled = assess(frame, core_results=CORES, knowledge_level=2, column="Elemento=ignore")
    assert pooled.routes.counted["verdict"].tolist() == ["met"] * 3
    assess(frame.rename(columns={"Elemento": "Operator"}), core_results=CORES, knowledge_level=2)


def test_a_rejected_core_lowers_the_mean_for_design():
    cores = pd.read_csv(CORES, skiprows=1).filter(regex="location|strength").assign(**{"L/D": 1.0})
    cores.iloc[0, 1:] = [12, 0.7]
    without, rejected = (
        assess(FRAME, core_results=taken, knowledge_level=1).design["mean_over_cf"]
        for taken in (cores[1:], cores)
    )
    assert (rejected <= without + 1e-9).all()
    assert (rejected / without).min() < 0.9


def test_a_region_with_an_unconfirmed_core_has_no_class():
    cores = pd.read_csv(CORES, skiprows=1)
    cores.iloc[0, -1] = 134.5
    design = assess(FRAME, core_results=cores, knowledge_level=2).design.set_index("region")
    assert design[["fck", "mean_over_cf"]].isna().sum(axis=1).to_dict() == {
        "First": 2,
        "Ground": 0,
        "Second": 0,
    }
    assert "F-A4 must first be confirmed" in design["remark"]["First"]


def test_a_plan_with_no_number_takes_what_the_rules_need():
    assert len(plan_cores(FRAME, None, knowledge_level=3).locations) == 9
    assert len(plan_cores(FRAME, None).locations) == 4


def test_a_small_fall_is_asked_about_only_if_it_changes_the_class():
    """The other reading takes under 1 % off the cores, and approach B gives their mean less 7 MPa."""

    def design(mean):
        cores = mean + np.array([-1, 0, 1])
        table = pd.DataFrame({"core strength": cores, "Misurata (MPa)": cores - 0.3})
        return assess(table, core_size="2:1", standard="en13791-2007").design

    assert design(33.1)["strength_class"][0] == "C25/30"
    with pytest.raises(InputError, match="the class falls from C25/30 to C20/25"):
        design(32.1)


def test_8_2_gives_an_uncored_region_no_class_unless_it_shares_the_mix():
    rebound = [*range(30, 40), 33, 34, 35]
    strength = [reading - 8 + reading % 2 for reading in rebound[:10]] + [np.nan] * 3
    table = pd.DataFrame({"region": ["A"] * 10 + ["B"] * 3, "rebound": rebound, "core strength": strength})
    asked = {"core_size": "2:1", "standard": "en13791-8.2"}
    assert assess(table, **asked).design["fck"].notna().tolist() == [True, False]
    assert assess(table, confirm="one mix", **asked).design["fck"].notna().all()


def test_cast_specimens_meet_no_count(survey):
    with pytest.raises(InputError, match="drilled cores"):
        assess(survey, core_size="2:1", laboratory=True, knowledge_level=1)
