"""Fit a ringing pulse to the start of an arrival, to find where it began.

The first half cycle of an arrival is often under the noise, so a threshold comes late. The cycles
after it are not, and their phase and growth point back to the onset. The fit has a
minimum every half period, so each trial onset and shape is fitted apart and the trials are compared.
Many records are fitted at once, because NumPy's overhead would otherwise take most of the time.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from situcrete.modulus.model.pulse_shapes import BASELINE, FREQUENCY, HIGH, LOW, ONSET, PER_PULSE, SHAPES

Singles = NDArray[np.float32]

PER_PERIOD = 12  # samples of a trace
_PIVOT = 0.8  # periods; an envelope of 1 here keeps height and shape nearly independent
_COUPLED = np.array([shape.coupled for shape in SHAPES], np.float32)
_STEPS, _FINALISTS = 4, 6


@dataclass(frozen=True)
class Windows:
    """Stretches of traces to fit, a row each. Times are in periods from a stretch's start."""

    values: Singles  # of about unit height
    used: NDArray[np.bool_]
    crests: Singles
    precursor: tuple[Singles, Singles] | None = None  # its onset and its frequency


@dataclass(frozen=True)
class PulseFits:
    """For each window, the best few trials."""

    onsets: Singles
    deviations: Singles
    costs: Singles  # -2 ln(probability), plus a constant
    scatter: Singles  # root mean square of the best trial's residual


class _Trials(NamedTuple):
    """Where each trial of each window stands. The last two are its normal equations."""

    parameters: Singles
    cost: Singles
    residual: Singles
    information: Singles
    score: Singles


def fit_pulses(windows: Windows) -> PulseFits:
    """Fit every trial briefly, then the most promising ones to the end.

    Returns
    -------
    Each finalist's onset and its standard deviation [periods from the window's start], and its cost.

    References
    ----------
    The Levenberg-Marquardt method, with the priors of `pulse_shapes`; trials are compared by Laplace's
    approximation.
    """
    search = _Search(windows)
    search.descend(_STEPS)
    search.keep(_FINALISTS)
    search.descend(_STEPS)
    return search.fits()


