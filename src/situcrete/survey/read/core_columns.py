"""Each location's core as tested, and corrected once for the estimate."""

from dataclasses import replace
from itertools import pairwise, permutations
from typing import Any

import numpy as np

from situcrete.core.arrays import Bools, Floats, Texts
from situcrete.core.glossary import mentions
from situcrete.core.notices import Answer
from situcrete.core.parsers import amounts_like
from situcrete.core.survey_quantities import CORE_STRENGTH
from situcrete.standards import dolce_masi_2006, en13791_2019
from situcrete.survey.cell_words import BARS, MOISTURES
from situcrete.survey.columns import CORRECTED, CRUSHING
from situcrete.survey.core_size import SIZE_ANSWERS
from situcrete.survey.read.cores import CORRECTION_TITLES, REFERENCE_RATIO, Cores, load_over_area
from situcrete.survey.read.log import ReadingLog
from situcrete.survey.read.rows import Rows
from situcrete.survey.settings import ALREADY_CORRECTED, AS_TESTED, ReadingSettings, core_subject
from situcrete.tables.cells import NUMBER
from situcrete.tables.schema import REMARKS
from situcrete.tables.table import Table

_NO_BAR, _ACROSS, _ALONG = range(len(BARS))
_MOST_SLENDER = 4  # a slip in a short core's length would spare it its correction
_UNCORRECTED = 1.85  # from this length over diameter, a correction is under 2 %
_ROUNDING = 0.01
_SIZE_TOLERANCE = 0.1
"""A measured size agrees with a nominal one within this share."""


def read_cores(rows: Rows, settings: ReadingSettings, log: ReadingLog) -> dict[str, Any]:
    on_row = ~(np.isnan(rows.number("core_strength")) & np.isnan(rows.number("core_load")))
    offered = rows.any(on_row & rows.kept) & ~rows.any(rows.reasons("exclude_core") != "")
    correction = settings.core_correction
    length, diameter, ratio = _sizes(rows, offered, settings)
    tested = _strength(rows, diameter, log)
    ratio = _ratio_to_correct_for(rows, ratio, offered, settings, log)
    moisture = rows.single("core_moisture", rows.chosen("core_moisture", MOISTURES))
    bar = rows.single("core_bar", rows.chosen("core_bar", BARS))
    bar_factor = np.fmax(
        rows.single("bar_factor"), np.where(bar == _ACROSS, dolce_masi_2006.BAR_FACTORS[0], 1)
    )

    _reject(offered & (bar == _ALONG), tested, "EN 13791: a bar lies along the core", log)
    valid = offered & (bar != _ALONG)
    condition = np.nan_to_num(moisture).astype(np.intp)
    cores = Cores(np.where(valid, tested, np.nan), ratio, diameter, condition, bar_factor)
    _compare_with_typed(rows, cores, log)
    corrected = cores.corrected(correction)
    rule = f"{CORRECTION_TITLES[correction]}: the core is too short or too narrow"
    _reject(valid & np.isnan(corrected), tested, rule, log)
    _note_sizes(rows, cores, ~np.isnan(corrected), correction, log)
    rejected = replace(cores, tested=np.where(offered & np.isnan(corrected), tested, np.nan))
    shown, confirmed = np.full(rows.size, "", dtype=object), np.zeros(rows.size, dtype=bool)
    for at in np.flatnonzero(offered).tolist():
        shown[at] = f"{tested[at]:.4g} MPa" + ("" if np.isnan(length[at]) else f", {length[at]:.4g} mm long")
        if settings.confirm:
            confirmed[at] = settings.confirms(core_subject(rows.locations[at]), shown[at])
    usual, odd = cores.at_usual_size(~np.isnan(rows.single("core_load")))
    cautious = rejected.made_usable().corrected(correction)
    return {
        "core": corrected,
        "core_name": rows.joined("core_name"),
        "core_cautious": np.where(odd & ~confirmed, np.fmin(usual.corrected(correction), cautious), cautious),
        "core_shown": shown,
        "core_confirmed": confirmed,
        "core_raw": tested,
        "core_valid": valid,
        "core_listed": rows.any(_listed(rows, on_row)),
        "core_load": rows.single("core_load"),
        "core_length": length,
        "core_diameter": diameter,
        "core_ratio": ratio,
        "core_moisture": cores.moisture,
        "moisture_stated": ~np.isnan(moisture),
        "bar_factor": bar_factor,
    }


