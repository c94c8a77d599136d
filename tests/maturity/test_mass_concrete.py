import numpy as np
import pandas as pd
import pytest

from benchmarks.simulated.heat import simulated_log
from situcrete import estimate_maturity


@pytest.fixture(scope="module")
def raft():
    """Thirty days of a simulated raft, whose top is bare enough to fall over 20 °C under its core."""
    return simulated_log(thickness=1500, days=30, air=8, faces=(0.15, 0.35))


def test_a_hot_raft_is_not_released_however_strong(curve, raft):
    result = estimate_maturity(raft.loc[:96], curve, target=12)
    assert result.sensors["lower"].min() > 12
    assert (result.decision.status, result.exit_code) == ("withheld", 3)
    assert "warmer than the surface and" in result.decision.reasons[0]


def test_it_is_released_when_its_core_is_near_the_day_s_mean_air(curve, raft):
    cool = raft["age (h)"][raft["core (C)"] > 8 + 20].max() / 24
    assert estimate_maturity(raft, curve, target=12).decision.age == pytest.approx(cool, abs=0.05)
    assert not estimate_maturity(raft.loc[: 24 * cool - 2], curve, target=12).released
    expected = estimate_maturity(raft.loc[:120], curve, target=12).facts()["cover_off_age"]
    assert expected == pytest.approx(cool, rel=0.15)


def test_the_hours_over_each_limit_need_no_curve(raft):
    facts = estimate_maturity(raft.loc[:240], peak_limit=55).facts()
    over = {"peak": raft["core (C)"] > 55, "difference": raft["core (C)"] - raft["surface (C)"] > 20}
    for limit, half_hours in over.items():
        assert 0 < facts[f"hours_over_{limit}"] == pytest.approx(half_hours.sum() / 2)
    assert facts["keep_covered"]


def test_with_no_air_logged_the_day_s_mean_is_asked_for(curve, raft):
    log = raft.loc[:240].drop(columns="air (C)")
    (hold,) = estimate_maturity(log, curve, target=12).decision.bars
    assert hold.answers[0].setting == "air"
    released = [estimate_maturity(log, curve, target=12, air=air).released for air in (5, 25)]
    assert released == [False, True]


def test_losing_the_core_s_probe_frees_nothing(curve, raft):
    log = raft.loc[:200].copy()
    log.loc[120:, "core (C)"] = np.nan
    assert not estimate_maturity(log, curve, target=12).released


def test_a_young_raft_is_known_by_its_heat_or_its_thickness(curve, raft):
    core = raft.drop(columns="surface (C)")
    assert estimate_maturity(core.loc[:36], curve).facts()["keep_covered"]
    assert estimate_maturity(core.loc[:6], curve, thickness=1500).facts()["keep_covered"]


@pytest.mark.parametrize("hours", [20, 40, 96])
def test_an_ordinary_wall_in_the_cold_is_not_held_up(curve, hours):
    wall = simulated_log(thickness=300, days=4, air=2, rise=55)
    assert (wall["core (C)"] - wall["air (C)"]).max() > 25
    assert estimate_maturity(wall.loc[:hours], curve, target=8).mass is None


def test_a_beam_under_steam_is_not_held_up(curve):
    hours = np.arange(0, 17.0)
    steamed = np.interp(hours, [0, 3, 8, 16], [20, 23, 60, 62]) + 0.1 * np.sin(hours)
    assert estimate_maturity(pd.DataFrame({"age (h)": hours, "beam (C)": steamed}), curve).mass is None


@pytest.mark.parametrize("hours", [36, 72, 84])
@pytest.mark.parametrize("dropped", [[], ["surface (C)", "air (C)"]])
def test_a_wall_of_800_mm_is_kept_covered_until_it_is_said_to_be_thin(curve, hours, dropped):
    wall = simulated_log(thickness=800, days=5, air=8, rise=48).loc[:hours]
    assert wall["core (C)"][hours] > 8 + 20
    (hold,) = estimate_maturity(wall.drop(columns=dropped), curve, target=8).decision.bars
    assert hold.answers[-1].setting == "thickness"
    assert estimate_maturity(wall.drop(columns=dropped), curve, target=8, thickness=300).released


def test_a_slab_in_the_afternoon_sun_is_not_mass_concrete(curve):
    hours = np.arange(0, 127.0)
    slab = pd.DataFrame({"age (h)": hours, "slab (C)": 15 + 28 * np.sin(hours / 12 * np.pi).clip(-0.1)})
    assert estimate_maturity(slab, curve).mass is None


def test_a_cold_probe_beside_a_hot_core_is_offered_as_the_air(curve, raft):
    log = raft.loc[:96].rename(columns={"air (C)": "Shade (C)"})
    answer = estimate_maturity(log, curve, target=12).mass.hold.answers[0]
    assert estimate_maturity(log, curve, target=12, column=answer.value).log.sensors == ("core", "surface")


def test_a_raft_s_thickness_in_centimetres_frees_nothing(curve, raft):
    core = raft.drop(columns="surface (C)").loc[:96]
    (hold,) = estimate_maturity(core, curve, target=12, thickness=150).decision.bars
    assert "check the unit of its 150 mm" in hold.text
    assert estimate_maturity(core, curve, target=12, thickness=150, confirm=hold.answers[0].value).released
