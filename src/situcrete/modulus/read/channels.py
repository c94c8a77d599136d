"""Which of a file's channels is the receiver's, and when the pulse was sent."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np
from scipy.ndimage import morphological_gradient

from situcrete.core.arrays import Floats
from situcrete.core.errors import InputError
from situcrete.core.glossary import key
from situcrete.modulus.read.formats import read_channels
from situcrete.modulus.record import Link, NoNumberError, Record, reading
from situcrete.modulus.settings import ModulusSettings

_LONGEST_RISE = 2e-6  # seconds; a sine of 54 kHz takes 1.8 µs
_LVM, _MOST_CAPTURES = ".lvm", 32
_DIGITAL = r"D\d+(-D\d+)?"


def captures(link: Link, settings: ModulusSettings) -> list[Link]:
    """The separate captures in an LVM file are repeats. Any fault is reported when each is opened."""
    count = 1
    if link.path.suffix.lower() == _LVM:
        with suppress(InputError):
            count = max(record.segment for record in read_channels(link.path, settings))
    if not 1 < count <= _MOST_CAPTURES:
        return [link]
    return [
        replace(link, written=f"{link.written}, segment {number}", segment=number)
        for number in range(1, count + 1)
    ]


def open_record(link: Link, settings: ModulusSettings) -> Record:
    """The receiver's channel, with time counted from the trigger."""
    with reading(link.path):
        channels = read_channels(link.path, settings)
        if link.segment:
            channels = [record for record in channels if record.segment == link.segment]
        elif any(record.segment > 1 for record in channels):
            mend = f"Save at most {_MOST_CAPTURES} in a file whose name ends with {_LVM}"
            raise InputError("The file holds separate captures", mend)
        return _received(channels, link, settings)


def _received(channels: list[Record], link: Link, settings: ModulusSettings) -> Record:
    trigger, sender = link.trigger, None
    if settings.trigger_channel and len(channels) > 1:
        sender = named_channel(channels, settings.trigger_channel)
        channels = [record for record in channels if record is not sender]
    wanted = link.channel or (settings.channel if len(channels) > 1 else "")
    last, leader = receiver_and_sender(channels)
    record = named_channel(channels, wanted) if wanted else last
    if math.isnan(trigger):
        # Times that start at zero were counted from the first sample, not from the pulse.
        if not sender and leader and record is last and record.start == 0:
            if _is_sharp(leader):
                sender = leader
            elif not wanted:
                raise NoNumberError(
                    f"channels {leader.channel} and {last.channel} both hold a wave; "
                    f'name the receiver, as in "{link.path.name}#{last.channel}"'
                )
        trigger = leading_edge(sender) if sender else 0.0
    return replace(record, start=record.start - trigger)


def named_channel(channels: Sequence[Record], wanted: str) -> Record:
    """The channel with this name, or else this number: "2" finds "CH2", or failing that the second."""
    for record in channels:
        own = key(record.channel).removeprefix("ch")
        if key(wanted).removeprefix("ch") in (own, own.removesuffix("v")):  # Rigol adds the unit
            return record
    if wanted.isdecimal() and 1 <= int(wanted) <= len(channels):
        return channels[int(wanted) - 1]
    names = ", ".join(record.channel for record in channels)
    raise InputError(f'There is no channel "{wanted}"', f"Choose from: {names}")


def receiver_and_sender(channels: Sequence[Record]) -> tuple[Record, Record | None]:
    """The channel whose activity comes last and, if there is one, the pulse or blow that led it."""
    analogue = [record for record in channels if not re.fullmatch(_DIGITAL, record.channel)] or list(channels)
    if len(analogue) == 1:
        return analogue[0], None
    # A channel of noise alone is active all the time, and goes with the flat ones.
    struck = [record for record in analogue if _crest_factor(record) > 3] or analogue
    ranked = sorted(struck, key=_centre_of_change)
    return ranked[-1], ranked[0] if len(ranked) == 2 else None


def _is_sharp(record: Record) -> bool:
    """Whether a channel starts as a sender's pulse does, and no wave that has crossed a specimen."""
    rise = leading_edge(record, 0.7) - leading_edge(record, 0.15)
    return rise <= max(_LONGEST_RISE, 2 * record.interval)


def leading_edge(record: Record, share: float = 0.5) -> float:
    """When a sender's pulse first passes this share of its height, in seconds."""
    size = np.abs(record.values - record.values[0])
    index = int((size >= share * size.max()).argmax())
    climb = size[index] - size[index - 1]
    back = (size[index] - share * size.max()) / climb if index and climb else 0.0
    return record.start + (index - float(back)) * record.interval


def _changes(record: Record) -> Floats:
    """The range of the signal in each of 200 stretches, and over into the next."""
    stretch = max(2, record.values.size // 200)
    return morphological_gradient(record.values, (2 * stretch,))[::stretch]


def _crest_factor(record: Record) -> float:
    changes = _changes(record)
    return float(changes.max() / (np.quantile(changes, 0.05) + 1e-30))


def _centre_of_change(record: Record) -> float:
    changes = _changes(record)
    weights = (changes - changes.min()) ** 2
    return float(weights @ np.arange(weights.size) / (weights.sum() + 1e-300))
