"""Conversions fitted to a site's own cores, each with its leave-one-out predictions."""

from dataclasses import dataclass

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.standards.grouped import divide

LOCAL_METHODS = ("line", "power", "bi-objective")
_SINGULAR = 1e-10


@dataclass(frozen=True)
class LocalFit:
    """Strength, or its logarithm, is `intercept` plus `slopes` times the readings or theirs."""

    logarithmic: bool
    intercept: float
    slopes: Floats
    left_out: Floats
    """Each core's strength by a fit to the other cores."""

    def predict(self, readings: Floats) -> Floats:
        if self.logarithmic:
            return np.asarray(np.exp(self.intercept + np.log(readings) @ self.slopes))
        return self.intercept + readings @ self.slopes

    def text(self, symbols: list[str]) -> str:
        pairs = list(zip(self.slopes.tolist(), symbols, strict=True))
        if self.logarithmic:
            powers = "*".join(f"{symbol}^({slope:.6g})" for slope, symbol in pairs)
            return f"{np.exp(self.intercept):.6g}*{powers}"
        terms = "".join(f" {slope:+.6g}*{symbol}" for slope, symbol in pairs)
        return f"{self.intercept:.6g}{terms}"


def fit_locally(method: str, readings: Floats, strength: Floats) -> LocalFit | None:
    """Least squares on a column for each reading.

    The bi-objective line passes through the means with the slope s(cores) / s(readings).
    For two readings we stretch the least-squares plane likewise, to the scatter of the cores.

    Parameters
    ----------
    method : one of LOCAL_METHODS.
    readings : a row for each core: rebound numbers, velocities in m/s, or both.
    strength : of the cores, in MPa.

    Returns
    -------
    The fit, or None if the readings do not vary.
    """
    logarithmic = method == "power"
    data = np.column_stack([readings, strength])
    data = np.log(data) if logarithmic else data
    count, centre, scale = len(data), data.mean(axis=0), data.std(axis=0)
    if (np.ptp(data, axis=0) == 0).any():
        return None
    scaled = (data - centre) / scale

    # Leaving a core out changes the means and the cross-products by one term each. The last
    # fit of the stack leaves out nothing.
    dropped = np.vstack([scaled, np.zeros(scaled.shape[1])])
    means = -dropped / (count - 1)
    products = scaled.T @ scaled - count / (count - 1) * dropped[:, :, None] * dropped[:, None, :]
    slopes = _slopes(products, stretch=method == "bi-objective")
    if np.isnan(slopes[-1]).any():
        return None

    predicted = means[:, -1] + ((dropped - means)[:, :-1] * slopes).sum(axis=1)
    left_out = centre[-1] + scale[-1] * predicted[:-1]
    whole = slopes[-1] * scale[-1] / scale[:-1]
    intercept = float(centre[-1] - centre[:-1] @ whole)
    return LocalFit(logarithmic, intercept, whole, np.exp(left_out) if logarithmic else left_out)


def _slopes(products: Floats, *, stretch: bool) -> Floats:
    inputs, cross, total = products[:, :-1, :-1], products[:, :-1, -1], products[:, -1, -1]
    solvable = np.linalg.det(inputs) > _SINGULAR
    slopes = np.full(cross.shape, np.nan)
    slopes[solvable] = np.linalg.solve(inputs[solvable], cross[solvable, :, None])[..., 0]
    if stretch:
        slopes *= np.sqrt(divide(total.clip(0), (slopes * cross).sum(axis=1)))[:, None]
    return slopes
