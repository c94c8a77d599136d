"""Every column and row of a log is counted, set aside for a reason, or handed over with its other reading."""

import numpy as np
import pandas as pd
import pytest

from situcrete import InputError
from situcrete.maturity.read.temperatures import read_log
from situcrete.maturity.settings import LogSettings

HOURS = np.arange(49)
TIMES = pd.date_range("2026-03-14 08:00", periods=49, freq="h")
CORE = (18 + 14 * np.sin(HOURS / 20) ** 2).round(1)
TOP = (15 - 6 * np.sin(HOURS / 9) ** 2).round(1)
LOG = {"time": TIMES, "core (C)": CORE}


def read(table, mix="", **options):
    return read_log(pd.DataFrame(table), LogSettings.of(options), mix)


def other_readings(log, **options):
    answers = [answer for notice in log.source.notices for answer in notice.answers if answer.cautious]
    return [read_log(log.source, LogSettings.of(options).answered(answer)) for answer in answers]


def questions(log):
    return [notice for notice in log.source.notices if notice.severity == "question"]


def warnings(log):
    return " ".join(notice.text for notice in log.source.notices if notice.severity == "warning")


@pytest.mark.parametrize("unit", ["", " (C)"])
@pytest.mark.parametrize(
    "name",
    [
        *("External", "Delta", "Room 2", "Top (air side)", "Air shaft wall", "Air (shaft)", "Outside"),
        *("Ch2 Air shaft wall", "TC3 Outside"),
        *("Wall (N)", "Wall (S)", "Probe 50 mm", "probe_D", "Sensor F", "Column V", "TC (K)", "Wind wall"),
        *("Außen", "Luftschacht", "Data", "Tag", "Temps", "Element", "No", "Min", "表面", "Kanal 1"),
    ],
)
def test_whatever_could_be_a_probe_is_counted(name, unit):
    log = read(LOG | {name + unit: TOP})
    assert list(log.readings[1]) == list(TOP)
    assert not other_readings(log)


@pytest.mark.parametrize(
    "name",
    [
        *("Air", "AirTemp (C)", "T_amb", "Lufttemperatur", "Temp. ambiente (°C)", "Hava Sıcaklığı"),
        *("环境温度(℃)", "Ch4 Ambient (°C)", "Air temp - TC2", "Probe 3: outside air"),
    ],
)
def test_the_air_is_no_sensor(name):
    log = read(LOG | {name: TOP})
    assert (log.sensors, list(log.air), other_readings(log)) == (("core",), list(TOP), [])
    with pytest.raises(InputError, match="never sensors"):
        read(LOG | {name: TOP}, sensors=name)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        *((name, TOP) for name in ("RH (%)", "Umidità", "Taupunkt (°C)", "Supply (V)", "Strength (MPa)")),
        ("Zähler", HOURS + 17),
        ("Seriale", 20750528),
        ("Streuung (°C)", (0.05 + HOURS % 5 / 50)),
        ("Écart (C)", (CORE - TOP).round(1)),
        ("Verschil (C)", (CORE - TOP).round(1)),
        ("Humidity%RH", TOP + 50),
        ("Reife", np.cumsum(CORE) - CORE[0]),
        ("TTF", np.cumsum(CORE)),
        ("Desviación (°C)", 0.05),
        ("Baustelle", "Nord"),
        ("Wochentag", TIMES.strftime("%a")),
        ("Schicht", np.where(TIMES.hour.isin(range(6, 18)), "Tag", "Nacht")),
        ("Phase", np.where(HOURS < 20, "covered", "bare")),
        ("Uwagi", np.where(HOURS == 5, "rain", "")),
    ],
)
def test_a_healthy_log_has_no_other_reading(name, values):
    log = read(LOG | {"top (C)": TOP, name: values})
    assert (log.sensors, other_readings(log), questions(log)) == (("core", "top"), [], [])


@pytest.mark.parametrize(
    ("header", "values"),
    [
        ("Rand", TOP - 9),
        ("Notes", TOP - 11),
        ("Verschil (C)", (CORE - TOP - 3).round(1)),
        ("Spreiding (C)", HOURS % 7 / 20),
    ],
)
def test_a_column_unlike_the_probes_is_asked_about(header, values):
    (question,) = questions(read(LOG | {header: values}))
    logs = [read(LOG | {header: values}, column=answer.value) for answer in question.answers]
    assert [(len(log.sensors), questions(log)) for log in logs] == [(2, []), (1, [])]


def test_one_number_beside_probes_with_no_unit_is_asked_about():
    assert [
        notice.where.column for notice in questions(read({"time": TIMES, "a": CORE, "Oost": 7.1234}))
    ] == ["Oost"]


def test_a_label_s_name_hides_no_column_of_temperatures():
    assert read(LOG | {"Stage (°F)": TOP + 45, "Dew point (°F)": TOP + 30}).sensors == ("core", "Stage")


