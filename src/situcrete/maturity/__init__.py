"""Strength from temperature logs: calibration, estimation and the release decision."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from situcrete.jobs.api import with_options
from situcrete.maturity.estimate_job import ESTIMATE
from situcrete.maturity.job import CALIBRATE, FOLLOW, HEAT, NETWORK, PLAN, SITE

if TYPE_CHECKING:
    from collections.abc import Sequence

    from situcrete.files.disk import FilePath
    from situcrete.maturity.calibration import Calibration
    from situcrete.maturity.estimation import Estimate
    from situcrete.maturity.following import Following
    from situcrete.maturity.model.curve import Curve
    from situcrete.maturity.planning import PourPlan
    from situcrete.maturity.read.calorimetry import Heat
    from situcrete.maturity.site import Morning
    from situcrete.maturity.training import Training
    from situcrete.tables.table import TableInput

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
    """Fit a mix's strength curve to its breaks, and the curve of ASTM C1074 beside it.

    Parameters
    ----------
    table
        Each break's age, curing temperature and strength, as a file or a DataFrame.
    log
        The specimens' own temperature log, for breaks that have no temperature.
    pours
        Breaks from finished pours, to check the curve and add to it. Each names its log.

    Returns
    -------
    Calibration
        `breaks` holds each break beside both curves, in MPa, and `baths` the hyperbola at each constant
        temperature. `gains` has the hours that more breaks would save, and `pours` the check of finished
        pours. With `target=`, `target_maturity` is that strength's maturity. Give the result to
        `estimate_maturity`, or keep it with `save(path)`.

    References
    ----------
    ASTM C1074, Estimating Concrete Strength by the Maturity Method.

    Examples
    --------
    Breaks with a meter's readings, which gain 1000 psi each time that maturity doubles:

    >>> import pandas as pd
    >>> readings = {"TTF (C-h)": [500, 1000, 2000, 4000]}
    >>> breaks = pd.DataFrame({**readings, "strength (psi)": [1000, 2000, 3000, 4000]})
    >>> round(calibrate_maturity(breaks, datum=-10, target="2500 psi").target_maturity)
    1414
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
    """Estimate a pour's strength from its temperature log and, with `target=`, decide on its release.

    Parameters
    ----------
    log
        A time or an age, then a column of temperatures for each sensor, as a file or a DataFrame.
    curve
        What `calibrate_maturity` returned, or the path of a saved curve. With none, the result has the
        temperature-time factor above `datum=` and no strength, and a target is a maturity: "1600 C-h".
    verification
        Breaks that were cured with this pour, each with its age and strength.
    download
        Further downloads of the same log.
    weather
        The coming air by the hour, or each day's low and high, for the forecast.

    Returns
    -------
    Estimate
        `released` says whether every sensor has reached the target, and `decision.reasons` why a release is
        withheld. `history` holds each reading and sensor, `sensors` each at the log's end, `findings` the
        log's faults, and `verification` this pour's own breaks. Strengths are in MPa and ages in days.

    References
    ----------
    ASTM C1074, Estimating Concrete Strength by the Maturity Method.

    Examples
    --------
    Four hours at a mean of 12 °C, then 16 °C and then 17 °C, over a datum of -10 °C:

    >>> import pandas as pd
    >>> log = pd.DataFrame({"age (h)": [0, 4, 8, 12], "slab (C)": [10, 14, 18, 16]})
    >>> result = estimate_maturity(log, datum=-10, target="250 C-h")
    >>> result.history["maturity"].round().tolist(), result.released
    ([0.0, 88.0, 192.0, 300.0], True)
    """
    return ESTIMATE.call(log, curve, verification, download, weather, **options)


@with_options(SITE)
def follow_pours(register: TableInput, *, weather: TableInput | None = None, **options: Any) -> Morning:
    """Judge every pour of a site's `register` as `estimate_maturity` would.

    Parameters
    ----------
    register
        A row for each pour, with its name, casting time, curve or mix, logs, sensors and targets.
    weather
        The coming air by the hour, or each day's low and high, for the forecasts.

    Returns
    -------
    Morning
        `pours` has a row for each pour, at its highest target, and `targets` a row for each target. A pour
        with a bad file or an open question is "stopped", and holds up no other. `note(pour)` gives one pour's
        estimate, and `save_notes(folder)` writes every note.

    Examples
    --------
    >>> from situcrete.jobs.job import EXAMPLES
    >>> morning = follow_pours(EXAMPLES / "register-simulated.csv")
    >>> morning.note("Slab 2", "side forms").released
    True
    """
    return SITE.call(register, weather, **options)


