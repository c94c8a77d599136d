"""A site's register: for each pour, its files, its targets and the options of its estimate."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from fnmatch import fnmatchcase
from pathlib import Path

import numpy as np

from situcrete.core.arrays import Texts
from situcrete.core.cells import ERROR_VALUE
from situcrete.core.errors import InputError
from situcrete.core.glossary import key
from situcrete.core.notices import Notice
from situcrete.core.settings import DateOrder, options_of
from situcrete.core.units import find_unit
from situcrete.core.wording import listed
from situcrete.files.disk import linked_names, linked_path
from situcrete.files.sheet import TableInput, open_table
from situcrete.files.source import Source
from situcrete.files.stamps import as_datetime
from situcrete.maturity.columns import REMARKS
from situcrete.maturity.read.casting import typed_datetime, typed_moment
from situcrete.maturity.read.headers import spells
from situcrete.maturity.read.register_layout import RegisterLayout, register_layout
from situcrete.maturity.register_columns import REGISTER_COLUMNS
from situcrete.maturity.settings import STRENGTH_CLASS, EstimateSettings, SiteSettings

MOST_POURS, MOST_TARGETS, MOST_DOWNLOADS = 2000, 12, 1000
NO_FILE = "no-file"
_FILES = ("curve", "log", "verification")
_NUMBER = re.compile(r"[\d.,' ]+(?:[eE][+-]?\d+)?")
_BETWEEN_TARGETS = re.compile(r"[;|\n]|,\s+|(?<=[^\d\s]),")
_BETWEEN_SENSORS = re.compile(r"[,;\n，；、]| [&+] ")
_NAMED_TARGET = re.compile(r"(?:(?P<name>.*[^\s:=])\s*[:=]\s*|(?P<word>[^\d.,+-]+)\s+)?(?P<amount>.*)")
_MIDNIGHT = " 00:00:00"
_FROM_THE_SITE = (
    *("units", "specified_strength", "forecast", "peak_limit", "difference_limit", "datum", "air"),
    *("project", "client", "job_number", "revision", "issue_date", "instrument", "author", "checker"),
)


@dataclass
class Registered:
    """One pour as typed. `problem` is what keeps it from being judged."""

    name: str
    row: int
    cells: dict[str, str] = field(default_factory=dict)
    targets: list[tuple[str, str]] = field(default_factory=list)
    """The name, which may be empty, and the amount of each."""
    problem: InputError | None = None
    questions: list[Notice] = field(default_factory=list)
    unread: dict[str, str] = field(default_factory=dict)
    """By header, its cells in the columns that are not read."""
    classes: dict[str, str] = field(default_factory=dict)
    """By header, its strength class."""

    @property
    def possible_mixes(self) -> dict[str, str]:
        unread = {header: text for header, text in self.unread.items() if not spells(header, REMARKS)}
        return {} if "mix" in self.cells else unread | self.classes

    def add_sensors(self, cells: Iterable[str]) -> None:
        if names := sensor_names([self.cells.get("sensors", ""), *cells]):
            self.cells["sensors"] = ",".join(names)

    def confirms(self, subject: str) -> bool:
        return key(subject) in map(key, re.split(r"[\n,;]", self.cells.get("confirm", "")))

    def is_coming(self, site: SiteSettings) -> bool:
        with suppress(InputError):
            now = typed_datetime("now", site.now, site.date_order) if site.now else datetime.now()
            return typed_datetime("cast", self.cells.get("cast", ""), site.date_order) >= now
        return False

    @property
    def is_flexural(self) -> bool:
        """By its basis, or by a target that is named so, as in "flexural: 500 psi"."""
        return any("flex" in key(name) for name in (self.cells.get("basis", ""), *dict(self.targets)))

    @property
    def title(self) -> str:
        return f"Pour {self.name}" if self.name.isdigit() else self.name

    def settings(self, site: SiteSettings, basis: str) -> dict[str, EstimateSettings]:
        """For each target, by name, from the lowest to the highest. `basis` is that of the curve.

        A pour with no curve needs no target: its temperatures are followed, under the name "".
        """
        if len(self.targets) > MOST_TARGETS or ("curve" in self.cells and not self.targets):
            raise InputError(f"The pour has {len(self.targets) or 'no'} targets", f"Give 1 to {MOST_TARGETS}")
        options = {name: getattr(site, name) for name in _FROM_THE_SITE}
        options |= {"element": self.name, "reference": self.name}
        options |= {name.replace("log_pour", "pour"): text for name, text in self.cells.items()}
        options = {name: value for name, value in options.items() if name not in _FILES}
        if STRENGTH_CLASS.fullmatch(self.cells.get("specified_strength", "")):
            options = {"basis": basis, **options}
            if not any("%" in amount for _, amount in self.targets):
                del options["specified_strength"]
        if not self.targets:
            options |= {"specified_strength": None, "forecast": None}
        if self.is_flexural:
            options = {"basis": "flexural", **options}
        found: dict[str, EstimateSettings] = {}
        for name, amount in self.targets or [("", "")]:
            settings = EstimateSettings.of({**options, "target": amount})
            label = name or settings.target_amount
            if found.setdefault(label, settings).any_target != settings.any_target:
                raise InputError(f'Two targets are called "{label}"', "Give each its own name")
        if len({settings.target_unit for settings in found.values()}) > 1:
            raise InputError("The pour's targets mix strengths and maturities", "Give them all as one kind")
        return dict(sorted(found.items(), key=lambda pair: pair[1].any_target or 0.0))

    def paths(self, register: Source, column: str) -> list[Path]:
        """The files that a cell names, one by one or by a pattern."""
        paths = []
        for written, _, _ in linked_names(re.sub(r"(\.\w{2,4}),", r"\1;", self.cells.get(column, ""))):
            path = linked_path(register.path, written)
            if re.search(r"[*?]", path.name):
                beside = sorted(each.name for each in path.parent.glob("*"))
                pattern = path.name.casefold().replace("[", "[[]")
                # It may well fit the register itself, or a spreadsheet program's lock file.
                names = [
                    name
                    for name in beside
                    if fnmatchcase(name.casefold(), pattern) and name != register.name and name[0] not in "~."
                ]
                if not names:
                    raise InputError(f'No file fits "{written}"', "Check its name and folder", code=NO_FILE)
                paths += [register.linked(written.removesuffix(path.name) + name) for name in names]
            else:
                paths.append(register.linked(written))
        paths, most = list(dict.fromkeys(paths)), MOST_DOWNLOADS if column == "log" else 1
        if len(paths) > most:
            raise InputError(f"The {column} is {len(paths)} files", f"Give at most {most}")
        if not paths and column == "log":
            raise InputError(f"The pour has no {column}", "Give its file's name")
        return paths


def sensor_names(cells: Iterable[str]) -> list[str]:
    names = (name.strip() for cell in cells for name in _BETWEEN_SENSORS.split(cell))
    return list(dict.fromkeys(filter(None, names)))


def read_register(table: TableInput, settings: SiteSettings) -> tuple[Source, list[Registered]]:
    source = open_table(table, settings, REGISTER_COLUMNS)
    if len(source.rows) > MOST_POURS:
        raise source.error(f"The register has more than the limit of {MOST_POURS:,} rows", "Split it")
    layout = register_layout(source, settings)
    pours = _pours(layout)
    for statement in settings.for_pour:
        _apply(statement, pours)
    _settle_dates(list(pours.values()), settings.date_order)
    return layout.source, list(pours.values())


def _pours(layout: RegisterLayout) -> dict[str, Registered]:
    """A row with no name continues the pour above, if it holds only targets and sensors."""
    source, pours, pour = layout.source, dict[str, Registered](), None
    texts = {header: source.text(header) for header in source.headers}
    for name in {"cast", "cast_date"} & set(layout.fields):
        texts[layout.fields[name][0]] = _without_midnight(source, layout.fields[name][0], name == "cast_date")
    for at, row in enumerate(source.rows.tolist()):
        typed = {header: own[at] for header, own in texts.items() if own[at]}
        cells = _options(layout, typed)
        name = cells.pop("pour", "")
        if name or pour is None or cells:
            pour = pours.setdefault(_spelt(name or f"row {row}"), Registered(name or f"row {row}", row))
        if not name and pour.row == row:
            pour.problem = source.error("The pour has no name", "Give it", row=row)
        _add_row(pour, layout, row, cells, typed)
    return pours


def _options(layout: RegisterLayout, typed: Mapping[str, str]) -> dict[str, str]:
    cells = {
        name: _as_option(name, typed[header], unit)
        for name, (header, unit) in layout.fields.items()
        if header in typed
    }
    if "cast_date" in cells:
        cells["cast"] = f"{cells.pop('cast_date')} {cells.get('cast', '')}".strip()
    return cells


def _add_row(
    pour: Registered, layout: RegisterLayout, row: int, cells: dict[str, str], typed: Mapping[str, str]
) -> None:
    """Targets and sensors add up. Anything else must agree with the pour's other rows."""
    if differing := [name for name, text in cells.items() if pour.cells.get(name, text) != text]:
        cause = f"Row {pour.row} has the same pour with another {differing[0].replace('_', ' ')}"
        pour.problem = layout.source.error(cause, "Give each pour its own name", row=row)
    for header in (
        each for each in typed if each not in layout.unread and ERROR_VALUE.fullmatch(typed[each])
    ):
        cause = f'"{header}" holds the error {typed[header]}'
        pour.problem = layout.source.error(cause, "Correct the cell", row=row, column=header)
    pour.cells = cells | pour.cells
    pour.add_sensors(typed[header] for header in layout.sensors if header in typed)
    for header, (stage, unit) in layout.targets.items():
        pour.targets += _targets(typed.get(header, ""), stage, unit)
    pour.unread |= {header: typed[header] for header in layout.unread if header in typed}
    pour.questions += [each for each in layout.questions if each.where.column in typed]
    if STRENGTH_CLASS.fullmatch(specified := cells.get("specified_strength", "")):
        pour.classes[layout.fields["specified_strength"][0]] = specified


