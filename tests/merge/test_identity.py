import pytest
from msgspec import structs

from bibsite import merge
from bibsite.identifiers import Identifier
from bibsite.merge import evidence
from bibsite.model import Relation
from merge.folder import by_key, entry, grouped, merged, note, records_of, works
from support import read

DOI = {"doi": "10.5555/reeds"}
JOURNAL = {"journal": "Journal of Pond Science"}
PLACED = JOURNAL | {"volume": 7, "number": 2, "pages": "233--242"}
BOOK = {"type": "book", "publisher": "Pond Press"}
PAPER = {"type": "inproceedings", "booktitle": "Proceedings of the 9th Northern Conference on Ponds (NCP 2020)"}


def pair(one, other):
    entries = [dict(fields) for fields in (one, other)]
    return [entry(key, fields.pop("type", "article"), **fields) for key, fields in zip("ab", entries, strict=True)]


ONE_WORK_BY_IDENTIFIER = {
    "no title": {"title": None, "author": None, "year": None},
    "shortened": {"title": "Reeds"},
    "reworded": {"title": "Northern ponds and their reeds"},
    "German": {"title": "Schilf im hohen Norden"},
    "French": {"title": "Les roseaux du grand nord"},
    "Chinese": {"title": "北方池塘的芦苇"},
    "translated, by the language field": {"title": "Pohjoisen ruovikot", "language": "finnish"},
    "retracted": {"title": "RETRACTED: Reeds of the far northern ponds"},
    "another year": {"year": 2023},
    "other pages": {"pages": "1--4"},
    "names in another script": {"title": "北の池の葦", "author": "山田, 花子"},
    "a collaboration for its members": {"author": "{The Pond Consortium}"},
    "a changed name": {"author": "Quill, Ida"},
}
TWO_WORKS_DESPITE_IDENTIFIER = {
    "nothing in common": {"title": "Counting dragonflies by hand", "author": "Quill, Sandrine"},
    "the same authors' other paper": {"title": "Counting dragonflies by hand"},
    "the same authors' next abstract": {"title": "Sedges of the far northern ponds", "pages": "243"},
    "the same authors' similar title": {"title": "Sedges of the far southern ponds"},
    "others' similar title": {"title": "Sedges of the far northern ponds", "author": "Quill, Sandrine"},
    "others' title in another language": {"title": "Libellen im Winter", "author": "Quill, Sandrine"},
    "a like title years later": {"title": "Sedges of the far northern ponds", "year": 2023},
    "a like title on as many pages": {"title": "Sedges of the far northern ponds", "pages": "1--10"},
    "a sequel on other pages": {"title": "Reeds of the far northern ponds II", "pages": "301--320"},
    "erratum": {"title": "Erratum to: Reeds of the far northern ponds"},
    "trailing erratum": {"title": "Reeds of the far northern ponds: Erratum"},
}


@pytest.mark.parametrize("changes", ONE_WORK_BY_IDENTIFIER.values(), ids=list(ONE_WORK_BY_IDENTIFIER))
def test_a_shared_doi_is_believed(changes):
    first = PLACED | DOI | {"language": "english"}
    assert grouped(works(*pair(first, DOI | changes))) == "a b"


@pytest.mark.parametrize("changes", TWO_WORKS_DESPITE_IDENTIFIER.values(), ids=list(TWO_WORKS_DESPITE_IDENTIFIER))
def test_a_doi_on_different_works_keeps_them_apart_with_a_warning(changes):
    found, (warning,) = merged(*pair(PLACED | DOI, DOI | changes))
    assert grouped(found) == "a | b"
    assert (warning.kind, str(warning.place)) == ("shared-identifier", "1.bib:1")
    assert "10.5555/reeds" in warning.message and "0.bib:1" in warning.message


CHAPTER = {"type": "incollection", "booktitle": "Reeds of the far northern ponds", "pages": "21--40"}
PASTED = {
    "a book and its title chapter": (BOOK, CHAPTER),
    "a chapter that extends the title": (BOOK, CHAPTER | {"title": "Reeds of the far northern ponds in winter"}),
    "a conference paper and its journal version": (PLACED, PAPER | {"pages": "33--40"}),
    "one team's abstracts on one page": (
        {"pages": "S12"},
        {"pages": "S12", "title": "Sedges of the far northern ponds"},
    ),
}


