import math

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from situcrete import InputError, design_rubber, estimate_rubber
from situcrete.rubber.saved import shipped_relations


def design(**options):
    return design_rubber(**options).mixes.iloc[0]


@settings(max_examples=12)
@given(st.floats(20, 60), st.floats(0.2, 0.7))
def test_the_answer_keeps_the_strength_and_a_little_more_does_not(control, share):
    mix = design(control_strength=control, required_strength=share * control)
    table = pd.DataFrame({"rubber": [mix.rubber, mix.rubber + 0.11], "control strength": control})
    lower = estimate_rubber(table.assign(aggregate_removed=table.rubber * 2650 / 1100)).mixes.lower
    assert lower[0] >= share * control > lower[1]


def test_the_content_on_average_by_hand():
    by_volume = next(relation for relation in shipped_relations() if relation.name == "strength-by-volume")
    k = by_volume.equation.coefficients["k"]
    mix = design(control_strength=45, required_strength=30)
    assert mix.rubber_on_average == pytest.approx(110 * math.log(1.5) / k, abs=0.1)
    assert 0 < mix.rubber < mix.rubber_on_average


def test_limits_are_named():
    weak = design(control_strength=25, required_strength=30)
    assert math.isnan(weak.rubber) and "control itself" in weak.remark
    tight = design(control_strength=31, required_strength=30)
    assert tight.rubber == 0 and "no strength to spare" in tight.remark
    assert "most rubber that was tested" in design(control_strength=60, required_strength=0.5).remark
    sandless = design(control_strength=60, required_strength=2, control_sand=265)
    assert (sandless.rubber, sandless.replacement) == pytest.approx((110, 100))


@pytest.mark.parametrize("required", ["20", "44", "50"])
def test_every_outcome_has_a_report(cli, required):
    found = cli(
        "rubber", "design", "--control-strength", "45", "--required-strength", required, "--report", "r.html"
    )
    assert found.exit_code == 0
    assert "Most rubber" in found.stdout and "nan" not in found.stdout


def test_a_missing_strength_is_named():
    with pytest.raises(InputError, match="required_strength"):
        design_rubber(control_strength=40)
    with pytest.raises(InputError, match="row 3"):
        design_rubber(pd.DataFrame({"mix": ["A", "B"], "control strength": [40, None]}), required_strength=20)
