"""Reports of the cement network: its training, its run through a log, and a cement's heat."""

from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from situcrete.core.formula import Formula
from situcrete.report.blocks import (
    Block,
    Figure,
    Heading,
    Headline,
    LiveCell,
    Note,
    Report,
    Signature,
    Table,
    Worksheet,
)
from situcrete.report.style import SERIES, equal_axes

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from situcrete.maturity.following import Following
    from situcrete.maturity.model.network import CementNetwork
    from situcrete.maturity.read.calorimetry import Heat
    from situcrete.maturity.training import Training

_INPUT_LABELS = ("Heat Q (J/g)", "Activation temperature E (K)", "Temperature (°C)", "Age (days)")
_ROOM = 20.0


def _output(network: "CementNetwork") -> str:
    return "Strength" if network.unit == "MPa" else "Share of 90-day strength"


def training_report(result: "Training") -> Report:
    network, show = result.network, result.settings.show
    room, cements = show(_ROOM, "°C", 0), result.cements.dropna(axis="columns")
    labels = {
        "rmse": "RMSE when left out",
        "rmse_rise": "Rise in RMSE",
        "reference": f"At 90 days, {room}",
        "activation_temperature": "Activation temperature (K)",
    }

    def sensitivity(varied: str, name: str, held: str) -> Figure:
        draw = partial(_draw_sensitivity, result, varied)
        return Figure(f"Sensitivity to {name}", draw, f"At {room} and the median {held}.")

    blocks: list[Block] = [
        Headline(
            "Error on a cement that the network has not seen",
            show(network.error, network.unit),
            f"Root mean square (RMSE); {_output(network).lower()}",
        ),
        Table(
            "Cements", cements, result.units(), {"heat": 0, "activation_temperature": 0}, labels, brief=True
        ),
        Table(
            "Inputs, ranked", result.ranking, result.units(), {}, labels, "With that input shuffled.", True
        ),
        Figure("Each cement left out", partial(_draw_left_out, result)),
        Figure("Fit at each temperature", partial(_draw_fit, result), f"Cement {cements['cement'][0]}."),
        sensitivity("heat", "heat Q", "E"),
        sensitivity("activation_temperature", "activation temperature E", "Q"),
        Heading("Basis"),
        Note(
            "A 4-5-4-1 network of sigmoid units, scaled to 0.15-0.85. The workbook computes it. "
            f"On the rows that trained it the RMSE is {show(result.training_error, network.unit)}, "
            "which is no measure of prediction."
        ),
        Signature(),
        Worksheet("Network", _live_network(network)),
    ]
    return Report("Strength network for several cements", blocks)


def _live_network(network: "CementNetwork") -> list[list[Any]]:
    """The network as a sheet. Column B holds each unit's value, computed from the constants beside it."""
    data = network.regressor.to_data()
    rows: list[list[Any]] = [
        ["Change the inputs in B3 to B6. The answer is in the last row."],
        ["Input", "Value", "Scale", "Offset", "Trained from", "Trained to"],
    ]
    values: dict[str, float] = {}

    def add(label: str, source: str, *constants: float) -> str:
        """Add a row, and return its value's cell. In the formula, # stands for the row's number."""
        row, formula = len(rows) + 1, Formula(source.replace("#", str(len(rows) + 1)))
        values.update(
            {f"{column}{row}": constant for column, constant in zip("CDEFGH", constants, strict=False)}
        )
        value = values[f"B{row}"] = float(formula(**values))
        rows.append([label, LiveCell(formula.spreadsheet({}), value) if formula.names else value, *constants])
        return f"B{row}"

    inputs = zip(
        _INPUT_LABELS, network.ranges.values(), data["input_scale"], data["input_offset"], strict=True
    )
    for label, span, *scaling in inputs:
        add(label, f"{sum(span) / 2:.0f}", *scaling, *span)
    rows += [[], ["Unit", "Value", "Bias", "Weights"]]
    cells = [add(f"Scaled input {row - 2}", f"B{row} * C{row} + D{row}") for row in range(3, 7)]
    for layer, (weights, biases) in enumerate(zip(data["weights"], data["biases"], strict=True), start=1):
        weighted = " + ".join(map("{}# * {}".format, "DEFGH", cells))
        units = enumerate(zip(biases, *weights, strict=True), start=1)
        cells = [
            add(f"Layer {layer}, unit {unit}", f"1 / (1 + exp(-(C# + {weighted})))", *constants)
            for unit, constants in units
        ]
    rows += [[], ["Result", "Value", "Scale", "Offset"]]
    add(
        f"{_output(network)} ({network.unit})",
        f"({cells[0]} - D#) / C#",
        data["target_scale"],
        data["target_offset"],
    )
    return rows


