"""The answer by the standard that a report follows: a value, or a verdict, for each region."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from situcrete.core.wording import counted, listed
from situcrete.report.blocks import Block, Headline, Note, Table
from situcrete.standards import en13791_2019
from situcrete.survey.columns import ONE_GROUP
from situcrete.survey.notices.estimate import ONE_MIX_ANSWER
from situcrete.survey.report.record import said_once
from situcrete.survey.routes import names
from situcrete.survey.routes.european import NEEDS_CORE_OR_ONE_MIX
from situcrete.survey.routes.outcome import RouteOutcome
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
    rows = _answers(routes, outcome)
    if len(rows) <= MOST_HEADLINES:
        yield from (_headline(routes, row) for _, row in rows.iterrows())
    else:
        yield _verdicts_headline(rows) if outcome.accepts_concrete else _lowest_headline(routes, rows)
    lacking = rows[~rows["applies"]]
    for text in said_once(lacking["region"], lacking["reason"], len(rows)):
        yield Note(text, brief=True, answers=[ONE_MIX_ANSWER] if NEEDS_CORE_OR_ONE_MIX in text else [])


def answer_details(routes: Routes, outcome: RouteOutcome) -> Iterator[Block]:
    """The figures behind the headlines."""
    rows = _answers(routes, outcome)
    answered = rows[rows["applies"]]
    if answered.empty:
        return
    if outcome.accepts_concrete:
        yield _limits(routes, outcome, rows)
    elif len(rows) > MOST_HEADLINES:
        yield Table(
            f"The {outcome.route.fractile} fractile of each region",
            rows[["region", "value", "basis", *["by"] * (len(routes.followed) > 1)]],
            {"value": "MPa"},
            labels={"value": _result_symbol(outcome.route), "basis": "Specimen"},
            brief=True,
        )
    yield from (
        Note(text, brief=True) for text in said_once(answered["region"], answered["reason"], len(answered))
    )
    if outcome.route is names.DISPUTE:
        volume = routes.regions.show(en13791_2019.DISPUTED_VOLUME, "m³")
        yield Note(_CLAUSE_9.format(volume=volume), brief=True)


def _answers(routes: Routes, outcome: RouteOutcome) -> pd.DataFrame:
    """A row for each region but the reference, as it is printed. `by` is the title of its standard."""
    rows = routes.by_region(outcome)
    rows["by"] = [names.ROUTES[name].title for name in rows["route"]]
    rows["value"] = rows["value"].mask(
        rows["basis"] == "2:1 core", within_class(rows["value"], routes.regions.show)
    )
    if outcome.accepts_concrete:
        rows["specified"] = [_scope(routes, outcome, region) for region in rows.index]
        rows["reason"] = outcome.texts(findings=routes.assessed.sum() <= MOST_HEADLINES)
    return rows.take(routes.regions.in_file_order(routes.assessed))


def other_verdicts(routes: Routes) -> Iterator[Block]:
    """Those of a rule that does not lead, which get no headline."""
    for outcome in routes.outcomes:
        if outcome is not routes.leading and outcome.judged.any():
            for block in (*answer_blocks(routes, outcome), *answer_details(routes, outcome)):
                if isinstance(block, Headline):
                    yield Note(f"{block.label}: {block.value}. {block.detail}".strip(), brief=True)
                else:
                    yield block
            if outcome.applies.any() and (points := routes.unconfirmed(outcome.route)):
                yield Note(f"Unconfirmed against {outcome.route.document.example}: {points}.", "warning")


def _result_symbol(route: names.Route) -> str:
    return "f'c,eq" if route.family == "aci" else "fck,is"


def region_title(region: str, title: str) -> str:
    return title if region == ONE_GROUP else f"{region}: {title}"


def _headline(routes: Routes, row: "pd.Series[Any]") -> Headline:
    route, label, verdict = names.ROUTES[row["route"]], region_title(row["region"], row["by"]), row["verdict"]
    if not row["applies"]:
        return Headline(label, _NO_VERDICT if "specified" in row else "no value", tone="bad")
    if not verdict:
        meaning = f"{_result_symbol(route)}: {route.fractile} fractile, {row['basis']}"
        return Headline(label, routes.regions.show(row["value"], "MPa"), meaning)
    if verdict == "unconfirmed":
        limits = "limits that are unconfirmed" if row["unconfirmed"] else "the limits"
        return Headline(label, _WAITING, f"{row['specified']}: the cores reach {limits}")
    return Headline(label, verdict, row["specified"], "good" if verdict == "met" else "bad")


def _scope(routes: Routes, outcome: RouteOutcome, region: int) -> str:
    specified = str(routes.specified.name[region])
    if outcome.route is not names.DISPUTE or not outcome.applies[region]:
        return specified
    show, stated = routes.regions.show, routes.volumes[region]
    most = show(outcome.working.values["v"][region] * en13791_2019.DISPUTED_VOLUME, "m³")
    return f"{specified}, taken as {most}" if np.isnan(stated) else f"{specified}, {show(stated, 'm³')}"


def _verdicts_headline(rows: pd.DataFrame) -> Headline:
    title, regions, of_all = rows["by"].iloc[0], rows["region"], f"of {len(rows)} regions"
    met, failed = rows["verdict"] == "met", rows["verdict"] == "not met"
    rest = f"{_NO_VERDICT} for {listed(regions[~met & ~failed])}" * (not (met | failed).all())
    if failed.any():
        detail = "; ".join(filter(None, (listed(regions[failed]), rest)))
        return Headline(title, f"not met in {failed.sum()} {of_all}", detail, "bad")
    if met.all():
        return Headline(title, "met", "in every region", "good")
    if met.any():
        return Headline(title, f"met in {met.sum()} {of_all}", rest)
    return Headline(title, f"{_NO_VERDICT} in any {of_all}")


def _lowest_headline(routes: Routes, rows: pd.DataFrame) -> Headline:
    known = rows.dropna(subset="value").sort_values("value", kind="stable")
    if known.empty:
        return Headline(rows["by"].iloc[0], "no value", tone="bad")
    lowest, lacking = known.iloc[0], len(rows) - len(known)
    tested = counted(int((routes.regions.locations["region"] == lowest["region"]).sum()), "location")
    symbol = _result_symbol(names.ROUTES[lowest["route"]])
    detail = f"{symbol} of the weakest region, {lowest['region']}, which has {tested}"
    if lacking:
        detail += f"; no value for {lacking} of the {len(rows)} regions"
    return Headline(lowest["by"], routes.regions.show(lowest["value"], "MPa"), detail)


def _limits(routes: Routes, outcome: RouteOutcome, rows: pd.DataFrame) -> Table:
    """Each region's figures, with the limit beside each."""
    frame, labels = rows[["region", "specified"]].copy(), dict[str, str]()
    figures = pd.DataFrame(outcome.working.values)[outcome.applies].reindex(rows.index)
    for criterion in outcome.criteria:
        found, limit = criterion.symbol, criterion.limit
        frame[found], frame[limit] = short_of(figures[found], figures[limit], routes.regions.show)
        labels |= {found: criterion.name, limit: "At least"}
    frame["verdict"] = rows["verdict"].replace({"unconfirmed": _WAITING, "": _NO_VERDICT})
    units, decimals = dict.fromkeys(labels, "MPa"), dict.fromkeys(labels, 2)
    return Table("Against the limits", frame, units, decimals, labels, brief=True)
