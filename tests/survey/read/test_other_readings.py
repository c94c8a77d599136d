"""An unread column is asked about when, and only when, a verdict depends on it. The surveys are simulated."""

import numpy as np
import pandas as pd
import pytest

from situcrete import InputError, assess
from situcrete.survey.notices import other_readings
from tests.survey.helpers import warnings_of

SIZE = 36
CORED = np.arange(SIZE) % 4 == 0


def survey(seed=0, weak=0.0):
    """The last third of the locations is weaker by this share."""
    rng = np.random.default_rng(seed)
    strength = rng.normal(30, 3, SIZE) * np.where(np.arange(SIZE) >= 24, 1 - weak, 1)
    return pd.DataFrame(
        {
            "location": [f"P{number}" for number in range(SIZE)],
            "rebound": np.round(15 + 0.65 * strength + rng.normal(0, 1, SIZE)),
            "velocity (m/s)": np.round(3000 + 35 * strength + rng.normal(0, 50, SIZE)),
            "core strength (MPa)": np.where(CORED, np.round(strength + rng.normal(0, 1.5, SIZE), 1), np.nan),
            "diameter (mm)": np.where(CORED, 100, np.nan),
            "length (mm)": np.where(CORED, 200, np.nan),
        }
    )


def question(table, **options):
    with pytest.raises(InputError) as raised:
        assess(table, **options)
    (notice,) = raised.value.notices
    for answer in notice.answers:
        assess(table, column=[answer.value], **options)  # every answer settles it
    return notice


def with_more_cores(header, values):
    table = survey().drop(columns=["diameter (mm)", "length (mm)"])
    table.loc[[1, 2], header] = values
    return table


@pytest.mark.parametrize(
    ("header", "values"), [("Wynik", [14, 16]), ("Lab B (MPa)", [14, 16]), ("再検査 (psi)", [2030.5, 2320.6])]
)
def test_weak_cores_in_a_second_column(header, values):
    table = with_more_cores(header, values)
    answer = question(table).answers[0]
    one_column = assess(with_more_cores("core strength (MPa)", [14, 16]))
    assert assess(table, column=[answer.value]).regions["characteristic"][0] == pytest.approx(
        one_column.regions["characteristic"][0], rel=1e-3
    )


def test_cores_that_lower_nothing_are_named_beside_the_verdict():
    usual = assess(survey()).locations["strength"][[1, 2]].round(1).tolist()
    assert "Lab B" in " ".join(warnings_of(assess(with_more_cores("Lab B (MPa)", usual))))


@pytest.mark.parametrize(
    ("header", "cells"),
    [("Lab B", [12, 13, "not tested"]), ("Lab B (MPa)", [12, 13, 14]), ("Lab B (kN)", [90, 95, 99])],
)
def test_cores_that_cannot_be_tried_are_asked_about(header, cells):
    table = survey().assign(**{header: pd.Series(dict(zip([1, 2, 3], cells, strict=True)))})
    with pytest.raises(InputError, match="no result yet"):
        assess(table)


def test_two_columns_may_both_be_named_as_cores():
    table = pd.DataFrame(
        {"rebound": [30, 31, 35, 33], "A (MPa)": [25, 20, 29, None], "B (MPa)": [None, 12, None, 27]}
    )
    result = assess(table, column={"A (MPa)": "core strength", "B (MPa)": "core strength"})
    assert result.cores["as_tested"].tolist() == [25, 12, 29, 27]


def test_a_weaker_second_core_at_a_location_counts():
    table = survey()
    table.loc[[0, 4], "Retest (MPa)"] = [15, 16]
    result = assess(table, column=[question(table).answers[0].value])
    assert result.cores["as_tested"][:2].tolist() == [15, 16]


def test_the_only_cores_under_an_unknown_header():
    table = survey().rename(columns={"core strength (MPa)": "Wytrzymałość (MPa)"})
    assert question(table.iloc[:, :4]).answers[0].value.endswith("=core strength")


@pytest.mark.parametrize(
    ("columns", "meaning"),
    [
        ({"Stan": np.where(CORED, "air dried", "")}, "core moisture"),
        ({"Kierunek": np.where(CORED, "horizontal", "up")}, "direction"),
        ({"Úhel": np.where(CORED, 0, 90)}, "direction"),
    ],
)
def test_a_column_is_known_by_its_cells(columns, meaning):
    table = survey().assign(**columns)
    with pytest.raises(InputError) as raised:
        assess(table)
    assert raised.value.notices[0].answers[0].value.endswith(f"={meaning}")


