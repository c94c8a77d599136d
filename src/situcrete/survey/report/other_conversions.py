"""The section of a survey's report that compares other conversions with ours."""

import numpy as np
import pandas as pd

from situcrete.report.blocks import Block, Heading, Note, Table
from situcrete.survey.assessment import Assessment
from situcrete.survey.report.conversion import fitted_specimen
from situcrete.survey.routes.conversions import error_row

_METHODS_ACROSS = 7


def other_conversions(result: Assessment) -> list[Block]:
    if (conversions := result.compared) is None:
        return []
    own_errors = np.full(len(result.locations), np.nan)
    own_errors[~np.isnan(result.calibration.readings.cores)] = result.cores["error"]
    ours = [
        error_row(mix, "situcrete", ("all",), own_errors[rows]) for mix, rows in conversions.mixes.items()
    ]
    ranking = pd.concat([pd.DataFrame(ours), conversions.errors]).drop(columns=["equation", "note"])
    ranking = ranking.sort_values(["mix", "rmse"], kind="stable")
    equations = conversions.errors[["mix", "method", "equation", "note"]]
    if len(conversions.mixes) == 1:
        ranking, equations = ranking.drop(columns="mix"), equations.drop(columns="mix")
    fitted = fitted_specimen(result)
    blocks: list[Block] = [
        Heading("Other conversions", appendix=True),
        Table(
            "Leave-one-out errors",
            ranking,
            conversions.units,
            decimals={"bias": 2, "rmse": 2},
            caption="Each core is predicted without itself, and bias is estimate minus core. With few cores "
            "the order is largely chance. None of these conversions gives a characteristic value.",
            brief=True,
        ),
        Table("Their equations", equations, caption=f"For a {fitted} in MPa, with V in m/s unless noted."),
    ]
    if len(conversions.methods) > _METHODS_ACROSS:
        return [*blocks, Note("Each method's strength at each location is in the JSON output.", "small")]
    labels = {method: method for method in (*conversions.methods, "situcrete")}
    at_cores = own_errors[conversions.locations["measured"].notna().to_numpy()]
    left_out = conversions.left_out.drop(columns="region").assign(situcrete=at_cores)
    units = {**conversions.units, "situcrete": "MPa"}
    title = f"Strength by each conversion, as a {'cube' if result.settings.basis == 'cube' else fitted}"
    return [
        *blocks,
        Table("Error at each core", left_out, units, labels=labels),
        Table(title, conversions.locations, units, labels=labels),
    ]
