import numpy as np
import pandas as pd
import pytest

from benchmarks.modulus_signals import pulse
from situcrete import measure_modulus
from situcrete.modulus.job import MODULUS
from situcrete.report.blocks import Figure
from situcrete.report.drawing import draw

TIME = np.arange(-100, 2000) * 0.2  # µs


def wave(onset, shape="swelling", pitch=0.054):
    return pulse((TIME - onset) * pitch, shape, 0.4)


@pytest.fixture
def save(tmp_path):
    def write(signal, noise=0.002, seed=0):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.csv"
        noisy = signal + np.random.default_rng(seed).normal(0, noise, TIME.size)
        pd.DataFrame({"time (us)": TIME, "V": noisy}).to_csv(path, index=False)
        return str(path)

    return write


def measure(*rows):
    return measure_modulus(pd.DataFrame([{"length": 300, "density": 2400, **row} for row in rows]))


@pytest.fixture
def doubtful(save):
    """Repeats of a pulse at 75 µs that swells slowly out of noise. Each is withheld."""
    return [save(wave(75, "burst"), 0.12, seed) for seed in (17, 23, 20, 15)]


@pytest.mark.parametrize("pitch", [0.054, 0.11, 0.3])
def test_a_faint_wave_ahead_of_two_stronger_ones_is_the_arrival(save, pitch):
    signal = 0.012 * wave(70, "struck", pitch) + 0.1 * wave(120) + wave(200)
    found = measure({"p record": save(signal, 0.0005)})
    assert found.arrivals["arrival"][0] == pytest.approx(70, abs=0.7)


def test_a_spike_is_no_arrival(save):
    found = measure({"p record": save(wave(100) + 0.05 * (np.abs(TIME - 60) < 0.1))})
    assert found.arrivals["arrival"][0] == pytest.approx(100, abs=0.5)


def test_a_withheld_pick_is_drawn_says_why_and_can_be_set(doubtful):
    result = measure({"p record": doubtful[0]})
    assert np.isnan(result.specimens["p_velocity"][0]) and "half cycle" in result.specimens["flags"][0]
    figure = next(block for block in MODULUS.describe(result).blocks if isinstance(block, Figure))
    assert "Withheld at" in figure.caption and "No number" in figure.caption
    assert measure({"p record": doubtful[0], figure.pick.header: 75}).specimens["p_velocity"][0] == 4000


def test_withheld_repeats_are_averaged(doubtful):
    assert measure(*({"p record": path} for path in doubtful)).specimens["p_velocity"].isna().all()
    found = measure({"p record": "; ".join(doubtful)})
    assert found.specimens["p_velocity"][0] == pytest.approx(4000, rel=0.02)


@pytest.mark.parametrize(("velocity", "expected"), [(4000, 4000), (4560, np.nan), (3560, np.nan)])
def test_other_lengths_confirm_a_guess_but_never_move_it(doubtful, velocity, expected):
    others = [{"length": length, "p time": 1e3 * length / velocity} for length in (100, 200, 400, 500)]
    found = measure({"p record": doubtful[0]}, *others).specimens
    assert found["p_velocity"][0] == pytest.approx(expected, rel=0.02, nan_ok=True)


def test_a_later_wave_is_shown_up_by_the_batch_or_the_taps(save):
    late, others = {"p record": save(wave(125))}, [{"p time": time} for time in (74, 75, 76)]
    assert "far slower" in measure(late, *others).specimens["flags"][0]
    assert measure(*others, late | {"mix": "B"}).specimens["p_velocity"][3] == pytest.approx(2400, rel=0.01)
    tapped = [late | {"diameter": 150, "longitudinal frequency": frequency} for frequency in (6200, 3800)]
    found = measure(*tapped, *others).specimens["p_velocity"][:2]
    assert found.tolist() == pytest.approx([np.nan, 2400], rel=0.01, nan_ok=True)


def test_a_workbook_reopened_without_its_records_keeps_the_mark(save, tmp_path):
    row = {"p record": save(wave(75)), "p pick (us)": 80}
    measure(row).report(tmp_path / "job.xlsx")
    (tmp_path / "0.csv").unlink()
    again = measure_modulus(tmp_path / "job.xlsx")
    assert again.arrivals["method"].tolist() == ["moved by hand"]
    assert any(notice.code == "moved-picks" for notice in again.notices)


def test_a_slow_wave_after_long_crosstalk_needs_a_resonance_to_bear_it_out(save):
    crosstalk = (TIME > 0) * np.exp(-np.abs(TIME) / 20)
    row = {"p record": save(wave(110) + crosstalk), "diameter": 150}
    assert "may be the S wave" in measure(row).specimens["flags"][0]
    found = measure(*(row | {"longitudinal frequency": frequency} for frequency in (4200, 7200)))
    assert found.specimens["p_velocity"].tolist() == pytest.approx([2727, np.nan], rel=0.02, nan_ok=True)


def test_many_records_are_stacked_and_each_can_still_be_moved(save, doubtful, tmp_path):
    result = measure(*[{"p record": save(wave(75))}] * 40, {"p record": doubtful[0], "mix": "B"})
    figures = [block for block in MODULUS.describe(result).blocks if isinstance(block, Figure)]
    assert [len(figure.parts) for figure in figures] == [0] * 12 + [20, 9]
    assert "Withheld" in figures[11].caption
    assert len({part.pick.row for figure in figures for part in figure.parts or [figure]}) == 41
    assert len(draw(figures[-1], "svg").data) > 10_000
