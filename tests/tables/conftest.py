import math

import openpyxl
import pytest

from situcrete.core.glossary import Quantity, as_strength, one_of
from situcrete.core.settings import Settings
from situcrete.tables.reading import read_table
from situcrete.tables.schema import Across, Derived, Schema

SPECIMENS = Schema(
    "specimens",
    (
        Quantity("specimen", ("id",), "text"),
        Quantity("mix", kind="text", fills_down=True),
        Quantity("cast", ("date cast",), "moment", by_values=True, fills_down=True),
        Quantity("tested", ("date tested",), "moment", by_values=True),
        Quantity("age", unit="days", possible=(0, 1000), fills_down=True),
        Quantity("rebound", ("R",), possible=(5, 100), repeats="apart", stems=("impacts",), by_values=True),
        Quantity("diameter", unit="mm", guesses=("mm", "in"), usual=(40, 200), repeats="mean", loose=("D",)),
        Quantity("size", kind="size", unit="mm", guesses=("mm", "in"), usual=(40, 200), by_values=True),
        Quantity("load", unit="kN", possible=(1, 5000)),
        as_strength(Quantity("strength", unit="MPa", possible=(0, 250), repeats="rows", stems=("cube",))),
        Quantity("curing", kind="text", read=one_of({"wet": ("water",), "dry": ()}), choices=("wet", "dry")),
        Quantity("remarks", kind="text"),
    ),
    main=("strength",),
    results=("strength",),
    tried=("strength", "diameter"),
    harmless=("density",),
    label="specimen",
    grouping="mix",
    across=(Across("age", ("strength",)),),
    derived=(
        Derived("age", ("cast", "tested"), lambda cast, tested: (tested - cast) / 86400, "by the dates"),
        Derived(
            "strength",
            ("diameter", "load"),
            lambda diameter, load: 4000 * load / (math.pi * diameter**2),
            "the load over the area",
        ),
    ),
)


@pytest.fixture
def read(tmp_path):
    """Read text, or a workbook given as {sheet: rows}, as a table of specimens."""

    def read(content, schema=SPECIMENS, edit=None, **options):
        path = content
        if isinstance(content, str):
            (path := tmp_path / "table.csv").write_text(content, encoding="utf-8")
        elif isinstance(content, dict):
            book = openpyxl.Workbook()
            book.remove(book.active)
            for name, rows in content.items():
                sheet = book.create_sheet(name)
                for row in rows:
                    sheet.append(row)
            if edit:
                edit(book)
            book.save(path := tmp_path / "table.xlsx")
        return read_table(path, schema, Settings.of(options))

    return read
