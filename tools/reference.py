"""Writes docs/reference from the code: each command's options, each table's columns and the Python names.

python -m tools.reference
"""

import inspect
import math
import re
from collections import Counter
from dataclasses import fields
from pathlib import Path
from pkgutil import resolve_name
from textwrap import dedent

import click

import situcrete
from situcrete.cli.job_command import JobCommand
from situcrete.cli.main import build
from situcrete.commands import all_jobs, packages
from situcrete.core.notices import Answer, Notice, Place, name_settings
from situcrete.core.settings import flag_of
from situcrete.result import Result

FOLDER = Path(__file__).parents[1] / "docs" / "reference"
HEAD = "<!-- Written by `python -m tools.reference` from the code. Do not edit. -->"
SECTION = re.compile(r"^(\w[\w ]*)\n-{4,}\n", re.MULTILINE)
ENTRY = re.compile(r"(?P<names>[a-z_*][\w*]*(?:, [a-z_]\w*)*)(?: ?: (?P<text>.*))?")
SPELLINGS_SHOWN = 6
KINDS = {"text": "text", "flag": "yes or no", "moment": "date and time", "size": "a size"}


def pages():
    """Each page's text, by its file's name."""
    parts = {"options.md": options_page(), "columns.md": columns_page(), "python.md": python_page()}
    return {name: "\n\n".join([HEAD, *filter(None, page)]) + "\n" for name, page in parts.items()}


def table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)


def anchor(heading):
    return heading.lower().replace(":", "").replace(" ", "-")


def prose(text):
    """Text from the code, with what Markdown would take for markup escaped outside its backticks."""
    pieces = text.split("`")
    pieces[::2] = [re.sub(r"([*<\\])", r"\\\1", piece) for piece in pieces[::2]]
    return "`".join(pieces)


def with_flags(text):
    return prose(re.sub(r"(?<![`\w])(--[a-z][a-z-]*)", r"`\1`", name_settings(text, flag_of)))


def options_page():
    commands = dict(_commands(build()))
    groups = {name: _option_groups(command) for name, command in commands.items()}
    jobs_with = Counter(row for job in all_jobs() for rows in groups[job].values() for row in rows)
    # A job that words a common option in its own way lists it again.
    shared = {row for row, count in jobs_with.items() if count > 0.6 * len(all_jobs())}
    yield "# Commands and options"
    yield (
        "`situcrete COMMAND --help` prints the same. In [Python](python.md) an option is a keyword: "
        '`--core-size 2:1` is `core_size="2:1"`. An amount may name its unit, as in `"4000 psi"`.'
    )
    yield table(
        ["Command", "Does"],
        [[f"[`{name}`](#{anchor(name)})", command.short_help] for name, command in commands.items()],
    )
    yield "## Options of every job"
    yield from _option_tables(groups["assess"], lambda row: row in shared)
    for name, command in commands.items():
        yield f"## {name}"
        yield with_flags(command.help)
        yield from _option_tables(groups[name], lambda row: row not in shared)


def _commands(group, prefix=""):
    for name, command in group.commands.items():
        if isinstance(command, click.Group):
            yield from _commands(command, f"{name} ")
        else:
            yield prefix + name, command


def _option_groups(command):
    groups = command.groups if isinstance(command, JobCommand) else {"Options": command.params}
    context = click.Context(command)
    return {
        heading: list(filter(None, (option.get_help_record(context) for option in options)))
        for heading, options in groups.items()
    }


def _option_tables(groups, wanted):
    for heading, rows in groups.items():
        if kept := [[f"`{row[0]}`", with_flags(row[1])] for row in rows if row[1] and wanted(row)]:
            yield table([heading, "Meaning"], kept)


def columns_page():
    yield "# Columns"
    yield (
        "A header may be a column's name or any of its other spellings, in any case, and may carry a unit: "
        "`UPV (km/s)`. A value outside the range is refused. [Files](../files.md) says how a sheet is read."
    )
    first_shown = {}
    for job in all_jobs().values():
        for taken in job.inputs:
            quantities = taken.schema.quantities if taken.schema else taken.quantities
            if not quantities:
                continue
            title = (
                job.command if taken is job.inputs[0] else f"{job.command}: {taken.name.replace('_', ' ')}"
            )
            rows = tuple(map(_column_row, quantities))
            yield f"## {title}"
            yield with_flags(taken.help)
            if (first := first_shown.setdefault(rows, title)) != title:
                yield f"The columns are those of [{first}](#{anchor(first)})."
                continue
            yield table(["Column", "Holds", "Values", "Other spellings"], rows)
            derived = taken.schema.derived if taken.schema else ()
            yield "\n".join(
                f"- `{column.name.replace('_', ' ')}` may be worked out as {column.wording}."
                for column in derived
            )


