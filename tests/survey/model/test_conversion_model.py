from itertools import product

import numpy as np
import pytest
from scipy import optimize, stats

from situcrete.survey.model import posterior
from situcrete.survey.model.departures import Hierarchy
from situcrete.survey.model.design import MISFIT_LENGTH, MISFIT_SHARE, TYPICAL_SCATTER, with_misfit
from situcrete.survey.model.forecast import Predictive, Tails
from situcrete.survey.model.nesting import Level
from situcrete.survey.model.pooling import pool_sites, summarise
from situcrete.survey.model.posterior import CoreRows, update
from situcrete.survey.model.site_prior import SitePrior
from situcrete.survey.model.terms import Scale

PRIOR = SitePrior(np.array([3.0, 1.2]), np.array([[0.16, 0.02], [0.02, 0.5]]), np.log(0.15), 0.4)
TERMS = np.column_stack([np.ones(5), [-0.2, -0.1, 0.0, 0.15, 0.3]])
RESPONSE = np.array([2.3, 2.6, 2.5, 3.1, 3.0])
EXTRA, SHARED = np.array([0, 0, 0, 0.02, 0.03]), np.array([0, 0, 0, 0.2, 0.2])


GROUP_OF, CONCRETE_OF = np.array([0, 1, 1, 2, 0]), np.array([0, 0, 1, 2])  # the last group has no core
OF_REGION = np.array([0.1, 2.0])[:, None, None, None] * np.array([1, 1, 0, 0])[:, None, None]
OF_CONCRETE = np.array([0.5, 3.0])[:, None, None, None] * np.array([[[1, -0.3], [-0.3, 2]]] * 3)
NESTED = Hierarchy(
    (Level(CONCRETE_OF, OF_REGION), Level(np.zeros(3, int), OF_CONCRETE)),
    weights=np.array([0.7, 0.3]),
    ratios=np.zeros((2, 2)),
    unexplained=np.array([1.2, 3.0]),
)


def cores(kept=slice(None), extra=0 * EXTRA):
    return CoreRows(TERMS[kept], RESPONSE[kept], extra[kept], SHARED[kept], GROUP_OF[kept])


def test_posterior_agrees_with_conditioning_each_normal_directly():
    weights, means, squares, variances = [], [], [], []
    design = np.array([np.kron(np.eye(4)[group], row) for group, row in zip(GROUP_OF, TERMS, strict=True)])
    start = np.tile(PRIOR.mean, 4)
    widths = zip(posterior.WIDTHS, posterior.WIDTH_WEIGHTS, posterior.WIDTH_SCATTERS, strict=True)
    for (width, weight, shift), scatter, size in product(widths, posterior.SCATTERS, range(2)):
        departures = np.kron(CONCRETE_OF[:, None] == CONCRETE_OF, OF_CONCRETE[size, 0])
        departures += np.kron(np.diag(OF_REGION[size].ravel()), np.diag([1, 0]))
        covariance = np.kron(np.ones((4, 4)), width * PRIOR.covariance) + scatter**2 * departures
        joint = design @ covariance @ design.T + scatter**2 * np.eye(5) + np.outer(SHARED, SHARED)
        gain = covariance @ design.T @ np.linalg.inv(joint)
        mean = start + gain @ (RESPONSE - design @ start)
        centre = PRIOR.log_scatter + shift - np.log(NESTED.unexplained[size]) / 2
        usual = NESTED.weights[size] * stats.t.pdf(np.log(scatter), 12, centre, 0.4 * np.sqrt(10 / 12))
        weights.append(weight * usual * stats.multivariate_normal.pdf(RESPONSE, design @ start, joint))
        means.append(mean)
        squares.append(covariance - gain @ design @ covariance + np.outer(mean, mean))
        variances.append(scatter**2)
    mean, square, variance = (np.average(values, 0, weights) for values in (means, squares, variances))

    found = update(PRIOR, cores(), NESTED)
    assert found.mean.ravel() == pytest.approx(mean)
    blocks = np.einsum("gigj->gij", (square - np.outer(mean, mean)).reshape(4, 2, 4, 2))
    assert found.covariance == pytest.approx(blocks)
    assert found.scatter == pytest.approx(np.sqrt(variance))


