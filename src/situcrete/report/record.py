"""What every report carries around its own blocks: who made it, from which files, and how to redo it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import filterfalse
from pathlib import Path
from string import ascii_uppercase
from typing import TypeGuard

from situcrete.core.notices import Answer, Notice, name_settings
from situcrete.core.settings import OF_THE_REPORT, Settings, as_flag, options_of
from situcrete.core.version import __version__
from situcrete.core.wording import listed
from situcrete.report.blocks import (
    LIMITATIONS,
    Block,
    Details,
    Facts,
    Heading,
    Headline,
    Note,
    Picture,
    Report,
    Signature,
    Steps,
    Table,
    View,
    Worksheet,
)
from situcrete.report.findings import Findings
from situcrete.tables.record import account

_HEADING = {
    "project": "Project",
    "client": "Client",
    "job_number": "Job number",
    "revision": "Revision",
    "test_date": "Date of test",
    "issue_date": "Date of issue",
    "author": "Author",
    "checker": "Checker",
}
SENTENCE_BREAK = re.compile(r"(?<=[.?]) (?=[A-Z])")
# A sentence that names a setting, or that tells the user what to do.
_ADVICE = re.compile(
    r"^(Add|Answer|Choose|Confirm|Enter|Give|Mark|Name|Say|Set|State|Write)\b|`\w+`|\byour?\b"
)


def with_record(report: Report, result: Findings, command: str, view: View) -> Report:
    """The job's blocks for this view, with the heading, the notices and the record of the inputs.

    command: the job's command with its files, as typed.
    """
    settings, for_client = result.settings, report.for_client and view == "issued"
    notices = [
        notice for notice in result.all_notices() if view == "full" or notice.code not in report.unshown
    ]
    if for_client:
        notices = [
            replace(notice, text=_without_advice(notice.text))
            for notice in notices
            if notice not in report.reworded
        ]
    warnings = [notice for notice in notices if notice.severity != "note"]
    body = list(_unfolded(report.blocks, view))
    body = _with_limitations(body, warnings) if for_client else _with_warnings(body, warnings)
    ends = (at for at, block in enumerate(body) if isinstance(block, Signature) or _opens_appendix(block))
    end = next(ends, len(body))
    made = f"Made with situcrete {__version__} on {date.today()}."
    working_left_out = any(isinstance(block, Details) and block.on_request for block in report.blocks)
    if not (for_client and working_left_out):
        made += f" To redo it: {' '.join([command, *_typed_options(settings)])}"
    blocks = [
        _particulars(report, result),
        *body[:end],
        *_photographs(result),
        *(() if report.for_client else (Heading("Engineer's conclusions"), *own_text(settings.conclusions))),
        *body[end:],
        *([Heading("Record of the calculation", appendix=True)] if any(map(_opens_appendix, body)) else []),
        *_inputs(result, notices),
        Note(made, "small"),
    ]
    job = settings.job_number and f"Job {settings.job_number}"
    revision = settings.revision and f"Revision {settings.revision}"
    return replace(
        report,
        blocks=_lettered(blocks),
        show=settings.show,
        letterhead=result.letterhead,
        footer=" · ".join(filter(None, (job, revision, report.title))),
    )


def _particulars(report: Report, result: Findings) -> Facts:
    """The project, the people and the instruments."""
    settings = result.settings
    facts = [(label, value) for name, label in _HEADING.items() if (value := getattr(settings, name))]
    instruments = settings.instrument or (result.letterhead.instruments if report.firms_instruments else ())
    return Facts(facts + [("Instrument", instrument) for instrument in instruments])


def _inputs(result: Findings, notices: Sequence[Notice]) -> Iterator[Note]:
    """How each table was read, the notes, and then the other files."""
    for source in result.sources:
        yield from (Note(line, "small") for line in account(source))
        if source.unread and not source.schema.open:
            unread = listed(f'"{header}"' for header in source.unread)
            of_file = f" of {source.name}" * (len(result.sources) > 1)
            yield Note(f"Columns{of_file} that no calculation uses: {unread}.", "small", brief=True)
    # Where there are several tables, each one's notes go under its name.
    notes: dict[str, list[str]] = {}
    for notice in notices:
        if notice.severity == "note":
            file = f"In {notice.where.file}:" if len(result.sources) > 1 and notice.where.file else ""
            notes.setdefault(file, [file]).append(name_settings(notice.text))
    for sentences in notes.values():
        yield Note(" ".join(sentences).strip(), "small", brief=True)
    tables = tuple(source.sha256 for source in result.sources)
    for name, file in result.other_files.items():
        if not file.endswith(tables):
            yield Note(f"{name.replace('_', ' ').capitalize()}: {file}.", "small")


def own_text(text: str) -> list[Block]:
    """What the engineer wrote: a paragraph for each line, or an item if the line starts with a dash."""
    lines = map(str.strip, text.splitlines())
    return [Note(line[2:], "item") if line.startswith("- ") else Note(line) for line in lines]


def _unfolded(blocks: Iterable[Block], view: View) -> Iterator[Block]:
    for block in blocks:
        if not isinstance(block, Details):
            yield block
        elif {"full": True, "issued": not block.on_request, "summary": block.brief}[view]:
            yield from block.make()


def _typed_options(settings: Settings) -> Iterator[str]:
    """Those that differ from their defaults, and bear on the result."""
    for name, option in options_of(type(settings)).items():
        value = getattr(settings, name)
        if option.group != OF_THE_REPORT and value != option.default and name != "save_layout":
            for item in value if option.separator == "\n" else [value]:
                yield as_flag(Answer("", name, option.text(item, settings.show)))


def _with_warnings(blocks: Sequence[Block], warnings: Sequence[Notice]) -> list[Block]:
    """People act on the headline, so warnings stand right under it."""
    is_headline = [isinstance(block, Headline) for block in blocks] + [False]
    end = is_headline.index(False, is_headline.index(True)) if any(is_headline) else 0
    notes = {
        notice.text: Note(name_settings(notice.text), "warning", answers=notice.answers)
        for notice in warnings
    }
    return [*blocks[:end], *notes.values(), *blocks[end:]]


def _with_limitations(blocks: Sequence[Block], warnings: Sequence[Notice]) -> list[Block]:
    """Every warning once, in one list, without what only the software's user can act on."""
    own = [block for block in blocks if isinstance(block, Note) and block.kind == "warning"]
    rest = [
        replace(block, text=_without_advice(block.text)) if isinstance(block, Note) and block.brief else block
        for block in blocks
        if block not in own
    ]
    texts = [notice.text for notice in warnings] + [_without_advice(note.text) for note in own]
    items = (Note(text, "item") for text in dict.fromkeys(texts))
    start = rest.index(LIMITATIONS) + 1
    return [*rest[:start], *items, *rest[start:]]