def _draw_left_out(result: "Training", axes: "Axes") -> None:
    show, unit = result.settings.show, result.network.unit
    for cement, tests in result.tests.groupby("cement"):
        measured, predicted = show.values(tests[["measured", "left_out"]].to_numpy().T, unit)
        axes.plot(measured, predicted, "o", ms=3, label=cement)
    equal_axes(axes)
    axes.set(xlabel=show.label("Measured", unit), ylabel=show.label("Predicted", unit))
    if len(result.cements) <= len(SERIES):
        axes.legend(fontsize="x-small")


def _draw_curve(result: "Training", axes: "Axes", inputs: list[float], label: str, colour: str) -> None:
    network, show = result.network, result.settings.show
    ages = np.geomspace(*network.ranges["age"], 100)
    axes.plot(ages, show.values(network.predict(*inputs, ages), network.unit), color=colour, label=label)
    axes.set(xscale="log", xlabel="Age (days)", ylabel=show.label(_output(network), network.unit))
    axes.legend()


def _draw_fit(result: "Training", axes: "Axes") -> None:
    cement, show = result.cements.iloc[0], result.settings.show
    baths = result.tests[result.tests["cement"] == cement["cement"]].groupby("temperature")
    for (_, tests), colour in zip(baths, SERIES, strict=False):
        temperature = tests["temperature"].iloc[0]
        axes.plot(tests["age"], show.values(tests["measured"], result.network.unit), "o", ms=3, color=colour)
        inputs = [cement["heat"], cement["activation_temperature"], temperature]
        _draw_curve(result, axes, inputs, show(temperature, "°C", 0), colour)


def _draw_sensitivity(result: "Training", varied: str, axes: "Axes") -> None:
    ranges = result.network.ranges
    medians = result.cements[["heat", "activation_temperature"]].median().to_dict()
    temperature = float(np.clip(_ROOM, *ranges["temperature"]))
    for value, colour in zip(np.linspace(*ranges[varied], 3), SERIES, strict=False):
        label = f"{value:.0f} {'J/g' if varied == 'heat' else 'K'}"
        _draw_curve(result, axes, [*{**medians, varied: value}.values(), temperature], label, colour)


def following_report(result: "Following") -> Report:
    network, show = result.network, result.settings.show
    sensors = result.history.groupby("sensor", sort=False)
    last = sensors.tail(1)
    detail = (
        f"At {show(last['age'].max(), 'days')}. RMSE on unseen cements: {show(network.error, network.unit)}"
    )

    def draw(axes: "Axes") -> None:
        for sensor, rows in sensors:
            axes.plot(rows["age"], show.values(rows["strength"], network.unit), label=sensor)
        axes.set(xlabel="Age (days)", ylabel=show.label(_output(network), network.unit))
        if len(last) <= len(SERIES):
            axes.legend()

    blocks: list[Block] = [
        Headline(f"{_output(network)}, weakest sensor", show(last["strength"].min(), network.unit), detail),
        Note("This is the network's mean, with no lower bound. Do not strip or load on it.", brief=True),
        Figure("Strength through the log", draw, wide=True),
        Table("Sensors at the log's end", last, result.units(), brief=True),
        Table("Faults in the log", result.findings, result.units(), brief=True),
        Signature(),
    ]
    return Report("Strength through a log, by the cement network", blocks)


def heat_report(result: "Heat") -> Report:
    def draw(axes: "Axes") -> None:
        axes.plot(result.history["time"], result.history["heat"])
        axes.plot(48, result.heat, "ko")
        axes.set(xlabel="Time (h)", ylabel="Heat (J/g)")

    answer = Headline(
        "Heat after 48 hours", f"{result.heat:.1f} J/g", "Per gram of the mass entered in the instrument"
    )
    return Report("Heat of hydration", [answer, Figure("Heat released", draw, wide=True), Signature()])
