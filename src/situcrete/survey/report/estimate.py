"""The statistical estimate's headlines, and its table of regions."""

from functools import partial

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from situcrete.core.arrays import Floats, root_mean_square
from situcrete.core.wording import counted
from situcrete.report.blocks import Block, Headline, Note, Table
from situcrete.survey.assessment import Assessment
from situcrete.survey.design import sentence
from situcrete.survey.model.conversion import FEWEST_CORES
from situcrete.survey.report.record import said_once
from situcrete.survey.routes.rounding import within_class

_SPECIMENS = {"cylinder": "2:1 core", "cube": "cube"}
_LABELS = {
    "mean_interval": "90 % interval",
    "interval": "90 % interval",
    "chance_short": "Tests under the required",
}


def region_blocks(result: Assessment) -> list[Block]:
    """Under a standard, the terminal shows the table only beside a required strength."""
    regions, lead, number = (
        result.regions,
        result.routes.leading,
        partial(result.settings.show.number, unit="MPa"),
    )

    def interval(name: str) -> "pd.Series[str]":
        ends = regions[f"{name}_lower"].map(number) + " to " + regions[f"{name}_upper"].map(number)
        return ends.replace("– to –", "–")

    frame = regions[["region", "locations", "cores", "mean"]].assign(
        mean_interval=interval("mean"),
        characteristic=_as_printed(result, regions["characteristic"]),
        interval=interval("characteristic"),
    )
    brief = result.settings.required is not None and not lead.accepts_concrete if lead else len(frame) > 1
    table = Table(
        "Estimated strength of each region",
        frame.join(regions.filter(["chance_short"])),
        result.units_of("regions"),
        {"chance_short": 0},
        _LABELS,
        basis_note(result).text if lead else "",
        brief,
    )
    warned = any(notice.code == "uncored-concrete" for notice in result.notices)
    remarks = said_once(regions["region"], regions["remark"].map(sentence), len(regions))
    return [table, *(Note(text, "small", brief and not warned) for text in remarks)]


def headlines(result: Assessment) -> list[Headline]:
    show, locations = result.settings.show, result.locations
    known = locations.dropna(subset="strength")
    if known.empty:
        return [Headline("Strength", "No estimate", "These readings need cores first", "bad")]
    cores = f"{counted(len(known), 'location')}, {counted(len(result.cores), 'core')}"
    if result.as_tested:
        cores += ", as tested"
    if result.cores.empty:
        span = show.span(known["lower"].mean(), known["upper"].mean(), "MPa")
        answers = [Headline("Indicative range", span, f"of a typical location; {cores}")]
    else:
        answers = [Headline("Estimated mean", show(known["strength"].mean(), "MPa"), cores)]
    answers.append(_characteristic(result))
    if result.settings.required is not None:
        basis = _SPECIMENS[result.settings.required_basis or result.settings.basis]
        label = f"Under {show(result.settings.required, 'MPa')} ({basis})"
        likely = counted(int((known["chance_short"] > 50).sum()), "location")
        answers.append(
            Headline(label, show(known["chance_short"].mean(), "%", 0), f"of tests; likely at {likely}")
        )
    if len(result.cores) >= FEWEST_CORES:
        error = show(root_mean_square(result.cores["error"].to_numpy()), "MPa")
        answers.append(
            Headline("Error at the cores", error, "root mean square, each core predicted from the others")
        )
    return answers


def _characteristic(result: Assessment) -> Headline:
    regions, label = result.regions, "Estimated characteristic"
    known = regions.dropna(subset="characteristic")
    if known.empty:
        return Headline(
            label, "None yet", regions["remark"].iloc[0] if len(regions) == 1 else "see the regions"
        )
    lowest = known.nsmallest(1, "characteristic").iloc[0]
    value = result.settings.show(float(_as_printed(result, lowest["characteristic"])), "MPa")
    if len(regions) == 1:
        return Headline(label, value, "5 % of tests would be weaker")
    lacking = (
        f"; none yet for {counted(len(regions) - len(known), 'region')}" if len(known) < len(regions) else ""
    )
    return Headline("Lowest estimated characteristic", value, f"region {lowest['region']}{lacking}")


def basis_note(result: Assessment) -> Note:
    basis = "cubes (a 2:1 core ÷ 0.82)" if result.settings.basis == "cube" else "2:1 cores"
    lead = "" if result.as_tested else f"Strengths are those of {basis}. "  # else a warning says it
    verdict = ", and no verdict on conformity" if result.settings.required is not None else ""
    status = f"These are statistical estimates, not a standard's values{verdict}."
    return Note(f"{lead}{status}", brief=True)


def _as_printed(result: Assessment, characteristic: ArrayLike) -> Floats:
    settings = result.settings
    return (
        np.asarray(characteristic)
        if settings.basis == "cube"
        else within_class(characteristic, settings.show)
    )
