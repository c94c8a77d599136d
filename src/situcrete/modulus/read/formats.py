"""A reader for each format of record. Each gives every channel that holds samples."""

import io
import re
import struct
import warnings
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Literal

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.core.errors import InputError
from situcrete.core.extras import require
from situcrete.core.units import convert
from situcrete.files.disk import read_bytes
from situcrete.modulus.read.text import (
    LVM_TIME,
    TextExport,
    counts_rows,
    names_time,
    parse_text,
    time_column,
    unit_named,
)
from situcrete.modulus.record import MOST_SAMPLES, Record
from situcrete.modulus.settings import ModulusSettings

_OVER_RANGE = 1e30  # instruments write 9.9e37 or infinity
_WIDEST_GAP = 4  # intervals that may be bridged by a straight line
_STREAMED = 0x7FFF0000  # bytes; recorders that stream state this size or more
_LVM_SEGMENT = re.compile(rb"(?<=\n)(?=Channels[\t,])")
_RIGOL_SETTING = re.compile(r"\b(t0|tInc) *= *([-+.\deE]+) *([num]?s)?")


def read_channels(path: Path, settings: ModulusSettings) -> list[Record]:
    """A file's format is told from its content, not from its name."""
    data = read_bytes(path)
    binary = {
        b"RIFF": _read_wav,
        b"RIFX": _read_wav,
        b"RF64": _read_wav,
        b"TDSm": _read_tdms,
        b"\x93NUM": _read_npy,
    }
    channels = binary.get(data[:4], _read_text)(data, path.name, settings)
    if not channels:
        raise InputError("The record is empty: no channel holds samples", "Export it again", file=path.name)
    return channels


def _read_wav(data: bytes, name: str, settings: ModulusSettings) -> list[Record]:
    from scipy.io import wavfile

    if data[:4] != b"RF64":
        data = _with_wav_sizes(data, name)
    warnings.filterwarnings("ignore", "Chunk .* not understood", wavfile.WavFileWarning)
    try:
        rate, samples = wavfile.read(io.BytesIO(data))
    except (ValueError, struct.error, UnboundLocalError, ZeroDivisionError, TypeError) as error:
        raise InputError(f"The WAV file cannot be read ({error})", "Save it as PCM", file=name) from error
    _check_length(len(samples), name)
    time = np.arange(len(samples), dtype=np.float64) / (rate or _sample_rate(settings, name))
    columns = np.atleast_2d(samples.T.astype(np.float64))
    return [_evenly_spaced(time, values, str(number), name) for number, values in enumerate(columns, start=1)]


def _with_wav_sizes(data: bytes, name: str) -> bytes:
    """A recorder that streams cannot go back to write the sizes, and leaves 0 or a huge one."""
    order: Literal["little", "big"] = "little" if data[:4] == b"RIFF" else "big"
    stated, form, samples = int.from_bytes(data[4:8], order), data.find(b"fmt "), data.find(b"data") + 8
    if form < 0 or samples < 8 or samples < stated + 8 < _STREAMED:
        if stated + 8 > len(data):
            raise InputError("The WAV file is cut short", "Copy or save it again", file=name)
        return data
    frame = int.from_bytes(data[form + 20 : form + 22], order) or 1
    size = (len(data) - samples) // frame * frame
    sizes = (samples - 8 + size).to_bytes(4, order), size.to_bytes(4, order)
    return b"".join((data[:4], sizes[0], data[8 : samples - 4], sizes[1], data[samples : samples + size]))


def _read_npy(data: bytes, name: str, settings: ModulusSettings) -> list[Record]:
    """Samples alone, or a row or column for the times and for each channel."""
    try:
        array = np.atleast_2d(
            np.load(io.BytesIO(data), allow_pickle=False).astype(np.float64, casting="same_kind")
        )
        rows, samples = array.shape
    except (ValueError, TypeError, EOFError, MemoryError) as error:
        mend = "Save one array of real numbers, of one or two dimensions"
        raise InputError(f"The NumPy file cannot be read ({error})", mend, file=name) from error
    columns = list(array.T if rows > samples else array)
    if (place := time_column(columns)) is None:
        time = np.arange(max(rows, samples)) / _sample_rate(settings, name)
    else:
        time = _seconds(columns.pop(place), None, settings)
    signals = (values for values in columns if not counts_rows(values))
    return [_evenly_spaced(time, values, str(number), name) for number, values in enumerate(signals, start=1)]


