import hashlib
import json
import shlex
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from pypdf import PdfReader

from situcrete import InputError, calibrate_maturity, estimate_maturity, follow_pours
from situcrete.files.letterhead import Letterhead

HOURS = np.arange(0, 193.0)
TIMES = pd.Timestamp("2026-05-04 08:00") + pd.to_timedelta(HOURS, "h")
HEADER = "pour,cast,curve,log,sensors,target"
A = "A,2026-05-04 08:00,curve.json,site.csv,A*,12"
B = "B,2026-05-10 08:00,curve.json,site.csv,B*,20"


def probe(start, base, rise):
    age = np.where(start <= HOURS, HOURS - start, np.nan)
    return (base + rise * age / 20 * np.exp(1 - age / 20) + 2 * np.sin(HOURS / 24 * 2 * np.pi)).round(2)


@pytest.fixture
def export():
    """A is cool and a week old. B is hot, and two days old."""
    probes = {"A core": (0, 14, 10), "A top": (0, 12, 6), "B core": (144, 20, 25), "B top": (144, 18, 22)}
    return pd.DataFrame(
        {"time": TIMES, **{f"{name} (C)": probe(*readings) for name, readings in probes.items()}}
    )


@pytest.fixture
def site(tmp_path, monkeypatch, curve, export):
    monkeypatch.chdir(tmp_path)
    curve.save("curve.json")
    export.to_csv("site.csv", index=False)

    def follow(*rows, header=HEADER, **options):
        (tmp_path / "register.csv").write_text("\n".join([header, *rows]), encoding="utf-8")
        return follow_pours("register.csv", **options)

    return follow


def statuses(result):
    return list(result.pours["status"])


def answer(result, words):
    return next(
        offered.value for notice in result.notices for offered in notice.answers if words in offered.label
    )


def test_each_pour_is_its_own_estimate(site, export):
    result = site(A, B, now="2026-05-12 09:00")
    assert (statuses(result), result.exit_code, result.notices) == (["reached", "not yet"], 3, ())
    for row, target in zip(result.pours.itertuples(), (12, 20), strict=True):
        own = export[["time", f"{row.pour} core (C)", f"{row.pour} top (C)"]]
        alone = estimate_maturity(own, "curve.json", target=target, cast=str(row.cast))
        assert row.lower == pytest.approx(alone.sensors["lower"].min())
        when = row.reached if alone.released else row.forecast
        assert when.isoformat() == alone.facts()["reached_time" if alone.released else "forecast_time"]
        assert row.difference == pytest.approx((own.iloc[:, 1] - own.iloc[:, 2]).max())
        assert row.peak == own.iloc[:, 1].max()
    assert site(A).exit_code == 0


@pytest.mark.parametrize("log", ["site.csv", "day-*.csv"])
def test_a_note_is_what_its_own_command_writes(site, cli, export, log):
    export[:100].to_csv("day-1.csv", index=False)
    export[80:].to_csv("day-2.csv", index=False)
    (path,) = site(A.replace("site.csv", log), project="Quay").save_notes("notes")
    note = site(A.replace("site.csv", log)).note("A")
    command = note.job.describe(note).blocks[-1].text.partition("To redo it: situcrete ")[2]
    assert (
        cli(*shlex.split(command), "--element", "A", "--project", "Quay", "--report", "own.pdf").exit_code
        == 0
    )
    pages = [[page.extract_text() for page in PdfReader(file).pages] for file in (path, "own.pdf")]
    assert pages[0] == pages[1]
    assert (len(pages[0]), path.name) == (1, "A-12.0-MPa-2026-05-12.pdf")


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("fck,target", ["30,soffit: 70 %; sides: 9"]),
        ("target", ['"sides 9 MPa, soffit 70% of 30"']),
        ("Specified strength (MPa),sides (MPa),Target soffit (%)", ["30,9,70"]),
        ("specified,target", ["30,sides=9", "\n,,,,,,soffit=21"]),
    ],
)
def test_several_targets(site, header, rows):
    result = site(A[:-2] + "".join(rows), header=HEADER.replace("target", header))
    assert result.targets[["stage", "target"]].to_numpy().tolist() == [["sides", 9], ["soffit", 21]]
    assert list(result.targets["status"]) == ["reached", "not yet"]
    assert statuses(result) == ["not yet"]
    assert result.note("A").settings.element == "A, sides"


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("site.csv", "lost.csv", "no such file"),
        ("site.csv", "lost-*.csv", "No file fits"),
        ("curve.json", "site.csv", "not a maturity curve"),
        ("B*", "C*", "no sensor"),
        ("B*", "", "names no sensors"),
        (" 08:00", "", "no time of day"),
        (",20", ",70 %", "no stated strength"),
        (",20", ",", "no targets"),
        (",20", ",soon", "Give a number"),
        ("B,", ",", "no name"),
    ],
)
def test_a_slip_stops_only_its_own_pour(site, old, new, reason):
    result = site(A, B.replace(old, new))
    assert (statuses(result), result.exit_code) == (["reached", "stopped"], 2)
    assert reason in result.pours["reason"][1]
    assert np.isnan(result.pours["lower"][1])


