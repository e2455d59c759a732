"""Dividing one typed reference."""

import pytest

from bibsite import merge, names
from bibsite.cite import styles
from bibsite.commands.importing.references import Typed, divide
from support import read

TITLE = "Reed beds of the far north"
JOURNAL = {
    "APA": "Voss, I. K., & Brandt, O. (2019). Reed beds of the far north. Fen Letters, 7(2), 31–39.",
    "MLA": "Voss, Ida K., and Otis Brandt. “Reed beds of the far north.” Fen Letters, vol. 7, no. 2, 2019, pp. 31-39.",
    "Chicago": "Voss, Ida, and Otis Brandt. “Reed beds of the far north.” Fen Letters 7, no. 2 (2019): 31–39.",
    "Harvard": "Voss, I. and Brandt, O. (2019) ‘Reed beds of the far north’, Fen Letters, 7(2), pp. 31–39.",
    "Vancouver": "12. Voss IK, Brandt O. Reed beds of the far north. Fen Letters. 2019 Mar;7(2):31-39.",
    "IEEE": '[3] I. Voss and O. Brandt, "Reed beds of the far north," Fen Letters, vol. 7, no. 2, pp. 31-39, 2019.',
    "ACM": "Ida K. Voss and Otis Brandt. 2019. Reed beds of the far north. Fen Letters 7, 2 (March 2019), 31–39.",
    "LNCS": "Voss, I., Brandt, O.: Reed beds of the far north. Fen Letters 7(2), 31–39 (2019)",
    "ACS": "(4) Voss, I. K.; Brandt, O. Reed beds of the far north. Fen Letters 2019, 7 (2), 31–39.",
    "APS": "I. K. Voss and O. Brandt, Reed beds of the far north, Fen Letters 7, 31-39 (2019).",
    "Nature": "Voss, I. K. & Brandt, O. Reed beds of the far north. Fen Letters 7, 31–39 (2019).",
    "Springer": "Voss IK, Brandt O (2019) Reed beds of the far north. Fen Letters 7:31–39",
    "BibTeX": "Ida Voss and Otis Brandt. Reed beds of the far north. Fen Letters, 7(2):31–39, 2019.",
    "German": "Voss, Ida/Brandt, Otis: Reed beds of the far north, in: Fen Letters 7 (2019), H. 2, S. 31-39.",
    "French": "VOSS Ida et BRANDT Otis, « Reed beds of the far north », Fen Letters, vol. 7, n° 2, 2019, p. 31-39.",
    "the title first": "Reed beds of the far north\nIda Voss, Otis Brandt\nFen Letters 7(2), 31–39, 2019",
    "a quoted title first": '"Reed beds of the far north", I. Voss, & O. Brandt, Fen Letters 7, (2019), 31-39',
    "a day before the volume": "Voss IK, Brandt O. Reed beds of the far north. Fen Letters. 2019; Aug 15 7(2): 31-39.",
    "the year in the margin": "2019 I. Voss, O. Brandt. Reed beds of the far north. Fen Letters 7: 31–39.",
}


def families(written):
    return [credit.name.family.title() for name in written for credit in names.parse_field(name)]


@pytest.mark.parametrize("text", JOURNAL.values(), ids=list(JOURNAL))
def test_an_article_in_each_style(text):
    parts = divide(Typed(text))
    assert (parts.title, families(parts.authors), parts.date[:4]) == (TITLE, ["Voss", "Brandt"], "2019")
    source = parts.source
    assert (source.type, source.venue, source.volume, source.pages) == ("article-journal", "Fen Letters", "7", "31-39")
    assert parts.unsure == ""


@pytest.mark.parametrize(
    "title",
    [
        "A study of reeds",
        "Do reeds bend? A field trial",
        "Reeds of St. Elm vs. those of the U.S. coast",
        "Growth of E. reedi in 2010 and 2011",
        "Reeds, sedges, and rushes of Elm, Ohio",
        "Reed anatomy. II. The stem",
        "In search of reeds",
        "Reeds on CuSO4 · 5H2O",
        "Reeds of the steppe (in Russian)",
        "Deep ODE: reeds in motion",
        "A test of Quill's (1997) theory of reeds",
        "“Bend or break”: reeds in a storm",
        "Reeds (Phragmites australis) at 2.5 metres",
    ],
)
@pytest.mark.parametrize("style", ["APA", "Vancouver", "LNCS", "Nature", "BibTeX"])
def test_signs_inside_a_title_do_not_end_it(style, title):
    parts = divide(Typed(JOURNAL[style].replace(TITLE, title)))
    assert (parts.title, parts.date[:4], len(parts.authors)) == (title, "2019", 2)


