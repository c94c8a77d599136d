"""One name for each column, from header rows that may span columns and give units."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from situcrete.core.cells import says_nothing
from situcrete.core.glossary import key, split_header
from situcrete.core.units import find_unit

_HOBO = re.compile(r"(?P<name>[^,(]+)(, (?P<unit>[^(]+))? \(LGR S/N[^)]*?(LBL: (?P<label>[^,)]+))?\)")
_WORDED = re.compile(r"[^\W\d]{2}|[\u2e80-\u9fff]")


@dataclass(frozen=True)
class Header:
    """`own` is the lowest header row's text, and `group` what stands above it. `at` counts from 0."""

    at: int
    own: str
    group: str = ""
    unit: str = ""
    name: str = ""

    @property
    def spellings(self) -> list[str]:
        """What it may be known by, the fullest first."""
        group, group_unit = split_header(self.group)
        names = [f"{group} {self.own}", self.own, group] if self.group else [self.own]
        return [_with_unit(name.strip(), self.unit or group_unit) for name in names]


def name_columns(rows: Sequence[Sequence[str]]) -> list[Header]:
    """The headers under these rows. Each name is different, and "" where the header is empty."""
    headers = [Header(at, _without_serial_numbers(text)) for at, text in enumerate(rows[0])]
    for row in rows[1:]:
        below = ["" if text == header.own else text for header, text in zip(headers, row, strict=True)]
        all_units = _is_unit_row(headers, below)
        headers = _joined(headers, below, all_units)
        if all_units:
            break  # what loggers write under the units, such as "Avg", names nothing
    owns, groups = Counter(header.own for header in headers), Counter(header.group for header in headers)
    seen: Counter[str] = Counter()
    named = []
    for header in headers:
        stands_alone = groups[header.group] > 1 and owns[header.own] == 1 and _WORDED.search(header.own)
        name = header.spellings[1 if header.group and stands_alone else 0]
        seen[name] += 1
        # Spaces tell a repeated header apart, so that it is still recognised.
        named.append(replace(header, name=name and name + " " * (seen[name] - 1)))
    return named


def _without_serial_numbers(text: str) -> str:
    """HOBO loggers write "Temp, °C (LGR S/N: 1, SEN S/N: 1, LBL: slab)" for "slab (°C)"."""
    found = _HOBO.fullmatch(text)
    return _with_unit(found["label"] or found["name"], found["unit"] or "") if found else text


def _joined(headers: list[Header], below: list[str], all_units: bool) -> list[Header]:
    """A header spans the empty cells to its right, as far as the row below goes on."""
    joined, spanning = [], Header(0, "")
    for header, text in zip(headers, below, strict=True):
        spanning = header if header.own or not text else spanning
        above = replace(spanning, at=header.at)
        if says_nothing(text.strip("()[] ")):
            joined.append(header)
            spanning = Header(0, "")
        elif all_units or (len(text) > 1 and _is_unit(text)):
            joined.append(replace(above, unit=text.strip("()[] ")))
        else:
            joined.append(replace(above, own=text, group=f"{above.group} {above.own}".strip()))
    return joined


def _is_unit_row(headers: list[Header], below: list[str]) -> bool:
    """Letters such as d and h under one spanning header are sizes, and not days and hours."""
    filled = [(header, text) for header, text in zip(headers, below, strict=True) if key(text)]
    spans = any(not header.own and len(text) == 1 for header, text in filled)
    return not spans and 2 * sum(_is_unit(text) for _, text in filled) >= len(filled) > 0


def _is_unit(text: str) -> bool:
    return bool(find_unit(text)) or text[0] + text[-1] in ("()", "[]")


def _with_unit(name: str, unit: str) -> str:
    return f"{name} ({unit})".strip() if unit and not split_header(name)[1] else name


def column_letters(number: int) -> str:
    """As a spreadsheet names a column, counted from 1."""
    return column_letters((number - 1) // 26) + chr(ord("A") + (number - 1) % 26) if number else ""
