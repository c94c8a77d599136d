"""What one more bath, or one field break, would save, if its breaks fell on the curve."""

from dataclasses import replace

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats
from situcrete.maturity.model.curve import Curve
from situcrete.maturity.model.field_breaks import field_break
from situcrete.maturity.model.growth import FORECAST_DAYS, grow
from situcrete.maturity.model.intervals import held_at
from situcrete.maturity.model.posterior import SurfacePosterior
from situcrete.maturity.model.prior import SurfacePrior
from situcrete.maturity.model.surface_fit import Breaks, fit_surface
from situcrete.standards.astm_c1074 import REFERENCE_TEMPERATURE

_TEMPERATURES = (5.0, 20.0, 35.0)
# Shares of the 28-day strength: the targets, and the field break.
_TARGETS, FIELD_BREAK = np.array([0.5, 0.7]), 0.3
_BATH_AGES = np.array([1.0, 2.0, 3.0, 7.0, 28.0])  # days at 20 °C
_AGES = np.geomspace(0.1, FORECAST_DAYS, 300)


def gains(curve: Curve, breaks: Breaks, prior: SurfacePrior) -> pd.DataFrame:
    """The time to two targets in pours at 5, 20 and 35 °C, and what more breaks would save.

    Returns
    -------
    pandas.DataFrame
        A row for each `temperature` in °C and `target` in MPa: the days until the estimate (`likely`) and the
        bound (`safe`) reach it, and the hours that one more `bath` or one `field_break` would save.
    """
    posterior = curve.posterior
    at_28_days = float(posterior.surface.strength(np.array(REFERENCE_TEMPERATURE), 28.0))
    targets = np.unique(np.clip(at_28_days * _TARGETS, curve.lowest_break, posterior.scale))

    def days_to(strength: Floats) -> Floats:
        return np.asarray(np.interp(targets, strength[0], _AGES, right=np.nan))

    tables = []
    for temperature in _TEMPERATURES:
        pour = held_at(temperature, _AGES)
        growth = grow(curve, pour)
        age = float(np.interp(FIELD_BREAK * at_28_days, growth.strength[0], _AGES))
        clocks = posterior.clocks(pour.temperature[0], pour.days[0])
        test = field_break(posterior, clocks, _AGES, age, FIELD_BREAK * at_28_days, residual=0.0)
        with_bath = grow(replace(curve, posterior=_with_bath(posterior, breaks, prior, temperature)), pour)
        with_break = grow(curve, replace(pour, breaks=(test,)))
        safe = days_to(growth.lower)
        columns = {
            "temperature": temperature,
            "target": targets,
            "likely": days_to(growth.strength),
            "safe": safe,
            "bath": 24 * (safe - days_to(with_bath.lower)).clip(0),
            "field_break": 24 * (safe - days_to(with_break.lower)).clip(0),
        }
        tables.append(pd.DataFrame(columns))
    return pd.concat(tables, ignore_index=True)


def _with_bath(
    posterior: SurfacePosterior, breaks: Breaks, prior: SurfacePrior, temperature: float
) -> SurfacePosterior:
    """Only the covariance and the range of temperatures change. Exact breaks say nothing of scatter."""
    held = np.full_like(_BATH_AGES, temperature)
    ages = _BATH_AGES / posterior.surface.rate(held)
    bath = (ages, held, held, posterior.surface.strength(held, ages), np.full(len(ages), -1))
    fitted = fit_surface(Breaks._make(map(np.append, breaks, bath)), prior)
    return replace(posterior, covariance=fitted.covariance, allowance=fitted.allowance)