def test_a_probe_that_never_read_is_not_lost():
    assert read({"time": TIMES, "TC1": CORE, "TC2": "offen"}).sensors == ("TC1", "TC2")
    assert read(LOG | {"top (C)": "offen"}).sensors == ("core", "top")
    (other,) = other_readings(read({"time": TIMES, "core": CORE, "top": "offen"}))
    assert other.sensors == ("core", "top")


def test_an_error_cell_is_a_gap():
    log = read({"time": TIMES, "core (C)": [*CORE[:3], "#VALUE!", *CORE[4:]]})
    assert np.isnan(log.readings[0, 3])


@pytest.mark.parametrize("options", [{"sensors": "c*"}, {"column": "top=ignore"}, {"column": "top=air"}])
def test_a_sensor_that_the_user_leaves_out_is_named(options):
    assert warnings(read(LOG | {"top (C)": TOP}, **options)) == "Sensors left out, as asked: top."


@pytest.mark.parametrize("labels", [["nord", "sud"], [1, 2]])
def test_a_column_that_tells_rows_of_one_time_apart_names_sensors(labels):
    log = read({"Ora": TIMES.repeat(2), "Punto": labels * 49, "Gradi": np.c_[CORE, TOP].ravel()})
    assert (log.sensors, list(log.readings[1])) == (tuple(map(str, labels)), list(TOP))


def test_rows_of_another_kind_of_reading_are_no_sensor():
    rows = {"sensor": ["a", "RH", "b"] * 49, "value": [20, 80, 3] * 49, "unit": ["°C", "%", "V"] * 49}
    assert read({"time": TIMES.repeat(3), **rows}).sensors == ("a",)


def test_probes_read_in_turn_are_tried_as_two():
    times = TIMES.repeat(2) + pd.to_timedelta([0, 2] * 49, "min")
    log = read({"time": times, "Punto": ["a", "b"] * 49, "T (C)": np.c_[CORE, TOP].ravel()})
    assert [other.sensors for other in other_readings(log)] == [("a", "b")]


TWO_JOBS = {"time": [*TIMES, *(TIMES + pd.Timedelta(hours=49))], "slab (C)": [*CORE, *TOP]}
NAMES = np.repeat(["A", "B"], 49)


def test_two_pours_in_one_file():
    assert [other.sensors for other in other_readings(read(TWO_JOBS | {"Etap": NAMES}))] == [("A", "B")]
    table = TWO_JOBS | {"Getto": NAMES}
    with pytest.raises(InputError, match="more than one pour"):
        read(table)
    assert list(read(table, pour="b").readings[0]) == list(TOP)
    assert list(read(table, cast="2026-03-16 09:00").readings[0]) == list(TOP)


def test_mixes_are_named_and_selected():
    assert read(LOG | {"Rezeptur": "Lean"}).mixes == ("Lean",)
    assert len(read(TWO_JOBS | {"Soort": NAMES}, mix="B").ages) == 49
    log = read(TWO_JOBS | {"Mix": NAMES}, mix="B")
    assert (log.mixes, list(log.readings[0])) == (("B",), list(TOP))
    for mix in ("", "C"):
        with pytest.raises(InputError, match="mix"):
            read(TWO_JOBS | {"Mix": NAMES}, mix=mix)


@pytest.mark.parametrize(
    ("clock", "known"),
    [
        *(({name: HOURS}, True) for name in ("age (h)", "Età (ore)", "Alter (h)", "龄期 (h)")),
        *(({name: HOURS}, False) for name in ("elapsed (h)", "Time (h)", "Hours", "Zeit (h)", "Süre (saat)")),
        ({"time": TIMES}, False),
        ({"time": TIMES, "elapsed (h)": HOURS}, False),
        ({"Tarih": TIMES.strftime("%d.%m.%Y"), "Saat": TIMES.strftime("%H:%M")}, False),
        ({"date": TIMES.strftime("%Y-%m-%d"), "elapsed (h)": HOURS}, False),
    ],
)
def test_only_an_age_says_when_the_concrete_was_cast(clock, known):
    log = read(clock | {"core (C)": CORE})
    assert (log.cast_question is None, log.sensors) == (known, ("core",))
    assert list(log.ages * 24) == pytest.approx(list(HOURS))
    assert read(clock | {"core (C)": CORE}, cast="first-row").cast_question is None


def test_elapsed_time_needs_the_start_of_the_log():
    table, cast = {"elapsed (h)": HOURS, "core (C)": CORE}, "2026-03-14 18:00"
    assert read(table, cast=cast).cast_question
    for log in (
        read(table, cast=cast, log_start="2026-03-14 08:00"),
        read(table | {"time": TIMES}, cast=cast),
    ):
        assert (log.cast_question is None, list(log.readings[0])) == (True, list(CORE[10:]))


