"""What stays and what goes when a job's table is replaced.

A workbook of ours is a whole job. A table that has most of the old one's rows is the same job, corrected or
grown. Any other begins a new job, and nothing out of sight or said of the old table passes to it.
"""

from collections.abc import Mapping
from contextlib import suppress

from situcrete.core.errors import InputError
from situcrete.core.settings import Settings, options_of
from situcrete.files.disk import identify
from situcrete.files.grid import OpenFile
from situcrete.files.resume import StoredJob, other_file_label
from situcrete.files.sheet import open_table
from situcrete.files.source import Source
from situcrete.jobs.job import FOR_THE_REPORT
from situcrete.maturity.settings import LogSettings
from situcrete.web import answers, coring, fields, letterhead, uploads
from situcrete.web.entry import Amendments, Coring, Entry, new_key
from situcrete.web.run import Run
from situcrete.web.sitemap import sharing_table
from situcrete.web.words import label

_OF_SINGLE_VALUES = ("row", "empty", "confirm")  # what was stated of the old readings is not so of the new


def renew(run: Run, earlier: Run | None, before: Amendments, changed: Mapping[str, str]) -> None:
    """`before` is what was said of the old table. The fields just `changed` are meant for the new one."""
    entry = run.entry
    old = earlier if earlier and earlier.entry.table and not earlier.entry.examples else None
    workbook = StoredJob(entry.table and OpenFile(entry.table))
    if workbook.rows and not entry.job.inputs[0].many:
        _resume(entry, workbook, replacing=old is not None)
        run.resumed = True
    elif old and _is_same_table(entry, old):
        _keep_job(entry, old.entry, before)
    elif old:
        cleared = _begin_job(entry, old.entry, before)
        run.cleared = [label(name) for name in cleared if name not in changed]
    entry.options |= changed
    run.lost_cells = bool(old and before.cells)
    if old and (run.lost_cells or run.cleared):
        run.left_behind = old.id
    if run.lost_cells:
        entry.key, entry.kept_as = new_key(), ""


def renew_second(entry: Entry, name: str) -> None:
    """What was said of a job's second table goes with it too."""
    answers.withdraw(entry, answers.is_about_second_table)
    going = {"confirm", *(each for each in entry.options if each.startswith(f"{name}_"))}
    if name == "log" and issubclass(entry.job.settings, LogSettings):
        going |= options_of(LogSettings).keys() - options_of(Settings).keys()
    entry.options = {option: text for option, text in entry.options.items() if option not in going}


def take_back(entry: Entry, old: Entry) -> None:
    """The user states that the new table belongs to the old job after all."""
    entry.options = old.options | {name: text for name, text in entry.options.items() if text}
    entry.options["confirm"], entry.captions = "", old.captions | entry.captions
    for name in old.files.keys() - entry.files.keys() - {entry.job.inputs[0].name}:
        uploads.copy_files(entry, old, name, old.files[name])
        entry.files[name] = list(old.files[name])


def _resume(entry: Entry, workbook: StoredJob, replacing: bool) -> None:
    entry.key, entry.kept_as, entry.winner, entry.options = new_key(), "", "", {}
    for job in (*sharing_table(entry.job), entry.job):
        entry.options |= workbook.options(job.settings)
    for name in entry.files.keys() - {entry.job.inputs[0].name, "firm"} if replacing else ():
        if name == "photo" or workbook.rows.get(other_file_label(name)) != identify(entry.uploads(name)):
            uploads.remove_files(entry, name)
    letterhead.restore(entry, workbook.letterhead, entry.options.pop("caption", "").splitlines())
    entry.amendments.coring.planned = coring.stored_plan(entry.table)


def _keep_job(entry: Entry, old: Entry, before: Amendments) -> None:
    entry.amendments = Amendments(
        before.sheet, before.columns, coring=Coring(planned=before.coring.planned), answers=before.answers
    )
    answers.withdraw(entry, lambda each: each.setting in _OF_SINGLE_VALUES)
    entry.options.pop("confirm", None)
    missing = sorted({*old.records} - {*entry.records, *entry.files[entry.job.inputs[0].name]})
    uploads.copy_files(entry, old, entry.job.inputs[0].name, missing)
    entry.records = sorted([*entry.records, *missing])


def _begin_job(entry: Entry, old: Entry, before: Amendments) -> list[str]:
    """Numbers and choices in view stay, and saved files such as a curve. Returns the fields that do not."""
    entry.key, entry.kept_as, entry.winner = new_key(), "", ""
    answered = {each.setting for each in before.answers}
    staying = {
        each.name
        for each in fields.in_view(entry.job)
        if (each.kind in (int, float) or each.choices) and each.name not in answered
    }
    cleared = [name for name, text in entry.options.items() if text and name not in staying]
    entry.options = {name: text for name, text in entry.options.items() if name in staying}
    kept = {each.name for each in (*entry.job.inputs, *FOR_THE_REPORT) if each.kind == "saved"}
    files = sorted(old.files.keys() - kept - {entry.job.inputs[0].name})
    for name in files:
        uploads.remove_files(entry, name)
    return [*cleared, *files]


def _is_same_table(entry: Entry, old: Run) -> bool:
    shown = old.work.outcome.table
    if entry.table is None or shown is None:
        return entry.table is not None  # a file that could not be opened is being mended
    settings = Settings(
        sheet=tuple(filter(None, [old.entry.amendments.sheet])),
        encoding=entry.options.get("encoding") or None,
    )
    with suppress(InputError):
        new = open_table(entry.table, settings, entry.job.inputs[0].quantities)
        headers = [header for header in shown.source.headers if header in new.cells]
        rows = _rows(shown.source, headers)
        return 2 * len(headers) > len(shown.source.headers) and 2 * len(rows & _rows(new, headers)) >= len(
            rows
        )
    return False


def _rows(source: Source, headers: list[str]) -> set[tuple[str, ...]]:
    return set(zip(*(source.text(header).tolist() for header in headers), strict=True))
