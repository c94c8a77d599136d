"""The report's section on the values that a recalculation adopts."""

import numpy as np
import pandas as pd

from situcrete.core.wording import listed
from situcrete.report.blocks import Block, Note, Steps, Table
from situcrete.standards import en1992_2004
from situcrete.survey.assessment import Assessment
from situcrete.survey.design import ESTIMATE, confidence_factor, properties
from situcrete.survey.report.record import said_once
from situcrete.survey.routes import names
from situcrete.survey.routes.rounding import within_class

_LABELS = {
    **{symbol: symbol for symbol in ("fck", "fcd", "fcm", "fctm")},
    "strength_class": "Class",
    "ecm": "Ecm",
    "mean": "Mean found",
    "mean_over_cf": "Mean / CF",
    "fcd_from_mean": "fcd from the mean",
    "value": "Equivalent f'c",
}
_EUROCODE_OPTIONS = (
    *("knowledge_level", "eurocode", "aggregate"),
    *("in_situ_factor", "partial_factor", "confidence_factor", "long_term_factor"),
)


def shows_eurocode(result: Assessment) -> bool:
    """Unless they are asked for, its values have no place in an acceptance, or under ACI or IS."""
    settings, lead = result.settings, result.routes.leading
    if any(map(settings.departs_from_default, _EUROCODE_OPTIONS)):
        return True
    if lead:
        return lead.route.fractile == "5 %" and not lead.judged.all()
    return settings.family != "is" and bool(settings.units == "si" or settings.family or settings.adopt)


def adopted_blocks(result: Assessment) -> list[Block]:
    """A row for each group of regions and each region in none, and the remarks on them."""
    settings, adopted, eurocode = result.settings, result.adopted, shows_eurocode(result)
    columns, labels, caption = ["value"], _LABELS, f"From {_sources(adopted, 'value_source')}."
    if eurocode:
        columns = ["fck", "strength_class", "fcd", "fcm", "ecm", "fctm", "mean"]
        columns += ["mean_over_cf", "fcd_from_mean"] * bool(confidence_factor(settings))
        caption = _eurocode_caption(result)
    elif settings.family != "aci":
        labels = {"value": "Characteristic cylinder strength"}
    if not (eurocode or settings.adopt) or adopted[columns].select_dtypes(float).isna().all(axis=None):
        return []
    if settings.in_situ_factor == 1:
        labels = labels | {"fck": "fck,is"}
    table = adopted.assign(
        fck=within_class(adopted["fck"], settings.show),
        strength_class=adopted["strength_class"].replace("", "–"),
    )[["region", *columns]]
    groups = adopted[adopted["regions"] != adopted["region"]]
    caption += "".join(f" {row['region']} covers {row['regions']}." for _, row in groups.iterrows())
    title = "Adopted values" if settings.adopt else "Values for design"
    units = result.units_of("adopted")
    shown = Table(title, table, units, {"fctm": 2}, labels, caption.strip(), brief=True)
    return [shown, *_remarks(adopted)] if eurocode else [shown]


def _remarks(adopted: pd.DataFrame) -> list[Note]:
    """A standard that gives no value says why in its own section."""
    valued = adopted["fck"].notna()
    # The terminal has already said why the estimate gives no value.
    return [
        Note(text, brief=brief)
        for brief, rows in (
            (False, adopted[~valued & (adopted["source"] == ESTIMATE)]),
            (True, adopted[valued]),
        )
        for text in said_once(rows["region"], rows["remark"], len(adopted))
    ]


def _sources(adopted: pd.DataFrame, column: str) -> str:
    sources = adopted[adopted[column] != ""].groupby(column)["region"]
    return ", and from ".join(
        ("the statistical estimate" if name == ESTIMATE else names.ROUTES[str(name)].title)
        + f" ({listed(regions)})" * (len(sources) > 1)
        for name, regions in sources
    )


def _eurocode_caption(result: Assessment) -> str:
    settings, lead = result.settings, result.routes.leading
    sentences = [f"Cylinder strengths, from {_sources(result.adopted, 'source')}."]
    if lead and (result.routes.basis(lead.route) == "cube").any():
        sentences.append("A cylinder is taken as 0.82 of a cube.")
    if settings.in_situ_factor != 1:
        sentences.append(f"fck is fck,is / {settings.in_situ_factor:g}, so γc may not be reduced as well.")
    long_term = "αcc" if settings.eurocode == "2004" else "ktc"
    factors = f"γc = {settings.partial_factor:g}, {long_term} = {settings.long_term_factor:g}"
    if factor := confidence_factor(settings):
        factors += f", a confidence factor CF = {factor:.2f}"
    sentences.append(
        f"The class is that of EN 206. The other values follow EN 1992-1-1:{settings.eurocode}, with"
        f" {factors} and {settings.aggregate} aggregate."
    )
    return " ".join(sentences)


def adopted_steps(result: Assessment) -> list[Block]:
    """The weakest row, worked in full for a checker."""
    known, settings = result.adopted.dropna(subset="fcm"), result.settings
    if known.empty or not shows_eurocode(result):
        return []
    weakest = known.sort_values("fck").iloc[0]
    fck = within_class(np.array([weakest["fck"]]), settings.show)
    working = properties(fck, settings, high=weakest["fck"] > en1992_2004.HIGH_STRENGTH)
    where = f", for {weakest['region']}" if len(result.regions) > 1 else ""
    return [Steps(f"EN 1992-1-1:{settings.eurocode}{where}", working.steps())]
