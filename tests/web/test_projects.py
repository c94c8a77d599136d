"""Projects, their store and each command's plain form, with no browser."""

import io
import json
import re
import shutil
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from PIL import Image

import situcrete
from situcrete.commands import all_jobs
from situcrete.core.errors import InputError
from situcrete.core.progress import track
from situcrete.jobs.job import EXAMPLES, Job
from situcrete.web import view
from situcrete.web.fields import typed_options
from situcrete.web.kinds import KINDS, address_of, role_of
from situcrete.web.store import FILE_NAME, Store
from tests.web.conftest import App
from tests.web.test_structure import LABORATORY, SMALL, frame
from tests.web.users import FormUser, assert_same_numbers

KEPT_JOBS = Path(__file__).parent.parent / "fixtures" / "jobs-1"
TABLE = "quay.csv", SMALL
LINKED = {
    "modulus": sorted((EXAMPLES / "modulus-simulated-records").iterdir()),
    "maturity site": [EXAMPLES / "curve-simulated.json", EXAMPLES / "site-log-simulated.csv"],
}
QUICK = {
    "compare": {"models": "mean,linear,knn", "splits": "3"},
    "explain": {"model": "linear", "folds": "2"},
    "fit": {"model": "linear", "folds": "3"},
}


def picture(name):
    stream = io.BytesIO()
    Image.new("RGB", (60, 40), "green").save(stream, "PNG")
    return name, stream.getvalue()


@pytest.mark.parametrize("job", all_jobs().values(), ids=all_jobs())
def test_each_commands_form_gives_what_python_gives(form_user, job):
    files, options = job.example_files(), {**job.example_options, **QUICK.get(job.command, {})}
    form = form_user.get(address_of(job)).html
    assert all(f'name="{name}"' in form for name in (*files, *options))
    posted = {name: list(given) if isinstance(given, tuple) else given for name, given in files.items()}
    form_user.post(address_of(job), options, records=LINKED.get(job.command, []), **posted)
    assert (form_user.status, form_user.error) == (200, "")
    assert_same_numbers(form_user.download("csv"), job.execute(files, options))
    for figure in re.findall(r'src="(/tasks/[^"]+)"', form_user.html)[:1]:
        assert b"<svg" in form_user.client.get(figure).data


@pytest.mark.parametrize("address", ["/assess", "/maturity", "/maturity/site", "/modulus", "/rubber"])
def test_an_example_opens_and_is_not_listed_among_the_projects(form_user, address):
    assert "This is an example" in form_user.get(f"{address}?example").text and not form_user.error
    assert "Your projects" not in form_user.get("/").text


def test_a_template_is_in_the_users_units(client):
    headers = next(
        openpyxl.load_workbook(io.BytesIO(client.get("/templates/assess?units=us").data)).active.values
    )
    assert "core strength (psi)" in headers


@pytest.mark.parametrize(
    "data", [b"", b"\x00\xff" * 50, b"PK\x03\x04 cut short", b"just a sentence"], ids=len
)
def test_a_bad_file_gets_its_cause_and_can_be_replaced(form_user, data):
    assert "fault of its own" not in form_user.post("/assess", table=("bad.csv", data)).error != ""
    assert form_user.get(form_user.beside("readings")).status == 200
    form_user.do("add_files", {"place": "table"}, files=TABLE)
    assert not form_user.error


def test_a_project_is_renamed_copied_deleted_and_restored(form_user, app):
    form_user.post("/assess", table=TABLE).get(f"{form_user.root}/project/details")
    form_user.do("rename", {"name": "North quay"})
    details, key = form_user.address, form_user.root.split("/")[-1]
    assert_same_numbers(
        form_user.post("/", {"copy": key}).get(form_user.beside("results")).download("csv"),
        situcrete.assess(frame(SMALL)),
    )
    form_user.get(details).do("delete")
    assert form_user.get("/").text.index("Copy of North quay") < form_user.text.index(
        "Deleted projects (1) North quay"
    )
    form_user.post(details, {"do": "delete"})
    assert "Deleted projects" not in form_user.get("/").text


