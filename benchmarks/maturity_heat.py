"""The heat model against measured and simulated pours: python -m benchmarks.maturity_heat [PART ...]

The parts are forecast, simulated, cubes, peaks and mass.
"""

import sys
from functools import cache
from itertools import permutations, product

import numpy as np
import pandas as pd

from benchmarks.data import DATA
from benchmarks.simulated.heat import simulated_log
from situcrete import calibrate_maturity, estimate_maturity, plan_pour

CUTS, LEAD = (18, 24, 48), 24  # hours
CUBE_HOURS = 110  # the log then drops out
CAST = pd.Timestamp("2026-05-14 14:40")


@cache
def curve():
    """ACI 209R's growth of a 38 MPa mix."""
    ages = np.array([0.5, 1, 2, 3, 7, 14, 28])
    breaks = {"age (days)": ages, "temperature (C)": 20, "strength (MPa)": 38 * ages / (4 + 0.85 * ages)}
    return calibrate_maturity(pd.DataFrame(breaks)).curve


def cubes():
    """Each cube's log, by mix and channel. The fourth of each mix stood outdoors."""
    table = pd.read_csv(DATA / "maturity" / "cube-temperature-log.csv").query(f"elapsed_h <= {CUBE_HOURS}")[
        ::5
    ]
    return {
        (mix, channel): pd.DataFrame(
            {
                "age (h)": table["elapsed_h"],
                "core (C)": table[f"TC-{mix}-{channel}_C"],
                "air (C)": table["ambient_outdoor_C" if channel == 4 else "ambient_indoor_C"],
            }
        )
        for mix, channel in product("ABC", (1, 2, 3, 4))
    }


def block():
    table = pd.read_csv(DATA / "heat" / "insulated-block.csv")
    return pd.DataFrame({"age (h)": table["age_h"], "core (C)": table["core_c"], "air (C)": 19.5})


def simulated_pours(count, thicknesses, days):
    random = np.random.default_rng(1)
    for _ in range(count):
        air = random.uniform(4, 26)
        yield simulated_log(
            thickness=random.choice(thicknesses),
            days=days,
            air=air,
            swing=random.uniform(2, 6),
            placed=np.clip(air + random.uniform(0, 8), 12, 30),
            rise=random.uniform(35, 60),
            tau=random.uniform(11, 24),
            beta=random.uniform(0.8, 1.5),
            faces=random.choice([0.06, 0.2, 0.2, 0.55], 2),
            wander=random.normal(0, 1.8, days + 1).cumsum(),
        )


def forecast_errors(log):
    """In hours, of the likely and the late time, for a target reached `LEAD` hours after each cut."""
    options = {"peak_limit": 100, "confirm": "flat log"}
    for cut in CUTS:
        later = estimate_maturity(log[log["age (h)"] <= cut + LEAD], curve(), **options)
        target = later.sensors["lower"].min()
        if target > curve().lowest_break:
            ahead = estimate_maturity(log[log["age (h)"] <= cut], curve(), target=target, **options).forecast
            yield 24 * (np.array([ahead.reached, ahead.late]) - later.log.ages[-1])


def score_forecasts(name, logs):
    for air, dropped in (("with air", []), ("no air", ["air (C)"])):
        likely, late = np.array([row for log in logs for row in forecast_errors(log.drop(columns=dropped))]).T
        print(
            f"{name}, {air}: {len(likely)} forecasts, mean error {np.abs(likely).mean():.1f} h, "
            f"bias {likely.mean():+.1f} h; the late time is {np.nanmean(late - likely):.1f} h later, "
            f"and passed by {(late < 0).mean():.0%}"
        )


def forecast():
    logs = cubes()
    score_forecasts("Cubes indoors", [log for (_, channel), log in logs.items() if channel < 4])
    score_forecasts("Cubes outdoors", [log for (_, channel), log in logs.items() if channel == 4])
    score_forecasts("All cubes", logs.values())
    score_forecasts("Insulated block", [block()])


def simulated():
    for name, thicknesses in (("200 to 400 mm", (200, 300, 400)), ("600 to 2000 mm", (600, 1000, 2000))):
        pours = simulated_pours(30, thicknesses, 4)
        logs = [log.drop(columns=("core (C)", "surface (C)")[at % 2]) for at, log in enumerate(pours)]
        score_forecasts(f"Simulated, {name}", logs)


