"""The anvil correction, India's rule for impacts, and the laboratory's sheet in `equations`."""

import numpy as np
import pandas as pd
import pytest

from situcrete import InputError, assess, use_equations
from tests.survey.helpers import warnings_of

WALL = pd.DataFrame({"location": ["A", "B", "C"], "rebound": [42.0, 21.0, 31.5]})


def test_rebound_numbers_are_brought_to_the_nominal_anvil_reading():
    for result in (assess(WALL.assign(**{"Anvil reading": 84})), assess(WALL, anvil=84)):
        assert result.locations["rebound"].tolist() == pytest.approx([40, 20, 30])
        assert "multiplied by 80/84" in warnings_of(result)[0]
    assert assess(WALL, anvil=84, anvil_nominal=84).locations["rebound"].equals(WALL["rebound"])


def test_an_anvil_reading_holds_until_the_next():
    result = assess(WALL.assign(anvil=[84, np.nan, 80]))
    assert result.locations["rebound"].tolist() == pytest.approx([40, 20, 31.5])


def test_the_anvil_comes_before_the_direction():
    upward = assess(WALL.assign(direction="up"), anvil=84).locations["rebound"]
    assert upward[0] == pytest.approx(40 - 3.9)


@pytest.mark.parametrize(
    ("impacts", "mean"),
    [([30, 31, 32, 30, 31, 32], 31), ([30, 31, 32, 30, 32, 48], 31), ([30, 31, 32, 30, 31, 32, 48, 47], 31)],
)
def test_is516_averages_six_impacts_without_outliers(impacts, mean):
    table = pd.DataFrame([impacts], columns=[f"R{number + 1}" for number in range(len(impacts))])
    assert assess(table, rebound_rule="is516").locations["rebound"][0] == pytest.approx(mean)


def test_equations_take_the_laboratory_sheet(survey):
    sheet = survey[["location", "core strength"]].dropna()
    joined = use_equations(survey.drop(columns="core strength"), core_results=sheet, core_size="2:1")
    pd.testing.assert_frame_equal(joined.ranking, use_equations(survey, core_size="2:1").ranking)
    with pytest.raises(InputError, match="core_results"):
        use_equations(core_results=sheet)
