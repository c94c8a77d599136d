"""A report's workbook opens again as input, with the settings that made it. Its results do not."""

import re
from collections.abc import Collection, Iterable, Mapping

from situcrete.core.cells import cell_text
from situcrete.core.errors import InputError
from situcrete.core.glossary import key, split_header
from situcrete.core.notices import Notice, Place
from situcrete.core.settings import Settings, options_of
from situcrete.files.workbook import OpenFile, Workbook

INPUT_SHEET = "Input"
SETTINGS_SHEET = "Settings"
SECOND_INPUT_SHEET = f"{INPUT_SHEET} 2"
LETTERHEAD_SHEET = "Letterhead"
SETTINGS_HEADER = ("situcrete setting", "value")
_HASH = re.compile(r"SHA-256 (\w+)")


class StoredJob:
    """The settings, and the names of the other files, in one of our workbooks; none for other input."""

    def __init__(self, table: object) -> None:
        self.name, self.letterhead, self.rows = "", "", dict[str, str]()
        self._further: list[str] = []
        self.typed = False
        """Whether it is the report of values that were typed, with no table."""
        if isinstance(table, OpenFile) and table.name.lower().endswith(".xlsx") and (book := table.book):
            self.name = table.name
            if {INPUT_SHEET, "Report"} & set(book.sheets) and is_own_workbook(book):
                self.typed = INPUT_SHEET not in book.sheets
                self.rows = {
                    cell_text(row[0]): cell_text(row[1]) for row in book.cells(SETTINGS_SHEET)[0][1:]
                }
                self._further = [name for name in book.sheets if name.startswith(f"{INPUT_SHEET} ")]
                if LETTERHEAD_SHEET in book.sheets:
                    self.letterhead = "".join(str(row[0]) for row in book.cells(LETTERHEAD_SHEET)[0][1:])

    def options(self, kind: type[Settings]) -> dict[str, str]:
        known = options_of(kind)
        return {
            name: text for name, text in self.rows.items() if text and name in known and not known[name].local
        }

    def take_second_table(self, tables: Iterable[str]) -> str | None:
        """Which of these inputs the workbook holds as its one further table, and so need not be given."""
        used = [name for name in tables if other_file_label(name) in self.rows]
        if len(used) != 1 or self._further != [SECOND_INPUT_SHEET]:
            return None
        del self.rows[other_file_label(used[0])]
        return used[0]

    def check_files(self, names: Iterable[str], given: Mapping[str, str]) -> list[Notice]:
        """Each file that made the workbook must be given again. Another in its place is pointed out."""
        notices = []
        for name in names:
            used = self.rows.get(other_file_label(name))
            if used and name not in given:
                mend = f"Give it again as `{name}`, or delete its row from the {SETTINGS_SHEET} sheet"
                raise InputError(
                    f"This workbook was made with the {name.replace('_', ' ')} {used}", mend, file=self.name
                )
            if used and (hashes := _HASH.findall(used)) and _HASH.findall(given[name]) not in (hashes, []):
                text = f"This workbook was made with another {name.replace('_', ' ')}: {used}."
                notices.append(Notice("other-file", "warning", text, Place(self.name)))
        return notices


def other_file_label(name: str) -> str:
    return f"{name} file"


def is_own_workbook(book: Workbook) -> bool:
    if SETTINGS_SHEET not in book.sheets:
        return False
    return [tuple(row[:2]) for row in book.cells(SETTINGS_SHEET)[0][:1]] == [SETTINGS_HEADER]


def is_own_output(headers: Iterable[str], marks: Iterable[str] = ("strength", "lower", "upper")) -> bool:
    """Whether a table has all the columns that mark one of our results, which is never read as measured."""
    return set(map(key, marks)) <= set(map(_bare, headers))


def estimated_headers(headers: Collection[str], marks: Iterable[str], estimates: Iterable[str]) -> list[str]:
    """The headers that name these `estimates`, if the table is our output; otherwise none."""
    names = set(map(key, estimates)) if is_own_output(headers, marks) else set()
    return [header for header in headers if _bare(header) in names]


def _bare(header: str) -> str:
    return key(split_header(header)[0])
