import random
import re
import subprocess

import pytest
from msgspec import structs

import support
from bibsite.cite import bibtex
from bibsite.model import Link, Source
from bibsite.problems import Place
from bibsite.text import MATH, Text, from_marked, latex
from cite.specimens import KINDS, PAPER, THREE, awkward, work


def field(name, found, **options):
    return re.search(rf"(?m)^  {name} = \{{(.*)\}},$", bibtex.entry(found, **options))[1]


def test_an_article():
    assert bibtex.entry(work(authors=THREE, doi="10.5555/a_b", abstract=Text("Unasked."), **PAPER)) == (
        "@article{reeds,\n"
        '  author = {Voss, Ida Karin and Brandt, Otis and M{\\"o}we, Jean-Luc},\n'
        "  title = {Reeds of the north},\n"
        "  journal = {Pond Letters},\n"
        "  volume = {7},\n"
        "  number = {2},\n"
        "  pages = {123--129},\n"
        "  year = {2020},\n"
        "  doi = {10.5555/a_b},\n"
        "}\n"
    )


TITLES = {
    "the owner's braces stay": ("Reeds of {Norway}", "Reeds of {Norway}"),
    "acronyms get braces": ("DNA and pH in arXiv's Reeds", "{DNA} and {pH} in {arXiv}'s Reeds"),
    "a title in capitals gets none": ("REEDS OF NORWAY", "REEDS OF NORWAY"),
    "formulas with capitals get braces": (r"On $\Delta G$ and $x^2$", r"On {$\Delta G$} and $x^2$"),
    "braces before a command are doubled": (r"On {{\emph{Lemna}}}", r"On {{\emph{Lemna}}}"),
    "signs are escaped": (r"50\% R\&D", r"50\% R\&D"),
}


@pytest.mark.parametrize(("written", "expected"), TITLES.values(), ids=list(TITLES))
def test_titles(written, expected):
    assert field("title", structs.replace(work(), title=latex.parse(written))) == expected


def test_a_name_that_holds_a_separator_stays_one_name():
    found = work(authors=("{Reed and Rush}", "Quill, Jr., Sam", "de Marn, Tilde"), more_authors=True)
    assert field("author", found) == "{Reed and Rush} and Quill, Jr., Sam and de Marn, Tilde and others"


def test_a_brace_in_an_address_cannot_end_the_field():
    assert field("url", work(url="https://example.org/}a\\")) == "https://example.org/%7Da%5C"


def test_custom_fields_appear_only_when_asked_for_and_never_direct_bibtex():
    custom = (("crossref", "x"), ("execute", r"\bye"), ("title", "Other"), ("cost centre}", "R&D"), ("7", "x"))
    found = work(custom=custom, links=(Link("pdf", "publications/a.pdf", written="a_b.pdf", file="a_b.pdf"),))
    assert bibtex.entry(found) == bibtex.entry(work())
    added = set(bibtex.entry(found, custom=True).splitlines()) - set(bibtex.entry(found).splitlines())
    assert added == {r"  cost_centre = {R\&D},", "  pdf = {a_b.pdf},"}


def run(folder, tool, *arguments):
    done = subprocess.run([support.tool(tool), *arguments], cwd=folder, capture_output=True, timeout=300)
    log = done.stdout.decode(errors="replace")
    assert done.returncode == 0, log[-3000:]
    return log


def typeset(folder):
    return run(folder, "pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-draftmode", "paper")


def paper(preamble, body):
    packages = r"\usepackage{amsmath,url}"
    return rf"\documentclass{{article}}{packages}{preamble}\begin{{document}}{body}\end{{document}}"


RUNAWAY_FORMULAS = (r"\input{x}", r"\end{document}", "a\\", "a$b", r"\{a}", "a}", "a%", "^^M")


@pytest.fixture
def works():
    chance = random.Random(1)
    works = [
        *(structs.replace(found, key=f"kind{number}") for number, found in enumerate(KINDS.values())),
        *(awkward(chance, f"awkward{number}") for number in range(40)),
        *(
            structs.replace(work(key=f"formula{number}", **PAPER), title=from_marked("On " + MATH.around(formula)))
            for number, formula in enumerate(RUNAWAY_FORMULAS)
        ),
        work(key="wide", custom=tuple((f"column.{number}", "x") for number in range(150)), **PAPER),
        work(key="merged", other_keys=("old:key",), **PAPER),
    ]
    # natbib has only 26 letters for the works of one author and year.
    dates = [found.issued and structs.replace(found.issued, year=1900 + n) for n, found in enumerate(works)]
    return [structs.replace(found, issued=date) for found, date in zip(works, dates, strict=True)]


def test_it_compiles_with_bibtex(works, tmp_path):
    bibliography = "\n".join(bibtex.entry(found, abstract=True, custom=True) for found in works)
    body = r"\nocite{*}\bibliographystyle{abbrvnat}\bibliography{works}"
    support.write(tmp_path, {"works.bib": bibliography, "paper.tex": paper(r"\usepackage[numbers]{natbib}", body)})
    typeset(tmp_path)
    warnings = re.findall(r"Warning--(.*)", run(tmp_path, "bibtex", "paper"))
    # Some of the works lack a field that BibTeX expects.
    assert [warning for warning in warnings if not re.match("empty|to sort|there's a|can't use both", warning)] == []
    typeset(tmp_path)
    assert len(re.findall(r"\\bibcite", (tmp_path / "paper.aux").read_text(encoding="utf-8"))) == len(works)


def test_it_compiles_with_biber_which_finds_an_old_key(works, tmp_path):
    bibliography = "\n".join(bibtex.entry(found, abstract=True, custom=True) for found in works)
    document = paper(r"\usepackage{biblatex}\addbibresource{works.bib}", r"\cite{old:key}\nocite{*}\printbibliography")
    support.write(tmp_path, {"works.bib": bibliography, "paper.tex": document})
    typeset(tmp_path)
    warnings = re.findall(r"(?:WARN|ERROR) - (.*)", run(tmp_path, "biber", "paper"))
    assert [warning for warning in warnings if "'in press'" not in warning] == []
    assert "Citation" not in typeset(tmp_path)  # "... undefined"
    assert (tmp_path / "paper.bbl").read_text(encoding="utf-8").count(r"\entry{") == len(works)


def test_with_every_key_bibtex_finds_old_keys_and_lists_each_cited_work_once(tmp_path):
    sources = (Source(Place("a.bib"), "bibtex", "o'fen2020"),)
    works = [work(key="new", other_keys=("old",), **PAPER), work(key="safe", title="Rushes", sources=sources, **PAPER)]
    auxiliary = "\\citation{old}\n\\citation{o'fen2020}\n\\bibstyle{plain}\n\\bibdata{works}\n"
    support.write(tmp_path, {"works.bib": "\n".join(bibtex.under_every_key(works)), "paper.aux": auxiliary})
    assert "Warning" not in run(tmp_path, "bibtex", "paper")
    listed = re.findall(r"\\bibitem\{(.*)\}", (tmp_path / "paper.bbl").read_text(encoding="utf-8"))
    assert listed == ["old", "o'fen2020"]