@pytest.mark.parametrize("records", PASTED.values(), ids=list(PASTED))
def test_a_doi_does_not_join_like_titles_in_different_places(records):
    found, (warning,) = merged(*pair(*(fields | DOI for fields in records)))
    assert (grouped(found), warning.kind) == ("a | b", "shared-identifier")


@pytest.mark.parametrize(
    "url",
    [
        "https://hdl.handle.net/20.500.99999/7",
        "https://pubmed.ncbi.nlm.nih.gov/99999999/",
        "https://dblp.org/rec/conf/ncp/VossB20",
        "https://arxiv.org/abs/2101.99999v3",
    ],
)
def test_other_identifiers_join_too(url):
    assert grouped(works(entry("a", "misc", url=url), entry("b", "misc", url=url, title="Reeds", year=2018))) == "a b"


def test_a_retitled_preprint_keeps_its_number():
    number = {"type": "misc", "eprint": "2101.99999", "archiveprefix": "arXiv"}
    assert grouped(works(*pair(number, number | {"title": "What grows in the cold"}))) == "a b"


@pytest.mark.parametrize(("kind", "expected"), [("isidenticalto", "a b"), ("ispartof", "a | b"), ("cites", "a | b")])
def test_only_identity_among_relations_joins(kind, expected):
    one, other = records_of(entry("a", **DOI), entry("b", doi="10.5555/copy"))
    other = structs.replace(other, relations=(Relation(kind, Identifier("doi", "10.5555/REEDS")),))
    assert grouped(merge.into_works([one, other], pytest.fail)) == expected


def test_an_isbn_as_urn_joins_nothing():
    isbn = (Identifier("urn", "urn:isbn:9780000000002"),)
    records = [structs.replace(r, identifiers=isbn) for r in records_of(entry("a"), entry("b", title="Reeds"))]
    assert grouped(merge.into_works(records, pytest.fail)) == "a | b"


def test_identifiers_chain():
    handle = {"url": "https://hdl.handle.net/20.500.99999/7"}
    bridge = entry("c", title=None, author=None, **DOI, **handle)
    assert grouped(works(entry("a", **DOI), entry("b", title="Reeds", **handle), bridge)) == "a b c"


def test_a_record_that_fits_two_holders_of_a_doi_chains_neither():
    parts = [entry(key, title=f"Reeds of the north, part {part}", **DOI) for key, part in (("a", "I"), ("b", "II"))]
    found, _ = merged(*parts, entry("c", title="Reeds of the north", **DOI), parts[0].replace("{a,", "{d,"))
    assert grouped(found) == "a d | b | c"


