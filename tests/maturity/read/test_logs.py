from contextlib import suppress
from datetime import datetime

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from situcrete import InputError, estimate_maturity
from situcrete.maturity.read.temperatures import read_log
from situcrete.maturity.settings import LogSettings

START = datetime(2026, 3, 4, 8)
TIMES = pd.date_range(START, periods=49, freq="h")
AGES = np.arange(49) / 24


def read(table, **options):
    return read_log(table if not isinstance(table, dict) else pd.DataFrame(table), LogSettings.of(options))


@pytest.mark.parametrize(
    "times",
    [
        TIMES,
        TIMES.tz_localize("Europe/Paris"),
        *(
            TIMES.strftime(style)
            for style in (
                "%Y-%m-%dT%H:%M:%SZ",
                "%Y/%m/%d %H:%M",
                "%d/%m/%Y %H:%M",
                "%m/%d/%Y %I:%M %p",
                "%d.%m.%y %H:%M:%S",
                "%y/%m/%d %H:%M:%S",
                "%d-%b-%y %I%p",
                "%d.%m.%Y %H.%M",
                "%d/%m/%Y %Hh%M",
                "%m/%d/%Y %I:%M %p EST",
                "%a, %B %d, %Y %H:%M",
                "%Y%m%dT%H%M%S",
                "%Y%m%d%H%M%S",
                "%Y-%m-%dT%H:%M:%S+02",
                "%a %b %d %H:%M:%S %Y",
                "%a %b %d %H:%M:%S ICT %Y",
                "%Y年%m月%d日 %H:%M",
                "Mi, %d. März %Y %H:%M Uhr",
                "%d de marzo de %Y %H:%M h",
                "%a %b %d %Y %H:%M:%S GMT+0100 (Central European Standard Time)",
                "%d %B %Y %I:%M:%S.%f %p",
            )
        ),
        [f"{moment:%Y/%m/%d} {'上下'[moment.hour // 12]}午 {moment:%I:%M}" for moment in TIMES],
        46_085 + 8 / 24 + AGES,
    ],
)
def test_time_stamps(times):
    log = read({"time": times, "slab (C)": 20})
    assert (log.cast, list(log.ages)) == (START, pytest.approx(AGES, abs=1e-8))


def test_date_and_time_apart_and_rows_in_any_order():
    table = pd.DataFrame(
        {"Date": TIMES.strftime("%d/%m/%Y"), "Time": TIMES.strftime("%H:%M"), "slab": AGES + 20}
    )
    log = read(table.sample(frac=1, random_state=0))
    assert (log.cast, list(log.readings[0])) == (START, pytest.approx(AGES + 20))


@pytest.mark.parametrize("times", [TIMES[:8], TIMES[::24]])
def test_it_asks_where_the_file_cannot_settle_the_order(times):
    table = {"time": times.strftime("%d/%m/%Y %H:%M"), "slab (C)": 20}
    with pytest.raises(InputError, match="date_order"):
        read(table)
    assert read(table, date_order="dmy").cast == START
    assert read(table, cast="2026-03-04 08:00").times[0] == START


@pytest.mark.parametrize("step", ["10min", "h", "2h"])
@pytest.mark.parametrize(
    ("day", "zone"),
    [("2026-03-28", "Europe/Berlin"), ("2026-10-24", "Europe/London"), ("2026-10-31", "America/New_York")],
)
@pytest.mark.parametrize("style", ["%Y-%m-%d %H:%M", "%Y-%m-%d %H:%M%z"])
def test_clock_changes(day, zone, step, style):
    times = pd.date_range(f"{day} 12:00", periods=150, freq=step, tz=zone)
    log = read({"time": times.strftime(style), "slab (C)": 20})
    assert list(log.ages) == pytest.approx(list((times - times[0]) / pd.Timedelta(days=1)), abs=1e-8)


