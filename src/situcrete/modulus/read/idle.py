"""Options that this table leaves nothing to act on are refused."""

import pandas as pd

from situcrete.files.questions import refuse_given
from situcrete.modulus.columns import SIZES, TAP_RECORDS, TYPED_READINGS, WAVE_RECORDS
from situcrete.modulus.settings import ModulusSettings

# Settings, the columns of which they need one, and what those hold.
_NEEDS = (
    (["picker"], WAVE_RECORDS, "ultrasonic record"),
    (["band"], TAP_RECORDS, "record of a tap"),
    (["channel", "trigger_channel", "time_unit", "sample_rate"], [*WAVE_RECORDS, *TAP_RECORDS], "record"),
    (["size_uncertainty"], list(SIZES), "size"),
    (["mass_uncertainty"], ["mass", "density"], "mass or density"),
    (["poisson"], ["mass", "density", *WAVE_RECORDS, *TAP_RECORDS], "mass or density"),
    (["typed_uncertainty"], TYPED_READINGS, "typed reading"),
    (["growth_equation"], ["age"], "age"),
    (["planned_cycles", "least_relative_modulus", "fell_apart"], ["cycles"], "freeze-thaw cycles"),
)


def refuse_idle_options(frame: pd.DataFrame, settings: ModulusSettings) -> None:
    filled = (frame.notna() & (frame != "")).any()
    for names, columns, what in _NEEDS:
        if not filled[columns].any():
            refuse_given(settings, names, f"the table has no {what}")
