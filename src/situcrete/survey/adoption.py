"""One adopted value for the regions that the engineer groups."""

from dataclasses import replace

import numpy as np
import pandas as pd

from situcrete.core.arrays import Bools, Texts
from situcrete.core.errors import InputError
from situcrete.core.notices import Notice
from situcrete.core.wording import listed
from situcrete.standards.grouped import Samples, welch_margin
from situcrete.survey.design import STRENGTHS, design_values
from situcrete.survey.evaluation import Evaluation, evaluate
from situcrete.survey.region_names import in_regions
from situcrete.survey.routes.safeguards import UNCONFIRMED_CORE

# A region clearly differs when it is this much weaker than the rest of its group, and not by chance.
_LEAST_SHORTFALL, _SIGNIFICANCE = 0.15, 0.05
_TOTALS = ["volume", "elements", "floor_area"]


def adopted_values(found: Evaluation) -> tuple[pd.DataFrame, Evaluation | None, list[Notice]]:
    """The design values of each group, worked as one region, and of each region that is in no group.

    A group with a clearly weaker region gets a warning, and no higher values than that region's own.
    The evaluation is that of the survey with each group as one region; None if there is no group.
    """
    regions, settings, lead = found.routes.regions, found.tables.settings, found.routes.leading
    if not settings.adopt:
        return found.design.assign(regions=regions.names), None, []
    if lead and lead.accepts_concrete:
        raise InputError(
            "`adopt` groups regions for design, but an acceptance judges each alone", "Leave it out"
        )
    group_of = _group_names(regions.names, settings.adopt)
    grouped, notices = _grouped(found, group_of), []
    own, pooled = found.strengths.set_index("region"), grouped.strengths.set_index("region")
    for group in pooled.index:
        members = group_of == group
        if not members[regions.names != group].any():
            pooled.loc[group] = own.loc[group]
        elif (doubted := found.tables.calibration.doubted & members[regions.of]).any():
            pooled.loc[group, STRENGTHS] = np.nan
            pooled.loc[group, "remark"] = UNCONFIRMED_CORE.format(
                listed(regions.locations["location"][doubted])
            )
        elif weaker := _weaker_region(found, members):
            pooled.loc[group, STRENGTHS] = pooled.loc[group, STRENGTHS].clip(upper=own.loc[weaker, STRENGTHS])
            text = (
                f'"{weaker}" is clearly weaker than the rest of "{group}". Consider assessing it separately.'
            )
            if not np.isnan(own["value"][weaker]):
                text += " Meanwhile the group's values are no higher than that region's."
            notices.append(Notice("group-differs", "warning", text))
    table = design_values(pooled.reset_index(), settings)
    table["regions"] = [
        listed(regions.names[regions.in_file_order(group_of == group)]) for group in pooled.index
    ]
    return table, grouped, notices


def _group_names(regions: Texts, statements: tuple[str, ...]) -> Texts:
    """By region, its group's name, or its own if it is in none."""
    group_of, grouped = regions.copy(), np.zeros(len(regions), dtype=bool)
    for statement in statements:
        name, _, patterns = ("All=*" if statement.casefold() == "all" else statement).rpartition("=")
        members = in_regions(regions, patterns, "adopt")
        name = name.strip() or listed(regions[members])
        if (members & grouped).any() or name in group_of[~members]:
            raise InputError(
                f'`adopt` "{statement}" repeats a region or a name', "Put each region in one group"
            )
        group_of[members], grouped = name, grouped | members
    return group_of


def _grouped(found: Evaluation, group_of: Texts) -> Evaluation:
    regions = found.routes.regions
    # A standard's limits of size apply to the whole group.
    codes = pd.factorize(group_of)[0]
    totals = {name: np.bincount(codes, regions.stated(name))[codes[regions.of]] for name in _TOTALS}
    locations = regions.locations.assign(region=group_of[regions.of], **totals)
    settings = replace(found.tables.settings, reference=None)
    return evaluate(replace(found.survey, locations=locations), found.prior, settings)


def _weaker_region(found: Evaluation, members: Bools) -> str:
    """The group's weakest region, if its locations are clearly weaker than the others'; else empty."""
    regions, strength = found.routes.regions, found.tables.strength
    weakest = int(np.argmin(np.where(members, np.nan_to_num(found.tables.means, nan=np.inf), np.inf)))
    own = Samples.single(strength[regions.of == weakest])
    rest = Samples.single(strength[members[regions.of] & (regions.of != weakest)])
    # A single location has no scatter of its own, so the size of the shortfall decides alone.
    least = np.fmax(welch_margin(own, rest, _SIGNIFICANCE / members.sum()), _LEAST_SHORTFALL * rest.mean)
    return str(regions.names[weakest]) if rest.mean - own.mean > least else ""
