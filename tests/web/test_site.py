"""A site in the browser, over two mornings and two pours."""

import io
import os
from datetime import date, datetime, timedelta
from functools import partial

import pandas as pd
import pytest

from situcrete.web import following, morning
from situcrete.web.site import NOTE

CAST = (datetime.now() - timedelta(hours=96)).replace(minute=0, second=0, microsecond=0)


def breaks(scale):
    """Simulated: 20.5 MPa after three days, at a scale of 1."""
    rows = (
        f"{age},20,{scale * 40 * age / (2.85 + age) + error:.1f}\n"
        for age in (1, 2, 3, 7, 14, 28)
        for error in (-0.2, 0.2)
    )
    return "breaks.csv", "age (days),temperature (C),strength (MPa)\n" + "".join(rows)


def readings(hours, start=0):
    times = [f"{CAST + timedelta(hours=hour):%Y-%m-%d %H:%M}" for hour in range(start, hours + 1)]
    return pd.DataFrame(
        {"time": times, "core (C)": [21 + abs(hour % 24 - 12) / 4 for hour in range(start, hours + 1)]}
    )


def log(hours, name="bay 1.csv"):
    return name, readings(hours).to_csv(index=False)


def add_mix(user, name, scale):
    user.add("mix", name)
    user.choose("breaks", breaks(scale))


def add_pour(user, name, file, mix="C30", cast=CAST):
    user.add("pour", name)
    user.page.select_option("#mix", label=mix)
    user.enter(cast=f"{cast:%Y-%m-%d %H:%M}", target="12")
    user.choose("log", file)


def add_break(user, age, strength):
    for box, text in zip(user.page.locator("#add-break [name=cell]").all(), (age, strength), strict=True):
        box.fill(text)
    user.press("Add")


def statuses(user):
    user.go("This morning")
    return {
        pour.get_attribute("aria-label"): pour.locator(".status").text_content()
        for pour in user.page.locator(".pour").all()
    }


@pytest.fixture
def site(user):
    user.start("site")
    add_mix(user, "C30", 1)
    return user


def test_a_second_mix_leaves_the_first_pour_alone(site, app):
    add_pour(site, "Bay 1", log(29))
    add_mix(site, "C90", 2.5)
    add_pour(site, "Bay 2", log(30, "bay 2.csv"), mix="C90")
    app.restart()
    assert statuses(site) == {"Bay 1": "Not yet", "Bay 2": "Reached"}


def test_a_cumulative_export_carries_no_cylinder_to_the_next_pour(site, app):
    add_pour(site, "Bay 1", log(72, "logger.csv"))
    add_break(site, "2", "17")
    site.enter(log_end=f"{CAST + timedelta(hours=72):%Y-%m-%d %H:%M}")
    add_pour(site, "Bay 2", log(96, "logger.csv"), cast=CAST + timedelta(hours=74))
    assert statuses(site) == {"Bay 1": "Reached", "Bay 2": "Not yet"}
    first, second = app.project().having("pour").values()
    assert first.held("verification") and not second.held("verification")
    assert app.store.read(first.held("log")[0].sha256).decode() == log(72)[1]


def test_the_next_morning_marks_what_is_new_at_a_phones_width(site, monkeypatch):
    add_pour(site, "Bay 1", log(24))
    add_pour(site, "Bay 2", log(72, "bay 2.csv"))
    assert statuses(site) == {"Bay 1": "Not yet", "Bay 2": "Reached"}
    assert "download the logger" in site.text(".pour[aria-label='Bay 1']")

    monkeypatch.setattr(morning, "today", lambda: date.today() + timedelta(days=1))
    site.drop(log(96))
    assert site.suggestions() == ["Bay 1: Logs (suggested)"]
    site.place()
    site.page.set_viewport_size({"width": 360, "height": 740})
    assert statuses(site) == {"Bay 1": "Reached", "Bay 2": "Reached"}
    assert site.text(".pour:has(.new) h3") == "Bay 1" and site.page.locator(".pour polyline").count() == 2
    assert site.page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_failed_cylinder_is_never_passed_over_and_undoes_a_release(site):
    add_pour(site, "Bay 1", log(72))
    site.page.fill("#issue [name=person]", "R. Foreman")
    site.press("Issue the release")
    site.drop(("cylinder.csv", "age (days),strength (MPa)\n3,6.0\n"))
    assert site.suggestions() == ["Bay 1: Field breaks (suggested)"]
    site.go("Bay 1")
    site.press("Issue the release")
    assert "not placed yet" in site.text("#refusal") and "cylinder.csv" in site.text(".report")

    site.go("Add files")
    site.place()
    assert statuses(site) != {"Bay 1": "Reached"}
    site.go("C30")
    assert "R. Foreman released Bay 1" in site.text("main > :first-child")