def _spelt(name: str) -> str:
    """Punctuation counts: "L1.12" is not "L11.2"."""
    return " ".join(name.casefold().split())


def _targets(cell: str, stage: str, unit: str) -> Iterator[tuple[str, str]]:
    for part in filter(None, map(str.strip, _BETWEEN_TARGETS.split(cell))):
        found = _NAMED_TARGET.fullmatch(part)
        assert found is not None
        yield found["name"] or found["word"] or stage, _with_unit(found["amount"] or part, unit)


def _with_unit(amount: str, unit: str) -> str:
    return f"{amount} {unit}" if unit and _NUMBER.fullmatch(amount.strip().lstrip("-")) else amount


def _as_option(name: str, text: str, unit_text: str) -> str:
    """A cell as its option is typed. A semicolon parts several of anything."""
    option = options_of(EstimateSettings).get(name)
    if option is None:
        return text
    parts = re.split(r"[;\n]", text) if option.many else [text]
    unit = (find_unit(unit_text, option.unit) or unit_text) if option.unit else ""
    return option.separator.join(_with_unit(part.strip(), unit) for part in parts if part.strip())


def _without_midnight(source: Source, header: str, dates: bool) -> Texts:
    """A spreadsheet gives a bare date the time of midnight, which would count the hours before the pour."""
    pairs = zip(source.cells[header], source.text(header), strict=True)
    typed = not dates and not source.sheet
    return np.array(
        [text if typed and isinstance(cell, str) else text.removesuffix(_MIDNIGHT) for cell, text in pairs],
        object,
    )


