"""Reading a user's file within limits, and writing one whole or not at all."""

import hashlib
import os
import re
import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from situcrete.core.errors import InputError
from situcrete.core.notices import Answer

LARGEST_FILE = 200_000_000  # bytes
NOT_WRITTEN = "not-written"
"""The code of the error for an output that cannot be written."""
OTHER_ENCODING = Answer("Name the file's code page", "encoding", "gbk", example=True)

_WITH_CHANNEL = re.compile(r"(.+\.\w+)\s*#\s*([^#.]+)")
_ON_WINDOWS = os.name == "nt"
_FORBIDDEN_ON_WINDOWS = re.compile(
    r'[<>:"|?*\x00-\x1f]|^(con|prn|aux|nul|com[1-9]|lpt[1-9])(?= *(\.|$))|(?<=[^.])[. ]$', re.IGNORECASE
)

FilePath = str | os.PathLike[str]


@dataclass(frozen=True)
class Upload:
    """A file that came through the page. Paths in it reach only the files in its own folder."""

    path: Path

    def __fspath__(self) -> str:
        return str(self.path)


def linked_names(cell: str) -> list[tuple[str, str, str]]:
    """Each link in "a.csv; b.csv#CH2": as it is written, its file, and its channel or ""."""
    links = filter(None, (part.strip(' "') for part in re.split(r"[;|\n]", cell)))
    return [
        (link, found[1], found[2]) if (found := _WITH_CHANNEL.fullmatch(link)) else (link, link, "")
        for link in links
    ]


def linked_path(origin: FilePath | None, written: str) -> Path:
    """The file that a path written inside `origin` means: relative to it, or absolute."""
    folder = Path() if origin is None else Path(origin).parent
    if isinstance(origin, Upload):
        name = PureWindowsPath(written).name
        return folder / (name if name.strip(". ") else "unnamed")
    return folder / written.replace("\\", "/")


def read_bytes(path: FilePath, largest: int = LARGEST_FILE, shrink: str = "Split it into parts") -> bytes:
    """shrink: what to do about a file of more than `largest` bytes."""
    file = Path(path)
    try:
        if not file.is_file():
            cause = "This is a folder, not a file" if file.is_dir() else "There is no such file"
            raise InputError(cause, "Check its name and folder", file=file.name or str(file))
        if file.stat().st_size > largest:
            cause = f"The file is larger than the limit of {largest / 1e6:g} MB"
            raise InputError(cause, shrink, file=file.name)
        return file.read_bytes()
    except OSError as error:
        cause = f"The file cannot be read ({error.strerror})"
        mend = "If it is open in Excel or another program, close it there. Else check its permissions"
        raise InputError(cause, mend, file=file.name) from error


def identify(given: object) -> str:
    """A file's name and hash, for a report."""
    if isinstance(given, list | tuple):
        return "; ".join(map(identify, given))
    if not isinstance(given, str | os.PathLike):
        return "given in Python"
    return f"{Path(given).name}, SHA-256 {hashlib.sha256(read_bytes(given)).hexdigest()}"


def paths_among(inputs: Iterable[object]) -> tuple[Path, ...]:
    """The files among a job's inputs, each of which may be several."""
    files = (file for given in inputs for file in (given if isinstance(given, list | tuple) else [given]))
    return tuple(Path(file).absolute() for file in files if isinstance(file, str | os.PathLike))


def check_targets(targets: Sequence[Path], inputs: Sequence[Path]) -> None:
    """Refuse to write where nothing can be, or over an input."""
    for target in targets:
        _check_name(target)
    if len({target.resolve() for target in targets}) < len(targets):
        raise InputError("Two outputs have the same name", "Give each its own")
    for target in targets:
        if not target.parent.is_dir():
            raise InputError(
                "The folder does not exist", "Make it, or choose another", file=str(target), code=NOT_WRITTEN
            )
        if target.exists() and any(path.exists() and target.samefile(path) for path in inputs):
            raise InputError(
                "This is an input, and is never overwritten", "Choose another name", file=target.name
            )


def _check_name(path: Path) -> None:
    """Windows would refuse some of these, and quietly write the others to a device or a hidden stream."""
    for part in path.parts[bool(path.anchor) :] if _ON_WINDOWS else ():
        if found := _FORBIDDEN_ON_WINDOWS.search(part):
            cause = f'Windows does not allow "{found[0]}" in this name'
            raise InputError(cause, "Choose another name", file=str(path), code=NOT_WRITTEN)


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """Text in the encoding that the user names, or else in UTF-8, UTF-16 or Windows' western one."""
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff")
        except (LookupError, ValueError) as error:
            raise InputError(
                f'The file cannot be read as "{encoding}"', file=name, answers=[OTHER_ENCODING]
            ) from error
    from charset_normalizer import from_bytes

    # With more candidates, a short cp1252 file is taken for cp1250. The threshold lets noisy tables pass.
    matches = from_bytes(data, cp_isolation=["ascii", "utf_8", "utf_16", "cp1252"], threshold=10)
    # Almost any bytes pass as cp1252, and it may score better on symbols, so it comes last.
    best = min(matches, key=lambda match: match.encoding == "cp1252", default=None)
    if best is None:
        raise InputError(
            "The file is not text in a known encoding",
            'Save it as "CSV UTF-8"',
            file=name,
            answers=[OTHER_ENCODING],
        )
    return str(best)


def make_folder(folder: Path) -> None:
    _check_name(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"The folder cannot be made ({error.strerror})",
            "Choose another",
            file=str(folder),
            code=NOT_WRITTEN,
        ) from error


def write_whole(path: FilePath, data: bytes) -> None:
    """Write beside the target and rename, so that an interrupt or a full disk leaves what was there."""
    _check_name(target := Path(path))
    partial = target.with_name(f".{secrets.token_hex(6)}.partial")
    try:
        try:
            with partial.open("xb") as stream:
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        mend = "Check that its folder exists, has room and may be written to"
        if isinstance(error, PermissionError) and os.access(target, os.F_OK):
            mend = "It may be open in Excel, Word or a PDF viewer. Close it, or choose another name"
        raise InputError(
            f"The file cannot be written ({error.strerror})", mend, file=str(target), code=NOT_WRITTEN
        ) from error
