import numpy as np
import pandas as pd
import pytest
from scipy.io import wavfile

from benchmarks import modulus_picks
from benchmarks.modulus_signals import SHAPES, pulse
from situcrete import InputError, measure_modulus
from situcrete.files.disk import Upload
from situcrete.modulus.job import MODULUS
from situcrete.report.blocks import Figure

TIME = np.arange(-100, 2000) * 0.2  # µs
NOISE = np.random.default_rng(1).normal(0, 0.01, TIME.size)
CROSSTALK = 2 * (TIME >= 0) * np.exp(-np.abs(TIME) / 3) * np.cos(2 * TIME)


def wave(onset, shape="swelling"):
    return pulse((TIME - onset) * 0.054, shape, 0.4)


@pytest.fixture
def save(tmp_path):
    def write(*signals):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.csv"
        columns = {f"CH{number}": signal for number, signal in enumerate(signals, start=1)}
        pd.DataFrame({"time (us)": TIME, **columns}).to_csv(path, index=False)
        return str(path)

    return write


def measure(*rows, **options):
    return measure_modulus(pd.DataFrame([{"length": 300, "density": 2400, **row} for row in rows]), **options)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("with_p", [True, False])
def test_onsets_are_found_under_crosstalk_offset_and_a_precursor(save, shape, with_p):
    faults = NOISE + CROSSTALK + 0.4 + TIME / 4000
    row = {"s record": save(0.3 * wave(72, shape) - wave(123, shape) + faults), "s zero time": 3}
    row |= {"p record": save(wave(72, shape) + faults) if with_p else "", "p zero time": 2}
    found = measure(row).specimens.iloc[0]
    assert found["s_velocity"] == pytest.approx(2500, rel=0.005)
    assert found["p_velocity"] == pytest.approx(300 / 0.070 if with_p else np.nan, rel=0.005, nan_ok=True)


@pytest.mark.parametrize("picker", ["threshold", "aic"])
def test_the_usual_pickers_find_a_sharp_onset(save, picker):
    found = measure({"p record": save(wave(75, "struck") + NOISE + CROSSTALK)}, picker=picker)
    assert found.specimens["p_velocity"][0] == pytest.approx(4000, rel=0.005)


def test_a_weak_first_arrival_is_taken_before_a_strong_later_one(save):
    found = measure({"p record": save(0.1 * wave(75) + wave(125) + NOISE / 2)})
    assert found.specimens["p_velocity"][0] == pytest.approx(4000, rel=0.01)


def test_bad_records_give_a_cause_and_the_batch_goes_on(save):
    causes = {
        "clipped": save(np.clip(wave(75) + NOISE, -0.6, 0.6)),
        "empty": save(0 * TIME),
        "no wave stands out": save(NOISE + CROSSTALK),
        "no such file": "absent.csv",
    }
    found = measure(
        *({"p record": path} for path in (*causes.values(), save(np.round(wave(75) * 100))))
    ).specimens
    for place, cause in enumerate(causes):
        assert np.isnan(found["ed_p"][place]) and cause in found["flags"][place]
    assert found["p_velocity"].iloc[-1] == pytest.approx(4000, rel=0.005)


@pytest.mark.parametrize("p_time", [70, np.nan])
def test_a_precursor_alone_is_never_an_s_wave(save, p_time):
    found = measure({"s record": save(wave(70) + NOISE), "p time": p_time}).specimens.iloc[0]
    assert np.isnan(found["s_velocity"]) and "S wave" in found["flags"]


def test_microseconds_taken_for_seconds_name_the_option(tmp_path):
    np.savetxt(tmp_path / "a.txt", np.c_[TIME, wave(75) + NOISE])
    row = {"p record": str(tmp_path / "a.txt")}
    assert "give time unit or sample rate" in measure(row).specimens["flags"][0]
    assert measure(row, time_unit="us").specimens["p_velocity"][0] == pytest.approx(4000, rel=0.005)


def test_a_table_whose_records_are_all_missing_is_refused():
    with pytest.raises(InputError, match=r'row 2, column "p record".*absent\.csv'):
        measure({"p record": "absent.csv"})


def test_an_uploaded_table_reaches_only_its_own_folder(save, tmp_path):
    outside, folder = save(wave(75) + NOISE), tmp_path / "upload"
    folder.mkdir()
    table = folder / "table.csv"
    table.write_text(f"length,density,p record\n300,2400,{outside}\n300,2400,../0.csv\n", "utf-8")
    assert measure_modulus(table).specimens["p_velocity"].notna().all()
    with pytest.raises(InputError, match="can be found"):
        measure_modulus(Upload(table))


def test_zero_time_from_a_reference_bar(save):
    row = {
        "p record": save(wave(79) + NOISE),
        "p reference": save(wave(29.4) + NOISE),
        "p reference time": 25.4,
    }
    found = measure(row, row)
    assert found.specimens["p_velocity"].tolist() == pytest.approx([4000, 4000], rel=0.003)
    assert found.arrivals["wave"].tolist() == ["p reference", "p", "p"]


def test_repeats_are_combined_and_disagreement_is_shown(save):
    def repeated(*onsets):
        return {"p record": "; ".join(save(wave(onset) + NOISE) for onset in onsets)}

    found = measure(repeated(74.6, 75.4), repeated(75, 75, 90), repeated(60, 90)).specimens
    assert found["p_velocity"].tolist() == pytest.approx([4000, 4000, np.nan], rel=0.003, nan_ok=True)
    assert ["disagree" in flags for flags in found["flags"]] == [False, True, True]


