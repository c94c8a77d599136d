"""Groups and leaks under headers that no word list holds."""

import numpy as np
import pandas as pd
import pytest

from situcrete.models.read.specimens import read_specimens
from situcrete.models.settings import LearningSettings

TARGET = "lujuus (MPa)"


def programme(ages=(7, 28, 90), copies=1, mixes=24):
    """Simulated mixes, each tested at every age; and each row's mix."""
    random = np.random.default_rng(0)
    mix = np.repeat(np.arange(mixes), len(ages) * copies)
    age = np.tile(np.repeat(ages, copies), mixes)
    ratio, cement = random.uniform(0.35, 0.65, mixes).round(2), random.integers(280, 450, mixes)
    strength = 18 / ratio[mix] * (age / np.median(ages)) ** 0.15 + random.normal(0, 4, mixes)[mix]
    strength += random.normal(0, 1, len(mix))
    table = {"v/s": ratio[mix], "sementti": cement[mix], "ikä": age, TARGET: strength.round(1)}
    return pd.DataFrame(table), mix


def read(table, **options):
    return read_specimens(table, LearningSettings.of({"target": TARGET, **options}))


def assert_grouped(found, truth):
    pairs = set(zip(found.sample.groups, truth[found.positions], strict=True))
    assert len(pairs) == len(set(truth)) == found.sample.groups.max() + 1


@pytest.mark.parametrize("ages", [(7, 28, 90), (3, 28), (24, 168, 672), (5, 10, 20, 40)])
@pytest.mark.parametrize("copies", [1, 3])
@pytest.mark.parametrize("mixes", [8, 24])
@pytest.mark.parametrize("reading", [False, True])
def test_a_mix_stays_together_at_every_age(ages, copies, mixes, reading):
    table, mix = programme(ages, copies, mixes)
    if reading:
        table["kimmoke"] = (12 + table[TARGET] / 2 + np.random.default_rng(1).normal(0, 2, len(mix))).round()
    shuffled = table.sample(frac=1, random_state=0)
    found = read(shuffled.reset_index(drop=True))
    assert_grouped(found, mix[shuffled.index])
    assert len(found.columns) == 3 + reading


def test_one_setting_and_an_age():
    table, mix = programme()
    assert_grouped(read(table.drop(columns="v/s").assign(sementti=300 + 5 * mix)), mix)


@pytest.mark.parametrize(
    "label",
    [
        lambda study: f"Tutkimus {study + 1}",
        lambda study: f"Tekijä{'abcdefgh'[study]} ym. ({2001 + study})",
        lambda study: f"试验{study}",
        lambda study: study + 1,
    ],
)
def test_a_column_of_studies_is_found_and_is_no_input(label):
    table, mix = programme()
    found = read(
        table.assign(lähde=[label(study) for study in mix // 3], seos=[f"S{number}" for number in mix])
    )
    assert_grouped(found, mix // 3)
    assert list(found.columns) == ["v/s", "sementti", "ikä"]


def test_kinds_and_dosages_stay_inputs():
    table, mix = programme()
    found = read(table.assign(laatu=[f"CEM {number % 3 + 1}" for number in mix], kuitu=mix // 4 * 5))
    assert {"laatu", "kuitu"} <= set(found.columns)
    assert_grouped(found, mix)


@pytest.mark.parametrize(
    ("header", "make", "kept"),
    [
        ("hajonta (MPa)", lambda fc, noise: abs(1.2 + 0.5 * noise), False),
        ("lujuuden hajonta", lambda fc, noise: 0.04 * fc * (1 + 0.1 * noise), False),
        ("SD", lambda fc, noise: abs(1.2 + 0.5 * noise), False),
        ("kuutio (MPa)", lambda fc, noise: 1.2 * fc + 3 * noise, False),
        ("kuorma (kN)", lambda fc, noise: 17.7 * fc + 15 * noise, False),
        ("luokitus", lambda fc, noise: np.log(fc), False),
        ("veto (MPa)", lambda fc, noise: 0.3 * fc ** (2 / 3) + 0.2 * noise, True),
        ("lujuus 7 d (MPa)", lambda fc, noise: 0.7 * fc + noise, True),
        ("nopeus (m/s)", lambda fc, noise: 3000 + 30 * fc + 10 * noise, True),
        ("kimmoke", lambda fc, noise: 20 + 0.4 * fc + 0.8 * noise, True),
        ("ilma", lambda fc, noise: 4 + noise / 2, True),
    ],
)
def test_what_only_the_test_itself_can_give_is_left_out(header, make, kept):
    table, _ = programme()
    table[header] = make(table[TARGET], np.random.default_rng(1).normal(size=len(table))).round(2)
    assert (header in read(table).columns) == kept


def test_the_target_over_an_input_is_left_out():
    table, _ = programme()
    table["tehokkuus"] = (table[TARGET] / table.sementti).round(4)
    assert list(read(table).columns) == ["v/s", "sementti", "ikä"]


def test_classes_cut_from_the_target_are_neither_groups_nor_inputs():
    table, mix = programme()
    found = read(table.assign(luokka=[f"K{5 * (value // 5):.0f}" for value in table[TARGET]]))
    assert_grouped(found, mix)
    assert "luokka" not in found.columns


def test_mixes_that_happen_not_to_overlap_are_still_groups():
    mix = np.repeat(np.arange(6), 8)
    strength = (20 + 10 * mix + np.random.default_rng(0).normal(0, 1, len(mix))).round(1)
    table = pd.DataFrame({"seos": [f"K{number}" for number in mix], "x": np.arange(48) % 7, TARGET: strength})
    assert read(table).grouping.headers == ("seos",)


def test_a_copy_whose_name_ends_like_a_unit_is_no_reading():
    table = programme()[0].rename(columns={TARGET: "Rc"})
    found = read(table.assign(Rc_us=(145.04 * table["Rc"]).round(-1)), target="Rc")
    assert "Rc_us" not in found.columns


@pytest.mark.parametrize("name", ["K{}-{}-{}", "seos {}/{}/{}", "B_{}_{}d_{}"])
def test_specimens_names_give_their_mix_where_only_readings_are_listed(name):
    table, mix = programme(copies=2)
    noise = np.random.default_rng(1).normal(0, 2, len(mix))
    table = table[["ikä", TARGET]].assign(
        kappale=list(map(name.format, mix, table["ikä"], np.arange(len(mix)) % 2)),
        kimmoke=12 + table[TARGET] / 2 + noise,
    )
    assert_grouped(read(table), mix)
