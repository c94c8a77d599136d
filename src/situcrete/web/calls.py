"""From a part of a project to the call of its job, and from the call to its result."""

import hashlib
import json
import shutil
import tempfile
import weakref
from dataclasses import asdict, dataclass, replace
from functools import cached_property, lru_cache
from itertools import chain
from pathlib import Path
from typing import Any

from situcrete.commands import all_jobs
from situcrete.core.errors import InputError
from situcrete.core.notices import Answer, Notice, Place
from situcrete.core.settings import STATEMENTS, options_of
from situcrete.core.version import __version__
from situcrete.core.wording import listed
from situcrete.files.disk import Upload, write_whole
from situcrete.files.resume import SECOND_INPUT_SHEET
from situcrete.jobs.job import FOR_THE_REPORT, Job
from situcrete.result import Result
from situcrete.tables.grid import open_grid
from situcrete.web.fields import typed_options
from situcrete.web.kinds import PHOTO, RECORDS, Screen
from situcrete.web.project import File, Part, Project
from situcrete.web.store import Store
from situcrete.web.tasks import Tasks
from situcrete.web.warming import await_warm_up

_EDITS_LISTED = 200
ABOUT_A_TABLE = (*STATEMENTS, "sheet", "second_sheet", "encoding")
_OF_THE_TABLE = ("target", "group", "inputs")  # a comparison's other settings need not suit one model


@dataclass(frozen=True)
class Call:
    """All that a result depends on. `register` is the text of a site's, which the page writes itself."""

    command: str
    files: dict[str, list[File]]
    options: dict[str, Any]
    register: str = ""

    @property
    def job(self) -> Job:
        return all_jobs()[self.command]

    @cached_property
    def key(self) -> str:
        return hashlib.sha256(json.dumps([__version__, asdict(self)]).encode()).hexdigest()

    def __hash__(self) -> int:
        return hash(self.key)

    @property
    def lacks_files(self) -> bool:
        return any(place.required and place.name not in self.files for place in self.job.inputs)


def typed_for(project: Project, part: Part, screen: Screen) -> dict[str, str]:
    """What a screen's fields hold."""
    compared = part.typed("compare") if screen.command in ("explain", "fit") else {}
    taken_over = {name: text for name, text in compared.items() if name in _OF_THE_TABLE}
    return taken_over | part.typed(screen.settings) | project.options


def may_answer(job: Job, answer: Answer) -> bool:
    """A project may come from someone else, so no answer may name a path on this computer."""
    option = options_of(job.settings).get(answer.setting)
    return option is not None and (not option.local or option.name in ABOUT_A_TABLE)


def call_of(project: Project, part: Part, screen: Screen) -> Call:
    """The engineer's own text is left out, since it changes no result."""
    job = screen.job
    typed = typed_for(project, part, screen)
    # Every field is given, so that a workbook's own settings never show through an emptied one.
    options: dict[str, Any] = {
        name: "" if option.prose else typed.get(name, "") for name, option in typed_options(job).items()
    }
    for answer in part.answers:
        if may_answer(job, answer):
            option = options_of(job.settings)[answer.setting]
            earlier = options.get(option.name, "") if option.many else ""
            options[option.name] = option.separator.join(filter(None, (earlier, answer.value)))
    options["caption"] = [photo.caption or Path(photo.name).stem for photo in part.held(PHOTO.name)]
    places = (place.name for place in (*job.inputs, *FOR_THE_REPORT, RECORDS))
    files = {name: held for name in places if (held := part.held(name) or project.whole.held(name))}
    if options.get("second_sheet") == SECOND_INPUT_SHEET:
        # Our workbook holds both tables, and the job finds the second by itself unless it was edited.
        first = files.get(job.inputs[0].name)
        files = {name: held for name, held in files.items() if held is first or held != first}
    return Call(job.command, files, options)


class Workspace:
    """The store, and the work on it. Files are unpacked under `scratch` for the jobs to read."""

    def __init__(self, store: Store, scratch: Path) -> None:
        self.store, self.scratch, self.tasks = store, scratch, Tasks()
        self.grid = lru_cache(maxsize=16)(open_grid)
        self.execute = lru_cache(maxsize=8)(self._execute)

    def on_disk(self, file: File) -> Upload:
        """For a reader that takes a path."""
        path = self.scratch / file.sha256[:16] / file.name
        if not path.exists():
            path.parent.mkdir(exist_ok=True)
            write_whole(path, self.store.read(file.sha256))
        return Upload(path)

    def _execute(self, call: Call) -> Result:
        await_warm_up()
        folder = Path(tempfile.mkdtemp(dir=self.scratch))
        try:
            result = call.job.execute(self._unpack(call, folder), call.options)
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise
        result = with_edits_told(result, call.files)
        if PHOTO.name not in call.files:  # a workbook's own have been removed on the page
            result = replace(result, letterhead=replace(result.letterhead, photographs=()))
        # A figure may read its record again, so the files stay for as long as the result does.
        weakref.finalize(result, shutil.rmtree, folder, ignore_errors=True)
        return result

    def _unpack(self, call: Call, folder: Path) -> dict[str, Any]:
        """Each input in a folder of its own. A table finds the files that it names beside it."""
        given: dict[str, Any] = {}
        for place in (*call.job.inputs, *FOR_THE_REPORT):
            own = [(file.name, self.store.read(file.sha256)) for file in call.files.get(place.name, ())]
            if call.register and place.name == "register":
                own = [("register.csv", call.register.encode())]
            for record in call.files.get(RECORDS.name, ()) if place.links and own else ():
                _write(folder / f"{place.name}-0" / record.name, self.store.read(record.sha256))
            paths = [
                _write(folder / f"{place.name}-{at}" / name, data) for at, (name, data) in enumerate(own)
            ]
            if paths:
                given[place.name] = tuple(paths) if place.many else paths[0]
        return given


def _write(path: Path, data: bytes) -> Upload:
    try:
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(data)
    except (OSError, UnicodeError) as error:  # the system's encoding may lack a letter of the name
        mend = "Give it a short, plain name, and check that the disk has room"
        raise InputError("The file cannot be unpacked", mend, file=path.name) from error
    return Upload(path)


def with_edits_told(result: Result, files: dict[str, list[File]]) -> Result:
    """A report says which cells are not as their file came."""
    notices = list(result.notices)
    for file in chain(*files.values()):
        if edits := [f"{cell} (was {before})" if before else cell for cell, before in file.edits.items()]:
            text = f"Entered by hand in {file.name}: {listed(edits, _EDITS_LISTED)}."
            notices.append(Notice("typed-on-the-page", "note", text, Place(file.name)))
    return replace(result, notices=tuple(notices))
