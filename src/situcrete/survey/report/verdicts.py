"""The answer by the standard that a report follows: a value, or a verdict, for each region."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats
from situcrete.core.wording import counted, listed
from situcrete.report.blocks import Block, Headline, Note, Table
from situcrete.standards import en13791_2019
from situcrete.survey.columns import ONE_GROUP
from situcrete.survey.notices.estimate import ONE_MIX_ANSWER
from situcrete.survey.routes import names
from situcrete.survey.routes.european import NEEDS_CORE_OR_ONE_MIX
from situcrete.survey.routes.regions import RouteOutcome
from situcrete.survey.routes.rounding import short_of, within_class
from situcrete.survey.routes.standards import Routes

MOST_HEADLINES = 4
_NO_VERDICT = "no verdict"
_WAITING = f"{_NO_VERDICT} yet"
_CLAUSE_9 = (
    "The figures used: a placement is up to six volumes of about {volume}. One volume takes three cores, and"
    " has no limit on the mean. More take two cores each, with a mean of at least 0.85 (fck + 1 MPa), or from"
    " five volumes 0.85 (fck + 2 MPa). No core is under 0.85 (fck − M), where M is 4 MPa from C20/25 up, and"
    " 3, 2 and 1 MPa for the three classes below."
)


def answer_blocks(routes: Routes, outcome: RouteOutcome) -> Iterator[Block]:
    """The headlines, and why a region has no answer."""
    outcomes = _by_region(routes, outcome)
    if len(outcomes) <= MOST_HEADLINES:
        yield from (_headline(routes, followed, region) for region, followed in outcomes.items())
    else:
        yield _verdicts_headline(routes, outcome) if outcome.accepts_concrete else _lowest_headline(routes)
    yield from _reasons(routes, outcomes, applying=False)


def answer_details(routes: Routes, outcome: RouteOutcome) -> Iterator[Block]:
    """The figures behind the headlines."""
    outcomes = _by_region(routes, outcome)
    if len(outcomes) <= MOST_HEADLINES:
        yield _limits(routes, outcome)
    elif outcome.accepts_concrete:
        yield _verdicts_table(routes, outcome)
    elif routes.followed:
        frame = _values_table(routes)
        yield Table(
            f"The {outcome.route.fractile} fractile of each region",
            frame if len(routes.followed) > 1 else frame.drop(columns="by"),
            {"value": "MPa"},
            labels={"value": _result_symbol(outcome.route), "basis": "Specimen"},
            brief=True,
        )
    yield from _reasons(routes, outcomes, applying=True)
    if outcome.route is names.DISPUTE and outcome.reasons.applies.any():
        volume = routes.regions.show(en13791_2019.DISPUTED_VOLUME, "m³")
        yield Note(_CLAUSE_9.format(volume=volume), brief=True)


def _by_region(routes: Routes, outcome: RouteOutcome) -> dict[int, RouteOutcome]:
    """Where the leading standard does not apply to a region, another of its family may stand in."""
    outcomes = dict.fromkeys(np.flatnonzero(routes.assessed).tolist(), outcome)
    for other, taken in routes.followed if outcome is routes.leading else ():
        outcomes |= dict.fromkeys(np.flatnonzero(taken).tolist(), other)
    return outcomes


def _reasons(routes: Routes, outcomes: Mapping[int, RouteOutcome], *, applying: bool) -> Iterator[Note]:
    """Each sentence once, with the regions that it concerns."""
    distinct = {outcome.route: outcome.reasons for outcome in outcomes.values()}
    few = len(outcomes) <= MOST_HEADLINES
    texts = {route: reasons.texts(findings=few) for route, reasons in distinct.items()}
    regions = defaultdict[str, list[int]](list)
    for region, outcome in outcomes.items():
        if outcome.reasons.applies[region] == applying and (text := texts[outcome.route][region]):
            regions[text].append(region)
    # A remark on how the values come about needs no names where it holds for every region with a value.
    everywhere = sum(outcome.reasons.applies[region] or not applying for region, outcome in outcomes.items())
    for text, members in regions.items():
        where = "" if len(members) == everywhere else f"{listed(routes.regions.names[members])}: "
        answers = [ONE_MIX_ANSWER] if NEEDS_CORE_OR_ONE_MIX in text else []
        yield Note(f"{where}{text}", brief=True, answers=answers)


def other_verdicts(routes: Routes) -> Iterator[Block]:
    """Those of a rule that does not lead, which get no headline."""
    for outcome in routes.outcomes:
        if outcome is not routes.leading and outcome.judged.any():
            for block in (*answer_blocks(routes, outcome), *answer_details(routes, outcome)):
                if isinstance(block, Headline):
                    yield Note(f"{block.label}: {block.value}. {block.detail}".strip(), brief=True)
                else:
                    yield block
            if outcome.reasons.applies.any() and (points := routes.unconfirmed(outcome.route)):
                yield Note(f"Unconfirmed against {outcome.route.document.example}: {points}.", "warning")


def _result_symbol(route: names.Route) -> str:
    return "f'c,eq" if route.family == "aci" else "fck,is"


def region_title(routes: Routes, route: names.Route, region: int) -> str:
    name = routes.regions.names[region]
    return route.title if name == ONE_GROUP else f"{name}: {route.title}"


def _values(routes: Routes, outcome: RouteOutcome) -> Floats:
    value = np.where(outcome.reasons.applies, outcome.value, np.nan)
    classed = routes.basis(outcome.route) == "2:1 core"
    return np.where(classed, within_class(value, routes.regions.show), value)


def _headline(routes: Routes, outcome: RouteOutcome, region: int) -> Headline:
    route, show = outcome.route, routes.regions.show
    label, verdict = region_title(routes, route, region), routes.verdicts(outcome)[region]
    if not outcome.reasons.applies[region]:
        return Headline(label, _NO_VERDICT if outcome.accepts_concrete else "no value", tone="bad")
    if not verdict:
        value = show(_values(routes, outcome)[region], "MPa")
        meaning = f"{_result_symbol(route)}: {route.fractile} fractile, {routes.basis(route)[region]}"
        return Headline(label, value, meaning)
    detail = _scope(routes, outcome, region)
    if verdict == "unconfirmed":
        limits = "limits that are unconfirmed" if routes.unconfirmed(route) else "the limits"
        return Headline(label, _WAITING, f"{detail}: the cores reach {limits}")
    return Headline(label, verdict, detail, "good" if verdict == "met" else "bad")


def _scope(routes: Routes, outcome: RouteOutcome, region: int) -> str:
    specified = str(routes.specified.name[region])
    if outcome.route is not names.DISPUTE or not outcome.reasons.applies[region]:
        return specified
    show, stated = routes.regions.show, routes.volumes[region]
    most = show(outcome.working.values["v"][region] * en13791_2019.DISPUTED_VOLUME, "m³")
    return f"{specified}, taken as {most}" if np.isnan(stated) else f"{specified}, {show(stated, 'm³')}"


def _verdicts_headline(routes: Routes, outcome: RouteOutcome) -> Headline:
    regions, title, verdicts = routes.regions, outcome.route.title, routes.verdicts(outcome)
    met, failed = verdicts == "met", verdicts == "not met"
    of_all, undecided = f"of {routes.assessed.sum()} regions", ~met & ~failed & routes.assessed
    rest = f"{_NO_VERDICT} for {listed(regions.names[undecided])}" if undecided.any() else ""
    if failed.any():
        detail = "; ".join(filter(None, (listed(regions.names[failed]), rest)))
        return Headline(title, f"not met in {failed.sum()} {of_all}", detail, "bad")
    if not undecided.any():
        return Headline(title, "met", "in every region", "good")
    if met.any():
        return Headline(title, f"met in {met.sum()} {of_all}", rest)
    return Headline(title, f"{_NO_VERDICT} in any {of_all}")


def _verdicts_table(routes: Routes, outcome: RouteOutcome) -> Table:
    regions, labels = routes.regions, dict[str, str]()
    scopes = [_scope(routes, outcome, region) for region in range(regions.size)]
    frame = pd.DataFrame({"region": regions.names, "specified": scopes})
    for criterion in outcome.criteria:
        value, limit = (
            np.where(outcome.reasons.applies, outcome.working.values[name], np.nan)
            for name in (criterion.symbol, criterion.limit)
        )
        frame[criterion.symbol], frame[criterion.limit] = short_of(value, limit, regions.show)
        labels |= {criterion.symbol: criterion.name, criterion.limit: "At least"}
    frame["verdict"] = pd.Series(routes.verdicts(outcome)).replace({"unconfirmed": _WAITING, "": _NO_VERDICT})
    units, decimals = dict.fromkeys(labels, "MPa"), dict.fromkeys(labels, 2)
    return Table("Verdicts", frame[routes.assessed], units, decimals, labels, brief=True)


def _values_table(routes: Routes) -> pd.DataFrame:
    frame = pd.DataFrame({"region": routes.regions.names, "value": np.nan, "basis": "", "by": ""})
    for outcome, taken in routes.followed:
        frame.loc[taken, "value"] = _values(routes, outcome)[taken]
        frame.loc[taken, "basis"] = routes.basis(outcome.route)[taken]
        frame.loc[taken, "by"] = outcome.route.title
    return frame[routes.assessed]


def _lowest_headline(routes: Routes) -> Headline:
    frame, route = _values_table(routes), routes.preferred[0].route
    known = frame.dropna(subset="value").sort_values("value", kind="stable")
    if known.empty:
        return Headline(route.title, "no value", tone="bad")
    lowest, lacking = known.iloc[0], len(frame) - len(known)
    tested = counted(int((routes.regions.locations["region"] == lowest["region"]).sum()), "location")
    detail = f"{_result_symbol(route)} of the weakest region, {lowest['region']}, which has {tested}"
    if lacking:
        detail += f"; no value for {lacking} of the {len(frame)} regions"
    return Headline(lowest["by"], routes.regions.show(lowest["value"], "MPa"), detail)


def _limits(routes: Routes, outcome: RouteOutcome) -> Table:
    rows = routes.acceptance[routes.acceptance["route"] == outcome.route.name]
    value, limit = short_of(rows["value"], rows["limit"], routes.regions.show)
    frame = rows.drop(columns=["route", "specified"]).assign(value=value, limit=limit)
    return Table(
        "Against the limits",
        frame,
        {"value": "MPa", "limit": "MPa"},
        {"value": 2, "limit": 2},
        {"value": "Found", "limit": "At least"},
        brief=True,
    )
