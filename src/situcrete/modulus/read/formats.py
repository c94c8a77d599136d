"""A reader for each format of record. Each gives every channel that holds samples."""

import io
import re
import struct
import warnings
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Literal

import numpy as np

from situcrete.core.arrays import Floats
from situcrete.core.errors import InputError
from situcrete.core.extras import require
from situcrete.core.units import convert, find_unit, words
from situcrete.files.disk import decode, read_bytes
from situcrete.modulus.read.text import HEAD, Channel, read_columns, time_unit
from situcrete.modulus.record import MOST_SAMPLES, Record
from situcrete.modulus.settings import ModulusSettings

_OVER_RANGE = 1e30  # instruments write 9.9e37 or infinity
_WIDEST_GAP = 4  # intervals that may be bridged by a straight line
_STREAMED = 0x7FFF0000  # bytes; recorders that stream state this size or more
_NAMES_TIME = re.compile(r"(?i)time|tempo\b|tiempo|temps|zeit|zaman|时间|X_Value")
_SECONDS = r"([-+]?\d+(?:[.,]\d+)?(?:[eE][-+]?\d+)?) *([num]?s)?"
# The start and the step of time, in Rigol's export of its memory or of its screen, and in an LVM file.
_STATED_TIMES = [
    re.compile(rf"\bt0 *= *{_SECONDS}, *tInc *= *{_SECONDS}"),
    re.compile(rf"Start,Increment,?\s+Sequence(?:,[^,\d]*)*,{_SECONDS},{_SECONDS}"),
    re.compile(rf"\nX0[\t,]{_SECONDS}.*\nDelta_X[\t,]{_SECONDS}"),
]
_LVM_SEGMENT = re.compile(rb"(?<=\n)(?=Channels[\t,])")
_LVM_CLOCK = re.compile(rb"\nTime[\t,](\d+):(\d+):(\d+(?:[.,]\d+)?)")


def read_channels(path: Path, settings: ModulusSettings) -> list[Record]:
    """A file's format is told from its content, not from its name."""
    data, reader = read_bytes(path), _Reader(path.name, settings)
    if data.startswith(b"PK\x03\x04"):
        raise reader.error("A workbook is not read as a record", "Save its sheet as CSV")
    binary = dict.fromkeys((b"RIFF", b"RIFX", b"RF64"), reader.wav) | {
        b"TDSm": reader.tdms,
        b"\x93NUM": reader.npy,
    }
    if channels := list(binary.get(data[:4], reader.text)(data)):
        return channels
    raise reader.error("The record is empty: no channel holds samples")


