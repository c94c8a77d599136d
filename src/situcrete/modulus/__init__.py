"""Dynamic and static moduli from ultrasonic records and taps."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from situcrete.jobs.api import with_options
from situcrete.modulus.job import MODULUS

if TYPE_CHECKING:
    from situcrete.modulus.measurement import Moduli
    from situcrete.modulus.saved import CalibrationInput
    from situcrete.tables.table import TableInput

__all__ = ["measure_modulus"]


@with_options(MODULUS)
def measure_modulus(table: TableInput, calibration: CalibrationInput = None, **options: Any) -> Moduli:
    """Dynamic and static moduli, and freeze-thaw durability, of the specimens in a table.

    Parameters
    ----------
    table : path or DataFrame
        A row for each specimen, with its size, its mass, and its record files or typed readings.
    calibration : path or Moduli, optional
        A calibration saved from earlier specimens, or the result that made it.
    **options
        Those of `situcrete modulus`, such as `poisson=0.2`.

    Returns
    -------
    Moduli
        `specimens` has a row for each reading of the input, with moduli in GPa, velocities in m/s and
        frequencies in Hz. A record that is missing, clipped or ambiguous gives NaN, and `flags` says why.
        `arrivals` and `resonances` hold each pick; `batches` and `growth` the statistics by mix and age;
        `durability` and `mix_durability` the freeze-thaw factors. Measured static moduli and strengths
        calibrate the other specimens' estimates: `calibration` and `left_out` hold the errors, and
        `save(path)` keeps the calibration.

    References
    ----------
    ASTM C215 (resonance), C597 (pulse velocity), C469 (chord modulus), C666 (freezing and thawing) and
    C1383 (impact-echo).

    Examples
    --------
    A cylinder of 2400 kg/m³ and 300 mm that rings at 6200 Hz has a modulus of about 2400 × (0.6 × 6200)² Pa.

    >>> import pandas as pd
    >>> sizes = {"length (mm)": [300], "diameter (mm)": 150, "density (kg/m3)": 2400}
    >>> result = measure_modulus(pd.DataFrame({**sizes, "longitudinal frequency (Hz)": 6200}))
    >>> result.specimens["ed_longitudinal"].round(1).tolist()
    [33.2]
    """
    return MODULUS.call(table, calibration, **options).with_given_names()
