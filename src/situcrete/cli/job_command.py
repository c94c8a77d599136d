"""A job's command, made from its description."""

from glob import glob
from itertools import chain
from pathlib import Path
from typing import Any

import click

from situcrete.core.errors import InputError
from situcrete.core.notices import name_settings
from situcrete.core.settings import OF_THE_REPORT, Option, Settings, flag_of, options_of
from situcrete.jobs.job import FOR_THE_REPORT, Input, Job
from situcrete.report import REPORTS

_OUTPUTS = (".csv", ".xlsx")
_USUAL = "Usual options"
_OTHER_OUTPUTS = [
    click.Option(
        ["--save-figures"], type=Path, metavar="FOLDER", help="Write each figure as SVG and 300 dpi PNG."
    ),
    click.Option(["--json"], is_flag=True, help="Print the results as one JSON object."),
]


class JobCommand(click.Command):
    """Its help lists the options in `groups`, by heading."""

    def __init__(self, job: Job) -> None:
        self.job, self.groups = job, _grouped_options(job)
        first = job.inputs[0]
        file = click.Argument(
            [f"file_{first.name}"], type=Path, required=False, nargs=-1 if first.many else 1, metavar="FILE"
        )
        super().__init__(
            job.command,
            params=[file, *chain(*self.groups.values())],
            help=f"{job.summary}\n\nFILE: {first.help}",
            short_help=job.summary,
        )

    def invoke(self, ctx: click.Context) -> None:
        """Check what was typed before any heavy library loads, and then run the job."""
        job, given = self.job, ctx.params
        _check_suffixes("--report", given["report"], REPORTS)
        _check_suffixes("--output", given["output"], (".json", *_OUTPUTS) if job.saves else _OUTPUTS)
        files = {
            taken.name: _matching(paths) if taken.many else paths
            for taken in (*job.inputs, *FOR_THE_REPORT)
            if (paths := given[f"file_{taken.name}"])
        }
        options = {
            name: option.separator.join(given[name]) if option.many else given[name]
            for name, option in options_of(job.settings).items()
            if given[name] not in (None, ())
        }
        if given["example"]:
            files, options = job.example_files() | files, {**job.example_options, **options}
        _check_given(job, files)
        from situcrete.cli.running import run_job

        ctx.exit(run_job(job, files, options, given))

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, options in self.groups.items():
            with formatter.section(heading):
                formatter.write_dl(list(filter(None, (option.get_help_record(ctx) for option in options))))


def _grouped_options(job: Job) -> dict[str, list[click.Option]]:
    """By heading: the few usual ones, then the job's other groups, then those that every job has."""
    groups: dict[str, list[click.Option]] = {_USUAL: []}
    for name, option in options_of(job.settings).items():
        if name in options_of(Settings) and name != "units":
            heading = option.group or "Reading the files"
        else:
            heading = option.group or ("More options" if option.advanced else _USUAL)
        groups.setdefault(heading, []).append(_setting_option(option))
    for taken in reversed(job.inputs[1:]):
        groups.setdefault(taken.group or _USUAL, []).insert(0, _file_option(taken))
    groups[OF_THE_REPORT] = [*map(_file_option, FOR_THE_REPORT), *groups.pop(OF_THE_REPORT)]
    groups[_USUAL] += _usual_outputs(job)
    return groups | {"Other output": _OTHER_OUTPUTS}


def _matching(paths: tuple[Path, ...]) -> tuple[Path, ...]:
    """Windows' shells leave a pattern such as *.csv to the program."""
    found = ([path] if path.exists() else sorted(map(Path, glob(str(path)))) or [path] for path in paths)  # noqa: PTH207
    return tuple(chain.from_iterable(found))


def _file_option(taken: Input) -> click.Option:
    names = [flag_of(taken.name), f"file_{taken.name}"]
    return click.Option(names, type=Path, multiple=taken.many, metavar="FILE", help=taken.help)


def _setting_option(option: Option) -> click.Option:
    if option.kind is bool:
        return click.Option(
            [f"{option.flag}/--no-{option.flag[2:]}", option.name], default=None, help=option.help
        )
    kinds = {int: "N", float: "NUMBER"}
    listed = "|".join(option.choices)
    metavar = listed if 0 < len(listed) < 30 else kinds.get(option.kind, "TEXT")
    remarks = [
        f"One of: {', '.join(option.choices)}." if len(listed) >= 30 else "",
        "May be repeated." if option.separator == "\n" else "",
        f"In {option.unit}." if option.unit else "",
        f"Default: {option.text(option.default)}." if option.text(option.default) else "",
    ]
    described = " ".join(filter(None, [name_settings(option.help, flag_of), *remarks]))
    return click.Option([option.flag, option.name], multiple=option.many, metavar=metavar, help=described)


def _usual_outputs(job: Job) -> list[click.Option]:
    file: dict[str, Any] = {"type": Path, "multiple": True, "metavar": "FILE"}
    saved = f"Save the {job.saves} (.json), or write" if job.saves else "Write"
    notes = click.Option(
        ["--save-notes"], type=Path, metavar="FOLDER", help="Write each release note as PDF."
    )
    return [
        click.Option(
            ["--report"], help="Write the report (.html, .pdf, .docx or .xlsx). May be repeated.", **file
        ),
        click.Option(["--output", "-o"], help=f"{saved} the results (.csv or .xlsx).", **file),
        *([notes] if job.notes else []),
        click.Option(["--example"], is_flag=True, help="Run on the example that comes with situcrete."),
    ]


def _check_suffixes(flag: str, paths: tuple[Path, ...], suffixes: tuple[str, ...]) -> None:
    for path in paths:
        if path.suffix.lower() not in suffixes:
            raise InputError(
                f"{flag} cannot write this kind of file",
                f"End its name in {' or '.join(suffixes)}",
                file=path.name,
            )


def _check_given(job: Job, files: dict[str, Any]) -> None:
    for taken in job.inputs:
        if taken.required and taken.name not in files:
            how = "FILE" if taken is job.inputs[0] else f"{flag_of(taken.name)} FILE"
            raise InputError(f"{how} is missing. {taken.help}", "Give it, or try --example")