class _Reader:
    """Reads one file's bytes."""

    def __init__(self, name: str, settings: ModulusSettings) -> None:
        self.name, self.settings = name, settings
        self.in_segments = False  # times that go back then begin another record

    def error(self, cause: str, mend: str = "Export it again") -> InputError:
        return InputError(cause, mend, file=self.name)

    def wav(self, data: bytes) -> Iterator[Record]:
        from scipy.io import wavfile

        warnings.filterwarnings("ignore", "Chunk .* not understood", wavfile.WavFileWarning)
        try:
            rate, samples = wavfile.read(
                io.BytesIO(data if data[:4] == b"RF64" else self._with_wav_sizes(data))
            )
        except (ValueError, struct.error, UnboundLocalError, ZeroDivisionError, TypeError) as error:
            raise self.error(f"The WAV file cannot be read ({error})", "Save it as PCM") from error
        for number, channel in enumerate(np.atleast_2d(samples.T), start=1):
            yield from self._timed(
                [Channel(str(number), None, channel.astype(float))], step=rate and 1 / rate
            )

    def _with_wav_sizes(self, data: bytes) -> bytes:
        """A recorder that streams cannot go back to write the sizes, and leaves 0 or a huge one."""
        order: Literal["little", "big"] = "little" if data[:4] == b"RIFF" else "big"
        stated, form, samples = int.from_bytes(data[4:8], order), data.find(b"fmt "), data.find(b"data") + 8
        if form < 0 or samples < 8 or samples < stated + 8 < _STREAMED:
            if stated + 8 > len(data):
                raise self.error("The WAV file is cut short", "Copy or save it again")
            return data
        frame = int.from_bytes(data[form + 20 : form + 22], order) or 1
        size = (len(data) - samples) // frame * frame
        sizes = (samples - 8 + size).to_bytes(4, order), size.to_bytes(4, order)
        return b"".join((data[:4], sizes[0], data[8 : samples - 4], sizes[1], data[samples : samples + size]))

    def npy(self, data: bytes) -> Iterator[Record]:
        """Samples alone, or a row or column for the times and for each channel."""
        try:
            array = np.atleast_2d(
                np.load(io.BytesIO(data), allow_pickle=False).astype(float, casting="same_kind")
            )
            rows, samples = array.shape
        except (ValueError, TypeError, EOFError, MemoryError) as error:
            mend = "Save one array of real numbers, of one or two dimensions"
            raise self.error(f"The NumPy file cannot be read ({error})", mend) from error
        return self._timed([Channel("", None, values) for values in (array.T if rows > samples else array)])

    def tdms(self, data: bytes) -> Iterator[Record]:
        nptdms = require("nptdms", "tdms")
        try:
            groups = nptdms.TdmsFile.read(io.BytesIO(data)).groups()
            found = [[(own.name, own.properties, own[:]) for own in group.channels()] for group in groups]
        except Exception as error:  # npTDMS has no error type of its own
            raise self.error(f"The TDMS file cannot be read ({error})") from error
        for group in found:
            clocks, signals = [], []
            for title, properties, values in group:
                unit = find_unit(str(properties.get("unit_string", "")), "s")
                if values.dtype.kind == "M":
                    unit, values = "s", (values - values[:1]) / np.timedelta64(1, "s")
                if values.dtype.kind in "fiu" and values.size > 1:
                    channel = Channel(
                        "time" if unit else title, unit or time_unit(title), values.astype(float)
                    )
                    if _names_time(channel):
                        clocks.append(channel)
                    else:
                        signals.append(
                            (channel, properties.get("wf_start_offset", 0), properties.get("wf_increment", 0))
                        )
            for signal, start, step in signals:
                own = [clock for clock in clocks if clock.values.size == signal.values.size]
                yield from self._timed([*own, signal], start, step)

    def text(self, data: bytes) -> Iterator[Record]:
        if b"\0" in data[:HEAD]:  # UTF-16, whatever the table's code page
            data, self.settings = decode(data, self.name).encode(), replace(self.settings, encoding=None)
        if b"\n" not in data:
            data = data.replace(b"\r", b"\n")
        self.in_segments = b"LabVIEW Measurement" in data[:32]
        return self._lvm(data) if self.in_segments else self._samples(data)

    def _samples(self, data: bytes) -> Iterator[Record]:
        head, times = data[:HEAD].decode("latin-1"), []
        for stated in _STATED_TIMES if "Inc" in head or "Delta_X" in head else ():
            if found := stated.search(head):
                pairs = found.group(1, 2), found.group(3, 4)
                times = [
                    convert(float(number.replace(",", ".")), time_unit(unit or "") or "s", "s")
                    for number, unit in pairs
                ]
        return self._timed(read_columns(data, self.name, self.settings.encoding), *times)

    def _lvm(self, data: bytes) -> Iterator[Record]:
        """A segment that starts where the last one ended, by its times or by the clock, goes on with it."""
        header, *segments = _LVM_SEGMENT.split(data)
        captures = defaultdict[str, list[list[Record]]](list)
        stamps: dict[str, float] = {}
        for segment in segments or [b""]:
            clock = _LVM_CLOCK.search(segment)
            stamp = sum(
                float(part.replace(b",", b".")) * 60**place
                for place, part in enumerate(clock.groups()[::-1] if clock else ())
            )
            for piece in self._samples(header + segment):
                own = captures[piece.channel]
                if not own or not _goes_on(own[-1][-1], piece, stamp - stamps[piece.channel]):
                    own.append([])
                own[-1].append(piece)
                stamps[piece.channel] = stamp
        for own in captures.values():
            for number, pieces in enumerate(own, start=1):
                yield replace(
                    pieces[0], values=np.concatenate([piece.values for piece in pieces]), segment=number
                )

    def _timed(self, columns: list[Channel], start: float = 0, step: float = 0) -> Iterator[Record]:
        """Each signal with its times: those of a column, or else those that `start` and `step` state."""
        columns = [column for column in columns if not np.isnan(column.values).all()]
        clocks = [place for place, column in enumerate(columns) if _names_time(column)]
        if not clocks and len(columns) > 1:
            rising = [place for place, column in enumerate(columns) if _rises(column.values)]
            # Times come before a mere count of the samples.
            clocks = sorted(rising, key=lambda place: _counts_rows(columns[place].values))[:1]
        signals = [
            place
            for place, column in enumerate(columns)
            if place not in clocks and not (clocks and _counts_rows(column.values))
        ]
        for number, place in enumerate(signals, start=1):
            title, _, values = columns[place]
            clock = Channel("", None, np.arange(values.size, dtype=float))
            if clocks:  # each channel may have a column of times before it
                clock = columns[max((other for other in clocks if other < place), default=clocks[0])]
            time = self._seconds(clock, start, step, counted=not clocks)
            restarts = 1 + np.flatnonzero(self.in_segments and np.diff(time) < 0)
            for times, part in zip(np.split(time, restarts), np.split(values, restarts), strict=True):
                yield self._evenly_spaced(times, part, title or str(number))

    def _seconds(self, clock: Channel, start: float, step: float, counted: bool) -> Floats:
        unit, rate = clock.unit or self.settings.time_unit.replace("u", "µ"), self.settings.sample_rate
        if not counted and (clock.unit or not _counts_rows(clock.values) or (unit != "s" and not rate)):
            return convert(clock.values, unit, "s")
        counts = clock.values - max(clock.values[0], 0)  # those below 0 precede the trigger
        if step not in (0, 1):  # LabVIEW states one of these where it has no times
            return start + step * counts
        if not rate:
            raise self.error("The record has no times", "Give `sample_rate`")
        return (start + counts) / rate

    def _evenly_spaced(self, time: Floats, values: Floats, channel: str) -> Record:
        """A record from timed samples. Empty cells at its ends are left off, and small gaps are bridged."""
        if values.size > MOST_SAMPLES:
            cause = f"The record has more than the limit of {MOST_SAMPLES:,} samples"
            raise self.error(cause, "Export only the part with the pulse or the tap")
        if not np.abs(values).max(initial=0) < _OVER_RANGE or not np.isfinite(time).all():
            if (np.abs(values) >= _OVER_RANGE).any():
                raise self.error("The record is clipped: samples are over range", "Lower the gain")
            filled = np.isfinite(time) & np.isfinite(values)
            time, values = time[filled], values[filled]
        if time.size < 2 or time[-1] <= time[0]:
            raise self.error("The record has no rising times", "Put time in the first column")
        record = Record(values, float(time[0]), float(time[-1] - time[0]) / (time.size - 1), channel)
        # Times are often printed to five figures only.
        tolerance = 0.25 * record.interval + 5e-5 * max(-time[0], time[-1])
        if np.abs(time - record.time).max() <= tolerance:
            return record
        steps = np.diff(time)
        if steps.min() < 0 or steps.max() > max(_WIDEST_GAP * np.median(steps), 0.01 * (time[-1] - time[0])):
            raise self.error("The samples are not evenly spaced in time", "Export one whole record")
        if steps.min() == 0:  # rounded times of even samples
            return record
        return replace(record, values=np.interp(record.time, time, values))


def _goes_on(last: Record, piece: Record, later_by_clock: float) -> bool:
    duration = last.values.size * last.interval
    gap = min(abs(since - duration) for since in (piece.start - last.start, later_by_clock))
    return abs(piece.interval / last.interval - 1) < 0.01 and gap < max(2 * last.interval, 0.002 * duration)


def _names_time(column: Channel) -> bool:
    """A "T" may be a temperature, so it needs its unit."""
    return bool(_NAMES_TIME.match(column.name) or (column.unit and words(column.name)[:1] == ("t",)))


def _rises(column: Floats) -> bool:
    """Rounded times may repeat, and those of a second capture start again."""
    steps = np.diff(column[:HEAD])
    return bool(
        np.count_nonzero(steps < 0) <= 1 + steps.size // 100 and 2 * np.count_nonzero(steps > 0) > steps.size
    )


def _counts_rows(column: Floats) -> bool:
    return column.size > 2 and bool((np.diff(column[:100]) == 1).all())
