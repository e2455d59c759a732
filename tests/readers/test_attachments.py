"""A name finds the same file on every system."""

from unicodedata import normalize

import pytest

from bibsite import readers
from bibsite.config.reading import Reading
from support import files_of, write

COMPOSED, DECOMPOSED = (normalize(form, "Études/Müller.pdf") for form in ("NFC", "NFD"))


def attach(folder, written, *names):
    """The link that a record in `x/` gets, and the kinds of problem."""
    write(folder, {"x/a.bib": f"@misc{{a, title = {{Reeds}}, pdf = {{{written}}}}}"} | {name: name for name in names})
    if len(files_of(folder)) <= len(names):
        pytest.skip("this file system takes these names for one")
    problems = []
    (record,) = readers.read(folder, Reading(), problems.append).records
    return record.link("pdf"), [problem.kind for problem in problems]


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("Paper.PDF", "paper.pdf"),
        ("paper.pdf", "x/Paper.PDF"),
        ("PDFs/paper.pdf", "pdfs/paper.pdf"),
        ("My%20Paper.pdf", "my paper.pdf"),
        (COMPOSED, DECOMPOSED),
        (DECOMPOSED, COMPOSED),
        (COMPOSED.upper(), DECOMPOSED),
    ],
)
def test_case_and_composition_do_not_count(tmp_path, written, name):
    link, problems = attach(tmp_path, written, name)
    assert (link.file, problems) == (name, [])


def test_the_address_does_not_depend_on_how_the_system_spells_the_file(tmp_path):
    names = (COMPOSED, DECOMPOSED, COMPOSED.lower())
    assert len({attach(tmp_path / str(number), COMPOSED, name)[0].url for number, name in enumerate(names)}) == 1


@pytest.mark.parametrize(
    ("written", "nearest", "other"),
    [
        ("Paper.pdf", "Paper.pdf", "paper.pdf"),
        ("Paper.pdf", "Paper.pdf", "x/paper.pdf"),
        (COMPOSED, DECOMPOSED, COMPOSED.lower()),
        ("PAPER.pdf", "x/paper.pdf", "paper.pdf"),
    ],
)
def test_the_nearest_spelling_wins(tmp_path, written, nearest, other):
    assert attach(tmp_path, written, nearest, other)[0].file == nearest


@pytest.mark.parametrize(
    ("written", "names"),
    [
        ("PAPER.pdf", ["paper.pdf", "Paper.pdf"]),
        ("Muller.pdf", ["Müller.pdf"]),
        (".Hidden.pdf", [".hidden.pdf"]),
    ],
)
def test_no_file_is_guessed(tmp_path, written, names):
    assert attach(tmp_path, written, *names) == (None, ["missing-attachment"])
