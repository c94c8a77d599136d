"""A table of breaks, as one strength on each row."""

from collections.abc import Collection, Iterator
from datetime import datetime

import numpy as np
import pandas as pd

from situcrete.core.arrays import Bools, Texts
from situcrete.core.glossary import key, match_header
from situcrete.core.notices import Answer, Notice
from situcrete.core.parsers import names_in, sides_in
from situcrete.core.settings import confirmation
from situcrete.core.specimen_names import LEAST_SLENDERNESS
from situcrete.core.units import convert, find_unit
from situcrete.core.wording import listed
from situcrete.files.resume import is_own_output
from situcrete.maturity.columns import POUR, days_between, verification_schema
from situcrete.maturity.read.answers import column_is
from situcrete.maturity.read.casting import typed_datetime
from situcrete.maturity.read.mixes import mix_contradiction, only_one
from situcrete.maturity.settings import LogSettings, TargetSettings
from situcrete.tables.fit import stated_unit
from situcrete.tables.guards import contradiction, quoted_remarks, repeated_rows, unread_columns
from situcrete.tables.reading import read_table
from situcrete.tables.schema import REMARKS, Schema
from situcrete.tables.stamps import EXAMPLE, SECONDS_PER_DAY
from situcrete.tables.table import Table, TableInput

_SHORTEST_NAME = 3  # "A" or "2" may as well name a specimen as a pour
_LARGEST_SIZE = 320  # mm; a greater one is a member's
_NEXT_SIZE = 1.2  # moulds of 150 mm and 6 in are one size, and those of 100 mm another
ONE_MIX, SIZE = "one mix", "specimen size"  # what a user may `confirm`
_FOLLOWS = (0.25, 1.5)  # times the strengths. A deviation is less, and a load is more
_ROUNDING = 0.02
_OTHER_MIX = 0.93  # of one set, the same specimen is seldom this much the weaker at every age


def read_strengths(
    given: TableInput | Table, schema: Schema, settings: LogSettings, near: float | None = None
) -> Table:
    """With a notice for each column and run of rows that could be read another way."""
    table = read_table(given, schema, settings, near)
    if is_own_output(table.headers, ("lower", "equivalent_age")):
        raise table.error("These strengths are situcrete's own estimates", "Give the measured breaks")
    if "load" in table and "strength" not in table:
        if getattr(settings, "basis", None) == "flexural":
            raise table.error(
                "A beam's strength is not its load over its area", "Give each flexural strength"
            )
        sizes = [schema["diameter"], schema["side"]]
        answers = [answer for header in table.unread for answer in table.meanings_for(header, sizes)]
        mend = 'Give a column such as "diameter (mm)" for cylinders, "side (mm)" for cubes, or "area (mm2)"'
        raise table.error("The loads have no specimen size", mend, answers=answers)
    table.require("strength")
    if header := table.header("strength"):  # a mean that is merged over its specimens' rows is one result
        table = table.with_rows(~table.merged[header])
    else:
        _refuse_short_cylinders(table, getattr(settings, "basis", None) == "cylinder")
        table = table.with_notices(*_size_contradiction(table, settings))
    further = unread_columns(table, lambda header, _: _could_be_breaks(table, header))
    return table.with_notices(
        *further, *_rival_columns(table, settings), *repeated_rows(table, "age", "temperature")
    )


def _refuse_short_cylinders(table: Table, all_cylinders: bool) -> None:
    size = table.numbers("size_2") / table.numbers("size_1")
    header = table.header("size")
    marked = [text[:1] in "Øø⌀Φφ" for text in table.cells[header].texts] if header else False
    is_round = np.isnan(table.numbers("size_3")) & ((size > 1.1) | all_cylinders | marked)
    slenderness = np.fmax(table.numbers("length"), table.numbers("height")) / table.numbers("diameter")
    cause = f"The cylinder is under {LEAST_SLENDERNESS} diameters long, so its load overstates its strength"
    short = (slenderness < LEAST_SLENDERNESS) | (is_round & (size < LEAST_SLENDERNESS))
    table.refuse(short, cause, "Give its corrected strength")


def _size_contradiction(table: Table, settings: LogSettings) -> list[Notice]:
    """A load over too small a section overstates the strength."""
    widest = table.frame.filter(["diameter", "side", "size_1"]).max().max()

    def gives_wider(text: str) -> bool:
        sides = [convert(side.value, side.unit or "mm", "mm") for side in sides_in(text)]
        return bool(_NEXT_SIZE * widest < min(sides, default=0) <= _LARGEST_SIZE)

    return contradiction(table, settings, SIZE, settings.show(widest, "mm", 0), gives_wider)


def _could_be_breaks(table: Table, header: str) -> bool:
    """Whether a column follows the strengths, and is not the same again or one of those that they average."""
    usual = next((column.unit for column in table.layout.columns_of("strength")), "MPa")
    numbers = pd.DataFrame(
        {
            other: convert(cells.numbers(), unit, "MPa")
            for other, cells in table.unread.items()
            if (unit := find_unit(stated_unit(other, cells) or usual, "MPa"))
        },
        index=range(len(table)),
    )
    ratios = numbers.div(table.numbers("strength"), axis="index")
    varies = numbers.nunique() >= min(2, len(table))
    alike = ratios.loc[:, (ratios.min() > _FOLLOWS[0]) & (ratios.max() < _FOLLOWS[1]) & varies]
    if header not in alike:
        return False
    return all((ratio - 1).abs().max() > _ROUNDING for ratio in (alike[header], alike.mean(axis="columns")))


