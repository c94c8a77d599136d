"""The report of an assessment, as a client's document: its sections, in order."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from situcrete.core.notices import Notice
from situcrete.report.blocks import LIMITATIONS, Block, Details, Heading, Note, Report, Signature, Table
from situcrete.report.record import own_text
from situcrete.survey.assessment import Assessment
from situcrete.survey.design import ESTIMATE
from situcrete.survey.report import estimate, locations, methods
from situcrete.survey.report.adopted import adopted_blocks, adopted_steps, shows_eurocode
from situcrete.survey.report.carbonation import carbonation_blocks, carbonation_record, carbonation_summary
from situcrete.survey.report.characteristic import characteristic_blocks
from situcrete.survey.report.comparison import comparison_blocks, comparison_summary
from situcrete.survey.report.conversion import equation_blocks, left_out_cores, main_curves, working_blocks
from situcrete.survey.report.figures import ranking_figure
from situcrete.survey.report.other_conversions import other_conversions
from situcrete.survey.report.readings import core_table, grade_blocks, left_out_tables, repeatability
from situcrete.survey.report.record import factual_record, own_names
from situcrete.survey.report.routes import line_figures, other_standards, outlier_blocks, standards_working
from situcrete.survey.report.verdicts import answer_blocks, answer_details, other_verdicts
from situcrete.tables.schema import REMARKS

_OF_THE_REGIONS_ESTIMATES = ("uncored-concrete",)
_OF_THE_LOCATIONS_ESTIMATES = (
    "conversion",
    "flat-conversion",
    "beyond-prior",
    "weak-core",
    "stray-reading",
    "no-reading",
    "carbonation-assumed",
)


def assessment_report(result: Assessment) -> Report:
    settings, lead = result.settings, result.routes.leading
    estimated = _shows_estimate(result)
    mapped = estimated or locations.maps_show_estimate(result)
    adopted, details = adopted_blocks(result), list(answer_details(result.routes, lead) if lead else ())
    if lead and lead.accepts_concrete:  # a verdict's limits belong beside it
        adopted, details = [*details, *adopted], []
    blocks: list[Block] = [
        Heading("Summary"),
        *_summary(result, adopted or details, estimated),
        Heading("Scope and structure"),
        *own_text(settings.scope),
        *own_text(settings.structure),
        *methods.extent_of_testing(result),
        Heading("Methods"),
        *own_text(settings.procedure),
        *methods.methods(result, estimated=estimated, mapped=mapped),
        Heading("Results"),
        *(details if adopted else ()),
        *_results(result, estimated),
        LIMITATIONS,
        *methods.limitations(result, estimated=estimated),
        Heading("Recommendations"),
        *own_text(settings.recommendations),
        Signature(),
        Details(partial(_appendices, result, estimated)),
        *other_conversions(result),
        Details(
            partial(_for_the_checker, result, mapped),
            on_request=not settings.checker_appendix,
            # With cores alone and no standard chosen, the terminal shows what each standard would give.
            brief=not (lead or result.routes.regions.read.any()),
        ),
    ]
    places = {name: place for place, name in enumerate(result.locations["region"].unique())}
    return Report(
        _title(result),
        [_by_region(block, places) for block in blocks],
        for_client=True,
        reworded=[notice for notice in result.all_notices() if _is_reworded(notice, result)],
        unshown=(
            *(() if estimated else _OF_THE_REGIONS_ESTIMATES),
            *(() if mapped else _OF_THE_LOCATIONS_ESTIMATES),
        ),
    )


def _is_reworded(notice: Notice, result: Assessment) -> bool:
    """The methods have a section, and the exclusions and the remarks each have a table."""
    if notice.code == "remarks-quoted":
        return any(notice.where == source.place(column=REMARKS) for source in result.sources)
    return notice.code in (*methods.METHOD_NOTES, "excluded")


def _title(result: Assessment) -> str:
    if lead := result.routes.leading:
        return "Acceptance of concrete by cores" if lead.accepts_concrete else "In-situ concrete strength"
    return "Concrete strength assessment" if _shows_estimate(result) else "Comparison of concrete in place"


def _shows_estimate(result: Assessment) -> bool:
    """Under a standard, only if something rests on it. A comparison with no cores gives no strengths."""
    settings = result.settings
    if settings.required is not None or settings.method:
        return True
    if result.routes.leading:
        return shows_eurocode(result) and bool((result.design["source"] == ESTIMATE).any())
    return not (settings.reference and result.cores.empty)


def _summary(result: Assessment, values: Sequence[Block], estimated: bool) -> Iterator[Block]:
    if lead := result.routes.leading:
        yield from answer_blocks(result.routes, lead)
    elif estimated:
        yield from estimate.headlines(result)
        yield estimate.basis_note(result)
    if result.settings.conclusions.strip():
        yield Heading("Conclusions", level=2)
        yield from own_text(result.settings.conclusions)
        yield Heading("Findings", level=2)
    yield from values
    yield from comparison_summary(result)
    yield from carbonation_summary(result)
    yield Note("Read these findings with the limitations at the end of the results.", "small")


def _results(result: Assessment, estimated: bool) -> Iterator[Block]:
    routes, settings, lead = result.routes, result.settings, result.routes.leading
    if estimated:
        yield from estimate.region_blocks(result)
    yield from methods.knowledge_level(result)
    yield Details(partial(locations.result_maps, result))
    if estimated and not lead and result.locations["strength"].notna().any():
        yield locations.weakest(result)
        if not locations.maps_show_estimate(result):
            yield ranking_figure(result)
        yield from main_curves(result)
    yield from line_figures(routes)
    yield core_table(result.survey, routes)
    yield from outlier_blocks(routes)
    yield from comparison_blocks(result)
    yield from carbonation_blocks(result)
    yield from grade_blocks(result.survey, settings)
    yield from left_out_tables(result.survey)
    yield locations.remarks(result)
    yield Heading("Against the specified strength", level=2)
    yield from other_verdicts(routes)


def _appendices(result: Assessment, estimated: bool) -> Iterator[Block]:
    yield Heading("Factual record", appendix=True)
    yield from factual_record(result.survey)
    yield Heading("Results at each location", appendix=True)
    yield from locations.every_location(result, estimated=estimated)
    yield from carbonation_record(result)
    yield Heading("Calculation", appendix=True)
    yield from standards_working(result)
    yield from adopted_steps(result)


def _for_the_checker(result: Assessment, estimated: bool) -> Iterator[Block]:
    yield Heading("For the checker", appendix=True)
    yield repeatability(result.survey)
    if estimated:
        yield from equation_blocks(result)
        yield Heading("Checking the estimate", level=2)
        yield from (left_out_cores(result), *working_blocks(result), *characteristic_blocks(result))
    if not (result.routes.leading or result.settings.family):
        yield Heading("The standards", level=2)
        yield from other_standards(result.routes)


def _by_region(block: Block, places: dict[str, int]) -> Block:
    """A table's column of regions is left out if there is only one. Otherwise it follows the file's order.

    places: each region's place in the file, where the ground floor comes before the first.
    """
    if isinstance(block, Details):
        return replace(block, make=lambda: (_by_region(inner, places) for inner in block.make()))
    # The factual record labels its columns itself, and stays as it was typed.
    if not isinstance(block, Table) or "region" not in block.frame or "region" in block.labels:
        return block
    frame = own_names(block.frame)
    if len(places) == 1:
        frame = frame.drop(columns="region")
    elif frame.columns[0] == "region":
        frame = frame.sort_values("region", key=lambda names: names.map(places).fillna(0), kind="stable")
    return replace(block, frame=frame)
