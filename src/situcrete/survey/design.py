"""The values that a recalculation needs, for each region."""

from dataclasses import replace

import numpy as np
import pandas as pd

from situcrete.core.arrays import Bools, Floats
from situcrete.standards import en1992_2004, en1992_2023, en1998_3_2005
from situcrete.standards.en206 import CLASSES, class_reached
from situcrete.standards.en13791_2019 import CORE_LENGTH_FACTOR
from situcrete.standards.working import Line, Working, work
from situcrete.survey.routes.safeguards import UNCONFIRMED_CORE
from situcrete.survey.routes.standards import Routes
from situcrete.survey.settings import AssessSettings
from situcrete.survey.tables import Tables

ESTIMATE = "estimate"
"""The source of values that come from the statistical estimate, and from no standard."""
STRENGTHS = ["value", "in_situ", "mean"]
_EDITIONS = {"2004": en1992_2004, "2023": en1992_2023}
_FCM_IS_HIGH = "Eurocode 2's fcm is above the mean found: where stiffness matters, take Ecm from that mean."
_CHARACTERISTIC = Line("f_ck", "characteristic cylinder strength", "MPa")


def region_strengths(tables: Tables, estimates: pd.DataFrame, routes: Routes) -> pd.DataFrame:
    """What each region's design values start from: the standard that is followed, or else the estimate.

    A chosen standard that does not apply gives nothing. The estimate does not stand in for it.

    Parameters
    ----------
    estimates : the table of regions, from `tables`.

    Returns
    -------
    By region: `in_situ`, the characteristic cylinder strength, and `mean`, both in MPa, with their `source`
    and a `remark` on why there are none. `value` is ACI's equivalent specified strength if that is followed,
    and otherwise `in_situ`. It has its own `value_source`.
    """
    strengths, lead = _estimated(tables, estimates, routes), routes.leading
    if lead is None or lead.route.fractile == "mean":
        return strengths
    followed = routes.by_region(lead)
    by_standard = strengths.assign(value=followed["value"], value_source=followed["route"])
    if lead.route.fractile == "10 %":
        return by_standard
    mean = np.full(len(strengths), np.nan)
    for outcome, taken in routes.followed:
        mean[taken] = outcome.working.values["f_m"][taken]
    to_cylinder = np.where(followed["basis"] == "cube", CORE_LENGTH_FACTOR, 1)
    in_situ = to_cylinder * followed["value"]
    by_standard = by_standard.assign(
        value=in_situ,
        in_situ=in_situ,
        # A working on 2:1 cores turns only its result into a cube's.
        mean=mean if lead.route.european else to_cylinder * mean,
        source=followed["route"],
        remark=np.where(in_situ.isna(), lead.obstacles, ""),
    )
    return strengths.where(pd.Series(lead.judged), by_standard, axis="index")


def _estimated(tables: Tables, estimates: pd.DataFrame, routes: Routes) -> pd.DataFrame:
    regions, factor = routes.regions, tables.settings.basis_factor
    in_situ, mean = (estimates[name].to_numpy() / factor for name in ("characteristic", "mean"))
    for fit in tables.calibration.other_fits:  # the mean is a design value too
        other = replace(tables, calibration=fit).means
        mean = np.where(other < mean, other, mean)
    mean[np.isnan(in_situ) & (estimates["cores"] == 0)] = np.nan
    remark = np.where(np.isnan(in_situ), list(map(sentence, estimates["remark"])), "").astype(object)
    # A mistyped core may be the weakest.
    held, cores = regions.resting_on(None, tables.calibration.unconfirmed)
    remark[held] = [UNCONFIRMED_CORE.format(cores(region)) for region in np.flatnonzero(held).tolist()]
    if regions.cores.unsized:
        held[:], remark[:] = True, "Needs the core size."
    in_situ[held] = mean[held] = np.nan
    return estimates[["region"]].assign(
        source=ESTIMATE,
        value=in_situ,
        value_source=ESTIMATE,
        in_situ=in_situ,
        mean=mean,
        lightweight=regions.stated("lightweight") > 0,
        remark=remark,
    )


def sentence(text: str) -> str:
    """With a capital and a full stop."""
    return text and f"{text[0].upper()}{text[1:].rstrip('.')}."


def design_values(strengths: pd.DataFrame, settings: AssessSettings) -> pd.DataFrame:
    """Eurocode 2's values for each row of `region_strengths`. Strengths are in MPa, and Ecm in GPa."""
    fck, mean = strengths["in_situ"].to_numpy() / settings.in_situ_factor, strengths["mean"].to_numpy()
    light, too_strong = strengths["lightweight"].to_numpy(), fck > _EDITIONS[settings.eurocode].STRONGEST
    covered = np.where(light | too_strong, np.nan, fck)
    usual, high = (properties(covered, settings, high=above_c50).values for above_c50 in (False, True))
    factor = confidence_factor(settings) or np.nan
    remarks: dict[str, Bools] = {
        "Lightweight concrete has classes and formulas of its own.": light,
        "It is weaker than any class of EN 206.": fck < CLASSES[0][0],
        "Eurocode 2 starts at C12/15, so its formulas are extrapolated.": covered < en1992_2004.WEAKEST,
        "It is stronger than Eurocode 2 covers.": too_strong & ~light,
        _FCM_IS_HIGH: usual["f_cm"] > mean,
    }
    remark = strengths["remark"].to_numpy(dtype=object, copy=True)
    for text, where in remarks.items():
        remark[where] += f" {text}"
    return pd.DataFrame(
        {
            **dict(strengths[["region", "source", "value"]]),
            "value_source": strengths["value_source"].where(strengths["value"].notna(), ""),
            "fck": fck,
            "strength_class": list(map(class_reached, np.where(light, np.nan, fck).tolist())),
            "fcd": usual["f_cd"],
            "fcm": usual["f_cm"],
            "ecm": usual["E_cm"],
            "fctm": np.where(fck > en1992_2004.HIGH_STRENGTH, high["f_ctm"], usual["f_ctm"]),
            "mean": mean,
            "confidence_factor": factor,
            "mean_over_cf": mean / factor,
            "fcd_from_mean": settings.long_term_factor * mean / (factor * settings.partial_factor),
            "remark": [text.strip() for text in remark],
        }
    )


def confidence_factor(settings: AssessSettings) -> float | None:
    """The stated one, or else the knowledge level's."""
    return settings.confidence_factor or en1998_3_2005.CONFIDENCE_FACTORS.get(
        int(settings.knowledge_level or 0)
    )


def properties(fck: Floats, settings: AssessSettings, *, high: bool) -> Working:
    """By the chosen edition of Eurocode 2. high: with the tensile strength's formula for above C50/60."""
    edition = _EDITIONS[settings.eurocode]
    factors = {
        "alpha_E": en1992_2004.AGGREGATE_FACTORS[settings.aggregate],
        "alpha_cc": settings.long_term_factor,
        "k_tc": settings.long_term_factor,
        "gamma_c": settings.partial_factor,
        "CF": confidence_factor(settings) or 1,
    }
    tensile = edition.HIGH_TENSILE if high else edition.TENSILE
    return work(_CHARACTERISTIC, edition.DESIGN, edition.MEAN, edition.MODULUS, tensile, f_ck=fck, **factors)
