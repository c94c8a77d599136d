"""Settings shared by Python, the command line, the page and the workbook.

Each job has one frozen subclass of `Settings`. Its fields' types and `option` notes are all that the
command line and the page know of it. This module and every subclass's module import nothing heavy.
"""

import math
import numbers
import os
import re
import shlex
import types
import typing
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import Any, Literal, Self

from situcrete.core.cells import doubtful_mark, parse_number, split_number
from situcrete.core.display import Display, System
from situcrete.core.errors import InputError
from situcrete.core.notices import Answer
from situcrete.core.units import convert, find_unit, units_like
from situcrete.core.wording import folded

DateOrder = Literal["dmy", "mdy", "ymd"]
SECOND_TABLE = "second table: "
STATEMENTS = ("column", "row", "cell", "empty")
OF_THE_REPORT = "The report"
"""The group of the options that change a document, and no result."""
OF_READING = "Reading a sheet"
_YES, _NO = ("true", "yes", "on", "1"), ("false", "no", "off", "0")


def option(
    default: Any,
    help: str,
    *,
    unit: str = "",
    within: tuple[float, float] = (-math.inf, math.inf),
    separator: str = ",",
    advanced: bool = False,
    local: bool = False,
    prose: bool = False,
    group: str = "",
) -> Any:
    """Declare a setting, typed bool, int, float, str or Literal, a tuple of one, or one or None.

    unit: a number's house unit. Typed text may name another: "4000 psi".
    within: the range that a number must lie in.
    separator: splits typed text into a tuple's items. With "\\n", the option is repeated instead.
    advanced: the page folds it away.
    local: it concerns this run or this machine, so no workbook restores it and the page has no field for it.
    prose: the engineer's own text, which the report prints as paragraphs and which changes no result.
    group: the heading under which `--help` lists it. An option that has one is advanced.
    """
    advanced = advanced or bool(group)
    notes = {"unit": unit, "within": within, "separator": separator, "advanced": advanced, "local": local}
    return field(default=default, metadata={"help": help, "prose": prose, "group": group, **notes})


def _statement(help: str) -> Any:
    """An option about one sheet, which may be given several times."""
    return option((), help, separator="\n", local=True, group=OF_READING)


def flag_of(name: str) -> str:
    """A setting's or an input's name as the command line spells it."""
    return "--" + name.replace("_", "-")


def about_second_table(answer: Answer) -> Answer:
    if answer.setting in STATEMENTS:
        return replace(answer, value=SECOND_TABLE + answer.value.removeprefix(SECOND_TABLE))
    return answer


def confirmation(label: str, subject: str, shown: str) -> Answer:
    """The answer that confirms `subject` for as long as it is what the question has `shown`."""
    # A register's cell parts its answers with semicolons.
    return Answer(label, "confirm", f"{subject}: {shown}".replace(";", ","))


def as_flag(answer: Answer) -> str:
    """An answer as it is typed on the command line."""
    if answer.value in ("yes", "no"):
        return flag_of(answer.setting if answer.value == "yes" else f"no_{answer.setting}")
    return f"{flag_of(answer.setting)} {quoted(answer.value)}"


def quoted(text: str, on_windows: bool = os.name == "nt") -> str:
    """One word for this system's command line. Both kinds of shell take plain text in double quotes."""
    if re.fullmatch(r"[\w.:-]+", text):
        return text
    if on_windows:
        # A program there reads backslashes as they stand, except before a quotation mark.
        return '"' + re.sub(r'(\\*)("|\Z)', r"\1\1\2\2", text) + '"'
    return shlex.quote(text) if re.search(r'["$`!\\]', text) else f'"{text}"'


