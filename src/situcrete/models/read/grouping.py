"""Which rows are held out together."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import pandas as pd

from situcrete.core.glossary import key, split_header
from situcrete.core.notices import Answer, Notice
from situcrete.models import columns as names
from situcrete.models.read.columns import Sheet
from situcrete.models.read.labels import CITED, NUMBERED, form_of_names, is_numbering, series_of
from situcrete.models.read.recipes import FEWEST_RECIPES, recipe_columns, without_ages
from situcrete.models.read.replicates import near_replicates

_FEWEST_NAMED_GROUPS = 3
_UNNAMED = "not stated"
_NO_GROUPS = "No rows were found to share a mix, so each is its own group."
_SAME_MIXES = (
    " The same mixes are in training, so the error is that of a new batch of these mixes. "
    "On a new mix, expect a larger one."
)
_ADVICE = Answer("Rows also share a study or mix, named in this column", "group", "study", example=True)


@dataclass(frozen=True)
class Grouping:
    """The groups of a table's rows.

    Attributes
    ----------
    labels
        Each row's group.
    shared, remark
        What the rows of a group have in common, in words; and how empty cells were read.
    headers
        The columns that name the groups.
    same_mixes
        Whether the groups are batches, so that a mix is on both sides of a split.
    """

    labels: pd.Series
    shared: str
    headers: tuple[str, ...] = ()
    remark: str = ""
    same_mixes: bool = False

    @property
    def count(self) -> int:
        """How many groups there are."""
        return self.labels.nunique()

    @property
    def sentence(self) -> str:
        """How the groups were found, and what the error means where that is not the usual."""
        rule = f"Rows with {self.shared} are held out together: {self.count} groups."
        return (rule if self.shared else _NO_GROUPS) + self.remark + _SAME_MIXES * self.same_mixes

    @property
    def mostly_named(self) -> bool:
        """Whether most rows have a name."""
        return bool((self.labels == _UNNAMED).mean() < 0.5)

    @property
    def is_usable(self) -> bool:
        """A column that names nearly every row apart would hide the replicates among them."""
        return self.mostly_named and _FEWEST_NAMED_GROUPS <= self.count <= 0.75 * len(self.labels)

    def notice(self) -> Notice:
        """The sentence, with advice where no column named the groups."""
        answers = () if self.headers else (_ADVICE,)
        return Notice("grouping", "warning" if self.same_mixes else "note", self.sentence, answers=answers)


def column_groupings(
    sheet: Sheet, group: Sequence[str], target: pd.Series, in_use: Collection[str]
) -> list[Grouping]:
    """By the columns asked for, or else by those that name a study, mix or specimen. The likeliest is first.

    The columns `in_use`, as the target or as named inputs, are never taken for groups unasked.
    """
    levels = {header: level for header in sheet.cells if (level := names.group_level(header)) is not None}
    named = [_by_columns(sheet, [header], target) for header in sorted(levels, key=levels.__getitem__)]
    of_mixes = (found for found in named if levels[found.headers[0]] in (names.MIX_LEVEL, names.BATCH_LEVEL))
    mixes = next((found for found in of_mixes if found.mostly_named), None)
    candidates = [found for found in named if found.headers[0] not in in_use and found.is_usable]
    if group:
        # One header that holds a comma comes here in parts.
        whole = [header for header in sheet.cells if key(header) == key(" ".join(group))]
        candidates = [_by_columns(sheet, whole[:1] or list(map(sheet.find, group)), target)]
        if candidates[0].count < 2:
            raise sheet.error(
                "Every row is in the same group, so none can be held out", "Choose another `group`"
            )
    elif mixes and mixes.count < _FEWEST_NAMED_GROUPS and not _shows_recipes(sheet):
        # Too few to hold out, so each mix at each age is, unless a column names something as broad.
        batches = _by_columns(sheet, [*mixes.headers, *filter(sheet.holds_ages, sheet.cells)], target)
        candidates = [found for found in candidates if levels[found.headers[0]] <= names.BATCH_LEVEL]
        candidates = candidates or [batches] * (batches.count > 1)
    if not candidates:
        return _labelled_groupings(sheet, target, in_use)
    found = candidates[0]
    by_study = all(levels.get(header, names.MIX_LEVEL) < names.MIX_LEVEL for header in found.headers)
    parts_mixes = mixes and not by_study and found.labels.groupby(mixes.labels).nunique().median() > 1
    return [replace(found, same_mixes=bool(parts_mixes))]


def _shows_recipes(sheet: Sheet) -> bool:
    """Whether the proportions tell many mixes apart, so that a few names can only be those of families."""
    proportions = sheet.plain_numbers.filter(
        [header for header in sheet.cells if names.is_proportion(header)]
    )
    return not proportions.empty and len(proportions.drop_duplicates()) >= FEWEST_RECIPES


def _labelled_groupings(sheet: Sheet, target: pd.Series, in_use: Collection[str]) -> list[Grouping]:
    """By each column whose values name studies or mixes, whatever its header."""
    numbers = sheet.plain_numbers.drop(columns=list(in_use), errors="ignore").loc[target.index]
    candidates = []
    for header in sheet.cells:
        if header in in_use or sheet.unit(header) or names.ingredient(header) or sheet.holds_ages(header):
            continue
        # A column that is mostly numbers holds readings, with a slip among them.
        mostly_words = sheet.share_of_numbers(header) <= 0.5
        if mostly_words or (header in numbers and is_numbering(numbers[header], target)):
            found, others = (
                _by_columns(sheet, [header], target),
                numbers.drop(columns=header, errors="ignore"),
            )
            if (
                found.is_usable
                and (form := form_of_names(found.labels.astype(str), others, target)) is not None
            ):
                # The broadest comes first. But of two citations the broader is a standard, not a study.
                candidates.append((form, -found.count if form == CITED else found.count, found))
    candidates.sort(key=lambda candidate: candidate[:2])
    return [found for place, (form, _, found) in enumerate(candidates) if not place or form == NUMBERED]


def _by_columns(sheet: Sheet, headers: Sequence[str], target: pd.Series) -> Grouping:
    """Rows are a group when they agree in all of these columns, whatever the case and the spaces."""
    columns, remark = [], ""
    for header in headers:
        cells = sheet.cells[header]
        if cells.filled[0] and 1 < len(cells.distinct) == cells.filled.sum() <= len(cells) / 2:
            cells = cells.filled_down(~cells.filled)  # each name is written once, as merged cells are saved
            remark = " An empty cell takes the name above it."
        columns.append(pd.Series(cells.texts)[target.index])
    labels = one_spelling(columns[0]).replace("", _UNNAMED)
    if blank := (labels == _UNNAMED).sum():
        remark += f" The {blank} rows with none form one group."
    for column in columns[1:]:
        labels += ", " + one_spelling(column)
    numbers = pd.to_numeric(labels, errors="coerce")
    if numbers.notna().all() and numbers.nunique() == labels.nunique():
        labels = numbers
    return Grouping(
        labels, "the same " + " and ".join(f'"{header}"' for header in headers), tuple(headers), remark
    )


def spelling_key(text: str) -> str:
    """The same for names that differ only in case or spaces."""
    return "".join(text.casefold().split())


def one_spelling(labels: pd.Series) -> pd.Series:
    """Each name as the first, in the alphabet, of those that differ only in case or spaces."""
    first = {spelling_key(label): label for label in sorted(labels.unique(), reverse=True)}
    return labels.map({label: first[spelling_key(label)] for label in labels.unique()})


def unlabelled_grouping(
    sheet: Sheet, inputs: pd.DataFrame, in_use: Collection[str], target: pd.Series
) -> Grouping:
    """By recipe, whose proportions may be among the columns not `in_use`; or else by specimens' names."""
    repeating = {
        split_header(header)[0]: sheet.plain_numbers[header]
        for header in sheet.plain_numbers.columns
        if header not in in_use and sheet.plain_numbers[header].nunique() <= len(sheet.table) / 2
    }
    found = replicate_grouping(inputs.assign(**(repeating | dict(inputs))), target)
    if found.is_usable and not found.same_mixes:
        return found
    for header in (header for header in sheet.cells if sheet.share_of_numbers(header) == 0):
        specimens = pd.Series(sheet.cells[header].texts)[target.index]
        labels, beginning = series_of(specimens), f'beginning to their "{header}"'
        by_name = Grouping(labels, f"the same {beginning}", (header,))
        if by_name.is_usable and form_of_names(labels, inputs.select_dtypes("number"), target) is not None:
            return by_name
        if specimens.is_unique and 1 < by_name.count < FEWEST_RECIPES and not found.is_usable:
            found = replicate_grouping(
                inputs.assign(**{beginning: labels}), target
            )  # few mixes: their batches
    return found