def test_rows_before_casting_are_dropped():
    log = read({"time": TIMES.strftime("%d/%m/%Y %H:%M"), "slab (C)": np.arange(49)}, cast="04/03/2026 2 pm")
    assert (log.ages[0], log.readings[0, 0], len(log.ages)) == (0, 6, 43)
    with pytest.raises(InputError, match="no time of day"):
        read({"time": TIMES, "slab (C)": 20}, cast="2026-03-04")


def test_a_cast_time_in_another_zone():
    log = read({"time": TIMES.strftime("%Y-%m-%dT%H:%MZ"), "slab (C)": 20}, cast="2026-03-04 08:00-05:00")
    assert len(log.ages) == 44


def test_fahrenheit():
    fahrenheit = 68 + 18 * np.sin(AGES)
    assert read({"time": TIMES, "a (°F)": fahrenheit, "b": fahrenheit}).readings[1] == pytest.approx(
        20 + 10 * np.sin(AGES)
    )
    assert read({"time": TIMES, "slab": fahrenheit}, log_unit="F").readings[0, 0] == pytest.approx(20)
    with pytest.raises(InputError, match="could be °F"):
        estimate_maturity(pd.DataFrame({"time": TIMES, "slab": fahrenheit}))


@pytest.mark.parametrize("header", ["age (h)", "Time (h)", "elapsed_h", "Hours"])
def test_ages(header):
    assert read({header: AGES * 24, "slab": 20}).ages == pytest.approx(AGES, abs=1e-8)


