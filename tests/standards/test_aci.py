import numpy as np
import pytest
from scipy import stats

from situcrete.standards import aci214_4r, aci318, aci562, astm_c42, dolce_masi_2006
from situcrete.standards.grouped import Samples
from situcrete.standards.working import MEAN_AND_LOWEST


def test_astm_c42_table():
    factors = astm_c42.length_factor([0.99, 1, 1.25, 1.375, 1.5, 1.75, 1.76, 2.2])
    assert factors == pytest.approx([np.nan, 0.87, 0.93, 0.945, 0.96, 0.98, 1, 1], nan_ok=True)


@pytest.mark.parametrize(
    ("count", "factors"), [(3, (2.50, 4.26, 6.16)), (5, (1.96, 2.74, 3.41)), (8, (1.74, 2.22, 2.58))]
)
def test_aci214_table_of_tolerance_factors(count, factors):
    assert [aci214_4r.tolerance_factor([count], level)[0] for level in (75, 90, 95)] == pytest.approx(factors)


def test_aci214_tolerance_factor_of_a_huge_sample_is_the_fractile():
    assert aci214_4r.tolerance_factor([100_000], 90) == pytest.approx(1.29, abs=0.011)


def test_aci214_factors():
    factors = aci214_4r.factors([30, 30, 30], [1, 1.5, 2], [50, 100, 150], np.arange(3))
    assert factors.length == pytest.approx([1 - (0.130 - 0.0129), 1 - (0.117 - 0.0129) / 4, 1])
    assert factors.diameter == pytest.approx([1.06, 1, 0.98])
    assert factors.moisture == pytest.approx([1, 1.09, 0.96])
    assert factors.length_variation == pytest.approx([0.025, 0.00625, 0])
    assert factors.diameter_variation == pytest.approx([0.118, 0, 0.018])


def test_aci214_five_air_dried_cores():
    tested = np.array([27.1, 29.8, 32.7, 34.8, 39.6])
    cores = Samples.single(tested * aci214_4r.factors(tested, 2, 100, np.full(5, 2)).product)
    assert aci214_4r.tolerance_method(cores, [0], [0]).result == pytest.approx(23.8, abs=0.03)
    assert aci214_4r.alternate_method(cores, [0], [0]).result == pytest.approx(24.66, abs=0.01)


def test_aci562_table_follows_its_theory():
    counts = np.array([2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 25])
    assert aci562.k_c(counts) == pytest.approx(stats.t.ppf(0.90, counts - 1) / 1.2816, abs=0.009)
    assert aci562.k_c(400) == 1.02


def test_aci562_by_hand():
    # Mean 30, V 0.1 and k_c 1.47: 27 (1 - 1.28 sqrt(0.007203 + 0.0015)).
    assert aci562.equivalent_strength(Samples.single([27, 30, 33])).result == pytest.approx(23.776, abs=1e-3)


@pytest.mark.parametrize(
    ("cores", "accepted"),
    [
        ([4940, 4970, 5370], False),
        ([5100, 5100, 5100], True),
        ([4499, 6000, 6000], False),
        ([4500, 5400, 5400], True),
    ],
)
def test_aci318_acceptance_at_6000_psi(cores, accepted):
    working = aci318.acceptance(Samples.single(cores), [6000])
    assert all(criterion.met(working)[0] for criterion in MEAN_AND_LOWEST) == accepted


def test_dolce_masi():
    factors = dolce_masi_2006.factor([25, 19, 25, 25], [2, 2, 1, 2], [100, 100, 50, 150], [1, 1, 1, 1.13])
    assert factors == pytest.approx([1.10, 1.20, 0.8 * 1.06 * 1.10, 0.98 * 1.13 * 1.10])