@with_options(PLAN)
def plan_pour(
    curve: Calibration | Curve | FilePath | None = None,
    *,
    log: Sequence[TableInput] | TableInput | None = None,
    weather: TableInput | None = None,
    calorimetry: TableInput | None = None,
    **options: Any,
) -> PourPlan:
    """Plan a pour's temperatures and its days to a target. A plan releases nothing.

    With `thickness=`, the concrete's temperatures are worked out from the section, `placing_temperature=`,
    the air and the mix's heat. Without, give them as `temperature=`, `forecast=` or an earlier `log`.

    Parameters
    ----------
    curve
        The mix's strength curve. Only a target strength needs one.
    log
        The logs of earlier pours of the mix. They give its heat, in place of `binder=`.
    weather
        The air by the hour, or each day's low and high, in place of `air=`.
    calorimetry
        An isothermal calorimeter's export, per gram of `binder=`.

    Returns
    -------
    PourPlan
        `likely_days` and `safe_days`; `peak`, `peak_upper` and `difference`, in °C; and `covers`, a table
        of these under each cover.

    Examples
    --------
    >>> plan = plan_pour(thickness=1000, binder=340, placing_temperature=20, air=15)
    >>> round(plan.peak), round(plan.peak_upper)
    (60, 77)
    """
    return PLAN.call(curve, log, weather, calorimetry, **options)


@with_options(NETWORK)
def train_maturity_network(table: TableInput, **options: Any) -> Training:
    """Train a strength network on several cements, and check it by leaving each out.

    Parameters
    ----------
    table
        Strengths of three or more cements at several temperatures and ages, with each cement's heat.

    Returns
    -------
    Training
        `cements` holds each one's error when left out, `ranking` the inputs by importance, and `tests` each
        test beside its estimates. `save(path)` keeps the network.

    References
    ----------
    "A New Approach for Predicting Strength Based on Temperature-Time History Using Two-Parameter
    Maturity ANN Models".

    Examples
    --------
    >>> from situcrete.jobs.job import EXAMPLES
    >>> train_maturity_network(EXAMPLES / "cements-simulated.csv").ranking["input"][0]
    'age'
    """
    return NETWORK.call(table, **options)


@with_options(FOLLOW)
def follow_maturity_network(log: TableInput, network: Training | FilePath, **options: Any) -> Following:
    """Estimate strength through `log`, for a cement of the given `heat=` and `activation_temperature=`.

    It has no lower bound and decides no release: `estimate_maturity` does that.

    Parameters
    ----------
    log
        A time or an age, then a column of temperatures for each sensor.
    network
        What `train_maturity_network` returned, or the path of a saved network.

    Returns
    -------
    Following
        `history` holds each reading and sensor, and `findings` the log's faults. Strength is in % of that at
        90 days and 20 °C or, if the network was trained with `absolute=True`, in MPa.

    Examples
    --------
    >>> from situcrete.jobs.job import EXAMPLES
    >>> log, network = EXAMPLES / "slab-log-simulated.csv", EXAMPLES / "network-simulated.json"
    >>> result = follow_maturity_network(log, network, heat=250, activation_temperature="3800 K")
    >>> list(result.history)
    ['sensor', 'age', 'strength']
    """
    return FOLLOW.call(log, network, **options)


@with_options(HEAT)
def read_heat(export: TableInput, **options: Any) -> Heat:
    """Read a cement's heat of hydration at 48 hours from a calorimeter's export.

    Parameters
    ----------
    export
        The run's time with its heat or heat flow, as the instrument's file or a DataFrame.

    Returns
    -------
    Heat
        `heat` is in J/g, and `history` holds the whole run.

    Examples
    --------
    >>> from situcrete.jobs.job import EXAMPLES
    >>> round(read_heat(EXAMPLES / "calorimetry-simulated.csv").heat)
    249
    """
    return HEAT.call(export, **options)
