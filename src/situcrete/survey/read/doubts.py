"""What a survey's sheet says that its values belie, and values that may not be what they seem."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd

from situcrete.core.arrays import Floats
from situcrete.core.glossary import key, mentions, split_header
from situcrete.core.notices import Answer, Notice
from situcrete.core.parsers import amounts_like, grades_in, shapes_in, sides_in
from situcrete.core.settings import confirmation
from situcrete.core.statistics import STATISTICS
from situcrete.core.survey_quantities import STRENGTHS
from situcrete.core.units import convert
from situcrete.survey.cell_words import is_reason
from situcrete.survey.columns import CORRECTED, CRUSHING, SPECIFIED, TESTS
from situcrete.survey.read.unread import MOST
from situcrete.survey.settings import SurveySettings
from situcrete.survey.strength_class import SAME_STRENGTH, parse_class
from situcrete.tables import guards
from situcrete.tables.schema import IGNORE, ignoring
from situcrete.tables.table import Table

# Set by judgement.
_LEAST_READINGS = 8
_LEAST_GAP = {"rebound": 1.25, "velocity": 1.12}  # of a reading that is far above, times the next highest
_LEAST_FOR_A_LINE, _LEAST_FOR_A_CURVE, _MANY = 5, 7, 14
_CONVERTED_SCATTER = 0.015  # of the mean, and twice this for many: real cores scatter several times more
_LONGEST_NO = 4  # letters of a word that may be "no" in another language
_CAPTION = re.compile(r"(?<!\D)(\D+)[ :=]([1-9]\d|[2-9]\d00)(?:[.,]0)?(?= |$)")  # words, and a bare strength
_RATIO = re.compile(r"\b([12]) ?: ?1\b|\b[LH] ?/ ?D\D{1,12}(1(?:[.,]\d\d?)?)(?![\d.,]*\d)")


def doubts(table: Table, at: pd.DataFrame, settings: SurveySettings) -> Iterator[Notice]:
    """For the survey's table or the laboratory's. `at` has the location of each of its rows."""
    yield from _other_specification(table, at, settings)
    yield from _other_size(table, at, settings)
    yield from _converted_to_cubes(table, settings)
    yield from _doubtful_exclusions(table)
    yield from _repeated_cores(table)
    yield from guards.repeated_rows(table)
    yield from guards.quoted_remarks(table, (at["excluded"] == "").to_numpy())


def _other_specification(table: Table, at: pd.DataFrame, settings: SurveySettings) -> list[Notice]:
    classes = list(filter(None, map(parse_class, at["specified_class"].unique())))
    strengths = at["specified_strength"].dropna().unique().tolist()
    used = [*strengths, *(value for found in classes for value in (found.cylinder, found.cube))]

    def said(text: str) -> list[tuple[float, str]]:
        # A core may be called C30 or M25 too, but not in a title.
        grades = [
            grade
            for grade in grades_in(text)
            if len(grade.strengths) > 1 or not at["location"].eq(str(grade)).any()
        ]
        amounts = [] if mentions(text, tuple(STATISTICS)) else amounts_like(text, "MPa")
        # In "Core 2 (MPa)", the brackets hold the column's unit and not the number's.
        found = [(amount.value, amount.written) for amount in amounts if not {"(", "["} & set(amount.written)]
        for label, digits in _CAPTION.findall(text):
            if mentions(" ".join(label.split()[-3:]), SPECIFIED) and not found:
                unit = "MPa" if len(digits) == 2 else "psi"
                found.append((convert(float(digits), unit, "MPa"), f"{digits} {unit}"))
        return [(value, str(grade)) for grade in grades for value in grade.strengths] + found

    def disagrees(text: str) -> bool:
        values = [value for value, _ in said(text)]
        return bool(values) and not np.isclose(np.array(values)[:, None], used, rtol=SAME_STRENGTH).any()

    if not used:
        return []
    wording = " or ".join(
        [*(found.name for found in classes), *(settings.show(value, "MPa") for value in strengths)]
    )

    def answers(text: str) -> list[Answer]:
        meant = said(text)[0][1]
        typed = settings.specified_class or settings.specified_strength
        usable = typed and (parse_class(meant) or meant[0].isdigit())
        return [Answer(f"It is {meant}", "specified_strength", meant)] if usable else []

    return guards.contradiction(
        table, settings, "specified strength", wording, disagrees, answers, cells=False
    )


def _other_size(table: Table, at: pd.DataFrame, settings: SurveySettings) -> list[Notice]:
    """Only a size that is more slender than the sheet says would flatter the cores."""
    ratios = at["core_ratio"][at["core_raw"].notna()]

    def said(text: str) -> str:
        sides = sides_in(text) or (
            amounts_like(text, "mm") if mentions(text, ("diam", "diameter", "dia")) else []
        )
        if len(sides) == 2:
            across, along = (convert(side.value, side.unit or "mm", "mm") for side in sides)
            if 45 <= across <= 160 and 0.7 < along / across < 0.9 * ratios.min():
                return f"{across:g}x{along:g} mm"
        stated = ("".join(groups).replace(",", ".") for groups in _RATIO.findall(text))
        return next((f"{ratio}:1" for ratio in stated if float(ratio) < 0.9 * ratios.min()), "")

    def answers(text: str) -> list[Answer]:
        return [Answer(f"The cores are {said(text)}", "core_size", said(text))] if settings.core_size else []

    used = settings.core_size or "that in the table"
    return guards.contradiction(
        table, settings, "core size", used, said, answers, cells=bool(settings.core_size)
    )


def _converted_to_cubes(table: Table, settings: SurveySettings) -> list[Notice]:
    """A cube's strength would flatter a core by a quarter. A note may also speak of another column."""
    if not table.header("core_strength") or "cube" in shapes_in(" ".join(table.headers)):
        return []

    def disagrees(text: str) -> bool:
        return "cube" in shapes_in(text) and mentions(text, CORRECTED)

    return guards.contradiction(table, settings, "strength", "that of each core as tested", disagrees)


