"""The heat model against closed forms, and for conservation of energy."""

import numpy as np
import pytest
from scipy.integrate import solve_ivp
from scipy.optimize import brentq

from situcrete.maturity.model.air import Air
from situcrete.maturity.model.conduction import CONDUCTIVITY, ENDLESS, Span, harden
from situcrete.maturity.model.hydration import EQUIVALENT_AGES, HEAT_CAPACITY, ciria_heat, share_released
from situcrete.maturity.model.section import Section

DIFFUSIVITY = CONDUCTIVITY / HEAT_CAPACITY * 86400  # m² a day
AGES = np.arange(1, 24 * 6 + 1) / 24
RISE = 50 * share_released(EQUIVALENT_AGES, 0.6, 1.1)
INERT, ZERO = np.zeros_like(RISE), np.zeros_like(AGES)


def centre_of_slab(length, resistance):
    """The share of its first excess that is left, by the series in the roots of x tan x = Biot's number."""
    biot = length / 2 / resistance / CONDUCTIVITY
    roots = np.array(
        [brentq(lambda x: x * np.tan(x) - biot, n * np.pi, (n + 0.4999) * np.pi) for n in range(30)]
    )
    weights = 4 * np.sin(roots) / (2 * roots + np.sin(2 * roots))
    return np.exp(-np.outer(DIFFUSIVITY * AGES / (length / 2) ** 2, roots**2)) @ weights


def test_a_sealed_section_follows_the_adiabatic_curve():
    def rise(age):
        return 50 * np.exp(-((0.6 / age) ** 1.1))

    def rate(_, age):
        return np.exp(5000 * (1 / 293.15 - 1 / (288.15 + rise(age))))

    exact = 15 + rise(solve_ivp(rate, (0, 6), [1e-6], t_eval=AGES, rtol=1e-8).y[0])
    sealed = harden(Span(0.5, np.inf, np.inf), ENDLESS, RISE, 15, AGES, ZERO)
    assert sealed[:, 0, 0] == pytest.approx(exact, abs=0.3)


def test_a_slab_cools_by_the_series_and_a_rectangle_by_the_product_of_two():
    across, along = Span(0.6, 0.1, 0.1), Span(1.0, 0.3, 0.3)
    slab, rectangle = (harden(across, width, INERT, 1, AGES, ZERO) for width in (ENDLESS, along))
    assert slab[:, 10, 0] == pytest.approx(centre_of_slab(0.6, 0.1), abs=0.003)
    assert rectangle[:, 10, 10] == pytest.approx(
        centre_of_slab(0.6, 0.1) * centre_of_slab(1.0, 0.3), abs=0.003
    )


def test_a_daily_wave_fades_and_lags_with_depth():
    ages, span = np.arange(1, 96 * 20 + 1) / 96, Span(1.5, 1e-9, np.inf, cells=75)
    cells = harden(span, ENDLESS, INERT, 0, ages, np.sin(2 * np.pi * (ages - 1 / 192)))
    depth = 0.15 * np.sqrt(np.pi / DIFFUSIVITY)  # of the eighth cell, in damping depths
    exact = np.exp(-depth) * np.sin(2 * np.pi * ages - depth)
    assert cells[-96:, 7, 0] == pytest.approx(exact[-96:], abs=0.01)


def test_all_the_heat_is_either_stored_or_lost_through_the_faces():
    ages, span = np.arange(1, 96 * 6 + 1) / 96, Span(0.8, 0.06, 0.5)
    quick = 40 * np.minimum(EQUIVALENT_AGES / 2, 1)
    cells = harden(span, ENDLESS, quick, 20, ages, np.full_like(ages, 10))[:, :, 0]
    excess = np.vstack([np.full(21, 20), cells]) - 10
    watts = excess[:, 0] / (0.06 + span.half_cell) + excess[:, -1] / (0.5 + span.half_cell)
    lost = np.trapezoid(watts, dx=900) / (HEAT_CAPACITY * 0.8)
    assert lost + cells[-1].mean() - 20 == pytest.approx(40, rel=0.002)


def test_ciria_s_cement_gives_its_stated_heat_at_41_hours():
    assert ciria_heat(np.array(41.0), 0, 0) == pytest.approx(352, rel=0.01)


def test_a_column_is_coldest_at_its_corners():
    column = Section(0.6, 0.6, "wall", "steel", "none").temperatures(RISE, 20, AGES, ZERO + 5)
    assert column.core[23] > column.surface[23] > column.corner[23] > column.skin[23] > 5


def test_the_last_days_air_repeats_until_the_weather_begins():
    logged = Air(AGES, 10 + 4 * np.sin(2 * np.pi * AGES))
    air = logged.then(Air(np.array([8.0, 9.0]), np.array([2.0, 2.0])))
    assert air.at(np.array([6.25, 7.75, 8.5])) == pytest.approx([14, 6, 2])
    assert logged.daily_mean(np.array([3.3, 20.0])) == pytest.approx(10)
