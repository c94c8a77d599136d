import hashlib
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from pypdf import PdfReader

import situcrete
from situcrete.core.settings import quoted

NAMES = ["=A1", "<script>alert(1)</script>", "$\\frac{$", "Στύλος é", "[bold]x", "<r>y</r>"]


@pytest.fixture
def survey(tmp_path):
    frame = pd.DataFrame(
        {
            "location": NAMES,
            "region": NAMES[2],
            "rebound": [30, 32, 35, 37, 40, 33],
            "core strength (MPa)": [22, None, 27, None, 34.5, None],
        }
    )
    frame.to_csv(tmp_path / "site.csv", index=False)
    return tmp_path / "site.csv"


def test_html_is_self_contained_and_escaped(cli, survey, tmp_path):
    assert cli("assess", survey, "--report", "out.html").exit_code == 0
    page = (tmp_path / "out.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;" in page
    assert "<script" not in page
    assert set(re.findall(r'(?:src|href)="(\w+)', page)) == {"data"}
    assert hashlib.sha256(survey.read_bytes()).hexdigest() in page


def test_pdf_has_its_heading_page_numbers_figures_and_names(cli, survey, tmp_path):
    cli("assess", survey, "--report", "out.pdf", "--project", "Γέφυρα <b>4", "--checker", "Müller & Co")
    pages = PdfReader(tmp_path / "out.pdf").pages
    text = " ".join(page.extract_text() for page in pages)
    for expected in ("Γέφυρα <b>4", "Müller & Co", "Project", "Στύλος é", f"Page {len(pages)} of"):
        assert expected in text
    assert not any(page.images for page in pages), "figures are vectors"
    assert "Rebound number" in text, "a figure's labels are text"


def test_workbook_has_real_numbers_and_no_formula(cli, survey, tmp_path):
    cli("assess", survey, "--report", "out.xlsx")
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    assert [cell.value for cell in book["Input"][2]] == ["=A1", NAMES[2], 30, 22]
    assert not [cell for sheet in book for row in sheet.iter_rows() for cell in row if cell.data_type == "f"]
    written = pd.read_excel(tmp_path / "out.xlsx", "Locations", engine="openpyxl")["strength (MPa)"]
    assert list(written) == pytest.approx(list(situcrete.assess(survey).locations["strength"]))


def test_workbook_opens_again_with_its_settings(cli, survey, tmp_path):
    first = cli(
        "assess",
        survey,
        "--basis",
        "cube",
        "--core-size",
        "2:1",
        "--laboratory",
        "--report",
        "out.xlsx",
        "--json",
    )
    again = cli("assess", "out.xlsx", "--json")
    assert json.loads(again.stdout)["regions"] == json.loads(first.stdout)["regions"]
    assert situcrete.assess(tmp_path / "out.xlsx").settings.laboratory
    assert situcrete.assess(tmp_path / "out.xlsx", basis="cylinder").settings.basis == "cylinder"


def test_a_workbook_asks_for_the_prior_that_made_it(cli, survey, tmp_path):
    cli("prior", "--example", "--output", "ours.json")
    cli("assess", survey, "--prior", "ours.json", "--report", "out.xlsx")
    assert "made with the prior ours.json" in cli("assess", "out.xlsx").stderr
    assert cli("assess", "out.xlsx", "--prior", "ours.json").exit_code == 0
    with pytest.raises(situcrete.InputError, match="made with the prior"):
        situcrete.assess(tmp_path / "out.xlsx")


def test_csv_and_json_follow_the_units(cli, survey, tmp_path):
    printed = json.loads(cli("assess", survey, "--units", "us", "--output", "out.csv", "--json").stdout)
    psi = list(situcrete.assess(survey).locations["strength"] * 145.0377)
    table = pd.read_csv(tmp_path / "out.csv")
    assert list(table["strength (psi)"]) == pytest.approx(psi)
    assert [row["strength"] for row in printed["locations"]] == pytest.approx(psi)
    assert printed["units"]["strength"] == "psi"
    assert table["location"][0] == "'=A1"


def test_the_terminal_prints_markup_as_text(cli, survey):
    survey.write_text("location,rebound\n[bold]x,30\nB,34\n", encoding="utf-8")
    assert "[bold]x" in cli("assess", survey).stdout


def test_the_summary_fits_100_columns_and_says_nothing_twice(cli, monkeypatch):
    monkeypatch.delenv("COLUMNS")
    cli("examples", ".")
    lines = cli(
        "assess", "frame-simulated.csv", "--core-results", "frame-cores-simulated.csv"
    ).stdout.splitlines()
    assert 80 < max(map(len, lines)) <= 100
    sentences = [line for line in lines if line.endswith(".")]
    assert len(sentences) == len(set(sentences))


@pytest.mark.parametrize("header", ['4" core', "US$ `a` 5% to 6%!", "ends in \\"])
@pytest.mark.skipif(os.name == "nt", reason="it needs a Unix shell")
def test_the_redo_line_passes_through_a_unix_shell(cli, survey, header):
    pd.read_csv(survey).rename(columns={"rebound": header}).to_csv("my $ite.csv", index=False)
    result = situcrete.assess("my $ite.csv", column={header: "rebound"})
    typed = result.job.describe(result).blocks[-1].text.partition("To redo it: situcrete ")[2]
    words = subprocess.run(
        ["sh", "-c", f"printf '%s\\n' {typed}"], capture_output=True, text=True, check=True
    )
    again = json.loads(cli(*words.stdout.splitlines(), "--json").stdout)
    assert again["regions"][0]["mean"] == pytest.approx(result.regions["mean"][0])


@pytest.mark.parametrize(
    ("text", "word"),
    [('4" core', '"4"" core"'), ("US$ a\\b", '"US$ a\\b"'), ("ends in \\", '"ends in \\\\"'), ("C3", "C3")],
)
def test_a_word_is_quoted_as_a_windows_program_reads_it(text, word):
    assert quoted(text, on_windows=True) == word


def test_a_pattern_is_not_taken_for_a_files_name_on_windows(tmp_path):
    (tmp_path / "S2 log.csv").touch()
    as_on_windows = "click.core.os = types.SimpleNamespace(**vars(os) | {'name': 'nt'})"
    code = f"import click, os, types; {as_on_windows}; from situcrete.cli.main import main; main()"
    done = subprocess.run([sys.executable, "-c", code, "template", "S2*"], cwd=tmp_path, capture_output=True)
    assert b'no template for "S2*"' in done.stderr


@pytest.mark.parametrize("name", ["L1:C4.pdf", "what?.pdf", "con.pdf", "NUL.tar.pdf", "out./report.pdf"])
def test_a_name_that_windows_forbids_is_refused_there(cli, survey, monkeypatch, name):
    monkeypatch.setattr("situcrete.files.disk._ON_WINDOWS", True)
    result = cli("assess", survey, "--report", name)
    assert (result.exit_code, "Windows does not allow" in result.stderr) == (1, True)
    assert cli("assess", survey, "-o", "./console.csv").exit_code == 0


def test_a_file_that_is_open_in_excel_is_kept_and_named(cli, survey, monkeypatch, tmp_path):
    def locked(*_):
        raise PermissionError(13, "Access is denied")

    (tmp_path / "out.csv").write_text("kept")
    monkeypatch.setattr("pathlib.Path.replace", locked)
    result = cli("assess", survey, "-o", "out.csv")
    assert (result.exit_code, "open in Excel" in result.stderr) == (1, True)
    assert (tmp_path / "out.csv").read_text() == "kept"


def test_help_shows_the_few_usual_options_first(cli):
    usual, *groups = re.split(r"\n\n(?=\w.*:\n)", cli("assess", "--help").stdout)[1:]
    assert usual.startswith("Usual options")
    assert {"--standard", "--report"} <= set(flags := re.findall(r"^  (--[\w-]+)", usual, re.MULTILINE))
    assert len(flags) <= 12
    assert len(groups) >= 5


@pytest.mark.parametrize(
    "words", [("--report", "taken.html"), ("--report", "nowhere/out.pdf"), ("-o", "taken.csv")]
)
def test_an_output_that_cannot_be_written_exits_with_1(cli, survey, tmp_path, words):
    (tmp_path / "taken.html").mkdir()
    (tmp_path / "taken.csv").mkdir()
    result = cli("assess", survey, *words)
    assert (result.exit_code, result.stdout) == (1, "")
    assert str(Path(words[1])) in result.stderr


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("--output", "site.csv"), "never overwritten"),
        (("--report", "out.odt"), ".html or .pdf or .docx or .xlsx"),
        (("--report", "out.xlsx", "--output", "out.xlsx"), "same name"),
    ],
)
def test_bad_targets_are_refused_and_nothing_is_written(cli, survey, tmp_path, words, cause):
    before = survey.read_bytes()
    result = cli("assess", survey, *words)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]
