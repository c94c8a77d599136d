import numpy as np
import pytest

from situcrete import InputError, assess, plan_cores

SOFT = [9, 12, 15]


@pytest.fixture
def unread(simulate):
    def make(rows, mark=np.nan, **columns):
        table = simulate(size=16, cores=4)[0].astype(object)
        table.loc[rows, ["rebound", "velocity"]] = mark
        return table.assign(
            **{name: np.where(table.index.isin(rows), text, "") for name, text in columns.items()}
        )

    return make


@pytest.mark.parametrize(
    ("how", "options"),
    [
        ({"remarks": "too soft"}, {}),
        ({"Uwagi": "beton się kruszy"}, {}),
        ({"mark": "-"}, {}),
        ({"mark": "kein Signal"}, {"empty": "kein Signal"}),
    ],
)
def test_a_real_share_of_failed_readings_is_asked_about(unread, how, options):
    with pytest.raises(InputError, match="no reading at L009, L012, L015") as asked:
        assess(unread(SOFT, **how), **options)
    stated = assess(unread(SOFT, **how), confirm=asked.value.notices[0].answers[0].value, **options)
    assert stated.regions["estimated"][0] == 13


def test_a_few_skipped_or_merely_listed_locations_are_not(unread):
    for table in (unread(SOFT[:2], remarks="no access"), unread(range(8, 16))):
        assert assess(table).regions["characteristic"].notna().all()


def test_they_stop_nothing_that_does_not_rest_on_them(unread):
    table = unread(SOFT, remarks="too soft")
    assert len(plan_cores(table, 2).locations) == 2
    assert assess(table, standard="en1990-d", core_size="2:1").design["fck"].notna().all()
    apart = assess(table.assign(region=np.where(table.index.isin(SOFT), "Soft", "Sound"))).regions
    assert apart.set_index("region")["characteristic"].notna().to_dict() == {"Soft": False, "Sound": True}


@pytest.mark.parametrize("mark", ['"', "Idem", "同上"])
def test_a_ditto_mark_stands_for_the_name_above_it(survey, mark):
    regions = assess(survey.assign(floor=["L1", *[mark] * 29, "L2", *[mark] * 29])).regions
    assert regions["region"].tolist() == ["L1", "L2"]
