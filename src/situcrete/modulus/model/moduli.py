"""From sizes, times and frequencies to dynamic moduli, as lines that are both evaluated and printed."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats
from situcrete.core.formula import Formula, Step
from situcrete.standards import astm_c215, astm_c597, astm_c1383

Figures = dict[str, Floats]


@dataclass(frozen=True)
class Rule:
    """One way to a figure. It fills the rows where no earlier rule has, and its inputs exist.

    `inputs` maps the formula's symbols to figures' names, where the two differ.
    """

    name: str
    label: str
    symbol: str
    unit: str
    formula: Formula
    inputs: Mapping[str, str]

    def arguments(self, figures: Mapping[str, Floats]) -> Figures:
        return {symbol: figures[self.inputs.get(symbol, symbol)] for symbol in self.formula.names}


def _rules(name: str, label: str, symbol: str, unit: str, *ways: Formula | str, **inputs: str) -> list[Rule]:
    formulas = [Formula(way) if isinstance(way, str) else way for way in ways]
    return [Rule(name, label, symbol, unit, formula, inputs) for formula in formulas]


def _resonance(name: str, label: str, symbol: str, mode: str) -> list[Rule]:
    ways = astm_c215.CYLINDER[mode], astm_c215.PRISM[mode]
    return _rules(name, label, symbol, "GPa", *ways, n=f"{mode}_frequency")


def _velocity(wave: str) -> list[Rule]:
    """Over the path, or else the length."""
    heading = f"{wave}_velocity", f"{wave.upper()} velocity", f"V{wave}", "m/s"
    times = {"t": f"{wave}_arrival", "t0": f"{wave}_zero"}
    return [Rule(*heading, astm_c597.VELOCITY, {"L": path, **times}) for path in ("path", "L")]


_VELOCITIES = {"Vp": "p_velocity", "Vs": "s_velocity"}
_RESONANT_RATIO = ("poisson_modes", "Poisson's ratio from resonance", "nu", "", astm_c215.POISSON)
_AT_MEASURED_RATIO = ("ed_measured", "Modulus at the measured ratio", "Ed", "GPa", "2*G*(1 + nu)")
RULES = (
    *_rules("volume", "Volume", "V", "m³", "pi*d^2/4*L", "b*t*L"),
    *_rules("rho", "Density", "rho", "kg/m³", "m/V", V="volume"),
    *_rules("m", "Mass", "m", "kg", "rho*V", V="volume"),
    *_velocity("p"),
    *_velocity("s"),
    *_rules("ed_p", "Modulus from P", "Ed", "GPa", astm_c597.MODULUS_FROM_P, **_VELOCITIES),
    *_rules("ed_s", "Modulus from S", "Ed", "GPa", astm_c597.MODULUS_FROM_S, **_VELOCITIES),
    *_resonance("ed_longitudinal", "Modulus, longitudinal", "Ed", "longitudinal"),
    *_rules("x_cylinder", "Stoutness", "x", "", "d/L"),
    *_rules("x_prism", "Stoutness", "x", "", "t/L"),
    *_rules("T", "Correction for stoutness", "T", "", astm_c215.CYLINDER_CORRECTION, x="x_cylinder"),
    *_rules("T", "Correction for stoutness", "T", "", astm_c215.PRISM_CORRECTION, x="x_prism"),
    *_resonance("ed_transverse", "Modulus, transverse", "Ed", "transverse"),
    *_rules("a", "Ratio of the sides", "a", "", "min(b, t)/max(b, t)"),
    *_rules("R", "Shape factor", "R", "", astm_c215.PRISM_SHAPE_FACTOR),
    *_resonance("shear_torsional", "Shear modulus, torsional", "G", "torsional"),
    *_rules("shear_s", "Shear modulus from S", "G", "GPa", astm_c597.SHEAR_MODULUS, **_VELOCITIES),
    *_rules("poisson_waves", "Poisson's ratio from P and S", "nu", "", astm_c597.POISSON, **_VELOCITIES),
    *_rules(*_RESONANT_RATIO, E="ed_longitudinal", G="shear_torsional"),
    *_rules(*_RESONANT_RATIO, E="ed_transverse", G="shear_torsional"),
    *_rules(*_AT_MEASURED_RATIO, G="shear_s", nu="poisson_waves"),
    *_rules(*_AT_MEASURED_RATIO, G="shear_torsional", nu="poisson_modes"),
    *_rules(
        "echo_thickness", "Thickness", "h", "mm", astm_c1383.THICKNESS, n="echo_frequency", **_VELOCITIES
    ),
)
# A pulse along the surface is slower than one through the concrete, by a share that is not known.
_THROUGH_THE_BODY = ("ed_p", "ed_s", "shear_s", "poisson_waves")
_FIRST_KNOWN = {
    **{name: (name, f"typed_{name}") for name in ("ed_p", "ed_s", "ed_longitudinal", "ed_transverse")},
    "poisson": ("poisson_waves", "poisson_modes"),
    "shear_modulus": ("shear_s", "shear_torsional"),
}
_INTERMEDIATE = ("volume", "m", "x_cylinder", "x_prism", "T", "a", "R")


def sizes(frame: pd.DataFrame, poisson: float) -> Figures:
    """The specimens' sizes and masses, by the standards' symbols.

    Parameters
    ----------
    frame
        The table of specimens, with sizes [mm], mass [kg] and density [kg/m³].
    poisson
        The assumed Poisson's ratio.

    Returns
    -------
    `L`, `d`, `b`, `t` and `path` [m], `m` [kg], `rho` [kg/m³], `u`, and `surface`: 1 for an indirect path.
    """
    metres = {"L": "length", "d": "diameter", "b": "width", "t": "thickness", "path": "path_length"}
    return {
        **{symbol: frame[name].to_numpy() / 1e3 for symbol, name in metres.items()},
        "m": frame["mass"].to_numpy(),
        "rho": frame["density"].to_numpy(),
        "surface": (frame["transmission"] == "indirect").to_numpy(float),
        "u": np.full(len(frame), poisson),
    }


def solve(given: Figures) -> Figures:
    """Every figure that follows from those given, by ASTM C215, C597 and C1383.

    Parameters
    ----------
    given
        A value for each specimen, or NaN: those of `sizes` [m, kg, kg/m³], each wave's arrival and zero
        [µs] or its velocity [m/s], and each mode's frequency [Hz].

    Returns
    -------
    The same, and each figure that `RULES` names, in the unit stated there.
    """
    figures = defaultdict(lambda: np.full(len(given["L"]), np.nan), given)  # NaN until it is known
    for rule in RULES:
        value = rule.formula(**rule.arguments(figures))
        if rule.name in _THROUGH_THE_BODY:
            value = np.where(figures["surface"] > 0, np.nan, value)
        if rule.name.startswith("poisson"):
            value = np.where((value > 0) & (value < 0.5), value, np.nan)
        elif rule.name.startswith("x_"):
            value = np.where(value <= astm_c215.STOUTEST, value, np.nan)
        figures[rule.name] = np.where(np.isnan(figures[rule.name]), value, figures[rule.name])
    for name, sources in _FIRST_KNOWN.items():
        first, second = (figures[source] for source in sources)
        figures[name] = np.where(np.isnan(first), second, first)
    return dict(figures)


def propagate(given: Figures, deviations: Figures, names: tuple[str, ...]) -> Figures:
    """Carry the inputs' uncertainties to the named figures, to first order.

    Parameters
    ----------
    given, deviations
        The inputs of `solve`, and their standard deviations in the same units, taken as independent.
    names
        The figures whose standard deviations are wanted.
    """
    centre, step = solve(given), 1e-4
    variances = {name: centre[name] * 0 for name in names}
    for source, deviation in deviations.items():
        if not np.isnan(given[source] + deviation).all():
            moved = solve({**given, source: given[source] + step * np.nan_to_num(deviation)})
            for name in names:
                variances[name] += ((moved[name] - centre[name]) / step) ** 2
    return {name: np.sqrt(variance) for name, variance in variances.items()}


def frequency_scales(given: Figures) -> Figures:
    """Each mode's frequency per unit of bar velocity, sqrt(E / density), by ASTM C215.

    Parameters
    ----------
    given
        The figures of `sizes`.

    Returns
    -------
    `longitudinal_scale` and the like [Hz per m/s]; NaN where a size is missing.
    """
    one = np.ones_like(given["L"])
    # The longitudinal and torsional modes of a rod of unknown section do not depend on it.
    unknown = np.isnan(given["d"]) & np.isnan(given["b"] * given["t"])
    unit = {**given, "m": one * np.nan, "rho": one, "d": np.where(unknown, 1.0, given["d"])}
    figures = solve(unit | {f"{mode}_frequency": one for mode in astm_c215.CYLINDER})
    moduli = {
        "longitudinal": figures["ed_longitudinal"],
        "transverse": np.where(unknown, np.nan, figures["ed_transverse"]),
        "torsional": figures["shear_torsional"] * 2 * (1 + given["u"]),
    }
    return {f"{mode}_scale": (1e9 * modulus) ** -0.5 for mode, modulus in moduli.items()}


def worked_steps(given: Figures, solved: Figures, place: int) -> list[Step]:
    """One specimen's calculation, without the lines that lead to nothing.

    Parameters
    ----------
    given, solved
        The input and the output of `solve`.
    place
        The specimen's position in them.
    """
    done = {name for name, values in given.items() if not np.isnan(values[place])}
    taken = []
    for rule in RULES:
        arguments = {symbol: float(values[place]) for symbol, values in rule.arguments(solved).items()}
        if rule.name not in done and not np.isnan([*arguments.values(), solved[rule.name][place]]).any():
            done.add(rule.name)
            taken.append((rule, rule.formula.step(rule.label, rule.symbol, rule.unit, **arguments)))
    needed, steps = set[str](), list[Step]()
    for rule, step in reversed(taken):
        if rule.name not in _INTERMEDIATE or rule.name in needed:
            needed.update(rule.inputs.get(symbol, symbol) for symbol in rule.formula.names)
            steps.insert(0, step)
    return steps