@pytest.mark.parametrize(
    "table",
    [
        pd.DataFrame({"slab": 20}, index=TIMES),
        pd.DataFrame({"slab": 20}, index=TIMES - START),
        {"age": TIMES - START, "slab": 20},
        {"elapsed": [f"{hour}:00" for hour in range(49)], "slab": 20},
        {"time": TIMES, "age (h)": AGES * 24, "slab": 20},
        {"time": TIMES, "Day": AGES // 1 + 1, "slab": 20},
        {"Day": TIMES.strftime("%a"), "time": TIMES, "slab": 20},
        {"Datum": TIMES.strftime("%d.%m.%Y"), "Uhrzeit": TIMES.strftime("%H:%M"), "slab": 20},
    ],
)
def test_other_ways_to_keep_time(table):
    log = read(table)
    assert (list(log.ages), log.sensors) == (pytest.approx(AGES, abs=1e-8), ("slab",))


def test_ages_that_do_not_keep_pace_with_the_stamps_are_asked_about():
    table = {"time": TIMES, "age": AGES * 24, "slab": 20}
    with pytest.raises(InputError, match="faster or slower") as asked:
        read(table)
    assert read(table, column=asked.value.notices[0].answers[0].value).ages[-1] == 2


def test_bare_numbers_under_time_may_be_days_or_hours():
    table = {"Time": AGES * 24, "slab": 20}
    with pytest.raises(InputError, match="no unit") as asked:
        read(table)
    ends = [read(table, column=answer.value).ages[-1] for answer in asked.value.notices[0].answers]
    assert ends == pytest.approx([48, 2, 48 / 1440] * 2)


def test_unix_stamps_need_the_sites_zone_for_a_casting_time():
    table = {"time": 1772611200 + 3600 * np.arange(49), "slab (C)": 20}  # from 08:00 UTC
    assert len(read(table, cast="first-row").ages) == len(read(table, cast="2026-03-04 08:00Z").ages) == 49
    with pytest.raises(InputError, match="time_zone"):
        read(table, cast="2026-03-04 08:00")
    assert len(read(table, cast="2026-03-04 08:00", time_zone="America/Los_Angeles").ages) == 41


def test_downloads_join_across_a_change_of_the_clock():
    times = pd.date_range("2026-10-24 12:00", periods=60, freq="h", tz="Europe/London")
    whole = pd.DataFrame({"time": times.strftime("%Y-%m-%d %H:%M"), "slab (C)": np.arange(60) / 4 + 10})
    log = read([whole[25:], whole[:30]])
    assert list(log.ages * 24) == pytest.approx(list(range(60)))
    assert list(log.readings[0]) == list(whole["slab (C)"])


def test_a_cast_time_with_a_zone_needs_the_logs():
    cast = "2026-03-04 15:00Z"
    assert len(read({"Date Time, GMT-05:00": TIMES, "slab (C)": 20}, cast=cast).ages) == 47
    with pytest.raises(InputError, match="logger's clock"):
        read({"time": TIMES, "slab (C)": 20}, cast=cast)


def test_one_sensor_on_a_row():
    log = read(
        {"time": TIMES.repeat(3), "sensor": ["b", "a", "air"] * 49, "temperature (C)": [10, 30, 5] * 49}
    )
    assert (log.sensors, list(log.readings[:, -1]), log.air[0]) == (("a", "b"), [30, 10], 5)


def test_a_repeated_time_keeps_the_colder_reading():
    assert list(read({"age (h)": [0, 1, 1, 2], "slab (C)": [20, 25, 21, 22]}).readings[0]) == [20, 21, 22]
    with pytest.raises(InputError, match="AM and PM"):
        read({"time": TIMES.strftime("%Y-%m-%d %I:%M"), "slab (C)": AGES})


def test_ibutton(tmp_path):
    head = "1-Wire/iButton Part Number: DS1921G-F5\nIs Mission Active?  true\n\n"
    rows = "".join(f"{time:%m/%d/%y %I:%M:%S %p},F,68.0\n" for time in TIMES)
    (tmp_path / "button.csv").write_text(f"{head}Date/Time,Unit,Value\n{rows}", encoding="utf-8")
    log = read(tmp_path / "button.csv")
    assert (log.cast, list(log.readings[0])) == (START, pytest.approx([20] * 49))


@pytest.mark.parametrize(
    ("name", "cast", "first"),
    [
        ("Ambient_HNT_Field.csv", datetime(2018, 5, 24, 10, 37, 16), [27.265]),
        (
            "20750528-SHSC.SSM.SGT.240720_240913readout.csv",
            datetime(2024, 7, 20, 21),
            [11.589, 2.557, -0.311, -1.584],
        ),
    ],
)
def test_hobo(shared_data, name, cast, first):
    log = read(shared_data / "formats" / "hobo" / name)
    assert (log.cast, list(log.readings[:, 0])) == (cast, first)
    assert np.isfinite(log.readings).all()


@given(
    st.lists(
        st.from_regex(r"[0-9]{1,5}[-/. ][0-9a-z]{1,3}[-/. ][0-9]{1,5}[ T]?[0-9:apmZ+ ]{0,12}", fullmatch=True)
        | st.text(max_size=12),
        min_size=1,
        max_size=3,
    )
)
def test_any_stamps_are_read_or_refused(stamps):
    with suppress(InputError):
        assert np.isfinite(read({"time": ["2026-03-04 08:00", *stamps], "slab (C)": 20}).ages).all()


def test_a_day_may_end_at_24():
    times = ["13/03/2026 23:00", "13/03/2026 24:00", "14/03/2026 0:30 a.m."]
    assert list(read({"time": times, "slab (C)": 20}).ages * 24) == pytest.approx([0, 1, 1.5])


def test_ibutton_with_decimal_commas(tmp_path):
    rows = "".join(f"{time:%d/%m/%y %H:%M:%S},C,20{',625' * (time.hour % 2)}\n" for time in TIMES)
    (tmp_path / "button.csv").write_text(f"Date/Time,Unit,Value\n{rows}", encoding="utf-8")
    assert list(read(tmp_path / "button.csv").readings[0, :2]) == [20, 20.625]


def test_lascar(tmp_path):
    head = "Wall,Time,Celsius(°C),High Alarm,Humidity(%rh),dew point(°C),Serial Number\n"
    rows = [f"{at + 1},{time},{20 + at / 2},60,55.5,9.1" for at, time in enumerate(TIMES)]
    rows[0] += ",000000042"
    (tmp_path / "usb.txt").write_text(head + "\n".join(rows), encoding="cp1252")
    log = read(tmp_path / "usb.txt")
    assert (log.sensors, log.readings[0, 1]) == (("Celsius",), 20.5)


def test_campbell(tmp_path):
    head = (
        "TOA5,Pier,CR1000,1,OS,CPU:pier.CR1,1,Hourly\n"
        "TIMESTAMP,RECORD,BattV_Min,BP,CO2,Sun,AirTC_Avg,TC_Avg(1),TC_Avg(2)\n"
        "TS,RN,Volts,mbar,ppm,W/m^2,Deg C,Deg F,Deg F\n,,Min,Smp,Smp,Smp,Avg,Avg,Avg\n"
    )
    rows = "".join(f"{time},{at + 7},12.6,990,410,35,5,68,NAN\n" for at, time in enumerate(TIMES))
    (tmp_path / "pier.dat").write_text(head + rows, encoding="utf-8")
    log = read(tmp_path / "pier.dat")
    assert log.sensors == ("TC_Avg(1)", "TC_Avg(2)")
    assert (len(log.ages), log.readings[0, 0], log.air[0]) == (49, pytest.approx(20), 5)


@pytest.mark.parametrize(
    ("name", "sensors", "first"),
    [
        ("lascar_yyyymmdd_hhmmss.txt", ("Celsius",), 34.5),
        ("1922L_ddmmyy_iimmss.csv", ("Value",), 34.622),
        ("campbell-toa5.dat", ("Ts_Avg",), 11.81642),
    ],
)
def test_makers_own_files(shared_data, name, sensors, first):
    log = read(shared_data / "formats" / "loggers" / name)
    assert (log.sensors, log.readings[0, 0]) == (sensors, first)


@pytest.mark.parametrize(
    ("header", "form"), [("Saat", "%H.%M"), ("Hour", "%H:%M"), ("Hour", "%H"), ("Time", "%H%M")]
)
def test_a_time_of_day_as_it_is_typed(header, form):
    log = read({"Date": TIMES.strftime("%Y-%m-%d"), header: TIMES.strftime(form), "slab (C)": 20})
    assert (log.cast, list(log.ages)) == (START, pytest.approx(AGES))


@pytest.mark.parametrize(
    ("name", "month"), [("déc.", 12), ("giu", 6), ("juin", 6), ("juillet", 7), ("Ağustos", 8), ("Sept", 9)]
)
def test_months_in_other_languages(name, month):
    log = read({"time": [f"4 {name} 2026 {hour}:00" for hour in (8, 9)], "slab (C)": 20})
    assert log.cast == START.replace(month=month)


def test_a_row_of_words_under_the_header_gives_its_units(tmp_path):
    rows = "".join(f"{at},{time},68\n" for at, time in enumerate(TIMES))
    (tmp_path / "log.csv").write_text(f"Number,Date&Time,CH1\nNO.,Time,degF\n{rows}")
    assert read(tmp_path / "log.csv").readings == pytest.approx(np.full((1, 49), 20))


@pytest.mark.parametrize(
    ("head", "row", "sensors"),
    [
        ("time,50,150", "{time},20,2{day}.5", ("50", "150")),
        ("time since pour (h),slab", "{hour},20", ("slab",)),
        ("t (h),T", "{hour},20", ("T",)),
        ("High alarm,70 °C\ntime,slab", "{time},20", ("slab",)),
        ("time,Day,Hours,slab", "{time},{day},{hour},20", ("slab",)),
    ],
)
def test_headers_as_sites_type_them(tmp_path, head, row, sensors):
    rows = [row.format(time=time, hour=hour, day=hour // 24 + 1) for hour, time in enumerate(TIMES)]
    (tmp_path / "log.csv").write_text("\n".join([head, *rows]), encoding="utf-8")
    log = read(tmp_path / "log.csv")
    assert (log.sensors, log.ages[-1], log.readings[0, 0]) == (sensors, 2, 20)
    assert all(notice.severity == "note" for notice in log.source.notices)
