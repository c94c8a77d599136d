"""Static modulus and strength, calibrated on the specimens that have them measured."""

from dataclasses import astuple, dataclass

import numpy as np
import pandas as pd

from situcrete.core.notices import Notice
from situcrete.core.wording import listed
from situcrete.modulus.columns import DYNAMIC
from situcrete.modulus.model.correction import Z_90, Correction, Spreads, left_out
from situcrete.modulus.model.static import CONVERSIONS, USUAL_DENSITY
from situcrete.modulus.saved import NAMES, NUMBERS
from situcrete.standards.published.equation import Equation

SPREADS = {
    "static_modulus": Spreads(intercept=0.12, slope=0.25, mix=0.04, batch=0.02, specimen=0.045),
    "strength": Spreads(intercept=0.5, slope=0.3, mix=0.13, batch=0.045, specimen=0.08),
}
"""This project's own, for longitudinal resonance. Strength goes as the cube of the modulus."""
CALIBRATED = ", calibrated"
STRENGTHS = ["indicative_strength", "indicative_strength_lower", "indicative_strength_upper"]
_OUTPUTS = {"static_modulus": ["static_modulus", "static_lower", "static_upper"], "strength": STRENGTHS}
_SOURCES = {"static_modulus": "static_source", "strength": "strength_source"}
_IMPOSSIBLY_FAR, _FAR = 6.0, 3.0  # standard deviations: from the published relation; from the other tests
_CUBE = 1.25  # a block that is longer than this many widths is a prism
_GROUP = ["quantity", "method", "shape"]
_TESTS = [
    "quantity",
    "unit",
    "method",
    *NAMES,
    "dynamic_modulus",
    "measured",
    "published",
    "left_out",
    "shape",
]


@dataclass(frozen=True)
class Calibrated:
    """The outcome of a calibration.

    rows: with their estimates replaced, and `calibration_flags`.
    tested: what a saved calibration holds.
    tests: each test that was used, with its published and left-out estimates.
    """

    rows: pd.DataFrame
    tested: pd.DataFrame
    tests: pd.DataFrame
    notices: list[Notice]

    @property
    def summary(self) -> pd.DataFrame:
        """The mean absolute errors, in per cent, of the published relation and of the calibration."""
        tests = self.tests.astype({"measured": float, "published": float, "left_out": float})
        groups = tests.assign(
            ratio=np.log(tests["measured"] / tests["published"]),
            published_error=100 * (tests["published"] / tests["measured"] - 1).abs(),
            left_out_error=100 * (tests["left_out"] / tests["measured"] - 1).abs(),
            batches=tests.groupby(["mix", "batch"]).ngroup(),
        ).groupby(_GROUP, sort=False)
        means = groups[["ratio", "published_error", "left_out_error"]].mean()
        means["ratio"] = np.exp(means["ratio"])
        means["left_out_error"] = means["left_out_error"].where(groups.size() > 1)
        counts = groups.agg(specimens=("batches", "size"), batches=("batches", "nunique"))
        return counts.join(means).reset_index()


def measured_modulus(rows: pd.DataFrame) -> "pd.Series[float]":
    """The typed static modulus, or else the chord modulus."""
    both = rows.reindex(columns=["measured_static_modulus", "chord_modulus"])
    return both["measured_static_modulus"].fillna(both["chord_modulus"])


