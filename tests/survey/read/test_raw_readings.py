import numpy as np
import pytest

from situcrete import InputError

GOOD = [33, 34, 34, 34, 34, 35, 35, 36, 36, 37]
SCATTERED = [20, 21, 34, 34, 35, 35, 36, 36, 37, 50]


def wide(stem="R", **sets):
    columns = {f"{stem}{n}": values for n, values in enumerate(zip(*sets.values(), strict=True), start=1)}
    return {"location": list(sets), **columns}


@pytest.mark.parametrize("stem", ["R", "RN ", "Impact ", "rebound_", "Reading #"])
def test_the_median_is_rounded_half_up(read, stem):
    assert read(wide(stem, A=GOOD)).locations["rebound"].tolist() == [35]


def test_a_void_set_is_listed_with_its_rule_and_keeps_its_location(read):
    survey = read(wide(A=GOOD, B=SCATTERED))
    assert survey.locations["rebound"].isna().tolist() == [False, True]
    (entry,) = survey.rejected.itertuples()
    assert (entry.location, entry.row, entry.reading) == ("B", 3, "void set")
    assert "EN 12504-2:2021" in entry.rule
    assert "25 %" in entry.rule
    assert "void" in next(each.text for each in survey.notices if each.severity == "warning")


def test_dropped_impacts_are_listed(read):
    survey = read(wide(A=[*GOOD[:9], 50]), rebound_rule="astm-c805")
    assert survey.locations["rebound"][0] == pytest.approx(np.mean(GOOD[:9]), abs=0.005)
    assert survey.rejected["values"].tolist() == ["50"]


def test_too_few_impacts_name_the_way_out(read):
    with pytest.raises(InputError, match="rebound_rule"):
        read(wide(A=[30, 31, 35]))
    assert read(wide(A=[30, 31, 35]), rebound_rule="median").locations["rebound"][0] == 31


@pytest.mark.parametrize("layout", ["impact", "rebound", "numbered"])
def test_one_impact_a_row(read, layout):
    values = [*GOOD, *(each + 5 for each in GOOD)]
    impacts = {"impact": [*range(1, 11)] * 2, "rebound": values} if layout == "numbered" else {layout: values}
    table = {"location": ["A"] * 10 + ["B"] * 10, **impacts, "core strength": [None] * 19 + [30]}
    at = read(table).locations
    assert at["rebound"].tolist() == [35, 40]
    assert at["core"].tolist() == pytest.approx([np.nan, 30], nan_ok=True)
    assert at["rebound_variation"][0] == pytest.approx(100 * np.std(GOOD, ddof=1) / np.mean(GOOD))


def test_an_excluded_impact_leaves_the_others(read):
    table = {"location": ["A"] * 10, "impact": [60, *GOOD[:9]], "exclude": ["Hit a bar"] + [""] * 9}
    assert read(table).locations["rebound"].tolist() == [34]


@pytest.mark.parametrize(
    ("direction", "expected"),
    [
        ("Up", 25.3),
        ("+90°", 25.3),
        ("downward", 33.01),
        ("-90", 33.01),
        ("30 down", 31.505),
        ("horizontal", 30),
    ],
)
def test_direction(read, direction, expected):
    assert read({"rebound": [30], "direction": [direction]}).locations["rebound"][0] == pytest.approx(
        expected
    )


def test_q_values_take_no_direction_and_are_marked(read):
    at = read({"Rebound (Q)": [45], "direction": ["up"]}).locations
    assert (at["rebound"][0], at["rebound_q"][0]) == (45, True)


def test_velocity_from_path_and_repeated_times(read):
    at = read("location,path length (m),t1 (us),t2 (us)\nA,0.4,100,80\nB,0.3,75,\n").locations
    assert at["velocity"].tolist() == pytest.approx([4500, 4000])
    assert at["velocity_variation"][0] == pytest.approx(100 * np.std([4000, 5000], ddof=1) / 4500)
    assert at["velocity_grade"].tolist() == ["excellent", "good"]


def test_an_indirect_path_takes_the_slope_in_rows_or_columns(read):
    paths, times = [100, 200, 300, 400], [36.0, 60, 86, 110]
    expected = 1000 / np.polyfit(paths, times, 1)[0]
    in_rows = read({"location": ["A"] * 4, "path length": paths, "transit time": times})
    columns = {f"{stem}{n + 1}": [each[n]] for stem, each in (("L", paths), ("t", times)) for n in range(4)}
    for survey in (in_rows, read({**columns, "transmission": ["Indirect"]})):
        assert survey.locations["velocity"].tolist() == pytest.approx([expected])
        assert survey.locations["indirect"].all()


def test_times_that_fall_with_distance_are_rejected(read):
    table = {
        "location": ["A"] * 3,
        "path": [100, 200, 300],
        "transit time": [90, 60, 30],
        "rebound": [30] * 3,
    }
    survey = read(table)
    assert np.isnan(survey.locations["velocity"][0])
    assert survey.rejected["values"].tolist() == ["90, 60, 30"]


def test_core_from_load_is_corrected_once(read):
    at = read("location,load (kN),core length (mm),core diameter (mm)\nA,235.62,100,100\n").locations
    assert (at["core_raw"][0], at["core"][0]) == pytest.approx((30, 24.6), abs=1e-3)


@pytest.mark.parametrize(
    ("correction", "factor"),
    [("en13791", 0.82), ("astm-c42", 0.87), ("aci214.4r", 0.8689 * 0.96 * 1.06), ("dolce-masi", 0.88 * 1.03)],
)
def test_each_core_correction(read, correction, factor):
    table = {"fc core": [30], "L/D": [1], "core moisture": ["air dried"], "core bar": ["across"]}
    assert read(table, core_correction=correction).locations["core"][0] == pytest.approx(30 * factor)


def test_unfit_cores_are_rejected(read):
    survey = read(
        "location,strength,length (mm),diameter (mm),core bar\n"
        "A,30,70,100,\nB,30,200,100,along\nC,30,200,100,no\n"
    )
    assert survey.locations["core"].notna().tolist() == [False, False, True]
    assert sorted(survey.rejected["location"]) == ["A", "B"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "location,rebound,direction\nA,30,north\n",
            'row 2, column "direction": "north" is not one of: horizontal',
        ),
        ("location,transit time\nA,100\n", "no path length"),
        ("location,path (mm),transit time\nA,400,100\nB,400,10\n", "row 3: .* 40000 m/s"),
        ("location,load\nA,250\n", "no diameter"),
        ("location,strength,core length\nA,25,100\n", "no diameter"),
        ("location,load (kN),diameter (mm)\nA,5000,50\n", "not a possible strength"),
        ("location,R1,R2\nA,30,300\n", 'column "R2"'),
        ("location,rebound,Q\nA,30,\nB,,45\n", "different scales"),
    ],
)
def test_bad_raw_readings(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)
