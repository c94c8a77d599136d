"""The temperatures of a section that is not yet cast, in its formwork and under its cover."""

from dataclasses import dataclass

import numpy as np

from situcrete.core.arrays import Bools, Floats
from situcrete.maturity.model.conduction import ENDLESS, PROBE_DEPTH, Span, harden
from situcrete.maturity.settings import Cover, Formwork, Member

THICK = 800.0  # mm, from which an element is mass concrete; set by judgement
# Resistances in m²K/W. Layers add.
_AIR = 1 / 19  # convection of 5.6 + 3.95 v W/m²K in a wind of 2 m/s, and 5.5 for radiation
_FORMWORK: dict[Formwork, float] = {"plywood": 0.15, "steel": 0.0, "none": 0.0}  # plywood of 18 mm
COVERS: dict[Cover, float] = {"none": 0.0, "blankets": 0.5, "heavy-blankets": 1.5}
_GROUND = 0.3  # assumed: about what damp soil draws from a warm slab in its first days


@dataclass(frozen=True)
class Temperatures:
    """In °C, at the end of each step."""

    core: Floats
    surface: Floats
    """`PROBE_DEPTH` under the middle of the coldest face."""
    corner: Floats
    """That depth under the coldest two faces. A slab or a wall with no width has only its surface."""
    skin: Floats
    """The coldest point of the outside."""


@dataclass(frozen=True)
class Section:
    """`thickness` and `width` are in m. With no width, no heat is lost through the sides."""

    thickness: float
    width: float | None
    member: Member
    formwork: Formwork
    cover: Cover

    @property
    def least_dimension(self) -> float:
        return min(self.thickness, self.width or np.inf)

    def spans(self) -> tuple[Span, Span]:
        """Across the thickness, from the top, and across the width. No cover lies under a slab."""
        bare, form = _AIR + COVERS[self.cover], _FORMWORK[self.formwork]
        formed = bare + form
        faces = {"wall": (formed, formed), "slab": (bare, _AIR + form), "on-ground": (bare, _GROUND)}
        along = Span(self.width, formed, formed) if self.width else ENDLESS
        return Span(self.thickness, *faces[self.member]), along

    def temperatures(self, rise: Floats, placed: float, ages: Floats, air: Floats) -> Temperatures:
        """The arguments are those of `harden`."""
        across, along = self.spans()
        excess = harden(across, along, rise, placed, ages, air) - air[:, None, None]

        def coldest(depth: float, inset: float) -> Floats:
            """Of the two points at `depth` under the top and the bottom, and `inset` from a side."""
            probes = np.array([across.probe(depth), across.probe(across.length - depth)])
            return np.asarray(air + (excess @ along.probe(inset) @ probes.T).min(axis=1))

        return Temperatures(
            core=air + excess.max(axis=(1, 2)),
            surface=np.minimum(
                coldest(PROBE_DEPTH, along.length / 2), coldest(across.length / 2, PROBE_DEPTH)
            ),
            corner=coldest(PROBE_DEPTH, PROBE_DEPTH),
            skin=coldest(0, 0),
        )


def cool_from(ages: Floats, too_warm: Bools) -> float:
    """The first of `ages` after the last that is too warm. NaN if the last of all is."""
    return float(np.append(ages, np.nan)[np.flatnonzero(too_warm).max(initial=-1) + 1])
