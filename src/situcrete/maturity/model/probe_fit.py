"""Fit the heat model to one probe's log, with nothing known of the section or the mix, and run it on.

Where a slab heats evenly, a probe reads `air + response * (heat released - rise of the air)`, and `*` is
a convolution in time. Each of a grid of slabs gives a response, and each of a grid of hydration curves
gives the course of the heat. The rest is linear, so all pairs are fitted at once, by Bayesian regression.
"""

from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from situcrete.core.arrays import Floats, Ints
from situcrete.maturity.model.air import Air
from situcrete.maturity.model.conduction import PROBE_DEPTH, Span
from situcrete.maturity.model.hydration import hydration_rate, share_released
from situcrete.maturity.model.probes import HOUR

_THICKNESSES = (0.12, 0.2, 0.3, 0.45, 0.7, 1.1, 1.8, 3.0)  # m
_RESISTANCES = (0.06, 0.2, 0.7)  # m²K/W: bare, in plywood, under blankets
_TAUS, _BETAS = np.array(list(product(np.geomspace(7, 45, 8) * HOUR, (0.8, 1.3, 2.2)))).T[:, :, None]

# The numbers below were chosen on twelve logged cubes and on simulated pours. Priors are in K.
_RISE, _RISE_SD = 45.0, 12.0  # the mix's ultimate adiabatic rise
_WARMER, _WARMER_SD = 0.5, 1.5  # the surroundings over the logged air, as from the sun or the ground
_UNLOGGED, _UNLOGGED_SD = -2.0, 6.0  # the surroundings over the first reading, where no air is logged
_FIRST_READING_SD = 3.0  # the probe may not have been covered yet
_NOISE, _CORRELATION = 0.5, 0.9  # of the errors of successive fitted readings
_USUAL_MISFIT = 8.0  # a worse one, as in the sun, shows that the noise is larger
_SETTLING_HOURS, _FITTED_HOURS, _FITTED_READINGS = 6, 72, 16
_REMEMBERED_DAYS = 60
_DRAWS = 12
_ITERATIONS = 3


@dataclass(frozen=True)
class ProbeFit:
    """Equally likely draws of the heat model that agree with one probe's log. Each array has a row a draw."""

    ages: Floats
    """Hourly, to the probe's last reading. `readings` are at these."""
    readings: Floats
    air: Air
    air_logged: bool
    slab: Ints
    curve: Ints
    rise: Floats
    warmer: Floats
    """The surroundings over `air`, K."""
    placed: Floats

    def run_on(self, ages: Floats, weather: Air | None = None) -> Floats:
        """Each draw's temperature in °C at `ages`, under the `weather` or else the last days' air."""
        known = len(self.ages)
        hours = self.ages[0] + HOUR * np.arange(max(known, (ages[-1] - self.ages[0]) / HOUR) + 1)
        air = self.air.at(hours) + self.warmer
        if weather and self.air_logged:
            air = self.air.then(weather).at(hours) + self.warmer
        elif weather:
            air[:, known:] = weather.at(hours[known:])
        length = len(hours) - 1
        response = _responses(length)[self.slab, :length]
        padded = 2 ** (2 * length).bit_length()  # so that the convolution does not wrap round, and is quick
        spectrum, chill = np.fft.rfft(response, padded), _chill(air, self.placed)
        temperature = np.tile(np.interp(hours, self.ages, self.readings), (_DRAWS, 1))
        # Warmth hastens hydration and hydration warms, so each is worked out from the other in turn.
        for _ in range(_ITERATIONS):
            heat = self.rise * _hourly_shares(temperature, self.curve)
            modelled = air[:, 1:] + np.fft.irfft(spectrum * np.fft.rfft(heat + chill, padded))[:, :length]
            # The error at the last reading dies away as any other excess would.
            error = self.readings[-1] - modelled[:, [known - 2]]
            temperature[:, known:] = modelled[:, known - 1 :] + error * response[:, : length - known + 1]
        return np.array([np.interp(ages, hours, draw) for draw in temperature])