def _read_tdms(data: bytes, name: str, settings: ModulusSettings) -> list[Record]:
    nptdms = require("nptdms", "tdms")
    try:
        groups = nptdms.TdmsFile.read(io.BytesIO(data)).groups()
        found = [[(each.name, each.properties, each[:]) for each in group.channels()] for group in groups]
    except Exception as error:  # npTDMS has no error type of its own
        raise InputError(f"The TDMS file cannot be read ({error})", "Export it again", file=name) from error
    channels = []
    for group in found:
        clock = np.empty(0)
        signals = []
        for title, properties, values in group:
            unit = unit_named(str(properties.get("unit_string", "")), alone=True)
            if values.dtype.kind == "M" and values.size:
                clock = (values - values[0]) / np.timedelta64(1, "s")
            elif values.dtype.kind not in "fiu" or values.size < 2:
                continue
            elif unit or names_time(title):
                clock = _seconds(values.astype(np.float64), unit or unit_named(title), settings)
            else:
                signals.append((title, properties, values.astype(np.float64)))
        for title, properties, values in signals:
            time = clock
            if clock.size != values.size:
                step = properties.get("wf_increment") or 1.0
                start = properties.get("wf_start_offset", 0.0)
                time = _labview_time(start + step * np.arange(values.size, dtype=np.float64), settings, name)
            channels.append(_evenly_spaced(time, values, title, name))
    return channels


def _labview_time(time: Floats, settings: ModulusSettings, name: str) -> Floats:
    """LabVIEW states a step of 1 for samples that it was given without their times."""
    return time / _sample_rate(settings, name) if counts_rows(time) else time


def _read_text(data: bytes, name: str, settings: ModulusSettings) -> list[Record]:
    if b"\n" not in data:
        data = data.replace(b"\r", b"\n")
    if b"LabVIEW Measurement" in data[:32] and len(parts := _LVM_SEGMENT.split(data)) > 2:
        return _read_lvm(
            [parse_text(parts[0] + part, name, settings.encoding) for part in parts[1:]], settings
        )
    text = parse_text(data, name, settings.encoding)
    if len(text.layout.titles) == 2 and "Increment" in text.layout.titles[0]:
        return _read_rigol(text)
    if text.layout.setting("xcolumns") or LVM_TIME in text.names:
        return _read_lvm([text], settings)
    found = _RIGOL_SETTING.findall(",".join(chain.from_iterable(text.layout.head[-1:])))
    stated = {label: (number, unit_named(unit) or "s") for label, number, unit in found}
    if stated and not names_time(text.names[0]):
        return _read_rigol_memory(text, stated)
    return _read_plain(text, settings)


def _read_plain(text: TextExport, settings: ModulusSettings) -> list[Record]:
    """A column of times and one for each channel, as Tektronix and Keysight write too."""
    time = _time_column(text, settings)
    return [_evenly_spaced(time, values, title, text.name) for title, values in text.signals()]


def _read_rigol(text: TextExport) -> list[Record]:
    """The first column counts samples, and the row of units gives the start and the step of time."""
    stated = dict(zip(*text.layout.titles, strict=False))
    start, step = (text.seconds(stated.get(label, "")) for label in ("Start", "Increment"))
    time = start + step * text.columns[0]
    return [_evenly_spaced(time, values, title, text.name) for title, values in text.signals()]


def _read_rigol_memory(text: TextExport, stated: dict[str, tuple[str, str]]) -> list[Record]:
    """Every column is a channel, and the header ends with "t0 = ..., tInc = ..."."""
    pairs = (stated.get(label, ("", "s")) for label in ("t0", "tInc"))
    start, step = (convert(text.seconds(number), unit, "s") for number, unit in pairs)
    time = start + step * np.arange(text.columns[0].size, dtype=np.float64)
    columns = zip(text.names, text.columns, strict=True)
    return [
        _evenly_spaced(time, values, re.sub(r"(?<=\d)\(?V\)?$", "", title), text.name)
        for title, values in columns
        if not np.isnan(values).all()
    ]


def _read_lvm(segments: list[TextExport], settings: ModulusSettings) -> list[Record]:
    """A segment that starts where the last one ended, by its times or by the clock, goes on with it."""
    captures = defaultdict[tuple[int, str], list[list[tuple[float, Record]]]](list)
    for text in segments:
        clock = text.layout.setting("time").replace(",", ".").split(":")
        stamp = sum(
            float(part) * 60**place
            for place, part in enumerate(clock[::-1])
            if part.replace(".", "", 1).isdecimal()
        )
        for channel, piece in _lvm_pieces(text, settings):
            own = captures[channel]
            if not own or not _goes_on(*own[-1][-1], stamp, piece):
                own.append([])
            own[-1].append((stamp, piece))
    return [
        replace(pieces[0][1], values=np.concatenate([piece.values for _, piece in pieces]), segment=number)
        for own in captures.values()
        for number, pieces in enumerate(own, start=1)
    ]


