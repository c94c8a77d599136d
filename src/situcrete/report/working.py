"""A calculation's steps in the reader's units."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from situcrete.core.display import Display, format_number
from situcrete.core.formula import Step
from situcrete.report.blocks import Steps

_SCALES = (1.0, 1e-3, 1e3)  # so that a floor of 2 MPa shows, though these values are above it


@dataclass(frozen=True)
class Worked:
    """A step with the numbers that are printed, and its result as text."""

    step: Step
    result: str


def worked(block: Steps, show: Display) -> list[Worked]:
    """A formula that holds in any units is worked in the reader's. Any other stays in SI, and gives both."""
    units, converted = dict(block.units), list[Step | None]()
    for step in block.steps:
        converted.append(_converted(step, units, show))
        units[step.symbol] = step.unit
    in_both = None in converted
    rows = []
    for step, other in zip(block.steps, converted, strict=True):
        own = f"{format_number(step.value, 2 if step.unit in ('MPa', 'GPa') else None)} {step.unit}".strip()
        result = (
            own if show.unit(step.unit) == step.unit else show(step.value, step.unit) + f" ({own})" * in_both
        )
        rows.append(Worked(other or replace(step, label=f"{step.label}, in SI units"), result))
    return rows


def _converted(step: Step, units: Mapping[str, str], show: Display) -> Step | None:
    if show.system == "si":
        return step
    target = replace(step, value=show.values(step.value, step.unit), unit=show.unit(step.unit))
    if step.formula is None or step.values is None:
        return target
    changing = {
        name: units[name] for name in step.values if show.unit(units.get(name, "")) != units.get(name, "")
    }
    for scale in reversed(_SCALES):
        own = {name: value * scale if name in changing else value for name, value in step.values.items()}
        shown = {name: show.values(value, changing.get(name, "")) for name, value in own.items()}
        expected = show.values(step.formula(**own), step.unit)
        if not np.isclose(step.formula(**shown), expected, rtol=1e-9, atol=0, equal_nan=True):
            return None
    return replace(target, values=shown)
