"""What a survey's unread columns could be. These limits narrow what `tables.guards` offers."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
from scipy.special import fdtrc

from situcrete.core.arrays import Floats, Texts
from situcrete.core.glossary import Quantity, match_header, mentions
from situcrete.core.notices import Answer, Notice
from situcrete.core.settings import Settings
from situcrete.core.units import convert
from situcrete.core.wording import folded, listed
from situcrete.standards import aci318
from situcrete.standards.grouped import Samples
from situcrete.survey.columns import CORRECTED, ELEMENT, NOT_AS_TESTED, SPECIFIED, SURVEY, TESTS
from situcrete.survey.read.cores import Cores
from situcrete.survey.read.naming import name_stems
from situcrete.survey.settings import BY_NAMES, ONE_PLACEMENT
from situcrete.tables import guards
from situcrete.tables.body import GAPS, IMPLIED
from situcrete.tables.cells import DATE, WORD
from situcrete.tables.fit import fitting_units, stated_unit
from situcrete.tables.schema import IGNORE, REMARKS, ignoring
from situcrete.tables.table import Table

GROUPS_DIFFER, GROUPS_ALIKE = "groups-differ", "groups-alike"

# Set by judgement, and checked on simulated files.
MOST = 0.8  # of the locations; where fewer have a strength, someone chose where to drill
_OF_THE_CORES = (0.25, 2.0)  # of their median, for what could be another core: a tensile strength is less
_LEAST_COVER = 10  # mm: a depth under this is no cover
_FEW_VALUES = 5  # measured values are more varied, even in whole numbers
_ROUNDING = 0.006
_CLEARLY_LESS = 0.9
_SIGNIFICANCE = 0.005  # for one column: four that mean nothing then raise a notice in 2 % of files
_IN_BLOCKS = 0.05  # few columns but a region's keep each group's rows together, dates aside
_LEAST_SHORTFALL = 0.5  # deviations: in a large survey, less is significant and of no consequence
# Groups with names such as "Floor 1" are different parts of the structure, however alike they test.
_REGION_WORDS = ("region", *SURVEY["region"].spellings, *SURVEY["region"].loose)
_RESULTS = ["core_raw", *TESTS]


def unread_columns(table: Table, at: pd.DataFrame) -> list[Notice]:
    """`at` has the location of each of the table's rows."""
    notices = list(guards.unread_columns(table, partial(_could_be, table, at)))
    sizes = [notice for notice in notices if _offers(notice, "core diameter", "core length")]
    # A diameter and a length cannot be tried one at a time.
    together = len(sizes) > 1 and not {"core_diameter", "core_length", "core_ratio"} & set(table.frame)
    # A location with no result at all was most likely tested, under a header that is not known.
    unread_test = at[_RESULTS].isna().all(axis="columns").any()
    for place, notice in enumerate(notices):
        if (together and notice in sizes) or (unread_test and _offers(notice, *TESTS)):
            notices[place] = replace(notice, severity="question")
        elif _offers(notice, "more cores"):
            notices[place] = replace(notice, severity="warning")
    return notices


def _offers(notice: Notice, *meanings: str) -> bool:
    return any(answer.value.rpartition("=")[2].startswith(meanings) for answer in notice.answers)