@pytest.mark.parametrize("core", range(3))
def test_leave_one_out_equals_a_refit_without_the_core(core):
    found, refit = update(PRIOR, cores(), NESTED), update(PRIOR, cores(np.arange(5) != core), NESTED)
    terms, group = TERMS[core], GROUP_OF[core]
    assert found.left_out[core] == pytest.approx(terms @ refit.mean[group])
    assert found.left_out_spread[core] ** 2 == pytest.approx(
        refit.scatter**2 + terms @ refit.covariance[group] @ terms
    )


def test_a_core_with_a_huge_extra_variance_has_no_say():
    doubted = update(PRIOR, cores(extra=np.array([0, 0, 0, 0, 1e6])), NESTED)
    assert doubted.mean == pytest.approx(update(PRIOR, cores(slice(4)), NESTED).mean, abs=0.02)


def test_characteristic_is_the_five_per_cent_point_of_each_group():
    root, spread = np.array([2.5, 3.0, 3.2, 2.8, np.nan]), np.array([0.2, 0.3, 0.25, 0.1, np.nan])
    forecast = Predictive.of(root, spread, 0.1, Tails(1.645, 1.645))
    point = optimize.brentq(lambda u: stats.norm.cdf(u, root[:3], spread[:3]).mean() - 0.05, 0, 4)
    found = forecast.characteristic(np.array([0, 0, 0, 1, 2]), 3)
    assert found == pytest.approx([point**3, stats.norm.ppf(0.05, 2.8, 0.1) ** 3, np.nan], nan_ok=True)


def test_strength_is_the_mean_of_the_cube():
    forecast = Predictive.of(np.array([3.0]), np.array([0.3]), 0.2, Tails(1.7, 1.6))
    assert forecast.strength[0] == pytest.approx(stats.norm(3.0, 0.2).moment(3))
    assert forecast.probability_below(np.cbrt(forecast.lower)) == pytest.approx(0.05, abs=1e-4)
    assert forecast.probability_below(np.cbrt(forecast.upper)) == pytest.approx(0.95, abs=1e-4)


def test_gains_agree_with_the_full_covariance_matrix():
    scores = np.random.default_rng(0).uniform(-2, 2, (40, 2))
    terms, stakes = np.column_stack([np.ones(40), scores]), np.linspace(1, 3, 40)
    prior, variance = np.diag([0.15, 0.02, 0.01]), (TYPICAL_SCATTER * 0.2) ** 2
    distances = ((scores[:, None] - scores) ** 2).sum(axis=2)
    concrete_of, own = np.arange(40) % 3, 0.1 * terms[:, :2]
    full = terms @ prior @ terms.T + MISFIT_SHARE * variance * np.exp(-distances / (4 * MISFIT_LENGTH**2))
    full += own @ own.T * (concrete_of[:, None] == concrete_of)
    noise = (1 - MISFIT_SHARE) * variance
    design = with_misfit(terms @ np.sqrt(prior), own, concrete_of, scores, 0.2)
    for row in (7, 10, 11):
        full -= np.outer(full[row], full[row]) / (full[row, row] + noise)
        design.drill(row)
    gains = design.gains(design.moments(stakes))
    assert gains == pytest.approx(stakes @ full**2 / (np.diag(full) + noise), rel=0.03, abs=1e-3)
    assert design.variances() == pytest.approx(np.diag(full), rel=0.03)


def test_pooling_recovers_simulated_sites():
    random, sites = np.random.default_rng(1), []
    for number in range(300):
        values = random.normal(4.2, 0.35, (12, 1))
        root = random.normal(3.0, 0.3) + random.normal(0.8, 0.25) * (values[:, 0] - values.mean())
        root += random.normal(0, 0.15, 12)
        sites.append(summarise(str(number), number % 3 == 0, ("velocity",), values, root**3))
    mean, covariance = pool_sites(sites).at(Scale(("velocity",), np.array([4.2]), np.array([0.35])), False)
    assert mean == pytest.approx([3.0, 0.8, np.log(0.15)], abs=0.06)
    assert np.sqrt(np.diag(covariance))[:2] == pytest.approx([0.3, 0.25], abs=0.04)
