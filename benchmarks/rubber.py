"""Rubberized concrete on unseen studies: `python -m benchmarks.rubber`.

With `--ship`, it rewrites the shipped equations instead.
"""

import sys
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.optimize import curve_fit

from benchmarks.data import DATA
from situcrete import fit_rubber
from situcrete.files.saved import save_document
from situcrete.rubber.model.relations import RELATIONS
from situcrete.rubber.model.training import fit_relation
from situcrete.rubber.model.volumes import with_rubber_space
from situcrete.rubber.read.mixes import read_results
from situcrete.rubber.saved import SHIPPED, set_document
from situcrete.rubber.settings import RubberSettings

TARGET_R2 = 0.77
CREDIT = "studies compiled by Li, He and Liu (CC BY 4.0), specimen types not recorded"
FLEXURAL, SPLITTING = "flexural_strength_MPa", "splitting_tensile_strength_MPa"


def public_table():
    """The two files joined, with a result that is in both counted once."""
    flexural, splitting = (
        pd.read_csv(DATA / "models" / f"rubber-{name}.csv") for name in ("flexural", "splitting")
    )
    shared = list(flexural.columns.drop(FLEXURAL))
    table = flexural.drop_duplicates(shared).merge(splitting.drop_duplicates(shared), "outer", shared)
    # Source 27 repeats its 7-day tensile results at 28 days.
    table.loc[(table.source_id == 27) & (table.age_d == 28), [FLEXURAL, SPLITTING]] = np.nan
    return table


def matched_mixes():
    settings = RubberSettings()
    mixes = with_rubber_space(read_results(public_table(), settings).frame, settings)
    return mixes.assign(group=mixes.study)


def unseen_studies(relation, mixes):
    """Each study's estimates and bounds, from a fit and a calibration that never saw it."""
    rows = relation.usable_rows(mixes)
    parts = [
        fit_relation(relation, rows[rows.study != study]).equation.predict(held).set_index(held.index)
        for study, held in rows.groupby("study")
    ]
    return pd.concat(parts).assign(measured=rows[relation.output], study=rows.study)


def baseline(mixes):
    """control × exp(-k (rubber / 100)^b) by ordinary least squares."""

    def form(x, k, b):
        return x[0] * np.exp(-k * (x[1] / 100) ** b)

    rows = RELATIONS["strength"].usable_rows(mixes)
    x, value = rows[["control_strength", "rubber"]].to_numpy().T, np.zeros(len(rows))
    for study in rows.study.unique():
        held = (rows.study == study).to_numpy()
        value[held] = form(x[:, held], *curve_fit(form, x[:, ~held], rows.strength[~held], [0.5, 1])[0])
    return rows[["study"]].assign(measured=rows.strength, value=value, lower=np.nan, upper=np.nan)


def summary(found):
    error = found.value - found.measured
    inside = found.measured.between(found.lower, found.upper).where(found.lower.notna()).astype(float)
    return {
        "rows": len(found),
        "studies": found.study.nunique(),
        "R2": 1 - (error**2).mean() / found.measured.var(ddof=0),
        "RMSE": np.sqrt((error**2).mean()),
        "MAPE %": 100 * (error / found.measured).abs().mean(),
        "inside %": 100 * inside.mean(),
        "by study %": 100 * inside.groupby(found.study).mean().mean(),
        "below %": 100 * (found.measured < found.lower).where(found.lower.notna()).astype(float).mean(),
    }


def fit_for_shipping():
    return [replace(relation, origin=CREDIT) for relation in fit_rubber(public_table()).relations]


def main():
    shipped = fit_for_shipping()
    if "--ship" in sys.argv:
        save_document(SHIPPED, set_document(shipped))
        return
    mixes = matched_mixes()
    found = {"baseline": baseline(mixes)}
    found |= {relation.name: unseen_studies(RELATIONS[relation.name], mixes) for relation in shipped}
    for name in ("baseline", "strength", "strength-by-volume"):
        found[f"{name}, source 7 not scored"] = found[name][found[name].study != "7"]
    table = pd.DataFrame({name: summary(rows) for name, rows in found.items()}).T
    print(table.round(3).to_string())
    for name in ("strength-by-volume", "strength"):
        r2 = table.R2[name]
        print(f"{name}: R² {r2:.3f}, target {TARGET_R2}: {'met' if r2 >= TARGET_R2 else 'missed'}")


if __name__ == "__main__":
    main()