def _could_be(table: Table, at: pd.DataFrame, header: str, quantity: Quantity) -> object:
    cells, cored = table.unread[header], at["core_raw"].notna().to_numpy()
    unit, has_unit = fitting_units(header, cells, quantity)[0], bool(stated_unit(header, cells))
    values = convert(cells.numbers(), unit, quantity.unit)
    beside_cores = 2 * (cells.filled & cored).sum() > max(cells.filled.sum(), cored.sum() - 1)
    constant = cells.filled.sum() > 2 and len(cells.distinct) <= min(cells.filled.sum() / 3, _FEW_VALUES)
    judged = (at["specified_class"] != "").any() or at["specified_strength"].notna().any()
    has_rebound, sized = at["rebound"].notna().any(), "core_length" in table or "core_ratio" in table
    match quantity.name:
        case "core_strength" | "more_cores":
            estimated = cells.filled.mean() > MOST >= cored.mean()
            if estimated or constant or cored.any() != (quantity.name == "more_cores"):
                return False
            share = np.nanmedian(values) / at["core_raw"].median()
            alike = _OF_THE_CORES[0] <= share <= _OF_THE_CORES[1]
            corrected = Cores.of(at).explain(values / at["core_raw"].to_numpy(), _ROUNDING)[cells.filled]
            alike &= corrected.mean() < MOST
            if beside_cores:
                # The laboratory's corrected strengths contradict ours if they are clearly lower.
                lower = mentions(header, CORRECTED) and (values < _CLEARLY_LESS * at["core"]).any()
                return alike and (lower or not mentions(header, NOT_AS_TESTED))
            return alike or has_unit or not cored.any()
        case "core_load":
            return has_unit and (cells.filled & ~cored).any() and not mentions(header, quantity.not_cues)
        case "core_length_as_tested":
            shorter = (values < _CLEARLY_LESS * at["core_length"]) & (values > 0.75 * at["core_diameter"])
            return beside_cores and has_unit and sized and bool(shorter.any()) and "core_diameter" in table
        case "core_diameter" | "core_length" | "core_ratio":
            steady = has_unit or np.nanmin(values) > MOST * np.nanmax(values) or quantity.name == "core_ratio"
            no_correction = mentions(header, ("factor", "correct")) and np.nanmin(values) == 1
            return beside_cores and steady and not sized and not no_correction
        case "core_moisture" | "core_bar":
            return beside_cores and cells.share(WORD) > 0.5
        case "rebound" | "velocity":
            return at[quantity.name].isna().all() and cells.filled.mean() > 0.5 and (has_unit or not constant)
        case "direction":
            upward = not {"45", "90"}.isdisjoint(cells.map(quantity.read or str))
            return has_rebound and upward and len(cells.distinct) < 6
        case "carbonation":
            on_cores = beside_cores and cored.mean() < MOST and np.nanmax(values) < 4 * _LEAST_COVER
            is_no_cover = on_cores or np.nanmin(values) < _LEAST_COVER
            return has_rebound and has_unit and is_no_cover and "carbonated" not in table
        case "specified_strength":
            named = has_unit or mentions(header, SPECIFIED)
            return judged and named and constant and not (values <= at["specified_strength"]).any()
    return bool(judged and "specified_strength" not in table and len(cells.distinct) < cells.filled.sum())


def unread_groups(table: Table, at: pd.DataFrame, settings: Settings) -> Iterator[Notice]:
    """Columns, headings, gaps or names that may part the locations into placements or regions."""
    first = ~at.index.duplicated()
    found = {
        header: groups
        for header, groups in guards.groupings(table)
        if not settings.confirms(ONE_PLACEMENT) or header not in IMPLIED
    }
    if at[list(TESTS)].isna().all(axis=None) and not settings.confirms(ONE_PLACEMENT):
        found[BY_NAMES] = name_stems(at["location"].to_numpy())
        if (remarks := table.header(REMARKS)) and table.texts(REMARKS).all():
            found[remarks] = table.texts(REMARKS)
    # What the user has said of a column holds for any other that parts the rows in the same way.
    seen = [
        pd.factorize(table.cells[column.header].map(folded)[first])[0].tolist()
        for column in table.layout.columns_of(IGNORE)
    ]
    at = at.loc[first, ["region", *_RESULTS]]
    regions = pd.factorize(at["region"])[0]
    for header, texts in found.items():
        spelling, spellings = pd.factorize(texts[first])
        same = pd.factorize(np.array(list(map(folded, spellings)), object))[0]
        codes = same[spelling]
        groups = spellings[np.unique(same, return_index=True)[1]][codes]
        divides = len(np.unique(regions * len(at) + codes)) > regions.max() + 1
        sizes = np.bincount(codes)
        too_small = sizes.mean() < 2 or (header == GAPS and sizes.min() < aci318.CORES)
        if not divides or too_small or codes.tolist() in seen or _are_grades(at, codes):
            continue
        seen.append(codes.tolist())
        dated = header in table.cells and table.cells[header].share(DATE) > 0.5
        yield _group_notice(table, header, groups, _weaker_group(at, groups, dated))


