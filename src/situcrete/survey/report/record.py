"""The factual record: what was measured on site and in the laboratory, as the files give it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

import numpy as np
import pandas as pd

from situcrete.core.arrays import Texts
from situcrete.core.wording import listed
from situcrete.report.blocks import Block, Table
from situcrete.report.record import SENTENCE_BREAK
from situcrete.survey.read.survey import Survey
from situcrete.tables.body import GAPS, Body

_NUMBER = re.compile(r"\d+(?=\s*(?:\(.*\))?$)")
_LONG_FRACTION = re.compile(r"-?\d{1,4}\.\d{7,}")
_FEWEST_REPEATS = 3
_MOST_CARRIED, _LONGEST_CARRIED = 3, 30  # columns, and characters


def factual_record(survey: Survey) -> Iterator[Block]:
    for title, source in zip(("Site readings", "Laboratory results"), survey.sources, strict=False):
        positions = source.header("x"), source.header("y")  # they stand beside each location's results
        typed = _as_typed(
            source.found, [header for header in source.found.cells if header not in (*positions, GAPS)]
        )
        table = _rows_joined(_columns_joined(typed), source.header("location"))
        table = table.loc[:, (table != "").any()]
        yield Table(title, table, labels={str(name): str(name) for name in table})


def with_carried(frame: pd.DataFrame, survey: Survey, most: int | None = _MOST_CARRIED) -> pd.DataFrame:
    """With the survey's columns that no calculation uses, such as a grid reference, after `location`.

    most: for a table that has little room, how many of those with short texts to take.
    """
    source = survey.source
    longest = {
        header: max(map(len, source.cells[header].distinct), default=0) for header in source.carried_headers
    }
    headers = [
        header
        for header in longest
        if header not in frame and 0 < longest[header] <= (_LONGEST_CARRIED if most else np.inf)
    ]
    if not headers or frame.empty:
        return frame
    entries = survey.entries_of(frame["location"])
    carried = _as_typed(source.with_rows(entries.clip(max=len(source) - 1)), headers[:most]).set_axis(
        frame.index
    )
    carried[entries >= len(source)] = ""  # a core with a location of its own
    after = list(frame).index("location") + 1
    return pd.concat([frame.iloc[:, :after], carried, frame.iloc[:, after:]], axis="columns")


def own_names(frame: pd.DataFrame) -> pd.DataFrame:
    """Beside its region, the location "L1 / C4" is printed as "C4"."""
    if "region" not in frame or "location" not in frame:
        return frame
    pairs = zip(frame["location"], frame["region"], strict=True)
    return frame.assign(location=[name.removeprefix(f"{region} / ") for name, region in pairs])


def varying(locations: pd.DataFrame) -> list[str]:
    """Those of the columns "region" and "mix" that tell these locations apart."""
    return [name for name in ("region", "mix") if locations[name].nunique() > 1]


def said_once(regions: "pd.Series[str]", texts: "pd.Series[str]", among: int) -> Iterator[str]:
    """Each sentence of `texts` once, after the regions that it concerns, unless it holds `among` them all."""
    concerned, together = defaultdict[str, list[str]](list), defaultdict[tuple[str, ...], list[str]](list)
    for region, text in zip(regions, texts, strict=True):
        for sentence in filter(None, SENTENCE_BREAK.split(text)):
            concerned[sentence].append(region)
    for sentence, members in concerned.items():
        together[tuple(members)].append(sentence)
    for names, sentences in together.items():
        yield f"{listed(names)}: " * (len(names) < among) + " ".join(sentences)


def own_header(survey: Survey, meaning: str) -> str:
    """The user's name for a column, with its unit."""
    return survey.source.header(meaning) or meaning


def _as_typed(source: Body, headers: list[str]) -> pd.DataFrame:
    """A workbook's cell may hold more figures than it shows."""

    def shown(text: str) -> str:
        return f"{float(text):.6g}" if _LONG_FRACTION.fullmatch(text) else text

    return pd.DataFrame({header: source.cells[header].map(shown) for header in headers}, range(len(source)))


def _columns_joined(table: pd.DataFrame) -> pd.DataFrame:
    """Numbered columns, such as ten impacts, as one."""
    columns: dict[str, pd.Series[str]] = {}
    for _, run in groupby(table, lambda header: _NUMBER.sub("#", str(header))):
        headers = list(map(str, run))
        if len(headers) < _FEWEST_REPEATS:
            columns |= {header: table[header] for header in headers}
        else:
            columns[f"{headers[0]} to {_NUMBER.findall(headers[-1])[0]}"] = pd.Series(
                [_in_order(cells) for cells in table[headers].to_numpy()]
            )
    return pd.DataFrame(columns)


def _rows_joined(table: pd.DataFrame, location: str | None) -> pd.DataFrame:
    """A location's rows, such as one for each impact, as one. What they all say is given once."""
    if location is None or location not in table:
        return table
    named = table[location].where(table[location] != "").ffill()
    starts = np.flatnonzero(named != named.shift())
    if len(starts) > len(table) / _FEWEST_REPEATS:
        return table
    rows = [
        [next(filter(None, cells), "") if len(set(cells) - {""}) < 2 else _in_order(cells) for cells in run.T]
        for run in np.split(table.to_numpy(), starts[1:])
    ]
    return pd.DataFrame(rows, columns=table.columns)


def _in_order(cells: Texts) -> str:
    return " ".join(cell or "–" for cell in cells).rstrip(" –")
