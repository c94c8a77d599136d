"""A short, seeded run of each fuzzer. `python -m benchmarks.fuzz` runs the first for longer."""

import contextlib
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.fuzz import trial
from situcrete import InputError
from situcrete.commands import all_jobs
from situcrete.core.formula import Formula
from situcrete.core.glossary import match_header, split_header
from situcrete.core.units import UNITS
from situcrete.jobs.job import EXAMPLES
from situcrete.survey.columns import SURVEY

QUICK_JOBS = [
    "assess",
    "modulus",
    "maturity calibrate",
    "maturity estimate",
    "maturity follow",
    "rubber estimate",
]


@pytest.mark.parametrize("command", QUICK_JOBS)
def test_damaged_files_give_a_result_or_a_message(command, tmp_path):
    folder = shutil.copytree(EXAMPLES, tmp_path / "examples")
    assert [trial(all_jobs()[command], folder, seed) for seed in range(15)] == [None] * 15


def strings_of(*pieces):
    return st.lists(st.sampled_from(pieces) | st.characters(), max_size=12).map("".join)


@given(strings_of("velocity", "core", " ", "_", "(", ")", "[", "]", "m/s", "°", "in", "²"))
def test_any_header_has_a_known_unit_or_none(header):
    assert split_header(header)[1] in ("", *UNITS)
    match = match_header(header, SURVEY.quantities)
    assert match is None or match.quantity in SURVEY.quantities


@given(strings_of("a", "1", "e", ".", "+", "-", "*", "^", "(", ")", "exp(", "min(", ",", "j"))
def test_any_formula_is_refused_or_gives_one_number(text):
    with contextlib.suppress(InputError):
        formula = Formula(text)
        assert formula(**dict.fromkeys(formula.names, 2.0)).shape == ()
