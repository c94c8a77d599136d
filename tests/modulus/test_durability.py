import numpy as np
import pytest

from situcrete import InputError, measure_modulus

HEADER = "specimen,cycles,transverse frequency (Hz)"


@pytest.fixture
def measure(tmp_path):
    def measured(*lines, saved_as="utf-8", **options):
        (tmp_path / "frost.csv").write_text("\n".join(lines), encoding=saved_as)
        return measure_modulus(tmp_path / "frost.csv", **options)

    return measured


def series(*frequencies, name="A"):
    return [f"{name},{100 * step},{frequency}" for step, frequency in enumerate(frequencies)]


def factors(result):
    return result.durability["durability_factor"].tolist()


def answers(error):
    return [answer.value for notice in error.value.notices for answer in notice.answers]


@pytest.mark.parametrize(
    ("frequencies", "row"),
    [((2000, 1950, 1900, 2800), 5), ((2000, 1950, 1090, 1800), 4), ((1200, 1950, 1900, 1800), 2)],
)
def test_no_factor_rests_on_a_mistyped_frequency(measure, frequencies, row):
    result = measure(HEADER, *series(*frequencies), *series(2000, 1950, 1900, 1800, name="B"))
    assert factors(result) == pytest.approx([np.nan, 81], nan_ok=True)
    assert [notice.where.row for notice in result.notices] == [row]
    assert result.specimens["flags"].ne("").sum() == 1


def test_a_slip_that_the_factor_does_not_need_is_only_named(measure):
    result = measure(HEADER, *series(2000, 1950, 2900, 1800))
    assert factors(result) == pytest.approx([81]) and result.notices[0].where.row == 4
    assert result.durability["reason"][0] == "the cycles were completed"


def test_no_factor_rests_on_either_of_two_readings_that_contradict_each_other(measure):
    rows = ("A,0,2250", "A,216,2000", "A,252,1890", "A,288,1760", "A,300,1900")
    assert np.isnan(factors(measure(HEADER, *rows)))


def test_a_confirmed_reading_counts_and_a_stray_confirmation_is_refused(measure):
    lines = (HEADER, *series(2000, 2000, 2000, 2100))
    (answer,) = measure(*lines).notices[0].answers
    assert factors(measure(*lines, confirm=answer.value)) == pytest.approx([110.25])
    with pytest.raises(InputError, match="no reading of that name"):
        measure(*lines, confirm="A at 100 cycles")


def test_a_smooth_series_shows_a_smaller_slip(measure):
    rows = [f"A,{cycles},{2000 - cycles / 10}" for cycles in range(30, 301, 30)]
    assert measure(HEADER, "A,0,1930", *rows).notices[0].where.row == 2


def test_a_name_in_another_case_stays_in_its_series(measure):
    result = measure(HEADER, "A1,0,2000", "A1,100,1950", "a 1,200,1900", "A1,300,1800")
    assert factors(result) == pytest.approx([81])


def test_a_second_column_of_frequencies_is_asked_about_if_it_is_lower(measure):
    lines = (f"{HEADER},Repeat (Hz)", "A,0,2000,2001", "A,150,1900,1899")
    assert factors(measure(*lines, "A,300,1800,1795")) == pytest.approx([81])
    with pytest.raises(InputError, match="Repeat"):
        measure(*lines, "A,300,1800,1600")


def test_hydration_is_no_surprise(measure):
    result = measure(HEADER, *series(2000, 2040, 2070, 2080))
    assert factors(result) == pytest.approx([108.16]) and not result.notices


def test_a_slipped_count_of_cycles_ends_no_test(measure):
    assert np.isnan(factors(measure(HEADER, *series(2000, 1950, 1900), "A,2500,1850")))


