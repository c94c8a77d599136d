"""What must be settled before a release, and what stands beside the verdict."""

from dataclasses import replace
from datetime import timedelta

from situcrete.core.notices import Answer, Notice
from situcrete.core.settings import confirmation
from situcrete.core.verdicts import try_other_readings
from situcrete.core.wording import listed
from situcrete.maturity.beams import shape_contradiction
from situcrete.maturity.log_faults import FLAT_KINDS, FLAT_LOG, flat_subjects, sensor_reasons, stretches
from situcrete.maturity.model.curve import Curve
from situcrete.maturity.model.probes import placed_at
from situcrete.maturity.read.casting import typed_time
from situcrete.maturity.read.strengths import SIZE
from situcrete.maturity.read.temperatures import OVERLAP_SUBJECTS
from situcrete.maturity.release import Decision, Pour, decide, grow_pour, read_pour
from situcrete.maturity.settings import EstimateSettings, TargetSettings
from situcrete.maturity.verification import possible_groups

# Under what even the sides of a form need. It is what a target in MPa comes to when it is read as psi.
_LEAST_TARGET = 1.5
_MOST_REASONS = 4
_LOSSES = {"withheld": "the release is withheld", "not yet": "the target is not yet reached"}
_SAME_CAST = timedelta(hours=1)


def settle(pour: Pour, decision: Decision, settings: EstimateSettings) -> list[Notice]:
    """Raise every question that the verdict depends on. Otherwise, return the estimate's own notices."""
    log, curve, breaks = pour.log, pour.curve, pour.breaks
    # A curve that names no mix cannot be checked against the one that was poured.
    unchecked = ([settings.mix] if settings.mix else log.mixes) if curve and not curve.mix else []
    mixes = {f"mix {mix}": mix for mix in unchecked}
    subjects = (
        "target",
        "cast",
        "mix",
        "basis",
        "thickness",
        SIZE,
        *OVERLAP_SUBJECTS,
        *flat_subjects(log),
        *mixes,
    )
    settings.refuse_other_confirmations([*subjects, *pour.verification.subjects])
    questions = [
        Notice(
            "unnamed-curve",
            "question",
            f'The pour is of mix "{mix}", and the curve names none. Calibrate again with `mix`, or confirm.',
            answers=(Answer("The curve is that mix's", "confirm", subject),),
        )
        for subject, mix in mixes.items()
        if not settings.confirms(subject)
    ]
    questions += target_questions(settings)
    if breaks and curve:
        questions += shape_contradiction(breaks, settings, curve.basis)
    flat_notices = sensor_reasons(log, [fault for fault in decision.early_faults if fault.kind in FLAT_KINDS])
    # The reading that would release, if the user's answers allow.
    hoped, hopeful = decision, settings
    if flat_notices and settings.any_target and not decision.released:
        hopeful = replace(settings, confirm=(*settings.confirm, FLAT_LOG))
        hoped = decide(grow_pour(log, curve, breaks, hopeful), hopeful)
        # A program that types its own constant log keeps its strengths, and is refused only the release.
        typed = log.source.grid.file is None and all(notice.code == "constant" for notice in flat_notices)
        if hoped.released and not typed:
            questions += flat_notices
    # "Not yet" holds however late the pour was. A release, and the faults that bar one, depend on its time.
    if log.cast_question and {decision.status, hoped.status} & {"reached", "withheld"}:
        questions.append(log.cast_question)

    def compare(other: EstimateSettings) -> str:
        if not hoped.released:
            return ""
        return _LOSSES.get(decide(read_pour(log.source, breaks, curve, other), other).status, "")

    asked = [replace(notice, severity="question") for notice in questions]
    doubts = _later_cast(pour, settings)
    doubts += possible_groups(breaks, pour.verification.table) if breaks else ()
    guesses = [*doubts, *log.source.notices, *(breaks.notices if breaks else ())]
    try_other_readings([*asked, *guesses], hopeful, compare)

    barred = {bar.code for bar in decision.bars}
    notices = [*_first_few(decision.bars), *pour.verification.notices, *doubts]
    if not decision.released:
        notices += [notice for notice in flat_notices if notice.code not in barred]
    if confirmed := stretches(log, pour.faults, "flat"):
        text = f"These flat readings are counted, because they were confirmed as real: {confirmed}."
        notices.append(Notice("flat-confirmed", "warning", text))
    if log.cast_question:
        notices.append(replace(log.cast_question, severity="warning"))
    return notices if barred or curve is None else notices + floor_notices(curve, settings)


def _later_cast(pour: Pour, settings: EstimateSettings) -> list[Notice]:
    """The casting time that the file gives, or its probes show, is tried where it is after the user's."""
    log, later, evidence = pour.log, pour.log.own_cast, "The log itself"
    if not (settings.cast and log.cast):
        return []
    if not (later and later - log.cast >= _SAME_CAST) and not log.cast_assumed and log.times is not None:
        covered = max(placed_at(log.ages, readings) for readings in pour.readings)
        later, evidence = log.time_at(covered), "A sudden step, as when concrete covers a probe,"
    if not later or later - log.cast < _SAME_CAST:
        return []
    own, given = typed_time(later), typed_time(log.cast)
    if settings.confirms("cast", shown := f"{given}, not {own}"):
        return []
    answers = (
        Answer("The log is right", "cast", own, example=own.endswith("00:00"), cautious=True),
        confirmation(f"It was cast at {given}", "cast", shown),
    )
    text = f"{evidence} gives the casting time as {own}, not {given}."
    return [log.source.notice("later-cast", "warning", text, answers=answers)]


def _first_few(bars: tuple[Notice, ...]) -> list[Notice]:
    """The release note keeps to one page."""
    if len(bars) <= _MOST_REASONS:
        return list(bars)
    kinds = listed(bar.code.replace("-", " ") for bar in bars[_MOST_REASONS - 1 :])
    text = f"The release is also withheld for: {kinds}. The JSON output gives each reason in full."
    return [*bars[: _MOST_REASONS - 1], Notice("more-reasons", "warning", text)]


def target_questions(settings: TargetSettings) -> list[Notice]:
    """The question about a target so low that its unit must be wrong."""
    target, show = settings.target, settings.show
    if target is None or target >= _LEAST_TARGET or settings.confirms("target", shown := f"{target:.3g} MPa"):
        return []
    meant = f"{show.values(target, 'MPa'):.4g} MPa" if settings.units == "us" else "15 MPa"
    answers = (
        Answer("It is in another unit", "target", meant, example=True),
        confirmation("The target is that low", "target", shown),
    )
    text = f"The target is {show(target, 'MPa')}, and no form is struck at so low a strength."
    return [Notice("low-target", "question", text, answers=answers)]


def floor_notices(curve: Curve, settings: TargetSettings) -> list[Notice]:
    """The warning that a target under the lowest break waits for that break's strength."""
    if settings.target is None or settings.target >= curve.lowest_break:
        return []
    text = (
        f"The target is under the lowest calibration break, so the lower bound must reach that break's "
        f"{settings.show(curve.lowest_break, 'MPa')}. Earlier breaks would allow an earlier release."
    )
    return [Notice("target-under-breaks", "warning", text)]
