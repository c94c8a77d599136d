"""What one more bath, or one field break, would save, if its breaks fell on the curve."""

from dataclasses import replace

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats
from situcrete.maturity.model.curve import Curve
from situcrete.maturity.model.field_breaks import field_break
from situcrete.maturity.model.growth import FORECAST_DAYS, grow
from situcrete.maturity.model.intervals import Intervals, held_at
from situcrete.maturity.model.prior import SurfacePrior
from situcrete.maturity.model.surface_fit import Breaks, fit_surface
from situcrete.standards.astm_c1074 import REFERENCE_TEMPERATURE

_TEMPERATURES = (5.0, 20.0, 35.0)
# Shares of the 28-day strength: the targets, and the field break.
_TARGETS, FIELD_BREAK = np.array([0.5, 0.7]), 0.3
_BATH_AGES = np.array([1.0, 2.0, 3.0, 7.0, 28.0])  # days at 20 °C
_AGES = np.geomspace(0.1, FORECAST_DAYS, 300)


def gains(curve: Curve, breaks: Breaks, prior: SurfacePrior) -> pd.DataFrame:
    """For pours at three temperatures: the days to each target, and the hours that each test would save."""
    at_28_days = float(curve.posterior.surface.strength(np.array(REFERENCE_TEMPERATURE), 28.0))
    targets = np.unique(np.clip(at_28_days * _TARGETS, curve.lowest_break, curve.posterior.scale))
    tables = []
    for temperature in _TEMPERATURES:
        pour = held_at(temperature, _AGES)
        growth = grow(curve, pour)
        safe = _days_to(targets, growth.lower[0])
        bath = grow(_with_bath(curve, breaks, prior, temperature), pour)
        field = grow(curve, _with_field_break(curve, pour, growth.strength[0], FIELD_BREAK * at_28_days))
        columns = {
            "temperature": temperature,
            "target": targets,
            "likely": _days_to(targets, growth.strength[0]),
            "safe": safe,
        }
        for name, tested in (("bath", bath), ("field_break", field)):
            columns[name] = np.maximum(24 * (safe - _days_to(targets, tested.lower[0])), 0.0)
        tables.append(pd.DataFrame(columns))
    return pd.concat(tables, ignore_index=True)


def _days_to(targets: Floats, strength: Floats) -> Floats:
    return np.interp(targets, strength, _AGES, right=np.nan)


def _with_bath(curve: Curve, breaks: Breaks, prior: SurfacePrior, temperature: float) -> Curve:
    """Only the covariance and the range of temperatures change. Exact breaks say nothing of scatter."""
    posterior, held = curve.posterior, np.full_like(_BATH_AGES, temperature)
    ages = _BATH_AGES / posterior.surface.rate(held)
    batch = np.full(len(ages), breaks.batch.max() + 1)
    bath = Breaks(ages, held, held, posterior.surface.strength(held, ages), batch)
    fitted = fit_surface(Breaks._make(map(np.concatenate, zip(breaks, bath, strict=True))), prior)
    return replace(
        curve, posterior=replace(posterior, covariance=fitted.covariance, allowance=fitted.allowance)
    )


def _with_field_break(curve: Curve, pour: Intervals, estimates: Floats, strength: float) -> Intervals:
    age = float(np.interp(strength, estimates, _AGES))
    clocks = curve.posterior.clocks(pour.temperature[0], pour.days[0])
    return replace(pour, breaks=(field_break(curve.posterior, clocks, _AGES, age, strength, 0.0),))
