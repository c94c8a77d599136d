"""The morning table of a site: a row for each pour and target."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

import numpy as np
import pandas as pd

from situcrete.maturity.estimation import Estimate

STOPPED, NO_LOG = "stopped", "no log"
_TIME, _NUMBER = "datetime64[s]", "float"
_COLUMNS = {
    **dict.fromkeys(("pour", "status", "stage"), "str"),
    **dict.fromkeys(("target", "lower", "strength", "target_maturity", "maturity"), _NUMBER),
    **dict.fromkeys(("reached", "forecast", "forecast_late", "cover_off", "cast", "last_reading"), _TIME),
    **dict.fromkeys(("reached_age", "forecast_age", "forecast_late_age", "cover_off_age"), _NUMBER),
    **dict.fromkeys(("age", "peak", "difference"), _NUMBER),
    **dict.fromkeys(("frost", "over_limit", "keep_covered", "silent"), "bool"),
    **dict.fromkeys(("sensor", "reason"), "str"),
}
_UNKNOWN = {"str": "", "bool": False}


def last_readings(estimate: Estimate) -> list[datetime | None]:
    """Each sensor's last good reading, or the casting time if it has none. None if the log has no dates."""
    log = estimate.log
    return [log.time_at(log.ages[np.isfinite(readings)].max(initial=0)) for readings in estimate.readings]


def silent_sensors(estimate: Estimate, now: datetime | None) -> dict[str, datetime]:
    """Those with no good reading for longer than the longest gap and than the log's own step."""
    if now is None or estimate.settings.log_end:
        return {}
    step = float(np.median(np.diff(estimate.log.ages, prepend=0.0)))
    since = now - max(timedelta(hours=estimate.settings.longest_gap), timedelta(days=step))
    times = zip(estimate.log.sensors, last_readings(estimate), strict=True)
    return {name: time for name, time in times if time and time < since}


def target_table(
    reasons: Mapping[str, str], estimates: Mapping[str, Mapping[str, Estimate]], now: datetime | None
) -> pd.DataFrame:
    """`reasons` has every pour, in order, with why it is stopped if it is."""
    rows: list[dict[str, Any]] = []
    for pour, reason in reasons.items():
        if pour not in estimates:
            rows.append({"pour": pour, "status": STOPPED if reason else NO_LOG, "reason": reason})
        for stage, estimate in estimates.get(pour, {}).items():
            rows.append({"pour": pour, "stage": stage, **_row(estimate, now)})
    columns = {name: [row.get(name, _UNKNOWN.get(kind)) for row in rows] for name, kind in _COLUMNS.items()}
    return pd.DataFrame(columns).astype(_COLUMNS)


def _row(estimate: Estimate, now: datetime | None) -> dict[str, Any]:
    log, decision, lowest = estimate.log, estimate.decision, estimate.lowest
    ages = estimate.ages()
    return {
        "status": decision.status,
        "target": estimate.settings.target,
        "lower": lowest.get("lower"),
        "strength": lowest.get("strength"),
        "target_maturity": estimate.settings.target_maturity,
        "maturity": lowest["maturity"] if estimate.criterion.function.unit == "°C·h" else None,
        **{name: log.time_at(age) for name, age in ages.items()},
        "cast": log.cast,
        "last_reading": min(filter(None, last_readings(estimate)), default=None),
        **{f"{name}_age": age for name, age in ages.items()},
        "age": log.ages[-1],
        **{"peak" if extreme.unit == "°C" else "difference": extreme.value for extreme in estimate.extremes},
        "frost": bool((estimate.readings < 0).any()),
        "over_limit": any(extreme.exceeded for extreme in estimate.extremes),
        "keep_covered": bool(estimate.mass and estimate.mass.hold),
        "silent": bool(silent_sensors(estimate, now)),
        "sensor": lowest["sensor"],
        "reason": " ".join(decision.reasons),
    }
