"""Static modulus from the dynamic moduli, by published equations."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.modulus.model.moduli import Figures
from situcrete.standards.published.catalogue import find
from situcrete.standards.published.equation import Equation

# The study that paired each equation with a method: means in GPa of two mixes at 4, 7, 14 and 28 days
# (its Table 2). It gives no densities, so a usual one stands in.
_STUDY_STATIC = np.array([10.030, 11.526, 14.666, 16.699, 16.791, 18.190, 20.874, 23.085])
USUAL_DENSITY = 2300.0  # kg/m³
_T_QUANTILE = 1.860  # Student's t at 95 %, for eight groups
CONCRETE_DENSITIES, STIFFEST_CONCRETE = (800.0, 4500.0), 90.0


@dataclass(frozen=True)
class StaticConversion:
    """An equation for one method's dynamic modulus, with that method's figures in the study."""

    source: str
    equation: Equation
    study_means: tuple[float, ...]
    study_error: float  # mean absolute error of single specimens about a refitted line (its Table 5)
    lightest: float = CONCRETE_DENSITIES[0]

    @cached_property
    def spread(self) -> float:
        """The standard deviation of ln(static modulus): the misses of group means, and specimens' scatter."""
        predicted = self.equation.raw(dynamic_modulus=self.study_means, density=USUAL_DENSITY)
        misses = np.log(predicted / _STUDY_STATIC)
        return float(np.sqrt(np.mean(misses**2) + np.pi / 2 * self.study_error**2))

    def __call__(self, dynamic: Floats, density: Floats) -> Floats:
        """The static modulus [GPa] from dynamic ones [GPa] and densities [kg/m³]; NaN out of range."""
        applies = (
            (density >= self.lightest) & (density <= CONCRETE_DENSITIES[1]) & (dynamic <= STIFFEST_CONCRETE)
        )
        return np.where(applies, self.equation.evaluate(dynamic_modulus=dynamic, density=density), np.nan)


CONVERSIONS = {
    "longitudinal": StaticConversion(
        "longitudinal resonance, Popovics",
        find("popovics"),
        study_means=(15.455, 17.262, 20.259, 23.705, 24.310, 26.129, 28.542, 30.375),
        study_error=0.0706,
    ),
    "transverse": StaticConversion(
        "transverse resonance, Popovics",
        find("popovics"),
        study_means=(14.939, 16.876, 19.636, 22.769, 23.878, 25.252, 27.516, 29.670),
        study_error=0.0707,
    ),
    "p": StaticConversion(
        "P wave, BS 8110-2",
        find("bs8110"),
        study_means=(19.766, 23.367, 27.706, 30.830, 30.953, 32.912, 35.191, 36.870),
        study_error=0.0859,
        lightest=2000,  # the equation is not for lightweight concrete
    ),
    "s": StaticConversion(
        "S wave, Lydon-Balendran",
        find("lydon-balendran"),
        study_means=(16.273, 15.664, 17.710, 21.019, 19.184, 22.036, 23.913, 25.329),
        study_error=0.1295,
    ),
}
"""In order of preference."""


def estimates(figures: Figures, deviations: Figures) -> Figures:
    """The static modulus by the first method that applies, with its 90 % interval.

    Parameters
    ----------
    figures, deviations
        Each method's dynamic modulus [GPa] and the density [kg/m³]; the moduli's standard deviations.

    Returns
    -------
    The estimate [GPa], its 5 % and 95 % points, its source, and each method's own estimate [GPa].

    References
    ----------
    "The study": Prediction of Static Modulus and Compressive Strength of Concrete from Dynamic Modulus
    Associated with Wave Velocity and Resonance Frequency Using Machine Learning Techniques.
    """
    density = figures["rho"]
    static = {method: convert(figures[f"ed_{method}"], density) for method, convert in CONVERSIONS.items()}
    spreads = []
    for method, convert in CONVERSIONS.items():
        raised = figures[f"ed_{method}"] + deviations[f"ed_{method}"]
        measuring = np.log(convert.equation.raw(dynamic_modulus=raised, density=density) / static[method])
        spreads.append(np.hypot(convert.spread, measuring))
    found = [~np.isnan(values) for values in static.values()]
    best = np.select(found, list(static.values()), np.nan)
    factor = np.exp(_T_QUANTILE * np.select(found, spreads, np.nan))
    return {
        "static_modulus": best,
        "static_lower": best / factor,
        "static_upper": best * factor,
        "static_source": np.select(found, [convert.source for convert in CONVERSIONS.values()], ""),
        "static_resonance": np.where(found[0], static["longitudinal"], static["transverse"]),
        "static_p_wave": static["p"],
        "static_s_wave": static["s"],
    }