def test_no_dropped_file_replaces_the_register_and_a_corrected_one_keeps_its_logs(site, app):
    def register(target):
        rows = f"Bay 1,{CAST:%Y-%m-%d %H:%M},C30,bay 1*,{target}\n"
        return "register.csv", "pour,cast,mix,log,target\n" + rows

    site.drop(register(12), log(24))
    site.place()
    site.press("Import these pours")
    assert statuses(site) == {"Bay 1": "Not yet"}

    workbook = io.BytesIO()
    readings(48).to_excel(workbook, index=False)
    long_form = (
        readings(96).melt("time", var_name="sensor", value_name="temperature (C)").assign(sensor="core")
    )
    site.drop(
        ("bay 1 longer.xlsx", workbook.getvalue()), ("bay 1 long form.csv", long_form.to_csv(index=False))
    )
    assert site.suggestions() == ["Bay 1: Logs (suggested)"] * 2
    site.place("Bay 1: Logs (suggested)", "Discard: it is not needed")

    site.drop(register(5))
    site.place()
    site.press("Import these pours")
    (pour,) = app.project().having("pour").values()
    assert [file.name for file in pour.held("log")] == ["bay 1.csv", "bay 1 longer.xlsx"]
    assert statuses(site) == {"Bay 1": "Reached"}


def test_remove_takes_one_log_and_undo_brings_it_back(user, app):
    user.start("site")
    user.add("pour", "Bay 1")
    user.choose(
        "log",
        *((f"part {part}.csv", readings(6 * part + 6, 6 * part).to_csv(index=False)) for part in range(12)),
    )
    user.page.get_by_label("Remove part 3.csv").dblclick()
    user.settle()
    assert user.page.locator("#place-log .file").count() == 11
    app.restart()
    user.press("Undo")
    assert user.page.locator("#place-log .file").count() == 12


def test_a_followed_folder_feeds_its_pours_and_gets_the_morning_table(site, app, tmp_path, monkeypatch):
    def save(path, text):
        path.write_text(text)
        os.utime(path, (0, len(text)))  # long enough ago to be whole

    (folder := tmp_path / "loggers").mkdir()
    (folder / "below").mkdir()
    for path in (tmp_path / "outside.csv", folder / "below" / "bay 1.csv"):
        save(path, "private")
    if os.name != "nt":  # where only an administrator may make a link
        (folder / "bay 1 link.csv").symlink_to(tmp_path / "outside.csv")
    add_pour(site, "Bay 1", log(24))
    site.enter(log="bay 1*.csv; ../outside.csv")
    site.go("Register, folder, weather")
    site.page.fill("#follow [name=folder]", str(folder))
    site.press("Follow")
    save(folder / "bay 1.csv", log(96)[1])
    save(folder / "bay 7.csv", log(30)[1])
    save(folder / "archive.csv", "x" * 20_000)
    monkeypatch.setattr(following, "read_bytes", partial(following.read_bytes, largest=10_000))
    assert statuses(site) == {"Bay 1": "Reached"} and "bay 7.csv" in site.text("#unplaced")
    assert "archive.csv" in site.text("#morning .error")

    following.look(app.workspace, app.store.latest()[0], write=True)
    table = (folder / following.TABLE_NAME).read_text("utf-8")
    assert "Bay 1" in table and "bay 7.csv" in table
    assert sorted(file.name for file in app.project().all_files()) == ["bay 1.csv", "bay 7.csv", "breaks.csv"]
    (pour,) = app.project().having("pour").values()
    assert pour.typed(NOTE.settings)["log"].startswith("bay 1*")


def test_the_morning_says_which_forms_are_released_and_which_pour_is_too_hot(site):
    add_pour(site, "Bay 1", log(96))
    site.enter(target="side forms: 12; soffit: 28")
    assert "Mix C30" in " ".join(site.page.inner_text(".report").split())
    site.page.fill("#issue [name=person]", "R. Foreman")
    site.press("Issue the release")

    site.add("pour", "Raft")
    site.enter(cast=f"{CAST:%Y-%m-%d %H:%M}", thickness="1500")
    raft = readings(96)
    raft["surface (C)"], raft["air (C)"] = raft["core (C)"], raft["core (C)"] - 15
    raft["core (C)"] += 30 * raft.index / (raft.index + 8)
    site.choose("log", ("raft.csv", raft.round(1).to_csv(index=False)))
    site.go("This morning")
    assert site.text(".pour h3 .chip").startswith("Side forms: Released")
    assert site.text("#morning").startswith("Needs you (1) Raft Keep on Peak 51.7 °C")


def test_a_pour_is_entered_and_released_by_keyboard_alone(site, app):
    def type_at(selector, text):
        site.tab_to(selector)
        site.page.keyboard.type(text)
        site.settle()

    type_at("#add-pour [name=name]", "Bay 1\n")
    site.tab_to("#file-log")
    with site.page.expect_file_chooser() as chooser:
        site.page.keyboard.press("Space")
    chooser.value.set_files({"name": "bay 1.csv", "mimeType": "", "buffer": log(72)[1].encode()})
    site.settle()
    type_at("#confirm-layout", "\n")
    type_at("#option-cast", f"{CAST:%Y-%m-%d %H:%M}")
    type_at("#option-target", "12\n")
    type_at("#no-mix button", "\n")
    type_at("#issue [name=person]", "R. Foreman\n")
    (note,) = app.store.issued(app.store.latest()[0].key)
    assert (note.person, note.released) == ("R. Foreman", 12)