def test_an_export_opens_elsewhere_with_its_history_and_issued_report(form_user, tmp_path):
    form_user.post("/assess", {"core_size": "2:1"}, table=TABLE, core_results=LABORATORY).do(
        "type_in", {"required": "20"}
    )
    form_user.get(form_user.beside("report")).do("issue", {"person": "A. Author"})
    exported = form_user.client.get(f"{form_user.root}/export").data

    (tmp_path / "checker").mkdir()
    checker = FormUser(App(tmp_path / "checker").flask.test_client())
    checker.post("/", exported=("quay.situcrete", exported)).get(checker.beside("report"))
    assert checker.download("csv") == form_user.download("csv")
    assert checker.client.get(re.search(r'href="(/files/[^"]+pdf)"', checker.html)[1]).data.startswith(
        b"%PDF"
    )
    assert 'Required strength to "20"' in checker.get(f"{checker.root}/project/history").text
    assert "not a project that situcrete exported" in checker.post("/", exported=TABLE).error


def test_a_workbook_brings_back_its_settings_firm_and_photographs(form_user):
    form_user.post("/assess", {"required": "20", "core_size": "2:1"}, table=TABLE, core_results=LABORATORY)
    results = form_user.address
    form_user.do("add_files", {"place": "photo"}, files=picture("crack.png")).do(
        "caption", {"at": 0, "caption": "A crack"}
    )
    form_user.get(f"{form_user.root}/project/details").do(
        "set_firm", {"name": "Example Testing", "address": "", "instruments": ""}
    )
    before, workbook = form_user.get(results).download("csv"), form_user.download("xlsx")
    form_user.post("/assess", table=("again.xlsx", workbook))
    assert form_user.download("csv") == before
    assert "Example Testing" in form_user.text and "Photograph 1. A crack" in form_user.text

    form_user.do(
        "edit_table",
        {
            "place": "core_results",
            "cells": json.dumps([[2, 0, "D"], [2, 1, "24"]]),
        },
    )
    assert pd.read_csv(io.BytesIO(form_user.download("csv"))).filter(like="measured").count().item() == 4


def test_a_new_project_has_the_firms_word_template_until_that_is_removed(form_user, app):
    template = "firm.docx", situcrete.assess(frame(SMALL)).report_bytes(".docx")
    details = form_user.post("/assess", table=TABLE).get(f"{form_user.root}/project/details").address
    assert (
        "cannot be opened"
        in form_user.do("add_files", {"place": "word_template"}, files=("a.docx", "text")).error
    )
    form_user.do("add_files", {"place": "word_template"}, files=template)
    assert form_user.post("/assess", table=TABLE).download("docx").startswith(b"PK")
    assert "firm.docx" in [file.name for file in app.project().all_files()]
    form_user.get(details).do("remove_file", {"place": "word_template", "at": 0}).post("/", {"kind": "site"})
    assert not list(app.project().all_files())


@pytest.mark.parametrize("kind", KINDS)
def test_every_screen_has_a_field_for_each_setting_of_its_job(form_user, app, kind):
    form_user.post("/", {"kind": kind})
    for at in range(len(KINDS[kind].roles)):
        form_user.do("add_part", {"role": at, "name": "Another"})
    for key, part in app.project().parts.items():
        for screen in role_of(part.role).screens:
            fields = re.findall(r' name="(\w+)"', form_user.get(f"{form_user.root}/{key}/{screen.name}").html)
            if screen.command and screen.name != "morning":
                wanted = {name for name, option in typed_options(screen.job).items() if not option.prose}
                assert wanted <= set(fields)


@pytest.mark.parametrize(
    ("header", "readings"),
    [("ed longitudinal (GPa)", (32, 36, 40, 44)), ("longitudinal frequency (Hz)", (6200, 6500, 6800, 7100))],
)
def test_a_batch_ranks_the_equations_for_static_modulus(form_user, header, readings):
    table = f"specimen,length (mm),diameter (mm),mass (kg),static modulus (GPa),{header}\n"
    table += "".join(
        f"S{at},300,150,12.{at + 3},{25 + 3 * at},{reading}\n" for at, reading in enumerate(readings)
    )
    form_user.post("/modulus", table=("batch.csv", table)).get(form_user.beside("equations"))
    assert (
        re.search(r"Closest to the measured moduli .* on four specimens", form_user.text)
        and not form_user.error
    )


