import pytest

from bibsite import merge
from merge.folder import entry, grouped, merged, note, records_of, work, works

DOI = "10.5555/reeds"
WHOLE = {"journal": "Ponds", "doi": DOI}


def doubts(*files):
    return list(merge.doubts(records_of(*files)))


def ris(year):
    return f"TY  - JOUR\nAU  - Voss, Ida\nTI  - Reeds of the far north\nJO  - Ponds\nPY  - {year}\nER  -\n"


@pytest.mark.parametrize(
    ("changes", "kind"),
    [
        ({"year": 2021}, "conflicting-year"),
        ({"title": r'Northern "ponds": \emph{reeds} at $x^2$'}, "conflicting-title"),
        ({"author": "Voss, Ida and de Marn, Jr., Tilde and {Reeds and Sons}"}, "conflicting-authors"),
    ],
)
def test_a_conflict_is_settled_by_its_lines(changes, kind):
    files = entry("a", **WHOLE), entry("b", **WHOLE, **changes)
    (doubt,) = doubts(*files)
    assert (doubt.severity, doubt.kind) == ("doubt", kind)
    assert ("1.bib:1" if doubt.place.file == "0.bib" else "0.bib:1") in doubt.message
    assert doubts(*files, doubt.fix) == []
    before, after = work(*files), work(*files, doubt.fix)
    assert (after.title.plain, after.issued, after.authors) == (before.title.plain, before.issued, before.authors)


def test_what_only_completes_is_no_conflict():
    assert doubts(entry("a", **WHOLE), entry("b", doi=DOI, title="REEDS", author="Voss, I. and others")) == []


def test_a_preprint_that_the_owner_joins_to_its_paper_only_fills_gaps():
    preprint = entry("p", journal="bioRxiv", doi="10.5555/p", date="2019-03-04", year=None, abstract="Wet.", pages=9)
    files = entry("a", **WHOLE), preprint, note("key: a", "same_as: [p]")
    found = work(*files)
    assert (found.year, found.venue, found.doi, found.pages, found.abstract.plain) == (2020, "Ponds", DOI, "", "Wet.")
    assert doubts(*files) == []


def test_two_corrections_of_one_field_conflict():
    (doubt,) = doubts(entry("a", **WHOLE), note("key: a", "date: 2018"), note("key: a", "date: 2019"))
    assert doubt.kind == "conflicting-corrections"


LIKELY = {
    "a year apart": (entry("a", journal="Ponds"), entry("b", journal="Ponds", year=2021)),
    "two DOIs": (entry("a", **WHOLE), entry("b", journal="Ponds", doi="10.5555/b")),
    "a word apart": (entry("a", **WHOLE), entry("b", journal="Ponds", title="Reeds in the far northern ponds")),
    "one key on both": (entry("a", journal="Ponds"), entry("a", journal="Lakes")),
    "no keys at all": (ris(2020), ris(2021)),
}


@pytest.mark.parametrize("files", LIKELY.values(), ids=list(LIKELY))
def test_a_likely_duplicate_is_joined_or_parted_by_its_lines(files):
    def likely(*more):
        return [doubt for doubt in doubts(*files, *more) if doubt.kind == "likely-duplicate"]

    (doubt,) = likely()
    assert str(doubt.place) == "1." + doubt.place.file[2:] + ":1" and " 0." in doubt.message
    parting = doubt.fix.replace("same_as", "distinct_from")
    assert (len(works(*files)), len(works(*files, doubt.fix)), len(works(*files, parting))) == (2, 1, 2)
    assert likely(doubt.fix) == likely(parting) == []


@pytest.mark.parametrize(
    "other",
    [
        entry("b", "inproceedings", booktitle="Pond Days"),
        entry("b", "misc", eprint="2101.99999", archiveprefix="arXiv"),
        entry("b", journal="Ponds", title="Erratum: Reeds of the far northern ponds"),
        entry("b", journal="Ponds", author="Quill, Sandrine"),
    ],
)
def test_what_is_plainly_another_work_is_no_doubt(other):
    assert doubts(entry("a", **WHOLE), other) == []


def test_the_lines_for_a_shared_doi_end_its_warning():
    files = [entry(key, title=f"Abstract {n}", **WHOLE) for n, key in enumerate("abc")]
    _, (warning,) = merged(*files)
    assert grouped(works(*files, warning.fix)) == "a | b | c"


def test_missing_essentials_come_with_lines_to_fill_in():
    source = entry("a", author=None, year=None)
    (doubt,) = doubts(source)
    assert "has no author and no year and no venue" in doubt.message
    filled = doubt.fix.replace("authors:", "authors: Ida Voss").replace("date:", "date: 2020")
    assert doubts(source, filled.replace("venue:", "venue: Ponds")) == []


def test_a_key_that_is_taken_is_reported():
    (doubt,) = doubts(entry("a", **WHOLE), entry("a", journal="Ponds", title="Sedges", year=2024))
    assert (doubt.kind, doubt.place.file) == ("changed-key", "1.bib")


def test_each_file_with_a_hidden_work_is_named_without_its_title():
    found = doubts(entry("a", year=None), note("key: a", "hidden: true"), ris(2020))
    assert sorted((doubt.kind, doubt.place.file) for doubt in found) == [
        ("hidden-work", "0.bib"),
        ("hidden-work", "1.md"),
    ]
    assert not any("Reeds" in doubt.message for doubt in found)


def test_two_papers_with_one_preprint_may_still_be_duplicates():
    preprint = entry("p", "misc", eprint="2101.99999", archiveprefix="arXiv")
    assert [doubt.kind for doubt in doubts(preprint, *LIKELY["a year apart"])] == ["likely-duplicate"]
