"""A report's order, numbers, months and marks, and its Word document."""

import subprocess
import time
import zipfile

import docx
import pytest
from click.testing import CliRunner

import support
from bibsite.cli import main

WORKS = r"""
    @article{july, author = {Voss*, Ida and Brandt*, Otis and Quill, Sam}, author+an = {3=corresponding},
      title = {Reeds of the \emph{north}, 10\textsuperscript{-3} and $\sqrt{s}$ <b}, journal = {Pond Letters},
      year = 2023, month = jul, doi = {10.5555/reeds}, selected = {true}}
    @article{june, author = {Abel, Bo}, title = {Sedges, part 10}, journal = {Pond Letters}, date = {2023-06-30}}
    @article{survey, author = {Zed, Ann}, sortname = {Moor, Ann}, title = {The bog}, journal = {Fen}, type = {Review},
      date = {2024-06}}
    @review{feast, author = {Brandt, Otis}, title = {A feast}, journaltitle = {Pond Letters}, date = {2024-07}}
    @article{vague, author = {Abel, Bo}, title = {Sedges, part 2}, journal = {Pond Letters}, year = 2023}
    @inproceedings{met, author = {Sato, Ren}, title = {Moss}, booktitle = {Days}, year = 2024, eventdate = {2024-02-03}}
"""


@pytest.fixture(autouse=True)
def lab(tmp_path, monkeypatch):
    support.write(tmp_path, {"records/a.bib": WORKS, "records/people/ida.md": "---\nname: Ida Voss\n---\n"})
    monkeypatch.chdir(tmp_path)


def attempt(form, *arguments):
    return CliRunner().invoke(main, ["export", "--no-cache", "--format", form, *arguments], catch_exceptions=False)


def export(form, *arguments):
    done = attempt(form, *arguments)
    assert done.exit_code == 0, done.stderr
    return done.stdout


def keys(*arguments):
    lines = export("bibtex", *arguments).splitlines()
    return " ".join(line.partition("{")[2].rstrip(",") for line in lines if line.startswith("@"))


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("--months 2023-07..2024-06", "survey met july"),
        ("--months 2023-07-2024-06", "survey met july"),
        ("--months 2023-01:2023-12", "july june vague"),
        ("--months 2024-07..", "feast"),
        ("--months ..2023-6", "june"),
        ("--months 2023-06,2024-07", "feast june"),
        ("--selected", "july"),
        ("--type review", "feast survey"),
        ("--type review-article", "survey"),
        ("--type data-paper", ""),
        ("--type article", "survey july june vague"),
        ("--sort author", "vague june feast survey met july"),
        ("--sort title", "survey feast met july vague june"),
    ],
)
def test_filters_and_orders(arguments, expected):
    assert keys(*arguments.split()) == expected


def test_a_work_that_may_lie_in_the_months_is_named():
    (line,) = attempt("text", "--months", "2023-07..2024-06").stderr.splitlines()
    assert line.startswith("records/a.bib:8: warning: vague (2023) is left out")
    assert attempt("text", "--months", "2023-01..2024-06").stderr == ""


@pytest.mark.parametrize("written", ["2024", "2024-13", "2024-06..2023-07", "..", "2023-2024", "2024-06-30"])
def test_what_is_no_range_of_months_is_refused(written):
    done = attempt("text", "--months", written)
    assert done.exit_code == 2
    assert "write 2024-03" in done.stderr


def test_a_list_from_a_to_z_has_no_years():
    assert export("markdown", "--sort", "author", "--fragment").startswith("- Abel, B. (2023). Sedges, part 2.")
    assert "<h2>" not in export("html", "--sort", "author")


def test_a_list_counts_down_through_its_sections():
    lines = export("text", "--number", "down", "--fragment").splitlines()
    assert [line[0] for line in lines if line[1:3] == ". "] == list("654321")
    assert '<ol reversed start="3">' in export("html", "--number", "down")
    assert "\n3\\. **Voss" in export("markdown", "--number", "down")
    assert "\\item[3.] \\textbf{Voss" in export("latex", "--number", "down")
    assert "\n4. **Voss" in export("markdown", "--number", "up")