def test_the_report_lists_what_was_typed_over(form_user):
    form_user.post("/assess", table=TABLE).do("edit_table", {"place": "table", "cells": '[[1, 1, "31"]]'})
    assert "Entered by hand in quay.csv: B2 (was 30)" in form_user.text


def test_records_of_one_name_in_two_folders_are_refused(form_user):
    table = (
        "specimen,length (mm),density (kg/m3),p record\nA,300,2400,day1/C1-p.csv\nB,300,2400,day7/C1-p.csv\n"
    )
    form_user.post(
        "/modulus", table=("t.csv", table), records=EXAMPLES / "modulus-simulated-records" / "C1-p.csv"
    )
    assert "Records in two folders" in form_user.error


def test_a_long_job_shows_its_progress_and_can_be_cancelled(client, monkeypatch):
    stopped = threading.Event()

    def endless(*_):
        try:
            for _ in track(range(10_000), "Counting", 10_000):
                stopped.wait(0.01)
        finally:
            stopped.set()

    monkeypatch.setattr(Job, "execute", endless)
    monkeypatch.setattr(view, "PATIENCE", 0)
    page = client.get("/assess?example", follow_redirects=True)
    task = re.search(r'data-task="/tasks/(\w+)"', page.text)[1]
    assert client.get(f"/tasks/{task}").json["total"] in (0, 10_000)
    assert (
        "Calculate"
        in client.post(f"{page.request.path}/cancel", data={"task": task}, follow_redirects=True).text
    )
    assert stopped.wait(10)


def test_a_fault_of_ours_shows_no_traceback(form_user, monkeypatch):
    monkeypatch.setattr(Job, "execute", lambda *_: 1 / 0)
    assert "fault of its own" in form_user.post("/assess", table=TABLE).error
    assert "Traceback" not in form_user.html


