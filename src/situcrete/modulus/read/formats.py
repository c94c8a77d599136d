"""A reader for each format of record. Each gives every channel that holds samples."""

import io
import re
import struct
import warnings
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import filterfalse
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from situcrete.core.errors import InputError
from situcrete.core.extras import require
from situcrete.core.units import convert, find_unit
from situcrete.files.disk import decode, read_bytes
from situcrete.modulus.read.text import HEAD, read_columns
from situcrete.modulus.read.timing import EXPORT_AGAIN, Channel, names_time, time_unit, timed_records
from situcrete.modulus.record import Record
from situcrete.modulus.settings import ModulusSettings

_STREAMED = 0x7FFF0000  # bytes; recorders that stream state this size or more
_SECONDS = r"([-+]?\d+(?:[.,]\d+)?(?:[eE][-+]?\d+)?) *([num]?s)?"
# The start and the step of time, in Rigol's export of its memory or of its screen, and in an LVM file.
_STATED_TIMES = [
    rf"\bt0 *= *{_SECONDS}, *tInc *= *{_SECONDS}",
    rf"Start,Increment,?\s+Sequence(?:,[^,\d]*)*,{_SECONDS},{_SECONDS}",
    rf"\nX0[\t,]{_SECONDS}.*\nDelta_X[\t,]{_SECONDS}",
]
_LVM_SEGMENT = rb"(?<=\n)(?=Channels[\t,])"
_LVM_CLOCK = rb"\nTime[\t,](\d\d?:\d\d:\d\d(?:[.,]\d{1,6})?)"


def read_channels(path: Path, settings: ModulusSettings) -> list[Record]:
    """A file's format is told from its content, not from its name."""
    data = read_bytes(path)
    if data.startswith(b"PK\x03\x04"):
        raise InputError("A workbook is not read as a record", "Save its sheet as CSV")
    binary = {b"RIFF": _wav, b"RIFX": _wav, b"RF64": _wav, b"TDSm": _tdms, b"\x93NUM": _npy}
    if channels := list(binary.get(data[:4], _text)(data, settings)):
        return channels
    raise InputError("The record is empty: no channel holds samples", EXPORT_AGAIN)


def _wav(data: bytes, settings: ModulusSettings) -> Iterator[Record]:
    from scipy.io import wavfile

    warnings.filterwarnings("ignore", "Chunk .* not understood", wavfile.WavFileWarning)
    try:
        rate, samples = wavfile.read(io.BytesIO(data if data[:4] == b"RF64" else _with_wav_sizes(data)))
        step = 1 / rate
    except InputError:
        raise
    except (ValueError, struct.error, UnboundLocalError, ZeroDivisionError, TypeError) as error:
        raise InputError(f"The WAV file cannot be read ({error})", "Save it as PCM") from error
    for number, values in enumerate(np.atleast_2d(samples.T).astype(float), start=1):
        yield from timed_records([Channel(values, str(number), step=step)], settings)


def _with_wav_sizes(data: bytes) -> bytes:
    """A recorder that streams cannot go back to write the sizes, and leaves 0 or a huge one."""
    order = "<" if data[:4] == b"RIFF" else ">"
    stated_end = 8 + struct.unpack_from(f"{order}I", data, 4)[0]
    first_sample = data.find(b"data") + 8
    if first_sample < stated_end < _STREAMED:
        if stated_end > len(data):
            raise InputError("The WAV file is cut short", "Copy or save it again")
        return data
    (frame_size,) = struct.unpack_from(f"{order}H", data, data.index(b"fmt ") + 20)
    end = len(data) - (len(data) - first_sample) % frame_size
    mended = bytearray(data[:end])
    struct.pack_into(f"{order}I", mended, 4, end - 8)
    struct.pack_into(f"{order}I", mended, first_sample - 4, end - first_sample)
    return bytes(mended)


