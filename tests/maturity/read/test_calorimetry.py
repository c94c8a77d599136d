"""A steady 5 mW from 5 g is 0.001 W/g, and 172.8 J/g in 48 hours."""

import pytest

from situcrete import InputError, read_heat

SECONDS = range(-600, 50 * 3600, 600)


@pytest.mark.parametrize(
    ("head", "row"),
    [
        ("Time\tChannel 1\tTime markers\tsample_weight\nSeconds\tmW\t\t", "{s}\t5,0\t\t5.0"),
        ("Time (h),Heat flow (W),Mass (g)", "{h},0.005,5"),
        ("Time (s),Normalized heat flow (mW/g)", "{s},1"),
        ("2026-03-02 10:00:00,Normalized heat flow,Normalized heat\ns,W/g,J/g", "{s},0.001,{q}"),
    ],
)
def test_each_layout_gives_the_same_heat(tmp_path, head, row):
    rows = [row.format(s=s, h=s / 3600, q=s / 1000) for s in SECONDS]
    (tmp_path / "run.csv").write_text("\n".join([head, *rows]))
    assert read_heat(tmp_path / "run.csv").heat == pytest.approx(172.8)


def test_raw_heat_flow_needs_a_mass(tmp_path):
    (tmp_path / "run.csv").write_text("\n".join(["Time (s),Heat flow (mW)", *(f"{s},5" for s in SECONDS)]))
    with pytest.raises(InputError, match="mass"):
        read_heat(tmp_path / "run.csv")


def test_units_that_only_a_note_gives(tmp_path):
    head = ['Time "Heat flow [Ch 2]" "Heat [Ch 2]"', '"Per gram of binder: W/g and J/g"']
    rows = [f"{hours:.1f} 0.001 {3.6 * hours:.1f}" for hours in range(2, 62, 2)]
    (tmp_path / "run.txt").write_text("\n".join(head + rows))
    assert read_heat(tmp_path / "run.txt").heat == pytest.approx(172.8)
