import numpy as np
import pandas as pd
import pytest
from scipy.io import wavfile

from benchmarks import modulus_taps
from benchmarks.modulus_signals import tap
from situcrete import InputError, measure_modulus

CYLINDER = {"length": 300, "diameter": 150, "mass": 12.72}


@pytest.fixture
def save(tmp_path):
    rng = np.random.default_rng(2)

    def write(modes, change=lambda signal: signal, **options):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.wav"
        wavfile.write(path, 96000, change(tap(rng, modes, **options)[1]).astype(np.float32))
        return str(path)

    return write


def measure(*rows, **options):
    return measure_modulus(pd.DataFrame([CYLINDER | row for row in rows]), **options).specimens


@pytest.mark.parametrize(
    "options",
    [
        {"hum": 2},
        {"duration": 0.005},  # bins of 200 Hz
        {"duration": 2, "wait": 0.7},
        {"change": lambda signal: np.r_[signal, 1.2 * signal, signal]},  # three taps
    ],
)
def test_the_fundamental_under_a_taller_overtone(save, options):
    found = measure({"transverse record": save([(3817.3, 0.3), (7300, 2)], damping=0.008, **options)}).iloc[0]
    assert found["transverse_frequency"] == pytest.approx(3817.3, rel=1e-3)
    assert found["transverse_damping"] == pytest.approx(0.8, rel=0.1)


def test_hum_inside_the_band_is_no_resonance(save):
    beam = {"length": 1000, "diameter": 100, "mass": 18.5}
    found = measure(beam | {"transverse record": save([(331.0, 1)], hum=1, duration=1, damping=0.004)})
    assert found["transverse_frequency"][0] == pytest.approx(331.0, rel=1e-3)


def test_the_modes_of_a_specimen_check_each_other(save):
    mixed = save([(3790, 2), (6200, 1)])
    found = measure(
        {"longitudinal record": mixed, "transverse record": save([(3790, 1)])},
        {"longitudinal frequency": 6200, "transverse frequency": 4500},
    )
    assert found["longitudinal_frequency"][0] == pytest.approx(6200, rel=1e-3)
    assert ["two modes disagree" in flags for flags in found["flags"]] == [False, True]


def test_a_band_and_a_typed_pick(save):
    row = {"longitudinal record": save([(6200, 1), (9000, 1)])}
    assert measure(row, band="8 kHz, 10 kHz")["longitudinal_frequency"][0] == pytest.approx(9000, rel=1e-3)
    assert measure(row | {"longitudinal pick (kHz)": 6.1})["longitudinal_frequency"][0] == 6100
    with pytest.raises(InputError, match="lower and then a higher"):
        measure(row, band=(9000, 8000))


def test_noise_hum_and_clipping_give_no_number(save):
    records = save([]), save([], hum=1), save([(6200, 1)], lambda signal: np.clip(signal, -0.5, 0.5))
    found = measure(*({"longitudinal record": record} for record in records))
    assert found["longitudinal_frequency"].isna().all()
    assert "no resonance" in found["flags"][1] and "clipped" in found["flags"][2]


def test_one_mode_is_followed_as_frost_brings_its_overtone_down(save):
    history = {300: 1500, 0: 3800, 100: 3000, 200: 2100}
    rows = (
        {
            "specimen": "A",
            "cycles": cycles,
            "transverse record": save([(frequency, 0.1), (2.4 * frequency, 2)]),
        }
        for cycles, frequency in history.items()
    )
    assert measure(*rows)["transverse_frequency"].tolist() == pytest.approx(list(history.values()), rel=2e-3)


def test_a_slab_s_peak_gives_its_thickness(save, tmp_path):
    table = pd.DataFrame([{"echo record": save([(9600, 1), (30000, 3)], duration=0.01), "p velocity": 4000}])
    result = measure_modulus(table)
    assert result.specimens["echo_thickness"][0] == pytest.approx(200, rel=2e-3)
    result.report(tmp_path / "slab.html")
    page = (tmp_path / "slab.html").read_text("utf-8")
    assert "Thickness by impact-echo" in page and "row 2: echo" in page


