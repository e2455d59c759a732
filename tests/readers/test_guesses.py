"""What could be read in two ways is doubted, and its near misses are not."""

import json

import pytest

import support
from bibsite import dates
from bibsite.dates import Date
from bibsite.readers.tidy.capitals import quiet
from bibsite.text import latex, markup


def read_authors(written):
    (record,), problems = support.read(f"@book{{a, title = {{Reeds}}, author = {{{written}}}}}")
    assert not any(credit.guess for credit in record.authors)
    return [credit.name.inverted for credit in record.authors], [(p.kind, p.field) for p in problems]


DOUBTED = {
    "Lloyd Fen, Ida Kay and Otis Brandt": ["Fen, Lloyd", "Kay, Ida", "Brandt, Otis"],
    "Ida Voss, Otis Brandt et al.": ["Voss, Ida", "Brandt, Otis"],
    "Ida Voss, Otis Brandt": ["Ida Voss, Otis Brandt"],
    "{Ida Voss, Otis Brandt}": ["Ida Voss, Otis Brandt"],
    "{Black Rock and Blue Harbour}": ["Black Rock and Blue Harbour"],
    "K., Voss I.": ["K., Voss I."],
    "o.A.": ["o.A."],
}
SURE = {
    "Olmedo Varela, Rosa Maria and Otis Brandt": ["Olmedo Varela, Rosa Maria", "Brandt, Otis"],
    "Olmedo Varela, Rosa Bea": ["Olmedo Varela, Rosa Bea"],
    "de Marn, Tilde Bea": ["de Marn, Tilde Bea"],
    "{Lloyd Fen}, Ida Kay": ["Lloyd Fen, Ida Kay"],
    "Lloyd Fen, Ida Kay and Brandt, Otis": ["Lloyd Fen, Ida Kay", "Brandt, Otis"],
    "I. Voss, O. Brandt and B. Quill": ["Voss, I.", "Brandt, O.", "Quill, B."],
    "{I. Voss and O. Brandt}": ["Voss, I.", "Brandt, O."],
    "{Black Rock and Blue Harbour} and Voss, Ida": ["Black Rock and Blue Harbour", "Voss, Ida"],
    "K., Otis": ["K., Otis"],
    r"\href{https://example.org/~ida}{Voss, Ida} and \textcolor[rgb]{1,0,0}{Otis Brandt}": [
        "Voss, Ida",
        "Brandt, Otis",
    ],
    "MÃ¶we, Ida and Otis Brandt¶": ["Möwe, Ida", "Brandt, Otis"],
}


@pytest.mark.parametrize(("written", "expected"), DOUBTED.items())
def test_a_guess_about_names_is_doubted(written, expected):
    assert read_authors(written) == (expected, [("suspect-value", "authors")])


@pytest.mark.parametrize(("written", "expected"), SURE.items())
def test_names_that_leave_no_choice_are_not(written, expected):
    assert read_authors(written) == (expected, [])


def test_half_a_garbled_letter_is_no_footnote_mark_even_when_escaped():
    item = {"id": "a", "type": "book", "title": "Reeds", "author": [{"family": "MÃ¶we", "given": "Ida"}]}
    (credit,) = support.read_one(json.dumps([item])).authors
    assert (credit.name.family, credit.marks) == ("Möwe", ())


@pytest.mark.parametrize(
    ("written", "expected"),
    {
        "2021 04": Date(2021, 4),
        "2021 04 09": Date(2021, 4, 9),
        "2021 44": Date(2021),
        "2021 4 pages": Date(2021),
        "1972--73": Date(1972, until=(1973,)),
        "1972/73": Date(1972, until=(1973,)),
        "2003-04": Date(2003, 4),
        "2020-13": Date(2020),
    }.items(),
)
def test_numbers_after_a_year(written, expected):
    assert dates.parse(written) == expected


@pytest.mark.parametrize("parser", [markup, latex])
def test_a_sign_that_is_spelt_out_in_angle_brackets(parser):
    assert parser.plain("CuSO4<middle dot>5H2O") == "CuSO4·5H2O"
    assert parser.plain("A <black star> and <your name>") == "A <black star> and <your name>"


def test_a_bar_that_is_spelt_out_is_doubted():
    _, problems = support.read("TY  - JOUR\nTI  - The <(x)over bar> chart\nER  - \n")
    assert [(p.kind, p.field) for p in problems] == [("suspect-value", "title")]


def test_short_words_and_ordinals_in_a_shouted_venue_are_no_acronyms():
    assert quiet("REVISTA DE LAS LAGUNAS") == "Revista de las Lagunas"
    assert quiet("SIXTH POND CONFERENCE (SPC 2014), VOL 33") == "Sixth Pond Conference (SPC 2014), Vol 33"


@pytest.mark.parametrize(("written", "expected"), [("Abstract: We dig.", "We dig."), ("Abstract art", "Abstract art")])
def test_an_abstract_loses_only_its_heading(written, expected):
    assert support.read_one(f"TY  - JOUR\nTI  - Reeds\nAB  - {written}\nER  - \n").abstract.plain == expected


def test_a_formula_that_crossref_escaped_is_a_formula_but_prices_are_not():
    assert latex.parse(r"A {\textdollar}{\textbackslash}theta{\textdollar}-pond") == latex.parse(r"A $\theta$-pond")
    assert not latex.parse(r"{\textdollar}5 or {\textdollar}6 in C:{\textbackslash}mud").marked