def test_a_question_is_answered_for_one_pour(site, cli):
    row = A.replace("2026-05-04 08:00", "")
    given = answer(site(row, B), "first row")
    assert given == "A: cast=first-row"
    done = cli("maturity", "site", "register.csv", "--for-pour", given, "--json")
    assert [pour["status"] for pour in json.loads(done.stdout)["pours"]] == ["reached", "not yet"]
    with pytest.raises(InputError, match='no pour "C"'):
        site(A, for_pour="C: cast=first-row")


def test_one_name_for_two_pours(site):
    assert "same pour with another" in site(A, B.replace("B,", "a,")).pours["reason"].item()


def test_overlapping_downloads_equal_the_export(site, export):
    for name, rows in (("c", slice(0, 60)), ("a", slice(40, 150)), ("b", slice(120, None))):
        part = export[rows].dropna(axis=1, how="all")
        part.assign(**{"#": range(1, len(part) + 1)}).to_csv(f"day-{name}.csv", index=False)
    joined = site(A.replace("site.csv", "day-*.csv"), B.replace("site.csv", "day-b.csv; day-a.csv"))
    pd.testing.assert_frame_equal(joined.pours, site(A, B).pours)


def test_downloads_that_disagree_stop_the_pour_that_they_disagree_about(site, export):
    export[:170].to_csv("day-1.csv", index=False)
    later = export[150:].copy()
    later.loc[160, "A top (C)"] += 1
    later.to_csv("day-2.csv", index=False)
    rows = [row.replace("site.csv", "day-?.csv") for row in (A, B)]
    result = site(*rows)
    assert statuses(result) == ["stopped", "not yet"]
    assert 'different readings for A top, last in row 12 of "day-2.csv"' in result.pours["reason"][0]
    answered = site(*rows, for_pour=answer(result, "colder"))
    assert "overlap" in [notice.code for notice in answered.notices]
    np.testing.assert_array_equal(answered.note("A").log.readings[1], export["A top (C)"])


@pytest.mark.parametrize("minutes", [0, 20])
def test_two_loggers_with_one_header_are_never_blended(site, export, minutes):
    for name, late in (("core", 0), ("top", minutes)):
        own = {"time": TIMES + pd.Timedelta(minutes=late), "Temp (C)": export[f"A {name} (C)"]}
        pd.DataFrame(own).to_csv(f"{name}.csv", index=False)
    row = A.replace("site.csv,A*", "core.csv; top.csv,")
    apart = site(row, for_pour=answer(site(row), "logger of its own"))
    assert apart.note("A").log.sensors == ("core.csv", "top.csv")
    assert statuses(apart) == ["reached"]


def test_an_export_with_a_row_for_each_pour_and_sensor(site, export):
    long = export.melt("time", var_name="sensor", value_name="temperature (C)").dropna()
    long = long.assign(pour=long["sensor"].str[0], sensor=long["sensor"].str[2:-4])
    long[long["time"] < TIMES[170]].to_csv("long-1.csv", index=False)
    long[long["time"] > TIMES[150]].to_csv("long-2.csv", index=False)
    result = site(A.replace("site.csv,A*", "long-*.csv,"), B.replace("site.csv,B*", "long-*.csv,"))
    same = ["status", "lower", "reached", "difference"]
    pd.testing.assert_frame_equal(result.pours[same], site(A, B).pours[same])


