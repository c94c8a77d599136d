"""Surveys of several mixes or regions. All are simulated."""

import numpy as np
import pandas as pd
import pytest

from situcrete import assess
from situcrete.survey.model.equation import equations, terms
from situcrete.survey.report.conversion import equation_blocks, working_blocks


@pytest.fixture
def building(simulate):
    """Floors whose readings are alike, given as (mean strength, cores)."""

    def make(*floors):
        return pd.concat(
            [
                simulate(30, cores, mean, seed, f"F{seed}-")[0].assign(region=f"Floor {seed}")
                for seed, (mean, cores) in enumerate(floors)
            ],
            ignore_index=True,
        )

    return make


def widths(result):
    return result.locations.groupby("region")["s"].mean()


def test_an_uncored_region_may_be_another_concrete(building):
    table = building((25, 5), (25, 0))
    result = assess(table)
    assert list(result.regions["characteristic"].notna()) == [True, False]
    assert "another concrete" in result.regions["remark"][1]
    [notice] = [notice for notice in result.notices if notice.code == "uncored-concrete"]
    for stated in (assess(table.assign(mix="C25")), assess(table, confirm=notice.answers[0].value)):
        assert stated.regions["characteristic"].notna().all()
        assert stated.regions["remark"][1] == "no core of its own"
        assert widths(stated)["Floor 1"] < 0.8 * widths(result)["Floor 1"]


def test_a_further_mix_needs_one_core_and_the_survey_three(building):
    def given(*cores):
        table = building(*((25, count) for count in cores))
        return list(assess(table.assign(mix=table["region"])).regions["characteristic"].notna())

    assert given(2, 1, 0) == [True, True, False]
    assert given(1, 1, 0) == [False, False, False]


def test_concretes_named_as_mixes_or_as_regions_give_the_same(building):
    table = building((25, 3), (18, 1), (30, 1))
    pd.testing.assert_frame_equal(assess(table).regions, assess(table.assign(mix=table["region"])).regions)


@pytest.mark.parametrize("mix", [None, "C30"])
def test_each_region_follows_its_own_cores(building, mix):
    table = building((32, 6), (32, 6), (16, 2))
    regions = assess(table.assign(mix=mix) if mix else table).regions
    assert list(regions["mean"]) == pytest.approx([32, 32, 16], rel=0.15)


def test_a_scattered_concrete_keeps_its_own_scatter(building):
    table = building((25, 25), (25, 25))
    table.loc[30:, "core strength"] *= np.tile([0.75, 1.25], 15)
    tight, loose = assess(table).conversions["sigma"]
    assert loose > 1.5 * tight


def test_the_intervals_hold_the_simulated_mean_and_fractile(simulate):
    held = []
    for seed in range(40):
        regions = assess(simulate(cores=6, seed=seed)[0], laboratory=True).regions.iloc[0]
        spread = np.hypot(0.22, 0.1)  # of ln(strength) in the simulation
        truths = {"mean": 25 * np.exp(spread**2 / 2), "characteristic": 25 * np.exp(-1.645 * spread)}
        held.append(
            [regions[f"{name}_lower"] < true < regions[f"{name}_upper"] for name, true in truths.items()]
        )
    assert (np.mean(held, axis=0) >= 0.85).all()


def test_more_cores_narrow_the_intervals(simulate):
    few, many = (assess(simulate(200, count)[0]).regions.iloc[0] for count in (3, 40))
    for name, share in {"mean": 0.5, "characteristic": 0.7}.items():
        wide, narrow = (regions[f"{name}_upper"] - regions[f"{name}_lower"] for regions in (few, many))
        assert narrow < share * wide


def test_the_printed_tables_redo_a_location(building):
    result = assess(building((25, 3), (18, 1), (25, 0)))
    tables = {block.title: block.frame for block in working_blocks(result) if hasattr(block, "frame")}
    assert sum(getattr(block, "title", "") == "Coefficients" for block in equation_blocks(result)) == 1
    for _, location in result.locations.iloc[[10, 40, 70]].iterrows():
        number = location["conversion"]
        known = result.conversions.iloc[number - 1].to_dict()
        known |= {"R": location["rebound"], "V": location["velocity"]}
        for symbol, formula in equations(result.calibration.conversions[0]).items():
            known[symbol] = float(formula(**{name: known[name] for name in formula.names}))
        r, v = known["r"], known["v"]
        t = np.array([1, r, v, min(r**2, known["r_cap"]), min(v**2, known["v_cap"])])
        printed = tables["Covariances: rebound and velocity"].query("conversion == @number")
        covariance = printed[[f"with_{name}" for name in terms(result.calibration.conversions[0])]].to_numpy()
        s = np.sqrt(known["sigma"] ** 2 + t @ covariance @ t)
        assert known["f"] == pytest.approx(location["strength"])
        assert (known["u"] - known["k_lower"] * s) ** 3 == pytest.approx(location["lower"])


@pytest.mark.parametrize("mix", [None, "C30"])
def test_one_weak_region_among_many_is_not_drawn_up_to_them(building, mix):
    table = building(*[(30, 1)] * 19, (17, 1))
    result = assess(table.assign(mix=mix) if mix else table)
    means = result.regions.set_index("region")["mean"]
    assert means["Floor 19"] == pytest.approx(17, rel=0.15)
    assert means.drop("Floor 19").mean() == pytest.approx(30, rel=0.08)
    assert any("For region Floor 19" in notice.text for notice in result.notices)


def test_a_regions_intervals_agree(simulate):
    table = simulate(size=24, cores=8)[0].assign(region=np.arange(24) % 8)
    table.loc[8, ["rebound", "velocity"]] = 18, 2600
    regions = assess(table).regions
    for end in ("", "_lower", "_upper"):
        assert (regions[f"characteristic{end}"] < regions[f"mean{end}"]).all()


def test_an_uncored_kind_of_reading_is_named_as_the_cause(simulate):
    table = simulate(size=9, cores=8)[0].assign(region=list("AAAAABBBB"))
    table["transmission"] = np.where(table.index.isin([2, 3, 4, 8]), "indirect", "direct")
    [text] = [notice.text for notice in assess(table).notices if notice.code == "uncored-concrete"]
    assert "In region B, no core is at a location with indirect paths" in text