def calibrate(rows: pd.DataFrame, earlier: pd.DataFrame | None, strength: Equation) -> Calibrated:
    """Replace the published estimates in `rows` wherever tests of the row's shape and method exist.

    `earlier` holds a saved calibration's specimens. `strength` is the relation that its strengths correct.
    """
    rows = rows.assign(strength_source="", calibration_flags="", **dict.fromkeys(STRENGTHS, np.nan))
    own = rows.assign(
        static_modulus=measured_modulus(rows),
        mix=rows["mix"].str.casefold().str.replace(" ", ""),
        batch=rows["age"].map("{:g} days".format).where(rows["age"].notna(), ""),
        shape=_shapes(rows),
    )
    unfrozen = ~(rows["cycles"] > 0)
    specimens = own[unfrozen].groupby([*NAMES, "shape"], sort=False)[NUMBERS].mean().reset_index()
    tested, notices = _tested(specimens), list[Notice]()
    if earlier is not None:
        earlier = _not_given_again(earlier, tested)
        notices = _earlier_notices(earlier, tested)
        tested = pd.concat([earlier, tested], ignore_index=True)
    tests = [
        found
        for quantity in SPREADS
        if tested[quantity].notna().any()
        for _, alike in own.groupby("shape")
        for found in _estimate(rows, alike, tested, quantity, strength)
    ]
    rows.loc[rows["strength"].notna(), STRENGTHS] = np.nan
    rows.loc[rows["strength"].notna(), "strength_source"] = ""
    every = pd.concat(tests, ignore_index=True) if tests else pd.DataFrame(columns=_TESTS)
    return Calibrated(rows, tested, every, notices)


def _estimate(
    rows: pd.DataFrame, alike: pd.DataFrame, tested: pd.DataFrame, quantity: str, strength: Equation
) -> list[pd.DataFrame]:
    """Write one quantity's estimates and flags into `rows`, for one shape. Returns the tests used."""
    shape, label = alike["shape"].iloc[0], quantity.replace("_", " ")
    if shape:
        tested = tested[tested["shape"].isin([shape, ""])]

    def flag(index: pd.Index, text: str) -> None:
        rows.loc[index, "calibration_flags"] += f"{text}\n"

    def rows_of(pairs: pd.DataFrame) -> pd.Index:
        return alike.index[alike.set_index(NAMES).index.isin(pairs.set_index(NAMES).index)]

    fits = []
    for method in CONVERSIONS:
        pairs = _with_published(tested, quantity, method, strength).dropna(subset=["published", "measured"])
        spreads = _spreads(quantity, method)
        near = np.abs(np.log(pairs["measured"] / pairs["published"])) < _IMPOSSIBLY_FAR * spreads.total
        cause = f"the measured {label} is too far from the published relation to calibrate it; check both"
        flag(rows_of(pairs[~near]), cause)
        if len(pairs := pairs[near]):
            fit = Correction(pairs, spreads)
            width_for_new_batch = fit(pairs[:50].assign(batch="\n"))[1].mean()
            fits.append((width_for_new_batch, method, fit, pairs))
    waiting, used = alike[alike[list(DYNAMIC)].notna().any(axis=1)], []
    for _, method, fit, pairs in sorted(fits, key=lambda fitted: fitted[0]):
        taken = _with_published(waiting, quantity, method, strength).dropna(subset="published")
        if taken.empty:
            continue
        waiting = waiting.drop(taken.index)
        estimate, deviation = fit(taken)
        bounds = estimate[:, None] * np.exp(Z_90 * deviation[:, None] * [0, -1, 1])
        rows.loc[taken.index, _OUTPUTS[quantity]] = bounds
        rows.loc[taken.index, _SOURCES[quantity]] = CONVERSIONS[method].source + CALIBRATED
        estimate, deviation = left_out(pairs, _spreads(quantity, method))
        far = np.abs(np.log(pairs["measured"] / estimate)) > _FAR * deviation
        flag(rows_of(pairs[far]), f"the measured {label} is far from what the other specimens predict")
        unit = "MPa" if quantity == "strength" else "GPa"
        pairs = pairs.assign(quantity=quantity, unit=unit, method=method, left_out=estimate, shape=shape)
        used.append(pairs[_TESTS])
    outcome = "there is no estimate" if quantity == "strength" else "any estimate is the published equation's"
    flag(
        waiting.index[waiting[quantity].isna()],
        f"the {label} is not calibrated for a {shape or 'specimen'} tested this way, so {outcome}",
    )
    return used


