"""What a workbook shows its user and Calamine does not tell: percentages, what is hidden, empty formulas."""

import io
import re
import zipfile
from dataclasses import dataclass, field
from xml.etree import ElementTree

_WIDEST = 16_384  # columns of a sheet
_BUILT_IN_PERCENT = ("9", "10")  # ECMA-376, 18.8.30
_LITERAL = re.compile(r'"[^"]*"|[\\_*].')  # a quoted or escaped % scales nothing
_WORTH_PARSING = re.compile(rb"<(\w+:)?f[ >/]|hidden=.[1t]")
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"

Cell = tuple[int, int]
"""Row and column, from 0."""


@dataclass
class Formatting:
    percentages: list[Cell] = field(default_factory=list)
    unworked: list[Cell] = field(default_factory=list)
    """Formulas with no stored value."""
    hidden_rows: list[int] = field(default_factory=list)
    hidden_columns: list[int] = field(default_factory=list)


def column_number(letters: str) -> int:
    """From 1, of "A" or "AB"."""
    return sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def read_formatting(data: bytes, sheet: str, rows: int) -> Formatting:
    """`rows` bounds the search, since an ods file may repeat a row a million times."""
    if not zipfile.is_zipfile(io.BytesIO(data)) or not data.startswith(b"PK"):
        return _of_xls(data, sheet)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "content.xml" in archive.namelist():
            return _of_ods(archive.read("content.xml"), sheet, rows)
        return _of_xlsx(archive, sheet) if "xl/workbook.xml" in archive.namelist() else Formatting()


def _is_percent(number_format: str) -> bool:
    return "%" in _LITERAL.sub("", number_format)


def _of_xlsx(archive: zipfile.ZipFile, sheet: str) -> Formatting:
    def find(member: str, path: str) -> list[ElementTree.Element]:
        present = member in archive.namelist()
        return ElementTree.fromstring(archive.read(member)).findall(path) if present else []

    custom = find("xl/styles.xml", "{*}numFmts/{*}numFmt")
    formats = {
        *_BUILT_IN_PERCENT,
        *(code.get("numFmtId") for code in custom if _is_percent(code.get("formatCode", ""))),
    }
    styles = enumerate(find("xl/styles.xml", "{*}cellXfs/{*}xf"))
    percent = {str(number) for number, style in styles if style.get("numFmtId") in formats}
    entry = next(item for item in find("xl/workbook.xml", "{*}sheets/{*}sheet") if item.get("name") == sheet)
    link = next(value for name, value in entry.items() if name.endswith("}id"))
    target = next(
        item.get("Target", "") for item in find("xl/_rels/workbook.xml.rels", "*") if item.get("Id") == link
    )
    content, found = archive.read("xl/" + target.lstrip("/").removeprefix("xl/")), Formatting()
    if not percent and not _WORTH_PARSING.search(content):
        return found
    # A program that cannot calculate stores 0 for every formula, and asks for this.
    stale = any(item.get("fullCalcOnLoad") in ("1", "true") for item in find("xl/workbook.xml", "{*}calcPr"))
    at = -1
    for _, row in ElementTree.iterparse(io.BytesIO(content)):
        if row.tag.endswith("}col") and row.get("hidden") in ("1", "true"):
            found.hidden_columns += range(int(row.get("min", 1)) - 1, min(int(row.get("max", 1)), _WIDEST))
        if not row.tag.endswith("}row"):
            continue
        at, column = int(row.get("r", at + 2)) - 1, -1
        if row.get("hidden") in ("1", "true"):
            found.hidden_rows.append(at)
        for cell in row:
            column = (column_number(cell.get("r", "").rstrip("0123456789")) or column + 2) - 1
            if cell.get("s", "0") in percent:
                found.percentages.append((at, column))
            if cell.find("{*}f") is not None and cell.get("t") != "str":
                value = cell.findtext("{*}v")
                if not value or (stale and value == "0"):
                    found.unworked.append((at, column))
        row.clear()
    return found


def _of_ods(content: bytes, sheet: str, rows: int) -> Formatting:
    tables = ElementTree.fromstring(content).iter(f"{_TABLE}table")
    table = next(item for item in tables if item.get(f"{_TABLE}name") == sheet)
    found, at, column = Formatting(), 0, 0
    for style in table.iter(f"{_TABLE}table-column"):
        columns = range(column, min(_WIDEST, column + int(style.get(f"{_TABLE}number-columns-repeated", 1))))
        if style.get(f"{_TABLE}visibility", "visible") != "visible":
            found.hidden_columns += columns
        column = columns.stop
    for row in table.iter(f"{_TABLE}table-row"):
        repeats = range(at, min(rows + 1, at + int(row.get(f"{_TABLE}number-rows-repeated", 1))))
        if row.get(f"{_TABLE}visibility", "visible") != "visible":
            found.hidden_rows += repeats
        column = 0
        for cell in row:
            columns = range(column, column + int(cell.get(f"{_TABLE}number-columns-repeated", 1)))
            kind = cell.get(f"{_OFFICE}value-type")
            if kind == "percentage":
                found.percentages += [(down, across) for down in repeats for across in columns]
            elif kind is None and cell.get(f"{_TABLE}formula") and not len(cell):
                found.unworked += [(down, column) for down in repeats]
            column = columns.stop
        at = repeats.stop
    return found


def _of_xls(data: bytes, sheet: str) -> Formatting:
    import xlrd

    book = xlrd.open_workbook(file_contents=data, formatting_info=True, on_demand=True, logfile=io.StringIO())
    cells = book.sheet_by_name(sheet)
    percent = {
        item.xf_index
        for item in book.xf_list
        if _is_percent(book.format_map[item.format_key].format_str or "")
    }
    places = ((row, column) for row in range(cells.nrows if percent else 0) for column in range(cells.ncols))
    return Formatting(
        percentages=[place for place in places if cells.cell_xf_index(*place) in percent],
        hidden_rows=sorted(row for row, look in cells.rowinfo_map.items() if look.hidden),
        hidden_columns=sorted(column for column, look in cells.colinfo_map.items() if look.hidden),
    )
