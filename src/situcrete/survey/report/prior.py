"""The report of a refitted prior, and the credit that every survey report carries."""

from typing import TYPE_CHECKING

from situcrete.report.blocks import Block, Headline, Note, Report, Signature, Table
from situcrete.survey.prior import Prior

if TYPE_CHECKING:
    from situcrete.survey.prior_fit import PriorFit


def credit_note(prior: Prior) -> Note:
    """Names the data that the conversions start from, as its licence asks."""
    held = f"The conversions start from {len(prior.studies)} earlier studies (reference {prior.fingerprint})."
    return Note(" ".join([held, *prior.credit]), "small")


def prior_report(result: "PriorFit") -> Report:
    read = f"{result.sites['study'].nunique()} from these tables"
    scatter = "Scatter is one standard deviation of strength about a site's own conversion."
    blocks: list[Block] = [
        Headline("Studies summarised", str(len(result.prior.studies)), read),
        Note(
            "This summary of earlier studies and jobs is the prior: what an assessment or a coring plan"
            " expects of a conversion before any core is tested. A site is one study's structures, or its"
            " cast specimens.",
            brief=True,
        ),
        Table(
            "What the prior holds",
            result.pools,
            result.units_of("pools"),
            labels={"scatter": "Median scatter"},
            caption=scatter,
            brief=True,
        ),
        Table("Sites read", result.sites, result.units_of("sites"), labels={"strength": "Typical strength"}),
        credit_note(result.prior),
        Signature(),
    ]
    return Report("Earlier studies for strength conversions", blocks)
