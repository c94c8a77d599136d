"""A project at one revision: plain data, which names its files by their hashes."""

import json
import secrets
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import Any

from situcrete.core.errors import InputError
from situcrete.core.notices import Answer
from situcrete.core.wording import folded
from situcrete.files.saved import build_document, document

FORMAT, FORMAT_VERSION = "project", 1
WHOLE = "project"
"""The key and the role of the part that holds whatever concerns the whole project."""


class ConflictError(InputError):
    def __init__(self) -> None:
        super().__init__(
            "This was changed meanwhile, in another tab or window, so your last change was not saved",
            "The page now shows the project as it stands. Make the change again if you still want it",
        )


@dataclass
class File:
    """One of the user's files.

    is_new: it is a table that has just come in, and the user is yet to see how it is read.
    edits: the cells that were typed into on the page, each with what it first held.
    """

    name: str
    sha256: str
    caption: str = ""
    is_new: bool = False
    edits: dict[str, str] = field(default_factory=dict)


@dataclass
class Part:
    """A survey, a mix, a pour, a batch or a table, with all that belongs to it alone.

    files: by the name of the job's input. options: as typed, by a screen's `settings` and then by name.
    answers: those that have no field of their own. mix: the key of a pour's mix.
    planned: the locations of a survey that are to be drilled, in order.
    """

    role: str
    name: str
    files: dict[str, list[File]] = field(default_factory=dict)
    options: dict[str, dict[str, str]] = field(default_factory=dict)
    answers: list[Answer] = field(default_factory=list)
    mix: str = ""
    planned: list[str] = field(default_factory=list)

    def held(self, place: str) -> list[File]:
        return self.files.setdefault(place, [])

    def typed(self, settings: str) -> dict[str, str]:
        return self.options.setdefault(settings, {})


@dataclass
class Project:
    """folder: the one that a site follows. withdrawn: the numbers of issued documents that are withdrawn."""

    kind: str
    name: str
    parts: dict[str, Part] = field(default_factory=lambda: {WHOLE: Part(WHOLE, "Project")})
    example: bool = False
    deleted: bool = False
    folder: str = ""
    withdrawn: list[int] = field(default_factory=list)

    @property
    def whole(self) -> Part:
        return self.parts[WHOLE]

    @property
    def options(self) -> dict[str, str]:
        """The units and the report's heading, which every part shares."""
        return self.whole.typed(WHOLE)

    @property
    def tray(self) -> list[File]:
        """The files that the user has yet to place."""
        return self.whole.held("tray")

    @property
    def first(self) -> str:
        """The key of the part that the project opens at."""
        return next((key for key in self.parts if key != WHOLE), WHOLE)

    def add(self, role: str, name: str) -> str:
        """Add a part, and give its key."""
        self.parts[key := secrets.token_hex(5)] = Part(role, name)
        return key

    def having(self, role: str) -> dict[str, Part]:
        return {key: part for key, part in self.parts.items() if part.role == role}

    def named(self, role: str, name: str) -> str:
        """The key of the part with this name, whatever its capitals and spaces; or else ""."""
        return next((key for key, part in self.having(role).items() if folded(part.name) == folded(name)), "")

    def all_files(self) -> Iterator[File]:
        for part in self.parts.values():
            for files in part.files.values():
                yield from files

    def to_bytes(self) -> bytes:
        return json.dumps(document(FORMAT, FORMAT_VERSION, {"project": self._content()})).encode()

    def _content(self) -> dict[str, Any]:
        """Without empty places, so that merely looking at one is no change."""
        content = asdict(self)
        for part in content["parts"].values():
            for name in ("files", "options"):
                part[name] = {key: held for key, held in part[name].items() if held}
        return content


def new_key() -> str:
    """Of a project. It is part of the project's address, which nobody can guess."""
    return secrets.token_hex(16)


def read_project(data: bytes) -> Project:
    return build_document(data, "the project", FORMAT, FORMAT_VERSION, lambda whole: _build(whole["project"]))


def merged(seen: Project, ours: Project, theirs: Project) -> Project:
    """Both our change to the project as we had `seen` it, and theirs. Raises if they touch the same thing."""
    return _build(_merge(seen._content(), ours._content(), theirs._content()))


def _merge(seen: Any, ours: Any, theirs: Any) -> Any:
    if ours in (seen, theirs):
        return theirs
    if theirs == seen:
        return ours
    if not (isinstance(ours, dict) and isinstance(theirs, dict)):
        raise ConflictError
    both = {key: _merge((seen or {}).get(key), ours.get(key), theirs.get(key)) for key in theirs | ours}
    return {key: value for key, value in both.items() if value is not None}


def _build(content: dict[str, Any]) -> Project:
    parts = {key: Part(**part) for key, part in content.pop("parts").items()}
    for part in parts.values():
        part.files = {place: [File(**file) for file in files] for place, files in part.files.items()}  # type: ignore[arg-type]
        part.answers = [Answer(**answer) for answer in part.answers]  # type: ignore[arg-type]
    return Project(parts=parts, **content)
