"""What makes a report fit to issue: typeset formulas, the reader's units, Word, and the firm's details."""

import io
import zipfile
from pathlib import Path
from xml.etree.ElementTree import tostring

import docx
import pandas as pd
import pytest
from PIL import Image
from pypdf import PdfReader

import situcrete
from situcrete.core.display import Display
from situcrete.core.formula import Formula, Step
from situcrete.report.blocks import Heading, Note, Report, Steps, Table, Typeset
from situcrete.report.fonts import east_asian_fonts
from situcrete.report.mathml import equation
from situcrete.report.pdf import pdf_bytes
from situcrete.report.text import fitted_parts, print_table
from situcrete.report.word.document import word_bytes
from situcrete.report.working import worked

SURVEY = pd.DataFrame(
    {"location": list("ABCD"), "rebound": [30, 34, 38, 41], "core strength": [21, None, 29, 33]}
)
PSI = 0.00689475729


def pdf_pages(*blocks):
    return [page.extract_text() for page in PdfReader(io.BytesIO(pdf_bytes(Report("Title", blocks)))).pages]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("a/(b + 1)", "<mfrac><mrow><mi>a</mi></mrow><mrow><mi>b</mi><mo>+</mo><mn>1</mn></mrow></mfrac>"),
        ("sqrt(f_ck)", "<msqrt><mrow><msub><mi>f</mi><mtext>ck</mtext></msub></mrow></msqrt>"),
        ("water_cement", "<mi>water_cement</mi>"),
        ("1.2e-9", "<mn>1.2</mn><mo>×</mo><msup><mn>10</mn><mn>−9</mn></msup>"),
    ],
)
def test_mathml(source, expected):
    assert tostring(equation("", Formula(source), None), encoding="unicode") == f"<math>{expected}</math>"


@pytest.mark.parametrize(
    ("source", "read"),
    [
        ("a - (b - c)", "a−(b−c)"),
        ("(a + b)*c", "(a+b)×c"),
        ("(-a)^2", "(−a)2"),
        ("x^(a/(b*c))", "xa/(b×c)"),
        ("-(a + b)*c", "−(a+b)×c"),
    ],
)
def test_typesetting_keeps_the_brackets_that_matter(source, read):
    assert "".join(equation("", Formula(source), None).itertext()) == read


def test_a_formula_that_holds_in_any_units_is_worked_in_psi():
    given = [Step("Specified", "f_c", "MPa", 4000 * PSI), Step("Mean", "f_m", "MPa", 3500 * PSI)]
    share = Formula("f_m/f_c").step("Share", "r", "", f_m=3500 * PSI, f_c=4000 * PSI)
    lines = worked(Steps("", [*given, share]), Display("us"))
    assert [line.result for line in lines] == ["4000 psi", "3500 psi", "0.875"]
    assert lines[2].step.working.endswith("3500 / 4000")


@pytest.mark.parametrize("source", ["max(s, 2.0)", "1.5*sqrt(s)"])
def test_an_empirical_formula_stays_in_si_and_gives_both(source):
    step = Formula(source).step("Result", "y", "MPa", s=4.0)
    (line,) = worked(Steps("", [step], units={"s": "MPa"}), Display("us"))
    assert line.step.values == {"s": 4.0}
    assert line.result == f"{step.value / PSI:.0f} psi ({step.value:.2f} MPa)"


def test_word_has_real_headings_tables_and_equations():
    table = Table("Cores", pd.DataFrame({"name": ["<w:p> & 柱"], "strength": [20.0]}), {"strength": "MPa"})
    blocks = [Heading("Evidence"), table, Typeset("f", Formula("a/b"))]
    document = docx.Document(io.BytesIO(word_bytes(Report("Title", blocks, Display("us")))))
    assert [paragraph.text for paragraph in document.paragraphs if paragraph.style.name == "Heading 1"] == [
        "Evidence"
    ]
    assert [cell.text for cell in document.tables[0].rows[1].cells] == ["<w:p> & 柱", "2901"]
    assert document.element.xpath("//m:oMath/m:f")
    assert document.sections[0].page_width.inches == 8.5


def test_the_pdf_prints_a_name_or_says_that_it_cannot():
    assert "cannot print" in pdf_pages(Note("पुल"))[0]
    (page,) = pdf_pages(Table("Cores", pd.DataFrame({"name": ["东京のビル"]})))
    assert ("东京のビル" in page) != ("cannot print" in page)
    assert "东京のビル" in page or "Droid Sans Fallback" not in east_asian_fonts()


def test_the_pdf_reads_no_markup_in_users_text():
    text = '#read("main.typ") $x$ *bold* <tag> @ref // kept'
    (page,) = pdf_pages(Heading(text), Note(text), Table(text, pd.DataFrame({"name": [text]})))
    assert page.count(text) == 4


def test_a_wide_table_comes_in_parts_and_breaks_no_word():
    frame = pd.DataFrame({"name": ["A"], **{f"characteristic {number}": [1.5] for number in range(12)}})
    parts = list(
        fitted_parts(
            print_table(Table("", frame), Display()), lambda text, _: len(text), width=110, padding=2
        )
    )
    assert [part.headers[0] for part, _ in parts] == ["Name"] * 2
    assert sum(len(part.headers) - 1 for part, _ in parts) == 12
    assert all(min(widths[1:]) >= len("Characteristic") + 2 for _, widths in parts)
    assert [sum(widths) for _, widths in parts] == pytest.approx([110, 110])