def replicate_grouping(columns: pd.DataFrame, target: pd.Series) -> Grouping:
    """By recipe where the columns show one; with few recipes, by batch; and at the least by duplicates."""

    def by_values(chosen: Sequence[str], most: int = len(columns) - 1) -> Grouping | None:
        labels = columns.groupby(list(chosen), dropna=False).ngroup() + 1 if chosen else target[:0]
        found = Grouping(labels, f"the same {', '.join(chosen)}")
        return found if FEWEST_RECIPES <= found.count <= most else None

    if by_recipe := by_values(recipe_columns(columns)):
        return by_recipe
    timeless = without_ages(columns)
    ages = list(columns.columns.drop(timeless))
    kinds = [name for name in timeless if 1 < columns[name].nunique() < FEWEST_RECIPES]
    exact = by_values(timeless)
    if (
        ages
        and kinds
        and not (exact and exact.is_usable)
        and (batches := by_values(kinds + ages, len(columns)))
    ):
        return replace(batches, same_mixes=True)
    if (near := near_replicates(columns[timeless])) is not None and near.nunique() >= FEWEST_RECIPES:
        return Grouping(near, f"nearly the same {', '.join(timeless)}")
    labels = target.groupby([*(columns[name] for name in columns), target], dropna=False).ngroup() + 1
    duplicates = Grouping(labels, "" if labels.is_unique else "the same inputs and target")
    return exact or by_values(list(columns.columns)) or duplicates
