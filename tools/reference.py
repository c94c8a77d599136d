"""Writes docs/reference from the code: options, columns, questions and Python names.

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
from situcrete.core.notice_kinds import NOTICE_KINDS
from situcrete.core.notices import Answer, Notice, Place, name_settings
from situcrete.core.settings import flag_of
from situcrete.result import Result

FOLDER = Path(__file__).parents[1] / "docs" / "reference"
HEAD = "<!-- Written by `python -m tools.reference` from the code. Do not edit. -->"
SECTION = re.compile(r"^(\w[\w ]*)\n-{4,}\n", re.MULTILINE)
ENTRY = re.compile(r"(?P<names>[a-z_*][\w*]*(?:, [a-z_]\w*)*)(?: ?: (?P<text>.*))?")
SECOND_ENTRY = re.compile(r"(?<=\.) (?=[a-z_]+: )")  # on the line of the first
REPEATS, FILLS_DOWN = "→", "↓"
SPELLINGS_SHOWN = 6
KINDS = {"text": "text", "flag": "yes or no", "moment": "date and time", "size": "a size"}


def pages():
    """Each page's text, by its file's name."""
    parts = {
        "options.md": options_page(),
        "columns.md": columns_page(),
        "questions.md": questions_page(),
        "python.md": python_page(),
    }
    return {name: "\n\n".join([HEAD, *filter(None, page)]) + "\n" for name, page in parts.items()}


def table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)


def anchor(heading):
    return heading.lower().replace(":", "").replace(" ", "-")


def link(heading):
    return f"[{heading}](#{anchor(heading)})"


def table_of_new_rows(headings, rows, section, first_shown):
    """A row stands once on a page. Later sections name it, and link to the section that has it."""
    by_section = {}
    for row in rows:
        by_section.setdefault(first_shown.setdefault(row, section), []).append(row)
    new = by_section.pop(section, None)
    if new:
        yield table(headings, new)
    for earlier, repeated in by_section.items():
        names = ", ".join(row[0] for row in repeated)
        yield f"{'Also' if new else headings[0] + ','} as in {link(earlier)}: {names}."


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
    for heading, rows in groups["assess"].items():
        if common := [row for row in rows if row in shared]:
            yield table([heading, "Meaning"], common)
    first_shown = {}
    for name, command in commands.items():
        yield f"## {name}"
        yield with_flags(command.help).replace("FILE: ", "**FILE**: ")
        for position, (heading, rows) in enumerate(groups[name].items()):
            own = [row for row in rows if row not in shared]
            # The usual options come first, and are worth reading in place.
            shown = first_shown if position else {}
            yield from table_of_new_rows([heading, "Meaning"], own, name, shown)


def _commands(group, prefix=""):
    for name, command in group.commands.items():
        if isinstance(command, click.Group):
            yield from _commands(command, f"{name} ")
        else:
            yield prefix + name, command


def _option_groups(command):
    groups = command.groups if isinstance(command, JobCommand) else {"Options": command.params}
    context = click.Context(command)
    return {heading: list(_option_rows(options, context)) for heading, options in groups.items()}


def _option_rows(options, context):
    for option in options:
        flag, meaning = option.get_help_record(context) or ("", "")
        if meaning:
            yield f"`{flag}`", with_flags(meaning)


def columns_page():
    yield "# Columns"
    yield (
        "A header may be a column's name or any of its other spellings, in any case, and may carry a unit: "
        "`UPV (km/s)`. A value outside the range is refused. [Files](../files.md) says how a sheet is read."
    )
    yield (
        f"A column marked {REPEATS} may be repeated with numbers, as in `rebound 1`, `rebound 2`. "
        f"In one marked {FILLS_DOWN}, a value holds for the empty cells under it."
    )
    uses = {}
    for job in all_jobs().values():
        for taken in job.inputs:
            if rows := tuple(map(_column_row, taken.schema.quantities if taken.schema else taken.quantities)):
                usage = job.command if taken is job.inputs[0] else f"{job.command} {flag_of(taken.name)}"
                uses.setdefault(rows, {})[usage] = taken
    first_shown = {}
    for rows, inputs in uses.items():
        (title, taken), *others = inputs.items()
        yield f"## {title}"
        yield with_flags(taken.help)
        if others:
            yield f"This table also serves {', '.join(f'`{usage}`' for usage, _ in others)}."
        yield from table_of_new_rows(
            ["Columns", "Holds", "Values", "Other spellings"], rows, title, first_shown
        )
        yield _derived_columns(taken.schema.derived if taken.schema else ())


def _column_row(quantity):
    marks = REPEATS * bool(quantity.repeats) + FILLS_DOWN * bool(quantity.fills_down)
    others = [word.strip() for word in quantity.spellings if word.strip() != quantity.label]
    spellings = ", ".join(others[:SPELLINGS_SHOWN])
    if (more := len(others) - SPELLINGS_SHOWN) > 0:
        spellings += f", and {more} more"
    return f"`{quantity.label}` {marks}".strip(), prose(quantity.help), _values(quantity), prose(spellings)


def _derived_columns(derived):
    ways = {}
    for column in derived:
        ways.setdefault(column.name.replace("_", " "), {})[column.wording] = None
    return " ".join(f"`{name}` may be worked out as {', or '.join(way)}." for name, way in ways.items())


def _values(quantity):
    if quantity.choices:
        return ", ".join(quantity.choices)
    if quantity.kind != "number":
        return KINDS[quantity.kind]
    low, high = (f"{end:,.10g}" if math.isfinite(end) else "" for end in quantity.possible)
    span = f"{low} to {high}" if low and high else f"from {low}" if low else f"up to {high}" if high else ""
    return f"{span} {quantity.unit}".strip() or "a number"


def questions_page():
    yield "# Questions, warnings and notes"
    yield (
        "Whatever situcrete has to say beside its figures has one of these codes. One kind may be a note, "
        "a warning or a question, by how much hangs on it. "
        "[Verdicts and questions](../verdicts.md) says how to answer, and how a program reads them."
    )
    for heading, kinds in NOTICE_KINDS.items():
        yield f"## {heading}"
        yield table(["Code", "Means"], [[f"`{code}`", prose(text)] for code, text in kinds.items()])


def python_page():
    yield "# Python names"
    yield (
        "Each function also takes [its command's options](options.md) as keywords, and returns "
        "[a result](#results). [In Python](../python.md) says what they all have in common. "
        "The examples run after `import situcrete` and `from situcrete import *`, "
        "in a folder that `situcrete examples` has filled."
    )
    for name in (name for package in packages() for name in package.__all__):
        function = getattr(situcrete, name)
        job = getattr(function, "job", None)
        yield f"## {name}"
        yield f"`situcrete.{name}{_own_signature(function)}`"
        if job:
            yield f"Its command is [`{job.command}`](options.md#{anchor(job.command)})."
        yield from docstring(inspect.getdoc(function).partition("\n\nOther Parameters\n")[0])
        if job:
            yield from _class_entry(_result_class(job), left_out=dir(Result))
    yield "## Results"
    yield from _class_entry(Result, left_out=("document", "with_given_names"))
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
    description = "\n\n".join(docstring(inspect.getdoc(result)))
    yield f"### {result.__name__}"
    yield description
    described = set(re.findall(r"\w+", " ".join(re.findall(r"`.*?`", description))))
    tables = [member.name for member in fields(result) if "DataFrame" in str(member.type)]
    if others := [f"`{name}`" for name in tables if name not in described]:
        yield f"It also holds {', '.join(others)}."
    for name, member in inspect.getmembers(result):
        if name.startswith("_") or name in left_out or not member.__doc__:
            continue
        if inspect.isfunction(member):
            arguments = re.sub(r"^\(self(, )?", "(", str(_own_signature(member)))
            yield f"#### `{result.__name__}.{name}{arguments}`"
            yield from docstring(inspect.getdoc(member))
        elif isinstance(member, property):
            yield f"#### `{result.__name__}.{name}`"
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
        for line in SECOND_ENTRY.sub("\n", paragraph).splitlines():
            if entry := ENTRY.fullmatch(line):
                lines.append(f"- `{entry['names']}`: {prose(entry['text'] or '')}".rstrip())
            elif lines and not line.lstrip().startswith("- "):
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