def test_a_silent_logger_and_a_frost(site, export):
    export.loc[20:44, "A top (C)"] = np.abs(np.arange(-12, 13)) * 1.5 - 1
    export.iloc[:, :3].to_csv("a.csv", index=False)
    export.iloc[:170, [0, 3, 4]].to_csv("b.csv", index=False)
    result = site(A.replace("site.csv", "a.csv"), B.replace("site.csv", "b.csv"))
    assert result.pours[["frost", "silent"]].to_numpy().tolist() == [[True, False], [False, True]]
    assert "since 2026-05-11 09:00" in next(
        notice.text for notice in result.notices if notice.code == "silent"
    )
    assert site(A, B, now="2026-05-13 07:00").pours["silent"].all()


def test_a_sensor_that_no_pour_names_is_pointed_out(site):
    assert "no pour names: A top" in site(A.replace("A*", "A core"), B).notices[-1].text
    assert site(A, "B,2026-06-01 08:00,curve.json,,B*,20").notices == ()


def test_a_channel_counts_for_one_pour_at_a_time(site, export):
    later = B.replace("B*", "A*")
    assert statuses(site(A, later)) == ["stopped", "stopped"]  # B's own probes are there, and unread
    export.iloc[:, :3].to_csv("site.csv", index=False)
    assert site(A, later).pours["age"].tolist() == [6, 2]
    waiting = A.replace(",12", ",21")
    result = site(waiting, later)
    assert statuses(result) == ["stopped", "stopped"]
    assert site(waiting, later, for_pour=answer(result, "moved")).pours["age"].tolist() == [6, 2]
    assert site(waiting, later, for_pour=answer(result, "both pours")).pours["age"].tolist() == [8, 2]


def test_the_register_s_dates_share_one_order(site):
    rows = [A.replace("2026-05-04 ", "04/05/2026,"), B.replace("2026-05-10 ", "10/05/2026,")]
    header = HEADER.replace("cast", "Date,Time")
    assert statuses(site(*rows, header=header)) == ["stopped", "stopped"]
    pd.testing.assert_frame_equal(site(*rows, header=header, date_order="dmy").pours, site(A, B).pours)
    third = "C,13/05/2026,08:00,curve.json,,,12"
    assert statuses(site(*rows, third, header=header))[:2] == ["reached", "not yet"]


def test_verification_breaks_reach_their_own_pour(site, tmp_path):
    (tmp_path / "cubes.csv").write_text("age (days),strength (MPa)\n2,2\n", encoding="utf-8")
    assert statuses(site(A + ",cubes.csv", B + ",", header=HEADER + ",verification")) == [
        "withheld",
        "not yet",
    ]


def test_a_workbook_as_a_site_keeps_it(site):
    """A bare date is no casting time, a class is on the curve's basis, and a coming pour has no log."""
    site(A)
    casts = pd.to_datetime(["2026-05-04 08:00", "2026-05-10 00:00", "2026-06-01 08:00"])
    columns = {"Pour No.": [1, 2, 3], "Cast": casts, "Curve": "curve.json", "Log": ["SITE*", "site.csv", ""]}
    columns |= {"Probes": ["A*", "B*", ""], "Strength class": "C20/25", "Soffit (%)": 60, "Jack (MPa)": 30}
    pd.DataFrame(columns).to_excel("register.xlsx", index=False)
    result = follow_pours("register.xlsx")
    assert (statuses(result), result.pours["target"][0]) == (["reached", "stopped", "no log"], 12)
    (unread,) = (notice for notice in result.all_notices() if notice.code == "unread-column")
    assert follow_pours("register.xlsx", column=unread.answers[0].value).pours["target"][0] == 30


def test_the_command_writes_a_note_for_each_target(site, cli, tmp_path):
    site(A.replace("A,", "../A,").replace(",12", ",sides: 9; soffit: 12"), B.replace("B*", "C*"))
    assert cli("maturity", "site", "register.csv", "--save-notes", "notes").exit_code == 2
    names = sorted(file.name for file in (tmp_path / "notes").iterdir())
    assert names == ["A-sides-2026-05-12.pdf", "A-soffit-2026-05-12.pdf"]