def test_the_ratio_of_square_cores():
    table = survey().iloc[:, :4]
    table.loc[CORED, "Rozměr"] = 1.0
    with pytest.raises(InputError) as raised:
        assess(table)
    assert raised.value.notices[0].answers[0].value == "Rozměr=core ratio"


def test_a_length_and_a_diameter_that_are_both_unread():
    table = survey().rename(columns={"diameter (mm)": "Bit (mm)", "length (mm)": "Capped\n(mm)"})
    table.loc[CORED, "Capped\n(mm)"] = 102
    with pytest.raises(InputError) as raised:
        assess(table)
    first, second = raised.value.notices
    result = assess(table, column=[first.answers[0].value, second.answers[1].value])
    assert result.survey.locations["core_ratio"][0] == 1.02


def test_carbonation_is_told_from_cover():
    table = survey().drop(columns="velocity (m/s)").assign(**{"Głębokość (mm)": np.where(CORED, 0, 20)})
    with pytest.raises(InputError, match="carbonation"):
        assess(table)
    assess(table.assign(**{"Głębokość (mm)": np.resize([25, 30, 35], SIZE)}))


def test_velocities_that_show_weak_concrete():
    table = survey().rename(columns={"velocity (m/s)": "Prędkość (m/s)"})
    table.loc[~CORED, "Prędkość (m/s)"] -= 500
    assert question(table).answers[0].value.endswith("=velocity")


@pytest.mark.parametrize("names", [("I", "II", "III"), (1, 2, 3), ("2026-05-04", "2026-05-11", "2026-05-18")])
def test_a_weak_placement(names):
    table = survey(weak=0.3).assign(Betonáž=np.repeat(names, 12))
    assert f'"{names[2]}" tests weaker' in question(table).text


def test_a_weak_placement_within_a_region_and_named_once():
    named = np.where(np.arange(SIZE) % 12, "", np.repeat(["a", "b", "c"], 12))
    table = survey(weak=0.3).assign(floor="Roof", Lot=named)
    regions = assess(table, column=[question(table).answers[0].value]).regions
    assert regions["region"].tolist() == ["Roof / a", "Roof / b", "Roof / c"]


def test_a_pass_that_flips_counts_though_the_groups_differ_by_chance():
    table = pd.DataFrame(
        {"core strength": [23, 25, 27, 25, 27, 29], "diameter": 100, "length": 200, "Truck": list("AAABBB")}
    )
    assert 'not met in "A"' in question(table, specified_strength=30).text
    assess(table, specified_strength=28)


def healthy(seed):
    rng = np.random.default_rng(seed)
    table = survey(seed)
    return table.assign(
        Operator=rng.choice(["AB", "CD"], SIZE),
        Date=np.repeat(["2026-05-04", "2026-05-05"], 18),
        Grid=[f"{'ABCDEF'[n % 6]}{n // 6}" for n in range(SIZE)],
        Element=rng.choice(["beam", "column", "slab"], SIZE),
        Quality=np.where(table["velocity (m/s)"] > 4050, "excellent", "good"),
        Remarks=np.where(rng.random(SIZE) < 0.2, "painted", ""),
        **{
            "Cover (mm)": np.where(CORED, 30, np.nan),
            "Density (kg/m3)": np.where(CORED, rng.normal(2350, 30, SIZE), np.nan),
            "Estimated (MPa)": 0.02 * table["rebound"] ** 2,
            "Corrected (MPa)": 0.9 * table["core strength (MPa)"],
        },
    )


def test_healthy_files_are_seldom_asked_about():
    asked = 0
    for seed in range(50):
        try:
            assess(healthy(seed))
        except InputError:
            asked += 1
    assert asked <= 3  # at a rate of 2 %, 49 runs in 50 have no more


def test_guesses_past_the_limit_are_asked_about(monkeypatch):
    monkeypatch.setattr(other_readings, "MOST_TRIALS", 0)
    with pytest.raises(InputError, match="Lab B"):
        assess(with_more_cores("Lab B (MPa)", [30, 30]))


def test_groups_that_are_named_as_floors_are_tried_however_alike_they_test():
    parts = np.repeat([1, 2, 3], SIZE // 3)
    assess(survey().assign(Ouvrage=[f"Crew {part}" for part in parts]))
    assert question(survey().assign(Ouvrage=[f"Floor {part}" for part in parts])).code == "groups-differ"