SOURCES = {
    "In B. Quill & T. de Marn (Eds.), The fen book (pp. 3–9). Elm: Marsh Press.": {
        "type": "chapter",
        "venue": "The fen book",
        "editors": ("B. Quill", "T. de Marn"),
        "pages": "3-9",
        "publisher": "Marsh Press",
    },
    "In Proceedings of the Conference on Reeds, Sedges, and Rushes, pages 3–9, Elm, Ohio.": {
        "type": "paper-conference",
        "venue": "Proceedings of the Conference on Reeds, Sedges, and Rushes",
    },
    "2nd ed. Elm: Marsh Press.": {"type": "book", "edition": "2", "place": "Elm", "publisher": "Marsh Press"},
    "PhD thesis, University of Elm.": {"type": "PhD thesis", "publisher": "University of Elm"},
    "Technical Report FEN-19-2, Elm Institute.": {"type": "report", "number": "FEN-19-2", "publisher": "Elm Institute"},
    "Poster presented at the Fen Days, Elm.": {"type": "poster", "venue": "Fen Days"},
    "Vortrag auf der 5. Moortagung, Elm.": {"type": "talk", "venue": "5. Moortagung"},
    "arXiv preprint arXiv:1901.00001.": {"type": "preprint"},
    "J. Fen Res. 7, 1998–2005.": {"venue": "J. Fen Res.", "pages": "1998-2005"},
}


@pytest.mark.parametrize(("text", "expected"), SOURCES.items())
def test_kinds_of_source(text, expected):
    parts = divide(Typed(f"Voss, I. (2019). {TITLE}. {text}"))
    assert (parts.title, parts.date) == (TITLE, "2019")
    assert {key: getattr(parts.source, key) for key in expected} == expected


def test_identifiers_and_a_visit_are_no_part_of_the_date():
    text = (
        "I. Voss. Reeds at sea. Fen Notes 7, 2019. doi:10.5555/fen(7).2021. https://example.org/a (accessed 3 May 2022)"
    )
    parts = divide(Typed(text))
    assert (parts.date, parts.identifiers) == ("2019", (("doi", "10.5555/fen(7).2021"),))
    assert parts.links == (("url", "https://example.org/a"),)


@pytest.mark.parametrize(
    ("source", "heading", "date"),
    [
        ("Fen Letters 7(2), 1778-1795.", 2019, "2019"),
        ("Fen Days 2018, Fen Letters 2019.", 2019, "2019"),
        ("In: Advances of FENS 2017, Volume 1. Marsh Press; 2019.", None, "2019"),
        ("Fen Letters 7 (2018).", 2019, "2018"),
        ("In: Fens since 1945, Elm: Marsh Press 2003.", None, "2003"),
    ],
)
def test_which_number_is_the_year(source, heading, date):
    assert divide(Typed(f"Voss, I. {TITLE}. {source}", year=heading)).date == date


@pytest.mark.parametrize(
    ("byline", "last"),
    [
        ("Voss, I., Of, G. (2019).", "Of, G."),
        ("Voss, I., & the FEN Team. (2019).", "FEN Team"),
        ("Voss I, Brandt O; for the Reed Study Group.", "Reed Study Group"),
    ],
)
def test_unusual_last_authors(byline, last):
    parts = divide(Typed(f"{byline} {TITLE}. Fen Letters. 2019;7:31-39."))
    assert (parts.title, parts.authors[-1], parts.unsure) == (TITLE, last, "")


@pytest.mark.parametrize(
    ("text", "authors", "venue"),
    [
        ("I. Voss and O. Brandt, J. Fen. Res. C 7, 31 (2019).", ("I. Voss", "O. Brandt"), "J. Fen. Res. C"),
        ("I. Voss, O. Brandt, J. Phys. Chem. 7, 31 (2019).", ("I. Voss", "O. Brandt"), "J. Phys. Chem."),
        ("I. Voss, J. Brandt. Marshes 7, 31 (2019).", ("I. Voss", "J. Brandt"), "Marshes"),
        ("I. Voss, Marshes 7, 31 (2019).", ("I. Voss",), "Marshes"),
    ],
)
def test_a_journal_after_the_names_is_no_name(text, authors, venue):
    parts = divide(Typed(f"“{TITLE},” {text}"))
    assert (parts.authors, parts.source.venue, parts.unsure) == (authors, venue, "")


def test_a_meeting_before_the_title_is_no_author():
    parts = divide(Typed(f"Fen Meeting, Elm, OH. 2019 “{TITLE}”", kind="poster", owner="Ida Voss"))
    assert (parts.title, parts.authors, parts.date, parts.source.venue) == (TITLE, ("Ida Voss",), "2019", "Fen Meeting")


