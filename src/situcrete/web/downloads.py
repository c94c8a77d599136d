"""The files that a run hands over, each with its name."""

import io
import re
import zipfile
from collections.abc import Mapping
from typing import TYPE_CHECKING, Literal, cast

from situcrete.commands import all_jobs
from situcrete.report.formats import output_bytes, report_bytes
from situcrete.report.style import PRINT_DPI
from situcrete.result import Result
from situcrete.web.coring import with_plan
from situcrete.web.run import Run

if TYPE_CHECKING:
    from situcrete.maturity.site import Morning

Download = tuple[bytes, str]


def job_file(run: Run, kind: str) -> Download | None:
    result, report = run.work.outcome.result, run.work.outcome.report
    if result is None or report is None or (kind == "json" and not result.can_save):
        return None
    what = {"json": run.job.saves, "zip": "figures"}.get(kind, run.job.command.replace(" ", "-"))
    if kind in ("csv", "json"):
        data = output_bytes(f".{kind}", result)
    elif kind == "zip":
        from situcrete.report.drawing import figure_files

        data = _zipped(figure_files(report))
    elif kind == "xlsx":
        data = report_bytes(".xlsx", result, with_plan(report, run.entry.amendments.coring))
    else:
        data = result.report_bytes(f".{kind}")
    # A workbook that is opened again and again keeps one name.
    stem = run.entry.table.path.stem.removesuffix(f"-{what}") if run.entry.table else "situcrete"
    return data, f"{stem}-{what}.{kind}"


def figure_file(run: Run, number: int, kind: Literal["svg", "png"]) -> Download:
    from situcrete.report.drawing import draw

    figure = run.work.outcome.figures.all[number]
    return draw(figure, kind, PRINT_DPI).data, f"{_file_name(figure.title)}.{kind}"


def notes(result: Result | None) -> dict[int, tuple[str, str]]:
    """By line of a site's morning table, the pour and the target of each that has a note."""
    if not (result and result.job and result.job.notes):
        return {}
    morning = cast("Morning", result)
    lines = enumerate(zip(morning.targets["pour"], morning.targets["stage"], strict=True))
    return {line: (pour, stage) for line, (pour, stage) in lines if stage in morning.estimates.get(pour, ())}


def note_file(run: Run, line: int, kind: str) -> Download | None:
    if not (names := notes(run.result).get(line)):
        return None
    note = cast("Morning", run.result).note(*names)
    data = report_bytes(f".{kind}", note, all_jobs()["maturity estimate"].describe(note))
    return data, f"{_file_name(' '.join(names))}.{kind}"


def _file_name(title: str) -> str:
    return re.sub(r"\W+", "-", title).strip("-")[:60] or "situcrete"


def _zipped(files: Mapping[str, bytes]) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return stream.getvalue()
