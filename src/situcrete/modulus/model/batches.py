"""Figures over several rows: batches, growth with age, and segregation."""

import numpy as np
import pandas as pd

from situcrete.modulus.record import Flag
from situcrete.standards.grouped import Samples
from situcrete.standards.outliers import modified_z
from situcrete.standards.published.equation import Equation

_SUMMARISED = {
    "ed_p": "P-wave modulus",
    "ed_s": "S-wave modulus",
    "ed_longitudinal": "longitudinal modulus",
    "ed_transverse": "transverse modulus",
    "chord_modulus": "chord modulus",
    "measured_static_modulus": "static modulus",
    "strength": "strength",
}
_LEAST_STRAY = 0.01  # of the median: where most readings are equal, any other has a huge Z-score
_AGREEING, _FAR = 0.05, 0.15  # of the median; this project's own
_BATCH = ["mix", "age", "cycles"]


def segregation_index(rows: pd.DataFrame) -> "pd.Series[float]":
    """Each segment's P velocity over the mean of its specimen's.

    Parameters
    ----------
    rows
        Each row's specimen, segment, mix, age, cycles and P velocity [m/s].

    Returns
    -------
    The ratio for each segment; NaN unless its specimen has several, all measured.
    """
    velocity = rows.loc[rows["segment"] != "", "p_velocity"]
    groups = velocity.groupby([rows[name] for name in ("specimen", *_BATCH)], dropna=False)
    count = groups.transform("count")
    return (velocity / groups.transform("mean")).where((count == groups.transform("size")) & (count > 1))


def summarise(rows: pd.DataFrame) -> tuple[pd.DataFrame, list[Flag]]:
    """The statistics of each batch, with and without its outliers.

    Parameters
    ----------
    rows
        Each specimen's mix, age [days], cycles, moduli [GPa] and strength [MPa]. A specimen with several
        rows in a batch counts once, with their mean.

    Returns
    -------
    A row for each batch and quantity, with coefficients of variation [%]; and a flag for each outlier.

    References
    ----------
    Iglewicz and Hoaglin's modified Z-score, as in `standards.outliers`.
    """
    by_specimen = rows.groupby([*_BATCH, "specimen"], dropna=False)
    means = by_specimen[list(_SUMMARISED)].mean().reset_index().reset_index(names="number")
    readings = means.melt(["number", "specimen", *_BATCH], var_name="quantity").dropna(subset="value")
    # In the order of `_SUMMARISED` within each batch.
    readings = readings.sort_values(_BATCH, kind="stable")
    group = readings.groupby([*_BATCH, "quantity"], dropna=False, sort=False).ngroup()
    values = readings["value"]
    off = (values / values.groupby(group).transform("median") - 1).abs()
    scored = modified_z(Samples(values.to_numpy(), np.asarray(group, np.intp), group.nunique())).flagged
    # Three or four give no Z-score, but a slipped digit shows against others that agree.
    agree = (off.groupby(group).transform("median") < _AGREEING) & (off.groupby(group).transform("size") > 2)
    stray = ((off > _LEAST_STRAY) & scored) | (agree & (off > _FAR))
    every, kept = values.groupby(group), values.mask(stray).groupby(group)
    table = readings.groupby(group)[[*_BATCH, "quantity"]].first()
    table = table.assign(
        unit=np.where(table["quantity"] == "strength", "MPa", "GPa"),
        count=every.size(),
        mean=every.mean(),
        cov=100 * every.std() / every.mean(),
        outliers=readings["specimen"][stray]
        .groupby(group)
        .agg(", ".join)
        .reindex(table.index, fill_value=""),
        mean_without=kept.mean(),
        cov_without=100 * kept.std() / kept.mean(),
    )
    flags = [
        (
            by_specimen.ngroup().isin(own["number"]),
            f"the {_SUMMARISED[str(quantity)]} is an outlier in its batch, and still counts in the mean",
        )
        for quantity, own in readings[stray].groupby("quantity", sort=False)
    ]
    return table.reset_index(drop=True), flags


def growth(batches: pd.DataFrame, equation: Equation) -> pd.DataFrame:
    """Each batch's mean beside the one expected from the mix's batch nearest 28 days.

    Parameters
    ----------
    batches
        The table of `summarise`.
    equation
        The growth of strength with age, such as ACI 209R's. A modulus is expected to follow its square
        root, as in ACI 318's equation for the modulus.
    """
    aged = batches[(batches["age"] > 0) & ~(batches["cycles"] > 0)]
    aged = aged[aged.groupby(["mix", "quantity"])["age"].transform("nunique") > 1]
    table = aged[["mix", "quantity", "unit", "age", "mean"]].sort_values(["mix", "quantity", "age"])
    strength = equation.raw(strength_28=1.0, age=table["age"].to_numpy())
    share = strength ** np.where(table["quantity"] == "strength", 1, 0.5)
    nearest = table.assign(final=table["mean"] / share, distance=np.abs(np.log(table["age"] / 28)))
    by_nearness = nearest.sort_values(["distance", "age"]).groupby(["mix", "quantity"])
    reference = by_nearness[["final", "age"]].transform("first").loc[table.index]
    table = table.assign(expected=share * reference["final"], reference_age=reference["age"])
    return table.assign(ratio=table["mean"] / table["expected"]).reset_index(drop=True)