def _rival_columns(table: Table, settings: LogSettings) -> Iterator[Notice]:
    """Unless they are headed as specimens, columns that keep apart at every age may be mixes."""
    headers = [
        column.header
        for column in table.layout.columns_of("strength")
        if column.repeat and column.basis == "guess" and not column.across
    ]
    values = pd.DataFrame({header: table.found.cells[header].numbers() for header in headers}).dropna()
    if len(values) > 2 and not settings.confirms(ONE_MIX, shown := listed(headers)):
        weakest, strongest = values.mean().idxmin(), values.mean().idxmax()
        if (values[weakest] < _OTHER_MIX * values[strongest]).all():
            answers = [confirmation("They are specimens of one mix", ONE_MIX, shown)]
            answers += [column_is(header, "strength", f'The mix is "{header}"') for header in headers]
            text = f'"{weakest}" is weaker than "{strongest}" at every age, as another mix would be.'
            yield table.notice("pooled-mixes", "question", text, answers=answers)


def with_strength(table: Table) -> Table:
    """The rows that have a strength, with a warning that names any others."""
    empty = np.isnan(table.numbers("strength"))
    text = f"Not used, because the strength is empty: {table.rows_named(empty)}."
    table = table.with_notices(*quoted_remarks(table, np.ones(len(table), bool)))
    if not empty.any():
        return table
    return table.with_rows(~empty).with_notices(table.notice("no-strength", "warning", text))


def refuse_ageless(table: Table) -> None:
    table.require("age")
    table.refuse(
        ~(table.numbers("age") > 0), "A break needs an age above 0", "Give the time from casting", "age"
    )


def labels(table: Table) -> Iterator[tuple[str, Texts]]:
    """Each column that is not read, or holds remarks, with a label written once carried down."""
    for column in table.layout.columns:
        if column.meaning in ("", REMARKS) and (cells := table.cells[column.header]).filled.any():
            yield column.header, cells.texts if column.meaning else cells.filled_down(~cells.filled).texts


def rows_of_pours(table: Table, pours: Collection[str]) -> Bools:
    """Those that name one of `pours`, as "Slab 2 north" does."""
    found = np.zeros(len(table), bool)
    for header, texts in labels(table):
        names = [name for name in pours if len(key(name)) >= _SHORTEST_NAME or match_header(header, (POUR,))]
        found |= [not table.column(header).meaning and bool(names_in(text, names)) for text in texts]
    return found


def read_verification(
    given: TableInput | Table, settings: TargetSettings, mix: str, cast: datetime | None
) -> Table:
    """A pour's own breaks: those of `mix`, if the table names mixes.

    `settings` are the pour's, and `cast` is its casting time as its log settled it.
    """
    if not cast and settings.cast_time:
        cast = typed_datetime("cast", settings.cast, settings.date_order)
    # Unless the user has stated it, a log's first row may be before the pour.
    poured = float(np.datetime64(cast, "s").astype(float)) if cast and settings.cast else np.nan
    settings = settings.for_other_table()
    table = read_strengths(given, verification_schema(settings.basis == "flexural"), settings, poured)
    if "age" not in table and "test_date" in table:
        answer = Answer("The pour was cast at this time", "cast", EXAMPLE, example=True)
        table.refuse(
            np.isnan([poured]),
            "The breaks have one date, and no age",
            "Add the casting date",
            answers=[answer],
        )
        table = table.assign(age=days_between(np.array(poured), table.numbers("test_date")))
    # A site's note gives its element as "Slab 2, soffit".
    names = (settings.pour, settings.reference, settings.element, settings.element.rpartition(", ")[0])
    named = rows_of_pours(table, names)
    of_another_day = abs(table.numbers("cast_date") // SECONDS_PER_DAY - poured // SECONDS_PER_DAY) > 0
    own = (named | ~named.any()) & ~of_another_day
    if not own.any():
        raise table.error("No break was cast on the day of this pour", "Give its own", column="cast_date")
    if not own.all():
        text = f"Not used, because they are of another pour or another day: {table.rows_named(~own)}."
        table = table.with_rows(own).with_notices(table.notice("rows-left-out", "warning", text))
    table = only_one(table, "mix", mix)
    broken = with_strength(table)
    if not len(broken):
        raise table.error("There is no field break with a strength", "Give its strength", column="strength")
    refuse_ageless(broken)
    # A later break may be still to come. One that was due could be the weakest.
    lost = np.isnan(table.numbers("strength")) & (table.numbers("age") <= broken.numbers("age").max())
    if lost.any() and not settings.stated("empty"):
        text = f"A break has an age and no strength: {table.rows_named(lost)}."
        answer = table.row_answer("No specimen was tested", lost, "ignore")
        broken = broken.with_notices(table.notice("no-strength", "question", text, answers=[answer]))
    return broken.with_notices(*mix_contradiction(broken, settings, mix))
