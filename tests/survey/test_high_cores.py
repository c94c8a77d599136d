import numpy as np
import pandas as pd
import pytest

from situcrete import InputError, assess, plan_cores
from situcrete.survey.report.assessment import assessment_report
from tests.survey.helpers import warnings_of


def mistyped(survey, by):
    table = survey.copy()
    table.loc[2, "core strength"] += by
    return table


def test_a_high_core_raises_nothing_until_it_is_confirmed(survey):
    table = mistyped(survey, 50)
    held, confirmed = assess(table), assess(table, confirm="Core  l002")
    without = assess(mistyped(survey, np.nan))
    [notice] = [notice for notice in held.notices if notice.code == "high-core"]
    assert "L002" in notice.text and notice.answers[0].value.startswith("core L002: ")
    assert held.locations["strength"].equals(without.locations["strength"])
    for other in (without, confirmed):
        assert (held.locations["lower"] <= other.locations["lower"]).all()
        assert held.regions["characteristic"][0] <= other.regions["characteristic"][0]
    assert confirmed.regions["mean"][0] > held.regions["mean"][0] + 5


def test_other_conversions_do_without_it_too(survey):
    held, without = (assess(mistyped(survey, by), method="line") for by in (50, np.nan))
    assert held.converted["line"].equals(without.converted["line"])
    assert assessment_report(held).blocks


def test_a_plan_names_it(survey):
    assert "high-core" in {notice.code for notice in plan_cores(mistyped(survey, 50), 2).notices}


def test_a_stray_reading_at_a_core_raises_no_bound(survey):
    table = survey.drop(columns="velocity")
    stray, unread = (
        assess(table.assign(rebound=table["rebound"].mask(table.index == 1, reading)))
        for reading in (86, np.nan)
    )
    assert "The reading at the core L001" in " ".join(warnings_of(stray))
    assert (stray.locations["lower"] <= unread.locations["lower"]).all()


def test_a_low_core_lowers_at_once(survey):
    low = assess(mistyped(survey, -0.8 * survey["core strength"][2]))
    assert not low.locations["unconfirmed_core"].any()
    assert low.regions["characteristic"][0] < assess(survey).regions["characteristic"][0] - 2


def test_healthy_surveys_are_left_alone(simulate):
    assert not any(assess(simulate(seed=seed)[0]).locations["unconfirmed_core"].any() for seed in range(20))


def test_the_weakest_locations_include_cored_ones_and_their_remarks(survey):
    table = survey[["location"]][:9].assign(
        **{"core strength": [30, 31, 29, 33, 32, 28, 34, 30, 22], "remarks": [""] * 8 + ["Honeycombed"]}
    )
    blocks = assessment_report(assess(table)).blocks
    [weakest] = [block.frame for block in blocks if getattr(block, "title", "") == "Weakest locations"]
    assert weakest["location"].tolist()[:3] == ["L008", "L005", "L002"]
    assert weakest["remarks"].iloc[0].startswith("Honeycombed")


def test_a_core_that_is_high_but_plausible_is_named_and_counts(simulate):
    table = simulate(cores=10)[0]
    result = assess(mistyped(table, 0.75 * table["core strength"][2]))
    assert "The core at L002, 60.0 MPa, is well above" in " ".join(warnings_of(result))
    assert not result.locations["unconfirmed_core"].any()
    assert result.regions["characteristic"][0] < assess(table).regions["characteristic"][0]


def test_a_rather_high_core_raises_no_value_for_design_until_it_is_confirmed(survey):
    table = mistyped(survey, 0.4 * survey["core strength"][2])
    doubted, confirmed, without = (
        assess(variant, core_size="2:1", confirm=said)
        for variant, said in ((table, ()), (table, "core L002"), (mistyped(survey, np.nan), ()))
    )
    [notice] = [notice for notice in doubted.notices if notice.code == "rather-high-core"]
    assert notice.answers[0].value.startswith("core L002: ")
    assert doubted.locations.equals(confirmed.locations)
    assert doubted.design["fck"][0] == min(without.design["fck"][0], confirmed.design["fck"][0])
    assert doubted.design["mean"][0] == without.design["mean"][0] < confirmed.design["mean"][0] - 1
    assert assessment_report(doubted).blocks


def test_one_core_of_another_size_raises_no_value_for_design(survey):
    square = survey.assign(**{"L/D": np.where(survey["core strength"].notna(), 1.0, np.nan)})
    slipped = square.copy()
    slipped.loc[square["core strength"].idxmin(), "L/D"] = 2
    clean, doubted = (assess(variant).design.iloc[0] for variant in (square, slipped))
    confirmed = assess(slipped, confirm=f"core {survey['location'][square['core strength'].idxmin()]}")
    assert doubted["fck"] <= clean["fck"]
    assert doubted["mean"] == clean["mean"] < confirmed.design["mean"][0]


def test_a_slip_among_cores_alone_gives_no_class_until_it_is_answered():
    table = pd.DataFrame({"location": list("ABCDE"), "core strength": [27.0, 29.1, 42.3, 28.2, 26.4]})
    options = {"standard": "en1990-d", "core_size": "100x200"}
    held = assess(table, **options)
    assert not held.standards["applies"].any()
    assert held.design["strength_class"][0] == ""
    [notice] = [notice for notice in held.notices if notice.code == "rather-high-core"]
    assert [answer.setting for answer in notice.answers] == ["confirm", "exclude_core"]

    assert assess(table, confirm="core C", **options).standards["applies"][0]
    excluded = assess(table, exclude_core="c=figures transposed", **options)
    assert excluded.design["fck"][0] == assess(table.drop(index=2), **options).design["fck"][0]
    assert excluded.exclusions.iloc[0, -1] == "figures transposed"
    for statement in ("C", "Z=cracked"):
        with pytest.raises(InputError, match="Name a core and your reason"):
            assess(table, exclude_core=statement, **options)
