"""Write the simulated examples for the model commands: python -m benchmarks.learning_examples."""

import numpy as np
import pandas as pd

import situcrete
from situcrete.jobs.job import EXAMPLES

TITLE = "Simulated lightweight concrete: made up for this example and not measured\n"


def simulate(mixes: int, seed: int) -> pd.DataFrame:
    """Two specimens at each of three ages. Each mix has a quirk that no reading shows."""
    random = np.random.default_rng(seed)
    mix = np.repeat(np.arange(mixes), 6)
    age = np.tile([7, 7, 28, 28, 90, 90], mixes)
    density, paste, quirk = random.uniform(1500, 2000, mixes), *random.normal(0, (0.15, 0.07), (mixes, 2)).T
    strength = 28 * (density[mix] / 1800) ** 2.5 * np.exp(paste[mix]) * age / (4 + 0.85 * age)

    def scatter(share: float) -> np.ndarray:
        return np.exp(random.normal(0, share, len(mix)))

    return pd.DataFrame(
        {
            "mix": [f"M{number + 1:02}" for number in mix],
            "specimen": [f"S{number + 1:03}" for number in range(len(mix))],
            "age (days)": age,
            "density (kg/m3)": (density[mix] * scatter(0.005)).round(),
            "velocity (m/s)": (3900 * (strength / 28) ** 0.16 * scatter(0.012)).round(),
            "rebound": (31 * (strength / 28) ** 0.5 * scatter(0.05)).round(1),
            "strength (MPa)": (strength * np.exp(quirk[mix]) * scatter(0.04)).round(1),
        }
    )


def main() -> None:
    new = simulate(1, 5).drop(columns=["mix", "strength (MPa)"])
    new.loc[5, "age (days)"] = 365
    for name, table in (("specimens", simulate(20, 1)), ("new-specimens", new)):
        text = TITLE + table.to_csv(index=False, float_format="%g", lineterminator="\n")
        (EXAMPLES / f"{name}-simulated.csv").write_text(text, encoding="utf-8")
    fit = situcrete.fit_model(
        EXAMPLES / "specimens-simulated.csv", target="strength", model="gaussian_process"
    )
    fit.save(EXAMPLES / "model-simulated.json")


if __name__ == "__main__":
    main()