def test_two_copies_of_the_app_lose_no_change(form_user, app):
    key = form_user.post("/assess", table=TABLE).root.split("/")[-1]
    seen = app.store.revision(key)

    def add_survey(name):
        project = seen.project()
        project.add("survey", name)
        Store(app.store.folder).change(seen, project, f"Added {name}")

    threads = [threading.Thread(target=add_survey, args=(f"Floor {number}",)) for number in range(8)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(app.project().having("survey")) == 9
    assert form_user.do("undo").status == 422 and len(app.project().having("survey")) == 9


def test_a_newer_store_is_left_alone(app):
    with closing(sqlite3.connect(app.store.folder / FILE_NAME)) as connection:
        connection.execute("PRAGMA user_version = 99")
    with pytest.raises(InputError, match="Upgrade situcrete"):
        Store(app.store.folder)


class TestJobsOfFormatVersion1:
    """The released page wrote these."""

    @pytest.fixture
    def open_job(self, app, form_user):
        shutil.copytree(KEPT_JOBS, app.store.folder, dirs_exist_ok=True)
        home = form_user.get("/").html
        assert not form_user.error

        def open_job(name, screen=""):
            form_user.get(re.search(rf'href="(/p/\w+)">{name}<', home)[1])
            return form_user.get(form_user.beside(screen)) if screen else form_user

        return open_job

    def test_a_survey_keeps_its_cells_columns_answers_plan_and_report(self, open_job):
        opened = open_job("Quay", "results")
        typed = "location,rebound,velocity (m/s),core strength (MPa)\n"
        typed += "A,30,3900,21\nB,34,4100,27\nC,38,4300,33\nD,32,,\nE,35,4200,\nF,29,3850,\nG,33,,\n"
        shown = pd.read_csv(io.BytesIO(opened.download("csv")))
        expected = situcrete.assess(frame(typed), core_size="100x200").locations
        assert shown["strength (MPa)"].tolist() == pytest.approx(expected["strength"].tolist())
        assert all(
            said in opened.text
            for said in (
                "Example Testing",
                "A crack",
                "Sound.",
            )
        )
        assert 'id="core-F"' in opened.html and 'id="core-B"' not in opened.html

    def test_a_workbook_keeps_its_sheet_cells_units_and_laboratory_sheet(self, open_job):
        shown = pd.read_csv(io.BytesIO(open_job("deck", "results").download("csv")))
        assert 38 in shown["rebound"].tolist() and shown["measured (psi)"].count() == 2

    def test_a_register_becomes_pours_and_an_estimate_keeps_all_its_files(self, open_job):
        site = open_job("J7")
        assert_same_numbers(
            site.download("csv"),
            situcrete.follow_pours(KEPT_JOBS / "register-01bade82/register/register.csv"),
        )
        estimate = open_job("Bay 1")
        assert not estimate.error and all(
            name in estimate.text for name in ("day0.csv", "day1.csv", "cylinder.csv", "mix.json")
        )

    def test_the_others_give_their_results_and_each_is_taken_over_once(self, open_job, app, form_user):
        assert "76.5" in open_job("batch").text and "by hand" in form_user.text
        for name, screen in (("mixes", ""), ("specimens", "fit-equation")):
            assert 'id="download-pdf"' in open_job(name, screen).html
        assert (
            'id="download-json"'
            in form_user.get(re.search(r'href="([^"]+/curve)"', open_job("mix").html)[1]).html
        )
        form_user.get("/")
        assert len(app.store.latest()) == 8

    def test_one_that_cannot_be_opened_says_why_and_reaches_no_other_file(self, app, form_user):
        job = shutil.copytree(KEPT_JOBS / "mix-24937c12", app.store.folder / "mix") / "job.json"
        job.write_text(job.read_text().replace('"mix.csv"', '"../../projects.sqlite"'))
        assert "is not the name of a file in the job's folder" in form_user.get("/").error


def test_a_pour_may_have_any_name_and_nothing_else_yet(form_user):
    form_user.get("/maturity/site?example")
    for name in ("Total", "7", "Wall: north, 2nd lift"):
        form_user.do("add_part", {"role": 0, "name": name})
        assert "no log yet" in form_user.text
    assert "There is a pour called" in form_user.do("add_part", {"role": 0, "name": " total "}).error
    assert form_user.get(form_user.root).html.count("<article") == 7 and not form_user.error


def test_an_edited_workbook_keeps_its_merged_and_hidden_cells_and_other_sheets(form_user, app):
    book = openpyxl.Workbook()
    for row in (
        ["location", "rebound", "core strength (MPa)"],
        ["A", 30, 21],
        [None, 31],
        ["B", 34],
        ["C", 38, 33],
    ):
        book.active.append(row)
    for merged in ("A2:A3", "C2:C3"):
        book.active.merge_cells(merged)
    book.active["D1"], book.active["D4"] = "old result (MPa)", 60
    book.active.column_dimensions["D"].hidden = book.active.row_dimensions[5].hidden = True
    book.create_sheet("Notes")["A1"] = "Dry and cold"
    book.save(stream := io.BytesIO())
    form_user.post("/assess", table=("quay.xlsx", stream.getvalue()))
    form_user.do("edit_table", {"place": "table", "change": "insert row", "row": 1, "column": 0})
    assert (
        "merged"
        in form_user.do("edit_table", {"place": "table", "change": "delete row", "row": 2, "column": 0}).error
    )
    (file,) = app.project().all_files()
    edited = openpyxl.load_workbook(io.BytesIO(app.store.read(file.sha256)))
    assert set(map(str, edited.active.merged_cells)) == {"A3:A4", "C3:C4"} and edited.active["C3"].value == 21
    assert edited.active.column_dimensions["D"].hidden and edited.active.row_dimensions[6].hidden
    assert edited["Notes"]["A1"].value == "Dry and cold"
