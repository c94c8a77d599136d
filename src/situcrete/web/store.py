"""Every project's revisions, files and issued documents, in one SQLite file.

Nothing in it is ever rewritten, and each change is one transaction, so a kill loses at most that change.
No connection outlasts a call, because Windows cannot move or delete an open file.
"""

import hashlib
import json
import re
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path, PurePath, PureWindowsPath
from typing import Any, NamedTuple

from situcrete.core.errors import InputError
from situcrete.files.disk import make_folder
from situcrete.web.project import ConflictError, File, Project, merged, new_key, read_project

FILE_NAME, FORMAT_VERSION = "projects.sqlite", 1
_LONGEST_NAME = 100
_TABLES = f"""
CREATE TABLE IF NOT EXISTS revisions
    (key TEXT, number INTEGER, time TEXT, words TEXT, undo_to INTEGER, state BLOB, PRIMARY KEY (key, number));
CREATE TABLE IF NOT EXISTS files (sha256 TEXT PRIMARY KEY, data BLOB);
CREATE TABLE IF NOT EXISTS issued (key TEXT, number INTEGER, time TEXT, person TEXT, title TEXT,
    revision INTEGER, sha256 TEXT, part TEXT, released REAL, by_maturity INTEGER, PRIMARY KEY (key, number));
CREATE TABLE IF NOT EXISTS memory (topic TEXT PRIMARY KEY, value TEXT);
PRAGMA user_version = {FORMAT_VERSION};
"""


class Revision(NamedTuple):
    """words: what was changed. undo_to: the revision that Undo goes back to, or 0."""

    key: str
    number: int
    time: str
    words: str
    undo_to: int
    state: bytes

    def project(self) -> Project:
        return read_project(zlib.decompress(self.state))


class Issued(NamedTuple):
    """A document as it was issued, and the revision that made it.

    released: the target of a note that releases a pour; None for any other document.
    by_maturity: that target is a maturity, and not a strength.
    """

    key: str
    number: int
    time: str
    person: str
    title: str
    revision: int
    sha256: str
    part: str
    released: float | None
    by_maturity: bool


class Store:
    def __init__(self, folder: Path) -> None:
        make_folder(folder)
        self.folder = folder
        with self._connection() as connection:
            version = connection.execute("PRAGMA user_version").fetchone()[0]
            if version > FORMAT_VERSION:
                cause = f"These projects have format version {version}; the newest known is {FORMAT_VERSION}"
                raise InputError(cause, "Upgrade situcrete", file=str(folder))
            connection.executescript(_TABLES)

    def latest(self) -> list[Revision]:
        """Each project's last revision, the newest first."""
        last = "SELECT key, max(number) FROM revisions GROUP BY key"
        return self._revisions(f"(key, number) IN ({last}) ORDER BY rowid DESC")

    def history(self, key: str) -> list[Revision]:
        """The newest first."""
        return self._revisions("key = ? ORDER BY number DESC", key)

    def revision(self, key: str, number: int | None = None) -> Revision | None:
        """By default the last."""
        which = "key = ? AND number = coalesce(?, number) ORDER BY number DESC LIMIT 1"
        return next(iter(self._revisions(which, key, number)), None)

    def create(self, project: Project, words: str, key: str = "") -> str:
        key = key or new_key()
        self.add([Revision(key, 1, now(), words, 0, zlib.compress(project.to_bytes()))], [])
        return key

    def change(self, seen: Revision, project: Project, words: str, undo_to: int | None = None) -> None:
        """Keep `project`, which is the revision `seen` with one change, along with any made since.

        With `undo_to`, the change continues or undoes that of `seen`.
        """
        while last := self.revision(seen.key):
            is_next = last.number == seen.number
            state = (project if is_next else merged(seen.project(), project, last.project())).to_bytes()
            if state == zlib.decompress(last.state):
                return
            back = undo_to if is_next and undo_to is not None else last.number
            if self.add([Revision(seen.key, last.number + 1, now(), words, back, zlib.compress(state))], []):
                return

    def add(self, revisions: list[Revision], issued: list[Issued]) -> bool:
        """All of them; or none, if another tab or copy of the app has just taken one of their numbers."""
        with self._connection() as connection:
            try:
                connection.executemany("INSERT INTO revisions VALUES (?, ?, ?, ?, ?, ?)", revisions)
                connection.executemany("INSERT INTO issued VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", issued)
            except sqlite3.IntegrityError:
                connection.rollback()
                return False
        return True

    def go_back(self, seen: Revision, number: int, words: str, is_undo: bool) -> None:
        """Make an earlier revision the last. No change that the user has not seen is ever undone."""
        earlier = self.revision(seen.key, number)
        if earlier is None:
            raise InputError("There is nothing to undo")
        undo_to = earlier.undo_to if is_undo else seen.number
        if not self.add([Revision(seen.key, seen.number + 1, now(), words, undo_to, earlier.state)], []):
            raise ConflictError

    def issued(self, key: str) -> list[Issued]:
        return [Issued(*row) for row in self._rows("SELECT * FROM issued WHERE key = ? ORDER BY number", key)]

    def keep(self, name: str, data: bytes) -> File:
        sha256 = hashlib.sha256(data).hexdigest()
        self._rows("INSERT OR IGNORE INTO files VALUES (?, ?)", sha256, zlib.compress(data, level=1))
        return File(safe_name(name), sha256)

    def read(self, sha256: str) -> bytes:
        for (data,) in self._rows("SELECT data FROM files WHERE sha256 = ?", sha256):
            return zlib.decompress(data)
        raise InputError("A file of this project is missing from the store", "Add the file again")

    def remember(self, topic: str, value: Any) -> None:
        """Keep what is no part of a revision, such as a result that is slow to work out again."""
        self._rows("INSERT OR REPLACE INTO memory VALUES (?, ?)", topic, json.dumps(value))

    def recall(self, topic: str, default: Any = None) -> Any:
        rows = self._rows("SELECT value FROM memory WHERE topic = ?", topic)
        return json.loads(rows[0][0]) if rows else default

    def _revisions(self, which: str, *values: object) -> list[Revision]:
        return [Revision(*row) for row in self._rows(f"SELECT * FROM revisions WHERE {which}", *values)]

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._connection() as connection:
            return connection.execute(query, values).fetchall()

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        path = self.folder / FILE_NAME
        try:
            with closing(sqlite3.connect(path, timeout=30)) as connection, connection:
                yield connection
        except sqlite3.DatabaseError as error:
            mend = "Check that the disk has room and that you may write to the folder, or restore a copy"
            raise InputError(
                f"The projects cannot be read or saved ({error})", mend, file=str(path)
            ) from error


def now() -> str:
    return f"{datetime.now():%Y-%m-%d %H:%M}"


def safe_name(name: str) -> str:
    """A file's name with no folder, as Windows allows it and as one cell of a table can give it."""
    plain = PurePath(re.sub(r'[<>:"|?*;\x00-\x1f]', "_", PureWindowsPath(name).name).strip(". ") or "unnamed")
    stem = re.sub(r"(?i)^(?=(con|prn|aux|nul|com\d|lpt\d) *(\.|$))", "_", plain.stem)
    return stem[:_LONGEST_NAME] + plain.suffix[:_LONGEST_NAME]
