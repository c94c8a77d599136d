"""Intervals on the eight batch means of the dynamic-modulus paper: python -m benchmarks.modulus_paper

The published equations' spreads were set from this table, and the calibration's were chosen with it in view.
"""

import numpy as np
import pandas as pd

from situcrete import measure_modulus

STATIC, STRENGTH = "static modulus (GPa)", "strength (MPa)"
# Its Table 2. It gives no density, so 2300 kg/m³ stands in.
TABLE_2 = pd.DataFrame(
    {
        "mix": ["1"] * 4 + ["2"] * 4,
        "age": [4, 7, 14, 28] * 2,
        "density": 2300,
        STRENGTH: [8.05, 10.05, 14.08, 19.19, 24.17, 29.49, 38.09, 43.94],
        STATIC: [10.030, 11.526, 14.666, 16.699, 16.791, 18.190, 20.874, 23.085],
        "ed p (GPa)": [19.766, 23.367, 27.706, 30.830, 30.953, 32.912, 35.191, 36.870],
        "ed s (GPa)": [16.273, 15.664, 17.710, 21.019, 19.184, 22.036, 23.913, 25.329],
        "ed longitudinal (GPa)": [15.455, 17.262, 20.259, 23.705, 24.310, 26.129, 28.542, 30.375],
        "ed transverse (GPa)": [14.939, 16.876, 19.636, 22.769, 23.878, 25.252, 27.516, 29.670],
    }
)
METHODS = ("longitudinal", "transverse", "p", "s")
CASES = {
    "none": [[]],
    "one batch": [[batch] for batch in range(8)],
    "the other mix": [[0, 1, 2, 3], [4, 5, 6, 7]],
    "the other seven batches": [[other for other in range(8) if other != batch] for batch in range(8)],
}
ESTIMATES = {
    STATIC: ["static_modulus", "static_lower", "static_upper"],
    STRENGTH: ["indicative_strength", "indicative_strength_lower", "indicative_strength_upper"],
}


def untested(method, tested):
    """The measured and estimated values of the batches that are not in `tested`."""
    table = TABLE_2[["mix", "age", "density", f"ed {method} (GPa)"]].join(
        TABLE_2.loc[tested, list(ESTIMATES)]
    )
    return TABLE_2[list(ESTIMATES)].join(measure_modulus(table).specimens).drop(tested)


def scores(found, measured):
    estimate, lower, upper = (found[name] for name in ESTIMATES[measured])
    return {
        "given": estimate.count(),
        "inside": found[measured].between(lower, upper).sum(),
        "interval, ÷ and ×": (upper / estimate).dropna().median(),
        "mean error %": 100 * np.abs(estimate / found[measured] - 1).mean(),
    }


if __name__ == "__main__":
    rows = {}
    for method in METHODS:
        for case, choices in CASES.items():
            found = pd.concat([untested(method, tested) for tested in choices], ignore_index=True)
            rows |= {(measured, method, case): scores(found, measured) for measured in ESTIMATES}
    print(pd.DataFrame(rows).T.sort_index(level=0, sort_remaining=False).round(2).to_string())
