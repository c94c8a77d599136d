import pytest

from situcrete.core.parsers import amounts_in, grades_in, sides_in, units_in


@pytest.mark.parametrize("title", ["Log of pour 3, sheet 1 of 2", "Erie, PA. Tested by CM", "Block F."])
def test_words_and_initials_in_a_title_are_no_units(title):
    assert units_in(title) == [] and not any(amount.unit for amount in amounts_in(title))


def test_units_amounts_sizes_and_grades_in_running_text():
    title = "Cores 100 x 200 mm of C30/37 or Rck 37, to ASTM C42; loads in kN, cured at 20 °C"
    assert units_in(title) == ["kN"]
    assert (20, "°C") in [(amount.value, amount.unit) for amount in amounts_in(title)]
    assert [(side.value, side.unit) for side in sides_in(title)] == [(100, "mm"), (200, "mm")]
    assert [grade.strengths for grade in grades_in(title)] == [(30, 37), (37,)]
