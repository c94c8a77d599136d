import pytest

from situcrete import InputError, assess, plan_cores
from situcrete.survey.routes.names import ROUTES

FACTS = {"volume": 8, "elements": 2, "specified_strength": 25}


@pytest.mark.parametrize("route", [name for name in ROUTES if name != "en13791-8.1-small"])
def test_drilling_the_plan_satisfies_the_route(site, cored, route):
    count = 8 if route in ("en13791-8.1", "en13791-8.2") else 3
    planned = plan_cores(cored([]), count, standard=route).locations["location"]
    drilled = cored(site.index[site["location"].isin(planned)])
    assert assess(drilled, standard=route, **FACTS).standards.set_index("route")["applies"][route]


def test_too_few_cores_are_refused_and_those_taken_count(cored):
    with pytest.raises(InputError, match="Set cores to 8"):
        plan_cores(cored([]), 5, standard="en13791-8.1")
    assert len(plan_cores(cored([3, 9, 20]), 5, standard="en13791-8.1").locations) == 5


def test_each_region_gets_its_count(cored):
    plan = plan_cores(cored([]).assign(region=["A"] * 25 + ["B"] * 5), 6, standard="en13791-8.1-small")
    assert plan.locations["region"].value_counts().to_dict() == {"A": 3, "B": 3}


def test_8_3_cannot_pass_over_an_undrillable_low_reading(cored):
    with pytest.raises(InputError, match="three lowest"):
        plan_cores(cored([]).assign(drillable=[False] + [True] * 29), 3, standard="en13791-8.3")


@pytest.mark.parametrize("route", ["en13791-8.1", "en13791-8.2", "en13791-8.3"])
def test_row_order_breaks_no_tie(cored, route):
    table = cored([]).drop(columns=["velocity", "L/D"]).round(-1)
    first, second = (
        set(plan_cores(variant, 8, standard=route).locations["location"])
        for variant in (table, table.sample(frac=1, random_state=0))
    )
    assert first == second


def test_a_route_that_is_met_asks_for_no_more(cored):
    plan = plan_cores(cored([1, 4, 8, 12, 17, 21, 25, 28]), 1, standard="en13791-8.2")
    assert (plan.locations["needed_for"] == "").all()


def test_8_2_gets_a_core_in_each_region_where_no_mix_is_named(cored):
    table = cored([]).assign(region=["A"] * 9 + ["B"] * 2 + ["A"] * 8 + ["C"] * 2 + ["A"] * 9)
    plan = plan_cores(table, 8, standard="en13791-8.2")
    assert set(plan.locations["region"]) == {"A", "B", "C"}


def test_a_specified_strength_is_planned_for_by_its_rule(cored):
    plan = plan_cores(cored([]).assign(region=["A"] * 25 + ["B"] * 5), specified_strength="4000 psi")
    assert plan.locations["region"].value_counts().to_dict() == {"A": 3, "B": 3}
