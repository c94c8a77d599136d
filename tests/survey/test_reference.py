import numpy as np
import pandas as pd
import pytest
from scipy import stats

from situcrete import InputError, assess, plan_cores
from situcrete.report.output import labelled_table
from tests.survey.helpers import summary_of

DOUBTED, ACCEPTED = [31, 27, 30, 33, 25, 29, 32], [36, 38, 35, 37, 34]


@pytest.fixture
def walls():
    rebound = np.array(DOUBTED + ACCEPTED)
    regions = ["W3"] * len(DOUBTED) + ["W2"] * len(ACCEPTED)
    names = [f"P{number}" for number in range(len(rebound))]
    return pd.DataFrame(
        {"location": names, "region": regions, "rebound": rebound, "velocity (m/s)": 3000 + 30 * rebound}
    )


def test_the_difference_has_welchs_interval(walls):
    table = assess(walls, reference="w2").comparison.set_index(["region", "reading"])
    interval = stats.ttest_ind(DOUBTED, ACCEPTED, equal_var=False).confidence_interval(0.9)
    found = table[["difference_lower", "difference_upper"]]
    assert tuple(found.loc["W3", "rebound"]) == pytest.approx(interval)
    assert tuple(found.loc["W3", "velocity"] / 30) == pytest.approx(interval)
    assert table.loc[("W2", "rebound"), "mean"] == 36
    assert table.loc["W2", "difference"].isna().all()
    assert table.loc[("W3", "rebound"), "core_at"] == "P4, P1, P5"


def test_the_summary_says_it_in_a_sentence(walls):
    summary = summary_of(assess(walls, reference="W2"))
    assert (
        "W3 reads clearly lower than the reference, W2, in rebound number: a mean of 29.6 against 36.0"
        in summary
    )
    assert "core it at P4, P1, P5" in summary


def test_the_reference_is_not_judged(walls):
    walls["core strength"] = [30, 29, 31, *[np.nan] * 4, 12, 13, 14, np.nan, np.nan]
    result = assess(walls, reference="W2", specified_strength=30, core_size="2:1")
    verdicts = result.standards.query("route == 'aci318'").set_index("region")["verdict"]
    assert verdicts.to_dict() == {"W2": "", "W3": "met"}


def test_readings_of_another_kind_are_not_compared(walls):
    walls["transmission"] = np.where(walls["region"] == "W3", "indirect", "direct")
    table = assess(walls, reference="W2").comparison
    assert table.dropna(subset="difference")["reading"].tolist() == ["rebound"]
    with pytest.raises(InputError, match="no readings of the same kind"):
        assess(walls.drop(columns="rebound"), reference="W2")


def test_an_unknown_reference_is_asked_for(walls):
    with pytest.raises(InputError, match="no region has that name"):
        assess(walls, reference="W9")


@pytest.mark.parametrize("options", [{}, {"specified_strength": 30}, {"standard": "is456"}])
def test_a_plan_cores_the_doubted_concrete_where_it_reads_lowest(walls, options):
    plan = plan_cores(walls, reference="W2", **options)
    assert plan.locations["location"].tolist() == ["P4", "P1", "P5"]


@pytest.mark.parametrize("job", [assess, plan_cores])
def test_an_unread_column_that_names_the_reference_is_offered(walls, job):
    with pytest.raises(InputError) as refused:
        job(walls.rename(columns={"region": "Cast as"}), reference="w2")
    assert [answer.value for answer in refused.value.notices[0].answers] == ["Cast as=region"]


def test_the_workbook_compares_in_the_users_units(walls):
    result = assess(walls, reference="W2", units="us")
    metric = result.comparison.set_index("reading")["mean"]
    written = labelled_table(result, "comparison").set_index("reading")
    assert written.loc["velocity", "mean"].tolist() == pytest.approx((metric["velocity"] / 0.3048).tolist())
    assert written.loc["rebound", "mean"].tolist() == metric["rebound"].tolist()
    assert set(written["unit"]) == {"", "ft/s"}
