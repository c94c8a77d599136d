"""One clause or method of a standard, worked for every region, with why it does or does not apply."""

from collections.abc import Callable
from functools import cached_property
from typing import Self

import numpy as np

from situcrete.core.arrays import Bools, Floats, Ints, Texts
from situcrete.core.wording import counted
from situcrete.standards.grouped import Samples
from situcrete.standards.working import MEAN_AND_LOWEST, Criterion, Working
from situcrete.survey.routes.names import Route
from situcrete.survey.routes.regions import TITLES, Regions

Sentence = str | Callable[[int], str]
"""The same for every region, or made from a region's place among them."""
Rule = Callable[[Samples], Working]


class RouteOutcome:
    """It starts from the cores, gathers obstacles and caveats, and is finished by `conclude` or `judge`.

    Attributes
    ----------
    corrected, used : by location, the core in MPa by the route's own correction, and whether there is one.
    cores : those strengths, by region.
    applies : by region. Where it is false, `value` means nothing, and `obstacles` says why.
    findings, caveats : by region, the result in words and what a checker should know.
    criteria, rule : of a route that accepts or rejects concrete.
    """

    working: Working
    value: Floats
    criteria: tuple[Criterion, ...] = ()
    rule: Rule | None = None

    def __init__(self, route: Route, regions: Regions) -> None:
        self.route, self.regions = route, regions
        self.corrected = regions.corrected(route.correction)
        self.used, self.cores = ~np.isnan(self.corrected), regions.samples(self.corrected)
        self.obstacles, self.findings, self.caveats = np.full((3, regions.size), "", dtype=object)
        self.applies: Bools = np.ones(regions.size, dtype=bool)
        self.refuse(regions.several_mixes, "The region holds more than one mix: split it by mix.")
        unfit = regions.count(regions.cores.present & ~self.used)
        text = f"Left out as too short or too narrow for {TITLES[route.correction]}"
        for texts in (self.obstacles, self.caveats):
            _append(texts, unfit > 0, lambda i: f"{text}: {counted(unfit[i], 'core')}.")

    def refuse(self, where: Bools | bool, text: Sentence) -> None:
        """The route does not apply to these regions, for this reason."""
        refused = np.broadcast_to(where, self.regions.size)
        _append(self.obstacles, refused, text)
        self.applies &= ~refused

    def caveat(self, where: Bools | bool, text: Sentence) -> None:
        _append(self.caveats, self.applies & where, text)

    def find(self, text: Sentence) -> None:
        _append(self.findings, self.applies, text)

    def need_cores(self, least: Ints | int) -> None:
        have = self.cores.count
        missing = least - have
        self.refuse(
            missing > 0,
            lambda i: f"Needs {counted(missing[i], 'more core')}, {have[i] + missing[i]} in all.",
        )

    def need_drilled(self, laboratory: bool) -> None:
        self.refuse(laboratory, "It is for drilled cores, not cast specimens.")

    def need_positive(self) -> None:
        text = "The cores are too weak or too scattered to give a positive value."
        self.refuse(
            self.applies & ~self.judged & ~(self.value > 0), f"{text} Split the region, or add cores."
        )

    def conclude(self, working: Working) -> Self:
        """Take the working's last line as each region's strength."""
        self.working, self.value = working, working.result
        self.need_positive()
        return self

    def judge(self, rule: Rule, criteria: tuple[Criterion, ...] = MEAN_AND_LOWEST) -> Self:
        """Set the cores against a rule's limits. The value is the figure of its first criterion."""
        self.rule, self.criteria, self.working = rule, criteria, rule(self.cores)
        self.value = self.working.values[criteria[0].symbol]
        return self

    def take_from(self, other: Self, where: Bools) -> Self:
        """In these regions, put the same route's outcome on another test in place of this one."""
        for name in ("applies", "obstacles", "caveats"):
            getattr(self, name)[where] = getattr(other, name)[where]
        values = {
            symbol: np.where(where, other.working.values[symbol], value)
            for symbol, value in self.working.values.items()
        }
        return self.conclude(Working(self.working.lines, values))

    def texts(self, *, findings: bool = True) -> list[str]:
        """By region, all that there is to say."""
        said = self.findings + self.caveats if findings else self.caveats
        return [text.strip() for text in np.where(self.applies, said, self.obstacles)]

    @cached_property
    def judged(self) -> Bools:
        """The regions for which the route has a limit."""
        judged = np.zeros(self.regions.size, dtype=bool)
        for criterion in self.criteria:
            judged |= ~np.isnan(self.working.values[criterion.limit])
        return judged

    @property
    def accepts_concrete(self) -> bool:
        """Whether its answer is a verdict, and not a strength."""
        return self.route.fractile == "mean" or bool(self.judged.any())

    @cached_property
    def accepted(self) -> Bools:
        """Where the limits are reached, whether or not the route applies."""
        return self.accepts(self.cores)

    @property
    def met(self) -> Bools:
        return self.applies & self.accepted

    @property
    def failed(self) -> Bools:
        return self.applies & self.judged & ~self.accepted

    def accepts(self, cores: Samples) -> Bools:
        """Whether these corrected cores would reach the limits."""
        working = self.rule(cores) if self.rule else self.working
        return np.asarray(np.all([self.judged, *(limit.met(working) for limit in self.criteria)], axis=0))


def _append(texts: Texts, where: Bools, text: Sentence) -> None:
    if isinstance(text, str):
        texts[where] += f" {text}"
    else:
        for region in np.flatnonzero(where).tolist():
            texts[region] += f" {text(region)}"