def firms_document(path, *paragraphs):
    document = docx.Document()
    document.styles["Heading 1"].font.name = "Georgia"
    document.styles["Heading 2"].delete()
    section = document.sections[0]
    section.header.paragraphs[0].text, section.footer.paragraphs[0].text = "Quay & Co", "Registered in Wales"
    section.different_first_page_header_footer = True
    for text in paragraphs:
        document.add_paragraph(text)
    document.save(path)


def test_a_word_report_goes_into_the_firms_document(cli):
    firms_document("firm.docx", "Cover", "{{report}}", "Terms of business")
    situcrete.assess(SURVEY, word_template="firm.docx", job_number="1042", revision="B").report("job.docx")
    document = docx.Document("job.docx")
    texts, section = [paragraph.text for paragraph in document.paragraphs], document.sections[0]
    assert (texts[0], texts[-1]) == ("Cover", "Terms of business")
    assert "{{report}}" not in texts
    assert document.styles["Heading 1"].font.name == "Georgia"
    assert section.header.paragraphs[0].text == "Quay & Co"
    assert section.footer.paragraphs[0].text == "Registered in Wales"
    for footer in (section.footer, section.first_page_footer):
        assert footer.paragraphs[-1].text.startswith("Job 1042 · Revision B")
    room = section.page_width - section.left_margin - section.right_margin
    assert all(sum(column.width for column in table.columns) < 1.001 * room for table in document.tables)
    assert cli("assess", "--example", "--word-template", "firm.docx", "--report", "firm.docx").exit_code == 2


def test_a_dotx_serves_and_a_damaged_template_is_refused(cli, tmp_path):
    firms_document("firm.docx", "Cover")
    with zipfile.ZipFile("firm.docx") as given, zipfile.ZipFile("firm.dotx", "w") as template:
        for name in given.namelist():
            template.writestr(name, given.read(name).replace(b"document.main+xml", b"template.main+xml"))
    situcrete.assess(SURVEY, word_template="firm.dotx").report("job.docx")
    assert docx.Document("job.docx").paragraphs[0].text == "Cover"
    (tmp_path / "cut.docx").write_bytes((tmp_path / "firm.docx").read_bytes()[:5000])
    with pytest.raises(situcrete.InputError, match="cannot be opened"):
        situcrete.assess(SURVEY, word_template="cut.docx")


def test_word_opens_outside_compatibility_mode():
    settings = docx.Document(io.BytesIO(word_bytes(Report("Title", [])))).settings.element
    assert settings.xpath("w:compat/w:compatSetting[@w:name='compatibilityMode']/@w:val") == ["15"]


def test_the_firm_photographs_and_conclusions_are_printed_and_kept_with_the_job(cli, tmp_path):
    Image.new("RGB", (3000, 2000), "grey").save(tmp_path / "Column C4.jpg")
    Image.new("RGBA", (200, 80), "teal").save(tmp_path / "logo.png")
    assert (
        cli("firm", "--name", "Quay & Co", "--logo", "logo.png", "--instrument", "Hammer 4471").exit_code == 0
    )
    details = {"job_number": "1042", "conclusions": "Adequate.\nKeep the props."}
    situcrete.assess(SURVEY, firm="firm.json", photo="Column C4.jpg", **details).report("job.xlsx")
    (tmp_path / "firm.json").unlink()
    situcrete.assess("job.xlsx").report("job.pdf")
    pages = PdfReader("job.pdf").pages
    text = " ".join(page.extract_text() for page in pages)
    order = [
        text.index(expected)
        for expected in ("Quay & Co", "1042", "Hammer 4471", "Keep the props.", "Column C4", "signature")
    ]
    assert order == sorted(order)
    assert sum(len(page.images) for page in pages) == 2


def test_the_firms_usual_file_is_named_once(cli, monkeypatch):
    cli("firm", "--name", "Quay & Co")
    monkeypatch.setenv("SITUCRETE_FIRM", "firm.json")
    assert situcrete.assess(SURVEY).letterhead.name == "Quay & Co"


def test_a_firms_file_of_version_1_opens():
    firm = situcrete.assess(SURVEY, firm=Path(__file__).parents[1] / "fixtures" / "firm-1.json").letterhead
    assert (firm.name, firm.instruments, firm.logo.width) == ("Example Testing", ("Hammer 4471",), 8)


def test_a_file_that_is_no_picture_is_refused(tmp_path):
    (tmp_path / "photo.jpg").write_text("not a picture")
    with pytest.raises(situcrete.InputError, match="JPEG or PNG"):
        situcrete.assess(SURVEY, photo=tmp_path / "photo.jpg")


def test_figures_are_saved_as_svg_and_for_print(cli, tmp_path):
    assert cli("assess", "--example", "--save-figures", "figures").exit_code == 0
    pictures = sorted((tmp_path / "figures").glob("*.png"))
    assert (
        [each.stem for each in pictures]
        == sorted(each.stem for each in (tmp_path / "figures").glob("*.svg"))
        != []
    )
    assert Image.open(pictures[0]).info["dpi"][0] == pytest.approx(300, abs=0.1)