def _sizes(rows: Rows, cored: Bools, settings: ReadingSettings) -> tuple[Floats, Floats, Floats]:
    """Length, diameter and their ratio: the file's, and else those that `core_size` states."""
    length, diameter = rows.single("core_length"), rows.single("core_diameter")
    ratio = np.where(np.isnan(length / diameter), rows.single("core_ratio"), length / diameter)
    rows.refuse_at(
        cored & (ratio > _MOST_SLENDER),
        f"The core is over {_MOST_SLENDER} times as long as wide, which no test takes",
        "Give its length as tested, after trimming",
        "core_length" if "core_length" in rows else "core_ratio",
    )
    ratio = np.where(np.isnan(tested := rows.single("core_ratio_as_tested")), ratio, tested)
    stated = settings.stated_size
    lacking = cored & np.isnan(ratio)
    # With no core left to size, the setting is either the file's own size again or a mistake.
    compared = lacking if lacking.any() else cored
    compared = compared & np.isnan(tested) & np.isnan(rows.single("core_length_as_tested"))
    found = ((ratio, stated.ratio), (diameter, stated.diameter), (length, stated.ratio * stated.diameter))
    rows.refuse_at(
        compared & np.any([np.abs(given / size - 1) > _SIZE_TOLERANCE for given, size in found], axis=0),
        f'The core\'s size in the file is not the `core_size` "{settings.core_size}"',
        "Leave that out, and give each core's length and diameter in the file",
    )
    diameter = np.where(cored & np.isnan(diameter), stated.diameter, diameter)
    ratio = np.where(lacking, np.where(np.isnan(length / diameter), stated.ratio, length / diameter), ratio)
    unsized = cored & np.isnan(ratio)
    cause, mend = "The core has a length but no diameter", "Add the core diameter, or state the size"
    rows.refuse_at(unsized & ~np.isnan(length), cause, mend, answers=SIZE_ANSWERS)
    if (cored & ~unsized).any():
        cause = f"Other cores have a size, but there is none at {rows.listed(unsized)}"
        rows.refuse_at(unsized, cause, "Add the length and diameter, or state the size", answers=SIZE_ANSWERS)
    return np.where(lacking & np.isnan(length), ratio * diameter, length), diameter, ratio


def _table_with(rows: Rows, name: str) -> Table:
    return rows.sheet if rows.sheet and rows.sheet.header(name) else rows.table


def _ratio_to_correct_for(
    rows: Rows, ratio: Floats, cored: Bools, settings: ReadingSettings, log: ReadingLog
) -> Floats:
    """Strengths whose header calls them corrected would be corrected twice."""
    table = _table_with(rows, "core_strength")
    header, typed = table.header("core_strength") or "", cored & np.isnan(rows.single("core_load"))
    if settings.confirms(ALREADY_CORRECTED):
        log.note("core-correction", "As stated, the strengths at {} are corrected for size already.", typed)
        return np.where(typed, REFERENCE_RATIO, ratio)
    short = typed & (ratio < _UNCORRECTED)
    if short.any() and mentions(header, CORRECTED) and not settings.confirms(AS_TESTED):
        answers = [
            Answer("They are corrected for the cores' size already", "confirm", ALREADY_CORRECTED),
            Answer("They are the strengths as tested", "confirm", AS_TESTED),
        ]
        text = f'Column "{header}" is headed as corrected, and short cores would be corrected again.'
        log.notices.append(table.notice("said-twice", "question", text, column=header, answers=answers))
    return ratio


