import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from situcrete.standards import outliers
from situcrete.standards.grouped import Samples

GRUBBS = """1.496 1.764 1.973 2.139 2.274 2.387 2.482 2.564 2.636 2.699 2.755 2.806 2.852 2.894 2.932 2.968
3.001 3.135 3.236 3.316 3.381"""


def test_grubbs_table():
    expected = [float(limit) for limit in GRUBBS.split()]
    assert outliers.grubbs_limit([*range(4, 21), 25, 30, 35, 40]) == pytest.approx(expected, abs=6e-4)


def test_aci214_outlier_example_at_one_per_cent_on_one_side():
    flags = outliers.grubbs(Samples.single([22.1, 29.4, 30.2, 30.8, 31.0, 31.7]), level=0.02)
    assert (flags.statistic[0], flags.limit[0]) == pytest.approx((1.992, 1.944), abs=1e-3)
    assert list(flags.flagged) == [True] + [False] * 5


def test_grubbs_tests_a_second_value_without_the_first():
    flags = outliers.grubbs(Samples.single([30, 31, 29, 30, 31, 29, 30, 30, 31, 29, 40, 70]))
    assert list(np.flatnonzero(flags.flagged)) == [10, 11]


def test_modified_z():
    flags = outliers.modified_z(Samples.single([28, 29, 30, 31, 36]))
    assert flags.statistic[-1] == pytest.approx(0.6745 * 6)
    assert list(flags.flagged) == [False] * 4 + [True]


def test_equal_values_flag_nothing():
    equal = Samples.single([30.1] * 7)
    assert not outliers.grubbs(equal).flagged.any()
    assert not outliers.modified_z(equal).flagged.any()


@given(st.lists(st.tuples(st.integers(0, 3), st.floats(1, 100)), min_size=1, max_size=30))
def test_grouped_statistics_agree_with_pandas(pairs):
    groups, values = map(np.array, zip(*pairs, strict=True))
    ours, theirs = Samples(values, groups, 5), pd.Series(values).groupby(groups)
    names = {"mean": "mean", "deviation": "std", "median": "median", "lowest": "min", "highest": "max"}
    for name, their_name in names.items():
        expected = theirs.agg(their_name).reindex(range(5)).to_numpy()
        assert getattr(ours, name) == pytest.approx(expected, abs=1e-9, nan_ok=True)
