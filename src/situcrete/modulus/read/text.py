"""The named columns of a record that is saved as text."""

import io
import re
from functools import lru_cache

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats
from situcrete.core.errors import InputError
from situcrete.files.disk import decode
from situcrete.modulus.read.timing import EXPORT_AGAIN, Channel, time_unit
from situcrete.tables.records import RecordLayout, record_layout

HEAD = 16384  # bytes in which the samples must begin
_NUMERIC_LINES = rb'(?m)(?:^[-+.,;|"\t eE]*\d[-+.,;|"\t eE\d]*\r?\n){1,5}'


def read_columns(data: bytes, encoding: str | None) -> list[Channel]:
    # Older Tektronix scopes put three columns of settings to the left of the samples.
    if re.match(rb"Record Length,.*?,.*?,[-+\d]", data):
        data = re.sub(rb"(?m)^(.*?,){3}", b"", data)
    # With the samples' digits blanked, the records of one instrument begin alike, and are looked at once.
    head = data if len(data) < HEAD else data[: data.rfind(b"\n", 0, HEAD) + 1]
    if lines := re.search(_NUMERIC_LINES, head):
        head = head[: lines.start()] + re.sub(rb"[-+]?\d+", b"0", lines[0])
    if not (layout := _layout(head, encoding)):
        raise InputError("The record is empty: it holds no rows of numbers", EXPORT_AGAIN)
    try:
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
    except ValueError as error:
        raise InputError("The samples cannot be split into columns", EXPORT_AGAIN) from error
    samples = frame.to_numpy()
    if samples.dtype == object:
        samples = _without_remarks(frame, layout.rows_above)
    return [
        Channel(values, header.group or header.own, time_unit(header.spellings[0]))
        for header, values in zip(layout.headers, samples.T.astype(float), strict=True)
    ]


@lru_cache
def _layout(head: bytes, encoding: str | None) -> RecordLayout | None:
    return record_layout(decode(head, "", encoding))


def _without_remarks(frame: pd.DataFrame, rows_above: int) -> Floats:
    """Remarks may follow the samples, but may not stand among them."""
    texts = frame.astype(object).fillna("").astype(str)
    numbers = texts.replace(",", ".", regex=True).apply(pd.to_numeric, errors="coerce")
    stray = numbers.isna() & (texts != "")
    end = 1 + np.flatnonzero(numbers.notna().any(axis=1) & ~stray.any(axis=1)).max(initial=0)
    for row, column in np.argwhere(stray[:end]).tolist():
        cause = f'"{texts.iat[row, column]!s:.40}" stands among the samples'
        raise InputError(cause, "Keep one block of numbers in the file", row=rows_above + row + 1)
    return np.asarray(numbers[:end], float)