def codes(result):
    return [notice.code for notice in result.notices]


@pytest.mark.parametrize(
    "second",
    [B, B.replace("05-10", "05-04"), B.replace("curve.json", "lost.json"), B.replace("05-10", "06-01")],
)
def test_a_pour_that_names_no_sensors_never_reads_another_s(site, second):
    result = site(A.replace("A*", ""), second.replace("B*", ""))
    assert result.pours["status"][0] == "stopped"
    assert result.pours["difference"].isna().all()


def test_one_logger_serves_pours_in_turn_once_that_is_stated(site, export):
    export.iloc[:, :3].to_csv("site.csv", index=False)
    result = site(A.replace("A*", ""), B.replace("B*", ""), for_pour="A: log_end=2026-05-10 07:00")
    assert result.pours["age"].tolist() == pytest.approx([6 - 1 / 24, 2])


def test_a_pattern_does_not_take_in_another_pour_s_probes(site, export):
    export.rename(columns=lambda name: name.replace("B ", "A2 ")).to_csv("site.csv", index=False)
    result = site(A, B.replace("B*", "A2*").replace("05-10", "05-04"))
    assert statuses(result) == ["stopped", "stopped"]


def test_another_pour_s_dead_probe_is_not_asked_about(site, export):
    export.insert(4, "B edge", "---")
    export.to_csv("site.csv", index=False)
    assert statuses(site(A)) == ["reached"]
    assert statuses(site(B.replace(",20", ",5"))) == ["stopped"]


@pytest.mark.parametrize(
    ("mix", "own", "other"),
    [
        ("C30/37", "C30/37", "C20/25"),
        ("Rich", "rich", "Lean"),
        ("M1", "", "M2"),
        ("HA-30", "HA-30/B/20", "HA-25"),
    ],
)
def test_a_mix_under_any_header_must_be_the_curve_s(site, curve, mix, own, other):
    replace(curve, curve=replace(curve.curve, mix=mix)).save("curve.json")
    rows, header = (f"{A},{own},North", f"{B},{other},South"), f"{HEADER},Supply,Zone"
    result = site(*rows, header=header)
    assert statuses(result) == ["reached", "stopped"]
    assert statuses(site(*rows, header=header, for_pour=answer(result, "The curve is"))) == [
        "reached",
        "not yet",
    ]


def test_one_unnamed_curve_for_two_grades_is_asked_about(site, curve):
    replace(curve, curve=replace(curve.curve, mix="")).save("curve.json")
    rows, header = (f"{A},M30", f"{B},M20"), f"{HEADER},Supply"
    result = site(*rows, header=header)
    assert statuses(result) == ["stopped", "stopped"]
    assert statuses(site(*rows, header=header, column="Supply=ignore")) == [
        "reached",
        "not yet",
    ]


def test_classes_and_stages_under_a_site_s_own_headers(site):
    result = site(A.replace(",12", ",C20/25,60"), header=HEADER.replace("target", "Grade,Strip forms (%)"))
    assert result.targets[["stage", "target"]].to_numpy().tolist() == [["Strip forms", 12]]


def test_an_unread_file_of_breaks_stops_its_pour(site, tmp_path):
    (tmp_path / "cubes.csv").write_text("age (days),strength (MPa)\n2,2\n", encoding="utf-8")
    rows, header = (A + ",cubes.csv", B + ","), HEADER + ",Lab sheet"
    result = site(*rows, header=header)
    assert statuses(result) == ["stopped", "not yet"]
    assert statuses(site(*rows, header=header, column=answer(result, "own breaks")))[0] == "withheld"


def test_a_site_whose_every_logger_is_stale_says_so_once(site):
    assert "since 2026-05-12 08:00" in site(A, B).notices[0].text
    result = site(A, B, now="2026-05-13 07:00")
    assert (codes(result), "23 hours ago" in result.notices[0].text) == (["stale-site"], True)
    assert "stale-site" not in codes(site(A))  # nothing waits for a reading