@pytest.mark.parametrize(
    "header",
    [
        "Beam,No. of cycles,Long. freq (Hz)",
        "Specimen,Cycles,Resonant frequency (Hz)",
        "Provino,Cicli,Frequenza trasversale (Hz)",
        "Probeta,Ciclos,Frecuencia longitudinal (Hz)",
        "Corpo de prova,Ciclos,Frequência transversal (Hz)",
        "Éprouvette,Cycles,Fréquence longitudinale (Hz)",
        "Prüfkörper,Frost-Tau-Wechsel,Biegeeigenfrequenz (Hz)",
        "NUMUNE,ÇEVRİM SAYISI,ENİNE FREKANS (Hz)",
        "试件编号,冻融循环次数,横向基频 (Hz)",
    ],
)
def test_a_name_written_once_under_any_usual_header(measure, header):
    result = measure(header, "A,0,2000", ",100,1950", ",200,1900", ",300,1800")
    assert factors(result) == pytest.approx([81]) and result.durability["specimen"][0] == "A"


def test_an_unknown_header_over_the_names_needs_no_question(measure):
    lines = (
        "Balk,cycles,long freq",
        *series(2000, 1950, 1900, 1800),
        *series(2000, 2000, 2000, 2000, name="B"),
    )
    assert factors(measure(*lines)) == pytest.approx([81, 100])
    numbered = [line.replace("A,", "1,").replace("B,", "2,") for line in lines]
    with pytest.raises(InputError) as error:
        measure(*numbered)
    assert factors(measure(*numbered, column=answers(error)[0])) == pytest.approx([81, 100])


def test_a_column_that_may_split_a_series_is_tried_but_a_date_is_not(measure):
    rows = ("A,0,2000", "A,100,1990", "A,200,1980", "A,150,1985", "A,300,1970")

    def with_column(*cells):
        return measure(f"{HEADER},Extra", *map(",".join, zip(rows, cells, strict=True)))

    assert factors(with_column(*"abcde")) == pytest.approx([97.0225])
    with pytest.raises(InputError) as error:
        with_column(*"xxxyy")
    assert answers(error) == ["Extra=mix", "Extra=ignore"]


@pytest.mark.parametrize("lost", [",200,1400", "A,,1400"])
def test_a_lost_cell_takes_no_reading_out_of_its_series(measure, lost):
    with pytest.raises(InputError, match="freeze-thaw test has no"):
        measure(HEADER, "A,0,2000", "A,100,1950", lost, "A,300,1800")


@pytest.mark.parametrize("option", [{"band": "1 kHz, 3 kHz"}, {"picker": "aic"}, {"poisson": 0.25}])
def test_an_option_with_nothing_to_act_on_is_refused(measure, option):
    with pytest.raises(InputError, match="does not apply"):
        measure(HEADER, *series(2000, 1950), **option)


def test_a_record_is_read_in_the_table_s_code_page(measure, tmp_path):
    time = np.arange(8000) / 48000
    tap = np.exp(-60 * time) * np.sin(2 * np.pi * 6200 * time)
    lines = ["时间(ms),加速度", *(f"{1e3 * at:.6f},{value:.6f}" for at, value in zip(time, tap, strict=True))]
    (tmp_path / "tap.csv").write_text("\n".join(lines), encoding="gbk")
    result = measure("试件,longitudinal record", "A,tap.csv", saved_as="gbk", encoding="gbk")
    assert result.resonances["channel"][0] == "加速度"
    assert result.resonances["frequency"][0] == pytest.approx(6200, rel=1e-3)


def test_a_last_reading_that_falls_off_a_cliff_is_named_and_lowers_the_factor(measure):
    lines = (HEADER, *series(2000, 1980, 1960, 194))
    result = measure(*lines)
    assert factors(result)[0] < 50 and result.notices[0].where.row == 5
    assert "check row 5" in result.durability["reason"][0]
    assert not measure(*lines, confirm=result.notices[0].answers[0].value).notices
    assert not measure(HEADER, *series(2000, 1940, 1820, 1600)).notices
