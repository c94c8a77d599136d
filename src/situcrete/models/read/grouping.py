"""Which rows are held out together."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

import pandas as pd

from situcrete.core.glossary import key, split_header
from situcrete.core.notices import Answer, Notice, Severity
from situcrete.files.source import Source
from situcrete.models import columns as names
from situcrete.models.read.columns import number_columns
from situcrete.models.read.labels import is_numbering, label_rank, series_of
from situcrete.models.read.recipes import FEWEST_RECIPES, holds_ages, recipe_columns, without_ages
from situcrete.models.read.replicates import near_replicates

_FEWEST_NAMED_GROUPS = 3
_UNNAMED = "not stated"
_SAME_MIXES = (
    "The same mixes are in training, so the error is that of a new batch of these mixes. "
    "On a new mix it will be larger."
)
_ADVICE = Answer("Rows also share a study or mix, named in this column", "group", "study", example=True)


@dataclass(frozen=True)
class Grouping:
    """labels: one for each row. rule: how they were found. headers: the columns that name the groups.

    same_mixes: the groups are batches, so a mix is on both sides of a split.
    """

    labels: pd.Series
    rule: str
    headers: tuple[str, ...] = ()
    same_mixes: bool = False

    @property
    def sentence(self) -> str:
        """The rule, and what the error means where that is not the usual."""
        return f"{self.rule} {_SAME_MIXES}" if self.same_mixes else self.rule

    def notice(self) -> Notice:
        """The sentence, with advice where no column named the groups."""
        severity: Severity = "warning" if self.same_mixes else "note"
        return Notice("grouping", severity, self.sentence, answers=() if self.headers else (_ADVICE,))


def column_groupings(
    source: Source, group: Sequence[str], target: pd.Series, in_use: Collection[str]
) -> list[Grouping]:
    """By the columns asked for, or else by those that name a study, mix or specimen. The likeliest is first.

    in_use: the target and the named inputs, which are never taken for groups unasked.
    """
    levels = {header: level for header in source.headers if (level := names.group_level(header)) is not None}
    named = {
        header: _by_column(source, header, target.index) for header in sorted(levels, key=levels.__getitem__)
    }
    mixes = min(
        (named[header] for header in named if levels[header] == names.MIX_LEVEL),
        key=lambda grouping: grouping.labels.nunique(),
        default=None,
    )
    usable = [header for header in named if header not in in_use and _is_usable(named[header])]
    if group:
        whole = [header for header in source.headers if key(header) == key(" ".join(group))]
        found = _by_columns(source, whole[:1] or list(map(source.find, group)), target.index)
        if found.labels.nunique() < 2:
            raise source.error("There is only one group", "Choose another `group`", column=found.headers[0])
    elif usable and levels[usable[0]] <= names.MIX_LEVEL:
        found = named[usable[0]]
    elif mixes and (batches := _batches(source, mixes, target.index)):
        found = batches
    elif usable:
        found = named[usable[0]]
    else:
        return _labelled_groupings(source, target, in_use)
    if mixes and any(levels.get(header, names.MIX_LEVEL) >= names.MIX_LEVEL for header in found.headers):
        found = replace(found, same_mixes=bool(found.labels.groupby(mixes.labels).nunique().median() > 1))
    return [found]


def _batches(source: Source, mixes: Grouping, used: pd.Index) -> Grouping | None:
    """One or two mixes are too few to hold out, so each mix at each age is held out."""
    if mixes.labels.nunique() >= _FEWEST_NAMED_GROUPS or (mixes.labels == _UNNAMED).all():
        return None
    numbers = number_columns(source, source.headers)
    ages = [header for header in numbers.columns if holds_ages(header, numbers[header])]
    batches = _by_columns(source, [*mixes.headers, *ages], used)
    return batches if batches.labels.nunique() > 1 else None


def _by_columns(source: Source, headers: Sequence[str], used: pd.Index) -> Grouping:
    """Rows are a group when they agree in all of these columns."""
    first, *others = (_by_column(source, header, used) for header in dict.fromkeys(headers))
    if not others:
        return first
    labels = first.labels.astype(str)
    for other in others:
        labels += ", " + other.labels.astype(str)
    shared = " and ".join(f'"{header}"' for header in headers)
    rule = f"Rows with the same {shared} are held out together: {labels.nunique()} groups."
    return Grouping(labels, rule, tuple(headers))


def _labelled_groupings(source: Source, target: pd.Series, in_use: Collection[str]) -> list[Grouping]:
    """By each column whose values name studies or mixes, whatever its header."""
    unused = [each for each in source.headers if each not in in_use]
    numbers = number_columns(source, unused).loc[target.index]
    found = []
    for header in unused:
        if split_header(header)[1] or names.ingredient(header):
            continue
        if header in numbers and (
            holds_ages(header, numbers[header]) or not is_numbering(numbers[header], target)
        ):
            continue
        if header not in numbers and source.number_share(header) > 0.5:  # readings, with a slip
            continue
        grouping = _by_column(source, header, target.index)
        if _is_usable(grouping):
            others = numbers.drop(columns=header, errors="ignore")
            rank = label_rank(grouping.labels.astype(str), others, target)
            if rank is not None:
                # The broadest comes first. But of two citations the broader is a standard, not a study.
                found.append((rank, grouping.labels.nunique() * (1 if rank else -1), grouping))
    found.sort(key=lambda each: each[:2])
    return [grouping for place, (rank, _, grouping) in enumerate(found) if not place or rank == 1]


def _by_column(source: Source, header: str, used: pd.Index) -> Grouping:
    cells = pd.Series(source.text(header), dtype=object)
    in_blocks = _heads_blocks(cells)
    labels = (cells.mask(cells == "").ffill() if in_blocks else cells)[used]
    spellings: dict[str, str] = {"": _UNNAMED}
    same = {
        each: spellings.setdefault("".join(each.casefold().split()), each) for each in sorted(set(labels))
    }
    blank, labels = int((labels == "").sum()), labels.map(same)
    sentence = f'Rows with the same "{header}" are held out together: {labels.nunique()} groups.'
    sentence += f" The {blank} rows with none form one group." if blank else ""
    sentence += " An empty cell takes the name above it." if in_blocks else ""
    numbers = pd.to_numeric(labels, errors="coerce")
    ordered = numbers if numbers.notna().all() and numbers.nunique() == labels.nunique() else labels
    return Grouping(ordered, sentence, (header,))


def _is_usable(grouping: Grouping) -> bool:
    """A column that names nearly every row apart would hide the replicates among them."""
    labels = grouping.labels
    return (
        _FEWEST_NAMED_GROUPS <= labels.nunique() <= 0.75 * len(labels) and (labels == _UNNAMED).mean() < 0.5
    )


def _heads_blocks(cells: pd.Series) -> bool:
    """Whether each name is written once, on the first of its rows, as merged cells are saved."""
    written = cells[cells != ""]
    return bool(cells.iloc[0] and written.is_unique and 1 < len(written) <= len(cells) / 2)


def replicate_grouping(columns: pd.DataFrame, target: pd.Series) -> Grouping:
    """By recipe where the columns show one; with few recipes, by batch; and at the least by duplicates."""
    timeless = without_ages(columns)
    ages = [name for name in columns if name not in timeless]
    kinds = [name for name in timeless if 1 < columns[name].nunique() < FEWEST_RECIPES]
    by_recipe, by_timeless, by_batch, by_all = (
        _by_values(columns[chosen])
        for chosen in (recipe_columns(columns), timeless, kinds + ages, columns.columns)
    )
    if by_recipe:
        return by_recipe
    if ages and kinds and by_batch and not (by_timeless and _is_usable(by_timeless)):
        return replace(by_batch, same_mixes=True)
    if (near := near_replicates(columns[timeless])) is not None and near.nunique() >= FEWEST_RECIPES:
        shared = f"nearly the same {', '.join(timeless)}"
        return Grouping(near, f"Rows with {shared} are held out together: {near.nunique()} groups.")
    if found := by_timeless or by_all:
        return found
    labels = target.groupby([*(columns[name] for name in columns), target], dropna=False).ngroup() + 1
    rule = (
        "Duplicate rows are held out together." if labels.duplicated().any() else "Each row is its own group."
    )
    return Grouping(labels, rule)


def _by_values(columns: pd.DataFrame) -> Grouping | None:
    """Rows that agree in all these columns, if that gives enough groups and joins some rows."""
    if columns.empty:
        return None
    labels = columns.groupby(list(columns), dropna=False).ngroup() + 1
    rule = (
        f"Rows with the same {', '.join(columns.columns)} are held out together: {labels.nunique()} groups."
    )
    return Grouping(labels, rule) if FEWEST_RECIPES <= labels.nunique() < len(labels) else None


def unlabelled_grouping(
    source: Source, inputs: pd.DataFrame, others: Iterable[str], target: pd.Series
) -> Grouping:
    """By recipe, whose proportions may be among the `others`; failing that, by the specimens' names."""
    repeating = {
        split_header(str(header))[0]: each
        for header, each in number_columns(source, others).items()
        if each.nunique() <= len(each) / 2
    }
    columns = inputs.assign(**{name: each for name, each in repeating.items() if name not in inputs})
    found = replicate_grouping(columns, target)
    if _is_usable(found) and not found.same_mixes:
        return found
    for header in (each for each in source.headers if source.number_share(each) == 0):
        specimens = pd.Series(source.text(header), dtype=object)[target.index]
        labels = series_of(specimens)
        sentence = f'Rows whose "{header}" begins alike are held out together: {labels.nunique()} groups.'
        by_name = Grouping(labels, sentence, (header,))
        if _is_usable(by_name) and label_rank(labels, inputs.select_dtypes("number"), target) is not None:
            return by_name
    return found