def test_a_pour_cast_since_the_download_has_no_log(site):
    result = site(A, B.replace("05-10 08", "05-12 11"))
    assert (statuses(result), result.exit_code, codes(result)) == (
        ["reached", "no log"],
        3,
        ["cast-after-log"],
    )


def test_a_fault_is_told_once_for_all_targets_and_pours(site, export):
    export.loc[100:, ["A core (C)", "A top (C)"]] = np.nan
    export.to_csv("site.csv", index=False)
    assert codes(site(A.replace(",12", ",a: 19; b: 20; c: 21"), B)).count("dead") == 1
    result = site(A.replace("curve.json", "lost.json"), B.replace("curve.json", "lost.json"))
    assert [notice.text[:23] for notice in result.notices] == ["A, B have no result. lo"]


def test_a_note_has_each_download_s_hash_and_its_workbook_stands_alone(site, export, tmp_path):
    export[:100].to_csv("day-1.csv", index=False)
    export[80:].to_csv("day-2.csv", index=False)
    note = site(A.replace("site.csv", "day-*.csv")).note("A")
    record = " ".join(getattr(block, "text", "") for block in note.job.describe(note).blocks)
    for name in ("day-1.csv", "day-2.csv"):
        assert f"{name} (SHA-256 {hashlib.sha256((tmp_path / name).read_bytes()).hexdigest()})" in record
    note.report("note.xlsx")
    assert estimate_maturity("note.xlsx", "curve.json").decision.age == pytest.approx(note.decision.age)


@pytest.mark.parametrize("cast", ["04/05/2026 08:00", "first-row"])
def test_a_dated_field_break_counts_from_the_casting_time_that_the_log_settles(curve, export, cast):
    tested = pd.DataFrame({"date tested": ["2026-05-06 20:00"], "strength (MPa)": [15]})
    export["time"] = export["time"].dt.strftime("%d/%m/%Y %H:%M")
    result = estimate_maturity(export, curve, sensors="A*", cast=cast, verification=tested)
    assert result.verification["age"].tolist() == [2.5]


def test_a_number_with_an_exponent_keeps_its_header_s_unit(site):
    result = site(A.replace(",12", ",1.5E+03"), header=HEADER.replace("target", "target (psi)"))
    assert result.pours["target"].item() == pytest.approx(10.34, abs=0.01)


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        (HEADER, ["A core,12", ",,,,A top,"]),
        (HEADER, ["A core,12", "A,,,,A top,"]),
        (HEADER, ["A core & A top,12"]),
        ("pour,cast,curve,log,probe 1,probe 2,target", ["A core,A top,12"]),
        ("pour,cast,curve,log,sensor,at the edge,target", ["A core,A top,12"]),
    ],
)
def test_every_sensor_in_a_pours_rows_counts(site, header, rows):
    result = site("A,2026-05-04 08:00,curve.json,site.csv," + rows[0], *rows[1:], header=header)
    assert (list(result.pours["pour"]), result.note("A").log.sensors) == (["A"], ("A core", "A top"))


@pytest.mark.parametrize(
    ("header", "target"),
    [
        ("Bauteil,Betonierdatum,Beginn,Kurve,Messdatei,Fühler,Ausschalfestigkeit (N/mm²),Klasse", "12"),
        ("Döküm,Döküm tarihi,Saat,Eğri,Kayıt,Sensörler,Hedef dayanım,Beton sınıfı", "%40"),
        ("浇筑部位,浇筑日期,浇筑时间,曲线,测温记录,测点,拆模强度,强度等级", "40%"),
        ("Pour ref,Date poured,Start,Calib.,Data file,Channels,Strike soffit,Grade", "40% f'c"),
    ],
)
def test_a_register_in_a_sites_own_words(site, header, target):
    own = site(f"A,2026-05-04,08:00,curve.json,site.csv,A*,{target},C30/37", header=header).pours
    shown = ["pour", "status", "target", "cast", "reached"]
    pd.testing.assert_frame_equal(own[shown], site(A).pours[shown])


def test_two_times_of_day_are_not_chosen_between(site):
    header = "pour,date,from,to,curve,log,sensors,target"
    assert statuses(site("A,2026-05-04,08:00,14:00,curve.json,site.csv,A*,12", header=header)) == ["stopped"]