def _shapes(rows: pd.DataFrame) -> "pd.Series[str]":
    """Each specimen's shape; empty where its sizes are not given."""
    widths_long = rows["length"] / rows["width"]
    tests = [rows["diameter"].notna(), widths_long > _CUBE, widths_long.notna()]
    return pd.Series(np.select(tests, ["cylinder", "prism", "cube"], ""), rows.index)


def _spreads(quantity: str, method: str) -> Spreads:
    """A method whose published equation misses by more starts with wider variances, in proportion."""
    wider = (CONVERSIONS[method].spread / CONVERSIONS["longitudinal"].spread) ** 0.5
    return Spreads(*(wider * spread for spread in astuple(SPREADS[quantity])))


def _tested(specimens: pd.DataFrame) -> pd.DataFrame:
    """A row for each tested specimen. Where a batch's tests were made on companions, its means stand in."""
    sounded = specimens[list(DYNAMIC)].notna().any(axis=1)
    parts, batch = [specimens[sounded]], [specimens["mix"], specimens["batch"]]
    for quantity in SPREADS:
        paired = (sounded & specimens[quantity].notna()).groupby(batch).transform("any")
        apart = specimens[~paired & (specimens["mix"] + specimens["batch"] != "")]
        companions = apart.groupby(["mix", "batch"], sort=False)[quantity].mean()
        means = apart.groupby(["mix", "batch", "shape"], sort=False)[["density", *DYNAMIC]].mean()
        parts.append(means.join(companions).reset_index().assign(specimen="batch mean"))
    tested = pd.concat(parts)[[*NAMES, *NUMBERS, "shape"]].dropna(subset=list(DYNAMIC), how="all")
    return tested.dropna(subset=list(SPREADS), how="all").reset_index(drop=True)


def _not_given_again(earlier: pd.DataFrame, now: pd.DataFrame) -> pd.DataFrame:
    """The saved specimens, less those that this table gives again, corrected or not.

    Next week's specimen may bear the same name, so the two must also share a measured value.
    """
    again = np.zeros(len(earlier), bool)
    for name in NUMBERS[1:]:
        # A dynamic modulus has many digits, so it also recognises a specimen whose mix or age was corrected.
        keys = ["specimen", name] if name in DYNAMIC else [*NAMES, name]
        saved, given = (pd.MultiIndex.from_frame(frame[keys].round(6)) for frame in (earlier, now))
        again |= saved.isin(given) & earlier[name].notna().to_numpy()
    return earlier[~again]


def _earlier_notices(earlier: pd.DataFrame, tested: pd.DataFrame) -> list[Notice]:
    notices = []
    if len(namesakes := earlier.merge(tested, on=NAMES)):
        text = (
            f"The calibration holds other results for {listed(namesakes['specimen'].unique())}, and both "
            "count. If these replace them, make the calibration again from the corrected tables."
        )
        notices.append(Notice("calibration-namesakes", "warning", text))
    if (earlier["shape"] == "").any():
        text = (
            "The calibration does not record the shape of its specimens. It holds only for specimens "
            "of the same shape: check that these are."
        )
        notices.append(Notice("calibration-shape", "warning", text))
    return notices


def _with_published(rows: pd.DataFrame, quantity: str, method: str, strength: Equation) -> pd.DataFrame:
    # Where no density is given a usual one stands in, and the calibration takes up the difference.
    density = rows["density"].fillna(USUAL_DENSITY).to_numpy()
    published = CONVERSIONS[method](rows[f"ed_{method}"].to_numpy(), density)
    if quantity == "strength":
        published = strength.raw(static_modulus=published, density=density)
    return rows[NAMES].assign(
        dynamic_modulus=rows[f"ed_{method}"],
        measured=rows[quantity],
        published=np.where(published > 0, published, np.nan),
    )
