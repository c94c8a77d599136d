"""A firm's own Word document, into which a report is written."""

import io
import zipfile
from pathlib import Path

from situcrete.core.errors import InputError
from situcrete.files.disk import FilePath, read_bytes

_LARGEST = 50_000_000  # bytes, packed or unpacked
_PARTS_LIST = "[Content_Types].xml"


def open_word_template(path: FilePath) -> bytes:
    """The file as a .docx that is known to open. A .dotx differs only in the type that it declares."""
    import docx

    data, name, stream = read_bytes(path), Path(path).name, io.BytesIO()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as given, zipfile.ZipFile(stream, "w") as copy:
            if sum(part.file_size for part in given.infolist()) > _LARGEST:
                cause = f"The Word template unpacks to more than the limit of {_LARGEST / 1e6:g} MB"
                raise InputError(cause, "Compress its pictures in Word", file=name)
            for part in given.namelist():
                content = given.read(part)
                if part == _PARTS_LIST:
                    content = content.replace(b".template.main+xml", b".document.main+xml")
                copy.writestr(part, content)
        docx.Document(stream)
    except InputError:
        raise
    except Exception as error:  # a damaged file can fail anywhere in the zip's or the XML's reader
        mend = "Save it from Word as .docx or .dotx, with no password and no macros"
        raise InputError("The Word template cannot be opened", mend, file=name) from error
    return stream.getvalue()