def test_marks_are_shown_and_explained_on_request():
    shown = export("text", "--selected", "--marks")
    assert "_Voss*, I._, Brandt*, O., & Quill✉, S. (2023)" in shown
    assert shown.endswith("\n* Equal contribution; ✉ Corresponding author\n")
    assert "<b>I. Voss*</b>, O. Brandt*, and S. Quill✉" in export("html", "--marks", "--style", "ieee")
    assert "*Voss, I.*, Brandt, O., & Quill, S. (2023)" in export("text", "--selected")


def test_latex_with_marks_and_numbers_compiles():
    export("latex", "--marks", "--number", "down", "-o", "list.tex")
    subprocess.run([support.tool("pdflatex"), "-halt-on-error", "list.tex"], check=True, capture_output=True, input=b"")


def test_a_german_report_has_german_headings():
    support.write(".", {"bibsite.toml": 'language = "de"'})
    assert export("markdown", "--reporting-year", "2023").startswith("# Publikationen: Berichtsjahr 2023\n")


def test_a_word_document_keeps_headings_formatting_and_links():
    export("docx", "--year", "2023", "--number", "down", "-o", "list.docx")
    title, total, heading, first, *_ = docx.Document("list.docx").paragraphs
    assert [(each.style.name, each.text) for each in (title, total, heading)] == [
        ("Title", "Publications: 2023"),
        ("Normal", "3 works"),
        ("Heading 1", "2023 (3)"),
    ]
    assert first.style.name == "Bibliography"
    assert first.text.startswith("3.\tVoss, I., Brandt, O., & Quill, S. (2023). Reeds of the north, 10-3 and √s <b.")
    assert [run.text for run in first.runs if run.bold] == ["Voss, I."]
    assert [run.text for run in first.runs if run.italic] == ["north", "Pond Letters"]
    assert [run.text for run in first.runs if run.font.superscript] == ["-3"]
    assert [link.url for link in first.hyperlinks] == ["https://doi.org/10.5555/reeds"]


def test_the_same_works_give_the_same_word_document(tmp_path, monkeypatch):
    export("docx", "-o", "one.docx")
    tomorrow = time.time() + 86_400
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    export("docx", "-o", "two.docx")
    assert (tmp_path / "one.docx").read_bytes() == (tmp_path / "two.docx").read_bytes()
    assert zipfile.ZipFile("one.docx").testzip() is None


def test_a_word_document_needs_a_file():
    assert "-o report.docx" in attempt("docx").stderr


def test_a_text_report_gives_formulas_as_text():
    assert "Reeds of the north, 10⁻³ and √s <b." in export("text")


ARABIC = {
    "bibsite.toml": 'language = "ar"',
    "records/a.bib": """
        @book{a, author = {{مركز الأهوار}}, title = {القصب في BERT}, year = 2021}
        @book{b, author = {Voss, Ida}, title = {Reeds}, year = 2021}
    """,
}


def test_an_arabic_page_runs_from_the_right_and_each_reference_its_own_way(tmp_path):
    support.write(tmp_path, ARABIC)
    page = export("html")
    assert '<html lang="ar" dir="rtl">' in page
    assert "<p>عملان</p>" in page
    assert "<li><bdi><b>Voss, I.</b> (2021). <i>Reeds</i>.</bdi></li>" in page


def test_so_does_an_arabic_word_document(tmp_path):
    support.write(tmp_path, ARABIC)
    export("docx", "--sort", "title", "-o", "list.docx")
    title, total, *references, _ = docx.Document("list.docx").paragraphs
    latin, arabic = sorted(references, key=lambda paragraph: paragraph.text)
    assert [bool(each._p.xpath("w:pPr/w:bidi")) for each in (title, total, arabic, latin)] == [True, True, True, False]
    assert [(run.text, run.font.cs_italic) for run in arabic.runs if run.font.rtl] == [
        ("مركز الأهوار", None),
        ("القصب في", True),
    ]
