"""Cores in one kind of concrete or surface do not vouch for another."""

import numpy as np
import pytest

from situcrete import assess

EIGHT = [0, 4, 8, 12, 16, 20, 24, 29]


def route(table, name, **options):
    return assess(table, **options).standards.query("route == @name").set_index("region")


@pytest.mark.parametrize("condition", ["carbonated", "fire damage", "lightweight"])
def test_a_line_on_sound_concrete_does_not_serve_other_concrete(cored, condition):
    other = np.isin(np.arange(30), [1, 5, 9, 13])
    table = cored(EIGHT).drop(columns="velocity").assign(region=np.where(other, "Outside", "Inside"), mix="M")
    assert route(table, "en13791-8.2")["applies"].all()
    found = route(table.assign(**{condition: other}), "en13791-8.2")
    assert "cannot share one calibration line" in found.loc["Outside", "reason"]
    assert found.loc["Inside", "applies"] == (condition == "carbonated")


def test_a_hard_skin_may_hide_the_lowest_readings(cored):
    table = cored([0, 1, 2]).drop(columns="velocity")
    assert route(table, "en13791-8.3", volume=20)["applies"].all()
    found = route(table.assign(carbonated=np.arange(30) > 20), "en13791-8.3", volume=20)
    assert "cannot be ranked together" in found.loc["all", "reason"]


@pytest.mark.parametrize("condition", ["carbonated", "lightweight"])
def test_cores_that_a_conversion_cannot_use_give_it_no_characteristic_value(cored, condition):
    other = np.arange(30) < 15
    table = cored([0, 5, 10, 14]).drop(columns="velocity")
    regions = assess(table.assign(region=np.where(other, "A", "B"), **{condition: other})).regions
    assert regions["characteristic"].notna().tolist() == [True, False]


def test_routes_are_in_the_order_of_the_regions(cored):
    result = assess(cored(EIGHT).assign(region=["B", "A"] * 15))
    assert result.standards["region"].unique().tolist() == result.regions["region"].tolist()
