"""One description of a job, from which its command, its template and its page are made."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Literal

from situcrete.core.errors import InputError
from situcrete.core.glossary import Quantity
from situcrete.core.settings import STATEMENTS, Settings, flag_of, quoted
from situcrete.tables.schema import Schema

if TYPE_CHECKING:
    from situcrete.report.blocks import Report, View
    from situcrete.result import Result

EXAMPLES = Path(__file__).parent.parent / "examples"


@dataclass(frozen=True)
class Input:
    """A file that a job takes. The first is the command's argument; the others are options, as `--curve`.

    kind: a "table", a "saved" JSON file, a "picture", or a Word "document".
    many: several files may be given, and the job receives a tuple.
    quantities: the columns for the template's notes, where no one schema reads the table.
    schema: the table's schema, by which the page shows how it is read.
    example: its file under examples/.
    group: the heading under which `--help` lists it, if it is not a usual option.
    template: header and example cell for each column of the workbook to fill in.
    links: whether the table names other files, which the page then takes with it.
    """

    name: str
    help: str
    kind: Literal["table", "saved", "picture", "document"] = "table"
    required: bool = True
    many: bool = False
    group: str = ""
    quantities: tuple[Quantity, ...] = ()
    schema: Schema | None = None
    example: str = ""
    template: tuple[tuple[str, str | float | None], ...] = ()
    links: bool = False


FOR_THE_REPORT = (
    Input("firm", "Your firm's details and logo, as `situcrete firm` saves them.", "saved", required=False),
    Input(
        "photo",
        "A photograph for the report, as JPEG or PNG. There may be several.",
        "picture",
        required=False,
        many=True,
    ),
    Input(
        "word_template",
        "Your firm's Word document (.docx or .dotx). A Word report takes its styles, header and footer.",
        "document",
        required=False,
    ),
)
"""Every job takes these too. Its own code never sees them."""


@dataclass(frozen=True)
class Job:
    """command: as typed, such as "maturity estimate". question: what the user wants to know, in their words.

    run: "module:function", called with each input (None if absent) and then the settings.
    report: "module:function", which turns the result into a `Report`.
    saves: what `Result.document` holds ("curve", "model", "prior"), if anything.
    saves_unasked: whether the command writes that file though no output names it.
    notes: whether its result has `save_notes`, which writes a report for each of its parts.
    Both functions are named, not imported, so that listing the jobs loads no heavy library.
    """

    command: str
    question: str
    summary: str
    settings: type[Settings]
    inputs: tuple[Input, ...]
    run: str
    report: str
    example_options: Mapping[str, str] = field(default_factory=dict)
    saves: str = ""
    saves_unasked: bool = True
    notes: bool = False

    def example_files(self) -> dict[str, Any]:
        paths = {taken: EXAMPLES / taken.example for taken in self.inputs if taken.example}
        return {taken.name: (path,) if taken.many else path for taken, path in paths.items()}

    def call(self, /, *inputs: object, **options: object) -> Any:
        """Run from Python, where an input may also be a DataFrame or another job's result."""
        files = {taken.name: given for taken, given in zip(self.inputs, inputs, strict=True)}
        files |= {taken.name: options.pop(taken.name, None) for taken in FOR_THE_REPORT}
        for taken in (*self.inputs, *FOR_THE_REPORT):
            if taken.many and not isinstance(files[taken.name], list | tuple | None):
                files[taken.name] = (files[taken.name],)
        return self.execute(files, options)

    def execute(self, files: Mapping[str, Any], options: Mapping[str, Any]) -> "Result":
        """Run on these files. `options` override the settings that a resumed workbook holds."""
        from situcrete.files.disk import identify, paths_among
        from situcrete.files.letterhead import open_letterhead
        from situcrete.files.resume import SECOND_INPUT_SHEET, StoredJob
        from situcrete.files.word_template import open_word_template
        from situcrete.files.workbook import OpenFile

        table = files.get(self.inputs[0].name)
        table = OpenFile(table) if isinstance(table, str | os.PathLike) else table
        stored, others = StoredJob(table), {taken.name: files.get(taken.name) for taken in self.inputs[1:]}
        if stored.typed and not self.inputs[0].required:
            table = None
        named = {name: identify(given) for name, given in others.items() if given is not None}
        absent = (
            taken.name
            for taken in self.inputs[1:]
            if taken.kind == "table" and not taken.many and taken.name not in named
        )
        if held := stored.take_second_table(absent):
            others[held], named[held] = table, identify(table)
            options = {**options, "second_sheet": SECOND_INPUT_SHEET}
        changes = stored.check_files([taken.name for taken in self.inputs[1:]], named)
        settings = self.settings.of({**stored.options(self.settings), **options})
        letterhead = open_letterhead(files.get("firm"), files.get("photo") or (), stored.letterhead)
        if template := files.get("word_template"):
            letterhead = replace(letterhead, word_template=open_word_template(template))
        if len(settings.caption) > len(letterhead.photographs):
            raise InputError("`caption` is given more often than `photo`")
        result: Result = resolve_name(self.run)(table, *others.values(), settings)
        second = settings.for_other_table()
        if (settings.second_sheet or any(map(second.stated, STATEMENTS))) and len(result.sources) < 2:
            raise InputError("An option speaks of a second table, and the job has none")
        if self.inputs[0].kind == "saved":
            named[self.inputs[0].name] = identify(table)
        paths = paths_among([*files.values(), settings.layout])
        if settings.layout or settings.save_layout:
            _use_layouts(result, paths)
        return replace(
            result,
            job=self,
            other_files=named,
            input_paths=paths,
            input_names={taken.name: _names(taken, files.get(taken.name)) for taken in self.inputs},
            letterhead=letterhead,
            notices=(*changes, *result.notices),
        )

    def describe(self, result: "Result", view: "View" = "full") -> "Report":
        """The result as blocks, with its record."""
        from situcrete.report.record import with_record

        result = result.with_text_names or result
        words = ["situcrete", self.command]
        for taken in self.inputs:
            flag = "" if taken is self.inputs[0] else f"{flag_of(taken.name)} "
            words += [flag + quoted(name) for name in result.input_names.get(taken.name, ())]
        return with_record(resolve_name(self.report)(result), result, " ".join(words), view)


def _use_layouts(result: "Result", inputs: tuple[Path, ...]) -> None:
    """Refuse a layout that served no table, and save the tables' own if that is asked for."""
    from situcrete.files.disk import check_targets
    from situcrete.files.saved import save_document
    from situcrete.tables.layout import layouts_document, load_layouts

    layouts = [source.found.layout for source in result.sources]
    for path in result.settings.layout:
        kinds = {layout.schema for layout in load_layouts(path)}
        if kinds.isdisjoint(layout.schema for layout in layouts):
            cause = f"This layout is for another kind of table: {', '.join(sorted(kinds))}"
            raise InputError(cause, "Leave out `layout`", file=Path(path).name, code="layout-misfit")
    if target := result.settings.save_layout:
        if not layouts:
            raise InputError("`save_layout` does not apply: no table was read", "Leave it out")
        check_targets([Path(target)], [*inputs, *result.files_read()])
        save_document(target, layouts_document(layouts))


def _names(taken: Input, given: object) -> tuple[str, ...]:
    """What is given in Python has no file, so a checker saves it under the input's own name."""
    files = given if isinstance(given, list | tuple) and taken.many else () if given is None else (given,)
    unsaved = f"{taken.name}.{'csv' if taken.kind == 'table' else 'json'}"
    return tuple(Path(file).name if isinstance(file, str | os.PathLike) else unsaved for file in files)
