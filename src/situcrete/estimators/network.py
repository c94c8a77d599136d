"""A small feed-forward network that saves as plain data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import lapack
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.base import BaseEstimator, RegressorMixin

from situcrete.core.arrays import Floats, root_mean_square

_ACTIVATIONS: dict[str, Any] = {"tanh": np.tanh, "sigmoid": expit}
BOUNDED_RANGE = (0.15, 0.85)
# A Levenberg-Marquardt step costs rows x weights^2, so larger networks go to L-BFGS.
MOST_WEIGHTS_FOR_MARQUARDT = 300
_STEPS_PER_PENALTY_UPDATE = 5
_LARGEST_DAMPING = 1e10


@dataclass(eq=False)
class NetworkRegressor(RegressorMixin, BaseEstimator):  # type: ignore[misc]
    """A multilayer perceptron with one output, which scales its own inputs and target.

    It trains by Levenberg-Marquardt up to 300 weights, and by L-BFGS above.

    Parameters
    ----------
    hidden_layers
        Units in each hidden layer: ``(5, 4)`` on four inputs is a 4-5-4-1 network.
    activation
        ``"tanh"`` or ``"sigmoid"``, for the hidden layers.
    bounded_output
        Scale inputs and target to 0.15-0.85 and end in a sigmoid. Otherwise both are
        standardised and the output is linear.
    penalty
        Weight decay: the loss is the sum of squared scaled errors plus ``penalty`` times the
        sum of squared weights. ``None`` sets it from the training data by MacKay's (1992)
        evidence rule under Levenberg-Marquardt, and to a tenth of the scaled target's
        variance under L-BFGS.
    max_iter, tol
        Training stops after ``max_iter`` steps, or when a step lowers the loss by less than
        the fraction ``tol``.
    random_state
        Seed of the starting weights.

    Attributes
    ----------
    coefs_, intercepts_
        For each layer, weights of shape (units in, units out) and biases.
    input_scale_, input_offset_, target_scale_, target_offset_
        A scaled value is ``value * scale + offset``.
    steps_
        All the weights, before training and after each step.
    """

    hidden_layers: Sequence[int] = (10,)
    activation: str = "tanh"
    bounded_output: bool = False
    penalty: float | None = None
    max_iter: int = 200
    tol: float = 1e-6
    random_state: int | None = 0

    def fit(self, inputs: Floats, target: Floats) -> Self:
        """Train on a row of `inputs` for each value of `target`."""
        self.input_scale_, self.input_offset_ = self._scaling(inputs)
        self.target_scale_, self.target_offset_ = map(float, self._scaling(target))
        self.steps_ = [self._starting_weights()]
        small = self.steps_[0].size <= MOST_WEIGHTS_FOR_MARQUARDT
        train = self._levenberg_marquardt if small else self._l_bfgs
        train(self._scaled(inputs), target * self.target_scale_ + self.target_offset_)
        self._set_weights(self.steps_[-1])
        return self

    def predict(self, inputs: ArrayLike) -> Floats:
        """Predict the target, in its own unit."""
        output = self._signals(self._scaled(np.asarray(inputs)))[-1][:, 0]
        return (output - self.target_offset_) / self.target_scale_

    def learning_curve(self, inputs: Floats, target: Floats) -> list[float]:
        """The RMSE on these rows, in the target's unit, before training and after each step."""
        curve = []
        for weights in self.steps_:  # the last leaves the network as it was
            self._set_weights(weights)
            curve.append(root_mean_square(self.predict(inputs) - target))
        return curve

    def connection_weights(self) -> Floats:
        """For each input, the sum over all paths of the product of weights (Olden, 2002)."""
        return np.ravel(reduce(np.matmul, self.coefs_))

    def to_data(self) -> dict[str, Any]:
        """Everything that a prediction needs, as lists, numbers and text."""
        return {
            "activation": self.activation,
            "bounded_output": self.bounded_output,
            "input_scale": self.input_scale_.tolist(),
            "input_offset": self.input_offset_.tolist(),
            "target_scale": self.target_scale_,
            "target_offset": self.target_offset_,
            "weights": [layer.tolist() for layer in self.coefs_],
            "biases": [layer.tolist() for layer in self.intercepts_],
        }

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        """Rebuild a trained network from what `to_data` gave."""
        network = cls(
            tuple(len(layer) for layer in data["biases"][:-1]),
            activation=data["activation"],
            bounded_output=data["bounded_output"],
        )
        network.input_scale_ = np.array(data["input_scale"], dtype=float)
        network.input_offset_ = np.array(data["input_offset"], dtype=float)
        network.target_scale_ = float(data["target_scale"])
        network.target_offset_ = float(data["target_offset"])
        network.coefs_ = [np.array(layer, dtype=float) for layer in data["weights"]]
        network.intercepts_ = [np.array(layer, dtype=float) for layer in data["biases"]]
        return network

    def _scaling(self, values: Floats) -> tuple[Floats, Floats]:
        if self.bounded_output:
            low, high = BOUNDED_RANGE
            origin, image = values.min(axis=0), low
            spread = np.ptp(values, axis=0) / (high - low)
        else:
            origin, image, spread = values.mean(axis=0), 0.0, values.std(axis=0)
        scale = 1 / np.where(np.ptp(values, axis=0) > 0, spread, 1.0)
        return scale, image - origin * scale

    def _scaled(self, inputs: Floats) -> Floats:
        return inputs * self.input_scale_ + self.input_offset_

    def _shapes(self) -> list[tuple[int, int]]:
        return list(pairwise((len(self.input_scale_), *self.hidden_layers, 1)))

    def _starting_weights(self) -> Floats:
        random = np.random.RandomState(self.random_state)
        gain = 2.0 if self.activation == "sigmoid" else 1.0
        return np.concatenate(
            [
                gain * np.sqrt(3 / (before + after)) * random.uniform(-1, 1, (before + 1) * after)
                for before, after in self._shapes()
            ]
        )

    def _set_weights(self, weights: Floats) -> None:
        """Unpack a flat vector, which holds each layer's weights and then its biases."""
        self.coefs_, self.intercepts_ = [], []
        for before, after in self._shapes():
            layer, weights = weights[: (before + 1) * after], weights[(before + 1) * after :]
            self.coefs_.append(layer[:-after].reshape(before, after))
            self.intercepts_.append(layer[-after:])

    def _signals(self, scaled: Floats) -> list[Floats]:
        """What leaves each layer, from the inputs to the output."""
        squash = _ACTIVATIONS[self.activation]
        signals = [scaled]
        for weights, biases in zip(self.coefs_[:-1], self.intercepts_[:-1], strict=True):
            signals.append(squash(signals[-1] @ weights + biases))
        output = signals[-1] @ self.coefs_[-1] + self.intercepts_[-1]
        return [*signals, expit(output) if self.bounded_output else output]

    def _sensitivities(self, signals: list[Floats]) -> list[Floats]:
        """Back-propagate: the output's derivative by each unit's summed input, row by row."""
        output = signals[-1]
        found = [output * (1 - output) if self.bounded_output else np.ones_like(output)]
        for weights, signal in zip(self.coefs_[:0:-1], signals[-2:0:-1], strict=True):
            slope = 1 - signal**2 if self.activation == "tanh" else signal * (1 - signal)
            found.insert(0, found[0] @ weights.T * slope)
        return found

    def _jacobian(self, signals: list[Floats]) -> Floats:
        """A row for each weight. Rows of the table run along the last axis, which is the quicker way."""
        parts: list[Floats] = []
        for signal, sensitivity in zip(signals[:-1], self._sensitivities(signals), strict=True):
            by_weight = signal.T.copy()[:, None] * sensitivity.T.copy()
            parts += [by_weight.reshape(-1, len(signal)), sensitivity.T]
        return np.vstack(parts)

    def _errors(self, weights: Floats, scaled: Floats, target: Floats) -> tuple[Floats, list[Floats]]:
        self._set_weights(weights)
        signals = self._signals(scaled)
        return signals[-1][:, 0] - target, signals

    def _levenberg_marquardt(self, scaled: Floats, target: Floats) -> None:
        penalty = 0.01 * float(target.var()) ** 2 if self.penalty is None else self.penalty
        weights, damping = self.steps_[0], 1.0
        errors, signals = self._errors(weights, scaled, target)
        for step in range(1, self.max_iter + 1):
            jacobian = self._jacobian(signals)
            curvature = jacobian @ jacobian.T
            if self.penalty is None and step % _STEPS_PER_PENALTY_UPDATE == 0:
                penalty = _evidence_penalty(curvature, errors, weights, penalty)
            gradient = jacobian @ errors + penalty * weights
            loss = errors @ errors + penalty * weights @ weights
            while damping < _LARGEST_DAMPING:
                trial = weights - _damped_step(curvature, gradient, penalty + damping)
                errors, signals = self._errors(trial, scaled, target)
                gain = loss - errors @ errors - penalty * trial @ trial
                if gain > 0:
                    break
                damping *= 4
            else:
                break
            weights, damping = trial, max(damping / 3, 1 / _LARGEST_DAMPING)
            self.steps_.append(weights)
            if gain < self.tol * loss:
                break

    def _l_bfgs(self, scaled: Floats, target: Floats) -> None:
        penalty = 0.1 * float(target.var()) if self.penalty is None else self.penalty

        def loss_and_gradient(weights: Floats) -> tuple[float, Floats]:
            errors, signals = self._errors(weights, scaled, target)
            parts = []
            for signal, sensitivity in zip(signals[:-1], self._sensitivities(signals), strict=True):
                delta = sensitivity * errors[:, None]
                parts += [(signal.T @ delta).ravel(), delta.sum(axis=0)]
            loss = float(errors @ errors + penalty * weights @ weights)
            return loss, 2 * (np.concatenate(parts) + penalty * weights)

        minimize(
            loss_and_gradient,
            self.steps_[0],
            jac=True,
            method="L-BFGS-B",
            callback=lambda weights: self.steps_.append(weights),
            options={"maxiter": self.max_iter, "ftol": self.tol},
        )


def _damped_step(curvature: Floats, gradient: Floats, ridge: float) -> Floats:
    """The Gauss-Newton step, or none where the ridge is too small to make it solvable."""
    _, step, failed = lapack.dposv(curvature + ridge * np.eye(len(gradient)), gradient)
    return np.zeros_like(gradient) if failed else np.asarray(step)


def _evidence_penalty(curvature: Floats, errors: Floats, weights: Floats, penalty: float) -> float:
    """MacKay's update: the variance of the noise over that of the well-determined weights."""
    spectrum = np.linalg.eigvalsh(curvature).clip(min=0)
    determined = float(np.sum(spectrum / (spectrum + max(penalty, 1e-12))))
    noise = errors @ errors / max(len(errors) - determined, 1.0)
    return float(np.clip(noise * determined / max(float(weights @ weights), 1e-12), 1e-9, 1e3))
