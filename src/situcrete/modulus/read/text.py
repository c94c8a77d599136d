"""The named columns of a record that is saved as text."""

import io
import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats
from situcrete.core.errors import InputError
from situcrete.core.units import find_unit, words
from situcrete.files.disk import decode
from situcrete.tables.records import RecordLayout, record_layout

HEAD = 16384  # bytes in which the samples must begin
_NUMERIC_LINES = re.compile(rb'(?m)(?:^[-+.,;|"\t eE]*\d[-+.,;|"\t eE\d]*\r?\n){1,5}')
_SIGNED_DIGITS = re.compile(rb"[-+]?\d+")
# Older Tektronix scopes put three columns of settings to the left of the samples.
_OLD_TEKTRONIX, _THREE_CELLS = re.compile(rb"Record Length,.*?,.*?,[-+\d]"), re.compile(rb"(?m)^(.*?,){3}")
_TIME_UNITS = {"second": "s", "microsecs": "µs", "microsec": "µs", "microsecond": "µs", "milliseconds": "ms"}


class Channel(NamedTuple):
    """A column of a record's file. `unit` is the unit of time that its header names, if any."""

    name: str
    unit: str | None
    values: Floats


def time_unit(title: str) -> str | None:
    """The unit of time that ends a title, as in "time (us)", "t_ms" and "Second"."""
    last = "".join(words(title)[-1:])
    return _TIME_UNITS.get(last) or find_unit(last, "s")


def read_columns(data: bytes, name: str, encoding: str | None) -> list[Channel]:
    if _OLD_TEKTRONIX.match(data):
        data = _THREE_CELLS.sub(b"", data)
    # With the samples' digits blanked, the records of one instrument begin alike, and are looked at once.
    head = data if len(data) < HEAD else data[: data.rfind(b"\n", 0, HEAD) + 1]
    if lines := _NUMERIC_LINES.search(head):
        head = head[: lines.start()] + _SIGNED_DIGITS.sub(b"0", lines[0])
    try:
        if not (layout := _layout(head, encoding)):
            raise InputError("The record is empty: it holds no rows of numbers", "Export it again")
        frame = pd.read_csv(
            io.BytesIO(data),
            sep=r"\s+" if layout.separator == " " else layout.separator,
            decimal=layout.decimal,
            header=None,
            skiprows=layout.rows_above,
            usecols=range(len(layout.headers)),
            encoding_errors="replace",
            low_memory=False,
        )
    except InputError as error:
        raise InputError(error.cause, error.mend, file=name) from None
    except ValueError as error:
        raise InputError("The samples cannot be split into columns", "Export it again", file=name) from error
    samples = frame.to_numpy()
    if samples.dtype == object:
        samples = _without_remarks(frame, name, layout.rows_above)
    return [
        Channel(header.group or header.own, time_unit(header.spellings[0]), values)
        for header, values in zip(layout.headers, samples.T.astype(float), strict=True)
    ]


@lru_cache(maxsize=64)
def _layout(head: bytes, encoding: str | None) -> RecordLayout | None:
    return record_layout(decode(head, "", encoding))


def _without_remarks(frame: pd.DataFrame, name: str, rows_above: int) -> Floats:
    """Remarks may follow the samples, but may not stand among them."""
    texts = frame.astype(object).fillna("").astype(str)
    numbers = texts.replace(",", ".", regex=True).apply(pd.to_numeric, errors="coerce")
    stray = numbers.isna() & (texts != "")
    last = int(np.flatnonzero(numbers.notna().any(axis=1) & ~stray.any(axis=1)).max(initial=0))
    for row, column in np.argwhere(stray[: last + 1]).tolist():
        cause = f'"{str(texts.iat[row, column])[:40]}" stands among the samples'
        raise InputError(cause, "Keep one block of numbers in the file", file=name, row=rows_above + row + 1)
    return np.asarray(numbers[: last + 1], float)
