"""All specimens here are simulated."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.stats import multivariate_normal

from benchmarks import modulus_paper
from situcrete import InputError, measure_modulus
from situcrete.jobs.job import EXAMPLES
from situcrete.modulus.job import MODULUS
from situcrete.modulus.model import correction
from situcrete.report.blocks import Headline, Steps, Table

STATIC, STRENGTH = "static modulus (GPa)", "strength (MPa)"
FIXTURE = Path(__file__).parents[1] / "fixtures" / "modulus-calibration-1.json"


def cylinders(tested=9):
    """Their static modulus is 0.8 of the published one, and their strength 0.55 of it."""
    table = pd.DataFrame(
        {"specimen": [f"C{number}" for number in range(12)], "mix": "A", "age": [3, 7, 28] * 4}
    )
    table = table.assign(length=200, diameter=100, density=2400)
    dynamic = np.tile([32.0, 37.0, 42.0], 4) + np.repeat([0, 0.4, -0.3, 0.2], 3)
    table["longitudinal frequency (Hz)"] = np.sqrt(dynamic * 1e9 / 2400) / 0.4
    published = 446.09 * dynamic**1.4 / 2400
    truth = pd.DataFrame({STATIC: 0.8 * published, STRENGTH: 0.55 * 60 * (published / 33.5) ** 3})
    return table.join(truth[:tested]), truth


def test_the_fit_is_the_gaussian_posterior():
    rng, spreads = np.random.default_rng(0), correction.Spreads(0.2, 0.3, 0.1, 0.05, 0.07)
    rows = pd.DataFrame(
        {"mix": list("AAAABBBAC"), "batch": list("112211211"), "published": rng.uniform(20, 40, 9)}
    )
    tests = rows[:7].assign(measured=rng.uniform(20, 40, 7))
    x = np.log(rows["published"].to_numpy())
    y, centred = np.log(tests["measured"].to_numpy()) - x[:7], x - x[:7].mean()
    mix, batch = (
        np.equal.outer(*[pd.factorize(names)[0]] * 2) for names in (rows["mix"], rows["mix"] + rows["batch"])
    )
    weights, means, squares = [], [], []
    for steps in correction._STEPS.T:
        noise, of_batch, of_mix = (np.array([0.07, 0.05, 0.1]) * np.exp(0.6 * steps)) ** 2
        full = 0.04 + 0.09 * np.outer(centred, centred) + of_mix * mix + of_batch * batch + noise * np.eye(9)
        gain = np.linalg.solve(full[:7, :7], full[:7, 7:]).T
        weights.append(multivariate_normal(cov=full[:7, :7]).pdf(y) * np.exp(-steps @ steps / 2))
        means.append(gain @ y)
        squares.append(np.diag(full[7:, 7:] - gain @ full[:7, 7:]) + means[-1] ** 2)
    mean, square = (np.average(values, axis=0, weights=weights) for values in (means, squares))
    estimate, deviation = correction.Correction(tests, spreads)(rows[7:])
    assert estimate == pytest.approx(np.exp(x[7:] + mean))
    assert deviation == pytest.approx(np.sqrt(square - mean**2))


def test_tests_move_the_estimates_and_narrow_them():
    table, truth = cylinders()
    result, before = measure_modulus(table), measure_modulus(cylinders(0)[0])
    after = result.specimens[9:]
    assert after["static_modulus"].tolist() == pytest.approx(truth[STATIC][9:].tolist(), rel=0.01)
    assert after["indicative_strength"].tolist() == pytest.approx(truth[STRENGTH][9:].tolist(), rel=0.02)
    assert (after["static_upper"] / after["static_modulus"] < 1.1).all()
    assert result.calibration["published_error"].tolist() == pytest.approx([25, 100 / 0.55 - 100], rel=1e-3)
    assert (result.calibration["left_out_error"] < 3).all()
    assert before.calibration.empty and "strength_source" not in before.specimens
    assert before.specimens["static_modulus"].tolist() == pytest.approx(
        (truth[STATIC] / 0.8).tolist(), rel=1e-4
    )


def test_a_left_out_estimate_has_not_seen_its_batch():
    table = cylinders()[0]
    left = measure_modulus(table).left_out.query("quantity == 'strength' and batch == '7 days'")
    table.loc[table["age"] == 7, STRENGTH] = np.nan
    unseen = measure_modulus(table).specimens.set_index("specimen").loc[left["specimen"]]
    assert left["left_out"].tolist() == pytest.approx(unseen["indicative_strength"].tolist())


def test_no_estimate_is_printed_beside_a_measurement():
    result = measure_modulus(cylinders(4)[0])
    assert result.specimens["indicative_strength"].notna().tolist() == [False] * 4 + [True] * 8
    blocks = MODULUS.describe(result).blocks
    for frame in (block.frame for block in blocks if isinstance(block, Table)):
        for pair in (["measured_static_modulus", "static_modulus"], ["strength", "indicative_strength"]):
            assert not frame.reindex(columns=pair).notna().all(axis=1).any()
    steps = [step for block in blocks if isinstance(block, Steps) for step in block.steps]
    worked = [step.value for step in steps if step.label.endswith("calibrated")]
    assert worked == pytest.approx(
        result.specimens.loc[4, ["static_modulus", "indicative_strength"]].tolist()
    )


def test_strengths_of_companion_cylinders_calibrate_their_batch():
    table, truth = cylinders()
    table.loc[:8, "longitudinal frequency (Hz)"] = np.nan
    result = measure_modulus(table.drop(columns=STATIC))
    assert result.specimens["indicative_strength"][9:].tolist() == pytest.approx(
        truth[STRENGTH][9:].tolist(), rel=0.06
    )


@pytest.mark.parametrize(("factor", "flag"), [(0.1, "too far from the published"), (1.6, "other specimens")])
def test_a_mistyped_test_is_flagged(factor, flag):
    table = cylinders()[0]
    table.loc[4, STATIC] *= factor
    flags = measure_modulus(table).specimens["flags"]
    assert flag in flags[4] and (flags != "").sum() == 1


def test_a_calibration_is_saved_only_when_asked_and_serves_next_week(cli, tmp_path):
    table = cylinders()[0]
    table.to_csv("all.csv", index=False)
    table[9:].to_csv("next.csv", index=False)
    assert cli("modulus", "all.csv").exit_code == 0 and not list(tmp_path.glob("*.json"))
    assert cli("modulus", "all.csv", "--output", "lab.json").exit_code == 0
    together = measure_modulus("all.csv")
    for given in ("lab.json", together):
        later = measure_modulus("next.csv", given).specimens
        assert later["static_upper"].tolist() == pytest.approx(
            together.specimens["static_upper"][9:].tolist()
        )
    assert measure_modulus("all.csv", "lab.json").calibration["specimens"].tolist() == [9, 9]
    assert cli("modulus", "next.csv", "--output", "none.json").exit_code == 2
    with pytest.raises(InputError, match=r"ratio of 0\.2"):
        measure_modulus("next.csv", "lab.json", poisson=0.25)


def test_version_1_opens_whole_and_damage_is_refused(tmp_path):
    table, truth = cylinders(0)
    result, stored = measure_modulus(table, FIXTURE), json.loads(FIXTURE.read_text(encoding="utf-8"))
    assert result.document()["specimens"] == stored["specimens"]
    assert result.specimens["static_modulus"].tolist() == pytest.approx(truth[STATIC].tolist(), rel=0.01)
    stored["specimens"][0]["strength"] = -1
    (tmp_path / "bad.json").write_text(json.dumps(stored))
    with pytest.raises(InputError, match="damaged"):
        measure_modulus(table, tmp_path / "bad.json")


def test_the_example_calibrates_both():
    result = measure_modulus(EXAMPLES / "modulus-tested-simulated.csv")
    assert result.calibration["quantity"].tolist() == ["static_modulus", "strength"]


@pytest.mark.parametrize("method", modulus_paper.METHODS)
def test_intervals_hold_the_paper_s_batch_means(method):
    published, calibrated = (modulus_paper.untested(method, tested) for tested in ([], [1, 3, 4, 6]))
    assert modulus_paper.scores(published, STATIC)["inside"] >= 7
    assert published["indicative_strength"].isna().all()
    assert modulus_paper.scores(calibrated, STRENGTH)["inside"] >= 3


def test_ready_made_moduli_need_no_sizes_and_calibrate_without_a_density():
    table = modulus_paper.TABLE_2.drop(columns="density").rename(
        columns={"ed longitudinal (GPa)": "Ed.LT (GPa)", STATIC: "Ecm (GPa)"}
    )
    table.loc[5, "Ecm (GPa)"] = np.nan
    result = measure_modulus(table)
    assert result.specimens["static_modulus"][5] == pytest.approx(18.19, rel=0.05)
    growth = result.growth.set_index(["mix", "quantity", "age"])
    assert growth["mean"]["1", "ed_longitudinal", 4] == pytest.approx(15.455)
    assert growth["expected"]["2", "strength", 4] == pytest.approx(23.75, rel=0.01)  # the paper's Table 3
    MODULUS.describe(result)
    alone = measure_modulus(table[["Ed.LT (GPa)"]]).specimens
    assert alone["static_modulus"].isna().all() and "needs the density" in alone["flags"][0]


@pytest.mark.parametrize(
    "other",
    [
        {"longitudinal frequency (Hz)": np.nan, "transverse frequency (Hz)": 6000},
        {"diameter": np.nan, "width": 75, "thickness": 75},
    ],
)
def test_another_mode_or_shape_says_that_it_is_not_calibrated_and_is_not_averaged_in(other):
    table = cylinders(0)[0].query("age == 28").reset_index(drop=True)
    table.loc[3, list(other)] = list(other.values())
    result = measure_modulus(table, measure_modulus(cylinders()[0]))
    found = result.specimens
    assert ["not calibrated" in flags for flags in found["flags"]] == [False, False, False, True]
    assert np.isnan(found["indicative_strength"][3]) and "calibrated" not in found["static_source"][3]
    _, static = [block for block in MODULUS.describe(result).blocks if isinstance(block, Headline)]
    assert static.value == f"{found['static_modulus'][:3].mean():.1f} GPa"
    assert static.detail.startswith("calibrated estimate, for 3 of 4 specimens")


@pytest.mark.parametrize(
    ("column", "value"), [("longitudinal frequency (Hz)", 9200), (STATIC, 20), ("density", 2390), ("age", 4)]
)
def test_a_corrected_specimen_replaces_its_earlier_self(column, value):
    table = cylinders()[0]
    earlier = measure_modulus(table)
    table.loc[0, column] = value
    again, afresh = measure_modulus(table[:1], earlier), measure_modulus(table)
    assert len(again.document()["specimens"]) == 9 and not again.notices
    assert again.calibration["ratio"].tolist() == pytest.approx(afresh.calibration["ratio"].tolist())


def test_a_new_specimen_of_the_same_name_is_kept_and_named():
    table = cylinders()[0]
    changed = table[:1].assign(**{"longitudinal frequency (Hz)": 9200, STATIC: 20, STRENGTH: 12.5})
    again = measure_modulus(changed, measure_modulus(table))
    assert len(again.document()["specimens"]) == 10 and "C0" in again.notices[0].text