def _without_advice(text: str) -> str:
    """The first sentence says what is wrong, and always stays."""
    finding, *others = SENTENCE_BREAK.split(text)
    return name_settings(" ".join([finding, *filterfalse(_ADVICE.search, others)]))


def _photographs(result: Findings) -> Iterator[Block]:
    captions = result.settings.caption
    yield Heading("Photographs")
    for number, photograph in enumerate(result.letterhead.photographs):
        caption = captions[number] if number < len(captions) else Path(photograph.name).stem
        yield Picture(photograph, f"Photograph {number + 1}. {caption}")


def _opens_appendix(block: Block) -> TypeGuard[Heading]:
    return isinstance(block, Heading) and block.appendix


def _lettered(blocks: Sequence[Block]) -> list[Block]:
    """Without empty blocks and sections, and with a letter for each appendix."""
    kept: list[Block] = []
    following: Block = Signature()
    for block in filterfalse(_is_empty, reversed(blocks)):
        if isinstance(block, Heading) and _ends_section(following, block.level):
            continue
        kept.append(block)
        following = following if isinstance(block, Worksheet) else block
    letters = iter(ascii_uppercase)
    return [
        replace(block, text=f"Appendix {next(letters)}. {block.text}") if _opens_appendix(block) else block
        for block in reversed(kept)
    ]


def _ends_section(block: Block, level: int) -> bool:
    return isinstance(block, Signature) or (isinstance(block, Heading) and block.level <= level)


def _is_empty(block: Block) -> bool:
    match block:
        case Table(frame=content) | Facts(items=content) | Steps(steps=content) | Note(text=content):
            return not len(content)
    return False
