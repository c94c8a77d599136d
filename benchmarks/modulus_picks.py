"""Arrival picks beside plain thresholds and vallenae's AIC: python -m benchmarks.modulus_picks"""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.data import DATA
from benchmarks.modulus_families import KEPT_BACK, TUNING, family_specimen
from benchmarks.modulus_signals import ultrasonic_specimen
from situcrete import measure_modulus
from situcrete.modulus.read.formats import read_channels
from situcrete.modulus.settings import ModulusSettings

ROCK = DATA / "signals" / "rock"
SEED, SPECIMENS = 54, 1000  # no setting of the picker was chosen on this seed


def rock_table():
    """A row for each pressure or saturation, with the authors' travel times in µs."""
    picks = pd.read_csv(ROCK / "picks.csv")
    p, s = (picks[picks["wave"] == wave].reset_index() for wave in "PS")
    vessel = p["file"].str.startswith("vessel")
    table = pd.DataFrame(
        {"length (mm)": np.where(vessel, 40.40, 52.548), "kind": p["file"].str.split("/").str[0]}
    )
    for wave, own, zero in (("p", p, 3.50), ("s", s, 5.99)):
        table[f"{wave} record"] = [str(ROCK / name) for name in own["file"]]
        table[f"{wave} zero time (us)"] = zero * vessel
        table[f"true {wave}"] = own["pick_us"] - zero * vessel
    return table


def simulated_table(folder, count, seed, samples=None, hard=False, families=()):
    """Write simulated records into a folder, and list them with their true travel times in µs."""
    rng, rows = np.random.default_rng(seed), []
    for number in range(count):
        made = family_specimen(rng, families) if families else ultrasonic_specimen(rng, samples, hard)
        row = {"length (mm)": made.length * 1e3, "density (kg/m3)": 2400, "kind": made.shape}
        for wave, values, travel in (("p", made.p_record, made.p_time), ("s", made.s_record, made.s_time)):
            path = Path(folder) / f"{number}{wave}.csv"
            lines = map("{:.7e},{:.5f}\n".format, made.time.tolist(), values.tolist())
            path.write_text("time (s),signal (V)\n" + "".join(lines), "utf-8")
            row[f"{wave} record"], row[f"{wave} zero time (us)"] = str(path), made.zero_time * 1e6
            row[f"true {wave}"] = travel * 1e6
        rows.append(row)
    return pd.DataFrame(rows)


def our_picks(table, wave, **options):
    """Each row's error in per cent (infinite where there is no number), and whether it is flagged."""
    arrivals = measure_modulus(table, **options).arrivals
    own = arrivals[arrivals["wave"] == wave].reset_index()
    miss = (own["arrival"] - own["zero_time"] - table[f"true {wave}"].to_numpy()).abs()
    error = 100 * miss / table[f"true {wave}"].to_numpy()
    covered = miss <= 2 * own["arrival_sd"]
    return pd.DataFrame({"error": error.fillna(np.inf), "flagged": own["flag"] != "", "covered": covered})


def peer_picks(table, wave):
    """The peers' errors. They are spared the offset and the crosstalk, as a careful user would see to."""
    from vallenae.timepicker import aic

    rows = []
    for _, row in table.iterrows():
        record = read_channels(Path(row[f"{wave} record"]), ModulusSettings())[0]
        travel = record.time * 1e6 - row[f"{wave} zero time (us)"]
        late = travel > row["length (mm)"] / 6
        signal, travel = record.values[late], travel[late]
        signal = signal - np.median(signal[: max(20, signal.size // 50)])
        size = np.abs(signal)
        found = {f"threshold {share} %": (size >= share / 100 * size.max()).argmax() for share in (5, 10)}
        found["vallenae's AIC"] = aic(signal[: max(size.argmax(), 10)].astype(np.float32))[1]
        rows.append(
            {name: 100 * abs(travel[index] / row[f"true {wave}"] - 1) for name, index in found.items()}
        )
    return pd.DataFrame(rows)


def scores(picks):
    """In per cent. All but the first are of the numbers given."""
    given = np.isfinite(picks["error"])
    wrong = picks["error"].between(5, np.inf, inclusive="neither")
    return {
        "no number": 100 * (~given).mean(),
        "median error %": picks["error"][given].median(),
        "wrong by 5 %": 100 * wrong[given].mean(),
        "wrong, no flag": 100 * (wrong & ~picks["flagged"])[given].mean(),
        "flagged": 100 * picks["flagged"][given].mean(),
        "within 2 sd": 100 * picks["covered"][given].mean(),
    }


def compare(title, table, by_kind=False):
    rows = {}
    for wave in "ps":
        picks = our_picks(table, wave)
        rows[wave, "situcrete"] = scores(picks)
        if wave == "s":
            rows[wave, "situcrete, no P record"] = scores(our_picks(table.drop(columns="p record"), wave))
        for picker in ("threshold", "aic"):
            rows[wave, f"--picker {picker}"] = scores(our_picks(table, wave, picker=picker))
        for name, errors in peer_picks(table, wave).items():
            rows[wave, name] = {"median error %": errors.median(), "wrong by 5 %": 100 * (errors > 5).mean()}
        for kind, own in picks.groupby(table["kind"].to_numpy()) if by_kind else ():
            rows[wave, f"situcrete: {kind}"] = scores(own)
    print(f"\n{title}\n{pd.DataFrame(rows).T.round(2).to_string(na_rep='')}")


if __name__ == "__main__":
    for kind, rock in rock_table().groupby("kind"):
        compare(f"Rock, {kind}: {len(rock)} pairs of records", rock)
    with tempfile.TemporaryDirectory() as scratch:
        compare(f"Simulated: {SPECIMENS} pairs", simulated_table(scratch, SPECIMENS, SEED), by_kind=True)
        compare("Simulated, hard: 300 pairs", simulated_table(scratch, 300, SEED, hard=True))
        for title, families in (("varied", TUNING), ("unseen", KEPT_BACK)):
            table = simulated_table(scratch, 600, SEED, families=families)
            compare(f"Simulated, {title} families: 600 pairs", table, by_kind=True)
        faint = simulated_table(scratch, 600, SEED, families=("faint in steel", "weak first", "weak tone"))
        compare("Simulated, faint first arrivals: 600 pairs", faint, by_kind=True)