def _doubtful_exclusions(table: Table) -> Iterator[Notice]:
    for header in filter(None, map(table.header, ("exclude", "exclude_core"))):
        for text in table.cells[header].distinct:
            if is_reason(text) and len(text) <= _LONGEST_NO:
                answers = [
                    Answer(f'"{text}" means no', "cell", f"{header}: {text}=no", cautious=True),
                    Answer("It is a reason to exclude", "cell", f"{header}: {text}=excluded: {text}"),
                ]
                wording = f'"{text}" is taken as a reason to exclude.'
                yield table.notice("short-reason", "note", wording, column=header, answers=answers)


def _repeated_cores(table: Table) -> Iterator[Notice]:
    """A core whose number and result are both another row's may be that core again."""
    cores = table.frame.filter(["location", "core_name", "region", "mix", *CRUSHING])
    numbered = (
        (table.texts("core_name") != "")
        & cores.filter(CRUSHING).notna().any(axis="columns")
        & ~cores.duplicated()
    )
    again = numbered & cores.drop(columns="location", errors="ignore").duplicated() & ~table.stated_as_data()
    if again.any():
        answers = [
            table.row_answer("It is the same core again", again.to_numpy(), IGNORE, cautious=True),
            table.row_answer("It is another core", again.to_numpy(), "data"),
        ]
        name = table.texts("core_name")[again][0]
        text = f'Core "{name}" is listed twice with the same result, and counts twice.'
        yield table.notice("core-twice", "warning", text, at=int(again.argmax()), answers=answers)


def displaced_cores(table: Table, at: pd.DataFrame) -> Iterator[Notice]:
    """A list of cores beside the survey has its own locations, which are not those of its rows."""
    cored, names = at["core_raw"].notna().to_numpy(), table.texts("location")
    for header, cells in table.unread.items() if cored.sum() > 1 else ():
        said = cells.texts[cored]
        are_names = len(set(said)) > 1 and set(said) <= set(names)
        if are_names and (cells.filled == cored).all() and (said != names[cored]).any():
            text = (
                f'Column "{header}" names other locations than those of the cores\' rows. If the cores are'
                " from there, move each to its location's row, or give them as `core_results`."
            )
            keep = ignoring(header, "Each core is from its own row's location")
            yield table.notice("said-twice", "question", text, column=header, answers=[keep])


def high_readings(table: Table, at: pd.DataFrame, settings: SurveySettings) -> Iterator[Notice]:
    """A reading that is above the others by more than their middle 80 % span. A digit may have slipped."""
    for test in TESTS:
        ranked = np.sort(at[test][~at.index.duplicated()].dropna())
        if len(ranked) < _LEAST_READINGS or ranked[-1] < _LEAST_GAP[test] * ranked[-2]:
            continue
        own = (at[test] == ranked[-1]).to_numpy()
        subject, shown = f"{test} {at['location'][own].iloc[0]}", f"{ranked[-1]:.4g}"
        span = np.ptp(np.quantile(ranked[:-1], [0.1, 0.9]))
        if ranked[-1] - ranked[-2] >= span and not settings.confirms(subject, shown):
            answers = [
                table.row_answer("The location is left out", own, IGNORE, cautious=True),
                confirmation("The reading is right", subject, shown),
            ]
            text = f"The {test} at {at['location'][own].iloc[0]} is far above all the others."
            yield table.notice("high-reading", "warning", text, at=int(own.argmax()), answers=answers)


def false_cores(table: Table, locations: pd.DataFrame, settings: SurveySettings) -> Iterator[Notice]:
    """A column headed only "strength" or "f'c" may be read off a hammer's dial or chart, or be specified."""
    header, cored = table.header("core_strength"), locations.dropna(subset="core_raw")
    if not header or table.column(header).basis == "stated" or len(cored) < MOST * len(locations):
        return
    if key(split_header(header)[0]) not in map(key, STRENGTHS):
        return
    by_region = cored.groupby("region")["core_raw"]
    converted = [test for test in TESTS if _on_a_curve(*cored[[test, "core_raw"]].dropna().to_numpy().T)]
    shown = cored[[*TESTS, "core_load", "core_diameter", "core_ratio"]].notna().any(axis=None)
    if by_region.size().max() > 3 and (by_region.nunique() == 1).all():
        cause = "Every location of a region has the same strength, so it looks specified and not tested."
    elif converted:
        cause = f"The strengths follow the {converted[0]} exactly, so they look converted and not tested."
    elif not (shown or table.header("core_name") or settings.laboratory):
        cause = "Nothing in the file shows that these strengths are of cores, and not from a hammer's dial."
    else:
        return
    answers = [
        Answer("They are the strengths of crushed cores or specimens", "column", f"{header}=core strength"),
        ignoring(header, "They were read off a chart or a dial, or specified"),
    ]
    yield table.notice("false-cores", "question", cause, column=header, answers=answers)


def _on_a_curve(readings: Floats, strength: Floats) -> bool:
    if len(readings) < _LEAST_FOR_A_LINE or len(np.unique(readings)) < 4:
        return False
    degree = 2 if len(readings) >= _LEAST_FOR_A_CURVE else 1
    residuals = strength - np.polynomial.Polynomial.fit(readings, strength, degree)(readings)
    limit = _CONVERTED_SCATTER * (2 if len(readings) >= _MANY else 1)
    return bool(residuals.std(ddof=degree + 1) < limit * strength.mean())
