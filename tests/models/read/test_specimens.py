import numpy as np
import pandas as pd
import pytest

from situcrete import InputError, fit_model
from situcrete.models import columns as names
from situcrete.models.model.validation import choose_splits
from situcrete.models.read.specimens import read_specimens
from situcrete.models.settings import LearningSettings


def read(table, target="strength", **options):
    return read_specimens(table, LearningSettings.of({"target": target, **options}))


@pytest.mark.parametrize("name", ["Specimen ID", "No.", "#", "Unnamed: 0", "Mix no", "source_id", "SampleID"])
def test_identifiers(name):
    assert names.is_identifier(name)


@pytest.mark.parametrize(
    "name", ["Rebound number", "segregation index", "No. UPV Tests", "core (MPa)", "Specimen_Type"]
)
def test_readings_are_not_identifiers(name):
    assert not names.is_identifier(name)


def test_the_broadest_named_column_groups(specimens):
    found = read(specimens.assign(Study=np.arange(120) // 24))
    assert (found.grouping.headers, found.sample.groups.max()) == (("Study",), 4)
    assert list(found.sample.inputs) == ["age", "density", "velocity", "rebound"]


def test_recipes_stay_together_across_ages_and_readings(specimens):
    recipe = np.arange(120) // 6
    table = specimens.drop(columns=["mix", "density (kg/m3)"]).assign(
        cement=300 + recipe, water=180 - recipe % 3
    )
    for inputs in (None, ["velocity"]):
        found = read(table, inputs=inputs)
        assert pd.Series(found.sample.groups).groupby(recipe[found.positions]).nunique().max() == 1
        assert found.sample.groups.max() == 19


def test_copies_of_the_target_are_inputs_only_when_asked(specimens):
    strength = specimens["strength (MPa)"]
    noise = np.random.default_rng(0).normal(1, 0.08, 120)
    table = specimens.assign(fc_cube=strength / 0.8 * noise, y2=np.log(strength), counter=np.arange(120))
    found = read(table)
    assert list(found.sample.inputs) == ["age", "density", "velocity", "rebound"]
    assert '"fc_cube", "y2" (a copy of the target)' in found.notices[0].text
    assert "look too small" in read(table, inputs=["fc_cube"]).notices[0].text


def test_estimates_are_never_learned_from(specimens):
    table = specimens.assign(static_source="popovics", static_modulus=specimens.rebound)
    assert "static_modulus" not in read(table).sample.inputs
    assert '"static_modulus" (worked out by situcrete)' in read(table).notices[0].text
    with pytest.raises(InputError, match="not measured"):
        read(table, "static_modulus")
    assert read(table.drop(columns="static_source"), "static_modulus").target.name == "static_modulus"


def test_a_typing_mistake_is_located_and_a_missing_target_named(specimens):
    specimens.loc[3, "strength (MPa)"] = np.nan
    assert read(specimens).notices[0].text == "Left out, with no strength: row 5."
    table = specimens.astype({"rebound": object})
    table.loc[5, "rebound"] = "3o.5"
    with pytest.raises(InputError, match='row 7, column "rebound"'):
        read(table)


@pytest.mark.parametrize("scheme", ["auto", "splits", "folds", "leave-one-out"])
def test_no_group_is_on_both_sides(scheme):
    groups = np.arange(100) % 17
    for train, test in choose_splits(groups, scheme, 5, 0)[0]:
        assert not set(groups[train]) & set(groups[test])
        assert len(train) + len(test) == 100


def test_odd_spaces_and_a_shear_modulus(specimens):
    specimens["mix"] = specimens.mix.str.replace("M", "M ")
    specimens.loc[0, "mix"] = "m\u00a001"
    found = read(specimens.rename(columns={"rebound": "ed_s"}))
    assert found.sample.groups.max() == 19
    assert (found.columns["ed_s"].name, found.columns["ed_s"].unit) == ("ed_s", "")


def test_upv_with_no_options(shared_data):
    found = read(shared_data / "surveys" / "upv.csv", "fc_cyl")
    assert found.grouping.headers == ("Literature",)
    assert not {"fc_core", "fc_ref", "Specimen ID", "Notes"} & set(found.columns)
    assert {"Vp", "Design Strength (MPa)"} <= set(found.columns)


def generic(rows=60):
    random = np.random.default_rng(0)
    x1, x2 = random.uniform(1, 10, (2, rows))
    return pd.DataFrame({"x1": x1, "x2": x2, "strength": 10 + 3 * x1 + random.normal(0, 0.3, rows)})


@pytest.mark.parametrize(
    ("name", "doubted"),
    [
        ("x1", True),
        ("w/c", True),
        ("control strength", True),
        ("Strength (7 d)", True),
        ("fc7", True),
        ("Pull-out force (kN)", False),
        ("Transit time", False),
    ],
)
def test_a_strong_predictor_is_kept(name, doubted):
    found = read(generic().rename(columns={"x1": name}))
    assert name in found.columns
    assert (
        any("as close to the target as a copy" in note for note in (notice.text for notice in found.notices))
        == doubted
    )


@pytest.mark.parametrize(
    ("name", "target"), [("fc_1", "fc_3"), ("fc100", "fc150"), ("fc56", "fc"), ("z", "y")]
)
def test_a_sister_specimen_is_no_earlier_age(name, target):
    found = read(generic().rename(columns={"x1": name, "strength": target}), target)
    assert list(found.columns) == ["x2"]


@pytest.mark.parametrize("first", [1, 101])
def test_a_running_count_is_found_though_rows_are_left_out(first):
    table = generic().assign(Probe=np.arange(60) + first)
    table.loc[[5, 17], "strength"] = np.nan
    assert "Probe" not in read(table).columns


def test_replicates_whose_readings_differ_stay_together():
    random = np.random.default_rng(1)
    mixes = np.repeat(np.arange(20), 3)
    table = generic(20).iloc[mixes].reset_index(drop=True) + random.normal(0, 0.03, (60, 3))
    found = read(table)
    assert pd.Series(found.sample.groups).groupby(mixes[found.positions]).nunique().max() == 1
    assert found.sample.groups.max() >= 17
    np.testing.assert_array_equal(read(table.iloc[::-1]).sample.groups, found.sample.groups)


@pytest.mark.parametrize("rows", [12, 60, 300, 2000])
def test_scattered_rows_are_not_replicates(rows):
    assert read(generic(rows)).sample.groups.max() == rows - 1


@pytest.mark.parametrize("group", [None, "study"])
def test_a_name_written_once_covers_the_rows_below_it(group):
    found = read(generic().assign(study=[None if row % 10 else f"S{row}" for row in range(60)]), group=group)
    np.testing.assert_array_equal(found.sample.groups, found.positions // 10)
    assert "name above" in found.grouping.sentence


def test_the_target_and_named_inputs_are_not_taken_for_groups():
    table = generic().round().rename(columns={"strength": "Cube"})
    assert read(table, "Cube").grouping.headers == ()
    assert "site" in read(generic().assign(site=list("abc") * 20), inputs=["x1", "site"]).columns


def test_categories_and_those_left_over_are_reported():
    found = read(generic().assign(admixture=[f"A{row % 15}" for row in range(60)]))
    assert "Read as categories, not numbers: admixture (the 12 commonest of 15)." in [
        notice.text for notice in found.notices
    ]


def two_mixes():
    """Simulated batches of ten cylinders, each batch with an error of its own."""
    random = np.random.default_rng(0)
    batch = np.arange(80) // 10
    age = np.array([4, 7, 14, 28])[batch % 4]
    strength = 8 + 12 * (batch // 4) + 6 * np.log(age) + random.normal(0, 3, 8)[batch]
    table = {
        "mix": np.where(batch < 4, "M1", "M2"),
        "age": age,
        "velocity": (3000 + 25 * strength + random.normal(0, 60, 80)).round(),
        "strength": (strength + random.normal(0, 1, 80)).round(1),
    }
    return pd.DataFrame(table), batch


@pytest.mark.parametrize(
    ("change", "group"),
    [
        (lambda table: table, None),
        (lambda table: table, "mix,age"),
        (lambda table: table.assign(specimen=np.arange(80) // 2), None),
        (lambda table: table.rename(columns={"mix": "seos"}), None),
        (lambda table: table.assign(name=table.pop("mix") + "-" + table.index.astype(str)), None),
        (lambda table: table.assign(cement=np.where(table.pop("mix") == "M1", 300, 400)), None),
    ],
)
def test_with_two_mixes_batches_are_held_out(change, group):
    table, batch = two_mixes()
    found = read(change(table), group=group)
    assert len(set(zip(found.sample.groups, batch[found.positions], strict=True))) == 8
    assert found.sample.groups.max() == 7 and "age" in found.columns
    assert "new batch of these mixes" in found.grouping.sentence


def test_a_few_recipes_tested_once_at_each_age_say_what_the_error_means():
    table = two_mixes()[0][::10]
    found = read(table.assign(cement=np.where(table.pop("mix") == "M1", 300, 400))).grouping
    assert (found.count, found.same_mixes) == (8, True)


def test_an_age_at_the_end_of_a_header_is_no_unit():
    table = generic().rename(columns={"x1": "fc 7 days", "strength": "fc 28 days"})
    found = read(table.assign(**{"cube 28 days": 1.25 * table["fc 28 days"]}), "fc 28 days")
    assert (found.target.name, found.target.unit) == ("fc 28 days", "")
    assert list(found.sample.inputs) == ["fc 7 days", "x2"]


def test_two_mixes_at_one_age_are_held_out_in_turn():
    found = read(two_mixes()[0].drop(columns="age"))
    assert (found.sample.groups.max(), found.grouping.same_mixes) == (1, False)


def test_a_header_with_a_comma_is_one_group(specimens):
    found = read(specimens.rename(columns={"mix": "Author, year"}), group="Author, year")
    assert found.grouping.headers == ("Author, year",)


def test_a_transposed_sheet_and_headings_are_read(specimens, tmp_path):
    few = specimens.head(36)
    few.set_index("specimen").T.to_csv(tmp_path / "turned.csv")
    header, *rows = few.drop(columns="mix").to_csv(index=False).splitlines()
    headed = [f"Mix {at // 6 + 1}\n{row}" if at % 6 == 0 else row for at, row in enumerate(rows)]
    (tmp_path / "headed.csv").write_text(
        "\n".join(["Trial mixes", header, *headed, "Tested by: the laboratory"])
    )
    expected = read(few).sample
    for name in ("turned.csv", "headed.csv"):
        found = read(tmp_path / name).sample
        pd.testing.assert_frame_equal(found.inputs, expected.inputs)
        np.testing.assert_array_equal(found.groups, expected.groups)


def test_a_renamed_column_keeps_its_name_in_a_saved_layout(specimens, tmp_path):
    specimens.rename(columns={"rebound": "RN"}).to_csv(tmp_path / "table.csv", index=False)
    options = {"target": "strength", "model": "linear"}
    fit_model(tmp_path / "table.csv", column="RN=rebound", save_layout=tmp_path / "form.json", **options)
    fit = fit_model(tmp_path / "table.csv", layout=tmp_path / "form.json", **options)
    assert fit.model.inputs[-1].name == "rebound"


def test_two_series_of_many_mixes_are_held_out_by_mix(specimens):
    mix = np.arange(120) // 6
    table = specimens.assign(series=np.where(mix < 10, "A", "B"), cement=300 + 7 * mix, water=180 - mix % 3)
    for given in (table[["series", *specimens]], table.drop(columns="mix")):
        found = read(given)
        assert (found.grouping.count, found.grouping.same_mixes) == (20, False)


def test_named_batches_of_two_mixes_are_held_out():
    table, batch = two_mixes()
    found = read(table.assign(batch=batch)).grouping
    assert (found.headers, found.same_mixes) == (("batch",), True)
