"""A formula, the rows that it should fit, and its derivatives."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from situcrete.core.arrays import Bools, Floats, Ints
from situcrete.core.formula import Formula

_NO_VALUE = 1e6
_STEP = 1e-6
_LEAST_CHANGE = 1e-9  # of the values; a smaller one is mostly rounding


@dataclass(frozen=True, eq=False)
class Problem:
    """A problem of least squares. A "point" holds a value for each of its `coefficients`.

    With `relative`, errors are ratios: the logarithms of measured and fitted values are compared.
    """

    formula: Formula
    inputs: Mapping[str, Floats]
    measured: Floats
    relative: bool = False

    @cached_property
    def coefficients(self) -> tuple[str, ...]:
        """The formula's names that are not inputs."""
        return tuple(name for name in self.formula.names if name not in self.inputs)

    def __len__(self) -> int:
        return len(self.measured)

    def take(self, rows: Ints | Bools) -> "Problem":
        """The chosen rows."""
        inputs = {symbol: values[rows] for symbol, values in self.inputs.items()}
        return replace(self, inputs=inputs, measured=self.measured[rows])

    def fitted(self, point: Floats) -> Floats:
        """The formula's value for each row."""
        values = self.formula(**self.inputs, **dict(zip(self.coefficients, point, strict=True)))
        return np.broadcast_to(values, self.measured.shape)

    def errors(self, fitted: Floats) -> Floats:
        """Measured less fitted, on the scale that is minimised."""
        with np.errstate(all="ignore"):
            return np.log(self.measured / fitted) if self.relative else self.measured - fitted

    def residuals(self, point: Floats) -> Floats:
        """The `errors` of the fitted values."""
        return self.errors(self.fitted(point))

    @property
    def residual_scale(self) -> float:
        """What a large residual is."""
        return 1.0 if self.relative else float(np.abs(self.measured).max()) or 1.0

    def bounded_residuals(self, point: Floats) -> Floats:
        """For the optimiser: free of units, and huge but finite where the formula has no value."""
        return np.nan_to_num(self.residuals(point) / self.residual_scale, nan=_NO_VALUE).clip(
            -_NO_VALUE, _NO_VALUE
        )

    def cost(self, point: Floats) -> float:
        """The sum of squares; infinite where the formula has no value."""
        with np.errstate(all="ignore"):
            total = float(np.square(self.residuals(point)).sum())
        return total if np.isfinite(total) else np.inf

    def jacobian(self, point: Floats) -> Floats:
        """The derivatives of the residuals, a column for each coefficient."""
        fitted = self.fitted(point)
        with np.errstate(all="ignore"):
            derivatives = np.column_stack(
                [self._derivative(point, index, fitted) for index in range(len(point))]
            )
            derivatives = -derivatives / fitted[:, None] if self.relative else -derivatives
        return np.nan_to_num(derivatives, nan=0.0, posinf=0.0, neginf=0.0)

    def _derivative(self, point: Floats, index: int, fitted: Floats) -> Floats:
        # Coefficients range from 1e-11 to 1e4, so the step follows each one, and grows where it is near zero.
        step = _STEP * (abs(point[index]) or _STEP)
        for _ in range(8):
            shift = step * (np.arange(len(point)) == index)
            change = self.fitted(point + shift) - self.fitted(point - shift)
            if not np.abs(change).max() < _LEAST_CHANGE * np.abs(fitted).max():
                return np.asarray(change / (2 * step))
            step *= 1000
        return np.zeros(len(self))
