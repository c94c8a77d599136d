"""Resonances of a steel bar, a slab and simulated taps: python -m benchmarks.modulus_taps"""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.io import wavfile

from benchmarks.data import DATA
from benchmarks.modulus_signals import tap
from situcrete import measure_modulus

SIGNALS = DATA / "signals"
MODES = ("longitudinal", "transverse")
# Length and diameter in mm, and the transverse over the longitudinal frequency by ASTM C215.
CYLINDERS = ((300, 150, 0.6116), (200, 100, 0.6116), (400, 100, 0.3892), (300, 100, 0.4824))


def steel_bar():
    bar = {"length (mm)": 114.36, "width (mm)": 25.44, "thickness (mm)": 3.12, "mass (g)": 71.3}
    table = pd.DataFrame([bar | {"transverse record": str(SIGNALS / "steel-bar-tap.wav")}])
    return measure_modulus(table).specimens.iloc[0]


def impact_echo():
    """How far each peak lies from the published one, in kHz."""
    published = pd.read_csv(SIGNALS / "impact-echo" / "peaks.csv")
    table = pd.DataFrame({"echo record": [str(SIGNALS / "impact-echo" / name) for name in published["file"]]})
    return (measure_modulus(table).specimens["echo_frequency"] / 1e3 - published["published_peak_khz"]).abs()


def deck_thicknesses():
    """The same records with a velocity and no nominal thickness, in mm. Some lie over delaminations."""
    records = sorted(map(str, (SIGNALS / "impact-echo").glob("*.txt")))
    table = pd.DataFrame({"echo record": records, "p velocity": 4000})
    return measure_modulus(table).specimens["echo_thickness"].dropna()


def slab(**given):
    """The thickness from each record of a slab of 250 mm, in mm."""
    records = sorted(map(str, (SIGNALS / "impact-echo-250mm").iterdir()))
    table = pd.DataFrame({"echo record": records, "p velocity": 4039, **given})
    return measure_modulus(table).specimens.reindex(columns=["echo_thickness"])["echo_thickness"]


def simulated_table(folder, count, seed):
    """Taps with an overtone up to five times taller, mains hum, and often the other mode as well."""
    rng, rows = np.random.default_rng(seed), []
    for number in range(count):
        length, diameter, ratio = CYLINDERS[rng.integers(len(CYLINDERS))]
        longitudinal = rng.uniform(2400, 4500) / (2e-3 * length)
        true = {"longitudinal": longitudinal, "transverse": longitudinal * ratio * rng.uniform(0.98, 1.01)}
        row = {"length (mm)": length, "diameter (mm)": diameter, "density (kg/m3)": 2350}
        for mode, other in (MODES, MODES[::-1]):
            overtone = rng.uniform(1.85, 2.0 if mode == "longitudinal" else 2.7)
            tones = [(true[mode], 1.0), (true[mode] * overtone, rng.uniform(1.2, 5) * overtone)]
            tones.append((true[other], rng.choice([0, rng.uniform(0, 0.3)])))
            rate = int(rng.choice([48e3, 96e3, 200e3, 1e6]))
            _, signal = tap(
                rng,
                [tone for tone in tones if tone[0] < 0.47 * rate],
                damping=rng.uniform(0.002, 0.02),
                rate=rate,
                duration=rng.choice([0.01, 0.03, 0.2 if rate < 1e6 else 0.02]),
                hum=rng.uniform(0, 2),
                noise=rng.uniform(0.002, 0.05),
                wait=rng.choice([0, 0.002]),
            )
            path = Path(folder) / f"{number}{mode}.wav"
            wavfile.write(path, rate, signal.astype(np.float32))
            row[f"{mode} record"], row[f"true {mode}"] = str(path), true[mode]
        rows.append(row)
    return pd.DataFrame(rows)


def errors(table, mode):
    """In per cent; infinite where there is no number."""
    found = measure_modulus(table).specimens[f"{mode}_frequency"]
    return (100 * (found / table[f"true {mode}"] - 1).abs()).fillna(np.inf)


if __name__ == "__main__":
    bar = steel_bar()
    print(f"Steel bar: {bar['transverse_frequency']:.2f} Hz (1279 expected), {bar['ed_transverse']:.1f} GPa")
    misses = impact_echo()
    within = (misses <= 0.1 + 1e-9).sum()
    print(f"Impact-echo: {within} of {len(misses)} within 0.1 kHz; worst {misses.max():.3f}")
    print(f"With no nominal thickness, those given: {deck_thicknesses().round().tolist()}")
    for given in ({"thickness": 250}, {"thickness": 220}, {"thickness": 280}, {}):
        print(f"Slab of 250 mm, given {given}: {slab(**given).round().tolist()}")
    with tempfile.TemporaryDirectory() as scratch:
        both = simulated_table(scratch, 500, seed=54)
        for mode, other in (MODES, MODES[::-1]):
            for label, table in (
                ("with the other mode's tap", both),
                ("alone", both.drop(columns=f"{other} record")),
            ):
                error = errors(table, mode)
                print(
                    f"Simulated, {mode} {label}: median {error.median():.4f} %, "
                    f"{(error <= 0.1).mean():.1%} within 0.1 %, {(error > 1).sum()} wrong or missing"
                )