@dataclass(frozen=True)
class Option:
    """One setting, described for whatever shows or parses it."""

    name: str
    default: Any
    kind: type
    choices: tuple[str, ...]
    many: bool
    help: str
    unit: str
    within: tuple[float, float]
    separator: str
    advanced: bool
    local: bool
    prose: bool
    group: str

    @property
    def flag(self) -> str:
        return flag_of(self.name)

    def parse(self, value: Any, show: Display) -> Any:
        """Check a Python value or typed text. Text with no unit is in the unit that `show` uses."""
        if value is None or (isinstance(value, str) and not value.strip()):
            return self.default
        if not self.many:
            return self._parse_item(value, show)
        if isinstance(value, Mapping):
            value = [f"{name}={meaning}" for name, meaning in value.items()]
        if isinstance(value, str):
            value = [part for part in value.split(self.separator) if part.strip()]
        items = value if isinstance(value, Iterable) else [value]
        return tuple(self._parse_item(item, show) for item in items)

    def text(self, value: Any, show: Display | None = None) -> str:
        """The value as a user would type it, by default in its house unit. `parse` reads it back."""
        show = show or Display()
        if value is None:
            return ""
        if isinstance(value, tuple):
            return self.separator.join(self.text(item, show) for item in value)
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, float):
            return f"{show.values(value, self.unit):.12g} {show.unit(self.unit)}".strip()
        return str(value)

    def _parse_item(self, value: Any, show: Display) -> Any:
        if self.kind in (int, float):
            return self._parse_number(value, show)
        text = str(value).strip()
        if self.kind is bool:
            if text.lower() not in _YES + _NO:
                raise self._error(value, "Give yes or no")
            return text.lower() in _YES
        if self.choices:
            for choice in self.choices:
                if choice.lower() == text.lower():
                    return choice
            raise self._error(value, f"Choose from: {', '.join(self.choices)}")
        return text

    def _parse_number(self, value: Any, show: Display) -> float:
        if isinstance(value, numbers.Real) and not isinstance(value, bool):
            number = float(value)
        else:
            number = self._parse_amount(str(value).strip(), show)
        low, high = self.within
        if not math.isfinite(number) or not low <= number <= high:
            ends = (("at least", low), ("at most", high))
            span = " and ".join(f"{word} {show(end, self.unit)}" for word, end in ends if math.isfinite(end))
            mend = f"It must be {span or 'a finite number'}"
            if not isinstance(value, str) and (shown := show.unit(self.unit)) != self.unit:
                mend += f'. In Python a number is in {self.unit}: for {shown}, write "{value} {shown}"'
            raise self._error(value, mend)
        if self.kind is int and not number.is_integer():
            raise self._error(value, "Give a whole number")
        return int(number) if self.kind is int else number

    def _parse_amount(self, text: str, show: Display) -> float:
        digits, typed = split_number(text) or ("", "")
        decimal, thousands = parse_number(digits, ","), parse_number(digits, ".")
        if decimal is None or thousands is None or (typed and not self.unit):
            raise self._error(
                text, f'Give numbers parted by "{self.separator}"' if self.many else "Give a number"
            )
        unit = find_unit(typed, self.unit) if typed else show.unit(self.unit)
        if unit is None:
            raise self._error(text, f"Give its unit as one of: {', '.join(units_like(self.unit))}")
        # Nobody gives psi to three decimals. A bare "2,500" may be psi too, so it is never 2.5 MPa.
        if (
            doubtful_mark(digits) == ","
            and unit != "psi"
            and convert(decimal, unit, self.unit) >= self.within[0]
        ):
            raise self._error(text, "The comma could mark thousands or decimals: use none, or a point")
        return convert(thousands, unit, self.unit)

    def _error(self, value: Any, mend: str) -> InputError:
        return InputError(f'`{self.name}` cannot be "{value}"', mend)


