"""Warnings on the results of the rubber jobs, and options that would change nothing."""

from collections.abc import Iterator, Sequence

import pandas as pd

from situcrete.core.errors import InputError
from situcrete.core.notices import Notice
from situcrete.core.settings import refuse_given
from situcrete.core.wording import listed
from situcrete.models.read.grouping import spelling_key
from situcrete.rubber.saved import FittedRelation
from situcrete.rubber.settings import RubberSettings


def remark_notices(mixes: pd.DataFrame) -> Iterator[Notice]:
    """A warning for each remark in a result's table."""
    remarks = mixes.assign(remark=mixes.remark.str.split("; ")).explode("remark")
    for remark, own in remarks[remarks.remark != ""].groupby("remark", sort=False):
        text = f"{listed(own.mix)}: {remark}." if len(mixes) > 1 else f"{str(remark).capitalize()}."
        yield Notice("remark", "warning", text)


def unmatched_types(
    relations: Sequence[FittedRelation], mixes: pd.DataFrame, typed: str | None
) -> list[Notice]:
    """A warning where equations fitted by specimen type are passed over. `typed` must be one of theirs."""
    types = sorted({relation.specimen_type for relation in relations} - {""})
    known = [spelling_key(name) for name in types]
    if typed and spelling_key(typed) not in known:
        mend = f"Choose from: {', '.join(types)}" if types else "Leave it out: these hold for any type"
        raise InputError(f'No equation is fitted for the `specimen_type` "{typed}"', mend)
    strays = ~mixes.specimen_type.map(spelling_key).isin(known)
    if not types or not strays.any():
        return []
    text = (
        f"{strays.sum()} of the mixes are of none of the fitted specimen types ({', '.join(types)}), so "
        "the equations for those types are not used on them."
    )
    return [Notice("unmatched-type", "warning", text)]


def refuse_idle_densities(frame: pd.DataFrame, settings: RubberSettings, *, balanced: bool = False) -> None:
    """Particle densities enter only where a volume is worked out."""
    if not balanced and not (frame.rubber_space > 0).any():
        reason = "no volume is worked out without the aggregate removed or the control's density"
        refuse_given(settings, ("rubber_density", "aggregate_density"), reason)
