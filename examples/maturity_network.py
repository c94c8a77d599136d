"""After "A New Approach for Predicting Strength Based on Temperature-Time History Using Two-Parameter
Maturity ANN Models".

Finds an activation energy, trains the 4-5-4-1 network, ranks its inputs, varies the cement and follows a log.
"""

import pandas as pd
from common import BUNDLED, QUICK, public, show, simulated

import situcrete

if (breaks := public("maturity/isothermal.csv")) is not None:
    breaks = breaks[breaks["mix"] == breaks["mix"].mode()[0]]
else:
    simulated("the public isothermal strengths are not installed")
    breaks = BUNDLED / "breaks-simulated.csv"
show(
    "Rate constants of one mix, which give its activation energy", situcrete.calibrate_maturity(breaks).baths
)

simulated("no public table has heat of hydration with strength at several temperatures")
print("Heat of hydration:", dict(situcrete.read_heat(BUNDLED / "calorimetry-simulated.csv").facts()))
cements = pd.read_csv(BUNDLED / "cements-simulated.csv", skiprows=1)
network = situcrete.train_maturity_network(cements[cements.cement <= "C"] if QUICK else cements)
show("Each cement, left out of the training", network.cements)
show("Which inputs matter", network.ranking)


def follow(log, heat, activation_temperature):
    options = {"heat": heat, "activation_temperature": activation_temperature}
    return situcrete.follow_maturity_network(log, network, **options).history


heats, activations = (
    network.cements[name].quantile([0, 0.5, 1]) for name in ("heat", "activation_temperature")
)
for temperature in (5, 20, 35):
    bath = pd.DataFrame({"age (days)": [0, 1, 3, 7, 28], "bath (C)": temperature})
    cases = [(heat, activations[0.5]) for heat in heats] + [
        (heats[0.5], activation) for activation in activations[[0, 1]]
    ]
    columns = {f"Q {q:.0f}, E {e:.0f}": follow(bath, q, e).strength for q, e in cases}
    show(f"Relative strength (%) at {temperature} °C", bath[["age (days)"]].assign(**columns).iloc[1:])

history = follow(BUNDLED / "slab-log-simulated.csv", heats[0.5], activations[0.5])
show("Relative strength (%) at the end of a slab's log", history.groupby("sensor").tail(1))
