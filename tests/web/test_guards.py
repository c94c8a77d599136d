"""What the page refuses."""

import io
import json
import zipfile

import pandas as pd
import pytest

from situcrete.core.errors import InputError
from situcrete.jobs.job import EXAMPLES, Job
from situcrete.web.exchange import exported, zipped
from situcrete.web.store import FILE_NAME

SURVEY = EXAMPLES / "survey.csv"
RECORD = EXAMPLES / "modulus-simulated-records" / "C1-p.csv"


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "localhost.other.example:8000"},
        {"Origin": "http://other.example"},
        {"Origin": "http://localhost:9"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
    ids=str,
)
def test_other_hosts_and_sites_are_refused(client, form_user, app, headers):
    assert client.get("/", headers=headers).status_code == 403
    assert form_user.post("/assess", table=SURVEY, headers=headers).status == 403
    assert not app.store.latest()


def test_its_own_posts_are_taken(client):
    own = {"Host": "127.0.0.1:8000", "Origin": "http://127.0.0.1:8000", "Sec-Fetch-Site": "same-origin"}
    assert client.post("/", data={"kind": "site"}, headers=own).status_code == 303


def test_answers_carry_a_strict_policy_and_no_cookie(client):
    for address in ("/", "/assess?example", "/nowhere"):
        headers = client.get(address).headers
        assert headers["Content-Security-Policy"].startswith("default-src 'none'")
        assert "unsafe" not in headers["Content-Security-Policy"]
        assert "Set-Cookie" not in headers


def test_the_limit_is_stated_and_kept(client, form_user):
    assert "up to 200 MB" in client.get("/assess").text
    assert form_user.post("/modulus", records=[("a.csv", "")] * 5300).status == 413
    client.application.config["MAX_CONTENT_LENGTH"] = 1000
    assert form_user.post("/assess", table=SURVEY).status == 413 and "limit of 200 MB" in form_user.text


def test_a_table_reaches_only_the_files_of_its_own_batch(form_user):
    def has_velocity(path, **records):
        header = "specimen,length (mm),density (kg/m3),p record,p velocity"
        table = f"{header}\nA,300,2400,{path},\nB,300,2400,,4000\n"
        csv = form_user.post("/modulus", table=("t.csv", table), **records).download("csv")
        return pd.read_csv(io.BytesIO(csv))["p_velocity (m/s)"].notna()[0]

    assert has_velocity(r"C:\lab\C1-p.csv", records=RECORD)
    assert not any(map(has_velocity, (RECORD, "../table-0/C1-p.csv", "C1-p.csv")))


@pytest.mark.parametrize(
    "name", ["../../a.csv", "..", "a\x00b.csv", "x" * 400 + ".csv", "Prüfung 橋.csv", "nul.csv"]
)
def test_a_files_name_cannot_leave_its_folder(form_user, app, tmp_path, name):
    assert not form_user.post("/assess", table=(name, "location,rebound\nA,30\nB,35\n")).error
    written = (path for path in tmp_path.rglob("*") if path.is_file() and path.name != FILE_NAME)
    assert all(app.workspace.scratch in path.parent.parents for path in written)


def test_no_field_or_answer_sets_an_option_that_concerns_this_computer(form_user, monkeypatch):
    given = []

    def execute(job, files, options):
        given.append(options)
        raise InputError("Enough")

    monkeypatch.setattr(Job, "execute", execute)
    form_user.post("/compare", {"workers": "64", "scheduler": "elsewhere"}, table=SURVEY)
    form_user.do("answer", {"label": "", "setting": "scheduler", "value": "elsewhere"}).get(
        f"{form_user.address}?run"
    )
    assert given and not any(options.keys() & {"workers", "scheduler"} for options in given)


def test_an_exported_project_follows_no_folder_and_names_no_path(form_user, app, tmp_path):
    key = form_user.post("/assess", table=SURVEY).root.split("/")[-1]
    with zipfile.ZipFile(io.BytesIO(exported(app.store, key))) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    state = json.loads(files["revisions/1.json"].replace(b"survey.csv", b"../../survey.csv"))
    state["project"]["folder"] = str(tmp_path)
    form_user.post("/", exported=("sent.situcrete", zipped(files | {"revisions/1.json": json.dumps(state)})))
    assert not app.project().folder and [file.name for file in app.project().all_files()] == ["survey.csv"]


def test_users_text_stays_text(form_user):
    mark = "<b onclick='x'>{{7*7}}"
    table = f"location,region,rebound,{mark}\n{mark},{mark},30,1\nB,{mark},35,2\n"
    form_user.post("/assess", {"project": mark, "conclusions": f"</textarea>{mark}"}, table=("a.csv", table))
    form_user.do("rename", {"name": mark}).do("type_in", {"cores": "2"})
    screens = [form_user.beside(screen) for screen in ("readings", "drill", "results", "report")]
    for address in (*screens, f"{form_user.root}/project/history", f"{form_user.root}/project/files", "/"):
        assert "<b onclick" not in form_user.get(address).html
    assert mark in form_user.get(screens[2]).text
    assert "<b onclick" not in form_user.do("type_in", {"required": mark}).html


def test_the_manual_is_linked_and_served_only_where_it_was_built(app, tmp_path, monkeypatch):
    assert b"/manual/" not in app.flask.test_client().get("/").data
    (manual := tmp_path / "manual").mkdir()
    (manual / "index.html").write_text("The manual")
    (tmp_path / "private.txt").write_text("Not the manual")
    monkeypatch.setattr("situcrete.web.app.MANUAL", manual)
    app.open()
    client = app.flask.test_client()
    assert b'href="/manual/index.html"' in client.get("/").data
    assert client.get("/manual/index.html").data == b"The manual"
    assert client.get("/manual/%2e%2e/private.txt").status_code == 404
