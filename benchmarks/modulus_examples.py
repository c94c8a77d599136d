"""Write the simulated example files of `modulus`: python -m benchmarks.modulus_examples"""

import numpy as np
import pandas as pd
from scipy.io import wavfile

from benchmarks.modulus_calibration import STATIC, STRENGTH, laboratory
from benchmarks.modulus_signals import pulse, tap
from situcrete.jobs.job import EXAMPLES

FOLDER = "modulus-simulated-records"
RNG = np.random.default_rng(4)


def save_wave(name, arrivals, zero, clip=np.inf):
    time = np.arange(-40, 600) * 0.5
    signal = sum(
        height * pulse((time - zero - travel) * 0.054, "berlage", 0.3) for travel, height in arrivals
    )
    signal += 0.6 * (time >= 0) * np.exp(-np.abs(time) / 3) * np.cos(1.3 * time) + 0.05
    signal = np.clip(signal + RNG.normal(0, 0.012, time.size), -clip, clip)
    header = "# Simulated, not measured\ntime (us),signal (V)"
    np.savetxt(
        EXAMPLES / FOLDER / name, np.c_[time, signal], ("%.1f", "%.3f"), ",", header=header, comments=""
    )
    return f"{FOLDER}/{name}"


def save_tap(name, frequency, overtone):
    modes = [(frequency, 0.3), (frequency * overtone, 1.0)]
    _, signal = tap(RNG, modes, rate=48e3, duration=0.05, hum=0.03, noise=0.004)
    wavfile.write(EXAMPLES / FOLDER / name, 48000, (signal * 20000).astype(np.int16))
    return f"{FOLDER}/{name}"


def specimens():
    """150 by 300 mm cylinders. Those at 7 days were read off the instruments, and one record is clipped."""
    for number, (age, modulus) in enumerate(
        [(28, 33.2), (28, 34.1), (28, 32.6), (7, 28.0), (7, 28.9)], start=1
    ):
        name, mass = f"C{number}", round(12.6 + RNG.normal(0, 0.05), 2)
        bar = (modulus * 1e9 / (mass / (np.pi * 0.075**2 * 0.3))) ** 0.5
        p, s, longitudinal = 3e5 / (1.13 * bar), 3e5 / (0.655 * bar), bar / 0.6
        row = {"specimen": name, "mix": "simulated", "age (days)": age, "length (mm)": 300}
        row |= {"diameter (mm)": 150, "mass (kg)": mass, "p zero time (us)": 2.5}
        if age == 7:
            yield row | {"p time (us)": round(p + 2.5, 1), "longitudinal frequency (Hz)": round(longitudinal)}
            continue
        yield row | {
            "p record": save_wave(f"{name}-p.csv", [(p, 1.0)], 2.5, 0.5 if number == 3 else np.inf),
            "s zero time (us)": 3.1,
            "s record": save_wave(f"{name}-s.csv", [(p, 0.25), (s, 1.0)], 3.1),
            "longitudinal record": save_tap(f"{name}-longitudinal.wav", longitudinal, 1.9),
            "transverse record": save_tap(f"{name}-transverse.wav", 0.606 * longitudinal, 1.95),
        }


def frost():
    """Three prisms of each of two mixes in a freeze-thaw test. One mix fails, and a prism falls apart."""
    for mix, name, loss in (("simulated air", "A", 0.00012), ("simulated plain", "P", 0.0011)):
        for number in (1, 2, 3):
            first, mass, own = RNG.normal(1720, 20), RNG.normal(7.05, 0.04), loss * RNG.normal(1, 0.12)
            for cycles in (0, 36, 72, 108, 144, 180, 216, 252, 288, 300):
                broken = (name, number, cycles) == ("P", 3, 180)
                frequency = round(first * (1 - own * cycles) + RNG.normal(0, 3))
                yield {
                    "specimen": f"{name}{number}",
                    "mix": mix,
                    "cycles": cycles,
                    "length (mm)": 400,
                    "width (mm)": 100,
                    "thickness (mm)": 75,
                    "mass (kg)": None if broken else round(mass * (1 - 0.1 * own * cycles**2 / 300), 3),
                    "transverse frequency (Hz)": "broken" if broken else frequency,
                }
                if broken or frequency < 0.77 * first:
                    break


def tested():
    """Cylinders of two mixes at three ages. Two of each four were loaded."""
    table = laboratory(np.random.default_rng(10), "AB")
    table.loc[table.index % 4 > 1, [STATIC, STRENGTH]] = np.nan
    return table.assign(mix="simulated " + table["mix"])


if __name__ == "__main__":
    (EXAMPLES / FOLDER).mkdir(exist_ok=True)
    for name, rows in (
        ("modulus-simulated.csv", specimens()),
        ("freeze-thaw-simulated.csv", frost()),
        ("modulus-tested-simulated.csv", tested()),
    ):
        pd.DataFrame(rows).to_csv(EXAMPLES / name, index=False, float_format="%g")