def test_one_file_of_breaks_serves_the_whole_site(site, tmp_path):
    rows, header = (f"{A},cubes.csv", f"{B},cubes.csv"), f"{HEADER},verification"
    for breaks, counts in (("A,2,12", [1, 0]), ("A,2,12\nA,3,16\nB,1,12", [2, 1])):
        (tmp_path / "cubes.csv").write_text(f"pour,age,strength\n{breaks}", encoding="utf-8")
        result = site(*(row.replace("*,", "*,soffit: ") for row in rows), header=header)
        assert [len(result.note(name).verification) for name in "AB"] == counts
    (tmp_path / "cubes.csv").write_text("pour,age,strength\nA,2,12", encoding="utf-8")
    assert "names another pour" in site(f"{A},", rows[1], header=header).pours["reason"][1]


def test_a_coming_pours_pattern_need_fit_no_file(site):
    coming = "C,2026-05-13 08:00,curve.json,c-*.csv,,12"
    assert statuses(site(coming, now="2026-05-12 09:00")) == ["no log"]
    assert statuses(site(coming, now="2026-05-14 09:00")) == ["stopped"]


def test_an_error_in_the_register_is_named(site):
    result = site(A, B.replace("2026-05-10 08:00", "#REF!"))
    assert statuses(result) == ["reached", "stopped"]
    assert result.pours["reason"][1] == '"cast" holds the error #REF!. Correct the cell.'


def test_a_mix_finds_its_curve_in_a_folder(site, tmp_path, breaks):
    (tmp_path / "curves").mkdir()
    calibrate_maturity(breaks.assign(strength=breaks["strength"] * 1.5), mix="C40").save("curves/second.json")
    rows = [
        f"{name},2026-05-04 08:00,{mix},site.csv,A*,12,shared sensors"
        for name, mix in (("A", "m1"), ("B", "C40"), ("C", "C50"))
    ]
    result = site(*rows, header="pour,cast,mix,log,sensors,target,confirm")
    assert statuses(result) == ["reached", "reached", "stopped"]
    assert [result.note(pour).curve.mix for pour in "AB"] == ["M1", "C40"]
    assert 'no curve of mix "C50"' in result.pours["reason"][2]


def test_since_marks_what_is_newly_reached(site):
    rows = ["A,2026-05-04 08:00,curve.json,site.csv,A*,sides: 9; soffit: 18", B]
    sides, soffit = site(*rows).targets["reached"][:2]
    result = site(*rows, since=f"{sides + (soffit - sides) / 2:%Y-%m-%d %H:%M}")
    assert list(result.targets["new"]) == [False, True, False]
    page = result.report_bytes(".html").decode()
    assert page.count('data-label="Status">newly reached') == 1
    assert "<strong>1 of 3 targets</strong> <small>A (soffit)</small>" in page


def test_files_that_no_pour_uses_are_named(site, export):
    for name in ("site (1).csv", "~$site.xlsx", "minutes.pdf"):
        export.to_csv(name)
    (notice,) = site(A, B, now="2026-05-12 09:00").notices
    assert notice.text.startswith("No pour uses these files: site (1).csv. ")


def test_a_note_has_its_reference_and_only_its_own_instrument(site, tmp_path):
    firm = Letterhead("Testing Ltd", instruments=("Rebound hammer 7", "Logger 1", "Logger 2"))
    (tmp_path / "firm.json").write_text(json.dumps(firm.document()), encoding="utf-8")
    result = site(
        f"{A},Roof slab,Logger 2", f"{B},,", header=f"{HEADER},element,instrument", firm="firm.json"
    )
    released, waiting = (result.note(pour).report_bytes(".html").decode() for pour in "AB")
    assert "<dt>Pour</dt><dd>A</dd>" in released and "<dd>Roof slab</dd>" in released
    assert [name for name in firm.instruments if name in released + waiting] == ["Logger 2"]
    assert ("Release note" in released, "Release note" in waiting) == (True, False)
    assert "<math" not in released