def _goes_on(last_stamp: float, last: Record, stamp: float, piece: Record) -> bool:
    duration = last.values.size * last.interval
    gap = min(abs(since - duration) for since in (piece.start - last.start, stamp - last_stamp))
    return abs(piece.interval / last.interval - 1) < 0.01 and gap < max(2 * last.interval, 0.002 * duration)


def _lvm_pieces(text: TextExport, settings: ModulusSettings) -> Iterator[tuple[tuple[int, str], Record]]:
    """Time is in the header, in one column, or before each channel. Under one header it may start again."""
    time = text.columns[0]
    if text.layout.setting("xcolumns") == "No":
        start, step = (text.seconds(text.layout.setting(label)) for label in ("x0", "deltax"))
        # Six decimals show a step under half a microsecond as 0, which states no more than a step of 1.
        time = start + (step or 1.0) * np.arange(time.size, dtype=np.float64)
    for place, (title, values) in enumerate(text.signals()):
        if title == LVM_TIME:
            time = values
            continue
        seconds = (
            _seconds(time, None, settings)
            if settings.time_unit != "s"
            else _labview_time(time, settings, text.name)
        )
        restarts = 1 + np.flatnonzero(np.diff(time) < 0)
        for times, part in zip(np.split(seconds, restarts), np.split(values, restarts), strict=True):
            yield (place, title), _evenly_spaced(times, part, title, text.name)


def _time_column(text: TextExport, settings: ModulusSettings) -> Floats:
    """The time of each row, in seconds."""
    if text.layout.width == 1:
        return np.arange(text.columns[0].size, dtype=np.float64) / _sample_rate(settings, text.name)
    return _seconds(text.columns[0], text.time_unit(), settings)


def _seconds(time: Floats, unit: str | None, settings: ModulusSettings) -> Floats:
    if unit is None and settings.sample_rate and counts_rows(time):
        return (time - max(float(time[0]), 0)) / settings.sample_rate  # counts below 0 precede the trigger
    return convert(time, unit or settings.time_unit.replace("u", "µ"), "s")


def _sample_rate(settings: ModulusSettings, name: str) -> float:
    if not settings.sample_rate:
        raise InputError("The record has no times", "Give `sample_rate`", file=name)
    return settings.sample_rate


def _check_length(samples: int, name: str) -> None:
    if samples > MOST_SAMPLES:
        cause = f"The record has more than the limit of {MOST_SAMPLES:,} samples"
        raise InputError(cause, "Export only the part with the pulse or the tap", file=name)


def _evenly_spaced(time: Floats, values: Floats, channel: str, name: str) -> Record:
    """A record from timed samples. Empty cells at its ends are left off, and small gaps are bridged."""
    _check_length(values.size, name)
    if not np.abs(values).max(initial=0) < _OVER_RANGE or not np.isfinite(time).all():
        if (np.abs(values) >= _OVER_RANGE).any():
            raise InputError("The record is clipped: samples are over range", "Lower the gain", file=name)
        filled = np.isfinite(time) & np.isfinite(values)
        time, values = time[filled], values[filled]
    if time.size < 2 or time[-1] <= time[0]:
        raise InputError("The record has no rising times", "Put time in the first column", file=name)
    record = Record(values, float(time[0]), float(time[-1] - time[0]) / (time.size - 1), channel)
    # Times are often printed to five figures only.
    tolerance = 0.25 * record.interval + 5e-5 * max(-time[0], time[-1])
    stride = 1 + time.size // 1000
    checked = time[::stride] - record.start
    if np.abs(checked - stride * record.interval * np.arange(checked.size)).max() <= tolerance:
        return record
    steps = np.diff(time)
    if steps.min() < 0 or steps.max() > max(_WIDEST_GAP * np.median(steps), 0.01 * (time[-1] - time[0])):
        mend = "Export one whole record, with time in the first column"
        raise InputError("The samples are not evenly spaced in time", mend, file=name)
    if steps.min() == 0:  # rounded times of even samples
        return record
    return Record(np.interp(record.time, time, values), record.start, record.interval, channel)