def test_the_steel_bar(shared_data):
    bar = modulus_taps.steel_bar()
    assert bar["transverse_frequency"] == pytest.approx(1279, rel=0.003)
    assert 200 < bar["ed_transverse"] < 220 and np.isnan(bar["static_modulus"])


def test_the_published_impact_echo_peaks(shared_data):
    assert (modulus_taps.impact_echo() <= 0.1).sum() >= 27


def test_a_steady_tone_is_flagged(save):
    def whistle(signal):
        return np.sin(0.4 * np.arange(signal.size)) + np.random.default_rng(3).normal(0, 0.01, signal.size)

    assert "does not die away" in measure({"longitudinal record": save([(6200, 1)], whistle)})["flags"][0]


def test_filtered_noise_is_no_echo_but_a_noisy_blow_is(save):
    rng, time = np.random.default_rng(4), np.arange(2000) / 96000
    blow = np.sin(2 * np.pi * 8000 * time) * np.exp(-1000 * time) + rng.normal(0, 0.08, time.size)
    signals = [blow, *(np.convolve(rng.normal(size=2000), np.hanning(24), "valid") for _ in range(5))]
    rows = [{"echo record": save([(8000, 1)], lambda _, own=signal: own)} for signal in signals]
    assert measure(*rows)["echo_frequency"].tolist() == pytest.approx(
        [8000, *[np.nan] * 5], abs=100, nan_ok=True
    )


def test_an_echo_is_sought_near_the_nominal_thickness(save):
    def slab(modes, **given):
        return {"echo record": save(modes, duration=0.01, damping=0.02), "p velocity": 4000, **given}

    bent = [(900, 1), (2700, 1), (7680, 0.7)]  # 0.96 * 4000 / 2 / 7680 Hz is 250 mm
    rows = [
        slab(bent, thickness=230),
        slab(bent),
        slab([(2700, 1)], thickness=250),
        slab([(6700, 1), (8800, 1.3)], thickness=250),
        slab([(7680, 0.2), (14000, 2)], thickness=250),
    ]
    found = measure_modulus(pd.DataFrame(rows)).specimens
    assert found["echo_thickness"].tolist() == pytest.approx([250, *[np.nan] * 4], rel=0.01, nan_ok=True)
    causes = "give the slab's nominal thickness", "no peak stands out", "peaks compete", "much taller peak"
    assert all(cause in flags for cause, flags in zip(causes, found["flags"][1:], strict=True))


def test_the_slab_of_250_mm(shared_data):
    assert modulus_taps.slab(thickness=250).between(225, 275).all()
    assert modulus_taps.slab().isna().all()


def test_a_weak_echo_over_a_bending_mode_asks_for_the_thickness_and_an_overtone_does_not(save):
    slabs = [(3000, 1)], [(4700, 1), (8000, 0.15)], [(7000, 0.8), (9000, 1)], [(6400, 1), (12800, 0.3)]
    rows = [{"echo record": save(modes, duration=0.01, damping=0.02), "p velocity": 4000} for modes in slabs]
    found = measure_modulus(pd.DataFrame(rows)).specimens["echo_thickness"].tolist()
    assert found == pytest.approx([np.nan, np.nan, np.nan, 300], rel=0.01, nan_ok=True)


def test_a_few_clipped_crests_at_the_blow_do_not_void_the_ring(save):
    record = save([(6200, 1)], lambda signal: np.clip(signal, -0.7, 0.7), damping=0.02, noise=0.001)
    found = measure({"longitudinal record": record, "echo record": record, "length": 300, "p velocity": 4000})
    assert found.loc[0, ["longitudinal_frequency", "echo_frequency"]].tolist() == pytest.approx(
        [6200] * 2, 3e-3
    )
    assert found["longitudinal_damping"][0] == pytest.approx(2, rel=0.05)
