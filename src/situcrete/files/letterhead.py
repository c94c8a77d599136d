"""A firm's details and a job's photographs: what a report shows that no table holds."""

import io
import os
import warnings
from base64 import b64decode, b64encode
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from situcrete.core.errors import InputError
from situcrete.files.disk import FilePath, read_bytes
from situcrete.files.saved import build_document, document, load_document

if TYPE_CHECKING:
    from PIL.Image import Image

FIRM_VARIABLE = "SITUCRETE_FIRM"
MOST_PHOTOGRAPHS = 40
_KIND, _VERSION = "firm", 1
_PHOTOGRAPH_PIXELS, _LOGO_PIXELS = 1400, 600
_MOST_PIXELS = 80_000_000


@dataclass(frozen=True)
class Photograph:
    """`data` is JPEG or PNG, upright and at the size that a page needs."""

    name: str
    data: bytes
    width: int
    height: int


@dataclass(frozen=True)
class Letterhead:
    name: str = ""
    address: str = ""
    instruments: tuple[str, ...] = ()
    logo: Photograph | None = None
    photographs: tuple[Photograph, ...] = ()
    word_template: bytes = field(default=b"", repr=False, compare=False)
    """It is given for each run, and is stored nowhere."""

    def document(self) -> dict[str, Any]:
        """The firm's file. In a job's workbook it also holds the photographs."""
        images = {"logo": [self.logo] if self.logo else [], "photographs": self.photographs}
        packed = {
            key: [[image.name, b64encode(image.data).decode()] for image in group]
            for key, group in images.items()
        }
        return document(
            _KIND,
            _VERSION,
            {"name": self.name, "address": self.address, "instruments": self.instruments, **packed},
        )


def open_letterhead(firm: FilePath | None, photographs: Sequence[FilePath], stored: str = "") -> Letterhead:
    """What is given now, over what a reopened workbook `stored`, over the firm's usual file."""
    kept = (
        build_document(stored.encode(), "the workbook", _KIND, _VERSION, _build) if stored else Letterhead()
    )
    if firm := firm or (None if kept.name else os.environ.get(FIRM_VARIABLE)):
        kept = replace(load_document(firm, _KIND, _VERSION, _build), photographs=kept.photographs)
    if len(photographs) > MOST_PHOTOGRAPHS:
        raise InputError(f"There are more than the limit of {MOST_PHOTOGRAPHS} photographs")
    opened = tuple(_open(read_bytes(path), Path(path).name, _PHOTOGRAPH_PIXELS) for path in photographs)
    return replace(kept, photographs=opened or kept.photographs)


def open_logo(path: FilePath) -> Photograph:
    return _open(read_bytes(path), Path(path).name, _LOGO_PIXELS)


def _build(content: dict[str, Any]) -> Letterhead:
    logos, photographs = (
        tuple(
            _open(b64decode(data), str(name), _PHOTOGRAPH_PIXELS, stored=True) for name, data in content[key]
        )
        for key in ("logo", "photographs")
    )
    instruments = tuple(map(str, content["instruments"]))
    return Letterhead(
        str(content["name"]), str(content["address"]), instruments, next(iter(logos), None), photographs
    )


@contextmanager
def opened_picture(data: bytes, name: str, formats: str = "JPEG or PNG") -> Iterator["Image"]:
    """Whatever fails in decoding it becomes a refusal, which names the `formats` to save it in."""
    from PIL import Image

    limit = f"The picture has more than the limit of {_MOST_PIXELS / 1e6:g} million pixels"
    too_large = InputError(limit, "Save it at a lower resolution", file=name)
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            opened = Image.open(io.BytesIO(data), formats=("JPEG", "PNG"))
        if opened.width * opened.height <= _MOST_PIXELS:
            yield opened
            return
    except Image.DecompressionBombError:
        pass
    except (OSError, SyntaxError, ValueError) as error:
        raise InputError("The picture cannot be opened", f"Save it as {formats}", file=name) from error
    raise too_large


def _open(data: bytes, name: str, pixels: int, stored: bool = False) -> Photograph:
    """Saving it afresh also drops the camera's record of where it was taken."""
    from PIL import ImageOps

    with opened_picture(data, name) as opened:
        opened.thumbnail((pixels, pixels))
        opened.load()
        image, stream = ImageOps.exif_transpose(opened), io.BytesIO()
        if not stored:
            mode, kind = ("RGBA", "PNG") if opened.format == "PNG" else ("RGB", "JPEG")
            image.convert(mode).save(stream, kind, quality=85, exif=b"")
    return Photograph(name, stream.getvalue() or data, *image.size)
