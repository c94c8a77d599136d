from typing import get_args

import numpy as np
import pandas as pd
import pytest

from situcrete import InputError
from situcrete.jobs.job import EXAMPLES
from situcrete.standards import aci214_4r
from situcrete.survey import settings
from situcrete.survey.read.rebound import RULES
from situcrete.survey.routes.names import ROUTES


@pytest.mark.parametrize(
    "text",
    [
        "location,rebound,velocity,core strength\nA,35,4200,30\n",
        "Test point,RN,UPV (km/s),fc core [N/mm2]\nA,35,4.2,30\n",
        "ID;Rebound Number;Vp;Strength (psi)\nA;35;4,2;4351,13\n",
        "location,R,V (ft/s),Core (MPa)\nA,35,13779.53,30\n",
        "Core,Rebound index,Pulse velocity,Compressive strength\nA,35,4200,30\n",
    ],
)
def test_usual_headers(read, text):
    row = read(text).locations.iloc[0]
    assert row["location"] == "A"
    assert row[["rebound", "velocity", "core"]].tolist() == pytest.approx([35, 4200, 30], rel=1e-5)


def test_cores_with_no_size_stay_as_tested(read):
    at = read({"core strength": [30]}).locations
    assert at["core"][0] == 30
    assert at["core_ratio"].isna().all()


def test_our_own_output_gives_no_cores(read):
    survey = read("location,rebound,core (MPa),strength (MPa),lower (MPa),upper (MPa)\nA,35,36,30,24,36\n")
    assert survey.locations["core"].isna().all()
    with pytest.raises(InputError, match="holds estimates"):
        read("location,strength,lower,upper\nA,30,24,36\n")


def test_exclusions_keep_their_reasons(read):
    survey = read(
        "location,rebound,strength,exclude,exclude core\nA,30,20,Honeycomb,\nB,31,9,no,Cracked\nC,32,25,,\n"
    )
    assert survey.locations["rebound"].notna().tolist() == [False, True, True]
    assert survey.locations["core"].notna().tolist() == [False, False, True]
    assert survey.locations["core_raw"].tolist() == [20, 9, 25]
    assert survey.exclusions["reason"].tolist() == ["Honeycomb", "Cracked"]


def test_conditions(read):
    table = {
        "rebound": [30] * 4,
        "carbonation (mm)": [5, 5.1, 0, None],
        "damage": ["none", "", "Fire", "no damage"],
        "concrete type": ["normal", "", "", "Lightweight"],
        "hammer type": ["N", "Type L", "", "Original Schmidt"],
    }
    flags = read(table).locations[["carbonated", "damaged", "lightweight", "other_hammer"]].to_numpy()
    assert np.argwhere(flags).tolist() == [[1, 0], [1, 3], [2, 1], [3, 2]]


@pytest.mark.parametrize(
    ("marks", "expected"), [(["no", "", "yes"], [False, True, True]), (["x", "", ""], [True, False, False])]
)
def test_drillable(read, marks, expected):
    assert read({"rebound": [30] * 3, "drillable": marks}).locations["drillable"].tolist() == expected


def test_regions_ignore_case_and_share_their_volume(read):
    at = read(
        {"rebound": [30] * 3, "region": ["Slab", "slab", "Wall"], "volume": [None, 8, None]}, volume=40
    ).locations
    assert at["region"].tolist() == ["Slab", "Slab", "Wall"]
    assert at["volume"].tolist() == [8, 8, 40]


def test_row_order_changes_nothing(read):
    table = pd.read_csv(EXAMPLES / "site-readings-simulated.csv", skiprows=1)
    first, second = (
        read(each).locations.drop(columns=["row", "entry"]).set_index("location").sort_index()
        for each in (table, table.sample(frac=1, random_state=0))
    )
    pd.testing.assert_frame_equal(first, second)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("location,rebound\nA,30\nB,31\nA,30\n", 'Location "A" is repeated, in rows 2, 4'),
        ("location,path,transit time\nA,400,99\nB,400,98\nC,400,97\nA,400,90\n", "is repeated"),
        ("location,impact,strength\nA,30,20\nA,31,21\n", "more than one core strength"),
        ("location,rebound\nA,30\n,31\n", "row 3.*location is missing"),
        ("location,region,rebound\nA,Slab,30\nB,,31\nC,Slab,32\n", "row 3.*region is missing"),
        ("location,rebound,exclude\nA,30,yes\n", "needs a reason"),
        ("location,rebound,volume\nA,30,2\nB,30,3\n", "more than one value for volume"),
        ("location,strength\nA,100\n", "MPa or kgf"),
        ("location,colour\nA,grey\n", "no rebound or velocity or core strength or core load column"),
        ("location,rebound\nA,\n", "No reading or core"),
    ],
)
def test_refusals(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_the_options_offer_what_exists():
    assert get_args(settings.StandardName) == ("en13791", "aci", "is", "ntc", *ROUTES)
    assert get_args(settings.ReboundRule) == tuple(RULES)
    assert get_args(settings.Construction) == tuple(aci214_4r.CONSTRUCTION)


def test_core_numbers_and_chainages_are_not_readings(read):
    at = read("Core,Distance (m),Rebound\n1,0,30\n2,25,31\n").locations
    assert at["location"].tolist() == ["1", "2"]
    assert at["core"].isna().all()


def test_core_numbers_yield_to_a_location_column(read):
    at = read("Point,Core,Rebound,Strength\nA,,30,\nB,1,31,25\n").locations
    assert at["location"].tolist() == ["A", "B"]
