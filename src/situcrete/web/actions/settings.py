"""Actions that set a job's options: typing in its fields, and answering its questions."""

from flask import request

from situcrete.core.errors import InputError
from situcrete.core.notices import Answer
from situcrete.core.settings import STATEMENTS
from situcrete.core.wording import listed
from situcrete.web import fields
from situcrete.web.calls import ABOUT_A_TABLE
from situcrete.web.visit import Visit
from situcrete.web.words import label


def type_in(visit: Visit) -> str:
    """The fields of the screen's job, or else those of the whole project."""
    screen, form, before = visit.screen, request.form, visit.typed
    options = fields.typed_options(screen.job) if screen.command else fields.PROJECT_FIELDS
    changes = fields.changed(options.values(), form, before)
    for name in form.keys() & {"log", "verification"}:  # the names that a pour's files go by
        if form[name] != before.get(name, ""):
            changes[name] = form[name]
    if "units" in changes:
        fields.set_units(visit.project, changes["units"])
    fields.fill_in(visit.project, visit.part, screen, changes)
    said = (f'{label(name)} to "{text[:60]}"' for name, text in changes.items())
    return f"Set {listed(said)}"


def answer(visit: Visit) -> str:
    """An answer is kept exactly as its question offered it, so that it covers only what that showed."""
    form = request.form
    typed = form.get("typed", "").strip()
    if "typed" in form and not typed:
        raise InputError("The answer is empty", "Type it beside the button")
    return give(visit, Answer(form["label"], form["setting"], form["value"] + typed + form.get("after", "")))


def exclude_core(visit: Visit) -> str:
    location, reason = request.form["location"], request.form["reason"].strip()
    return give(visit, Answer(f"The core at {location} is excluded", "exclude_core", f"{location}={reason}"))


def give(visit: Visit, given: Answer) -> str:
    """Into its field, if it has one to itself. Any other is listed among the part's answers."""
    part, field = visit.part, fields.typed_options(visit.screen.job).get(given.setting)
    if field and not field.many and given.setting not in ABOUT_A_TABLE:
        fields.fill_in(visit.project, part, visit.screen, {given.setting: given.value})
    else:
        part.answers = [*(earlier for earlier in part.answers if _subject(earlier) != _subject(given)), given]
    return f"Answered “{given.label}” ({given.value})"


def _subject(given: Answer) -> tuple[str, str]:
    """The same for "14=data" and "14=ignore", of which only the later stands."""
    return given.setting, given.value.rsplit("=", 1)[0] if given.setting in STATEMENTS else given.value


def withdraw_answer(visit: Visit) -> str:
    withdrawn = visit.part.answers.pop(int(request.form["at"]))
    return f"Withdrew “{withdrawn.label}”"


ACTIONS = (type_in, answer, exclude_core, withdraw_answer)