def _listed(rows: Rows, cored: Bools) -> Bools:
    """By row: it is on the laboratory's sheet, or has a core's number, a lone dash or a strength in words."""
    marks = [rows.text("core_name") != "", np.zeros_like(cored)]
    for header in filter(None, map(rows.table.header, CRUSHING)):
        marks[1][: len(rows.table)] |= rows.table.cells[header].raw != ""
    # A mark on most of the other rows is the file's way to say that there is no core.
    signs = [mark for mark in marks if mark[cored].all() and 2 * mark[~cored].sum() < (~cored).sum()]
    remarks: Texts = rows.text(REMARKS)
    telling = [text for text in set(remarks) if amounts_like(text, "MPa")]
    signs += [rows.on_sheet >= 0, np.isin(remarks, telling), _slipped_sideways(rows)]
    return np.asarray(np.any(signs, axis=0) & cored.any())


def _slipped_sideways(rows: Rows) -> Bools:
    """By row: it has the only number in a column next to the cores' strengths."""
    table, slipped = rows.table, np.zeros(len(rows.of), dtype=bool)
    for pair in pairwise(table.headers):
        for own, other in permutations(pair):
            if own == table.header("core_strength") and table.column(other).meaning in ("", REMARKS):
                is_number = table.cells[other].kinds == NUMBER
                slipped[: len(table)] |= is_number & (is_number.sum() == 1)
    return slipped


def _strength(rows: Rows, diameter: Floats, log: ReadingLog) -> Floats:
    typed, load = rows.single("core_strength"), rows.single("core_load")
    loaded = ~np.isnan(load / diameter)
    lacking = ~np.isnan(load) & ~loaded & np.isnan(typed)
    rows.refuse_at(lacking, "The core has a load but no diameter", "Add the core diameter", "core_load")
    if not loaded.any():
        return typed
    strength = np.where(loaded, load_over_area(load, diameter), typed)
    low, high = CORE_STRENGTH.possible
    impossible = (strength < low) | (strength > high)
    cause = f"Load over area gives {strength[impossible.argmax()]:.4g} MPa, which is not a possible strength"
    rows.refuse_at(impossible, cause, "Correct the cells, or the units in their headers", "core_load")
    log.note("core-load", "A core's strength is its load over its area.")
    return strength


def _compare_with_typed(rows: Rows, cores: Cores, log: ReadingLog) -> None:
    """A typed strength may have been corrected already, so the load is the start. But a load can slip too."""
    shares = rows.single("core_strength") / cores.tested
    differ = np.abs(shares - 1) > _ROUNDING
    if not differ.any():
        return
    table = _table_with(rows, "core_load")
    load, typed = table.header("core_load"), table.header("core_strength")
    # A laboratory corrects every core or none, so one that fits a factor alone does so by chance.
    corrected = cores.explain(shares, 2 * _ROUNDING)[~np.isnan(shares)].all()
    lower = differ & (shares < 1) & ~corrected
    answers = [
        Answer("The typed strengths are right", "column", f"{load}=ignore", cautious=True),
        *([Answer("The loads are right", "column", f"{typed}=ignore")] if typed else []),
    ]
    text = f"The typed strength is not load over area at {rows.listed(differ)}: the load is used."
    log.notices.append(
        table.notice("typed-strength", "warning", text, answers=answers if lower.any() else ())
    )


def _reject(where: Bools, tested: Floats, rule: str, log: ReadingLog) -> None:
    for index in np.flatnonzero(where).tolist():
        log.reject(index, "core", f"{tested[index]:.4g} MPa", rule)
    log.warn("core-left-out", f"The estimate leaves out the core at {{}} ({rule}).", where)


def _note_sizes(rows: Rows, cores: Cores, used: Bools, correction: str, log: ReadingLog) -> None:
    title = CORRECTION_TITLES[correction]
    if cores.unsized and correction != "en13791":
        raise rows.table.error(f"The correction by {title} needs the cores' size", answers=SIZE_ANSWERS)
    corrected = used & (cores.factor(correction) != 1)
    log.note("core-correction", f"For the estimate, cores are corrected by {title}.", corrected)
    if correction == "en13791":
        text = (
            "The cores at {} are neither 1:1 nor 2:1. Their factor, (L/2D)^0.29 and at most 1, is our"
            " convention and not the standard's."
        )
        log.note("core-ratio", text, used & ~en13791_2019.is_standard_ratio(cores.ratio))
