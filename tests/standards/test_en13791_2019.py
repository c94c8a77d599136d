import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

from situcrete.standards import en13791_2019 as en
from situcrete.standards.grouped import Lines, Samples

X = np.array([28.0, 31, 33, 35, 36, 38, 41, 44, 46])
F = np.array([17.0, 25, 22, 30, 26, 35, 33, 42, 39])
ONE = np.zeros(len(X), dtype=np.intp)


@pytest.mark.parametrize(
    ("count", "factor"), [(8, 2.00), (10, 1.92), (12, 1.87), (16, 1.81), (20, 1.76), (30, 1.73), (1e9, 1.64)]
)
def test_table_of_k_n(count, factor):
    assert en.k_n(count) == pytest.approx(factor)


def test_k_n_falls_steadily_and_stays_close_to_its_theory():
    n = np.arange(2, 500)
    assert (np.diff(en.k_n(n)) < 0).all()
    assert en.k_n(n) == pytest.approx(stats.t.ppf(0.95, n - 1) * np.sqrt(1 + 1 / n), abs=0.013)


@pytest.mark.parametrize(("lowest", "margin"), [(11.9, 1), (12, 2), (15.9, 2), (16, 3), (19.9, 3), (20, 4)])
def test_table_of_margins(lowest, margin):
    assert en.margin(lowest) == margin


def test_length_factors():
    ratios = [0.89, 0.9, 1.1, 1.5, 1.95, 2.05, 3]
    assert en.length_factor(ratios) == pytest.approx(
        [np.nan, 0.82, 0.82, 0.92, 1, 1, 1], abs=1e-4, nan_ok=True
    )


def test_eight_cores_with_the_floor_on_scatter():
    working = en.from_cores(Samples.single([28, 30, 31, 27, 29, 33, 26, 30]))
    figures = [working.values[symbol][0] for symbol in ("f_m", "s", "s_d", "f_ck_is")]
    assert figures == pytest.approx([29.25, 2.252, 2.34, 24.57], abs=5e-4)
    assert working.steps()[-1].working.endswith("min(29.25 - 2 × 2.34, 26 + 4)")


def test_one_weak_core_governs():
    assert en.from_cores(Samples.single([40] * 19 + [18])).result == pytest.approx(18 + 3)


def test_calibration_agrees_with_statsmodels():
    readings = np.r_[X, 30, 34, 37, 39, 40, 43]
    fit = sm.OLS(F, sm.add_constant(X)).fit()
    converted = fit.predict(sm.add_constant(readings))
    s_c, s_e = np.sqrt(fit.scale), converted.std(ddof=1)
    n_eff = (s_c**2 + s_e**2) ** 2 / (s_c**4 / 7 + s_e**4 / 14)
    assert round(n_eff + 1) == 20
    expected = converted.mean() - 1.76 * np.hypot(s_c, s_e)

    lines = Lines.fit(X, F, ONE, 1)
    working = en.from_calibration(lines, ONE[:1], Samples.single(readings), np.array([F.min()]))
    assert working.values["n_eff"] == pytest.approx(n_eff)
    assert working.result == pytest.approx(expected)
    bounds = fit.get_prediction(sm.add_constant(X)).conf_int(obs=True, alpha=0.10)
    assert en.location_bound(lines, ONE, X) == pytest.approx(bounds[:, 0])


def test_a_perfect_line_still_carries_two_megapascals():
    working = en.from_calibration(Lines.fit(X, X, ONE, 1), ONE[:1], Samples.single(X), X[:1])
    assert working.values["s_c"] == 2.0