def test_channels_and_triggers(save, tmp_path):
    both = save(wave(60) + NOISE, wave(75) + NOISE)
    pulser = 1.0 * ((TIME >= 0) & (TIME < 10))
    wavfile.write(tmp_path / "a.wav", 5_000_000, np.c_[pulser, wave(75) + NOISE].astype(np.float32))
    rows = [f"{both}#CH1", f"{both} # 2", str(tmp_path / "a.wav")]
    found = measure(*({"p record": cell} for cell in rows), {"p record": rows[1], "trigger time": 15})
    assert found.specimens["p_velocity"].tolist() == pytest.approx([5000, 4000, 4000, 5000], rel=0.005)
    assert measure({"p record": both}, channel="ch1").arrivals["channel"][0] == "CH1"
    late_pulse = save(wave(95) + NOISE, 1.0 * ((TIME >= 20) & (TIME < 30)))
    named = measure({"p record": late_pulse}, trigger_channel="2")
    assert named.specimens["p_velocity"][0] == pytest.approx(4000, rel=0.005)


def test_a_typed_pick_overrides_and_the_report_says_so(save):
    record = save(wave(75) + NOISE)
    before = next(
        block for block in MODULUS.describe(measure({"p record": record})).blocks if isinstance(block, Figure)
    )
    assert (before.pick.row, before.pick.header) == (2, "p pick (us)")
    result = measure({"p record": record, "p zero time": 2, before.pick.header: 82})
    assert result.specimens["p_velocity"][0] == pytest.approx(3750)
    assert result.arrivals["automatic"][0] == pytest.approx(75, abs=0.3)
    blocks = MODULUS.describe(result).blocks
    assert any(
        "Picks moved by hand" in notice.text for notice in result.notices if notice.severity == "warning"
    )
    assert any("Moved by hand" in block.caption for block in blocks if isinstance(block, Figure))


def test_simulated_records_in_any_order(tmp_path):
    table = modulus_picks.simulated_table(tmp_path, 100, seed=11)
    for wave_name in "ps":
        scores = modulus_picks.scores(modulus_picks.our_picks(table, wave_name))
        assert scores["median error %"] < 0.4 and scores["wrong by 5 %"] <= 3 and scores["no number"] <= 12
    forward, backward = (measure_modulus(rows).specimens["s_velocity"] for rows in (table, table[::-1]))
    assert forward.tolist() == pytest.approx(backward[::-1].tolist(), rel=1e-6, nan_ok=True)


@pytest.mark.parametrize("wave_name", "ps")
def test_real_rock_records(shared_data, wave_name):
    assert modulus_picks.our_picks(modulus_picks.rock_table(), wave_name)["error"].median() < 3


def from_first_sample(path):
    """The record again, with its times counted from 0 as many digitisers do."""
    record = pd.read_csv(path)
    record["time (us)"] -= TIME[0]
    record.to_csv(path, index=False)
    return path


def test_naming_the_receiver_keeps_the_sender_s_trigger(save):
    path = from_first_sample(save(5.0 * ((TIME >= 0) & (TIME < 9)), wave(75) + NOISE))
    found = measure({"p record": path}, {"p record": f"{path}#CH2"}).specimens
    assert found["p_velocity"].tolist() == pytest.approx([4000, 4000], rel=0.005)


def test_a_second_wave_is_no_trigger(save):
    path = from_first_sample(save(wave(-15) + NOISE, wave(55) + NOISE))
    found = measure({"p record": path}, {"p record": f"{path}#CH2"}).specimens
    assert "name the receiver" in found["flags"][0]
    assert found["p_velocity"].tolist() == pytest.approx([np.nan, 4000], rel=0.005, nan_ok=True)


def test_a_drifting_idle_channel_is_not_the_receiver(save):
    found = measure({"p record": save(wave(75) + NOISE, NOISE[::-1] + TIME / 500)}).specimens
    assert found["p_velocity"][0] == pytest.approx(4000, rel=0.005)


def test_noise_in_the_pulse_s_band_seldom_gets_a_pick_and_then_a_flag(save):
    rng, ring = np.random.default_rng(5), wave(-20)[:600]
    noises = [np.convolve(rng.normal(size=TIME.size + ring.size - 1), ring, "valid") for _ in range(40)]
    arrivals = measure(*({"p record": save(noise)} for noise in noises)).arrivals
    assert arrivals["arrival"].count() <= 4
    assert (arrivals["flag"] != "").all()


def test_a_lopsided_s_wave_with_no_precursor_keeps_its_first_half_cycle(save):
    lobes = sum(
        height * np.sin(np.pi * np.clip((TIME - start) / width, 0, 1))
        for height, start, width in ((-0.6, 120, 9), (1, 129, 14), (-0.3, 143, 6), (1, 149, 14))
    )
    found = measure({"p time": 71, "s record": save(lobes + NOISE / 20)}).specimens
    assert found["s_velocity"][0] == pytest.approx(2500, rel=0.02)


@pytest.mark.usefixtures("shared_data")
def test_crosstalk_in_a_rock_s_record_is_not_its_precursor():
    rock = modulus_picks.rock_table().query("kind == 'vessel'").drop(columns="p record")
    given = modulus_picks.our_picks(rock, "s")["error"].loc[np.isfinite]
    assert len(given) >= 8 and given.max() < 5
