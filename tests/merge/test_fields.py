import json

import pytest
from msgspec import structs

from bibsite import merge
from bibsite.model import Grant, Unit
from bibsite.readers.formats import with_standing
from merge.folder import entry, note, records_of, work

DOI = "10.5555/reeds"
IDA = "0000-0002-1825-0097"

BETTER = {
    "mixed case": ("title", "Reeds of the north", "REEDS OF THE NORTH"),
    "a subtitle": ("title", "Reeds of the north: a survey", "Reeds of the north"),
    "no remark": ("title", "Reeds of the north", "Reeds of the north. [German]"),
    "accents": ("title", "Reeds near Jülich", "Reeds near Julich"),
    "a whole journal name": ("journal", "Journal of Pond Science", "J Pond Sci"),
    "a range": ("pages", "233-242", "233"),
    "a whole range": ("pages", "233-242", "233-42"),
    "pages that are no date": ("pages", "8-21", "21-Aug"),
    "a plain volume": ("volume", "7", "7 (no pagination)"),
    "a whole abstract": ("abstract", "They grow tall, and then they fall.", "They grow..."),
    "an exact date": ("date", "2020-03-04", "2020"),
}


def as_format(record, format):
    return with_standing(structs.replace(record, format=format))


@pytest.mark.parametrize(("name", "better", "worse"), BETTER.values(), ids=list(BETTER))
@pytest.mark.parametrize("formats", [("crossref", "csv"), ("csv", "crossref")])
def test_the_more_complete_value_wins_from_any_source(name, better, worse, formats):
    records = records_of(*(entry("a", doi=DOI, **{"year": None, name: value}) for value in (better, worse)))
    records = [as_format(record, format) for record, format in zip(records, formats, strict=True)]
    (found,) = merge.into_works(records, pytest.fail)
    assert str(getattr(found, {"journal": "container_title", "date": "issued"}.get(name, name))) == better


@pytest.mark.parametrize(("formats", "year"), [(("crossref", "bibtex"), 2020), (("csv", "bibtex"), 2021)])
def test_authority_decides_between_equally_complete_values(formats, year):
    records = records_of(entry("a", doi=DOI), entry("b", doi=DOI, year=2021))
    records = [as_format(record, format) for record, format in zip(records, formats, strict=True)]
    assert merge.into_works(records, pytest.fail)[0].year == year


def test_the_owner_wins_with_less():
    found = work(
        entry("a", doi=DOI, date="2020-03-04", selected="true"),
        note(f"doi: {DOI}", "title: REEDS", "date: 2019", "authors: [I. Voss]", "selected: false"),
    )
    assert (found.title.plain, str(found.issued), found.selected) == ("REEDS", "2019", False)
    (author,) = found.authors
    assert (str(author.name), [str(name) for name in author.spellings]) == ("I. Voss", ["Ida Voss"])


def test_a_published_record_ends_in_press():
    assert work(entry("a", doi=DOI, year="in press"), entry("b", doi=DOI, volume=7)).status == ""
    assert work(entry("a", doi=DOI, year="in press"), entry("b", doi=DOI, year=None)).status == "in press"


def test_the_genre_goes_with_the_type():
    found = work(entry("a", "phdthesis", doi=DOI), note(f"doi: {DOI}", "type: book"))
    assert (found.type, found.genre) == ("book", "")


def test_lists_are_united():
    one, other = records_of(
        entry("a", doi=DOI, keywords="reeds, Ponds", code="https://example.org/code"),
        entry("b", doi=DOI, keywords="ponds, cold", pdf="https://example.org/a.pdf"),
    )
    one = structs.replace(one, grants=(Grant("REED"),), units=(Unit("Botany"),))
    other = structs.replace(other, grants=(Grant("REED"), Grant("POND")))
    (found,) = merge.into_works([one, other], pytest.fail)
    assert sorted(word.lower() for word in found.keywords) == ["cold", "ponds", "reeds"]
    assert sorted(link.kind for link in found.links) == ["code", "pdf"]
    assert (sorted(grant.name for grant in found.grants), found.units) == (["POND", "REED"], (Unit("Botany"),))


def test_the_owners_link_replaces_those_of_its_kind():
    source = entry("a", pdf="https://example.org/dead.pdf", code="https://example.org/code")
    found = work(source, note("key: a", "pdf: https://example.org/new.pdf"))
    assert [link.url for link in found.links] == ["https://example.org/new.pdf", "https://example.org/code"]


def test_sources_say_which_fields_they_gave():
    found = work(entry("a", doi=DOI, title="REEDS", volume=7), entry("b", doi=DOI), note("key: a", "award: Best"))
    givers = {field: source.place.file for source in found.sources for field in source.fields}
    assert (givers["volume"], givers["title"], givers["award"]) == ("0.bib", "1.bib", "2.md")
    assert work(entry("a")).sources[0].fields == ()


def csl(*authors):
    return json.dumps([{"id": "c", "type": "article-journal", "DOI": DOI, "title": "Reeds", "author": authors}])


def test_credits_are_united_across_lists_in_any_order():
    found = work(
        entry("a", doi=DOI, author="Voss*, I. and Brandt, Otis K. and Marn, T."),
        csl({"family": "Brandt", "given": "O."}, {"family": "Voss", "given": "Ida", "ORCID": IDA}),
    )
    assert [str(credit.name) for credit in found.authors] == ["Ida Voss", "Otis K. Brandt", "T. Marn"]
    assert [credit.orcid for credit in found.authors] == [IDA, "", ""]
    assert found.authors[0].marks == ("*",)
    assert [[str(name) for name in credit.spellings] for credit in found.authors] == [["I. Voss"], ["O. Brandt"], []]


def test_an_initial_that_fits_two_authors_is_paired_only_by_its_place():
    initial = {"family": "Voss", "given": "I.", "ORCID": IDA}
    both = entry("a", doi=DOI, author="Marn, T. and Voss, Ida and Voss, Ivo")
    assert [credit.orcid for credit in work(both, csl(initial)).authors] == ["", "", ""]
    assert [credit.orcid for credit in work(both, csl({"family": "Marn"}, initial)).authors] == ["", IDA, ""]


def test_a_wrong_author_is_no_spelling_of_the_right_one():
    found = work(entry("a"), note("key: a", "authors: [Ida Voss, Sandrine Quill]"))
    assert [credit.spellings for credit in found.authors] == [(), ()]


def test_a_whole_list_beats_a_cut_one():
    found = work(entry("a", doi=DOI, author="Voss, Ida Karin and others"), entry("b", doi=DOI))
    assert ([str(c.name) for c in found.authors], found.more_authors) == (["Ida Karin Voss", "Otis Brandt"], False)


def test_the_printed_record_ends_to_appear():
    early = entry("a", journal="Ponds", year=None, date="2019-11-02", note="To appear")
    found = work(early, entry("b", journal="Ponds", volume=7))
    assert (found.year, found.note.plain) == (2020, "")
    assert work(early, entry("b", journal="Ponds", year=2019)).note.plain == "To appear"


def test_of_equal_sources_the_fuller_record_wins():
    for bare, full in ("ab", "ba"):
        slip = entry(bare, doi="10.5555/reeds", title="Reeds of the far nothern ponds")
        assert "northern" in work(slip, entry(full, doi="10.5555/reeds", journal="Ponds", volume=7)).title.plain