def test_a_dash_stands_for_the_authors_above():
    above = divide(Typed(JOURNAL["APA"]))
    assert divide(Typed("———. 2020. More reeds. Fen Letters 8: 1–2."), above).authors == above.authors


def test_italics_settle_what_the_signs_leave_open():
    text = "Ida Voss, Reeds. A life by the water, Fen and Marsh, 2019."
    assert divide(Typed(text)).unsure
    parts = divide(Typed(text, italics=("Reeds. A life by the water",)))
    assert (parts.title, parts.unsure) == ("Reeds. A life by the water", "")


@pytest.mark.parametrize(
    "text",
    [
        "I. K. Voss and O. Brandt, Phys. Fen B 7, 31 (2019).",
        "Voss, I. Reed beds of the far north. Fen Letters.",
        "Reed beds of the far north\nIda Voss, Bea Quill, Wei 'Will' Li, Otis Brandt\nFen Days, 2019",
        "Ida Voss, Bea Quill, Cleo Bay, Tane, Otis Brandt, Eve Dune. “Reeds”. Fen Letters 7, 2019.",
        "Voss, I. O. Brandt, & B. Quill. (2019). Reed beds of the far north. Fen Letters 7, 31.",
        "Voss, I. (2019). Reeds. A life by the water. Elm: Marsh Press.",
        "Reed beds of the far north, Fen Letters 7, 2019 (with O. Brandt)",
    ],
)
def test_what_cannot_be_known_is_doubted(text):
    assert divide(Typed(text)).unsure


WORKS = """
@article{a, author={Voss, Ida K. and de Marn, Tilde and O'Quill, Bea}, title={Do reeds bend? A trial in two fens},
  journal={Journal of Fen Studies}, volume=7, number=2, pages={131--139}, year=2019, month=3, doi={10.5555/reed.1}}
@article{b, author={Åsen, Jean-Luc and Bay, Cleo and Dune, Eve and Gull, Hal and Ibis, J and Kite, L and Moss, N},
  title={Sedges}, journal={Marsh}, volume=12, pages={e104}, year=2001}
@book{c, author={Brandt, Otis}, title={The far north: a history of its reeds}, publisher={Marsh Press}, address={Elm},
  edition=2, year=1998}
@incollection{d, author={Li, Wei and Brandt, Jr., Otis}, title={Rushes, sedges and reeds}, editor={Quill, Bea},
  booktitle={The fen book}, publisher={Marsh Press}, address={Elm}, pages={3--9}, year=2005}
@inproceedings{e, author={Voss, Ida}, title={Counting reeds from the air}, pages={10--20}, year=2021,
  booktitle={Proceedings of the 3rd Workshop on Wetlands}, publisher={Fen Society}}
@phdthesis{f, author={Quill, Bea}, title={On the growth of reeds}, school={University of Elm}, year=2010}
@techreport{g, author={Voss, Ida and Quill, Bea}, title={Reed stocks in 2015}, institution={Elm Institute}, number={12},
  year=2016}
@misc{h, author={Voss, Ida}, title={Learning to see reeds}, eprint={2101.00001}, archiveprefix={arXiv}, year=2021}
@book{i, editor={Quill, Bea and Voss, Ida}, title={Voices from the fen}, publisher={Marsh Press}, year=2003}
"""


@pytest.mark.parametrize("style", styles.BUILT_IN)
@pytest.mark.parametrize("work", merge.into_works(read(WORKS, "a.bib")[0], print), ids=lambda work: work.key)
def test_the_built_in_styles_read_back(work, style):
    parts = divide(Typed(styles.reference(work, style).plain))
    assert (parts.title.lower(), parts.date[:4]) == (work.title.plain.lower(), str(work.year))
    named = [name for name in families(parts.authors or parts.source.editors) if name != "Others"]
    assert named and named == [credit.name.family.title() for credit in work.authors or work.editors][: len(named)]
    assert dict(parts.identifiers).get("doi", "") == work.doi
    if work.type == "article-journal":
        assert (parts.source.venue, parts.source.volume) == (work.container_title, work.volume)