def _column_row(quantity):
    holds = [prose(quantity.help)]
    if quantity.repeats:
        holds.append("Numbered columns may repeat it.")
    if quantity.fills_down:
        holds.append("It may be written once for its group.")
    spellings = ", ".join(quantity.spellings[:SPELLINGS_SHOWN])
    if (more := len(quantity.spellings) - SPELLINGS_SHOWN) > 0:
        spellings += f", and {more} more"
    return f"`{quantity.label}`", " ".join(holds), _values(quantity), prose(spellings)


def _values(quantity):
    if quantity.choices:
        return ", ".join(quantity.choices)
    if quantity.kind != "number":
        return KINDS[quantity.kind]
    low, high = (f"{end:,.10g}" if math.isfinite(end) else "" for end in quantity.possible)
    span = f"{low} to {high}" if low and high else f"from {low}" if low else f"up to {high}" if high else ""
    return f"{span} {quantity.unit}".strip() or "a number"


def python_page():
    yield "# Python names"
    yield (
        "Each function also takes [its command's options](options.md) as keywords. "
        "[In Python](../python.md) says what they all have in common."
    )
    results = {}
    for name in (name for package in packages() for name in package.__all__):
        function = getattr(situcrete, name)
        yield f"## {name}"
        yield f"`situcrete.{name}{_own_signature(function)}`"
        if job := getattr(function, "job", None):
            result = _result_class(job)
            results[result] = None
            yield (
                f"Command: [`{job.command}`](options.md#{anchor(job.command)}). "
                f"Result: [`{result.__name__}`](#{anchor(result.__name__)})."
            )
        yield from docstring(inspect.getdoc(function).partition("\n\nOther Parameters\n")[0])
    yield "## Results"
    yield from _class_entry(Result, left_out=("document", "with_given_names"))
    for result in results:
        yield from _class_entry(result, left_out=dir(Result))
    yield "## Errors and notices"
    for kind in (situcrete.InputError, Notice, Answer, Place):
        yield f"### {kind.__name__}"
        yield from docstring(inspect.getdoc(kind))


def _result_class(job):
    run = resolve_name(job.run)
    named = run.__annotations__["return"]
    return getattr(inspect.getmodule(run), named) if isinstance(named, str) else named


def _own_signature(function):
    """As the source has it, without annotations or the options that are spelt out afterwards."""
    written = inspect.signature(type(function)(function.__code__, {}, None, function.__defaults__))
    defaults = function.__kwdefaults__ or {}
    parameters = [
        given.replace(default=defaults.get(name, given.default)) for name, given in written.parameters.items()
    ]
    return written.replace(parameters=parameters)


def _class_entry(result, left_out):
    yield f"### {result.__name__}"
    yield from docstring(inspect.getdoc(result))
    if tables := [f"`{member.name}`" for member in fields(result) if "DataFrame" in str(member.type)]:
        yield f"Tables: {', '.join(tables)}."
    for name, member in inspect.getmembers(result):
        if name.startswith("_") or name in left_out or not member.__doc__:
            continue
        if inspect.isfunction(member):
            arguments = ", ".join(list(inspect.signature(member).parameters)[1:])
            yield f"#### {result.__name__}.{name}({arguments})"
            yield from docstring(inspect.getdoc(member))
        elif isinstance(member, property):
            yield f"#### {result.__name__}.{name}"
            yield from docstring(inspect.getdoc(member))


def docstring(text):
    """A docstring in NumPy's form, as Markdown's paragraphs."""
    opening, *sections = SECTION.split(text)
    yield from _paragraphs(opening)
    for heading, body in zip(sections[::2], sections[1::2], strict=True):
        yield f"**{heading}**"
        if heading == "Returns":
            body = dedent(re.sub(r"\A\S[^\n]*\n(?=    )", "", body))  # the type is given above
        yield from _paragraphs(body)


def _paragraphs(text):
    for paragraph in filter(None, text.strip().split("\n\n")):
        if paragraph.startswith(">>>"):
            yield f"```pycon\n{paragraph}\n```"
            continue
        lines = []
        for line in paragraph.splitlines():
            if entry := ENTRY.fullmatch(line):
                lines.append(f"- `{entry['names']}`: {prose(entry['text'] or '')}".rstrip())
            elif lines:
                # A line under "name : type" starts the description.
                lines[-1] += "." * _ends_in_type(lines[-1], line) + f" {prose(line.strip())}"
            else:
                lines.append(prose(line))
        yield "\n".join(lines)


def _ends_in_type(before, line):
    return bool(re.match(r"    [A-Z]", line)) and before[-1].isalnum() and len(before) < 70


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for file_name, page_text in pages().items():
        (FOLDER / file_name).write_text(page_text, encoding="utf-8", newline="\n")
