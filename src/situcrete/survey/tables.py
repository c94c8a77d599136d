"""The tables of an assessment, on the basis that the user chose."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from situcrete.core.arrays import Bools, Floats, Ints, Texts, root_mean_square
from situcrete.core.wording import counted
from situcrete.standards.grouped import Samples
from situcrete.survey.model.calibration import SurveyFit
from situcrete.survey.model.conversion import FEWEST_CORES, Regression
from situcrete.survey.model.diagnostics import diagnose
from situcrete.survey.model.equation import coefficients
from situcrete.survey.model.forecast import Predictive
from situcrete.survey.model.intervals import Interval, region_values
from situcrete.survey.settings import AssessSettings

_LEAST_GAP = np.array([[0], [0.25], [0.25]])
"""The least gap from each bound of the mean to that of the fractile, as a share of their estimates' gap."""
_CONVERSION_COLUMNS = (
    *("conversion", "mix", "region", "readings", "weak_prior", "locations", "cores", "rmse"),
    *("R0", "V0", "a", "b", "c", "d", "e", "r_cap", "v_cap", "sigma", "k_lower", "k_upper"),
)


@dataclass(frozen=True, eq=False)
class Tables:
    """`surveyed` is the survey's own table of locations."""

    surveyed: pd.DataFrame
    calibration: SurveyFit
    settings: AssessSettings

    def locations(self, by_standard: Mapping[str, Any] | None = None) -> pd.DataFrame:
        """by_standard: the leading standard's own columns, which stand beside the cores."""
        forecast, factor = self.calibration.forecast, self.settings.basis_factor
        cores = self.calibration.readings.cores
        lower = np.where(self._estimated, np.fmin(forecast.lower, self._other.lower), np.nan)
        upper = np.where(self._estimated, np.fmax(forecast.upper, self._other.upper), np.nan)
        upper = np.where(self._measured, np.fmax(upper, cores), upper)
        return pd.DataFrame(
            {
                **dict(self.surveyed[["location", "region"]]),
                "strength": factor * self.strength,
                "lower": factor * lower,
                "upper": factor * upper,
                **({} if self._chance_short is None else {"chance_short": self._chance_short}),
                "measured": factor * self.surveyed["core"].to_numpy(),
                **(by_standard or {}),
                **dict(self.surveyed[["mix", "x", "y", "rebound", "velocity", "velocity_grade"]]),
                "conversion": self.calibration.conversion_of + 1,
                "u": forecast.root,
                "s": forecast.spread,
                **diagnose(self.calibration),
                "reason": self._reasons,
                "remarks": self.surveyed.get("remarks", ""),
            }
        )

    def regions(self) -> pd.DataFrame:
        """Each region's mean and characteristic strength with their intervals, or why it has none."""
        fit, readings = self.calibration, self.calibration.readings
        marks = {
            "locations": True,
            "estimated": self._estimated,
            "cores": ~np.isnan(readings.cores),
            "waiting": (self._reasons != "") & ~readings.unread & ~self._estimated,
            "uncored": fit.uncored,
        }
        counts = pd.DataFrame(marks).groupby(readings.region_of).sum()
        counts["behind"] = np.fmin(self._by_region(fit.cores_behind).lowest, FEWEST_CORES).astype(int)
        mean, fractile = region_values(fit, self._by_region(self.strength).mean)
        for other in fit.other_fits:
            other_mean, other_fractile = region_values(other, self._by_region(other.forecast.strength).mean)
            mean = mean.widened(other_mean)
            fractile = fractile.widened(other_fractile)._replace(
                value=np.fmin(fractile.value, other_fractile.value)
            )
        # The two intervals are found apart, but a 5 % fractile always lies under the mean.
        means = np.where(np.isnan(mean.value), np.nan, mean)
        fractiles = np.minimum(fractile, means - np.maximum(mean.value - fractile.value, 0) * _LEAST_GAP)
        fractiles[:, (counts["behind"] < FEWEST_CORES) | (counts["waiting"] + counts["uncored"] > 0)] = np.nan
        mean, fractile = (Interval(*self.settings.basis_factor * rows) for rows in (means, fractiles))
        short = self._chance_short
        return pd.DataFrame(
            {
                "region": readings.regions,
                "mean": mean.value,
                "characteristic": fractile.value,
                **({} if short is None else {"chance_short": self._by_region(short).mean}),
                **dict(counts[["locations", "estimated", "cores"]]),
                "remark": [_region_remark(readings.mixes_named, *row) for row in counts.to_numpy().tolist()],
                "mean_lower": mean.lower,
                "mean_upper": mean.upper,
                "characteristic_lower": fractile.lower,
                "characteristic_upper": fractile.upper,
            }
        )

    @property
    def means(self) -> Floats:
        """Each region's mean strength, as a 2:1 core."""
        return self._by_region(self.strength).mean

    def cores(self) -> pd.DataFrame:
        """Each core against the estimate that its location would have had without it."""
        core, left_out, factor = self.calibration.readings.cores, self._left_out, self.settings.basis_factor
        table = self.surveyed[["location", "region"]].assign(
            conversion=self.calibration.conversion_of + 1,
            as_tested=self.surveyed["core_raw"],
            measured=factor * core,
            predicted=factor * left_out.strength,
            error=factor * (left_out.strength - core),
            lower=factor * left_out.lower,
            upper=factor * left_out.upper,
            within=(left_out.lower <= core) & (core <= left_out.upper),
        )
        return table.dropna(subset="measured", ignore_index=True)

    def conversions(self) -> pd.DataFrame:
        errors = self.settings.basis_factor * (self._left_out.strength - self.calibration.readings.cores)
        several = len(self.calibration.readings.regions) > 1
        records = [
            {
                "conversion": number,
                "mix": conversion.mix,
                "region": conversion.region if several or not conversion.regression.instruments else "",
                "readings": conversion.regression.readings,
                "weak_prior": ", ".join(conversion.regression.conditions),
                "locations": len(conversion.members),
                "cores": len(conversion.regression.core_rows),
                "rmse": root_mean_square(errors[conversion.members]),
                **coefficients(conversion),
            }
            for number, conversion in enumerate(self.calibration.conversions, start=1)
        ]
        return pd.DataFrame(records, columns=_CONVERSION_COLUMNS)

    @cached_property
    def _estimated(self) -> Bools:
        return self.calibration.conversion_of >= 0

    @cached_property
    def _measured(self) -> Bools:
        """Locations with a core and no reading in use: the core is their strength."""
        bare = [not conversion.regression.instruments for conversion in self.calibration.conversions]
        return np.isin(self.calibration.conversion_of, np.flatnonzero(bare))

    @cached_property
    def strength(self) -> Floats:
        calibration = self.calibration
        by_core = self._measured | calibration.weak_core
        return np.where(by_core, calibration.readings.cores, calibration.forecast.strength)

    @cached_property
    def _chance_short(self) -> Floats | None:
        required = self.settings.required_as_core
        if required is None:
            return None
        own = self.calibration.forecast.probability_below(np.cbrt(required))
        other = self._other.probability_below(np.cbrt(required))
        return 100 * np.where(other > own, other, own)

    @property
    def _other(self) -> Predictive:
        """A core that is left out may widen an interval, but never narrow it."""
        return (self.calibration.with_every_core or self.calibration).forecast

    @cached_property
    def _left_out(self) -> Predictive:
        parts = []
        for regression in self.calibration.regressions:
            own, posterior = np.isin(regression.core_rows, regression.members), regression.posterior
            root, spread = regression.left_out[own], posterior.left_out_spread[own]
            parts.append(
                (regression.core_rows[own], Predictive.of(root, spread, posterior.scatter, regression.tails))
            )
        return Predictive.gathered(len(self._estimated), parts)

    @cached_property
    def _reasons(self) -> Texts:
        """Why a location has no estimate from its readings."""
        reasons = np.full(len(self._estimated), "", dtype=object)
        unread = self.calibration.readings.unread
        reasons[unread] = "no usable reading"
        for regression in self.calibration.waiting:
            reasons[regression.members] = waiting_reason(regression)
        reasons[self._measured] += "; the strength is the core's"
        reasons[unread & self.calibration.unconfirmed] += "; the core is unconfirmed"
        return reasons

    def _by_region(self, values: Floats | Ints) -> Samples:
        """Of the locations that have an estimate."""
        readings = self.calibration.readings
        return Samples.of(
            np.where(self._estimated, values, np.nan), readings.region_of, len(readings.regions)
        )


def waiting_reason(regression: Regression) -> str:
    return f"{', '.join(regression.conditions)}: needs {counted(regression.cores_lacking, 'more core')}"


def _region_remark(
    mixes_named: bool, locations: int, estimated: int, cores: int, waiting: int, uncored: int, behind: int
) -> str:
    """behind: the fewest cores that any of the region's conversions rests on."""
    remarks = []
    if waiting:
        remarks.append(f"cores are needed for readings of an unusual kind, at {counted(waiting, 'location')}")
    elif estimated < locations:
        remarks.append(f"{counted(locations - estimated, 'location')} without a reading")
    if behind == 0:
        remarks.append("indicative only")
    if behind < FEWEST_CORES:
        remarks.append(f"a characteristic value needs {counted(FEWEST_CORES - behind, 'more core')}")
    if behind and uncored:
        where = "each of its mixes" if mixes_named else "this region"
        why = "for each kind of reading" if cores else "which may be another concrete"
        remarks.append(f"a characteristic value needs a core in {where}, {why}")
    elif behind and estimated and not cores:
        remarks.append("no core of its own")
    return "; ".join(remarks)
