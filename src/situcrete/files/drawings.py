"""A plan or an elevation, opened as a picture."""

import io
import threading
from dataclasses import dataclass
from pathlib import Path

from PIL import Image, ImageOps

from situcrete.core.errors import InputError
from situcrete.files.disk import FilePath, read_bytes
from situcrete.files.letterhead import opened_picture

LARGEST_DRAWING = 50_000_000  # bytes
_PIXELS = 2200  # along the longer side, roughly
_MM_PER_POINT = 25.4 / 72
_PDFIUM = threading.Lock()  # it serves one thread at a time


@dataclass(frozen=True, eq=False)
class Drawing:
    """`image` is grey, so that what is marked on it stands out.

    width, height: in `unit`, which is the file's own pixels, or mm on a PDF's sheet.
    """

    name: str
    image: Image.Image
    width: float
    height: float
    unit: str

    def png(self) -> bytes:
        self.image.save(stream := io.BytesIO(), "PNG")
        return stream.getvalue()


def open_drawing(path: FilePath, page: int = 1) -> Drawing:
    """A PNG, a JPEG, or one `page` of a PDF, counted from 1."""
    name = Path(path).name
    data = read_bytes(path, LARGEST_DRAWING, "Save the one sheet alone, or at a lower resolution")
    if b"%PDF-" in data[:1024]:
        drawing = _from_pdf(data, name, page)
    elif page > 1:
        raise InputError(f"A picture has no page {page}", "Leave out `drawing_page`", file=name)
    else:
        drawing = _from_picture(data, name)
    darkest, lightest = drawing.image.getextrema()
    if darkest == lightest:
        raise InputError("The drawing is blank", "Check the file, and its page", file=drawing.name)
    return drawing


def _from_picture(data: bytes, name: str) -> Drawing:
    with opened_picture(data, name, "PDF, PNG or JPEG") as opened:
        image = ImageOps.exif_transpose(opened)
        if image.mode == "I;16":
            image = image.point(lambda level: level / 256)
        grey, opacity = image.convert("LA").split()
    grey = Image.composite(grey, Image.new("L", grey.size, "white"), opacity)
    grey = grey.reduce(max(1, round(max(grey.size) / _PIXELS)))
    return Drawing(name, grey, image.width, image.height, "pixels")


def _from_pdf(data: bytes, name: str, page: int) -> Drawing:
    import pypdfium2

    try:
        with _PDFIUM, pypdfium2.PdfDocument(data) as document:
            if page > len(document):
                mend = f"Choose a `drawing_page` up to {len(document)}"
                raise InputError(f"The PDF has no page {page}", mend, file=name)
            sheet, title = document[page - 1], f"{name}, page {page}" if len(document) > 1 else name
            width, height = sheet.get_size()
            image = sheet.render(_PIXELS / max(width, height), grayscale=True).to_pil().copy()
    except pypdfium2.PdfiumError as error:
        if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise InputError("The PDF needs a password", "Print it to a new PDF", file=name) from error
        raise InputError("The PDF is damaged", "Export it again, or as PNG", file=name) from error
    return Drawing(title, image, width * _MM_PER_POINT, height * _MM_PER_POINT, "mm")