@pytest.mark.parametrize(
    ("text", "italics"),
    [
        (f"Ida Voss, Otis Brandt {TITLE}. Fen Letters (2019).", (f"{TITLE}.",)),
        (f"{TITLE}, I. Voss, and O.-K. Brandt, Fen Letters 7, 31 (2019).", ()),
        (f"{TITLE}” I. Voss, O. Brandt, Fen Letters 7, 31 (2019).", ()),
        (f"{TITLE}\nIn Fen Letters, 2019\nIda Voss, Otis Brandt", ()),
        (f"{TITLE}\nAuthors: Ida Voss, Otis Brandt\n(Published in Fen Letters 2019)", ()),
        (f"{TITLE}\nIda Voss · Otis Brandt · Fen Letters · 2019", ()),
        (f"FEN\n{TITLE}\nIda Voss, Otis Brandt\nFen Letters, 2019", ()),
        (f"FEN 2019\nIda Voss, Otis Brandt. {TITLE}. Fen Letters, 2019.", ()),
        (f"Best\nPaper\n[7]. Ida Voss, Otis Brandt, “{TITLE}”, Fen Letters, 2019.", ()),
    ],
)
def test_the_layouts_of_pages(text, italics):
    parts = divide(Typed(text, italics=italics))
    assert (parts.title, families(parts.authors), parts.date) == (TITLE, ["Voss", "Brandt"], "2019")
    assert (parts.source.venue, parts.source.type, parts.unsure) == ("Fen Letters", "article-journal", "")


def test_a_title_of_one_word_is_no_badge():
    assert divide(Typed("REED\nIda Voss, Otis Brandt\nFen Letters 7, 2019")).title == "REED"


def test_a_title_goes_on_to_three_dimensions():
    title = "Design of Distributed, Collaborative 3D Reed Models"
    assert divide(Typed(f"I. Voss (2019): {title}, In Proceedings of the Fen Days")).title == title


@pytest.mark.parametrize(
    ("byline", "authors"),
    [
        ("I. Voss, R. Ivo da Costa Lima Neto", ("I. Voss", "R. Ivo da Costa Lima Neto")),
        ("Voss, I., Quill, B., … Brandt, O.", ("Voss, I.", "Quill, B.", "Brandt, O.", "others")),
    ],
)
def test_long_names_and_names_left_out(byline, authors):
    assert divide(Typed(f"{byline} (2019): {TITLE}. Fen Letters 7, 31.")).authors == authors


@pytest.mark.parametrize(
    ("source", "date", "volume"),
    [
        ("Fen Zeitung v. 2.3.2020, S. 6", "2020-03-02", ""),
        ("Fen Zeitschrift 1995, S. 1556", "1995", ""),
        ("Reihe „Moor 2000“, Bd. 6, Fen Verlag, 1995", "1995", "6"),
    ],
)
def test_german_dates(source, date, volume):
    parts = divide(Typed(f"Voss, I.\n{TITLE}\n{source}"))
    assert (parts.date, parts.source.volume) == (date, volume)


def test_a_title_that_holds_names_is_doubted():
    parts = divide(Typed("Voss, Ida, The Fen, Otis Brandt, B. K. Quill, and Eve Dune (eds.) (Elm, NY: Norton, 1979)."))
    assert parts.unsure


@pytest.mark.parametrize(
    ("text", "authors", "venue"),
    [
        (f"Ida Voss & Otis Brandt, {TITLE}, 7 Fen L. Rev. 31, 35-36 (2019).", "Ida Voss; Otis Brandt", "Fen L. Rev."),
        (f"I Voss, '{TITLE}' (2019) 7(2) FLR 31.", "I Voss", "FLR"),
        (f"Ida Voss, Otis Brandt: {TITLE}. Fen Lett. 7(2): 31 (2019)", "Ida Voss; Otis Brandt", "Fen Lett"),
        (
            f"I. Voss et al. (FEN Collaboration), “{TITLE}”, Fens 7, 31 (2019)",
            "I. Voss; FEN Collaboration; others",
            "Fens",
        ),
        (f"FEN Collaboration, {TITLE}, JFEN 7 (2019) 31", "FEN Collaboration", "JFEN"),
        (f"张三, 李四. {TITLE}[J]. Acta Fennica, 2019, 7(2): 31.", "张三; 李四", "Acta Fennica"),
        (f"Ida Voss (co-first author), Otis Brandt. {TITLE}. Fens 7, 31 (2019).", "Ida Voss; Otis Brandt", "Fens"),
    ],
)
def test_the_styles_of_single_fields(text, authors, venue):
    parts = divide(Typed(text))
    assert (parts.title, "; ".join(parts.authors), parts.date, parts.unsure) == (TITLE, authors, "2019", "")
    assert (parts.source.venue, parts.source.volume, parts.source.pages) == (venue, "7", "31")


def test_a_day_is_no_law_reviews_volume():
    assert divide(Typed(f"Ida Voss, “{TITLE}”, 3 March 2019.")).source.volume == ""


@pytest.mark.parametrize("end", ["2010", "2010: a census", "Norway"])
def test_a_year_or_a_place_may_end_a_title_whose_date_came_before(end):
    title = f"Reed fever in the north, {end}"
    parts = divide(Typed(f"Voss I, Brandt O (2019) {title}. Fen Lett 7:31-39."))
    assert (parts.title, parts.date, parts.source.venue, parts.unsure) == (title, "2019", "Fen Lett", "")
