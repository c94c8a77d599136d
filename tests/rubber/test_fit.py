import json
import math
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from benchmarks import rubber as benchmark
from situcrete import InputError, design_rubber, estimate_rubber, fit_rubber
from situcrete.files.saved import save_document
from situcrete.rubber.model.relations import RELATIONS
from situcrete.rubber.saved import load_relations, shipped_relations

STORED = Path(__file__).parents[1] / "fixtures" / "rubber-equations-1.json"


def simulated():
    """Exact results from known coefficients. Cubes are 1.25 times as strong as cylinders."""
    rows = []
    for study, control in enumerate((30, 36, 41, 47, 52, 58)):
        kind, factor = ("cube", 1.25) if study % 2 else ("cylinder", 1)
        for rubber in (0, 20, 50, 90, 140):
            strength = control * math.exp(-0.007 * rubber)
            static = 4.7 * math.sqrt(strength)
            measured = (
                factor * strength,
                0.6 * math.sqrt(strength),
                static,
                static / 0.8,
                2400 - 1.5 * rubber,
            )
            rows.append((f"S{study}", kind, rubber, *measured))
    names = ["strength", "flexural strength", "static modulus", "dynamic modulus", "density"]
    return pd.DataFrame(rows, columns=["study", "specimen type", "rubber", *names])


@pytest.fixture(scope="module")
def fitted():
    return fit_rubber(simulated())


@pytest.mark.parametrize(
    ("relation", "specimen_type", "expected"),
    [
        ("density", "", [1.5]),
        ("strength", "cube", [0.7]),
        ("static", "cylinder", [4.7]),
        ("static", "cube", [4.7 / math.sqrt(1.25)]),
        ("flexural", "cylinder", [0.6, 0.5, 0]),
        ("strength-from-dynamic", "cube", [1.25 * (0.8 / 4.7) ** 2, 2, 0]),
        ("static-from-dynamic", "", [0.8, 0]),
        ("flexural-from-dynamic", "", [0.6 * 0.8 / 4.7, 1, 0]),
    ],
)
def test_the_seven_relations_recover_their_coefficients(fitted, relation, specimen_type, expected):
    table = fitted.coefficients
    found = table[(table.relation == relation) & (table.specimen_type == specimen_type)]
    assert list(found.value) == pytest.approx(expected, abs=1e-6)


def test_saved_equations_serve_their_own_specimen_type(fitted, tmp_path):
    save_document(tmp_path / "own.json", fitted.document())
    table = pd.DataFrame({"specimen type": ["Cylinder", "CUBE", "core"], "rubber": 30, "strength": 25})
    result = estimate_rubber(table, equations=tmp_path / "own.json")
    assert list(result.mixes.static_modulus) == pytest.approx([23.5, 23.5 / 1.25**0.5, np.nan], nan_ok=True)
    assert "none of the fitted specimen types" in result.notices[0].text


def test_design_uses_own_equations(fitted):
    mix = design_rubber(equations=fitted.relations, control_strength=45, required_strength=30).mixes.iloc[0]
    assert mix.rubber_on_average == pytest.approx(math.log(1.5) / 0.007, abs=0.1)


def test_one_small_study_is_held_out_by_mix_and_gives_no_interval():
    result = fit_rubber(simulated().head(5)[["rubber", "strength"]])
    assert result.held_out_by == "mix"
    assert list(result.equations.has_interval) == [False]
    mix = design_rubber(equations=result.relations, control_strength=30, required_strength=20).mixes.iloc[0]
    assert math.isnan(mix.rubber) and "no interval" in mix.remark


def test_a_zero_is_reported_as_not_measured():
    table = simulated()[["study", "rubber", "strength"]]
    table.loc[3, "strength"] = 0
    result = fit_rubber(table)
    assert "0 is taken as not measured: row 5" in result.notices[0].text
    assert result.equations.rows[0] == 23


def test_too_little_to_fit_is_refused():
    with pytest.raises(InputError, match="at least 3 complete rows"):
        fit_rubber(simulated().head(3)[["rubber", "strength"]])
    with pytest.raises(InputError, match="No relation has its columns"):
        fit_rubber(simulated()[["study", "rubber"]])


def test_format_1_opens_whole():
    stored = json.loads(STORED.read_text(encoding="utf-8"))["relations"]
    assert [relation.content() for relation in load_relations(STORED)] == stored


def test_damaged_equations_are_refused(tmp_path):
    damaged = STORED.read_text(encoding="utf-8").replace('"name": "control_strength"', '"name": "age"')
    (tmp_path / "own.json").write_text(damaged, encoding="utf-8")
    with pytest.raises(InputError, match="damaged"):
        estimate_rubber(equations=tmp_path / "own.json", control_strength=40, rubber=[10])


def test_shipped_equations_are_those_that_the_public_data_give(shared_data):
    for shipped, fresh in zip(shipped_relations(), benchmark.fit_for_shipping(), strict=True):
        assert shipped.equation.formula == fresh.equation.formula
        assert shipped.equation.coefficients == pytest.approx(fresh.equation.coefficients, abs=1e-5)
        assert shipped.equation.margins == pytest.approx(fresh.equation.margins, abs=1e-5)


def test_strength_on_unseen_studies(shared_data):
    found = benchmark.summary(
        benchmark.unseen_studies(RELATIONS["strength-by-volume"], benchmark.matched_mixes())
    )
    assert (found["rows"], found["studies"]) == (309, 28)
    assert found["R2"] >= benchmark.TARGET_R2
    assert 87 <= found["inside %"] <= 94
