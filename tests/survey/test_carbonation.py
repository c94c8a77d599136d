import numpy as np
import pandas as pd
import pytest

from situcrete import InputError, assess
from tests.survey.helpers import summary_of

TABLE = pd.DataFrame(
    {
        "location": list("ABCDE"),
        "velocity (m/s)": [4000, 4100, 3900, 4050, 3950],
        "carbonation (mm)": [20, 32, 0, 10, np.nan],
        "cover (mm)": [30, 25, 25, np.nan, 30],
    }
)


def test_years_left_by_the_square_root_of_age():
    result = assess(TABLE, structure_age=40)
    assert result.carbonation["location"].tolist() == list("ABCD")
    assert result.carbonation["years_left"].tolist() == pytest.approx([50, 0, np.inf, np.nan], nan_ok=True)
    summary = summary_of(result)
    assert "at 1 of the 3 measured locations (33 %): B. The next is A, with 50 years left." in summary


@pytest.mark.parametrize("suffix", [".html", ".xlsx"])
def test_no_carbonation_can_be_reported(suffix):
    assert assess(TABLE, structure_age=40).report_bytes(suffix)


def test_a_stated_cover_fills_only_the_gaps():
    assert assess(TABLE, structure_age=40, cover=20).carbonation["cover"].tolist() == [30, 25, 25, 20]


@pytest.mark.parametrize(("column", "message"), [("cover (mm)", "cover"), ("carbonation (mm)", "no depths")])
def test_what_is_missing_is_named(column, message):
    with pytest.raises(InputError, match=message):
        assess(TABLE.drop(columns=column), structure_age=40)
