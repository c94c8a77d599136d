"""The training table: strengths of several cements, each with its heat and activation temperature."""

import numpy as np
import pandas as pd

from situcrete.core.notices import Notice
from situcrete.core.settings import Settings
from situcrete.maturity.columns import CEMENTS, HYDRATION_HEAT
from situcrete.maturity.read.calorimetry import read_calorimetry
from situcrete.maturity.read.strengths import refuse_ageless, with_strength
from situcrete.maturity.settings import TrainSettings
from situcrete.tables.reading import read_table, settled
from situcrete.tables.table import Table, TableInput

LEAST_CEMENTS, MOST_CEMENTS, MOST_ROWS = 3, 100, 10_000
_REFERENCE_AGES = (85.0, 95.0)
_REFERENCE_TEMPERATURES = (18.0, 23.5)


def read_cements(given: TableInput, settings: TrainSettings) -> tuple[Table, pd.DataFrame, list[Notice]]:
    """The tests; a row for each cement, whose activation temperature is NaN unless typed; and notices."""
    table, notices = with_strength(settled(read_table(given, CEMENTS, settings), settings)), list[Notice]()
    for names in ("cement", "temperature", "strength", "heat calorimetry"):
        table.require(*names.split())
    refuse_ageless(table)
    table.refuse(table.texts("cement") == "", "The test has no cement", "Give it", "cement")
    table.refuse(
        np.isnan(table.numbers("temperature")), "The test has no temperature", "Give it", "temperature"
    )
    frame = table.frame.reset_index()
    if not LEAST_CEMENTS <= frame["cement"].nunique() <= MOST_CEMENTS or len(frame) > MOST_ROWS:
        cause = f"There are {frame['cement'].nunique()} cements in {len(frame)} rows"
        raise table.error(cause, f"Give {LEAST_CEMENTS} to {MOST_CEMENTS}, in at most {MOST_ROWS:,} rows")
    for column in ("temperature", "age"):
        if frame[column].nunique() < 2:
            raise table.error(f"Every test has the same {column}", "Add tests at others", column=column)
    cements = [
        {
            "cement": name,
            "heat": _heat(table, tests, notices),
            "activation_temperature": _one_value(table, tests, "activation_temperature") or np.nan,
            "reference": np.nan if settings.absolute else _reference(table, tests),
        }
        for name, tests in frame.groupby("cement")
    ]
    return table, pd.DataFrame(cements), notices


def _one_value(table: Table, tests: pd.DataFrame, column: str) -> float | str | None:
    """What a cement's rows give for a property, in any or all of them."""
    values = tests[column].dropna() if column in tests else pd.Series()
    values = values[values != ""].drop_duplicates()
    if len(values) > 1:
        raise table.error("The cement has two values", "Keep one", at=values.index[1], column=column)
    return next(iter(values), None)


def _heat(table: Table, tests: pd.DataFrame, notices: list[Notice]) -> float:
    if typed := _one_value(table, tests, "heat"):
        return float(typed)
    if not (export := _one_value(table, tests, "calorimetry")):
        raise table.error("The cement has no heat", "Give it, or a calorimetry file", at=tests.index[0])
    measured = read_calorimetry(table.linked(str(export)), Settings())
    if not HYDRATION_HEAT.possible[0] <= measured.heat <= HYDRATION_HEAT.possible[1]:
        cause = f"{export} gives {measured.heat:.0f} J/g, which no cement does"
        raise table.error(cause, "Check the sample's mass", at=tests.index[0], column="calorimetry")
    notices += measured.notices
    return measured.heat


def _reference(table: Table, tests: pd.DataFrame) -> float:
    rows = tests["age"].between(*_REFERENCE_AGES) & tests["temperature"].between(*_REFERENCE_TEMPERATURES)
    reference = float(tests.loc[rows, "strength"].mean())
    if not reference > 0:
        cause = "The cement has no strength at 90 days and 20 °C"
        raise table.error(cause, "Add it, or give `absolute`", at=tests.index[0])
    return reference
