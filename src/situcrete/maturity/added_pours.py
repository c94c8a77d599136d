"""Breaks from finished pours: checked against the laboratory's curve, and then added to it."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from situcrete.core.notices import Notice
from situcrete.core.settings import confirmation
from situcrete.core.wording import listed
from situcrete.maturity.curing import Curing, cured_breaks
from situcrete.maturity.model.field_breaks import SURPRISE
from situcrete.maturity.model.posterior import SurfacePosterior
from situcrete.maturity.model.surface_fit import Breaks
from situcrete.maturity.read.breaks import MixBreaks
from situcrete.maturity.settings import CalibrateSettings

USUAL_CHECK = 10.0
"""The percentage by which sites let a field break differ from its estimate."""
_COLUMNS = ["pour", "age", "temperature", "strength", "estimate", "difference", "within", "used"]


class AddedPours(NamedTuple):
    breaks: pd.DataFrame
    """Those to be fitted, as `cured_breaks` gives them. Each pour is a batch."""
    curings: dict[str, Curing]
    checks: pd.DataFrame
    """Every break beside the estimate that the laboratory's breaks gave for it."""
    notices: list[Notice]


def pour_subject(name: str) -> str:
    return f"pour {name}"


def add_pours(
    pours: list[tuple[str, MixBreaks]], laboratory: SurfacePosterior, settings: CalibrateSettings
) -> AddedPours:
    """Check each pour's breaks against the `laboratory`'s curve. One far above it waits to be confirmed."""
    if not pours:
        return AddedPours(pd.DataFrame(), {}, pd.DataFrame(columns=_COLUMNS), [])
    frames, curings = [], dict[str, Curing]()
    for name, read in pours:
        frame, own = cured_breaks(read, settings)
        batch = pour_subject(name) + f" ({len(curings) + 1})" * (pour_subject(name) in curings)
        (curings[batch],) = own.values()
        frames.append(frame.assign(log=batch, pour=name))
    frame = pd.concat(frames).sort_index(kind="stable")
    breaks, source = Breaks.of(frame), pours[0][1].source
    estimate = breaks.predicted_by(laboratory)[0]
    high = breaks.strength > estimate * np.exp(np.minimum(SURPRISE * breaks.deviations(laboratory), 9.0))
    shown = {name: f"{highest:.3g} MPa" for name, highest in frame.groupby("pour")["strength"].max().items()}
    used = ~high | np.array([settings.confirms(pour_subject(name), shown[name]) for name in frame["pour"]])
    difference = 100 * (breaks.strength / np.where(estimate > 0, estimate, np.nan) - 1)
    checks = frame.assign(
        estimate=estimate, difference=difference, within=np.abs(difference) <= USUAL_CHECK, used=used
    )

    notices = []
    for name in frame["pour"][~used].unique():
        text = (
            f"A break of pour {name} is far above the laboratory's curve. "
            "It is left out until it is corrected or confirmed."
        )
        answers = [confirmation("The pour's breaks are right", pour_subject(name), shown[name])]
        notices.append(source.notice("high-pour", "warning", text, answers=answers))
    if len(weak := frame["pour"][difference < -USUAL_CHECK].unique()):
        text = (
            f"Over {USUAL_CHECK:g} % weaker than the laboratory's curve: a break of {listed(weak)}. "
            "If that persists, calibrate the mix afresh."
        )
        notices.append(source.notice("weak-pour", "warning", text))
    return AddedPours(
        frame[used].drop(columns="pour"), curings, checks[_COLUMNS].reset_index(drop=True), notices
    )