@pytest.mark.parametrize("options", [{}, {"cast": "2026-03-14 18:00"}, {"log_start": "2026-03-14 08:00"}])
def test_each_answer_about_casting_can_be_given(options):
    log = read({"Laufzeit (h)": HOURS, "core (C)": CORE}, **options)
    for answer in log.cast_question.answers:
        if not answer.example:
            assert read_log(log.source, LogSettings.of(options).answered(answer)).cast_question is None


def test_guessed_units_have_their_other_reading():
    options = {"column": "When=age"}
    (hours,) = other_readings(read({"When": HOURS, "core (C)": CORE}, **options), **options)
    assert hours.ages[-1] == 2
    (fahrenheit,) = other_readings(read({"time": TIMES, "core": CORE + 17}))
    assert fahrenheit.readings[0, 0] == pytest.approx((35 - 32) / 1.8)


@pytest.mark.parametrize(
    ("table", "options"),
    [
        (LOG, {"log_unit": "F"}),
        (LOG, {"pour": "A"}),
        (LOG, {"log_start": "2026-03-14 08:00"}),
        ({"age (h)": HOURS + 3, "core (C)": CORE}, {"cast": "first-row"}),
    ],
)
def test_an_option_that_cannot_apply_is_refused(table, options):
    with pytest.raises(InputError, match=next(iter(options))):
        read(table, **options)


@pytest.mark.parametrize(
    ("name", "others"),
    [("edge", {"Air (C)": TOP}), ("edge", {"a": CORE, "b": CORE}), ("edge (C)", {"core (C)": CORE})],
)
def test_one_probe_may_be_in_fahrenheit(others, name):
    log = read({"time": TIMES, name: TOP * 1.8 + 32} | others)
    assert [other.readings[0, 0] for other in other_readings(log)] == pytest.approx([TOP[0]])
    assert not other_readings(read({"time": TIMES, name: TOP * 1.8 + 32} | others, column="edge=edge (°C)"))


@pytest.mark.parametrize(
    "column",
    [
        {"Hoek": "#VALUE!"},
        {"Hoek": 999.9},
        {"Randfühler": "Fühlerbruch"},
        {"Hoek": "---"},
        {"Ecke": ""},
    ],
)
def test_a_column_that_is_set_aside_on_a_guess_is_tried(column):
    assert [len(other.sensors) for other in other_readings(read(LOG | column))] == [2]


@pytest.mark.parametrize(
    ("cell", "mix", "asked"),
    [
        *((cell, "C30/37 slag", True) for cell in ("C20", "C20/25", "HA-25/B/20", "FCK 20")),
        *((cell, "C30/37 slag", False) for cell in ("C30", "Level 3", "B7", "Nord")),
        ("M2", "M1", True),
        ("P2", "M1", False),
    ],
)
def test_a_mix_under_an_unknown_header(cell, mix, asked):
    notices = read(LOG | {"Soort": cell}, mix=mix).source.notices
    assert any(notice.severity == "question" for notice in notices) == asked


def test_a_logger_moved_to_the_next_pour_without_a_step_is_tried_as_two():
    day = (20 + 12 * np.sin(HOURS / 48 * np.pi) ** 2).round(1)
    table = TWO_JOBS | {"slab (C)": [*day, *day], "Ref": np.repeat(["north", "south"], 49)}
    assert [other.sensors for other in other_readings(read(table))] == [("north", "south")]


def read_titled(folder, title):
    (folder / "log.csv").write_text(f"{title}\n\n{pd.DataFrame(LOG).to_csv(index=False)}")
    return read_log(folder / "log.csv", LogSettings(), "C30/37 slag")


@pytest.mark.parametrize("title", ["Mix:,C20/25 fly ash", "Getto 3 - Miscela: M2"])
def test_a_title_that_names_another_mix_is_refused(tmp_path, title):
    with pytest.raises(InputError, match="but this file names"):
        read_titled(tmp_path, title)


@pytest.mark.parametrize(
    ("title", "asked"), [("Mix: C30/37", False), ("Decke EG C20/25", True), ("Level 3 slab C30/37", False)]
)
def test_another_class_in_the_title_is_asked_about(tmp_path, title, asked):
    assert bool(questions(read_titled(tmp_path, title))) == asked


@pytest.mark.parametrize("unit", ["", " (C)"])
def test_an_empty_column_is_tried_as_a_probe_only_among_the_probes(unit):
    probes = {"time": TIMES, f"core{unit}": CORE}
    assert not other_readings(read(probes | {"Paraaf": "", "Read by": np.where(HOURS < 20, "JK", "MP")}))
    assert len(other_readings(read(probes | {"Hoek": "", f"top{unit}": TOP}))) == 1


def test_fahrenheit_under_a_header_in_celsius_is_tried():
    (other,) = other_readings(read({"time": TIMES, "slab (°C)": (TOP - 6) * 1.8 + 32}))
    assert other.readings[0, 0] == pytest.approx(TOP[0] - 6)
