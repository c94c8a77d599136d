"""Each specimen's resonant frequencies, from taps or as typed."""

import math
from dataclasses import replace
from typing import cast

from situcrete.modulus.columns import ECHO, MODES, TAPS
from situcrete.modulus.model.echo import echo_near, echo_peak
from situcrete.modulus.model.modes import Tap, choose_peak, default_band
from situcrete.modulus.model.spectrum import Band, find_peaks
from situcrete.modulus.picks.specimen import Evidence, Specimen, combine
from situcrete.modulus.read.channels import open_record
from situcrete.modulus.record import NoNumberError, PickedValue, Record
from situcrete.modulus.settings import ModulusSettings
from situcrete.standards import astm_c1383

_AGREEMENT = 0.01
# The bar velocity over each wave's. Theory gives 0.95 and 1.55 at a Poisson's ratio of 0.2, but
# concrete's P modulus lies well above its resonant ones and its S modulus a little below.
_BAR_OVER_WAVE = {"p": 0.9, "s": 1.6}
_USUAL_P, _USUAL_P_SLACK = 4000.0, 1.15  # m/s, and the factor by which a slab's may differ

Taps = list[tuple[Evidence, Tap]]
"""Records whose fundamental has yet to be chosen, with their peaks."""


def read_taps(specimen: Specimen, settings: ModulusSettings) -> Taps:
    """Find each tap's peaks. An impact-echo record needs no other, and is picked at once."""
    taps, band = [], cast(Band, settings.band)
    for mode in TAPS:
        for link in specimen[f"{mode}_record"]:
            specimen.evidence.append(evidence := Evidence(mode, link))
            try:
                record = open_record(link, settings)
                evidence.channel = record.channel
                if mode == ECHO:
                    evidence.pick = _echo(record, specimen, band)
                else:
                    scale = specimen[f"{mode}_scale"]
                    within = band or default_band(scale)
                    taps.append((evidence, Tap(mode, find_peaks(record, within), scale, within)))
            except NoNumberError as error:
                evidence.pick = PickedValue(flag=error.flag)
    return taps


def _echo(record: Record, specimen: Specimen, band: Band) -> PickedValue:
    """A band that the user gives comes before the nominal thickness, which for a disc is its length."""
    nominal = specimen["thickness" if math.isnan(specimen["diameter"]) else "length"]
    velocity, slack = specimen.velocity("p"), 1.0
    if band or math.isnan(nominal):
        return echo_peak(record, band, for_thickness=velocity > 0)
    if math.isnan(velocity):
        velocity, slack = _USUAL_P, _USUAL_P_SLACK
    at_one_hertz = float(astm_c1383.THICKNESS(Vp=velocity, n=1.0))
    return echo_near(record, at_one_hertz / nominal, slack)


def choose_frequencies(
    specimen: Specimen, taps: Taps, earlier: dict[str, float], settings: ModulusSettings
) -> None:
    """Settle each mode's frequency. `earlier` holds the last freeze-thaw reading's, and takes this one's."""
    typed = {
        mode: specimen[f"{mode}_pick"] if specimen[f"{mode}_pick"] > 0 else specimen[f"{mode}_frequency"]
        for mode in TAPS
    }
    taps = [(evidence, replace(tap, earlier=earlier.get(tap.mode, math.nan))) for evidence, tap in taps]
    last_taps = {tap.mode: tap for _, tap in taps if math.isnan(typed[tap.mode])}
    scales = {mode: specimen[f"{mode}_scale"] for mode in MODES}
    for evidence, tap in taps:
        evidence.pick = choose_peak(
            tap,
            others=[other for other in last_taps.values() if other.mode != tap.mode],
            scales=scales,
            typed=[typed[mode] / scales[mode] for mode in MODES if mode != tap.mode],
            waves=[specimen.velocity(wave) * ratio for wave, ratio in _BAR_OVER_WAVE.items()],
        )
    for mode, frequency in typed.items():
        specimen.picks[mode] = combine(specimen.records(mode), _AGREEMENT)
        if frequency > 0:
            specimen.override(mode, frequency, frequency * settings.typed_uncertainty / 100)
        if specimen.picks[mode].found and specimen["cycles"] >= 0:
            earlier[mode] = specimen.picks[mode].value