def _apply(statement: str, pours: Mapping[str, Registered]) -> None:
    found = re.fullmatch(r"(.+?):\s*([a-z][a-z_ -]*?)\s*=(.*)", statement)
    if not found:
        raise InputError(f'`for_pour` cannot be "{statement}"', 'Write it as "Slab 2: confirm=flat log"')
    name, value = re.sub("[ -]", "_", found[2]), found[3].strip()
    if not (pour := pours.get(_spelt(found[1]))):
        names = listed((each.name for each in pours.values()), 20)
        raise InputError(f'The register has no pour "{found[1]}"', f"Choose from: {names}")
    option = options_of(EstimateSettings).get(name)
    if name == "target":
        pour.targets = list(_targets(value, "", ""))
    elif option and option.separator == "\n":
        pour.cells[name] = f"{pour.cells.get(name, '')}\n{value}"
    else:
        pour.cells["log_pour" if name == "pour" else name] = value


def _settle_dates(pours: list[Registered], order: DateOrder | None) -> None:
    """The register's dates share one order, which need not be that of its logs."""
    orders = set()
    for pour in pours:
        with suppress(InputError):
            if re.search(r"\D\d{4}\s", cast := pour.cells.get("cast", "")):
                orders.add(typed_moment("cast", cast, None).order)
    shown = orders - {None}
    order = shown.pop() if len(shown) == 1 else order
    for pour in pours:
        for name in ("cast", "log_start", "log_end"):
            with suppress(InputError):  # it is asked about when the pour is read
                if name in pour.cells and "date_order" not in pour.cells:
                    read = typed_moment(name, pour.cells[name], order)
                    if read.order and read.offsets is None:
                        pour.cells[name] = f"{as_datetime(read.wall[0]):%Y-%m-%d %H:%M}"