def plan_cubes():
    """Each cube from each other of its mix, given its own air and placing temperature.

    That is its lowest reading in six hours, since the outdoor probes lay in the sun until covered.
    """
    logs, rows = cubes(), []
    for mix, (known, planned) in product("ABC", permutations((1, 2, 3, 4), 2)):
        cube = logs[mix, planned].dropna()
        weather = pd.DataFrame(
            {"time": CAST + pd.to_timedelta(cube["age (h)"], "h"), "air (C)": cube["air (C)"]}
        )
        plan = plan_pour(
            log=logs[mix, known],
            thickness=400,
            width=400,
            placing_temperature=cube["core (C)"][cube["age (h)"] < 6].min(),
            weather=weather.assign(time=weather["time"].dt.round("min")),
        )
        error = np.interp(cube["age (h)"] / 24, plan.history["age"], plan.history["core"]) - cube["core (C)"]
        places = " to ".join("outdoors" if channel == 4 else "indoors" for channel in (known, planned))
        peak = cube["core (C)"].max()
        rows.append((places, np.sqrt((error**2).mean()), abs(plan.peak - peak), peak <= plan.peak_upper))
    table = pd.DataFrame(rows, columns=["cubes", "RMSE", "peak's error", "under peak_upper"]).set_index(
        "cubes"
    )
    print(
        table.groupby("cubes").mean().round(2),
        f"\nAll: {table['RMSE'].mean():.2f}, worst {table['RMSE'].max():.2f}",
    )


def peaks():
    """From the binder alone. The block is insulated below, so it is half of a bare wall twice as thick."""
    walls = pd.read_csv(DATA / "heat" / "thick-walls.csv").groupby("pour")["c_max"].max()
    elements = {
        "Stony Gorge": (walls["stony_gorge"], 1830, 418.2, 25.0, 11.1, 17.2, {}),
        "Deer Creek": (walls["deer_creek_p4"], 1980, 572.0, 19.0, 13.9, 10.0, {"cover": "blankets"}),
        "Insulated block": (block()["core (C)"].max(), 3660, 413.5, 0.0, 13.7, 19.5, {"formwork": "none"}),
    }
    for name, (measured, thickness, binder, ash, placed, air, faces) in elements.items():
        plan = plan_pour(
            thickness=thickness, binder=binder, fly_ash=ash, placing_temperature=placed, air=air, **faces
        )
        print(f"{name}: measured {measured:.1f}, planned {plan.peak:.1f}, upper {plan.peak_upper:.1f} °C")
    # CIRIA C766's fall from the peak to the air, for C30/37 walls.
    for formwork, falls in (("plywood", (28, 36, 42, 47, 55)), ("steel", (18, 28, 35, 43, 54))):
        planned = [
            plan_pour(thickness=thickness, formwork=formwork, binder=340, placing_temperature=20, air=15).peak
            - 15
            for thickness in (300, 500, 700, 1000, 2000)
        ]
        print(f"CIRIA's walls in {formwork}: {falls}, planned {np.round(planned)}")


def mass():
    """How often a simulated pour of unstated thickness is kept covered, with its core 20 K above the air."""
    for thickness in (200, 300, 500, 800, 1200, 2000):
        rows = [
            (
                log["core (C)"][hours] > log["air (C)"].loc[hours - 24 : hours].mean() + 20,
                estimate_maturity(log.loc[:hours]).facts()["keep_covered"],
                estimate_maturity(log.loc[:hours].drop(columns="air (C)")).facts()["keep_covered"],
            )
            for log in simulated_pours(20, [thickness], 7)
            for hours in (24, 48, 96, 168)
        ]
        hot, held, held_without_air = np.array(rows).T
        print(
            f"{thickness} mm: {held[hot].sum()} of {hot.sum()} hot mornings kept covered "
            f"({held_without_air[hot].sum()} with no air logged), "
            f"and {held[~hot].sum()} of {(~hot).sum()} others ({held_without_air[~hot].sum()})"
        )


PARTS = {"forecast": forecast, "simulated": simulated, "cubes": plan_cubes, "peaks": peaks, "mass": mass}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
