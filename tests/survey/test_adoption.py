import pandas as pd
import pytest

from situcrete import InputError, assess
from tests.survey.helpers import warnings_of

ALIKE = {"Column 1": [30, 33, 31, 29], "Column 2": [32, 30, 34, 31], "Slab": [25, 27, 26, 24]}


def cores(regions):
    rows = [(region, strength) for region, strengths in regions.items() for strength in strengths]
    return pd.DataFrame(rows, columns=["region", "core strength (MPa)"])


def adopt(regions, *groups, standard="en1990-d-normal", **options):
    return assess(cores(regions), adopt=groups, standard=standard, core_size="100x200", **options)


def test_a_group_is_worked_as_one_region():
    result = adopt(ALIKE, "Columns=column*")
    adopted = result.adopted.set_index("region")
    assert adopted["regions"].to_dict() == {"Columns": "Column 1, Column 2", "Slab": "Slab"}
    # Eight cores with a mean of 31.25: k_n is 2.00, and the variation is taken as 0.10.
    assert adopted["fck"]["Columns"] == pytest.approx(31.25 * (1 - 2.00 * 0.10))
    assert adopted["fck"]["Slab"] == result.design["fck"][2]
    assert not any("clearly weaker" in text for text in warnings_of(result))


def test_a_clearly_weaker_region_holds_its_group_down():
    result = adopt(ALIKE, "all")
    assert '"Slab" is clearly weaker' in " ".join(warnings_of(result))
    assert result.adopted["fck"].tolist() == [result.design["fck"][2]]


def test_the_design_strength_and_the_modulus_take_the_stated_factors():
    options = {"partial_factor": 1.4, "confidence_factor": 1.2, "aggregate": "limestone"}
    columns = adopt(ALIKE, "Columns=Column 1,Column 2", **options).adopted.iloc[0]
    assert columns["fcd"] == pytest.approx(25 / 1.4 / 1.2)
    assert columns["ecm"] == pytest.approx(0.9 * 22 * 3.3**0.3)


@pytest.mark.parametrize(
    ("groups", "options", "message"),
    [
        (["A=Beam"], {}, "no region"),
        (["A=Column*", "B=Column 1,Slab"], {}, "repeats a region"),
        (["all"], {"standard": "aci318", "specified_strength": 30}, "judges each alone"),
        (["all"], {"partial_factor": 1.3, "in_situ_factor": 0.85}, "twice"),
    ],
)
def test_refusals(groups, options, message):
    with pytest.raises(InputError, match=message):
        adopt(ALIKE, *groups, **options)
