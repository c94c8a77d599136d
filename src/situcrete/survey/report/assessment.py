"""The report of an assessment: the answer, then everything needed to check it."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from situcrete.core.arrays import Floats, Texts, root_mean_square
from situcrete.core.wording import counted
from situcrete.report.blocks import Block, Figure, Heading, Headline, Note, Report, Signature, Table
from situcrete.survey.assessment import Assessment
from situcrete.survey.design import ESTIMATE
from situcrete.survey.model.conversion import FEWEST_CORES
from situcrete.survey.report.adopted import adopted_steps, shows_eurocode
from situcrete.survey.report.carbonation import carbonation_blocks, carbonation_record, carbonation_summary
from situcrete.survey.report.characteristic import characteristic_blocks
from situcrete.survey.report.comparison import comparison_blocks, comparison_summary
from situcrete.survey.report.conversion import (
    core_blocks,
    core_label,
    equation_blocks,
    specimen,
    working_blocks,
)
from situcrete.survey.report.design import design_blocks
from situcrete.survey.report.figures import map_figures, ranking_figure
from situcrete.survey.report.methods import conversion_blocks
from situcrete.survey.report.prior import credit_note
from situcrete.survey.report.readings import core_table, left_out_blocks, own_names, reading_blocks
from situcrete.survey.report.routes import line_figures, other_standards, outlier_blocks, route_working
from situcrete.survey.report.verdicts import answer_blocks
from situcrete.survey.routes import names
from situcrete.survey.routes.regions import RouteOutcome
from situcrete.survey.routes.rounding import within_class
from situcrete.survey.routes.standards import Routes

BASIS_NAMES = {"cylinder": "2:1 core", "cube": "cube"}
_MARKS = {
    "weak_core": ("weak core", "the core is under its location's lower bound, and so becomes the estimate"),
    "unconfirmed_core": ("unconfirmed core", "it is far above the rest, and raises nothing"),
    "instruments_disagree": ("tests disagree", "one test ranks the location far higher than the other"),
    "beyond_prior": ("unusual reading", "it is outside the range of the published studies"),
    "beyond_cores": ("extrapolated", "a reading is outside the range of those at the cores"),
}
_WEAKEST_SHOWN = 5
_ENDS = ("lower", "upper")


def assessment_report(result: Assessment) -> Report:
    lead = result.routes.leading
    report = _by_standard(result, lead) if lead else _by_estimate(result)
    places = {name: place for place, name in enumerate(result.locations["region"].unique())}
    return replace(report, blocks=[_in_order(block, places) for block in report.blocks])


def _in_order(block: Block, places: dict[str, int]) -> Block:
    """A table by region follows the file, where the ground floor comes before the first."""
    if not isinstance(block, Table) or list(block.frame.columns[:1]) != ["region"]:
        return block
    order = np.argsort([places.get(name, 0) for name in block.frame["region"]], kind="stable")
    return replace(block, frame=block.frame.iloc[order])


def _by_standard(result: Assessment, lead: RouteOutcome) -> Report:
    """That standard alone. Our estimate comes only as a map, or in an appendix if it was asked for."""
    routes, route, settings = result.routes, lead.route, result.settings
    accepts = lead.accepts_concrete
    question = "Is the concrete in place acceptable" if accepts else "How strong is the concrete in place"
    checked = settings.checked(route.document)
    estimated = shows_eurocode(result) and (result.design["source"] == ESTIMATE).any()
    blocks: list[Block] = [
        Note(f"{question}? This report follows {route.title}."),
        *answer_blocks(routes, lead),
        *design_blocks(result),
        *comparison_summary(result),
        *carbonation_summary(result),
        Heading("Evidence"),
        *comparison_blocks(result),
        *carbonation_blocks(result),
        core_table(routes.regions, route.correction, lead.working.values.get("L_low")),
        *left_out_blocks(result.survey),
        *(outlier_blocks(routes) if len(routes.outliers) else ()),
        *(line_figures(routes) if route is names.CALIBRATED else ()),
        *_maps(result, "The colours are situcrete's statistical estimates, and no standard's values."),
        *_remarked(result, ["location", "remarks"]),
        *_other_verdicts(routes),
        Heading("Basis"),
        Note(
            "Each region is one concrete, and its tests are a fair sample of it."
            + " The standard is followed as secondary sources give it." * (not checked)
        ),
        Signature(),
        Heading("Working", appendix=True),
        *route_working(routes, lead),
        *adopted_steps(result),
        Heading("Readings", appendix=True),
        *carbonation_record(result),
        *(
            reading_blocks(result.survey, settings)
            if route in (names.CALIBRATED, names.SCREENED) or settings.velocity_grades
            else ()
        ),
    ]
    if settings.required is not None or settings.method or estimated:
        blocks += [
            Heading("Statistical estimate", appendix=True),
            replace(_basis_note(result), brief=False),
            replace(_regions(result), brief=settings.required is not None and not accepts),
            *_assumptions(result),
            *_methods(result),
        ]
    return Report("Acceptance of concrete by cores" if accepts else "In-situ concrete strength", blocks)


def _by_estimate(result: Assessment) -> Report:
    routes, settings = result.routes, result.settings
    cores = core_table(routes.regions, settings.core_correction)
    if settings.core_correction == "aci214.4r" and routes.unconfirmed(names.TOLERANCE):
        cores = replace(cores, caption=f"{cores.caption} These factors are unconfirmed.")
    blocks: list[Block] = [
        Note("How strong is the concrete in place, and where is it weakest?"),
        *_answers(result),
        _basis_note(result),
        _regions(result),
        *design_blocks(result),
        *comparison_summary(result),
        *carbonation_summary(result),
        Heading("Evidence"),
        *comparison_blocks(result),
        *carbonation_blocks(result),
        *_overview(result),
        cores,
        *left_out_blocks(result.survey),
        *outlier_blocks(routes),
        *_remarked(result, ["location", "strength", "remarks"]),
        *_other_verdicts(routes),
        Heading("Basis"),
        *_assumptions(result),
        Signature(),
        *(
            replace(each, appendix=True) if isinstance(each, Heading) else each
            for each in equation_blocks(result)
        ),
        Heading("Checking the estimate", appendix=True),
        *core_blocks(result),
        *working_blocks(result),
        *characteristic_blocks(result),
        Heading("The standards", appendix=True),
        *adopted_steps(result),
        *other_standards(routes),
        *_methods(result),
        Heading("Readings", appendix=True),
        *carbonation_record(result),
        *reading_blocks(result.survey, settings),
        Heading("Locations", appendix=True),
        _locations(result, "Strength at each location", result.locations),
    ]
    return Report("Concrete strength assessment", blocks)


def _other_verdicts(routes: Routes) -> Iterator[Block]:
    """Those of a rule that does not lead, which get no headline."""
    yield Heading("Against the specified strength")
    for outcome in routes.outcomes:
        if outcome is not routes.leading and outcome.judged.any():
            for block in answer_blocks(routes, outcome):
                if isinstance(block, Headline):
                    yield Note(f"{block.label}: {block.value}. {block.detail}".strip(), brief=True)
                else:
                    yield block


def _methods(result: Assessment) -> list[Block]:
    errors = np.full(len(result.locations), np.nan)
    errors[~np.isnan(result.calibration.readings.cores)] = result.cores["error"]
    return conversion_blocks(result.compared, specimen(result), errors)


def _answers(result: Assessment) -> list[Headline]:
    show, locations = result.settings.show, result.locations
    known = locations.dropna(subset="strength")
    if known.empty:
        return [Headline("Strength", "No estimate", "These readings need cores first", "bad")]
    cores = f"{counted(len(known), 'location')}, {counted(len(result.cores), 'core')}"
    if result.as_tested:
        cores += ", as tested"
    if result.cores.empty:
        span = f"{show.number(known['lower'].mean(), 'MPa')} to {show(known['upper'].mean(), 'MPa')}"
        answers = [Headline("Indicative range", span, f"of a typical location; {cores}")]
    else:
        answers = [Headline("Estimated mean", show(known["strength"].mean(), "MPa"), cores)]
    answers.append(_characteristic(result))
    if result.settings.required is not None:
        basis = BASIS_NAMES[result.settings.required_basis or result.settings.basis]
        label = f"Under {show(result.settings.required, 'MPa')} ({basis})"
        likely = counted(int((known["chance_short"] > 50).sum()), "location")
        answers.append(
            Headline(label, show(known["chance_short"].mean(), "%", 0), f"of tests; likely at {likely}")
        )
    if len(result.cores) >= FEWEST_CORES:
        error = show(root_mean_square(result.cores["error"].to_numpy()), "MPa")
        answers.append(Headline("Error at the cores", error, "root mean square, each left out in turn"))
    return answers


def _characteristic(result: Assessment) -> Headline:
    regions, label = result.regions, "Estimated characteristic"
    known = regions.dropna(subset="characteristic")
    if known.empty:
        return Headline(
            label, "None yet", regions["remark"].iloc[0] if len(regions) == 1 else "see the regions"
        )
    lowest = known.loc[known["characteristic"] == known["characteristic"].min()].iloc[0]
    value = result.settings.show(float(_as_printed(result, lowest["characteristic"])), "MPa")
    if len(regions) == 1:
        return Headline(label, value, "5 % of tests would be weaker")
    lacking = (
        f"; none yet for {counted(len(regions) - len(known), 'region')}" if len(known) < len(regions) else ""
    )
    return Headline("Lowest estimated characteristic", value, f"region {lowest['region']}{lacking}")


def _basis_note(result: Assessment) -> Note:
    basis = "cubes (a 2:1 core ÷ 0.82)" if result.settings.basis == "cube" else "2:1 cores"
    lead = "" if result.as_tested else f"Strengths are those of {basis}. "  # else a warning says it
    verdict = ", and no verdict on conformity" if result.settings.required is not None else ""
    status = f"These are situcrete's statistical estimates, not a standard's values{verdict}."
    return Note(f"{lead}{status}", brief=True)


def _as_printed(result: Assessment, characteristic: ArrayLike) -> Floats:
    factor = result.settings.basis_factor
    return within_class(characteristic, result.settings.show) if factor == 1 else np.asarray(characteristic)


def _regions(result: Assessment) -> Table:
    regions, show = result.regions, result.settings.show
    columns = {"region": regions["region"], "locations": regions["locations"], "cores": regions["cores"]}
    labels = {"chance_short": "Tests short"}
    for name in ("mean", "characteristic"):
        lower, upper = (regions[f"{name}_{end}"].map(lambda each: show.number(each, "MPa")) for end in _ENDS)
        columns[name] = regions[name]
        columns[f"{name}_interval"] = (lower + " to " + upper).replace("– to –", "–")
        labels[f"{name}_interval"] = "90 % interval"
    frame = pd.DataFrame(columns).assign(characteristic=_as_printed(result, regions["characteristic"]))
    more = [name for name in ("chance_short", "remark") if name in regions and (regions[name] != "").any()]
    frame = frame.join(regions[more])
    shown = frame if len(frame) > 1 else frame.drop(columns="region")
    return Table(
        "Regions", shown, result.units_of("regions"), {"chance_short": 0}, labels, brief=len(frame) > 1
    )


def _maps(result: Assessment, caption: str = "") -> list[Figure]:
    figures = [] if result.locations["strength"].isna().all() else map_figures(result)
    return [replace(each, caption=f"{each.caption} {caption}".strip()) for each in figures]


def _overview(result: Assessment) -> list[Block]:
    if result.locations["strength"].isna().all():
        return []
    return [ranking_figure(result), *_maps(result), _weakest(result)]


def _weakest(result: Assessment) -> Table:
    """By estimate or by core, whichever is lower. The weakest core of all is always among them."""
    locations = result.locations
    lowest = np.fmin(locations["strength"], locations["measured"])
    ranked = locations.assign(lowest=lowest).dropna(subset="lowest")
    weakest = ranked.sort_values(["lowest", "lower", "location"]).head(_WEAKEST_SHOWN)
    rows = weakest.index.union(locations["measured"].dropna().nsmallest(1).index, sort=False)
    return _locations(result, "Weakest locations", locations.loc[rows], brief=True)


def _remarked(result: Assessment, columns: list[str]) -> list[Table]:
    remarked = result.locations[result.locations["remarks"] != ""]
    if remarked.empty:
        return []
    frame = remarked.sort_values("strength", kind="stable")[columns]
    return [Table("Remarks in the file", frame, result.units_of("locations"), brief=True)]


def _locations(result: Assessment, title: str, part: pd.DataFrame, brief: bool = False) -> Table:
    everywhere = result.locations
    groups = [name for name in ("region", "mix", "conversion") if everywhere[name].nunique() > 1]
    if "conversion" in groups and (brief or "mix" in groups):
        groups.remove("conversion" if brief else "mix")
    numbers = ("rebound", "velocity", "measured", "strength", "lower", "upper", "chance_short")
    filled = [name for name in numbers if name in everywhere and everywhere[name].notna().any()]
    if not result.routes.regions.read.any():
        part = part.assign(reason=part["reason"].where(part["strength"].isna(), ""))  # all are cores' own
    frame = own_names(part[["location", *groups, *filled]]).assign(remarks=_remarks(part))
    if "conversion" in frame:
        frame["conversion"] = frame["conversion"].where(frame["conversion"] > 0)
    decimals = {"rebound": 1, "chance_short": 0, "conversion": 0}
    keys = [
        f"{mark.capitalize()}: {meaning}." for name, (mark, meaning) in _MARKS.items() if part[name].any()
    ]
    labels = {"chance_short": "Short", "conversion": "Conv.", "measured": core_label(result)}
    return Table(title, frame, result.units_of("locations"), decimals, labels, " ".join(keys), brief)


def _remarks(locations: pd.DataFrame) -> Texts:
    remarks = locations["reason"].to_numpy(dtype=object, copy=True)
    for column, (mark, _) in _MARKS.items():
        marked = locations[column].to_numpy()
        remarks[marked] = [f"{text}, {mark}" if text else mark for text in remarks[marked]]
    given = locations["remarks"].to_numpy(dtype=object)
    return np.asarray(given + np.where((given != "") & (remarks != ""), "; ", "").astype(object) + remarks)


def _assumptions(result: Assessment) -> list[Note]:
    tested = "cast specimens" if result.settings.laboratory else "a structure"
    texts = [
        f"The survey is of {tested}, and a region's locations are a fair sample of it. Readings are converted"
        " as published studies suggest, adjusted to these cores. The studies cover normal-weight concrete,"
        " type N rebound numbers and direct transmission. Unless the file says otherwise, the hammer struck"
        " no deep carbonation and no fire or frost damage.",
        "Lower and upper are the 5 % and 95 % points of one new test at a location. A region's characteristic"
        " strength is that under which 5 % of its tests would fall. It needs"
        f" {counted(FEWEST_CORES, 'core')} in the survey, and one in each concrete of the region.",
    ]
    if result.calibration.other_fits:
        texts.append(
            "The conversions are also fitted with any unconfirmed or rejected core, with a core of an odd"
            " size at the usual one, and without any stray reading at a core or rather high core. Each"
            " characteristic strength and value for design is the most cautious of these fits'."
        )
    return [*(Note(text) for text in texts), credit_note(result.prior)]
