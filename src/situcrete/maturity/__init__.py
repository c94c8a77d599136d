"""Strength from temperature logs: calibration, estimation and the release decision."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from situcrete.jobs.api import with_options
from situcrete.maturity.estimate_job import ESTIMATE
from situcrete.maturity.job import CALIBRATE, FOLLOW, HEAT, NETWORK, PLAN, SITE

if TYPE_CHECKING:
    from collections.abc import Sequence

    from situcrete.files.disk import FilePath
    from situcrete.files.sheet import TableInput
    from situcrete.maturity.calibration import Calibration
    from situcrete.maturity.estimation import Estimate
    from situcrete.maturity.following import Following
    from situcrete.maturity.model.curve import Curve
    from situcrete.maturity.planning import PourPlan
    from situcrete.maturity.read.calorimetry import Heat
    from situcrete.maturity.site import Morning
    from situcrete.maturity.training import Training

__all__ = [
    "calibrate_maturity",
    "estimate_maturity",
    "follow_maturity_network",
    "follow_pours",
    "plan_pour",
    "read_heat",
    "train_maturity_network",
]


@with_options(CALIBRATE)
def calibrate_maturity(
    table: TableInput, *, log: TableInput | None = None, pours: TableInput | None = None, **options: Any
) -> Calibration:
    """Fit a mix's strength surface, and the plain curve of ASTM C1074 beside it.

    The result's `breaks` holds each break beside both fits, and `baths` the hyperbola at each constant
    temperature. `gains` has the hours that more breaks would save, and `pours` the check of finished pours.
    Give the result to `estimate_maturity`, or save it.
    """
    return CALIBRATE.call(table, log, pours, **options)


@with_options(ESTIMATE)
def estimate_maturity(
    log: TableInput,
    curve: Calibration | Curve | FilePath | None = None,
    *,
    verification: TableInput | None = None,
    download: Sequence[TableInput] | TableInput | None = None,
    weather: TableInput | None = None,
    **options: Any,
) -> Estimate:
    """Strength and its lower bound for each sensor of `log` and, with `target=`, the release decision.

    `curve` is what `calibrate_maturity` returned, or the path of a saved curve. With none, the result has the
    temperature-time factor above `datum=` and no strength, and a target is a maturity, such as "1600 C-h".
    The result's `history` holds each row and sensor, `sensors` each at the log's end, `findings` the log's
    faults, and `verification` each of this pour's breaks beside its bound.
    """
    return ESTIMATE.call(log, curve, verification, download, weather, **options)


@with_options(SITE)
def follow_pours(register: TableInput, *, weather: TableInput | None = None, **options: Any) -> Morning:
    """Every pour of a site's `register`, as `estimate_maturity` would judge it.

    The result's `pours` has a row for each pour, at its highest target, and `targets` a row for each target.
    A pour that cannot be judged is "stopped", and the rest go on. `save_notes` writes the release notes.
    """
    return SITE.call(register, weather, **options)


@with_options(PLAN)
def plan_pour(
    curve: Calibration | Curve | FilePath, *, log: TableInput | None = None, **options: Any
) -> PourPlan:
    """The days to `target=`, at a `temperature=`, under a daily `forecast=`, or as an earlier pour's `log`.

    The result has `likely_days` and `safe_days`, and `temperatures` holds both at each constant temperature.
    It is a plan, and releases nothing.
    """
    return PLAN.call(curve, log, **options)


@with_options(NETWORK)
def train_maturity_network(table: TableInput, **options: Any) -> Training:
    """Train a strength network on several cements, and check it by leaving each out.

    The result's `cements` holds each one's error, `ranking` the inputs by importance, and `tests` each fit.
    """
    return NETWORK.call(table, **options)


@with_options(FOLLOW)
def follow_maturity_network(log: TableInput, network: Training | FilePath, **options: Any) -> Following:
    """Strength through `log` for a cement of the given `heat=` and `activation_temperature=`.

    It has no lower bound and decides no release: `estimate_maturity` does that. The result's `history`
    holds each row and sensor, and `findings` the log's faults.
    """
    return FOLLOW.call(log, network, **options)


@with_options(HEAT)
def read_heat(export: TableInput, **options: Any) -> Heat:
    """Read the normalized heat at 48 hours from a calorimeter's export. `history` holds the whole run."""
    return HEAT.call(export, **options)