class _Search:
    """Levenberg-Marquardt over windows and trials. The parameters are the pulses', then the baseline's."""

    def __init__(self, windows: Windows) -> None:
        self.pulses = 1 if windows.precursor is None else 2
        self.used = windows.used[:, None, :].astype(np.float32)
        self.values = windows.values[:, None, :] * self.used
        self.time = np.arange(self.values.shape[-1], dtype=np.float32) / PER_PERIOD
        self.baseline = np.stack((self.time**0, self.time, np.exp(-3 * self.time)))
        self.count = self.used.sum(-1)
        self.low, self.high = self._per_parameter(LOW, -np.inf), self._per_parameter(HIGH, np.inf)
        trials = [shape.trials if windows.precursor is None else shape.shear_trials for shape in SHAPES]
        shapes = np.repeat(np.arange(len(SHAPES)), [len(own) for own in trials])
        self.shape = np.tile(shapes, (len(windows.crests), 1))
        self.mean = np.array([self._per_parameter(shape.mean(), 0) for shape in SHAPES])[self.shape]
        self.mean[..., ONSET] = windows.crests[:, None] + np.concatenate(trials)
        if windows.precursor is not None:
            self.mean[..., PER_PULSE + ONSET] = windows.precursor[0][:, None]
            self.mean[..., PER_PULSE + FREQUENCY] = windows.precursor[1][:, None]
        precisions = np.array([shape.precision(self.pulses) for shape in SHAPES], np.float32)
        self.precision = precisions[self.shape]
        self.shape_costs = [shape.cost for shape in SHAPES] - np.linalg.slogdet(precisions)[1]
        self.damping = np.full(self.shape.shape, 0.03, np.float32)
        self.trials = self._assess(self.mean.copy())

    def _per_parameter(self, of_pulse: Sequence[float], of_baseline: float) -> Singles:
        return np.array([*np.tile(of_pulse, self.pulses), *[of_baseline] * BASELINE], np.float32)

    def _derivatives(self, parameters: Singles) -> tuple[Singles, Singles]:
        """The residual, and the model's derivative by each parameter."""
        rows = np.empty((parameters.shape[-1], *parameters.shape[:2], self.time.size), np.float32)
        columns = np.moveaxis(parameters, -1, 0)[..., None]
        rows[-BASELINE:] = self.baseline[:, None, None, :] * self.used
        residual = self.values - parameters[..., -BASELINE:] @ self.baseline * self.used
        coupled = _COUPLED[self.shape][..., None]
        for first in range(0, self.pulses * PER_PULSE, PER_PULSE):
            sine, cosine, onset, frequency, power, decay, curve = columns[first : first + PER_PULSE]
            since = self.time - onset
            u = np.maximum(since, 1e-2)
            log, late = np.log(u / _PIVOT), _PIVOT - u
            envelope = np.exp(power * log + (decay - curve * late) * late)
            envelope *= self.used * (since > 0)
            turn = 2 * np.pi * frequency * u
            sin, cos, lag = envelope * np.sin(turn), envelope * np.cos(turn), coupled / turn
            lagged = cos - lag * sin
            wave = sine * sin + cosine * lagged
            turning = 2 * np.pi * (sine * cos - cosine * (sin + lag * lagged))
            by_onset = wave * (decay - power / u - 2 * curve * late) - frequency * turning
            by_decay = wave * late
            derivatives = (sin, lagged, by_onset, turning * u, wave * log, by_decay, -by_decay * late)
            np.stack(derivatives, out=rows[first : first + PER_PULSE])
            residual -= wave
        return residual, np.moveaxis(rows, 0, -2)

    def _assess(self, parameters: Singles) -> _Trials:
        """The noise is taken from the residual."""
        residual, rows = self._derivatives(parameters)
        variance = np.vecdot(residual, residual) / self.count + 1e-6
        prior_score = np.matvec(self.precision, self.mean - parameters)
        cost = self.count * np.log(variance) + np.vecdot(prior_score, self.mean - parameters)
        information = rows @ rows.mT / variance[..., None, None] + self.precision
        score = np.matvec(rows, residual) / variance[..., None] + prior_score
        return _Trials(parameters, cost, residual, information, score)

    def descend(self, steps: int) -> None:
        """Take steps downhill; a trial whose step goes uphill stays and is damped more."""
        trials, diagonal = self.trials, np.arange(self.low.size)
        for _ in range(steps):
            at_bound = (trials.parameters <= self.low) & (trials.score < 0)
            matrix = trials.information.copy()
            matrix[..., diagonal, diagonal] *= 1 + self.damping[..., None] + 1e6 * at_bound
            step = np.linalg.solve(matrix, trials.score[..., None])[..., 0]
            moved = self._assess(np.clip(trials.parameters + step, self.low, self.high))
            better = moved.cost < trials.cost
            for old, new in zip(trials, moved, strict=True):
                old[better] = new[better]
            self.damping = np.where(better, self.damping / 4, self.damping * 8 + 0.01)

    def keep(self, count: int) -> None:
        """Drop all but the best trials of each window."""
        best = np.arange(len(self.mean))[:, None], np.argsort(self.trials.cost)[:, :count]
        self.trials = _Trials(*(values[best] for values in self.trials))
        self.mean, self.precision = self.mean[best], self.precision[best]
        self.shape, self.damping = self.shape[best], self.damping[best]

    def fits(self) -> PulseFits:
        """The trials as they stand. A smooth residual holds less evidence than its length says."""
        parameters, cost, residuals, information, _ = self.trials
        residual = residuals[np.arange(len(cost)), cost.argmin(axis=1)]
        energy = np.vecdot(residual, residual) + 1e-12
        autocorrelation = np.clip(np.vecdot(residual[:, 1:], residual[:, :-1]) / energy, 0, 0.6)
        inflation = ((1 + autocorrelation) / (1 - autocorrelation))[:, None]
        variance = np.linalg.inv(information)[..., ONSET, ONSET] * inflation
        # Laplace's approximation: a shape pays for the freedom that the data had to take from it.
        occam_penalty = np.linalg.slogdet(information)[1] + self.shape_costs[self.shape]
        return PulseFits(
            onsets=parameters[..., ONSET],
            deviations=np.sqrt(np.abs(variance)),
            costs=(cost + occam_penalty) / inflation,
            scatter=np.sqrt(energy / self.count[:, 0]),
        )
