"""The survey as one flow: plan the cores, type their results, and watch the intervals narrow."""

import math
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, cast

from situcrete.core.cells import cell_text
from situcrete.core.display import Display
from situcrete.core.glossary import match_header
from situcrete.files.disk import Upload
from situcrete.files.grid import OpenFile
from situcrete.jobs.job import Job
from situcrete.report.blocks import Report, Worksheet
from situcrete.result import Result
from situcrete.survey.columns import SURVEY
from situcrete.web.entry import Amendments, Coring
from situcrete.web.table import OpenTable

if TYPE_CHECKING:
    from situcrete.survey.assessment import Assessment
    from situcrete.survey.planning import Plan

MOST_OFFERED_LOCATIONS = 2500
# Each typed quantity with its unit, and the column that may stand in its place.
_TYPED = (
    ("core_strength", "MPa", "core_load"),
    ("core_length", "mm", "core_ratio"),
    ("core_diameter", "mm", ""),
)
_PLAN_SHEET = "Drilling plan"
_TERMS = ("basis", "laboratory", "lightweight", "core_correction", "rebound_rule")


@dataclass(frozen=True)
class CoreColumn:
    header: str
    label: str


def is_survey(job: Job) -> bool:
    return job.command in ("assess", "plan")


def follow(coring: Coring, job: Job, result: Result) -> None:
    """Note which locations have a core, and where a plan says to drill or how wide the intervals are."""
    locations = cast("Assessment | Plan", result).survey.locations
    coring.rows = dict(zip(locations["row"].tolist(), map(str, locations["location"]), strict=True))
    cored = locations.dropna(subset="core")
    coring.cored = dict(zip(cored["row"].tolist(), cored["core"].tolist(), strict=True))
    if job.command == "plan":
        plan = cast("Plan", result)
        coring.planned, width = list(map(str, plan.locations["location"])), plan.width_now
    else:
        estimates = cast("Assessment", result).locations
        width = float((estimates["upper"] - estimates["lower"]).mean())
    terms = ", ".join(f"{name}={getattr(result.settings, name)}" for name in _TERMS)
    earlier = coring.widths if terms == coring.terms else {}
    widths = {count: each for count, each in earlier.items() if count < len(cored)}
    coring.terms, coring.widths = terms, widths | ({len(cored): width} if math.isfinite(width) else {})


def with_plan(report: Report, coring: Coring) -> Report:
    """The workbook holds the plan, so that drilling can go on from it another day."""
    rows = [("order", "location"), *enumerate(coring.planned, start=1)]
    return (
        replace(report, blocks=[*report.blocks, Worksheet(_PLAN_SHEET, rows)]) if coring.planned else report
    )


def stored_plan(workbook: Upload | None) -> list[str]:
    book = workbook and OpenFile(workbook).book
    rows = book.grid(_PLAN_SHEET).rows if book and _PLAN_SHEET in book.sheets else []
    return [cell_text(row[1]) for row in rows[1:] if len(row) > 1]


def core_columns(table: OpenTable, show: Display) -> list[CoreColumn]:
    """The columns to type a core's result in: the table's own where it has them, else new ones."""
    own: dict[str, CoreColumn] = {}
    matches = [(header, match_header(name, SURVEY.quantities)) for header, name in table.names.items()]
    for header, match in sorted(matches, key=lambda pair: pair[1].rank if pair[1] else 0):
        if match:
            own.setdefault(match.quantity.name, CoreColumn(header, table.names[header].strip()))
    columns = []
    for name, unit, other in _TYPED:
        new = show.label(name.replace("_", " "), unit)
        if found := own.get(name) or own.get(other):
            columns.append(found)
        elif new not in table.source.cells:  # if it is there, the user has set it aside
            columns.append(CoreColumn(new, new))
    return columns


def rows_to_type(amendments: Amendments, columns: list[CoreColumn]) -> dict[int, str]:
    """The cores so far, and then the planned ones, each with its place in the plan."""
    headers, coring = {column.header for column in columns}, amendments.coring
    row_of = {name: row for row, name in coring.rows.items()}
    planned = {row_of[name]: str(at) for at, name in enumerate(coring.planned, start=1) if name in row_of}
    typed = [row for (row, header), text in amendments.cells.items() if header in headers and text]
    done = [row for row in (*coring.cored, *typed) if row in coring.rows and row not in planned]
    return dict.fromkeys(done, "done") | planned
