"""The default comparison's processor time and errors on each public table.

python -m benchmarks.learning_tables [--splits 4] [TABLE ...]

To measure another release, put its source first on PYTHONPATH.
"""

import argparse
import time

import pandas as pd

import situcrete
from benchmarks.data import DATA

# Each table's folder, its target, and any result that would not be known beforehand.
TABLES = {
    "mixes-yeh": ("models", "strength_mpa", []),
    "lightweight-oil-palm": ("models", "Compressive Strength", []),
    "rubber-splitting": ("models", "compressive_strength_MPa", ["splitting_tensile_strength_MPa"]),
    "rubber-flexural": ("models", "flexural_strength_MPa", []),
    "sonreb": ("surveys", "strength_mpa", []),
    "upv": ("surveys", "fc_cyl", []),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", default=list(TABLES))
    parser.add_argument("--splits", type=int, default=4)
    arguments = parser.parse_args()
    for name in arguments.tables:
        folder, target, unknown = TABLES[name]
        table = pd.read_csv(DATA / folder / f"{name}.csv").drop(columns=unknown)
        start = time.process_time()
        result = situcrete.compare_models(table, target=target, splits=arguments.splits, workers=1)
        rmse = result.ranking.set_index("model").rmse
        print(
            f"{name}: {time.process_time() - start:.1f} s; best {rmse.min():.3f} ({result.best}), "
            f"ensemble {rmse['ensemble']:.3f}, median {rmse.median():.3f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
