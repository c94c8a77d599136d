"""What must be settled before a release, and what stands beside the verdict."""

from dataclasses import replace
from datetime import timedelta

from situcrete.core.glossary import key
from situcrete.core.notices import Answer, Notice
from situcrete.core.settings import confirmation
from situcrete.core.verdicts import try_other_readings
from situcrete.core.wording import listed
from situcrete.maturity.beams import shape_contradiction
from situcrete.maturity.log_faults import FLAT_KINDS, FLAT_LOG, confirmed_flats, flat_subject, sensor_reasons
from situcrete.maturity.model.curve import Curve
from situcrete.maturity.model.probes import placed_at
from situcrete.maturity.read.strengths import read_verification
from situcrete.maturity.read.temperatures import OVERLAP_SUBJECTS, Log, read_log
from situcrete.maturity.release import Pour, judge_pour
from situcrete.maturity.settings import EstimateSettings, TargetSettings
from situcrete.maturity.verification import possible_groups
from situcrete.tables.table import Table

# Under what even the sides of a form need. It is what a target in MPa comes to when it is read as psi.
_LEAST_TARGET = 1.5
_MOST_REASONS = 4
_SAME_CAST = timedelta(hours=1)


def settle(pour: Pour, curve: Curve | None, breaks: Table | None, settings: EstimateSettings) -> list[Notice]:
    """Raise every question that the verdict depends on. Otherwise, return the estimate's own notices."""
    log = pour.log
    mixes = _mixes_to_confirm(log, curve, settings) if curve else []
    subjects = [
        *("target", "cast", "mix", "basis"),
        *OVERLAP_SUBJECTS,
        *map(flat_subject, ("log", *log.sensors)),
        *(f"mix {mix}" for mix in mixes),
    ]
    settings.refuse_other_confirmations([*subjects, *pour.verification.subjects])
    questions = [*_mix_questions(mixes, settings), *target_questions(settings)]
    if breaks and curve:
        questions += shape_contradiction(breaks, settings, curve.basis)
    flats = [
        [fault for fault in own if fault.kind in FLAT_KINDS and not fault.start >= reached]
        for own, reached in zip(pour.faults, pour.reached, strict=True)
    ]
    flat_notices = sensor_reasons(log, flats, settings)
    # The reading that would release, if the user's answers allow.
    hoped, hopeful = pour, settings
    if flat_notices and settings.any_target and not pour.released:
        hopeful = replace(settings, confirm=(*settings.confirm, FLAT_LOG))
        hoped = judge_pour(log, curve, breaks, hopeful)
        # A program that types its own constant log keeps its strengths, and is refused only the release.
        typed = log.source.grid.file is None and all(notice.code == "constant" for notice in flat_notices)
        if hoped.released and not typed:
            questions += flat_notices
    # "Not yet" holds however late the pour was. A release, and the faults that bar one, depend on its time.
    if log.cast_question and {pour.decision.status, hoped.decision.status} & {"reached", "withheld"}:
        questions.append(log.cast_question)

    def compare(other: EstimateSettings) -> str:
        if not hoped.released:
            return ""
        mix = other.mix or (curve.mix if curve else "")
        reread = read_log(log.source, other, mix)
        again = read_verification(breaks, other, mix, reread.cast) if breaks else None
        return _loss(judge_pour(reread, curve, again, other))

    asked = [replace(notice, severity="question") for notice in questions]
    doubts = _later_cast(pour, settings)
    doubts += possible_groups(breaks, pour.verification.table) if breaks else ()
    guesses = [*doubts, *log.source.notices, *(breaks.notices if breaks else ())]
    try_other_readings([*asked, *guesses], hopeful, compare)

    barred = {bar.code for bar in pour.decision.bars}
    notices = [*_first_few(pour.decision.bars), *pour.verification.notices, *doubts]
    if not pour.released:
        notices += [notice for notice in flat_notices if notice.code not in barred]
    if confirmed := confirmed_flats(log, pour.faults):
        text = f"These flat readings are counted, because they were confirmed as real: {confirmed}."
        notices.append(Notice("flat-confirmed", "warning", text))
    if log.cast_question:
        notices.append(replace(log.cast_question, severity="warning"))
    return notices if barred or curve is None else notices + floor_notices(curve, settings)


def _later_cast(pour: Pour, settings: EstimateSettings) -> list[Notice]:
    """The casting time that the file gives, or its probes show, is tried where it is after the user's."""
    log, later, how = pour.log, pour.log.own_cast, "itself gives"
    if not (settings.cast and log.cast):
        return []
    if not (later and later - log.cast >= _SAME_CAST) and not log.cast_assumed and log.times is not None:
        covered = max(placed_at(log.ages, sensor.readings) for sensor in pour.histories)
        later, how = log.time_at(covered), "changes at once, as when concrete covers a probe, which gives"
    if not later or later - log.cast < _SAME_CAST:
        return []
    own, given = (f"{moment:%Y-%m-%d %H:%M}" for moment in (later, log.cast))
    if settings.confirms("cast", shown := f"{given}, not {own}"):
        return []
    answers = (
        Answer("The log is right", "cast", own, example=own.endswith("00:00"), cautious=True),
        confirmation(f"It was cast at {given}", "cast", shown),
    )
    text = f"The log {how} the casting time as {own}, not {given}."
    return [log.source.notice("later-cast", "warning", text, answers=answers)]


def _first_few(bars: tuple[Notice, ...]) -> list[Notice]:
    """The release note keeps to one page."""
    if len(bars) <= _MOST_REASONS:
        return list(bars)
    kinds = listed(bar.code.replace("-", " ") for bar in bars[_MOST_REASONS - 1 :])
    text = f"Also withheld for: {kinds}. The JSON output gives each reason in full."
    return [*bars[: _MOST_REASONS - 1], Notice("more-reasons", "warning", text)]


def _loss(other: Pour) -> str:
    if other.released:
        return ""
    return "the release is withheld" if other.decision.bars else "the target is not yet reached"


def _mixes_to_confirm(log: Log, curve: Curve, settings: EstimateSettings) -> list[str]:
    """The mix that was poured, if the curve names none to check it by. Another mix is refused."""
    poured = {key(name): name for name in (*log.mixes, settings.mix) if name}
    own = curve.mix or settings.mix
    if own and (others := [name for spelt, name in poured.items() if spelt != key(own)]):
        whose = "The curve's mix" if curve.mix else "The mix that was given"
        cause = f'{whose} is "{own}", but the log names "{listed(others)}"'
        raise log.source.error(cause, "Use that mix's own curve or, if they are one mix, give both one name")
    if len(poured) > 1:
        raise log.source.error(f"The log holds the mixes {listed(poured.values())}", "Choose one with `mix`")
    return [] if curve.mix else list(poured.values())


def _mix_questions(mixes: list[str], settings: EstimateSettings) -> list[Notice]:
    return [
        Notice(
            "unnamed-curve",
            "question",
            f'The pour is of mix "{mix}", and the curve names none. Calibrate again with `mix`, or confirm.',
            answers=(Answer("The curve is that mix's", "confirm", f"mix {mix}"),),
        )
        for mix in mixes
        if not settings.confirms(f"mix {mix}")
    ]


def target_questions(settings: TargetSettings) -> list[Notice]:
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
    if settings.target is None or settings.target >= curve.lowest_break:
        return []
    text = (
        f"The target is under the lowest calibration break, so the lower bound must reach that break's "
        f"{settings.show(curve.lowest_break, 'MPa')}. Earlier breaks would allow an earlier release."
    )
    return [Notice("target-under-breaks", "warning", text)]
