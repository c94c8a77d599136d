"""Do calibrated intervals hold? The laboratories are SIMULATED, so this claims no accuracy.

python -m benchmarks.modulus_calibration [LABORATORIES]
"""

import sys

import numpy as np
import pandas as pd

import situcrete

STATIC, STRENGTH = "static modulus (GPa)", "strength (MPa)"
AGES = {3: 0.78, 7: 0.88, 28: 1.0}  # the dynamic modulus's share of its value at 28 days


def laboratory(rng, mixes="ABC", cylinders=4):
    """Cylinders whose static modulus and strength follow power laws of the laboratory's own."""
    level, power = rng.normal([0.80, 0], [0.07, 0.2]), rng.uniform([1.0, 2.0], [1.5, 3.5])
    rows = []
    for mix in mixes:
        final, of_mix = rng.uniform(30, 46), rng.normal(0, [0.04, 0.12])
        for age, share in AGES.items():
            of_batch = rng.normal(0, [0.02, 0.04])
            for number in range(1, cylinders + 1):
                dynamic = final * share * rng.normal(1, 0.02)
                scatter = np.exp(of_mix + of_batch + rng.normal(0, [0.045, 0.05]))
                static, strength = [38 * level[0], 42 * np.exp(level[1])] * (dynamic / 38) ** power * scatter
                density = rng.normal(2370, 12)
                frequency = np.sqrt(dynamic * 1e9 / density) / 0.4 * rng.normal(1, 0.005)
                mass = density * np.pi * 0.05**2 * 0.2
                readings = (round(mass, 3), round(frequency), round(static, 1), round(strength, 1))
                rows.append((f"{mix}{age}-{number}", mix, age, 200, 100, *readings))
    names = "specimen, mix, age (days), length (mm), diameter (mm), mass (kg), longitudinal frequency (Hz)"
    return pd.DataFrame(rows, columns=[*names.split(", "), STATIC, STRENGTH])


CASES = {
    "none": lambda table: table["mix"] == "",
    "one specimen": lambda table: table["specimen"] == "A28-1",
    "one batch of four": lambda table: table["specimen"].str.startswith("A28"),
    "two of three mixes": lambda table: table["mix"] != "C",
    "one specimen of each batch": lambda table: table["specimen"].str.endswith("-1"),
}


def main(count=60):
    print(
        "| Tested | Static modulus: inside the 90 % interval | Mean error | Strength: inside | Mean error |"
    )
    print("|---|---|---|---|---|")
    for case, choose in CASES.items():
        rng, found = np.random.default_rng(1), {STATIC: [], STRENGTH: []}
        for _ in range(count):
            truth = laboratory(rng)
            tested, table = choose(truth), truth.copy()
            table.loc[~tested, [STATIC, STRENGTH]] = np.nan
            result = situcrete.measure_modulus(table).specimens
            for name, estimate, stem in (
                (STATIC, "static_modulus", "static"),
                (STRENGTH, "indicative_strength", "indicative_strength"),
            ):
                columns = [truth[name], result[estimate], result[f"{stem}_lower"], result[f"{stem}_upper"]]
                found[name].append(np.column_stack(columns)[~tested])
        cells = [case]
        for parts in found.values():
            true, estimate, lower, upper = np.concatenate(parts).T
            inside, error = np.mean((lower <= true) & (true <= upper)), np.mean(np.abs(estimate / true - 1))
            cells += (
                ["none given", ""] if np.isnan(error) else [f"{100 * inside:.0f} %", f"{100 * error:.1f} %"]
            )
        print(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
