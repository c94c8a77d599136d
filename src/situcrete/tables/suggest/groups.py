"""What names the rows, and what names their groups, where no header says."""

from collections import Counter

import pandas as pd

from situcrete.tables.body import ABOVE_ANY_HEADING, BLOCKS, HEADINGS, SHEETS, Body
from situcrete.tables.cells import WORD
from situcrete.tables.layout import Column
from situcrete.tables.schema import Schema

LEAST_GROUP = 3
"""Rows under each sheet, block or heading, for these to be read as groups."""
_MOSTLY = 0.8


def take_groups(body: Body, schema: Schema, found: dict[str, Column]) -> None:
    """Add to `found` the sheets, blocks or headings, if they put every row into a group of some size."""
    for header in (SHEETS, BLOCKS, HEADINGS):
        if not schema.grouping or header not in body.cells or header in found:
            continue
        counts = Counter(body.cells[header].texts)
        all_grouped = "" not in counts and ABOVE_ANY_HEADING not in counts
        taken = any(column.meaning == schema.grouping for column in found.values())
        has_room = schema[schema.grouping].repeats or not taken
        if has_room and all_grouped and len(counts) > 1 and min(counts.values()) >= LEAST_GROUP:
            found[header] = Column(header, schema.grouping, "guess")


def take_label(body: Body, schema: Schema, found: dict[str, Column]) -> None:
    """Add to `found` the first unread column whose words tell the rows of each group apart."""
    read = [column for column in found.values() if column.meaning in schema]
    if not schema.label or any(column.meaning == schema.label for column in read):
        return
    groups = [body.cells[column.header] for column in read if schema[column.meaning].fills_down]
    # A name may come again at another value of a key, such as another count of cycles.
    keys = {across.key for across in schema.across if across.zero}
    counts = [body.cells[column.header] for column in read if column.meaning in keys]
    if any(len(cells.distinct) == len(body) for cells in counts):
        return
    for header in body.headers:
        cells = body.cells[header]
        if header not in found and cells.filled.all() and cells.share(WORD) > _MOSTLY:
            names = pd.DataFrame(
                dict(enumerate(own.filled_down().codes for own in (cells, *groups, *counts)))
            )
            if not names.duplicated().any():
                found[header] = Column(header, schema.label, "guess")
                return