def test_a_target_on_other_specimens_than_the_curve_s_stops_its_pour(site):
    header = HEADER.replace("target", "Target cube strength (MPa),Target cylinder strength (MPa)")
    assert statuses(site(A + ",", B.replace("*,20", "*,,20"), header=header)) == ["stopped", "not yet"]


def test_a_log_whose_title_names_another_pour_stops_this_one(site, export, tmp_path):
    for name, title in (("slab", "Slab 3"), ("wall", "Pour: Wall W7")):
        (tmp_path / f"{name}.csv").write_text(f"{title}\n{export.iloc[:, :3].to_csv(index=False)}")
    rows = "Slab 3,2026-05-04 08:00,curve.json,{}.csv,,12", "Wall W7,2026-05-04 08:00,curve.json,{}.csv,,12"
    assert statuses(site(rows[0].format("slab"), rows[1].format("wall"))) == ["reached"] * 2
    assert statuses(site(rows[0].format("wall"), rows[1].format("slab"))) == ["stopped"] * 2


def test_a_spreadsheet_s_number_is_a_casting_time(site):
    pd.testing.assert_frame_equal(
        site(A.replace("2026-05-04 08:00", "46146.3333333333")).pours, site(A).pours
    )


def test_a_stored_answer_covers_only_the_stretch_that_it_was_asked_about(site, export):
    def morning(stored, **options):
        return site(f'{A.replace(",12", ",18")},"{stored}"', header=f"{HEADER},confirm", **options)

    export.loc[20:80, "A top (C)"] = 15.0
    export.to_csv("site.csv", index=False)
    stored = answer(morning(""), "really kept").partition("=")[2]
    assert statuses(morning(stored)) == ["reached"]
    assert statuses(morning("flat log")) == ["stopped"]
    export.loc[100:, "A top (C)"] = 16.0
    export.to_csv("site.csv", index=False)
    assert statuses(morning(stored)) == ["stopped"]
    once = morning("", for_pour="A: confirm=flat log")
    (listing,) = (notice.text for notice in once.notices if notice.code == "flat-confirmed")
    assert (statuses(once), listing.count("A top from")) == (["reached"], 2)
    assert once.note("A").settings.confirm[0].count("A top from") == 2


def test_a_remark_is_quoted_with_its_pour_and_other_targets_are_no_strengths(site):
    header = f"{HEADER},Remarks,Target date,Target slump (mm)"
    result = site(
        f"{A},water added,2026-05-09,120", f"{B},,2026-05-15,120", header=header, now="2026-05-12 09:00"
    )
    assert statuses(result) == ["reached", "not yet"]
    assert [notice.text for notice in result.notices] == ['A: "Remarks" says: "water added" (row 2).']


def test_a_log_that_is_named_after_another_pour_is_asked_about(site, export):
    for name in ("Slab 1", "Slab 2"):
        export[["time", "A core (C)"]].to_csv(f"{name}.csv", index=False)
    row = "Slab {},2026-05-04 08:00,curve.json,Slab {}.csv,,12".format
    assert statuses(site(row(1, 1), row(2, 2))) == ["reached", "reached"]
    assert statuses(site(row(1, 2), row(2, 1))) == ["stopped", "stopped"]


@pytest.mark.parametrize(
    ("column", "cell", "status"),
    [
        ("Delivered", "C20/25", "stopped"),
        ("Delivered", "C30/37", "reached"),
        ("fck", "C20/25", "reached"),
        ("Grid", "C4/1", "reached"),
        ("Air (%)", "6", "reached"),
    ],
)
def test_only_another_class_gainsays_a_row_s_mix(site, breaks, column, cell, status):
    calibrate_maturity(breaks, basis="cylinder", mix="C30/37").save("c30.json")
    row = f"A,2026-05-04 08:00,C30/37,site.csv,A*,12,{cell}"
    assert statuses(site(row, header=f"pour,cast,mix,log,sensors,target,{column}")) == [status]


def test_a_note_warns_only_of_sensors_that_are_in_no_pour(site):
    def warnings(*rows):
        return [notice.code for notice in site(*rows).note("A").all_notices() if notice.severity == "warning"]

    assert (warnings(A), warnings(A, B)) == (["sensor-left-out"], [])
