"""A mix's curve as a saved document."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any, get_args

import numpy as np
import pandas as pd

from situcrete.files.disk import FilePath
from situcrete.files.saved import document, finite, load_document
from situcrete.maturity.model.allowance import Allowance, batches
from situcrete.maturity.model.c1074_curve import PlainCurve
from situcrete.maturity.model.curve import Curve
from situcrete.maturity.model.functions import MaturityFunction
from situcrete.maturity.model.posterior import SurfacePosterior
from situcrete.maturity.model.prior import PUBLISHED
from situcrete.maturity.model.surface import StrengthSurface
from situcrete.maturity.settings import Method

KIND, VERSION = "maturity curve", 2
_FIRST_MARGIN, _FIRST_ACTIVATION = 2.0, 4813.0
_UNITS = {"strength": "MPa", "age": "days", "temperature": "°C", "activation": "K"}


def curve_document(curve: Curve) -> dict[str, Any]:
    content = asdict(curve)
    content["posterior"]["covariance"] = curve.posterior.covariance.tolist()
    content["plain"]["formula"] = curve.plain.formula.source
    if not curve.example:
        del content["example"]
    return document(KIND, VERSION, {"units": _units(curve.plain), **content})


def load_curve(path: FilePath) -> Curve:
    """Open a curve of format version 1 or 2."""
    return load_document(path, KIND, VERSION, _build)


def _build(content: Mapping[str, Any]) -> Curve:
    """Rebuild a curve, and refuse one whose parts do not agree."""
    fitted, saved_plain = dict(content["posterior"]), content["plain"]
    surface = StrengthSurface(**_floats(fitted.pop("surface")))
    covariance = np.array(fitted.pop("covariance"), dtype=float).reshape(8, 8)
    if content["format_version"] == 1:
        fitted |= _bound_of_version_1(surface, finite(fitted["margin"]), content["breaks"])
    allowance = Allowance(**_floats(fitted.pop("allowance")))
    posterior = SurfacePosterior(surface, covariance, allowance, **_floats(fitted))
    saved_function = saved_plain["function"]
    function = MaturityFunction(
        saved_function["name"], finite(saved_function["constant"]), str(saved_function["origin"])
    )
    plain = PlainCurve(function, saved_plain["shape"], _floats(saved_plain["coefficients"]))
    sizes = (surface.limit, surface.half_age, surface.shape, surface.setting_age, *_floats(fitted).values())
    soundness = {
        "its units": content["units"] == _units(plain),
        "its method": content["method"] in get_args(Method),
        "its formula": saved_plain["formula"] == plain.formula.source,
        "its coefficients": {"M", *plain.coefficients} == set(plain.formula.names),
        "its breaks": max(finite(row["strength"]) for row in content["breaks"]) > 0,
        "its allowance": allowance.coldest <= allowance.warmest
        and 0 <= allowance.warm <= 1 <= allowance.cold,
        "its surface": min(sizes) > 0 and np.linalg.eigvalsh(covariance).min() > 0,
    }
    if wrong := [what for what, sound in soundness.items() if not sound]:
        raise ValueError(f"{' and '.join(wrong)} cannot be as saved")
    low, high = map(finite, content["temperatures"])
    mix, basis, date = (str(content[name]) for name in ("mix", "basis", "date"))
    breaks, example = list(content["breaks"]), bool(content.get("example"))
    return Curve(content["method"], mix, basis, date, posterior, plain, (low, high), breaks, example)


def _bound_of_version_1(
    surface: StrengthSurface, margin: float, breaks: Sequence[Mapping[str, Any]]
) -> dict[str, Any]:
    """What a curve of version 1 needs for today's bound. Its estimates stay as they were."""
    saved = pd.DataFrame(breaks)
    temperature, age = saved[["temperature", "age"]].to_numpy(dtype=float).T
    # Version 1 has always opened with only the breaks on the steep part counted.
    allowance = replace(PUBLISHED, warm_bath_days=0.0).allowance(surface, temperature, age, batches(saved))
    # It expected more of warmth than the published mixes give, so it counts less of that.
    warm = allowance.warm * PUBLISHED.hot_activation / _FIRST_ACTIVATION
    widened = margin / _FIRST_MARGIN  # over 1 if a low outlier widened the bound
    return {"allowance": asdict(replace(allowance, warm=warm)), "margin": PUBLISHED.margin * widened}


def _units(plain: PlainCurve) -> dict[str, str]:
    return {**_UNITS, "maturity": plain.function.unit}


def _floats(values: Mapping[str, Any]) -> dict[str, float]:
    return {name: finite(value) for name, value in values.items()}