def fit_probe(ages: Floats, readings: Floats, air: Air | None) -> ProbeFit:
    """Fit the last three days of one probe's log.

    Parameters
    ----------
    ages
        In days.
    readings
        In °C, NaN where there is none. There must be at least one.
    air
        As logged, or None. It is then taken as steady, and its temperature is fitted too.
    """
    ages, readings = ages[np.isfinite(readings)], readings[np.isfinite(readings)]
    count = max(round(min(ages[-1], _REMEMBERED_DAYS) / HOUR), 1)
    hours = ages[-1] + HOUR * np.arange(-count, 1)
    hourly = np.interp(hours, ages, readings)
    around = air or Air(hours[:1], hourly[:1])
    outside = around.at(hours)
    fitted_hours = int(np.clip(count - _SETTLING_HOURS, 1, _FITTED_HOURS))
    rows = np.arange(count - 1, count - 1 - fitted_hours, -int(np.ceil(fitted_hours / _FITTED_READINGS)))

    responses = _responses(count)[:, :count]
    sources = np.vstack([_chill(outside, hourly[:1]), _hourly_shares(hourly, slice(None))])
    histories = sliding_window_view(np.pad(sources, ((0, 0), (count - 1, 0))), count, axis=1)[:, rows]
    effects = (histories @ responses[:, ::-1].T).swapaxes(1, 2)  # by source, slab and row
    left = responses[:, rows]
    terms = np.stack(np.broadcast_arrays(effects[1:], 1 - left, left), axis=-1)
    mean = np.array([_RISE, _WARMER if air else _UNLOGGED, 0])
    spread = np.array([_RISE_SD, _WARMER_SD if air else _UNLOGGED_SD, _FIRST_READING_SD])
    scores, weights = _regress(terms * spread, (hourly - outside)[rows + 1] - effects[0] - terms @ mean)

    # Systematic sampling, so that the same log always gives the same draws.
    drawn = np.searchsorted(weights.cumsum(), (np.arange(_DRAWS) + 0.5) / _DRAWS)
    curve, slab = np.unravel_index(drawn, weights.shape)
    rise, warmer, first_error = (mean + spread * scores[curve, slab]).T[:, :, None]
    return ProbeFit(
        ages=hours,
        readings=hourly,
        air=around,
        air_logged=air is not None,
        slab=slab,
        curve=curve,
        rise=rise.clip(min=0),
        warmer=warmer,
        placed=hourly[0] + first_error,
    )


def _regress(terms: Floats, values: Floats) -> tuple[Floats, Floats]:
    """Each model's coefficients under a standard normal prior, and its posterior probability."""
    count = values.shape[-1]
    whitening = (np.eye(count) - _CORRELATION * np.eye(count, k=1)) / _NOISE
    whitening[-1, -1] *= np.sqrt(1 - _CORRELATION**2)
    terms, values = whitening @ terms, values @ whitening.T
    precision = terms.mT @ terms + np.eye(terms.shape[-1])
    pull = terms.mT @ values[..., None]
    scores = np.linalg.solve(precision, pull)
    misfit = (values**2).sum(axis=-1) - (pull * scores).sum(axis=(-1, -2))
    deviance = misfit / max(1, misfit.min() / _USUAL_MISFIT) + np.log(np.linalg.det(precision))
    weights = np.exp((deviance.min() - deviance) / 2)
    return np.asarray(scores[..., 0]), weights / weights.sum()


def _chill(air: Floats, placed: Floats) -> Floats:
    """What the air's fall in each hour adds to the concrete's excess over it, from a start at `placed`."""
    return -np.diff(air[..., 1:], prepend=placed)


def _hourly_shares(temperature: Floats, curves: Ints | slice) -> Floats:
    """The share of its heat that each hydration curve releases between hourly temperatures."""
    # Concrete neither boils nor is that cold, and a wild reading must not overflow.
    rates = hydration_rate((temperature[..., 1:] + temperature[..., :-1]).clip(-100, 200) / 2)
    return np.diff(share_released(HOUR * rates.cumsum(axis=-1), _TAUS[curves], _BETAS[curves]), prepend=0)


def _responses(hours: int) -> Floats:
    """Of each slab, near its face and at its middle, at the middle of each of at least so many hours."""
    return _responses_for(2 ** hours.bit_length())


@cache
def _responses_for(hours: int) -> Floats:
    days = HOUR * np.arange(0.5, hours)
    slabs = [Span(thickness, face, face) for thickness, face in product(_THICKNESSES, _RESISTANCES)]
    return np.array(
        [slab.response(depth, days) for slab in slabs for depth in (PROBE_DEPTH, slab.length / 2)]
    )