def _npy(data: bytes, settings: ModulusSettings) -> Iterator[Record]:
    """Samples alone, or a row or column for the times and for each channel."""
    try:
        array = np.load(io.BytesIO(data), allow_pickle=False)
        array = np.atleast_2d(array).astype(float, casting="same_kind")
        rows, columns = array.shape
    except (ValueError, TypeError, EOFError, MemoryError) as error:
        mend = "Save one array of real numbers, of one or two dimensions"
        raise InputError(f"The NumPy file cannot be read ({error})", mend) from error
    return timed_records(list(map(Channel, array.T if rows > columns else array)), settings)


def _tdms(data: bytes, settings: ModulusSettings) -> Iterator[Record]:
    nptdms = require("nptdms", "tdms")
    try:
        groups = [
            [_tdms_channel(own) for own in group.channels() if len(own) > 1 and own.dtype.kind in "fiuM"]
            for group in nptdms.TdmsFile.read(io.BytesIO(data)).groups()
        ]
    except Exception as error:  # npTDMS has no error type of its own
        raise InputError(f"The TDMS file cannot be read ({error})", EXPORT_AGAIN) from error
    for group in groups:
        for signal in filterfalse(names_time, group):
            clocks = [clock for clock in filter(names_time, group) if clock.values.size == signal.values.size]
            yield from timed_records([*clocks, signal], settings)


def _tdms_channel(channel: Any) -> Channel:
    values, stated = channel[:], channel.properties
    if values.dtype.kind == "M":  # time stamps
        return Channel((values - values[0]) / np.timedelta64(1, "s"), "time", "s")
    unit = find_unit(str(stated.get("unit_string")), "s")
    return Channel(
        values.astype(float),
        name="time" if unit else channel.name,
        unit=unit or time_unit(channel.name),
        start=stated.get("wf_start_offset", 0),
        step=stated.get("wf_increment", 0),
    )


def _text(data: bytes, settings: ModulusSettings) -> Iterator[Record]:
    encoding = settings.encoding
    if b"\0" in data[:HEAD]:  # UTF-16, whatever the table's code page
        data, encoding = decode(data, "").encode(), None
    if b"\n" not in data:
        data = data.replace(b"\r", b"\n")
    if b"LabVIEW Measurement" in data[:32]:
        return _lvm(data, encoding, settings)
    return timed_records(_text_channels(data, encoding), settings)


def _text_channels(data: bytes, encoding: str | None) -> list[Channel]:
    """The file's columns, with any start and step of time that its header states."""
    head, columns = data[:HEAD].decode("latin-1"), read_columns(data, encoding)
    for pattern in _STATED_TIMES if "Inc" in head or "Delta_X" in head else ():
        if found := re.search(pattern, head):
            start, step = (
                convert(float(found[place].replace(",", ".")), time_unit(found[place + 1] or "") or "s", "s")
                for place in (1, 3)
            )
            return [column._replace(start=start, step=step) for column in columns]
    return columns


def _lvm(data: bytes, encoding: str | None, settings: ModulusSettings) -> Iterator[Record]:
    """A segment that starts where the last one ended, by its times or by the clock, goes on with it."""
    header, *segments = re.split(_LVM_SEGMENT, data)
    captures = defaultdict[str, list[list[Record]]](list)
    last_stamps: dict[str, float] = {}
    for segment in segments or [b""]:
        clock = re.search(_LVM_CLOCK, segment)
        stamp = pd.Timedelta(clock[1].decode().replace(",", ".")).total_seconds() if clock else 0
        for piece in timed_records(_text_channels(header + segment, encoding), settings, may_restart=True):
            own = captures[piece.channel]
            if not own or not _goes_on(own[-1][-1], piece, stamp - last_stamps[piece.channel]):
                own.append([])
            own[-1].append(piece)
            last_stamps[piece.channel] = stamp
    for own in captures.values():
        for number, pieces in enumerate(own, start=1):
            values = np.concatenate([piece.values for piece in pieces])
            yield replace(pieces[0], values=values, segment=number)


def _goes_on(last: Record, piece: Record, later_by_clock: float) -> bool:
    duration = last.values.size * last.interval
    gap = min(abs(since - duration) for since in (piece.start - last.start, later_by_clock))
    return abs(piece.interval / last.interval - 1) < 0.01 and gap < max(2 * last.interval, 0.002 * duration)
