"""A project as one file for a checker: a zip of its revisions, its issued documents and all their files."""

import io
import zipfile
import zlib
from typing import Any

from situcrete.core.errors import InputError
from situcrete.files.disk import LARGEST_FILE
from situcrete.files.saved import build_document, document, document_bytes
from situcrete.web.kinds import places_of
from situcrete.web.project import new_key, read_project
from situcrete.web.store import Issued, Revision, Store, safe_name

SUFFIX = ".situcrete"
LARGEST_UNPACKED = 5 * LARGEST_FILE
_FORMAT, _VERSION, _INDEX = "project export", 1, "project.json"


def zipped(files: dict[str, bytes]) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return stream.getvalue()


def exported(store: Store, key: str) -> bytes:
    issued, files = store.issued(key), {}
    names = {note.sha256: safe_name(f"{note.title}.pdf") for note in issued}
    revisions = []
    for revision in reversed(store.history(key)):
        project = revision.project()
        project.folder = ""  # a path on this computer is nothing to the checker
        names |= {file.sha256: file.name for file in project.all_files()}
        files[f"revisions/{revision.number}.json"] = project.to_bytes()
        revisions.append(revision[1:-1])
    files |= {f"files/{sha256}/{name}": store.read(sha256) for sha256, name in names.items()}
    index = document(_FORMAT, _VERSION, {"revisions": revisions, "issued": [note[1:] for note in issued]})
    return zipped({_INDEX: document_bytes(index)} | files)


def imported(store: Store, name: str, data: bytes) -> str:
    """Add the project beside those that are there, and give its key."""
    key = new_key()

    def add(index: dict[str, Any]) -> None:
        revisions = [_revision(archive, key, *row) for row in index["revisions"]]
        for member in archive.namelist():
            if member.startswith("files/"):
                store.keep("", archive.read(member))
        if not (revisions and store.add(revisions, [Issued(key, *row) for row in index["issued"]])):
            raise ValueError("its revisions are not numbered one by one")

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
                raise InputError(
                    f"It unpacks to more than the limit of {LARGEST_UNPACKED / 1e6:g} MB", file=name
                )
            build_document(archive.read(_INDEX), name, _FORMAT, _VERSION, add)
    except (zipfile.BadZipFile, zlib.error, KeyError, RuntimeError) as error:
        cause = "This is not a project that situcrete exported"
        raise InputError(cause, "To use a table, start a project and add it there", file=name) from error
    return key


def _revision(
    archive: zipfile.ZipFile, key: str, number: int, time: str, words: str, undo_to: int
) -> Revision:
    """A project from someone else follows no folder, and names no file outside its own."""
    project = read_project(archive.read(f"revisions/{number}.json"))
    project.folder = ""
    for part in (project.whole, *project.parts.values()):
        places_of(part.role)  # a part of no known role is damage
    for file in project.all_files():
        file.name, file.sha256 = safe_name(file.name), bytes.fromhex(file.sha256).hex()
    return Revision(key, int(number), str(time), str(words), int(undo_to), zlib.compress(project.to_bytes()))