ONE_WORK = {
    "case, punctuation and initials": (
        {},
        {"title": "REEDS OF THE FAR-NORTHERN PONDS.", "author": "Voss I and Brandt O"},
    ),
    "a cut author list": (JOURNAL, {"author": "Voss, Ida and others"}),
    "an abbreviated journal": (JOURNAL, {"journal": "J. Pond Sci."}),
    "a meeting's acronym": (PAPER, {"type": "inproceedings", "booktitle": "NCP"}),
    "a conference paper as an article": (PAPER, {"journal": "Northern Conference on Ponds"}),
    "a longer acronym": (PAPER, {"type": "inproceedings", "booktitle": "NorCP"}),
    "a cut journal name": (JOURNAL, {"journal": "Journal of Pond …"}),
    "a typo": (JOURNAL, JOURNAL | {"title": "Reeds of the far nothern ponds"}),
    "a Greek letter": ({"title": "Reeds that make β-carotene"}, {"title": "Reeds that make beta-carotene"}),
    "roman numerals": ({"title": "Northern reeds, part II"}, {"title": "Northern reeds. Part 2"}),
    "a database's remark": ({}, {"title": "Reeds of the far northern ponds. [German]"}),
    "Ovid's remarks": ({}, {"title": "Reeds of the far northern ponds.[see comment]. [Review] [133 refs] [French]"}),
    "word of an erratum": ({}, {"title": "Reeds of the far northern ponds [Erratum appears in Ponds. 2021;8(1):9]"}),
    "word of a retraction": ({}, {"title": "Reeds of the far northern ponds (Retracted article. See vol. 9, 2022)"}),
    "a trade mark": ({"title": "Counting reeds with Pondex® drones"}, {"title": "Counting reeds with Pondex drones"}),
    "thousands": ({"title": "A survey of 10,000 northern reeds"}, {"title": "A survey of 10000 northern reeds"}),
    "a lost point, on the same pages": (
        PLACED | {"title": "Reeds under 1.5 degrees of warming"},
        PLACED | {"title": "Reeds under 15 degrees of warming"},
    ),
    "a supplement's number in the page": (PLACED | {"pages": "2S12--2S18"}, PLACED | {"pages": "S12--S18"}),
    "a page's lost letter": (PLACED | {"pages": "S12--S30"}, PLACED | {"pages": "12--30"}),
    "pages that a spreadsheet spoilt": (PLACED | {"pages": "1.00E+05"}, PLACED | {"pages": "e100123"}),
    "an article's number as its issue": (PLACED | {"pages": 93}, PLACED | {"pages": 93, "number": 93}),
    "a cut volume": (PLACED, PLACED | {"volume": "1)"}),
    "a journal's short name, in its volume": (
        {"journal": "Ponds", "volume": 12},
        {"journal": "Northern Journal of Ponds", "volume": 12},
    ),
    "a pageless editorial": (PLACED | {"title": "Editorial", "pages": None}, PLACED | {"title": "Editorial"}),
    "a set twice": (BOOK | {"year": "2020/2022"}, BOOK),
    "a lost subtitle": (JOURNAL | {"title": "Reeds of the far northern ponds: a survey"}, JOURNAL),
    "translated, on the same pages": (PLACED, PLACED | {"title": "Schilf im hohen Norden"}),
    "online before the issue": (PLACED, PLACED | {"year": 2019}),
    "shortened pages": (PLACED, PLACED | {"pages": "233-42"}),
    "pages counted from 1": (PLACED, JOURNAL | {"pages": "1--10"}),
    "forthcoming": (PLACED, JOURNAL | {"year": "forthcoming"}),
    "ahead of print": (PLACED, JOURNAL | {"year": 2019, "pages": "1--10"}),
    "to appear": (PLACED, JOURNAL | {"year": 2018, "note": "To appear"}),
    "British spelling": ({"title": "Modelling reed colour in ponds"}, {"title": "Modeling reed color in ponds"}),
    "an acronym with Proceedings": ({"journal": "PNPA"}, {"journal": "Proceedings of the National Pond Academy"}),
    "proceedings that pass for a journal": (
        {"journal": "Advances in pond systems"},
        PAPER | {"booktitle": "Advances in Pond Systems 33: Annual Conference on Pond Systems"},
    ),
    "one preprint server": ({"journal": "Available at SSRN 999"}, {"journal": "SSRN Electronic Journal"}),
    "imprints": (BOOK | {"publisher": "Marsh-Verlag"}, BOOK | {"publisher": "Marsh Science and Business Media"}),
    "one DOI": (DOI, {}),
    "two repositories": ({"url": "https://hdl.handle.net/1111/1"}, {"url": "https://hdl.handle.net/2222/1"}),
    "the same editorial": (PLACED | {"title": "Editorial"}, PLACED | {"title": "EDITORIAL"}),
    "an edition in words": (BOOK | {"edition": "Second"}, BOOK | {"edition": "2nd ed."}),
}
TWO_WORKS = {
    "two DOIs": (DOI, {"doi": "10.5555/other"}),
    "other authors": ({}, {"author": "Quill, Sandrine"}),
    "namesakes": ({"author": "Wang, Wei"}, {"author": "Wang, Li"}),
    "another year": (JOURNAL, JOURNAL | {"year": 2021}),
    "another journal": ({"journal": "Ponds"}, {"journal": "Ponds and Lakes"}),
    "conference and journal": (PAPER, JOURNAL),
    "conference and workshop": (PAPER, PAPER | {"booktitle": "Northern Conference on Ponds Workshops"}),
    "a journal named as the meeting's subject": (PAPER, {"journal": "Ponds"}),
    "a society's meeting and its journal": (
        PAPER | {"booktitle": "NPA"},
        {"journal": "Transactions of the Northern Pond Association"},
    ),
    "two meetings of a series": (
        PAPER | {"booktitle": "3rd Pond Workshop"},
        PAPER | {"booktitle": "4th Pond Workshop"},
    ),
    "two volumes of proceedings": (
        PAPER | {"booktitle": "Proc. Ponds (Volume 1: Long Papers)"},
        PAPER | {"booktitle": "Proc. Ponds (Volume 2: Short Papers)"},
    ),
    "extended abstracts": (PAPER, PAPER | {"booktitle": "Extended Abstracts of the Northern Conference on Ponds"}),
    "a companion volume": (BOOK, BOOK | {"booktitle": "Reeds of the far northern ponds: Companion"}),
    "a companion by its short name": (BOOK, BOOK | {"booktitle": "NCP Companion"}),
    "two book titles": (BOOK | {"booktitle": "Pond Days, Part I"}, BOOK | {"booktitle": "Pond Days, Part II"}),
    "a protocol": (JOURNAL, JOURNAL | {"title": "Reeds of the far northern ponds: a study protocol"}),
    "an update": (JOURNAL, JOURNAL | {"title": "Reeds of the far northern ponds: an update"}),
    "plus and minus": ({"title": "Counting CD4+ cells in newts"}, {"title": "Counting CD4- cells in newts"}),
    "a column's months": (JOURNAL | {"month": "jan"}, JOURNAL | {"month": "jun"}),
    "a column's page": (PLACED | {"pages": 3}, PLACED | {"pages": 3, "number": 3}),
    "an unsigned column": (JOURNAL | {"author": None, "volume": 7}, JOURNAL | {"author": None, "volume": 7}),
    "seasons": (JOURNAL | {"number": "Spring"}, JOURNAL | {"number": "Autumn"}),
    "roman pages": (JOURNAL | {"pages": "iii--iv"}, JOURNAL | {"pages": "ix--x"}),
    "lettered volumes": (BOOK | {"volume": "A"}, BOOK | {"volume": "B"}),
    "volumes in words": (BOOK | {"volume": "One"}, BOOK | {"volume": 2}),
    "an edition in a note": (BOOK, BOOK | {"note": "2nd edition"}),
    "patents": ({"type": "misc", "note": "US Patent 1,111"}, {"type": "misc", "note": "US Patent App. 22/222"}),
    "two hosts of a talk": (
        {"type": "misc", "howpublished": "Talk at Marsh University"},
        {"type": "unpublished", "note": "Talk at Fen College"},
    ),
    "the same digits": ({"type": "software", "version": "1.10"}, {"type": "software", "version": "11.0"}),
    "thesis and book": ({"type": "phdthesis"}, BOOK),
    "two degrees": ({"type": "phdthesis"}, {"type": "mastersthesis"}),
    "other pages": (PLACED, PLACED | {"pages": "243--250"}),
    "parts": ({"title": "Northern reeds, part I"}, {"title": "Northern reeds, part II"}),
    "lettered parts": ({"title": "Reeds of the ponds, part A"}, {"title": "Reeds of the ponds, part B"}),
    "a sequel": (JOURNAL, JOURNAL | {"title": "Reeds of the far northern ponds: part 2"}),
    "two subtitles": (JOURNAL | {"title": "Reeds of the far north: roots"}, {"title": "Reeds of the far north: stems"}),
    "one letter, another word": ({"title": "Reeds at the micro scale"}, {"title": "Reeds at the macro scale"}),
    "a negating prefix": ({"title": "On symmetric reed leaves"}, {"title": "On asymmetric reed leaves"}),
    "signs": ({"title": "Modelling reed beds in C++"}, {"title": "Modelling reed beds in C\\#"}),
    "a reply": (JOURNAL, JOURNAL | {"title": "Reeds of the far northern ponds: reply"}),
    "a correction": (JOURNAL, JOURNAL | {"title": "Reeds of the far northern ponds [Correction]"}),
    "editorials that nothing places": (JOURNAL | {"title": "Editorial"}, JOURNAL | {"title": "Editorial"}),
    "a column": (
        JOURNAL | {"title": "News from the northern ponds", "volume": 7, "number": 1, "pages": "1--3"},
        JOURNAL | {"title": "News from the northern ponds", "volume": 7, "number": 2, "pages": "1--3"},
    ),
    "a site's two items": ({"url": "https://example.org/p/17"}, {"url": "https://example.org/p/18"}),
    "a paper's web page": (PLACED, {"type": "misc", "howpublished": r"\url{https://example.org/supplement}"}),
    "a title alone": ({"title": "Reeds", "author": None}, {"title": "Reeds", "author": None}),
    "volumes": (BOOK | {"volume": "I"}, BOOK | {"volume": "II"}),
    "a set by its years": (BOOK | {"year": "2020/2022"}, BOOK | {"volume": 1}),
    "a set by its volumes": (BOOK | {"volume": "1--3"}, BOOK | {"volume": 1}),
    "a set by its note": (BOOK | {"note": "3 vols."}, BOOK | {"volume": 1}),
    "a decimal point": (
        {"title": "Reeds under 1.5 degrees of warming"},
        {"title": "Reeds under 15 degrees of warming"},
    ),
    "a submitted manuscript": (PLACED, {"type": "unpublished", "note": "Submitted"}),
    "one volume number in two journals": (JOURNAL | {"volume": 12}, {"journal": "Marsh Science", "volume": 12}),
    "a supplement's page": (JOURNAL | {"pages": "S12"}, JOURNAL | {"pages": "12--30"}),
    "pageless reviews": 2 * (PLACED | {"title": "Book review", "pages": None},),
    "a review of the book": (JOURNAL, JOURNAL | {"title": "Reeds of the far northern ponds [Review]"}),
    "editions": (BOOK, BOOK | {"edition": 2}),
    "translations": (BOOK | {"translator": "Quill, S."}, BOOK | {"translator": "Marn, T."}),
    "releases": ({"type": "software", "version": "1.0"}, {"type": "software", "version": "1.1"}),
    "reports": ({"type": "techreport", "number": "TR-1"}, {"type": "techreport", "number": "TR-2"}),
}


