"""One rebound number for each location, from a typed number or from its impacts."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats
from situcrete.core.survey_quantities import REBOUND
from situcrete.standards import astm_c805, en12504_2, impacts, is516_5_4, jgj_t23
from situcrete.standards.grouped import Samples, round_half_up
from situcrete.standards.hammer_direction import horizontal_rebound
from situcrete.survey.read.log import ReadingLog
from situcrete.survey.read.rows import Rows, written
from situcrete.survey.settings import ReadingSettings

_ROWS_OF_IMPACTS = 5
"""Where most locations have this many rows, the rows are impacts and not a slip."""


@dataclass(frozen=True)
class Reduction:
    title: str
    reduce: Callable[[Floats], impacts.Reduced]
    summary: str
    decimals: int = 2
    needs: str = ""
    voids: str = ""
    drops: str = ""


def _en(edition: str, reduce: Callable[[Floats], impacts.Reduced], stray: str) -> Reduction:
    voids = f"more than 20 % of the impacts differ from the median by more than {stray}"
    summary = "the median, as a whole number"
    return Reduction(f"EN 12504-2:{edition}", reduce, summary, decimals=0, needs="at least 9", voids=voids)


RULES = {
    "en12504-2": _en("2021", en12504_2.reduce_2021, "25 %"),
    "en12504-2-2012": _en("2012", en12504_2.reduce_2012, "30 % (unconfirmed)"),
    "en12504-2-2001": _en("2001", en12504_2.reduce_2001, "6 units"),
    "astm-c805": Reduction(
        "ASTM C805",
        astm_c805.reduce,
        "the mean of those within 6 units of the mean of all",
        needs="at least 10",
        voids="more than two impacts differ from the mean by more than 6 units",
        drops="more than 6 units from the mean",
    ),
    "is516": Reduction(
        "IS 516-5-4",
        is516_5_4.reduce,
        "the mean, without outliers",
        needs="at least 6",
        drops="outliers by the generalised extreme studentised deviate test",
    ),
    "jgj-t23": Reduction(
        "JGJ/T 23",
        jgj_t23.reduce,
        "the mean of the middle ten of sixteen",
        decimals=1,
        needs="exactly 16",
        drops="the three highest and the three lowest",
    ),
    "median": Reduction("no standard", impacts.plain_median, "the median"),
}


def impacts_in_rows(rows: Rows) -> bool:
    has_rebound = "rebound" in rows or "rebound_q" in rows
    return "impact" in rows or (
        rows.repeated and has_rebound and float(np.median(rows.counts)) >= _ROWS_OF_IMPACTS
    )


def read_rebound(rows: Rows, settings: ReadingSettings, log: ReadingLog) -> dict[str, Any]:
    rule = RULES[settings.rebound_rule]
    number, from_impacts, variation = _read_scale(rows, "rebound", rule, log)
    q, q_from_impacts, q_variation = _read_scale(rows, "rebound_q", rule, log)
    is_q = np.isnan(number) & ~np.isnan(q)
    both = ~np.isnan(number) & ~np.isnan(q)
    log.note("two-scales", "The rebound number is used, and not the Q value, at {}.", both)

    angles = {text: float(text) for text in set(rows.text("direction")) - {""}}
    direction = rows.single("direction", rows.coded("direction", angles))
    tilted = (np.nan_to_num(direction) != 0) & ~np.isnan(number)
    as_struck, anvil_factor = np.where(is_q, q, number), _anvil_factor(rows, settings, log)
    rebound = as_struck * anvil_factor
    rebound = np.where(tilted, horizontal_rebound(rebound, direction), rebound)
    text = (
        "Rebound numbers at {} are brought to a horizontal blow by Proceq's formula for type N hammers, with"
        " upward angles positive."
    )
    log.note("direction", text, tilted)
    if tilted.any():
        rows.refuse_at(rebound < 1, "The rebound is too low to correct for direction", "Exclude the row")
    reduced = np.where(is_q, q_from_impacts, from_impacts)
    log.note("rebound-rule", f"A location's impacts are reduced by {rule.title}: {rule.summary}.", reduced)
    return {
        "rebound": np.where(reduced, round_half_up(rebound, rule.decimals), rebound),
        "rebound_q": is_q,
        "rebound_reduced": as_struck,
        "anvil_factor": anvil_factor,
        "rebound_variation": np.where(is_q, q_variation, variation),
        "direction": np.where(tilted, direction, 0.0),
    }


def _anvil_factor(rows: Rows, settings: ReadingSettings, log: ReadingLog) -> Floats:
    """By location, the anvil's nominal reading over the hammer's last reading on it."""
    given = pd.Series(rows.single("anvil")).ffill()
    anvil = given.fillna(settings.anvil or np.nan).bfill().to_numpy()
    nominal, checked = settings.anvil_nominal, ~np.isnan(anvil)
    readings = written(np.unique(anvil))
    text = f"The hammer read {readings} on an anvil of {nominal:g}, so rebound numbers are multiplied by"
    text += f" {nominal:g} over that reading." if "," in readings else f" {nominal:g}/{readings}."
    if (np.abs(anvil - nominal) > en12504_2.ANVIL_TOLERANCE).any():
        text += f" It is out by more than {en12504_2.ANVIL_TOLERANCE:g}, and needs servicing."
        log.warn("anvil", text, checked)
    else:
        log.note("anvil", text, checked)
    return np.where(checked, nominal / anvil, 1.0)


def _read_scale(rows: Rows, name: str, rule: Reduction, log: ReadingLog) -> tuple[Floats, Any, Floats]:
    """By location: the number, whether it comes from impacts, and their variation in per cent."""
    columns, typed = _impact_columns(rows, name), np.full(rows.size, np.nan)
    if name not in columns:
        typed = rows.single(name, rows.reading(name))
    if not columns:
        return typed, np.zeros(rows.size, dtype=bool), np.full(rows.size, np.nan)

    sets = rows.matrix(np.column_stack([rows.reading(column) for column in columns]))
    struck, reduced = impacts.count(sets) > 0, rule.reduce(sets)
    _log_rejections(sets, reduced, rule, log)
    replaced = struck & ~np.isnan(typed)
    log.note("typed-rebound", "The impacts are used, and not the typed rebound, at {}.", replaced)
    owner = np.repeat(np.arange(rows.size), sets.shape[1])
    spread = Samples.of(sets.ravel(), owner, rows.size)
    return np.where(struck, reduced.value, typed), struck, spread.variation


def _impact_columns(rows: Rows, name: str) -> list[str]:
    if series := rows.table.series(name):
        return series
    if name in rows:
        return [name] if impacts_in_rows(rows) else []
    # Beside a rebound column, `impact` only numbers the rows. Alone, it holds the readings.
    if name == "rebound" and "impact" in rows and "rebound_q" not in rows:
        low, high = REBOUND.possible
        impossible = (rows.number("impact") < low) | (rows.number("impact") > high)
        cause = f"This is not a possible rebound (from {low:g} to {high:g})"
        rows.refuse(impossible, cause, "If the column numbers the impacts, add one named rebound", "impact")
        return ["impact"]
    return []


def _log_rejections(sets: Floats, reduced: impacts.Reduced, rule: Reduction, log: ReadingLog) -> None:
    counts = impacts.count(sets)
    void = np.isnan(reduced.value) & (counts > 0)
    for index in np.flatnonzero(void | reduced.dropped.any(axis=1)).tolist():
        if not void[index]:
            what, values, why = "impacts", sets[index, reduced.dropped[index]], rule.drops
        elif reduced.miscounted[index]:
            what, values, why = "void set", sets[index], f"{counts[index]} impacts, and it needs {rule.needs}"
        else:
            what, values, why = "void set", sets[index], rule.voids
        log.reject(index, what, written(values), f"{rule.title}: {why}")
    text = f"The impacts at {{}} are void by {rule.title}, and give no rebound number."
    if reduced.miscounted[void].any():
        text += f" It needs {rule.needs} impacts: for another count, set `rebound_rule`."
    log.warn("void-impacts", text, void)
