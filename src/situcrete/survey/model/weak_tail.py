"""A heavy lower tail for the departures: now and then one concrete or region is far weaker than the rest.

Normal departures alone would draw it up towards the others. The tail is on the weak side only, so that a
surprising core lowers its own concrete at once, and raises it slowly.
"""

from dataclasses import replace

import numpy as np
from scipy.special import expit, logit

from situcrete.core.arrays import Floats
from situcrete.survey.model.departures import Departures, Groups
from situcrete.survey.model.posterior import CoreRows, Posterior, update
from situcrete.survey.model.site_prior import SitePrior

# Judgement: the prior chance of being in the tail, and its deviation in multiples of the scatter.
_CHANCE, _RATIO = 0.15, 5.0
# Only the lowest few are tried, and only if their cores lie this many standard errors under expectation.
_MOST_TRIED, _WORTH_TRYING = 3, 1.0


def update_with_weak_tail(
    prior: SitePrior, cores: CoreRows, groups: Groups, departures: Departures
) -> Posterior:
    """As `update`, with further variance in the level of groups that are likely to be in the tail.

    Parameters
    ----------
    prior, cores : as for `update`.
    groups, departures : the concretes and regions, and how far they usually differ.

    Returns
    -------
    The posterior, with the leave-one-out predictions of the fit that had no tail.
    """
    further = np.zeros(len(groups.means) + len(groups.concrete_of))
    first = posterior = update(prior, cores, groups.hierarchy(departures, further))

    # The further variances are chosen with every core in view, so they must not flatter the cores' checks.
    def fit(variances: Floats) -> Posterior:
        return update(prior, cores, groups.hierarchy(departures, variances), checks_of=first)

    scores, counts = _scores(first, cores, groups)
    for place in np.argsort(scores, kind="stable")[:_MOST_TRIED]:
        if scores[place] > -_WORTH_TRYING:
            break
        in_tail = fit(np.where(np.arange(len(further)) == place, _RATIO**2, further))
        # Half a normal curve has twice its density.
        chance = expit(logit(_CHANCE) + np.log(2) + in_tail.log_evidence - posterior.log_evidence)
        # The variance that moves the level that share of the way to where the tail would put it.
        usual = posterior.ratios @ posterior.ratios + 1 / counts[place]
        further[place] = chance * _RATIO**2 * usual / (usual + (1 - chance) * _RATIO**2)
        posterior = fit(further)
    return replace(posterior, log_evidence=first.log_evidence)


def _scores(posterior: Posterior, cores: CoreRows, groups: Groups) -> tuple[Floats, Floats]:
    """For each concrete, then each group: its standardised residual, and its number of cores.

    The residual is zero where the level above has no other core to compare with.
    """
    residuals = (cores.response - posterior.left_out) / posterior.left_out_spread
    concretes = len(groups.means)
    places = np.append(groups.concrete_of[cores.group_of], concretes + cores.group_of)
    totals, counts = (
        np.bincount(places, np.tile(values, 2), concretes + len(groups.concrete_of))
        for values in (residuals, np.ones(len(residuals)))
    )
    above = np.append(np.full(concretes, len(residuals)), counts[groups.concrete_of])
    return np.where(counts < above, totals / np.sqrt(np.maximum(counts, 1)), 0), counts.astype(np.float64)
