import numpy as np
import pytest

from situcrete import InputError
from situcrete.standards.published.catalogue import CATALOGUE, find, giving

VALUES = {
    "rebound": 35,
    "rebound_q": 40,
    "velocity": 4000,
    "dynamic_modulus": 35,
    "strength": 30,
    "density": 2400,
    "strength_28": 38,
    "age": 7,
}
# From the sources' own examples, or by hand.
EXPECTED = {
    "giacchetti": 25.90,
    "di-leo": 33.38,
    "gasparik": 31.20,
    "tuscany": 30.16,
    "rilem-ndt4": 31.20,
    "tanigawa": 25.5,
    "meynink-samarin": 32.8,
    "proceq-a": 34.18,
    "proceq-b": 33.53,
    "proceq-q-lower": 18.89,
    "proceq-q-eu": 24.50,
    "proceq-q-mean": 24.39,
    "jsms": 26.45,
    "aij": 34.84,
    "tokyo": 23.52,
    "en13791-2007-rebound": 26.05,
    "lydon-balendran": 29.05,
    "bs8110": 24.75,
    "popovics": 26.97,
    "ceb-fip": 31.73,
    "en1992": 30.59,
    "model-code-2010": 31.01,
    "aci318": 25.74,
    "aci318-density": 27.69,
    "aci363": 26.74,
    "noguchi": 26.59,
    "en1992-growth-n": 29.59,
}


@pytest.mark.parametrize(("name", "expected"), EXPECTED.items())
def test_value(name, expected):
    assert find(name).evaluate(**VALUES) == pytest.approx(expected, abs=0.006)


@pytest.mark.parametrize("name", [name for name in CATALOGUE if name.endswith("-inverse")])
def test_an_inverse_undoes_its_equation(name):
    others = {"density": 2250, "k1": 0.95, "k2": 1.1, "alpha": 0.9}
    modulus = find(name.removesuffix("-inverse")).evaluate(strength=[22, 37], **others)
    assert find(name).evaluate(static_modulus=modulus, **others) == pytest.approx([22, 37])


def test_aci209r_at_28_days():
    names = ("type1-moist", "type1-steam", "type3-moist", "type3-steam")
    ratios = [find(f"aci209r-{name}").evaluate(strength_28=1, age=28) for name in names]
    assert ratios == pytest.approx([1.007, 1.014, 0.998, 0.995], abs=5e-4)


def test_the_basic_curves_of_2007():
    assert find("en13791-2007-rebound").evaluate(rebound=[20, 24]) == pytest.approx([2, 7], abs=0.03)
    assert find("en13791-2007-velocity").raw(velocity=[4000, 4400, 4800]) == pytest.approx([0, 11, 42])


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("proceq-b", {"rebound": 56}),
        ("jsms", {"rebound": 12}),
        ("bs8110", {"dynamic_modulus": 15}),
        ("aci318-density", {"strength": 30, "density": 1400}),
        ("aci318-inverse", {"static_modulus": -20}),
        ("aci363-inverse", {"static_modulus": 45, "density": 2300}),
    ],
)
def test_no_number_outside_the_range(name, values):
    assert find(name).outside(**values)
    assert np.isnan(find(name).evaluate(**values))


def test_a_missing_value_is_not_outside():
    assert list(find("proceq-b").outside(rebound=[np.nan, 30, 60])) == [False, False, True]


def test_each_entry_is_whole():
    for equation in CATALOGUE.values():
        assert set(equation.formula.names) == {variable.symbol for variable in equation.variables}
        assert equation.source
        assert bool(equation.basis) == ("strength" in (equation.output, *equation.inputs))


def test_finding():
    assert find("Di Leo").name == "di-leo"
    assert [equation.name for equation in giving("static_modulus", ["dynamic_modulus"])] == [
        "lydon-balendran",
        "bs8110",
    ]
    with pytest.raises(InputError, match="Did you mean gasparik"):
        find("gasparic")
    with pytest.raises(InputError, match="needs velocity"):
        find("gasparik").evaluate(rebound=30)
