"""The tables and worked figures of the standards that value or accept concrete in place."""

import numpy as np
import pytest
from scipy import stats

from situcrete.standards import en1990, en13791_2007, en13791_2019, is456, ntc2018
from situcrete.standards.en206 import CLASSES, class_reached
from situcrete.standards.grouped import Samples

EIGHT = Samples.single([28, 30, 31, 27, 29, 33, 26, 30])


def test_annex_d_table_and_its_origin():
    counts = np.array([3, 4, 5, 6, 8, 10, 20, 30])
    assert en1990.k_n(counts).tolist() == [3.37, 2.63, 2.33, 2.18, 2.00, 1.92, 1.76, 1.73]
    every = np.arange(3, 60)
    assert en1990.k_n(every) == pytest.approx(
        stats.t.ppf(0.95, every - 1) * np.sqrt(1 + 1 / every), abs=0.013
    )
    assert np.isnan(en1990.k_n([2])).all()


def test_annex_d_worked_figures_and_the_least_variation():
    assert en1990.normal(EIGHT, 0).result == pytest.approx(24.75, abs=0.005)
    assert en1990.lognormal(EIGHT, 0).result == pytest.approx(25.01, abs=0.005)
    assert en1990.normal(EIGHT).result == pytest.approx(29.25 * 0.8)
    floored = stats.gmean(EIGHT.values) * np.exp(-2 * np.sqrt(np.log(1.01)))
    assert en1990.lognormal(EIGHT).result == pytest.approx(floored)


@pytest.mark.parametrize(
    ("count", "expected"), [(2, np.nan), (3, 23), (6, 23), (7, 24), (9, 24), (10, 25), (14, 25), (15, 27.04)]
)
def test_2007_margins(count, expected):
    value = en13791_2007.from_cores(Samples.single([30] * count)).result
    assert value == pytest.approx(expected, nan_ok=True)


def test_2007_takes_the_scatter_and_the_lowest_core():
    assert en13791_2007.from_cores(Samples.single([27, 30, 33] * 5)).result == pytest.approx(
        30 - 1.48 * np.sqrt(90 / 14)
    )
    assert en13791_2007.from_cores(Samples.single([15, 35, 40])).result == 19


def test_italian_factor_and_worked_figures():
    tested = [9, 10, 20, 22, 25, 26, 31, 36, 40, 41]
    factors = [1, 1.10, 1.10, 1.09, 1.09, 1.08, 1.06, 1.04, 1.04, 1]
    assert ntc2018.disturbance_factor(tested).tolist() == factors
    cores = np.array([22, 26, 31]) * ntc2018.disturbance_factor([22, 26, 31])
    assert cores == pytest.approx([23.98, 28.08, 32.86])
    working = ntc2018.acceptance(Samples.single(cores), [25])
    assert (working.values["f_ck_is"][0], working.values["L"][0]) == pytest.approx((21.31, 21.25), abs=0.005)


@pytest.mark.parametrize(
    ("level", "area", "readings", "cores"),
    [
        *((1, 300, 0, 1), (2, 300, 0, 2), (3, 300, 0, 3), (1, 301, 0, 2), (1, 300, 99, 1)),
        *((2, 300, 2, 2), (2, 300, 3, 1), (3, 300, 99, 2), (3, 600, 8, 4), (3, 600, 9, 3), (3, 600, 99, 3)),
    ],
)
def test_italian_counts(level, area, readings, cores):
    assert ntc2018.cores_needed(level, np.array([area]), np.array([readings])) == cores


def test_indian_factors():
    assert 20 * is456.cube_factor(1.5, 75) == pytest.approx(24.3, abs=0.05)
    factors = is456.cube_factor([2, 2, 2, 2, 1, 3, 0.9], [69, 70, 80, 81, 100, 100, 100]) / 1.25
    assert factors == pytest.approx([1.06, 1.03, 1.03, 1, 0.89, 1, np.nan], nan_ok=True)
    values = is456.acceptance(EIGHT, [20]).values
    assert (values["L_m"], values["L_low"]) == (17, 15)


def test_clause_9_figures():
    volumes = en13791_2019.volumes_in(np.array([30, 31, 120, 121, 180.0]))
    assert volumes.tolist() == [1, 2, 4, 5, 6]
    assert en13791_2019.cores_for(volumes).tolist() == [3, 4, 8, 10, 12]
    values = en13791_2019.acceptance(EIGHT, np.array([8, 12, 16, 20, 30.0]), volumes).values
    assert values["L_low"] / 0.85 == pytest.approx([7, 10, 13, 16, 26])
    assert values["L_m"] / 0.85 == pytest.approx([np.nan, 13, 17, 22, 32], nan_ok=True)


def test_a_class_is_reached_and_never_rounded_to():
    assert len(CLASSES) == 16
    found = [class_reached(strength) for strength in (7.99, 8, 29.99, 30, 55, 130, np.nan)]
    assert found == ["", "C8/10", "C25/30", "C30/37", "C55/67", "C100/115", ""]