@pytest.mark.parametrize("records", ONE_WORK.values(), ids=list(ONE_WORK))
def test_one_work_by_description(records):
    assert grouped(works(*pair(*records))) == "a b"


@pytest.mark.parametrize("records", TWO_WORKS.values(), ids=list(TWO_WORKS))
def test_look_alikes_stay_apart(records):
    assert grouped(works(*pair(*records))) == "a | b"


def test_a_record_with_no_identifier_bridges_no_dois():
    assert grouped(works(entry("a", **DOI), entry("b", doi="10.5555/b"), entry("c"), entry("d"))) == "a | b | c d"


def test_a_record_goes_to_the_work_that_it_fits_best():
    paper = entry("b", "inproceedings", booktitle="Pond Days")
    assert grouped(works(entry("a", **JOURNAL), paper, entry("c", "misc"))) == "a | b | c"
    assert grouped(works(entry("a", **PLACED, **DOI), entry("b", doi="10.5555/b"), entry("c", **PLACED))) == "a c | b"


@pytest.mark.parametrize("shared", ["title", "doi"])
def test_comparisons_grow_linearly_when_many_records_share_something(shared, monkeypatch):
    compared = []
    for rule in ("by_description", "by_identifier"):
        real = getattr(evidence, rule)
        monkeypatch.setattr(evidence, rule, lambda *two, real=real: compared.append(1) or real(*two))
    (record,) = records_of(entry("a", **JOURNAL, **(DOI if shared == "doi" else {})))
    title = type(record.title)
    records = [
        structs.replace(record, pages=str(n + 2), title=title(f"Reeds {n}") if shared == "doi" else record.title)
        for n in range(500)
    ]
    assert len({work.slug for work in merge.into_works(records, lambda problem: None)}) == 500
    assert 0 < len(compared) < 500 * 15


@pytest.mark.parametrize(("title", "count"), [("Reeds of the far northern ponds", 1), ("Counting dragonflies", 2)])
def test_a_hugo_blox_page_joins_the_cite_bib_beside_it(title, count):
    page = note(f"title: {title}", "authors: [admin, Otis Brandt]", "date: 2019-05-02", 'publication_types: ["2"]')
    records = read(page, "publication/reeds/index.md")[0] + read(entry("a"), "publication/reeds/cite.bib")[0]
    found = merge.into_works(records, pytest.fail)
    assert len(found) == count
    assert str(by_key(found)["a"].authors[0].name) == "Ida Voss"
    assert by_key(found)["a"].slug.startswith("voss-")


@pytest.mark.parametrize(("skips", "expected"), [(True, "a b"), (False, "a | b")])
def test_only_orcid_may_name_a_later_author_alone(skips, expected):
    whole, cut = records_of(entry("a"), entry("b", author="Brandt, Otis and others"))
    assert grouped(merge.into_works([whole, structs.replace(cut, skips_authors=skips)], pytest.fail)) == expected
