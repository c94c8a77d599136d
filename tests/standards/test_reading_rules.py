import numpy as np
import pytest

from situcrete.standards import (
    astm_c805,
    en12504_2,
    is516_5_1_2018,
    is13311_1_1992,
    jgj_t23,
    rilem_tc249,
)
from situcrete.standards.hammer_direction import horizontal_rebound


def value(rule, impacts):
    return rule(np.array([[*impacts, np.nan]], dtype=float)).value[0]


def test_jgj_worked_example():
    impacts = [35, 28, 37, 28, 46, 27, 31, 27, 27, 30, 37, 29, 34, 28, 26, 27]
    assert value(jgj_t23.reduce, impacts) == pytest.approx(29.7)
    assert np.isnan(value(jgj_t23.reduce, impacts[:-1]))


@pytest.mark.parametrize(
    ("rule", "limit"), [(en12504_2.reduce_2021, 10), (en12504_2.reduce_2012, 12), (en12504_2.reduce_2001, 6)]
)
def test_en12504_voids_a_set_with_over_a_fifth_of_strays(rule, limit):
    assert value(rule, [40] * 7 + [40 + limit] * 3) == 40
    assert value(rule, [40] * 8 + [41 + limit] * 2) == 40
    assert np.isnan(value(rule, [40] * 7 + [39 - limit] * 3))
    assert np.isnan(value(rule, [40] * 7 + [39 - limit] * 2))
    assert np.isnan(value(rule, [40] * 8))


def test_astm_c805_drops_two_strays_but_not_three():
    assert value(astm_c805.reduce, [30, 31, 32, 33, 34, 35, 36, 37, 20, 47]) == pytest.approx(33.5)
    assert value(astm_c805.reduce, [30] * 8 + [24, 36]) == 30
    assert np.isnan(value(astm_c805.reduce, [33] * 7 + [20, 46, 47]))
    assert np.isnan(value(astm_c805.reduce, [33] * 9))


def test_direction():
    struck = np.array([20, 30, 40, 50])
    assert horizontal_rebound(struck, 90) - struck == pytest.approx([-5.5, -4.7, -3.9, -3.1])
    assert horizontal_rebound(struck, -90) - struck == pytest.approx([3.4, 3.0, 2.6, 2.15], abs=0.05)
    assert horizontal_rebound(struck, 0) == pytest.approx(struck)


def test_velocity_grades():
    grades = is516_5_1_2018.grade([4401, 4400, 3750, 3749, 3000, 2999, np.nan])
    assert list(grades) == ["excellent", "good", "good", "doubtful", "doubtful", "poor", ""]
    assert list(is13311_1_1992.grade([4501, 3500, 3000, 2999])) == ["excellent", "good", "medium", "doubtful"]


def test_precision_classes():
    assert [rilem_tc249.precision_class("rebound", variation) for variation in (3, 3.1, 7, 7.1)] == [
        1,
        2,
        2,
        3,
    ]
    assert [rilem_tc249.precision_class("velocity", variation) for variation in (1, 2, 3.1)] == [1, 2, 3]


def test_conditional_coring_takes_the_middle_of_each_group():
    readings = np.array([9.0, 1, 5, 3, 7, 2, 8, 4, 6])
    assert list(readings[rilem_tc249.conditional_cores(readings, 3)]) == [2, 5, 8]