@dataclass(frozen=True, kw_only=True)
class Settings:
    """What every job takes."""

    column: tuple[str, ...] = _statement('Say what a column is: "Speed=velocity (km/s)", or "Old=ignore".')
    row: tuple[str, ...] = _statement('Say what rows are: "14=data", "3,8-10=ignore" or "4-5=header".')
    cell: tuple[str, ...] = _statement('Say what some text in a column means: "Direction: sufit=up".')
    empty: tuple[str, ...] = _statement('Text that means no reading, such as "#N/A".')
    sheet: tuple[str, ...] = _statement("A workbook's sheet to read. Several are read as one table.")
    second_sheet: str | None = option(
        None, "The sheet to read of the job's second table.", local=True, group=OF_READING
    )
    encoding: str | None = option(None, "A text file's code page, such as cp1254 or gbk.", group=OF_READING)
    decimal: Literal["point", "comma"] | None = option(
        None, "The decimal mark, where a number such as 4,200 could be read either way.", group=OF_READING
    )
    date_order: DateOrder | None = option(
        None, "The order of day, month and year, where the dates cannot show it.", group=OF_READING
    )
    time_zone: str | None = option(
        None, 'The site\'s zone, such as "Europe/Rome" or "UTC-7", for Unix time stamps.', group=OF_READING
    )
    layout: tuple[str, ...] = _statement("A saved layout's file, which says how a sheet is read.")
    save_layout: str | None = option(
        None, "Write how the sheets were read to this .json file.", local=True, group=OF_READING
    )
    confirm: tuple[str, ...] = option(
        (),
        "State that something which was questioned is real, as the question words it.",
        separator="\n",
        advanced=True,
    )
    units: System = option("si", "Units of the output, and of options typed with no unit.")
    project: str = option("", "Project, for the report's heading.", group=OF_THE_REPORT)
    client: str = option("", "Client, for the report's heading.", group=OF_THE_REPORT)
    job_number: str = option("", "The firm's number for this job.", group=OF_THE_REPORT)
    revision: str = option("", "The report's revision.", group=OF_THE_REPORT)
    test_date: str = option("", "When the tests were made, as it is to be printed.", group=OF_THE_REPORT)
    issue_date: str = option("", "When the report is issued, as it is to be printed.", group=OF_THE_REPORT)
    instrument: tuple[str, ...] = option(
        (),
        "An instrument and its last check, in place of the firm's usual ones.",
        separator="\n",
        group=OF_THE_REPORT,
    )
    caption: tuple[str, ...] = option(
        (),
        "Each photograph's caption, in order. Otherwise its file's name.",
        separator="\n",
        group=OF_THE_REPORT,
    )
    conclusions: str = option("", "Your own conclusions, for the report.", group=OF_THE_REPORT, prose=True)
    author: str = option("", "Author, for the report's heading.", group=OF_THE_REPORT)
    checker: str = option("", "Checker, for the report's heading.", group=OF_THE_REPORT)
    second: bool = False
    """Not an option: see `for_other_table`."""

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> Self:
        """Settings from Python values or typed text, checked. Checks across fields go in `__post_init__`."""
        known = options_of(cls)
        for name in given:
            if name not in known:
                raise InputError(f'There is no option "{name}"', f"Choose from: {', '.join(known)}")
        show = Display(known["units"].parse(given.get("units"), Display()))
        return cls(**{name: known[name].parse(value, show) for name, value in given.items()})

    def answered(self, answer: Answer) -> Self:
        """These settings, had the user given this answer too."""
        known = options_of(type(self))[answer.setting]
        value = known.parse(answer.value, self.show)
        return replace(self, **{known.name: getattr(self, known.name) + value if known.many else value})

    def confirms(self, subject: str, shown: str = "") -> bool:
        """Whether the user has stated that this, such as "core C3", is real.

        The answer to a question is "core C3: 82.3 MPa". It covers what was `shown`, and lapses when that
        changes. The subject alone covers whatever the file holds.
        """
        given = {folded(statement) for statement in self.confirm}
        return folded(subject) in given or folded(confirmation("", subject, shown).value) in given

    def for_other_table(self) -> Self:
        """For a job's second table: with what was said about that, in place of the main one."""
        return replace(self, second=True)

    def stated(self, name: str) -> list[str]:
        """The `column`, `row` or `empty` statements about the table that these settings are for."""
        statements: tuple[str, ...] = getattr(self, name)
        return [
            statement.removeprefix(SECOND_TABLE)
            for statement in statements
            if statement.startswith(SECOND_TABLE) == self.second
        ]

    @property
    def show(self) -> Display:
        return Display(self.units)

    def as_text(self) -> dict[str, str]:
        options = options_of(type(self))
        return {name: known.text(getattr(self, name), self.show) for name, known in options.items()}


def refuse_given(settings: Settings, names: Iterable[str], reason: str) -> None:
    """Refuse any of these settings that was given, because for `reason` it would change nothing."""
    known = options_of(type(settings))
    for name in names:
        if getattr(settings, name) != known[name].default:
            raise InputError(f"`{name}` does not apply: {reason}", "Leave it out", code="idle-option")


def options_of(settings: type[Settings]) -> dict[str, Option]:
    """A job's own options, followed by the common ones."""
    return _options_of(typing.cast(Any, settings))


@cache
def _options_of(settings: type[Settings]) -> dict[str, Option]:
    hints = typing.get_type_hints(settings)
    common = {member.name for member in fields(Settings)}
    ordered = sorted(fields(settings), key=lambda member: member.name in common)
    return {
        member.name: Option(member.name, member.default, *_describe(hints[member.name]), **member.metadata)
        for member in ordered
        if member.metadata
    }


def _describe(hint: Any) -> tuple[type, tuple[str, ...], bool]:
    """The item type, the choices, and whether there are many."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin in (typing.Union, types.UnionType):
        return _describe(arguments[0])
    if origin is tuple:
        return (*_describe(arguments[0])[:2], True)
    if origin is Literal:
        return str, arguments, False
    return hint, (), False