def _group_notice(table: Table, header: str, groups: Texts, weaker: str) -> Notice:
    apart, together = "Each group is a region of its own", "They belong together"
    answers = [Answer(apart, "confirm", BY_NAMES, cautious=True), Answer(together, "confirm", ONE_PLACEMENT)]
    if header != BY_NAMES:
        answers = [
            Answer(apart, "column", f"{header}=subregion", cautious=True),
            *([] if "mix" in table else [Answer("They are different concretes", "column", f"{header}=mix")]),
            ignoring(header, together),
        ]
    column = header if header in table.headers else None
    named = f'values of "{header}"' if column else "names" if header == BY_NAMES else header.strip("()")
    text = f"The {named} form groups ({listed(dict.fromkeys(groups), 4)}), which are assessed together."
    if weaker:
        text += f' "{weaker}" tests weaker than the others.'
    elif not all(mentions(name, _REGION_WORDS) for name in set(groups)):
        return table.notice(GROUPS_ALIKE, "note", text, column=column, answers=answers)
    return table.notice(GROUPS_DIFFER, "warning", text, column=column, answers=answers)


def is_counted_apart(notice: Notice) -> bool:
    """Whether its groups are headed as elements or floors, each of which has a knowledge level's count."""
    grouped = notice.code in (GROUPS_DIFFER, GROUPS_ALIKE)
    return grouped and match_header(notice.where.column or "", [ELEMENT, SURVEY["region"]]) is not None


def _weaker_group(at: pd.DataFrame, groups: Texts, dated: bool) -> str:
    """The weakest group, if an analysis of variance within the regions shows that they differ; else ""."""
    regions = pd.factorize(at["region"])[0]
    parts = pd.factorize(regions * len(groups) + pd.factorize(groups)[0])[0]
    tests: list[Floats] = [at[name].to_numpy() for name in _RESULTS if at[name].notna().any()]
    in_blocks = np.count_nonzero(groups[1:] != groups[:-1]) < len(set(groups)) and not dated
    for values in tests:
        by_part, by_region = (Samples.of(values, codes, len(values)) for codes in (parts, regions))
        count = np.count_nonzero(by_part.count)
        between, within = count - np.count_nonzero(by_region.count), len(by_part.values) - count
        if not between or not within:
            continue
        variance = max((by_part.centred**2).sum() / within, 1e-12)
        shortfall = by_region.mean[by_region.groups] - by_part.mean[by_part.groups]
        p_value = fdtrc(between, within, (shortfall**2).sum() / between / variance)
        large = shortfall.max() > _LEAST_SHORTFALL * np.sqrt(variance)
        if large and p_value < (_IN_BLOCKS if in_blocks else _SIGNIFICANCE) / len(tests):
            return str(groups[~np.isnan(values)][shortfall.argmax()])
    return ""


def _are_grades(at: pd.DataFrame, codes: np.ndarray) -> bool:
    """Grades and converted strengths cut one range of readings into bands, and alternate down the rows."""
    for test in _RESULTS:
        known = at[test].notna().to_numpy()
        values, own = at[test].to_numpy()[known], codes[known]
        count, order = len(set(own)), np.lexsort((own, values))
        gaps = np.diff(values[order])[np.diff(own[order]) != 0]
        # Two concretes whose readings do not overlap have a gap between them.
        alternate = count > 1 and np.count_nonzero(np.diff(own)) >= 2 * count
        if alternate and len(gaps) == count - 1 and np.median(gaps) < values.std():
            return True
    return False
